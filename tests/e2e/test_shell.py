"""`ml-platform shell`, run by a team's member, with real OpenSSH, JupyterLab and Chromium."""

import json
import os
import pty
import re
import select
import signal
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
import requests

from sandbox import lifecycle
from sandbox.lab import Lab
from sandbox.nodes.boot import set_boot_delay
from sandbox.stack import Stack
from sandbox.waiting import settled, wait_for
from tests.e2e import browser
from tests.e2e.member import PATIENCE, STACK_FILE, Member, block

PAGE = "docs/shell.md"
WRITES = "head -c 200000 /dev/zero > /dev/null; sleep 0.2"
NO_TRACKERS = {"ml-platform:clearml": {"enabled": False}, "ml-platform:mlflow": {"enabled": False}}


@pytest.fixture(scope="module")
def deployed(tmp_path_factory):
    """With no ClearML, so the teams have only the queues that the stack publishes for the commands."""
    with lifecycle.running(tmp_path_factory.mktemp("shell")) as sandbox:
        Stack(sandbox, {"config": STACK_FILE["config"] | NO_TRACKERS}).up("--skip-preview")
        yield Lab(sandbox)


@pytest.fixture
def lab(deployed):
    deployed.clear()
    set_boot_delay(deployed.sandbox)
    return deployed


@pytest.fixture
def member(lab, tmp_path):
    # A space and a percent sign, which ssh's settings must both keep.
    return Member(lab.sandbox, tmp_path / "my 100% home")


class Terminal:
    def __init__(self, process, screen):
        self.process, self._screen, self.output = process, screen, ""

    def type(self, text):
        os.write(self._screen, text.encode())

    def wait_for(self, pattern):
        def find():
            while select.select([self._screen], [], [], 0)[0]:
                self.output += os.read(self._screen, 65536).decode(errors="replace")
            found = re.search(pattern, self.output, re.DOTALL)
            assert found or self.process.poll() is None, self.output
            return found

        return wait_for(pattern, find, PATIENCE)


@contextmanager
def terminal(member, line):
    screen, own_end = pty.openpty()
    command = ["setsid", "--ctty", "env", "--default-signal", "bash", "-c", line]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), own_end)
    process = subprocess.Popen(command, cwd=member.folder, env=member.env | {"TERM": "xterm"}, **streams)
    try:
        yield Terminal(process, screen)
    finally:
        os.close(screen)
        os.close(own_end)
        process.wait(PATIENCE)


def status_of(url, **options):
    with requests.Session() as session:
        session.trust_env = False
        return session.get(url, allow_redirects=False, timeout=PATIENCE, **options).status_code


def test_jupyterlab_runs_a_cell_ends_when_idle_and_leaves_its_file_for_the_next_shell(lab, member):
    assert lab.nodes("gpu") == []
    line = block(PAGE, "sh", "--jupyter").strip()
    assert line in block("docs/researchers.md", "sh", "ml-platform shell")
    # As many images do, and the shell must not follow.
    setting = "c.ServerApp.token = c.IdentityProvider.token = str()"
    no_token = f"mkdir -p .jupyter; echo '{setting}' > .jupyter/jupyter_server_config.py"
    member.run(f'ml-platform shell --idle 45s bash -c "{no_token}"')
    with member.started(f"{line} --no-browser --idle 45s") as started, browser.chromium(https_port=1) as chromium:
        link = started.wait_for(r"http://127\S+(?=\n)")[0]
        # On a busy machine, the browser could take longer to open a notebook than the shell stays idle.
        waits = f"until [ -e kept ]; do {WRITES}; done > /dev/null 2>&1 &"
        member.run(f"ml-platform shell bash -c '{waits}'")
        address, token = f"http://{urlsplit(link).netloc}", link.rpartition("=")[2]
        assert status_of(f"{address}/api/contents") == 403
        assert status_of(f"{address}/api/contents", params={"token": "0" * len(token)}) == 403
        assert status_of(f"{address}/api/contents", params={"token": token}) == 200

        page = chromium.new_page()
        page.set_default_timeout(browser.PATIENCE_MILLISECONDS)
        page.goto(link)
        page.locator(".jp-LauncherCard[data-category=Notebook]").first.click()
        page.get_by_text(re.compile(r"\| Idle")).wait_for()
        page.locator(".jp-Notebook .cm-content").first.fill(
            "import pathlib; pathlib.Path('kept').write_text('6 x 7'); 6 * 7"
        )
        page.keyboard.press("Shift+Enter")
        assert page.locator(".jp-OutputArea-output").first.inner_text().strip() == "42"
        if picture := os.environ.get("ML_PLATFORM_PICTURE"):
            page.screenshot(path=picture)

        (pod,) = member.pods("Running")
        readable = member.run(f"kubectl logs -n team-vision {pod['metadata']['name']}").stdout
        assert token not in readable + json.dumps(member.get("jobs,pods,configmaps"))

        # The tab stays open.
        assert started.process.wait(PATIENCE) == 0
        assert re.search(r"is idle, and ends in.*has been idle for 45 seconds", started.output, re.DOTALL)
    wait_for("the node to go", lambda: not lab.nodes("gpu"))
    assert member.run("ml-platform shell cat kept").stdout == "6 x 7"


