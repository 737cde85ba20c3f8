"""The commands, run as a user would: no credentials, no passphrase, no home. kubectl and pulumi are scripts."""

import json
import os
import pty
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
import yaml

from sandbox.ports import free_port
from sandbox.waiting import wait_for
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


PROGRAM = Path(sys.executable).with_name("ml-platform")
ENV = {"AWS_EC2_METADATA_DISABLED": "true", "AWS_ENDPOINT_URL": "http://127.0.0.1:1"}
COMMANDS = [
    "init",
    "check",
    "diff",
    "render",
    "doctor",
    "login",
    "connect",
    "status",
    "submit",
    "shell",
    "logs",
    "cancel",
    "why",
    "usage",
    "rules",
    "recover",
]


def run(*arguments, env=ENV):
    return subprocess.run([PROGRAM, *arguments], env=env, capture_output=True, text=True)


def run_in_terminal(*arguments, env):
    """Returns everything that the command wrote to an 80-column terminal."""
    screen, terminal = pty.openpty()
    env = env | {"TERM": "xterm", "COLUMNS": "80"}
    with subprocess.Popen([PROGRAM, *arguments], env=env, stdout=terminal, stderr=terminal):
        os.close(terminal)
        output = b""
        # Linux ends a terminal's output with an error.
        with suppress(OSError):
            while chunk := os.read(screen, 4096):
                output += chunk
    os.close(screen)
    return output.decode()


def install_script(folder, name, body):
    """Returns an environment with only `folder` on PATH. The script appends its arguments to the file `calls`."""
    (folder / name).write_text(f'#!/bin/sh\ncd "{folder}"\necho "{name} $*" >> calls\n{body}\n')
    (folder / name).chmod(0o755)
    return ENV | {"PATH": str(folder)}


def test_check_says_what_the_dev_stack_gives():
    result = run("check", SHIPPED["dev"])
    assert result.returncode == 0
    assert "g5.xlarge" in result.stdout


def test_render_writes_the_resources_and_their_kubernetes_objects(tmp_path):
    assert run("render", SHIPPED["dev"], "--out", tmp_path).returncode == 0
    resources = json.loads((tmp_path / "resources.json").read_text())
    assert all({"urn", "type", "name", "inputs", "dependencies"} <= resource.keys() for resource in resources)
    objects = [item for file in tmp_path.glob("*.yaml") for item in yaml.safe_load_all(file.read_text())]
    assert {"ClusterQueue", "Deployment", "IngressRoute"} <= {item["kind"] for item in objects}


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


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["check"],
        ["check", "no-such-file.yaml"],
        ["render", SHIPPED["dev"]],
        ["summary"],
        ["doctor", SHIPPED["dev"], "--timeout", "0"],
    ],
)
def test_wrong_usage_exits_with_2(arguments):
    result = run(*arguments)
    assert result.returncode == 2
    assert "Traceback" not in result.stderr


def test_help_lists_every_command():
    assert re.findall(r"^  ([a-z]+)  ", run("-h").stdout, re.MULTILINE) == COMMANDS


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(command):
    result = run(command, "--help")
    assert result.returncode == 0
    assert result.stdout.startswith(f"Usage: ml-platform {command} ")


