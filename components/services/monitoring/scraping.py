"""Prometheus's configuration: what it scrapes, and which of the metrics it keeps."""

from collections.abc import Sequence

from ...config.values import Json
from ...manifests.names import KUEUE_NAMESPACE, NAME_LABEL, SYSTEM_NAMESPACE
from ...plan.declarations import Server
from ...plan.scheduling import capacity_controller, scaling
from ...plan.stack import Plan
from . import gpu_exporter, usage_history
from .config import MonitoringConfig
from .servers import ALERTMANAGER, KUBE_STATE_METRICS, PROMETHEUS

RULES_FILE = "rules.yaml"
KUEUE_JOB = "kueue"
_ACCOUNT_FOLDER = "/var/run/secrets/kubernetes.io/serviceaccount"
_WITH_TOKEN: Json = {"scheme": "https", "authorization": {"credentials_file": f"{_ACCOUNT_FOLDER}/token"}}
_KUEUE_METRICS_PORT = 8443

# Most of these programs have hundreds of histogram buckets, which no rule or dashboard reads.
_KUEUE_METRICS = (
    "kueue_pending_workloads",
    "kueue_reserving_active_workloads",
)
_PROMETHEUS_METRICS = (
    "process_resident_memory_bytes",
    "prometheus_remote_storage_samples_failed_total",
    "prometheus_rule_evaluation_failures_total",
    "prometheus_tsdb_head_series",
)
_ALERTMANAGER_METRICS = ("alertmanager_notifications_failed_total", "process_resident_memory_bytes")


def build_config(config: MonitoringConfig, plan: Plan) -> Json:
    interval = f"{config.prometheus.interval_seconds}s"
    return {
        "global": {"scrape_interval": interval, "evaluation_interval": interval},
        "rule_files": [RULES_FILE],
        "remote_write": [usage_history.REMOTE_WRITE],
        "alerting": {"alertmanagers": [_at_service(ALERTMANAGER)]},
        "scrape_configs": [
            {"job_name": KUBE_STATE_METRICS.name, **_at_service(KUBE_STATE_METRICS)},
            {"job_name": PROMETHEUS.name, **_at_service(PROMETHEUS), **_keep(_PROMETHEUS_METRICS)},
            {"job_name": ALERTMANAGER.name, **_at_service(ALERTMANAGER), **_keep(_ALERTMANAGER_METRICS)},
            *build_cluster_jobs(plan),
        ],
    }


def build_cluster_jobs(plan: Plan) -> list[Json]:
    """The scrape jobs for everything but monitoring's own servers."""
    controller = plan.capacity_controller
    exporter = _of_pods(gpu_exporter.NAME, SYSTEM_NAMESPACE, gpu_exporter.PORT)
    exporter["relabel_configs"].append({"source_labels": ["__meta_kubernetes_pod_node_name"], "target_label": "node"})
    jobs = [
        # Kueue signs its own certificate.
        _of_pods(KUEUE_JOB, KUEUE_NAMESPACE, _KUEUE_METRICS_PORT)
        | _WITH_TOKEN
        | {"tls_config": {"insecure_skip_verify": True}}
        | _keep(_KUEUE_METRICS),
        _of_pods(controller.name, controller.namespace, capacity_controller.PORT),
        exporter,
        _of_kubelets(plan),
    ]
    if plan.autoscaler:
        autoscaler = _of_pods(plan.autoscaler.name, plan.autoscaler.namespace, scaling.AUTOSCALER_PORT)
        jobs.append(autoscaler | _keep(["cluster_autoscaler_node_group_backoff_status"]))
    return jobs


def _at_service(server: Server) -> Json:
    return {"static_configs": [{"targets": [f"{server.host}:{server.port}"]}]}


def _of_pods(name: str, namespace: str, port: int) -> Json:
    """Looks in one namespace only, because a researcher can give a pod in a team's namespace any label."""
    discovery = {
        "role": "pod",
        "namespaces": {"names": [namespace]},
        "selectors": [{"role": "pod", "label": f"{NAME_LABEL}={name}", "field": "status.phase=Running"}],
    }
    # The target gets no label `namespace` or `pod`, which would displace the labels of the metrics themselves.
    relabel = [
        {"source_labels": ["__meta_kubernetes_pod_container_port_number"], "regex": str(port), "action": "keep"},
        {"source_labels": ["__meta_kubernetes_pod_name"], "target_label": "instance"},
    ]
    return {"job_name": name, "kubernetes_sd_configs": [discovery], "relabel_configs": relabel}


def _of_kubelets(plan: Plan) -> Json:
    """For the free space of volumes. EKS signs each kubelet's certificate, but in many clusters the kubelet does."""
    tls = {"insecure_skip_verify": True} if plan.stack.existing_cluster else {"ca_file": f"{_ACCOUNT_FOLDER}/ca.crt"}
    return {
        "job_name": "kubelet",
        "kubernetes_sd_configs": [{"role": "node"}],
        "relabel_configs": [{"source_labels": ["__meta_kubernetes_node_name"], "target_label": "node"}],
        "tls_config": tls,
        **_WITH_TOKEN,
        **_keep(["kubelet_volume_stats_(available|capacity)_bytes"]),
    }


def _keep(patterns: Sequence[str]) -> Json:
    return {"metric_relabel_configs": [{"source_labels": ["__name__"], "regex": "|".join(patterns), "action": "keep"}]}
