"""The manifests that follow from a workload."""

from collections.abc import Sequence

from ..config.values import Json
from ..manifests.builders import annotated, manifest
from ..manifests.names import NAME_LABEL, SERVERS_NAMESPACE
from ..plan.declarations import Server
from ..plan.workloads import Workload


def account_of(workload: Workload) -> Json:
    """The workload's service account, as the subject of a binding."""
    return {"kind": "ServiceAccount", "name": workload.name, "namespace": workload.namespace}


def deployment(workload: Workload, pod: Json) -> Json:
    spec = {"replicas": workload.replicas, "selector": {"matchLabels": workload.selector}, "template": pod}
    if workload.recreate_on_update:
        spec["strategy"] = {"type": "Recreate"}
    elif workload.is_pinned_to_node:
        # Not Recreate: an edit can pin a live Deployment, and Kubernetes refuses to change one to that strategy.
        spec["strategy"] = {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": 0, "maxUnavailable": 1}}
    return manifest("apps/v1", "Deployment", workload.name, workload.namespace, spec=spec)


def daemon_set(workload: Workload) -> Json:
    spec = {"selector": {"matchLabels": workload.selector}, "template": workload.pod}
    # Do not wait for the pods: the cluster may have no GPU node yet, or only one that is being replaced.
    no_wait = {"pulumi.com/skipAwait": "true"}
    return annotated(manifest("apps/v1", "DaemonSet", workload.name, workload.namespace, spec=spec), no_wait)


def service(server: Server, other_port: int | None) -> Json:
    ports = [{"name": "main", "port": server.port, "targetPort": server.port}]
    if other_port and other_port != server.port:
        # Named for its number: a preview of a new number can hold the old port too, and two ports cannot share a name.
        ports.append({"name": f"port-{other_port}", "port": other_port, "targetPort": server.port})
    spec = {"type": "ClusterIP", "selector": {NAME_LABEL: server.name}, "ports": ports}
    return manifest("v1", "Service", server.name, SERVERS_NAMESPACE, spec=spec)


def network_policy(name: str, server: Server, clients: Sequence[str]) -> Json:
    """Lets only the named workloads reach the server. Several policies for one server add up."""
    is_a_client = {"key": NAME_LABEL, "operator": "In", "values": list(clients)}
    allowed = {
        "from": [{"podSelector": {"matchExpressions": [is_a_client]}}],
        "ports": [{"port": server.port, "protocol": "TCP"}],
    }
    spec = {
        "podSelector": {"matchLabels": {NAME_LABEL: server.name}},
        "policyTypes": ["Ingress"],
        # Kubernetes refuses an `In` with no values.
        "ingress": [allowed] if clients else [],
    }
    return manifest("networking.k8s.io/v1", "NetworkPolicy", name, SERVERS_NAMESPACE, spec=spec)
