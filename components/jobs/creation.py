"""Creates a submission's objects, all or none, and deletes them."""

import json
import re
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click

from ..clients.kubectl import Kubectl, RefusedError
from ..config.values import Json
from ..errors import PlatformError, UsageError
from ..manifests.names import SUBMISSION_LABEL
from .manifests import Submission, build_attachments, build_metadata

# Few enough for one kubectl to finish within its time limit.
_JOBS_IN_ONE_CALL = 50
_OWNING_KINDS = "jobs.batch,configmaps"
_POLICY_REFUSAL = re.compile(r".*denied request: ")


def create(kubectl: Kubectl, submission: Submission, jobs: Sequence[Json]) -> None:
    """Kubernetes deletes the attachments when the last of the Jobs has gone.

    A sweep can have a thousand Jobs. So the Jobs own one small ConfigMap, and that ConfigMap owns the large Secrets.
    """
    namespace, name = submission.namespace, submission.name
    with all_or_nothing(kubectl, namespace, name, kinds=_OWNING_KINDS):
        anchor: Json = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": build_metadata(submission, name)}
        owners = send(kubectl, "create", [anchor])
        for attachment in build_attachments(submission):
            attachment["metadata"]["ownerReferences"] = owners
            send(kubectl, "create", [attachment])
        created = []
        for start in range(0, len(jobs), _JOBS_IN_ONE_CALL):
            created += send(kubectl, "create", jobs[start : start + _JOBS_IN_ONE_CALL])
        anchor["metadata"]["ownerReferences"] = created
        send(kubectl, "replace", [anchor])


def create_handwritten(
    kubectl: Kubectl, namespace: str, name: str, jobs: Sequence[Json], others: Sequence[Json]
) -> list[Json]:
    """The `others`, such as a claim, may hold data or serve other jobs. So they are applied, and never deleted."""
    groups = {f"{job['kind']}.{job['apiVersion'].rpartition('/')[0]}".rstrip(".") for job in jobs}
    with all_or_nothing(kubectl, namespace, name, kinds=",".join(sorted(groups))):
        send(kubectl, "apply", others)
        return send(kubectl, "create", jobs)


def require_acceptable(kubectl: Kubectl, verb: str, manifests: Sequence[Json]) -> None:
    """Asks the cluster whether it would accept the objects, and creates nothing."""
    try:
        send(kubectl, verb, manifests, "--dry-run=server")
    except RefusedError as error:
        raise UsageError(f"The cluster refuses this: {_POLICY_REFUSAL.sub('', str(error))}") from None


def send(kubectl: Kubectl, verb: str, manifests: Sequence[Json], *options: str) -> list[Json]:
    """After `create`, returns an owner reference to each of the objects."""
    if not manifests:
        return []
    listed = json.dumps({"apiVersion": "v1", "kind": "List", "items": manifests}, default=str)
    output = '--output=jsonpath={.metadata.name} {.metadata.uid}{"\\n"}'
    printed = kubectl.run(verb, "--filename=-", output, *options, stdin=listed).splitlines()
    identities = [line.partition(" ") for line in printed]
    return [
        {"apiVersion": each["apiVersion"], "kind": each["kind"], "name": name, "uid": uid}
        for each, (name, _, uid) in zip(manifests, identities, strict=False)
    ]


def delete(kubectl: Kubectl, namespace: str, name: str, *, kinds: str = _OWNING_KINDS) -> None:
    """Deletes a submission."""
    kubectl.run("delete", kinds, f"--selector={SUBMISSION_LABEL}={name}", "--wait=false", namespace=namespace)


@contextmanager
def all_or_nothing(kubectl: Kubectl, namespace: str, name: str, *, kinds: str) -> Iterator[None]:
    """Deletes what the block has made of a submission, if the block fails or the process is told to end."""
    usual = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)}
    for number in usual:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    except (KeyboardInterrupt, PlatformError):
        # A second Ctrl-C must not stop the clean-up. kubectl inherits this setting.
        for number in usual:
            signal.signal(number, signal.SIG_IGN)
        try:
            delete(kubectl, namespace, name, kinds=kinds)
            click.echo("No job was submitted.", err=True)
        except PlatformError:
            click.echo(f"A part of {name} may have been submitted. Remove it: ml-platform cancel {name}", err=True)
        raise
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
