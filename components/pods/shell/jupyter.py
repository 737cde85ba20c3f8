"""Runs JupyterLab in the shell, once its owner asks for it."""

import asyncio
import http.client
import json
import os
import secrets
import socket
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .install import PIP_INSTALL, PIP_VARIABLES
from .names import JUPYTER_PACKAGE

_LOOPBACK = "127.0.0.1"
_LINES_IN_ERROR = 20


class JupyterError(Exception):
    """JupyterLab could not be installed or started."""


class Jupyter:
    """The token is made here, and leaves the pod only through SSH. A Secret would show it to the whole team."""

    def __init__(self) -> None:
        self.token = secrets.token_hex(24)
        self.port: int | None = None
        self._process: asyncio.subprocess.Process | None = None
        self._starting = asyncio.Lock()
        self._kernels_last_used: list[str] = []

    async def start(self, report: Callable[[str], None]) -> None:
        """Returns once JupyterLab answers."""
        async with self._starting:
            if self._process and self._process.returncode is None:
                return
            await _install(report)
            with socket.create_server((_LOOPBACK, 0)) as listener:
                self.port = listener.getsockname()[1]
            # JupyterLab writes its token to its runtime folder and to its log, so neither is in the home folder.
            runtime = Path(tempfile.mkdtemp(prefix="jupyter-"))
            options = [f"--ip={_LOOPBACK}", f"--port={self.port}", "--port-retries=0", "--no-browser", "--allow-root"]
            variables = {"JUPYTER_TOKEN": self.token, "JUPYTER_RUNTIME_DIR": str(runtime), "SHELL": "bash"}
            with (runtime / "log").open("wb") as log:
                self._process = await asyncio.create_subprocess_exec(
                    *(sys.executable, "-m", "jupyterlab", *options), env=os.environ | variables, stdout=log, stderr=log
                )
            while await asyncio.to_thread(self._list_kernels) is None:
                if self._process.returncode is not None:
                    lines = (runtime / "log").read_text(errors="replace").splitlines()
                    raise JupyterError("\n".join(lines[-_LINES_IN_ERROR:]))
                await asyncio.sleep(0.5)

    def is_in_use(self) -> bool:
        """Whether a kernel is busy, or has been used since the last call. An open tab alone does not count."""
        kernels = self._list_kernels() or []
        before, self._kernels_last_used = self._kernels_last_used, sorted(each["last_activity"] for each in kernels)
        return before != self._kernels_last_used or any(each["execution_state"] == "busy" for each in kernels)

    def _list_kernels(self) -> list[dict[str, Any]] | None:
        if self.port is None:
            return None
        connection = http.client.HTTPConnection(_LOOPBACK, self.port, timeout=10)
        try:
            connection.request("GET", "/api/kernels", headers={"Authorization": f"token {self.token}"})
            response = connection.getresponse()
            return list(json.load(response)) if response.status == http.client.OK else None
        except (OSError, http.client.HTTPException):
            return None
        finally:
            connection.close()


async def _install(report: Callable[[str], None]) -> None:
    """Into the image's own Python, so that notebooks can import the image's packages."""
    if (await _run(sys.executable, "-c", "import jupyterlab"))[0] == 0:
        return
    report("Installing JupyterLab. This takes a minute.")
    # pip refuses --user in a virtual environment, which some images use.
    place = ["--user"] if sys.prefix == sys.base_prefix else []
    exit_code, output = await _run(*PIP_INSTALL, *place, JUPYTER_PACKAGE)
    if exit_code:
        raise JupyterError(output)


async def _run(*command: str) -> tuple[int | None, str]:
    process = await asyncio.create_subprocess_exec(
        *command, env=os.environ | PIP_VARIABLES, stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.STDOUT
    )
    output, _ = await process.communicate()
    return process.returncode, output.decode(errors="replace")
