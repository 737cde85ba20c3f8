"""One stack, whose first `up` is killed twice and refused by AWS once, and then its backups. The tests run in order."""

import json
import os
import signal
import subprocess
from contextlib import suppress

import psutil
import pytest
from kubernetes import client

from sandbox import inventory, lifecycle
from sandbox.aws.control import set_faults
from sandbox.errors import SandboxError
from sandbox.nodes.volumes import volume_folder
from sandbox.stack import PARALLEL, Stack
from sandbox.waiting import wait_for
from tests import manual
from tests.e2e.jobs import wait_until_complete

STACK_FILE = {
    "config": {
        "aws:region": "us-west-2",
        "ml-platform:protectData": False,
        "ml-platform:nodeGroups": {
            "core": {"instanceType": "m6i.2xlarge", "min": 2, "max": 2, "system": True},
            "cpu": {"instanceType": "m6i.large", "max": 1},
        },
        "ml-platform:queues": {},
        "ml-platform:mlflow": {"enabled": False},
        # Leap days only, so that no scheduled backup joins the test's own.
        "ml-platform:backups": {"schedule": "0 3 29 2 *"},
    }
}
SECONDS = 900
(MEND_LOCAL_STATE,) = [line for line in manual.commands("docs/troubleshooting.md") if ".attrs" in line]
BACK_UP, RESTORE = (
    "\n".join(line for line in manual.commands("docs/data.md") if job in line)
    for job in ("backup-files-now", "restore-files-latest")
)


class Interrupted(Stack):
    def __init__(self, sandbox):
        self.empty = inventory.aws_resources(sandbox)
        self.seen_passwords = {}
        super().__init__(sandbox, STACK_FILE)

    def run(self, program, *arguments):
        command = [self.sandbox.bin / program, *arguments]
        return subprocess.run(command, env=self.sandbox.env(), capture_output=True, text=True, check=False)

    def kill_up_when(self, what, condition):
        """Unlike `up`, this saves the state at each step, as Pulumi does for a user."""
        command = [self.sandbox.bin / "pulumi", "up", "--non-interactive", "--yes", "--skip-preview", PARALLEL]
        with (self.sandbox.logs / "pulumi.log").open("a") as log:
            up = psutil.Popen(command, env=self.sandbox.env(), stdout=log, stderr=log, process_group=0)
        wait_for(what, lambda: up.poll() is not None or condition(), SECONDS)
        assert up.poll() is None, (self.sandbox.logs / "pulumi.log").read_text()[-4000:]
        # Each plugin has a process group of its own. A lost machine takes them too.
        plugins = up.children(recursive=True)
        os.killpg(up.pid, signal.SIGKILL)
        for plugin in plugins:
            with suppress(psutil.NoSuchProcess):
                plugin.kill()
        up.wait()
        manual.run(MEND_LOCAL_STATE, self.sandbox.env())
        self.seen_passwords = self.passwords() | self.seen_passwords

    def recover(self):
        self.pulumi("cancel", "--yes")
        done = self.run("ml-platform", "recover")
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def passwords(self):
        state = json.loads(self.run("pulumi", "stack", "export", "--show-secrets").stdout)["deployment"]["resources"]
        return {each["urn"]: each["outputs"]["result"] for each in state if each["type"].endswith(":RandomPassword")}


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with lifecycle.running(tmp_path_factory.mktemp("interrupted")) as sandbox:
        yield Interrupted(sandbox)


def test_a_cluster_that_a_killed_up_had_asked_for_is_taken_into_the_stack(stack):
    eks = stack.sandbox.aws("eks")
    set_faults(stack.sandbox, {"POST /clusters": "hang"})
    stack.kill_up_when("the cluster", lambda: eks.list_clusters()["clusters"])
    set_faults(stack.sandbox, {})

    locked = stack.run("ml-platform", "recover")
    assert locked.returncode == 1
    assert "pulumi cancel" in locked.stderr
    assert "aws:eks/cluster:Cluster" in stack.recover()


