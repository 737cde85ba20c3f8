"""MLflow on the dev stack, through real Traefik, with the real client and a real browser."""

import base64
import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote
from uuid import uuid4

import psutil
import pytest
from kubernetes import client

from sandbox import tools
from sandbox.local_processes import mlflow
from sandbox.ports import free_port
from sandbox.state import CHECKOUT, OWNER_VARIABLE
from sandbox.waiting import wait_for
from tests.e2e.browser import find_chromium, playwright_bin
from tests.e2e.researcher import PATIENCE, MlflowUser, run_python

MIB = 2**20

USE_EVERY_PART = """
import json, mlflow

experiment = mlflow.set_experiment("every-part")
with mlflow.start_run() as run:
    mlflow.log_metric("loss", 0.25)
    mlflow.log_text("half of it", "notes/50% done.txt")
with mlflow.start_span("predict") as span:
    span.set_inputs({"x": 1})
mlflow.flush_trace_async_logging()

client, stored = mlflow.MlflowClient(), mlflow.get_run(run.info.run_id)
name = f"model-{run.info.run_id}"
client.create_registered_model(name)
version = client.create_model_version(name, f"{stored.info.artifact_uri}/notes", run.info.run_id)
client.set_registered_model_alias(name, "best", version.version)
print(json.dumps({
    "id": run.info.run_id,
    "run": [stored.info.status, stored.data.metrics],
    "artifact": mlflow.artifacts.load_text(f"{stored.info.artifact_uri}/notes/50% done.txt"),
    "best": client.get_model_version_by_alias(name, "best").run_id,
    "trace": mlflow.get_trace(span.trace_id).data.spans[0].inputs,
}))
"""
UPLOAD = """
import json, mlflow

with mlflow.start_run() as run:
    mlflow.log_artifact("checkpoint")
print(json.dumps([run.info.run_id, mlflow.MlflowClient().list_artifacts(run.info.run_id)[0].file_size]))
"""
LOG_WITH_AN_OLD_RELEASE = """
import os, psycopg2, mlflow

uri = os.environ["MLFLOW_BACKEND_STORE_URI"]
server = psycopg2.connect(uri.replace("+psycopg2", "").rpartition("/")[0] + "/mlflow")
server.autocommit = True
server.cursor().execute("CREATE DATABASE " + uri.rpartition("/")[2])
client = mlflow.MlflowClient(uri)
run = client.create_run("0").info.run_id
client.log_metric(run, "loss", 0.25)
print(run)
"""
READ_THE_LOSS = """
import os, sys, mlflow

print(mlflow.MlflowClient(os.environ["MLFLOW_BACKEND_STORE_URI"]).get_run(sys.argv[1]).data.metrics["loss"])
"""
LIST_THE_USERS = """
import os, psycopg2

cursor = psycopg2.connect(os.environ["MLFLOW_BACKEND_STORE_URI"].replace("+psycopg2", "")).cursor()
cursor.execute("SELECT username FROM users ORDER BY username")
print(",".join(name for (name,) in cursor))
"""
OPEN_THE_PAGE = """
import json, sys
from playwright.sync_api import sync_playwright

chromium, url, username, password, text = sys.argv[1:]
with sync_playwright() as playwright:
    offline = ["--no-proxy-server", "--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND"]
    browser = playwright.chromium.launch(executable_path=chromium, args=offline)
    page = browser.new_page(http_credentials={"username": username, "password": password})
    page.set_default_timeout(300_000)
    answers = []
    page.on("response", lambda each: answers.append([each.request.method, each.url, each.status]))
    page.goto(url)
    page.get_by_text(text).first.wait_for()
    print(json.dumps(answers))
"""


@pytest.fixture(scope="module")
def admin(dev):
    user = MlflowUser(dev.sandbox, dev.outputs["addresses"]["mlflow"], **dev.outputs["logins"]["mlflow"])
    assert user.status() == 200
    return user


def stored_in_s3(sandbox, run):
    s3 = sandbox.aws("s3")
    return [
        {"Bucket": bucket["Name"], "Key": item["Key"]}
        for bucket in s3.list_buckets()["Buckets"]
        for item in s3.list_objects_v2(Bucket=bucket["Name"]).get("Contents", [])
        if run in item["Key"]
    ]


def peak_memory(sandbox):
    """Of each of the server's processes, since its start."""
    peaks = {}
    for process in psutil.process_iter(["cmdline", "environ"]):
        env = process.info["environ"] or {}
        if env.get(OWNER_VARIABLE) == str(sandbox.dir) and "MLFLOW_FLASK_SERVER_SECRET_KEY" in env:
            status = Path(f"/proc/{process.pid}/status").read_text()
            peaks[process.pid] = int(status.partition("VmHWM:")[2].split()[0]) * 1024
    return peaks


