"""The Pulumi program: reads the stack's configuration, refuses what `check` refuses, and builds the platform."""

import json

import pulumi
from pulumi.runtime import config as runtime_config

from .config.problems import PROJECT, InvalidStackError
from .config.reader import settings
from .plan.stack import plan_stack
from .platform import Platform, PlatformArgs

_ENCRYPTED = {"secure": ""}


def run() -> None:
    try:
        plan = plan_stack(settings(_configuration()), pulumi.get_stack())
    except InvalidStackError as invalid:
        # Pulumi prints a RunError without a traceback.
        raise pulumi.RunError(f"The stack file has problems, so nothing was changed.\n\n{invalid}") from None
    for warning in plan.problems:
        pulumi.log.warn(str(warning).removeprefix("warning: "))
    secrets = {}
    if plan.stack.secrets:
        values = pulumi.Config().require_secret_object("secrets")
        secrets = {name: values[name].apply(str) for name in plan.stack.secrets}
    for name, value in Platform("platform", PlatformArgs(plan, secrets)).outputs.items():
        pulumi.export(name, value)


def _configuration() -> dict[str, object]:
    """As the stack file has it, with secrets still sealed. `pulumi.Config` lists no keys, so it would miss a typo."""
    found: dict[str, object] = {}
    for key, text in (runtime_config.get_config_env() | runtime_config.CONFIG.get()).items():
        value = _decoded(text)
        if runtime_config.is_config_secret(key):
            value = dict.fromkeys(value, _ENCRYPTED) if key.endswith(":secrets") and type(value) is dict else _ENCRYPTED
        found[key.replace(f"{pulumi.get_project()}:", f"{PROJECT}:", 1)] = value
    return found


def _decoded(text: str) -> object:
    """The engine hands over maps and lists as JSON, and everything else as text."""
    try:
        return json.loads(text) if text.startswith(("{", "[")) else text
    except ValueError:
        return text
