"""Each alert, with promtool: on metrics that should fire it, and on metrics that come close and should not.

Every case starts from the metrics of a healthy lab, and changes some of them.
"""

import json
import re
import subprocess
from dataclasses import dataclass, field
from datetime import UTC, datetime

import pytest
import yaml

from ml_platform.services.monitoring.rules import format_rules
from sandbox import tools
from tests.stacks import plan

STACK = {
    "nodeGroups": {"cpu": {"instanceType": "m6i.2xlarge", "max": 2, "spot": True, "onDemandFallback": True}},
    "teams": {
        "vision": {"quota": {"gpu": {"gpu": 12}}, "monthlyBudget": 20},
        "language": {"quota": {"gpu": {"gpu": 4}}},
    },
    "prices": {"instances": {"g5.12xlarge": 8}, "volume": 0},
    "monitoring": {"prometheus": {"intervalSeconds": 60}},
}
WITH_THEIR_AUTOSCALER = STACK | {
    "cluster": {"zones": None, "admins": None},
    "existingCluster": {"context": "theirs", "podIdentity": True, "has": ["autoscaler", "provisioningRequests"]},
    "nodeGroups": {name: {"nodeLabel": {"ml-platform.io/node-group": name}} for name in ("core", "gpu")},
}
WITH_THEIR_AUTOSCALER["cluster"]["name"] = "theirs"
START = int(datetime(2027, 4, 10, tzinfo=UTC).timestamp())
LAST_HOURS_OF_APRIL = int(datetime(2027, 4, 30, 22, tzinfo=UTC).timestamp())
HOUR = 3600
# A series has one value for each minute. `1x9` is ten times 1, and `_x9` is nine minutes with no value.
ALWAYS = "x300"


def series(metric, **labels):
    return f"{metric}{{{','.join(f'{name}={json.dumps(value)}' for name, value in labels.items())}}}"


def condition(name, kind="Ready", status="true"):
    return series("kube_node_status_condition", node=name, condition=kind, status=status)


def node(name, group, gpus=0):
    found = {series("kube_node_labels", node=name, label_ml_platform_io_node_group=group): 1, condition(name): 1}
    found[series("up", job="kubelet", node=name)] = 1
    if gpus:
        found[series("kube_node_status_allocatable", node=name, resource="nvidia_com_gpu")] = gpus
        found[series("DCGM_FI_DEV_GPU_UTIL", node=name, gpu="3")] = 0
    return found


def gpu_job(team, utilization, *, node_name="gpu-1", owner="", name="train"):
    """`utilization` has the values of each of the job's GPUs."""
    pod = {"namespace": f"team-{team}", "pod": f"{name}-{node_name}"}
    with_uid = pod | {"uid": node_name}
    found = {
        series("kube_pod_status_phase", phase="Running", **with_uid): 1,
        series("kube_pod_owner", owner_kind="Job", owner_name=name, **with_uid): 1,
        series("kube_pod_annotations", annotation_ml_platform_io_owner=owner, **with_uid): 1,
        series("kube_pod_container_resource_requests", node=node_name, resource="nvidia_com_gpu", **with_uid): len(
            utilization
        ),
    }
    for index, values in enumerate(utilization):
        found[series("DCGM_FI_DEV_GPU_UTIL", node=node_name, gpu=str(index), **pod)] = values
    return node(node_name, "gpu", gpus=4) | found


def backup_job(created, failed):
    job = {"namespace": "ml-platform", "job_name": "backup-files-1"}
    return {
        series("kube_job_created", **job): created,
        series("kube_job_owner", owner_kind="CronJob", owner_name="backup-files", **job): 1,
        series("kube_job_failed", condition="true", **job): int(failed),
    }


def deployment(namespace, name):
    return series("kube_deployment_status_replicas_available", namespace=namespace, deployment=name)


def backoff(asg):
    return series("cluster_autoscaler_node_group_backoff_status", node_group=asg, reason="OutOfResource")


def asg_of(group, *, fallback=False):
    return next(f"eks-{pool.prefix}1" for pool in plan(**STACK).groups[group].pools if pool.fallback == fallback)


