"""Edits to a deployed stack that touch its data. tests/e2e/test_keeping_data.py makes them with the real engine."""

from copy import copy
from functools import cache

import pulumi
import pytest
import yaml

from ml_platform.config.problems import InvalidStackError
from ml_platform.diff import changes
from ml_platform.plan.change import Kind
from ml_platform.plan.safety.from_plan import facts_of_plan
from ml_platform.plan.safety.volumes import read_volumes, wanted_policy
from ml_platform.stack import at_deployed_version, plan_stack, settings_from_bytes
from tests.deployments import deploy, live_volume
from tests.stacks import NO_SERVICES, ROOT, Graph, errors, plan, settings

HOST = {"mlflow": {"storage": {"type": "host", "path": "/data"}}}
NFS = {"mlflow": {"storage": {"type": "nfs", "server": "nfs.example.com", "path": "/data"}}}
RDS = {"mlflow": {"database": {"type": "rds"}}}
TWO_TEAMS = {"teams": {"vision": {}, "nlp": {}}}
ONE_TEAM = {"teams": {"vision": {}}}
EXISTING = {
    "existingCluster": {"context": "lab", "podIdentity": True},
    "nodeGroups": {name: {"nodeLabel": {"pool": name}} for name in ("core", "gpu")},
    "cluster": {"name": "lab", "zones": None, "admins": None},
}
THROWAWAY = {"protectData": False}


@cache
def _first_deploy(text):
    return Graph(settings(**yaml.safe_load(text)))


def first_deploy(**changed):
    return _first_deploy(yaml.safe_dump(changed))


def core(**edit):
    return {"nodeGroups": {"core": edit}}


def names(graph, *kinds):
    return {resource["name"] for resource in graph.all(*kinds)}


@pytest.fixture
def said(monkeypatch):
    """The program's warnings."""
    warnings = []
    monkeypatch.setattr(pulumi.log, "warn", warnings.append)
    return warnings


def test_with_nothing_set_data_is_protected_and_backed_up():
    graph = Graph(settings_from_bytes((ROOT / "components/cli/template/Pulumi.dev.yaml").read_bytes()))
    claims = [claim for claim in graph.all("PersistentVolumeClaim") if "snapshots" not in claim["name"]]
    assert all(holder["protect"] for holder in (*graph.all("Bucket", "Cluster"), *claims))
    assert {claim["inputs"]["spec"]["storageClassName"] for claim in claims} == {"gp3-retain"}
    assert graph.one("StorageClass", "gp3-retain")["inputs"]["reclaimPolicy"] == "Retain"
    assert len([name for name in names(graph, "CronJob") if "backup-" in name]) == 5


def test_a_backups_section_whose_last_key_is_commented_out_goes_on():
    assert plan(backups=None).backups.config.keep_days == 14


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ({}, RDS, "list `volume/mlflow-postgres` under `leaveData`"),
        (RDS, {}, "list `database/mlflow` under `leaveData`"),
        ({}, NFS, "list `bucket/mlflow` under `leaveData`"),
        (
            NFS,
            {"mlflow": {"storage": NFS["mlflow"]["storage"] | {"subPath": "b"}}},
            "external/nfs.example.com/data/artifacts",
        ),
        ({}, {"clearml": {"elasticsearch": {"external": {"host": "es.example.com"}}}}, "volume/clearml-elasticsearch"),
        ({}, {"ingress": {"tunnelPort": 9000}}, "list `address/files.clearml.localhost:8080` under `leaveData`"),
        ({}, core(zones=["us-west-2b"]), "may be in `us-west-2a`"),
        ({}, {"images": {"postgres": "postgres:18.1"}}, "another major version"),
        ({}, {"cluster": {"zones": ["us-west-2b", "us-west-2c"]}}, "fixes a cluster's zones"),
        ({}, {"cluster": {"name": "other"}}, "would delete the cluster and the data in `volume/"),
        ({}, EXISTING, "would delete the cluster"),
        ({}, THROWAWAY | {"cluster": {"name": "other"}}, "first deploy with `protectData: false`"),
        (HOST, HOST | core(instanceType="m6i.4xlarge"), "by the change to `instanceTypes`"),
        (HOST, HOST | {"tags": {"owner": "lab"}}, "launchTemplate.tagSpecifications"),
        (HOST, {"mlflow": {"enabled": False}}, "list `host/data/artifacts` under `deleteData`"),
        (ONE_TEAM, {"teams": {"vision": {"originalName": "old"}}}, "the objects of team vision"),
        (ONE_TEAM, {"teams": {"images": {"namespace": "team-vision"}}}, "set its `originalName` to `vision`"),
        (THROWAWAY, THROWAWAY | {"clearml": {"files": {"size": "1Gi"}}}, "cannot shrink"),
    ],
)
def test_up_refuses_what_diff_says_it_would_in_the_same_words(old, new, words):
    refused = [change.text for change in changes(plan(**old), plan(**new)) if change.kind is Kind.REFUSED]
    assert words in "\n".join(refused)
    with pytest.raises(InvalidStackError) as stopped:
        deploy(settings(**new), over=first_deploy(**old))
    for problem, line in zip(stopped.value.problems.errors, refused, strict=True):
        assert f"{problem.message} Fix: {problem.fix}" in line


