"""Chooses the queue for a request, and sizes its pod. A request that could never run is refused here."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass

from ..clients.wording import format_count
from ..config import run_time
from ..config.problems import choose
from ..config.quantity import GI
from ..config.values import Json
from ..errors import UsageError
from ..manifests.names import PRIORITY_LABEL
from ..manifests.pod_merge import merge_pods
from ..manifests.published import PLACEMENT_FIELDS, PublishedGroup, PublishedQueue, PublishedTeam
from ..manifests.requests import Amounts, pod_requests
from ..plan.nodes.capacity import how_many_fit
from .lab import TeamQueue


@dataclass(frozen=True, kw_only=True)
class Request:
    """What the user asks for. None means what the queue gives a task."""

    queue: str | None = None
    gpus: int | None = None
    nodes: int | None = None
    cpus: str | None = None
    memory: str | None = None
    image: str | None = None
    priority: str | None = None
    time: str | None = None


@dataclass(frozen=True, kw_only=True)
class Sized:
    """A request on a queue that can run it."""

    team: PublishedTeam
    queue: PublishedQueue
    pod: Json
    gpus: int
    nodes: int
    groups: list[PublishedGroup]
    """Those that can run all the pods."""
    seconds: int | None
    """The time limit."""

    def __str__(self) -> str:
        size = _describe_pod(self.gpus, pod_requests(self.pod["spec"]))
        return size if self.nodes == 1 else f"{self.nodes} nodes, each with {size}"


def size_request(request: Request, queues: Sequence[TeamQueue]) -> Sized:
    fitting, refusals = [], []
    for candidate in _list_candidates(request, queues):
        try:
            fitting.append(_size_on(candidate, request))
        except UsageError as refusal:
            refusals.append(str(refusal))
    if not fitting:
        raise UsageError("\n".join(dict.fromkeys(refusals)))
    # Queues often differ only in their number of GPUs.
    fitting = [sized for sized in fitting if sized.queue.gpus == (request.gpus or 1)] or fitting
    if len(fitting) > 1:
        lines = [f"  {each.queue.name}: {each}, on {', '.join(g.name for g in each.groups)}" for each in fitting]
        raise UsageError("\n".join(["Several queues can run this. Choose one with --queue:", *lines]))
    return fitting[0]


def _list_candidates(request: Request, queues: Sequence[TeamQueue]) -> list[TeamQueue]:
    if not queues:
        raise UsageError("Your team has no queue. Ask your operator to give the team a quota.")
    by_name = {each.queue.name: each for each in queues}
    if request.queue is None:
        wants_gpus = request.gpus != 0
        in_order = [by_name[name] for name in sorted(by_name)]
        return [each for each in in_order if bool(each.queue.gpus) == wants_gpus] or in_order
    if request.queue not in by_name:
        raise UsageError(
            f"--queue {request.queue}: your teams have no such queue. Fix: {choose(request.queue, by_name)}"
        )
    return [by_name[request.queue]]


def _size_on(candidate: TeamQueue, request: Request) -> Sized:
    team, queue = candidate.team, candidate.queue
    gpus = queue.gpus if request.gpus is None else request.gpus
    nodes = request.nodes or queue.nodes
    if gpus not in queue.sizes:
        raise UsageError(f"Queue {queue.name} can never give one node {format_count(gpus, 'GPU')}. {_largest(queue)}")
    pod = _build_pod(queue, gpus, request)
    needed = pod_requests(pod["spec"])
    most_by_group = _count_most_pods(queue, gpus, needed)
    most = max(most_by_group.values())
    if most < nodes:
        asked = f"{format_count(nodes, 'node')} with {_describe_pod(gpus, needed)}"
        fewer = f"The most is --nodes {most} of that size. " if most else ""
        raise UsageError(f"Queue {queue.name} can never run {asked}. {fewer}{_largest(queue)}")
    if request.priority:
        if request.priority not in team.priorities:
            allowed = ", ".join(team.priorities)
            raise UsageError(f"--priority {request.priority}: team {team.name} can use only these: {allowed}.")
        pod["metadata"]["labels"][PRIORITY_LABEL] = request.priority
    return Sized(
        team=team,
        queue=queue,
        pod=pod,
        gpus=gpus,
        nodes=nodes,
        groups=[group for group in queue.groups if most_by_group.get(group.name, 0) >= nodes],
        seconds=_limit_time(request.time, team),
    )


def _build_pod(queue: PublishedQueue, gpus: int, request: Request) -> Json:
    size, pod = queue.sizes[gpus], deepcopy(queue.pod)
    pod["spec"] = {field: value for field, value in pod["spec"].items() if field not in PLACEMENT_FIELDS}
    pod["spec"] |= deepcopy(size.placement)
    main = pod["spec"]["containers"][0]
    main["resources"] = deepcopy(size.resources)
    main["image"] = request.image or main["image"]
    resources: Json = {"requests": {}, "limits": {}}
    if request.cpus:
        resources["requests"]["cpu"] = request.cpus
    if request.memory:
        resources["requests"]["memory"] = resources["limits"]["memory"] = request.memory
    return merge_pods(pod, {"spec": {"containers": [{"name": main["name"], "resources": resources}]}})


def _count_most_pods(queue: PublishedQueue, gpus: int, needed: Amounts) -> dict[str, int]:
    """How many such pods one job can have on each group. All pods of a job run on one group."""
    # Quotas do not count pods.
    charged = {resource: amount for resource, amount in needed.items() if resource != "pods"}
    return {
        group.name: min(how_many_fit(needed, group.available) * group.most_nodes, how_many_fit(charged, group.ceiling))
        for group in queue.groups
        if group.name in queue.sizes[gpus].groups
    }


def _largest(queue: PublishedQueue) -> str:
    """A sentence with the options of the request that gets the most GPUs, on the fewest nodes."""
    offers = []
    for gpus in queue.sizes:
        needed = pod_requests(_build_pod(queue, gpus, Request())["spec"])
        nodes = max(_count_most_pods(queue, gpus, needed).values())
        if nodes:
            offers.append((gpus * nodes, gpus, nodes))
    if not offers:
        return "The operator has switched off the queue's nodes."
    _, gpus, nodes = max(offers)
    roomiest = max(queue.groups, key=lambda group: group.available["memory"])
    node = _describe_pod(0, roomiest.available)
    return f"The largest request that can run is --gpus {gpus} --nodes {nodes}. A whole node has {node}."


def _limit_time(time: str | None, team: PublishedTeam) -> int | None:
    if time is None:
        return team.max_run_seconds
    seconds = run_time.to_seconds(time)
    if team.max_run_seconds and seconds > team.max_run_seconds:
        longest = run_time.from_seconds(team.max_run_seconds)
        raise UsageError(f"--time {time}: the longest that a job of team {team.name} can run is --time {longest}.")
    return seconds


def _describe_pod(gpus: int, amounts: Amounts) -> str:
    """Rounded down, so that the user can ask for the figures that a message gives."""
    cores, gibibytes = amounts["cpu"] // 100 / 10, amounts["memory"] * 10 // GI / 10
    rest = f"{format_count(cores, 'core')} and {gibibytes:g} GiB"
    return f"{format_count(gpus, 'GPU')}, {rest}" if gpus else rest
