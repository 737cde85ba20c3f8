"""What the stack publishes in the cluster, so that `ml-platform submit` and `shell` need no stack file.

Researchers upgrade their copy of `ml-platform` later than the operator upgrades the stack. So the readers ignore fields
that they do not know, and a change that an older reader would misread needs a new `FORMAT`.
"""

from pydantic import BaseModel

from ..config.values import Json
from .requests import Amounts

FORMAT = "v1"
"""The key under which each ConfigMap holds its JSON."""
TEAMS_CONFIG_MAP = "ml-platform-teams"
"""In the namespace kube-system, where every team's members may read it."""
PUBLISHED_QUEUE_LABEL = "ml-platform.io/published-queue"
"""Marks the ConfigMaps in a team's namespace that each describe one queue."""
PLACEMENT_FIELDS = ("nodeSelector", "affinity", "tolerations")
"""The fields of a pod's spec that depend on the pod's node groups."""


class PublishedTeam(BaseModel):
    name: str
    namespace: str
    members_group: str
    max_run_seconds: int | None
    priorities: list[str]
    """Those that the team may use, highest first."""


class PublishedTeams(BaseModel):
    teams: list[PublishedTeam]
    people: dict[str, str | None]
    """Each user name, with the person's e-mail address."""


class PublishedGroup(BaseModel):
    name: str
    available: Amounts
    """What one node has for jobs."""
    most_nodes: int
    """The most nodes that one job can get at once."""
    ceiling: Amounts
    """The most that the team can use at once, borrowed resources included."""
    zones: list[str]
    """Empty if they are unknown, as they can be in an existing cluster."""
    lowest_topology_level: str | None


class PublishedSize(BaseModel):
    """How a queue's pod differs when the pod has a certain number of GPUs."""

    resources: Json
    """Of the main container."""
    placement: Json
    groups: list[str]


class PublishedQueue(BaseModel):
    name: str
    pod: Json
    """The template of the queue's tasks."""
    gpus: int
    nodes: int
    """Like `gpus`, what a job gets unless it asks for another number."""
    sizes: dict[int, PublishedSize]
    """By the number of GPUs in one pod."""
    groups: list[PublishedGroup]
