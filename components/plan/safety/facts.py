"""The facts about a stack that limit what an edit may change."""

from dataclasses import dataclass, field

from ...config.places import Place
from ...config.values import Json


@dataclass(frozen=True, kw_only=True)
class ClusterFacts:
    """Of an EKS cluster that the stack makes."""

    name: str
    version: str
    zones: frozenset[str] | None
    """None if that is not known."""
    cidr: str | None
    """None in a VPC of the user's."""
    vpc_id: str | None
    """None in the stack's own VPC."""
    subnet_ids: frozenset[str]
    """Empty in the stack's own VPC."""
    kms_key_arn: str | None


@dataclass(frozen=True, kw_only=True)
class VolumeFacts:
    size: str
    zones: frozenset[str]
    """Where the volume may be. An EBS volume attaches only to a node in its own zone. Empty if that is not known."""


@dataclass(frozen=True, kw_only=True)
class DatabaseFacts:
    """Of the RDS database."""

    gibibytes: int
    instance_class: str
    multi_az: bool


@dataclass(frozen=True, kw_only=True)
class Facts:
    """With no field set, these are the facts of a stack that has not been deployed."""

    protects_data: bool = False
    account: str | None = None
    """None if that is not known."""
    region: str | None = None
    """None if the stack keeps no cluster and no data in AWS."""
    cluster: ClusterFacts | None = None
    is_in_existing_cluster: bool = False
    places: frozenset[Place] = frozenset()
    """Every place that holds data, whether or not anything still uses it."""
    locked: frozenset[Place] = frozenset()
    """The places that Pulumi or AWS would refuse to delete."""
    uses: dict[str, Place] = field(default_factory=dict)
    """Where each kind of data is read from. The key says what the data is, in words for a message."""
    team_namespaces: dict[str, str] = field(default_factory=dict)
    """The original name of each namespace's team."""
    volumes: dict[str, VolumeFacts] = field(default_factory=dict)
    """By the name of the claim, which is also the name of the server that mounts it."""
    images: dict[str, str] = field(default_factory=dict)
    """By the name of the server."""
    database: DatabaseFacts | None = None
    throughput_modes: dict[str, str] = field(default_factory=dict)
    """By the name of the filesystem."""
    has_own_image: dict[str, bool] = field(default_factory=dict)
    """By the name of the node group."""
    artifact_nodes: dict[str, Json] = field(default_factory=dict)
    """With MLflow's `host` storage: for each EKS node group that may hold the artifacts, what keeps its nodes alive."""
    artifact_node_limits: dict[str, int] = field(default_factory=dict)
    """The `max` of each of those node groups."""
