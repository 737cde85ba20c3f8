"""Plans each entry of `nodeGroups`: its size, its zones, and what its nodes will look like.

The system group runs the platform's own pods. Every other group is a worker group, and runs the teams' jobs.
An existing group is in an `existingCluster`: the stack file describes its nodes, but the stack does not create them.
"""

from dataclasses import dataclass

from ...catalog.instances import Instance
from ...config.node_groups import NodeGroupConfig, Taint
from ...config.problems import Path, Problems
from ...config.stack import StackConfig
from ...config.values import Json
from ...manifests.names import ARCHITECTURE_LABEL, EFA, GPU, GROUP_LABEL, refuse_collisions, slug
from ...manifests.requests import Amounts, total
from ..cluster.control_plane import ClusterPlan
from . import capacity, efa, group_checks, local_disks, reservations, topology
from .hardware import find_instances
from .labels import plan_labels, plan_taints, predict_well_known_labels
from .machine import Machine, plan_default_machine
from .pools import Pool, plan_existing_pools, plan_new_pools


@dataclass(frozen=True, kw_only=True)
class Group:
    """One entry of `nodeGroups`, with its defaults filled in."""

    name: str
    config: NodeGroupConfig
    system: bool
    instances: list[Instance]
    """The group's instance types, which all have the same vCPUs and GPUs, and about the same memory."""
    min: int
    pools: list[Pool]
    machine: Machine
    labels: dict[str, str]
    taints: list[Taint]
    levels: list[str]
    """The node labels of the group's Kueue topology, widest first. Empty if the group has no topology."""
    allocatable: Amounts
    """What one node offers to all its pods, DaemonSets included."""
    available: Amounts
    """What one node has left for other pods once its DaemonSets run."""
    local_disks: bool
    """Whether pods' ephemeral storage is on the instance's NVMe disks instead of the root volume."""

    @property
    def path(self) -> Path:
        return ("nodeGroups", self.name)

    @property
    def max(self) -> int:
        return self.config.max

    @property
    def is_parked(self) -> bool:
        """A parked group keeps its queues, but has no nodes and no EKS node group."""
        return self.max == 0

    @property
    def gpus(self) -> int:
        """The number of GPUs on one node."""
        return self.instances[0].gpus

    @property
    def architecture(self) -> str:
        """As Kubernetes names it: `amd64` or `arm64`."""
        return self.pools[0].labels[ARCHITECTURE_LABEL]

    @property
    def has_own_device_plugin(self) -> bool:
        """Whether the nodes' image runs NVIDIA's device plugin itself, as Bottlerocket does."""
        return self.gpus > 0 and self.machine.is_bottlerocket

    @property
    def disk_gib(self) -> int:
        """The size of the EBS volume that holds a node's container images and pods."""
        return self.machine.disk_gib

    @property
    def ebs_gib(self) -> int:
        """The size of all of a node's EBS volumes, except those that take their size from a snapshot."""
        return sum(disk.get("ebs", {}).get("volumeSize", 0) for disk in self.machine.disks)

    @property
    def selector(self) -> dict[str, str]:
        """A nodeSelector for the group's nodes. An existing group lacks the platform's label, and uses `nodeLabel`."""
        if GROUP_LABEL in self.labels:
            return {GROUP_LABEL: self.labels[GROUP_LABEL]}
        return self.config.node_label

    @property
    def tolerations(self) -> list[Json]:
        return [{"key": taint.key, "operator": "Exists", "effect": taint.effect} for taint in self.taints]

    @property
    def needs_scale_up(self) -> bool:
        """Whether the capacity controller must ask Cluster Autoscaler for the group's nodes.

        With a topology, Kueue admits a job only onto nodes that exist. So the autoscaler never sees the unschedulable
        pod that would otherwise make it add a node.
        """
        return bool(self.levels) and self.min < self.max

    @property
    def largest_gang(self) -> int:
        """The most nodes that one job can get at once. A ProvisioningRequest grows only one Auto Scaling group."""
        return max(pool.max for pool in self.pools)


def plan_groups(
    stack: StackConfig,
    cluster: ClusterPlan,
    gpu_daemon: Amounts,
    problems: Problems,
    efa_daemon: Amounts | None,
    gpu_agents: Amounts,
) -> dict[str, Group]:
    """The groups by name, without those whose instance types are refused.

    `gpu_daemon` and `efa_daemon` are the resource requests of the two device plugins' pods. `gpu_agents` is the sum
    of the requests of the services' DaemonSets on a GPU node.
    """
    system_name = _find_system_group(stack, problems)
    refuse_collisions("node label", [(slug(name), ("nodeGroups", name)) for name in stack.node_groups], problems)
    agents = capacity.beyond_default_reserve(gpu_agents, stack.cluster.daemon_set_reserve)
    plugin_requests = {GPU: total([gpu_daemon, agents]), EFA: efa_daemon or {}}
    groups = {}
    for name in sorted(stack.node_groups):
        is_system = name == system_name
        if group := _plan_group(name, stack, cluster, problems, is_system=is_system, plugin_requests=plugin_requests):
            groups[name] = group
    group_checks.check_planned_groups(groups, stack, problems)
    return groups


