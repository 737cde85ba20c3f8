"""A project from `ml-platform init`, on the installed package, deployed once. Its previews then judge `diff` and
`check`, and stand in for the workflows' runs."""

import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest
import yaml

from ml_platform.cli.render import render
from ml_platform.config.parse import deep_merge
from ml_platform.config.reader import settings
from ml_platform.diff import changes
from ml_platform.diff.nodes import pool_changes
from ml_platform.plan.change import Kind
from ml_platform.stack import plan_stack, read_settings
from sandbox import charts, lifecycle, tools
from sandbox.errors import SandboxError
from sandbox.stack import Stack
from sandbox.state import ACCOUNT_ID, CHECKOUT

CALLER = f"arn:aws:iam::{ACCOUNT_ID}:user/sandbox"
WORKER = {"instanceType": "m6i.large", "max": 2, "zones": ["us-west-2a"]}
# One group for each kind of edit, so that one preview shows them all.
EDITS = {
    "max": ({"max": 3}, "changed in place"),
    "label": ({"labels": {"example.com/a": "b"}}, "changed in place"),
    "taint": ({"taints": ["example.com/a:NoSchedule"]}, "changed in place"),
    "update-config": ({"nodeGroup": {"updateConfig": {"maxUnavailable": 2}}}, "changed in place"),
    "disk": ({"diskSize": "200Gi"}, "rolled"),
    "tag": ({"tags": {"owner": "lab"}}, "rolled"),
    "template": ({"launchTemplate": {"monitoring": {"enabled": True}}}, "rolled"),
    "type": ({"instanceType": "m6i.xlarge"}, "replaced"),
    "spot": ({"spot": True}, "replaced"),
    "image": ({"nodeGroup": {"amiType": "BOTTLEROCKET_x86_64"}}, "replaced"),
    "zone": ({"zones": ["us-west-2b"]}, "removed"),
    "respelt": ({"diskSize": "102400Mi", "instanceType": ["m6i.large"]}, None),
}
DEPLOYED = {
    "aws:region": "us-west-2",
    "ml-platform:protectData": False,
    "ml-platform:cluster": {"version": "1.35", "zones": ["us-west-2a", "us-west-2b"], "admins": [CALLER]},
    "ml-platform:nodeGroups": {"core": WORKER | {"instanceType": "m6i.xlarge", "system": True}}
    | dict.fromkeys(EDITS, WORKER),
    "ml-platform:clearml": {"enabled": False},
    "ml-platform:mlflow": {"enabled": False},
}


def run(*command, cwd=None):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def install(requirement, venv):
    uv = (sys.executable, "-m", "uv", "--quiet")
    run(*uv, "venv", "--seed", "--python", sys.executable, venv)
    run(*uv, "pip", "install", "--python", venv, "--constraint", CHECKOUT / "requirements.lock", *requirement)
    return venv / "bin" / "ml-platform"


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy, because building leaves files behind."""
    folder = tmp_path_factory.mktemp("source")
    shutil.copytree(CHECKOUT / "components", folder / "components", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "LICENSE", "README.md"):
        if (CHECKOUT / name).exists():
            shutil.copy(CHECKOUT / name, folder)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
    for command in (("init",), ("add", "."), (*identity, "commit", "--message", "All")):
        run("git", *command, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def sandbox(source, tmp_path_factory):
    wheels = tmp_path_factory.mktemp("wheels")
    run(sys.executable, "-m", "uv", "build", "--quiet", "--python", sys.executable, "--out-dir", wheels, source)
    with lifecycle.running(tmp_path_factory.mktemp("pr")) as sandbox:
        run(install(wheels.glob("*.whl"), sandbox.project / ".venv"), "init", sandbox.project)
        yield sandbox


@pytest.fixture(scope="module")
def deployed(sandbox):
    Stack(sandbox, {"config": DEPLOYED}).up()


@pytest.fixture
def stack(sandbox, deployed):
    return Stack(sandbox, {"config": DEPLOYED})


def steps_of(stack, *flags):
    output = stack.preview("--json", *flags)
    return json.JSONDecoder().raw_decode(output, output.index("{"))[0]["steps"]


def compare(stack, edit):
    """The engine's steps for an edit, its verdict on each node group, and the two plans."""
    edited = deep_merge(DEPLOYED, edit)
    stack.configure({"config": edited})
    steps, verdicts = steps_of(stack), {}
    for step in (step for step in steps if "eks/nodeGroup:NodeGroup::" in step["urn"]):
        rolls = {"launchTemplate", "version", "releaseVersion"} & set(step.get("diffReasons") or [])
        words = {"create": "added", "delete": "removed", "update": "rolled" if rolls else "changed in place"}
        if step["op"] != "same":
            verdicts[step["urn"].rpartition("::")[2]] = "replaced" if "replace" in step["op"] else words[step["op"]]
    return steps, verdicts, [plan_stack(settings(config), "dev") for config in (DEPLOYED, edited)]


