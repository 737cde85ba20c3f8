"""The Cluster Autoscaler flags that the stand-in obeys, with Cluster Autoscaler's defaults."""

import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any

from ..errors import SandboxError

log = logging.getLogger(__name__)

_SECONDS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}
_DURATION_PART = r"(\d+(?:\.\d+)?)(ms|s|m|h)"
EXPANDERS = ("least-waste", "priority", "random")


@dataclass(frozen=True)
class Flags:
    """One field for each flag. Times are in seconds."""

    kubeconfig: str = ""
    address: str = ":8085"
    namespace: str = "kube-system"
    node_group_auto_discovery: str = ""
    nodes: str = ""
    """The value of every `--nodes=MIN:MAX:NAME` flag, separated by spaces."""
    expander: str = "least-waste"
    enable_provisioning_requests: bool = False
    write_status_configmap: bool = True
    emit_per_nodegroup_metrics: bool = False
    frequent_loops_enabled: bool = True
    scan_interval: float = 10
    provisioning_request_initial_backoff_time: float = 60
    provisioning_request_max_backoff_time: float = 600
    max_node_provision_time: float = 900
    initial_node_group_backoff_duration: float = 300
    max_node_group_backoff_duration: float = 1800
    node_group_backoff_reset_timeout: float = 10800
    enforce_node_group_min_size: bool = False
    scale_down_enabled: bool = True
    scale_down_delay_after_add: float = 600
    scale_down_delay_type_local: bool = False
    scale_down_unneeded_time: float = 600
    scale_down_utilization_threshold: float = 0.5
    scale_down_gpu_utilization_threshold: float = 0.5
    ignore_daemonsets_utilization: bool = False
    unremovable_node_recheck_timeout: float = 300
    node_delete_delay_after_taint: float = 5
    skip_nodes_with_system_pods: bool = True
    skip_nodes_with_local_storage: bool = True

    @property
    def discovery_tags(self) -> dict[str, str]:
        """The tags that an Auto Scaling group must have to be discovered. An empty value matches any value."""
        tags = self.node_group_auto_discovery.removeprefix("asg:tag=").split(",")
        return {key: value for key, _, value in (tag.partition("=") for tag in tags)}

    @property
    def named_groups(self) -> dict[str, tuple[int, int]]:
        """The minimum and maximum size of each group in `--nodes`. These override the Auto Scaling group's limits."""
        specs = (spec.split(":", 2) for spec in self.nodes.split())
        return {name: (int(minimum), int(maximum)) for minimum, maximum, name in specs}


def duration(text: str) -> float:
    """Converts a Go duration, such as `1m30s`, to seconds."""
    if text != "0" and not re.fullmatch(f"({_DURATION_PART})+", text):
        raise ValueError("not a duration such as 1m30s")
    return sum(float(amount) * _SECONDS[unit] for amount, unit in re.findall(_DURATION_PART, text))


def boolean(text: str) -> bool:
    if text.lower() not in ("", "1", "t", "true", "0", "f", "false"):
        raise ValueError("neither true nor false")
    return text.lower() in ("", "1", "t", "true")


def parse(arguments: Sequence[str]) -> Flags:
    """Reads `--name=value` arguments. If a flag is repeated the last value wins, except that `--nodes` accumulates."""
    readers: dict[Any, Callable[[str], Any]] = {str: str, bool: boolean, float: duration}
    known = {flag.name: float if flag.name.endswith("threshold") else readers[flag.type] for flag in fields(Flags)}
    values: dict[str, Any] = {}
    for argument in arguments:
        name, _, text = argument.lstrip("-").partition("=")
        name = name.replace("-", "_")
        if name not in known:
            log.info("The stand-in ignores %s", argument)
            continue
        try:
            values[name] = f"{values.get(name, '')} {text}" if name == "nodes" else known[name](text)
        except ValueError as error:
            raise SandboxError(f"{argument}: {error}") from None
    flags = Flags(**values)
    if unknown := set(flags.expander.split(",")) - set(EXPANDERS):
        unsupported = ", ".join(sorted(unknown))
        raise SandboxError(f"--expander: the stand-in does not support {unsupported}. Use {', '.join(EXPANDERS)}.")
    return flags
