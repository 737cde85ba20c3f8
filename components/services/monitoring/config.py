"""The settings under `monitoring`."""

from typing import Annotated

from pydantic import AfterValidator, Field

from ...config.ingress import RouteConfig
from ...config.logins import EMAIL_ADDRESS
from ...config.service import PodConfig, ServiceConfig
from ...config.values import OneOrMore, Positive, Text, VolumeSize, default_in_words, matching, section

_check_email_address = matching(
    EMAIL_ADDRESS.pattern, message="The value is not an e-mail address.", fix="write it like operator@example.com."
)
_check_manual_url = matching(
    r"https?://[\w.:/~%+-]+",
    message="The value is not the address of a web page.",
    fix="write it like https://git.example.com/lab/ml-platform/blob/main/docs/monitoring.md.",
)


class AlertsConfig(PodConfig):
    email: Annotated[tuple[Annotated[str, AfterValidator(_check_email_address)], ...], OneOrMore] = Field(
        default=(),
        description="The e-mail addresses that get the alerts, through Amazon SNS. Each must confirm a first message. "
        "They are also told if monitoring itself stops.",
    )
    slack_secret: Text | None = Field(
        default=None,
        description="The name of an entry under `secrets` with the URL of a Slack incoming webhook, which gets the "
        "alerts.",
    )
    heartbeat_secret: Text | None = Field(
        default=None,
        description="The name of an entry under `secrets` with a URL that is called every two minutes while monitoring "
        "works. Use it with a service of your own that notices when the calls stop.",
    )
    idle_gpu_minutes: Annotated[Positive, Field(le=1440)] = Field(
        default=30, description="How long a job may hold a GPU without using it before an alert is sent."
    )
    manual_url: Annotated[str, AfterValidator(_check_manual_url)] | None = Field(
        default=None,
        description="Where your lab reads the page docs/monitoring.md. Each alert links to its own section there.",
        json_schema_extra=default_in_words("none: alerts give the page's path"),
    )


class PrometheusConfig(PodConfig):
    size: VolumeSize = Field(default="10Gi", description="The size of the volume. It can grow but not shrink.")
    # The budget alert adds up a whole month.
    keep_days: Annotated[Positive, Field(ge=32, le=3650)] = Field(
        default=35, description="How many days of metrics the dashboards can show."
    )
    interval_seconds: Annotated[Positive, Field(ge=5, le=60)] = Field(
        default=30, description="How often Prometheus collects metrics and evaluates its rules."
    )


class UsageHistoryConfig(PodConfig):
    size: VolumeSize = Field(default="10Gi", description="The size of the volume. It can grow but not shrink.")


class GrafanaConfig(PodConfig):
    ingress: RouteConfig = section(
        description="The route to Grafana. Without a `host`, Grafana is at the path `/grafana/` of another service's "
        "host."
    )


class MonitoringConfig(ServiceConfig):
    """Metrics, dashboards and alerts."""

    alerts: AlertsConfig = section(description="Where Alertmanager sends alerts.")
    prometheus: PrometheusConfig = section(description="Prometheus, which collects and stores the metrics.")
    usage_history: UsageHistoryConfig = section(
        description="The second Prometheus, which keeps 25 months of the totals that `ml-platform usage` reports."
    )
    grafana: GrafanaConfig = section(description="Grafana, which shows the dashboards.")
    kube_state_metrics: PodConfig = section(description="kube-state-metrics, which reports on nodes, pods and Jobs.")
    gpu_exporter: PodConfig = section(
        description="NVIDIA's dcgm-exporter, which runs on each GPU node. `monitoring.podSpec` does not reach it."
    )
