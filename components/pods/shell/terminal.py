"""A terminal that outlasts a dropped connection."""

import asyncio
import fcntl
import os
import signal
import struct
import termios
from contextlib import suppress
from typing import Any

import asyncssh

from .activity import Activity

CHUNK_BYTES = 2**16
CONNECTION_ERRORS = (OSError, asyncssh.Error)
_REPLAY_BYTES = 2**16


def to_exit_code(return_code: int) -> int:
    """As a shell reports a process that a signal has ended."""
    return return_code if return_code >= 0 else 128 - return_code


class Terminal:
    """A process in a pseudo-terminal, with at most one SSH session attached."""

    def __init__(self, command: list[str], kind: str, activity: Activity) -> None:
        self._activity = activity
        self._session: Any = None
        self._recent_output = b""
        self._screen, own_end = os.openpty()
        self._started = asyncio.Event()
        self._running = asyncio.create_task(self._run(command, kind, own_end))

    @property
    def is_waiting(self) -> bool:
        """Whether the terminal still runs, and has lost its session."""
        return self._session is None and not self._running.done()

    async def attach(self, session: Any) -> None:
        """Returns when the process ends or the session is lost."""
        self._session = session
        try:
            self._resize(*session.term_size[:2])
            session.stdout.write(self._recent_output)
            await self._started.wait()
            typing = asyncio.create_task(self._pass_input(session))
            closed = asyncio.create_task(session.wait_closed())
            await asyncio.wait([self._running, closed], return_when=asyncio.FIRST_COMPLETED)
            typing.cancel()
            if self._running.done():
                session.exit(self._running.result())
        finally:
            self._session = None

    def hang_up(self) -> None:
        with suppress(ProcessLookupError):
            self._process.send_signal(signal.SIGHUP)

    async def _run(self, command: list[str], kind: str, own_end: int) -> int:
        loop, output = asyncio.get_running_loop(), asyncio.StreamReader()
        self._process = await asyncio.create_subprocess_exec(
            *command,
            stdin=own_end,
            stdout=own_end,
            stderr=own_end,
            env=os.environ | {"TERM": kind},
            start_new_session=True,
            # Without a controlling terminal, Ctrl-C would reach no process.
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(own_end)
        self._input, _ = await loop.connect_write_pipe(asyncio.Protocol, os.fdopen(os.dup(self._screen), "wb", 0))
        screen = os.fdopen(self._screen, "rb", 0)
        reading, _ = await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(output), screen)
        self._started.set()
        showing = asyncio.create_task(self._pass_output(output))
        exit_code = to_exit_code(await self._process.wait())
        # A process in the background can keep the terminal open for ever.
        await asyncio.wait([showing], timeout=1)
        reading.close()
        self._input.abort()
        return exit_code

    async def _pass_output(self, output: asyncio.StreamReader) -> None:
        # Linux ends a pseudo-terminal's output with an error.
        with suppress(OSError):
            while data := await output.read(CHUNK_BYTES):
                self._recent_output = (self._recent_output + data)[-_REPLAY_BYTES:]
                if session := self._session:
                    with suppress(*CONNECTION_ERRORS):
                        session.stdout.write(data)
                        await session.stdout.drain()

    async def _pass_input(self, session: Any) -> None:
        with suppress(*CONNECTION_ERRORS):
            while not session.stdin.at_eof():
                try:
                    self._input.write(await session.stdin.read(CHUNK_BYTES))
                    self._activity.touch()
                except asyncssh.TerminalSizeChanged as change:
                    self._resize(change.width, change.height)
                except (asyncssh.BreakReceived, asyncssh.SignalReceived):
                    continue

    def _resize(self, width: int, height: int) -> None:
        with suppress(OSError):
            fcntl.ioctl(self._screen, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))
