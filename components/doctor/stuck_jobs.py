"""Finds the jobs that have waited long in a queue, or hold their room without running."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from ..clients.findings import Finding, make_warning
from ..clients.kubectl import Kubectl
from ..clients.wording import format_count, format_duration
from ..config.problems import Path
from ..config.values import Json
from ..errors import PlatformError
from ..plan.scheduling.teams import TeamPlan
from ..plan.stack import Plan
from ..pods.capacity.objects import find_condition, is_true
from ..why import explain

PATH: Path = ("teams",)
_LONGEST_WAIT = timedelta(hours=1)
# Enough for a node to boot and pull a large image. Kueue gives up on the job's pods after 30 minutes.
_LONGEST_START = timedelta(minutes=15)
# Each explanation takes a dozen calls of kubectl.
_MOST_EXPLAINED = 5


@dataclass(frozen=True, kw_only=True)
class _StuckJob:
    team: TeamPlan
    target: str
    """As `ml-platform why` takes it, such as `job/train`."""
    state: str
    holds_room: bool
    duration: timedelta


def check_jobs(plan: Plan, kubectl: Kubectl, now: datetime) -> Iterator[Finding]:
    teams = {team.namespace: team for team in plan.teams.values()}
    stuck = [
        job
        for workload in kubectl.get("workloads.kueue.x-k8s.io", "--all-namespaces")
        if (team := teams.get(workload["metadata"]["namespace"])) and (job := _find_if_stuck(workload, team, now))
    ]
    if not stuck:
        yield (
            f"No job has waited in a queue for {format_duration(_LONGEST_WAIT)}, or held its room for "
            f"{format_duration(_LONGEST_START)} without running."
        )
    stuck.sort(key=lambda job: (job.holds_room, job.duration), reverse=True)
    for job in stuck[:_MOST_EXPLAINED]:
        message = f"{job.target} has {job.state} for {format_duration(job.duration)}. {_explain(job, kubectl)}"
        fix = f"tell the job's owner, who can follow it with `ml-platform why {job.target} -n {job.team.namespace}`."
        yield make_warning(job.team.path, message, fix=fix)
    if others := stuck[_MOST_EXPLAINED:]:
        message = f"The list leaves out {format_count(len(others), 'more job')} that may be stuck."
        yield make_warning(PATH, message, fix="list every job with `kubectl get workloads --all-namespaces`.")


def _find_if_stuck(workload: Json, team: TeamPlan, now: datetime) -> _StuckJob | None:
    owners = workload["metadata"].get("ownerReferences")
    if not owners or is_true(workload, "Finished"):
        return None

    def measure_since(*kinds: str) -> timedelta:
        times = [find_condition(workload, kind).get("lastTransitionTime") for kind in kinds]
        return now - datetime.fromisoformat(max(filter(None, times), default=workload["metadata"]["creationTimestamp"]))

    holds_room = is_true(workload, "QuotaReserved")
    if holds_room and is_true(workload, "Evicted"):
        state, duration = "kept its room since its eviction", measure_since("Evicted")
    elif holds_room and find_condition(workload, "PodsReady").get("status") == "False":
        state, duration = "held its room without running", measure_since("QuotaReserved", "PodsReady")
    elif not holds_room and workload["spec"].get("active", True):
        state, duration = "waited in its queue", measure_since("QuotaReserved")
    else:
        return None
    if duration < (_LONGEST_START if holds_room else _LONGEST_WAIT):
        return None
    target = f"{owners[0]['kind'].lower()}/{owners[0]['name']}"
    return _StuckJob(team=team, target=target, state=state, holds_room=holds_room, duration=duration)


def _explain(job: _StuckJob, kubectl: Kubectl) -> str:
    try:
        return " ".join(explain(kubectl, job.target, namespace=job.team.namespace).split("\n"))
    except PlatformError as error:
        # The job may have been deleted meanwhile.
        return str(error)
