"""A small lab in memory, in which the capacity controller's decisions take effect. It counts only GPUs.

Its Kueue and its autoscaler are as unhelpful as the real ones may be: Kueue admits whichever job fits, in any order
unless one is promoted, and the autoscaler lets a spot pool and its fallback each grow to the group's `max`.
"""

import json
import random
from collections import Counter
from dataclasses import dataclass, replace

from ml_platform.plan.scheduling.capacity_controller import build_settings
from ml_platform.pods.capacity.decide import Memory, decide
from ml_platform.pods.capacity.model import (
    Answer,
    Cluster,
    Job,
    JobState,
    Node,
    NodeState,
    PodSet,
    PoolReport,
    QueueAndFlavor,
    Request,
    Spot,
)
from ml_platform.pods.capacity.names import GPU, HOSTNAME_LABEL, ZONE_LABEL
from ml_platform.pods.capacity.settings import read_settings
from ml_platform.stack import plan_stack
from tests.stacks import BASE, NO_SERVICES

GROUP_LABEL = "ml-platform.io/node-group"
START = 1_000_000.0
SECONDS_TO_JOIN, SECONDS_TO_GET_GPUS, SECONDS_TO_NOTICE_FAILURE, BACKOFF_SECONDS = 8, 3, 6, 300


def settings_of(groups, teams):
    node_groups = {"core": BASE["nodeGroups"]["core"], **groups}
    planned = plan_stack(BASE | NO_SERVICES | {"nodeGroups": node_groups, "teams": teams}, "test")
    return read_settings(json.loads(json.dumps(build_settings(planned.groups, planned.teams, planned.eks_groups))))


@dataclass
class Machine:
    name: str
    group: object
    pool: object
    joins_at: float
    is_cordoned: bool = False


