"""Counts each worker group's GPUs, or its CPUs if it has no GPUs, by what they are doing."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from .amounts import Amounts, Json, plus
from .decide import Decision
from .model import Cluster, Node, NodeState
from .names import GPU
from .pools import PoolState, assess_pool
from .quantities import parse_amounts
from .settings import Group
from .state import NODES, PODS, State


def choose_resource(group: Group) -> str:
    return GPU if group.available.get(GPU) else "cpu"


def describe_groups(state: State, cluster: Cluster, plain: Cluster, decision: Decision, now: float) -> list[Json]:
    pools = decision.pools | _assess_plain_pools(plain, now)
    counter = _NodeCounter(state, cluster, decision)
    nodes = [*cluster.nodes, *plain.nodes]
    groups = cluster.settings.groups | plain.settings.groups
    return [
        _describe_group(group, [node for node in nodes if node.group == name], pools, counter)
        for name, group in groups.items()
    ]


def _assess_plain_pools(plain: Cluster, now: float) -> dict[str, PoolState]:
    """The autoscaler grows these pools without a request, so only its own report tells of nodes that boot."""
    return {
        pool.name: assess_pool(
            pool,
            [node for node in plain.nodes if node.pool == pool.name],
            request=None,
            report=plain.reports.get(pool.name),
            last_failure=None,
            now=now,
        )
        for group in plain.settings.groups.values()
        for pool in group.pools
    }


class _NodeCounter:
    """Knows what the pods and the holds take of each node."""

    def __init__(self, state: State, cluster: Cluster, decision: Decision) -> None:
        self._manifests = state.objects[NODES]
        self._of_all_pods: dict[str | None, Amounts] = defaultdict(dict)
        self._of_jobs: dict[str | None, Amounts] = defaultdict(dict)
        for pod in state.objects[PODS].values():
            if pod.node:
                self._of_all_pods[pod.node] = plus(self._of_all_pods[pod.node], pod.requests)
            # In an existing cluster, a pod of no team may have a GPU too.
            if pod.node and (pod.namespace in cluster.settings.teams or GPU in pod.requests):
                self._of_jobs[pod.node] = plus(self._of_jobs[pod.node], pod.requests)

        self._of_holds: dict[str, Amounts] = defaultdict(dict)
        waiting = {verdict.job.uid: verdict.job for verdict in decision.verdicts}
        for hold in decision.holds:
            if job := waiting.get(hold.job_uid):
                for spot in hold.placement:
                    requests = job.pod_sets[spot.pod_set].requests
                    self._of_holds[spot.node] = plus(self._of_holds[spot.node], requests, spot.pods)

    def count(self, node: Node, group: Group) -> dict[str, int]:
        resource = choose_resource(group)
        in_use = self._of_jobs[node.object_name].get(resource, 0)
        rest = max(group.available[resource] - in_use, 0)
        if node.is_being_removed:
            return {"inUse": in_use}
        if node.state == NodeState.STARTING:
            return {"inUse": in_use, "booting": rest}
        if node.state != NodeState.READY:
            return {"inUse": in_use, "unusable": rest}
        allocatable = parse_amounts(self._manifests["", node.object_name or ""]["status"].get("allocatable", {}))
        unrequested = allocatable.get(resource, 0) - self._of_all_pods[node.object_name].get(resource, 0)
        idle = max(min(rest, unrequested), 0)
        # A hold also covers room that an evicted job has not left yet.
        held = min(self._of_holds[node.name].get(resource, 0), idle)
        return {"inUse": in_use, "free": idle - held, "held": held}


def _describe_group(group: Group, nodes: list[Node], pools: Mapping[str, PoolState], counter: _NodeCounter) -> Json:
    resource = choose_resource(group)
    per_node = group.available[resource]
    own_pools = [pools[pool.name] for pool in group.pools]
    ordered = sum(pool.ordered for pool in own_pools)
    counts = Counter({"inUse": 0, "free": 0, "held": 0, "booting": ordered * per_node, "unusable": 0})
    for node in nodes:
        counts.update(counter.count(node, group))
    size = ordered + sum(not node.is_being_removed for node in nodes)
    return {
        "name": group.name,
        "resource": resource,
        **counts,
        "available": max(group.max - size, 0) * per_node if group.can_grow else 0,
        "max": group.max * per_node,
        "cannotLaunch": all(pool.problem for pool in own_pools),
    }
