"""The options that `submit` and `shell` share."""

import json
import re
from collections.abc import Callable
from typing import Any, TypeVar

import click
import yaml

from ..config import quantity, run_time
from ..config.problems import BadValueError

_Command = TypeVar("_Command", bound=Callable[..., Any])
_LONGEST_SECONDS = 365 * 86400


def read_time(text: str) -> str:
    if not run_time.is_run_time(text) or not 0 < run_time.to_seconds(text) <= _LONGEST_SECONDS:
        raise click.BadParameter(f"{text!r} is not a time from 1s to 365d. Write it like 45m, 12h, 1h30m or 7d.")
    return text


def read_size(text: str) -> str:
    return _read_quantity("memory", text)


def _read_cores(text: str) -> str:
    return _read_quantity("cpu", text)


def _read_quantity(resource: str, text: str) -> str:
    try:
        normalized = quantity.normalize(resource, text)
    except BadValueError as error:
        raise click.BadParameter(f"{text!r}: {error} Fix: {error.fix}") from None
    if not quantity.amount(normalized):
        raise click.BadParameter("The amount must be more than 0.")
    return normalized


def _read_image(text: str) -> str:
    """Kubernetes accepts any text as an image, and would wake a node before it found the name invalid."""
    if not re.fullmatch(
        r"([\w.-]+(:[0-9]+)?/)?[a-z0-9][a-z0-9._/-]*(:[\w.-]+)?(@sha256:[0-9a-f]{64})?", text, re.ASCII
    ):
        raise click.BadParameter(f"{text!r} is not the name of an image. Write it like ghcr.io/example/trainer:1.0.")
    return text


_OPTIONS = [
    click.option(
        "-q", "--queue", metavar="NAME", envvar="ML_PLATFORM_QUEUE", show_envvar=True, help="Needed if several fit."
    ),
    click.option(
        "--gpus", type=click.IntRange(min=0), help="GPUs on each node, with their share of its cores and memory."
    ),
    click.option("--cpus", type=_read_cores, metavar="CORES", help="Cores on each node, in place of that share."),
    click.option("--memory", type=read_size, metavar="SIZE", help="Memory on each node, such as 32Gi."),
    click.option("--image", type=_read_image, metavar="NAME", help="A container image, in place of the queue's."),
    click.option("--priority", metavar="NAME", help="Such as low, normal or high."),
]


def sizing_options(command: _Command) -> _Command:
    """Each option has the name of a field of `Request`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def print_manifests(manifests: object) -> None:
    # A copy through JSON shares no object, so the YAML has no aliases.
    click.echo(yaml.safe_dump_all(json.loads(json.dumps(manifests, default=str)), sort_keys=False), nl=False)
