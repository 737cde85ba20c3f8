"""Teams and sign-on tokens in MLflow: the stack's rendered pods, with the real server and the real client.

One database goes through three deploys, in the order of the tests: the last release, today's code with passwords, and
today's code with single sign-on and changed teams.
"""

import io
import json
import shutil
import subprocess
import sys
import tarfile
import time
from types import SimpleNamespace
from uuid import uuid4

import jwt
import pytest
import requests

from sandbox import tools
from sandbox.local_processes import mlflow, postgres
from sandbox.state import CHECKOUT
from sandbox.waiting import wait_for
from tests.e2e import released
from tests.e2e.rendered_pods import NAMESPACE, RenderedPods
from tests.e2e.researcher import run_python
from tests.stacks import Graph, settings

VISION, LANGUAGE = "team-vision", "team-language"
ON_NFS = {"storage": {"type": "nfs", "server": "nfs.example.com", "path": "/mlflow"}}
TEAMS_OF = {
    "seer": ["vision"],
    "teammate": ["vision"],
    "mover": ["vision"],
    "leaver": ["vision"],
    "linguist": ["language"],
    "both": ["vision", "language"],
    "guest": [],
}

USE_EVERY_PART = """
import json, os, mlflow
from mlflow.tracing.utils.environment import resolve_env_metadata

def use_every_part(username, password, experiment):
    os.environ.update(MLFLOW_TRACKING_USERNAME=username, MLFLOW_TRACKING_PASSWORD=password)
    resolve_env_metadata.cache_clear()  # The client reads the user name for its traces only once.
    experiment_id = mlflow.set_experiment(experiment).experiment_id
    name = f"{username}-{os.urandom(4).hex()}"
    with mlflow.start_run() as run:
        model = mlflow.initialize_logged_model("model")
        mlflow.log_metric("loss", 0.25, model_id=model.model_id)
        mlflow.log_text("kept", "notes.txt")
        mlflow.MlflowClient().log_model_artifact(model.model_id, "weights.txt")
        mlflow.finalize_logged_model(model.model_id, "READY")
        with mlflow.start_span("predict") as span:
            span.set_inputs({"x": 1})
        mlflow.flush_trace_async_logging()
    assert mlflow.get_trace(span.trace_id).data.spans[0].inputs == {"x": 1}
    feedback = mlflow.log_feedback(trace_id=span.trace_id, name="good", value=True)
    client = mlflow.MlflowClient()
    client.create_registered_model(name)
    client.create_model_version(name, run.info.artifact_uri, run.info.run_id)
    client.set_registered_model_alias(name, "production", "1")
    mlflow.genai.register_prompt(f"prompt-{name}", "Hello")
    return dict(
        experiment=experiment_id, run=run.info.run_id, logged=model.model_id, trace=span.trace_id,
        assessment=feedback.assessment_id, model=name, prompt=f"prompt-{name}",
    )

open("weights.txt", "w").write("kept")
print(json.dumps([use_every_part(*job) for job in json.loads(os.environ["JOBS"])]))
"""
IMPORT_INTO_OTHER_VERSIONS = """
from mlflow.server import auth

def try_import():
    try:
        import ml_platform_teams
        print("imported")
    except (ImportError, AttributeError) as error:
        print(error)

auth._authorize_trace = lambda trace_id, action, more: True
try_import()
del auth._authorize_trace
try_import()
"""


def stack(teams_of, **more):
    users = {name: {"email": f"{name}@example.com", "teams": mine} for name, mine in teams_of.items()}
    return settings(mlflow=ON_NFS, users=users, **{"teams": {"vision": {}, "language": {}}} | more)


