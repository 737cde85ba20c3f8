"""Decides who may change which of ClearML's tasks, models, files and queues. Nothing here talks to ClearML.

ClearML's server knows no teams. Of a task's fields, it alone sets `user`, who created the task, and `last_changed_by`.
Every change overwrites the second field, even the enqueueing, so the field cannot show afterwards who wrote the code.
These rules therefore refuse a change when it is asked for, and keep to one aim: whoever can change what a task runs is
in every team whose queue the task can enter.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from .queue_names import PENDING_QUEUE_PREFIX

# These actions change neither a task's code nor its settings. Any other action counts as such a change.
_ACTIONS_THAT_KEEP_THE_CODE = frozenset(
    {
        *("add_or_update_artifacts", "add_or_update_model", "move", "ping", "update", "update_batch", "update_tags"),
        *("archive", "archive_many", "unarchive", "unarchive_many", "publish", "publish_many"),
        *("dequeue", "dequeue_many", "remove_task", "stop", "stop_many", "stopped"),
        *("move_task_backward", "move_task_forward", "move_task_to_back", "move_task_to_front"),
    }
)
_ACTIONS_THAT_CLONE = ("clone", "start_pipeline")
_ACTIONS_THAT_RESET = ("reset", "reset_many")
_ACTIONS_THAT_ENQUEUE = ("add_task", "enqueue", "enqueue_many")
# An agent keeps its records in its queue's metadata, and a queue's name decides the queue's team.
_ACTIONS_ON_A_WHOLE_QUEUE = ("add_or_update_metadata", "clear_queue", "create", "delete", "delete_metadata", "update")


class RefusedError(Exception):
    """The message is for the person who made the call."""


@dataclass(frozen=True)
class Account:
    """A person, a team's tasks, or a part of the platform."""

    id: str
    name: str
    teams: frozenset[str] = frozenset()
    is_admin: bool = False
    is_listed: bool = True
    """False for an account that the stack file no longer has."""


@dataclass(frozen=True, kw_only=True)
class TaskFacts:
    id: str
    creator: Account
    last_changed_by: Account
    queue: str | None
    """The name of the queue that the task is in, or was last in."""
    is_pipeline: bool = False


@dataclass(frozen=True, kw_only=True)
class ModelFacts:
    id: str
    creator: Account
    queue: str | None
    """That of the task that made the model, so that the model goes with the task into a team."""


