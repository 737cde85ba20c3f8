"""Reads the parts that all Kubernetes objects have, and the kinds of which the controller needs only a little."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime

from . import names
from .amounts import Amounts, Json, add_up_pod
from .model import Answer, Booking, Hold, QueueAndFlavor, Request, Spot
from .names import HOSTNAME_LABEL
from .owners import read_owner
from .quantities import parse_amounts

KUEUE_PREFIX = "kueue.x-k8s.io/"
_TOPOLOGY_GATE = f"{KUEUE_PREFIX}topology"
_IMAGE_FAILURES = ("ErrImagePull", "ImagePullBackOff", "InvalidImageName")


def read_time(text: str) -> float:
    return datetime.fromisoformat(text).timestamp()


def format_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def find_condition(manifest: Json, kind: str) -> Json:
    """Empty if the object has no such condition."""
    conditions = manifest.get("status", {}).get("conditions") or []
    return next((condition for condition in conditions if condition["type"] == kind), {})


def is_true(manifest: Json, kind: str) -> bool:
    return find_condition(manifest, kind).get("status") == "True"


def is_being_deleted(manifest: Json) -> bool:
    return "deletionTimestamp" in manifest["metadata"]


def is_made_by_controller(manifest: Json) -> bool:
    metadata = manifest["metadata"]
    return bool(
        metadata["namespace"] == names.NAMESPACE and names.MANAGED_BY.items() <= metadata.get("labels", {}).items()
    )


@dataclass(frozen=True, kw_only=True)
class Pod:
    """A large cluster has many pods, so only these few facts are kept of each."""

    uid: str
    job_uid: str
    """The UID of the pod's Job, or else of the pod. That object owns the Workload."""
    namespace: str
    ray_workload: str | None
    """The name of the Workload, if the pod is a Ray cluster's. The pod's owner is then not the Workload's owner."""
    workload: str | None
    """The name of the Workload, if Kueue chooses the pod's node."""
    node: str | None
    """The name of the Node object."""
    requests: Amounts
    pinned_to: str | None
    """The node that Kueue has chosen, while the pod is not on it yet."""
    gates: frozenset[str]
    owner: str | None
    """The user name of the person whose work the pod is."""
    image_failure: str | None
    """The kubelet's reason, if it has failed to pull an image for a pod of `ml-platform submit` or `shell`."""

    @property
    def waits_for_its_node(self) -> bool:
        return self.workload is not None and self.gates == {_TOPOLOGY_GATE}


def read_pod(manifest: Json) -> Pod:
    metadata, spec = manifest["metadata"], manifest["spec"]
    annotations = metadata.get("annotations", {})
    is_placed_by_kueue = any(key.startswith(f"{KUEUE_PREFIX}podset-") and "topology" in key for key in annotations)
    is_unbound = not spec.get("nodeName") and not is_being_deleted(manifest)
    job_uids = [owner["uid"] for owner in metadata.get("ownerReferences", []) if owner["kind"] == "Job"]
    is_rays = any(owner["kind"] == "RayCluster" for owner in metadata.get("ownerReferences", []))
    return Pod(
        uid=metadata["uid"],
        job_uid=job_uids[0] if job_uids else metadata["uid"],
        namespace=metadata["namespace"],
        ray_workload=annotations.get(f"{KUEUE_PREFIX}workload") if is_rays else None,
        workload=annotations.get(f"{KUEUE_PREFIX}workload") if is_placed_by_kueue else None,
        node=spec.get("nodeName"),
        requests=add_up_pod(spec, parse_amounts),
        pinned_to=spec.get("nodeSelector", {}).get(HOSTNAME_LABEL) if is_unbound else None,
        gates=frozenset(gate["name"] for gate in spec.get("schedulingGates", [])),
        owner=read_owner(manifest),
        image_failure=_read_image_failure(manifest) if job_uids else None,
    )


def _read_image_failure(pod: Json) -> str | None:
    """Whoever sent a Job with kubectl may correct its pod's image, and ClearML's agent looks after its own pods."""
    status = pod.get("status", {})
    if names.SUBMISSION_LABEL not in pod["metadata"].get("labels", {}):
        return None
    containers = [*status.get("initContainerStatuses", []), *status.get("containerStatuses", [])]
    # A sidecar that restarts beside a running job is no reason to stop the job.
    unstarted = [container for container in containers if not container.get("lastState")]
    reasons = [container.get("state", {}).get("waiting", {}).get("reason") for container in unstarted]
    return next((reason for reason in reasons if reason in _IMAGE_FAILURES), None)


def read_hold(manifest: Json) -> Hold:
    purpose = json.loads(manifest["metadata"]["annotations"][names.PURPOSE])
    return Hold(
        job_uid=purpose["job_uid"],
        group=purpose["group"],
        placement=tuple(Spot(*spot) for spot in purpose["placement"]),
        charged_to=QueueAndFlavor(*purpose["charged_to"]),
    )


def read_request(manifest: Json) -> Request | Booking:
    metadata = manifest["metadata"]
    purpose = json.loads(metadata["annotations"][names.PURPOSE])
    created_at = read_time(metadata["creationTimestamp"])
    if "nodes" in purpose:
        return Booking(name=metadata["name"], nodes=frozenset(purpose["nodes"]), created_at=created_at)
    condition = find_condition(manifest, "Failed" if is_true(manifest, "Failed") else "Provisioned")
    answer = Answer.NONE
    if condition:
        is_granted = condition["type"] == "Provisioned" and condition["status"] == "True"
        answer = Answer.GRANTED if is_granted else Answer.REFUSED
    return Request(
        name=metadata["name"],
        pool=purpose["pool"],
        count=manifest["spec"]["podSets"][0]["count"],
        besides=frozenset(purpose["besides"]),
        created_at=created_at,
        answer=answer,
        answered_at=read_time(condition["lastTransitionTime"]) if condition else 0,
    )
