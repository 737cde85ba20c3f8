"""The pods of an agent's tasks: reaching them with kubectl, and reading what has become of one."""

import json
import re
import subprocess
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from .gangs import Gang

Json = dict[str, Any]

PREFIX = "clearml-id-"
# ClearML's own agent gives up at the first failed pull, which a busy registry is enough to cause.
# A missing Secret or ConfigMap gets as long, since a deploy that is under way may yet make it.
START_PATIENCE = timedelta(minutes=5)
# The kubelet gives passing faults the same reason, CreateContainerConfigError, so only its message tells them apart.
_REFUSED_USER = re.compile("runAsNonRoot|non-root policy")
_MISSING_OBJECT = re.compile("not found|couldn't find key")
# Kubernetes sets the first on a drain, a preemption or a lost node, and Kueue the second on an eviction. Kueue sets the
# third when it fails a pod whose node was tainted before the pod got there, as in a scale-down.
_TAKEN_AWAY = ("DisruptionTarget", "TerminationTarget", "TerminatedByKueue")
# Kueue's words for a job that its team's quota allows, but that no existing node can take.
_NO_NODES = "no topology domains at level"
_NODES_ARE_FULL = re.compile("doesn't allow to fit|allows to fit only")


@dataclass(frozen=True)
class Disruption:
    """Why the cluster took a pod away."""

    reason: str
    message: str

    @property
    def is_out_of_time(self) -> bool:
        return self.reason.endswith("MaximumExecutionTimeExceeded")

    @property
    def is_start_timeout(self) -> bool:
        """Whether Kueue gave up waiting for all the job's pods to be ready."""
        return self.reason.endswith("PodsReadyTimeout")

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.reason, self.message)))


@dataclass(frozen=True)
class Pod:
    data: Json

    @property
    def name(self) -> str:
        return str(self.data["metadata"]["name"])

    @property
    def task_id(self) -> str:
        return self.name.removeprefix(PREFIX)

    @property
    def gang(self) -> Gang | None:
        return Gang.of_pod(self.data["metadata"])

    @property
    def run_id(self) -> str:
        """The ID of the task that the agent pulled for this pod, which in a gang is rank 0."""
        return self.gang.task_id if self.gang else self.task_id

    @property
    def is_leaving(self) -> bool:
        return "deletionTimestamp" in self.data["metadata"]

    @property
    def is_gated(self) -> bool:
        return bool(self.data["spec"].get("schedulingGates"))

    @property
    def is_pending(self) -> bool:
        return bool(self._status.get("phase", "Pending") == "Pending")

    @property
    def is_running(self) -> bool:
        return not self.is_pending and not self.has_ended

    @property
    def has_ended(self) -> bool:
        """A sidecar can keep the pod running after its task."""
        return self._status.get("phase") in ("Succeeded", "Failed") or "terminated" in self._main_state

    def disruption(self) -> Disruption | None:
        """Why the cluster took the pod away, if it did and says so."""
        for kind in _TAKEN_AWAY:
            if (found := _condition(self.data, kind)).get("status") == "True":
                return _to_disruption(found)
        # The kubelet's own refusals and shutdowns. Its evictions for using too much disk are the task's doing.
        if self._status.get("reason") not in (None, "DeadlineExceeded", "Evicted"):
            return _to_disruption(self._status)
        return None

    def ending(self) -> str:
        if self._status.get("reason"):
            return _said(self._status)
        ends = [each["state"]["terminated"] for each in self._containers if "terminated" in each.get("state", {})]
        if failure := next((end for end in ends if end["exitCode"]), None):
            return f"{_said(failure) or 'Error'} (exit code {failure['exitCode']})"
        return "ClearML's agent could not start in the image, or was killed. See the console"

    def start_failure(self) -> str | None:
        """Why the pod will never start. Kubernetes would keep trying, and the pod would keep its node and quota."""
        started = self._status.get("startTime")
        is_overdue = started and datetime.now(UTC) - datetime.fromisoformat(started) > START_PATIENCE
        for state in self._waiting:
            reason, message = state.get("reason"), state.get("message", "")
            if reason in ("InvalidImageName", "ErrImageNeverPull") or (reason == "ImagePullBackOff" and is_overdue):
                return f"Its image cannot be pulled: {_said(state)}"
            if reason != "CreateContainerConfigError":
                continue
            if _REFUSED_USER.search(message):
                return f"Kubernetes refuses its user. Set a non-zero runAsUser in the queue's podSpec: {_said(state)}"
            if _MISSING_OBJECT.search(message) and is_overdue:
                return f"Its pod needs a Secret or ConfigMap that is missing or incomplete: {_said(state)}"
        return None

    def wait(self, workloads: list[Json]) -> str:
        """Why a pending pod does not run yet."""
        if self.is_gated:
            uid = self.data["metadata"]["uid"]
            ours = (w for w in workloads if any(o["uid"] == uid for o in w["metadata"].get("ownerReferences", [])))
            return f"{_wait_in_kueue(next(ours, {}))} For details, run `ml-platform why {self.task_id}`."
        if (scheduled := _condition(self.data, "PodScheduled")).get("status") != "True":
            return f"Waiting for a node. {scheduled.get('message', '')}".strip()
        return f"Starting on {self.data['spec']['nodeName']}. {next(map(_said, self._waiting), '')}".strip()

    @property
    def _status(self) -> Json:
        return dict(self.data.get("status", {}))

    @property
    def _containers(self) -> list[Json]:
        return [*self._status.get("initContainerStatuses", []), *self._status.get("containerStatuses", [])]

    @property
    def _main_state(self) -> Json:
        return next((each.get("state", {}) for each in self._containers if each["name"] == self.name), {})

    @property
    def _waiting(self) -> list[Json]:
        return [each["state"]["waiting"] for each in self._containers if "waiting" in each.get("state", {})]


