"""The pod and the settings of the capacity controller, whose code is in `pods/capacity/`."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ...catalog import prices
from ...config.values import Json
from ...manifests.names import ZONE_LABEL
from ...manifests.pods import config_volume, env, http_check, resources, server_pod, serving
from ...pods import capacity
from ...pods.capacity.names import CONTROLLER, NAMESPACE
from ..nodes.asg_tags import build_asg_pattern
from ..nodes.eks_nodes import EksGroup
from ..nodes.groups import Group
from ..nodes.pools import CAPACITY_TYPE_LABEL, Pool
from ..nodes.repair import describe_repaired_groups
from ..pods import Pods
from ..workloads import Workload
from .job_pod import DEFAULT_REQUESTS
from .kueue import build_flavor_prefix
from .teams import TeamPlan

PORT = 8080
# Dearer than any real node, so that a group of unknown price is woken after the others.
_UNKNOWN_PRICE = 1000.0


def list_modules() -> list[str]:
    return sorted(file.name for file in Path(capacity.__file__).parent.glob("*.py"))


def plan_controller(pods: Pods, groups: Mapping[str, Group]) -> Workload:
    command = ["python", "-m", "capacity", f"--listen=0.0.0.0:{PORT}"]
    if any(group.needs_scale_up for group in groups.values()):
        command.append("--ask-for-nodes")
    container = {
        "image": pods.images["python"],
        "command": command,
        "env": env({"PYTHONPATH": "/app"}),
        "resources": resources("50m", "64Mi", "512Mi"),
    } | serving(PORT, http_check("/healthz"))
    code = config_volume("code", CONTROLLER)
    code["configMap"]["items"] = [{"key": module, "path": f"capacity/{module}"} for module in list_modules()]
    spec = {"serviceAccountName": CONTROLLER, "priorityClassName": "system-cluster-critical"}
    pod = pods.server(server_pod(CONTROLLER, container, {"/app": code}, spec=spec), "python")
    # Two controllers at once could each evict jobs for the same waiting job.
    return Workload(name=CONTROLLER, pod=pod, path=("podSpec",), namespace=NAMESPACE, recreate_on_update=True)


def build_settings(groups: Mapping[str, Group], teams: Mapping[str, TeamPlan], eks_groups: Sequence[EksGroup]) -> Json:
    """What `pods/capacity/settings.py` reads."""
    with_topology = [group for group in groups.values() if group.levels and not group.system]
    plain = [group for group in groups.values() if not group.levels and not group.system]
    return {
        "groups": [_describe_group(group) for group in with_topology],
        "teams": {team.namespace: _describe_team(team) for team in teams.values()},
        "cluster_queues": [queue.cluster_queue for team in teams.values() for queue in team.team_queues],
        "default_requests": DEFAULT_REQUESTS,
        "repaired_groups": describe_repaired_groups(eks_groups),
        "plain_groups": [_describe_group(group) for group in plain],
        "plain_quotas": {team.namespace: _describe_quotas(team, with_topology=False) for team in teams.values()},
    }


def _describe_group(group: Group) -> Json:
    return {
        "name": group.name,
        "selector": group.selector,
        "flavor_prefix": build_flavor_prefix(group),
        "levels": group.levels,
        "tolerations": group.tolerations,
        "available": group.available,
        "max": group.max,
        "can_grow": group.min < group.max,
        "price": _find_price(group),
        # Most images do not run on Arm.
        "is_last_resort": group.instances[0].architecture == "arm64",
        "pools": [_describe_pool(pools, group) for pools in _merge_pools(group)],
    }


def _merge_pools(group: Group) -> list[list[Pool]]:
    """An existing group is one pool, unless the stack file says which Auto Scaling group is in which zone."""
    if all(pool.zone and (pool.prefix or pool.asg) for pool in group.pools):
        return [[pool] for pool in group.pools]
    return [group.pools]


def _describe_pool(pools: list[Pool], group: Group) -> Json:
    first = pools[0]
    labels = {key: value for key, value in first.labels.items() if all(pool.labels.get(key) == value for pool in pools)}
    telling_labels = {key: labels[key] for key in (ZONE_LABEL, CAPACITY_TYPE_LABEL) if key in labels}
    return {
        "name": first.name,
        "selector": group.selector | telling_labels,
        "labels": labels,
        "min": sum(pool.min for pool in pools),
        "max": sum(pool.max for pool in pools),
        "is_fallback": first.fallback,
        "asg_pattern": build_asg_pattern(pools),
    }


def _find_price(group: Group) -> float:
    """AWS bills a reservation whether or not its nodes run. Spot prices vary, so a spot group counts at list price."""
    if group.config.reservation:
        return 0.0
    return prices.hourly(group.instances[0].name) or _UNKNOWN_PRICE


def _describe_team(team: TeamPlan) -> Json:
    return {
        "name": team.name,
        "weight": team.config.weight,
        "reclaims": team.config.preemption.reclaim,
        "evicts_lower_priority": team.config.preemption.lower_priority,
        "max_run_seconds": team.max_run_seconds,
        "quotas": _describe_quotas(team, with_topology=True),
    }


def _describe_quotas(team: TeamPlan, *, with_topology: bool) -> Json:
    return {
        name: {"guaranteed": quota.guaranteed, "ceiling": quota.ceiling}
        for name, quota in team.quotas.items()
        if bool(quota.group.levels) == with_topology
    }
