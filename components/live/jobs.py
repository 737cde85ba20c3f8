"""Refuses to switch a service off while the teams have jobs of the service's own kind."""

from collections.abc import Collection

from ..config.problems import Problem
from ..plan.safety.from_state import State
from ..plan.stack import Plan
from .volumes import ClusterAccess

_POLICY = "kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy"
_MOST_NAMES_IN_MESSAGE = 10


def refuse_abandoning_jobs(
    state: State, plan: Plan, access: ClusterAccess, namespaces: Collection[str]
) -> list[Problem]:
    """Without Kueue's integration and the operator, nothing would end such a job, or remove its finalizer."""
    deployed_policies = {policy["inputs"]["metadata"]["name"] for policy in state.all(_POLICY)}
    problems = []
    for service in plan.declared.all:
        if service.job_kind is None or service.key in plan.services:
            continue
        kind = service.job_kind(service.config_in(plan.stack))
        if kind.queue_policy_name in deployed_policies and (jobs := access.list_teams_jobs(kind, namespaces)):
            message = (
                f"The teams still have {kind.kind}s, such as {', '.join(jobs[:_MOST_NAMES_IN_MESSAGE])}. With "
                f"{service.title} off, those that run would keep their nodes, and none could be deleted."
            )
            fix = f"run `kubectl delete {kind.resource} --all --namespace NAMESPACE` for each of those teams first."
            problems.append(Problem("error", (service.key, "enabled"), message, fix))
    return problems
