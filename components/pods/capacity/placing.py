"""Finds nodes for a job's pods."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from .amounts import Amounts, count_fitting, minus, plus
from .model import Job, Node, NodeState, Placement, PodSet, Spot
from .names import GPU, HOSTNAME_LABEL, ZONE_LABEL
from .selectors import has_labels, matches_term, tolerates
from .settings import Group

Rooms = Mapping[str, Amounts]
"""The room of each node, by the node's name."""


def suits(node: Node, pod_set: PodSet, group: Group) -> bool:
    """Whether the pods may run on the node, if the node has room."""
    if node.state == NodeState.UNUSABLE or not has_labels(node.labels, pod_set.node_selector):
        return False
    terms = pod_set.affinity_terms
    if terms and not any(matches_term(term, node.labels, node.object_name) for term in terms):
        return False
    return all(tolerates([*pod_set.tolerations, *group.tolerations], taint) for taint in node.taints)


def place(
    job: Job, group: Group, nodes: Sequence[Node], rooms: Rooms, preferred: Collection[str] = ()
) -> Placement | None:
    """Uses as few booting nodes as it can, then the `preferred` nodes, and then the fullest ones, as Kueue does."""
    placement: Placement = ()
    for index, pod_set in enumerate(job.pod_sets):
        rooms_left = {**rooms, **take_room(job, placement, rooms)} if placement else rooms
        usable = [
            node
            for node in nodes
            if count_fitting(pod_set.requests, rooms_left[node.name]) and suits(node, pod_set, group)
        ]
        usable.sort(key=lambda node: (node.state, node.name not in preferred, *_measure(rooms_left[node.name])))
        fillings = [_fill(domain, index, pod_set, rooms_left) for domain in split_into_domains(usable, pod_set)]
        complete = [spots for spots in fillings if sum(spot.pods for spot in spots) == pod_set.count]
        if not complete:
            return None
        states = {node.name: node.state for node in usable}
        placement += min(complete, key=lambda spots: _count_by_state(spots, states))
    return placement


def split_into_domains(nodes: Iterable[Node], pod_set: PodSet) -> list[list[Node]]:
    """A domain is a set of nodes that the pod set may be spread over."""
    if pod_set.required_level is None:
        return [list(nodes)]
    domains = defaultdict(list)
    for node in nodes:
        domains[node.labels.get(pod_set.required_level)].append(node)
    return list(domains.values())


def without_network_levels(job: Job, group: Group) -> Job:
    """The job, asking for one zone where it asked for one network switch. Nobody knows a new node's switch."""
    zone = ZONE_LABEL if ZONE_LABEL in group.levels else None
    pod_sets = tuple(
        pod_set
        if pod_set.required_level in (None, ZONE_LABEL, HOSTNAME_LABEL)
        else replace(pod_set, required_level=zone)
        for pod_set in job.pod_sets
    )
    return job if pod_sets == job.pod_sets else replace(job, pod_sets=pod_sets)


def take_room(job: Job, placement: Placement, rooms: Rooms) -> dict[str, Amounts]:
    """The room of the placement's nodes once the job is on them. Nodes that no longer exist are left out."""
    return _change_room(job, placement, rooms, minus)


def give_room_back(job: Job, placement: Placement, rooms: Rooms) -> dict[str, Amounts]:
    """The opposite of `take_room`."""
    return _change_room(job, placement, rooms, plus)


def _change_room(
    job: Job, placement: Placement, rooms: Rooms, change: Callable[[Amounts, Amounts, int], Amounts]
) -> dict[str, Amounts]:
    changed = {spot.node: rooms[spot.node] for spot in placement if spot.node in rooms}
    for spot in placement:
        if spot.node in changed:
            changed[spot.node] = change(changed[spot.node], job.pod_sets[spot.pod_set].requests, spot.pods)
    return changed


def _measure(room: Amounts) -> tuple[int, int]:
    return room.get(GPU, 0), room.get("cpu", 0)


def _fill(nodes: list[Node], index: int, pod_set: PodSet, rooms: Rooms) -> Placement:
    spots = []
    missing = pod_set.count
    for node in nodes:
        if not missing:
            break
        pods = min(missing, count_fitting(pod_set.requests, rooms[node.name]))
        spots.append(Spot(node.name, index, pods))
        missing -= pods
    return tuple(spots)


def _count_by_state(spots: Placement, states: Mapping[str, NodeState]) -> tuple[int, int]:
    new = sum(states[spot.node] == NodeState.POSSIBLE for spot in spots)
    booting = sum(states[spot.node] != NodeState.READY for spot in spots)
    return new, booting
