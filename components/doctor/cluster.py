"""Finds the stack's cluster in the user's kubeconfig, whichever context is the current one."""

import json

from ..clients.aws import Account, stop_on_aws_error
from ..clients.findings import stop
from ..clients.kubectl import Kubectl
from ..plan.stack import Plan

USE_ADMIN_ROLE = "run doctor as one of cluster.admins, from a network that reaches the cluster."


def find_cluster(plan: Plan, account: Account) -> Kubectl:
    """Returns kubectl for the stack's cluster. Raises StoppedError rather than use another stack's cluster."""
    if existing := plan.stack.existing_cluster:
        return Kubectl(context=existing.context)
    name = plan.cluster.name
    path = ("cluster", "name")
    account.sign_in()
    with stop_on_aws_error("the cluster", path):
        live_cluster = account.find_eks_cluster(name)
    if live_cluster is None:
        stop(path, f"There is no cluster named {name} in {account.region}.", fix="run `pulumi up` first.", value=name)
    context = _find_context(live_cluster["endpoint"])
    if context is None:
        stop(
            path,
            f"No context in your kubeconfig leads to the cluster {name}.",
            fix=f"run: {plan.cluster.kubeconfig_command}",
            value=name,
        )
    return Kubectl(context=context)


def _find_context(endpoint: str) -> str | None:
    """Returns a context whose cluster has this API endpoint, and prefers the current context."""
    kubeconfig = json.loads(Kubectl().run("config", "view", "--output=json"))
    cluster_names = {
        entry["name"]
        for entry in kubeconfig.get("clusters") or []
        if entry["cluster"].get("server", "").lower() == endpoint.lower()
    }
    contexts: list[str] = [
        entry["name"] for entry in kubeconfig.get("contexts") or [] if entry["context"].get("cluster") in cluster_names
    ]
    if kubeconfig.get("current-context") in contexts:
        return str(kubeconfig["current-context"])
    return contexts[0] if contexts else None
