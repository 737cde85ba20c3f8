"""Each store's backup and restore, by the rendered jobs' own commands, against the real servers, on NFS."""

import base64
import json
import os
import re
import shutil
import subprocess
import threading
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import requests

from ml_platform.manifests.pods import NOBODY
from sandbox import tools
from sandbox.local_processes import backups, clearml, elasticsearch, mlflow, mongodb, postgres
from sandbox.local_processes.clearml import server, stores
from sandbox.waiting import wait_for
from tests.e2e.rendered_pods import RenderedPods
from tests.stacks import plan, settings

ON_NFS = settings(backups={"keepDays": 3, "storage": {"type": "nfs", "server": "nfs.example.com", "path": "/backups"}})
FIRST, SECOND = ["naïve 'text' $(1)\n", "x" * 100_000], ["later"]
# Root could read any file.
AS_ANY_USER = ("setpriv", "--bounding-set=-dac_override,-dac_read_search") if os.geteuid() == 0 else ()


def run(command, env, text=""):
    done = subprocess.run(command, env=env, input=text, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def give_to_the_jobs_user(folder):
    """A confined job runs as its pod's user, and the tests then run as root."""
    if os.geteuid() == 0:
        for path in (folder, *folder.rglob("*")):
            os.chown(path, NOBODY, NOBODY)


class Files:
    name = "files"

    def __init__(self, pods):
        self.folder = pods.claim("clearml-files") / "project/task.1"

    def write(self, texts):
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        for index, text in enumerate(texts):
            (self.folder / f"artifact {index}").write_text(text)
        give_to_the_jobs_user(self.folder.parent)

    def read(self):
        return [file.read_text() for file in sorted(self.folder.iterdir())]


class Postgres:
    name = "postgres"

    def __init__(self, pods):
        port = pods.serve("mlflow-postgres", postgres.LOCAL_PROCESS)
        self._login = ["--host=127.0.0.1", f"--port={port}", "--username=mlflow"]
        self._env = pods.sandbox.env() | {"PGPASSWORD": pods.passwords["mlflow-postgres"]}
        wait_for("PostgreSQL", lambda: not subprocess.call([tools.conda_bin() / "pg_isready", "-q", *self._login]))

    def sql(self, text):
        return run([tools.conda_bin() / "psql", *self._login, "-At", "--set=ON_ERROR_STOP=1"], self._env, text)

    def write(self, texts):
        rows = ", ".join(f"($text${text}$text$)" for text in texts)
        self.sql(f"DROP TABLE IF EXISTS runs; CREATE TABLE runs (id serial, t text); INSERT INTO runs(t) VALUES {rows}")

    def read(self):
        return json.loads(self.sql("SELECT json_agg(t ORDER BY id) FROM runs"))


class Mongodb:
    name = "mongodb"

    def __init__(self, pods):
        port = pods.serve("clearml-mongodb", mongodb.LOCAL_PROCESS)
        self._env = pods.sandbox.env() | {
            "URI": f"mongodb://clearml:{pods.passwords['clearml-mongodb']}@127.0.0.1:{port}"
        }

    def _python(self, code, given=None):
        start = "import json, os, sys, pymongo; tasks = pymongo.MongoClient(os.environ['URI']).backend.task; "
        return run([mongodb.install()[1], "-c", start + code], self._env, json.dumps(given))

    def write(self, texts):
        self._python("tasks.drop(); tasks.insert_many({'text': text} for text in json.load(sys.stdin))", texts)

    def read(self):
        return json.loads(self._python("print(json.dumps([task['text'] for task in tasks.find().sort('_id')]))"))


class Elasticsearch:
    name = "elasticsearch"

    def __init__(self, pods):
        self._url = f"http://127.0.0.1:{pods.serve('clearml-elasticsearch', elasticsearch.LOCAL_PROCESS)}"
        self._session = requests.Session()
        self._session.trust_env, self._session.auth = False, ("elastic", pods.passwords["clearml-elasticsearch"])
        wait_for("Elasticsearch", lambda: self._session.get(f"{self._url}/_cluster/health").ok, 300)

    def call(self, method, path, body=None):
        response = self._session.request(method, f"{self._url}/{path}", json=body)
        assert response.ok, response.text
        return response.json()

    def write(self, texts):
        self.call("DELETE", "events-log?ignore_unavailable=true")
        for index, text in enumerate(texts):
            self.call("PUT", f"events-log/_doc/{index}?refresh=true", {"text": text, "n": index})

    def read(self):
        return [hit["_source"]["text"] for hit in self.call("GET", "events-*/_search?sort=n")["hits"]["hits"]]


@pytest.fixture
def nfs(tmp_path):
    (tmp_path / "nfs").mkdir()
    (tmp_path / "nfs").chmod(0o777)  # Each store's job has that store's user.
    return tmp_path / "nfs"


@pytest.fixture
def pods(tmp_path, nfs):
    with RenderedPods(tmp_path / "stack", ON_NFS, nfs) as running:
        yield running


def succeeds(outcome):
    code, log = outcome
    assert code == 0, log
    return log


def listed(pods, store):
    """Oldest first."""
    return re.findall(r"^([0-9a-f]{8}) ", succeeds(pods.job(f"restore-{store.name}", "restore-list")), re.MULTILINE)


@pytest.mark.parametrize("kind", [Files, Postgres, Mongodb, Elasticsearch])
def test_a_store_comes_back_in_its_own_stack_and_in_a_new_one(kind, tmp_path, nfs):
    backup, restore = f"backup-{kind.name}", f"restore-{kind.name}"
    with RenderedPods(tmp_path / "old", ON_NFS, nfs) as old:
        store = kind(old)
        succeeds(old.job(backup))  # A stack's first night may find it empty.
        for texts in (FIRST, SECOND):
            store.write(texts)
            succeeds(old.job(backup))
        store.write(["damaged"])
        succeeds(old.job(restore, f"{restore}-latest"))
        assert store.read() == SECOND
        _, first, _ = listed(old, store)

    with RenderedPods(tmp_path / "new", ON_NFS, nfs) as new:
        store = kind(new)
        store.write(["what a new server makes for itself"])
        succeeds(new.job(restore, f"{restore}-{first}"))
        # Read with the new stack's password, which the restore must have left alone.
        assert store.read() == FIRST
        succeeds(new.job(backup))

        for name in (f"{restore}-0123abcd", f"{restore}-yesterday"):
            assert new.job(restore, name)[0] != 0
        assert store.read() == FIRST

        store.write(SECOND)
        for pack in (nfs / kind.name / "data").glob("*/*"):
            pack.chmod(0o600)
            pack.write_bytes(bytes(pack.stat().st_size))
        assert new.job(restore, f"{restore}-{first}")[0] != 0
        assert store.read() == SECOND


def call(method, port, path, login, **options):
    with requests.Session() as session:
        session.trust_env = False
        return session.request(method, f"http://127.0.0.1:{port}/{path}", auth=login, timeout=300, **options)


def start_mlflow(pods):
    admin = {"password": pods.passwords["admin"], "admin": True}
    pods.secret_files["mlflow-users"] = {"users.json": json.dumps({"admin": admin})}
    return pods.serve("mlflow", mlflow.LOCAL_PROCESS), ("admin", admin["password"])


def test_mlflow_serves_restored_runs_to_the_new_stacks_login_only(tmp_path, nfs):
    experiments = "api/2.0/mlflow/experiments"
    with RenderedPods(tmp_path / "old", ON_NFS, nfs) as old:
        Postgres(old)
        port, old_login = start_mlflow(old)
        assert call("POST", port, f"{experiments}/create", old_login, json={"name": "kept"}).ok
        succeeds(old.job("backup-postgres"))
    with RenderedPods(tmp_path / "new", ON_NFS, nfs) as new:
        Postgres(new)
        succeeds(new.job("restore-postgres", "restore-latest"))
        port, new_login = start_mlflow(new)
        kept = f"{experiments}/get-by-name?experiment_name=kept"
        assert [call("GET", port, kept, login).status_code for login in (new_login, old_login)] == [200, 401]


def start_clearml(pods):
    """Returns the API's port, the admin's login and the operator's keys."""
    clearml.offer_server(pods.sandbox)
    Elasticsearch(pods)
    pods.serve("clearml-redis", stores.REDIS)
    python, password = clearml.real_server(pods.sandbox) / ".venv/bin/python", pods.passwords["admin"]
    hashing = "import bcrypt, sys; print(bcrypt.hashpw(sys.stdin.buffer.read(), bcrypt.gensalt()).decode(), end='')"
    hashed = base64.b64encode(run([python, "-c", hashing], pods.sandbox.env(), password).encode()).decode()
    users = {"enabled": True, "pass_hashed": True, "users": [{"username": "admin", "password": hashed, "name": "A"}]}
    pods.secret_files["clearml-logins"] = {"apiserver.conf": json.dumps({"auth": {"fixed_users": users}})}
    pods.add_gate_settings(plan().services["clearml"])
    port = pods.serve("clearml-api", server.LOCAL_PROCESS)
    keys = tuple(pods.passwords[f"credentials__operator__user_{part}"] for part in ("key", "secret"))
    return port, ("admin", password), keys


@pytest.mark.skipif(not os.environ.get(clearml.SOURCE_VARIABLE), reason="Needs a copy of ClearML's server.")
def test_clearml_serves_restored_projects_to_the_new_stacks_logins_only(tmp_path, nfs):
    with RenderedPods(tmp_path / "old", ON_NFS, nfs) as old:
        Mongodb(old)
        port, *old_logins = start_clearml(old)
        assert call("POST", port, "projects.create", old_logins[0], json={"name": "kept", "description": ""}).ok
        succeeds(old.job("backup-mongodb"))
    with RenderedPods(tmp_path / "new", ON_NFS, nfs) as new:
        Mongodb(new)
        succeeds(new.job("restore-mongodb", "restore-latest"))
        port, *new_logins = start_clearml(new)
        for login in new_logins:
            projects = call("POST", port, "projects.get_all", login, json={}).json()["data"]["projects"]
            assert [each["name"] for each in projects] == ["kept"]
        assert [call("POST", port, "projects.get_all", login, json={}).status_code for login in old_logins] == [
            401,
            401,
        ]


def test_a_restore_of_postgres_drops_a_later_versions_tables(pods):
    store = Postgres(pods)
    store.write(FIRST)
    succeeds(pods.job("backup-postgres"))
    store.sql("CREATE TABLE later (id int)")
    succeeds(pods.job("restore-postgres", "restore-latest"))
    assert store.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").split() == ["runs"]


def test_clearmls_databases_are_not_restored_while_it_runs(pods, nfs):
    run([backups.restic(), "--insecure-no-password", "init", "--repo", nfs / "mongodb"], pods.sandbox.env())
    give_to_the_jobs_user(nfs)
    with HTTPServer(("127.0.0.1", pods.ports["clearml-api", 8008]), BaseHTTPRequestHandler) as api:
        threading.Thread(target=api.handle_request, daemon=True).start()
        code, log = pods.job("restore-mongodb", "restore-latest")
    assert code != 0
    assert "deployment clearml-api clearml-async-delete --replicas=0" in log


def backdate(pods, nfs, store, days):
    """Makes every backup so many days older."""
    restic = [backups.restic(), "--insecure-no-password", "--no-cache", "--repo", nfs / store.name]
    for each in json.loads(run([*restic, "snapshots", "--json"], pods.sandbox.env())):
        then = datetime.fromisoformat(each["time"]) - timedelta(days=days)
        run([*restic, "rewrite", "--forget", f"--new-time={then:%F %T}", each["id"]], pods.sandbox.env())
    give_to_the_jobs_user(nfs)


def test_old_backups_go_only_after_a_good_one(pods, nfs):
    store = Files(pods)
    store.write(FIRST)
    for days in (2, 2):
        succeeds(pods.job("backup-files"))
        backdate(pods, nfs, store, days)
    four_days_old, two_days_old = listed(pods, store)

    (store.folder / "artifact 0").write_text("changed")
    (store.folder / "artifact 0").chmod(0)
    code, log = pods.job("backup-files", wrapper=() if pods.sandbox.confines else AS_ANY_USER)
    assert code != 0
    assert "artifact 0" in log
    assert listed(pods, store) == [four_days_old, two_days_old]

    store.write(SECOND)
    succeeds(pods.job("backup-files"))
    kept, _new = listed(pods, store)
    assert kept == two_days_old


def test_a_dump_that_fails_is_not_a_backup(pods):
    store = Postgres(pods)
    store.write(FIRST)
    succeeds(pods.job("backup-postgres"))
    good = listed(pods, store)
    pods.passwords["mlflow-postgres"] = "not-the-password"
    assert pods.job("backup-postgres")[0] != 0
    assert listed(pods, store) == good