def test_another_aws_account_is_refused():
    with pytest.raises(InvalidStackError, match="account 444455556666, and this login is for 111122223333"):
        deploy(settings(), over=first_deploy(), account="444455556666")
    assert "another account" in str(changes(plan(), plan(**{"aws:profile": "other"})))


def test_a_cluster_whose_version_is_not_pinned_is_not_upgraded():
    unpinned = settings(cluster={"version": None})
    deployed = facts_of_plan(plan(cluster={"version": "1.35"}))
    assert at_deployed_version(plan_stack(unpinned, "test"), deployed).cluster.version == "1.35"
    assert at_deployed_version(plan(), deployed).cluster.version == "1.36"


def test_a_server_that_never_became_ready_can_go_back_to_its_old_image():
    broken = Graph(settings(images={"mongodb": "mongo:9.0"}))
    with pytest.raises(InvalidStackError, match="newer version"):
        deploy(settings(), over=broken)
    broken.one("Deployment", "ml-platform/clearml-mongodb")["initErrors"] = ["Minimum number of live Pods not attained"]
    assert "mongo:8" in str(deploy(settings(), over=broken).one("Deployment", "ml-platform/clearml-mongodb"))


@pytest.mark.parametrize("store", ["mlflow-postgres", "clearml-mongodb"])
def test_a_store_whose_deployment_was_deleted_comes_back_on_its_volume(store):
    refreshed = copy(first_deploy())
    refreshed.resources = [
        found for found in refreshed.resources if not found["urn"].endswith(f"Deployment::ml-platform/{store}")
    ]
    assert f"ml-platform/{store}" in names(deploy(settings(), over=refreshed), "Deployment")


def test_a_removed_teams_bucket_is_kept_until_one_edit_names_it(said):
    kept = deploy(settings(**ONE_TEAM), over=first_deploy(**TWO_TEAMS))
    bucket = first_deploy(**TWO_TEAMS).outputs["teams"]["nlp"]["bucket"]
    assert kept.one("Bucket", "team-nlp")["protect"]
    assert kept.outputs["keptData"] == {"bucket/team-nlp": bucket}
    assert bucket in said[-1]

    named = settings(**ONE_TEAM, deleteData=["bucket/team-nlp"])
    unlocked = deploy(named, over=kept)
    assert {found["name"] for found in unlocked.all("Bucket") if not found["protect"]} == {"team-nlp"}
    assert unlocked.one("Bucket", "team-nlp")["inputs"]["forceDestroy"]
    assert names(deploy(named, over=unlocked), "Bucket") == {"team-vision", "mlflow", "backups"}


def test_a_misspelt_name_deletes_nothing_and_is_pointed_out(said):
    graph = deploy(settings(**ONE_TEAM, deleteData="bucket/team-npl"), over=first_deploy(**TWO_TEAMS))
    assert graph.one("Bucket", "team-nlp")["protect"]
    assert "did you mean `bucket/team-nlp`" in said[-1]


