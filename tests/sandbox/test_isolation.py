"""Whatever the user's shell holds, nothing that the sandbox starts can use it to reach AWS."""

import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from sandbox import processes
from sandbox.ports import free_port
from sandbox.state import Sandbox
from sandbox.waiting import wait_for

USERS_SHELL = {
    "AWS_ACCESS_KEY_ID": "users-key",
    "AWS_SECRET_ACCESS_KEY": "users-secret",
    "AWS_SESSION_TOKEN": "users-token",
    "AWS_PROFILE": "users-profile",
    "AWS_WEB_IDENTITY_TOKEN_FILE": "/users-token-file",
    "AWS_ENDPOINT_URL": "http://127.0.0.1:1/users-endpoint",
    "AWS_ENDPOINT_URL_STS": "http://127.0.0.1:1/users-endpoint",
    "KUBECONFIG": "/users-kubeconfig",
    "PULUMI_ACCESS_TOKEN": "users-pulumi-token",
    "PULUMI_BACKEND_URL": "file:///users-state",
    "http_proxy": "http://127.0.0.1:1/users-proxy",
    "no_proxy": "users-hosts",
}


@pytest.fixture
def sandbox(tmp_path, monkeypatch):
    for name, value in USERS_SHELL.items():
        monkeypatch.setenv(name, value)
    return Sandbox.create(tmp_path, "us-west-2")


def test_a_child_sees_nothing_of_the_users_shell(sandbox):
    processes.spawn(sandbox, "env", [sys.executable, "-c", "import json, os; print(json.dumps(dict(os.environ)))"])
    log = sandbox.logs / "env.log"
    wait_for("the child's output", lambda: log.read_text().endswith("\n"), 60)
    seen = json.loads(log.read_text())

    assert not set(seen.values()) & set(USERS_SHELL.values())
    assert seen["AWS_ENDPOINT_URL"] == seen["HTTP_PROXY"] == seen["HTTPS_PROXY"] == sandbox.emulator_url
    assert seen["AWS_EC2_METADATA_DISABLED"] == "true"
    assert seen["HOME"].startswith(str(sandbox.dir))


def test_a_client_in_the_users_own_process_calls_the_emulator_with_dummy_keys(sandbox):
    received = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            received.append(str(self.headers))
            self.send_response(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", sandbox.emulator_port), Recorder) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        sandbox.aws("eks").list_clusters()

    (headers,) = received
    assert "Credential=sandbox/" in headers
    assert "users-" not in headers


@pytest.mark.parametrize("host", ["localhost", "app.clearml.localhost", "123456789012.localhost"])
def test_only_the_tunnels_port_of_localhost_goes_round_the_emulator(sandbox, host):
    """The printed addresses must reach the tunnel, and S3 Control's ACCOUNT.localhost the emulator."""
    program = (
        "import sys, requests; print(*(requests.utils.get_environ_proxies(url).get('http') for url in sys.argv[1:]))"
    )
    urls = [f"http://{host}:{port}/mlflow/" for port in (sandbox.tunnel_port, sandbox.emulator_port, free_port())]
    proxies = subprocess.check_output([sys.executable, "-c", program, *urls], env=sandbox.env(), text=True)
    assert proxies.split() == ["None", sandbox.emulator_url, sandbox.emulator_url]
