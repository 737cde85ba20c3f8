"""Follows a job from its queue to its containers, and explains the first thing that holds the job up."""

import shlex

from ..config.values import Json
from ..pods.capacity.objects import is_true
from ..pods.job_logs.names import FOLDER, KEEP_LOGS
from . import eviction, queueing, ray, scheduler
from .facts import Facts, get_condition_message, quote

NOT_PENDING = "is not pending"
_NORMAL_WAITING_REASONS = ("ContainerCreating", "PodInitializing")
_ADVICE_BY_WAITING_REASON = {
    "ErrImagePull": "Check the image's name and pull secret.",
    "ImagePullBackOff": "Check the image's name and pull secret.",
    "InvalidImageName": "Correct the image's name.",
    "CreateContainerConfigError": "Create the Secret or ConfigMap that the container needs, in the same namespace.",
}


def diagnose(facts: Facts) -> str:
    """Returns one or more lines of a few sentences each. The first starts with the kind and name of the pod or Job."""
    metadata = facts.subject["metadata"]
    answer = f"{facts.subject['kind']} {metadata['namespace']}/{metadata['name']} {_explain(facts)}"
    return "\n".join(filter(None, [answer, _locate_logs(facts)]))


def _locate_logs(facts: Facts) -> str | None:
    """For a Job that has ended, whose node may have gone with its pods."""
    job = facts.subject
    has_ended = job["kind"] == "Job" and (is_true(job, "Complete") or is_true(job, "Failed"))
    if not has_ended or not facts.bucket:
        return None
    if job["spec"]["template"].get("metadata", {}).get("annotations", {}).get(KEEP_LOGS) == "false":
        return None
    name = job["metadata"]["name"]
    command = shlex.join(["aws", "s3", "sync", f"s3://{facts.bucket}/{FOLDER}/{name}/", f"{name}-logs"])
    return f"Once its node has gone, get its logs with `{command}`."


def _explain(facts: Facts) -> str:
    if explanation := eviction.explain_stop(facts) or _explain_end(facts.subject):
        return explanation
    if facts.subject["kind"] == ray.KIND and (explanation := _explain_ray_job(facts)):
        return explanation
    live_pods = [pod for pod in facts.pods if not _explain_end(pod)]
    unscheduled_pods = [pod for pod in live_pods if not pod["spec"].get("nodeName")]
    if live_pods and not unscheduled_pods:
        return _explain_scheduled_pods(facts, live_pods)
    if facts.workload and not is_true(facts.workload, "QuotaReserved"):
        lines = [queueing.explain_missing_quota(facts, facts.workload), eviction.recall_eviction(facts.workload)]
        return "\n".join(filter(None, lines))
    if facts.workload and not is_true(facts.workload, "Admitted"):
        return "has its quota, but Kueue has not admitted it yet. If the wait lasts, see `kubectl describe workload`."
    if not unscheduled_pods:
        return _explain_missing_pods(facts)
    if unscheduled_pods[0]["spec"].get("schedulingGates"):
        return _explain_gated_pods(facts, unscheduled_pods)
    return scheduler.explain_unscheduled_pod(facts, unscheduled_pods[0])


def _explain_ray_job(facts: Facts) -> str | None:
    if explanation := ray.explain_end(facts.subject):
        return explanation
    pod_count = sum(pod_set["count"] for pod_set in facts.pod_sets)
    if len(facts.pods) < pod_count and (refusal := ray.find_refusal_of_pods(facts)):
        return f"cannot create its pods: {quote(refusal['message'])}. Correct the RayJob and submit it again."
    return None


def _explain_end(pod_or_job: Json) -> str | None:
    """Returns None unless the pod or Job has ended or is being deleted."""
    status = pod_or_job.get("status", {})
    if "deletionTimestamp" in pod_or_job["metadata"]:
        cause = get_condition_message(pod_or_job, "TerminationTarget")
        return f"is being deleted: {cause}." if cause else "is being deleted."
    if status.get("phase") == "Succeeded" or is_true(pod_or_job, "Complete"):
        return f"{NOT_PENDING}: it has finished."
    if status.get("phase") == "Failed" or is_true(pod_or_job, "Failed"):
        cause = quote(status.get("message", "")) or get_condition_message(pod_or_job, "Failed")
        detail = f" ({cause})" if cause else ""
        return f"{NOT_PENDING}: it has failed{detail}. See `kubectl logs`."
    return None


def _explain_missing_pods(facts: Facts) -> str:
    if refusal := facts.find_last_event(["FailedCreate"], about=[facts.subject]):
        return f"cannot create its pods: {quote(refusal['message'])}. Correct the Job and submit it again."
    if facts.subject["spec"].get("suspend") and facts.workload is None:
        return (
            "is suspended, and Kueue has no Workload for it. Outside a team's namespace, set spec.suspend to false. "
            "Inside one, ask an admin to check Kueue, in the namespace kueue-system."
        )
    return "is about to create its pods. Ask again in a moment."


def _explain_gated_pods(facts: Facts, pods: list[Json]) -> str:
    gates = [gate["name"] for gate in pods[0]["spec"]["schedulingGates"]]
    if not all(gate.startswith("kueue.x-k8s.io/") for gate in gates):
        return f"is held by scheduling gates: {', '.join(gates)}. The controller that added a gate must remove it."
    if refusal := facts.find_last_event(["ErrWorkloadCompose"], about=pods):
        return f"cannot be queued yet: {quote(refusal['message'])}. Create the rest of its pod group."
    return "is waiting for Kueue. If the wait passes a minute, ask an admin to check the namespace kueue-system."


def _explain_scheduled_pods(facts: Facts, pods: list[Json]) -> str:
    for pod in pods:
        if explanation := _explain_stuck_container(pod):
            return explanation
    starting_pods = [pod for pod in pods if pod.get("status", {}).get("phase") != "Running"]
    failure_reasons = ["FailedMount", "FailedAttachVolume", "FailedCreatePodSandBox"]
    if failure := facts.find_last_event(failure_reasons, about=starting_pods):
        return f"has a node, but cannot start there: {quote(failure['message'])}. See `kubectl describe pod`."
    if starting_pods:
        node = starting_pods[0]["spec"]["nodeName"]
        return f"is starting on node {node}: pulling images or running init containers. A large image takes minutes."
    nodes = sorted({pod["spec"]["nodeName"] for pod in pods})
    place = f"node {nodes[0]}" if len(nodes) == 1 else f"{len(nodes)} nodes"
    return f"{NOT_PENDING}: it is running on {place}."


def _explain_stuck_container(pod: Json) -> str | None:
    status = pod.get("status", {})
    for container in (*status.get("initContainerStatuses", []), *status.get("containerStatuses", [])):
        waiting = container.get("state", {}).get("waiting", {})
        reason = waiting.get("reason")
        if reason and reason not in _NORMAL_WAITING_REASONS:
            detail = f" ({quote(waiting['message'])})" if waiting.get("message") else ""
            advice = _ADVICE_BY_WAITING_REASON.get(reason, "See `kubectl logs`.")
            return f"has a node, but container {container['name']} is in {reason}{detail}. {advice}"
    return None
