"""No call to ClearML's API lets one team destroy or spoil another's tasks, models or metrics.

tests/e2e/test_clearml_gates.py shows what the allowed calls do on the real server.
"""

import json

import pytest

from tests.gate_lab import Lab, plan_clearml, refused


@pytest.fixture
def lab(tmp_path):
    return Lab(tmp_path)


def is_allowed(lab, who, endpoint, **fields):
    """Whether the call reaches the server. The fake does not know every call, and says so."""
    response = lab.client.post(f"/{endpoint}", json=fields, headers=lab.headers(who))
    assert response.status_code in (200, 403) or "fake of ClearML does not know" in response.text, response.text
    return response.status_code != 403


def allowed_to(lab, endpoint, **fields):
    return [
        who for who in ("speaker", "guest", "team_language", "colleague") if is_allowed(lab, who, endpoint, **fields)
    ]


@pytest.mark.parametrize(
    ("endpoint", "fields"),
    [
        ("projects.delete", {"force": True, "delete_contents": True}),
        ("projects.delete", {"force": True}),
        ("projects.merge", {"destination_project": "other"}),
        ("projects.move", {"new_location": "other"}),
        ("projects.update", {"name": "other"}),
        ("projects.update", {"default_output_destination": "s3://other"}),
    ],
)
@pytest.mark.parametrize("kind", ["task", "model"])
def test_a_project_is_changed_only_by_those_who_may_change_all_that_is_under_it(lab, endpoint, fields, kind):
    top, inner = (lab.call("speaker", "projects.create", name=name)["id"] for name in ("top", "top/middle/inner"))
    lab.draft("speaker", project=top)
    assert is_allowed(lab, "speaker", endpoint, project=top, **fields)
    theirs = (lab.draft if kind == "task" else lab.model)("seer", project=inner, system_tags=["hidden", "archived"])
    with refused(f"403 .*{theirs} belongs to the team vision"):
        lab.call("speaker", endpoint, project=top, **fields)
    assert is_allowed(lab, "both", endpoint, project=top, **fields)


def test_another_teams_task_is_found_on_any_page_of_a_large_project(lab):
    project = lab.call("speaker", "projects.create", name="large")["id"]
    own = lab.server.api.tasks[lab.draft("speaker", project=project)]
    lab.server.api.tasks |= {f"{number:032}": own | {"id": f"{number:032}"} for number in range(1000)}
    lab.draft("seer", project=project)
    assert not is_allowed(lab, "speaker", "projects.delete", project=project)


def test_teams_can_share_a_project_whose_tags_the_sdk_sets(lab):
    project = lab.call("seer", "projects.create", name="shared")["id"]
    lab.draft("seer", project=project)
    assert is_allowed(lab, "speaker", "projects.update", project=project, system_tags=["pipeline"])
    assert is_allowed(lab, "speaker", "projects.validate_delete", project=project)
    assert is_allowed(lab, "speaker", "tasks.move", ids=[lab.draft("speaker")], project=project)


def test_only_its_team_changes_a_model(lab):
    model = lab.model("seer")
    for action in ("delete", "edit", "update", "set_ready", "delete_metadata", "an_action_of_a_later_version"):
        assert allowed_to(lab, f"models.{action}", model=model) == ["colleague"], action
    for action in ("delete_many", "archive_many", "update_tags", "move"):
        assert allowed_to(lab, f"models.{action}", ids=[model]) == ["colleague"], action
    assert allowed_to(lab, "events.delete_for_model", model=model) == ["colleague"]
    for field in ("model", "task"):
        assert allowed_to(lab, "events.add", model_event=True, **{field: model}) == ["colleague"]
    assert is_allowed(lab, "speaker", "tasks.add_or_update_model", task=lab.draft("speaker"), model=model, type="input")


def test_a_model_follows_its_task_into_a_teams_queue(lab):
    task = lab.draft("both")
    model = lab.model("both", task=task)
    assert allowed_to(lab, "models.edit", model=model) == []
    lab.enqueue("both", task, "language-gpu")
    assert allowed_to(lab, "models.edit", model=model) == ["speaker", "team_language"]


def test_a_model_outlives_its_task(lab):
    model = lab.model("seer", task="__DELETED__1234")
    assert allowed_to(lab, "models.edit", model=model, task="__DELETED__1234") == ["colleague"]


@pytest.mark.parametrize(
    "endpoint",
    [
        *("events.add", "events.add_batch", "events.clear_task_log", "events.delete_for_task"),
        *("models.create", "models.update_for_task", "workers.status_report"),
        *("reports.delete", "reports.update", "reports.move", "reports.archive"),
    ],
)
def test_no_other_service_lets_an_outsider_change_a_task_or_spoil_its_launch(lab, endpoint):
    task = lab.enqueue("seer", lab.draft("seer"), "vision-gpu")
    assert allowed_to(lab, endpoint, task=task, worker="a worker") == ["colleague"]
    assert lab.launch(task, "vision-gpu") == {"owner": "seer"}


