"""Grafana's dashboards: the lab now, one team, cost, and the platform's health."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ...config.values import Json
from ...manifests.names import SERVERS_NAMESPACE
from ...plan.stack import Plan
from .alert_rules import FREE_SHARE_OF_VOLUMES, HEARTBEAT, LAST_GOOD_BACKUP, select_servers
from .grafana import DASHBOARDS_FOLDER, HOME_DASHBOARD
from .servers import PROMETHEUS

_DATA_SOURCE = {"type": "prometheus", "uid": "prometheus"}
_TAG = "ml-platform"
_GRID_COLUMNS = 24
_DOLLARS = "currencyUSD"
_SHARE = "percentunit"
_TEAM = '{team="$team"}'
_JOBS = "team, workload, person"


@dataclass(frozen=True)
class _Panel:
    kind: Literal["stat", "timeseries", "bargauge", "table"]
    title: str
    query: str
    legend: str = ""
    """For a table, the heading of the column of values."""
    unit: str = "none"
    is_stacked: bool = False


def build_data_sources(interval_seconds: int) -> Json:
    source = _DATA_SOURCE | {"name": "Prometheus", "access": "proxy", "url": PROMETHEUS.url, "isDefault": True}
    return {"apiVersion": 1, "datasources": [source | {"jsonData": {"timeInterval": f"{interval_seconds}s"}}]}


def build_providers() -> Json:
    return {"apiVersion": 1, "providers": [{"name": _TAG, "type": "file", "options": {"path": DASHBOARDS_FOLDER}}]}


def build_dashboards(plan: Plan) -> dict[str, Json]:
    """By each dashboard's ID."""
    first_team = next(iter(plan.teams))
    team_variable = {
        "name": "team",
        "label": "Team",
        "type": "custom",
        "query": ",".join(plan.teams),
        "current": {"text": first_team, "value": first_team},
    }
    dashboards = [
        _build_dashboard(HOME_DASHBOARD, "The lab now", "6h", _list_lab_rows()),
        _build_dashboard("team", "One team", "24h", _list_team_rows()) | {"templating": {"list": [team_variable]}},
        _build_dashboard("cost", "Cost", "7d", _list_cost_rows(plan)),
        _build_dashboard("health", "The platform's health", "24h", _list_health_rows(plan)),
    ]
    return {dashboard["uid"]: dashboard for dashboard in dashboards}


def _sum_or_zero(series: str) -> str:
    """An empty lab has no series, and counts as zero. While Prometheus knows no node, the value is unknown."""
    return f"sum({series}) or 0 * count(node:info)"


def _list_lab_rows() -> list[list[_Panel]]:
    return [
        [
            _Panel("stat", "GPUs held by jobs", _sum_or_zero("team:gpus")),
            _Panel("stat", "GPUs really in use", _sum_or_zero("pod:gpus_used")),
            _Panel("stat", "GPUs running with no job", _sum_or_zero("group:idle_gpus")),
            _Panel("stat", "Waiting jobs", _sum_or_zero("workload:waiting")),
            _Panel("stat", "Nodes' cost per hour", "sum(node:usd_per_hour)", unit=_DOLLARS),
        ],
        [
            _Panel("timeseries", "GPUs held", "sum by (team) (team:gpus)", "{{team}}", is_stacked=True),
            _Panel("timeseries", "Waiting jobs", "sum by (team) (workload:waiting)", "{{team}}", is_stacked=True),
            _Panel("timeseries", "Nodes", "count by (group) (node:info)", "{{group}}", is_stacked=True),
        ],
        [
            _Panel("table", "Jobs on GPUs", f"sum by ({_JOBS}, group) (pod:gpus)", "GPUs"),
            _Panel("table", "How busy each job's GPUs are", _busy_share_by(_JOBS, ""), "Busy", unit=_SHARE),
        ],
    ]


def _busy_share_by(labels: str, matcher: str) -> str:
    return f"sum by ({labels}) (pod:gpus_used{matcher}) / sum by ({labels}) (pod:gpus{matcher} and pod:gpus_used)"


def _list_team_rows() -> list[list[_Panel]]:
    def of_teams_gpus(metric: str) -> str:
        return f"max by (pod) ({metric} and on (namespace, pod) pod:info{_TEAM})"

    pending = f"sum by (cluster_queue) (kueue_pending_workloads and on (cluster_queue) cluster_queue:info{_TEAM})"
    return [
        [
            _Panel("stat", "GPUs guaranteed", _sum_or_zero(f"team:gpu_quota{_TEAM}")),
            _Panel("stat", "GPUs held", _sum_or_zero(f"team:gpus{_TEAM}")),
            _Panel("stat", "GPUs borrowed", _sum_or_zero(f"team:gpus_borrowed{_TEAM}")),
            _Panel("stat", "Spent this month", f"team:month_usd{_TEAM}", unit=_DOLLARS),
        ],
        [
            _Panel("timeseries", "GPUs held", f"sum by (workload) (pod:gpus{_TEAM})", "{{workload}}", is_stacked=True),
            _Panel("timeseries", "How busy the GPUs are", _busy_share_by("workload", _TEAM), "{{workload}}", _SHARE),
            _Panel(
                "timeseries",
                "Used memory of the fullest GPU",
                of_teams_gpus("DCGM_FI_DEV_FB_USED"),
                "{{pod}}",
                "mbytes",
            ),
        ],
        [
            _Panel(
                "table", "Running jobs", f"sum by (workload, person) (pod:usd_per_hour{_TEAM})", "Per hour", _DOLLARS
            ),
            _Panel("table", "Waiting jobs", f"sum by (workload, person) (workload:waiting{_TEAM})", "Jobs"),
            _Panel("timeseries", "Jobs that Kueue has not admitted", pending, "{{cluster_queue}}"),
        ],
    ]


