"""Generated passwords, and the Secrets from which tasks take their logins."""

import base64
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pulumi
import pulumi_random as random

from ..config import logins as config
from ..config.values import Json
from ..manifests import builders
from ..plan.scheduling import logins
from ..plan.scheduling.logins import JobLogin, TaskIdentity
from .objects import KubernetesComponent

# Docker Hub's credentials go by the address of its first API.
_REGISTRY_KEYS = {"docker.io": "https://index.docker.io/v1/"}


class Passwords(KubernetesComponent):
    """One generated password for each account. A person has the same password in every service.

    `keepers` has the accounts. A change to an account's value there replaces the account's password.
    """

    TYPE = "ml-platform:k8s:Passwords"

    def __init__(
        self, name: str, keepers: Mapping[str, Mapping[str, str] | None], opts: pulumi.ResourceOptions
    ) -> None:
        super().__init__(name, opts)
        self.by_account: dict[str, random.RandomPassword] = {
            account: self.password(account, 24, account_keepers) for account, account_keepers in keepers.items()
        }
        self.register_outputs({})


@dataclass(frozen=True, kw_only=True)
class TaskSecretsArgs:
    identity: TaskIdentity
    job_logins: Sequence[JobLogin]
    password: pulumi.Input[str] | None
    """Of the namespace's account. None if there are no `job_logins`."""
    secrets: Mapping[str, pulumi.Input[str]]


class TaskSecrets(KubernetesComponent):
    """The Secrets of one namespace that runs jobs: its logins to services, git and registries, and its variables."""

    TYPE = "ml-platform:k8s:TaskSecrets"

    def __init__(self, name: str, args: TaskSecretsArgs, opts: pulumi.ResourceOptions) -> None:
        super().__init__(name, opts)
        namespace, credentials = args.identity.namespace, args.identity.credentials
        made = []
        for job_login in args.job_logins:
            login = {job_login.username_variable: args.identity.account, job_login.password_variable: args.password}
            made.append(builders.secret(job_login.secret, login, namespace))
        if git := credentials.git:
            login = {"username": git.username, "password": args.secrets[git.password_secret]}
            made.append(builders.secret(logins.GIT_SECRET, login, namespace))
        if credentials.registries:
            data = {".dockerconfigjson": _docker_configuration(credentials.registries, args.secrets)}
            pull = builders.secret(logins.REGISTRY_SECRET, data, namespace)
            made.append(pull | {"type": "kubernetes.io/dockerconfigjson"})
        if credentials.secret_env:
            # The keys are the variables' names, so that a Job written by hand needs only `envFrom`.
            values = {variable: args.secrets[secret] for variable, secret in credentials.secret_env.items()}
            made.append(builders.secret(logins.VARIABLES_SECRET, values, namespace))
        self.ready: list[pulumi.Resource] = [self.add(secret) for secret in made]
        self.register_outputs({})


def _docker_configuration(
    registries: Mapping[str, config.LoginConfig], secrets: Mapping[str, pulumi.Input[str]]
) -> pulumi.Output[str]:
    def encoded(pairs: Json) -> str:
        auths = {host: {"auth": base64.b64encode(pair.encode()).decode()} for host, pair in sorted(pairs.items())}
        return json.dumps({"auths": auths})

    pairs = {
        _REGISTRY_KEYS.get(host, host): pulumi.Output.concat(login.username, ":", secrets[login.password_secret])
        for host, login in registries.items()
    }
    return pulumi.Output.from_input(pairs).apply(encoded)
