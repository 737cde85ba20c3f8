"""Tells whether anyone is using the shell, and reaches the user's terminals.

An open connection does not count as use, and nor does output. Otherwise a forgotten browser tab, editor or `top` would
hold a GPU until the time limit.
"""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

# Every process that the shell starts inherits this variable. A pod can see other containers' processes too.
_MARK = "ML_PLATFORM_JOB"
_BUSY_CORES = 0.2
_BUSY_WRITTEN_BYTES_PER_SECOND = 100_000
# An idle VS Code sends a few bytes every 5 seconds. Each keystroke in its editor sends about a hundred.
_BUSY_RECEIVED_BYTES_PER_SECOND = 100
_GPU_USE = ("nvidia-smi", "--query-gpu=utilization.gpu", "--format=csv,noheader,nounits")


class Activity:
    def __init__(self) -> None:
        self.received_bytes = 0
        """From the owner's programs, such as an editor, since the last check."""
        self._was_touched = False
        self._checked_at = time.monotonic()
        self._totals: dict[psutil.Process, tuple[float, int]] = {}
        self._typed_at: dict[Path, float] = {}

    def touch(self) -> None:
        self._was_touched = True

    def check(self) -> bool:
        """Whether the shell has been in use since the last call."""
        now, processes = time.monotonic(), list(_list_processes())
        seconds, self._checked_at = now - self._checked_at, now
        was_touched, self._was_touched = self._was_touched, False
        received_bytes, self.received_bytes = self.received_bytes, 0
        cpu_seconds, written_bytes = self._measure_work(processes)
        return (
            self._has_typed(processes)
            or was_touched
            or received_bytes > _BUSY_RECEIVED_BYTES_PER_SECOND * seconds
            or cpu_seconds > _BUSY_CORES * seconds
            or written_bytes > _BUSY_WRITTEN_BYTES_PER_SECOND * seconds
            or _is_gpu_busy()
        )

    def _measure_work(self, processes: list[psutil.Process]) -> tuple[float, int]:
        """The CPU seconds used and the bytes written since the last call."""
        totals = {}
        for process in processes:
            with suppress(psutil.Error):
                times = process.cpu_times()
                used = times.user + times.system + times.children_user + times.children_system
                totals[process] = used, process.io_counters().write_chars
        before, self._totals = self._totals, totals
        cpu_seconds = sum(used - before.get(process, (0, 0))[0] for process, (used, _) in totals.items())
        written_bytes = sum(written - before.get(process, (0, 0))[1] for process, (_, written) in totals.items())
        return cpu_seconds, written_bytes

    def _has_typed(self, processes: list[psutil.Process]) -> bool:
        """Linux sets a terminal's access time when a program reads what was typed, as the command `w` relies on."""
        typed_at = {}
        for terminal in _list_terminals(processes):
            with suppress(OSError):
                typed_at[terminal] = terminal.stat().st_atime
        before, self._typed_at = self._typed_at, typed_at
        return any(at != before.get(terminal) for terminal, at in typed_at.items())


def announce(text: str) -> None:
    """Writes to the pod's log and to every terminal, including those of JupyterLab and VS Code."""
    print(text, flush=True)
    for terminal in _list_terminals(list(_list_processes())):
        with suppress(OSError), os.fdopen(os.open(terminal, os.O_WRONLY | os.O_NOCTTY | os.O_NONBLOCK), "wb") as screen:
            screen.write(f"\r\n\aml-platform: {text}\r\n".encode())


def _list_processes() -> Iterator[psutil.Process]:
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.pid != os.getpid() and process.environ().get(_MARK) == os.environ[_MARK]:
                yield process


def _list_terminals(processes: list[psutil.Process]) -> set[Path]:
    """Not `Process.terminal`, which knows only the terminals that existed at its first call."""
    inputs = set()
    for process in processes:
        with suppress(OSError):
            inputs.add(Path(f"/proc/{process.pid}/fd/0").readlink())
    return {path for path in inputs if path.parent == Path("/dev/pts")}


def _is_gpu_busy() -> bool:
    try:
        percentages = subprocess.run(_GPU_USE, capture_output=True, text=True, timeout=30).stdout.split()
    except (OSError, subprocess.TimeoutExpired):
        # A pod with no GPU has no nvidia-smi.
        return False
    return any(percentage.isdigit() and int(percentage) > 0 for percentage in percentages)
