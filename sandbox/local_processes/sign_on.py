"""The two servers of single sign-on: oauth2-proxy from conda-forge, and the platform's sign-on server."""

import re
from pathlib import Path

from sandbox import tools
from sandbox.local_processes import mlflow
from sandbox.local_processes.interface import Container, Image, LocalProcess, Process, Spec
from sandbox.state import Sandbox

_LISTEN = re.compile(r"(?P<flag>--bind|--http-address)=.*:(?P<port>\d+)")


def install() -> Path:
    return tools.conda("oauth2-proxy", ["oauth2-proxy==7.15.1"], "Installing oauth2-proxy") / "bin/oauth2-proxy"


def _proxy_image(_sandbox: Sandbox, _container: Spec) -> Image:
    return {"/bin/oauth2-proxy": install()}


def _process(container: Container) -> Process:
    def on_loopback(word: str) -> str:
        found = _LISTEN.fullmatch(word)
        return f"{found['flag']}=127.0.0.1:{container.port(int(found['port']))}" if found else word

    return Process([on_loopback(word) for word in (*container.command, *container.args)])


PROXY = LocalProcess(_process, _proxy_image)
SERVER = LocalProcess(_process, mlflow.image)
"""Always with the packages of MLflow's image, because the sandbox may have no copy of ClearML's."""
