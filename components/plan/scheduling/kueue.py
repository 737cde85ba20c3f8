"""Kueue's configuration, and the manifests of Kueue's objects.

Kueue holds each job until its queue has quota for the job, and then "admits" the job. Kueue's terms:

- A ResourceFlavor ("flavor") is one kind of node. Each worker group is one flavor.
- A Topology lists the node labels by which Kueue keeps a job's pods close together.
- A ClusterQueue has a quota for each of its flavors, and a LocalQueue makes it usable from a namespace.
- A Cohort is a set of ClusterQueues that lend each other their idle quota. All teams are in one cohort.

On a group with a Topology, Kueue admits a job only onto nodes that exist. The capacity controller gets those nodes.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ...config.quantity import from_int
from ...config.stack import StackConfig
from ...config.values import Json
from ...manifests.names import EFA, GPU, GROUP_LABEL, HUGE_PAGES, QUEUED_LABEL, TEAM_LABEL, digest, slug
from ...manifests.requests import Amounts, total
from ...pods.capacity.names import COHORT
from ..nodes import capacity
from ..nodes.asg_tags import build_asg_pattern
from ..nodes.groups import Group
from .job_kinds import JOB_KINDS, JobKind
from .quotas import sum_available
from .teams import TeamPlan, TeamQueue

API = "kueue.x-k8s.io/v1beta2"
_BASIC_RESOURCES = ["cpu", "memory", "ephemeral-storage"]
_DEFAULT_PRIORITIES = {"low": -100, "normal": 0, "high": 100}
# How many objects of each kind the controller handles at once.
_CONCURRENCY = dict.fromkeys(sorted(kind.group_kind for kind in JOB_KINDS), 5) | {"Workload.kueue.x-k8s.io": 10}

CONFIGURATION: Json = {
    "apiVersion": "config.kueue.x-k8s.io/v1beta2",
    "kind": "Configuration",
    "health": {"healthProbeBindAddress": ":8081"},
    "metrics": {"bindAddress": ":8443"},
    "webhook": {"port": 9443},
    "leaderElection": {"leaderElect": True},
    "controller": {"groupKindConcurrency": _CONCURRENCY},
    "clientConnection": {"qps": 300, "burst": 500},
    # The chart copies this selector into the webhooks, so a Kueue outage blocks only the teams' namespaces.
    "managedJobsNamespaceSelector": {"matchLabels": {QUEUED_LABEL: "true"}},
    "integrations": {"frameworks": sorted(kind.kueue_framework for kind in JOB_KINDS)},
    # The timeout starts at admission, so it must cover a node's boot and the pull of a large image.
    "waitForPodsReady": {"timeout": "30m", "blockAdmission": False},
    "fairSharing": {"preemptionStrategies": ["LessThanOrEqualToFinalShare", "LessThanInitialShare"]},
    # Kueue only suspends a Job that has run out of time. This policy deletes the Job an hour later.
    "objectRetentionPolicies": {"workloads": {"afterDeactivatedByKueue": "1h"}},
}


@dataclass(frozen=True, kw_only=True)
class Flavor:
    """The manifest of a worker group's ResourceFlavor, and of its Topology if it has one."""

    manifest: Json
    topology: Json | None

    @property
    def name(self) -> str:
        return str(self.manifest["metadata"]["name"])


def build_configuration(kinds: Iterable[JobKind]) -> Json:
    """`CONFIGURATION`, for a lab that queues these kinds."""
    return CONFIGURATION | {"integrations": {"frameworks": sorted(kind.kueue_framework for kind in kinds)}}


def priorities(stack: StackConfig) -> dict[str, int]:
    """The value of each WorkloadPriorityClass, by its name."""
    return _DEFAULT_PRIORITIES | stack.priorities


def build_priority_class(name: str, value: int) -> Json:
    return {"apiVersion": API, "kind": "WorkloadPriorityClass", "metadata": {"name": name}, "value": value}


def plan_flavors(groups: dict[str, Group], teams: dict[str, TeamPlan]) -> dict[str, Flavor]:
    """The flavor of each worker group, by the group's name."""
    in_shared_queues: set[str] = set()
    for team in teams.values():
        for team_queue in team.team_queues:
            if len(team_queue.quotas) > 1:
                in_shared_queues.update(quota.group.name for quota in team_queue.quotas)
    return {
        name: _plan_flavor(group, shares_cluster_queue=name in in_shared_queues)
        for name, group in groups.items()
        if not group.system
    }


def build_flavor_prefix(group: Group) -> str:
    return slug(group.name, 56)


