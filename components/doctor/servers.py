"""Checks that each of the platform's Deployments has a ready pod, which also works while monitoring is down or off."""

from collections.abc import Iterator
from datetime import datetime

from ..clients.findings import Finding, make_warning
from ..clients.kubectl import Kubectl
from ..clients.wording import format_count
from ..config.problems import Path
from ..manifests.names import SYSTEM_NAMESPACE
from ..plan.stack import Plan

PATH: Path = ("cluster",)


def check_servers(plan: Plan, kubectl: Kubectl, now: datetime) -> Iterator[Finding]:
    """The capacity controller has a check of its own. A Deployment that does not exist yet is no fault."""
    planned = {(workload.namespace, workload.name) for workload in plan.system_workloads}
    planned.remove((plan.capacity_controller.namespace, plan.capacity_controller.name))
    deployments = [
        deployment
        for namespace in sorted({namespace for namespace, _ in planned})
        for deployment in kubectl.get("deployments.apps", namespace=namespace)
        # The other namespaces are the stack's own, and a chart names its Deployment itself.
        if namespace != SYSTEM_NAMESPACE or (namespace, deployment["metadata"]["name"]) in planned
    ]
    down = [each["metadata"] for each in deployments if not each.get("status", {}).get("readyReplicas")]
    for metadata in down:
        target = f"-n {metadata['namespace']} deployment/{metadata['name']}"
        yield make_warning(
            PATH,
            f"The Deployment {metadata['namespace']}/{metadata['name']} has no ready pod.",
            fix=f"find the cause with `kubectl logs {target}`, or with `kubectl describe {target}` if there is no log.",
        )
    if deployments and not down:
        yield f"The stack has {format_count(len(deployments), 'other Deployment')}, and each has a ready pod."