def test_the_state_is_whole_after_a_kill_while_it_was_being_saved(stack):
    saved = stack.pulumi("stack", "export")
    # The local backend renames the state into place, but rewrites this file where it is.
    (attributes,) = stack.sandbox.home.glob(".pulumi/stacks/*/dev.json.attrs")
    attributes.write_text("")
    with pytest.raises(SandboxError, match="failed to load checkpoint: EOF"):
        stack.pulumi("cancel", "--yes")
    manual.run(MEND_LOCAL_STATE, stack.sandbox.env())
    assert stack.pulumi("stack", "export") == saved


def test_an_error_from_aws_stops_the_up(stack):
    set_faults(stack.sandbox, {"POST /clusters/[^/]+/node-groups": "ResourceLimitExceededException"})
    with pytest.raises(SandboxError, match="ResourceLimitExceededException"):
        stack.up("--skip-preview")
    set_faults(stack.sandbox, {})


def test_an_up_killed_while_helm_installs_finishes_with_the_same_secrets(stack):
    core = client.CoreV1Api(stack.sandbox.kubernetes())
    installing = "owner=helm,name=kueue,status=pending-install"
    stack.kill_up_when("Helm", lambda: core.list_secret_for_all_namespaces(label_selector=installing).items)
    assert "sh.helm.release.v1.kueue" in stack.recover()

    stack.up("--skip-preview")
    assert stack.seen_passwords
    assert stack.seen_passwords.items() <= stack.passwords().items()
    assert "unchanged" in stack.preview("--refresh", "--expect-no-changes")


def test_files_go_to_the_bucket_and_come_back_by_the_documented_commands(stack):
    core = client.CoreV1Api(stack.sandbox.kubernetes())
    claim = core.read_namespaced_persistent_volume_claim("clearml-files", "ml-platform")
    handle = core.read_persistent_volume(claim.spec.volume_name).spec.csi.volume_handle
    model = volume_folder(stack.sandbox, {"csi": {"volumeHandle": handle}}, node="") / "model.bin"
    model.parent.mkdir(parents=True, exist_ok=True)
    model.write_bytes(weights := os.urandom(100_000))

    env = stack.sandbox.env()
    manual.run(BACK_UP, env)
    wait_until_complete(stack.sandbox, "ml-platform", "backup-files-now", SECONDS)
    bucket = stack.outputs()["backupBucket"]
    assert stack.sandbox.aws("s3").list_objects_v2(Bucket=bucket, Prefix="files/snapshots/")["KeyCount"] == 1

    model.unlink()
    assert "Nothing was restored" in manual.run(RESTORE.replace("-latest", "-yesterday"), env)
    assert not model.exists()
    assert manual.run(RESTORE, env).splitlines()[-1].startswith("Restored")
    assert model.read_bytes() == weights
    nodes = {
        pod.spec.node_name for pod in core.list_namespaced_pod("ml-platform").items if "files" in pod.metadata.name
    }
    assert len(nodes) == 1


def test_destroy_leaves_nothing_that_bills_of_the_killed_runs_or_the_backups(stack):
    stack.destroy("--skip-preview")
    left = inventory.aws_resources(stack.sandbox) - stack.empty
    # `recover` leaves a spare of these kinds alone. They are free, a bucket so long as it is empty.
    free = ("iam roles", "ec2 launch_templates", "elbv2 target_groups", "s3 buckets")
    assert {each for each in left if not each.startswith(free)} == set()
    for bucket in (each.rpartition(" ")[2] for each in left if each.startswith("s3 buckets")):
        assert stack.sandbox.aws("s3").list_objects_v2(Bucket=bucket)["KeyCount"] == 0
    core = client.CoreV1Api(stack.sandbox.kubernetes())
    wait_for("the volumes to go", lambda: not core.list_persistent_volume().items)
