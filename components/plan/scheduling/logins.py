"""Who logs in to the services, and what the jobs of each namespace log in with."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...config.logins import CredentialsConfig
from ...config.problems import Path, Problems
from ...config.stack import StackConfig
from ...manifests.names import slug
from .teams import TeamPlan

ADMIN = "admin"

# The Secrets in a namespace that runs jobs.
GIT_SECRET = "git-login"
REGISTRY_SECRET = "registry-logins"
VARIABLES_SECRET = "secret-env"


@dataclass(frozen=True, kw_only=True)
class TaskIdentity:
    """The account, logins and secrets that all the tasks and Jobs of one namespace share."""

    account: str
    namespace: str
    credentials: CredentialsConfig
    path: Path
    has_bucket: bool
    """With a bucket, the namespace's jobs also have an AWS role."""
    teams: tuple[str, ...]
    """The teams whose rights the account has in the services."""
    keys_version: int = 1


@dataclass(frozen=True, kw_only=True)
class JobLogin:
    """Asks the core for a Secret in each namespace that runs jobs, with that namespace's account and a password.

    The Secret's keys are the variables that the service's client reads, so a Job written by hand needs only `envFrom`.
    """

    secret: str
    username_variable: str
    password_variable: str


def team_identities(stack: StackConfig, teams: Mapping[str, TeamPlan]) -> dict[str, TaskIdentity]:
    """By namespace."""
    return {
        team.namespace: TaskIdentity(
            account=slug(f"team-{team.original_name}"),
            namespace=team.namespace,
            credentials=team.config,
            path=team.path,
            has_bucket=stack.pods_reach_aws,
            teams=(team.name,),
            keys_version=team.config.keys_version,
        )
        for team in teams.values()
    }


def check_identity(identity: TaskIdentity, stack: StackConfig, problems: Problems) -> None:
    credentials, path = identity.credentials, identity.path
    if credentials.git:
        require_secret(credentials.git.password_secret, (*path, "git", "passwordSecret"), stack, problems)
    for host, login in credentials.registries.items():
        require_secret(login.password_secret, (*path, "registries", host, "passwordSecret"), stack, problems)
    for variable, secret in credentials.secret_env.items():
        require_secret(secret, (*path, "secretEnv", variable), stack, problems)
    _refuse_user_named(identity.account, stack, problems)


def check_users(stack: StackConfig, problems: Problems, *, has_servers: bool) -> None:
    _refuse_user_named(ADMIN, stack, problems)
    if stack.users and not has_servers:
        message = "No service with an address is enabled, so there is nothing to log in to."
        problems.warn(("users",), message, fix="remove `users`.")


def require_secret(name: str, path: Path, stack: StackConfig, problems: Problems) -> None:
    """The error does not quote the name, because the user may have written a password in its place."""
    if name not in stack.secrets:
        problems.error(
            path,
            "This setting's value must be the name of an entry under `secrets`, and there is no secret of that name. "
            "The value is not shown, in case it is a password.",
            fix="store the secret with `pulumi config set --secret --path secrets.NAME`, and write NAME as this "
            "setting's value.",
            follows_from=("secrets",),
        )


def _refuse_user_named(account: str, stack: StackConfig, problems: Problems) -> None:
    if account in stack.users:
        problems.error(("users", account), "The platform has an account of this name.", fix="choose another user name.")
