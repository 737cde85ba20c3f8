"""The alerts, and the recording rules that only they need. docs/monitoring.md has a section for each alert.

An alert's `summary` says what is wrong, and its `description` gives the usual cause and the first step.
"""

import json
from collections.abc import Iterator

from ...config.values import Json
from ...manifests.names import (
    GPU,
    KUEUE_NAMESPACE,
    SERVERS_NAMESPACE,
    SHELL_PREFIX,
    SYSTEM_NAMESPACE,
    TRAEFIK_NAMESPACE,
)
from ...plan.backups import count_hours_until_overdue
from ...plan.nodes.asg_tags import build_asg_pattern
from ...plan.stack import Plan
from . import gpu_exporter
from .config import MonitoringConfig
from .scraping import KUEUE_JOB
from .servers import KUBE_STATE_METRICS

HEARTBEAT = "Heartbeat"
NOT_DELIVERED = "AlertsNotDelivered"
_MANUAL = "docs/monitoring.md"
_IDLE_PERCENT = 5
_WEEK_HOURS = 7 * 24


def rule_groups(config: MonitoringConfig, plan: Plan) -> list[Json]:
    alerts = [
        *_alert_on_backups(plan),
        *_alert_on_servers(plan),
        *_alert_on_nodes(plan),
        *_alert_on_jobs(config.alerts.idle_gpu_minutes),
        *_alert_on_monitoring(plan),
    ]
    budget_alert = _alert_on_budgets()
    for alert in (*alerts, budget_alert):
        alert["annotations"]["runbook_url"] = f"{config.alerts.manual_url or _MANUAL}#{alert['alert'].lower()}"
    interval = f"{config.prometheus.interval_seconds}s"
    return [
        {"name": "ml-platform-alerts", "interval": interval, "rules": [*_record_queues(plan), *alerts]},
        {"name": "ml-platform-budgets", "interval": "1m", "rules": [*_record_spending(plan), budget_alert]},
    ]


def select_servers(plan: Plan) -> str:
    """The number of ready pods of each Deployment that the platform needs. An existing cluster has others too."""
    namespaces = [SERVERS_NAMESPACE, KUEUE_NAMESPACE, *([TRAEFIK_NAMESPACE] if plan.traefik else [])]
    names = [workload.name for workload in plan.system_workloads if workload.namespace == SYSTEM_NAMESPACE]
    names += ["coredns", "ebs-csi-controller"]
    metric = "kube_deployment_status_replicas_available"
    return (
        f'max by (namespace, deployment) ({metric}{{namespace=~"{"|".join(namespaces)}"}}'
        f' or {metric}{{namespace="{SYSTEM_NAMESPACE}", deployment=~"{"|".join(names)}"}})'
    )


def _select_backups(metric: str) -> str:
    return f'max by (cronjob) ({metric}{{namespace="{SERVERS_NAMESPACE}", cronjob=~"backup-.+"}})'


# A backup that has never succeeded counts from the day when it was set up.
LAST_GOOD_BACKUP = (
    f"({_select_backups('kube_cronjob_status_last_successful_time')} or {_select_backups('kube_cronjob_created')})"
)
FREE_SHARE_OF_VOLUMES = (
    f'min by (persistentvolumeclaim) (kubelet_volume_stats_available_bytes{{namespace="{SERVERS_NAMESPACE}"}}'
    " / kubelet_volume_stats_capacity_bytes)"
)


