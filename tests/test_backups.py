"""What `backups` makes. tests/e2e/test_backups.py runs the jobs."""

import json

import pytest

from ml_platform.diff import changes
from ml_platform.manifests import pod_security
from ml_platform.plan.change import Kind
from ml_platform.plan.costs import costs
from tests.stacks import NO_SERVICES, Graph, errors, plan, settings, shipped

ON = {"enabled": True}
NFS = {"storage": {"type": "nfs", "server": "nfs.example.com", "path": "/backups"}}


def jobs(**changed):
    return {job.name: job.pod for job in plan(**changed).backups.workloads}


def test_each_store_in_the_cluster_has_a_schedule_and_a_restore_that_never_runs_by_itself():
    made = {each["inputs"]["metadata"]["name"]: each["inputs"]["spec"] for each in shipped("backups").all("CronJob")}
    for store in ("mongodb", "elasticsearch", "files", "postgres", "usage"):
        backup, restore = made.pop(f"backup-{store}"), made.pop(f"restore-{store}")
        assert (backup["schedule"], backup.get("suspend"), restore["suspend"]) == ("0 3,15 * * *", None, True)
    assert not made


def test_stores_elsewhere_are_left_to_their_owners():
    external = {"elasticsearch": {"external": {"host": "search.example.com"}}}
    found = jobs(backups=ON, clearml=external, mlflow={"database": {"type": "rds"}})
    assert {name.partition("-")[2] for name in found} == {"mongodb", "files", "usage"}


def test_backups_do_not_follow_protection():
    assert plan(protectData=False).backups
    assert plan(backups={"keepDays": 3, "enabled": False}).backups is None


def test_each_job_passes_its_stores_network_policy():
    graph = shipped("backups")
    admitted = set()
    for policy in graph.all("NetworkPolicy"):
        spec = policy["inputs"]["spec"]
        for store in spec["podSelector"].get("matchLabels", {}).values():
            (names,) = spec["ingress"][0]["from"][0]["podSelector"]["matchExpressions"]
            admitted |= {(name, store) for name in names["values"]}
    needed = {
        (pod["metadata"]["labels"]["app.kubernetes.io/name"], variable["value"].partition(".")[0])
        for pod, _, _ in graph.pods
        for variable in pod["spec"]["containers"][0].get("env", [])
        if variable["name"] == "STORE_HOST"
    }
    assert len(needed) == 6
    assert needed <= admitted


@pytest.mark.parametrize("backups", [ON, NFS])
def test_the_jobs_keep_the_namespace_restricted(backups):
    assert pod_security.level(jobs(backups=backups).values()) == "restricted"


def test_a_job_that_shares_a_volume_runs_where_and_as_whom_its_server_does():
    theirs = {
        "tolerations": [{"key": "disks", "operator": "Exists"}],
        "securityContext": {"runAsUser": 7, "fsGroup": 8},
    }
    planned = plan(backups=ON, clearml={"files": {"podSpec": theirs}})
    server = planned.services["clearml"].files.pod
    (job,) = (each.pod["spec"] for each in planned.backups.workloads if each.name == "backup-files")
    for key in ("tolerations", "nodeSelector", "securityContext"):
        assert job[key] == server["spec"][key]
    (term,) = job["affinity"]["podAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"]
    assert term["labelSelector"]["matchLabels"].items() <= server["metadata"]["labels"].items()


def test_another_stacks_bucket_is_only_read_and_only_by_restores():
    graph = shipped("backups")
    locations = graph.objects["ConfigMap", "ml-platform", "backups"]["inputs"]["data"]
    assert locations["backup"].endswith(graph.outputs["backupBucket"])
    other = locations["restore"].rpartition("/")[2]
    assert other.startswith("ml-platform-old")
    statements = json.loads(graph.one("RolePolicy", "backups")["inputs"]["policy"])["Statement"]
    allowed = {action for each in statements if other in json.dumps(each["Resource"]) for action in each["Action"]}
    assert allowed == {"s3:ListBucket", "s3:GetObject"}


def test_a_stack_with_no_store_has_no_bucket_of_backups():
    graph = Graph(settings(**NO_SERVICES))
    assert [bucket["name"] for bucket in graph.all("Bucket")] == ["team-default"]
    assert not graph.all("CronJob")


def test_a_setting_that_some_jobs_cannot_follow_is_a_warning():
    def warned(**changed):
        found = plan(backups={"podSpec": {"securityContext": {"runAsUser": 7}}}, **changed).problems
        return [problem.path for problem in found if problem.path[0] == "backups"]

    assert warned() == [("backups", "podSpec", "securityContext")]
    assert warned(clearml={"enabled": False}, monitoring={"enabled": False}) == []


def test_on_nfs_there_is_no_bucket_or_role():
    graph = Graph(settings(backups=NFS))
    assert graph.all("CronJob")
    assert not [each for each in graph.all("Bucket", "Role") if each["name"] == "backups"]


@pytest.mark.parametrize(
    "schedule", ["*/15 * * * *", "0 3 * * MON-fri", "@daily", "0 0 29 2 *", "0 0 31 2 mon", "5,35 0-23/2 1 jan,7 0"]
)
def test_cron_schedules_are_accepted(schedule):
    assert plan(backups={"schedule": schedule}).backups


@pytest.mark.parametrize(
    "schedule",
    [
        "daily",
        "0 0 31 2 *",
        "0 0 31 4,jun ?",
        "0 3 * *",
        "0 24 * * *",
        "0 3 * * 7",
        "*/0 * * * *",
        "9-3 * * * *",
        "TZ=UTC 0 3 * * *",
    ],
)
def test_a_schedule_that_kubernetes_would_refuse_or_never_run_is_refused(schedule):
    assert errors(backups={"schedule": schedule}).keys() == {"backups.schedule"}


def test_mistakes_in_the_storage_are_refused():
    assert errors(backups={"storage": {"type": "nfs", "path": "/x"}}).keys() == {"backups.storage"}
    assert errors(backups=NFS | {"restoreFrom": "old-bucket"}).keys() == {"backups.restoreFrom"}


def test_rds_keeps_its_own_backups_and_a_last_snapshot_unless_the_stack_is_a_trial():
    def instance(**changed):
        return Graph(settings(mlflow={"database": {"type": "rds"}}, **changed)).one("Instance", "mlflow")["inputs"]

    kept = instance(backups={"keepDays": 90})
    assert (kept["backupRetentionPeriod"], kept["skipFinalSnapshot"]) == (35, False)
    assert kept["finalSnapshotIdentifier"]
    assert instance(protectData=False, backups={"enabled": False})["skipFinalSnapshot"]


def test_the_volume_for_snapshots_is_counted():
    def volumes(**changed):
        (cost,) = (each.idle for each in costs(plan(prices={"volume": 1}, **changed)) if "volumes" in each.item)
        return cost

    assert volumes() - volumes(backups={"enabled": False}) == 50


@pytest.mark.parametrize(
    ("after", "loses"),
    [({"enabled": False}, False), ({}, False), (NFS, False), ({"keepDays": 2}, True), ({"keepDays": 20}, False)],
)
def test_diff_says_when_backups_are_lost(after, loses):
    found = changes(plan(backups=ON), plan(backups=after))
    assert any(change.kind == Kind.DATA and "backup" in change.text.lower() for change in found) == loses
