"""Twins: local processes that run in place of container images. `not_run.py` lists the containers that have none."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from sandbox.twins.twin import Container, Process, Spec, Twin, image_name

__all__ = ["Container", "Process", "Twin", "image_name", "is_platforms", "is_task", "twin_for"]

# Each twin is MODULE:NAME in this package, or MODULE for the name TWIN.
_BY_IMAGE = {
    "cluster-autoscaler": "autoscaler",
    "kueue": "kueue",
    "mlflow": "mlflow",
    "postgres": "postgres",
    "restic": "backups:RESTIC",
    "traefik": "traefik",
}
_CLEARML_STORES = {"elasticsearch": "clearml.stores:ELASTICSEARCH", "mongo": "mongodb", "redis": "clearml.stores:REDIS"}
_CLEARML_FAKES = {"apiserver.server:app": "clearml.server:FAKE_API", "fileserver:app": "clearml.server:FAKE_FILES"}


def is_platforms(pod: Mapping[str, Any]) -> bool:
    """Whether the platform wrote this pod, and not a chart or a person."""
    return bool(pod["metadata"].get("labels", {}).get("app.kubernetes.io/part-of") == "ml-platform")


def is_task(container: Spec) -> bool:
    """Whether ClearML's glue wrote this container's command."""
    return any("__start_agent__.sh" in word for word in container.get("args", []))


def twin_for(pod: Mapping[str, Any], container: Spec, has_clearml_server: bool) -> Twin | None:
    name = _twin_name(pod, container, has_clearml_server)
    if name is None:
        return None
    module, _, attribute = name.partition(":")
    twin: Twin = getattr(import_module(f"{__name__}.{module}"), attribute or "TWIN")
    return twin


def _twin_name(pod: Mapping[str, Any], container: Spec, has_clearml_server: bool) -> str | None:
    image, command = image_name(container), container.get("command", [])
    if is_task(container):
        return "clearml.task"
    if any(word.endswith("/backup.sh") for word in command):
        return "backups"
    if image == "python":
        # A person's script may be meant for a GPU, or may change this machine. `python -c` is doctor's smoke job.
        is_known = command[:2] == ["python", "-c"] or (is_platforms(pod) and command[:1] in (["python"], ["sleep"]))
        return "python" if is_known else None
    if image == "server":
        if command[:1] == ["nginx"]:
            return "clearml.web"
        if has_clearml_server:
            return "clearml.server"
        return next((_CLEARML_FAKES[word] for word in command if word in _CLEARML_FAKES), None)
    if has_clearml_server and image in _CLEARML_STORES:
        return _CLEARML_STORES[image]
    return _BY_IMAGE.get(image)
