"""Decides whether a run's attempt goes on, and if not, what becomes of the task.

A run is a task that the agent has pulled, and any further ranks that the task has made with `Task.launch_multi_node`.
Nothing here changes ClearML or Kubernetes.
"""

from collections.abc import Callable
from dataclasses import dataclass

from .gangs import Gang
from .task_pods import Disruption, Pod
from .task_records import Ending, Outcome, Record
from .task_states import Task


@dataclass(frozen=True)
class Queues:
    """An agent's two ClearML queues."""

    name: str
    """The name of the queue that the agent serves. The other two fields are IDs."""
    served: str
    pending: str
    """Where this agent, and no other, parks a task while its pod starts."""


@dataclass(frozen=True)
class Member:
    task: Task
    pod: Pod | None
    launch_error: str | None = None

    @property
    def disruption(self) -> Disruption | None:
        return self.pod.disruption() if self.pod else None

    @property
    def needs_pod(self) -> bool:
        return self.task.is_active or (self.task.was_signalled and self.disruption is not None)

    @property
    def awaits_launch(self) -> bool:
        return self.needs_pod and self.task.status != "in_progress" and not self.pod and not self.launch_error

    @property
    def is_losing_pod(self) -> bool:
        if self.pod is None:
            return self.needs_pod
        return self.needs_pod and (self.pod.is_leaving or (self.pod.has_ended and self.disruption is not None))


@dataclass(frozen=True, kw_only=True)
class Run:
    first: Member
    """The task that was pulled, which is rank 0."""
    ranks: list[Member]
    """The other ranks of this attempt."""
    record: Record
    queues: Queues
    is_in_line: bool
    """Whether the first task is waiting in the agent's queue."""

    @property
    def members(self) -> list[Member]:
        return [self.first, *self.ranks]

    @property
    def pods(self) -> list[Pod]:
        return [member.pod for member in self.members if member.pod]

    @property
    def gang(self) -> Gang | None:
        return next((pod.gang for pod in self.pods), None)

    @property
    def is_ours(self) -> bool:
        """False once someone has reset the task or enqueued it again."""
        return self.first.task.queue == self.queues.pending

    @property
    def was_only_pulled(self) -> bool:
        """Whether the task has left the agent's queue, but has not reached the pending queue."""
        task = self.first.task
        return (task.status == "queued" or task.is_moving) and task.queue == self.queues.served and not self.is_in_line


def judge(run: Run, find_past_eviction: Callable[[], Disruption | None]) -> Ending | None:
    """None while the attempt goes on. `find_past_eviction` explains a pod that went before the agent saw why."""
    first = run.first
    if not run.pods and (run.was_only_pulled or not run.record.is_launched):
        return _judge_before_launch(run)
    if not run.is_ours:
        return Ending(Outcome.RELEASE, "Rank 0 was reset, moved or deleted.")
    if first.task.status == "completed":
        return _judge_after_completion(run)
    # A lost rank often makes the others fail, rank 0 among them. So losses come before failures.
    if (first.needs_pod or first.task.status == "failed") and (ending := _judge_losses(run, find_past_eviction)):
        return ending
    if not first.needs_pod:
        return Ending(Outcome.RELEASE, f"Rank 0 has {first.task.status}.")
    return _judge_failures(run) or _judge_shape(run)


def _judge_before_launch(run: Run) -> Ending | None:
    if run.is_in_line:
        return None
    if run.was_only_pulled or (run.is_ours and run.first.task.is_active):
        return Ending(Outcome.RESTART, "Back in the queue: its pod could not be made yet.")
    return Ending(Outcome.RELEASE, "Rank 0 has left the queue.")


