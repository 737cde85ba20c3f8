"""A working copy of one node group, on which a pass tries out where the waiting jobs would go."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from . import quotas
from .amounts import Amounts, count_fitting, minus, plus
from .model import Job, JobState, Node, NodeState, Placement
from .names import HOSTNAME_LABEL
from .placing import give_room_back, suits, take_room
from .pools import PoolState
from .settings import Group, Pool, Team


@dataclass(frozen=True, eq=False)
class Occupant:
    """A job that runs on the group, or that has room on the board while it waits."""

    job: Job
    placement: Placement


class Board:
    def __init__(self, group: Group, nodes: list[Node], pools: dict[str, PoolState]) -> None:
        self.group = group
        self.pools = pools
        self.nodes = {node.name: node for node in nodes}
        self.used: dict[str, Amounts] = defaultdict(dict)
        """What each team's jobs on the board use, by the team's namespace."""
        self.running: dict[str, Amounts] = defaultdict(dict)
        """The part of `used` that belongs to jobs that run."""
        self.evictable: dict[str, Occupant] = {}
        """The jobs that run or have a hold, by their UID."""
        self.clearing: set[str] = set()
        """The nodes whose room is free on the board, but still in use by a job that has to leave."""
        self.new_nodes: dict[str, list[int]] = defaultdict(list)
        """For each pool, how many nodes each job needs that have not been asked for yet."""
        self._models = {pool.name: self._imagine_node(pool, nodes) for pool in group.pools}
        self._size = sum(state.size for state in pools.values()) + sum(node.pool is None for node in nodes)
        for pool in group.pools:
            for number in range(pools[pool.name].ordered):
                node = self._copy_model(pool, number, NodeState.ORDERED)
                self.nodes[node.name] = node
        self.rooms = {name: node.room for name, node in self.nodes.items()}

    def occupy(self, occupant: Occupant, *, is_evictable: bool) -> None:
        job = occupant.job
        self.rooms |= take_room(job, occupant.placement, self.rooms)
        self.used[job.namespace] = plus(self.used[job.namespace], job.requests)
        if job.state == JobState.RUNNING:
            self.running[job.namespace] = plus(self.running[job.namespace], job.requests)
        if is_evictable:
            self.evictable[job.uid] = occupant

    def vacate(self, occupant: Occupant) -> None:
        job = occupant.job
        self.rooms |= give_room_back(job, occupant.placement, self.rooms)
        self.used[job.namespace] = minus(self.used[job.namespace], job.requests)
        if job.state == JobState.RUNNING:
            self.running[job.namespace] = minus(self.running[job.namespace], job.requests)
        del self.evictable[job.uid]

    def has_quota_for(self, job: Job, team: Team, *, without: Iterable[Occupant] = ()) -> bool:
        """Whether the job stays within its team's ceiling and the group's size, once the jobs `without` have gone."""
        used = dict(self.used)
        for victim in without:
            used[victim.job.namespace] = minus(used[victim.job.namespace], victim.job.requests)
        within_ceiling = quotas.is_within_ceiling(team, self.group, used.get(job.namespace, {}), job.requests)
        return within_ceiling and quotas.is_within_group(self.group, used.values(), job.requests)

    def could_suit(self, job: Job) -> bool:
        """Whether the job's selectors and the size of its pods allow a new node of the group."""
        return all(
            count_fitting(pod_set.requests, self.group.available)
            and any(suits(model, pod_set, self.group) for model in self._models.values())
            for pod_set in job.pod_sets
        )

    def count_headroom(self, pool: Pool) -> int:
        """How many more nodes the pool may have. A spot pool and its fallback share the group's `max`."""
        if not self.group.can_grow:
            return 0
        pool_size = self.pools[pool.name].size + sum(self.new_nodes[pool.name])
        return max(0, min(pool.max - pool_size, self.group.max - self._size))

    def list_possible_nodes(self, pool: Pool, job: Job) -> list[Node]:
        """The new nodes that the job could get from the pool."""
        if self.pools[pool.name].problem or self.group.name in job.may_not_wake:
            return []
        count = min(self.count_headroom(pool), sum(pod_set.count for pod_set in job.pod_sets))
        first = self.pools[pool.name].ordered + sum(self.new_nodes[pool.name])
        return [self._copy_model(pool, first + number, NodeState.POSSIBLE) for number in range(count)]

    def list_possible_nodes_of_all_pools(self, job: Job) -> list[Node]:
        pools = sorted(self.group.pools, key=lambda pool: pool.is_fallback)
        return [node for pool in pools for node in self.list_possible_nodes(pool, job)][
            : max(self.group.max - self._size, 0)
        ]

    def list_replacements(self, job: Job) -> list[Node]:
        """The nodes that the job could get once the autoscaler has finished removing idle ones."""
        if not self.group.can_grow or self.group.name in job.may_not_wake:
            return []
        return [
            replace(self._models[node.pool], name=f"{node.name} again")
            for node in self.nodes.values()
            if node.will_soon_be_gone and node.pool and not self.pools[node.pool].problem
        ]

    def list_empty_nodes(self, pool: Pool) -> list[Node]:
        """The pool as it would be at its largest, with nothing running."""
        return [self._copy_model(pool, number, NodeState.POSSIBLE) for number in range(max(pool.max, 1))]

    def order(self, nodes: list[Node]) -> None:
        """Adds some nodes of `list_possible_nodes` to the board."""
        for node in nodes:
            self.nodes[node.name] = replace(node, state=NodeState.ORDERED)
            self.rooms[node.name] = node.room
        for pool, count in Counter(node.pool for node in nodes if node.pool).items():
            self.new_nodes[pool].append(count)
        self._size += len(nodes)

    def _imagine_node(self, pool: Pool, nodes: list[Node]) -> Node:
        """A new node will probably get the labels that the pool's nodes have, such as those that a DaemonSet sets."""
        labels: dict[str, str] = {}
        # The youngest node comes last. If the pool's zone is unknown, that node tells where the next ones are booting.
        for node in nodes:
            if node.pool == pool.name and node.state != NodeState.UNUSABLE:
                labels |= node.labels
        labels |= pool.labels
        for level in self.group.levels[1:]:
            # The narrower levels differ from node to node.
            if level not in pool.labels:
                labels.pop(level, None)
        group = self.group
        return Node(
            name="", group=group.name, pool=pool.name, state=NodeState.POSSIBLE, labels=labels, room=group.available
        )

    def _copy_model(self, pool: Pool, number: int, state: NodeState) -> Node:
        model = self._models[pool.name]
        # No real node has a space in its name.
        name = f"{pool.name} {number}"
        return replace(model, name=name, state=state, labels=model.labels | {HOSTNAME_LABEL: name})
