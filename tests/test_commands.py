"""`check` and `render`, run as a user would: no credentials, no passphrase, no home."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.stacks import SHIPPED

BAD = """\
config:
  aws:region: us-west-2
  ml-platform:nodeGroups:
    core: {instanceType: m6i.2xlarge, max: 2, system: true, diskSize: 100m}
    cpu: {instanceTyp: m6i.xlarge, max: 2}
    gpu: {instanceType: g5.xlarge, min: 3, max: 2}
  ml-platform:queues:
    train: {nodeGroup: gpu, resources: {gpu: 2}}
"""


def run(*arguments):
    command = [Path(sys.executable).with_name("ml-platform"), *arguments]
    env = {"AWS_EC2_METADATA_DISABLED": "true", "AWS_ENDPOINT_URL": "http://127.0.0.1:1"}
    return subprocess.run(command, env=env, capture_output=True, text=True)


def test_check_says_what_the_dev_stack_gives():
    result = run("check", SHIPPED["dev"])
    assert result.returncode == 0
    assert "g5.xlarge" in result.stdout


def test_render_writes_the_resources_and_their_kubernetes_objects(tmp_path):
    assert run("render", SHIPPED["dev"], "--out", tmp_path).returncode == 0
    resources = json.loads((tmp_path / "resources.json").read_text())
    assert all({"urn", "type", "name", "inputs", "dependencies"} <= each.keys() for each in resources)
    objects = [each for file in tmp_path.glob("*.yaml") for each in yaml.safe_load_all(file.read_text())]
    assert {"ClusterQueue", "Deployment", "IngressRoute"} <= {each["kind"] for each in objects}


@pytest.mark.parametrize("command", ["check", "render"])
def test_a_bad_file_gets_every_problem_at_once_and_nothing_is_written(command, tmp_path):
    (file := tmp_path / "Pulumi.bad.yaml").write_text(BAD)
    result = run(command, file, *(["--out", tmp_path / "out"] if command == "render" else []))
    said = result.stdout + result.stderr
    assert result.returncode == 1
    for path in ("core.diskSize", "cpu.instanceTyp", "gpu.min"):
        assert f"ml-platform:nodeGroups.{path}" in said
    assert "ml-platform:queues.train.resources" in said
    assert said.count("Fix:") >= 4
    assert "Traceback" not in said
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("arguments", [[], ["check"], ["check", "no-such-file.yaml"], ["render", SHIPPED["dev"]]])
def test_wrong_usage_exits_with_2(arguments):
    result = run(*arguments)
    assert result.returncode == 2
    assert "Traceback" not in result.stderr
