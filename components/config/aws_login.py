"""How the stack file tells Pulumi's AWS provider to log in.

Kubernetes gets its token from the AWS CLI, which must log in as the same user or role.
"""

import re
from dataclasses import dataclass

from .problems import Problems
from .values import Json

PROFILE = "aws:profile"
ROLES = "aws:assumeRoles"
# The AWS CLI has no option for these. Only their presence is read, since some are secrets.
UNSUPPORTED_KEYS = (
    "aws:accessKey",
    "aws:assumeRoleWithWebIdentity",
    "aws:sharedConfigFiles",
    "aws:sharedCredentialsFiles",
)
LOGIN_KEYS = (PROFILE, ROLES, *UNSUPPORTED_KEYS)

_ROLE_ARN = re.compile(r"arn:aws[a-z-]*:iam::\d{12}:role/[\w+=,.@/-]+")
_TOKEN_COMMAND = "Pulumi logs in to Kubernetes with `aws eks get-token`"
_USE_A_PROFILE = "describe this login as a profile in ~/.aws/config, and name the profile in aws:profile instead."


@dataclass(frozen=True, kw_only=True)
class AwsLogin:
    """With neither field, Pulumi and the AWS CLI both use the shell's credentials."""

    profile: str | None = None
    role_arn: str | None = None

    @property
    def profile_options(self) -> list[str]:
        return ["--profile", self.profile] if self.profile else []

    @property
    def token_options(self) -> list[str]:
        """For `aws eks get-token` and `aws eks update-kubeconfig`. No other command can assume a role."""
        return self.profile_options + (["--role-arn", self.role_arn] if self.role_arn else [])


def read_login(settings: Json, problems: Problems) -> AwsLogin:
    """No problem quotes a value, which could hold a credential."""
    for key in UNSUPPORTED_KEYS:
        if settings.get(key):
            fix = "remove it. Give the same login in the shell's AWS_* variables, or as a profile in aws:profile."
            problems.error((key,), f"{_TOKEN_COMMAND}, which does not see this setting.", fix)
    profile = settings.get(PROFILE) or None
    if profile is not None and not (isinstance(profile, str) and profile.isprintable()):
        problems.error((PROFILE,), "This must be text.", "give a profile's name, without --secret.")
        profile = None
    return AwsLogin(profile=profile, role_arn=_read_role(settings.get(ROLES) or [], problems))


def _read_role(roles: object, problems: Problems) -> str | None:
    if not (isinstance(roles, list) and all(map(_names_a_role, roles))):
        fix = "write it like [{roleArn: arn:aws:iam::111122223333:role/NAME}], without --secret."
        problems.error((ROLES,), "This must be a list of roles, each with the ARN of an IAM role.", fix)
        return None
    if not roles:
        return None
    if len(roles) > 1:
        problems.error((ROLES,), f"{_TOKEN_COMMAND}, which cannot assume a chain of roles.", _USE_A_PROFILE)
    role = roles[0]
    if role.get("externalId"):
        problems.error((ROLES, 0, "externalId"), f"{_TOKEN_COMMAND}, which sends no external ID.", _USE_A_PROFILE)
    for key in ("sessionName", "sourceIdentity", "tags"):
        if role.get(key):
            message = f"{_TOKEN_COMMAND}, which assumes the role without this setting."
            problems.warn((ROLES, 0, key), message, "check that the role's trust policy does not require it.")
    return str(role["roleArn"])


def _names_a_role(role: object) -> bool:
    return isinstance(role, dict) and _ROLE_ARN.fullmatch(str(role.get("roleArn"))) is not None
