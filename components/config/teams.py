"""The settings under `teams` and `queues`."""

from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from .account import PolicyArn
from .filesystems import MountConfig
from .logins import CredentialsConfig
from .problems import BadValueError
from .run_time import RunTime
from .values import (
    Cores,
    Count,
    DnsLabel,
    Image,
    Json,
    Model,
    Name,
    NamesOrMap,
    OneOrMore,
    Positive,
    Principals,
    S3Location,
    Size,
    default_in_words,
    section,
)


class ResourcesConfig(Model):
    """Part of a node, or of a node group. An amount that is left out is in proportion to those that are given."""

    gpu: Count | None = Field(default=None, description="The number of GPUs.")
    cpu: Cores | None = Field(
        default=None,
        description="The number of CPU cores.",
        json_schema_extra=default_in_words("in proportion to the amounts that are given"),
    )
    memory: Size | None = Field(
        default=None,
        description="The amount of memory.",
        json_schema_extra=default_in_words("in proportion to the amounts that are given"),
    )
    ephemeral_storage: Size | None = Field(default=None, description="The amount of scratch space on the node's disk.")


class ShareConfig(ResourcesConfig):
    """A team's part of one node group."""

    @model_validator(mode="after")
    def _require_an_amount(self) -> Self:
        if self.gpu is None and self.cpu is None and self.memory is None:
            raise BadValueError(
                "A quota or a borrowing limit needs an amount of GPUs, CPU or memory.", fix="set gpu, cpu or memory."
            )
        return self


class PreemptionConfig(Model):
    reclaim: bool = Field(
        default=True, description="Stop other teams' jobs to take back the quota that they borrowed from this team."
    )
    lower_priority: bool = Field(
        default=False, description="Stop the team's own jobs to make room for one of its jobs with a higher priority."
    )


class TeamConfig(CredentialsConfig):
    original_name: Name | None = Field(
        default=None,
        description="For a renamed team: the name that it first had. The team's bucket, namespace and logins keep "
        "that name.",
    )
    namespace: DnsLabel | None = Field(
        default=None,
        description="The Kubernetes namespace in which the team's jobs run.",
        json_schema_extra=default_in_words("`team-NAME`"),
    )
    cluster_queue_name: DnsLabel | None = Field(
        default=None,
        description="The name of the team's Kueue ClusterQueue.",
        json_schema_extra=default_in_words("the team's name"),
    )
    quota: dict[Name, ShareConfig] = Field(
        default_factory=dict,
        description="The resources that the team is guaranteed, keyed by node group. A node group that is in no "
        "team's quota is split evenly between all teams.",
    )
    borrow: bool = Field(default=True, description="Let the team use quota that other teams are not using.")
    borrow_limit: dict[Name, ShareConfig] = Field(
        default_factory=dict, description="The most that the team may borrow on top of its quota, keyed by node group."
    )
    weight: Positive = Field(
        default=1, description="The team's share of unused quota, relative to the weights of the other teams."
    )
    priority: Name | None = Field(default=None, description="The priority class of tasks from the team's queues.")
    max_priority: Name | None = Field(
        default=None,
        description="The highest priority class that any job of the team may have. The cluster refuses a job with a "
        "higher one. If the class's value is below 0, tasks get this class by default, and a Kubernetes Job must name "
        "its class.",
        json_schema_extra=default_in_words("no limit"),
    )
    max_run_time: RunTime | None = Field(
        default=None,
        description="The longest that any job of the team may run, such as `12h` or `7d`. A job that runs for longer "
        "is stopped, and is not queued again. Time spent waiting does not count, and the time starts again when a "
        "preempted job restarts.",
        json_schema_extra=default_in_words("no limit"),
    )
    monthly_budget: Positive | None = Field(
        default=None,
        description="The US dollars that the team's jobs should cost in a calendar month. An alert is sent when the "
        "team is heading past this amount. No job is stopped.",
        json_schema_extra=default_in_words("no budget"),
    )
    preemption: PreemptionConfig = section(description="When a waiting job of this team may stop running jobs.")
    members: Principals = Field(
        default=(), description="The ARNs of the IAM roles and users that may use the team's namespace."
    )
    keys_version: Annotated[Positive, Field(le=100)] = Field(
        default=1,
        description="Raise this number to replace the keys and passwords with which the team's jobs log in to the "
        "services. Jobs that are running lose their logins.",
    )
    datasets: Annotated[tuple[S3Location, ...], OneOrMore] = Field(
        default=(), description="The S3 data that the team's jobs may read, each as `bucket` or `bucket/prefix`."
    )
    policies: Annotated[tuple[PolicyArn, ...], OneOrMore] = Field(
        default=(), description="The ARNs of IAM policies to attach to the role with which the team's jobs run."
    )
    pod_spec: Json = Field(
        default_factory=dict, description="Part of a pod spec, merged into the pods of tasks from the team's queues."
    )
    mounts: Annotated[dict[DnsLabel, MountConfig], NamesOrMap] = Field(
        default_factory=dict,
        description="The filesystems that the team's tasks mount, keyed by their names under `filesystems`. The "
        "team's namespace gets a PersistentVolumeClaim of each name.",
    )


