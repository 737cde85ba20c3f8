"""The sandbox ends what it started, however its owner ends, and nothing else."""

import subprocess
import sys

import pytest

from sandbox import lifecycle, processes
from sandbox.errors import SandboxError
from sandbox.state import CHECKOUT, Sandbox
from sandbox.waiting import wait_for

OWNER = """
import sys
from sandbox import processes
from sandbox.state import Sandbox

sandbox = Sandbox.load(sys.argv[1])
with processes.stopped_on_exit(sandbox):
    processes.spawn(sandbox, "server", ["sleep", "600"])
    input("started\\n")
"""


@pytest.fixture
def sandbox(tmp_path):
    sandbox = Sandbox.create(tmp_path / "one", "us-west-2")
    yield sandbox
    processes.stop(sandbox)


def test_stop_ends_orphans_and_spares_another_sandbox(sandbox, tmp_path):
    other = Sandbox.create(tmp_path / "other", "us-west-2")
    with processes.stopped_on_exit(other):
        processes.spawn(other, "server", ["sleep", "600"])
        processes.spawn(sandbox, "parent", ["sh", "-c", "sleep 600 &"])
        wait_for(
            "the parent to exit", lambda: not processes.find(sandbox, "parent") and processes.owned(sandbox.dir), 60
        )

        processes.stop(sandbox)

        assert processes.owned(sandbox.dir) == []
        assert processes.find(other, "server")
    assert processes.owned(other.dir) == []


def test_a_recorded_id_that_now_names_a_stranger_is_left_alone(sandbox):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as stranger:
        (sandbox.logs / "nodes.pid").write_text(str(stranger.pid))
        processes.stop(sandbox)
    assert stranger.returncode == 0


def test_a_killed_owner_takes_its_sandbox_with_it(sandbox):
    command = [sys.executable, "-c", OWNER, sandbox.dir]
    with subprocess.Popen(command, cwd=CHECKOUT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as owner:
        owner.stdout.readline()
        assert processes.find(sandbox, "server")
        owner.kill()
    wait_for("the watchdog to stop the server", lambda: not processes.find(sandbox, "server"), 120)


def test_a_process_that_exits_at_start_is_reported_with_its_log(sandbox):
    processes.spawn(sandbox, "server", ["sh", "-c", "echo the port is taken; exit 1"])
    with pytest.raises(SandboxError, match=r"(?s)server has exited.*the port is taken"):
        processes.wait_until_ready(sandbox, "server", lambda: False)


def test_a_folder_that_is_not_a_sandbox_is_never_deleted(tmp_path):
    (tmp_path / "thesis.tex").touch()
    with pytest.raises(SandboxError, match="not a sandbox"):
        lifecycle.remove(tmp_path)
    assert (tmp_path / "thesis.tex").exists()
