"""Who can log in to ClearML's API, and whose code can enter which queue."""

import json

import pytest
from werkzeug.test import Client

from tests.gate_lab import TEAMS, TWO_TEAMS, Lab, plan_clearml, refused
from tests.stacks import plan


@pytest.fixture
def lab(tmp_path):
    return Lab(tmp_path)


@pytest.mark.parametrize("who", ["speaker", "guest", "team_language", "pipelines"])
@pytest.mark.parametrize("queue", ["vision-gpu", "k8s_scheduler:vision-gpu"])
def test_every_way_into_another_teams_queue_is_refused(lab, who, queue):
    task, queue_id = lab.draft(who), lab.queues[queue]
    for endpoint, fields in [
        ("tasks.enqueue", {"task": task, "queue": queue_id}),
        ("tasks.enqueue", {"task": task, "queue_name": queue.upper()}),
        ("tasks.enqueue_many", {"ids": [task], "queue": queue_id}),
        ("queues.add_task", {"task": task, "queue": queue_id}),
        ("pipelines.start_pipeline", {"task": task, "queue": queue_id}),
        ("queues.get_next_task", {"queue": queue_id}),
        ("queues.an_action_of_a_later_version", {"queue": queue_id}),
    ]:
        with refused("403 The queue .* belongs to the team vision"):
            lab.call(who, endpoint, **fields)


def test_a_call_that_names_no_queue_is_judged_by_the_servers_default_queue(lab):
    lab.server.api.queues[lab.queues["vision-gpu"]]["system_tags"] = ["default"]
    with refused("belongs to the team vision"):
        lab.call("speaker", "tasks.enqueue", task=lab.draft("speaker"))


def test_not_even_a_member_can_rename_a_queue_or_write_the_agents_records(lab):
    for endpoint, fields in [
        ("queues.update", {"queue": lab.queues["vision-gpu"], "name": "open"}),
        ("queues.update", {"queue": lab.queues["workstation"], "name": "vision-gpu"}),
        ("queues.add_or_update_metadata", {"queue": lab.queues["services"], "metadata": []}),
        ("queues.delete", {"queue": lab.queues["vision-gpu"]}),
        ("queues.clear_queue", {"queue": lab.queues["vision-gpu"]}),
    ]:
        with refused("only admin can change the queue itself"):
            lab.call("seer", endpoint, **fields)


@pytest.mark.parametrize(
    ("endpoint", "field"),
    [("tasks.edit", "task"), ("tasks.update", "task"), ("tasks.reset_many", "ids"), ("tasks.archive", "tasks")],
)
def test_nobody_changes_another_teams_task_and_everybody_reads_it(lab, endpoint, field):
    task = lab.draft("seer")
    with refused("belongs to the team vision, so speaker cannot change it"):
        lab.call("speaker", endpoint, **{field: task if field == "task" else [lab.draft("speaker"), task]})
    assert lab.call("guest", "tasks.get_by_id", task=task)["task"]["script"] == {"diff": "seer"}


def test_teammates_and_the_teams_pods_share_their_tasks(lab):
    task = lab.draft("seer")
    lab.edit("colleague", task)
    lab.enqueue("colleague", lab.call("team_vision", "tasks.clone", task=task)["id"], "vision-gpu")
    assert lab.launch(lab.enqueue("both", task, "vision-gpu"), "vision-gpu") == {"owner": "seer"}


def test_the_task_of_someone_in_two_teams_is_no_bridge_between_them(lab):
    task = lab.draft("both")
    with refused("can run with all the rights of both"):
        lab.edit("speaker", task)
    lab.enqueue("both", task, "language-gpu")
    lab.edit("team_language", task)
    with refused("task .* belongs to the team language"):
        lab.enqueue("both", task, "vision-gpu")
    with refused("was in the queue of the team language"):
        lab.enqueue("both", task, "services")


def test_a_controller_runs_as_its_creator_and_so_only_its_creator_edits_or_enqueues_it(lab):
    controller = lab.draft("seer")
    with refused("would run as seer"):
        lab.enqueue("colleague", controller, "services")
    lab.enqueue("seer", controller, "services")
    with refused("can run with all the rights of seer"):
        lab.edit("colleague", controller)
    # A step reports to its pipeline.
    lab.call("team_vision", "tasks.add_or_update_artifacts", task=controller, artifacts=[])

    lab.tokens["controller"] = lab.launch(controller, "services")["token"]
    lab.enqueue("controller", lab.draft("controller"), "vision-gpu")
    with refused("seer is not in that team"):
        lab.enqueue("controller", lab.draft("controller"), "language-gpu")
    lab.call("colleague", "tasks.stop", task=controller)


