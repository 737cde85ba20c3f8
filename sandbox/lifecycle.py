"""Starts and removes a whole sandbox: the AWS emulator, the control plane and the nodes."""

import secrets
import shutil
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sandbox import charts, commands, control_plane, nodes, processes, tools
from sandbox.cache import progress
from sandbox.errors import SandboxError
from sandbox.nodes import bubblewrap
from sandbox.state import Sandbox

PROCESSES = ("aws", *control_plane.PROCESSES, "nodes")


@contextmanager
def running(
    directory: Path, region: str = "us-west-2", confine: bool = False, monitor: bool = False
) -> Iterator[Sandbox]:
    """Starts an empty sandbox, and stops it when the block or this process ends. The logs stay in `directory`."""
    sandbox = prepare(directory, region, confine, monitor)
    with processes.stopped_on_exit(sandbox):
        start(sandbox)
        yield sandbox


def prepare(directory: Path, region: str, confine: bool = False, monitor: bool = False) -> Sandbox:
    """Installs the tools and makes a fresh state folder, in place of any earlier sandbox there."""
    install_tools()
    remove(directory)
    sandbox = Sandbox.create(directory, region)
    if confine:
        bubblewrap.enable(sandbox)
    if monitor:
        sandbox.monitoring_programs.symlink_to(tools.go_bin("monitoring"))
    return sandbox


def install_tools() -> None:
    """Installs the tools before the sandbox starts, because the sandbox's own processes cannot reach a network."""
    tools.conda_bin()
    tools.go_bin("plugins")
    tools.go_bin("kueue")
    tools.kueue_chart()
    nodes.install()


def start(sandbox: Sandbox) -> None:
    with progress("Starting the AWS emulator, the control plane and the nodes"):
        admin_token = secrets.token_hex()
        commands.write(sandbox, admin_token)
        charts.write(sandbox)
        processes.spawn(sandbox, "aws", [sys.executable, "-m", "sandbox.aws", sandbox.dir])
        control_plane.start(sandbox, admin_token)
        processes.wait_until_ready(sandbox, "aws", lambda: listening(sandbox.emulator_port))
        processes.spawn(sandbox, "nodes", [sys.executable, "-m", "sandbox.nodes", sandbox.dir])
        processes.wait_until_ready(sandbox, "nodes", lambda: listening(sandbox.pod_network_port))


def find_running(directory: Path) -> Sandbox | None:
    """The sandbox in this folder, if all its processes still run. Their state is in memory, so none can restart."""
    if not Sandbox.exists(directory):
        return None
    sandbox = Sandbox.load(directory)
    return sandbox if all(processes.find(sandbox, name) for name in PROCESSES) else None


def remove(directory: Path) -> None:
    """Stops the sandbox in this folder, if there is one, and deletes the folder."""
    if Sandbox.exists(directory):
        processes.stop(Sandbox.load(directory))
        shutil.rmtree(directory)
    elif directory.exists() and (not directory.is_dir() or any(directory.iterdir())):
        raise SandboxError(f"{directory} is not a sandbox, so it was left alone. Choose a new or empty folder.")


def listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
