"""The objects that the controller creates, and the changes that it makes to Workloads."""

import hashlib
import json
from dataclasses import asdict

from . import names
from .amounts import Json, plus
from .decide import Ask, Cause, Stop
from .model import Hold, Job
from .names import HOSTNAME_LABEL
from .objects import format_time
from .quantities import format_amounts
from .settings import Pool

# Never pulled: the pods of holds and requests are only counted.
_IMAGE = "none"
# Any ports that nothing else uses on a node. Two pods with the same host port cannot share a node.
_REQUEST_PORT = 29999
_BOOKING_PORT = 29998

_CONDITIONS_BY_CAUSE = {
    # Kueue treats the job as if Kueue itself had preempted it: a Job returns to its queue, and a bare pod is deleted.
    Cause.ROOM: ("Evicted", "Preempted"),
    Cause.CORDONED_NODE: ("Evicted", "Preempted"),
    Cause.FAULTY_NODE: ("Evicted", "Preempted"),
    # With this reason, a bare pod that has not started keeps its place in the queue too.
    Cause.REMOVED_CHECK: ("Evicted", "AdmissionCheck"),
    # What Kueue sets for the label kueue.x-k8s.io/max-exec-time-seconds.
    Cause.OUT_OF_TIME: ("DeactivationTarget", "MaximumExecutionTimeExceeded"),
    Cause.NO_IMAGE: ("DeactivationTarget", "ImagePullFailed"),
}


def build_metadata(name: str, owner: Json, purpose: Json | None = None) -> Json:
    """`owner` is the ConfigMap of the controller's settings, so that Kubernetes deletes the object with the stack."""
    reference = {
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "name": owner["metadata"]["name"],
        "uid": owner["metadata"]["uid"],
    }
    metadata: Json = {"name": name, "labels": names.MANAGED_BY, "ownerReferences": [reference]}
    if purpose:
        metadata["annotations"] = {names.PURPOSE: json.dumps(purpose)}
    return metadata


def name_hold(hold: Hold) -> str:
    """Kueue lets nobody move an admitted Workload, so a hold on other nodes is another object."""
    return f"hold-{hashlib.sha256(json.dumps(asdict(hold)).encode()).hexdigest()[:16]}"


def build_hold(hold: Hold, job: Job, owner: Json) -> Json:
    """The Workload is in no queue, so Kueue will never admit it by itself."""
    pod_sets = []
    for index, pods in _count_pods(hold).items():
        requests = format_amounts(job.pod_sets[index].requests)
        container = {"name": "hold", "image": _IMAGE, "resources": {"requests": requests}}
        pod_sets.append({"name": f"set-{index}", "count": pods, "template": {"spec": {"containers": [container]}}})
    return {
        "apiVersion": "kueue.x-k8s.io/v1beta2",
        "kind": "Workload",
        "metadata": build_metadata(name_hold(hold), owner, asdict(hold)),
        "spec": {"podSets": pod_sets},
    }


def build_hold_status(hold: Hold, job: Job, now: float) -> Json:
    assignments = []
    for index, pods in _count_pods(hold).items():
        spots = [spot for spot in hold.placement if spot.pod_set == index]
        usage = format_amounts(plus({}, job.pod_sets[index].requests, pods))
        nodes = {
            "domainCount": len(spots),
            "valuesPerLevel": [{"individual": {"roots": [spot.node for spot in spots]}}],
            "podCounts": {"individual": [spot.pods for spot in spots]},
        }
        assignment = {
            "name": f"set-{index}",
            "count": pods,
            "flavors": dict.fromkeys(usage, hold.charged_to.flavor),
            "resourceUsage": usage,
            "topologyAssignment": {"levels": [HOSTNAME_LABEL], "slices": [nodes]},
        }
        assignments.append(assignment)
    message = f"Keeps room for {job.namespace}/{job.name}"
    # Without PodsReady, Kueue would evict the hold for not starting its pods.
    conditions = [_build_condition(kind, "Hold", message, now) for kind in ("QuotaReserved", "Admitted", "PodsReady")]
    admission = {"clusterQueue": hold.charged_to.cluster_queue, "podSetAssignments": assignments}
    return {"admission": admission, "conditions": conditions}


def _count_pods(hold: Hold) -> dict[int, int]:
    """By the index of the pod set."""
    counts: dict[int, int] = {}
    for spot in hold.placement:
        counts[spot.pod_set] = counts.get(spot.pod_set, 0) + spot.pods
    return counts


