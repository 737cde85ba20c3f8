"""Chooses which jobs to evict, so that a waiting job can start and the least work is lost.

Kueue takes the newest jobs, wherever they run, and can free four GPUs that are of no use to a pod that needs four on
one node. This search goes node by node instead.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

from .amounts import Amounts, count_fitting, plus
from .board import Board, Occupant
from .entitlement import Entitlement
from .model import Job, JobState, Node, Placement, PodSet
from .names import GPU
from .placing import give_room_back, place, split_into_domains, suits
from .settings import Team

# The best choice is a covering problem, so the search is cut short. Once it has a choice, it tries only this many more
# sets of victims. Without one it goes on for longer, but each try may nest, and Python allows 1000 nested calls.
_TRIES_TO_IMPROVE = 150
_TRIES_IN_ALL = 800
# On a node with more combinations of jobs than this, only the cheapest jobs in order are tried.
_MAX_COMBINATIONS = 256

Victims = frozenset[Occupant]


@dataclass(frozen=True)
class Choice:
    victims: list[Occupant]
    """In the order in which to evict them."""
    placement: Placement
    lost_work: float


class Search:
    """A search for one job on one group. `nodes` may include nodes that the group could still get."""

    def __init__(self, job: Job, board: Board, nodes: Sequence[Node], teams: Mapping[str, Team], now: float) -> None:
        self._job, self._group, self._nodes = job, board.group, nodes
        self._entitlement = Entitlement(job, board, teams)
        self._rooms = {node.name: node.room for node in nodes} | board.rooms
        resource = GPU if GPU in board.group.available else "cpu"
        self._work = {each: _measure_work(each.job, resource, now) for each in self._entitlement.list_candidates()}
        self._candidates = sorted(self._work, key=lambda each: self._rank([each]))
        self._candidates_by_node: dict[str, list[Occupant]] = defaultdict(list)
        for candidate in self._candidates:
            for node_name in dict.fromkeys(spot.node for spot in candidate.placement):
                self._candidates_by_node[node_name].append(candidate)
        self._best: Choice | None = None
        self._seen: set[Victims] = set()
        self._tries_left = 0
        self._known_additions: dict[tuple[str, Victims], dict[Victims, tuple[float, str]]] = {}

    def run(self) -> Choice | None:
        if not self._candidates:
            return None
        rooms_without_any = self._free(self._candidates)
        # With several pod sets, each may have a domain of its own.
        is_simple = len(self._job.pod_sets) == 1
        for domain in split_into_domains(self._nodes, self._job.pod_sets[0]) if is_simple else [self._nodes]:
            if place(self._job, self._group, domain, rooms_without_any):
                self._seen = set()
                self._tries_left = _TRIES_TO_IMPROVE if self._best else _TRIES_IN_ALL
                self._extend(frozenset(), domain)
        return self._best

    def _extend(self, victims: Victims, nodes: Sequence[Node]) -> None:
        """Tries the cheapest next victims first, so that the first complete choice is already a good one."""
        self._seen.add(victims)
        self._tries_left -= 1
        if not self._entitlement.allows(victims):
            return
        rooms = self._free(victims)
        if not place(self._job, self._group, nodes, rooms):
            additions: dict[Victims, tuple[float, str]] = {}
            for node in nodes:
                additions |= self._list_additions(node, victims, rooms[node.name])
        elif not self._entitlement.has_quota_without(victims):
            additions = {frozenset([each]): self._rank([each]) for each in self._candidates if each not in victims}
        else:
            self._keep(victims, nodes)
            return
        work_so_far = self._rank(victims)[0]
        for addition, (work, _) in sorted(additions.items(), key=lambda entry: entry[1]):
            if self._tries_left <= 0 or (self._best and work_so_far + work >= self._best.lost_work):
                return
            if victims | addition not in self._seen:
                self._extend(victims | addition, nodes)

    def _keep(self, victims: Victims, nodes: Sequence[Node]) -> None:
        """Spares every victim that a later one has made needless, the dearest first."""
        entitlement = self._entitlement
        for victim in sorted(victims, key=lambda each: self._rank([each]), reverse=True):
            rest = victims - {victim}
            if self._place(rest, nodes) and entitlement.has_quota_without(rest) and entitlement.allows(rest):
                victims = rest
        placement = self._place(victims, nodes)
        assert placement is not None
        self._best = Choice(entitlement.put_in_order(victims), placement, self._rank(victims)[0])
        self._tries_left = min(self._tries_left, _TRIES_TO_IMPROVE) - len(victims)

    def _list_additions(self, node: Node, victims: Victims, room: Amounts) -> dict[Victims, tuple[float, str]]:
        """Each smallest set of further victims that lets the node hold one more of the job's pods, with its rank."""
        on_node = self._candidates_by_node[node.name]
        key = (node.name, victims.intersection(on_node))
        if key not in self._known_additions:
            remaining = [each for each in on_node if each not in victims]
            self._known_additions[key] = {
                addition: self._rank(addition)
                for pod_set in self._job.pod_sets
                if suits(node, pod_set, self._group)
                for addition in _list_sufficient_sets(remaining, node.name, room, pod_set)
            }
        return self._known_additions[key]

    def _free(self, victims: Iterable[Occupant]) -> dict[str, Amounts]:
        rooms = dict(self._rooms)
        for victim in victims:
            rooms |= give_room_back(victim.job, victim.placement, rooms)
        return rooms

    def _place(self, victims: Victims, nodes: Sequence[Node]) -> Placement | None:
        emptied = {spot.node for victim in victims for spot in victim.placement}
        return place(self._job, self._group, nodes, self._free(victims), preferred=emptied)

    def _rank(self, victims: Iterable[Occupant]) -> tuple[float, str]:
        """The work that is lost with them, and their UIDs to settle a tie."""
        ordered = sorted(victims, key=lambda victim: victim.job.uid)
        return sum(self._work[victim] for victim in ordered), " ".join(victim.job.uid for victim in ordered)