def test_the_installed_package_deploys_and_is_typed(stack):
    python = stack.sandbox.project / ".venv" / "bin" / "python"
    (package,) = (stack.sandbox.project / ".venv").glob("lib/*/site-packages/ml_platform")
    assert run(python, "-c", "import ml_platform; print(*ml_platform.__path__)", cwd="/").strip() == str(package)
    assert (package / "py.typed").exists()
    assert not (stack.sandbox.project / "__main__.py").is_symlink()
    assert len(stack.sandbox.aws("eks").list_nodegroups(clusterName="ml-platform-dev")["nodegroups"]) == len(EDITS) + 1


def test_installed_from_git_it_starts_a_project_that_is_pinned_to_that_commit(source, tmp_path):
    run(install([f"ml-platform @ git+{source.as_uri()}"], tmp_path / "first"), "init", tmp_path / "lab")
    requirements = tmp_path / "lab" / "requirements.txt"
    assert run("git", "rev-parse", "HEAD", cwd=source).strip() in requirements.read_text()
    # An old pip, such as `venv` brings, is stricter about URLs than uv.
    old_pip = install(["pip==23.2"], tmp_path / "old").with_name("pip")
    assert "Would install ml-platform" in run(old_pip, "install", "--dry-run", "--no-deps", "-r", requirements)
    command = install(["--requirement", requirements], tmp_path / "second")
    assert "g5.xlarge" in run(command, "check", "Pulumi.dev.yaml", cwd=tmp_path / "lab")


def test_diff_and_the_engine_agree_on_each_edit_of_a_node_group(stack):
    _, verdicts, plans = compare(stack, {"ml-platform:nodeGroups": {name: edit for name, (edit, _) in EDITS.items()}})
    expected = {f"{name}.us-west-2a": verdict for name, (_, verdict) in EDITS.items() if verdict}
    assert verdicts == expected | {"zone.us-west-2b": "added"}
    assert {change.pool: change.verdict for change in pool_changes(*plans)} == verdicts


def test_an_upgrade_rolls_every_group_and_a_first_team_leaves_the_default_teams_bucket(stack):
    edit = {"ml-platform:cluster": {"version": "1.36"}, "ml-platform:teams": {"vision": {}}}
    steps, verdicts, plans = compare(stack, edit)
    assert list(verdicts.values()) == ["rolled"] * (len(EDITS) + 1)
    assert {change.pool: change.verdict for change in pool_changes(*plans)} == verdicts
    deleted = {step["urn"].rpartition(":")[0].split(":")[-2] for step in steps if step["op"] == "delete"}
    assert "Namespace" in deleted
    assert "Bucket" not in deleted
    assert "bucket/team-default" in next(change.text for change in changes(*plans) if change.kind is Kind.KEPT)


def test_a_new_name_replaces_the_cluster_of_a_throwaway_stack(stack):
    steps, verdicts, plans = compare(stack, {"ml-platform:cluster": {"name": "other"}})
    replaced = " ".join(step["urn"] for step in steps if "replace" in step["op"])
    assert "eks/cluster:Cluster::" in replaced
    assert "s3/bucket:Bucket::" not in replaced
    assert {change.pool: change.verdict for change in pool_changes(*plans)} == verdicts
    cluster, *volumes = (change.text for change in changes(*plans) if change.kind is Kind.DATA)
    assert "cluster is replaced" in cluster
    assert [text.split("`")[1] for text in volumes] == ["volume/prometheus", "volume/usage-history"]


