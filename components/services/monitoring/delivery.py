"""Alertmanager's configuration: who gets the alerts, and in what words."""

from dataclasses import dataclass

from ...config.values import Json
from .alert_rules import HEARTBEAT, NOT_DELIVERED
from .config import AlertsConfig
from .plan import WEBHOOKS_FOLDER

SLACK_FILE = "slack"
HEARTBEAT_FILE = "heartbeat"

_STATE = '{{ if eq .Status "resolved" }}Resolved: {{ end }}'


@dataclass(frozen=True, kw_only=True)
class Topics:
    """The ARNs of the two SNS topics. Each may be a Pulumi output."""

    alerts: object
    heartbeat: object
    region: str


def build_config(alerts: AlertsConfig, lab: str, topics: Topics | None) -> Json:
    """`lab` is the cluster's name, which tells one stack's messages from another's."""
    people: Json = {"name": "people"}
    heartbeat: Json = {"name": "heartbeat"}
    if topics:
        # SNS refuses a subject of 100 characters or more, and the alert would then be lost.
        subject = f"[{lab[:50]}] {_STATE}{{{{ .GroupLabels.alertname }}}}"
        sns = {"sigv4": {"region": topics.region}, "subject": subject, "message": _format_message()}
        people["sns_configs"] = [sns | {"topic_arn": topics.alerts, "send_resolved": True}]
        heartbeat["sns_configs"] = [sns | {"topic_arn": topics.heartbeat, "send_resolved": False}]
    if alerts.slack_secret:
        people["slack_configs"] = [_build_slack_config(lab)]
    if alerts.heartbeat_secret:
        heartbeat["webhook_configs"] = [{"url_file": f"{WEBHOOKS_FOLDER}/{HEARTBEAT_FILE}", "send_resolved": False}]

    is_heartbeat = [f"alertname={HEARTBEAT}"]
    heartbeat_route = {"receiver": "heartbeat", "group_wait": "0s", "group_interval": "1m", "repeat_interval": "90s"}
    return {
        # For a cluster that reaches the internet through a proxy, which a podSpec names.
        "global": {"http_config": {"proxy_from_environment": True}},
        "route": {
            "receiver": "people",
            "group_by": ["alertname"],
            "group_wait": "30s",
            "group_interval": "5m",
            "repeat_interval": "24h",
            "routes": [heartbeat_route | {"matchers": is_heartbeat}],
        },
        # When messages cannot get out, only the check outside the cluster can still tell anyone.
        "inhibit_rules": [{"source_matchers": [f"alertname={NOT_DELIVERED}"], "target_matchers": is_heartbeat}],
        "receivers": [people, heartbeat],
    }


def _build_slack_config(lab: str) -> Json:
    """A researcher chooses a job's owner annotation. In Slack, `<...>` would make a link or notify everyone."""
    escape = ' | reReplaceAll "&" "&amp;" | reReplaceAll "<" "&lt;" | reReplaceAll ">" "&gt;"'
    title = f"[{lab}] {_STATE}{{{{ .GroupLabels.alertname }}}}"
    return {
        "api_url_file": f"{WEBHOOKS_FOLDER}/{SLACK_FILE}",
        "send_resolved": True,
        "title": title,
        "fallback": title,
        # The default links to Alertmanager, which nobody can reach.
        "title_link": "{{ print }}",
        "text": _format_message(escape),
        "mrkdwn_in": ["fallback"],
    }


def _format_message(escape: str = "") -> str:
    def annotation(name: str) -> str:
        return f"{{{{ .Annotations.{name}{escape} }}}}"

    firing = f"{annotation('summary')}\n{annotation('description')}\nFix: {annotation('runbook_url')}\n\n"
    resolved = f"No longer so: {annotation('summary')}\n"
    return f"{{{{ range .Alerts.Firing }}}}{firing}{{{{ end }}}}{{{{ range .Alerts.Resolved }}}}{resolved}{{{{ end }}}}"