@dataclass(frozen=True)
class Kubectl:
    namespace: str
    selector: str

    def pods(self) -> dict[str, Pod]:
        """By task."""
        listed = json.loads(self._run("get", "pods", f"--selector={self.selector}", "--output=json"))["items"]
        return {pod.task_id: pod for pod in map(Pod, listed)}

    def workloads(self) -> list[Json]:
        try:
            return list(json.loads(self._run("get", "workloads.kueue.x-k8s.io", "--output=json"))["items"])
        except RuntimeError:
            return []

    def find_eviction(self, task_id: str, *, since: float) -> Disruption | None:
        """Kueue's latest eviction of the task since a Unix time. The event outlasts the pod and its Workload."""
        listed = self._run("get", "events", "--field-selector=involvedObject.kind=Workload", "--output=json")
        evictions = [
            event
            for event in json.loads(listed)["items"]
            if task_id in event["involvedObject"]["name"] and event.get("reason", "").startswith("Evicted")
        ]
        latest = max(evictions, key=_read_time, default=None)
        return _to_disruption(latest) if latest and _read_time(latest) >= since else None

    def last_lines(self, pod: Pod) -> str:
        try:
            return self._run("logs", pod.name, f"--container={pod.name}", "--tail=40")
        except RuntimeError as error:
            return str(error)

    def delete(self, pod: Pod) -> None:
        """Waiting would stop the agent for as long as Kueue keeps its finalizer."""
        self._run("delete", "pod", pod.name, "--wait=false", "--ignore-not-found")

    def delete_workload(self, name: str) -> None:
        self._run("delete", "workloads.kueue.x-k8s.io", name, "--wait=false", "--ignore-not-found")

    def _run(self, *arguments: str) -> str:
        # Not --request-timeout: with that flag kubectl no longer uses the pod's service account.
        command = ["kubectl", *arguments, f"--namespace={self.namespace}"]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=120, check=False)
        if done.returncode:
            raise RuntimeError(done.stderr.strip())
        return done.stdout


def _wait_in_kueue(workload: Json) -> str:
    quota = _condition(workload, "QuotaReserved")
    message = quota.get("message", "")
    if quota.get("status") == "True":
        return "Has its quota, and is about to be placed on a node."
    if _NODES_ARE_FULL.search(message):
        return "Waiting for room on a node, or for a new node."
    if _NO_NODES in message:
        return "Waiting for a node to start."
    return f"Waiting in the team's queue: {message.rstrip('.')}." if message else "Waiting in the team's queue."


def _read_time(event: Json) -> float:
    return datetime.fromisoformat(event.get("eventTime") or event["metadata"]["creationTimestamp"]).timestamp()


def _to_disruption(source: Json) -> Disruption:
    return Disruption(source.get("reason", ""), source.get("message", ""))


def _condition(owner: Json, kind: str) -> Json:
    return next((each for each in owner.get("status", {}).get("conditions", []) if each["type"] == kind), {})


def _said(source: Json) -> str:
    return ": ".join(filter(None, (source.get("reason"), source.get("message"))))
