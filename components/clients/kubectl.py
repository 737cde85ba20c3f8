"""Reaches a cluster through kubectl, which already knows the user's kubeconfig and how to sign in."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from ..config.values import Json
from ..errors import PlatformError

TIMEOUT_SECONDS = 60


class RefusedError(PlatformError):
    """The cluster answered, and refused the request."""


class ForbiddenError(RefusedError):
    """The cluster's RBAC rules refuse the request."""


class _UnknownKindError(PlatformError):
    """The cluster does not serve the requested kind of object."""


@dataclass(frozen=True, kw_only=True)
class Kubectl:
    """kubectl for one cluster. With no field set, that is the cluster of the user's current context.

    Every method raises PlatformError when kubectl fails.
    """

    context: str | None = None
    """A context in the user's kubeconfig."""
    kubeconfig: str | None = field(default=None, repr=False)
    """The text of a kubeconfig to use instead of the user's."""

    def get(self, kinds: str, *options: str, namespace: str | None = None) -> list[Json]:
        """Returns the objects that `kubectl get` finds. There are none of a kind that the cluster does not serve."""
        try:
            output = self.run("get", kinds, *options, "--ignore-not-found", "--output=json", namespace=namespace)
        except _UnknownKindError:
            return []
        if not output:
            return []
        try:
            answer = json.loads(output)
        except json.JSONDecodeError:
            raise PlatformError(f"kubectl did not print JSON. It printed: {output.strip()[:200]}") from None
        return list(answer["items"]) if "items" in answer else [answer]

    def run(self, *arguments: str, namespace: str | None = None, stdin: str | None = None) -> str:
        """Returns what kubectl prints."""
        with self.build_command(*arguments, namespace=namespace) as command, explain_failure_to_start():
            try:
                result = subprocess.run(
                    command,
                    input=stdin,
                    capture_output=True,
                    encoding="utf-8",
                    errors="replace",
                    timeout=TIMEOUT_SECONDS,
                )
            except subprocess.TimeoutExpired:
                message = f"The cluster did not answer in {TIMEOUT_SECONDS} s. Check your network and VPN."
                raise PlatformError(message) from None
        if result.returncode:
            raise _classify_failure(result)
        return result.stdout

    @contextmanager
    def build_command(self, *arguments: str, namespace: str | None) -> Iterator[list[str]]:
        """Yields a command line. It is valid only inside the `with` block, because it may name a temporary file."""
        command = ["kubectl", *arguments]
        if namespace:
            command.append(f"--namespace={namespace}")
        if self.context:
            command.append(f"--context={self.context}")
        if self.kubeconfig is None:
            yield command
            return
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "kubeconfig")
            file.write_text(self.kubeconfig, encoding="utf-8")
            yield [*command, f"--kubeconfig={file}"]


@contextmanager
def explain_failure_to_start() -> Iterator[None]:
    """Turns the operating system's refusal to start kubectl into a PlatformError."""
    try:
        yield
    except FileNotFoundError:
        message = "kubectl is not on PATH. Install it, then run the command in the stack's kubeconfigCommand output."
        raise PlatformError(message) from None
    except OSError as error:
        raise PlatformError(f"kubectl could not be started: {error}") from None


def _classify_failure(result: subprocess.CompletedProcess[str]) -> PlatformError:
    """kubectl exits with 1 for every kind of failure, so only its message tells them apart."""
    lines = result.stderr.strip().splitlines()
    last_line = lines[-1] if lines else f"exit code {result.returncode}"
    if "doesn't have a resource type" in result.stderr:
        return _UnknownKindError(last_line)
    if "(Forbidden)" in result.stderr:
        return ForbiddenError(last_line)
    # A refusal can list one fault on each line.
    for position, line in enumerate(lines):
        # kubectl's own validation also fails, with the same words, when it cannot download the cluster's schema.
        is_invalid = " is invalid" in line or ("error validating data" in line and "failed to download" not in line)
        if line.startswith("Error from server") or is_invalid:
            return RefusedError(" ".join(lines[position:]))
    return PlatformError(
        "kubectl cannot reach the cluster or sign in to it. Check your AWS login, and run the command in the stack's "
        f"kubeconfigCommand output. kubectl said: {last_line}"
    )