def test_the_client_uses_runs_artifacts_registry_and_traces_and_they_outlive_the_pod(dev, admin, tmp_path):
    done = admin.run(USE_EVERY_PART, tmp_path)
    run = done.pop("id")
    assert done == {"run": ["FINISHED", {"loss": 0.25}], "artifact": "half of it", "best": run, "trace": {"x": 1}}
    (stored,) = stored_in_s3(dev.sandbox, run)

    core, selector = client.CoreV1Api(dev.sandbox.kubernetes()), "app.kubernetes.io/name=mlflow"
    (old,) = (pod.metadata.name for pod in core.list_namespaced_pod("ml-platform", label_selector=selector).items)
    core.delete_namespaced_pod(old, "ml-platform")
    wait_for("the old pod to go", lambda: old not in str(core.list_namespaced_pod("ml-platform")), PATIENCE)
    assert admin.status() == 200
    assert admin.call("GET", f"mlflow-artifacts/artifacts/{quote(stored['Key'])}").text == "half of it"


def test_a_500_mib_upload_leaves_the_servers_memory_flat(dev, admin, tmp_path):
    with (tmp_path / "checkpoint").open("wb") as file:
        file.truncate(500 * MIB)
    before = peak_memory(dev.sandbox)
    run, size = admin.run(UPLOAD, tmp_path)
    growth = max(peak - before[pid] for pid, peak in peak_memory(dev.sandbox).items() if pid in before)
    print(f"The peak grew by {growth // MIB} MiB.")
    for stored in stored_in_s3(dev.sandbox, run):
        dev.sandbox.aws("s3").delete_object(**stored)
    assert size == 500 * MIB
    assert growth < 200 * MIB


@pytest.fixture
def another_database(dev):
    """The variables that lead to a database that is yet to be made, in the stack's PostgreSQL."""
    secret = client.CoreV1Api(dev.sandbox.kubernetes()).read_namespaced_secret("mlflow-postgres", "ml-platform")
    port = free_port()
    command = [
        "kubectl",
        "port-forward",
        "--namespace=ml-platform",
        "--address=127.0.0.1",
        "service/mlflow-postgres",
        f"{port}:5432",
    ]
    with subprocess.Popen(command, env=dev.sandbox.env(), stdout=subprocess.PIPE) as tunnel:
        try:
            assert b"Forwarding" in tunnel.stdout.readline()
            yield {
                "MLFLOW_BACKEND_STORE_URI": f"postgresql+psycopg2://mlflow@127.0.0.1:{port}/old_{uuid4().hex}",
                "PGPASSWORD": base64.b64decode(secret.data["password"]).decode(),
            }
        finally:
            tunnel.terminate()


def test_two_replicas_upgrade_an_old_database_at_once_and_a_labs_own_keeps_its_users(dev, another_database, tmp_path):
    def run(folder, *arguments):
        env = another_database | {"MLFLOW_ARTIFACTS_DESTINATION": str(tmp_path)}
        return run_python(dev.sandbox, folder / "python", arguments, tmp_path, env)

    old = tools.pypi_venv("mlflow-old", ["mlflow-skinny==3.4.0", "alembic", "psycopg2-binary", "sqlalchemy<2.1"])
    logged = run(old, "-c", LOG_WITH_AN_OLD_RELEASE).split()[-1]
    migrate = CHECKOUT / "components/services/mlflow/files/migrate.py"

    def write_users(*names):
        users = {name: {"password": uuid4().hex, "admin": name == "admin"} for name in names}
        (tmp_path / "users.json").write_text(json.dumps(users))

    write_users("admin", "earlier")
    with ThreadPoolExecutor() as pool:
        for replica in [pool.submit(run, mlflow.install(), migrate, "users.json") for _ in range(2)]:
            replica.result()
    assert run(mlflow.install(), "-c", READ_THE_LOSS, logged).split()[-1] == "0.25"

    # From here on the database stands for a lab's own, in which an earlier MLflow had the user `earlier`.
    for names in (["admin", "leaver"], ["admin"]):
        write_users(*names)
        run(mlflow.install(), migrate, "users.json", "--keep-other-users")
    assert run(mlflow.install(), "-c", LIST_THE_USERS).split()[-1] == "admin,earlier"


def test_the_page_loads_its_data_in_a_browser(dev, admin, tmp_path):
    chromium = find_chromium()
    name = f"experiment-{uuid4().hex}"
    experiment = admin.call("POST", "mlflow/experiments/create", json={"name": name}).json()["experiment_id"]
    admin.call("POST", "mlflow/runs/create", json={"experiment_id": experiment, "run_name": "seen-in-a-browser"})

    python = playwright_bin() / "python"
    page = f"{admin.address}#/experiments/{experiment}/runs"
    arguments = ["-c", OPEN_THE_PAGE, chromium, page, *admin.login, "seen-in-a-browser"]
    answers = json.loads(run_python(dev.sandbox, python, arguments, tmp_path, {"TMPDIR": "/tmp"}))
    assert ["POST", f"{admin.address}ajax-api/2.0/mlflow/runs/search", 200] in answers
    assert [each for each in answers if each[2] == 403 or not each[1].startswith(admin.address)] == []
