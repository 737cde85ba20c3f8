"""Lists the alerts that are firing, as the stack's Alertmanager has them."""

import json
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from http.client import HTTPConnection, HTTPException

from ..clients.findings import Finding, make_error, make_warning
from ..clients.kubectl import TIMEOUT_SECONDS, Kubectl
from ..clients.port_forward import LOOPBACK, PortForward
from ..clients.wording import format_duration
from ..config.problems import Path
from ..config.values import Json
from ..errors import PlatformError
from ..manifests.names import SERVERS_NAMESPACE
from ..plan.stack import Plan
from ..services import monitoring
from ..services.monitoring.alert_rules import HEARTBEAT
from ..services.monitoring.servers import ALERTMANAGER, PROMETHEUS

PATH: Path = (monitoring.SERVICE.key,)


def check_alerts(plan: Plan, kubectl: Kubectl, now: datetime) -> Iterator[Finding]:
    if monitoring.SERVICE.key not in plan.services:
        yield "The stack file turns monitoring off, so there are no alerts to list."
    elif not kubectl.get("deployments.apps", ALERTMANAGER.name, namespace=SERVERS_NAMESPACE):
        yield make_warning(PATH, "The cluster has no Alertmanager yet, so nothing alerts you.", fix="run `pulumi up`.")
    else:
        yield from describe_alerts(_fetch_alerts(kubectl), now)


def describe_alerts(alerts: list[Json], now: datetime) -> Iterator[Finding]:
    firing = [alert for alert in alerts if alert["labels"].get("alertname") != HEARTBEAT]
    if len(firing) == len(alerts):
        yield make_warning(
            PATH,
            "Alertmanager has not heard from Prometheus lately, so alerts may be missing from this list.",
            fix=f"if the stack has run for some minutes, read `kubectl logs -n {SERVERS_NAMESPACE} "
            f"deployment/{PROMETHEUS.name}`.",
        )
    elif not firing:
        yield "No alert is firing."
    for alert in sorted(firing, key=lambda alert: alert["startsAt"]):
        labels, notes = alert["labels"], alert.get("annotations", {})
        duration = format_duration(now - datetime.fromisoformat(alert["startsAt"]))
        message = f"The alert {labels.get('alertname')} has fired for {duration}. {notes.get('summary', '')}".strip()
        if alert.get("status", {}).get("silencedBy"):
            yield f"{message} Someone has silenced the alert."
            continue
        make_problem = make_error if labels.get("severity") == "critical" else make_warning
        fix = f"see {notes.get('runbook_url', 'docs/monitoring.md')}. {notes.get('description', '')}".strip()
        yield make_problem(PATH, message, fix=fix)


def _fetch_alerts(kubectl: Kubectl) -> list[Json]:
    """Alertmanager has no login and no route, so the request goes through a tunnel."""
    tunnel = PortForward(
        kubectl,
        namespace=SERVERS_NAMESPACE,
        target=f"service/{ALERTMANAGER.name}",
        port=ALERTMANAGER.listens_on,
        local_port=None,
        survives_ctrl_c=False,
    )
    try:
        with closing(tunnel), closing(HTTPConnection(LOOPBACK, tunnel.open(), timeout=TIMEOUT_SECONDS)) as connection:
            connection.request("GET", "/api/v2/alerts")
            alerts = json.load(connection.getresponse())
    except (OSError, HTTPException, ValueError) as error:
        raise PlatformError(f"Alertmanager gave no usable answer: {error}") from None
    if not isinstance(alerts, list):
        raise PlatformError(f"Alertmanager did not answer with a list of alerts, but with: {str(alerts)[:200]}")
    return alerts
