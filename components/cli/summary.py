"""What a stack gives, for people."""

from collections.abc import Sequence

from ..config.quantity import GI
from ..plan.capacity import Amounts
from ..plan.groups import Group
from ..plan.names import GPU
from ..plan.stack import Plan
from ..plan.teams import Quota


def summary(plan: Plan) -> str:
    cluster = plan.cluster
    zones = ", ".join(zone.name for zone in cluster.zones)
    groups = [_group_row(group) for group in sorted(plan.groups.values(), key=lambda group: not group.system)]
    shares = [
        (team.name, name, _amounts(quota.guaranteed), _borrowing(quota), team.lane_of(name).name)
        for team in plan.teams.values()
        for name, quota in team.quotas.items()
    ]
    queues = [
        (queue.name, queue.team.name if queue.team else "-", queue.group.name, _amounts(queue.requests))
        for queue in plan.queues
    ]
    addresses = list(plan.door.addresses.items()) if plan.door else []
    through_tunnel = " (through `ml-platform connect`)" if plan.door and plan.door.tunnel_port else ""
    idle = plan.idle_system_nodes
    sections = [
        f"Cluster {cluster.name}: Kubernetes {cluster.version} in {zones}",
        _table(("NODE GROUP", "TYPE", "NODES", "FOR PODS, PER NODE", "LARGEST GANG"), groups),
        _table(("TEAM", "NODE GROUP", "GUARANTEED", "BORROWS", "KUEUE QUEUE"), shares),
        _table(("CLEARML QUEUE", "TEAM", "NODE GROUP", "EACH TASK"), queues),
        _table(("SERVICE", f"ADDRESS{through_tunnel}"), addresses),
        f"The platform's own pods fit on {idle} system node{'s' * (idle > 1)}."
        + (" Every queue's pod fits a node, and can wake its group." if queues else ""),
    ]
    return "\n\n".join(filter(None, sections))


def _group_row(group: Group) -> tuple[str, ...]:
    types = "/".join(facts.name for facts in group.instances) + (" spot" if group.config.spot else "")
    nodes = group.largest_gang
    gang = f"{nodes} node{'s' * (nodes > 1)}" + (f", {nodes * group.gpus} GPU" if group.gpus else "")
    return group.name, types, f"{group.min}-{group.max}", _amounts(group.room), "(system)" if group.system else gang


def _borrowing(quota: Quota) -> str:
    if quota.borrow_limit is None:
        return "what is idle"
    return f"up to {_amounts(quota.borrow_limit)}" if any(quota.borrow_limit.values()) else "nothing"


def _amounts(amounts: Amounts) -> str:
    """Rounded down, so that any figure shown can be asked for."""
    gpus = f"{amounts[GPU]} GPU, " if GPU in amounts else ""
    return f"{gpus}{amounts.get('cpu', 0) // 10 / 100:g} CPU, {amounts.get('memory', 0) * 10 // GI / 10:g} GiB"


def _table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(head, *rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in (head, *rows))
    return "\n".join(lines) if rows else ""