def test_everyone_reads_a_tasks_metrics(lab):
    task = lab.draft("seer")
    for action in ("get_task_log", "debug_images", "scalar_metrics_iter_histogram", "download_task_log", "plots"):
        assert is_allowed(lab, "guest", f"events.{action}", task=task)


def send_lines(lab, who, *tasks):
    lines = "\n".join(json.dumps({"type": "log", "task": task, "value": float("nan")}) for task in tasks)
    return lab.client.post(
        "/events.add_batch", data=lines, content_type="application/json-lines", headers=lab.headers(who)
    )


def test_a_controller_its_steps_and_the_agent_all_write_to_the_controllers_console(lab):
    controller = lab.enqueue("both", lab.draft("both"), "services")
    lab.tokens["controller"] = lab.launch(controller, "services")["token"]
    for who in ("controller", "team_vision", "team_language", "agents"):
        assert send_lines(lab, who, controller, "deleted0").status_code == 200
        assert is_allowed(lab, who, "workers.status_report", task=controller, worker=who, queue="any")
    assert send_lines(lab, "guest", lab.draft("guest"), controller).status_code == 403


def test_a_running_task_is_not_looked_up_for_each_batch(lab, monkeypatch):
    task, calls, answer = lab.draft("seer"), [], lab.server.api.answer
    monkeypatch.setattr("time.monotonic", lambda: 0)
    send_lines(lab, "seer", task)
    monkeypatch.setattr(lab.server.api, "answer", lambda call, *rest: calls.append(call) or answer(call, *rest))
    send_lines(lab, "seer", task, task)
    assert calls == ["events.add_batch"]

    lab.server.api.tasks[task]["execution"]["queue"] = lab.queues["language-gpu"]
    monkeypatch.setattr("time.monotonic", lambda: 60)
    assert send_lines(lab, "seer", task).status_code == 403


@pytest.mark.parametrize("endpoint", ["tasks.delete_many", "tasks.stop_many", "tasks.archive_many"])
def test_a_pipeline_does_not_take_another_teams_task_with_it(lab, endpoint):
    controller = lab.draft("speaker", type="controller")
    lab.draft("speaker", parent=controller)
    assert is_allowed(lab, "speaker", endpoint, ids=[controller], include_pipeline_steps=True)
    lab.draft("seer", parent=controller, system_tags=["hidden"])
    assert not is_allowed(lab, "speaker", endpoint, ids=[controller], include_pipeline_steps=True)
    assert not is_allowed(lab, "speaker", "pipelines.delete_runs", ids=[controller])
    assert is_allowed(lab, "speaker", endpoint, ids=[controller])


def test_a_task_is_not_deleted_while_another_teams_clone_of_it_waits_in_a_queue(lab):
    """The server would record the deletion as the clone's last change."""
    project = lab.call("speaker", "projects.create", name="own")["id"]
    original = lab.draft("speaker", project=project)
    clone = lab.enqueue("both", lab.draft("both", parent=original), "vision-gpu")
    assert not is_allowed(lab, "speaker", "projects.delete", project=project, delete_contents=True)
    assert not is_allowed(lab, "speaker", "tasks.delete", task=original)
    lab.call("agents", "tasks.started", task=clone)
    lab.call("speaker", "tasks.delete", task=original, include_pipeline_steps=True)


def test_a_copy_of_a_task_neither_publishes_nor_deletes_the_originals_models(lab):
    own, theirs = ({"name": who, "model": lab.model(who)} for who in ("speaker", "seer"))
    copy = lab.draft("speaker", models={"input": [theirs], "output": [own, theirs]})
    for endpoint in ("tasks.publish", "tasks.completed", "models.update_for_task"):
        assert not is_allowed(lab, "speaker", endpoint, task=copy, publish=endpoint == "tasks.completed")
    # The server deletes the models that a task still lists as its outputs.
    lab.call("speaker", "tasks.reset", task=copy)
    assert lab.server.api.tasks[copy]["models"] == {"input": [theirs], "output": [own]}


def test_in_a_lab_with_one_team_everyone_changes_everything(tmp_path):
    lab = Lab(tmp_path, plan_clearml(teams=["vision"]))
    project = lab.call("seer", "projects.create", name="shared")["id"]
    assert is_allowed(lab, "speaker", "models.delete", model=lab.model("seer", project=project))
    assert is_allowed(lab, "speaker", "events.delete_for_task", task=lab.draft("seer", project=project))
    assert is_allowed(lab, "speaker", "projects.delete", project=project)
