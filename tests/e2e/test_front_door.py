"""The printed addresses of the dev stack, through `ml-platform connect`, `kubectl port-forward` and real Traefik."""

import re
from urllib.parse import urljoin

import pytest

from sandbox.waiting import wait_for
from tests.e2e.researcher import ClearmlUser, get, request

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


@pytest.mark.parametrize("path", ["/", "/index.html", "/projects/1/tasks/2/output/log"])
def test_each_path_of_clearmls_app_gives_its_page_which_no_other_site_may_frame(dev, path):
    page = open_page(printed_address(dev, "clearmlApp") + path)
    assert "<!doctype html>" in page.text.lower()
    assert page.headers.get("Content-Security-Policy") == "frame-ancestors 'self'"
    assert page.headers.get("X-Content-Type-Options") == "nosniff"


def test_any_site_may_embed_a_widget_of_a_clearml_report(dev):
    app = printed_address(dev, "clearmlApp")
    widget = open_page(f"{app}/widgets/?type=scalar")
    assert "<!doctype html>" in widget.text.lower()
    assert widget.text != get(app).text
    assert "Content-Security-Policy" not in widget.headers
    # The redirect must not name nginx's own port, which no browser can reach.
    assert get(f"{app}/widgets?type=scalar").headers["Location"] == "/widgets/?type=scalar"


def test_a_file_with_an_odd_name_comes_back_from_the_files_address_and_through_the_app(dev):
    files, app = printed_address(dev, "clearmlFiles"), printed_address(dev, "clearmlApp")
    token = {"Authorization": f"Bearer {ClearmlUser(dev.outputs['clearmlConf']).token}"}
    open_page(files)
    assert request("POST", files, headers=token, files={"project/50%2Fdone.txt": b"content"}).ok
    for address in (f"{files}/project/50%252Fdone.txt", f"{app}/files/project/50%252Fdone.txt"):
        assert get(address).status_code == 401
        assert get(address, headers=token).content == b"content"
