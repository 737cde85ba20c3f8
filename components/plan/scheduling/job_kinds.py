"""The kinds of Kubernetes object that a team can submit as a job.

Kueue's settings, the admission policies and the members' RBAC role all read this table. A new kind also needs its own
rules in `queue_policy`, and `fit_policy` must be able to count its pods.

A service can add a kind whose pods an operator creates. `Plan.job_kinds` lists those kinds too. The service brings the
members' rights for such a kind, and the policies that keep the kind in the queue and check its size.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ...config.values import Json
from ...manifests.admission import BY_JOB_CONTROLLER, literal


@dataclass(frozen=True, kw_only=True)
class JobKind:
    """A kind of Kubernetes object that Kueue queues."""

    kind: str
    api_group: str
    """Empty for Kubernetes' core group."""
    api_version: str
    resource: str
    """The plural name that RBAC rules and admission policies use."""
    kueue_framework: str
    """The name of Kueue's integration for the kind."""
    pod_spec_field: str
    """The path from an object of this kind to the spec of its pods."""
    operator_user: str | None = None
    """The user name of the operator that creates the kind's pods. None for Kubernetes' own kinds."""

    @property
    def group_kind(self) -> str:
        """Such as `Job.batch`."""
        return f"{self.kind}.{self.api_group}" if self.api_group else self.kind

    @property
    def queue_policy_name(self) -> str:
        """The name of the admission policy that keeps the kind's objects in the queue."""
        return f"ml-platform-queued-{self.resource}"

    def match(self, operations: list[str]) -> Json:
        """The entry of an admission policy's `resourceRules` for these operations on the kind."""
        return {
            "apiGroups": [self.api_group],
            "apiVersions": [self.api_version],
            "resources": [self.resource],
            "operations": operations,
        }


POD = JobKind(
    kind="Pod",
    api_group="",
    api_version="v1",
    resource="pods",
    kueue_framework="pod",
    pod_spec_field="spec",
)
JOB = JobKind(
    kind="Job",
    api_group="batch",
    api_version="v1",
    resource="jobs",
    kueue_framework="batch/job",
    pod_spec_field="spec.template.spec",
)

JOB_KINDS = (POD, JOB)


def is_by_controller_of(kinds: Sequence[JobKind]) -> str:
    """CEL that is true if the request is from a controller that creates the pods of a job which Kueue has admitted."""
    operators = [f"request.userInfo.username == {literal(kind.operator_user)}" for kind in kinds if kind.operator_user]
    return " || ".join([BY_JOB_CONTROLLER, *operators])
