"""Reads the GPU faults that EKS's node monitoring agent reports, and builds the patches that cordon and release a node.

The agent only sets a condition, which neither Kueue nor the scheduler reads, and EKS repairs the node ten minutes later
at the earliest. So the controller cordons the node. A taint would not do: a job may tolerate every taint, and the
autoscaler copies a node's taints into its idea of the group's next node.
"""

from . import names
from .amounts import Json
from .model import GpuFault
from .objects import find_condition
from .selectors import has_labels
from .settings import Settings


def read_fault(node: Json, settings: Settings) -> GpuFault | None:
    """None unless the node has a fault to act on, or still has the controller's annotation of one."""
    metadata = node["metadata"]
    annotations = metadata.get("annotations", {})
    group = next(
        (each for each in settings.repaired_groups if has_labels(metadata.get("labels", {}), each.selector)), None
    )
    condition = find_condition(node, names.GPU_CONDITION)
    reason = condition.get("reason", "")
    is_cordoned = bool(node.get("spec", {}).get("unschedulable"))
    recorded_reason = annotations.get(names.GPU_FAULT)

    if group and condition.get("status") == "False" and reason not in group.ignored_reasons:
        is_contained = is_cordoned and recorded_reason is not None
        return GpuFault(node=metadata["name"], reason=recorded_reason or reason, is_contained=is_contained)
    if recorded_reason is None:
        return None
    # The condition shows only the last fault, and an agent that restarts forgets them all. Neither mends the GPU.
    has_not_rebooted = annotations.get(names.CORDONED_IN_BOOT) == _read_boot_id(node)
    is_ignored = group is None or recorded_reason in group.ignored_reasons
    lasts = is_cordoned and has_not_rebooted and not is_ignored
    return GpuFault(node=metadata["name"], reason=recorded_reason, is_contained=lasts, is_over=not lasts)


def build_cordon(node: Json, fault: GpuFault) -> Json:
    annotations: Json = {names.GPU_FAULT: fault.reason}
    if not node.get("spec", {}).get("unschedulable"):
        annotations[names.CORDONED_IN_BOOT] = _read_boot_id(node)
    return _build_patch(node, annotations, {"unschedulable": True})


def build_release(node: Json) -> Json:
    """A cordon that an operator set before the fault stays."""
    is_own_cordon = names.CORDONED_IN_BOOT in node["metadata"]["annotations"]
    annotations = dict.fromkeys([names.GPU_FAULT, names.CORDONED_IN_BOOT])
    return _build_patch(node, annotations, {"unschedulable": None} if is_own_cordon else {})


def _build_patch(node: Json, annotations: Json, spec: Json) -> Json:
    metadata = {"resourceVersion": node["metadata"]["resourceVersion"], "annotations": annotations}
    return {"metadata": metadata, "spec": spec}


def _read_boot_id(node: Json) -> str:
    return str(node.get("status", {}).get("nodeInfo", {}).get("bootID", ""))
