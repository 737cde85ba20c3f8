"""The SSH server: terminals, commands, file copies and forwarded ports, all for the holder of one key."""

import asyncio
import json
import signal
import time
from asyncio.subprocess import PIPE
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import asyncssh

from .activity import Activity, announce
from .jupyter import Jupyter, JupyterError
from .limits import Limits
from .names import JUPYTER_COMMAND
from .terminal import CHUNK_BYTES, CONNECTION_ERRORS, Terminal, to_exit_code

# A terminal can be resumed only once the server has noticed that its connection is dead.
_KEEPALIVE_SECONDS = 5


class _Sessions:
    def __init__(self) -> None:
        self.activity = Activity()
        self.jupyter = Jupyter()
        self._terminals: list[Terminal] = []

    def is_in_use(self) -> bool:
        # Each of the two compares with its last call, so both are always asked.
        answers = [self.activity.check(), self.jupyter.is_in_use()]
        return any(answers)

    async def handle(self, session: Any) -> None:
        self.activity.touch()
        # Not a login shell: Debian's /etc/profile would reset the image's PATH.
        command = ["bash", "-c", session.command] if session.command else ["bash"]
        if session.command == JUPYTER_COMMAND:
            await self._start_jupyter(session)
        elif session.term_type is None:
            await self._run_without_terminal(command, session)
        elif session.command:
            terminal = Terminal(command, session.term_type, self.activity)
            await terminal.attach(session)
            terminal.hang_up()
        else:
            await self._find_terminal(command, session.term_type).attach(session)

    def _find_terminal(self, command: list[str], kind: str) -> Terminal:
        """One that has lost its connection, or else a new one."""
        waiting = [terminal for terminal in self._terminals if terminal.is_waiting]
        if waiting:
            return waiting[-1]
        self._terminals.append(Terminal(command, kind, self.activity))
        return self._terminals[-1]

    async def _start_jupyter(self, session: Any) -> None:
        def report(text: str) -> None:
            with suppress(*CONNECTION_ERRORS):
                session.stderr.write(f"{text}\n".encode())

        try:
            await self.jupyter.start(report)
        except JupyterError as error:
            report(str(error))
            session.exit(1)
        else:
            self.activity.touch()
            session.stdout.write(json.dumps({"port": self.jupyter.port, "token": self.jupyter.token}).encode())
            session.exit(0)

    async def _run_without_terminal(self, command: list[str], session: Any) -> None:
        process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=PIPE)
        feeding = asyncio.create_task(_copy(session.stdin, process.stdin, self._count_received, closes=True))
        await asyncio.gather(
            _copy_or_discard(process.stdout, session.stdout), _copy_or_discard(process.stderr, session.stderr)
        )
        session.exit(to_exit_code(await process.wait()))
        feeding.cancel()

    async def forward(self, host: str, port: int, from_client: Any, to_client: Any) -> None:
        """An open JupyterLab tab asks for news all the time, so its traffic is no sign of use."""
        with suppress(OSError):
            from_server, to_server = await asyncio.open_connection(host, port)
            count = None if port == self.jupyter.port else self._count_received
            sending = asyncio.create_task(_copy(from_client, to_server, count, closes=True))
            await _copy(from_server, to_client, None, closes=False)
            sending.cancel()
            to_server.close()
        to_client.close()

    def _count_received(self, size: int) -> None:
        self.activity.received_bytes += size


async def _copy(reader: Any, writer: Any, count: Callable[[int], None] | None, *, closes: bool) -> None:
    with suppress(*CONNECTION_ERRORS):
        while data := await reader.read(CHUNK_BYTES):
            if count:
                count(len(data))
            writer.write(data)
            await writer.drain()
    if closes:
        with suppress(*CONNECTION_ERRORS):
            writer.write_eof()


async def _copy_or_discard(reader: Any, writer: Any) -> None:
    """A command goes on after its connection has dropped, and would block if nothing read its output."""
    await _copy(reader, writer, None, closes=False)
    while await reader.read(CHUNK_BYTES):
        pass


class _Server(asyncssh.SSHServer):  # type: ignore[misc]  # asyncssh is installed only in the pod.
    def __init__(self, sessions: _Sessions) -> None:
        self._sessions = sessions

    def connection_requested(self, dest_host: str, dest_port: int, orig_host: str, orig_port: int) -> object:
        return partial(self._sessions.forward, dest_host, dest_port)


class _FileServer(asyncssh.SFTPServer):  # type: ignore[misc]  # As above.
    """Serves scp and sftp. A long copy counts as use."""

    def __init__(self, activity: Activity, channel: object) -> None:
        super().__init__(channel)
        self._activity = activity

    def read(self, file_obj: object, offset: int, size: int) -> object:
        self._activity.touch()
        return super().read(file_obj, offset, size)

    def write(self, file_obj: object, offset: int, data: bytes) -> object:
        self._activity.touch()
        return super().write(file_obj, offset, data)

    def exit(self) -> None:
        """asyncssh sends no exit code by itself, and scp takes that for a failure."""
        self.channel.exit(0)


async def serve(address: str, port: int, public_key: str, limits: Limits, *, ready_file: Path) -> int:
    """Returns the pod's exit code."""
    sessions, is_stopped = _Sessions(), asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, is_stopped.set)
    await asyncssh.listen(
        address,
        port,
        server_factory=partial(_Server, sessions),
        server_host_keys=[asyncssh.generate_private_key("ssh-ed25519")],
        authorized_client_keys=asyncssh.import_authorized_keys(public_key),
        process_factory=sessions.handle,
        sftp_factory=partial(_FileServer, sessions.activity),
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        keepalive_interval=_KEEPALIVE_SECONDS,
    )
    ready_file.touch()
    started_at = time.monotonic()
    while not is_stopped.is_set():
        is_in_use = await asyncio.to_thread(sessions.is_in_use)
        if notice := limits.check(time.monotonic() - started_at, is_in_use=is_in_use):
            announce(notice.text)
            if notice.is_end:
                break
        with suppress(asyncio.TimeoutError):
            await asyncio.wait_for(is_stopped.wait(), limits.pause_seconds)
    if is_stopped.is_set():
        announce("This shell is being stopped: it was cancelled, or its node is needed.")
    # Time for the last notice to reach the terminals.
    await asyncio.sleep(1)
    # With a code of 0, Kubernetes would not replace a pod that was evicted.
    return 128 + signal.SIGTERM if is_stopped.is_set() else 0
