"""The part of the controller's status that `ml-platform why` and `doctor` read. So may every team's members.

It covers the groups that have a topology, and knows a waiting job by the UID of its Workload. `overview` has the rest.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from . import quotas
from .amounts import Amounts, Json, plus, total
from .budget import REPORT_BYTES, take_what_fits
from .decide import Decision
from .model import Cluster, JobState, NodeState
from .planning import Verdict
from .settings import Group, Settings

HEARTBEAT_SECONDS = 20
"""The status is written at least this often, even if nothing has changed."""
MAX_JOBS = 2000
"""Jobs further back in the line are only counted."""


def build_status(cluster: Cluster, decision: Decision) -> Json:
    groups = cluster.settings.groups
    status = {
        "groups": {name: _describe_group(group, cluster, decision) for name, group in groups.items()},
        "waitingJobs": len(decision.verdicts),
    }
    waiting = islice(_describe_waiting_jobs(cluster.settings, decision), MAX_JOBS)
    return status | {"waiting": dict(take_what_fits(waiting, beside=status, max_bytes=REPORT_BYTES))}


def _describe_group(group: Group, cluster: Cluster, decision: Decision) -> Json:
    # The autoscaler cordons a node that it removes. That is no fault, and nobody should uncordon the node.
    nodes = [node for node in cluster.nodes if node.group == group.name and not node.is_being_removed]
    unusable = [node for node in nodes if node.state == NodeState.UNUSABLE]
    pools = {}
    for pool in group.pools:
        state, report = decision.pools[pool.name], cluster.reports.get(pool.name)
        pools[pool.name] = {
            "max": pool.max,
            "size": state.size,
            "booting": state.starting + state.ordered,
            "isUnanswered": bool(state.request and not state.request.answered_at),
            "problem": state.problem,
            "error": report.backoff if report else None,
        }
    teams = {}
    given_room = [verdict.job for verdict in decision.verdicts if verdict.group == group.name]
    for namespace, team in cluster.settings.teams.items():
        jobs = [job for job in cluster.jobs if job.namespace == namespace]
        running = [job for job in jobs if job.state == JobState.RUNNING and job.groups == (group.name,)]
        if group.name in team.quotas:
            teams[team.name] = {
                "namespace": namespace,
                "runningJobs": len(running),
                "used": total(job.requests for job in running),
                "held": _add_up_holds(group, namespace, decision),
                # All that the team's jobs need which are about to start, whether or not they have a hold.
                "starting": total(job.requests for job in given_room if job.namespace == namespace),
                "guaranteed": team.quotas[group.name].guaranteed,
                "ceiling": team.quotas[group.name].ceiling,
                "reclaims": team.reclaims,
            }
    return {
        "max": group.max,
        "canGrow": group.can_grow,
        "available": group.available,
        "ready": sum(node.state == NodeState.READY for node in nodes),
        "cordoned": sorted(node.name for node in nodes if node.is_cordoned),
        # Those of the cordoned nodes that have a GPU fault.
        "faulty": sorted(node.name for node in nodes if node.is_cordoned and node.has_gpu_fault),
        "broken": sorted(node.name for node in unusable if not node.is_cordoned),
        # kubectl needs the name of the Node object, which can differ from the hostname that Kueue goes by.
        "objectNames": {node.name: node.object_name for node in unusable if node.object_name not in (None, node.name)},
        "pools": pools,
        "teams": teams,
    }


def _add_up_holds(group: Group, namespace: str, decision: Decision) -> Amounts:
    """The room that is kept for the team's waiting jobs. A hold covers only the nodes that have joined the cluster."""
    waiting = {verdict.job.uid: verdict.job for verdict in decision.verdicts if verdict.job.namespace == namespace}
    held: Amounts = {}
    for hold in decision.holds:
        if hold.group == group.name and hold.job_uid in waiting:
            for spot in hold.placement:
                held = plus(held, waiting[hold.job_uid].pod_sets[spot.pod_set].requests, spot.pods)
    held.pop("pods", None)
    return held


def find_places(settings: Settings, decision: Decision) -> Iterator[tuple[Verdict, frozenset[str], int]]:
    """Each waiting job, the groups that could take it, and its place in line.

    The place counts the jobs that could take one of the same groups and get their turn first.
    """
    rivals_seen: Counter[frozenset[str]] = Counter()
    for verdict in decision.verdicts:
        groups = _list_wanted_groups(settings, verdict)
        ahead = sum(count for other_groups, count in rivals_seen.items() if other_groups & groups)
        rivals_seen[groups] += 1
        yield verdict, groups, ahead + 1


def _describe_waiting_jobs(settings: Settings, decision: Decision) -> Iterator[tuple[str, Json]]:
    held = {hold.job_uid for hold in decision.holds}
    for verdict, _, place in find_places(settings, decision):
        entry: Json = {"place": place, "prospect": verdict.prospect}
        if verdict.group:
            entry |= {
                "group": verdict.group,
                "bootingNodes": verdict.booting_nodes,
                "victims": len(verdict.victims),
                "hasHold": verdict.job.uid in held,
            }
        else:
            entry["obstacles"] = verdict.obstacles
        yield verdict.job.uid, entry


def _list_wanted_groups(settings: Settings, verdict: Verdict) -> frozenset[str]:
    """A job that can never start on a group is not in that group's line."""
    if verdict.group:
        return frozenset([verdict.group])
    team = settings.teams[verdict.job.namespace]
    return frozenset(
        name
        for name, obstacle in verdict.obstacles.items()
        if obstacle.can_pass and quotas.is_within_ceiling(team, settings.groups[name], {}, verdict.job.requests)
    )
