"""Explains why Kueue has not reserved quota for a workload.

Each explanation continues a sentence that starts with the job's name, as in "Job team-vision/train is waiting ...".
"""

from dataclasses import dataclass

from ..config.quantity import to_int
from ..config.values import Json
from ..manifests.names import QUEUE_LABEL
from ..pods.capacity.objects import find_condition, is_true
from . import room, sizes
from .facts import (
    Facts,
    find_by_name,
    format_amount,
    get_condition_message,
    is_false,
    list_flavor_quotas,
    list_names,
)

_STARTS_LATER = "The job starts when other jobs end."


def explain_missing_quota(facts: Facts, workload: Json) -> str:
    if explanation := _explain_unusable_queue(facts, workload):
        return explanation
    if explanation := sizes.explain_oversized_pod(facts, facts.candidate_groups):
        return explanation
    if is_true(workload, "WaitingForReplacementPods"):
        return "is out of the queue until the missing pods of its pod group are created again."
    if is_false(workload, "Requeued"):
        requeue_at = workload["status"].get("requeueState", {}).get("requeueAt")
        when = f"at {requeue_at}" if requeue_at else "shortly"
        return f"is out of the queue for now, and Kueue will try it again {when}."
    if any(group.has_topology for group in facts.offered_groups):
        return room.explain_wait(facts, workload)

    kueue_message = get_condition_message(workload, "QuotaReserved")
    if "Pending the preemption" in kueue_message:
        return "is next: Kueue is preempting lower-priority or borrowing jobs to free quota. Wait for them to exit."
    return _explain_quota_shortage(facts, workload) or _explain_kueue_message(facts, workload, kueue_message)


def _explain_unusable_queue(facts: Facts, workload: Json) -> str | None:
    queue_name = workload["spec"].get("queueName")
    local_queue = find_by_name(facts.local_queues, queue_name)
    if facts.local_queues is not None and local_queue is None:
        return (
            f"names queue {queue_name}, which does not exist. Set the label {QUEUE_LABEL} to one of the namespace's "
            f"queues: {', '.join(list_names(facts.local_queues)) or 'none'}."
        )
    for queue in (facts.cluster_queue, local_queue):
        if queue and find_condition(queue, "Active") and not is_true(queue, "Active"):
            return f"is in queue {queue_name}, which is closed: {get_condition_message(queue, 'Active')}. Ask an admin."
    return None


def _describe_place(facts: Facts, workload: Json) -> str:
    """Kueue takes a ClusterQueue's jobs by priority and then by age, whichever LocalQueue they came through."""
    cluster_queues = {queue["metadata"]["name"]: queue["spec"]["clusterQueue"] for queue in facts.local_queues or ()}

    def find_queue(candidate: Json) -> str:
        name = candidate["spec"].get("queueName", "")
        return str(cluster_queues.get(name, name))

    ahead = [
        other
        for other in facts.team_workloads
        if _is_in_line(other) and find_queue(other) == find_queue(workload) and _rank(other) < _rank(workload)
    ]
    return f"The job is number {len(ahead) + 1} in line in its team's queue."


def _is_in_line(workload: Json) -> bool:
    is_out = workload["spec"].get("active") is False or is_false(workload, "Requeued")
    return not (is_out or is_true(workload, "QuotaReserved") or is_true(workload, "Finished"))


def _rank(workload: Json) -> tuple[int, str, str]:
    """A job whose pods did not become ready counts as new from the time of its eviction."""
    eviction = find_condition(workload, "Evicted")
    has_timed_out = is_true(workload, "Evicted") and eviction.get("reason") == "PodsReadyTimeout"
    queued_at = eviction["lastTransitionTime"] if has_timed_out else workload["metadata"]["creationTimestamp"]
    return -workload["spec"].get("priority", 0), queued_at, workload["metadata"]["name"]


def _explain_kueue_message(facts: Facts, workload: Json, message: str) -> str:
    if "insufficient unused quota" in message:
        return f"is waiting for quota: {message}. {_describe_place(facts, workload)} {_STARTS_LATER}"
    if "topology" in message:
        return f"has enough quota, but no nodes have room for it yet: {message}. {_describe_place(facts, workload)}"
    if message:
        return f"cannot be admitted from queue {workload['spec']['queueName']}: {message}. Change the job or its queue."
    return (
        f"is queued, and Kueue has not evaluated it yet. {_describe_place(facts, workload)} "
        "If the wait lasts, ask an admin to check the namespace kueue-system."
    )


