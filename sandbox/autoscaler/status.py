"""Cluster Autoscaler's status ConfigMap, without its probe times and scale-down counts."""

from collections.abc import Iterable
from datetime import UTC, datetime

import yaml

from .cluster import Cluster
from .groups import Group
from .simulation import Json

NAME = "cluster-autoscaler-status"


def _group_status(group: Group) -> Json:
    scale_up: Json = {"status": "InProgress" if group.upcoming else "NoActivity"}
    if group.backoff and group.backed_off:
        why = {"errorCode": group.backoff.code, "errorMessage": group.backoff.message}
        scale_up = {"status": "Backoff", "backoffInfo": why}
    registered = len(group.ready) + len(group.starting)
    health = {
        "status": "Healthy",
        "nodeCounts": {
            "registered": {"total": registered, "ready": len(group.ready), "notStarted": len(group.starting)},
            "unregistered": max(len(group.instances) - registered, 0),
        },
        "cloudProviderTarget": group.target,
        "minSize": group.minimum,
        "maxSize": group.maximum,
    }
    return {"name": group.name, "health": health, "scaleUp": scale_up}


def write(cluster: Cluster, groups: Iterable[Group]) -> None:
    now = datetime.now(UTC).strftime("%Y-%m-%d %H:%M:%S.%f +0000 UTC")
    status = {"time": now, "autoscalerStatus": "Running", "nodeGroups": [_group_status(group) for group in groups]}
    config_map = {
        "metadata": {"name": NAME, "annotations": {"cluster-autoscaler.kubernetes.io/last-updated": now}},
        "data": {"status": yaml.safe_dump(status)},
    }
    path = f"/api/v1/namespaces/{cluster.namespace}/configmaps"
    if cluster.config_map(NAME):
        cluster.call("PUT", f"{path}/{NAME}", config_map)
    else:
        cluster.call("POST", path, config_map)


def format_metrics(groups: Iterable[Group]) -> str:
    """The one metric that the platform reads (processors/status/metrics_autoscaling_status_processor.go)."""
    lines = []
    for group in groups:
        labels = f'node_group="{group.name}",reason="{group.backoff.code if group.backoff else ""}"'
        lines.append(f"cluster_autoscaler_node_group_backoff_status{{{labels}}} {int(group.backed_off)}\n")
    return "".join(lines)


def delete(cluster: Cluster) -> None:
    """Deletes the ConfigMap, as Cluster Autoscaler does when it shuts down."""
    if cluster.config_map(NAME):
        cluster.call("DELETE", f"/api/v1/namespaces/{cluster.namespace}/configmaps/{NAME}")
