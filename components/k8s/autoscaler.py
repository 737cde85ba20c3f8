"""Deploys Cluster Autoscaler and the device plugins, which `plan.scheduling.scaling` describes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pulumi
import yaml

from ..config.values import Json
from ..manifests import builders, provisioning_request
from ..manifests.builders import READ, rule
from ..manifests.names import SYSTEM_NAMESPACE
from ..plan.nodes.asg_tags import build_asg_pattern
from ..plan.nodes.eks_nodes import EksGroup
from ..plan.nodes.existing_groups import ExistingAsg
from ..plan.workloads import Workload
from ..pods.capacity.names import AUTOSCALER_CONFIG_MAP
from . import workloads
from .objects import KubernetesComponent, Object

_AUTOSCALER_CLUSTER_RULES = [
    rule("", ["namespaces", "nodes", "persistentvolumeclaims", "persistentvolumes", "pods", "podtemplates"], READ),
    rule("", ["replicationcontrollers", "services"], READ),
    rule("", ["nodes", "pods/status"], ["update"]),
    rule("", ["pods/eviction"], ["create"]),
    rule("", ["events"], ["create", "patch"]),
    rule("apps", ["daemonsets", "replicasets", "statefulsets"], READ),
    rule("batch", ["jobs"], READ),
    rule("policy", ["poddisruptionbudgets"], READ),
    rule("resource.k8s.io", ["deviceclasses", "resourceclaims", "resourceslices"], READ),
    rule(
        "storage.k8s.io",
        ["csidrivers", "csinodes", "csistoragecapacities", "storageclasses", "volumeattachments"],
        READ,
    ),
    rule(provisioning_request.GROUP, ["provisioningrequests"], [*READ, "delete"]),
    rule(provisioning_request.GROUP, ["provisioningrequests/status"], ["update", "patch"]),
]
_AUTOSCALER_NAMESPACE_RULES = [
    rule("", ["configmaps"], ["create", "list", "watch"]),
    rule("", ["configmaps"], ["get", "update", "delete"], names=[AUTOSCALER_CONFIG_MAP]),
    rule("coordination.k8s.io", ["leases"], ["create"]),
    rule("coordination.k8s.io", ["leases"], ["get", "update"], names=["cluster-autoscaler"]),
]


@dataclass(frozen=True, kw_only=True)
class AutoscalerArgs:
    autoscaler: Workload | None
    """None if the cluster has its own autoscaler, or needs none."""
    device_plugin: Workload | None
    """NVIDIA's device plugin."""
    efa_plugin: Workload | None
    groups: Sequence[EksGroup]
    """The node groups that the stack creates."""
    described: Sequence[ExistingAsg]
    """The Auto Scaling groups of an existing cluster that the autoscaler resizes."""
    needs: Sequence[pulumi.Resource]
    """What must exist before the autoscaler starts: its IAM role, and the tags of the Auto Scaling groups."""
    has_crd: bool
    """Whether the cluster already has the ProvisioningRequest CustomResourceDefinition."""
    account_annotations: Mapping[str, pulumi.Input[str]] | None
    """The annotations that give the autoscaler's service account its IAM role, if it needs any."""


class Autoscaler(KubernetesComponent):
    """Adds and removes nodes as jobs need them, and lets those nodes offer their GPUs and EFAs to pods."""

    TYPE = "ml-platform:k8s:Autoscaler"

    crd: Object | None
    """The ProvisioningRequest definition, if the stack installs it."""
    running: Object | None
    """Cluster Autoscaler's Deployment, if the stack has one."""

    def __init__(self, name: str, args: AutoscalerArgs, opts: pulumi.ResourceOptions | None = None) -> None:
        super().__init__(name, opts)
        self.crd = None
        self.running = None
        if args.autoscaler:
            # The autoscaler scales nothing at all without the definition.
            if not args.has_crd:
                # An existing cluster keeps the definition. Other software may come to rely on it, and so does this
                # stack once `existingCluster.has` lists it.
                retain = True if args.described else None
                self.crd = self.add(provisioning_request.build_crd(), retain_on_delete=retain)
            self.running = self._add_autoscaler(args.autoscaler, args)
        for plugin in (args.device_plugin, args.efa_plugin):
            if plugin:
                self.add(workloads.daemon_set(plugin))
        self.register_outputs({})

    def _add_autoscaler(self, workload: Workload, args: AutoscalerArgs) -> Object:
        priorities = self.add(_build_expander_priorities(args.groups))
        role_name, subject = f"ml-platform-{workload.name}", workloads.account_of(workload)
        account = [
            self.add(builders.service_account(workload.name, workload.namespace, args.account_annotations)),
            self.grant(builders.role(role_name, _AUTOSCALER_CLUSTER_RULES), subject),
            self.grant(builders.role(role_name, _AUTOSCALER_NAMESPACE_RULES, workload.namespace), subject),
        ]
        # The autoscaler keeps the first node that it saw of a group as its model of that group. So it must restart
        # whenever a group's nodes change.
        node_settings = [[pool.node_group, pool.asg_tags] for group in args.groups for pool in group.pools]
        node_settings += [[asg.tags] for asg in args.described]
        return self.deploy(workload, self.crd, priorities, *account, *args.needs, restart_on=node_settings)


def _build_expander_priorities(groups: Sequence[EksGroup]) -> Json:
    """The ConfigMap that makes the autoscaler try on-demand fallback pools last. A higher number is tried first."""
    pools = [eks_pool.pool for group in groups for eks_pool in group.pools]
    patterns_by_priority = {10: [".*"]}
    if preferred := [build_asg_pattern([pool]) for pool in pools if not pool.fallback]:
        patterns_by_priority[20] = preferred
    data = {"priorities": yaml.safe_dump(patterns_by_priority)}
    return builders.config_map("cluster-autoscaler-priority-expander", data, SYSTEM_NAMESPACE)