def _alert_on_backups(plan: Plan) -> Iterator[Json]:
    job = "namespace, job_name"
    of_backups = f'kube_job_owner{{namespace="{SERVERS_NAMESPACE}", owner_kind="CronJob", owner_name=~"backup-.+"}}'
    failed = (
        f'max by ({job}) (kube_job_created and on ({job}) (kube_job_failed{{condition="true"}} == 1))'
        f" * on ({job}) group_right () max by ({job}, owner_name) ({of_backups})"
    )
    yield _alert(
        "BackupFailed",
        f'max by (cronjob) (label_replace({failed}, "cronjob", "$1", "owner_name", "(.+)")) >= {LAST_GOOD_BACKUP}',
        severity="critical",
        summary="The latest run of {{ $labels.cronjob }} failed.",
        description="The job could not read its server's data, or could not write the backup. Its log says which: "
        f"kubectl -n {SERVERS_NAMESPACE} logs -l app.kubernetes.io/name={{{{ $labels.cronjob }}}}",
    )
    hours = count_hours_until_overdue(plan.stack.backups)
    yield _alert(
        "BackupLate",
        f"time() - {LAST_GOOD_BACKUP} > {hours} * 3600",
        severity="critical",
        summary="{{ $labels.cronjob }} has not succeeded for {{ $value | humanizeDuration }}.",
        description="Its jobs fail, hang or cannot start, or the CronJob is suspended. See: "
        f"kubectl -n {SERVERS_NAMESPACE} describe cronjob {{{{ $labels.cronjob }}}}",
    )


def _alert_on_servers(plan: Plan) -> Iterator[Json]:
    free_bytes = f'kubelet_volume_stats_available_bytes{{namespace="{SERVERS_NAMESPACE}"}}'
    full_in_four_days = f"predict_linear({free_bytes}[1d], 4 * 86400) < 0"
    yield _alert(
        "VolumeFilling",
        f"{FREE_SHARE_OF_VOLUMES} < 0.15"
        f" or ({FREE_SHARE_OF_VOLUMES} < 0.5 and on (persistentvolumeclaim) ({full_in_four_days}))",
        wait="15m",
        severity="critical",
        summary="The volume {{ $labels.persistentvolumeclaim }} has {{ $value | humanizePercentage }} left.",
        description="The volume is nearly full, or will be within four days, and its server then stops storing data. "
        "Raise the server's `size` in the stack file, and deploy.",
    )
    yield _alert(
        "ServerDown",
        f"{select_servers(plan)} == 0"
        f' unless on (deployment) label_replace(vector(1), "deployment", "{plan.capacity_controller.name}", "", "")',
        wait="10m",
        severity="critical",
        summary="{{ $labels.deployment }} has had no ready pod for 10 minutes.",
        description="Its pod crashes, is out of memory or has no node. See: "
        "kubectl -n {{ $labels.namespace }} describe pod {{ $labels.deployment }}",
    )
    controller = plan.capacity_controller
    yield _alert(
        "CapacityControllerDown",
        "absent(time() - ml_platform_capacity_last_pass_timestamp_seconds < 180)",
        wait="5m",
        severity="critical",
        summary="The capacity controller has stopped, so waiting GPU jobs get no new nodes.",
        description="Its pod is down, or cannot reach the Kubernetes API. See: "
        f"kubectl -n {controller.namespace} logs deployment/{controller.name}",
    )


def _alert_on_nodes(plan: Plan) -> Iterator[Json]:
    def on_own_nodes(conditions: str) -> str:
        return f"max by (node) ({conditions}) * on (node) group_left (group) topk by (node) (1, node:info)"

    yield _alert(
        "NodeNotReady",
        on_own_nodes('kube_node_status_condition{condition="Ready", status!="true"} == 1'),
        wait="15m",
        severity="warning",
        summary="The node {{ $labels.node }} of the group {{ $labels.group }} has not been ready for 15 minutes.",
        description="The node has lost its network, run out of memory or failed. See: "
        "kubectl describe node {{ $labels.node }}",
    )
    yield _alert(
        "GpuFault",
        on_own_nodes('kube_node_status_condition{condition="AcceleratedHardwareReady", status="false"} == 1'),
        wait="1m",
        severity="warning",
        summary="EKS reports a GPU fault on the node {{ $labels.node }} of the group {{ $labels.group }}.",
        description="The node's condition AcceleratedHardwareReady names the fault. See: "
        "kubectl describe node {{ $labels.node }}",
    )
    # The autoscaler pauses a group for 5 minutes after one failure, and for longer after each further one.
    yield _alert(
        "NoCapacity",
        _select_failing_pools(plan),
        wait="20m",
        severity="warning",
        summary="{{ $labels.pool }} keeps failing to get new nodes"
        "{{ with $labels.reason }}, with the reason {{ . }}{{ end }}.",
        description="EC2 has no such instances free in the zone, or the account is at its vCPU quota. "
        "`ml-platform doctor` checks the quota.",
    )


