"""The stack that the trace runs on, and what the models need to know of its plan."""

from collections.abc import Mapping
from dataclasses import dataclass

from ml_platform.catalog import prices
from ml_platform.config.values import Json
from ml_platform.manifests.names import GPU
from ml_platform.plan.nodes.asg_tags import build_node_template_tags
from ml_platform.plan.scheduling.capacity_controller import build_settings
from ml_platform.plan.stack import Plan
from ml_platform.pods.capacity.amounts import Amounts
from ml_platform.pods.capacity.settings import Settings, read_settings
from ml_platform.stack import plan_stack
from sandbox.autoscaler import flags
from sandbox.autoscaler.scale_down import apply_tags

from .trace import Task

SMALL, LARGE = "one-gpu", "four-gpus"
REGION = "us-west-2"
CPUS_PER_GPU = 2
# The flags that a user may vary. The model would ignore most others, and so give a false answer.
MODELLED_FLAGS = (
    "scale-down-unneeded-time",
    "scale-down-delay-after-add",
    "scale-down-delay-type-local",
    "unremovable-node-recheck-timeout",
)
_GIB = 2**30


@dataclass(frozen=True, kw_only=True)
class NodeGroup:
    name: str
    instance_type: str
    gpus: int
    max: int
    price: float
    """Of one node, in dollars an hour."""
    capacity: Amounts
    """The CPUs and memory of the instance type."""
    available: Amounts
    """What one node has for tasks."""
    flags: flags.Flags
    """The autoscaler's flags, after the tags of the group's Auto Scaling group have overridden some."""


@dataclass(frozen=True, kw_only=True)
class PlannedStack:
    groups: list[NodeGroup]
    """In the order in which Kueue tries them."""
    flags: flags.Flags
    controller_settings: Settings


def build_settings_of_stack(autoscaler_flags: Mapping[str, str]) -> Json:
    """Each `max` is well above what the trace needs, so that a wait is never for a lack of quota."""
    return {
        "nodeGroups": {
            "core": {"instanceType": "m6i.xlarge", "min": 1, "max": 1, "system": True},
            SMALL: {"instanceType": "g5.xlarge", "max": 40},
            LARGE: {"instanceType": "g5.12xlarge", "max": 10},
        },
        "clearml": {"enabled": False},
        "mlflow": {"enabled": False},
        "autoscaler": {"flags": dict(autoscaler_flags)},
    }


def plan(autoscaler_flags: Mapping[str, str]) -> PlannedStack:
    """`autoscaler_flags` are those that a user would write in the stack file, on top of the platform's own."""
    stack_plan = plan_stack({"aws:region": REGION} | build_settings_of_stack(autoscaler_flags), "bench")
    assert stack_plan.autoscaler
    _, *arguments = stack_plan.autoscaler.pod["spec"]["containers"][0]["command"]
    shipped_flags = flags.parse(arguments)
    (team,) = stack_plan.teams.values()
    return PlannedStack(
        groups=[_describe_group(stack_plan, name, shipped_flags) for name in team.quotas],
        flags=shipped_flags,
        controller_settings=read_settings(build_settings(stack_plan.groups, stack_plan.teams, stack_plan.eks_groups)),
    )


def _describe_group(stack_plan: Plan, name: str, shipped_flags: flags.Flags) -> NodeGroup:
    group = stack_plan.groups[name]
    instance = group.instances[0]
    price = prices.hourly(instance.name)
    assert price, f"The catalog has no price for {instance.name}."
    return NodeGroup(
        name=name,
        instance_type=instance.name,
        gpus=group.gpus,
        max=group.max,
        price=price,
        capacity={"cpu": instance.vcpus * 1000, "memory": instance.memory_mib * 2**20},
        available=group.available,
        flags=apply_tags(shipped_flags, build_node_template_tags(group)),
    )


def build_requests(task: Task) -> Amounts:
    """The trace's own CPUs and memory were chosen for other machines. These fit wherever the task's GPUs fit."""
    return {GPU: task.gpus, "cpu": CPUS_PER_GPU * task.gpus * 1000, "memory": _GIB, "pods": 1}
