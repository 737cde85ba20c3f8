"""Finds the Jobs that a name stands for, and reads how each has ended."""

import re
from dataclasses import dataclass

from ..clients.kubectl import Kubectl
from ..config import run_time
from ..config.values import Json
from ..errors import UsageError
from ..manifests.names import SUBMISSION_LABEL
from ..pods.capacity.objects import find_condition, is_being_deleted, is_true
from .lab import Lab

JOB_NAME_LABEL = "batch.kubernetes.io/job-name"
EXIT_OUT_OF_TIME = 124
"""As the command `timeout` exits."""
_NAME = re.compile(r"[a-z0-9]([a-z0-9.-]{0,61}[a-z0-9])?")


@dataclass(frozen=True, kw_only=True)
class Target:
    """A submission, or else a single Job."""

    namespace: str
    name: str
    is_submission: bool

    def read_jobs(self, kubectl: Kubectl) -> list[Json]:
        """In the order of a sweep's indexes."""
        jobs = kubectl.get("jobs.batch", _select_jobs(self.name, self.is_submission), namespace=self.namespace)
        return sorted(jobs, key=lambda job: (len(job["metadata"]["name"]), job["metadata"]["name"]))

    def read_pods(self, kubectl: Kubectl) -> list[Json]:
        """Oldest first."""
        label = SUBMISSION_LABEL if self.is_submission else JOB_NAME_LABEL
        pods = kubectl.get("pods", f"--selector={label}={self.name}", namespace=self.namespace)
        return sorted(pods, key=lambda pod: (pod["metadata"]["creationTimestamp"], pod["metadata"]["name"]))


@dataclass(frozen=True)
class Ending:
    exit_code: int
    description: str
    """Continues a sentence that starts with the Job's name."""


def find_target(lab: Lab, name: str) -> Target | None:
    if not _NAME.fullmatch(name):
        raise UsageError(f"{name!r} is not the name of a job. `ml-platform status` lists the jobs.")
    for is_submission in (True, False):
        namespaces = {job["metadata"]["namespace"] for job in lab.get("jobs.batch", _select_jobs(name, is_submission))}
        if len(namespaces) > 1:
            raise UsageError(
                f"Several teams have a Job called {name}. Use kubectl, in {' or '.join(sorted(namespaces))}."
            )
        if namespaces:
            return Target(namespace=namespaces.pop(), name=name, is_submission=is_submission)
    return None


def _select_jobs(name: str, is_submission: bool) -> str:
    return f"--selector={SUBMISSION_LABEL}={name}" if is_submission else f"--field-selector=metadata.name={name}"


def select_pods(job: Json, pods: list[Json]) -> list[Json]:
    uid = job["metadata"]["uid"]
    return [pod for pod in pods if any(owner["uid"] == uid for owner in pod["metadata"].get("ownerReferences", []))]


def read_main_state(pod: Json) -> Json:
    """The state of the pod's first container. It has one of the keys `waiting`, `running` and `terminated`, or none."""
    main = pod["spec"]["containers"][0]["name"]
    statuses = pod.get("status", {}).get("containerStatuses", [])
    return next((dict(status.get("state", {})) for status in statuses if status["name"] == main), {})


def has_started(pod: Json) -> bool:
    return bool(read_main_state(pod).keys() & {"running", "terminated"})


def read_ending(job: Json, pods: list[Json]) -> Ending | None:
    """None while the Job waits or runs. `pods` are the Job's own."""
    if is_true(job, "Complete"):
        return Ending(0, "has finished")
    if not is_true(job, "Failed"):
        return None
    if find_condition(job, "Failed").get("reason") == "DeadlineExceeded":
        limit = run_time.from_seconds(job["spec"]["activeDeadlineSeconds"])
        return Ending(EXIT_OUT_OF_TIME, f"was stopped at its time limit of {limit}")
    # When one rank of a gang fails, Kubernetes deletes the others, and they fail too.
    failed = [pod for pod in pods if pod.get("status", {}).get("phase") == "Failed" and not _was_taken_away(pod)]
    ends = [end for pod in failed if (end := read_main_state(pod).get("terminated")) and end["exitCode"]]
    if first := min(ends, key=lambda end: end.get("finishedAt") or "", default=None):
        cause = "ran out of memory, and " if first.get("reason") == "OOMKilled" else ""
        return Ending(first["exitCode"], f"{cause}has failed with exit code {first['exitCode']}")
    if not failed:
        return Ending(1, "has failed, and the pod that had its exit code has gone")
    cause = failed[0]["status"].get("message") or f"see `kubectl describe pod {failed[0]['metadata']['name']}`"
    return Ending(1, f"has failed before its command could end: {cause.rstrip('.')}")


def _was_taken_away(pod: Json) -> bool:
    return is_being_deleted(pod) or is_true(pod, "DisruptionTarget") or is_true(pod, "TerminatedByKueue")
