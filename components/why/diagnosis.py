"""Follows a job's path, from its queue to its containers, and stops at the first thing that holds it up."""

from . import capacity, queueing
from .facts import Facts, Json, condition, is_true, quoted

_STARTING = ("ContainerCreating", "PodInitializing")
_ADVICE = {
    "ErrImagePull": "Check the image's name and pull secret.",
    "ImagePullBackOff": "Check the image's name and pull secret.",
    "InvalidImageName": "Correct the image's name.",
    "CreateContainerConfigError": "Create what it refers to, in the same namespace.",
}


def diagnose(facts: Facts) -> str:
    metadata = facts.subject["metadata"]
    return f"{facts.subject['kind']} {metadata['namespace']}/{metadata['name']} {_verdict(facts)}"


def _verdict(facts: Facts) -> str:
    if ended := _ended(facts.subject):
        return ended
    live = [pod for pod in facts.pods if not _ended(pod)]
    unplaced = [pod for pod in live if not pod["spec"].get("nodeName")]
    if live and not unplaced:
        return _on_nodes(facts, live)
    if facts.workload and not is_true(facts.workload, "QuotaReserved"):
        return queueing.verdict(facts, facts.workload)
    if facts.workload and not is_true(facts.workload, "Admitted"):
        return capacity.before_admission(facts, facts.workload)
    if not unplaced:
        return _without_pods(facts)
    if gates := [gate["name"] for gate in unplaced[0]["spec"].get("schedulingGates", [])]:
        if not all(gate.startswith("kueue.x-k8s.io/") for gate in gates):
            return f"is held by scheduling gates: {', '.join(gates)}. Whatever added them must remove them."
        if refusal := facts.last_event(["ErrWorkloadCompose"], unplaced):
            return f"cannot be queued yet: {quoted(refusal['message'])}. Create the rest of its pod group."
        return "is waiting for Kueue to act on it. If that takes over a minute, ask an admin to check kueue-system."
    return capacity.after_admission(facts, unplaced[0])


def _ended(subject: Json) -> str | None:
    status = subject.get("status", {})
    if "deletionTimestamp" in subject["metadata"]:
        cause = condition(subject, "TerminationTarget").get("message")
        return f"is being deleted: {quoted(cause)}. Submit it again." if cause else "is being deleted."
    if status.get("phase") == "Succeeded" or is_true(subject, "Complete"):
        return "is not pending: it has finished."
    if status.get("phase") == "Failed" or is_true(subject, "Failed"):
        cause = status.get("message") or condition(subject, "Failed").get("message")
        return f"is not pending: it has failed{f' ({quoted(cause)})' if cause else ''}. See `kubectl logs`."
    return None


def _without_pods(facts: Facts) -> str:
    if refusal := facts.last_event(["FailedCreate"], [facts.subject]):
        return f"cannot create its pods: {quoted(refusal['message'])}. Correct that and submit it again."
    if facts.subject["spec"].get("suspend") and facts.workload is None:
        return (
            "is suspended, and Kueue has no workload for it. Outside a team's namespace, set spec.suspend to false; "
            "inside one, ask an admin to check kueue-system."
        )
    return "is about to create its pods. Ask again in a moment."


def _on_nodes(facts: Facts, pods: list[Json]) -> str:
    for pod in pods:
        status = pod.get("status", {})
        for container in (*status.get("initContainerStatuses", []), *status.get("containerStatuses", [])):
            waiting = container.get("state", {}).get("waiting", {})
            if waiting.get("reason") not in (None, *_STARTING):
                detail = f" ({quoted(waiting['message'])})" if waiting.get("message") else ""
                advice = _ADVICE.get(waiting["reason"], "See `kubectl logs`.")
                return f"has a node, but container {container['name']} is in {waiting['reason']}{detail}. {advice}"
    starting = [pod for pod in pods if pod.get("status", {}).get("phase") != "Running"]
    if trouble := facts.last_event(["FailedMount", "FailedAttachVolume", "FailedCreatePodSandBox"], starting):
        return f"has a node, but cannot start there: {quoted(trouble['message'])}. See `kubectl describe pod`."
    if starting:
        node = starting[0]["spec"]["nodeName"]
        return f"is starting on node {node}: pulling images or running init containers. A large image takes minutes."
    nodes = sorted({pod["spec"]["nodeName"] for pod in pods})
    return f"is not pending: it is running on {f'node {nodes[0]}' if len(nodes) == 1 else f'{len(nodes)} nodes'}."
