"""The rendered pods of ClearML's API, file server and deleter in a lab with two teams, with no cluster."""

import base64
import json
import os

import bcrypt
import pytest
import requests

from sandbox.local_processes import clearml, local_process_for, mongodb
from sandbox.local_processes.clearml import stores
from sandbox.waiting import wait_for
from tests.e2e.rendered_pods import RenderedPods
from tests.stacks import plan, settings

TWO_TEAMS = {
    "teams": ["vision", "language"],
    "users": {"seer": {"teams": ["vision"]}, "speaker": {"teams": ["language"]}},
}
PLANNED = plan(**TWO_TEAMS).services["clearml"]
IS_REAL = bool(os.environ.get(clearml.SOURCE_VARIABLE))

needs_real_server = pytest.mark.skipif(not IS_REAL, reason=f"{clearml.SOURCE_VARIABLE} names no copy of the server.")


class Person:
    def __init__(self, name, ports):
        self.name, self.session = name, requests.Session()
        self.api, self.files = (f"http://127.0.0.1:{ports[server]}" for server in ("clearml-api", "clearml-files"))
        self.session.trust_env = False
        token = self.session.post(f"{self.api}/auth.login", auth=(name, "secret")).json()["data"]["token"]
        self.session.headers["Authorization"] = f"Bearer {token}"

    def send(self, endpoint, /, **fields):
        return self.session.post(f"{self.api}/v2.31/{endpoint}", json=fields)

    def call(self, endpoint, /, **fields):
        response = self.send(endpoint, **fields)
        assert response.ok, response.text
        return response.json()["data"]

    def draft(self, **fields):
        return self.call("tasks.create", **{"name": "a task", "type": "training"} | fields)["id"]

    def model(self, path, ready=False, **fields):
        return self.call("models.create", name="a model", uri=address_of(path), labels={}, ready=ready, **fields)["id"]

    def upload(self, path):
        return self.session.post(self.files, files={path: self.name.encode()}).status_code

    def make_file(self, task, name):
        path = f"project/task.{task}/{name}/{name}.bin"
        assert self.upload(path) == 200
        return path

    def list_artifacts(self, task, *paths):
        artifacts = [{"key": path, "type": "custom", "mode": "output", "uri": address_of(path)} for path in paths]
        self.call("tasks.add_or_update_artifacts", task=task, artifacts=artifacts)

    def read(self, path):
        response = self.session.get(f"{self.files}/{path}")
        return None if response.status_code == 404 else response.text


def address_of(path):
    return f"{PLANNED.sites.files.origin}/{path}"


@pytest.fixture(scope="module")
def ports(tmp_path_factory):
    with RenderedPods(tmp_path_factory.mktemp("gates"), settings(**TWO_TEAMS), confine=False) as pods:
        password = base64.b64encode(bcrypt.hashpw(b"secret", bcrypt.gensalt(4))).decode()
        users = [{"username": name, "password": password, "name": name} for name in ("admin", *TWO_TEAMS["users"])]
        logins = {"auth": {"fixed_users": {"enabled": True, "pass_hashed": True, "users": users}}}
        pods.secret_files["clearml-logins"] = {"apiserver.conf": json.dumps(logins)}
        pods.add_gate_settings(PLANNED)

        servers = {}
        if IS_REAL:
            clearml.offer_server(pods.sandbox)
            pods.serve("clearml-mongodb", mongodb.LOCAL_PROCESS)
            pods.serve("clearml-elasticsearch", stores.ELASTICSEARCH)
            pods.serve("clearml-redis", stores.REDIS)
        for name in ("clearml-api", "clearml-files", *(["clearml-async-delete"] if IS_REAL else [])):
            pod = pods.template(name)
            servers[name] = pods.serve(name, local_process_for(pod, pod["spec"]["containers"][0], IS_REAL))
        yield servers


@pytest.fixture
def seer(ports):
    return Person("seer", ports)


@pytest.fixture
def speaker(ports):
    return Person("speaker", ports)


def test_only_a_tasks_team_overwrites_or_deletes_its_files(seer, speaker):
    theirs, own = seer.make_file(seer.draft(), "weights"), speaker.make_file(speaker.draft(), "weights")
    assert speaker.upload(theirs) == 403
    assert "belongs to the team vision" in speaker.session.delete(f"{speaker.files}/{theirs}").text
    deleted = speaker.session.post(f"{speaker.files}/delete_many", json={"files": [theirs, "project", own]})
    assert (list(deleted.json()["deleted"]), speaker.read(theirs), speaker.read(own)) == ([own], "seer", None)
    assert seer.upload(theirs) == 200
    assert seer.session.delete(f"{seer.files}/{theirs}").ok
    assert seer.session.post(seer.files, headers={"Authorization": "Bearer x"}).status_code == 401


