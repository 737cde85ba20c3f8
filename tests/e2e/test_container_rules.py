"""The platform's rendered containers, one at a time: what breaks in a container's image must break here too."""

import json

import pytest

from sandbox.nodes import mirror
from tests.e2e import confinement
from tests.e2e.rendered_pods import RenderedPods
from tests.stacks import settings

AGENT = "agent-default-gpu"
ON_A_HOSTS_DISK = settings(mlflow={"storage": {"type": "host", "path": "/data"}})
WHO_AND_WHERE = """
import json, os, sys

print(json.dumps([os.getuid(), os.getgroups(), os.getcwd(), os.environ["HOME"], sys.version_info[:2]]))
"""


def rendered(folder, confine):
    if confine:
        confinement.skip_unless_possible()
    with RenderedPods(folder, ON_A_HOSTS_DISK, confine=confine) as pods:
        pods.secret_files["mlflow-users"] = {"users.json": "{}"}
        mirror.serve(pods.sandbox)
        yield pods


@pytest.fixture(scope="module")
def confined(tmp_path_factory):
    yield from rendered(tmp_path_factory.mktemp("confined"), confine=True)


@pytest.fixture(scope="module")
def unconfined(tmp_path_factory):
    yield from rendered(tmp_path_factory.mktemp("unconfined"), confine=False)


@pytest.fixture(params=["confined", "unconfined"])
def pods(request):
    return request.getfixturevalue(request.param)


def containers_of(pod):
    return {container["name"]: container for container in pod["spec"]["initContainers"] + pod["spec"]["containers"]}


def running(container, source):
    return container | {"command": ["python", "-c", source], "args": []}


def test_the_agents_init_step_installs_all_that_the_agent_imports_and_runs(pods):
    pod = pods.template(AGENT)
    install, main = containers_of(pod).values()
    install["command"].append(f"--kubectl-mirror={mirror.kubectl_mirror(pods.sandbox)}")
    uses_both = "import launcher.run_agent, shutil, subprocess; subprocess.run(['kubectl', 'version', '--client'])"
    code, log = pods.run(pod, [install, running(main, f"{uses_both}; print(shutil.which('kubectl'))")])
    assert code == 0, log
    assert "Client Version" in log
    assert log.strip().endswith(("/opt/agent/bin/kubectl", "/tools/bin/kubectl"))


def test_a_mirror_that_lacks_kubectl_is_named(unconfined):
    pod = unconfined.template(AGENT)
    install, _ = containers_of(pod).values()
    install["command"].append(f"--kubectl-mirror={mirror.kubectl_mirror(unconfined.sandbox)}/elsewhere")
    code, log = unconfined.run(pod, [install])
    assert code == 1
    assert "/elsewhere/v1.36.0/" in log
    assert "clearml.agents.kubectlMirror" in log
    assert "Traceback" not in log


def test_an_init_step_does_not_get_the_main_containers_python_path(pods):
    pod = pods.template(AGENT)
    install, main = containers_of(pod).values()
    as_a_module = {"command": ["python", "-m", "launcher.install_agent", "--help"]}
    assert pods.run(pod, [main | as_a_module])[0] == 0
    code, log = pods.run(pod, [install | as_a_module])
    assert code == 1
    assert "No module named 'launcher'" in log


@pytest.mark.parametrize("variable", ["MLFLOW_BACKEND_STORE_URI", "AWS_DEFAULT_REGION"])
def test_a_container_does_not_get_another_containers_variable(pods, variable):
    pod = pods.template("mlflow")
    containers, reads = containers_of(pod), f"import os; os.environ[{variable!r}]"
    assert pods.run(pod, [running(containers["migrate"], reads)])[0] == 0
    code, log = pods.run(pod, [running(containers["own-folder"], reads)])
    assert code == 1
    assert f"KeyError: '{variable}'" in log


def test_a_pod_with_no_role_has_no_aws_credentials(pods):
    pod = pods.template("mlflow")
    code, log = pods.run(pod, [running(containers_of(pod)["main"], "import boto3; boto3.client('s3').list_buckets()")])
    assert code == 1
    assert "Unable to locate credentials" in log


@pytest.mark.parametrize("path", ["/new", "/etc/hostname", "/usr/local/new", "/etc/mlflow/new"])
def test_not_even_root_writes_to_a_read_only_root_or_a_config_map(confined, path):
    pod = confined.template("mlflow")
    code, log = confined.run(pod, [running(containers_of(pod)["own-folder"], f"open({path!r}, 'w')")])
    assert code == 1
    assert "Read-only file system" in log


def test_mlflow_writes_to_a_hosts_folder_only_after_the_step_that_gives_it_the_folder(confined):
    pod = confined.template("mlflow")
    own_folder, _, main = containers_of(pod).values()
    (mount,) = (mount["mountPath"] for mount in main["volumeMounts"] if mount["name"] == "data")
    writes = running(main, f"open('{mount}/new', 'w')")
    assert "Permission denied" in confined.run(pod, [writes])[1]

    without_its_capability = own_folder["securityContext"] | {"capabilities": {"drop": ["ALL"]}}
    assert (
        "Permission denied" in confined.run(pod, [own_folder | {"securityContext": without_its_capability}, writes])[1]
    )
    assert confined.run(pod, [own_folder, writes]) == (0, "")


@pytest.mark.parametrize(
    ("deployment", "container", "expected"),
    [
        (AGENT, "install", [65534, [65534], "/", "/nonexistent", [3, 13]]),
        ("mlflow", "migrate", [65534, [65534], "/", "/tmp", [3, 11]]),
        ("mlflow", "own-folder", [0, [65534], "/", "/root", [3, 11]]),
    ],
)
def test_a_container_has_its_user_its_folders_and_its_images_python(confined, deployment, container, expected):
    pod = confined.template(deployment)
    _, log = confined.run(pod, [running(containers_of(pod)[container], WHO_AND_WHERE)])
    assert json.loads(log) == expected
