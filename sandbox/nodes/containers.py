"""The two ways in which a container runs: as a local process, or as a placeholder with no process."""

import contextlib
import fcntl
import os
import re
import signal
import subprocess
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import BinaryIO

from sandbox.errors import SandboxError
from sandbox.local_processes import LocalProcess
from sandbox.nodes.api import Object, now
from sandbox.nodes.launch import launch
from sandbox.nodes.probes import Probes
from sandbox.nodes.runtime import Runtime

START_ERROR, TERMINATED = 128, 128 + signal.SIGTERM
# A real kubelet waits 10 s to 5 min between starts. In the sandbox, most crashes come from a dependency that will be
# ready within seconds, so the wait is shorter.
FIRST_BACKOFF_SECONDS, MAX_BACKOFF_SECONDS = 1, 10
SLEEP = re.compile(r"(?:(?:\S*/)?(?:ba)?sh -c )?(?:\S*/)?sleep (\d+(?:\.\d+)?)")


@dataclass(frozen=True)
class State:
    """A container's state: terminated if `exit_code` is set, waiting if `waiting` is set, and otherwise running."""

    waiting: str | None = "ContainerCreating"
    exit_code: int | None = None
    ready: bool = False
    restarts: int = 0
    started_at: str | None = None
    finished_at: str | None = None

    def running(self) -> "State":
        return replace(self, waiting=None, started_at=now())

    def ended(self, exit_code: int) -> "State":
        return replace(self, waiting=None, ready=False, exit_code=exit_code, finished_at=now())


class Placeholder:
    """A container that `local_processes/not_run.py` lists.

    A placeholder counts as running. Unless its restart policy is Always, a `sleep N` command succeeds after N seconds,
    and any other init container succeeds at once.
    """

    def __init__(self, spec: Object, is_init: bool, restart_policy: str, changed: Callable[[], None]) -> None:
        self.state, self._changed = replace(State().running(), ready=True), changed
        self._timer: threading.Timer | None = None
        sleep = SLEEP.fullmatch(" ".join(spec.get("command", []) + spec.get("args", [])))
        if restart_policy != "Always" and (sleep or is_init):
            self._timer = threading.Timer(float(sleep[1]) if sleep else 0, self._end, [0])
            self._timer.daemon = True
            self._timer.start()

    def stop(self, grace_seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._end(TERMINATED)

    def _end(self, exit_code: int) -> None:
        if self.state.exit_code is None:
            self.state = self.state.ended(exit_code)
            self._changed()


class SupervisedProcess:
    """Runs a container's local process, probes it, and restarts it as the restart policy says."""

    def __init__(
        self,
        spec: Object,
        local_process: LocalProcess,
        runtime: Runtime,
        restart_policy: str,
        changed: Callable[[], None],
    ) -> None:
        self.state = State()
        self._spec, self.local_process, self._runtime = spec, local_process, runtime
        self._restart_policy, self._changed = restart_policy, changed
        self._process: subprocess.Popen[bytes] | None = None
        self._stop_signal = signal.SIGTERM
        self._stopping, self._starting = threading.Event(), threading.Lock()
        threading.Thread(target=self._supervise, daemon=True).start()

    def stop(self, grace_seconds: float) -> None:
        """Returns once the process and its children have gone."""
        with self._starting:
            self._stopping.set()
        exit_code: int = TERMINATED
        if process := self._process:
            process.send_signal(self._stop_signal)
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(grace_seconds)
            exit_code = _reap(process)
        if self.state.exit_code is None:
            self.state = self.state.ended(exit_code)

    def _set(self, state: State) -> None:
        with self._starting:
            if state != self.state and not self._stopping.is_set():
                self.state = state
                self._changed()

    def _supervise(self) -> None:
        backoff = FIRST_BACKOFF_SECONDS
        while True:
            started = time.monotonic()
            with self._runtime.log_file(self._spec).open("ab", buffering=0) as log:
                # The lock tells the kubelet's API that `kubectl logs --follow` has more to wait for.
                fcntl.flock(log, fcntl.LOCK_EX)
                try:
                    exit_code = self._run_once(log)
                except SandboxError as error:
                    log.write(f"{error}\n".encode())
                    exit_code = START_ERROR
                except Exception:  # An error while starting the process must crash only this container.
                    log.write(traceback.format_exc().encode())
                    exit_code = START_ERROR
                fcntl.flock(log, fcntl.LOCK_UN)
            if self._restart_policy == "Never" or (self._restart_policy == "OnFailure" and exit_code == 0):
                self._set(self.state.ended(exit_code))
                return
            self._set(replace(self.state, waiting="CrashLoopBackOff", ready=False))
            if time.monotonic() - started > 6 * MAX_BACKOFF_SECONDS:
                backoff = FIRST_BACKOFF_SECONDS
            if self._stopping.wait(backoff):
                return
            backoff = min(2 * backoff, MAX_BACKOFF_SECONDS)
            self._set(replace(self.state, restarts=self.state.restarts + 1))

    def _run_once(self, log: BinaryIO) -> int:
        container = self._runtime.container(self._spec, self.local_process)
        plan = launch(container, self.local_process)
        with self._starting:
            if self._stopping.is_set():
                return TERMINATED
            self._stop_signal = plan.stop_signal
            process = self._process = subprocess.Popen(
                plan.argv,
                cwd=plan.cwd,
                env=plan.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                process_group=0,
            )
        exited = threading.Event()

        def await_exit() -> None:  # In a thread, because Popen.wait polls when it has a timeout.
            process.wait()
            exited.set()

        threading.Thread(target=await_exit, daemon=True).start()
        try:
            self._set(self.state.running())
            probes = Probes(container, plan.env)
            while not exited.is_set():
                probes.check()
                self._set(replace(self.state, ready=probes.ready))
                exited.wait(probes.period)
        finally:
            exit_code = _reap(process)
            self._process = None
        return exit_code


def _reap(process: subprocess.Popen[bytes]) -> int:
    """Kills the rest of the process group, as a container's end does. Returns the exit code as a shell reports it."""
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    code = process.wait()
    return code if code >= 0 else 128 - code