class Lab(RenderedPods):
    """PostgreSQL, and whichever MLflow was deployed last."""

    def start_database(self):
        port = self.serve("mlflow-postgres", postgres.LOCAL_PROCESS)
        probe = [tools.conda_bin() / "pg_isready", "-q", "--host=127.0.0.1", f"--port={port}"]
        wait_for("PostgreSQL", lambda: not subprocess.call(probe))

    def deploy(self, graph, people):
        accounts = ["admin", "pipelines", VISION, LANGUAGE, *people]
        users = {name: {"password": self.passwords[name], "admin": name == "admin"} for name in accounts}
        self.secret_files["mlflow-users"] = {"users.json": json.dumps(users)}
        self.address = f"http://127.0.0.1:{self.redeploy(graph, 'mlflow', mlflow.LOCAL_PROCESS)}"
        self.logins = {name: self.passwords[name] for name in accounts}

    def token(self, username, key=None, algorithm="HS256", **changes):
        claims = {"iss": "ml-platform", "aud": "mlflow", "sub": username, "exp": int(time.time()) + 3600} | changes
        claims = {name: value for name, value in claims.items() if value is not None}
        return jwt.encode(claims, None if algorithm == "none" else key or self.passwords["token-key"], algorithm)

    def request(self, method, path, **options):
        with requests.Session() as session:
            session.trust_env = False
            return session.request(method, f"{self.address}/{path}", timeout=300, **options)

    def call(self, username, method, path, body=None, **options):
        return self.request(method, path, auth=(username, self.logins[username]), json=body, **options)

    def use_every_part(self, *jobs):
        """Each job is an account and the name of an experiment. Returns the IDs of what each job made."""
        env = {
            "MLFLOW_TRACKING_URI": self.address,
            "JOBS": json.dumps([[name, self.logins[name], experiment] for name, experiment in jobs]),
        }
        printed = run_python(self.sandbox, mlflow.install() / "python", ["-c", USE_EVERY_PART], self.sandbox.dir, env)
        return [SimpleNamespace(**made) for made in json.loads(printed.splitlines()[-1])]

    def statuses(self, username, calls):
        return {
            name: self.call(username, method, path, body, **(options[0] if options else {})).status_code
            for name, (method, path, body, *options) in calls.items()
        }

    def assert_allowed(self, username, calls):
        assert self.statuses(username, calls) == dict.fromkeys(calls, 200), username

    def assert_refused(self, username, calls):
        assert self.statuses(username, calls) == dict.fromkeys(calls, 403), username


API, API_3, FILES = "api/2.0/mlflow", "api/3.0/mlflow", "api/2.0/mlflow-artifacts/artifacts"


def spans(work):
    span = {"traceId": work.trace.removeprefix("tr-"), "spanId": uuid4().hex[:16], "name": "added"}
    span |= {"parentSpanId": "1" * 16, "startTimeUnixNano": "1", "endTimeUnixNano": "2"}
    body = {"resourceSpans": [{"scopeSpans": [{"spans": [span]}]}]}
    return "POST", "v1/traces", body, {"headers": {"x-mlflow-experiment-id": work.experiment}}


def record_writes(work):
    """Changes to a run, a logged model and a trace."""
    run, tag = {"run_id": work.run}, {"key": "note", "value": "changed"}
    metric = {"key": "loss", "value": 9, "timestamp": 1}
    location = {"type": "MLFLOW_EXPERIMENT", "mlflow_experiment": {"experiment_id": work.experiment}}
    trace = {"trace_id": work.trace, "trace_location": location, "request_time": "2026-01-01T00:00:00Z", "state": "OK"}
    feedback = {"assessment_name": "good", "feedback": {"value": False}, "source": {"source_type": "HUMAN"}}
    assessments, content = f"{API_3}/traces/{work.trace}/assessments", {"data": "changed"}
    folder = f"{FILES}/{work.experiment}"
    return {
        "metric": ("POST", f"{API}/runs/log-metric", run | metric),
        "batch": ("POST", f"{API}/runs/log-batch", run | {"metrics": [metric]}),
        "run's tag": ("POST", f"{API}/runs/set-tag", run | tag),
        "run's status": ("POST", f"{API}/runs/update", run | {"status": "FAILED"}),
        "run's file": ("PUT", f"{folder}/{work.run}/artifacts/new.txt", None, content),
        "file by an encoded path": ("PUT", f"{folder}/{work.run}/%2561rtifacts/odd.txt", None, content),
        "file from the UI": ("POST", f"ajax-{API}/upload-artifact?run_uuid={work.run}&path=ui.txt", None, content),
        "deleted file": ("DELETE", f"{folder}/{work.run}/artifacts/new.txt", None),
        "deleted run": ("POST", f"{API}/runs/delete", run),
        "restored run": ("POST", f"{API}/runs/restore", run),
        "model's tag": ("PATCH", f"{API}/logged-models/{work.logged}/tags", {"tags": [tag]}),
        "model's file": ("PUT", f"{folder}/models/{work.logged}/artifacts/new.txt", None, content),
        "trace's tag": ("PATCH", f"{API}/traces/{work.trace}/tags", tag),
        "trace's file": ("PUT", f"{folder}/traces/{work.trace}/artifacts/new.txt", None, content),
        "trace started again": ("POST", f"{API_3}/traces", {"trace": {"trace_info": trace}}),
        "spans": spans(work),
        "new assessment": ("POST", assessments, {"assessment": feedback}),
        "assessment": (
            "PATCH",
            f"{assessments}/{work.assessment}",
            {"assessment": feedback, "update_mask": "feedback"},
        ),
    }


