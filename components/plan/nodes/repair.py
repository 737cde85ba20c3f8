"""Decides which node groups EKS repairs by itself, and which faults it must leave alone.

EKS's node monitoring agent reports a fault as a condition of the node, with a reason. Node repair then reboots or
replaces the node. The capacity controller reads the same settings, and moves jobs off the node at once.
"""

from collections.abc import Sequence
from dataclasses import replace

from ...config.values import Json
from ...manifests.names import GROUP_LABEL
from ...pods.capacity.names import GPU_CONDITION
from ..workloads import Workload
from . import placement
from .eks_nodes import EksGroup, EksPool

_CONFIG = "nodeRepairConfig"
_OVERRIDES = "nodeRepairConfigOverrides"
# Each is a condition and a reason, from the EKS user guide's page "Detect node health issues".
_NOT_REPAIRED = (
    # A job's own bug causes these, as by reading past the end of an array. Agents before v1.6.4 report them as faults.
    (GPU_CONDITION, "NvidiaXID13Error"),
    (GPU_CONDITION, "NvidiaXID31Error"),
    # A job that starts too many processes, or whose process will not exit, causes these.
    ("KernelReady", "ForkFailedOutOfPIDs"),
    ("ContainerRuntimeReady", "PodStuckTerminating"),
    # The agent cannot reach its own DCGM server, which says nothing about the GPUs. A new node would report it too.
    (GPU_CONDITION, "DCGMError"),
    # The agent reports this for good if the VPC CNI starts before kube-proxy, though the node's network then works.
    # See aws/eks-node-monitoring-agent#215.
    ("NetworkingReady", "IPAMDNotReady"),
)
# The reason for a GPU that has fallen off the bus can change from XID 79 to this one, which EKS would leave alone.
_REPLACED = ((GPU_CONDITION, "DCGMHealthCode120"),)


def with_node_repair(groups: Sequence[EksGroup], servers: Sequence[Workload]) -> list[EksGroup]:
    """Turning repair on or off changes a node group in place, and replaces no node."""
    pods_with_data = [each.pod["spec"] for each in servers if each.server and each.server.keeps_node_for]

    def plan_pool(group: EksGroup, planned: EksPool) -> EksPool:
        # A replaced node takes its disk with it.
        holds_data = any(not placement.mismatch(pod, planned.pool.labels) for pod in pods_with_data)
        written = planned.node_group.get(_CONFIG, {})
        if group.system and not written:
            return planned
        config = {"enabled": not group.system and not holds_data} | written
        if config["enabled"]:
            config[_OVERRIDES] = _merge_overrides(written.get(_OVERRIDES, []))
        return replace(planned, node_group=planned.node_group | {_CONFIG: config})

    return [replace(group, pools=[plan_pool(group, planned) for planned in group.pools]) for group in groups]


def _merge_overrides(written: list[Json]) -> list[Json]:
    """The user's override of a reason replaces the platform's, and the platform's others stay."""
    overridden = {(each.get("nodeMonitoringCondition"), each.get("nodeUnhealthyReason")) for each in written}
    defaults = [
        {
            "nodeMonitoringCondition": condition,
            "nodeUnhealthyReason": reason,
            "repairAction": action,
            # The shortest time that EKS allows. EKS requires a time even if there is nothing to wait for.
            "minRepairWaitTimeMins": 10,
        }
        for action, faults in (("NoAction", _NOT_REPAIRED), ("Replace", _REPLACED))
        for condition, reason in faults
        if (condition, reason) not in overridden
    ]
    return [*written, *defaults]


def describe_repaired_groups(groups: Sequence[EksGroup]) -> list[Json]:
    """For the capacity controller's settings: the worker groups with repair, and the GPU faults that each ignores."""
    described = []
    for group in groups:
        configs = [planned.node_group.get(_CONFIG, {}) for planned in group.pools]
        if group.system or not configs or not all(config.get("enabled") for config in configs):
            continue
        ignored = [
            override.get("nodeUnhealthyReason")
            for override in configs[0][_OVERRIDES]
            if override.get("nodeMonitoringCondition") == GPU_CONDITION and override.get("repairAction") == "NoAction"
        ]
        described.append({"selector": {GROUP_LABEL: group.name}, "ignored_reasons": ignored})
    return described
