"""Deploys the capacity controller, whose code is in `pods/capacity/`."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

import pulumi

from ..config.values import Json
from ..manifests import builders, provisioning_request
from ..manifests.builders import rule
from ..plan.scheduling.capacity_controller import list_modules
from ..plan.workloads import Workload
from ..pods import capacity
from ..pods.capacity import names
from . import workloads
from .objects import KubernetesComponent, Object, package_files

_KUEUE = "kueue.x-k8s.io"
_WATCH = ["list", "watch"]
_ROLE = f"ml-platform-{names.CONTROLLER}"

_CLUSTER_RULES = [
    rule("", ["nodes", "pods"], _WATCH),
    # A Job's Workload does not have the annotation that names the Job's owner.
    rule("batch", ["jobs"], _WATCH),
    rule(_KUEUE, ["localqueues", "workloads"], _WATCH),
    rule(_KUEUE, ["clusterqueues"], [*_WATCH, "patch", "delete"]),
]
_CORDON_RULE = rule("", ["nodes"], ["patch"])
_OWN_NAMESPACE_RULES = [
    rule("", ["configmaps"], _WATCH, names=[names.SETTINGS_CONFIG_MAP, names.AUTOSCALER_CONFIG_MAP]),
    # A server-side apply names its object, so RBAC can limit even its creation to that name.
    rule("", ["configmaps"], ["create", "patch"], names=[names.STATUS_CONFIG_MAP]),
    rule("", ["podtemplates"], [*_WATCH, "create", "delete"]),
    rule(provisioning_request.GROUP, ["provisioningrequests"], [*_WATCH, "create", "delete"]),
    rule(_KUEUE, ["workloads"], ["create", "delete"]),
    rule(_KUEUE, ["workloads/status"], ["patch"]),
]
_TEAM_ROLE = builders.role(
    f"{_ROLE}-jobs", [rule(_KUEUE, ["workloads", "workloads/status"], ["patch"]), rule("", ["events"], ["create"])]
)


@dataclass(frozen=True, kw_only=True)
class CapacityControllerArgs:
    workload: Workload
    settings: Json
    cordons_nodes: bool
    """False in an existing cluster, whose nodes the stack does not own."""
    needs: Sequence[pulumi.Resource | None]
    """What defines the kinds that the controller watches."""


class CapacityController(KubernetesComponent):
    """Asks the autoscaler for the nodes that waiting jobs need, and evicts borrowed work when no group can grow."""

    TYPE = "ml-platform:k8s:CapacityController"

    settings: Object
    """The controller watches this ConfigMap, so an edit of the stack file does not restart the controller."""

    def __init__(self, name: str, args: CapacityControllerArgs, opts: pulumi.ResourceOptions | None = None) -> None:
        super().__init__(name, opts)
        workload, subject = args.workload, workloads.account_of(args.workload)
        data = {"settings": json.dumps(args.settings, sort_keys=True)}
        self.settings = self.add(builders.config_map(names.SETTINGS_CONFIG_MAP, data, workload.namespace), *args.needs)
        cluster_rules = [*_CLUSTER_RULES, _CORDON_RULE] if args.cordons_nodes else _CLUSTER_RULES
        rights = [
            self.add(builders.service_account(workload.name, workload.namespace)),
            self.grant(builders.role(_ROLE, cluster_rules), subject),
            self.grant(builders.role(_ROLE, _OWN_NAMESPACE_RULES, workload.namespace), subject),
            self.add(_TEAM_ROLE),
        ]
        code = builders.config_map(workload.name, package_files(capacity, *list_modules()), workload.namespace)
        self.deploy(workload, self.settings, *rights, reads=[self.add(code)])
        self.register_outputs({})


def build_team_binding(namespace: str) -> Json:
    """Lets the controller change Workloads in a team's namespace. It may change those of no other namespace."""
    subject = {"kind": "ServiceAccount", "name": names.CONTROLLER, "namespace": names.NAMESPACE}
    return builders.binding(_TEAM_ROLE, subject, namespace)
