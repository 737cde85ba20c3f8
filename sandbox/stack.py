"""Runs the real `pulumi` on the unchanged program, in a sandbox."""

import json
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from sandbox import charts, processes, tools
from sandbox.aws import callers
from sandbox.errors import SandboxError
from sandbox.lifecycle import listening
from sandbox.local_processes import ray
from sandbox.nodes import mirror
from sandbox.state import CHECKOUT, Sandbox

# Shorter delays make a scale-down take seconds instead of minutes, without changing the autoscaler's decisions.
QUICK_AUTOSCALER = {
    "scale-down-unneeded-time": "20s",
    "scale-down-delay-after-add": "5s",
    "unremovable-node-recheck-timeout": "5s",
}
# Pulumi's default parallelism follows the number of cores, but most steps of a deploy only wait.
PARALLEL = "--parallel=64"
# The file backend rewrites megabytes of state twice for each resource, in case Pulumi is killed. A sandbox is discarded
# after an interruption, so it needs no such checkpoints.
SAVE_STATE_ONCE = {"PULUMI_SKIP_CHECKPOINTS": "true"}
# These settings would override the sandbox's environment, and could point at a real account.
REAL_ACCOUNT_SETTINGS = (
    "aws:accessKey",
    "aws:allowedAccountIds",
    "aws:assumeRoleWithWebIdentity",
    "aws:endpoints",
    "aws:secretKey",
    "aws:sharedConfigFiles",
    "aws:sharedCredentialsFiles",
    "aws:token",
)


def read_stack_file(path: Path = CHECKOUT / "Pulumi.dev.yaml") -> dict[str, Any]:
    try:
        content = yaml.safe_load(path.read_text())
    except (OSError, UnicodeError, yaml.YAMLError) as error:
        raise SandboxError(f"Cannot read {path}: {error}") from None
    if not isinstance(content, dict) or not isinstance(content.get("config"), dict):
        raise SandboxError(f"{path} is not a stack file: it has no `config` map.")
    return content


