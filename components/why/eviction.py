"""Explains why a job that had started was stopped.

Each explanation continues a sentence that starts with the job's name, as in "Job team-vision/train is waiting ...".
"""

from ..config.values import Json
from ..pods.capacity.objects import find_condition, is_true
from . import ray
from .facts import TASK_POD_PREFIX, Facts, get_condition_message

_OUT_OF_TIME = "MaximumExecutionTimeExceeded"


def explain_stop(facts: Facts) -> str | None:
    """Returns None unless the job is being stopped, or has been stopped and will not return to its queue."""
    workload, subject = facts.workload, facts.subject
    if workload is None or is_true(subject, "Complete"):
        return None
    # Kueue first replaces the condition DeactivationTarget with Evicted, whose reason then ends in the earlier reason.
    for kind in ("DeactivationTarget", "Evicted"):
        if is_true(workload, kind) and find_condition(workload, kind).get("reason", "").endswith(_OUT_OF_TIME):
            limit = get_condition_message(workload, kind).removeprefix("The workload is deactivated due to ")
            return f"ran out of time: it was stopped for {limit}. {_describe_end_of_time(workload)}"
    if is_true(subject, "Failed") or (subject["kind"] == "Job" and "deletionTimestamp" in subject["metadata"]):
        return None

    cause = get_condition_message(workload, "Evicted") if is_true(workload, "Evicted") else ""
    if workload["spec"].get("active") is False:
        return f"is out of the queue: {cause or 'its Workload was deactivated'}. Submit it again."
    if cause and is_true(workload, "QuotaReserved"):
        return (
            f"is being evicted: {cause}. Its pods get their grace period to exit. {_describe_return(facts, workload)}"
        )
    if cause and "deletionTimestamp" in subject["metadata"]:
        return f"was evicted, and is being deleted: {cause}. {_describe_return(facts, workload)}"
    return None


def recall_eviction(workload: Json) -> str | None:
    """Returns a whole sentence about a waiting job. Kueue keeps the condition true until it admits the job again."""
    if not is_true(workload, "Evicted"):
        return None
    return f"The job was admitted before, and then evicted: {get_condition_message(workload, 'Evicted')}."


def _belongs_to_job(workload: Json) -> bool:
    return any(owner.get("kind") in ("Job", ray.KIND) for owner in workload["metadata"].get("ownerReferences", []))


def _describe_end_of_time(workload: Json) -> str:
    fate = "The Job is suspended, and is deleted an hour later." if _belongs_to_job(workload) else "The pod is deleted."
    return (
        f"{fate} It does not return to its queue. Submit shorter runs that resume from a checkpoint, or have the "
        "limit raised."
    )


def _describe_return(facts: Facts, workload: Json) -> str:
    if _belongs_to_job(workload):
        return "The Job returns to its queue by itself."
    if facts.subject["metadata"]["name"].startswith(TASK_POD_PREFIX):
        return "The task returns to its ClearML queue, unless it has done so too often already."
    return "A pod that belongs to no Job does not return to its queue, so submit it again."