BACKUP = {"namespace": "ml-platform", "cronjob": "backup-files"}
LAST_BACKUP = series("kube_cronjob_status_last_successful_time", **BACKUP)
VOLUME = {"namespace": "ml-platform", "persistentvolumeclaim": "clearml-files"}
FREE_BYTES = series("kubelet_volume_stats_available_bytes", **VOLUME)
LAST_PASS = "ml_platform_capacity_last_pass_timestamp_seconds"
PENDING = series("kueue_pending_workloads", cluster_queue="vision", status="inadmissible")
ADMITTED = series("kueue_reserving_active_workloads", cluster_queue="vision")
FAILED_MESSAGES = series("alertmanager_notifications_failed_total", integration="slack")
CANNOT_LAUNCH = series("ml_platform_capacity_pool_cannot_launch", pool="gpu")


def healthy_lab(start):
    return {
        **node("core-1", "core"),
        **{series("up", job=job): 1 for job in ("kube-state-metrics", "kueue", "cluster-autoscaler")},
        deployment("ml-platform", "mlflow"): 1,
        series("kube_cronjob_created", **BACKUP): start - 100 * HOUR,
        LAST_BACKUP: start - HOUR,
        # A restore's CronJob is only a template, and never runs.
        series("kube_cronjob_created", namespace="ml-platform", cronjob="restore-files"): start - 100 * HOUR,
        series("kubelet_volume_stats_capacity_bytes", **VOLUME): 100_000,
        FREE_BYTES: 80_000,
        LAST_PASS: f"{start}+60{ALWAYS}",
        PENDING: 0,
        ADMITTED: 0,
        FAILED_MESSAGES: 0,
    }


@dataclass
class Case:
    alert: str
    name: str
    changes: dict
    """Values by series: a number for a constant, and None for a series that does not exist."""
    summary: str | None = None
    """None if the alert must not fire."""
    labels: dict = field(default_factory=dict)
    minutes: int = 35
    start: int = START
    stack: dict = field(default_factory=lambda: STACK)


