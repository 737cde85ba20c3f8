"""A TaskKeeper with the sandbox's fake of ClearML's API, and with pods whose states the test sets."""

from ml_platform.services.clearml.files.task_keeper import Limits, TaskKeeper
from ml_platform.services.clearml.files.task_pods import Pod
from ml_platform.services.clearml.files.task_runs import Queues
from sandbox.local_processes.clearml.fake_api import Api

OUT_OF_TIME = "WorkloadEvictedDueToDeactivatedDueToMaximumExecutionTimeExceeded"


class Killed(BaseException):
    """The agent's process has ended. No `except Exception` may carry on after it."""


class World:
    """One agent's queue, with one task in it. The world is also the keeper's kubectl."""

    def __init__(self, max_requeues=2, max_pods=10, **limits):
        self.api, self.running, self.deleted, self.lines = Api({}), {}, [], []
        self.deleted_workloads, self.past_eviction = [], None
        self.asked_gate_about = []
        self.answers_of_gate = {}
        """By task. tests/test_api_gate.py tests the gate itself."""
        self.pods_linger = False
        """Whether a deleted pod stays, as it does during its grace period."""
        self.steps_until_killed = None
        self.limits = Limits(max_requeues=max_requeues, max_pods=max_pods, **limits)
        names = ("main", "k8s_scheduler:main", "other")
        self.queue, self.pending, self.other = (self.call("queues", "create", name=name)["id"] for name in names)
        self.restart_agent()
        self.id = self.add_task()
        self.task = self.api.tasks[self.id]

    def restart_agent(self):
        self.steps_until_killed = None
        queues = Queues(name="main", served=self.queue, pending=self.pending)
        self.keeper = TaskKeeper(self._agent_call, lambda _, text: self.lines.append(text), self, queues, self.limits)

    def call(self, service, action, **fields):
        if (service, action) == ("ml_platform", "check_launch"):
            self.asked_gate_about.append(fields["task"])
            return self.answers_of_gate.get(fields["task"], {"owner": "someone"})
        return self.api.answer(f"{service}.{action}", [fields], "someone")

    def add_task(self, queue=None, **fields):
        task_id = self.call("tasks", "create", **fields)["id"]
        self.enqueue(queue or self.queue, task_id)
        return task_id

    def enqueue(self, queue, task_id=None):
        self.call("tasks", "enqueue", task=task_id or self.id, queue=queue, force=True)

    def pull(self):
        """One round of the agent, with the calls that the glue makes to launch a task."""
        self.keeper.tend()
        if launch := self.keeper.pull():
            reason = "moving to k8s pending queue"
            self._agent_call("tasks", "stop", task=launch.task_id, force=True, status_reason=reason)
            self._agent_call("tasks", "enqueue", task=launch.task_id, queue=self.pending)
            metadata = launch.gang.add_to({}, rank=launch.rank, topology_level=None) if launch.gang else {}
            self.running[launch.task_id] = Pod({"metadata": metadata, "spec": {}})
            self.has_pod("Pending", task_id=launch.task_id)
            self._step()
            self.keeper.note_launch(launch.task_id)
        return launch

    def has_pod(self, phase, state=None, metadata=None, task_id=None, **status):
        task_id = task_id or self.id
        name = f"clearml-id-{task_id}"
        status |= {"phase": phase, "containerStatuses": [{"name": name, "state": state or {}}]}
        metadata = self.running[task_id].data["metadata"] | {"name": name} | (metadata or {})
        self.running[task_id] = Pod({"metadata": metadata, "spec": {"nodeName": "a-node"}, "status": status})

    def start(self, task_id):
        self.has_pod("Running", task_id=task_id)
        self.call("tasks", "dequeue", task=task_id, new_status="in_progress")

    def evict(self, task_id, reason="WorkloadEvictedDueToPreempted"):
        condition = {"type": "TerminationTarget", "status": "True", "reason": reason}
        self.has_pod("Running", metadata={"deletionTimestamp": "now"}, task_id=task_id, conditions=[condition])

    def settle(self):
        for _ in range(4):
            self.keeper.tend()
        return self.task["status"], self.task["status_message"]

    def status(self, task_id):
        return self.api.tasks[task_id]["status"]

    def in_line(self, queue):
        return [entry["task"] for entry in self.api.queues[queue]["entries"]]

    def records(self):
        return self.api.queues[self.queue]["metadata"]

    def _agent_call(self, service, action, **fields):
        answer = self.call(service, action, **fields)
        self._step()
        return answer

    def _step(self):
        if self.steps_until_killed is not None:
            self.steps_until_killed -= 1
            if self.steps_until_killed == 0:
                raise Killed

    def pods(self):
        return dict(self.running)

    def workloads(self):
        return []

    def find_eviction(self, task_id, since):
        return self.past_eviction

    def delete(self, pod):
        self.deleted.append(pod.task_id)
        if self.pods_linger:
            pod.data["metadata"]["deletionTimestamp"] = "now"
        else:
            del self.running[pod.task_id]
        self._step()

    def delete_workload(self, name):
        self.deleted_workloads.append(name)

    def last_lines(self, pod):
        return ""
