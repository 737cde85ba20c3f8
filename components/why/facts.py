"""The Kubernetes objects that concern one pod or Job, and functions that look things up in them."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import yaml

from ..clients.wording import format_count
from ..config.quantity import GI, MI
from ..config.values import Json
from ..manifests.names import GPU, GROUP_LABEL
from ..manifests.requests import Amounts, pod_requests, to_amounts
from ..plan.scheduling.job_pod import DEFAULT_REQUESTS
from ..pods.capacity.objects import find_condition
from .controller import Controller

TASK_POD_PREFIX = "clearml-id-"
"""ClearML's agent names a task's pod with this prefix and the task's id."""

_AUTOSCALER_DOWN_AFTER = timedelta(minutes=5)
_LAST_UPDATED_ANNOTATION = "cluster-autoscaler.kubernetes.io/last-updated"


@dataclass(frozen=True, kw_only=True)
class NodeGroup:
    """The node group behind one of Kueue's ResourceFlavors."""

    name: str
    flavor: str
    labels: dict[str, str]
    available: Amounts
    """The most that one pod can request on an empty node."""
    asg_pattern: str
    """A regular expression that matches the names of the group's Auto Scaling groups."""
    has_topology: bool


@dataclass(frozen=True, kw_only=True)
class AsgStatus:
    """What Cluster Autoscaler reports about one Auto Scaling group."""

    name: str
    size: int
    max_size: int
    ready_nodes: int
    is_scaling_up: bool
    is_backing_off: bool
    """A launch has failed, and the autoscaler is waiting before it tries again."""
    error_code: str | None

    @property
    def nodes_to_max(self) -> int:
        return max(self.max_size - self.size, 0)


@dataclass(frozen=True, kw_only=True)
class Facts:
    """The objects that `why` has read. The queues, cohorts, flavors and autoscaler are None if RBAC hides them."""

    now: datetime
    """By the cluster's clock."""
    subject: Json
    """The pod or Job that the user asked about."""
    pods: Sequence[Json] = ()
    """The subject itself if it is a pod, or else the Job's pods."""
    workload: Json | None = None
    """Kueue's Workload for the subject."""
    events: Sequence[Json] = ()
    team_pods: Sequence[Json] = ()
    """All pods in the subject's namespace."""
    team_workloads: Sequence[Json] = ()
    """All Workloads in the subject's namespace."""
    local_queues: Sequence[Json] | None = None
    cluster_queues: Sequence[Json] | None = None
    cohorts: Sequence[Json] | None = None
    flavors: Sequence[Json] | None = None
    autoscaler: Sequence[Json] | None = None
    """Cluster Autoscaler's status ConfigMap, or an empty list if the cluster has none."""
    bucket: str | None = None
    """The team's S3 bucket, if it has one."""
    controller: Controller = field(default_factory=Controller)

    @property
    def cluster_queue(self) -> Json | None:
        """The ClusterQueue that the workload's LocalQueue leads to."""
        if self.workload is None:
            return None
        local_queue = find_by_name(self.local_queues, self.workload["spec"].get("queueName"))
        if local_queue is None:
            return None
        return find_by_name(self.cluster_queues, local_queue["spec"]["clusterQueue"])

    @property
    def pod_sets(self) -> list[Json]:
        return list(self.workload["spec"]["podSets"]) if self.workload else []

    @property
    def total_requests(self) -> Amounts:
        """GPUs come first: when several resources run out together, GPUs are the one that people count in."""
        totals: Counter[str] = Counter()
        for pod_set in self.pod_sets:
            for resource, amount in count_requests_per_pod(pod_set).items():
                totals[resource] += amount * pod_set["count"]
        return {resource: totals[resource] for resource in sorted(totals, key=lambda resource: resource != GPU)}

    @property
    def offered_groups(self) -> list[NodeGroup]:
        """The node groups of the workload's queue."""
        offered = {quota["name"] for quota in list_flavor_quotas(self.cluster_queue or {})}
        groups = [_read_node_group(flavor) for flavor in self.flavors or ()]
        return [group for group in groups if group and group.flavor in offered]

    @property
    def candidate_groups(self) -> list[NodeGroup]:
        """The node groups that the workload's queue offers and its node selectors allow."""
        selectors = [pod_set["template"]["spec"].get("nodeSelector", {}) for pod_set in self.pod_sets]
        return [group for group in self.offered_groups if all(_allows(selector, group) for selector in selectors)]

    @property
    def assigned_group(self) -> NodeGroup | None:
        """The node group in which the workload holds quota."""
        flavor = find_by_name(self.flavors, get_assigned_flavor(self.workload or {}))
        return _read_node_group(flavor) if flavor else None

    @property
    def is_autoscaler_down(self) -> bool:
        """False when the autoscaler's status cannot be read or has no usable time."""
        if self.autoscaler is None:
            return False
        if not self.autoscaler:
            return True
        try:
            # The time is in Go's default format: 2026-03-01 12:00:00.123456789 +0000 UTC
            day, clock, offset, *_ = self.autoscaler[0]["metadata"]["annotations"][_LAST_UPDATED_ANNOTATION].split()
            last_updated = datetime.fromisoformat(f"{day}T{clock[:8]}{offset}")
        except (KeyError, ValueError):
            return False
        return self.now - last_updated >= _AUTOSCALER_DOWN_AFTER

    def list_asgs(self, group: NodeGroup) -> list[AsgStatus]:
        if not self.autoscaler:
            return []
        try:
            status = yaml.safe_load(self.autoscaler[0]["data"]["status"])
        except (KeyError, yaml.YAMLError):
            return []
        if not isinstance(status, dict):
            return []
        entries = status.get("nodeGroups") or []
        return [_read_asg_status(entry) for entry in entries if re.search(group.asg_pattern, entry["name"])]

    def find_last_event(self, reasons: Sequence[str], *, about: Sequence[Json]) -> Json:
        """Returns an empty dict if no event about these objects has one of the reasons."""
        uids = {resource["metadata"]["uid"] for resource in about}
        relevant = [
            event
            for event in self.events
            if event.get("reason") in reasons and event["involvedObject"].get("uid") in uids
        ]
        return max(relevant, key=_get_event_time, default={})


