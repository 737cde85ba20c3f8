"""What the cluster says about one pod or Job, and plain ways to look things up in it."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import yaml

from ..config.quantity import to_int

Json = dict[str, Any]

GPU = "nvidia.com/gpu"
# The stack writes it on each ResourceFlavor, since a group with no nodes leaves no other trace in the cluster.
GROUP_ANNOTATION = "ml-platform.io/node-group"


@dataclass(frozen=True)
class Group:
    """The node group behind a flavor."""

    name: str
    flavor: str
    labels: dict[str, str]
    room: dict[str, int]
    """The most that one pod can ask of an empty node."""
    asg_pattern: str


@dataclass(frozen=True)
class Facts:
    """Kubernetes objects. A field is None if the user may not read it."""

    now: datetime
    subject: Json
    """The pod or Job that was asked about."""
    pods: Sequence[Json] = ()
    """The subject, or its pods."""
    workload: Json | None = None
    events: Sequence[Json] = ()
    requests: Sequence[Json] = ()
    """The workload's ProvisioningRequests."""
    local_queues: Sequence[Json] | None = None
    cluster_queues: Sequence[Json] | None = None
    cohorts: Sequence[Json] | None = None
    flavors: Sequence[Json] | None = None
    autoscaler: Sequence[Json] | None = None
    """Its status ConfigMap; empty if there is none."""

    @property
    def cluster_queue(self) -> Json | None:
        if self.workload is None:
            return None
        local = named(self.local_queues, self.workload["spec"].get("queueName"))
        return named(self.cluster_queues, local["spec"]["clusterQueue"]) if local else None

    @property
    def pod_specs(self) -> list[Json]:
        return [each["template"]["spec"] for each in self.workload["spec"]["podSets"]] if self.workload else []

    @property
    def groups(self) -> list[Group]:
        """Those that the workload's queue offers and its node selector allows."""
        offered = {flavor["name"] for flavor in quotas(self.cluster_queue or {})}
        selected = [item for spec in self.pod_specs for item in spec.get("nodeSelector", {}).items()]
        groups = (_group(each) for each in self.flavors or () if each["metadata"]["name"] in offered)
        return [each for each in groups if each and all(each.labels.get(k, v) == v for k, v in selected)]

    @property
    def assigned_group(self) -> Group | None:
        """The one in which the workload holds quota."""
        assignments = (self.workload or {}).get("status", {}).get("admission", {}).get("podSetAssignments", [])
        names = (name for each in assignments for name in each.get("flavors", {}).values())
        flavor = named(self.flavors, next(names, None))
        return _group(flavor) if flavor else None

    def asgs(self, group: Group) -> list[Json]:
        """The autoscaler's status for each of the group's Auto Scaling groups."""
        try:
            status = yaml.safe_load(self.autoscaler[0]["data"]["status"]) if self.autoscaler else None
        except (KeyError, yaml.YAMLError):
            return []
        every = status.get("nodeGroups") or [] if isinstance(status, dict) else []
        return [each for each in every if re.search(group.asg_pattern, each["name"])]

    def last_event(self, reasons: Sequence[str], about: Sequence[Json]) -> Json:
        """Empty if there is none. The autoscaler reports on a request through pods named after it."""
        uids = {each["metadata"]["uid"] for each in about}
        prefixes = tuple(f"{each['metadata']['name']}-" for each in about if each["kind"] == "ProvisioningRequest")
        found = [
            event
            for event in self.events
            if event.get("reason") in reasons
            and (event["involvedObject"].get("uid") in uids or event["involvedObject"]["name"].startswith(prefixes))
        ]
        return max(found, key=lambda event: event.get("lastTimestamp") or event.get("eventTime") or "", default={})


def _group(flavor: Json) -> Group | None:
    try:
        facts = json.loads(flavor["metadata"]["annotations"][GROUP_ANNOTATION])
        room = {name: to_int(name, str(quantity)) for name, quantity in facts["room"].items()}
        labels = flavor["spec"].get("nodeLabels", {})
        return Group(facts["name"], flavor["metadata"]["name"], labels, room, facts["asgPattern"])
    except (KeyError, ValueError):  # A flavor that somebody else made.
        return None


def named(objects: Sequence[Json] | None, name: str | None) -> Json | None:
    return next((each for each in objects or () if each["metadata"]["name"] == name), None)


def condition(resource: Json, kind: str) -> Json:
    """Empty if the object has no such condition."""
    return next((each for each in resource.get("status", {}).get("conditions", []) if each["type"] == kind), {})


def is_true(resource: Json, kind: str) -> bool:
    return condition(resource, kind).get("status") == "True"


def quotas(cluster_queue: Json) -> list[Json]:
    return [flavor for each in cluster_queue.get("spec", {}).get("resourceGroups", []) for flavor in each["flavors"]]


def requested(pod_spec: Json) -> Counter[str]:
    """What one pod needs of a node, counted as the scheduler counts it."""

    def of(container: Json) -> Counter[str]:
        resources = container.get("resources", {})
        quantities = resources.get("limits", {}) | resources.get("requests", {})
        return Counter({name: to_int(name, quantity) for name, quantity in quantities.items()})

    sidecars: Counter[str] = Counter()
    starting: Counter[str] = Counter()
    for container in pod_spec.get("initContainers", []):
        starting |= sidecars + of(container)
        if container.get("restartPolicy") == "Always":
            sidecars += of(container)
    return sum(map(of, pod_spec["containers"]), sidecars) | starting


def quantity(resource: str, number: int) -> str:
    """For people: `4 GPUs`, `1.5 CPUs`, `180Gi of memory`."""
    if resource == "cpu":
        return f"{number / 1000:g} CPU{'s' * (number != 1000)}"
    if resource == GPU:
        return f"{number} GPU{'s' * (number != 1)}"
    if resource in ("memory", "ephemeral-storage") or resource.startswith("hugepages-"):
        # Rounded down, so that a limit that we print can be asked for.
        size = f"{number * 10 // 2**30 / 10:g}Gi" if number >= 2**30 else f"{number // 2**20}Mi"
        return f"{size} of {resource}"
    return f"{number} {resource}"


def quoted(message: str) -> str:
    """Someone else's message, fit to end a sentence of ours."""
    return " ".join(message.split()).rstrip(".")
