"""Measures Prometheus with the real rules, for the prod stack at its largest and for ten times that lab.

The metrics are made up, in the shape of what the exporters serve in the sandbox.
"""

import json
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import psutil
import requests

from ml_platform.plan.stack import Plan
from ml_platform.services import monitoring
from ml_platform.services.monitoring.gpu_exporter import COUNTERS
from ml_platform.services.monitoring.rules import format_rules
from ml_platform.stack import plan_stack, read_settings
from sandbox import tools
from sandbox.lifecycle import listening
from sandbox.ports import free_port
from sandbox.state import CHECKOUT
from sandbox.waiting import wait_for

_INTERVAL_SECONDS = 15
_EVALUATIONS = 6
_DAEMON_PODS_PER_NODE = 8
_JOBS_PER_CPU_NODE = 4
_WAITING_JOBS_PER_TEAM = 50
_FINISHED_JOBS_PER_TEAM = 100
_CONDITIONS = 9
"""The kubelet's four, and five from EKS's node monitoring agent."""
_PHASES = ("Pending", "Running", "Succeeded", "Failed", "Unknown")


def plan_lab(scale: int) -> Plan:
    settings = read_settings(CHECKOUT / "Pulumi.prod.yaml")
    for group in settings["nodeGroups"].values():
        group["max"] *= scale
    for name, team in list(settings["teams"].items()):
        settings["teams"] |= {f"{name}-{copy}": team for copy in range(1, scale)}
    settings["monitoring"]["prometheus"] = {"intervalSeconds": _INTERVAL_SECONDS}
    return plan_stack(settings, "prod")


def _line(metric: str, value: float = 1, **labels: str) -> str:
    return f"{metric}{{{','.join(f'{name}={json.dumps(text)}' for name, text in labels.items())}}} {value}\n"


def _describe_pod(namespace: str, name: str, node: str, phase: str, resources: list[str]) -> Iterator[str]:
    pod = {"namespace": namespace, "pod": name, "uid": name.rjust(36, "0")}
    yield _line("kube_pod_annotations", 1, annotation_ml_platform_io_owner="researcher-1", **pod)
    yield _line("kube_pod_labels", 1, **pod)
    yield _line("kube_pod_owner", 1, owner_kind="Job", owner_name=name, **pod)
    yield _line("kube_pod_container_status_restarts_total", 0, container="main", **pod)
    for each in _PHASES:
        yield _line("kube_pod_status_phase", int(each == phase), phase=each, **pod)
    for resource in resources:
        yield _line("kube_pod_container_resource_requests", 1, container="main", node=node, resource=resource, **pod)


def _describe_job(namespace: str, name: str, *, is_suspended: bool) -> Iterator[str]:
    for metric in ("kube_job_annotations", "kube_job_created", "kube_job_owner"):
        yield _line(metric, namespace=namespace, job_name=name)
    yield _line("kube_job_status_suspended", int(is_suspended), namespace=namespace, job_name=name)
    yield _line("kube_workload_active", namespace=namespace, owner_kind="Job", owner_name=name)


def describe_lab(plan: Plan) -> Iterator[str]:
    """Every group is at its `max`, and each GPU has a job of its own."""
    namespaces = [team.namespace for team in plan.teams.values()]
    basic = ["cpu", "memory", "ephemeral_storage"]
    for group in plan.groups.values():
        for number in range(group.max):
            node, namespace = f"{group.name}-{number}", namespaces[number % len(namespaces)]
            resources = [*basic, "nvidia_com_gpu"] if group.gpus else basic
            yield _line("kube_node_labels", node=node, label_ml_platform_io_node_group=group.name)
            for resource in (*resources, "pods", "hugepages_1Gi", "hugepages_2Mi"):
                yield _line("kube_node_status_allocatable", 8, node=node, resource=resource)
            for condition in range(_CONDITIONS):
                for status in ("true", "false", "unknown"):
                    yield _line("kube_node_status_condition", node=node, condition=str(condition), status=status)
            for index in range(_DAEMON_PODS_PER_NODE):
                yield from _describe_pod("kube-system", f"daemon-{node}-{index}", node, "Running", basic)
            for index in range(0 if group.system else group.gpus or _JOBS_PER_CPU_NODE):
                name = f"job-{node}-{index}"
                yield from _describe_job(namespace, name, is_suspended=False)
                yield from _describe_pod(namespace, name, node, "Running", resources)
                for field in COUNTERS if group.gpus else ():
                    yield _line(field, 80, node=node, gpu=str(index), namespace=namespace, pod=name)
    for namespace in namespaces:
        for index in range(_WAITING_JOBS_PER_TEAM):
            yield from _describe_job(namespace, f"waiting-{index}", is_suspended=True)
        for index in range(_FINISHED_JOBS_PER_TEAM):
            yield from _describe_job(namespace, f"finished-{index}", is_suspended=False)
            yield from _describe_pod(namespace, f"finished-{index}", "gone", "Succeeded", basic)


class _QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        """Each scrape would print a line."""


def measure(plan: Plan, folder: Path) -> str:
    (folder / "metrics.txt").write_text("".join(describe_lab(plan)))
    (folder / "rules.yaml").write_text(format_rules(monitoring.SERVICE.config_in(plan.stack), plan))
    exporter = ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietFiles, directory=str(folder)))
    threading.Thread(target=exporter.serve_forever, daemon=True).start()
    job = {
        "job_name": "lab",
        "scrape_interval": f"{_INTERVAL_SECONDS}s",
        "metrics_path": "/metrics.txt",
        "static_configs": [{"targets": [f"127.0.0.1:{exporter.server_port}"]}],
    }
    (folder / "prometheus.yml").write_text(json.dumps({"rule_files": ["rules.yaml"], "scrape_configs": [job]}))
    port, session = free_port(), requests.Session()
    session.trust_env = False

    def ask(path: str, **parameters: str) -> Any:
        response = session.get(f"http://127.0.0.1:{port}/api/v1/{path}", params=parameters, timeout=60)
        return response.json()["data"] if response.ok else {}

    has_run = f"count_over_time(usage:recorded_seconds[1h]) >= {_EVALUATIONS}"
    command = [str(tools.go_bin("monitoring") / "prometheus"), f"--web.listen-address=127.0.0.1:{port}"]
    with exporter, subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as prometheus:
        try:
            wait_for("the rules to run", lambda: listening(port) and ask("query", query=has_run).get("result"), 900)
            series = ask("status/tsdb")["headStats"]["numSeries"]
            mebibytes = psutil.Process(prometheus.pid).memory_info().rss / 2**20
        finally:
            prometheus.terminate()
            exporter.shutdown()
    nodes = sum(group.max for group in plan.groups.values())
    gpus = sum(group.max * group.gpus for group in plan.groups.values())
    return f"{len(plan.teams)} teams, {nodes} nodes, {gpus} GPUs: {series:,} series, {mebibytes:.0f} MiB"


def main() -> None:
    for scale in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            print(measure(plan_lab(scale), Path(folder)), flush=True)


if __name__ == "__main__":
    main()
