"""Describes the teams and their queues for `ml-platform submit` and `shell`. Only a deploy needs this module."""

from dataclasses import replace

from ...config.problems import Problems
from ...config.teams import QueueConfig, ResourcesConfig
from ...manifests.names import GPU
from ...manifests.published import (
    PLACEMENT_FIELDS,
    PublishedGroup,
    PublishedQueue,
    PublishedSize,
    PublishedTeam,
    PublishedTeams,
)
from ...manifests.requests import to_amounts
from ..context import Context
from ..stack import Plan
from . import job_pod
from .default_queues import WantedQueue, list_queues_on_group, wanted_queues
from .kueue import priorities
from .queues import QueuePlan, QueuePlanner
from .quotas import Quota
from .teams import TeamPlan


def describe_teams(plan: Plan) -> PublishedTeams:
    values = priorities(plan.stack)
    highest_first = sorted(values, key=lambda name: (-values[name], name))
    teams = [
        PublishedTeam(
            name=team.name,
            namespace=team.namespace,
            members_group=team.members_group,
            max_run_seconds=team.max_run_seconds,
            priorities=team.priority_limit.allowed if team.priority_limit else highest_first,
        )
        for team in plan.teams.values()
    ]
    return PublishedTeams(teams=teams, people={name: person.email for name, person in plan.people.items()})


def describe_queues(plan: Plan) -> dict[str, list[PublishedQueue]]:
    """By namespace. A team for which no service runs a queue gets the default queues, so that it can still submit."""
    context = plan.context
    wanted_by_name = {wanted.name: wanted for wanted in wanted_queues(_without_reports(context))}
    described: dict[str, list[PublishedQueue]] = {}
    for queue in plan.queues:
        if queue.team:
            described.setdefault(queue.namespace, []).append(
                _describe(queue, wanted_by_name[queue.name].config, context)
            )
    for team in plan.teams.values():
        if team.namespace not in described:
            described[team.namespace] = _describe_defaults(team, context)
    return described


def _describe_defaults(team: TeamPlan, context: Context) -> list[PublishedQueue]:
    described = []
    for quota in team.quotas.values():
        (wanted,) = list_queues_on_group(team, quota, sizes=[], path=team.path)
        if queue := _try_to_plan(wanted, context):
            described.append(_describe(queue, wanted.config, context))
    return described


def _describe(queue: QueuePlan, config: QueueConfig, context: Context) -> PublishedQueue:
    assert queue.team is not None
    sizes = {_count_gpus(queue): _describe_size(queue)}
    for gpus in range(1, max(group.gpus for group in queue.groups) + 1):
        if gpus not in sizes and (resized := _resize(queue, config, gpus, context)):
            sizes[gpus] = _describe_size(resized)
    return PublishedQueue(
        name=queue.name,
        pod=queue.template,
        gpus=_count_gpus(queue),
        nodes=queue.nodes,
        sizes=dict(sorted(sizes.items())),
        groups=[_describe_group(queue.team.quotas[group.name]) for group in queue.groups],
    )


def _resize(queue: QueuePlan, config: QueueConfig, gpus: int, context: Context) -> QueuePlan | None:
    """The queue with another number of GPUs, and the share of a node that goes with them. None if it could not run."""
    resources = ResourcesConfig(gpu=gpus, ephemeralStorage=config.resources.ephemeral_storage)
    groups = tuple(group.name for group in queue.groups if group.gpus >= gpus)
    changed = config.model_copy(update={"resources": resources, "node_group": groups})
    wanted = WantedQueue(name=queue.name, path=queue.path, config=changed, resources_path=queue.path)
    resized = _try_to_plan(wanted, context)
    # The queue's own podSpec can fix the number of GPUs.
    return resized if resized and _count_gpus(resized) == gpus else None


def _try_to_plan(wanted: WantedQueue, context: Context) -> QueuePlan | None:
    quiet = _without_reports(context)
    planner = QueuePlanner(quiet, lambda identity: {**job_pod.bucket_variables(identity), **context.job_variables})
    queue = planner.plan_team_queue(wanted)
    return None if quiet.problems.errors else queue


def _without_reports(context: Context) -> Context:
    """The stack file asks for none of these pods, so what is wrong with one is no problem of the stack file's."""
    problems = Problems()
    return replace(context, problems=problems, pods=replace(context.pods, problems=problems))


def _count_gpus(queue: QueuePlan) -> int:
    return to_amounts(queue.template["spec"]["containers"][0]["resources"]["limits"]).get(GPU, 0)


def _describe_size(queue: QueuePlan) -> PublishedSize:
    spec = queue.template["spec"]
    return PublishedSize(
        resources=spec["containers"][0]["resources"],
        placement={field: spec[field] for field in PLACEMENT_FIELDS if field in spec},
        groups=queue.group_names,
    )


def _describe_group(quota: Quota) -> PublishedGroup:
    group = quota.group
    return PublishedGroup(
        name=group.name,
        available=group.available,
        most_nodes=group.largest_gang if group.needs_scale_up else group.max,
        ceiling=quota.ceiling,
        zones=sorted({pool.zone for pool in group.pools if pool.zone and pool.max}),
        lowest_topology_level=group.levels[-1] if group.levels else None,
    )
