"""Plans monitoring's pods. Their configuration files are made only at deploy time, so that `check` stays quick."""

import json
from dataclasses import dataclass

from ...config.values import Json
from ...manifests.pods import config_volume, http_check, resources, scratch, secret_volume, server_pod, serving
from ...plan.cluster.existing import GIVE_ROLES
from ...plan.context import Context
from ...plan.scheduling.logins import require_secret
from ...plan.service import ServicePlan
from ...plan.workloads import Workload
from . import gpu_exporter, grafana, prometheus_server, usage_sources
from .config import AlertsConfig, MonitoringConfig, PrometheusConfig
from .servers import ALERTMANAGER, GRAFANA, KUBE_STATE_METRICS, PROMETHEUS
from .usage_history import plan_usage_history

ALERTMANAGER_FILE = "alertmanager.yaml"
WEBHOOKS_FOLDER = "/etc/alert-webhooks"
_ALERTMANAGER_FOLDER = "/etc/alertmanager"
_ALERTS = ("monitoring", "alerts")

# kube-state-metrics would otherwise watch every kind, Secrets included. By API group.
WATCHED_KINDS = {"": ("nodes", "pods"), "apps": ("deployments",), "batch": ("cronjobs", "jobs")}
_METRICS_FOR_ALERTS = (
    "kube_cronjob_created",
    "kube_cronjob_status_last_successful_time",
    "kube_deployment_status_replicas_available",
    "kube_job_created",
    "kube_job_failed",
    "kube_job_owner",
    "kube_node_status_condition",
    "kube_pod_container_status_restarts_total",
)


@dataclass(frozen=True, kw_only=True)
class MonitoringPlan(ServicePlan):
    """Monitoring's pods."""

    config: MonitoringConfig
    prometheus: Workload
    usage_history: Workload
    alertmanager: Workload
    kube_state_metrics: Workload
    grafana: Workload
    gpu_exporter: Workload | None
    """None if no node group has GPUs."""


def plan_monitoring(config: MonitoringConfig, context: Context) -> MonitoringPlan:
    _check_alerts(config.alerts, context)
    prometheus = _plan_prometheus(config.prometheus, context)
    usage_history = plan_usage_history(config.usage_history, context)
    alertmanager = _plan_alertmanager(config.alerts, context)
    kube_state_metrics = _plan_kube_state_metrics(context)
    dashboards = grafana.plan_grafana(context)
    exporter = context.gpu_agents.get("monitoring")
    if exporter:
        exporter = gpu_exporter.let_see_gpus(exporter, context.groups.values())
    return MonitoringPlan(
        workloads=[prometheus, usage_history, alertmanager, kube_state_metrics, dashboards],
        daemon_sets=[exporter] if exporter else [],
        secrets=[GRAFANA.name],
        config=config,
        prometheus=prometheus,
        usage_history=usage_history,
        alertmanager=alertmanager,
        kube_state_metrics=kube_state_metrics,
        grafana=dashboards,
        gpu_exporter=exporter,
    )


def _check_alerts(alerts: AlertsConfig, context: Context) -> None:
    stack, problems = context.stack, context.problems
    for key, secret in (("slackSecret", alerts.slack_secret), ("heartbeatSecret", alerts.heartbeat_secret)):
        if secret:
            require_secret(secret, (*_ALERTS, key), stack, problems)
    if alerts.email and not stack.pods_reach_aws:
        problems.error(
            (*_ALERTS, "email"),
            "E-mail goes through Amazon SNS, which needs an AWS role, and the stack does not know how this cluster's "
            "pods get one.",
            fix=f"use slackSecret instead, or {GIVE_ROLES}.",
            follows_from=("existingCluster",),
        )

    set_email = "set monitoring.alerts.email to your address, or " if stack.pods_reach_aws else ""
    if not (alerts.email or alerts.slack_secret):
        problems.warn(
            _ALERTS,
            "Alerts have nowhere to go, so nobody is told of a failed backup, a full volume or an idle GPU.",
            fix=f"{set_email}set monitoring.alerts.slackSecret. See docs/monitoring.md.",
        )
    elif not (alerts.email or alerts.heartbeat_secret):
        problems.warn(
            _ALERTS,
            "Slack gets the alerts, but nobody is told if monitoring itself stops.",
            fix=f"{set_email}set monitoring.alerts.heartbeatSecret. See docs/monitoring.md.",
        )


def _plan_prometheus(config: PrometheusConfig, context: Context) -> Workload:
    pod = prometheus_server.build_pod(
        PROMETHEUS,
        context,
        resources=resources("50m", "256Mi", "2Gi"),
        keep_days=config.keep_days,
        service_account=PROMETHEUS.name,
    )
    return context.workload(PROMETHEUS, pod, volume_size=config.size)


def _plan_alertmanager(alerts: AlertsConfig, context: Context) -> Workload:
    container = {
        "image": context.image(ALERTMANAGER),
        "args": [
            f"--config.file={_ALERTMANAGER_FOLDER}/{ALERTMANAGER_FILE}",
            "--storage.path=/alertmanager",
            f"--web.listen-address=:{ALERTMANAGER.port}",
            # There is one replica, so it has no peers to listen for.
            "--cluster.listen-address=",
        ],
        "resources": resources("10m", "48Mi", "256Mi"),
        **serving(ALERTMANAGER.listens_on, http_check("/-/ready")),
    }
    mounts = {"/alertmanager": scratch("silences"), _ALERTMANAGER_FOLDER: config_volume("config", ALERTMANAGER.name)}
    if alerts.slack_secret or alerts.heartbeat_secret:
        mounts[WEBHOOKS_FOLDER] = secret_volume("webhooks", ALERTMANAGER.name)
    account = {"serviceAccountName": ALERTMANAGER.name, "automountServiceAccountToken": False}
    pod = server_pod(ALERTMANAGER.name, container, mounts, spec=account)
    return context.workload(ALERTMANAGER, pod, account_has_rights=bool(alerts.email))


def _plan_kube_state_metrics(context: Context) -> Workload:
    kinds = sorted(kind for kinds in WATCHED_KINDS.values() for kind in kinds)
    node_labels = ",".join(usage_sources.list_node_labels(context.groups))
    annotations = ",".join(usage_sources.ANNOTATIONS)
    container: Json = {
        "image": context.image(KUBE_STATE_METRICS),
        "args": [
            f"--port={KUBE_STATE_METRICS.port}",
            f"--resources={','.join(kinds)}",
            f"--metric-allowlist={','.join(sorted({*_METRICS_FOR_ALERTS, *usage_sources.METRICS}))}",
            f"--metric-labels-allowlist=nodes=[{node_labels}],pods=[{','.join(usage_sources.POD_LABELS)}]",
            f"--metric-annotations-allowlist=jobs=[{annotations}],pods=[{annotations}]",
            f"--custom-resource-state-config={json.dumps(usage_sources.WORKLOAD_STATE)}",
        ],
        "resources": resources("10m", "64Mi", "1Gi"),
        **serving(KUBE_STATE_METRICS.listens_on, http_check("/healthz")),
    }
    pod = server_pod(KUBE_STATE_METRICS.name, container, {}, spec={"serviceAccountName": KUBE_STATE_METRICS.name})
    return context.workload(KUBE_STATE_METRICS, pod)
