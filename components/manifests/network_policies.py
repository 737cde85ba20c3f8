"""The NetworkPolicies of the namespaces that run jobs."""

from ..config.values import Json
from .builders import manifest
from .names import SERVICES_NAMESPACE, TEAM_LABEL


def keep_other_teams_out(namespace: str) -> Json:
    """Lets the pods of a namespace reach each other, and admits no other job's pod.

    The platform's own namespaces, and any others in an existing cluster, are admitted: people cannot run jobs there.
    The teams share the namespace of pipeline controllers, so its pods cannot even reach each other.
    """
    runs_no_jobs = [
        {"key": TEAM_LABEL, "operator": "DoesNotExist"},
        {"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": [SERVICES_NAMESPACE]},
    ]
    sources: list[Json] = [{"namespaceSelector": {"matchExpressions": runs_no_jobs}}]
    if namespace != SERVICES_NAMESPACE:
        sources.append({"podSelector": {}})
    spec = {"podSelector": {}, "policyTypes": ["Ingress"], "ingress": [{"from": sources}]}
    return manifest("networking.k8s.io/v1", "NetworkPolicy", "keep-other-teams-out", namespace, spec=spec)
