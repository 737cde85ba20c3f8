"""Reads from a pod which of its logs are due to be copied, and where each goes."""

from dataclasses import dataclass

from ..capacity.amounts import Json
from .names import FOLDER, KEEP_LOGS


@dataclass(frozen=True, kw_only=True)
class Log:
    """The log of one container."""

    namespace: str
    pod: str
    container: str
    key: str
    """In the team's bucket, without the file's ending."""


def list_due_logs(pod: Json) -> list[Log] | None:
    """None unless the pod belongs to a Job or a RayJob, and has ended or is being deleted."""
    metadata, status = pod["metadata"], pod.get("status", {})
    owners = metadata.get("ownerReferences", [])
    jobs = [owner["name"] for owner in owners if owner["kind"] == "Job"]
    # KubeRay names each cluster for its RayJob, with a random suffix.
    jobs += [owner["name"].rpartition("-")[0] for owner in owners if owner["kind"] == "RayCluster"]
    is_ending = status.get("phase") in ("Succeeded", "Failed") or "deletionTimestamp" in metadata
    is_ending = is_ending or _has_ray_job_ended(status)
    if not jobs or not is_ending or metadata.get("annotations", {}).get(KEEP_LOGS) == "false":
        return None
    # With the time first, a listing has a Job's runs in order. Windows allows no colon in a file's name.
    start = f"{FOLDER}/{jobs[0]}/{metadata['creationTimestamp'].replace(':', '')}_{metadata['name']}"
    return [
        Log(namespace=metadata["namespace"], pod=metadata["name"], container=name, key=f"{start}_{name}")
        for name in _list_started_containers(status)
    ]


def _has_ray_job_ended(status: Json) -> bool:
    """KubeRay deletes the head's pod seconds after this container, which prints the job's output, has ended."""
    containers = status.get("containerStatuses", [])
    return any(each["name"] == "ray-job-submitter" and "terminated" in each.get("state", {}) for each in containers)


def _list_started_containers(status: Json) -> list[str]:
    containers = [*status.get("initContainerStatuses", []), *status.get("containerStatuses", [])]
    return [each["name"] for each in containers if "waiting" not in each.get("state", {}) or each.get("lastState")]