def _select_failing_pools(plan: Plan) -> str:
    """A spot pool is left out if an on-demand pool takes over from it."""
    groups = [group for group in plan.groups.values() if group.config.on_demand_fallback]
    covered = [pool for group in groups for pool in group.pools if not pool.fallback]
    if plan.autoscaler is None:
        return "max by (pool) (max_over_time(ml_platform_capacity_pool_cannot_launch[10m])) == 1"
    matcher = f"{{node_group!~{json.dumps(f'({build_asg_pattern(covered)}).*')}}}" if covered else ""
    paused = f"max_over_time(cluster_autoscaler_node_group_backoff_status{matcher}[10m])"
    return f'max by (pool, reason) (label_replace({paused}, "pool", "$1", "node_group", "(.+)")) == 1'


def _record_queues(plan: Plan) -> Iterator[Json]:
    """Whose each ClusterQueue is, and the size of each GPU group that it may use."""
    for team in plan.teams.values():
        for queue in team.team_queues:
            labels = {"cluster_queue": queue.cluster_queue, "team": team.name}
            yield _constant("cluster_queue:info", 1, labels)
            for quota in queue.quotas:
                if quota.ceiling.get(GPU):
                    group = quota.group
                    yield _constant("cluster_queue:group_gpus", group.gpus * group.max, labels | {"group": group.name})


def _alert_on_jobs(idle_minutes: int) -> Iterator[Json]:
    sizes = "cluster_queue:group_gpus"
    free_gpus = f"({sizes} - on (group) group_left () sum by (group) (team:gpus) or on (cluster_queue, group) {sizes})"
    has_free_node = f"{free_gpus} >= on (group) group_left () group:gpus_per_node"
    # A team that runs some jobs may rightly wait for more, so only a queue that runs nothing counts.
    yield _alert(
        "QueueStuck",
        f"max by (cluster_queue, team) ({has_free_node})"
        " and on (cluster_queue) (kueue_pending_workloads > 0)"
        " unless on (cluster_queue) (kueue_reserving_active_workloads > 0)",
        wait="1h",
        severity="warning",
        summary="For an hour, GPU jobs of the team {{ $labels.team }} have waited and none has run, although "
        "{{ $value }} GPUs are free or could be started.",
        description="The jobs ask for more than is free, or no node arrives. `ml-platform why` says which.",
    )

    # A shell ends by itself when it is idle, and its GPU is often unused while its owner edits code.
    utilization, window = f'DCGM_FI_DEV_GPU_UTIL{{pod!="", pod!~"{SHELL_PREFIX}.*"}}', f"{idle_minutes}m"
    # A GPU's series has the labels of its pod. So a series that is as old as the window was held for all of it.
    idle = (
        f"max_over_time({utilization}[{window}]) < {_IDLE_PERCENT} and {utilization} offset {window} and {utilization}"
    )
    owners = "topk by (namespace, pod) (1, pod:info)"
    job = "team, workload, person"
    yield _alert(
        "GpuIdle",
        f"count by ({job}) (({idle}) * on (namespace, pod) group_left ({job}) {owners})",
        severity="warning",
        summary="{{ $labels.workload }} of {{ with $labels.person }}{{ . }} in {{ end }}the team {{ $labels.team }} "
        "has left {{ $value }} GPU{{ if gt $value 1.0 }}s{{ end }} idle for " + f"{idle_minutes} min.",
        description="The job hangs, is still loading data, or asked for more GPUs than it uses. Ask its owner.",
    )


def _record_spending(plan: Plan) -> Iterator[Json]:
    """PromQL has no range that starts on the first of the month. So each minute's dollars have a label `month`."""
    this_month = 'count_values("month", year() * 100 + month())'
    yield {
        "record": "team:minute_usd",
        "expr": f"sum by (team) (team:usd_per_hour) / 60 * on () group_left (month) {this_month}",
    }
    yield {
        "record": "team:month_usd",
        "expr": f"sum by (team) (sum_over_time(team:minute_usd[32d]) and on (month) {this_month})"
        " or 0 * max by (team) (team:info)",
    }
    hours_left = "scalar((days_in_month() - day_of_month() + 1) * 24 - hour() - minute() / 60)"
    at_last_weeks_rate = f"sum by (team) (sum_over_time(team:minute_usd[7d])) / {_WEEK_HOURS} * {hours_left}"
    yield {"record": "team:month_forecast_usd", "expr": f"team:month_usd + {at_last_weeks_rate} or team:month_usd"}
    for team in plan.teams.values():
        if team.config.monthly_budget:
            yield _constant("team:budget_usd", team.config.monthly_budget, {"team": team.name})


