"""The pods that bring nodes into use: Cluster Autoscaler and NVIDIA's device plugin."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...config.stack import StackConfig
from ...manifests.names import GPU_PRESENT, GROUP_LABEL, NAME_LABEL, PART_OF, SYSTEM_NAMESPACE
from ...manifests.pods import env, http_check, resources, server_pod, serving
from ..cluster.control_plane import ClusterPlan
from ..nodes.existing_groups import ExistingAsg
from ..nodes.groups import Group
from ..pods import Pods
from ..workloads import Workload

AUTOSCALER = "cluster-autoscaler"
AUTOSCALER_PORT = 8085


def autoscaler(stack: StackConfig, cluster: ClusterPlan, pods: Pods, described: Sequence[ExistingAsg]) -> Workload:
    """Cluster Autoscaler. `described` has the Auto Scaling groups of an existing cluster, and is otherwise empty."""
    container = {
        "image": pods.images["autoscaler"],
        "command": ["./cluster-autoscaler", *_build_autoscaler_flags(stack, cluster, described)],
        "env": env({"AWS_REGION": cluster.region}),
        "resources": resources("100m", "300Mi", "1Gi"),
    } | serving(AUTOSCALER_PORT, http_check("/health-check"))
    spec = {"serviceAccountName": AUTOSCALER, "priorityClassName": "system-cluster-critical"}
    pod = pods.server(server_pod(AUTOSCALER, container, mounts={}, spec=spec), "autoscaler")
    return Workload(name=AUTOSCALER, pod=pod, path=("podSpec",), namespace=SYSTEM_NAMESPACE, recreate_on_update=True)


def _build_autoscaler_flags(
    stack: StackConfig, cluster: ClusterPlan, existing_asgs: Sequence[ExistingAsg]
) -> list[str]:
    flags = {"cloud-provider": "aws"}
    if not existing_asgs:
        discovery_tags = f"k8s.io/cluster-autoscaler/enabled,k8s.io/cluster-autoscaler/{cluster.name}"
        flags["node-group-auto-discovery"] = f"asg:tag={discovery_tags}"
    flags |= {
        "enable-provisioning-requests": "true",
        # Older images send protobuf, which the API server does not accept for ProvisioningRequests.
        "kube-api-content-type": "application/json",
        # The `priority` expander makes the autoscaler try a spot pool before its on-demand fallback.
        "expander": "priority,least-waste",
        # Balancing would spread the nodes of one job over zones.
        "balance-similar-node-groups": "false",
        "skip-nodes-with-local-storage": "false",
        # A new ProvisioningRequest waits for the next scan, and GPUs may be idle meanwhile.
        # The autoscaler still polls AWS only once a minute.
        "scan-interval": "1s",
        "provisioning-request-initial-backoff-time": "2s",
        "provisioning-request-max-backoff-time": "15s",
        "kube-client-qps": "50",
        "kube-client-burst": "100",
        # For the alert that names a group which gets no nodes.
        "emit-per-nodegroup-metrics": "true",
    }
    # The scale-down delays keep their defaults of ten minutes. In `make bench-trace`, halving them saves little and
    # lengthens the waits. An idle node must also outlast the boot of the slowest node of its gang.
    own_discovery = flags.get("node-group-auto-discovery")
    flags |= stack.autoscaler.flags
    arguments = [f"--{flag}={value}" for flag, value in flags.items()]
    if own_discovery and own_discovery != flags["node-group-auto-discovery"]:
        # The flag can be repeated, and the autoscaler must still find the stack's own groups.
        arguments.append(f"--node-group-auto-discovery={own_discovery}")
    arguments += [f"--nodes={asg.min}:{asg.max}:{asg.name}" for asg in existing_asgs]
    return arguments


def device_plugin(pods: Pods) -> Workload:
    """NVIDIA's device plugin. The EKS image has the driver, but a node offers no GPUs until the plugin runs on it."""
    name = "nvidia-device-plugin"
    socket_folder = "/var/lib/kubelet/device-plugins"
    container = {
        "name": "main",
        "image": pods.images["nvidiaDevicePlugin"],
        "resources": resources("10m", "64Mi", "512Mi"),
        "securityContext": {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}},
        "volumeMounts": [{"name": "device-plugins", "mountPath": socket_folder}],
    }
    spec = {
        "containers": [container],
        "volumes": [{"name": "device-plugins", "hostPath": {"path": socket_folder}}],
        "nodeSelector": GPU_PRESENT,
        "tolerations": [{"operator": "Exists"}],
        "priorityClassName": "system-node-critical",
        "automountServiceAccountToken": False,
    }
    pod = pods.daemon({"metadata": {"labels": {NAME_LABEL: name} | PART_OF}, "spec": spec}, "nvidiaDevicePlugin")
    # Set after the merge, because the stack's podSpec may name another user. Only root can create the plugin's socket.
    main = pod["spec"]["containers"][0]
    main["securityContext"] = main["securityContext"] | {"runAsNonRoot": False, "runAsUser": 0}
    return Workload(name=name, pod=pod, path=("podSpec",), namespace=SYSTEM_NAMESPACE)


def on_nodes_of(groups: Iterable[Group], daemon: Workload) -> Workload:
    """Makes a device plugin select existing groups by their `nodeLabel`. Their nodes lack the platform's labels."""
    terms = []
    for group in groups:
        expressions = [{"key": key, "operator": "In", "values": [value]} for key, value in group.selector.items()]
        terms.append({"matchExpressions": expressions})
    affinity = {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}}
    spec = {key: value for key, value in daemon.pod["spec"].items() if key != "nodeSelector"}
    return replace(daemon, pod=daemon.pod | {"spec": spec | {"affinity": affinity}})


def off_nodes_of(groups: Sequence[Group], daemon: Workload) -> Workload:
    """Keeps a device plugin off the groups whose image runs that plugin itself. Two copies would fight for the GPUs."""
    if not groups:
        return daemon
    names = [group.labels[GROUP_LABEL] for group in groups]
    terms = [{"matchExpressions": [{"key": GROUP_LABEL, "operator": "NotIn", "values": names}]}]
    affinity = {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}}
    return replace(daemon, pod=daemon.pod | {"spec": daemon.pod["spec"] | {"affinity": affinity}})
