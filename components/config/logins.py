"""The settings under `users`, and the credentials that tasks need: for git, for image registries, and as variables."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from .problems import BadValueError
from .registries import RegistryHost
from .values import PORTS, Model, Name, OneOrMore, Text, default_in_words, matching

_MAX_LINE_LENGTH = 100
EMAIL_ADDRESS = re.compile(r"[\w.+'-]{1,64}@[A-Za-z0-9-]{1,63}(\.[A-Za-z0-9-]{1,63}){1,8}", re.ASCII)

_check_git_host = matching(
    r"[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?(:[1-9]\d{0,4})?",
    message="The value is not the host name of a git server that speaks HTTPS.",
    fix="write it like github.com or git.example.com:8443, with no path.",
)
# Neither server takes a `:`, because HTTP's basic authentication ends the user name there.
_check_username = matching(
    r"[A-Za-z0-9][\w.+@-]*",
    message="The user name has a character that is not allowed, or does not start with a letter or digit.",
    fix="use an e-mail address, or a name of letters, digits, `-`, `_` and `.`.",
)
_check_variable_name = matching(
    r"[A-Za-z_]\w{0,252}",
    message="The key cannot be an environment variable's name.",
    fix="use only letters, digits and `_`, and do not start with a digit.",
)


def _check_short_line(text: str) -> str:
    if not text.isprintable() or len(text) > _MAX_LINE_LENGTH:
        raise BadValueError(
            "The name must be one short line of text.", fix=f"use up to {_MAX_LINE_LENGTH} printable characters."
        )
    return text


def _normalize_email(address: str) -> str:
    if not EMAIL_ADDRESS.fullmatch(address):
        raise BadValueError("The value is not an e-mail address.", fix="write it like researcher@example.edu.")
    return address.lower()


def _normalize_git_host(address: str) -> str:
    host = address.lower().removeprefix("https://").removesuffix("/").removesuffix(":443").removesuffix(".")
    if int(_check_git_host(host).partition(":")[2] or 443) not in PORTS:
        raise BadValueError(f"A port cannot be above {PORTS[-1]}.", fix="write the port on which git serves HTTPS.")
    return host


Line = Annotated[Text, AfterValidator(_check_short_line)]
Email = Annotated[Text, AfterValidator(_normalize_email)]
Username = Annotated[Text, AfterValidator(_check_username), AfterValidator(_check_short_line)]


class UserConfig(Model):
    name: Line | None = Field(
        default=None,
        description="The person's display name, for services that show one.",
        json_schema_extra=default_in_words("the user name"),
    )
    email: Email | None = Field(
        default=None,
        description="The e-mail address by which single sign-on knows the person.",
        json_schema_extra=default_in_words("the user name, if that is an e-mail address"),
    )
    teams: Annotated[tuple[Name, ...], OneOrMore] = Field(
        default=(),
        description="The teams whose queues the person may use, and whose tasks, experiments and models the person "
        "may change.",
        json_schema_extra=default_in_words("the stack's only team, or none if the stack has several"),
    )


class LoginConfig(Model):
    username: Line = Field(description="The user name to log in with.")
    password_secret: Name = Field(description="The name of the entry under `secrets` that holds the password or token.")


class GitLoginConfig(LoginConfig):
    host: Annotated[str, AfterValidator(_normalize_git_host)] = Field(
        description="The git server's host name, followed by `:PORT` if it serves HTTPS on a port other than 443. The "
        "login is sent to no other host."
    )


class CredentialsConfig(Model):
    git: GitLoginConfig | None = Field(
        default=None, description="The login with which tasks clone private git repositories over HTTPS."
    )
    registries: dict[RegistryHost, LoginConfig] = Field(
        default_factory=dict,
        description="The logins with which tasks pull private images, keyed by the registry's host name.",
    )
    secret_env: dict[Annotated[str, AfterValidator(_check_variable_name)], Text] = Field(
        default_factory=dict,
        description="Secret environment variables for tasks and Jobs. Each key is a variable, and each value is the "
        "name of an entry under `secrets`.",
    )
