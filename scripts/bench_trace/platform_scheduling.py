"""The platform's way: Kueue admits tasks, and the capacity controller's real `decide` asks for nodes."""

from dataclasses import replace
from itertools import count

from ml_platform.manifests.names import GPU
from ml_platform.pods.capacity import model
from ml_platform.pods.capacity.amounts import Amounts, count_fitting, minus
from ml_platform.pods.capacity.decide import Decision, Memory, decide
from ml_platform.pods.capacity.names import HOSTNAME_LABEL
from ml_platform.pods.capacity.settings import Pool, Settings
from sandbox.autoscaler.flags import Flags
from sandbox.autoscaler.provisioning import BOOKING_SECONDS

from .autoscaler import Autoscaler
from .stack import NodeGroup, build_requests
from .trace import Task
from .world import Node, Phase, World

# Kueue looks at its waiting jobs this long after room has become free. The model lets a new job wait as long.
_KUEUE_SECONDS = 1.0
_CONTROLLER_SECONDS = 0.2
_NODE_STATES = {
    Phase.JOINED: model.NodeState.STARTING,
    Phase.READY: model.NodeState.READY,
    Phase.BEING_REMOVED: model.NodeState.UNUSABLE,
}


class Kueue:
    """Admits each task onto the fullest ready node of the first group that has room."""

    def __init__(self, world: World, pinned_to: str | None) -> None:
        self._world = world
        self._groups = [group for group in world.groups if pinned_to in (None, group.name)]
        self.holds: list[model.Hold] = []
        self.promoted: set[str] = set()
        """The names of tasks."""
        world.listeners.append(self._admit_soon)

    def _admit_soon(self) -> None:
        if self._world.waiting:
            self._world.clock.call_after(_KUEUE_SECONDS, self._admit)

    def _admit(self) -> None:
        for task in sorted(self._world.waiting, key=lambda task: task.name not in self.promoted):
            requests = build_requests(task)
            for group in self._groups:
                ready = [node for node in self._world.list_nodes(group) if node.phase == Phase.READY]
                rooms = {node: self._find_room(node) for node in ready}
                if fitting := [node for node in ready if count_fitting(requests, rooms[node])]:
                    self._world.place(task, min(fitting, key=lambda node: rooms[node][GPU]))
                    break

    def _find_room(self, node: Node) -> Amounts:
        """Kueue gives held room to no task, not even to the one that it is held for."""
        room = node.room
        for hold in self.holds:
            if hold.placement[0].node == node.name:
                holders = [task for task in (*self._world.waiting, *node.tasks) if task.name == hold.job_uid]
                room = minus(room, build_requests(holders[0])) if holders else room
        return room


class RequestAutoscaler(Autoscaler):
    """Adds nodes for ProvisioningRequests."""

    def __init__(self, world: World, flags: Flags, settings: Settings) -> None:
        super().__init__(world, flags)
        self.requests: list[model.Request] = []
        self._groups_by_pool = {_find_pool(settings, group).name: group for group in world.groups}

    def build_reports(self) -> dict[str, model.PoolReport]:
        """The autoscaler's status, by the name of the pool."""
        reports = {}
        for pool, group in self._groups_by_pool.items():
            nodes = self._world.list_nodes(group)
            reports[pool] = model.PoolReport(
                written_at=self._clock.now - self._flags.scan_interval,
                target=len(nodes),
                is_growing=any(self._is_upcoming(node) for node in nodes),
            )
        return reports

    def _scale_up(self) -> bool:
        """One scan answers one request."""
        request = next((request for request in self.requests if request.answer == model.Answer.NONE), None)
        if request:
            group = self._groups_by_pool[request.pool]
            nodes = self._world.list_nodes(group)
            # A ready node that the autoscaler still expects counts twice: as itself, and as the expected node.
            arrived = [node for node in nodes if node.phase == Phase.READY and node.name not in request.besides]
            missing = request.count - len(arrived) - sum(self._is_upcoming(node) for node in nodes)
            answer = model.Answer.GRANTED if len(nodes) + missing <= group.max else model.Answer.REFUSED
            if answer == model.Answer.GRANTED and missing > 0:
                self._grow(group, missing)
            self.requests[self.requests.index(request)] = replace(request, answer=answer, answered_at=self._clock.now)
            self._world.announce_change()
        return True

    def _is_booked(self, node: Node) -> bool:
        return any(
            request.answer == model.Answer.GRANTED
            and self._clock.now - request.answered_at < BOOKING_SECONDS
            and self._groups_by_pool[request.pool] is node.group
            and node.name not in request.besides
            for request in self.requests
        )


