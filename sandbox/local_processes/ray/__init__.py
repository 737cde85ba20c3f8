"""KubeRay's real operator, and real Ray from PyPI in the pods that the operator creates.

Both are installed only for a stack that enables Ray.
"""

import os
import re
import shlex
from pathlib import Path

from sandbox import tools
from sandbox.local_processes.interface import Container, LocalProcess, Process

REQUIREMENTS = ("ray[default]==2.61.0",)
OPERATOR_METRICS_PORT = 8080
# The ports of a Ray pod, by the option of `ray start` that sets each. The last three are only the head's.
NODE_PORTS = {"dashboard-agent-listen-port": 52365, "metrics-export-port": 8080}
HEAD_PORTS = {"port": 6379, "dashboard-port": 8265, "ray-client-server-port": 10001}
DASHBOARD_METRICS_PORT, AUTOSCALER_METRICS_PORT = 44227, 44217
# Ray would take 30% of the machine's memory for each pod. This is about the least that it accepts.
OBJECT_STORE_BYTES = 80 * 2**20
OWN_ADDRESS = re.compile(r"\b(?:127\.0\.0\.1|localhost):(6379|8265)\b")


def install() -> None:
    tools.go_bin("kuberay")
    _ray_bin()


def _ray_bin() -> Path:
    return tools.pypi_venv("ray", REQUIREMENTS)


def _operator(container: Container) -> Process:
    flags = [
        f"--metrics-addr=127.0.0.1:{container.port(OPERATOR_METRICS_PORT)}",
        "--health-probe-bind-address=0",
        # The operator exits when a busy machine makes it miss a renewal of its lease, whose length is fixed.
        "--enable-leader-election=false",
    ]
    # The operator builds the address of each dashboard itself, so it needs the pod network to reach that Service.
    env = {"HTTP_PROXY": container.pod_network}
    return Process([tools.go_bin("kuberay") / "ray-operator", *container.args, *flags], env)


def _ray(container: Container) -> Process:
    """Runs the shell script that KubeRay wrote for the container."""

    def with_local_ports(text: str) -> str:
        return OWN_ADDRESS.sub(lambda found: f"127.0.0.1:{container.port(int(found[1]))}", text)

    *shell, script = (*container.command, *container.args)
    script = with_local_ports(script)
    if "ray start" in script:
        start = shlex.join([str(_ray_bin() / "python"), "-P", str(Path(__file__).with_name("on_loopback.py"))])
        # Of two values for one option, `ray start` takes the later.
        script = f"{script.replace('ray start', f'exec {start} start')} {_local_options(container, script)}"
    working_folder = container.path(container.spec.get("workingDir", "/"))
    working_folder.mkdir(parents=True, exist_ok=True)
    # Without this file in its home, Ray asks the metadata addresses of three clouds where it runs.
    (container.directory / "ray_bootstrap_config.yaml").write_text("{}")
    env = {
        "PATH": f"{_ray_bin()}{os.pathsep}{os.defpath}",
        # Ray then takes loopback as its own address, instead of looking up the route to a public DNS server.
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        "RAY_USAGE_STATS_ENABLED": "0",
        # With its statistics off, Ray still reports that they are off. This is not a URL, so the report is not sent.
        "RAY_USAGE_STATS_REPORT_URL": "nowhere",
        "DASHBOARD_METRIC_PORT": str(container.port(DASHBOARD_METRICS_PORT)),
        "AUTOSCALER_METRIC_PORT": str(container.port(AUTOSCALER_METRICS_PORT)),
    }
    if address := container.env.get("RAY_ADDRESS"):
        env["RAY_ADDRESS"] = with_local_ports(address)
    return Process([*shell, f"cd {shlex.quote(str(working_folder))}\n{script}"], env)


def _local_options(container: Container, script: str) -> str:
    ports = NODE_PORTS | (HEAD_PORTS if "--head" in script else {})
    options = [
        *(f"--{option}={container.port(port)}" for option, port in ports.items()),
        "--node-ip-address=127.0.0.1",
        "--dashboard-host=127.0.0.1",
        # Every pod would otherwise give its workers the same range of ports.
        "--min-worker-port=0",
        "--max-worker-port=0",
        f"--object-store-memory={OBJECT_STORE_BYTES}",
        # The path of a Unix socket is limited to about 100 bytes, so Ray reaches its folder through an open descriptor.
        f"--temp-dir=/proc/$$/fd/9/ray 9<{shlex.quote(str(container.directory))}",
    ]
    return " ".join(options)


OPERATOR = LocalProcess(_operator)
RAY = LocalProcess(_ray)
