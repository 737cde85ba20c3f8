"""What a stack costs in a month, idle and full, and the EC2 quotas that it needs."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from ..catalog import prices, versions
from ..catalog.vcpu_quotas import VcpuQuota, vcpu_quota
from ..config import quantity
from ..config.prices import PricesConfig
from .nodes import rolls
from .nodes.groups import Group
from .stack import Plan


@dataclass(frozen=True)
class Cost:
    """In US dollars a month."""

    item: str
    idle: float
    ceiling: float
    unpriced: tuple[str, ...] = ()
    """Types with no price. They count as nothing, so the figures are then too low."""


def costs(plan: Plan) -> list[Cost]:
    nodes = [_nodes(group, plan) for group in sorted(plan.groups.values(), key=lambda group: not group.system)]
    cluster = [] if plan.stack.existing_cluster else list(_cluster(plan))
    return [*nodes, *cluster, *_storage(plan)]


def total(parts: list[Cost]) -> Cost:
    unpriced = sorted({name for part in parts for name in part.unpriced})
    return Cost("total", sum(part.idle for part in parts), sum(part.ceiling for part in parts), tuple(unpriced))


def vcpu_quotas(plan: Plan, *, while_rolling: bool = True) -> dict[VcpuQuota, int]:
    """The vCPU quotas that let every group reach its max at once, and then start the spare nodes of a roll.

    A group's types may be of several families, and any may be used.
    """
    spare_nodes = {
        planned.pool.name: rolls.spare_nodes(planned.pool, planned.node_group["updateConfig"])
        for group in plan.eks_groups
        for planned in group.pools
        if while_rolling
    }
    needed: Counter[VcpuQuota] = Counter()
    for group in plan.groups.values():
        # Capacity blocks do not count against these quotas, and a parked group starts no node.
        if group.config.capacity_block or group.is_parked:
            continue
        for pool in group.pools:
            for quota in {vcpu_quota(facts.name, pool.spot) for facts in group.instances}:
                needed[quota] += (pool.max + spare_nodes.get(pool.name, 0)) * group.instances[0].vcpus
    return dict(sorted(needed.items(), key=lambda item: item[0].name))


def _nodes(group: Group, plan: Plan) -> Cost:
    """Priced at the dearest of the group's types, with its disks. A spot node with no price counts as on demand."""
    own = plan.stack.prices
    disk = disks_monthly_price(group, own)
    unpriced: set[str] = set()

    def monthly_price(*, spot: bool) -> float:
        hourly = {facts.name: hourly_price(facts.name, own, spot=spot) for facts in group.instances}
        unpriced.update(name for name, price in hourly.items() if price is None)
        return max(price or 0 for price in hourly.values()) * prices.HOURS_A_MONTH + disk

    usual = monthly_price(spot=group.config.spot)
    # The teams' quotas stop at `max` nodes, whether those are spot or fallback nodes.
    dearest = max(usual, monthly_price(spot=False)) if group.config.on_demand_fallback else usual
    if group.config.reservation:
        # Reserved capacity is paid for whether or not it is used.
        idle_nodes = group.max
    elif group.system:
        idle_nodes = plan.idle_system_nodes
    else:
        idle_nodes = group.min
    return Cost(f"{group.name} nodes", idle_nodes * usual, group.max * dearest, tuple(sorted(unpriced)))


def _cluster(plan: Plan) -> Iterator[Cost]:
    own, hours = plan.stack.prices, prices.HOURS_A_MONTH
    support = versions.KUBERNETES_MINORS.get(plan.cluster.version)
    if support is not None and support[0] < date.today():
        yield _flat("EKS, extended support", _own_or_listed(own.cluster, prices.CLUSTER_IN_EXTENDED_SUPPORT) * hours)
    else:
        yield _flat("EKS", _own_or_listed(own.cluster, prices.CLUSTER) * hours)
    if not plan.stack.network.vpc_id:
        gateways = len(plan.cluster.zones) if plan.stack.network.nat_per_zone else 1
        yield _flat("NAT", gateways * _own_or_listed(own.nat_gateway, prices.NAT_GATEWAY) * hours)
    if plan.ingress:
        yield _flat("load balancer", _own_or_listed(own.load_balancer, prices.LOAD_BALANCER) * hours)


def _storage(plan: Plan) -> Iterator[Cost]:
    own = plan.stack.prices
    volume_gibibytes = 0
    for workload in plan.service_workloads:
        if workload.volume_size:
            volumes = 2 if workload.staging_claim else 1
            volume_gibibytes += volumes * quantity.gibibytes(workload.volume_size)
    if volume_gibibytes:
        yield _flat("servers' volumes", volume_gibibytes * _own_or_listed(own.volume, prices.VOLUME))

    for service in plan.services.values():
        for database in service.databases:
            hourly = hourly_price(database.instance_class, own, spot=False)
            storage = database.gibibytes * _own_or_listed(own.database_storage, prices.DATABASE_STORAGE)
            instances = 2 if database.multi_az else 1
            monthly = instances * ((hourly or 0) * prices.HOURS_A_MONTH + storage)
            yield Cost("RDS", monthly, monthly, unpriced=(database.instance_class,) if hourly is None else ())


def disks_monthly_price(group: Group, own: PricesConfig) -> float:
    """Of one node's EBS volumes."""
    return group.ebs_gib * _own_or_listed(own.volume, prices.VOLUME)


def hourly_price(name: str, own: PricesConfig, *, spot: bool) -> float | None:
    """The stack file's price of an instance type, or else the list price."""
    if spot and name in own.spot:
        return own.spot[name]
    return own.instances.get(name, prices.hourly(name))


def _own_or_listed(own: float | None, listed: float) -> float:
    return listed if own is None else own


def _flat(item: str, monthly: float) -> Cost:
    return Cost(item, idle=monthly, ceiling=monthly)