def test_a_new_range_is_refused_even_for_a_throwaway_stack(stack):
    stack.configure({"config": DEPLOYED | {"ml-platform:network": {"cidr": "10.1.0.0/16"}}})
    with pytest.raises(SandboxError, match="A new range makes a new VPC"):
        stack.preview()


def workflow_step(stack, workflow, job, name, tmp_path):
    """Runs a step's own script, as GitHub's `shell: bash` does."""
    jobs = yaml.safe_load((stack.sandbox.project / ".github" / "workflows" / workflow).read_text())["jobs"]
    (script,) = (step["run"] for step in jobs[job]["steps"] if step.get("name") == name)
    env = stack.sandbox.env() | {"STACK": stack.name, "GITHUB_STEP_SUMMARY": str(tmp_path / "summary")}
    command = ["bash", "-eo", "pipefail", "-c", script]
    return subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True)


def test_the_drift_report_ignores_scaling_but_not_a_lost_tag(stack, tmp_path):
    scaling = stack.sandbox.aws("autoscaling")
    names = [group["AutoScalingGroupName"] for group in scaling.describe_auto_scaling_groups()["AutoScalingGroups"]]
    (name,) = (name for name in names if name.startswith("eks-core-"))
    scaling.set_desired_capacity(AutoScalingGroupName=name, DesiredCapacity=2)
    quiet = workflow_step(stack, "drift.yml", "drift", "Compare", tmp_path)
    assert quiet.returncode == 0, quiet.stdout

    key = "k8s.io/cluster-autoscaler/node-template/resources/cpu"
    scaling.delete_tags(Tags=[{"ResourceId": name, "ResourceType": "auto-scaling-group", "Key": key}])
    assert workflow_step(stack, "drift.yml", "drift", "Compare", tmp_path).returncode != 0
    assert key in (tmp_path / "summary").read_text()


def test_actionlint_accepts_the_workflows():
    linters = tools.conda("linters", ("actionlint==1.7.12", "shellcheck==0.11.0"), "Installing actionlint") / "bin"
    workflows = sorted((CHECKOUT / ".github" / "workflows").glob("*.yml"))
    run(linters / "actionlint", f"-shellcheck={linters / 'shellcheck'}", *workflows, cwd=CHECKOUT)
    run(sys.executable, "-c", "from cfnlint.runner import main; main()", CHECKOUT / ".github" / "roles.yaml")


AS_PEOPLE_WRITE = """
x-gpu: &gpu
  instanceType: g5.xlarge
  max: "2"
  labels: {example.com/fast: true, example.com/rack: 7, example.com/eco: no, 2i2c/hub-name: "010"}
config:
  aws:region: us-west-2
  cluster: {version: 1.36, zones: [us-west-2a, us-west-2b], name: ~, admins: "CALLER"}
  ml-platform:network:
  nodeGroups:
    core: {instanceType: m6i.xlarge, max: 2.0, system: True, zones: us-west-2a}
    one:
      <<: *gpu
      taints: ["example.com/a=b:NO_SCHEDULE", {key: example.com/c, value: true, effect: NoExecute}]
    2:
      diskSize: 150GB
      <<: *gpu
      max: 3
      spot: null
  clearml: {enabled: no}
  mlflow: '{"enabled": false}'
""".replace("CALLER", CALLER)


@pytest.fixture
def fresh(sandbox):
    """A stack that is never deployed, with its file and the file's first line."""
    stack = Stack(sandbox, {"config": DEPLOYED}, "fresh")
    file = stack.sandbox.project / "Pulumi.fresh.yaml"
    as_made = file.read_text()
    yield stack, file, as_made.splitlines()[0]
    file.write_text(as_made)


