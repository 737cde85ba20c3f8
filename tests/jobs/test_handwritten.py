"""What `ml-platform submit --file` adds to a manifest."""

import pytest
import yaml
from kubernetes_validate import validate

from ml_platform.errors import UsageError
from ml_platform.jobs.handwritten import fill_in, read_manifests
from ml_platform.manifests.names import OWNER_ANNOTATION, QUEUE_LABEL
from tests.jobs.queues import sized
from tests.stacks import ROOT, plan

STACK = {"filesystems": {"data": {}}, "teams": {"a": {"mounts": ["data"]}}}
CONTAINER = {"name": "main", "image": "trainer:1"}


def job(**spec):
    template = {"spec": {"restartPolicy": "OnFailure", "containers": [CONTAINER]} | spec}
    return {"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "own"}, "spec": {"template": template}}


def filled(manifest):
    result = fill_in(manifest, sized(plan(**STACK)), submission="own-a1", owner="me")
    validate(result, "1.36", strict=True)
    return result


def test_what_the_manifest_sets_wins_and_its_variables_can_use_the_teams():
    own = {
        "env": [{"name": "MLFLOW_TRACKING_URI", "value": "mine"}, {"name": "OUT", "value": "$(TEAM_BUCKET)"}],
        "volumeMounts": [{"name": "mine", "mountPath": "/dev/shm"}],
    }
    written = job(containers=[CONTAINER | own], volumes=[{"name": "mine", "emptyDir": {}}], nodeSelector={"a": "b"})
    spec = filled(written)["spec"]["template"]["spec"]
    (container,) = spec["containers"]
    names = [variable["name"] for variable in container["env"]]
    assert (container["env"][-2:], len(names), "TEAM_BUCKET" in names) == (own["env"], len(set(names)), True)
    mounts = {mount["mountPath"]: mount["name"] for mount in container["volumeMounts"]}
    assert (mounts["/dev/shm"], "/mnt/data" in mounts) == ("mine", True)
    assert (spec["nodeSelector"], spec["restartPolicy"], spec["serviceAccountName"]) == (
        {"a": "b"},
        "OnFailure",
        "task",
    )
    assert "resources" not in container


def test_a_cron_jobs_jobs_get_the_queue_and_the_owner():
    spec = {"schedule": "@daily", "jobTemplate": {"spec": job()["spec"]}}
    metadata = filled(job() | {"kind": "CronJob", "spec": spec})["spec"]["jobTemplate"]["metadata"]
    assert (metadata["labels"][QUEUE_LABEL], metadata["annotations"][OWNER_ANNOTATION]) == ("gpu", "me")


def test_the_shipped_torchrun_job_stays_valid():
    assert [filled(each)["kind"] for each in read_manifests(ROOT / "examples/jobs/torchrun.yaml")] == [
        "Job",
        "Service",
        "ConfigMap",
    ]


def test_another_namespace_is_refused():
    with pytest.raises(UsageError, match="is for the namespace team-b"):
        filled(job() | {"metadata": {"name": "own", "namespace": "team-b"}})


def test_a_list_from_kubectl_reads_as_its_items(tmp_path):
    (tmp_path / "job.yaml").write_text(yaml.safe_dump({"apiVersion": "v1", "kind": "List", "items": [job()]}))
    assert read_manifests(tmp_path / "job.yaml") == [job()]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_reads_the_same(encoding, tmp_path):
    (tmp_path / "job.yaml").write_text(f"---\n{yaml.safe_dump(job())}---\n", encoding=encoding, newline="\r\n")
    assert read_manifests(tmp_path / "job.yaml") == [job()]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "has no Job"),
        (b"print('hello')", "It must be a map"),
        (b"a:\n\tb: 1", "Line 2: The line is indented with a tab"),
        (b"# caf\xe9", "not valid YAML"),
        (b"&a {apiVersion: v1, kind: Pod, metadata: {}, spec: [*a]}", "not valid YAML"),
        (yaml.safe_dump(job(containers=[CONTAINER | {"env": "A=1"}])).encode(), "spec.containers.0.env"),
        (b"#" * (2**20 + 1), "1 MiB"),
    ],
    ids=range(7),
)
def test_any_other_file_gets_a_message_with_its_path(content, said, tmp_path):
    (tmp_path / "job.yaml").write_bytes(content)
    with pytest.raises(UsageError, match=f"(?s)job.yaml.*{said}"):
        read_manifests(tmp_path / "job.yaml")
