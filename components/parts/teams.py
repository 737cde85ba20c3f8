"""Each team's namespace, queues, bucket and role."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pulumi

from ..aws.bucket import Bucket, FolderAccess
from ..aws.role import Role
from ..config.values import Json
from ..infrastructure import Infrastructure
from ..k8s.mounts import AccessPoints, MountsArgs
from ..k8s.objects import Object
from ..k8s.team import Team, TeamArgs
from ..manifests.names import MEMBERS_GROUP
from ..plan.datasets import allow_reading
from ..plan.filesystems import mounts_of
from ..plan.scheduling import job_pod
from ..plan.scheduling.teams import TeamPlan
from ..plan.stack import Plan
from ..pods.job_logs.names import FOLDER


@dataclass(frozen=True, kw_only=True)
class TeamResources:
    namespace: str
    bucket_name: pulumi.Output[str] | None
    """None, like the role, in an existing cluster whose pods get no AWS roles."""
    role_arn: pulumi.Output[str] | None
    kubernetes_groups: list[str]
    """The groups that make someone a member of the team."""
    ready: Sequence[pulumi.Resource]
    """What must exist before a pod can start in the team's namespace."""


def filesystem_ids(plan: Plan, infrastructure: Infrastructure) -> Mapping[str, pulumi.Input[str]]:
    if infrastructure.base:
        return infrastructure.base.filesystem_ids
    return {name: config.id for name, config in plan.stack.filesystems.items() if config.id}


def make_team(
    team: TeamPlan,
    plan: Plan,
    infrastructure: Infrastructure,
    *,
    cohort: Object,
    log_keepers_role: Role | None,
    after: Sequence[pulumi.Resource],
) -> TeamResources:
    bucket, role = None, None
    if plan.stack.pods_reach_aws:
        assert log_keepers_role is not None
        logs = FolderAccess(
            folder=FOLDER, writer_arn=log_keepers_role.arn, reader_arns=sorted(set(team.config.members))
        )
        bucket = infrastructure.make_bucket(team.resource_name, shared_folder=logs)
        role = _make_role(team, bucket, plan, infrastructure)

    access = infrastructure.base.filesystem_access if infrastructure.base else {}
    mounts = MountsArgs(
        mounts=mounts_of(team, plan.stack),
        filesystem_ids=filesystem_ids(plan, infrastructure),
        access_points={
            name: AccessPoints(read_write_id=points.read_write.id, read_only_id=points.read_only.id)
            for name, points in access.items()
        },
    )
    args = TeamArgs(
        plan=team,
        flavors=plan.flavors,
        job_kinds=plan.job_kinds,
        cohort=cohort,
        security=plan.task_security(team.namespace),
        account_annotations=role.annotations if role else None,
        mounts=mounts,
        bucket=bucket.name if bucket else None,
    )
    component = Team(team.resource_name, args, infrastructure.in_cluster(*after))
    return TeamResources(
        namespace=team.namespace,
        bucket_name=bucket.name if bucket else None,
        role_arn=role.arn if role else None,
        kubernetes_groups=[MEMBERS_GROUP, team.members_group],
        ready=[*component.ready, *(role.ready if role else [])],
    )


def _make_role(team: TeamPlan, bucket: Bucket, plan: Plan, infrastructure: Infrastructure) -> Role:
    statements: list[Json] = list(bucket.read_write)
    for dataset in team.config.datasets:
        statements += allow_reading(dataset, plan.cluster.partition)
    # The account `default` gets the role too, so that a Job written by hand needs no service account.
    accounts = [job_pod.SERVICE_ACCOUNT, "default"]
    return infrastructure.make_role(
        team.resource_name, statements, namespace=team.namespace, accounts=accounts, user_policies=team.config.policies
    )