def _find_system_group(stack: StackConfig, problems: Problems) -> str | None:
    """The group marked `system`, or else the only group that always has untainted on-demand nodes."""
    marked = sorted(name for name, config in stack.node_groups.items() if config.system)
    for name in marked[1:]:
        message = f"A stack has one system group, and `{marked[0]}` already has `system: true`."
        problems.error(("nodeGroups", name, "system"), message, fix="set `system: true` on only one node group.")
    if marked:
        return marked[0]
    always_on = [
        name
        for name, config in stack.node_groups.items()
        if config.min and config.max and not config.spot and not config.taints
    ]
    if len(always_on) == 1:
        return always_on[0]
    problems.error(
        ("nodeGroups",),
        "The stack has no system group: the node group that runs Cluster Autoscaler, Kueue and the servers.",
        fix="set `system: true` on one node group, or add core: {instanceType: m6i.xlarge, max: 3, system: true}.",
    )
    return None


def _plan_group(
    name: str,
    stack: StackConfig,
    cluster: ClusterPlan,
    problems: Problems,
    *,
    is_system: bool,
    plugin_requests: dict[str, Amounts],
) -> Group | None:
    config = stack.node_groups[name]
    path = ("nodeGroups", name)
    is_existing = stack.existing_cluster is not None

    min_nodes = _choose_min_nodes(stack, config, is_system=is_system)
    group_checks.check_min_nodes(config, path, problems, min_nodes=min_nodes, is_system=is_system)
    if not is_existing:
        group_checks.check_zones(config, cluster, path, problems)
    instances = find_instances(config.instance_type, stack, (*path, "instanceType"), problems)
    if not instances:
        return None
    efa.check(config, instances, path, problems)
    reservations.check(config, instances, path, problems, is_system=is_system)

    labels = plan_labels(name, config, instances[0], is_existing=is_existing)
    taints = plan_taints(config, instances[0], is_existing=is_existing)
    zones = _choose_zones(config, instances[0], cluster)
    plan_pools = plan_existing_pools if is_existing else plan_new_pools
    pools = plan_pools(
        name,
        config,
        min_nodes=min_nodes,
        zones=zones,
        labels=labels | predict_well_known_labels(instances, cluster.region),
    )

    machine = plan_default_machine(instances[0], disk_gib=config.disk_gib)
    if (config.node_group or config.launch_template) and not is_existing:
        from .native.context import GroupContext
        from .native.machine import plan_native_machine

        context = GroupContext(
            config=config,
            path=path,
            instances=instances,
            zones=zones,
            labels=labels,
            taints=taints,
            cluster=cluster,
            problems=problems,
        )
        machine = plan_native_machine(context)
    local_disks.check(config, instances, machine, path, problems)
    is_new_worker = not is_system and not is_existing
    local_gib = local_disks.choose_size_gib(config, instances, machine, use_by_default=is_new_worker)
    allocatable = _estimate_smallest_node(instances, machine, local_disk_gib=local_gib, has_efa=config.efa)
    plugins = [requests for device, requests in plugin_requests.items() if device in allocatable]
    if not is_existing:
        plugins.append(capacity.count_monitoring_agent(instances[0]))

    return Group(
        name=name,
        config=config,
        system=is_system,
        instances=instances,
        min=min_nodes,
        pools=pools,
        machine=machine,
        labels=labels,
        taints=taints,
        levels=topology.plan_levels(stack, config, instances, min_nodes=min_nodes),
        allocatable=allocatable,
        available=capacity.subtract_daemon_sets(allocatable, reserve=stack.cluster.daemon_set_reserve, plugins=plugins),
        local_disks=local_gib > 0,
    )


def _choose_min_nodes(stack: StackConfig, config: NodeGroupConfig, *, is_system: bool) -> int:
    if config.max == 0:
        return 0
    if config.min is not None:
        return config.min
    if not stack.scales(config):
        return config.max
    return 1 if is_system else 0


def _choose_zones(config: NodeGroupConfig, instance_type: Instance, cluster: ClusterPlan) -> list[str]:
    cluster_zones = [zone.name for zone in cluster.zones]
    if config.zones:
        zones = list(dict.fromkeys(config.zones))
    elif instance_type.gpus or config.efa or config.reservation:
        # A multi-node job needs its nodes close together, and a reservation is in one zone.
        zones = cluster_zones[:1]
    else:
        zones = cluster_zones
    # Each zone needs a maximum of at least one node. A parked group keeps one zone, which gives its nodes' labels.
    return zones[: max(config.max, 1)]


def _estimate_smallest_node(
    instances: list[Instance], machine: Machine, *, local_disk_gib: int, has_efa: bool
) -> Amounts:
    """The allocatable resources that a node has whichever of the group's instance types EC2 picks."""
    if machine.user_data is None:
        disk_gib = local_disk_gib or machine.disk_gib
        nodes = [capacity.estimate_allocatable(instance, disk_gib=disk_gib, efa=has_efa) for instance in instances]
    else:
        from .native.allocatable import estimate_allocatable

        nodes = [
            estimate_allocatable(instance, machine, machine.user_data, local_disk_gib=local_disk_gib, efa=has_efa)
            for instance in instances
        ]
    return {resource: min(node[resource] for node in nodes) for resource in nodes[0]}
