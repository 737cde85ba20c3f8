"""Reads Kueue's Workloads."""

from collections.abc import Iterator
from dataclasses import dataclass

from . import names
from .amounts import Json, add_up_pod, plus
from .model import Job, JobState, PodSet, Spot
from .names import HOSTNAME_LABEL
from .objects import find_condition, is_being_deleted, is_true, read_time
from .quantities import parse_amounts
from .selectors import find_required_terms


@dataclass(frozen=True, kw_only=True)
class Workload:
    """A job as far as its Workload describes it. `state` adds what follows from queues and pods."""

    job: Job
    local_queue: str
    cluster_queue: str | None
    """The ClusterQueue that gave the job its quota."""
    is_placement_delayed: bool
    """Kueue has given the job its quota, and will choose its nodes only after an admission check."""
    not_before: float
    """When Kueue will consider the job again, if its pods did not become ready last time."""
    owner_uids: frozenset[str]


def read_workload(manifest: Json, default_requests: dict[str, str]) -> Workload | None:
    """None for a Workload that has no room and will not get any."""
    metadata, spec, status = manifest["metadata"], manifest["spec"], manifest.get("status", {})
    state = _read_state(manifest)
    if state is None:
        return None
    assignments = status.get("admission", {}).get("podSetAssignments", [])
    original_priority = metadata.get("annotations", {}).get(names.ORIGINAL_PRIORITY)
    priority = spec.get("priority", 0)
    # If the job's priority class has been changed since the promotion, Kueue has replaced the promoted priority.
    is_promoted = original_priority == str(priority - 1)
    admitted = find_condition(manifest, "Admitted")
    job = Job(
        uid=metadata["uid"],
        namespace=metadata["namespace"],
        name=metadata["name"],
        state=state,
        pod_sets=tuple(
            _read_pod_set(each, _count_pods(each, status), state, default_requests) for each in spec["podSets"]
        ),
        priority=priority - 1 if is_promoted else priority,
        is_promoted=is_promoted,
        created_at=read_time(metadata["creationTimestamp"]),
        started_at=read_time(admitted["lastTransitionTime"]) if admitted.get("status") == "True" else 0,
        placement=tuple(_read_spots(assignments, [pod_set["name"] for pod_set in spec["podSets"]])),
        lacks_pods=find_condition(manifest, "PodsReady").get("status") == "False",
        flavor=next((flavor for each in assignments for flavor in each.get("flavors", {}).values()), ""),
    )
    requeue_at = status.get("requeueState", {}).get("requeueAt")
    return Workload(
        job=job,
        local_queue=spec.get("queueName", ""),
        cluster_queue=status.get("admission", {}).get("clusterQueue"),
        is_placement_delayed=any(each.get("delayedTopologyRequest") == "Pending" for each in assignments),
        not_before=read_time(requeue_at) if requeue_at else 0,
        owner_uids=frozenset(owner["uid"] for owner in metadata.get("ownerReferences", [])),
    )


def _read_state(manifest: Json) -> JobState | None:
    if is_true(manifest, "Finished"):
        return None
    is_stopping = (
        not manifest["spec"].get("active", True)
        or is_being_deleted(manifest)
        or is_true(manifest, "DeactivationTarget")
    )
    if is_true(manifest, "QuotaReserved"):
        return JobState.LEAVING if is_stopping or is_true(manifest, "Evicted") else JobState.RUNNING
    is_kept_out = find_condition(manifest, "Requeued").get("status") == "False"
    is_on_hold = find_condition(manifest, "QuotaReserved").get("reason") == "OnHold"
    if is_stopping or is_kept_out or is_on_hold or is_true(manifest, "WaitingForReplacementPods"):
        return None
    return JobState.WAITING


def _count_pods(pod_set: Json, status: Json) -> int:
    """Kueue can admit a part of a Job. It also gives back the quota of finished pods, but not their room."""

    def count_in(entries: list[Json], default: int) -> int:
        return next((each.get("count", default) for each in entries if each["name"] == pod_set["name"]), default)

    admitted = count_in(status.get("admission", {}).get("podSetAssignments", []), pod_set["count"])
    unfinished: int = pod_set["count"] - count_in(status.get("reclaimablePods", []), 0)
    return min(admitted, unfinished)


def _read_pod_set(pod_set: Json, count: int, state: JobState, default_requests: dict[str, str]) -> PodSet:
    spec = dict(pod_set["template"]["spec"])
    for kind in ("containers", "initContainers"):
        spec[kind] = [_with_default_requests(container, default_requests) for container in spec.get(kind, [])]
    topology = pod_set.get("topologyRequest", {})
    requests = add_up_pod(spec, parse_amounts)

    # A slice is a part of a pod set that must stay within one domain of a level.
    slice_sizes = {
        each["topology"]: each["size"] for each in topology.get("podsetSliceRequiredTopologyConstraints", [])
    }
    if level := topology.get("podSetSliceRequiredTopology"):
        slice_sizes[level] = topology.get("podSetSliceSize", 1)
    if state == JobState.WAITING and (size := slice_sizes.get(HOSTNAME_LABEL)):
        # A slice on one node needs the same room as one large pod.
        count, requests = count // size, plus({}, requests, size)
    # Wider slices stay within their domains if the whole pod set stays within one.
    slice_level = next((level for level in reversed(slice_sizes) if level != HOSTNAME_LABEL), None)
    return PodSet(
        count=count,
        requests=requests,
        node_selector=spec.get("nodeSelector", {}),
        affinity_terms=find_required_terms(spec),
        tolerations=spec.get("tolerations", []),
        required_level=slice_level or topology.get("required"),
        named_levels=tuple(filter(None, [topology.get("preferred"), topology.get("required"), *slice_sizes])),
    )


def _with_default_requests(container: Json, default_requests: dict[str, str]) -> Json:
    resources = container.get("resources", {})
    return {
        **container,
        "resources": {"requests": default_requests | resources.get("limits", {}) | resources.get("requests", {})},
    }


def _read_spots(assignments: list[Json], pod_set_names: list[str]) -> Iterator[Spot]:
    """Kueue compresses a topology assignment into slices, in which a value is either shared or given for each node."""
    for assignment in assignments:
        topology = assignment.get("topologyAssignment")
        if not topology or topology["levels"][-1] != HOSTNAME_LABEL:
            continue
        for part in topology["slices"]:
            values, counts, size = part["valuesPerLevel"][-1], part["podCounts"], part["domainCount"]
            if "universal" in values:
                nodes = [values["universal"]] * size
            else:
                prefix, suffix = values["individual"].get("prefix", ""), values["individual"].get("suffix", "")
                nodes = [f"{prefix}{root}{suffix}" for root in values["individual"]["roots"]]
            for node, pods in zip(nodes, counts.get("individual") or [counts.get("universal", 0)] * size, strict=True):
                yield Spot(node, pod_set_names.index(assignment["name"]), pods)
