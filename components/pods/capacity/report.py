"""The status that the controller publishes. `ml-platform why` and `doctor` read it, and so may every team's members.

It names teams and nodes, but no job: a waiting job appears only by the UID of its Workload.
"""

from collections import Counter

from . import quotas
from .amounts import Amounts, Json, plus, total
from .decide import Decision
from .model import Cluster, JobState, NodeState
from .planning import Verdict
from .settings import Group, Settings

HEARTBEAT_SECONDS = 20
"""The status is written at least this often, even if nothing has changed."""
MAX_JOBS = 2000
"""A ConfigMap holds 1 MiB. Jobs further back in the line are only counted."""


def build_status(cluster: Cluster, decision: Decision) -> Json:
    groups = cluster.settings.groups
    return {
        "groups": {name: _describe_group(group, cluster, decision) for name, group in groups.items()},
        "waitingJobs": len(decision.verdicts),
        "waiting": _describe_waiting_jobs(cluster.settings, decision),
    }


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


def _describe_waiting_jobs(settings: Settings, decision: Decision) -> Json:
    """A job's `place` counts the jobs that could take the same group and get their turn first."""
    held = {hold.job_uid for hold in decision.holds}
    rivals_seen: Counter[frozenset[str]] = Counter()
    described = {}
    for verdict in decision.verdicts[:MAX_JOBS]:
        groups = _list_wanted_groups(settings, verdict)
        ahead = sum(count for other_groups, count in rivals_seen.items() if other_groups & groups)
        rivals_seen[groups] += 1
        entry: Json = {"place": ahead + 1, "prospect": verdict.prospect}
        if verdict.group:
            entry |= {
                "group": verdict.group,
                "bootingNodes": verdict.booting_nodes,
                "victims": len(verdict.victims),
                "hasHold": verdict.job.uid in held,
            }
        else:
            entry["obstacles"] = verdict.obstacles
        described[verdict.job.uid] = entry
    return described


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
