"""A stack from the last release, with data and with nothing set, through its upgrade and the edits that touch data.

The tests run in order. Each `up` skips the preview, so that only the program can stop it.
"""

import json
import re
import subprocess
from contextlib import contextmanager

import pytest
import yaml

from ml_platform.config.parse import deep_merge
from sandbox import inventory, lifecycle
from sandbox.errors import SandboxError
from sandbox.nodes.volumes import volume_folder
from sandbox.stack import Stack
from sandbox.waiting import wait_for
from tests.e2e import released
from tests.e2e.researcher import PATIENCE, MlflowUser
from tests.stacks import RETIRED

ZONES = ["us-west-2a", "us-west-2b"]
SETTINGS = {
    "cluster": {"version": "1.36", "zones": ZONES},
    "nodeGroups": {
        "core": {"instanceType": "m6i.2xlarge", "min": 2, "max": 2, "system": True},
        "cpu": {"instanceType": "m6i.xlarge", "max": 1, "zones": ZONES[:1]},
    },
    "teams": {"vision": {}, "nlp": {}},
    # The released agents cannot start.
    "queues": {},
    "backups": {},
}
TEAMS_CLAIM = """
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: results}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: writer}
spec:
  restartPolicy: Never
  containers:
    - name: main
      image: python:3.13-slim
      command: [python, -c, "import sys; open(sys.argv[1], 'w').write('kept')", /results/file]
      volumeMounts: [{name: results, mountPath: /results}]
  volumes: [{name: results, persistentVolumeClaim: {claimName: results}}]
"""


