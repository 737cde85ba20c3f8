"""The printed addresses of the dev stack, through `ml-platform connect`, `kubectl port-forward` and real Traefik."""

import re
from urllib.parse import urljoin, urlsplit

import pytest
from kubernetes import client

from sandbox.twins import clearml
from sandbox.waiting import wait_for
from tests.e2e.researcher import get

EXPERIMENTS = "api/2.0/mlflow/experiments/search?max_results=10"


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


@pytest.mark.parametrize(
    ("output", "service"),
    [("clearmlApp", "clearml-web"), ("clearmlFiles", "clearml-files")],
)
def test_each_clearml_host_reaches_its_own_service(dev, output, service):
    """These two pods are placeholders, which answer with who they are and what they were asked."""
    if service == "clearml-files" and clearml.real_server(dev.sandbox):
        pytest.skip("The real file server runs, and other tests use it.")
    address = printed_address(dev, output)
    answer = open_page(f"{address}/project/50%25%2Fdone.txt").json()

    core = client.CoreV1Api(dev.sandbox.kubernetes())
    selector = core.read_namespaced_service(service, answer["namespace"]).spec.selector
    pod = core.read_namespaced_pod(answer["pod"], answer["namespace"])
    assert selector.items() <= pod.metadata.labels.items()
    assert pod.metadata.name.startswith(f"{service}-")
    assert answer["host"] == urlsplit(address).netloc
    assert answer["path"] == "/project/50%25%2Fdone.txt"
