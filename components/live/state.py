"""Reads the current stack's state."""

import json
import os
import subprocess

import pulumi

from ..config.values import Json

# The name that Pulumi gives the organization of a backend that has none, such as S3.
_NO_ORGANIZATION = "organization"


def read_state() -> list[Json]:
    """The resources as the last run left them, with secrets still encrypted. The SDK has no call for this."""
    stack, organization = pulumi.get_stack(), pulumi.get_organization()
    if organization != _NO_ORGANIZATION:
        stack = f"{organization}/{pulumi.get_project()}/{stack}"
    command = ["pulumi", "stack", "export", "--non-interactive", f"--stack={stack}"]
    why = "The program compares the stack file with what is deployed, so nothing was changed."
    try:
        exported = subprocess.run(
            command,
            cwd=pulumi.get_root_directory() or None,
            env=os.environ | {"PULUMI_SKIP_UPDATE_CHECK": "true"},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
    except FileNotFoundError:
        raise pulumi.RunError(f"`pulumi` is not on PATH. {why}\nFix: add Pulumi's folder to PATH.") from None
    if exported.returncode:
        raise pulumi.RunError(f"`{' '.join(command)}` failed. {why}\n{exported.stderr.strip()}")
    deployment = json.loads(exported.stdout).get("deployment") or {}
    return list(deployment.get("resources") or [])