class TasksConfig(Model):
    """What each of a queue's tasks gets."""

    resources: ResourcesConfig = section(
        description="The resources that each task gets.",
        json_schema_extra=default_in_words("one GPU, or about two cores, and the same share of the rest of the node"),
    )
    image: Image | None = Field(
        default=None,
        description="The container image for tasks that do not name one.",
        json_schema_extra=default_in_words("`images.gpuTask` or `images.cpuTask`"),
    )
    max_pods: Positive | None = Field(
        default=None,
        description="The most task pods that the queue has at once, including pods that are waiting to run.",
        json_schema_extra=default_in_words("worked out from the size of the node groups"),
    )
    pod_spec: Json = Field(
        default_factory=dict, description="Part of a pod spec, merged into the pods of the queue's tasks."
    )


def _wrap_name_in_list(value: object) -> object:
    """Unlike `OneOrMore`, this also takes a name that YAML reads as a number."""
    return [value] if isinstance(value, str | int | float) else value


class QueueConfig(TasksConfig):
    node_group: Annotated[tuple[Name, ...], BeforeValidator(_wrap_name_in_list)] = Field(
        default=(),
        description="The node group on which the queue's tasks run, or a list of groups. A task then runs on any of "
        "them that can hold it. All must be GPU groups or all CPU groups, and all or none must have a topology.",
        json_schema_extra=default_in_words("the team's GPU groups that can run the tasks, or else its only group"),
    )
    team: Name | None = Field(
        default=None,
        description="The team whose quota the queue's tasks use.",
        json_schema_extra=default_in_words("the stack's only team"),
    )
    priority: Name | None = Field(
        default=None,
        description="The priority class of the queue's tasks.",
        json_schema_extra=default_in_words("the team's `priority`"),
    )
    nodes: Positive = Field(
        default=1,
        description="The number of pods, each with the queue's `resources`, that a task reserves for ClearML's "
        "`launch_multi_node`. A task's own parameter `launch_multi_node/total_num_nodes` comes first.",
    )


class DefaultQueuesConfig(Model):
    """The queues that the stack makes without being asked: one for each team on each worker group that it can use."""

    enabled: bool = Field(
        default=True, description="Make the default queues, in addition to any that are listed under `queues`."
    )
    gpus: tuple[Positive, ...] = Field(
        default=(),
        description="The numbers of GPUs that a task can have, such as `[1, 2, 4, 8]`. A team gets a queue for each "
        "number that fits both a node and the team's quota, named like `TEAM-GROUP-4gpu`. The queue for one GPU is "
        "`TEAM-GROUP`.",
        json_schema_extra=default_in_words("one queue on each group, for one GPU"),
    )
