"""Every series of calls on one task, by any accounts, judged by the rules of the gate around ClearML's API."""

from dataclasses import replace
from itertools import product

from ml_platform.services.clearml.files.team_rules import Account, RefusedError, TaskFacts, TeamRules

TEAM_OF_QUEUE = {"vision-gpu": "vision", "language-gpu": "language"}
RULES = TeamRules(team_of_queue=TEAM_OF_QUEUE, services_queue="services")
TEAMS = {
    "seer": ["vision"],
    "colleague": ["vision"],
    "speaker": ["language"],
    "both": ["vision", "language"],
    "guest": [],
}
ACCOUNTS = [Account(name, name, frozenset(teams)) for name, teams in TEAMS.items()]
QUEUES = [*TEAM_OF_QUEUE, "services", "workstation"]
CALLS = [("edit", None), ("update", None), ("reset", None), *product(["enqueue"], QUEUES)]


def make_call(caller, action, queue, task, author):
    """The task and the author of its code afterwards, as ClearML's server would leave them."""
    try:
        if queue:
            RULES.check_queue(caller, "tasks", action, queue)
        RULES.check_task(caller, action, task, queue)
    except RefusedError:
        return task, author
    new_queue = None if action == "reset" else queue or task.queue
    # Someone in all of the creator's teams, who takes the task out of a team's queue, answers for the task's code.
    has_left_team = task.queue in TEAM_OF_QUEUE and TEAM_OF_QUEUE.get(new_queue) != TEAM_OF_QUEUE[task.queue]
    answers_for_code = action == "edit" or (has_left_team and caller.teams >= task.creator.teams)
    return replace(task, last_changed_by=caller, queue=new_queue), caller if answers_for_code else author


def test_no_series_of_calls_lets_code_run_with_rights_that_its_author_lacks():
    waiting = [(TaskFacts(id="1", creator=each, last_changed_by=each, queue=None), each) for each in ACCOUNTS]
    seen = set(waiting)
    while waiting:
        before = waiting.pop()
        for caller, (action, queue) in product(ACCOUNTS, CALLS):
            task, author = after = make_call(caller, action, queue, *before)
            if task.queue in TEAM_OF_QUEUE:
                assert TEAM_OF_QUEUE[task.queue] in author.teams, (before, caller, action, queue)
            if task.queue == "services":
                assert task.creator.teams <= author.teams, (before, caller, action, queue)
            if after not in seen:
                seen.add(after)
                waiting.append(after)
    assert {task.queue for task, _ in seen} == {None, *QUEUES}