def _plan_flavor(group: Group, *, shares_cluster_queue: bool) -> Flavor:
    """The names of the ResourceFlavor and the Topology end in a hash of their content.

    Neither object can be edited, or deleted while another object refers to it. With a new name, Pulumi creates the new
    object, updates the references, and only then deletes the old object.
    """
    node_labels = dict(group.config.node_label)
    # Kueue compares a pod's nodeSelector only with the label keys that a flavor has. A flavor without the label that
    # tells groups apart would take the pods that are meant for the other groups in its ClusterQueue.
    if shares_cluster_queue or not node_labels:
        node_labels |= group.selector
    spec: Json = {"nodeLabels": node_labels}
    if group.tolerations:
        spec["tolerations"] = group.tolerations
    topology = None
    if group.levels:
        spec["topologyName"] = f"{slug(group.name, 56)}-{digest(group.levels)}"
        levels = [{"nodeLabel": level} for level in group.levels]
        topology = _build_object("Topology", spec["topologyName"], {"levels": levels})
    manifest = _build_object("ResourceFlavor", f"{build_flavor_prefix(group)}-{digest(spec)}", spec)
    manifest["metadata"]["annotations"] = {GROUP_LABEL: _describe_group(group)}
    return Flavor(manifest=manifest, topology=topology)


def _describe_group(group: Group) -> str:
    """For `ml-platform why`. While a group has no nodes, nothing else in the cluster says how large they would be."""
    description = {
        "name": group.name,
        # A node's available resources. Deployed clusters have this key, so it keeps its name.
        "room": capacity.quantities(group.available),
        "asgPattern": build_asg_pattern(group.pools),
    }
    return json.dumps(description, sort_keys=True)


def cohort(groups: dict[str, Group], teams: dict[str, TeamPlan], flavors: dict[str, Flavor]) -> Json:
    """The Cohort. Its own quota is whatever no team is guaranteed, so that any team can borrow those resources."""
    covered = [*_BASIC_RESOURCES, GPU, *_list_efa_resources(groups[name] for name in flavors)]
    flavor_quotas = []
    for name, flavor in flavors.items():
        guaranteed = total(team.quotas[name].guaranteed for team in teams.values() if name in team.quotas)
        available = sum_available(groups[name])
        unassigned = {resource: amount - guaranteed.get(resource, 0) for resource, amount in available.items()}
        if any(unassigned.values()):
            flavor_quotas.append(_build_flavor_quota(flavor, covered, nominal=unassigned, borrow_limit=None))
    spec = {"resourceGroups": [{"coveredResources": covered, "flavors": flavor_quotas}]} if flavor_quotas else {}
    return _build_object("Cohort", COHORT, spec)


def cluster_queue(team: TeamPlan, team_queue: TeamQueue, flavors: Mapping[str, Flavor]) -> Json:
    """The manifest of the team queue's ClusterQueue."""
    covered = list(_BASIC_RESOURCES)
    if team_queue.has_gpus:
        covered.append(GPU)
    covered += _list_efa_resources(quota.group for quota in team_queue.quotas)

    flavor_quotas = [
        _build_flavor_quota(
            flavors[quota.group.name], covered, nominal=quota.guaranteed, borrow_limit=quota.borrow_limit
        )
        for quota in team_queue.quotas
    ]
    # Kueue would evict a job even while a node could be added, and could choose victims whose room is of no use.
    # So on groups with a topology, the capacity controller evicts instead.
    preemption = team.config.preemption
    kueue_evicts = not team_queue.quotas[0].group.levels
    spec: Json = {
        "cohortName": COHORT,
        "namespaceSelector": {"matchLabels": {TEAM_LABEL: team.label}},
        "fairSharing": {"weight": str(team.config.weight)},
        "preemption": {
            "reclaimWithinCohort": "Any" if kueue_evicts and preemption.reclaim else "Never",
            "withinClusterQueue": "LowerPriority" if kueue_evicts and preemption.lower_priority else "Never",
        },
        "resourceGroups": [{"coveredResources": covered, "flavors": flavor_quotas}],
    }
    return _build_object("ClusterQueue", team_queue.cluster_queue, spec)


def build_local_queue(name: str, team: TeamPlan, team_queue: TeamQueue) -> Json:
    manifest = _build_object("LocalQueue", name, {"clusterQueue": team_queue.cluster_queue})
    manifest["metadata"]["namespace"] = team.namespace
    return manifest


def _build_object(kind: str, name: str, spec: Json) -> Json:
    return {"apiVersion": API, "kind": kind, "metadata": {"name": name}, "spec": spec}


def _list_efa_resources(groups: Iterable[Group]) -> list[str]:
    """Kueue admits a pod only if its queue covers every resource of the pod. Flavors without EFAs get a quota of 0."""
    return [EFA, HUGE_PAGES] if any(EFA in group.available for group in groups) else []


def _build_flavor_quota(flavor: Flavor, covered: list[str], *, nominal: Amounts, borrow_limit: Amounts | None) -> Json:
    """`nominal` is Kueue's word for the guaranteed amount."""
    resources = []
    for name in covered:
        resource = {"name": name, "nominalQuota": from_int(name, nominal.get(name, 0))}
        if borrow_limit is not None:
            resource["borrowingLimit"] = from_int(name, borrow_limit.get(name, 0))
        resources.append(resource)
    return {"name": flavor.name, "resources": resources}
