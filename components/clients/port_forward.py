"""A tunnel from this machine to a pod, through `kubectl port-forward`."""

import re
import subprocess
import threading
from contextlib import ExitStack
from typing import IO

from ..errors import PlatformError
from .kubectl import TIMEOUT_SECONDS, Kubectl, explain_failure_to_start

LOOPBACK = "127.0.0.1"


class PortForward:
    """kubectl forwards to one pod and exits when that pod ends, so a tunnel can be opened again."""

    def __init__(
        self,
        kubectl: Kubectl,
        *,
        namespace: str,
        target: str,
        port: int,
        local_port: int | None,
        survives_ctrl_c: bool,
    ) -> None:
        """`target` is `service/NAME` or `job/NAME`. With no `local_port`, kubectl chooses a free port each time."""
        self._kubectl = kubectl
        self._namespace = namespace
        self._target = target
        self._ports = f"{local_port or ''}:{port}"
        self._survives_ctrl_c = survives_ctrl_c
        self._running: tuple[subprocess.Popen[str], _Output] | None = None
        self._cleanup = ExitStack()

    def open(self) -> int:
        """Opens the tunnel unless it is open already, and returns its local port."""
        if self._running is None or self._running[0].poll() is not None:
            self.close()
            self._running = self._start()
        _, output = self._running
        port = output.wait_for_port()
        if port is None:
            self.close()
            raise PlatformError(f"The tunnel to {self._target} did not open. kubectl said: {output.last_message}")
        return port

    def wait_until_closed(self) -> str:
        """Returns kubectl's last message, which usually says why the tunnel closed."""
        if self._running is None:
            return "nothing"
        process, output = self._running
        process.wait()
        output.wait_for_end()
        return output.last_message

    def close(self) -> None:
        self._running = None
        self._cleanup.close()

    def _start(self) -> "tuple[subprocess.Popen[str], _Output]":
        arguments = ("port-forward", f"--address={LOOPBACK}", self._target, self._ports)
        command = self._cleanup.enter_context(self._kubectl.build_command(*arguments, namespace=self._namespace))
        with explain_failure_to_start():
            process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                # A terminal sends Ctrl-C to every process in the foreground process group.
                process_group=0 if self._survives_ctrl_c else None,
            )
        self._cleanup.callback(_kill, process)
        assert process.stdout is not None
        return process, _Output(process.stdout)


def _kill(process: subprocess.Popen[str]) -> None:
    process.kill()
    process.wait()


class _Output:
    """Reads kubectl's output to the end in a thread: kubectl logs every connection, and would block on a full pipe."""

    def __init__(self, stream: IO[str]) -> None:
        self.last_message = "nothing"
        self._port: int | None = None
        self._opened_or_ended = threading.Event()
        self._thread = threading.Thread(target=self._read, args=(stream,), daemon=True)
        self._thread.start()

    def wait_for_port(self) -> int | None:
        """Returns None if kubectl exits, or takes too long, before it listens."""
        self._opened_or_ended.wait(TIMEOUT_SECONDS)
        return self._port

    def wait_for_end(self) -> None:
        # A credential plugin that outlives kubectl keeps the pipe open.
        self._thread.join(timeout=1)

    def _read(self, stream: IO[str]) -> None:
        with stream:
            for line in stream:
                if listening := re.match(rf"Forwarding from {re.escape(LOOPBACK)}:(\d+)", line):
                    self._port = int(listening[1])
                    self._opened_or_ended.set()
                elif line.strip() and not line.startswith("Handling connection"):
                    self.last_message = line.strip()
        self._opened_or_ended.set()
