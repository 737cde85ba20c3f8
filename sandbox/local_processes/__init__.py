"""Local processes: the programs that run on this machine in place of container images.

`local_process_for` chooses a container's local process. `not_run.py` lists the containers that have none.
"""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from sandbox.local_processes.interface import Container, LocalProcess, Process, Spec, image_name

__all__ = [
    "Container",
    "LocalProcess",
    "Process",
    "image_name",
    "is_platforms",
    "is_task",
    "local_process_for",
    "wsgi_module",
]

# Each value is MODULE:ATTRIBUTE in this package. MODULE alone means MODULE:LOCAL_PROCESS.
_BY_IMAGE = {
    "alertmanager": "monitoring:ALERTMANAGER",
    "cluster-autoscaler": "autoscaler",
    "dcgm-exporter": "monitoring:GPU_EXPORTER",
    "kube-state-metrics": "monitoring:KUBE_STATE_METRICS",
    "kueue": "kueue",
    "mlflow": "mlflow",
    "oauth2-proxy": "sign_on:PROXY",
    "postgres": "postgres",
    "prometheus": "monitoring:PROMETHEUS",
    "restic": "backups:RESTIC",
    "traefik": "traefik",
}
_CLEARML_STORES = {"elasticsearch": "clearml.stores:ELASTICSEARCH", "mongo": "mongodb", "redis": "clearml.stores:REDIS"}
# By the module of the WSGI application that gunicorn serves. The upgrade tests deploy a release that has no gate.
_CLEARML_FAKES = {
    "apiserver.server": "clearml.server:FAKE_API",
    "gate.api_gate": "clearml.server:FAKE_API",
    "fileserver": "clearml.server:FAKE_FILES",
    "gate.files_gate": "clearml.server:FAKE_FILES",
}


def is_platforms(pod: Mapping[str, Any]) -> bool:
    """Whether the platform wrote this pod, rather than a Helm chart or a user."""
    return bool(pod["metadata"].get("labels", {}).get("app.kubernetes.io/part-of") == "ml-platform")


def is_task(container: Spec) -> bool:
    """Whether this container runs a ClearML task. ClearML's Kubernetes glue writes such a container's command."""
    return any("__start_agent__.sh" in word for word in container.get("args", []))


def wsgi_module(container: Spec) -> str:
    """The module whose application the container's gunicorn serves. Empty if the container runs no gunicorn."""
    command = container.get("command", [])
    return str(command[-1]).partition(":")[0] if command[:1] == ["gunicorn"] else ""


def local_process_for(pod: Mapping[str, Any], container: Spec, has_clearml_server: bool) -> LocalProcess | None:
    """The local process that runs in place of this container, or None if the sandbox has none."""
    name = _local_process_name(pod, container, has_clearml_server)
    if name is None:
        return None
    module, _, attribute = name.partition(":")
    local_process: LocalProcess = getattr(import_module(f"{__name__}.{module}"), attribute or "LOCAL_PROCESS")
    return local_process


def _local_process_name(pod: Mapping[str, Any], container: Spec, has_clearml_server: bool) -> str | None:
    image, command = image_name(container), container.get("command", [])
    if is_task(container):
        return "clearml.task"
    if any(word.endswith("/backup.sh") for word in command):
        return "backups"
    if wsgi_module(container) == "sign_on_server":
        return "sign_on:SERVER"
    if image == "operator" and container["name"] == "kuberay-operator":
        return "ray:OPERATOR"
    if image == "ray" and "ray.io/cluster" in pod["metadata"].get("labels", {}):
        return "ray:RAY"
    if image in ("python", "pytorch") and command[:2] == ["sh", "-ec"] and command[-1] == "ml-platform":
        return "submitted"
    if image == "python":
        # A user's script may need a GPU, or may change this machine. `python -c` runs the smoke job of `doctor`.
        is_known = command[:2] == ["python", "-c"] or (is_platforms(pod) and command[:1] in (["python"], ["sleep"]))
        return "python" if is_known else None
    if image == "server":
        if command[:1] == ["nginx"]:
            return "clearml.web"
        if has_clearml_server:
            return "clearml.server"
        return _CLEARML_FAKES.get(wsgi_module(container))
    if has_clearml_server and image in _CLEARML_STORES:
        return _CLEARML_STORES[image]
    return _BY_IMAGE.get(image)
