"""Which queues a stack has: those under `queues`, and the default ones."""

from dataclasses import dataclass

from ...config.limits import MAX_ENTRIES
from ...config.problems import Path
from ...config.stack import StackConfig
from ...config.teams import QueueConfig, ResourcesConfig
from ...manifests.fragment import Fragment
from ...manifests.names import GPU
from ..context import Context
from .quotas import Quota
from .teams import TeamPlan

_SIZES_PATH = ("defaultQueues", "gpus")


@dataclass(frozen=True, kw_only=True)
class WantedQueue:
    """A queue that the stack file asks for, before its pod is planned."""

    name: str
    path: Path
    """The queue's entry under `queues`. For a default queue, the setting that brings it about."""
    config: QueueConfig
    resources_path: Path
    """The setting that `config.resources` comes from."""


def has_default_queues(stack: StackConfig) -> bool:
    return stack.default_queues.enabled if stack.default_queues else stack.queues is None


def wanted_queues(context: Context) -> list[WantedQueue]:
    """An entry under `queues` that has a default queue's name changes that queue."""
    queues = _list_default_queues(context) if has_default_queues(context.stack) else []
    defaults = {queue.name: queue.config for queue in queues}
    written = context.stack.queues or {}
    queues = [queue for queue in queues if queue.name not in written]
    for name, config in sorted(written.items()):
        changed = _fill_in(name, config, defaults[name], context) if name in defaults else config
        path = ("queues", name)
        resources_path = (*path, "resources") if config.resources.model_fields_set else _SIZES_PATH
        queues.append(WantedQueue(name=name, path=path, config=changed, resources_path=resources_path))
    return queues


def warn_about_teams_without_queues(queues: list[WantedQueue], context: Context) -> None:
    """`queues: {}` and `defaultQueues` show that the user knows of the default queues, so either ends the warning."""
    if not context.stack.queues or context.stack.default_queues or len(context.teams) == 1:
        return
    served = {queue.config.team for queue in queues}
    for team in context.teams.values():
        if team.quotas and team.name not in served:
            context.problems.warn(
                team.path,
                f"Team `{team.name}` has no queue for its tasks, because `queues` takes the place of the default "
                "queues and lists none for this team.",
                fix="set `defaultQueues: true` to keep the default queues beside yours, or list a queue for the team. "
                "If the team runs only Kubernetes Jobs, set `defaultQueues: false`.",
            )


def _fill_in(name: str, config: QueueConfig, default: QueueConfig, context: Context) -> QueueConfig:
    """The default queue's number of GPUs stays, unless the entry gives its own or leaves the queue's group."""
    gpu = config.resources.gpu
    stays_on_group = not config.node_group or set(default.node_group) <= set(config.node_group)
    if gpu is None and stays_on_group and not _sets_gpus(context.pods.fragment(config.pod_spec, "queues", name)):
        gpu = default.resources.gpu
    return config.model_copy(
        update={
            "team": config.team or default.team,
            "node_group": config.node_group or default.node_group,
            "resources": config.resources.model_copy(update={"gpu": gpu}),
        }
    )


def _sets_gpus(pod_spec: Fragment) -> bool:
    containers = pod_spec.spec.get("containers", [])
    return any(
        GPU in container.get("resources", {}).get(kind, {})
        for container in containers
        for kind in ("requests", "limits")
    )


def _list_default_queues(context: Context) -> list[WantedQueue]:
    stack = context.stack
    sizes = sorted(set(stack.default_queues.gpus)) if stack.default_queues else []
    queues = []
    for team in context.teams.values():
        for quota in team.quotas.values():
            path = team.path if stack.teams else quota.group.path
            queues += list_queues_on_group(team, quota, sizes, path)

    offered = {queue.config.resources.gpu for queue in queues}
    if unused := [str(size) for size in sizes if size > 1 and size not in offered]:
        context.problems.warn(
            _SIZES_PATH,
            f"No queue offers {' or '.join(unused)} GPUs, because no team can hold that many on one node.",
            fix="remove those numbers, or add a node group with more GPUs on each node.",
        )
    if len(queues) > MAX_ENTRIES["queues"]:
        message = f"The stack would have {len(queues)} default queues, and the limit is {MAX_ENTRIES['queues']}."
        context.problems.error(("defaultQueues",), message, fix="list the queues that you need under `queues` instead.")
        return []
    return queues


def list_queues_on_group(team: TeamPlan, quota: Quota, sizes: list[int], path: Path) -> list[WantedQueue]:
    """One queue for each number of GPUs that fits. If none fits, one queue with the default resources."""
    group = quota.group
    most_gpus = min(group.gpus, _find_gpu_ceiling(team, quota))
    name = f"{team.name}-{group.name}"
    gpus_by_name: dict[str, int | None] = {
        name if size == 1 else f"{name}-{size}gpu": size for size in sizes if size <= most_gpus
    }
    return [
        WantedQueue(
            name=queue_name,
            path=path,
            config=QueueConfig(team=team.name, nodeGroup=(group.name,), resources=ResourcesConfig(gpu=gpus)),
            resources_path=_SIZES_PATH,
        )
        for queue_name, gpus in (gpus_by_name or {name: None}).items()
    ]


def _find_gpu_ceiling(team: TeamPlan, quota: Quota) -> int:
    """A parked group has no quotas but keeps its queues, so there the stack file's own figures count."""
    group = quota.group
    if not group.is_parked:
        return quota.ceiling.get(GPU, 0)
    share, borrow_limit = team.config.quota.get(group.name), team.config.borrow_limit.get(group.name)
    if share is None or share.gpu is None:
        return group.gpus
    if borrow_limit is not None and borrow_limit.gpu is not None:
        return share.gpu + borrow_limit.gpu
    return group.gpus if team.config.borrow else share.gpu
