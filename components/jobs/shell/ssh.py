"""Reaches a shell with OpenSSH, which `proxy` connects to the pod through the Kubernetes API."""

import os
import shlex
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import click

from ...errors import PlatformError
from ...manifests.names import slug
from ..lab import Lab
from .lifecycle import Shell

EXIT_CONNECTION_FAILED = 255
# An editor that starts ssh may lack the terminal's variables, with which kubectl finds the cluster and signs in.
_VARIABLES_FOR_KUBECTL = ("PATH", "KUBECONFIG", "AWS_PROFILE", "AWS_CONFIG_FILE")


def _find_folder() -> Path:
    folder = Path(click.get_app_dir("ml-platform", force_posix=True))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def _find_key() -> Path:
    return _find_folder() / "shell-key"


def read_public_key() -> str:
    """Makes the key on first use. Its private half never leaves this computer."""
    key = _find_key()
    with _explain_missing_openssh():
        if not key.exists():
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "ml-platform", "-f", key])
        derived = subprocess.run(["ssh-keygen", "-y", "-P", "", "-f", key], capture_output=True, text=True)
    if derived.returncode:
        raise PlatformError(f"The key {key} cannot be used. Delete it to get a new one. {derived.stderr.strip()}")
    return derived.stdout.strip()


@dataclass(frozen=True)
class Ssh:
    host: str
    config_file: Path

    @classmethod
    def set_up(cls, lab: Lab, shell: Shell) -> Self:
        """Writes the settings for one host, whose name stays the same from one shell to the next."""
        host = slug(f"ml-platform-{lab.team_of(shell.job).name}")
        context = lab.kubectl.run("config", "current-context").strip()
        variables = [f"{name}={os.environ[name]}" for name in _VARIABLES_FOR_KUBECTL if name in os.environ]
        # With -P, a file in the user's folder cannot take the place of a module.
        proxy = [
            "env",
            *variables,
            sys.executable,
            "-P",
            "-m",
            f"{__package__}.proxy",
            context,
            shell.namespace,
            shell.name,
        ]
        settings = [
            f"Host {host}",
            "User researcher",
            f'IdentityFile "{_find_key()}"',
            "IdentitiesOnly yes",
            f"ProxyCommand {shlex.join(proxy)}",
            "# Each shell has a new host key. kubectl has already checked the cluster's certificate.",
            "StrictHostKeyChecking no",
            "UserKnownHostsFile /dev/null",
            "LogLevel ERROR",
            "ServerAliveInterval 10",
        ]
        config_file = _find_folder() / f"{host}.ssh"
        # ssh reads % as the start of a token.
        config_file.write_text("\n  ".join(settings).replace("%", "%%") + "\n", encoding="utf-8")
        config_file.chmod(0o600)
        return cls(host, config_file)

    def build_command(self, *options: str) -> list[str]:
        return ["ssh", "-F", str(self.config_file), *options, self.host]

    def run(self, command: Sequence[str]) -> int:
        """Runs the command, or else a terminal, and returns its exit code."""
        # ssh joins the words for a shell in the pod, so they are quoted for that shell.
        words = ["--", shlex.join(command)] if command else []
        with _explain_missing_openssh():
            return subprocess.run([*self.build_command(), *words]).returncode

    def write_instructions(self) -> str:
        return (
            f"Your shell is ready. Put this line at the top of ~/.ssh/config, once:\n"
            f'  Include "{self.config_file.parent}/*.ssh"\n'
            f"Then `ssh {self.host}` and scp reach the shell. In VS Code, choose Remote-SSH: Connect to Host.\n"
            "To end the shell: ml-platform shell --stop"
        )


@contextmanager
def _explain_missing_openssh() -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise PlatformError(f"{error.filename} is not on PATH. Install OpenSSH's client.") from None
