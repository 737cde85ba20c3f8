"""The top level of the stack file, and the sections that apply to the whole cluster."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from .account import ApiEndpointConfig, KeyArn, NetworkConfig, PolicyArn, StackTags
from .backups import BackupsConfig
from .existing import ExistingClusterConfig, Part, is_for_existing_cluster
from .filesystems import FilesystemConfig
from .ingress import IngressConfig
from .logins import UserConfig, Username
from .node_groups import InstanceTypeConfig, NodeGroupConfig
from .places import Place, PlaceNames, parse_places
from .prices import PricesConfig
from .problems import BadValueError
from .registries import Mirror, UpstreamRegistry
from .sign_on import SignOnConfig
from .teams import DefaultQueuesConfig, QueueConfig, TeamConfig
from .values import (
    Cores,
    DnsLabel,
    Image,
    Json,
    Model,
    Name,
    NamesOrMap,
    OneOrMore,
    Positive,
    Principals,
    Size,
    Text,
    default_in_words,
    matching,
    section,
)

OtherLog = Literal["api", "authenticator", "controllerManager", "scheduler"]

# The retention periods that CloudWatch Logs offers.
_LOG_DAYS = (1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653)

_check_region_name = matching(
    r"[a-z]{2,4}(-[a-z]+)+-\d", message="The value is not the name of an AWS region.", fix="write it like us-west-2."
)
_check_cluster_name = matching(
    r"[A-Za-z0-9][\w-]{0,99}",
    message="EKS does not allow this name for a cluster.",
    fix="use up to 100 letters, digits, `-` and `_`, starting with a letter or digit.",
)
_check_object_name = matching(
    "(CSIDriver|ConfigMap|PersistentVolumeClaim|PriorityClass|ResourceClaim|ResourceClaimTemplate|RuntimeClass"
    "|Scheduler|Secret|ServiceAccount|StorageClass)/[a-z0-9][a-z0-9.-]*",
    message="The value is not the kind and the name of an object that a pod can refer to.",
    fix="write it like PersistentVolumeClaim/datasets or PriorityClass/batch.",
)
_check_flag_name = matching(
    r"[a-z][a-z0-9-]*",
    message="The key is not the name of a command-line flag.",
    fix="write it in lower case with no dashes in front, like scan-interval.",
)


def _check_kubernetes_version(value: object) -> str:
    if re.fullmatch(r"1\.[0-9]{2}", str(value)):
        return str(value)
    if isinstance(value, float):
        raise BadValueError(
            "YAML reads a version without quotes as a number, which drops trailing zeros.",
            fix=f'put it in quotes: "{value:.2f}".',
        )
    raise BadValueError("The value is not a Kubernetes minor version.", fix='write it like "1.36".')


def _check_region(region: str, info: ValidationInfo) -> str:
    if region:
        return _check_region_name(region)
    if not is_for_existing_cluster(info):
        raise BadValueError("An AWS region is required in order to create a cluster.", fix="set aws:region.")
    return region


def _check_retention_days(days: int) -> int:
    if days not in _LOG_DAYS:
        offered = ", ".join(str(period) for period in _LOG_DAYS)
        raise BadValueError(f"CloudWatch cannot keep logs for exactly {days} days.", fix=f"use one of: {offered}.")
    return days


def _convert_decimal_to_text(value: object) -> object:
    return str(value) if type(value) is float else value


FlagName = Annotated[str, AfterValidator(_check_flag_name)]
FlagValue = Annotated[Text, BeforeValidator(_convert_decimal_to_text)]
PriorityValue = Annotated[int, Field(ge=-(10**9), le=10**9)]


class ReserveConfig(Model):
    cpu: Cores = Field(default="100m", description="The CPU to keep free on each node.")
    memory: Size = Field(default="256Mi", description="The memory to keep free on each node.")


class AuditLogConfig(Model):
    enabled: bool = Field(
        default=True, description="Record the audit log. If you turn it off, earlier records stay until they expire."
    )
    retention_days: Annotated[Positive, AfterValidator(_check_retention_days)] = Field(
        default=90,
        description="How many days CloudWatch keeps each record. CloudWatch offers only certain periods, such as 30, "
        "90, 365 and 731.",
    )
    other_logs: Annotated[tuple[OtherLog, ...], OneOrMore] = Field(
        default=(), description="Other logs of the control plane to send to the same log group."
    )

    @property
    def log_types(self) -> list[str]:
        """All the logs that the control plane sends, as EKS names them."""
        audit = ["audit"] if self.enabled else []
        return [*audit, *sorted(set(self.other_logs))]


class ClusterConfig(Model):
    name: Annotated[Text, AfterValidator(_check_cluster_name)] | None = Field(
        default=None,
        description="The cluster's name. A change replaces the cluster.",
        json_schema_extra=default_in_words("`ml-platform-STACK`"),
    )
    version: Annotated[str, BeforeValidator(_check_kubernetes_version)] | None = Field(
        default=None,
        description="The Kubernetes minor version, in quotes.",
        json_schema_extra=default_in_words("the newest that this release knows"),
    )
    zones: Annotated[tuple[str, ...], OneOrMore] = Field(
        default=(),
        description="Two or more availability zones. They cannot change once the cluster exists.",
        json_schema_extra=default_in_words("the region's first two zones"),
    )
    admins: Principals = Field(
        default=(),
        description="The ARNs of the IAM roles and users that administer the cluster. Include whoever deploys.",
        json_schema_extra=default_in_words("whoever deploys"),
    )
    readers: Principals = Field(
        default=(),
        description="The ARNs of IAM roles that may read everything in the cluster, including Secrets. "
        "`pulumi preview` needs that access.",
    )
    daemon_set_reserve: ReserveConfig = section(
        description="CPU and memory to keep free on every node for your own DaemonSets. Monitoring's GPU exporter uses "
        "part of the default amounts. It comes on top of amounts that you set."
    )
    endpoint: ApiEndpointConfig = section(description="Which networks can reach the Kubernetes API.")
    audit_log: AuditLogConfig = section(
        description="EKS's record, in CloudWatch, of who did what through the Kubernetes API.",
    )


class AutoscalerConfig(Model):
    flags: dict[FlagName, FlagValue] = Field(
        default_factory=dict,
        description="Cluster Autoscaler's command-line flags, without the dashes in front. They override the flags "
        "that the stack sets.",
    )


class ChartConfig(Model):
    location: str | None = Field(
        default=None,
        description="Where to get the chart, if you use a mirror: an OCI address, a URL or a local path.",
        json_schema_extra=default_in_words("the chart's official location"),
    )
    version: Text | None = Field(
        default=None,
        description="The chart's version.",
        json_schema_extra=default_in_words("the version that this release pins"),
    )
    values: Json = Field(default_factory=dict, description="Helm values, merged over the values that the stack sets.")


class ChartsConfig(Model):
    kueue: ChartConfig = section(description="The chart of Kueue, which queues jobs.")
    traefik: ChartConfig = section(description="The chart of Traefik, the ingress controller.")


class StackConfig(Model):
    """The settings under `config:` in a stack file."""

    region: Annotated[str, AfterValidator(_check_region)] = Field(
        default="",
        alias="aws:region",
        validate_default=True,
        description="The AWS region.",
        json_schema_extra=default_in_words("required, except for an existing cluster that needs no AWS"),
    )
    node_groups: dict[Name, NodeGroupConfig] = Field(
        description="The cluster's groups of identical nodes, keyed by name. One is the system group. The others are "
        "worker groups, which run jobs."
    )
    cluster: ClusterConfig = section(description="The EKS cluster.")
    existing_cluster: ExistingClusterConfig | None = Field(
        default=None,
        description="A Kubernetes cluster to deploy into, instead of creating one. `nodeGroups` then lists the nodes "
        "that the cluster already has.",
    )
    network: NetworkConfig = section(description="The VPC that the cluster runs in.")
    kms_key_arn: KeyArn | None = Field(
        default=None,
        description="The ARN of your own KMS key, to encrypt Secrets, disks, volumes, buckets, databases and "
        "filesystems. It cannot change once it is set.",
        json_schema_extra=default_in_words("keys that AWS manages"),
    )
    permissions_boundary: PolicyArn | None = Field(
        default=None, description="The ARN of an IAM policy to set as the permissions boundary of every role."
    )
    tags: StackTags = Field(
        default_factory=dict,
        description="AWS tags for every resource, including instances and volumes. Once `tags` is set, it also takes "
        "in `aws:defaultTags`. A change replaces the nodes.",
    )
    filesystems: Annotated[dict[DnsLabel, FilesystemConfig], NamesOrMap] = Field(
        default_factory=dict, description="EFS filesystems that teams can mount, keyed by name."
    )
    instance_types: dict[Name, InstanceTypeConfig] = Field(
        default_factory=dict,
        description="Facts about EC2 instance types that this release does not know, keyed by type. "
        "`aws ec2 describe-instance-types` gives them.",
    )
    teams: Annotated[dict[Name, TeamConfig], NamesOrMap] = Field(
        default_factory=dict,
        description="The teams that share the worker groups, keyed by name. Each has a namespace and a quota.",
        json_schema_extra=default_in_words("one team, `default`, which has all the quota"),
    )
    users: Annotated[dict[Username, UserConfig], NamesOrMap] = Field(
        default_factory=dict,
        description="The people who log in to the services, keyed by user name or e-mail address. Without "
        "`signOn`, each gets a password, which is in the stack's `users` output.",
    )
    sign_on: SignOnConfig | None = Field(
        default=None,
        description="Single sign-on: people log in through the lab's identity provider, instead of with passwords. "
        "This needs `ingress.domain` and TLS.",
    )
    queues: Annotated[dict[Name, QueueConfig], NamesOrMap] | None = Field(
        default=None,
        description="The queues to which people send tasks, keyed by name. Each queue has an agent that runs its "
        "tasks as pods. `{}` means no queues and no agents.",
        json_schema_extra=default_in_words("one for each pair of a team and a worker group"),
    )
    default_queues: DefaultQueuesConfig | None = Field(
        default=None,
        description="The default queues: one for each team on each worker group that it can use. Set this to keep them "
        "beside your own `queues`, or to offer several numbers of GPUs.",
        json_schema_extra=default_in_words("on, unless the file has `queues`"),
    )
    priorities: dict[DnsLabel, PriorityValue] = Field(
        default_factory=dict,
        description="Kueue priority classes and their values, in addition to `low` (-100), `normal` (0) and "
        "`high` (100).",
    )
    ingress: IngressConfig = section(description="How people reach the services: host names, TLS and load balancer.")
    pod_spec: Json = Field(
        default_factory=dict, description="Part of a pod spec, merged into the pods of every workload, including tasks."
    )
    created_elsewhere: Annotated[tuple[Annotated[str, AfterValidator(_check_object_name)], ...], OneOrMore] = Field(
        default=(),
        description="The Kubernetes objects that you create yourself and name in a `podSpec`, each as `KIND/NAME`.",
    )
    protect_data: bool = Field(
        default=True,
        description="Stop both edits and `pulumi destroy` from losing data. Turn this off only for a throwaway stack.",
    )
    delete_data: PlaceNames = Field(
        default=(),
        description="Data that the stack no longer uses and may now delete, by name, such as `bucket/team-vision`.",
    )
    leave_data: PlaceNames = Field(
        default=(),
        description="Data, by name, that a service or a team may stop using in order to switch to other storage. The "
        "data is neither moved nor deleted.",
    )
    backups: BackupsConfig = section(description="Scheduled backups of the data that services keep in the cluster.")
    autoscaler: AutoscalerConfig = section(description="Cluster Autoscaler, which adds and removes nodes.")
    charts: ChartsConfig = section(description="The Helm charts that the stack installs.")
    images: dict[str, Image] = Field(
        default_factory=dict,
        description="Container images to use instead of the defaults, keyed by a name such as `autoscaler` or "
        "`gpuTask`. Each value is a full image reference.",
    )
    image_registry: Mirror | None = Field(
        default=None, description="A mirror that replaces the registry in every default image."
    )
    registry_mirrors: dict[UpstreamRegistry, Mirror] = Field(
        default_factory=dict,
        description="A mirror for each registry, such as `docker.io`, in the default images. It overrides "
        "`imageRegistry`. If the mirror is an ECR pull-through cache, the nodes may import any image into it.",
    )
    prices: PricesConfig = section(
        description="Your own prices in US dollars, for the cost estimates of `check` and `diff`.",
    )
    # The model holds only the secrets' names, because errors quote the values that they refuse.
    secrets: tuple[Name, ...] = Field(
        default=(),
        description="Encrypted values that other settings refer to by name. Set each with "
        "`pulumi config set --secret --path secrets.NAME`.",
    )

    @property
    def places_given_up(self) -> frozenset[Place]:
        """The places whose data the stack file says that it no longer needs, under `deleteData` or `leaveData`."""
        return parse_places(self.delete_data) | parse_places(self.leave_data)

    def has(self, part: Part) -> bool:
        """Whether an existing cluster already runs `part`, so that the stack does not install it."""
        return self.existing_cluster is not None and part in self.existing_cluster.has

    def scales(self, group: NodeGroupConfig) -> bool:
        """Whether an autoscaler changes the number of nodes in `group`."""
        return self.existing_cluster is None or self.has("autoscaler") or bool(group.auto_scaling_groups)

    @property
    def brings_autoscaler(self) -> bool:
        """Whether the stack installs Cluster Autoscaler."""
        return not self.has("autoscaler") and any(self.scales(group) for group in self.node_groups.values())

    @property
    def serves_requests(self) -> bool:
        """Whether the autoscaler answers ProvisioningRequests. The stack cannot set that up in one that it found."""
        return self.has("provisioningRequests") or not self.has("autoscaler")

    @property
    def pods_reach_aws(self) -> bool:
        """Whether pods can have IAM roles. If they cannot, the stack creates no roles and no buckets."""
        return self.existing_cluster is None or self.existing_cluster.gives_roles
