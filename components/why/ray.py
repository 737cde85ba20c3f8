"""What is particular to a RayJob: its pods belong to a RayCluster, and its status has no conditions."""

from collections.abc import Sequence

from ..config.values import Json
from .facts import Facts, quote

KIND = "RayJob"
RESOURCE = "rayjobs.ray.io"
_CLUSTER_LABEL = "ray.io/cluster"
_WORKLOAD_ANNOTATION = "kueue.x-k8s.io/workload"


def select_pods(pods: Sequence[Json], ray_job: Json) -> list[Json]:
    cluster = _get_cluster_name(ray_job)
    return [pod for pod in pods if cluster and pod["metadata"].get("labels", {}).get(_CLUSTER_LABEL) == cluster]


def get_workload_name(pod: Json) -> str | None:
    """None unless the pod is a Ray cluster's."""
    metadata = pod["metadata"]
    is_rays = _CLUSTER_LABEL in metadata.get("labels", {})
    return metadata.get("annotations", {}).get(_WORKLOAD_ANNOTATION) if is_rays else None


def explain_end(ray_job: Json) -> str | None:
    """Returns None unless the RayJob has ended."""
    status = ray_job.get("status", {})
    # The message of a failed job ends with the last lines that the job printed.
    cause = quote(status.get("message", "").strip().rpartition("\n")[2])
    return {
        "Complete": "is not pending: it has finished.",
        "Failed": f"is not pending: it has failed ({cause}). See `kubectl describe rayjob`.",
        "ValidationFailed": f"can never start, because KubeRay refuses it: {cause}. Correct it and submit it again.",
    }.get(status.get("jobDeploymentStatus"))


def find_refusal_of_pods(facts: Facts) -> Json:
    """The event in which KubeRay last said that it could not create a pod, or an empty dict."""
    name = _get_cluster_name(facts.subject)
    subjects = (event["involvedObject"] for event in facts.events)
    clusters = [{"metadata": each} for each in subjects if (each.get("kind"), each.get("name")) == ("RayCluster", name)]
    return facts.find_last_event(["FailedToCreateHeadPod", "FailedToCreateWorkerPod"], about=clusters)


def _get_cluster_name(ray_job: Json) -> str | None:
    name: str | None = ray_job.get("status", {}).get("rayClusterName")
    return name
