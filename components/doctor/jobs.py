"""The two forms of a smoke job: a ClearML task, or a Kubernetes Job for a queue that has no ClearML agent."""

import json
import re
from dataclasses import dataclass
from typing import Any, Literal
from uuid import uuid4

from ..clients.findings import stop
from ..clients.kubectl import Kubectl
from ..config.values import Json
from ..manifests.builders import annotated
from ..manifests.names import SERVERS_NAMESPACE
from ..plan.scheduling.job_pod import REPLACE_LOST_PODS
from ..plan.scheduling.smoke import Route
from ..pods.job_logs.names import KEEP_LOGS
from ..pods.smoke_job import METRIC
from ..why.facts import TASK_POD_PREFIX
from .api_client import ApiClient

SMOKE_JOB_NAME = "ml-platform-doctor"
# ClearML's agent stops a task for a moment, with this reason, while it moves the task to its pending queue.
_MOVING_TO_PENDING_QUEUE = "moving to k8s pending queue"
_MAIN_CONTAINER = "task"
_CLEANUP_GRACE_SECONDS = 600


@dataclass(frozen=True, kw_only=True)
class JobStatus:
    phase: Literal["waiting", "succeeded", "failed"]
    failure_reason: str = ""


class ClearmlTask:
    """A smoke job that a queue's ClearML agent turns into a pod."""

    def __init__(self, kubectl: Kubectl, route: Route, *, clearml: ApiClient) -> None:
        self._kubectl = kubectl
        self._route = route
        self._clearml = clearml
        self.name = ""
        """The task's id, once it is submitted. `why` accepts this name."""

    def submit(self, program: str) -> str:
        """Returns a sentence that says where the task is."""
        route = self._route
        queues = self._call("queues.get_all", name=f"^{re.escape(route.name)}$")["queues"]
        if not queues:
            stop(
                route.path,
                f"ClearML has no queue {route.name}. The queue's agent creates it when the agent starts.",
                fix=f"deploy this stack file, or see `kubectl logs -n {SERVERS_NAMESPACE} deployment/{route.agent}`.",
            )
        script = {
            "binary": "python3",
            "repository": "",
            "working_dir": ".",
            "entry_point": "smoke_job.py",
            # With no repository, ClearML takes the diff to be the whole script.
            "diff": program,
        }
        self.name = self._call("tasks.create", name=SMOKE_JOB_NAME, type="testing", script=script)["id"]
        self._call("tasks.enqueue", task=self.name, queue=queues[0]["id"])
        return f"ClearML task {self.name} is in the queue {route.name}."

    def find_pod(self) -> Json | None:
        pods = self._kubectl.get("pod", TASK_POD_PREFIX + self.name, namespace=self._route.namespace)
        return pods[0] if pods else None

    def read_status(self) -> JobStatus:
        task = self._read_task()
        if task["status"] in ("failed", "stopped") and task.get("status_reason") != _MOVING_TO_PENDING_QUEUE:
            return JobStatus(phase="failed", failure_reason=task.get("status_message") or task["status"])
        return JobStatus(phase="succeeded" if task["status"] == "completed" else "waiting")

    def read_output(self) -> str:
        events = self._call("events.get_task_log", task=self.name, batch_size=500)["events"]
        return "\n".join(event["msg"] for event in sorted(events, key=lambda event: event["timestamp"]))

    def read_scalar(self) -> object:
        """Returns the value that the job logged, or None if ClearML does not have it."""
        for variants in (self._read_task().get("last_metrics") or {}).values():
            for scalar in variants.values():
                if scalar["metric"] == METRIC:
                    return scalar["value"]
        return None

    def remove(self) -> None:
        if not self.name:
            return
        # The task goes first, because the agent would give a task that lost its pod another pod.
        self._call("tasks.delete", task=self.name, force=True, move_to_trash=False)
        _delete(self._kubectl, f"pod/{TASK_POD_PREFIX}{self.name}", namespace=self._route.namespace)

    def _read_task(self) -> Json:
        return dict(self._call("tasks.get_by_id", task=self.name)["task"])

    def _call(self, action: str, **fields: object) -> Any:
        return self._clearml.call("POST", f"v2.23/{action}", fields)["data"]


class KubernetesJob:
    """A smoke job that goes straight to Kueue."""

    def __init__(self, kubectl: Kubectl, route: Route, *, timeout: int) -> None:
        self._kubectl = kubectl
        self._route = route
        self._timeout = timeout
        self._job_name = f"{SMOKE_JOB_NAME}-{uuid4().hex[:8]}"
        self.name = f"job/{self._job_name}"
        """`why` and kubectl accept this name."""

    def submit(self, program: str) -> str:
        """Returns a sentence that says where the Job is."""
        pod = annotated(self._route.pod, {KEEP_LOGS: "false"})
        main_container, *sidecars = pod["spec"]["containers"]
        containers = [main_container | {"command": ["python", "-c", program]}, *sidecars]
        job = {
            "apiVersion": "batch/v1",
            "kind": "Job",
            "metadata": {"name": self._job_name, "labels": pod["metadata"]["labels"]},
            "spec": {
                "template": pod | {"spec": pod["spec"] | {"containers": containers}},
                "backoffLimit": 0,
                "podFailurePolicy": REPLACE_LOST_PODS,
                # If doctor is killed, these two limits end the Job and remove it.
                "activeDeadlineSeconds": self._timeout + _CLEANUP_GRACE_SECONDS,
                "ttlSecondsAfterFinished": _CLEANUP_GRACE_SECONDS,
            },
        }
        self._kubectl.run("create", "--filename=-", namespace=self._route.namespace, stdin=json.dumps(job))
        return f"Job {self._job_name} is in the namespace {self._route.namespace}."

    def find_pod(self) -> Json | None:
        pods = self._kubectl.get("pods", f"--selector=job-name={self._job_name}", namespace=self._route.namespace)
        return max(pods, key=lambda pod: pod["metadata"]["creationTimestamp"], default=None)

    def read_status(self) -> JobStatus:
        jobs = self._kubectl.get("job", self._job_name, namespace=self._route.namespace)
        if not jobs:
            return JobStatus(phase="failed", failure_reason="the Job was deleted")
        for condition in jobs[0].get("status", {}).get("conditions", []):
            if condition["type"] == "Failed" and condition["status"] == "True":
                return JobStatus(phase="failed", failure_reason=condition.get("message", ""))
        # The main container decides, because a sidecar from the team's podSpec may keep the Job from ever ending.
        pod = self.find_pod() or {}
        for container in pod.get("status", {}).get("containerStatuses", []):
            if container["name"] == _MAIN_CONTAINER and (terminated := container["state"].get("terminated")):
                if terminated["exitCode"]:
                    return JobStatus(phase="failed", failure_reason=f"exit code {terminated['exitCode']}")
                return JobStatus(phase="succeeded")
        return JobStatus(phase="waiting")

    def read_output(self) -> str:
        pod = self.find_pod()
        if pod is None:
            return ""
        pod_name = pod["metadata"]["name"]
        return self._kubectl.run("logs", pod_name, f"--container={_MAIN_CONTAINER}", namespace=self._route.namespace)

    def remove(self) -> None:
        _delete(self._kubectl, self.name, namespace=self._route.namespace)


SmokeJob = ClearmlTask | KubernetesJob


def _delete(kubectl: Kubectl, kind_and_name: str, *, namespace: str) -> None:
    kubectl.run("delete", kind_and_name, "--ignore-not-found", "--wait=false", namespace=namespace)
