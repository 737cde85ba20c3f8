"""A task that the glue launched, run by ClearML's real agent.

Only the last line of the pod's start script runs. The lines before it install packages into the image, and would change
this machine.
"""

import base64
import re
import shlex
import signal
from typing import Any

from kubernetes import client

from sandbox.twins import clearml
from sandbox.twins.clearml.agent import OFFLINE
from sandbox.twins.twin import Container, Process


def process(container: Container) -> Process:
    configuration, script = (base64.b64decode(text).decode() for text in re.findall(r"echo '(\S+)'", container.args[1]))
    (container.directory / "clearml.conf").write_text(configuration)
    _interpreter, *arguments = shlex.split(script.splitlines()[-1])
    python = str(clearml.client_bin() / "python")
    preinstalled = {"CLEARML_AGENT_SKIP_PYTHON_ENV_INSTALL": "1", "CLEARML_AGENT_SKIP_PIP_VENV_INSTALL": python}
    env = OFFLINE | preinstalled | clearml.client_env(_hosts(container)) | {"TMPDIR": str(container.directory)}
    # In the pod, bash is process 1 and passes no SIGTERM on. The task hears nothing before it is killed.
    return Process([python, *arguments], env, signal.SIGKILL)


def _hosts(container: Container) -> str:
    """Follows each of the pod's `hostAliases` to the Service that has that address."""
    services: Any = client.CoreV1Api(container.sandbox.kubernetes()).list_service_for_all_namespaces().items
    return " ".join(
        f"{host}:{port.port}={container.service_port(service.metadata.namespace, service.metadata.name, port.port)}"
        for alias in container.pod["spec"].get("hostAliases", [])
        for host in alias["hostnames"]
        for service in services
        if service.spec.cluster_ip == alias["ip"]
        for port in service.spec.ports
    )