class World:
    def __init__(self, groups, teams, seed=0):
        self.settings = settings_of(groups, teams)
        self.random = random.Random(seed)
        self.now = START
        self.machines, self.jobs, self.holds, self.requests = [], {}, [], []
        self.memory = Memory()
        self.sold_out = set()
        self.failed_launches, self.backoff_until = {}, {}
        self.has_autoscaler = self.has_kueue = True
        self.stops, self.asks = [], []
        self.pools = {pool.name: (group, pool) for group in self.settings.groups.values() for pool in group.pools}
        self._numbers = iter(range(10**6))

    # What users and operators do.

    def add_nodes(self, group, count):
        pool = self.settings.groups[group].pools[0]
        return [self._launch(pool.name, joins_at=0).name for _ in range(count)]

    def submit(self, name, team, gpus=1, pods=1, group=None, priority=0, **pod_set):
        requests = {GPU: gpus, "cpu": 100 * gpus, "pods": 1}
        selector = {GROUP_LABEL: group} if group else {}
        namespace = f"team-{team}"
        self.jobs[name] = Job(
            uid=name,
            name=name,
            namespace=namespace,
            state=JobState.WAITING,
            pod_sets=(PodSet(count=pods, requests=requests, **{"node_selector": selector} | pod_set),),
            priority=priority,
            created_at=self.now + len(self.jobs) / 1000,
            groups=tuple(self.settings.teams[namespace].quotas),
        )

    def start(self, name, team, nodes, gpus=1, seconds_ago=60, priority=0):
        """A job that already runs, with one pod on each of the nodes."""
        self.submit(name, team, gpus, len(nodes), priority=priority)
        self._admit(self.jobs[name], self.machine(nodes[0]).group, Counter(nodes))
        self.change(name, started_at=self.now - seconds_ago)

    def change(self, name, **fields):
        self.jobs[name] = replace(self.jobs[name], **fields)

    def restart_controller(self):
        self.memory = Memory()

    # What a test can see.

    def machine(self, name):
        return next(machine for machine in self.machines if machine.name == name)

    def running(self):
        return {name for name, job in self.jobs.items() if job.state == JobState.RUNNING}

    def evicted(self):
        return sorted(stop.job.name for stop in self.stops)

    def sizes(self):
        """The nodes of each pool that has any."""
        return Counter(machine.pool.name for machine in self.machines)

    def ready(self, group):
        return [each for each in self.machines if each.group is group and self._state(each) == NodeState.READY]

    def free_gpus(self, group, without=(), with_holds=True):
        free = {machine.name: group.available[GPU] for machine in self.ready(group)}
        for job, placement in self._occupants(group, without, with_holds):
            for spot in placement:
                if spot.node in free:
                    free[spot.node] -= spot.pods * job.pod_sets[0].requests[GPU]
        return free

    def used_gpus(self, namespace, group, without=(), with_holds=True):
        occupants = self._occupants(group, without, with_holds)
        return sum(
            sum(spot.pods for spot in placement) * job.pod_sets[0].requests[GPU]
            for job, placement in occupants
            if job.namespace == namespace
        )

    def find_nodes(self, job, group, without=(), with_holds=True):
        """The pods for each node if Kueue could admit the job now, and otherwise None."""
        (pod_set,) = job.pod_sets
        quota = self.settings.teams[job.namespace].quotas[group.name]
        if self.used_gpus(job.namespace, group, without, with_holds) + job.requests[GPU] > quota.ceiling[GPU]:
            return None
        free = self.free_gpus(group, without, with_holds)
        suitable = [each for each in self.ready(group) if pod_set.node_selector.items() <= each.pool.labels.items()]
        domains = {}
        for machine in sorted(suitable, key=lambda machine: free[machine.name]):
            domain = machine.pool.labels[ZONE_LABEL] if pod_set.required_level == ZONE_LABEL else None
            places = [machine.name] * max(free[machine.name] // pod_set.requests[GPU], 0)
            domains.setdefault(domain, []).extend(places)
        return next(
            (Counter(places[: pod_set.count]) for places in domains.values() if len(places) >= pod_set.count), None
        )

    # Time.

    def run(self, seconds):
        for _ in range(seconds):
            self.step()

    def step(self):
        self.now += 1
        decision = self.decide()
        self.carry_out(decision)
        if self.has_autoscaler:
            self._run_autoscaler()
        if self.has_kueue:
            self._run_kueue()
        return decision

    def decide(self):
        return decide(self.cluster(), self.memory, self.now)

    def cluster(self):
        nodes = [self._as_node(machine) for machine in self.machines if machine.joins_at <= self.now]
        queues = {
            (namespace, group): QueueAndFlavor(team.name, f"{group}-now")
            for namespace, team in self.settings.teams.items()
            for group in team.quotas
        }
        return Cluster(
            settings=self.settings,
            nodes=nodes,
            jobs=list(self.jobs.values()),
            queues=queues,
            holds=self.holds,
            requests=self.requests,
            reports={name: self._report(name) for name in self.pools} if self.has_autoscaler else {},
        )

    def carry_out(self, decision):
        self.memory, self.holds = decision.memory, decision.holds
        self.stops += decision.stops
        self.asks += decision.asks
        for stop in decision.stops:
            self.change(stop.job.name, state=JobState.LEAVING)
        for job in decision.promote:
            self.change(job.name, is_promoted=True)
        for job in decision.demote:
            self.change(job.name, is_promoted=False)
        self.requests = [request for request in self.requests if request not in decision.withdraw]
        for ask in decision.asks:
            name = f"request-{next(self._numbers)}"
            self.requests.append(
                Request(name=name, pool=ask.pool, count=ask.count, besides=ask.besides, created_at=self.now)
            )

    def _run_kueue(self):
        for job in list(self.jobs.values()):
            if job.state == JobState.LEAVING and self.random.random() < 0.6:
                groups = tuple(self.settings.teams[job.namespace].quotas)
                self.change(job.name, state=JobState.WAITING, placement=(), groups=groups, pinned_to=())
        waiting = [job for job in self.jobs.values() if job.state == JobState.WAITING]
        for job in sorted(waiting, key=lambda job: (not job.is_promoted, self.random.random())):
            for group in (self.settings.groups[name] for name in job.groups):
                if nodes := self.find_nodes(job, group):
                    self._admit(job, group, nodes)
                    break

    def _run_autoscaler(self):
        for name, (_, noticed_at) in list(self.failed_launches.items()):
            if self.now >= noticed_at:
                del self.failed_launches[name]
                self.backoff_until[name] = self.now + BACKOFF_SECONDS
        self.requests = [self._answer(each) if each.answer == Answer.NONE else each for each in self.requests]

    def _answer(self, request):
        _, pool = self.pools[request.pool]
        target = self._report(pool.name).target
        besides = sum(machine.name in request.besides for machine in self.machines)
        missing = request.count - (target - besides)
        if missing > 0 and (target + missing > pool.max or self.now < self.backoff_until.get(pool.name, 0)):
            return replace(request, answer=Answer.REFUSED, answered_at=self.now)
        if missing > 0 and pool.name in self.sold_out:
            count, noticed_at = self.failed_launches.get(pool.name, (0, self.now + SECONDS_TO_NOTICE_FAILURE))
            self.failed_launches[pool.name] = count + missing, noticed_at
        else:
            for _ in range(missing):
                self._launch(pool.name, joins_at=self.now + SECONDS_TO_JOIN + self.random.randrange(6))
        return replace(request, answer=Answer.GRANTED, answered_at=self.now)

    def _report(self, name):
        machines = [machine for machine in self.machines if machine.pool.name == name]
        failing = self.failed_launches.get(name, (0,))[0]
        return PoolReport(
            written_at=self.now,
            target=len(machines) + failing,
            is_growing=bool(failing) or any(self._state(machine) == NodeState.STARTING for machine in machines),
            backoff="no capacity" if self.now < self.backoff_until.get(name, 0) else None,
        )

    def _launch(self, pool, joins_at):
        self.machines.append(Machine(f"node-{next(self._numbers)}", *self.pools[pool], joins_at))
        return self.machines[-1]

    def _state(self, machine):
        if machine.is_cordoned:
            return NodeState.UNUSABLE
        return NodeState.READY if self.now >= machine.joins_at + SECONDS_TO_GET_GPUS else NodeState.STARTING

    def _as_node(self, machine):
        return Node(
            name=machine.name,
            group=machine.group.name,
            pool=machine.pool.name,
            state=self._state(machine),
            labels=machine.pool.labels | {HOSTNAME_LABEL: machine.name},
            room=machine.group.available,
            is_cordoned=machine.is_cordoned,
        )

    def _admit(self, job, group, nodes):
        placement = tuple(Spot(node, 0, pods) for node, pods in nodes.items())
        fields = {"placement": placement, "groups": (group.name,), "flavor": f"{group.name}-now"}
        self.change(job.name, state=JobState.RUNNING, started_at=self.now, **fields)

    def _occupants(self, group, without, with_holds):
        jobs = [job for job in self.jobs.values() if job.state != JobState.WAITING and job.name not in without]
        occupants = [(job, job.placement) for job in jobs if job.groups == (group.name,)]
        holds = [hold for hold in self.holds if hold.group == group.name and hold.job_uid in self.jobs]
        return occupants + [(self.jobs[hold.job_uid], hold.placement) for hold in holds if with_holds]