def test_only_an_agent_gets_a_controllers_token_and_a_guest_runs_no_controller(lab):
    controller = lab.enqueue("seer", lab.draft("seer"), "services")
    with refused("Only the platform's agents"):
        lab.call("speaker", "ml_platform.check_launch", task=controller, queue="services")
    with refused("guest is in no team"):
        lab.enqueue("guest", lab.draft("guest"), "services")
    lab.enqueue("guest", lab.draft("guest"), "workstation")


def test_a_sweep_cannot_be_made_to_clone_another_teams_task(lab):
    for outsider in ("speaker", "guest"):
        with refused("a clone would run its code"):
            lab.call("team_vision", "tasks.clone", task=lab.draft(outsider))


def test_what_an_outsider_did_before_the_teams_were_kept_apart_does_not_run(tmp_path):
    lab = Lab(tmp_path, plan_clearml(teams=["vision"]))
    edited, queued = lab.draft("seer"), lab.enqueue("speaker", lab.draft("seer"), "vision-gpu")
    lab.edit("speaker", edited)
    assert lab.launch(queued, "vision-gpu") == {"owner": "seer"}

    lab.deploy(TWO_TEAMS)
    assert lab.launch(queued, "vision-gpu")["refusal"].startswith("speaker made the last change")
    with refused("speaker made the last change"):
        lab.enqueue("seer", edited, "vision-gpu")
    with refused("speaker made the last change"):
        lab.call("colleague", "tasks.clone", task=edited)
    lab.call("seer", "tasks.update", task=edited, tags=["checked"])
    lab.enqueue("seer", edited, "vision-gpu")


def test_an_outsiders_task_is_not_a_rank_of_a_teams_run(lab):
    for queue in ("vision-gpu", "services"):
        first = lab.enqueue("seer", lab.draft("seer"), queue)
        assert "refusal" in lab.launch(lab.draft("speaker", parent=first), queue, rank_of=first)
    first = lab.enqueue("seer", lab.draft("seer"), "vision-gpu")
    rank = lab.enqueue("team_vision", lab.draft("team_vision", parent=first), "k8s_scheduler:vision-gpu")
    assert lab.launch(rank, "vision-gpu", rank_of=first) == {"owner": "seer"}


def test_a_leavers_token_ends_with_the_deploy_and_anyone_can_clone_their_work(lab):
    draft, queued = lab.draft("colleague"), lab.enqueue("colleague", lab.draft("colleague"), "vision-gpu")
    token = lab.tokens["colleague"]
    assert lab.call("fileserver", "auth.validate_token", token=token) == {"valid": True}

    lab.deploy(plan_clearml(people={name: teams for name, teams in TEAMS.items() if name != "colleague"}))
    for headers in (lab.headers("colleague"), {"Cookie": f"clearml_token_basic={token}"}):
        assert Client(lab.server, use_cookies=False).post("/queues.get_all", headers=headers).status_code == 200
        assert lab.client.post("/queues.get_all", headers=headers).status_code == 401
    assert lab.call("fileserver", "auth.validate_token", token=token) == {"valid": False}
    assert "not one of the lab's users" in lab.launch(queued, "vision-gpu")["refusal"]
    lab.enqueue("speaker", lab.call("speaker", "tasks.clone", task=draft)["id"], "language-gpu")


def test_the_server_acts_only_on_what_the_gate_has_read(lab):
    own, theirs, headers = lab.draft("speaker"), lab.draft("seer"), lab.headers("speaker")
    twice = f'{{"task": "{own}", "name": "mine", "task": "{theirs}"}}'
    lines = "\n".join(json.dumps({"task": task, "name": "mine"}) for task in (own, theirs))
    for path, options in [
        (f"/tasks.update?task={theirs}", {"json": {"task": own, "name": "mine"}}),
        ("/tasks.update", {"data": {"task": theirs, "name": "mine"}}),
        ("/tasks.update", {"data": twice, "content_type": "application/json"}),
        ("/tasks.update", {"json": {"task": {"$ne": own}, "name": "mine"}}),
        ("/tasks.update", {"json": [{"task": theirs}]}),
        ("/tasks.update_batch", {"data": lines, "content_type": "application/json-lines"}),
        ("/v2.23/tasks.update/", {"json": {"task": theirs, "name": "mine"}}),
        ("/other/tasks.update", {"json": {"task": theirs, "name": "mine"}}),
    ]:
        assert lab.client.post(path, headers=headers, **options).status_code in (400, 403)
    assert lab.server.api.tasks[theirs]["name"] == "a task"


@pytest.mark.parametrize(("site", "status"), [("same-origin", 200), ("same-site", 403), ("cross-site", 403)])
def test_only_the_web_uis_own_pages_can_use_a_browsers_cookie(lab, site, status):
    lab.headers("seer")
    headers = {"Cookie": f"clearml_token_basic={lab.tokens['seer']}", "Sec-Fetch-Site": site}
    assert lab.client.post("/tasks.create", json={}, headers=headers).status_code == status


