"""Keeps a tunnel open to the JupyterLab in a shell."""

import json
import socket
import subprocess
import time
import webbrowser
from contextlib import suppress

import click

from ...clients.port_forward import LOOPBACK
from ...errors import PlatformError
from ...pods.shell.names import JUPYTER_COMMAND
from ..following import POLL_SECONDS, Follower, say
from ..lab import Lab
from ..streams import Streams
from .lifecycle import Shell
from .ssh import EXIT_CONNECTION_FAILED, Ssh

_USUAL_PORT = 8888
# While the tunnel is open, a look at the cluster is needed only to notice the shell's end.
_QUIET_POLL_SECONDS = 20


def serve(lab: Lab, shell: Shell, ssh: Ssh, *, opens_browser: bool) -> int:
    """Returns when the shell has ended. Until then it shows the pod's output, which has the shell's warnings."""
    local_port, announced = _choose_port(), None
    with Streams(lab.kubectl, to_standard_error=True) as streams:
        follower = Follower(lab.kubectl, shell.target, streams)
        follower.poll()
        while not follower.is_done:
            if follower.is_running and (server := _ask_for_server(ssh)):
                port, token = server
                link = f"http://{LOOPBACK}:{local_port}/lab?token={token}"
                forward = ("-N", "-o", "ExitOnForwardFailure=yes", "-L", f"{LOOPBACK}:{local_port}:{LOOPBACK}:{port}")
                with subprocess.Popen(ssh.build_command(*forward), stdin=subprocess.DEVNULL) as tunnel:
                    try:
                        if _wait_for_port(local_port, tunnel) and link != announced:
                            _announce(link, opens_browser=opens_browser)
                            announced = link
                        while not follower.is_done and not _has_closed(tunnel):
                            follower.poll()
                    finally:
                        tunnel.terminate()
            time.sleep(POLL_SECONDS)
            follower.poll()
    return 0


def _choose_port() -> int:
    """With the usual port, a browser's open tab works again after the command is restarted."""
    try:
        listener = socket.create_server((LOOPBACK, _USUAL_PORT))
    except OSError:
        listener = socket.create_server((LOOPBACK, 0))
    with listener:
        return int(listener.getsockname()[1])


def _ask_for_server(ssh: Ssh) -> tuple[int, str] | None:
    """JupyterLab's port and token, or None if the shell cannot be reached. The shell starts JupyterLab if need be."""
    asked = subprocess.run([*ssh.build_command(), JUPYTER_COMMAND], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    if asked.returncode == EXIT_CONNECTION_FAILED:
        return None
    if asked.returncode:
        raise PlatformError("JupyterLab did not start. The reason is above.")
    server = json.loads(asked.stdout)
    return server["port"], server["token"]


def _wait_for_port(port: int, tunnel: subprocess.Popen[bytes]) -> bool:
    while tunnel.poll() is None:
        with suppress(OSError), socket.create_connection((LOOPBACK, port)):
            return True
        time.sleep(0.2)
    return False


def _has_closed(tunnel: subprocess.Popen[bytes]) -> bool:
    with suppress(subprocess.TimeoutExpired):
        tunnel.wait(_QUIET_POLL_SECONDS)
    return tunnel.returncode is not None


def _announce(link: str, *, opens_browser: bool) -> None:
    say("JupyterLab is at this link, which only you should have. It works while this command runs.")
    click.echo(link)
    if opens_browser:
        webbrowser.open(link)