def experiment_writes(work):
    experiment = {"experiment_id": work.experiment}
    return {
        "new run": ("POST", f"{API}/runs/create", experiment),
        "new logged model": ("POST", f"{API}/logged-models", experiment),
        "experiment's tag": ("POST", f"{API}/experiments/set-experiment-tag", experiment | {"key": "a", "value": "b"}),
    }


def registry_writes(work):
    model, version = {"name": work.model}, {"name": work.model, "version": "1"}
    tag = {"key": "note", "value": "changed"}
    return {
        "production": ("POST", f"{API}/registered-models/alias", version | {"alias": "production"}),
        "new version": ("POST", f"{API}/model-versions/create", model | {"source": "s3://elsewhere/model"}),
        "version's tag": ("POST", f"{API}/model-versions/set-tag", version | tag),
        "model's tag": ("POST", f"{API}/registered-models/set-tag", model | tag),
        "prompt's alias": ("POST", f"{API}/registered-models/alias", version | {"name": work.prompt, "alias": "a"}),
    }


def all_writes(work):
    registry = {f"registry: {name}": call for name, call in registry_writes(work).items()}
    return record_writes(work) | experiment_writes(work) | registry


def some_writes(work):
    return {name: all_writes(work)[name] for name in ("metric", "experiment's tag", "registry: production")}


def reads(work):
    return {
        "experiment": ("GET", f"{API}/experiments/get?experiment_id={work.experiment}", None),
        "run": ("GET", f"{API}/runs/get?run_id={work.run}", None),
        "file": ("GET", f"{FILES}/{work.experiment}/{work.run}/artifacts/notes.txt", None),
        "logged model": ("GET", f"{API}/logged-models/{work.logged}", None),
        "trace": ("GET", f"{API_3}/traces/{work.trace}", None),
        "production": ("GET", f"{API}/registered-models/alias?name={work.model}&alias=production", None),
        "prompt": ("GET", f"{API}/registered-models/get?name={work.prompt}", None),
    }


def grant(username, kind, resource):
    body = {"username": username, "resource_type": kind, "resource_id": resource, "permission": "EDIT"}
    return "POST", f"{API_3}/users/permissions/grant", body


def render_release(folder):
    with tarfile.open(fileobj=io.BytesIO(released.archive())) as files:
        files.extractall(folder, filter="data")
    users = {name: {} for name in TEAMS_OF}
    released_settings = {key: value for key, value in stack(TEAMS_OF).items() if key != "monitoring"}
    (folder / "settings.json").write_text(json.dumps(released_settings | {"users": users}))
    # Python looks in the working folder first, so the package there wins over the installed one.
    code = (
        "import json; from ml_platform.cli.render import render; "
        "print(json.dumps(render(json.load(open('settings.json')), 'test').resources))"
    )
    printed = subprocess.run([sys.executable, "-c", code], cwd=folder, stdout=subprocess.PIPE, check=True).stdout
    objects = {
        (each["inputs"]["kind"], each["inputs"]["metadata"].get("namespace"), each["inputs"]["metadata"]["name"]): each
        for each in json.loads(printed)
        if "apiVersion" in each["inputs"]
    }
    assert "default_permission = EDIT" in objects["ConfigMap", NAMESPACE, "mlflow"]["inputs"]["data"]["auth.ini"]
    return SimpleNamespace(objects=objects)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    nfs = tmp_path_factory.mktemp("nfs")
    nfs.chmod(0o777)
    with Lab(tmp_path_factory.mktemp("lab"), stack(TEAMS_OF), nfs) as pods:
        pods.start_database()
        yield pods


@pytest.fixture(scope="module")
def past(lab, tmp_path_factory):
    """What people made with the last release."""
    lab.deploy(render_release(tmp_path_factory.mktemp("release")), TEAMS_OF)
    jobs = {
        "of_person": ("seer", "old"),
        "of_visiting_team": (LANGUAGE, "old"),
        "in_default": ("linguist", "Default"),
        "of_guest": ("guest", "old of guest"),
    }
    return SimpleNamespace(**dict(zip(jobs, lab.use_every_part(*jobs.values()), strict=True)))