FILES, CLAIM = {"cronjob": "backup-files"}, {"persistentvolumeclaim": "clearml-files"}
GPU_NODE, ON_GPU_NODE = node("gpu-1", "gpu", gpus=4), {"node": "gpu-1", "group": "gpu"}
NOT_READY, GPU_FAULT = condition("gpu-1", status="unknown"), condition("gpu-1", "AcceleratedHardwareReady", "false")
FULL_GROUP = {
    key: value for n in range(4) for key, value in gpu_job("language", [99] * 4, node_name=f"gpu-{n}").items()
}
CANNOT_RECORD = "Prometheus cannot run its rules, or cannot store the records of usage."
CASES = [
    Case(
        "BackupFailed",
        "the latest run failed",
        backup_job(START, True),
        "The latest run of backup-files failed.",
        FILES,
    ),
    Case(
        "BackupFailed",
        "the first run failed",
        backup_job(START, True) | {LAST_BACKUP: None, series("kube_cronjob_created", **BACKUP): START - 1},
        "The latest run of backup-files failed.",
        FILES,
    ),
    Case("BackupFailed", "a later run succeeded", backup_job(START - 2 * HOUR, True)),
    Case("BackupFailed", "it still runs", backup_job(START, False)),
    Case(
        "BackupLate",
        "a day was missed",
        {LAST_BACKUP: START - 30 * HOUR},
        "backup-files has not succeeded for 1d 6h 35m 0s.",
        FILES,
    ),
    Case(
        "BackupLate",
        "it never succeeded",
        {LAST_BACKUP: None},
        "backup-files has not succeeded for 4d 4h 35m 0s.",
        FILES,
    ),
    Case("BackupLate", "it takes a few hours", {LAST_BACKUP: START - 28 * HOUR}),
    Case(
        "BackupLate",
        "it is weekly",
        {LAST_BACKUP: START - 160 * HOUR},
        stack=STACK | {"backups": {"schedule": "@weekly"}},
    ),
    Case("VolumeFilling", "nearly full", {FREE_BYTES: 10_000}, "The volume clearml-files has 10% left.", CLAIM),
    Case(
        "VolumeFilling",
        "full in three days",
        {FREE_BYTES: f"40350-10{ALWAYS}"},
        "The volume clearml-files has 40% left.",
        CLAIM,
    ),
    Case("VolumeFilling", "full in a month", {FREE_BYTES: f"40000-1{ALWAYS}"}),
    Case(
        "ServerDown",
        "no pod",
        {deployment("ml-platform", "mlflow"): 0},
        "mlflow has had no ready pod for 10 minutes.",
        {"namespace": "ml-platform", "deployment": "mlflow"},
    ),
    Case(
        "ServerDown",
        "no autoscaler",
        {deployment("kube-system", "cluster-autoscaler"): 0},
        "cluster-autoscaler has had no ready pod for 10 minutes.",
        {"namespace": "kube-system", "deployment": "cluster-autoscaler"},
    ),
    Case("ServerDown", "a restart", {deployment("ml-platform", "mlflow"): "1x29 0x9"}),
    Case(
        "ServerDown", "someone else's", {deployment("kube-system", "theirs"): 0, deployment("team-vision", "demo"): 0}
    ),
    Case(
        "CapacityControllerDown",
        "gone",
        {LAST_PASS: None, deployment("kube-system", "capacity-controller"): 0},
        "The capacity controller has stopped, so waiting GPU jobs get no new nodes.",
    ),
    Case(
        "CapacityControllerDown",
        "hung",
        {LAST_PASS: START},
        "The capacity controller has stopped, so waiting GPU jobs get no new nodes.",
    ),
    Case("CapacityControllerDown", "a restart", {LAST_PASS: f"{START}+60x31 stale"}),
    Case(
        "NodeNotReady",
        "lost",
        GPU_NODE | {NOT_READY: 1, condition("gpu-1"): 0},
        "The node gpu-1 of the group gpu has not been ready for 15 minutes.",
        ON_GPU_NODE,
    ),
    Case("NodeNotReady", "booting", GPU_NODE | {NOT_READY: "_x25 1x10"}),
    Case("NodeNotReady", "someone else's", {condition("theirs", status="false"): 1}),
    Case(
        "GpuFault",
        "reported",
        GPU_NODE | {GPU_FAULT: 1},
        "EKS reports a GPU fault on the node gpu-1 of the group gpu.",
        ON_GPU_NODE,
    ),
    Case("GpuFault", "none", GPU_NODE | {GPU_FAULT: 0, condition("gpu-1", "AcceleratedHardwareReady"): 1}),
    Case(
        "NoCapacity",
        "failures go on",
        {backoff(asg_of("gpu")): "1x4 0x2 1x9 0x2 1x20"},
        f"{asg_of('gpu')} keeps failing to get new nodes, with the reason OutOfResource.",
        {"pool": asg_of("gpu"), "reason": "OutOfResource"},
    ),
    Case(
        "NoCapacity",
        "the fallback fails too",
        {backoff(asg_of("cpu", fallback=True)): 1},
        f"{asg_of('cpu', fallback=True)} keeps failing to get new nodes, with the reason OutOfResource.",
        {"pool": asg_of("cpu", fallback=True), "reason": "OutOfResource"},
    ),
    Case(
        "NoCapacity",
        "with the cluster's own autoscaler",
        {CANNOT_LAUNCH: 1},
        "gpu keeps failing to get new nodes.",
        {"pool": "gpu"},
        stack=WITH_THEIR_AUTOSCALER,
    ),
    Case("NoCapacity", "one failure", {backoff(asg_of("gpu")): "0x21 1x4 0x20"}),
    Case("NoCapacity", "spot has a fallback", {backoff(asg_of("cpu")): 1}),
    Case(
        "QueueStuck",
        "nothing runs",
        {PENDING: 2},
        "For an hour, GPU jobs of the team vision have waited and none has run, "
        "although 16 GPUs are free or could be started.",
        {"team": "vision", "cluster_queue": "vision"},
        minutes=65,
    ),
    Case("QueueStuck", "others have every GPU", {PENDING: 2} | FULL_GROUP, minutes=65),
    Case("QueueStuck", "a backlog that moves", {PENDING: 2, ADMITTED: 1}, minutes=65),
    Case(
        "GpuIdle",
        "two of three GPUs",
        gpu_job("vision", [0, 95, 2], owner="researcher-1"),
        "job/train of researcher-1 in the team vision has left 2 GPUs idle for 30 min.",
        {"team": "vision", "workload": "job/train", "person": "researcher-1"},
    ),
    Case(
        "GpuIdle",
        "no known owner",
        gpu_job("vision", [0]),
        "job/train of the team vision has left 1 GPU idle for 30 min.",
        {"team": "vision", "workload": "job/train"},
    ),
    Case("GpuIdle", "the GPUs take turns", gpu_job("vision", ["0x17 90x20", "90x17 0x20"])),
    Case("GpuIdle", "just started", gpu_job("vision", ["_x20 0x20"])),
    Case("GpuIdle", "just ended", gpu_job("vision", ["0x32 stale"])),
    Case("GpuIdle", "a shell", gpu_job("vision", [0], name="ml-shell-researcher-1")),
    Case("GpuIdle", "no job holds it", GPU_NODE),
    # $8 an hour for 119 minutes is $15.87. The month's last 502 hours count at that much a week.
    Case(
        "OverBudget",
        "heading past it",
        gpu_job("vision", [99] * 4),
        "The team vision is heading for 316.4% of its monthly budget.",
        {"team": "vision"},
        minutes=119,
    ),
    Case("OverBudget", "a team with no budget", gpu_job("language", [99] * 4), minutes=119),
    Case(
        "OverBudget",
        "the month is nearly over",
        gpu_job("vision", [99] * 4),
        minutes=119,
        start=LAST_HOURS_OF_APRIL,
    ),
    Case(
        "MetricsMissing",
        "a scrape fails",
        {series("up", job="kueue"): 0},
        "Prometheus gets no metrics from kueue.",
        {"job": "kueue"},
    ),
    Case(
        "MetricsMissing",
        "a target is gone",
        {series("up", job="kueue"): None},
        "Prometheus gets no metrics from kueue.",
        {"job": "kueue"},
    ),
    Case(
        "MetricsMissing",
        "a kubelet refuses",
        {series("up", job="kubelet", node="core-1"): 0},
        "Prometheus gets no metrics from kubelet on core-1.",
        {"job": "kubelet", "node": "core-1"},
    ),
    Case(
        "MetricsMissing",
        "a GPU node has no exporter",
        GPU_NODE | {series("DCGM_FI_DEV_GPU_UTIL", node="gpu-1", gpu="3"): None},
        "Prometheus gets no metrics from gpu-exporter on gpu-1.",
        {"job": "gpu-exporter", "node": "gpu-1"},
    ),
    Case("MetricsMissing", "there is no GPU node", {}),
    Case(
        "AlertsNotDelivered",
        "every try fails",
        {FAILED_MESSAGES: f"0+1{ALWAYS}"},
        "Alertmanager cannot send its messages through slack.",
        {"integration": "slack"},
    ),
    Case(
        "RecordingFails", "a rule fails", {"prometheus_rule_evaluation_failures_total": f"0+1{ALWAYS}"}, CANNOT_RECORD
    ),
    Case(
        "RecordingFails",
        "samples are refused",
        {"prometheus_remote_storage_samples_failed_total": f"0+9{ALWAYS}"},
        CANNOT_RECORD,
    ),
    Case("RecordingFails", "a rule failed once", {"prometheus_rule_evaluation_failures_total": "0x26 1x20"}),
    Case("AlertsNotDelivered", "one try failed", {FAILED_MESSAGES: "0x24 1x20"}),
]


