"""The printed addresses of the dev stack, through `ml-platform connect`, `kubectl port-forward` and real Traefik."""

import json
import re
import subprocess
from urllib.parse import urljoin, urlsplit

import pytest
import requests
from kubernetes import client

from sandbox.twins import mlflow
from sandbox.waiting import wait_for

EXPERIMENTS = "api/2.0/mlflow/experiments/search?max_results=10"

LOG_AND_READ_BACK = """
import json, mlflow

mlflow.set_experiment("front-door")
with mlflow.start_run() as run:
    mlflow.log_metric("loss", 0.25)
    mlflow.log_text("half of it", "notes/50% done.txt")
stored = mlflow.get_run(run.info.run_id)
text = mlflow.artifacts.load_text(f"{stored.info.artifact_uri}/notes/50% done.txt")
print(json.dumps({"id": run.info.run_id, "status": stored.info.status, "metrics": stored.data.metrics, "text": text}))
"""


def get(url, **options):
    """Not every resolver knows that *.localhost is this machine, so the name goes in the Host header only."""
    parts = urlsplit(url)
    assert f".{parts.hostname}".endswith(".localhost")
    with requests.Session() as session:
        session.trust_env = False
        local = parts._replace(netloc=f"127.0.0.1:{parts.port}").geturl()
        return session.get(local, headers={"Host": parts.netloc}, allow_redirects=False, timeout=120, **options)


def open_page(url):
    """Traefik learns of a ready pod a moment after Pulumi does."""
    return wait_for(url, lambda: get(url))


def printed_address(dev, name):
    address = dev.outputs["addresses"][name]
    assert address in dev.printed
    return address


@pytest.fixture(scope="module")
def address(dev):
    address = printed_address(dev, "mlflow")
    open_page(address + "health")
    return address


@pytest.fixture(scope="module")
def login(dev):
    return re.search(r"mlflow +(\S+) / (\S+)", dev.printed).groups()


def test_mlflows_page_opens_with_its_scripts(address, login):
    page = get(address, auth=login)
    assert page.status_code == 200
    assert "<title>MLflow</title>" in page.text

    scripts = re.findall(r'<script[^>]+src="([^"]+)"', page.text)
    assert scripts
    for script in scripts:
        response = get(urljoin(address, script), auth=login)
        assert response.status_code == 200
        assert "javascript" in response.headers["Content-Type"]


def test_the_prefix_without_its_slash_redirects(address):
    bare = address.rstrip("/")
    response = get(bare)
    assert response.is_redirect
    assert urljoin(bare, response.headers["Location"]) == address
    assert get(bare + "x").status_code == 404


def test_mlflows_api_needs_the_printed_login(address, login):
    assert get(address + EXPERIMENTS).status_code == 401
    assert get(address + EXPERIMENTS, auth=(login[0], "not the password")).status_code == 401

    experiments = get(address + EXPERIMENTS, auth=login).json()["experiments"]
    assert "Default" in [experiment["name"] for experiment in experiments]


def test_mlflows_client_logs_a_run_and_an_artifact_without_aws_keys(dev, address, login, tmp_path):
    env = dev.sandbox.env() | mlflow.OFFLINE | {"NO_PROXY": "127.0.0.1,localhost", "MLFLOW_TRACKING_URI": address}
    env |= {"MLFLOW_TRACKING_USERNAME": login[0], "MLFLOW_TRACKING_PASSWORD": login[1]}
    del env["AWS_ACCESS_KEY_ID"], env["AWS_SECRET_ACCESS_KEY"]
    command = [mlflow.install() / "python", "-c", LOG_AND_READ_BACK]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr

    run = json.loads(done.stdout.splitlines()[-1])
    assert (run["status"], run["metrics"], run["text"]) == ("FINISHED", {"loss": 0.25}, "half of it")

    s3 = dev.sandbox.aws("s3")
    stored = [
        s3.get_object(Bucket=bucket["Name"], Key=item["Key"])["Body"].read()
        for bucket in s3.list_buckets()["Buckets"]
        for item in s3.list_objects_v2(Bucket=bucket["Name"]).get("Contents", [])
        if run["id"] in item["Key"]
    ]
    assert stored == [b"half of it"]


@pytest.mark.parametrize(
    ("output", "service"),
    [("clearmlApp", "clearml-web"), ("clearmlApi", "clearml-api"), ("clearmlFiles", "clearml-files")],
)
def test_each_clearml_host_reaches_its_own_service(dev, output, service):
    """ClearML's pods run no process in the sandbox. They answer with who they are and what they were asked."""
    address = printed_address(dev, output)
    answer = open_page(f"{address}/project/50%25%2Fdone.txt").json()

    core = client.CoreV1Api(dev.sandbox.kubernetes())
    selector = core.read_namespaced_service(service, answer["namespace"]).spec.selector
    pod = core.read_namespaced_pod(answer["pod"], answer["namespace"])
    assert selector.items() <= pod.metadata.labels.items()
    assert pod.metadata.name.startswith(f"{service}-")
    assert answer["host"] == urlsplit(address).netloc
    assert answer["path"] == "/project/50%25%2Fdone.txt"