@pytest.fixture(scope="module")
def work(lab, past):
    """What people made after the upgrade."""
    lab.deploy(Graph(stack(TEAMS_OF)), TEAMS_OF)
    jobs = {
        "of_person": ("seer", "new"),
        "of_task_in_persons": (VISION, "new"),
        "of_task": (VISION, "of a task"),
        "in_default": ("seer", "Default"),
        "of_both": ("both", "of both"),
        "of_mover": ("mover", "of mover"),
        "of_leaver": ("leaver", "of leaver"),
        "of_guest": ("guest", "of guest"),
    }
    return SimpleNamespace(**dict(zip(jobs, lab.use_every_part(*jobs.values()), strict=True)))


class TestWithPasswords:
    @pytest.mark.parametrize("outsider", ["linguist", "guest", "pipelines"])
    def test_another_team_reads_everything_and_changes_nothing(self, lab, work, outsider):
        lab.assert_refused(outsider, all_writes(work.of_person))
        lab.assert_allowed(outsider, reads(work.of_person))

    def test_a_team_and_its_tasks_change_each_others_work(self, lab, work):
        lab.assert_allowed("teammate", all_writes(work.of_person))
        lab.assert_allowed(VISION, all_writes(work.of_person))
        lab.assert_allowed("teammate", all_writes(work.of_task))
        lab.assert_allowed("seer", record_writes(work.of_task_in_persons))

    def test_everyone_logs_to_the_default_experiment_and_changes_only_their_teams_records(self, lab, work):
        lab.assert_refused("linguist", record_writes(work.in_default))
        lab.assert_allowed(VISION, record_writes(work.in_default))
        rename = "POST", f"{API}/experiments/update", {"experiment_id": "0", "new_name": "mine"}
        lab.assert_refused("linguist", {"rename": rename})

    @pytest.mark.parametrize(("maker", "name"), [("pipelines", "of a pipeline"), (VISION, "first-steps")])
    def test_every_team_adds_runs_to_a_pipelines_experiment_and_the_tutorials(self, lab, work, maker, name):
        experiment = lab.call(maker, "POST", f"{API}/experiments/create", {"name": name}).json()
        run = lab.call(LANGUAGE, "POST", f"{API}/runs/create", experiment).json()["run"]["info"]["run_id"]
        tag = {"tag": ("POST", f"{API}/runs/set-tag", {"run_id": run, "key": "a", "value": "b"})}
        lab.assert_allowed("linguist", tag)
        lab.assert_refused(maker, tag)

    def test_a_person_in_two_teams_works_with_both_and_joins_neither_to_the_other(self, lab, work):
        for username in ("seer", "linguist"):
            lab.assert_allowed(username, some_writes(work.of_both))
        lab.assert_allowed("both", some_writes(work.of_person))
        lab.assert_refused("linguist", some_writes(work.of_person))

    def test_a_person_with_no_team_has_their_work_to_themselves(self, lab, work):
        lab.assert_allowed("guest", some_writes(work.of_guest))
        for username in ("seer", "pipelines"):
            lab.assert_refused(username, some_writes(work.of_guest))

    def test_a_run_belongs_to_its_sender_whatever_user_it_names(self, lab, work):
        created = lab.call("linguist", "POST", f"{API}/runs/create", {"experiment_id": "0", "user_id": "seer"})
        body = {"run_id": created.json()["run"]["info"]["run_id"], "key": "a", "value": "b"}
        lab.assert_allowed("linguist", {"tag": ("POST", f"{API}/runs/set-tag", body)})
        lab.assert_refused("seer", {"tag": ("POST", f"{API}/runs/set-tag", body)})

    def test_the_indirect_ways_are_refused(self, lab, work, past):
        theirs, mine = work.of_person, past.in_default
        inside = f"mlflow-artifacts:/{theirs.experiment}/{theirs.run}/artifacts"
        metric = {"run_id": mine.run, "model_id": work.in_default.logged, "key": "a", "value": 1, "timestamp": 1}
        upload = f"api/2.0/mlflow-artifacts/mpu/create/0/{work.in_default.run}/artifacts"
        calls = {
            "permission": grant("linguist", "experiment", theirs.experiment),
            "permission for all": grant("linguist", "run", "*"),
            "role": ("POST", f"{API_3}/roles/create", {"name": "mine", "workspace": "default"}),
            "account": ("POST", f"{API}/users/create", {"username": "second", "password": uuid4().hex}),
            "rename": ("POST", f"{API}/registered-models/rename", {"name": theirs.model, "new_name": "mine"}),
            "delete": ("POST", f"{API}/experiments/delete", {"experiment_id": theirs.experiment}),
            "metric on their model": ("POST", f"{API}/runs/log-metric", metric),
            "artifacts inside theirs": (
                "POST",
                f"{API}/experiments/create",
                {"name": "x", "artifact_location": inside},
            ),
            "upload in parts": ("POST", upload, {"path": "notes.txt", "num_parts": 1}),
            "all of Default's files": ("DELETE", f"{FILES}/0", None),
        }
        lab.assert_refused("linguist", calls)

    def test_a_renamed_model_stays_its_teams(self, lab, work):
        models = f"{API}/registered-models"
        assert lab.call("seer", "POST", f"{models}/create", {"name": "first"}).ok
        assert lab.call("seer", "POST", f"{models}/rename", {"name": "first", "new_name": "second"}).ok
        assert lab.call("linguist", "POST", f"{models}/create", {"name": "first"}).ok
        tag = {"key": "a", "value": "b"}
        lab.assert_allowed(VISION, {"tag": ("POST", f"{models}/set-tag", tag | {"name": "second"})})
        lab.assert_refused(VISION, {"tag": ("POST", f"{models}/set-tag", tag | {"name": "first"})})

    def test_an_experiment_with_its_own_artifact_folder_takes_its_teams_files(self, lab, work):
        body = {"name": "elsewhere", "artifact_location": "mlflow-artifacts:/elsewhere"}
        experiment = lab.call("seer", "POST", f"{API}/experiments/create", body).json()
        run = lab.call("seer", "POST", f"{API}/runs/create", experiment).json()["run"]["info"]["run_id"]
        upload = {"upload": ("PUT", f"{FILES}/elsewhere/{run}/artifacts/a.txt", None, {"data": "a"})}
        lab.assert_allowed(VISION, upload)
        lab.assert_refused("linguist", upload)

    def test_a_maker_shares_an_experiment_with_another_team(self, lab, work):
        lab.assert_allowed("seer", {"share": grant(LANGUAGE, "experiment", work.of_task.experiment)})
        lab.assert_allowed("linguist", experiment_writes(work.of_task))
        lab.assert_refused("linguist", record_writes(work.of_task))

    def test_the_web_ui_still_offers_to_change_the_password(self, lab, work):
        assert lab.call("seer", "GET", f"ajax-{API}/users/current").json()["is_basic_auth"]

    def test_after_the_upgrade_everyone_keeps_their_past_work(self, lab, work, past):
        for username in ("seer", VISION):
            lab.assert_allowed(username, all_writes(past.of_person))
        lab.assert_refused("linguist", all_writes(past.of_person))
        lab.assert_allowed("linguist", reads(past.of_person))
        lab.assert_allowed("guest", some_writes(past.of_guest))
        visiting = record_writes(past.of_visiting_team)
        # These two routes also create traces, which needs the right to add to the experiment.
        lab.assert_refused("linguist", {name: visiting.pop(name) for name in ("spans", "trace started again")})
        lab.assert_allowed("linguist", visiting)
        lab.assert_allowed("linguist", record_writes(past.in_default))
        for theirs in (past.of_visiting_team, past.in_default):
            lab.assert_allowed(LANGUAGE, registry_writes(theirs))
            lab.assert_refused("seer", record_writes(theirs))

    def test_a_teams_old_run_in_another_teams_experiment_logs_its_model_and_keeps_its_files(self, lab, work, past):
        visiting = past.of_visiting_team
        model = {"experiment_id": visiting.experiment, "source_run_id": visiting.run}
        lab.assert_allowed(LANGUAGE, {"model": ("POST", f"{API}/logged-models", model)})
        folders = ("", f"/{visiting.run}", "/models")
        lab.assert_refused("seer", {each: ("DELETE", f"{FILES}/{visiting.experiment}{each}", None) for each in folders})