def _judge_after_completion(run: Run) -> Ending | None:
    """The other ranks may finish, as long as none of them is left waiting for a rank that will never answer."""
    unfinished = [rank for rank in run.ranks if rank.task.status != "completed"]
    if any(rank.needs_pod and (not rank.pod or rank.pod.is_gated) for rank in unfinished):
        reason = "Rank 0 completed before all ranks had started. Pass wait=True to launch_multi_node."
        return Ending(Outcome.RELEASE, reason)
    if unfinished and not any(rank.is_losing_pod or _find_failure(rank) for rank in unfinished):
        return None
    return Ending(Outcome.RELEASE, "Rank 0 has completed, and another rank could not finish.")


def _judge_losses(run: Run, find_past_eviction: Callable[[], Disruption | None]) -> Ending | None:
    launched = [run.first, *(rank for rank in run.ranks if not rank.awaits_launch)]
    lost = [member for member in launched if member.is_losing_pod]
    if not lost:
        return None
    who = _name(run, lost[0])
    if lost[0].launch_error:
        return Ending(Outcome.REQUEUE, f"{who} lost its pod: {lost[0].launch_error}")
    disruption = next((member.disruption for member in lost if member.disruption), None) or find_past_eviction()
    if disruption is None:
        return Ending(Outcome.REQUEUE, f"{who} lost its pod: it was deleted")
    if disruption.is_out_of_time:
        reason = "The task reached its maximum run time. Ask the operator for more time, or split the work."
        return Ending(Outcome.FAIL, reason)
    if disruption.is_start_timeout and run.gang and not run.ranks and run.first.task.status == "in_progress":
        reason = (
            f"The task held room for {run.gang.size} nodes, but did not call launch_multi_node in time. "
            "Call it at the start of the script, or use a queue whose tasks have one node."
        )
        return Ending(Outcome.FAIL, reason)
    return Ending(Outcome.REQUEUE, f"{who} lost its pod: {disruption}")


def _judge_failures(run: Run) -> Ending | None:
    if failure := _find_failure(run.first):
        return Ending(Outcome.FAIL, failure)
    for rank in run.ranks:
        if failure := _find_failure(rank):
            return Ending(Outcome.FAIL, f"The run cannot go on without {_name(run, rank)}. {failure}")
    return None


def _find_failure(member: Member) -> str | None:
    if member.pod is None or member.task.status == "completed":
        return None
    if not member.needs_pod:
        return f"That task's status is {member.task.status}."
    if member.pod.has_ended:
        return f"Its pod ended before the task did: {member.pod.ending()}"
    return member.pod.start_failure()


def _judge_shape(run: Run) -> Ending | None:
    """A gang can neither grow nor mix two queues' pods, so a script that asks for another shape starts again."""
    if run.first.task.status != "in_progress":
        return None
    size = run.gang.size if run.gang else 1
    new_ranks = [rank.task for rank in run.ranks if rank.pod is None]
    wanted = size
    if new_ranks:
        wanted = new_ranks[0].nodes or size
    elif run.gang and not run.record.nodes:
        # A call for one node makes no ranks, so only the parameter shows that the gang is too large.
        wanted = run.first.task.nodes or size
    own_queues = (run.queues.served, run.queues.pending)
    other_queue = next((task.queue for task in new_ranks if task.queue not in own_queues), None)
    if other_queue:
        reason = "the script sent its other ranks to another queue. All ranks start together in that queue"
    elif wanted != size:
        reason = f"the script asked for {_count_nodes(wanted)}, and it was started with {size}"
    else:
        return None
    # A script that asks for another number every time must not restart for ever.
    if run.record.nodes:
        return Ending(Outcome.REQUEUE, reason, nodes=wanted, queue=other_queue)
    message = f"Starting again with {_count_nodes(wanted)}, because {reason}."
    return Ending(Outcome.RESTART, message, nodes=wanted, queue=other_queue)


def _name(run: Run, member: Member) -> str:
    if member is run.first:
        return "rank 0" if run.gang else "it"
    return f"rank {member.task.rank} (task {member.task.id})" if member.task.rank else f"task {member.task.id}"


def _count_nodes(count: int) -> str:
    return "1 node" if count == 1 else f"{count} nodes"
