"""The log keeper, and its IAM role."""

from collections.abc import Collection

from ..aws.bucket import allow_key_through_s3
from ..aws.role import Role
from ..infrastructure import Infrastructure
from ..k8s.log_keeper import LogKeeper, LogKeeperArgs
from ..plan.stack import Plan
from ..plan.workloads import Workload
from .teams import TeamResources


def make_keepers_role(keeper: Workload, plan: Plan, infrastructure: Infrastructure) -> Role:
    """Each bucket's policy lets the role write, because one IAM policy could not name the buckets of many teams."""
    key_arn = plan.stack.kms_key_arn
    statements = [allow_key_through_s3(key_arn)] if key_arn else []
    return infrastructure.make_role(keeper.name, statements, namespace=keeper.namespace, accounts=[keeper.name])


def make_log_keeper(
    keeper: Workload, role: Role, teams: Collection[TeamResources], infrastructure: Infrastructure
) -> None:
    buckets = {team.namespace: team.bucket_name for team in teams if team.bucket_name is not None}
    args = LogKeeperArgs(workload=keeper, buckets=buckets, account_annotations=role.annotations)
    namespaces_and_rights = [resource for team in teams for resource in team.ready]
    LogKeeper(keeper.name, args, infrastructure.in_cluster(*role.ready, *namespaces_and_rights))
