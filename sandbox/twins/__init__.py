"""Twins: local processes that run in place of container images.

A twin is the function `process` of a module in this package (see `twin.Twin`), chosen by the image's name.
"""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from sandbox.twins.twin import Container, Process, Twin

__all__ = ["Container", "Process", "Twin", "image_name", "twin_for"]

_MODULE_BY_IMAGE = {
    "cluster-autoscaler": "autoscaler",
    "kueue": "kueue",
    "mlflow": "mlflow",
    "postgres": "postgres",
    "traefik": "traefik",
}
# The Python image runs anything, users' tasks too, so there the script decides.
_MODULE_BY_SCRIPT = {"release_bookings.py": "python"}


def image_name(container: Mapping[str, Any]) -> str:
    """The last part of the repository, so that a mirrored image is still recognised."""
    return str(container["image"]).partition("@")[0].rpartition("/")[2].partition(":")[0]


def twin_for(container: Mapping[str, Any]) -> Twin | None:
    """The twin for one entry of a pod's `containers` or `initContainers`, if it has one."""
    image = image_name(container)
    module = _MODULE_BY_IMAGE.get(image)
    if image == "python":
        files = (word.rpartition("/")[2] for word in container.get("command", []) + container.get("args", []))
        module = next((_MODULE_BY_SCRIPT[file] for file in files if file in _MODULE_BY_SCRIPT), None)
    if module is None:
        return None
    twin: Twin = import_module(f"{__name__}.{module}").process
    return twin
