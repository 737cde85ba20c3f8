"""The life of one bound pod, from its admission to its removal from the API."""

import contextlib
import logging
import threading

from sandbox.local_processes import clearml, is_task, local_process_for, not_run
from sandbox.nodes.admission import Failure, is_sidecar
from sandbox.nodes.api import RETRY_SECONDS, ApiError, Object, path_of
from sandbox.nodes.containers import Placeholder, State, SupervisedProcess
from sandbox.nodes.network import LOOPBACK
from sandbox.nodes.references import Missing
from sandbox.nodes.runtime import Host, Runtime
from sandbox.nodes.status import FINAL_PHASES, lets_next_start, phase_of, pod_status

# Pods ask for minutes of grace to drain connections, but the sandbox has no long-lived connections.
MAX_GRACE_SECONDS = 5
NODE_GONE = Failure("Terminated", "Pod was terminated because its node shut down.")
DELETED = Failure("Deleted", "Pod was deleted before its containers had started.")

log = logging.getLogger(__name__)


class PodWorker:
    """Runs one pod in a separate thread, which sleeps until `wake` is called or a container's state changes."""

    def __init__(self, host: Host, pod: Object, rejection: Failure | None) -> None:
        self.pod = pod
        self._host, self._failure = host, rejection
        self._name = f"{pod['metadata']['namespace']}/{pod['metadata']['name']}"
        self._runtime = Runtime(host, pod)
        self._containers: dict[str, Placeholder | SupervisedProcess] = {}
        self._address: str | None = None
        self._published: Object = pod["status"]
        self._abandoned = False
        self._woken = threading.Event()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    @property
    def holds_resources(self) -> bool:
        return self._failure is None and self.pod["status"]["phase"] not in FINAL_PHASES

    @property
    def busy(self) -> bool:
        return self._thread.is_alive()

    def wake(self) -> None:
        self._woken.set()

    def abandon(self) -> None:
        """Ends the pod's processes without updating its status. For a deleted pod, or a sandbox that is stopping."""
        self._abandoned = True
        self.wake()

    def join(self) -> None:
        self._thread.join()

    def _work(self) -> None:
        while not self._abandoned:
            self._woken.clear()
            pause = None
            try:
                self._step()
            except Exception as error:
                if not self._abandoned and not (isinstance(error, ApiError) and error.status == 404):
                    log.warning("Pod %s: %s", self._name, error, exc_info=not isinstance(error, ApiError))
                pause = RETRY_SECONDS
            self._woken.wait(pause)
        self._stop()

    def _step(self) -> None:
        spec, missing = self.pod["spec"], None
        node_gone = self._host.cluster.nodes.get(spec["nodeName"]) is None
        leaving = node_gone or "deletionTimestamp" in self.pod["metadata"]
        if self._published["phase"] not in FINAL_PHASES:
            if not leaving and not self._failure:
                missing = self._start_containers()
            if leaving or phase_of(spec, self._states()) in FINAL_PHASES:
                self._stop()
            if leaving and not self._failure:
                unfinished = phase_of(spec, self._states()) not in FINAL_PHASES
                if node_gone:
                    self._failure = NODE_GONE
                elif unfinished:
                    self._failure = DELETED
            self._publish(pod_status(spec, self._states(), self._published, self._failure, missing))
        # Delete after publishing: Kueue and the Job controller keep their finalizers until they see a final phase.
        if leaving and self.pod["metadata"].get("deletionGracePeriodSeconds") != 0:
            options = {"gracePeriodSeconds": 0, "preconditions": {"uid": self.pod["metadata"]["uid"]}}
            self._host.cluster.api.delete(path_of("pods", self.pod), options)

    def _states(self) -> dict[str, State]:
        return {name: container.state for name, container in self._containers.items()}

    def _start_containers(self) -> str | None:
        """Starts the containers that can start now. If the pod refers to a missing object, returns a message."""
        if self._address is None:
            try:
                self._runtime.references.check()
            except Missing as error:
                return str(error)
            self._address = self._host.network.attach(
                self._name, self._runtime.ports.dial, self._published.get("podIP")
            )
        spec = self.pod["spec"]
        for init in spec.get("initContainers", []):
            if is_sidecar(init):
                policy = "Always"
            elif spec["restartPolicy"] == "Never":
                policy = "Never"
            else:
                policy = "OnFailure"
            state = self._start_or_refresh(init, policy, is_init=True)
            if not lets_next_start(init, state) and spec["containers"][0]["name"] not in self._containers:
                return None
        for container in spec["containers"]:
            self._start_or_refresh(container, spec["restartPolicy"], is_init=False)
        return None

    def _start_or_refresh(self, spec: Object, restart_policy: str, is_init: bool) -> State:
        name = spec["name"]
        container = self._containers.get(name)
        if container is None:
            container = self._containers[name] = self._start(spec, restart_policy, is_init)
        elif isinstance(container, SupervisedProcess) and container.state.started_at:
            with contextlib.suppress(Missing):  # A running container keeps the files of a deleted object.
                self._runtime.mount(spec, container.local_process)
        return container.state

    def _start(self, spec: Object, restart_policy: str, is_init: bool) -> Placeholder | SupervisedProcess:
        sandbox = self._host.sandbox
        local_process = local_process_for(self.pod, spec, has_clearml_server=bool(clearml.real_server(sandbox)))
        if not_run.reason_for_placeholder(sandbox, self.pod, spec):
            local_process = None
        if local_process is None and (reason := not_run.reason(sandbox, self.pod, spec)):
            self._runtime.log_file(spec).write_text(f"The sandbox did not run this container. {reason}\n")
            self._runtime.ports.answer_for(spec)
            return Placeholder(spec, is_init, restart_policy, self.wake)
        return SupervisedProcess(spec, local_process or not_run.UNKNOWN, self._runtime, restart_policy, self.wake)

    def _stop(self) -> None:
        grace = self.pod["spec"]["terminationGracePeriodSeconds"]
        # A ClearML task uses its grace period to save its work.
        if self._abandoned or not is_task(self.pod["spec"]["containers"][0]):
            grace = min(grace, MAX_GRACE_SECONDS)
        for container in reversed(self._containers.values()):
            container.stop(grace)
        if self._address:
            self._host.network.detach(self._address)
        self._runtime.remove()

    def _publish(self, status: Object) -> None:
        if self._address:
            status |= {"hostIP": LOOPBACK, "podIP": self._address, "podIPs": [{"ip": self._address}]}
        if status != self._published:
            # With the uid, the patch cannot apply to a later pod of the same name.
            patch = {"metadata": {"uid": self.pod["metadata"]["uid"]}, "status": status}
            self._host.cluster.api.patch(f"{path_of('pods', self.pod)}/status", patch)
            if status["phase"] != self._published["phase"]:
                log.info("Pod %s: %s %s", self._name, status["phase"], status.get("message", ""))
            self._published = status
