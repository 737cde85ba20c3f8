"""The nginx in front of ClearML's web UI: the real program with our configuration, over a few stand-in files."""

import os
import subprocess

import pytest

from sandbox import tools
from sandbox.lifecycle import listening
from sandbox.ports import free_port
from sandbox.state import CHECKOUT
from sandbox.waiting import wait_for
from tests.e2e.researcher import get

FILES = {
    "html/index.html": "the app",
    "html/main.js": "its script",
    "widgets/index.html": "a widget",
    "configuration.json": "{}",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    installed = tools.conda("nginx", ["nginx==1.31.1"], "Installing nginx")
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    for name, text in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    configuration = (CHECKOUT / "components/pods/nginx.conf").read_text()
    for in_the_pod, here in {
        "/tmp/": f"{folder}/",
        "/usr/share/nginx": str(folder),
        "/etc/clearml-web": str(folder),
        "/etc/nginx": f"{installed}/etc/nginx",
        "listen 8080": f"listen 127.0.0.1:{port}",
        "clearml-api.ml-platform.svc:8008": f"127.0.0.1:{free_port()}",
        "clearml-files.ml-platform.svc:8081": f"127.0.0.1:{free_port()}",
    }.items():
        configuration = configuration.replace(in_the_pod, here)
    (folder / "nginx.conf").write_text(configuration)
    # Root's workers would become nobody, who cannot read the folder.
    user = ["-g", "user root;"] if os.geteuid() == 0 else []
    with subprocess.Popen([installed / "sbin/nginx", "-e", "stderr", "-c", folder / "nginx.conf", *user]) as nginx:
        try:
            wait_for("nginx", lambda: nginx.poll() is not None or listening(port))
            yield f"http://localhost:{port}"
        finally:
            nginx.terminate()


@pytest.mark.parametrize("path", ["/", "/index.html", "/projects/1/tasks/2/output/log"])
def test_no_other_site_may_frame_the_app(site, path):
    page = get(site + path)
    assert page.text == "the app"
    assert page.headers.get("Content-Security-Policy") == "frame-ancestors 'self'"


def test_a_script_is_named_as_one_and_browsers_may_not_guess(site):
    headers = get(f"{site}/main.js").headers
    assert "javascript" in headers["Content-Type"]
    assert headers.get("X-Content-Type-Options") == "nosniff"


def test_any_site_may_embed_a_reports_widget(site):
    widget = get(f"{site}/widgets/?type=scalar")
    assert widget.text == "a widget"
    assert "Content-Security-Policy" not in widget.headers
    assert get(f"{site}/widgets?type=scalar").headers["Location"] == "/widgets/?type=scalar"
