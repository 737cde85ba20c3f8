"""The state of the cluster, reduced to what decisions need. Every time is in seconds since the epoch."""

from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import NamedTuple

from .amounts import Amounts, Json, plus
from .names import GPU
from .settings import Settings


class NodeState(IntEnum):
    """A job prefers a node of an earlier state."""

    READY = 0
    STARTING = 1
    """The node has joined the cluster, but does not offer its GPUs or labels yet."""
    ORDERED = 2
    """The autoscaler has been asked for the node, which has not joined the cluster yet."""
    POSSIBLE = 3
    """The node could be asked for."""
    UNUSABLE = 4
    """The node is cordoned or broken. It still counts towards its group's `max`."""


@dataclass(frozen=True, kw_only=True)
class Node:
    name: str
    """The value of the hostname label, by which Kueue knows the node."""
    group: str
    pool: str | None
    state: NodeState
    labels: dict[str, str]
    room: Amounts
    """What the node has for jobs, once its DaemonSets and other pods that Kueue does not place are counted."""
    taints: list[Json] = field(default_factory=list)
    has_pods_of_jobs: bool = True
    is_cordoned: bool = False
    has_gpu_fault: bool = False
    is_being_removed: bool = False
    will_soon_be_gone: bool = False
    """The autoscaler began to remove the node a short while ago."""
    object_name: str | None = None
    """The name of the Node object, if there is one."""


@dataclass(frozen=True, kw_only=True)
class GpuFault:
    node: str
    """The name of the Node object."""
    reason: str
    is_contained: bool
    """The node is cordoned, and has the controller's annotation."""
    is_over: bool = False
    """The node can return to service."""


@dataclass(frozen=True, kw_only=True)
class PodSet:
    """Some identical pods of a job."""

    count: int
    requests: Amounts
    """Of one pod."""
    node_selector: dict[str, str] = field(default_factory=dict)
    affinity_terms: list[Json] = field(default_factory=list)
    tolerations: list[Json] = field(default_factory=list)
    required_level: str | None = None
    """A node label that must have the same value for all the pods."""
    named_levels: tuple[str, ...] = ()
    """Every level that the pod set names, such as a preferred one. Kueue skips a group that lacks one."""


class Spot(NamedTuple):
    """Some pods of one pod set on one node."""

    node: str
    pod_set: int
    pods: int


Placement = tuple[Spot, ...]


class JobState(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    LEAVING = "leaving"
    """The job has been evicted, and Kueue has not yet given its room back."""


@dataclass(frozen=True, kw_only=True)
class Job:
    uid: str
    namespace: str
    name: str
    state: JobState
    pod_sets: tuple[PodSet, ...]
    priority: int = 0
    """Without a promotion."""
    is_promoted: bool = False
    created_at: float = 0
    groups: tuple[str, ...] = ()
    """The groups with a topology that a waiting job's queue has, or the one that the job runs on."""
    started_at: float = 0
    placement: Placement = ()
    flavor: str = ""
    """The ResourceFlavor that Kueue gave the job."""
    may_not_wake: tuple[str, ...] = ()
    """The groups whose last new nodes were of no use to the job."""
    lacks_pods: bool = False
    """Kueue has admitted the job, and still waits for some of its pods to start."""
    is_gated: bool = False
    """Kueue has admitted a pod of the job and not yet let it go. If such a pod were evicted, it would wait for ever."""
    pinned_to: tuple[str, ...] = ()
    """The nodes that Kueue has chosen for those of the job's pods that have not started yet."""
    runs_on: frozenset[str] = frozenset()
    """The names of the Node objects that have a pod of the job, on a group with a topology or without."""
    image_failure: str | None = None
    """The kubelet's reason, while it cannot pull an image for a pod of the job."""
    waits_for_removed_check: bool = False
    """The job got its quota under an admission check that its queue no longer has."""

    @cached_property
    def requests(self) -> Amounts:
        """Of all pods together, as quotas count them."""
        summed: Amounts = {}
        for pod_set in self.pod_sets:
            summed = plus(summed, pod_set.requests, pod_set.count)
        return {resource: amount for resource, amount in summed.items() if resource != "pods"}

    @property
    def is_large(self) -> bool:
        """Whether a smaller job could take a part of the room that this job needs."""
        return sum(pod_set.count for pod_set in self.pod_sets) > 1 or self.requests.get(GPU, 0) > 1


class QueueAndFlavor(NamedTuple):
    cluster_queue: str
    flavor: str


@dataclass(frozen=True, kw_only=True)
class Hold:
    """Room that is kept for a job."""

    job_uid: str
    group: str
    placement: Placement
    charged_to: QueueAndFlavor


class Answer(StrEnum):
    NONE = "none"
    GRANTED = "granted"
    REFUSED = "refused"


@dataclass(frozen=True, kw_only=True)
class Request:
    """A ProvisioningRequest for `count` nodes of a pool, besides the nodes that the pool had when it was made."""

    name: str
    pool: str
    count: int
    besides: frozenset[str]
    created_at: float
    answer: Answer = Answer.NONE
    answered_at: float = 0


@dataclass(frozen=True, kw_only=True)
class Booking:
    """A ProvisioningRequest for nodes that exist. The autoscaler does not remove them for ten minutes."""

    name: str
    nodes: frozenset[str]
    created_at: float


@dataclass(frozen=True, kw_only=True)
class PoolReport:
    """What Cluster Autoscaler last said about a pool."""

    written_at: float
    target: int
    """The number of nodes that AWS has been told to run."""
    is_growing: bool = False
    backoff: str | None = None
    """The error after which the autoscaler has stopped trying the pool for a while."""


@dataclass(frozen=True, kw_only=True)
class Cluster:
    settings: Settings
    nodes: list[Node]
    jobs: list[Job]
    queues: dict[tuple[str, str], QueueAndFlavor]
    """Where a job is admitted today, by its namespace and the name of the group."""
    holds: list[Hold] = field(default_factory=list)
    requests: list[Request] = field(default_factory=list)
    bookings: list[Booking] = field(default_factory=list)
    gpu_faults: list[GpuFault] = field(default_factory=list)
    reports: dict[str, PoolReport] = field(default_factory=dict)
    """By the name of the pool."""