def _alert_on_budgets() -> Json:
    return _alert(
        "OverBudget",
        "team:month_forecast_usd / team:budget_usd > 1",
        wait="1h",
        severity="warning",
        summary="The team {{ $labels.team }} is heading for {{ $value | humanizePercentage }} of its monthly budget.",
        description="That is this month's spending so far, plus the rest of the month at the rate of the last seven "
        "days. `ml-platform usage` shows who spent it.",
    )


def _alert_on_monitoring(plan: Plan) -> Iterator[Json]:
    # A cluster's own Kueue may be in a namespace where Prometheus does not look.
    required = [KUBE_STATE_METRICS.name, *([KUEUE_JOB] if plan.kueue else [])]
    jobs = f"{KUBE_STATE_METRICS.name}|{KUEUE_JOB}|cluster-autoscaler"
    ready = 'kube_node_status_condition{condition="Ready", status="true"} == 1'
    gpu_nodes = 'kube_node_status_allocatable{resource="nvidia_com_gpu"} > 0 and on (node) node:info'
    unmeasured = f"{gpu_nodes} and on (node) ({ready}) unless on (node) DCGM_FI_DEV_GPU_UTIL"
    missing = [
        f'max by (job) (up{{job=~"{jobs}"}}) == 0',
        *(f'absent(up{{job="{job}"}})' for job in required),
        f'max by (job, node) (up{{job="kubelet"}} == 0 and on (node) node:info and on (node) ({ready}))',
        f'label_replace(max by (node) ({unmeasured}), "job", "{gpu_exporter.NAME}", "", "")',
    ]
    yield _alert(
        "MetricsMissing",
        " or ".join(missing),
        wait="20m",
        severity="warning",
        summary="Prometheus gets no metrics from {{ $labels.job }}{{ with $labels.node }} on {{ . }}{{ end }}.",
        description="Its pod is down, or Prometheus cannot reach it. Meanwhile the alerts that need those metrics "
        "cannot fire, and `ml-platform usage` may have a gap.",
    )
    failures = ("prometheus_rule_evaluation_failures_total", "prometheus_remote_storage_samples_failed_total")
    yield _alert(
        "RecordingFails",
        " or ".join(f"sum(increase({metric}[10m])) > 0" for metric in failures),
        wait="15m",
        severity="warning",
        summary="Prometheus cannot run its rules, or cannot store the records of usage.",
        description="Meanwhile some alerts cannot fire, and `ml-platform usage` may have a gap. See: "
        f"kubectl -n {SERVERS_NAMESPACE} logs deployment/prometheus",
    )
    yield _alert(
        NOT_DELIVERED,
        "sum by (integration) (increase(alertmanager_notifications_failed_total[15m])) > 0",
        wait="20m",
        severity="critical",
        summary="Alertmanager cannot send its messages through {{ $labels.integration }}.",
        description="The webhook was revoked, or the pod cannot reach the receiver. See: "
        f"kubectl -n {SERVERS_NAMESPACE} logs deployment/alertmanager",
    )
    yield _alert(
        HEARTBEAT,
        "vector(1)",
        severity="none",
        summary="Monitoring works.",
        description="This alert always fires, so that a check outside the cluster can notice when it stops.",
    )


def _alert(name: str, expression: str, *, severity: str, summary: str, description: str, wait: str = "0s") -> Json:
    return {
        "alert": name,
        "expr": expression,
        "for": wait,
        "labels": {"severity": severity},
        "annotations": {"summary": summary, "description": description},
    }


def _constant(name: str, value: int, labels: dict[str, str]) -> Json:
    return {"record": name, "expr": f"vector({value})", "labels": labels}