class Controller:
    """Shows the world to `decide`, and carries out the decision."""

    def __init__(
        self, world: World, kueue: Kueue, autoscaler: RequestAutoscaler, settings: Settings, pinned_to: str | None
    ) -> None:
        self._world, self._kueue, self._autoscaler, self._settings = world, kueue, autoscaler, settings
        (self._namespace,) = settings.teams
        self._node_selector = settings.groups[pinned_to].selector if pinned_to else {}
        self._queues = {
            (self._namespace, group.name): model.QueueAndFlavor("queue", group.name) for group in world.groups
        }
        self._running_jobs: dict[Task, model.Job] = {}
        self._memory = Memory()
        self._request_numbers = count()
        self._changed_at = 0.0
        self._next_pass_at = 0.0
        world.listeners.append(self._notice_change)

    def _notice_change(self) -> None:
        self._changed_at = self._world.clock.now
        self._plan_pass(_CONTROLLER_SECONDS)

    def _plan_pass(self, seconds: float) -> None:
        """Keeps only the earlier of this pass and the one that is planned already."""
        now = self._world.clock.now
        if self._next_pass_at <= now or now + seconds < self._next_pass_at:
            self._next_pass_at = now + seconds
            self._world.clock.call_at(self._next_pass_at, self._make_pass)

    def _make_pass(self) -> None:
        now = self._world.clock.now
        has_work = self._world.waiting or self._autoscaler.requests or self._kueue.holds or self._kueue.promoted
        if now != self._next_pass_at or not has_work:
            return
        decision = decide(self._build_cluster(), self._memory, now)
        self._memory = decision.memory
        self._carry_out(decision)
        # The real controller makes a pass every second. To save time, the model's passes get rarer while nothing
        # changes, which can only delay a decision.
        self._plan_pass(max(1.0, now - self._changed_at))

    def _carry_out(self, decision: Decision) -> None:
        assert not decision.stops, "The tasks have one team and one priority, so none should be evicted."
        kueue, autoscaler = self._kueue, self._autoscaler
        promoted = (kueue.promoted | {job.uid for job in decision.promote}) - {job.uid for job in decision.demote}
        promoted &= {task.name for task in self._world.waiting}
        requests = [request for request in autoscaler.requests if request not in decision.withdraw]
        for ask in decision.asks:
            name, now = f"request-{next(self._request_numbers)}", self._world.clock.now
            requests.append(
                model.Request(name=name, pool=ask.pool, count=ask.count, besides=ask.besides, created_at=now)
            )
        if (decision.holds, promoted, requests) != (kueue.holds, kueue.promoted, autoscaler.requests):
            kueue.holds, kueue.promoted, autoscaler.requests = decision.holds, promoted, requests
            self._world.announce_change()

    def _build_cluster(self) -> model.Cluster:
        joined = [node for node in self._world.nodes if node.phase != Phase.LAUNCHED]
        self._running_jobs = {
            task: self._running_jobs.get(task) or self._describe_running_task(task, node)
            for node in joined
            for task in node.tasks
        }
        return model.Cluster(
            settings=self._settings,
            nodes=[self._describe_node(node) for node in joined],
            jobs=[*self._running_jobs.values(), *map(self._describe_waiting_task, self._world.waiting)],
            queues=self._queues,
            holds=self._kueue.holds,
            requests=self._autoscaler.requests,
            reports=self._autoscaler.build_reports(),
        )

    def _describe_node(self, node: Node) -> model.Node:
        pool = _find_pool(self._settings, node.group)
        return model.Node(
            name=node.name,
            object_name=node.name,
            group=node.group.name,
            pool=pool.name,
            state=_NODE_STATES[node.phase],
            labels=pool.labels | {HOSTNAME_LABEL: node.name},
            room=node.group.available,
            is_cordoned=node.phase == Phase.BEING_REMOVED,
            is_being_removed=node.phase == Phase.BEING_REMOVED,
        )

    def _describe_waiting_task(self, task: Task) -> model.Job:
        return model.Job(
            uid=task.name,
            namespace=self._namespace,
            name=task.name,
            state=model.JobState.WAITING,
            pod_sets=(model.PodSet(count=1, requests=build_requests(task), node_selector=self._node_selector),),
            is_promoted=task.name in self._kueue.promoted,
            created_at=task.arrives_at,
            groups=tuple(group.name for group in self._world.groups),
        )

    def _describe_running_task(self, task: Task, node: Node) -> model.Job:
        return replace(
            self._describe_waiting_task(task),
            state=model.JobState.RUNNING,
            is_promoted=False,
            groups=(node.group.name,),
            flavor=node.group.name,
            started_at=node.tasks[task],
            placement=(model.Spot(node.name, pod_set=0, pods=1),),
        )


def _find_pool(settings: Settings, group: NodeGroup) -> Pool:
    """The benchmark's groups are on demand and in one zone, so each has one pool."""
    (pool,) = settings.groups[group.name].pools
    return pool