@pytest.mark.parametrize("arguments", [["--help"], ["check", SHIPPED["prod"]], ["diff", *[SHIPPED["dev"]] * 2]])
def test_the_quick_commands_import_no_slow_library(arguments):
    result = run(*arguments, env=ENV | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = set(re.findall(r"\| +(\w+)$", result.stderr, re.MULTILINE))
    assert "click" in imported
    assert not imported & {"pulumi", "boto3", "botocore", "rich"}


def test_why_prints_a_clusters_text_literally_to_a_pipe_and_to_a_terminal(tmp_path):
    message = "[/bold] [red]no disk[/red] :smile: \x1b[2J " + "and more " * 20
    metadata = {"name": "train", "namespace": "team-vision", "uid": "1"}
    pod = {"kind": "Pod", "metadata": metadata, "status": {"phase": "Failed", "message": message}}
    (tmp_path / "pod.json").write_text(json.dumps({"items": [pod]}))
    env = install_script(tmp_path, "kubectl", 'if [ "$2" = pods,jobs.batch ]; then /bin/cat pod.json; fi')
    literal = message.replace("\x1b", r"\x1b").strip()
    answer = f"Pod team-vision/train is not pending: it has failed ({literal}). See `kubectl logs`."

    assert run("why", "train", env=env | {"FORCE_COLOR": "1"}).stdout == f"{answer}\n"
    on_terminal = run_in_terminal("why", "train", env=env)
    assert answer in on_terminal
    assert "Reading train" in on_terminal


def test_connect_opens_a_closed_tunnel_again_and_ends_kubectl_when_it_is_terminated(tmp_path):
    port = free_port()
    address = f"http://127.0.0.1:{port}/mlflow/"
    config_map = {"data": {"addresses": json.dumps({"mlflow": address}), "tls": "none"}}
    (tmp_path / "config-map.json").write_text(json.dumps(config_map))
    kubectl = f"""
        [ "$1" = get ] && exec /bin/cat config-map.json
        echo "Forwarding from 127.0.0.1:{port} -> 8000"
        [ -e failed-once ] || {{ : > failed-once; echo "error: lost connection to pod"; exit 1; }}
        echo $$ > pid
        exec /bin/sleep 120
    """
    env = install_script(tmp_path, "kubectl", kubectl)
    pid_file = tmp_path / "pid"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([PROGRAM, "connect"], env=env, text=True, **pipes) as connect:
        try:
            wait_for("the second tunnel", lambda: pid_file.exists() and pid_file.read_text())
        finally:
            connect.send_signal(signal.SIGTERM)
        stdout, stderr = connect.communicate()
    assert connect.returncode == 0
    assert stdout.splitlines()[0].split() == ["mlflow", address]
    assert "lost connection to pod" in stderr
    assert f"service/traefik {port}:80 --namespace=traefik" in (tmp_path / "calls").read_text()
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid_file.read_text()), 0)


def test_connect_says_when_the_cluster_has_nothing_to_connect_to(tmp_path):
    result = run("connect", env=install_script(tmp_path, "kubectl", "exit 0"))
    assert result.returncode == 1
    assert "kubectl config current-context" in result.stderr


def test_recover_uses_the_stacks_own_kubeconfig_and_lists_what_it_did(tmp_path):
    root = {"urn": "urn:pulumi:dev::lab::pulumi:pulumi:Stack::root", "type": "pulumi:pulumi:Stack"}

    def resource(kind, name, **fields):
        return {"urn": f"urn:pulumi:dev::lab::{kind}::{name}", "type": kind, "parent": root["urn"]} | fields

    provider = resource("pulumi:providers:kubernetes", "cluster", id="1", inputs={"kubeconfig": "the stack's"})
    inputs = {"name": "kueue", "namespace": "kueue-system"}
    release = resource("kubernetes:helm.sh/v3:Release", "kueue", provider=f"{provider['urn']}::1", inputs=inputs)
    namespace = resource("kubernetes:core/v1:Namespace", "[red]team", inputs={"metadata": {"name": "team"}})
    pending = [{"type": "creating", "resource": created} for created in (release, namespace)]
    deployment = {"resources": [root, provider], "pending_operations": pending}
    (tmp_path / "state.json").write_text(json.dumps({"deployment": deployment}))
    install_script(tmp_path, "pulumi", 'case "$3" in export) /bin/cat state.json;; import) /bin/cat > imported;; esac')
    kubectl = 'for last; do :; done; /bin/cp "${last#--kubeconfig=}" used; echo secret/sh.helm.release.v1.kueue.v1'
    env = install_script(tmp_path, "kubectl", kubectl)

    result = run("recover", "--stack", "dev", env=env)
    assert result.returncode == 0, result.stderr
    assert "sh.helm.release.v1.kueue.v1" in result.stdout
    assert "kubernetes:core/v1:Namespace [red]team  Added to the state" in result.stdout
    assert (tmp_path / "used").read_text() == "the stack's"
    assert json.loads((tmp_path / "imported").read_text())["deployment"]["resources"][-1]["id"] == "team"
    assert re.search(r"(?s)RESOURCE.*RESULT.*\[red\]team", run_in_terminal("recover", env=env))