def test_the_engine_and_check_read_a_file_alike(fresh):
    stack, file, salt = fresh
    file.write_text(salt + AS_PEOPLE_WRITE)
    for setting in (
        f"--path charts.kueue.location {charts.location(stack.sandbox, 'kueue')}",
        """--path 'nodeGroups.core.labels["example.com/count"]' 8""",
        """--path 'prices.instances["g5.xlarge"]' 0.50""",
        "--path --secret secrets.token hunter2hunter2",
        "protectData true",
    ):
        stack.pulumi("config", "set", *shlex.split(setting))
    # `pulumi config set` may have expanded the aliases, so the groups that use them are put back.
    written = yaml.safe_load(file.read_text())["config"]
    added = {key: value for key, value in written.items() if re.search("charts|prices|secrets|protectData", key)}
    as_saved = salt + AS_PEOPLE_WRITE + "".join(f"  {key}: {json.dumps(value)}\n" for key, value in added.items())
    for content in (file.read_bytes(), as_saved.replace("\n", "\r\n").encode("utf-8-sig")):
        file.write_bytes(content)
        steps = steps_of(stack)
        assert "hunter2" not in json.dumps(steps)
        engine = {step["urn"]: step["newState"] for step in steps if step["newState"].get("custom")}
        ours = {each["urn"]: each for each in render(read_settings(file), "fresh").resources}
        assert engine.keys() == ours.keys()
        for urn in (urn for urn in ours if re.search("NodeGroup::|Tag::|:Cluster::|ClusterQueue::", urn)):
            assert engine[urn].get("protect", False) == ours[urn]["protect"]
            for key in ours[urn]["inputs"].keys() & {"labels", "taints", "scalingConfig", "tag", "version", "spec"}:
                assert without_defaults(engine[urn]["inputs"].get(key, [])) == ours[urn]["inputs"][key], urn


def without_defaults(value):
    if isinstance(value, dict):
        return {key: without_defaults(child) for key, child in value.items() if key != "__defaults"}
    return [without_defaults(child) for child in value] if isinstance(value, list) else value


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("version: 1.36", "version: 1.40"),
        ("rack: 7", "rack: 12.0"),
        ("rack: 7", "rack: 2026-01-02"),
        ("  clearml:", "  ml-platform:mlflow: {}\n  clearml:"),
        ("  clearml:", "  secrets: {sealed: SEALED, plain: text}\n  clearml:"),
    ],
)
def test_the_engine_refuses_what_check_refuses_in_the_same_words(fresh, old, new, tmp_path):
    stack, file, salt = fresh
    if "SEALED" in new:
        file.write_text(salt)
        stack.pulumi("config", "set", "--secret", "token", "hunter2hunter2")
        new = new.replace("SEALED", json.dumps(yaml.safe_load(file.read_text())["config"]["ml-platform:token"]))
    file.write_text(salt + AS_PEOPLE_WRITE.replace(old, new))
    checked = subprocess.run([stack.sandbox.bin / "ml-platform", "check", file], capture_output=True, text=True)
    assert checked.returncode == 1
    assert workflow_step(stack, "pull-request.yml", "preview", "Preview", tmp_path).returncode == 1
    comment = (tmp_path / "1-fresh.md").read_text()
    assert "Traceback" not in comment
    for line in checked.stdout.splitlines()[:3]:
        assert line.strip() in comment


def test_a_deployer_who_is_no_admin_is_stopped_before_anything_is_built(fresh, tmp_path):
    stack, file, salt = fresh
    file.write_text(salt + AS_PEOPLE_WRITE.replace(CALLER, f"arn:aws:iam::{ACCOUNT_ID}:role/other"))
    assert workflow_step(stack, "pull-request.yml", "preview", "Preview", tmp_path).returncode == 0
    assert f"runs as {CALLER}" in (tmp_path / "1-fresh.md").read_text()
    with pytest.raises(SandboxError, match=f"runs as {CALLER}"):
        stack.up("--skip-preview")
    resources = json.loads(stack.pulumi("stack", "export"))["deployment"]["resources"]
    assert not [each["urn"] for each in resources if each["custom"] and "pulumi:providers" not in each["type"]]