def _list_cost_rows(plan: Plan) -> list[list[_Panel]]:
    def in_period(metric: str, labels: str = "") -> str:
        return f"sum by ({labels}) (sum_over_time({metric}[$__range]))"

    this_month = [
        _Panel("bargauge", "Spent this month", "team:month_usd", "{{team}}", _DOLLARS),
        _Panel("bargauge", "Forecast for this month", "team:month_forecast_usd", "{{team}}", _DOLLARS),
    ]
    if any(team.config.monthly_budget for team in plan.teams.values()):
        query = "team:month_forecast_usd / team:budget_usd"
        this_month.append(_Panel("bargauge", "Forecast, as a share of the budget", query, "{{team}}", _SHARE))
    totals = [
        _Panel("stat", "All nodes, at list prices unless `prices` is set", in_period("usage:node_usd"), unit=_DOLLARS),
        _Panel("stat", "Held by jobs", in_period("usage:job_usd"), unit=_DOLLARS),
        _Panel("stat", "Idle worker nodes", in_period("usage:idle_usd"), unit=_DOLLARS),
        _Panel("stat", "The system group", in_period('usage:node_usd{role="system"}'), unit=_DOLLARS),
    ]
    if any(group.config.reservation for group in plan.groups.values()):
        totals.append(_Panel("stat", "Unused reservations", in_period("usage:unused_reservation_usd"), unit=_DOLLARS))
    return [
        totals,
        [
            _Panel("timeseries", "Teams, per hour", "sum by (team) (team:usd_per_hour)", "{{team}}", _DOLLARS, True),
            _Panel("timeseries", "Idle, per hour", "group:idle_usd_per_hour", "{{group}}", _DOLLARS, True),
        ],
        this_month,
        [_Panel("table", "The dearest jobs", f"topk(20, {in_period('usage:job_usd', _JOBS)})", "Cost", _DOLLARS)],
    ]


def _list_health_rows(plan: Plan) -> list[list[_Panel]]:
    firing = f'ALERTS{{alertstate="firing", alertname!="{HEARTBEAT}"}}'
    restarts = f'increase(kube_pod_container_status_restarts_total{{namespace="{SERVERS_NAMESPACE}"}}[$__range])'
    storage = [_Panel("bargauge", "Free space on volumes", FREE_SHARE_OF_VOLUMES, "{{persistentvolumeclaim}}", _SHARE)]
    if plan.backups:
        storage.append(
            _Panel("bargauge", "Time since a good backup", f"time() - {LAST_GOOD_BACKUP}", "{{cronjob}}", "s")
        )
    return [
        [
            _Panel("stat", "Firing alerts", f"count({firing}) or vector(0)"),
            _Panel("stat", "Servers that are down", f"sum({select_servers(plan)} == bool 0)"),
            _Panel("stat", "Restarts of servers", f"round(sum({restarts}))"),
            _Panel("stat", "Series in Prometheus", "max(prometheus_tsdb_head_series)"),
        ],
        [
            _Panel("timeseries", "Alerts", f"count by (alertname) ({firing})", "{{alertname}}", is_stacked=True),
            _Panel("table", "Servers", select_servers(plan), "Ready pods"),
        ],
        storage,
        [
            _Panel(
                "timeseries", "Each node's hottest GPU", "max by (node) (DCGM_FI_DEV_GPU_TEMP)", "{{node}}", "celsius"
            ),
            _Panel("timeseries", "Sources of metrics that answer", "avg by (job) (up)", "{{job}}", _SHARE),
        ],
    ]


def _build_dashboard(uid: str, title: str, period: str, rows: Sequence[Sequence[_Panel]]) -> Json:
    panels: list[Json] = []
    top = 0
    for row in rows:
        height = 4 if row[0].kind == "stat" else 9
        edges = [_GRID_COLUMNS * column // len(row) for column in range(len(row) + 1)]
        for panel, left, right in zip(row, edges, edges[1:], strict=False):
            position = {"x": left, "y": top, "w": right - left, "h": height}
            panels.append({"id": len(panels) + 1, "gridPos": position} | _build_panel(panel))
        top += height
    return {
        "uid": uid,
        "title": title,
        "tags": [_TAG],
        "schemaVersion": 41,
        "editable": False,
        "time": {"from": f"now-{period}", "to": "now"},
        "refresh": "1m",
        "links": [{"type": "dashboards", "tags": [_TAG]}],
        "panels": panels,
    }


def _build_panel(panel: _Panel) -> Json:
    is_over_time = panel.kind == "timeseries"
    target = {"refId": "A", "expr": panel.query, "range": is_over_time, "instant": not is_over_time}
    # Grafana's default colours turn every value above 80 red.
    defaults: Json = {"unit": panel.unit, "min": 0, "color": {"mode": "palette-classic"}}
    built: Json = {"type": panel.kind, "title": panel.title, "datasource": _DATA_SOURCE}
    if panel.kind == "table":
        target["format"] = "table"
        columns = {"excludeByName": {"Time": True}, "renameByName": {"Value": panel.legend}}
        built["transformations"] = [{"id": "organize", "options": columns}]
    elif panel.legend:
        target["legendFormat"] = panel.legend
    if panel.kind == "bargauge":
        built["options"] = {"orientation": "horizontal", "displayMode": "basic"}
        # Grafana would leave out the name of a single bar.
        defaults["displayName"] = "${__field.labels." + panel.legend.strip("{}") + "}"
    if panel.is_stacked:
        defaults["custom"] = {"stacking": {"mode": "normal"}, "fillOpacity": 40, "lineInterpolation": "stepAfter"}
    return built | {"targets": [target], "fieldConfig": {"defaults": defaults, "overrides": []}}
