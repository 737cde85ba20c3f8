"""Chooses the tasks that an agent launches, and sees each through to an end, whatever happens to its pods.

The agent may be killed at any moment. So the keeper records what it is about to do before it does it, and starts each
round from those records.
"""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from .gangs import Gang
from .queue_names import PENDING_QUEUE_PREFIX
from .task_pods import Json, Kubectl, Pod
from .task_records import Ending, Outcome, Record, metadata_keys, read_records, to_metadata
from .task_runs import Member, Queues, Run, judge
from .task_states import FIELDS, Task

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Limits:
    max_pods: int
    max_requeues: int
    default_nodes: int = 1
    """For a task that does not say how many nodes it needs."""
    max_nodes: int | None = None
    """The largest gang that could ever start, if that is known."""


@dataclass(frozen=True)
class Launch:
    """A task that needs its pod now."""

    task_id: str
    gang: Gang | None = None
    rank: int = 0
    owner: str = ""
    token: str | None = field(default=None, repr=False)
    """For a task that runs with its creator's rights in ClearML, instead of those of its namespace."""


@dataclass
class TaskKeeper:
    call: Callable[..., Json]
    """ClearML's API: service, action, and the request's fields."""
    console: Callable[[str, str], None]
    kubectl: Kubectl
    queues: Queues
    limits: Limits
    # What the current round has found.
    _pods: dict[str, Pod] = field(default_factory=dict)
    _line: list[str] = field(default_factory=list)
    _records: dict[str, Record] = field(default_factory=dict)
    _waiting_ranks: list[Launch] = field(default_factory=list)
    _owners_of_new_ranks: dict[str, str] = field(default_factory=dict)
    # This one lasts from round to round.
    _launch_errors: dict[str, str] = field(default_factory=dict)

    def tend(self) -> None:
        """One round."""
        # Pods first: a task read after its pod has ended shows how the task itself ended.
        self._pods = self.kubectl.pods()
        queue = self.call("queues", "get_by_id", queue=self.queues.served)["queue"]
        self._line = [entry["task"] for entry in queue.get("entries") or []]
        self._records = read_records(queue.get("metadata") or {})
        self._waiting_ranks, self._owners_of_new_ranks = [], {}
        run_ids = sorted(self._records.keys() | {pod.run_id for pod in self._pods.values()})
        tasks = self._get_tasks([*run_ids, *self._pods])
        workloads = self.kubectl.workloads() if any(pod.is_gated for pod in self._pods.values()) else []
        for run_id in run_ids:
            try:
                self._tend_run(self._read_run(tasks[run_id], tasks), workloads)
            except Exception:
                log.exception("Task %s is left for the next round.", run_id)

    def pull(self) -> Launch | None:
        """The task to launch after this round, if there is one."""
        # A gang already holds the room for its ranks, and that room is idle until they run.
        if self._waiting_ranks:
            return self._waiting_ranks.pop(0)
        if len(self._pods) >= self.limits.max_pods:
            return None
        task = next(self._list_ready_tasks(), None)
        if task is None:
            return None
        permission = self._ask_gate(task.id)
        if "refusal" in permission:
            self.fail(task.id, permission["refusal"])
            self._forget(task.id)
            return None
        record = self._records.get(task.id, Record())
        # The record comes first. A task that is in neither the queue nor the records would never be looked at again.
        self._save(task.id, replace(record, pulled_at=time.time(), is_launched=False))
        if task.id != self._line[0]:
            self.call("queues", "move_task_to_front", queue=self.queues.served, task=task.id)
        if not self.call("queues", "get_next_task", queue=self.queues.served, task=task.id).get("entry"):
            # Someone has changed the queue. Another agent may even have the task, which must not then be re-queued.
            self._forget(task.id)
            return None
        # A rank comes this far only if its rank 0 runs elsewhere, so there is no gang to join.
        nodes = 1 if task.rank else record.nodes or task.nodes or self.limits.default_nodes
        if self.limits.max_nodes and nodes > self.limits.max_nodes:
            self.fail(
                task.id,
                f"The task asks for {nodes} nodes, but this queue can run at most {self.limits.max_nodes} at once. "
                "Lower its parameter launch_multi_node/total_num_nodes, or use another queue.",
            )
            return None
        gang = Gang.for_new_attempt(task.id, nodes) if nodes > 1 else None
        return Launch(task.id, gang, owner=permission["owner"], token=permission.get("token"))

    def note_launch(self, task_id: str) -> None:
        """From now on, a task that has no pod has lost it."""
        if record := self._records.get(task_id):
            self._save(task_id, replace(record, is_launched=True))

    def note_launch_error(self, task_id: str, error: str) -> None:
        self._launch_errors[task_id] = error

    def fail(self, task_id: str, message: str) -> None:
        self._end_task(task_id, "failed", message)

    def _ask_gate(self, task_id: str, rank_of: str | None = None) -> Json:
        """The gate around ClearML's API gives a `refusal`, or else the task's `owner` and perhaps a `token`."""
        return self.call("ml_platform", "check_launch", task=task_id, queue=self.queues.name, rank_of=rank_of)

    def _get_tasks(self, ids: Iterable[str]) -> dict[str, Task]:
        wanted = sorted(set(ids))
        tasks = {task_id: Task({"id": task_id, "status": "deleted"}) for task_id in wanted}
        if wanted:
            tasks |= {task.id: task for task in self._find_tasks(id=wanted)}
        return tasks

    def _find_tasks(self, **query: object) -> list[Task]:
        found = self.call("tasks", "get_all", only_fields=FIELDS, search_hidden=True, **query)["tasks"]
        return [Task(data) for data in found]

    def _list_ready_tasks(self) -> Iterator[Task]:
        """The tasks in line that can be launched now, in order."""
        for task_id in self._line:
            record = self._records.get(task_id)
            is_still_ending = task_id in self._pods or (record and (record.is_launched or record.ending))
            if is_still_ending:
                continue
            task = self._get_tasks([task_id])[task_id]
            if task.status == "deleted":
                self.call("queues", "remove_task", queue=self.queues.served, task=task_id)
            elif not (rank_0 := self._find_rank_0_on_platform(task)):
                yield task
            # Any other rank is left to the agent that runs its rank 0.
            elif not rank_0.is_active:
                self._end_task(task_id, "stopped", f"A rank cannot run alone. Enqueue rank 0, the task {rank_0.id}.")

    def _find_rank_0_on_platform(self, task: Task) -> Task | None:
        """None unless the task is a rank, and one of the platform's agents ran the task that made it."""
        if not task.rank or not task.parent:
            return None
        parent = self._get_tasks([task.parent])[task.parent]
        queues = self.call("queues", "get_all", id=[parent.queue])["queues"] if parent.queue else []
        return parent if any(queue["name"].startswith(PENDING_QUEUE_PREFIX) for queue in queues) else None

    def _read_run(self, first: Task, tasks: dict[str, Task]) -> Run:
        ranks = {task_id: tasks[task_id] for task_id, pod in self._pods.items() if pod.run_id == first.id}
        ranks.pop(first.id, None)
        runs_elsewhere = first.status == "in_progress" and first.queue != self.queues.pending
        # A reset clears the task's rank.
        if (first.rank == 0 or first.status == "created") and not runs_elsewhere:
            # The ranks of earlier attempts have all been stopped, so an active rank belongs to this attempt.
            for child in self._find_tasks(parent=first.id):
                is_new_rank = child.rank and child.is_active and child.id not in self._records and child.id not in ranks
                # Anyone can make a task that names another team's task as its parent.
                if is_new_rank and "refusal" not in (permission := self._ask_gate(child.id, rank_of=first.id)):
                    ranks[child.id] = child
                    self._owners_of_new_ranks[child.id] = permission["owner"]
        return Run(
            first=self._read_member(first),
            ranks=[self._read_member(task) for task in sorted(ranks.values(), key=lambda task: task.rank or 0)],
            record=self._records.get(first.id, Record()),
            queues=self.queues,
            is_in_line=first.id in self._line,
        )

    def _read_member(self, task: Task) -> Member:
        if pod := self._pods.get(task.id):
            self._launch_errors.pop(task.id, None)
        return Member(task, pod, self._launch_errors.get(task.id))

    def _tend_run(self, run: Run, workloads: list[Json]) -> None:
        task_id, record = run.first.task.id, run.record
        ending = record.ending or judge(run, lambda: self.kubectl.find_eviction(task_id, since=record.pulled_at))
        # The ending is saved before any pod is deleted, because the deletions would look like losses.
        self._save(task_id, replace(record, is_launched=record.is_launched or bool(run.pods), ending=ending))
        if ending is None:
            self._carry_on(run, workloads)
        elif run.pods:
            self._remove_pods(run)
        else:
            # Only now: a change of status makes the agent in a pod kill the script, which would cut its grace period
            # short. And a task must never run twice at once.
            self._conclude(run, ending)

    def _carry_on(self, run: Run, workloads: list[Json]) -> None:
        for member in run.members:
            if member.pod and member.pod.is_pending and member.task.status == "queued":
                self._explain(member.task, member.pod.wait(workloads))
        for rank in run.ranks:
            if rank.awaits_launch and run.gang:
                owner = self._owners_of_new_ranks[rank.task.id]
                self._waiting_ranks.append(Launch(rank.task.id, run.gang, rank.task.rank or 0, owner=owner))

    def _remove_pods(self, run: Run) -> None:
        for member in run.members:
            pod = member.pod
            if pod is None or pod.is_leaving:
                continue
            # In a running pod, ClearML's agent notices that its task is over, and lets the task finish its uploads.
            if pod.is_running and not member.task.is_active:
                continue
            if pod.has_ended and member.needs_pod and not member.disruption:
                self.console(member.task.id, f"The pod's last lines:\n{self.kubectl.last_lines(pod)}")
            self.kubectl.delete(pod)
        # Kueue keeps a gang's pods and quota until every pod has ended, which a pod that never started does not do.
        # Deleting the Workload any sooner would give away room that the pods still use.
        if run.gang and all(pod.is_leaving and not pod.is_running for pod in run.pods):
            self.kubectl.delete_workload(run.gang.name)

    def _conclude(self, run: Run, ending: Ending) -> None:
        task, record = run.first.task, run.record
        for rank in run.ranks:
            self._end_task(rank.task.id, "stopped", f"Stopped with the rest of task {task.id}: {ending.reason}")
        for member in run.members:
            self._launch_errors.pop(member.task.id, None)

        # Someone may have aborted or moved the task while its pods were ending.
        is_unfinished = task.is_active or task.was_signalled or task.status == "failed"
        is_still_ours = run.is_ours or run.was_only_pulled
        if ending.outcome == Outcome.RELEASE or not is_unfinished or not is_still_ours:
            self._forget(task.id)
        elif task.is_being_aborted:
            self._end_task(task.id, "stopped", "The task was aborted.")
            self._forget(task.id)
        elif ending.outcome == Outcome.RESTART:
            self._requeue(run, ending, ending.reason, requeues=record.requeues)
        elif ending.outcome == Outcome.FAIL:
            self.fail(task.id, ending.reason)
            self._forget(task.id)
        elif record.requeues < self.limits.max_requeues:
            message = f"Re-queued ({record.requeues + 1} of {self.limits.max_requeues}) because {ending.reason}"
            self._requeue(run, ending, message, requeues=record.requeues + 1)
        else:
            self.fail(task.id, f"Gave up after {record.requeues} re-queues, because {ending.reason}")
            self._forget(task.id)

    def _requeue(self, run: Run, ending: Ending, message: str, *, requeues: int) -> None:
        task_id, queue = run.first.task.id, ending.queue or self.queues.served
        # In one step: a pipeline would take a stopped step for an aborted one.
        self.call("tasks", "enqueue", task=task_id, queue=queue, force=True, status_message=message)
        self._save(task_id, Record(requeues=requeues, nodes=ending.nodes or run.record.nodes, is_launched=False))
        self.console(task_id, message)
        if queue == self.queues.served:
            self.call("queues", "move_task_to_front", queue=queue, task=task_id)
            self._line.insert(0, task_id)

    def _end_task(self, task_id: str, action: str, message: str) -> None:
        self.call("tasks", action, task=task_id, force=True, status_reason="Kubernetes", status_message=message)
        self.call("tasks", "dequeue", task=task_id, remove_from_all_queues=True)
        self.console(task_id, message)
        self._line = [other for other in self._line if other != task_id]

    def _explain(self, task: Task, message: str) -> None:
        if task.data.get("status_message") != message:
            self.call("tasks", "update", task=task.id, status_message=message)
            self.console(task.id, message)

    def _save(self, task_id: str, record: Record) -> None:
        if record != self._records.get(task_id):
            metadata = to_metadata(task_id, record)
            self.call("queues", "add_or_update_metadata", queue=self.queues.served, metadata=metadata)
            self._records[task_id] = record

    def _forget(self, task_id: str) -> None:
        self.call("queues", "delete_metadata", queue=self.queues.served, keys=metadata_keys(task_id))
        self._records.pop(task_id, None)
