"""Monitoring's servers, their images, and Grafana's address."""

from ...plan.declarations import Backup, Data, Server, Volume
from ...plan.ingress import Route
from .config import MonitoringConfig

IMAGES = {
    "alertmanager": "quay.io/prometheus/alertmanager:v0.35.0",
    "dcgmExporter": "nvcr.io/nvidia/k8s/dcgm-exporter:4.5.3-4.8.2-distroless",
    "grafana": "docker.io/grafana/grafana:13.3.1",
    "kubeStateMetrics": "registry.k8s.io/kube-state-metrics/kube-state-metrics:v2.20.0",
    "prometheus": "quay.io/prometheus/prometheus:v3.13.5",
}

# Only Grafana has a login. The other servers get no route, and a NetworkPolicy keeps the teams' pods from them.
PROMETHEUS = Server(
    name="prometheus",
    setting=("monitoring", "prometheus"),
    image="prometheus",
    port=9090,
    volume=Volume(
        holds=Data(name="the recent metrics", setting=("monitoring", "prometheus")),
        folder="/prometheus",
        backup=None,
        is_cache=True,
    ),
    clients=("grafana", "prometheus"),
)
USAGE_HISTORY = Server(
    name="usage-history",
    setting=("monitoring", "usageHistory"),
    image="prometheus",
    port=9090,
    volume=Volume(
        holds=Data(name="the records of usage and cost", setting=("monitoring", "usageHistory")),
        folder="/prometheus",
        # Monitoring is on by default, so its backup must not be the reason that a stack is refused.
        backup=Backup(method="prometheus", name="usage", is_optional=True),
    ),
    clients=(PROMETHEUS.name,),
)
ALERTMANAGER = Server(
    name="alertmanager", setting=("monitoring", "alerts"), image="alertmanager", port=9093, clients=(PROMETHEUS.name,)
)
KUBE_STATE_METRICS = Server(
    name="kube-state-metrics",
    setting=("monitoring", "kubeStateMetrics"),
    image="kubeStateMetrics",
    port=8080,
    clients=(PROMETHEUS.name,),
)
GRAFANA = Server(name="grafana", setting=("monitoring", "grafana"), image="grafana", port=3000)


def routes(config: MonitoringConfig) -> list[Route]:
    route = Route(
        name=GRAFANA.name,
        server=GRAFANA,
        config=config.grafana.ingress,
        setting=(*GRAFANA.setting, "ingress"),
        subdomain="grafana",
        path_prefix="/grafana",
        signs_on=True,
    )
    return [route]