def build_request(name: str, ask: Ask, pool: Pool, owner: Json) -> tuple[Json, Json]:
    """Asks for pods that each need a node of the pool, besides the nodes that have started.

    The pods request no resources. So one still fits a node that has arrived and been filled with jobs, and the
    autoscaler never adds more nodes than the controller has counted.
    """
    spec = _build_pod_for_each_node(_REQUEST_PORT) | {"nodeSelector": pool.selector}
    if ask.besides:
        spec["affinity"] = _select_hosts("NotIn", ask.besides)
    return _build_with_template(name, spec, ask.count, owner, {"pool": ask.pool, "besides": sorted(ask.besides)})


def build_booking(name: str, nodes: frozenset[str], owner: Json) -> tuple[Json, Json]:
    spec = _build_pod_for_each_node(_BOOKING_PORT) | {"affinity": _select_hosts("In", nodes)}
    return _build_with_template(name, spec, len(nodes), owner, {"nodes": sorted(nodes)})


def _build_pod_for_each_node(port: int) -> Json:
    container = {"name": "node", "image": _IMAGE, "ports": [{"containerPort": port, "hostPort": port}]}
    return {"containers": [container], "tolerations": [{"operator": "Exists"}]}


def _select_hosts(operator: str, hosts: frozenset[str]) -> Json:
    terms = [{"matchExpressions": [{"key": HOSTNAME_LABEL, "operator": operator, "values": sorted(hosts)}]}]
    return {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}}


def _build_with_template(name: str, pod_spec: Json, count: int, owner: Json, purpose: Json) -> tuple[Json, Json]:
    """Returns a PodTemplate, and a ProvisioningRequest of the same name."""
    template = {
        "apiVersion": "v1",
        "kind": "PodTemplate",
        "metadata": build_metadata(name, owner),
        "template": {"spec": pod_spec},
    }
    request = {
        "apiVersion": "autoscaling.x-k8s.io/v1",
        "kind": "ProvisioningRequest",
        "metadata": build_metadata(name, owner, purpose),
        "spec": {
            "provisioningClassName": "best-effort-atomic-scale-up.autoscaling.x-k8s.io",
            "podSets": [{"podTemplateRef": {"name": name}, "count": count}],
        },
    }
    return template, request


def build_stop(stop: Stop, workload: Json, now: float) -> Json:
    """A patch of the Workload's status. Kueue does the rest, so a restart here leaves nothing half done."""
    kind, reason = _CONDITIONS_BY_CAUSE[stop.cause]
    others = [condition for condition in workload["status"]["conditions"] if condition["type"] != kind]
    return {
        "metadata": {"resourceVersion": workload["metadata"]["resourceVersion"]},
        "status": {"conditions": [*others, _build_condition(kind, reason, stop.message, now)]},
    }


def build_eviction_event(stop: Stop) -> Json | None:
    """The event that Kueue records for an eviction of its own. A ClearML agent reads it after the pod has gone."""
    kind, reason = _CONDITIONS_BY_CAUSE[stop.cause]
    if kind != "Evicted":
        return None
    job = stop.job
    subject = {"kind": "Workload", "namespace": job.namespace, "name": job.name, "uid": job.uid}
    return {
        "metadata": {"generateName": "eviction-"},
        "involvedObject": {"apiVersion": "kueue.x-k8s.io/v1beta2"} | subject,
        "type": "Normal",
        "reason": f"EvictedDueTo{reason}",
        "message": stop.message,
        "source": {"component": names.CONTROLLER},
    }


def build_priority_change(job: Job, workload: Json, *, is_promoted: bool) -> Json:
    """A patch of the Workload.

    Kueue sets aside a job that did not fit, and all jobs that equal it, until something in the cluster changes. A job
    with another priority equals none of those, so Kueue considers it at once, and before the rest of its queue.
    """
    annotations = {names.ORIGINAL_PRIORITY: str(job.priority) if is_promoted else None}
    return {
        "metadata": {"resourceVersion": workload["metadata"]["resourceVersion"], "annotations": annotations},
        "spec": {"priority": job.priority + 1 if is_promoted else job.priority},
    }


def _build_condition(kind: str, reason: str, message: str, now: float) -> Json:
    return {
        "type": kind,
        "status": "True",
        "reason": reason,
        "message": message,
        "lastTransitionTime": format_time(now),
    }