def _measure_work(job: Job, resource: str, now: float) -> float:
    """In GPU-seconds, or on a CPU group in millicore-seconds. Every job counts for at least one second."""
    seconds = now - job.started_at if job.state == JobState.RUNNING else 0
    return max(job.requests.get(resource, 0), 1) * max(seconds, 1)


def _list_sufficient_sets(occupants: list[Occupant], node: str, room: Amounts, pod_set: PodSet) -> list[Victims]:
    """`occupants` come in order of cost."""
    fitting = count_fitting(pod_set.requests, room)
    freed = {each: give_room_back(each.job, each.placement, {node: {}})[node] for each in occupants}

    def is_enough(some: Iterable[Occupant]) -> bool:
        room_without = room
        for each in some:
            room_without = plus(room_without, freed[each])
        return count_fitting(pod_set.requests, room_without) > fitting

    if not is_enough(occupants):
        return []
    # Of one team's equal jobs on this node alone, the cheapest are always the ones to take.
    equals: dict[object, list[Occupant]] = defaultdict(list)
    for each in occupants:
        job = each.job
        equals[(job.namespace, job.state, *freed[each].items()) if len(each.placement) == 1 else job.uid].append(each)
    if prod(len(kind) + 1 for kind in equals.values()) > _MAX_COMBINATIONS:
        count = next(count for count in range(1, len(occupants) + 1) if is_enough(occupants[:count]))
        return [frozenset(occupants[:count])]

    found: list[Victims] = []
    for counts in sorted(product(*(range(len(kind) + 1) for kind in equals.values())), key=sum):
        some = frozenset(each for kind, count in zip(equals.values(), counts, strict=True) for each in kind[:count])
        if not any(smaller <= some for smaller in found) and is_enough(some):
            found.append(some)
    return found