class Stack:
    """One Pulumi stack in a sandbox. A sandbox has one API server, so it holds one deployed stack at a time.

    Pulumi's output is returned, appended to `logs/pulumi.log`, and shown if `echo` is set. A failure is a SandboxError.
    """

    def __init__(self, sandbox: Sandbox, stack_file: Mapping[str, Any], name: str = "dev", echo: bool = False) -> None:
        self.sandbox, self.name, self._echo = sandbox, name, echo
        self._file = sandbox.project / f"Pulumi.{name}.yaml"
        links = {file: CHECKOUT / file for file in ("Pulumi.yaml", "__main__.py")} | {".venv": Path(sys.prefix)}
        for link, target in links.items():
            if not (sandbox.project / link).exists():
                (sandbox.project / link).symlink_to(target)
        self.pulumi("stack", "select", "--create", name)
        self.configure(stack_file)

    def configure(self, stack_file: Mapping[str, Any]) -> None:
        """Replaces the stack's configuration with that of a parsed stack file, plus the sandbox's own settings."""
        region = stack_file["config"].get("aws:region", self.sandbox.region)
        if region != self.sandbox.region:
            raise SandboxError(f"The stack's aws:region is {region}, but this sandbox runs {self.sandbox.region}.")
        defaults = {"ml-platform:autoscaler": {"flags": QUICK_AUTOSCALER}}
        overrides = {
            "aws:s3UsePathStyle": "true",
            "ml-platform:charts": {
                chart: {"location": str(charts.location(self.sandbox, chart))} for chart in ("kueue", "traefik")
            },
            "ml-platform:clearml": {"agents": {"kubectlMirror": mirror.kubectl_mirror(self.sandbox)}},
            "ml-platform:ingress": {"tunnelPort": self.sandbox.tunnel_port},
        }
        config = _merged(_merged(defaults, stack_file["config"]), overrides)
        if (config.get("ml-platform:ray") or {}).get("enabled"):
            ray.install()
            config = _merged(config, {"ml-platform:ray": {"chartLocation": str(tools.kuberay_chart())}})
        for key in REAL_ACCOUNT_SETTINGS:
            config.pop(key, None)
        deployer = self._provide_login(config)
        cluster = config.get("ml-platform:cluster") or {}
        if admins := cluster.get("admins"):
            # The program refuses a deployer who would have no access.
            listed = [admins] if isinstance(admins, str) else admins
            config["ml-platform:cluster"] = cluster | {"admins": list(dict.fromkeys([*listed, deployer]))}
        # The sandbox has a key of its own, and cannot decrypt the file's secrets.
        secret_names = config.pop("ml-platform:secrets", None) or {}
        salt = yaml.safe_load(self._file.read_text())["encryptionsalt"]
        self._file.write_text(yaml.safe_dump({"encryptionsalt": salt, "config": config}, sort_keys=False))
        for name in secret_names:
            self.pulumi("config", "set", "--secret", "--path", f'secrets["{name}"]', f"made-up-{name}")

    def _provide_login(self, config: dict[str, Any]) -> str:
        """Creates the profile and the roles that `config` names in the sandbox. Returns the deployer's ARN."""
        deployer = callers.SHELL_USER
        if profile := config.get("aws:profile"):
            callers.write_profile(self.sandbox, str(profile))
            deployer = callers.PROFILE_USER
        if roles := config.get("aws:assumeRoles"):
            if not (isinstance(roles, list) and all(isinstance(role, dict) and "roleArn" in role for role in roles)):
                raise SandboxError("aws:assumeRoles must be a list of roles, each with a roleArn.")
            local_roles = [role | {"roleArn": callers.local_role(self.sandbox, role["roleArn"])} for role in roles]
            config["aws:assumeRoles"] = local_roles
            deployer = local_roles[-1]["roleArn"]
        return deployer

    def up(self, *flags: str) -> str:
        return self.pulumi("up", "--yes", PARALLEL, *flags, echo=self._echo)

    def preview(self, *flags: str) -> str:
        return self.pulumi("preview", PARALLEL, *flags, echo=self._echo)

    def destroy(self, *flags: str) -> str:
        return self.pulumi("destroy", "--yes", PARALLEL, *flags, echo=self._echo)

    def outputs(self) -> dict[str, Any]:
        """The stack's outputs. They include secrets in plain text, so this call is not logged."""
        command = [str(self.sandbox.bin / "pulumi"), "stack", "output", "--json", "--show-secrets"]
        result = subprocess.run(command, env=self.sandbox.env(), capture_output=True, text=True, check=False)
        if result.returncode:
            raise SandboxError(f"`pulumi stack output` failed:\n{result.stderr}")
        outputs: dict[str, Any] = json.loads(result.stdout)
        return outputs

    def connect(self) -> None:
        """Starts `ml-platform connect`, unless it runs already, and waits for its tunnel."""
        if not processes.find(self.sandbox, "connect"):
            processes.spawn(self.sandbox, "connect", [self.sandbox.bin / "ml-platform", "connect"])
        processes.wait_until_ready(self.sandbox, "connect", lambda: listening(self.sandbox.tunnel_port))

    def pulumi(self, *arguments: str, echo: bool = False) -> str:
        command = [str(self.sandbox.bin / "pulumi"), "--non-interactive", *arguments]
        lines, log_file = [], self.sandbox.logs / "pulumi.log"
        with log_file.open("a", buffering=1) as log:
            log.write(f"$ pulumi {' '.join(arguments)}\n")
            env = self.sandbox.env() | SAVE_STATE_ONCE
            process = subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
            assert process.stdout
            for line in process.stdout:
                lines.append(line)
                log.write(line)
                if echo:
                    print(line, end="", flush=True)
        if process.wait():
            detail = "" if echo else ":\n" + "".join(lines[-80:])
            raise SandboxError(f"`pulumi {' '.join(arguments)}` failed (see {log_file}){detail}")
        return "".join(lines)


def _merged(base: Mapping[str, Any], overrides: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in overrides.items():
        both_maps = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = _merged(base[key], value) if both_maps else value
    return merged