class Lab:
    def __init__(self, sandbox, release):
        self.sandbox, self.s3, self.settings = sandbox, sandbox.aws("s3"), dict(SETTINGS)
        self.empty = inventory.aws_resources(sandbox)
        self.stack = Stack(sandbox, self.file({}))
        released.up(self.stack, release)
        self.stack.connect()
        self.first_outputs = self.stack.outputs()
        self.buckets = [bucket["Name"] for bucket in self.s3.list_buckets()["Buckets"]]
        for bucket in self.buckets:
            self.s3.put_object(Bucket=bucket, Key="object", Body=b"kept")
        mlflow = self.mlflow()
        experiment = mlflow.call("POST", "mlflow/experiments/create", json={"name": "early"}).json()
        mlflow.call("POST", "mlflow/runs/create", json=experiment | {"run_name": "first"}).raise_for_status()
        self.kubectl("create", "--filename=-", "--namespace=team-nlp", given=TEAMS_CLAIM)
        self.kubectl(
            "wait", "pod/writer", "--namespace=team-nlp", "--for=jsonpath={.status.phase}=Succeeded", "--timeout=600s"
        )

    def file(self, edit):
        settings = deep_merge(self.settings, edit)
        return {
            "config": {"aws:region": "us-west-2"} | {f"ml-platform:{key}": value for key, value in settings.items()}
        }

    def up(self, *flags, **replaced):
        self.settings |= replaced
        self.stack.configure(self.file({}))
        return self.stack.up("--skip-preview", *flags)

    def kubectl(self, *arguments, given=None):
        done = subprocess.run(
            ["kubectl", *arguments], env=self.sandbox.env(), input=given, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def volumes(self):
        """By the name of the claim that each has, or had."""
        found = json.loads(self.kubectl("get", "persistentvolumes", "--output=json"))["items"]
        return {volume["spec"]["claimRef"]["name"]: volume for volume in found}

    def resources(self):
        """Each resource's ID and inputs, by URN."""
        state = json.loads(self.stack.pulumi("stack", "export"))["deployment"]["resources"]
        return {found["urn"]: (found["id"], found.get("modified")) for found in state if found.get("id")}

    def mlflow(self):
        outputs = self.stack.outputs()
        user = MlflowUser(self.sandbox, outputs["addresses"]["mlflow"], **outputs["logins"]["mlflow"])
        assert user.status() == 200
        return user

    def assert_data_is_readable(self):
        assert len(self.buckets) >= 3
        for bucket in self.buckets:
            assert self.s3.get_object(Bucket=bucket, Key="object")["Body"].read() == b"kept"
        assert len(self.mlflow().runs_named("first", "early")) == 1


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    release = released.archive()
    with lifecycle.running(tmp_path_factory.mktemp("keeping-data")) as sandbox:
        yield Lab(sandbox, release)


@contextmanager
def kubectl_that_fails_once(sandbox):
    """As when the run itself is the one that gives its user access to the cluster."""
    link, marker = sandbox.bin / "kubectl", sandbox.dir / "kubectl-has-failed"
    real = link.readlink()
    link.unlink()
    link.write_text(f'#!/bin/sh\n[ -e "{marker}" ] && exec "{real}" "$@"\n: > "{marker}"\nexit 1\n')
    link.chmod(0o755)
    try:
        yield
    finally:
        link.unlink()
        link.symlink_to(real)


def assert_is_stopped(lab, words):
    before = lab.resources()
    with pytest.raises(SandboxError, match=f"(?s)nothing was changed.*{words}") as stopped:
        lab.stack.up("--skip-preview")
    assert "Traceback" not in str(stopped.value)
    assert lab.resources() == before
    lab.assert_data_is_readable()


def test_the_first_up_after_the_release_stops_each_edit_that_would_strand_or_swap_data(lab):
    (zone,) = lab.volumes()["mlflow-postgres"]["spec"]["nodeAffinity"]["required"]["nodeSelectorTerms"][0][
        "matchExpressions"
    ][0]["values"]
    edit = {
        "nodeGroups": {"core": {"zones": [other for other in ZONES if other != zone]}},
        "images": {"postgres": "postgres:18.1"},
        "cluster": {"zones": [*ZONES, "us-west-2c"]},
        "mlflow": {"storage": {"type": "nfs", "server": "nfs.example.com", "path": "/exports"}},
        "clearml": {"elasticsearch": {"external": {"host": "es.example.com"}}},
    }
    lab.stack.configure(lab.file(edit))
    refusals = [
        "list `volume/clearml-elasticsearch` under `leaveData`",
        "list `bucket/mlflow` under `leaveData`",
        "fixes a cluster's zones",
        f"`volume/mlflow-postgres` is in `{zone}`",
        "another major version",
    ]
    assert_is_stopped(lab, ".*".join(refusals))


def test_adding_an_existing_cluster_does_not_delete_the_stacks_own(lab):
    existing = {
        "existingCluster": {"context": "other", "podIdentity": True},
        "nodeGroups": {name: {"nodeLabel": {"pool": name}} for name in ("core", "cpu")},
        "cluster": {"name": "other", "zones": None},
    }
    lab.stack.configure(lab.file(existing))
    assert_is_stopped(lab, "would delete the cluster")


def test_a_pod_spec_does_not_replace_the_databases_disk(lab):
    pod_spec = {"volumes": [{"name": "data", "emptyDir": {}}]}
    lab.stack.configure(lab.file({"mlflow": {"database": {"podSpec": pod_spec}}}))
    assert_is_stopped(lab, "cannot replace that volume")


def test_a_login_to_another_account_is_stopped(lab):
    lab.stack.configure(lab.file({}))
    file = lab.sandbox.project / "Pulumi.dev.yaml"
    content = yaml.safe_load(file.read_text())
    content["config"]["aws:assumeRoles"] = [{"roleArn": "arn:aws:iam::444455556666:role/deployer"}]
    file.write_text(yaml.safe_dump(content))
    assert_is_stopped(lab, "this login is for 444455556666")


def test_the_upgrade_replaces_nothing_and_its_next_preview_is_empty(lab):
    before = {identifier for urn, (identifier, _) in lab.resources().items() if not RETIRED.search(urn)}
    printed = lab.up()
    assert "replace" not in printed[printed.rindex("Resources:") :]
    assert before <= {identifier for identifier, _ in lab.resources().values()}
    lab.assert_data_is_readable()
    assert lab.first_outputs["logins"].items() <= lab.stack.outputs()["logins"].items()
    lab.stack.preview("--expect-no-changes")


def test_a_volume_outlives_kubectl_delete_of_its_claim_and_the_manuals_step_brings_it_back(lab):
    name = lab.volumes()["mlflow-postgres"]["metadata"]["name"]
    lab.kubectl("delete", "deployment/mlflow-postgres", "pvc/mlflow-postgres", "--namespace=ml-platform")
    lab.kubectl("wait", f"persistentvolume/{name}", "--for=jsonpath={.status.phase}=Released")

    with pytest.raises(SandboxError, match="has lost its claim") as stopped:
        lab.up("--refresh")
    with kubectl_that_fails_once(lab.sandbox), pytest.raises(SandboxError) as stopped_late:
        lab.up()
    assert re.search("(?s)Nothing in the cluster was changed.*has lost its claim", str(stopped_late.value))
    assert "Traceback" not in str(stopped_late.value)
    assert "mlflow-postgres" not in lab.kubectl("get", "persistentvolumeclaims", "--namespace=ml-platform")

    command = re.search(r"`(kubectl patch .*?)`", str(stopped.value))[1]
    subprocess.run(command, shell=True, env=lab.sandbox.env(), check=True)
    lab.up("--refresh")
    assert lab.volumes()["mlflow-postgres"]["metadata"]["name"] == name
    wait_for(
        "MLflow to reconnect", lambda: lab.mlflow().call("GET", "mlflow/experiments/get?experiment_id=0").ok, PATIENCE
    )
    lab.assert_data_is_readable()


def test_removing_and_renaming_teams_and_switching_off_backups_and_mlflow_keep_their_data(lab):
    teams = {"images": {"originalName": "vision"}}
    printed = lab.up(teams=teams, backups={"enabled": False}, mlflow={"enabled": False})

    outputs, first = lab.stack.outputs(), lab.first_outputs
    assert outputs["teams"] == {"images": first["teams"]["vision"]}
    assert outputs["keptData"]["bucket/team-nlp"] == first["teams"]["nlp"]["bucket"]
    assert outputs["keptData"]["bucket/backups"] == first["backupBucket"]
    assert first["teams"]["nlp"]["bucket"] in printed
    teams_volume = lab.volumes()["results"]
    assert teams_volume["metadata"]["name"] in printed
    assert (volume_folder(lab.sandbox, teams_volume["spec"], node="") / "file").read_text() == "kept"


def test_one_edit_deletes_the_data_that_it_names_and_no_other(lab):
    named = ["bucket/team-nlp", f"volume/{lab.volumes()['results']['metadata']['name']}"]
    assert "once more" in lab.up(deleteData=named, mlflow={"enabled": True})
    lab.up(backups={"keepDays": 7}, teams={})

    bucket = lab.first_outputs["teams"]["nlp"]["bucket"]
    lab.buckets.remove(bucket)
    assert bucket not in str(lab.s3.list_buckets())
    assert "results" not in lab.volumes()
    lab.assert_data_is_readable()


def test_adding_a_first_team_and_commenting_out_the_last_key_of_backups_keep_their_buckets(lab):
    bucket = lab.stack.outputs()["teams"]["default"]["bucket"]
    lab.s3.put_object(Bucket=bucket, Key="object", Body=b"kept")
    lab.buckets.append(bucket)
    printed = lab.up(teams={"speech": {}}, backups=None)

    outputs = lab.stack.outputs()
    assert outputs["keptData"]["bucket/team-default"] == bucket
    assert bucket in printed
    assert outputs["backupBucket"] == lab.first_outputs["backupBucket"]
    assert "backup-postgres" in lab.kubectl("get", "cronjobs", "--namespace=ml-platform")
    lab.assert_data_is_readable()


def test_a_deliberate_destroy_leaves_nothing(lab):
    with pytest.raises(SandboxError, match="protectData"):
        lab.stack.destroy("--skip-preview")
    lab.up(protectData=False)
    folders = [volume_folder(lab.sandbox, volume["spec"], node="") for volume in lab.volumes().values()]
    assert any(folder.exists() for folder in folders)
    lab.stack.destroy("--skip-preview")
    assert inventory.aws_resources(lab.sandbox) == lab.empty
    assert not any(folder.exists() for folder in folders)