def test_a_terminal_outlasts_its_connection_and_exit_offers_to_end_the_shell(member):
    line = block(PAGE, "sh", r"\Aml-platform shell\n\Z")
    with terminal(member, line) as first:
        first.wait_for(r"[#$] $")
        first.type("kept=$((6 * 7)); echo set $kept; sleep 600\n")
        first.wait_for("set 42")
        os.killpg(first.process.pid, signal.SIGKILL)

    with terminal(member, line) as second:
        second.wait_for("set 42")
        second.type("\x03")
        second.wait_for(r"\^C.*[#$] $")
        second.type("echo still $kept $HF_TOKEN; exit 5\n")
        second.wait_for("still 42 made-up-hub.*End the shell")
        second.type("\n")
        assert second.process.wait(PATIENCE) == 5
    assert settled(lambda: member.get("jobs,pods"), []) == []
    assert [claim["metadata"]["name"] for claim in member.get("pvc") if "home" in claim["metadata"]["name"]]


def test_ssh_and_scp_reach_the_shell_with_its_owners_key_and_nothing_else_does(lab, member, tmp_path):
    done = member.run(block(PAGE, "sh", "--ssh"))
    host = done.stdout.strip()
    (member.folder / "config").write_text(re.search(r"Include .*", done.stderr)[0])
    (member.folder / "up").write_bytes(content := os.urandom(300_000))
    # As an editor starts ssh: without the terminal's variables.
    member.run(f"env -u KUBECONFIG scp -F config up {host}:copy; scp -F config {host}:copy down")
    assert (member.folder / "down").read_bytes() == content
    # VS Code sends a script to a shell that has no terminal, and then connects to a port in the pod.
    serves = (
        "import socket; listener = socket.create_server(('127.0.0.1', 0)); "
        "print(listener.getsockname()[1]); listener.accept()[0].send(b'hi')"
    )
    (member.folder / "script").write_text(f'python3 -c "{serves}"')
    with member.started(f"ssh -F config -T {host} < script") as server:
        port = server.wait_for(r"(\d+)\n")[1]
        assert member.run(f"ssh -F config -W 127.0.0.1:{port} {host}").stdout == "hi"
    assert member.run("ml-platform shell printf '[%s]' '$HOME' 'a  b' ';'").stdout == "[$HOME][a  b][;]"
    assert "with --gpus 1" in member.run("ml-platform shell --gpus 2", expecting=2).stderr

    teammate = Member(lab.sandbox, tmp_path / "teammate", session="researcher-2")
    (pod,) = member.pods("Running")
    for way in ("exec {} -- true", "attach {}"):
        refusal = teammate.run(f"kubectl -n team-vision {way.format(pod['metadata']['name'])}", expecting=1)
        assert "A shell opens only with its owner's key." in refusal.stderr
    posing = teammate.run("ML_PLATFORM_USER=researcher-1@example.com ml-platform shell true", expecting=2)
    assert "another computer" in posing.stderr
    settings = (member.home / f".ml-platform/{host}.ssh").read_text()
    other_key = f'IdentityFile "{teammate.home}/.ml-platform/shell-key"'
    (teammate.folder / "config").write_text(re.sub("IdentityFile .*", other_key, settings))
    assert "Permission denied" in teammate.run(f"ssh -F config {host} true", expecting=255).stderr

    saves = 'trap "echo saved > last-words; exit" TERM; echo waiting; sleep 600 & wait'
    with member.started(f"ml-platform shell sh -c '{saves}'") as program:
        program.wait_for("waiting")
        assert member.run(block(PAGE, "sh", "--stop")).stdout.startswith("GPU 0")
        assert settled(lambda: member.get("jobs,pods"), []) == []
    assert member.run("ml-platform shell cat last-words").stdout == "saved\n"


def test_a_busy_shell_outlasts_its_idle_limit_and_is_warned_before_its_time_limit(member):
    with terminal(member, "ml-platform shell --time 60s --idle 30s") as opened:
        opened.wait_for(r"[#$] $")
        opened.type(f"while true; do {WRITES}; done\n")
        opened.wait_for("reaches its time limit in.*has reached its time limit")
        assert "has been idle for 30 seconds" not in opened.output
    wait_for("the Job to end", lambda: member.get("jobs")[0]["status"].get("succeeded"))


def test_ctrl_c_removes_a_shell_that_is_still_waiting(lab, member):
    lab.reset()
    set_boot_delay(lab.sandbox, 86400)
    with member.started("ml-platform shell") as started:
        started.wait_for("is waiting")
        os.killpg(started.process.pid, signal.SIGINT)
        assert started.process.wait(PATIENCE) == 130
        assert "has been cancelled" in started.output
    assert settled(lambda: member.get("jobs,secrets,configmaps -l ml-platform.io/submission"), []) == []
