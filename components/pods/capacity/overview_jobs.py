"""Lists every team's running and waiting jobs, on groups with a topology and without."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from . import quotas
from .amounts import Amounts, Json, count_fitting, plus
from .decide import Decision
from .model import Cluster, Job, JobState
from .names import GPU, SUBMISSION_LABEL
from .objects import find_condition, is_true, read_time
from .owners import read_owner
from .planning import Prospect
from .report import find_places
from .settings import Group, Settings, Team
from .state import JOBS, PODS, WORKLOADS, State
from .workloads import read_workload

_WAITS_FOR = {
    Prospect.HAS_ROOM: "kueue",
    Prospect.BOOTING: "nodes",
    Prospect.EVICTING: "eviction",
    Prospect.BLOCKED: "room",
}


class JobRow(NamedTuple):
    """All that other teams learn of a job. Never add a command, a variable or an image."""

    name: str
    kind: str
    team: str
    owner: str | None
    submission: str | None
    state: str
    groups: list[str]
    pods: int
    gpus: int
    millicores: int
    submitted_at: int
    started_at: int | None
    place: int | None
    waits_for: str | None


@dataclass(frozen=True, kw_only=True)
class ListedJob:
    job: Job
    uses: dict[str, Amounts] = field(default_factory=dict)
    """What an admitted job has of each group."""
    wanted_groups: frozenset[str] = frozenset()
    """The groups on which a waiting job could start."""
    place: int | None = None
    waits_for: str | None = None


def list_jobs(state: State, cluster: Cluster, plain: Cluster, decision: Decision) -> list[ListedJob]:
    """Holds are in no team's namespace, so they are not among these."""
    workloads = state.objects[WORKLOADS]
    all_groups = replace(cluster.settings, groups=cluster.settings.groups | plain.settings.groups)
    listed = [
        ListedJob(job=job, uses=_add_up_uses(job, workloads[job.namespace, job.name], all_groups))
        for job in cluster.jobs
        if job.state != JobState.WAITING
    ]
    listed += _list_topology_lines(cluster.settings, decision)
    listed += _list_plain_lines(state, plain)

    # The jobs that are left are in no line: their queue is closed or missing, or Kueue will try them again later.
    seen = {(entry.job.namespace, entry.job.name) for entry in listed}
    for key, manifest in workloads.items():
        if key not in seen and key[0] in cluster.settings.teams and not is_true(manifest, "Finished"):
            # Without its status, a Workload reads as waiting unless it has been deactivated or deleted.
            workload = read_workload(manifest | {"status": {}}, cluster.settings.default_requests)
            if workload:
                listed.append(ListedJob(job=workload.job))
    return listed


def _add_up_uses(job: Job, workload: Json, settings: Settings) -> dict[str, Amounts]:
    """Kueue can run each pod set of a job on another group."""
    pod_set_names = [pod_set["name"] for pod_set in workload["spec"]["podSets"]]
    uses: dict[str, Amounts] = {}
    for assignment in workload["status"].get("admission", {}).get("podSetAssignments", []):
        pod_set = job.pod_sets[pod_set_names.index(assignment["name"])]
        flavor = next(iter(assignment.get("flavors", {}).values()), "")
        if pod_set.count and (group := settings.find_group_of_flavor(flavor)):
            uses[group.name] = plus(uses.get(group.name, {}), pod_set.requests, pod_set.count)
    return uses


def _list_topology_lines(settings: Settings, decision: Decision) -> Iterator[ListedJob]:
    for verdict, groups, place in find_places(settings, decision):
        if groups:
            yield ListedJob(job=verdict.job, wanted_groups=groups, place=place, waits_for=_WAITS_FOR[verdict.prospect])
        else:
            yield ListedJob(job=verdict.job)


def _list_plain_lines(state: State, plain: Cluster) -> Iterator[ListedJob]:
    """Without a topology, each ClusterQueue has a line of its own, which Kueue takes by priority and then by age."""

    def rank(job: Job) -> tuple[int, float, str]:
        return -job.priority, _find_time_queued(job, state.objects[WORKLOADS][job.namespace, job.name]), job.name

    lengths: Counter[str] = Counter()
    for job in sorted((job for job in plain.jobs if job.state == JobState.WAITING and job.groups), key=rank):
        cluster_queue = plain.queues[job.namespace, job.groups[0]].cluster_queue
        lengths[cluster_queue] += 1
        team = plain.settings.teams[job.namespace]
        groups = frozenset(name for name in job.groups if _could_start(job, plain.settings.groups[name], team))
        if groups:
            yield ListedJob(job=job, wanted_groups=groups, place=lengths[cluster_queue], waits_for="room")
        else:
            yield ListedJob(job=job)


def _find_time_queued(job: Job, workload: Json) -> float:
    """A job whose pods did not become ready counts as new from the time of its eviction."""
    eviction = find_condition(workload, "Evicted")
    if eviction.get("status") == "True" and eviction.get("reason") == "PodsReadyTimeout":
        return read_time(eviction["lastTransitionTime"])
    return job.created_at


def _could_start(job: Job, group: Group, team: Team) -> bool:
    """Whether the group could take some of the job's pods if no other job ran."""
    return quotas.is_within_ceiling(team, group, {}, job.requests) and any(
        count_fitting(pod_set.requests, group.available)
        and all(pod_set.node_selector.get(key, value) == value for key, value in group.selector.items())
        for pod_set in job.pod_sets
    )


def describe_job(listed: ListedJob, state: State, settings: Settings) -> JobRow:
    job = listed.job
    workload = state.objects[WORKLOADS][job.namespace, job.name]
    # People know a job by the object that they made. A pod group has no such object, and goes by its first pod.
    references = workload["metadata"].get("ownerReferences") or [{"kind": "Workload", "name": job.name}]
    kind, name = references[0]["kind"], references[0]["name"]
    templates = [pod_set["template"] for pod_set in workload["spec"]["podSets"]]
    owners = [_find_owner_of_object(state, kind, job.namespace, name), *map(read_owner, templates)]
    return JobRow(
        name=name,
        kind=kind,
        team=settings.teams[job.namespace].name,
        owner=next(filter(None, owners), None),
        submission=templates[0].get("metadata", {}).get("labels", {}).get(SUBMISSION_LABEL),
        state=_name_state(job),
        groups=sorted(listed.uses or listed.wanted_groups),
        pods=sum(pod_set.count * pod_set.requests["pods"] for pod_set in job.pod_sets),
        gpus=job.requests.get(GPU, 0),
        millicores=job.requests.get("cpu", 0),
        submitted_at=int(job.created_at),
        started_at=int(job.started_at) or None,
        place=listed.place,
        waits_for=listed.waits_for,
    )


def _find_owner_of_object(state: State, kind: str, namespace: str, name: str) -> str | None:
    """Kueue copies the annotations of a pod template into the Workload, but not those of a Job or of a pod."""
    if kind == "Job":
        return state.objects[JOBS].get((namespace, name))
    pod = state.objects[PODS].get((namespace, name)) if kind == "Pod" else None
    return pod.owner if pod else None


def _name_state(job: Job) -> str:
    if job.state == JobState.WAITING:
        return "waiting"
    if job.state == JobState.LEAVING:
        return "stopping"
    return "starting" if job.lacks_pods or not job.started_at else "running"
