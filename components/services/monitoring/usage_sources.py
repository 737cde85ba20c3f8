"""What kube-state-metrics must export for the rules in `usage_rules`."""

import re
from collections.abc import Mapping

from ...config.values import Json
from ...manifests.names import OWNER_ANNOTATION
from ...plan.nodes.groups import Group
from ...plan.nodes.pools import CAPACITY_TYPE_LABEL

INSTANCE_TYPE_LABEL = "node.kubernetes.io/instance-type"
POD_GROUP_LABEL = "kueue.x-k8s.io/pod-group-name"

POD_LABELS = (POD_GROUP_LABEL,)
ANNOTATIONS = (OWNER_ANNOTATION,)
"""Of both pods and Jobs."""

METRICS = (
    "kube_job_annotations",
    "kube_job_status_suspended",
    "kube_node_labels",
    "kube_node_status_allocatable",
    "kube_pod_annotations",
    "kube_pod_container_resource_requests",
    "kube_pod_init_container_resource_requests",
    "kube_pod_labels",
    "kube_pod_owner",
    "kube_pod_status_phase",
    "kube_workload_active",
)

# A Job that Kueue has stopped for good is suspended, like a Job that waits. Only its Workload tells the two apart.
WORKLOAD_STATE: Json = {
    "kind": "CustomResourceStateMetrics",
    "spec": {
        "resources": [
            {
                "groupVersionKind": {"group": "kueue.x-k8s.io", "version": "v1beta2", "kind": "Workload"},
                "metricNamePrefix": "kube_workload",
                "labelsFromPath": {
                    "namespace": ["metadata", "namespace"],
                    "name": ["metadata", "name"],
                    "owner_kind": ["metadata", "ownerReferences", "0", "kind"],
                    "owner_name": ["metadata", "ownerReferences", "0", "name"],
                },
                "metrics": [
                    {
                        "name": "active",
                        "help": "Whether Kueue may still admit the Workload.",
                        "each": {"type": "Gauge", "gauge": {"path": ["spec", "active"]}},
                    }
                ],
            }
        ]
    },
}


def list_node_labels(groups: Mapping[str, Group]) -> list[str]:
    """The node labels that tell a node's group and price."""
    selector_keys = {key for group in groups.values() for key in group.selector}
    return sorted({INSTANCE_TYPE_LABEL, CAPACITY_TYPE_LABEL, *selector_keys})


def to_metric_label(prefix: str, key: str) -> str:
    """The name that kube-state-metrics gives to a Kubernetes `label` or `annotation`."""
    underscored = re.sub("[^a-zA-Z0-9_]", "_", key)
    snake_case = re.sub("([a-z0-9])([A-Z])", r"\1_\2", underscored).lower()
    return f"{prefix}_{snake_case}"
