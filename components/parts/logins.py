"""The generated passwords, and the Secrets in each namespace that runs jobs."""

from collections.abc import Mapping
from dataclasses import dataclass

import pulumi
import pulumi_random as random

from ..component import Component
from ..infrastructure import Infrastructure
from ..k8s.job_namespace import JobNamespace, JobNamespaceArgs
from ..k8s.logins import Passwords, TaskSecrets, TaskSecretsArgs
from ..plan.stack import Plan
from .teams import TeamResources


@dataclass(frozen=True, kw_only=True)
class Logins:
    user_passwords: dict[str, pulumi.Output[str]]
    """For the output `users`. Empty with single sign-on."""
    passwords: dict[str, random.RandomPassword]
    """Of the users, and of the account of each namespace that runs jobs."""
    job_needs: dict[str, list[pulumi.Resource]]
    """By namespace: what must exist before a job's pod can start there."""


def make_logins(
    plan: Plan,
    infrastructure: Infrastructure,
    parent: Component,
    *,
    teams: Mapping[str, TeamResources],
    secrets: Mapping[str, pulumi.Input[str]],
) -> Logins:
    job_logins = [service.job_login for service in plan.declared.enabled_in(plan.stack) if service.job_login]
    users = list(plan.people) if plan.ingress else []
    # The servers need a password for every account. With single sign-on, each person gets a new, secret one.
    users_keepers = {"login": "single sign-on"} if plan.stack.sign_on else None
    keepers: dict[str, dict[str, str] | None] = dict.fromkeys(users, users_keepers)
    for identity in plan.identities.values() if job_logins else []:
        keepers[identity.account] = {"version": str(identity.keys_version)} if identity.keys_version > 1 else None
    passwords = Passwords("logins", keepers, parent.child()).by_account

    job_needs = {team.namespace: list(team.ready) for team in teams.values()}
    for service in plan.services.values():
        for name, identity in service.job_namespaces.items():
            args = JobNamespaceArgs(namespace=identity.namespace, security=plan.task_security(identity.namespace))
            job_needs[identity.namespace] = list(JobNamespace(name, args, infrastructure.in_cluster()).ready)

    for namespace, identity in plan.identities.items():
        secrets_args = TaskSecretsArgs(
            identity=identity,
            job_logins=job_logins,
            password=passwords[identity.account].result if job_logins else None,
            secrets=secrets,
        )
        task_secrets = TaskSecrets(identity.account, secrets_args, infrastructure.in_cluster(*job_needs[namespace]))
        job_needs[namespace] += task_secrets.ready
    user_passwords = {} if plan.stack.sign_on else {name: passwords[name].result for name in users}
    return Logins(user_passwords=user_passwords, passwords=passwords, job_needs=job_needs)