def test_a_detour_through_another_queue_does_not_carry_one_teams_code_into_anothers(lab):
    task = lab.enqueue("both", lab.draft("both"), "language-gpu")
    lab.edit("speaker", task)
    for endpoint, fields in [
        ("tasks.enqueue", {"queue": lab.queues["workstation"]}),
        ("queues.remove_task", {"queue": lab.queues["language-gpu"], "update_task_status": True}),
        ("tasks.reset", {}),
    ]:
        with refused("would belong to the teams language, vision"):
            lab.call("speaker", endpoint, task=task, **fields)


@pytest.mark.parametrize("queue", ["vision-gpu", "workstation", "unknown", None])
def test_an_edit_or_an_imported_task_cannot_say_which_queue_the_task_was_in(lab, queue):
    execution = {"queue": lab.queues.get(queue, queue), "framework": "PyTorch"}
    imported = lab.draft("speaker", execution=execution)
    assert lab.server.api.tasks[imported]["execution"] == {"framework": "PyTorch"}

    task = lab.enqueue("both", lab.draft("both"), "language-gpu")
    for edit in (execution, None):
        lab.call("speaker", "tasks.edit", task=task, execution=edit)
        assert lab.server.api.tasks[task]["execution"] == execution | {"queue": lab.queues["language-gpu"]}


@pytest.mark.parametrize("queue", ["services", "workstation"])
def test_a_rank_in_a_queue_outside_the_team_does_not_make_the_agent_move_the_run_there(lab, queue):
    first = lab.enqueue("both", lab.draft("both"), "language-gpu")
    rank = lab.enqueue("team_language", lab.draft("team_language", parent=first), queue)
    assert "refusal" in lab.launch(rank, "language-gpu", rank_of=first)


def test_a_controller_whose_creators_keys_were_replaced_fails_and_does_not_block_the_queue(lab):
    controller = lab.enqueue("team_vision", lab.draft("team_vision"), "services")
    replaced = plan(teams={"vision": {"keysVersion": 2}, "language": {}}).services["clearml"]
    lab.deploy(replaced)
    assert "can no longer log in" in lab.launch(controller, "services")["refusal"]
    # Every member of any team could have copied the key of the account that the controllers share.
    assert {"team_vision", "pipelines"}.isdisjoint(replaced.accounts)


def test_a_draft_that_is_refused_a_queue_fails_with_the_reason_and_nobody_elses_task_does(lab):
    own, teammates, queued = (
        lab.draft("seer"),
        lab.draft("colleague"),
        lab.enqueue("seer", lab.draft("seer"), "services"),
    )
    for task in (own, teammates, queued):
        with refused("belongs to the team language"):
            lab.enqueue("seer", task, "language-gpu")
    tasks = lab.server.api.tasks
    assert [tasks[task]["status"] for task in (own, teammates, queued)] == ["failed", "created", "queued"]
    assert tasks[own]["status_message"].startswith("The queue language-gpu belongs to the team language")
    lab.call("seer", "tasks.enqueue", task=own, queue=lab.queues["vision-gpu"])


def test_a_refusal_does_not_make_the_caller_accept_an_outsiders_change(tmp_path):
    lab = Lab(tmp_path, plan_clearml(teams=["vision"]))
    draft = lab.draft("seer")
    lab.edit("speaker", draft)
    lab.deploy(TWO_TEAMS)
    for queue, reason in [("language-gpu", "belongs to the team language"), *[("vision-gpu", "speaker made the")] * 2]:
        with refused(reason):
            lab.enqueue("seer", draft, queue)


@pytest.mark.parametrize(
    ("controller_of", "step_of", "queue", "reason"),
    [
        ("seer", "seer", "language-gpu", "The queue language-gpu belongs to"),
        ("seer", "colleague", "language-gpu", "The queue language-gpu belongs to"),
        ("seer", "colleague", "services", "would run as colleague"),
        ("both", "speaker", "vision-gpu", "belongs to the team language"),
    ],
)
def test_a_refused_step_fails_each_time_so_that_its_pipeline_ends(lab, controller_of, step_of, queue, reason):
    """These are the calls of a controller whose step has `clone_base_task=False` and `retry_on_failure`."""
    controller, step = lab.draft(controller_of), lab.draft(step_of)
    lab.call(controller_of, "tasks.started", task=controller)
    lab.call(controller_of, "tasks.edit", task=step, parent=controller)
    for _attempt in range(2):
        with refused(reason):
            lab.call(controller_of, "tasks.enqueue", task=step, queue=lab.queues[queue])
        assert lab.server.api.tasks[step]["status"] == "failed"
        assert reason in lab.server.api.tasks[step]["status_message"]
        lab.call(controller_of, "tasks.stopped", task=step, force=True)
