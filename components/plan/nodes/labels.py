"""The labels and taints of a node group's nodes."""

from ...catalog.instances import Instance
from ...config.node_groups import NodeGroupConfig, Taint
from ...manifests.names import ARCHITECTURE_LABEL, EFA_PRESENT, GPU, GPU_PRESENT, GROUP_LABEL, slug

# Cluster Autoscaler waits for a node with this label to report its GPUs, instead of adding another node.
_ACCELERATOR_LABEL = "k8s.amazonaws.com/accelerator"
_GPU_TAINT = Taint(key=GPU, value="true", effect="NoSchedule")


def plan_labels(name: str, config: NodeGroupConfig, instance_type: Instance, *, is_existing: bool) -> dict[str, str]:
    """The user's labels, and the platform's. The platform does not label the nodes of an existing group."""
    labels = {}
    if not is_existing:
        labels[GROUP_LABEL] = slug(name)
        if config.efa:
            labels |= EFA_PRESENT
        if instance_type.gpus:
            labels |= GPU_PRESENT | {_ACCELERATOR_LABEL: slug(instance_type.accelerator)}
    return labels | config.node_label | config.labels


def plan_taints(config: NodeGroupConfig, instance_type: Instance, *, is_existing: bool) -> list[Taint]:
    """The user's taints, and a taint that keeps other pods off the GPU nodes that the platform creates."""
    taints = list(dict.fromkeys(config.taints))
    has_gpu_taint = any(taint.key == GPU for taint in taints)
    if instance_type.gpus and not is_existing and not has_gpu_taint:
        taints.append(_GPU_TAINT)
    return taints


def predict_well_known_labels(instances: list[Instance], region: str) -> dict[str, str]:
    """The labels that Kubernetes will give every node of the group. A cluster outside AWS has no `region`."""
    labels = {
        "kubernetes.io/os": "linux",
        ARCHITECTURE_LABEL: "arm64" if instances[0].architecture == "arm64" else "amd64",
    }
    if region:
        labels["topology.kubernetes.io/region"] = region
        if len(instances) == 1:
            labels["node.kubernetes.io/instance-type"] = instances[0].name
    return labels