@dataclass(frozen=True, kw_only=True)
class _QuotaEntry:
    """What a ClusterQueue or a Cohort says about one resource of one flavor."""

    nominal: int
    used: int
    lending_limit: int | None
    borrowing_limit: int | None


def _read_quota_entry(queue_or_cohort: Json, *, flavor: str, resource: str) -> _QuotaEntry:
    def read(flavors: list[Json], field: str) -> int | None:
        for listed_flavor in flavors:
            for entry in listed_flavor["resources"]:
                if (listed_flavor["name"], entry["name"]) == (flavor, resource) and entry.get(field) is not None:
                    return to_int(resource, str(entry[field]))
        return None

    quotas = list_flavor_quotas(queue_or_cohort)
    reservations = queue_or_cohort.get("status", {}).get("flavorsReservation", [])
    return _QuotaEntry(
        nominal=read(quotas, "nominalQuota") or 0,
        used=read(reservations, "total") or 0,
        lending_limit=read(quotas, "lendingLimit"),
        borrowing_limit=read(quotas, "borrowingLimit"),
    )


@dataclass(frozen=True, kw_only=True)
class _TeamQuota:
    """How much of one resource of one node group a team can use, borrowing included."""

    nominal: int
    used: int
    available_now: int
    ceiling: int
    """The most that the team can use when every other team is idle."""


def _compute_team_quota(queue: Json, lenders: list[Json], *, flavor: str, resource: str) -> _TeamQuota:
    own = _read_quota_entry(queue, flavor=flavor, resource=resource)
    others = [_read_quota_entry(lender, flavor=flavor, resource=resource) for lender in lenders]
    lendable_now = sum(_cap(other.nominal - other.used, other.lending_limit) for other in others)
    lendable_when_idle = sum(_cap(other.nominal, other.lending_limit) for other in others)
    return _TeamQuota(
        nominal=own.nominal,
        used=own.used,
        available_now=own.nominal + _cap(lendable_now, own.borrowing_limit) - own.used,
        ceiling=own.nominal + _cap(lendable_when_idle, own.borrowing_limit),
    )


def _cap(amount: int, limit: int | None) -> int:
    return amount if limit is None else min(amount, limit)


def _list_lenders(facts: Facts, queue: Json) -> list[Json] | None:
    """Returns what the queue can borrow from, or None if the user may not read enough to tell."""
    cohort_name = queue.get("spec", {}).get("cohortName")
    if not cohort_name:
        return []
    if facts.cohorts is None:
        return None
    lenders = [
        other
        for other in facts.cluster_queues or ()
        if other is not queue and other["spec"].get("cohortName") == cohort_name
    ]
    # The cohort itself holds the quota that no team is guaranteed, and lends it as an idle team would.
    if cohort := find_by_name(facts.cohorts, cohort_name):
        lenders.append(cohort)
    return lenders


def _explain_quota_shortage(facts: Facts, workload: Json) -> str | None:
    """Works from the queues' figures, because Kueue gives no reason for a workload like one it has just refused."""
    queue = facts.cluster_queue or {}
    lenders = _list_lenders(facts, queue)
    if lenders is None:
        return None
    needed = facts.total_requests

    temporary, permanent = [], []
    for group in facts.candidate_groups:
        if not sizes.fits_empty_node(facts, group):
            continue
        quotas = {name: _compute_team_quota(queue, lenders, flavor=group.flavor, resource=name) for name in needed}
        over_ceiling = [resource for resource in needed if needed[resource] > quotas[resource].ceiling]
        unavailable = [resource for resource in needed if needed[resource] > quotas[resource].available_now]
        if over_ceiling:
            resource = over_ceiling[0]
            permanent.append(
                f"can never start: it needs {format_amount(resource, needed[resource])}, and its team's quota in group "
                f"{group.name} is at most {format_amount(resource, quotas[resource].ceiling)}, borrowing included. "
                "Ask for less, or have the team's quota raised."
            )
        elif unavailable:
            resource = unavailable[0]
            borrowing = ", and there is too little to borrow" if lenders else ""
            temporary.append(
                f"is waiting for quota: it needs {format_amount(resource, needed[resource])} in group {group.name}, "
                f"where its team is using {format_amount(resource, quotas[resource].used)} against a quota of "
                f"{format_amount(resource, quotas[resource].nominal)}{borrowing}. {_describe_place(facts, workload)} "
                f"{_STARTS_LATER} To start sooner, raise the job's priority or the team's quota."
            )
        else:
            return None
    # If the job can start later in any group, it is only waiting.
    explanations = temporary or permanent
    return explanations[0] if explanations else None
