"""The gate around ClearML's file server, with the sandbox's fakes of both servers."""

import io
import threading
from urllib.parse import quote

import pytest
from werkzeug.serving import make_server

from ml_platform.services.clearml.files.files_gate import add_gate
from sandbox.local_processes.clearml.fake_files import application
from tests.gate_lab import TWO_TEAMS, Lab, plan_clearml

WEB_UI, FILES = "https://app.example.com", "https://files.example.com"


class Files:
    def __init__(self, lab, folder, api):
        variables = {"CLEARML_UPLOAD_FOLDER": str(folder), "FAKE_CLEARML_API": api}
        variables["CLEARML__secure__credentials__fileserver__user_key"] = "fileserver"
        variables["CLEARML__secure__credentials__fileserver__user_secret"] = "secret"
        self.lab, self.folder = lab, folder
        self.client = add_gate(application(variables), api, WEB_UI).test_client(use_cookies=False)

    def upload(self, who, *paths, headers=None):
        content = {path: (io.BytesIO(who.encode()), "file") for path in paths}
        return self.client.post("/", data=content, headers=headers or self.lab.headers(who))

    def delete(self, who, path):
        return self.client.delete(quote(path), headers=self.lab.headers(who))

    def delete_many(self, who, *paths):
        return self.client.post("/delete_many", json={"files": paths}, headers=self.lab.headers(who))

    def make(self, who, path):
        assert self.upload(who, path).status_code == 200
        return path

    def read(self, path):
        return (self.folder / path).read_text() if (self.folder / path).exists() else None


@pytest.fixture
def lab(tmp_path):
    return Lab(tmp_path)


@pytest.fixture
def files(lab, tmp_path):
    with make_server("127.0.0.1", 0, lab.client.application) as api:
        threading.Thread(target=api.serve_forever, args=[0.01]).start()
        yield Files(lab, tmp_path / "files", f"http://127.0.0.1:{api.port}")
        api.shutdown()


@pytest.mark.parametrize("form", ["a project/50%25 done.{}/artifacts/model/model.pkl", "reports/{}/picture.png"])
def test_only_a_tasks_team_overwrites_or_deletes_its_files_and_everyone_reads_them(lab, files, form):
    path = files.make("seer", form.format(lab.draft("seer")))
    for outsider in ("speaker", "team_language", "guest"):
        for response in (
            files.upload(outsider, "own.txt", path),
            files.delete(outsider, path),
            files.delete_many(outsider, quote(path)),
        ):
            assert response.status_code == 403
            assert f"belongs to the team vision, so {outsider.replace('_', '-')} cannot" in response.text
        assert files.client.get(quote(path), headers=lab.headers(outsider)).text == "seer"
    for member in ("team_vision", "colleague", "operator"):
        assert files.read(files.make(member, path)) == member
    assert (files.delete("colleague", path).status_code, files.read(path)) == (200, None)


def test_another_spelling_of_a_path_is_the_same_file(lab, files):
    theirs, own = lab.draft("seer"), lab.draft("speaker")
    path = files.make("seer", f"a project/task.{theirs}/file")
    for spelling in (f"//{path}", f"{path}/", f"task.{own}/../{path}", f"a project//task.{theirs}/./file"):
        assert files.upload("speaker", spelling).status_code == 403, spelling
    for spelling in (path.replace(" ", "+"), path.replace(".", "%2E"), "a project", f"a project/task.{theirs}", "."):
        assert files.delete_many("speaker", spelling).status_code == 403, spelling
    assert files.read(path) == "seer"


def test_the_deleter_removes_the_rest_of_a_batch_that_names_another_teams_file(lab, files):
    task = lab.draft("speaker")
    theirs = files.make("seer", f"project/task.{lab.draft('seer')}/file")
    own = files.make("speaker", f"project/task.{task}/artifacts/file")
    lab.call("speaker", "tasks.delete", task=task)
    deleted = files.delete_many("speaker", theirs, f"project/task.{task}", "project").json["deleted"]
    assert (list(deleted), files.read(own), files.read(theirs)) == ([f"project/task.{task}"], None, "seer")


@pytest.mark.parametrize("path", [f"project/deleted task.{'0' * 32}/models/best.pt", "my models/best (1).pt"])
@pytest.mark.parametrize("spell", [quote, str])
def test_a_file_of_no_task_is_anyones_until_a_model_names_it(lab, files, path, spell):
    files.make("seer", path)
    files.make("speaker", path)
    lab.model("seer", uri=f"{FILES}/{spell(path)}")
    lab.model("speaker", uri=f"{FILES}/{spell(path)}")
    assert files.delete("speaker", path).status_code == 403
    assert files.delete("both", path).status_code == 200


def test_the_files_of_someone_in_every_team_are_not_everyones_but_steps_write_to_their_pipeline(lab, files):
    dataset = files.make("admin", f"sets/set.{lab.draft('admin')}/artifacts/data.zip")
    assert files.upload("speaker", dataset).status_code == 403
    controller = lab.enqueue("both", lab.draft("both", type="controller"), "services")
    picture = files.make("team_vision", f"project/pipeline.{controller}/metrics/picture.jpeg")
    assert [files.upload(who, picture).status_code for who in ("team_language", "guest")] == [200, 403]


def test_a_browsers_cookie_changes_files_only_from_the_web_ui(lab, files):
    path = files.make("seer", f"reports/{lab.draft('seer')}/picture.png")
    for who, origin, status in [("seer", WEB_UI, 200), ("seer", FILES, 403), ("speaker", WEB_UI, 403)]:
        lab.headers(who)
        headers = {"Cookie": f"clearml_token_basic={lab.tokens[who]}", "Origin": origin}
        assert files.upload(who, path, headers=headers).status_code == status


@pytest.mark.parametrize("headers", [{}, {"Cookie": "other=1"}, {"Authorization": "Bearer wrong"}])
def test_an_upload_with_no_valid_login_is_not_read(files, headers):
    body = io.BytesIO(b"x" * 100)
    response = files.client.post(
        "/", input_stream=body, content_type="multipart/form-data; boundary=b", headers=headers
    )
    assert (response.status_code, body.tell()) == (401, 0)


@pytest.mark.parametrize("body", [[], {"files": "text"}, {"files": [1]}, {}])
def test_a_malformed_batch_is_refused(lab, files, body):
    assert files.client.post("/delete_many", json=body, headers=lab.headers("seer")).status_code == 400


def test_only_a_lab_with_several_teams_runs_the_gate():
    for planned, expected in ((TWO_TEAMS, True), (plan_clearml(teams=["vision"]), False)):
        for workload in (planned.files, planned.async_delete):
            command = " ".join(workload.pod["spec"]["containers"][0]["command"])
            assert ("gate.files_" in command) == expected
