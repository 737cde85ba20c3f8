"""The list of the containers that the sandbox does not run as they were written, with the reasons.

A platform container that is not on this list and has no local process fails to start.
"""

import json
import subprocess
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import yaml

from sandbox.errors import SandboxError
from sandbox.local_processes import clearml, is_platforms, local_process_for, wsgi_module
from sandbox.local_processes.autoscaler import real_autoscaler
from sandbox.local_processes.interface import Container, LocalProcess, Process, Spec, image_name
from sandbox.state import Sandbox

CLEARML_SERVER = "No package registry has ClearML's server. Small fakes answer for its API and its files."
CLEARML_STORES = "Only ClearML's real server uses these stores."
AUTOSCALER = "No package registry has Cluster Autoscaler. A stand-in reads the same flags."
DEVICE_PLUGIN = "There is no GPU or EFA device. A node offers its devices while the plugin's pod is there."
TASK_START = "The steps would change this machine, so a task gets a ready-made environment. --confine runs them."
MONITORING = "Building these programs takes minutes. --monitoring builds and runs them."
GRAFANA = "No package registry has Grafana."
GPU_EXPORTER = "There is no GPU. A stand-in reports the use that a pod's annotation gives."
OWN_IMAGE = "The sandbox cannot pull an image, and has no program for this one."

_MONITORING_IMAGES = ("alertmanager", "dcgm-exporter", "kube-state-metrics", "prometheus")
_CLEARML_SERVER_PROGRAMS = {
    "apiserver.apierrors_generator",
    "apiserver.server",
    "fileserver",
    "gate.api_gate",
    "gate.files_deleter",
    "gate.files_gate",
    "jobs.async_urls_delete",
}


def reason(sandbox: Sandbox, pod: Mapping[str, Any], container: Spec) -> str | None:
    """Why the sandbox does not run this container's command, or None if the container is not on the list."""
    image, command = image_name(container), container.get("command", [])
    has_clearml_server = bool(clearml.real_server(sandbox))
    if image == "cluster-autoscaler" and not real_autoscaler(sandbox):
        return AUTOSCALER
    programs = {*command, wsgi_module(container)}
    if image == "server" and not has_clearml_server and programs & _CLEARML_SERVER_PROGRAMS:
        return CLEARML_SERVER
    if why := reason_for_placeholder(sandbox, pod, container):
        return why
    if image == "dcgm-exporter":
        return GPU_EXPORTER
    if local_process_for(pod, container, has_clearml_server):
        return None
    if not is_platforms(pod) or container["image"] in _images_in_stack_files(sandbox):
        return OWN_IMAGE
    if image in ("elasticsearch", "mongo", "redis") and not command:
        return CLEARML_STORES
    if image in ("k8s-device-plugin", "aws-efa-k8s-device-plugin") and not command:
        return DEVICE_PLUGIN
    return None


def reason_for_placeholder(sandbox: Sandbox, pod: Mapping[str, Any], container: Spec) -> str | None:
    """Why this container is not run, even if the sandbox has a local process for it."""
    # Grafana's other container would wait for Grafana for ever.
    if is_platforms(pod) and pod["metadata"]["labels"].get("app.kubernetes.io/name") == "grafana":
        return GRAFANA
    if image_name(container) in _MONITORING_IMAGES and not sandbox.monitors:
        return MONITORING
    return None


def in_cluster(sandbox: Sandbox) -> dict[str, list[str]]:
    """For each reason, the deployed containers that it applies to: WORKLOAD, or WORKLOAD/CONTAINER."""
    kinds = "deployments,daemonsets,cronjobs"
    command = ["kubectl", "get", kinds, "--all-namespaces", "--output=json"]
    found = defaultdict(list)
    for workload in json.loads(subprocess.check_output(command, env=sandbox.env()))["items"]:
        pod = workload["spec"].get("jobTemplate", workload)["spec"]["template"]
        containers = [*pod["spec"]["containers"], *pod["spec"].get("initContainers", [])]
        for position, container in enumerate(containers):
            if why := reason(sandbox, pod, container):
                found[why].append(workload["metadata"]["name"] + (f"/{container['name']}" if position else ""))
    if not sandbox.confines:
        found[TASK_START].append("the install steps of a ClearML task")
    return dict(found)


def _images_in_stack_files(sandbox: Sandbox) -> set[str]:
    """Every string in the stack files. That includes `images`, and the images of containers that a `podSpec` adds."""
    files = sandbox.project.glob("Pulumi.*.yaml")
    return {text for file in files for text in _strings_in(yaml.safe_load(file.read_text()))}


def _strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings_in(item)


def _refuse(container: Container) -> Process:
    raise SandboxError(
        f"The sandbox has no program for the platform's container `{container.spec['name']}`. "
        "Give the container a local process in sandbox/local_processes/, "
        "or a reason in sandbox/local_processes/not_run.py."
    )


UNKNOWN = LocalProcess(_refuse)
"""Fails with an explanation. Used for a container that has no local process and is not on the list."""
