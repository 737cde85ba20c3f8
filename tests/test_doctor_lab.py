"""What `ml-platform doctor` says about a running lab. `tests/e2e/test_monitoring.py` asks a real one."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from ml_platform.clients.kubectl import ForbiddenError
from ml_platform.doctor import alerts, backups, lab, nodes, servers, stuck_jobs
from ml_platform.manifests.names import NAME_LABEL
from ml_platform.pods.capacity.names import GPU_CONDITION, GPU_FAULT
from ml_platform.pods.capacity.objects import format_time
from tests.queued_cluster import START, FakeKubectl, QueuedCluster, condition
from tests.stacks import plan

HOUR = 3600


@pytest.fixture
def cluster():
    return QueuedCluster()


def run(check, cluster, planned=None):
    cluster.run_controller()
    now = datetime.fromtimestamp(cluster.now, UTC)
    return [str(finding) for finding in check(planned or cluster.plan, FakeKubectl(cluster), now)]


def test_nodes_that_boot_are_being_removed_or_belong_to_no_group_are_in_order(cluster):
    cluster.add_node("ready")
    cluster.add_node("booting")["status"]["conditions"] = [condition("Ready", False)]
    cluster.add_node("leaving", unschedulable=True, taints=[{"key": "ToBeDeletedByClusterAutoscaler", "effect": ""}])
    cluster.add_node("theirs", unschedulable=True)["metadata"]["labels"] = {}
    assert run(nodes.check_nodes, cluster) == ["The stack's groups have 2 nodes, and none is cordoned, faulty or lost."]


def test_each_node_that_is_out_of_order_is_named_once_with_its_fix(cluster):
    cluster.add_node("cordoned", unschedulable=True)
    cluster.add_node("faulty", unschedulable=True)["metadata"]["annotations"] = {GPU_FAULT: "NvidiaXID79Error"}
    cluster.add_node("lost")["status"]["conditions"] = [condition("Ready", "Unknown", message="Kubelet stopped.")]
    cluster.add_node("unwatched")["status"]["conditions"].append(condition(GPU_CONDITION, False, reason="DCGMError"))
    cluster.now = START + 300
    cordoned, faulty, lost, unwatched = run(nodes.check_nodes, cluster)
    assert "`kubectl uncordon cordoned`" in cordoned
    assert "GPU fault (NvidiaXID79Error)" in faulty and "uncordon" not in faulty
    assert "lost is not ready, and has been for 5 minutes (Kubelet stopped)" in lost
    assert "unwatched still takes jobs" in unwatched and "DCGMError" in unwatched


def test_jobs_that_run_have_ended_or_have_not_waited_long_are_not_stuck(cluster):
    cluster.fill("vision", "vision", "language", "language")
    cluster.submit("ended")["status"] = {"conditions": [condition("Finished")]}
    cluster.submit("out-of-time")["spec"]["active"] = False
    evicted, restarted = cluster.submit("evicted"), cluster.start("restarted", "vision", "gpu-0")
    cluster.now += 5 * HOUR
    evicted["status"] = {"conditions": [condition("QuotaReserved", False, at=cluster.now - 60)]}
    restarted["status"]["conditions"].append(condition("PodsReady", False, at=cluster.now - 60))
    cluster.submit("new")
    (finding,) = run(stuck_jobs.check_jobs, cluster)
    assert finding.startswith("No job has waited in a queue for 1 hour")


def test_stuck_jobs_are_explained_and_those_that_hold_room_come_first(cluster):
    cluster.fill("vision", "vision", "language", "language")
    for number in range(5):
        cluster.submit(f"waiting-{number}")
    cluster.now += 3 * HOUR
    starting, leaving = cluster.find("workloads")[:2]
    starting["status"]["conditions"].append(condition("PodsReady", False, at=cluster.now - 1200))
    leaving["status"]["conditions"].append(condition("Evicted", at=cluster.now - 1000))
    first, second, third, *_, rest = run(stuck_jobs.check_jobs, cluster)
    assert "job/vision-gpu-0 has held its room without running for 20 minutes" in first
    assert "job/vision-gpu-1 has kept its room since its eviction for 16 minutes" in second
    assert "job/waiting-0 has waited in its queue for 3 hours" in third and "number 1 in line" in third
    assert "2 more jobs" in rest


def test_only_the_stacks_own_deployments_must_be_ready(cluster):
    for name, namespace in (("log-keeper", "kube-system"), ("theirs", "kube-system"), ("manager", "kueue-system")):
        cluster.add("Deployment", name, namespace)
    keeper, kueue = run(servers.check_servers, cluster)
    assert "kube-system/log-keeper has no ready pod" in keeper and "kueue-system/manager" in kueue


@pytest.mark.parametrize(
    ("succeeded", "failed", "spec", "words"),
    [
        (5, None, {}, ["The newest backup of postgres is 5 hours old."]),
        (5, 29, {}, ["The newest backup of postgres is 5 hours old."]),
        (
            29,
            5,
            {},
            ["error", "29 hours old. The latest run failed.", "logs -l app.kubernetes.io/name=backup-postgres"],
        ),
        (31, None, {}, ["error", "31 hours old. The next one is overdue."]),
        (None, None, {}, ["error", "has no backup yet", "4 days ago"]),
        (5, None, {"suspend": True}, ["error", "is suspended"]),
    ],
)
def test_a_backups_age_is_given_in_any_case(cluster, succeeded, failed, spec, words):
    """`succeeded` and `failed` are hours ago."""
    cron_job = cluster.add("CronJob", "backup-postgres", "ml-platform", spec=spec)
    cluster.now += 100 * HOUR
    if succeeded:
        cron_job["status"] = {"lastSuccessfulTime": format_time(cluster.now - succeeded * HOUR)}
    if failed:
        metadata = cluster.add("Job", "run", "ml-platform", status={"conditions": [condition("Failed")]})["metadata"]
        metadata["labels"] = {NAME_LABEL: "backup-postgres"}
        metadata["creationTimestamp"] = format_time(cluster.now - failed * HOUR)
    (finding,) = (each for each in run(backups.check_backups, cluster, plan()) if "postgres" in each)
    assert finding.startswith(words[0]) and all(word in finding for word in words)


def test_only_the_stacks_own_rds_database_is_reported():
    def database(name, vpc, minutes):
        restorable = {"LatestRestorableTime": datetime.now(UTC) - timedelta(minutes=minutes)} if minutes else {}
        return {"DBInstanceIdentifier": name, "DBName": "mlflow", "DBSubnetGroup": {"VpcId": vpc}} | restorable

    found = [database("a", "own", 4), database("b", "own", 200), database("c", "own", 0), database("d", "other", 0)]
    cluster = {"resourcesVpcConfig": {"vpcId": "own"}}
    account = SimpleNamespace(find_eks_cluster=lambda name: cluster, list_all=lambda *_, **__: found)
    fresh, old, without = backups.check_databases(plan(mlflow={"database": {"type": "rds"}}), account)
    assert fresh == "RDS can restore the database a to 4 minutes ago."
    assert "3 hours ago" in old.message and "no backup" in without.message


def alert(name, severity, **status):
    labels = {"alertname": name, "severity": severity}
    return {"labels": labels, "annotations": {}, "startsAt": format_time(START), "status": status}


def test_no_alerts_are_good_news_only_with_the_heartbeat():
    now, heartbeat = datetime.fromtimestamp(START + 600, UTC), alert("Heartbeat", "none")
    assert list(alerts.describe_alerts([heartbeat], now)) == ["No alert is firing."]
    (deaf,) = alerts.describe_alerts([], now)
    assert "has not heard from Prometheus" in deaf.message
    firing = [heartbeat, alert("A", "critical"), alert("B", "warning"), alert("C", "critical", silencedBy=["id"])]
    critical, warning, silenced = alerts.describe_alerts(firing, now)
    assert (critical.severity, warning.severity) == ("error", "warning")
    assert silenced == "The alert C has fired for 10 minutes. Someone has silenced the alert."


def test_a_check_that_is_refused_is_not_passed_and_does_not_stop_the_others(cluster):
    class WithoutNodes(FakeKubectl):
        def get(self, kinds, *selection, **options):
            if kinds == "nodes":
                raise ForbiddenError("nodes is forbidden")
            return super().get(kinds, *selection, **options)

    said = "\n".join(map(str, lab.examine(cluster.plan, WithoutNodes(cluster))))
    assert "The nodes were not checked. nodes is forbidden" in said and "No job has waited" in said
