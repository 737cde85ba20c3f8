"""NVIDIA's dcgm-exporter, which reports how busy each GPU is, and which pod holds it."""

from collections.abc import Iterable
from dataclasses import replace

from ...manifests.names import GPU_PRESENT, NAME_LABEL, PART_OF, SYSTEM_NAMESPACE
from ...manifests.pods import config_volume, env, http_check, resources, serving
from ...plan.nodes.groups import Group
from ...plan.pods import Pods
from ...plan.workloads import Workload
from .config import MonitoringConfig

# An existing cluster may have its own DaemonSet `dcgm-exporter` in the same namespace.
NAME = "gpu-exporter"
PORT = 9400
COUNTERS_FILE = "counters.csv"
# No DCGM_FI_PROF_ field: only one program on a node can profile a GPU, and a researcher's profiler should be the one.
COUNTERS = {
    "DCGM_FI_DEV_GPU_UTIL": "The percentage of time in which the GPU ran a kernel.",
    "DCGM_FI_DEV_FB_USED": "The GPU's used memory in MiB.",
    "DCGM_FI_DEV_GPU_TEMP": "The GPU's temperature in degrees Celsius.",
}
_CONFIG_FOLDER = "/etc/gpu-counters"
_SOCKET_FOLDER = "/var/lib/kubelet/pod-resources"


def plan_gpu_exporter(config: MonitoringConfig, pods: Pods) -> Workload:
    variables = {
        "DCGM_EXPORTER_COLLECTORS": f"{_CONFIG_FOLDER}/{COUNTERS_FILE}",
        "DCGM_EXPORTER_INTERVAL": str(config.prometheus.interval_seconds * 1000),
        # Asks the kubelet's socket which pod holds each GPU.
        "DCGM_EXPORTER_KUBERNETES": "true",
        "DCGM_EXPORTER_LISTEN": f":{PORT}",
        # The check at start looks for DCGM in the linker's cache, which the image lacks on Bottlerocket.
        # See NVIDIA/dcgm-exporter#636.
        "DISABLE_STARTUP_VALIDATE": "true",
    }
    container = {
        "name": "main",
        "image": pods.images["dcgmExporter"],
        "env": env(variables),
        "resources": resources("10m", "128Mi", "1Gi"),
        "securityContext": {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}},
        "volumeMounts": [
            {"name": "gpu-counters", "mountPath": _CONFIG_FOLDER},
            {"name": "pod-resources", "mountPath": _SOCKET_FOLDER, "readOnly": True},
        ],
        **serving(PORT, http_check("/health")),
    }
    # No priority class, so that a new exporter waits for room instead of evicting a running job.
    spec = {
        "containers": [container],
        "volumes": [
            config_volume("gpu-counters", NAME),
            {"name": "pod-resources", "hostPath": {"path": _SOCKET_FOLDER}},
        ],
        "nodeSelector": GPU_PRESENT,
        "tolerations": [{"operator": "Exists"}],
        "automountServiceAccountToken": False,
    }
    fragment = pods.fragment(config.gpu_exporter.pod_spec, "monitoring", "gpuExporter")
    pod = pods.daemon({"metadata": {"labels": {NAME_LABEL: NAME} | PART_OF}, "spec": spec}, "dcgmExporter", fragment)
    # Set after the merge, because a podSpec may name another user. Only root can open the kubelet's socket.
    main = pod["spec"]["containers"][0]
    main["securityContext"] = main["securityContext"] | {"runAsNonRoot": False, "runAsUser": 0}
    return Workload(name=NAME, pod=pod, path=fragment.path, namespace=SYSTEM_NAMESPACE)


def let_see_gpus(exporter: Workload, groups: Iterable[Group]) -> Workload:
    """Bottlerocket shows GPUs to a container that requests none only if the container has SYS_ADMIN."""
    if not any(group.gpus and group.machine.is_bottlerocket for group in groups):
        return exporter
    main, *sidecars = exporter.pod["spec"]["containers"]
    context = main["securityContext"] | {"capabilities": {"drop": ["ALL"], "add": ["SYS_ADMIN"]}}
    spec = exporter.pod["spec"] | {"containers": [main | {"securityContext": context}, *sidecars]}
    return replace(exporter, pod=exporter.pod | {"spec": spec})


def format_counters() -> str:
    return "".join(f"{field}, gauge, {meaning}\n" for field, meaning in COUNTERS.items())
