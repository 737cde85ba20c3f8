"""Why a workload has no quota."""

from collections import Counter
from dataclasses import dataclass

from ..config.quantity import to_int
from . import capacity
from .facts import GPU, Facts, Group, Json, condition, is_true, named, quantity, quotas, quoted, requested


def verdict(facts: Facts, workload: Json) -> str:
    said = quoted(condition(workload, "QuotaReserved").get("message", ""))
    evicted = quoted(condition(workload, "Evicted").get("message", ""))
    if workload["spec"].get("active") is False:
        return f"is out of the queue: {evicted or 'its workload was deactivated'}. Submit it again."
    if problem := _queue_problem(facts, workload) or capacity.too_big(facts, facts.groups):
        return problem
    if "Pending the preemption" in said:
        return "is next: Kueue is stopping lower-priority or borrowing jobs to make room for it. Wait for them to exit."
    checks = workload.get("status", {}).get("admissionChecks", [])
    is_retrying = condition(workload, "Requeued").get("status") == "False" or any(
        each["state"] == "Retry" for each in checks
    )
    if is_retrying and evicted:
        failures = (capacity.launch_failure(facts, group) for group in facts.groups)
        return next(filter(None, failures), f"went back to the queue and will be tried again shortly: {evicted}.")
    if shortage := _quota_shortage(facts, workload):
        return shortage
    if "topology" in said and "fit" in said:
        return f"has quota to spare, but no nodes have room for it in the layout that it needs: {said}. {capacity.WAIT}"
    if "insufficient unused quota" in said:
        return f"is waiting for quota: {said}. {capacity.WAIT}"
    if said:
        return f"cannot be admitted from queue {workload['spec']['queueName']}: {said}. Change the job or its queue."
    return "is in line, and Kueue has not weighed it yet. If that lasts, ask an admin to check kueue-system."


def _queue_problem(facts: Facts, workload: Json) -> str | None:
    name = workload["spec"].get("queueName")
    if facts.local_queues is not None and not named(facts.local_queues, name):
        names = ", ".join(sorted(each["metadata"]["name"] for each in facts.local_queues)) or "none"
        return (
            f"names queue {name}, which does not exist. Set the label kueue.x-k8s.io/queue-name to one of this "
            f"namespace's queues: {names}."
        )
    for queue in (facts.cluster_queue, named(facts.local_queues, name)):
        if queue and condition(queue, "Active") and not is_true(queue, "Active"):
            return (
                f"is in queue {name}, which is closed: {quoted(condition(queue, 'Active')['message'])}. Ask an admin."
            )
    return None


@dataclass(frozen=True)
class _Quota:
    """One resource of one group, as one ClusterQueue sees it."""

    own: int
    used: int
    ceiling_now: int
    ceiling_ever: int
    """When the other teams are idle."""


def _quota(queue: Json, peers: list[Json], group: Group, resource: str) -> _Quota:
    def figure(owner: Json, field: str) -> int | None:
        flavors = owner.get("status", {}).get("flavorsReservation", []) if field == "total" else quotas(owner)
        entries = (entry for each in flavors if each["name"] == group.flavor for entry in each["resources"])
        value = next((entry.get(field) for entry in entries if entry["name"] == resource), None)
        return None if value is None else to_int(resource, str(value))

    def capped(amount: int, limit: int | None) -> int:
        return amount if limit is None else min(amount, limit)

    def loan(*, now: bool) -> int:
        idle = ((figure(each, "nominalQuota") or 0) - (figure(each, "total") or 0) * now for each in peers)
        offers = (capped(amount, figure(each, "lendingLimit")) for amount, each in zip(idle, peers, strict=True))
        return capped(sum(offers), figure(queue, "borrowingLimit"))

    own = figure(queue, "nominalQuota") or 0
    return _Quota(own, figure(queue, "total") or 0, own + loan(now=True), own + loan(now=False))


def _quota_shortage(facts: Facts, workload: Json) -> str | None:
    """Worked out from the queues, because Kueue writes no reason on a workload that is like one it has just refused."""
    queue = facts.cluster_queue or {}
    cohort = queue.get("spec", {}).get("cohortName")
    others = (each for each in facts.cluster_queues or () if each is not queue)
    peers = [each for each in others if cohort and each["spec"].get("cohortName") == cohort]
    if cohort and facts.cohorts is None:
        return None
    # The cohort itself holds the quota that no team is guaranteed, and lends it as an idle team would.
    peers += filter(None, [named(facts.cohorts, cohort)])
    wanted: Counter[str] = Counter()
    for pod_set in workload["spec"]["podSets"]:
        wanted.update({name: each * pod_set["count"] for name, each in requested(pod_set["template"]["spec"]).items()})

    never, later = [], []
    for group in (each for each in facts.groups if not capacity.too_big(facts, [each])):
        # GPUs first: when several resources run out together, they are the one that people count in.
        limits = {name: _quota(queue, peers, group, name) for name in sorted(wanted, key=lambda name: name != GPU)}
        if name := next((name for name, quota in limits.items() if wanted[name] > quota.ceiling_ever), None):
            never.append(
                f"can never start: it needs {quantity(name, wanted[name])}, and its team's quota in group "
                f"{group.name} is at most {quantity(name, limits[name].ceiling_ever)}, borrowing included. "
                "Ask for less, or have the team's quota raised."
            )
        elif name := next((name for name, q in limits.items() if wanted[name] > q.ceiling_now - q.used), None):
            later.append(
                f"is waiting for quota: it needs {quantity(name, wanted[name])} in group {group.name}, where its team "
                f"is using {quantity(name, limits[name].used)} against a quota of {quantity(name, limits[name].own)}"
                f"{' and there is too little to borrow' if peers else ''}. "
                "It starts when other jobs end; to be sooner, raise its priority or the team's quota."
            )
        else:
            return None
    return next(iter(later + never), None)
