"""The autoscaler, the device plugins, Kueue and the capacity controller."""

from dataclasses import dataclass

import pulumi

from ..aws.autoscaler_rights import autoscaler_rights
from ..infrastructure import Infrastructure
from ..k8s.autoscaler import Autoscaler, AutoscalerArgs
from ..k8s.capacity_controller import CapacityController, CapacityControllerArgs
from ..k8s.kueue import Kueue, KueueArgs
from ..k8s.objects import Object
from ..plan.scheduling import capacity_controller, kueue
from ..plan.stack import Plan


@dataclass(frozen=True, kw_only=True)
class Scheduling:
    ready: list[pulumi.Resource]
    """What must exist before a team's queues."""
    cohort: Object


def make_scheduling(plan: Plan, infrastructure: Infrastructure) -> Scheduling:
    role = None
    if plan.autoscaler:
        role = infrastructure.make_role(
            "autoscaler",
            autoscaler_rights(plan.cluster, plan.existing_asgs),
            namespace=plan.autoscaler.namespace,
            accounts=[plan.autoscaler.name],
        )
    autoscaler_args = AutoscalerArgs(
        autoscaler=plan.autoscaler,
        device_plugin=plan.device_plugin,
        groups=plan.eks_groups,
        needs=[*(role.ready if role else []), *infrastructure.asg_tags],
        described=plan.existing_asgs,
        efa_plugin=plan.efa_plugin,
        has_crd=plan.stack.has("provisioningRequests"),
        account_annotations=role.annotations if role else None,
    )
    autoscaler = Autoscaler("autoscaler", autoscaler_args, infrastructure.in_cluster())
    kueue_args = KueueArgs(
        release=plan.kueue,
        job_kinds=plan.job_kinds,
        operators=plan.operators,
        flavors=plan.flavors,
        cohort=kueue.cohort(plan.groups, plan.teams, plan.flavors),
        priorities=kueue.priorities(plan.stack),
    )
    queueing = Kueue("kueue", kueue_args, infrastructure.in_cluster())
    controller_args = CapacityControllerArgs(
        workload=plan.capacity_controller,
        settings=capacity_controller.build_settings(plan.groups, plan.teams, plan.eks_groups),
        cordons_nodes=not plan.stack.existing_cluster,
        needs=[autoscaler.crd, queueing.controller],
    )
    controller = CapacityController("capacity", controller_args, infrastructure.in_cluster())
    # The controller removes a ClusterQueue that its settings do not name, so the settings come before the queues.
    return Scheduling(ready=[*queueing.ready, controller.settings], cohort=queueing.cohort)