@dataclass(frozen=True, kw_only=True)
class TeamRules:
    team_of_queue: Mapping[str, str]
    """By the queue's name in lower case."""
    services_queue: str | None
    """The queue that all teams share for pipeline controllers. A task there runs with its creator's rights."""

    def check_task(self, caller: Account, action: str, task: TaskFacts, queue: str | None) -> None:
        """`queue` is the name of the queue that the call gives, if any."""
        if action in _ACTIONS_THAT_CLONE:
            self._check_clone(caller, task)
            return
        self._check_change(caller, action, task)
        team = self._find_team(task.queue)
        leaves_team = action in _ACTIONS_THAT_RESET or (queue is not None and self._find_team(queue) != team)
        if team and leaves_team and not task.creator.teams <= caller.teams:
            raise RefusedError(
                f"Outside the queues of the team {team}, task {task.id} would belong to "
                f"{_name(task.creator.teams)}. Clone the task instead."
            )
        if action not in _ACTIONS_THAT_ENQUEUE or queue is None:
            return
        if self.runs_as_creator(queue) and caller.id != task.creator.id:
            raise RefusedError(
                f"In the queue {queue}, task {task.id} would run as {task.creator.name}. Enqueue a clone of the task."
            )
        self.check_launch(task, queue)

    def check_model(self, caller: Account, model: ModelFacts) -> None:
        if not self.is_owner(caller, model):
            owners = _name(self._find_owners(model))
            raise RefusedError(f"Model {model.id} belongs to {owners}, so {caller.name} cannot change it.")

    def check_files(self, caller: Account, task: TaskFacts) -> None:
        """Whether the caller may overwrite or delete the task's files."""
        owners = self._find_owners(task)
        # A step uploads to its pipeline, with the account of just one team.
        if not (self.is_owner(caller, task) or (task.is_pipeline and owners & caller.teams)):
            raise RefusedError(f"Task {task.id} belongs to {_name(owners)}, so {caller.name} cannot change its files.")

    def is_owner(self, caller: Account, work: TaskFacts | ModelFacts) -> bool:
        """Whether the work is still its creator's own, or else the caller is in all of its teams."""
        if caller.id == work.creator.id and not self._find_team(work.queue):
            return True
        owners = self._find_owners(work)
        return bool(owners) and owners <= caller.teams

    def check_queue(self, caller: Account, service: str, action: str, queue: str) -> None:
        team, is_shared = self._find_team(queue), self._is_services_queue(queue)
        if not (team or is_shared):
            return
        if service == "queues" and action in _ACTIONS_ON_A_WHOLE_QUEUE:
            raise RefusedError(f"The stack file defines the queue {queue}, so only admin can change the queue itself.")
        if team and team not in caller.teams:
            raise RefusedError(f"The queue {queue} belongs to the team {team}, and {caller.name} is not in that team.")
        if is_shared and not caller.teams:
            raise RefusedError(f"The queue {queue} is for the members of teams, and {caller.name} is in no team.")
        if is_shared and action == "get_next_task":
            raise RefusedError(f"The queue {queue} holds the tasks of every team, so only admin can take them out.")

    def check_launch(self, task: TaskFacts, queue: str) -> None:
        """Whether the task may run from the queue."""
        owners = self._find_owners(task)
        if self._is_services_queue(queue):
            if self._find_team(task.queue):
                raise RefusedError(f"Task {task.id} was in the queue of {_name(owners)}. Enqueue a clone of the task.")
            if not owners:
                raise RefusedError(f"{task.creator.name}, who created task {task.id}, is in no team.")
            self._check_last_change(task, owners)
        elif team := self._find_team(queue):
            if team not in owners:
                raise RefusedError(
                    f"The queue {queue} belongs to the team {team}, and task {task.id} belongs to {_name(owners)}. "
                    "Enqueue a clone of the task."
                )
            self._check_last_change(task, frozenset([team]))

    def check_rank(self, rank: TaskFacts, first: TaskFacts) -> None:
        """An agent moves a multi-node run to the queue of its ranks, which must not take the run out of its team."""
        is_in_same_team = self._find_team(rank.queue) == self._find_team(first.queue)
        if not (is_in_same_team and self._find_owners(rank) & self._find_owners(first)):
            raise RefusedError(f"Task {rank.id} and its rank 0 belong to different teams.")

    def runs_as_creator(self, queue: str) -> bool:
        return self._is_services_queue(queue)

    def _find_owners(self, task: TaskFacts | ModelFacts) -> frozenset[str]:
        """A task that has entered a team's queue is that team's. Any other task is its creator's teams'."""
        team = self._find_team(task.queue)
        return frozenset([team]) if team else task.creator.teams

    def _check_change(self, caller: Account, action: str, task: TaskFacts) -> None:
        owners = self._find_owners(task)
        if caller.id == task.creator.id and not self._find_team(task.queue):
            return
        if not owners & caller.teams:
            raise RefusedError(f"Task {task.id} belongs to {_name(owners)}, so {caller.name} cannot change it.")
        if action in _ACTIONS_THAT_KEEP_THE_CODE:
            return
        if self._is_services_queue(task.queue) or not owners <= caller.teams:
            raise RefusedError(
                f"Task {task.id} can run with all the rights of {task.creator.name}, so {caller.name} cannot edit, "
                "enqueue or delete it. Clone the task instead."
            )

    def _check_clone(self, caller: Account, task: TaskFacts) -> None:
        """Pipelines and sweeps clone a task that they find by name, and anyone can give a task any name."""
        owners = self._find_owners(task)
        is_left_behind = not owners and not task.creator.is_listed
        if caller.id == task.creator.id or is_left_behind:
            return
        if not owners & caller.teams:
            raise RefusedError(
                f"Task {task.id} belongs to {_name(owners)}, and a clone would run its code with the rights of "
                f"{caller.name}. If you trust the code, copy the task with Task.import_task(task.export_task())."
            )
        if task.last_changed_by.is_listed:
            self._check_last_change(task, owners & caller.teams)

    def _check_last_change(self, task: TaskFacts, teams: frozenset[str]) -> None:
        if not task.last_changed_by.teams & teams:
            raise RefusedError(
                f"{task.last_changed_by.name} made the last change to task {task.id}, and is not in {_name(teams)}. "
                "Check what the task runs. To accept the task, change it yourself, for example by adding a tag."
            )

    def _find_team(self, queue: str | None) -> str | None:
        return self.team_of_queue.get(_served_name(queue))

    def _is_services_queue(self, queue: str | None) -> bool:
        return _served_name(queue) == self.services_queue


def _served_name(queue: str | None) -> str:
    """An agent finds its queues by name, whatever the case."""
    return (queue or "").lower().removeprefix(PENDING_QUEUE_PREFIX)


def _name(teams: frozenset[str]) -> str:
    if len(teams) > 1:
        return f"the teams {', '.join(sorted(teams))}"
    return f"the team {min(teams)}" if teams else "no team"