def test_a_renamed_team_keeps_every_resource_but_its_clearml_queues():
    old = first_deploy()
    new = deploy(settings(teams={"vision": {"originalName": "default"}}), over=old)
    gone = {found["urn"] for found in old.resources} - {found["urn"] for found in new.resources}
    assert all("agent-default" in urn or "ml-platform-queue-default" in urn for urn in gone)
    assert new.outputs["teams"]["vision"] == old.outputs["teams"]["default"]
    with pytest.raises(InvalidStackError, match="from `bucket/team-default` to `bucket/team-vision`"):
        deploy(settings(**ONE_TEAM), over=new)


def test_services_that_are_switched_off_keep_their_data_and_remember_its_version():
    off = deploy(settings(**NO_SERVICES), over=first_deploy())
    assert {"bucket/backups", "bucket/mlflow", "volume/mlflow-postgres"} <= off.outputs["keptData"].keys()
    with pytest.raises(InvalidStackError, match="PostgreSQL"):
        deploy(settings(images={"postgres": "postgres:18.1"}), over=deploy(settings(**NO_SERVICES), over=off))
    assert "keptData" not in deploy(settings(), over=off).outputs


def test_leaving_a_store_keeps_the_old_one():
    graph = deploy(settings(leaveData="database/mlflow"), over=first_deploy(**RDS))
    assert graph.one("Instance", "mlflow") == first_deploy(**RDS).one("Instance", "mlflow")
    assert "ml-platform/mlflow-postgres" in names(graph, "Deployment")


def test_a_throwaway_stack_may_change_its_store():
    graph = deploy(settings(**THROWAWAY, **RDS, deleteData="volume/mlflow-postgres"), over=first_deploy(**THROWAWAY))
    assert "ml-platform/mlflow-postgres" not in names(graph, "PersistentVolumeClaim")


@pytest.mark.parametrize(
    ("setting", "name", "words"),
    [
        ("deleteData", "bucket/team-default", "still uses"),
        ("leaveData", "volume/clearml-files", "still uses"),
        ("deleteData", "team-nlp", "bucket/team-vision"),
        ("deleteData", "external/es.example.com", "never deletes"),
    ],
)
def test_a_name_that_cannot_be_given_up_is_an_error(setting, name, words):
    assert words in errors(**{setting: [name]})[f"{setting}[0]"]


def test_a_tasks_ephemeral_volume_goes_with_its_pod():
    claim = {"spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Ti"}}}}
    queue = {"podSpec": {"volumes": [{"name": "big", "ephemeral": {"volumeClaimTemplate": claim}}]}}
    (volume,) = (
        found for found in plan(queues={"big": queue}).queues[0].template["spec"]["volumes"] if found["name"] == "big"
    )
    assert volume["ephemeral"]["volumeClaimTemplate"]["spec"]["storageClassName"] == "gp3"


RETAINED = {"policy": "Retain", "storage_class": "gp3-retain"}


@pytest.mark.parametrize(
    ("volume", "changed", "policy"),
    [
        ({}, {}, "Retain"),
        ({"claim": "team-default/results"}, {}, "Retain"),
        ({"claim": "someone-else/results"}, {}, "Delete"),
        ({"claim": "team-default/job-scratch", "owner": "Pod"} | RETAINED, {}, "Delete"),
        (RETAINED, THROWAWAY, "Delete"),
        ({"policy": "Retain", "storage_class": "their-own"}, THROWAWAY, "Retain"),
        (RETAINED | {"phase": "Released"}, THROWAWAY, "Retain"),
        (RETAINED | {"phase": "Released"}, NO_SERVICES | {"deleteData": "volume/mlflow-postgres"}, "Retain"),
        (RETAINED | {"phase": "Released"}, {"deleteData": "volume/pvc-1"}, "Delete"),
        (RETAINED, NO_SERVICES | {"deleteData": "volume/mlflow-postgres"}, "Delete"),
        ({"claim": "team-gone/results"} | RETAINED, {"deleteData": "volume/pvc-1"}, "Delete"),
    ],
)
def test_the_reclaim_policy_that_up_gives_a_volume(volume, changed, policy):
    (found,) = read_volumes(live_volume(**volume)).volumes
    assert wanted_policy(found, plan(**changed).stack, {"ml-platform", "team-default"}) == policy