@pytest.fixture(scope="module")
def signed_on(lab, work):
    """`vision` is now `sight`. One person has moved, one has left, and the guest has joined a team."""
    teams_of = {"seer": ["sight"], "mover": ["language"], "linguist": ["language"], "guest": ["language"]}
    changed = stack(
        teams_of,
        teams={"sight": {"originalName": "vision"}, "language": {}},
        ingress={"domain": "ml.example.com", "hostedZoneId": "Z0123456789ABCDEFGHIJ"},
        signOn={"provider": "google", "clientId": "example"},
        secrets={"sign-on": {"secure": "ciphertext"}},
    )
    lab.deploy(Graph(changed), teams_of)
    lab.logins |= {name: lab.token(name) for name in teams_of}


@pytest.mark.usefixtures("signed_on")
class TestWithSignOn:
    def statuses(self, lab, work, **login):
        """From a Flask route, and from FastAPI's routes for artifacts and spans."""
        _, _, body, options = spans(work.of_person)
        headers = login.pop("headers", {})
        return {
            lab.request("GET", reads(work.of_person)["run"][1], headers=headers, **login).status_code,
            lab.request("GET", reads(work.of_person)["file"][1], headers=headers, **login).status_code,
            lab.request("POST", "v1/traces", json=body, headers=headers | options["headers"], **login).status_code,
        }

    def test_the_client_uses_every_part_with_a_token_as_its_password(self, lab):
        (made,) = lab.use_every_part(("seer", "new"))
        lab.assert_allowed(VISION, record_writes(made))
        lab.assert_refused("linguist", record_writes(made))

    def test_a_browsers_token_names_the_person(self, lab, work):
        headers = {"Authorization": f"Bearer {lab.token('seer')}"}
        assert self.statuses(lab, work, headers=headers) == {200}
        assert lab.request("GET", f"{API}/users/current", headers=headers).json()["user"]["username"] == "seer"

    def test_a_bad_token_gets_nobody_in(self, lab, work):
        head, _, signature = lab.token("linguist").split(".")
        bad = [
            ("seer", lab.token("seer", exp=int(time.time()) - 5)),
            ("seer", lab.token("seer", exp=None)),
            ("seer", lab.token(None)),
            ("seer", lab.token("seer", aud="clearml")),
            ("seer", lab.token("seer", iss="other")),
            ("seer", lab.token("seer", key=uuid4().hex)),
            ("seer", lab.token("seer", algorithm="none")),
            ("seer", f"{head}.{lab.token('seer').split('.')[1]}.{signature}"),
            ("seer", "not-a-token"),
            ("seer", ""),
            *((name, lab.token(name)) for name in ("stranger", "leaver", "admin", VISION)),
        ]
        for username, token in bad:
            assert self.statuses(lab, work, headers={"Authorization": f"Bearer {token}".strip()}) == {401}, token
            assert self.statuses(lab, work, auth=(username, token)) == {401}, token
        assert self.statuses(lab, work, auth=("seer", lab.token("linguist"))) == {401}
        assert self.statuses(lab, work, headers={"X-Auth-Request-User": "seer", "X-Forwarded-User": "seer"}) == {401}

    def test_a_password_works_for_the_admin_and_for_tasks_but_never_for_a_person(self, lab, work):
        for name, status in {"admin": 200, VISION: 200, "seer": 401, "leaver": 401}.items():
            assert self.statuses(lab, work, auth=(name, lab.passwords[name])) == {status}, name
        chosen = uuid4().hex
        change = {"username": "seer", "password": chosen, "current_password": lab.passwords["seer"]}
        lab.call("seer", "PATCH", f"{API}/users/update-password", change)
        assert self.statuses(lab, work, auth=("seer", chosen)) == {401}

    def test_work_stays_with_a_renamed_team_when_its_maker_moves_or_leaves(self, lab, work):
        for made in (work.of_mover, work.of_leaver):
            lab.assert_allowed("seer", some_writes(made))
            lab.assert_refused("linguist", some_writes(made))

    def test_a_person_who_moves_keeps_only_their_own_work_in_the_old_team(self, lab, work, past):
        lab.assert_refused("mover", some_writes(work.of_person))
        lab.assert_allowed("mover", some_writes(work.of_mover))
        lab.assert_allowed("mover", registry_writes(past.in_default))

    def test_a_person_who_joins_their_first_team_brings_their_work(self, lab, work):
        lab.assert_allowed(LANGUAGE, some_writes(work.of_guest))


def test_the_rules_refuse_to_load_into_an_mlflow_whose_functions_differ(lab, tmp_path):
    shutil.copytree(CHECKOUT / "components/services/mlflow/files", tmp_path, dirs_exist_ok=True)
    (tmp_path / "accounts.json").write_text(json.dumps({"people": [], "teams": {}}))
    printed = run_python(lab.sandbox, mlflow.install() / "python", ["-c", IMPORT_INTO_OTHER_VERSIONS], tmp_path, {})
    changed, missing = printed.splitlines()[-2:]
    assert "`_authorize_trace` has other parameters" in changed
    assert "has no attribute '_authorize_trace'" in missing
