"""Prometheus, Alertmanager and kube-state-metrics with their pods' arguments, and a stand-in for dcgm-exporter."""

import sys
from pathlib import Path
from typing import Any

import yaml

from sandbox.errors import SandboxError
from sandbox.local_processes.interface import Container, LocalProcess, Process
from sandbox.local_processes.monitoring import kubelet_metrics
from sandbox.ports import free_port
from sandbox.state import CHECKOUT

_LISTEN = "--web.listen-address="
_CONFIG = "--config.file="
_SOCKET_FOLDER = "/var/lib/kubelet/pod-resources"


def _value_of(flag: str, container: Container) -> str:
    return next(argument.removeprefix(flag) for argument in container.args if argument.startswith(flag))


def _listen_locally(container: Container) -> list[str]:
    port = container.port(int(_value_of(_LISTEN, container).rpartition(":")[2]))
    return [f"{_LISTEN}127.0.0.1:{port}" if argument.startswith(_LISTEN) else argument for argument in container.args]


def _start_prometheus(container: Container) -> Process:
    original = Path(_value_of(_CONFIG, container))
    config = yaml.safe_load(original.read_text())
    config["rule_files"] = [str(original.parent / file) for file in config.get("rule_files", [])]
    for job in config.get("scrape_configs", []):
        _adapt_discovery(job, container)
    file = container.directory / "prometheus.yaml"
    file.write_text(yaml.safe_dump(config))
    arguments = [argument for argument in _listen_locally(container) if not argument.startswith(_CONFIG)]
    return Process([container.sandbox.monitoring_programs / "prometheus", f"{_CONFIG}{file}", *arguments])


def _adapt_discovery(job: dict[str, Any], container: Container) -> None:
    for discovery in job.get("kubernetes_sd_configs", []):
        # In a pod, Prometheus reads its token from a fixed path.
        discovery["kubeconfig_file"] = str(container.kubeconfig)
        if discovery["role"] == "pod":
            job["proxy_url"] = container.pod_network
        else:
            # Every node has the same address here, so a parameter tells the stand-in which kubelet it is.
            job["relabel_configs"] += [
                {"target_label": "__address__", "replacement": kubelet_metrics.serve(container.sandbox)},
                {"target_label": "__param_node", "source_labels": ["__meta_kubernetes_node_name"]},
            ]


def _start_alertmanager(container: Container) -> Process:
    if "--cluster.listen-address=" not in container.args:
        raise SandboxError("Without an empty --cluster.listen-address, Alertmanager would listen on every interface.")
    # Without the sandbox's own keys, Alertmanager can publish to SNS only if its pod has a role.
    no_keys = {"AWS_ACCESS_KEY_ID": "", "AWS_SECRET_ACCESS_KEY": ""}
    return Process([container.sandbox.monitoring_programs / "alertmanager", *_listen_locally(container)], no_keys)


def _start_kube_state_metrics(container: Container) -> Process:
    local = [
        f"--kubeconfig={container.kubeconfig}",
        "--host=127.0.0.1",
        f"--port={container.port(int(_value_of('--port=', container)))}",
        "--telemetry-host=127.0.0.1",
        f"--telemetry-port={free_port()}",
    ]
    return Process([container.sandbox.monitoring_programs / "kube-state-metrics", *container.args, *local])


def _start_gpu_exporter(container: Container) -> Process:
    host_paths = [volume.get("hostPath", {}).get("path") for volume in container.pod["spec"]["volumes"]]
    has_socket = _SOCKET_FOLDER in host_paths and any(mount.path == _SOCKET_FOLDER for mount in container.mounts)
    arguments = [
        str(container.sandbox.dir),
        f"--node={container.pod['spec']['nodeName']}",
        f"--port={container.port(int(container.env['DCGM_EXPORTER_LISTEN'].rpartition(':')[2]))}",
        f"--counters={container.env['DCGM_EXPORTER_COLLECTORS']}",
    ]
    if has_socket and container.env.get("DCGM_EXPORTER_KUBERNETES") == "true":
        arguments.append("--name-pods")
    return Process([sys.executable, "-m", f"{__name__}.gpu_metrics", *arguments], {"PYTHONPATH": str(CHECKOUT)})


PROMETHEUS = LocalProcess(_start_prometheus)
ALERTMANAGER = LocalProcess(_start_alertmanager)
KUBE_STATE_METRICS = LocalProcess(_start_kube_state_metrics)
GPU_EXPORTER = LocalProcess(_start_gpu_exporter)
