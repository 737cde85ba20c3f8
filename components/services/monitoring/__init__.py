"""Monitoring: Prometheus and its exporters, Alertmanager and Grafana."""

from ...plan.service import Service
from .config import MonitoringConfig
from .gpu_exporter import plan_gpu_exporter
from .plan import plan_monitoring
from .servers import ALERTMANAGER, GRAFANA, IMAGES, KUBE_STATE_METRICS, PROMETHEUS, USAGE_HISTORY, routes

SERVICE = Service(
    key="monitoring",
    title="monitoring",
    config=MonitoringConfig,
    plan=plan_monitoring,
    servers=[PROMETHEUS, USAGE_HISTORY, ALERTMANAGER, KUBE_STATE_METRICS, GRAFANA],
    images=IMAGES,
    shared_host_routes=routes,
    gpu_agent=plan_gpu_exporter,
)