@needs_real_server
@pytest.mark.parametrize("endpoint", ["tasks.delete", "tasks.reset", "projects.delete"])
def test_deleting_a_task_removes_its_own_files_and_models_and_not_those_that_it_only_names(seer, speaker, endpoint):
    original = seer.draft()
    artifact, image, weights = (seer.make_file(original, name) for name in ("artifact", "image", "weights"))
    model = seer.model(weights, task=original)

    project = speaker.call("projects.create", name=f"for {endpoint}")["id"]
    copy = speaker.draft(project=project, models={"output": [{"name": "theirs", "model": model}]})
    own_files = [speaker.make_file(copy, name) for name in ("artifact", "weights")]
    own_model = speaker.model(own_files[1], task=copy, project=project)
    speaker.call("tasks.add_or_update_model", task=copy, name="own", model=own_model, type="output")
    speaker.model(weights, task=copy, project=project)
    speaker.list_artifacts(copy, artifact, own_files[0])
    event = {"type": "training_debug_image", "metric": "m", "variant": "v", "iter": 1, "url": address_of(image)}
    speaker.call("events.add", task=copy, **event)

    fields = {"project": project, "delete_contents": True} if endpoint == "projects.delete" else {"task": copy}
    speaker.call(endpoint, force=True, **fields)
    wait_for("the deleter", lambda: not any(map(speaker.read, own_files)), 60)
    assert [seer.read(path) for path in (artifact, image, weights)] == ["seer"] * 3
    assert [found["id"] for found in seer.call("models.get_all", id=[model, own_model])["models"]] == [model]


@needs_real_server
def test_a_model_keeps_its_file_when_its_task_has_gone(seer, speaker):
    task = seer.draft()
    weights, loose = seer.make_file(task, "weights"), "loose/best.pt"
    assert seer.upload(loose) == 200
    models = [seer.model(weights, task=task, ready=True), seer.model(loose)]
    seer.call("tasks.delete", task=task, force=True)
    assert [speaker.upload(path) for path in (weights, loose)] == [403, 403]
    assert speaker.send("models.delete_many", ids=models, force=True).status_code == 403
    seer.call("models.delete_many", ids=models, force=True)
    wait_for("the deleter", lambda: not any(map(seer.read, (weights, loose))), 60)


@needs_real_server
def test_the_gate_finds_reports_models_and_steps_in_the_real_servers_records(seer, speaker):
    top = speaker.call("projects.create", name="top")["id"]
    inner = seer.call("projects.create", name="top/middle/inner")["id"]
    report = seer.call("reports.create", name="a report", project=inner)["id"]
    assert speaker.send("reports.delete", task=report).status_code == 403
    assert speaker.send("events.add", task=report, type="log", msg="a line").status_code == 403
    assert report in speaker.send("projects.delete", project=top, force=True, delete_contents=True).text
    seer.call("reports.delete", task=report)

    model = seer.model("none", project=inner)
    assert model in speaker.send("projects.delete", project=top, force=True, delete_contents=True).text
    seer.call("models.delete", model=model)

    controller = speaker.draft(type="controller", project=top)
    step = seer.draft(parent=controller)
    assert step in speaker.send("tasks.delete", task=controller, include_pipeline_steps=True).text
    seer.call("tasks.enqueue", task=step, queue=seer.call("queues.create", name="workstation")["id"])
    assert "is in a queue" in speaker.send("tasks.delete", task=controller).text
    seer.call("tasks.dequeue", task=step)
    assert speaker.call("projects.delete", project=top, force=True, delete_contents=True)["deleted_tasks"] == 1


def test_a_refused_step_fails(seer):
    controller = seer.draft()
    seer.call("tasks.started", task=controller)
    step = seer.draft(parent=controller)
    seer.call("tasks.stopped", task=step, force=True)
    assert seer.send("tasks.enqueue", task=step, queue_name="language-gpu").status_code == 403
    assert seer.call("tasks.get_by_id", task=step)["task"]["status"] == "failed"
