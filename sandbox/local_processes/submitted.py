"""A job that `ml-platform submit` or `shell` made. Its start script and the user's command run as they were written."""

import re
from functools import partial
from pathlib import Path
from typing import Any

from kubernetes import client

from sandbox import tools
from sandbox.local_processes import python
from sandbox.local_processes.interface import Container, Image, LocalProcess, Process, Spec, image_name
from sandbox.ports import free_port
from sandbox.state import CHECKOUT, Sandbox
from sandbox.waiting import wait_for

PYTORCH = ("python==3.12.11", "pytorch ==2.13.0 cpu_generic*")
_POD_NAME = re.compile(r"(?P<host>[a-z0-9-]+)\.(?P<service>[a-z0-9-]+)\.(?P<namespace>[a-z0-9-]+)\.svc")
# By a pod's DNS name and port. Every rank of a gang must get the same one.
_LOCAL_PORTS: dict[tuple[str, str], int] = {}


def shell_packages() -> list[str]:
    """What a shell's pod installs."""
    return re.findall(r'"([\w-]+==[\w.]+)"', (CHECKOUT / "components/pods/shell/names.py").read_text())


def install_pytorch() -> Path:
    """Call this before a job names an image called `pytorch`. It is too large to install for every sandbox."""
    return tools.conda("pytorch", PYTORCH, "Installing PyTorch for the CPU")


def image(sandbox: Sandbox, container: Spec) -> Image:
    return {"/usr/local": install_pytorch()} if image_name(container) == "pytorch" else python.image(sandbox, container)


def process(container: Container) -> Process:
    started = python.process(container)
    # Unconfined, pip would write to the tool cache, which every sandbox shares.
    private_packages = {} if container.confined else {"PIP_USER": "1"}
    variables = {**started.env, **private_packages, "GLOO_SOCKET_IFNAME": "lo", **_translate_pod_names(container)}
    return Process(started.argv, variables, files=started.files)


def _translate_pod_names(container: Container) -> dict[str, str]:
    """Translates each pair such as MASTER_ADDR and MASTER_PORT that names a pod, once DNS would know the name."""
    translated: dict[str, str] = {}
    for name, value in container.env.items():
        port_name = name.removesuffix("ADDR") + "PORT"
        if (pod := _POD_NAME.fullmatch(value)) and port_name in container.env:
            wait_for(f"DNS to know {value}", partial(_has_record, container.sandbox, pod))
            local_port = _LOCAL_PORTS.setdefault((value, container.env[port_name]), free_port())
            translated |= {name: "127.0.0.1", port_name: str(local_port)}
    return translated


def _has_record(sandbox: Sandbox, pod: re.Match[str]) -> bool:
    """DNS has a name for each ready endpoint of a headless Service that has a host name."""
    selector = f"kubernetes.io/service-name={pod['service']},service.kubernetes.io/headless"
    slices: Any = client.DiscoveryV1Api(sandbox.kubernetes()).list_namespaced_endpoint_slice(
        pod["namespace"], label_selector=selector, _preload_content=False
    )
    endpoints = [endpoint for each in slices.json()["items"] for endpoint in each["endpoints"] or []]
    return any(endpoint.get("hostname") == pod["host"] and endpoint["conditions"]["ready"] for endpoint in endpoints)


LOCAL_PROCESS = LocalProcess(process, image)
