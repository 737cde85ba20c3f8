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
    """None unless the pod belongs to a Job, and has ended or is being deleted."""
    metadata, status = pod["metadata"], pod.get("status", {})
    jobs = [owner["name"] for owner in metadata.get("ownerReferences", []) if owner["kind"] == "Job"]
    is_ending = status.get("phase") in ("Succeeded", "Failed") or "deletionTimestamp" in metadata
    if not jobs or not is_ending or metadata.get("annotations", {}).get(KEEP_LOGS) == "false":
        return None
    # With the time first, a listing has a Job's runs in order. Windows allows no colon in a file's name.
    start = f"{FOLDER}/{jobs[0]}/{metadata['creationTimestamp'].replace(':', '')}_{metadata['name']}"
    return [
        Log(namespace=metadata["namespace"], pod=metadata["name"], container=name, key=f"{start}_{name}")
        for name in _list_started_containers(status)
    ]


def _list_started_containers(status: Json) -> list[str]:
    containers = [*status.get("initContainerStatuses", []), *status.get("containerStatuses", [])]
    return [each["name"] for each in containers if "waiting" not in each.get("state", {}) or each.get("lastState")]
