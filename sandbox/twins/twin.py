"""What the kubelet stand-in tells a twin about a container, and what the twin answers."""

import signal
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sandbox.state import Sandbox


@dataclass(frozen=True)
class Container:
    """A container of a bound pod, translated to this machine.

    In `command`, `args`, `env` and the text of mounted files, mount paths have become local paths and Service
    addresses have become loopback addresses. Mounted ConfigMaps and Secrets follow their objects.
    """

    sandbox: Sandbox
    pod: Mapping[str, Any]
    """The pod as the API server has it."""
    spec: Mapping[str, Any]
    """This container's entry in the pod, untranslated."""
    command: Sequence[str]
    """Empty where the pod leaves it to the image."""
    args: Sequence[str]
    env: Mapping[str, str]
    directory: Path
    """The process's working directory and home; it lasts as long as the pod."""
    kubeconfig: Path
    """Signs in as the pod's ServiceAccount."""
    path: Callable[[str], Path]
    """Where a path in the container is on this machine. Paths outside every mount fall under `directory`."""
    port: Callable[[int], int]
    """The port on 127.0.0.1 that stands for a port of the pod. Probes, Services and port-forward arrive there."""
    service_port: Callable[[str, str, int], int]
    """The port on 127.0.0.1 that stands for a Service's, given its namespace, name and port."""
    pod_network: str
    """The URL of a SOCKS proxy, the only way to a pod's IP address."""


@dataclass(frozen=True)
class Process:
    """What runs in a container's place. It must listen on 127.0.0.1 only."""

    argv: Sequence[str | Path]
    env: Mapping[str, str] = field(default_factory=dict)
    """Wins over the container's variables. The sandbox's own, which keep clients off real AWS, are always there."""
    stop_signal: signal.Signals = signal.SIGTERM
    """The image's STOPSIGNAL."""


Twin = Callable[[Container], Process]
"""Called before every start of the container, in its own thread: it may take time, write files and call the API.

An exception counts as a crash of the container: it goes to the container's log, and the start is tried again.
"""