def alerts_in(groups):
    return {rule["alert"]: rule for group in groups for rule in group["rules"] if "alert" in rule}


def rules_for(stack):
    planned = plan(**stack)
    return yaml.load(format_rules(planned.stack.monitoring, planned), yaml.CSafeLoader)["groups"]


def needed_for(name, groups):
    """One rule, and the rules that it builds on. promtool would spend most of its time on the others."""
    needed, kept = {name}, []
    for group in reversed(groups):
        rules = []
        for rule in reversed(group["rules"]):
            if rule.get("alert", rule.get("record")) in needed:
                needed |= set(re.findall(r"\w+:\w+", rule["expr"]))
                rules.insert(0, rule)
        kept.insert(0, group | {"rules": rules})
    return kept


def run_promtool(groups, test, folder):
    (folder / "rules.yaml").write_text(json.dumps({"groups": groups}))
    order = [group["name"] for group in groups]
    file = {"rule_files": ["rules.yaml"], "evaluation_interval": "1m", "group_eval_order": order, "tests": [test]}
    (folder / "test.yaml").write_text(yaml.safe_dump(file))
    command = [tools.go_bin("monitoring") / "promtool", "test", "rules", "test.yaml"]
    done = subprocess.run(command, cwd=folder, env={"GOGC": "800"}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def start_test(changes, start):
    values = {name: value for name, value in (healthy_lab(start) | changes).items() if value is not None}
    inputs = [
        {"series": name, "values": value if isinstance(value, str) else f"{value}{ALWAYS}"}
        for name, value in values.items()
    ]
    return {"interval": "1m", "start_timestamp": start, "input_series": inputs}


def expect(rule, minutes, summary, labels):
    """promtool's check that the alert fires once with this summary, or with no summary that it does not fire."""
    alerts = []
    if summary:
        description = re.sub(r"{{ \$labels\.(\w+) }}", lambda name: labels[name[1]], rule["annotations"]["description"])
        annotations = rule["annotations"] | {"summary": summary, "description": description}
        alerts.append({"exp_labels": labels | rule["labels"], "exp_annotations": annotations})
    return {"eval_time": f"{minutes}m", "alertname": rule["alert"], "exp_alerts": alerts}


@pytest.mark.parametrize(
    "case", CASES, ids=lambda case: f"{case.alert} {'fires' if case.summary else 'rests'}: {case.name}"
)
def test_alert(case, tmp_path):
    groups = needed_for(case.alert, rules_for(case.stack))
    check = expect(alerts_in(groups)[case.alert], case.minutes, case.summary, case.labels)
    run_promtool(groups, start_test(case.changes, case.start) | {"alert_rule_test": [check]}, tmp_path)


def test_a_healthy_lab_with_no_gpu_nodes_fires_only_the_heartbeat(tmp_path):
    groups = rules_for(STACK)
    checks = [
        expect(rule, 65, "Monitoring works." if name == "Heartbeat" else None, {})
        for name, rule in alerts_in(groups).items()
    ]
    run_promtool(groups, start_test({}, START) | {"alert_rule_test": checks}, tmp_path)


def test_every_alert_has_a_case_that_fires_and_one_that_does_not():
    names = set(alerts_in(rules_for(STACK))) - {"Heartbeat"}
    assert {case.alert for case in CASES if case.summary} == names
    assert {case.alert for case in CASES if not case.summary} == names


def test_a_teams_spending_starts_from_zero_on_the_first_of_the_month(tmp_path):
    def spent(minutes, cents):
        query = 'round(100 * team:month_usd{team="vision"})'
        return {
            "expr": query,
            "eval_time": f"{minutes}m",
            "exp_samples": [{"labels": '{team="vision"}', "value": cents}],
        }

    # The job has a whole node, at $8 an hour. The first minute has no record, and April ends after 120 minutes.
    test = start_test(gpu_job("vision", [99] * 4), LAST_HOURS_OF_APRIL)
    run_promtool(
        needed_for("team:month_usd", rules_for(STACK)),
        test | {"promql_expr_test": [spent(119, 1587), spent(149, 400)]},
        tmp_path,
    )
