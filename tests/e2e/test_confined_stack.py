"""A deployed stack whose containers are confined. Each task runs its pod's whole command, in a minimal Debian root."""

import json
import re
import shutil

import pytest

from sandbox import lifecycle
from sandbox.local_processes import clearml
from sandbox.stack import Stack, read_stack_file
from sandbox.state import CHECKOUT
from sandbox.waiting import wait_for
from tests.e2e import confinement
from tests.e2e.member import Member
from tests.e2e.researcher import PATIENCE, ClearmlUser, MlflowUser, get, run_python
from tests.e2e.test_tasks import Cluster

DATASETS = "example-datasets"
USER_BY_QUEUE = {"as-root": 0, "as-1000": 1000}
SETTINGS = {
    "teams": {"vision": {"datasets": [f"{DATASETS}/images"]}},
    "queues": {
        "as-root": {"nodeGroup": "gpu"},
        "as-1000": {"nodeGroup": "gpu", "podSpec": {"securityContext": {"runAsNonRoot": True, "runAsUser": 1000}}},
    },
    "mlflow": {"storage": {"type": "host", "path": "/artifacts"}},
    "backups": {"keepDays": 1},
}
USES_S3 = f"""
import os, pathlib
from clearml import StorageManager, Task

assert not [name for name in os.environ if "AWS" in name and "KEY" in name]
task = Task.init()
labels = StorageManager.get_local_copy("s3://{DATASETS}/images/labels.txt")
StorageManager.upload_file(labels, f"s3://{{os.environ['TEAM_BUCKET']}}/copies/{{os.getuid()}}.txt")
task.upload_artifact("result", {{"labels": pathlib.Path(labels).read_text()}}, wait_on_upload=True)
"""


class Lab:
    def __init__(self, sandbox):
        stack_file = read_stack_file()
        stack_file["config"] |= {f"ml-platform:{key}": value for key, value in SETTINGS.items()}
        stack = Stack(sandbox, stack_file)
        stack.up()
        stack.connect()
        self.sandbox, self.outputs, self.cluster = sandbox, stack.outputs(), Cluster(sandbox)
        self.clearml = ClearmlUser(self.outputs["clearmlConf"])


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    confinement.skip_unless_possible()
    with lifecycle.running(tmp_path_factory.mktemp("confined"), confine=True) as sandbox:
        yield Lab(sandbox)


@pytest.mark.parametrize("queue", USER_BY_QUEUE)
def test_a_tasks_pod_installs_the_agent_and_runs_the_example(lab, queue, tmp_path):
    lab.clearml.queue(queue)
    (tmp_path / "clearml.conf").write_text(lab.outputs["clearmlConf"])
    shutil.copy(CHECKOUT / "examples/experiment.py", tmp_path)
    printed = run_python(lab.sandbox, clearml.client_bin() / "python", ["experiment.py", queue], tmp_path, {})
    assert "The model: {'weight': 2.96" in printed

    task = re.search(r"Waiting for \S+/(\w{32})/output", printed)[1]
    mlflow = MlflowUser(lab.sandbox, lab.outputs["addresses"]["mlflow"], **lab.outputs["logins"]["mlflow"])
    assert [run["info"]["status"] for run in mlflow.runs_named(task, "first-steps")] == ["FINISHED"]

    (log_file,) = (lab.sandbox.dir / f"pods/team-vision/clearml-id-{task}").iterdir()
    log = log_file.read_text()
    assert re.search(r"Successfully installed .*clearml-agent", log)
    # The GPU would idle through either of these.
    assert not re.search(r"Reading package lists|/etc/apt", log)
    assert "Adding venv into cache" not in log


@pytest.mark.parametrize(("queue", "user"), USER_BY_QUEUE.items())
def test_the_sdk_reads_a_dataset_and_writes_the_teams_bucket_with_the_pods_role(lab, queue, user):
    s3, dataset = lab.sandbox.aws("s3"), {"Bucket": DATASETS}
    if DATASETS not in str(s3.list_buckets()):
        s3.create_bucket(**dataset, CreateBucketConfiguration={"LocationConstraint": lab.sandbox.region})
        s3.put_object(**dataset, Key="images/labels.txt", Body=b"cat dog")

    bucket = lab.outputs["teams"]["vision"]["bucket"]
    task = lab.clearml.enqueue(
        queue,
        USES_S3,
        script={"requirements": {"pip": "boto3\nclearml"}},
        project=lab.clearml.project(),
        output_dest=f"s3://{bucket}/outputs",
    )
    (artifact,) = lab.clearml.wait_for_end(task, "completed")["execution"]["artifacts"]

    assert s3.get_object(Bucket=bucket, Key=f"copies/{user}.txt")["Body"].read() == b"cat dog"
    assert artifact["uri"].startswith(f"s3://{bucket}/outputs/")
    (stored,) = (item for item in s3.list_objects_v2(Bucket=bucket)["Contents"] if task in item["Key"])
    assert json.load(s3.get_object(Bucket=bucket, Key=stored["Key"])["Body"]) == {"labels": "cat dog"}


def test_submit_and_shell_work_for_a_user_who_is_not_root(lab, tmp_path):
    member = Member(lab.sandbox, tmp_path)
    (member.folder / "requirements.txt").write_text("psutil\n")
    (member.folder / "show.py").write_text("import os, psutil; open('made', 'w'); print(os.getuid(), os.getcwd())")
    assert member.run("ml-platform submit -q as-1000 python show.py").stdout.endswith("1000 /ml-platform/code\n")
    done = member.run("ml-platform shell -q as-1000 bash -c 'touch made && echo $UID $PWD'; ml-platform shell --stop")
    assert done.stdout == "1000 /home/researcher\n"


def test_nginx_serves_the_ui_and_passes_on_to_the_api(lab):
    app = lab.outputs["addresses"]["clearmlApp"]
    assert "<!doctype html>" in wait_for(app, lambda: get(f"{app}/projects")).text.lower()
    assert get(f"{app}/api/debug.ping").json()["meta"]["result_code"] == 200


@pytest.mark.parametrize("store", ["files", "postgres"])
def test_a_backup_job_writes_to_s3_with_its_pods_role(lab, store):
    def kubectl(*arguments):
        return lab.cluster.kubectl(*arguments, namespace="ml-platform")

    kubectl("create", "job", store, f"--from=cronjob/backup-{store}")
    ended = wait_for(
        "the job", lambda: kubectl("get", "job", store, "--output=jsonpath={.status.conditions}"), PATIENCE
    )
    assert "Fail" not in ended, kubectl("logs", f"job/{store}")
    s3 = lab.sandbox.aws("s3")
    (bucket,) = (bucket["Name"] for bucket in s3.list_buckets()["Buckets"] if "backups" in bucket["Name"])
    assert [item for item in s3.list_objects_v2(Bucket=bucket)["Contents"] if f"{store}/snapshots/" in item["Key"]]


def test_no_container_has_crashed_for_good(lab):
    """The agents and MLflow's anchor have no probe, so `up` may have seen them between two crashes."""
    pods = lab.cluster.get("pods", "--all-namespaces", "--selector=app.kubernetes.io/part-of=ml-platform")["items"]
    restarts = {
        pod["metadata"]["labels"]["app.kubernetes.io/name"]: pod["status"]["containerStatuses"][0]["restartCount"]
        for pod in pods
        if pod["status"]["phase"] == "Running"
    }
    assert {"capacity-controller": 0, "mlflow-anchor": 0, "agent-as-root": 0}.items() <= restarts.items()
