"""MLflow's server from PyPI, in place of MLflow's `-full` image."""

from pathlib import Path

from sandbox import tools
from sandbox.local_processes import python
from sandbox.local_processes.interface import Container, Image, LocalProcess, Process, Spec
from sandbox.state import Sandbox

# As in MLflow's docker/Dockerfile.full.
PYTHON = "3.11"
# The image's extras that the platform uses: logins, PostgreSQL and S3. Its Azure extra brings PyJWT, through msal.
REQUIREMENTS = ("mlflow[auth,db]==3.18.2", "boto3==1.45.8", "pyjwt==2.15.1")
DEFAULT_PORT = 5000


def install() -> Path:
    """The folder with `mlflow` and its `python`."""
    return tools.pypi_venv("mlflow", REQUIREMENTS, python=python.install(PYTHON) / "bin/python")


def image(_sandbox: Sandbox, _container: Spec) -> Image:
    return {"/usr/local": install().parent}


def process(container: Container) -> Process:
    argv = [*container.command, *container.args]
    if argv[:2] == ["mlflow", "server"]:
        port = int(_option(argv, "--port") or DEFAULT_PORT)
        # MLflow uses the last value of a repeated option.
        argv += ["--host", "127.0.0.1", "--port", str(container.port(port))]
    return Process(argv)


def _option(argv: list[str], name: str) -> str | None:
    words = [part for word in argv for part in word.split("=", 1)]
    return words[words.index(name) + 1] if name in words else None


LOCAL_PROCESS = LocalProcess(process, image)
