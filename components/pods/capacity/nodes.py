"""Reads the nodes of the groups that have a topology."""

from .amounts import Amounts, Json, minus
from .model import Node, NodeState
from .names import GPU_FAULT, HOSTNAME_LABEL
from .objects import find_condition, is_true, read_time
from .pools import BOOT_SECONDS
from .quantities import parse_amounts
from .selectors import has_labels
from .settings import Group, Settings

REMOVAL_TAINT = "ToBeDeletedByClusterAutoscaler"
_REMOVAL_SECONDS = 600
# Kubernetes, CSI drivers and network plugins taint a new node until they are ready on it, with keys such as these.
_STARTUP_TAINT_WORDS = ("not-ready", "uninitialized", "startup-taint", "network-unavailable")


def read_node(manifest: Json, settings: Settings, taken: Amounts, now: float) -> Node | None:
    """`taken` is what the node's other pods request. Returns None for a node of no such group."""
    metadata, spec = manifest["metadata"], manifest.get("spec", {})
    labels = metadata.get("labels", {})
    group = next((group for group in settings.groups.values() if has_labels(labels, group.selector)), None)
    if group is None:
        return None
    allocatable = parse_amounts(manifest.get("status", {}).get("allocatable", {}))
    taints = spec.get("taints", [])
    # The taint's value is the time at which the autoscaler set it.
    removal_times = [taint.get("value", "") for taint in taints if taint["key"] == REMOVAL_TAINT]
    is_being_removed = bool(removal_times)

    state = NodeState.UNUSABLE
    if not spec.get("unschedulable") and not is_being_removed:
        if _has_started(manifest, group, allocatable):
            state = NodeState.READY
        elif now - read_time(metadata["creationTimestamp"]) < BOOT_SECONDS and not _is_lost(manifest):
            state = NodeState.STARTING

    pool = next((pool for pool in group.pools if has_labels(labels, pool.selector)), None)
    is_starting = state == NodeState.STARTING
    return Node(
        name=labels.get(HOSTNAME_LABEL, metadata["name"]),
        object_name=metadata["name"],
        group=group.name,
        pool=pool.name if pool else None,
        state=state,
        labels=pool.labels | labels if pool and is_starting else labels,
        taints=[] if is_starting else taints,
        room=group.available if is_starting else minus(allocatable, taken),
        is_cordoned=bool(spec.get("unschedulable")),
        has_gpu_fault=GPU_FAULT in metadata.get("annotations", {}),
        is_being_removed=is_being_removed,
        will_soon_be_gone=any(time.isdecimal() and now - int(time) < _REMOVAL_SECONDS for time in removal_times),
    )


def _is_lost(manifest: Json) -> bool:
    """A node that boots reports that it is not ready. A node that has stopped reporting will not start."""
    return find_condition(manifest, "Ready").get("status") == "Unknown"


def _has_started(manifest: Json, group: Group, allocatable: Amounts) -> bool:
    """Kueue ignores a node that lacks the label of a topology level."""
    taint_keys = [taint["key"] for taint in manifest.get("spec", {}).get("taints", [])]
    devices = [resource for resource in group.available if "/" in resource]
    return (
        is_true(manifest, "Ready")
        and all(allocatable.get(device) for device in devices)
        and all(level in manifest["metadata"]["labels"] for level in group.levels)
        and not any(word in key for key in taint_keys for word in _STARTUP_TAINT_WORDS)
    )