def _get_event_time(event: Json) -> str:
    return event.get("lastTimestamp") or event.get("eventTime") or ""


def _allows(node_selector: dict[str, str], group: NodeGroup) -> bool:
    """Kueue compares a node selector only with the keys that a flavor has."""
    return all(group.labels[key] == value for key, value in node_selector.items() if key in group.labels)


def _read_node_group(flavor: Json) -> NodeGroup | None:
    """Reads the annotation that the stack writes, since a group with no nodes leaves no other trace in the cluster.

    Returns None for a flavor that the stack did not create.
    """
    try:
        annotation = json.loads(flavor["metadata"]["annotations"][GROUP_LABEL])
        return NodeGroup(
            name=annotation["name"],
            flavor=flavor["metadata"]["name"],
            labels=flavor["spec"].get("nodeLabels", {}),
            available=to_amounts(annotation["room"]),
            asg_pattern=annotation["asgPattern"],
            has_topology=bool(flavor["spec"].get("topologyName")),
        )
    except (KeyError, ValueError):
        return None


def _read_asg_status(entry: Json) -> AsgStatus:
    health = entry.get("health", {})
    scale_up = entry.get("scaleUp", {})
    return AsgStatus(
        name=entry["name"],
        size=health.get("cloudProviderTarget", 0),
        max_size=health.get("maxSize", 0),
        ready_nodes=health.get("nodeCounts", {}).get("registered", {}).get("ready", 0),
        is_scaling_up=scale_up.get("status") == "InProgress",
        is_backing_off=scale_up.get("status") == "Backoff",
        error_code=scale_up.get("backoffInfo", {}).get("errorCode"),
    )


def find_by_name(resources: Sequence[Json] | None, name: str | None) -> Json | None:
    return next((resource for resource in resources or () if resource["metadata"]["name"] == name), None)


def list_names(resources: Sequence[Json] | None) -> list[str]:
    return sorted(resource["metadata"]["name"] for resource in resources or ())


def get_condition_message(resource: Json, condition_type: str) -> str:
    return quote(find_condition(resource, condition_type).get("message", ""))


def is_false(resource: Json, condition_type: str) -> bool:
    """A condition that is absent or Unknown is neither true nor false."""
    return find_condition(resource, condition_type).get("status") == "False"


def get_assigned_flavor(workload: Json) -> str | None:
    """The name of the ResourceFlavor in which the Workload holds quota."""
    assignments = workload.get("status", {}).get("admission", {}).get("podSetAssignments", [])
    return next((flavor for assignment in assignments for flavor in assignment.get("flavors", {}).values()), None)


def list_flavor_quotas(queue_or_cohort: Json) -> list[Json]:
    resource_groups = queue_or_cohort.get("spec", {}).get("resourceGroups", [])
    return [flavor for resource_group in resource_groups for flavor in resource_group["flavors"]]


def count_requests_per_pod(pod_set: Json) -> Amounts:
    """Leaves out the `pods` resource, which the stack's quotas do not count."""
    spec = dict(pod_set["template"]["spec"])
    spec["containers"] = [_with_default_requests(container) for container in spec["containers"]]
    requests = pod_requests(spec)
    return {resource: amount for resource, amount in requests.items() if resource != "pods"}


def _with_default_requests(container: Json) -> Json:
    """A Workload does not show what the namespace's LimitRange will add to its pods, but Kueue counts that too."""
    resources = container.get("resources", {})
    requests = DEFAULT_REQUESTS | resources.get("limits", {}) | resources.get("requests", {})
    return container | {"resources": {"requests": requests}}


def format_amount(resource: str, amount: int) -> str:
    """For example `4 GPUs`, `1.5 CPUs` or `180Gi of memory`."""
    if resource == "cpu":
        return format_count(amount / 1000, "CPU")
    if resource == GPU:
        return format_count(amount, "GPU")
    if resource in ("memory", "ephemeral-storage") or resource.startswith("hugepages-"):
        # Rounded down, so that a user who requests a printed limit stays within the real one.
        size = f"{amount * 10 // GI / 10:g}Gi" if amount >= GI else f"{amount // MI}Mi"
        return f"{size} of {resource}"
    return f"{amount} {resource}"


def join_words(words: Sequence[str], *, at_most: int = 5) -> str:
    """For example `a, b and c`, or `a, b and 7 more`."""
    if len(words) > at_most:
        words = [*words[:at_most], f"{len(words) - at_most} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def quote(message: str) -> str:
    """Puts a controller's message on one line, without its full stop, so that it can be part of a sentence."""
    return " ".join(message.split()).rstrip(".")
