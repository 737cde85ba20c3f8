"""`users`, and the logins that tasks need elsewhere: git and image registries."""

from typing import Annotated

from pydantic import AfterValidator, Field

from .problems import BadValueError
from .values import Host, Model, Name, Text, matching


def _one_line(text: str) -> str:
    if not text.isprintable() or len(text) > 100:
        raise BadValueError("This is not one short line of text.", "use up to 100 printable characters.")
    return text


_registry = matching(r"[a-z0-9][a-z0-9.-]*(:\d+)?", "This is not a registry's host.", "write it like ghcr.io.")

Line = Annotated[Text, AfterValidator(_one_line)]
Username = Annotated[Name, AfterValidator(_one_line)]


class User(Model):
    name: Line | None = None


class Login(Model):
    username: Line
    password_secret: Name


class GitLogin(Login):
    host: Host


class Credentials(Model):
    git: GitLogin | None = None
    registries: dict[Annotated[str, AfterValidator(_registry)], Login] = Field(default_factory=dict)
