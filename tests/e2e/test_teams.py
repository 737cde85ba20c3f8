"""Two teams and their people, with passwords and no domain. The tests run in order."""

import json
import os
import shutil
import subprocess
from dataclasses import dataclass

import pytest
from kubernetes import client

from sandbox import lifecycle
from sandbox.local_processes import clearml, host_aliases
from sandbox.stack import Stack
from sandbox.state import CHECKOUT
from sandbox.waiting import wait_for
from tests.e2e.researcher import ClearmlUser, MlflowUser, get, run_python

USERS = {
    "seer": {"teams": ["vision"]},
    "leaver": {"teams": ["vision"]},
    "speaker": {"teams": ["language"]},
    "both": {"teams": ["vision", "language"]},
}
# What a pipeline's controller does with each step, in few enough calls for the fake server.
CONTROLLER = """
import os
from clearml.backend_api import Session

def try_queue(session, queue):
    def send(action, **fields):
        return session.send_request("tasks", action, json=fields).json()

    script = dict(binary="python", entry_point="main.py", working_dir=".", repository="", diff="print(6 * 7)")
    step = send("create", name="a step", type="training", script=script)["data"]["id"]
    print("step", step, send("enqueue", task=step, queue=queue)["meta"]["result_msg"])

try_queue(Session(), "{own}")
try_queue(Session(), "{other}")
del os.environ["CLEARML_AUTH_TOKEN"]
try_queue(Session(), "{other}")
"""
MAKE_A_DATASET = """
from clearml import Dataset

dataset = Dataset.create("set", "sets")
dataset.add_files("data.txt")
dataset.finalize(auto_upload=True)
"""
SWEEP = """
from clearml import Task
from clearml.automation import DiscreteParameterRange, GridSearch, HyperParameterOptimizer

Task.init()
sweep = HyperParameterOptimizer(
    "{template}",
    [DiscreteParameterRange("General/rate", [1, 2])],
    objective_metric_title="loss",
    objective_metric_series="train",
    optimizer_class=GridSearch,
    execution_queue="vision-cpu",
    pool_period_min=0.05,
)
sweep.set_report_period(0.05)
sweep.start()
sweep.wait()
sweep.stop()
"""
TWO_RANKS = """
from clearml import Task

task = Task.init(auto_connect_frameworks=False, auto_resource_monitoring=False)
print("rank", task.launch_multi_node(2, wait=True)["node_rank"], "runs", flush=True)
"""
LONG_TASK = """
import os, time, mlflow
from clearml.backend_api import Session

session, task = Session(), os.environ["CLEARML_TASK_ID"]
mlflow.set_experiment("long")
with mlflow.start_run():
    print("working", flush=True)
    while session.send_request("tasks", "get_by_id", json={"task": task}).json()["data"]["task"]["name"] != "enough":
        mlflow.log_metric("time", time.time())
        time.sleep(2)
"""

needs_real_server = pytest.mark.skipif(
    not os.environ.get(clearml.SOURCE_VARIABLE), reason=f"{clearml.SOURCE_VARIABLE} names no copy of ClearML's server."
)


def stack_file(users, language_keys_version=1):
    return {
        "config": {
            "aws:region": "us-west-2",
            "ml-platform:protectData": False,
            "ml-platform:backups": False,
            "ml-platform:cluster": {"version": "1.36"},
            "ml-platform:nodeGroups": {
                "core": {"instanceType": "m6i.2xlarge", "max": 2, "system": True},
                "cpu": {"instanceType": "m6i.2xlarge", "min": 1, "max": 2},
            },
            "ml-platform:teams": {"vision": {}, "language": {"keysVersion": language_keys_version}},
            "ml-platform:users": users,
        }
    }


@dataclass
class Lab:
    stack: Stack
    outputs: dict

    def person(self, name):
        return ClearmlUser(self.outputs["users"][name]["clearmlConf"])

    def secret(self, name, namespace):
        command = ["kubectl", "get", "secret", name, f"--namespace={namespace}", "--output=go-template"]
        template = "--template={{range $key, $value := .data}}{{$key}} {{base64decode $value}} {{end}}"
        words = subprocess.check_output([*command, template], env=self.stack.sandbox.env(), text=True).split()
        return dict(zip(words[::2], words[1::2], strict=True))

    def team_logins(self, team):
        """What a member can copy out of one of the team's tasks."""
        key, login = self.secret("clearml-keys", f"team-{team}"), self.secret("mlflow-login", f"team-{team}")
        settings = json.loads(self.outputs["clearmlConf"])
        settings["api"]["credentials"] = {"access_key": key["key"], "secret_key": key["secret"]}
        names = login["MLFLOW_TRACKING_USERNAME"], login["MLFLOW_TRACKING_PASSWORD"]
        return ClearmlUser(json.dumps(settings)), MlflowUser(
            self.stack.sandbox, self.outputs["addresses"]["mlflow"], *names
        )

    def run_sdk(self, name, folder, *arguments):
        (folder / "clearml.conf").write_text(self.outputs["users"][name]["clearmlConf"])
        return run_python(self.stack.sandbox, clearml.client_bin() / "python", arguments, folder, {})


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with lifecycle.running(tmp_path_factory.mktemp("teams")) as sandbox:
        stack = Stack(sandbox, stack_file(USERS))
        stack.up("--skip-preview")
        stack.connect()
        yield Lab(stack, stack.outputs())


def test_another_teams_queue_is_refused_directly_and_through_that_teams_task(lab):
    seer, speaker = lab.person("seer"), lab.person("speaker")
    queue, draft = seer.queue("vision-cpu"), seer.draft("print('seen')")
    reason = speaker.refusal("tasks.enqueue", task=speaker.draft("print('spoken')"), queue=queue)
    assert reason == "The queue vision-cpu belongs to the team vision, and speaker is not in that team."
    edit = {"task": draft, "force": True, "script": seer.task(draft)["script"] | {"diff": "print('spoken')"}}
    assert "belongs to the team vision, so speaker cannot change it" in speaker.refusal("tasks.edit", **edit)

    lab.person("leaver").call("tasks.enqueue", task=draft, queue=queue)
    speaker.refusal("tasks.edit", **edit)
    seer.wait_for_end(draft, "completed")
    seer.wait_for_line(draft, "\nseen")


def test_a_pipelines_controller_reaches_its_creators_queues_and_no_other(lab):
    speaker = lab.person("speaker")
    source = CONTROLLER.format(own=speaker.queue("language-cpu"), other=speaker.queue("vision-cpu"))
    controller = speaker.enqueue("services", source)
    speaker.wait_for_end(controller, "completed")
    speaker.wait_for_line(controller, "and pipelines is not in that team")
    steps = [line.split(" ", 2)[1:] for line in speaker.console(controller).splitlines() if line.startswith("step ")]
    refused = "The queue vision-cpu belongs to the team vision, and {} is not in that team."
    assert sorted(message for _, message in steps) == ["OK", refused.format("pipelines"), refused.format("speaker")]
    (allowed,) = (step for step, message in steps if message == "OK")
    speaker.wait_for_line(allowed, "\n42")
    assert "eyJ" not in speaker.console(controller), "A token has reached the console."


@needs_real_server
def test_the_example_pipeline_runs_in_the_own_teams_queue_and_fails_in_anothers(lab, tmp_path):
    speaker = lab.person("speaker")
    shutil.copy(CHECKOUT / "examples/pipeline.py", tmp_path)
    own, other = (
        lab.run_sdk("speaker", tmp_path, "pipeline.py", queue).partition("Pipeline: ")[2][:32]
        for queue in ("language-cpu", "vision-cpu")
    )
    speaker.wait_for_end(own, "completed")
    speaker.wait_for_end(other, "failed")
    speaker.wait_for_line(other, "The queue vision-cpu belongs to the team vision")


@needs_real_server
def test_the_sdk_reads_another_teams_dataset_and_copies_its_task_as_the_refusal_advises(lab, tmp_path):
    seer, speaker = lab.person("seer"), lab.person("speaker")
    (tmp_path / "data.txt").write_text("pictures")
    lab.run_sdk("seer", tmp_path, "-c", MAKE_A_DATASET)
    theirs = seer.enqueue("vision-cpu", "print('seen')", project=seer.project())
    seer.wait_for_end(theirs, "completed")
    assert "Task.import_task(task.export_task())" in speaker.refusal("tasks.clone", task=theirs)
    use = f"""
from pathlib import Path
from clearml import Dataset, Task

print(Path(Dataset.get(dataset_project="sets", dataset_name="set").get_local_copy(), "data.txt").read_text())
copy = Task.import_task(Task.get_task("{theirs}").export_task())
Task.enqueue(copy, queue_name="language-cpu")
print(copy.id)
"""
    *_, content, copy = lab.run_sdk("speaker", tmp_path, "-c", use).split()
    assert content == "pictures"
    speaker.wait_for_end(copy, "completed")


@needs_real_server
def test_a_sweep_in_the_services_queue_runs_a_teammates_template(lab):
    seer = lab.person("seer")
    template = lab.person("leaver").draft("print('a trial')", project=seer.project())
    sweep = seer.enqueue("services", SWEEP.format(template=template), project=seer.project())
    seer.wait_for_end(sweep, "completed")
    trials = seer.call("tasks.get_all", parent=sweep, search_hidden=True)["tasks"]
    assert [trial["status"] for trial in trials] == ["completed"] * 2


def test_the_task_of_someone_in_two_teams_starts_its_other_rank_with_the_teams_account(lab):
    both = lab.person("both")
    parameter = {"section": "launch_multi_node", "name": "total_num_nodes", "value": "2"}
    hyperparams = {"launch_multi_node": {"total_num_nodes": parameter}}
    first = both.enqueue("language-cpu", TWO_RANKS, project=both.project(), hyperparams=hyperparams)
    both.wait_for_end(first, "completed")
    (rank,) = both.call("tasks.get_all", parent=first, search_hidden=True)["tasks"]
    both.wait_for_line(rank["id"], "rank 1 runs")


def test_login_with_a_password_writes_settings_that_work(lab, tmp_path):
    sandbox, addresses = lab.stack.sandbox, lab.outputs["addresses"]

    def log_in(address, password):
        env = sandbox.env() | host_aliases.LAPTOP_VARIABLES | {"HOME": str(tmp_path)}
        command = [sandbox.bin / "ml-platform", "login", address, "--force"]
        options = {"env": env, "text": True, "capture_output": True, "start_new_session": True}
        return subprocess.run(command, input=f"seer\n{password}\n", **options)

    wait_for("the web UI", lambda: get(addresses["clearmlApp"]))
    wrong = log_in(addresses["clearmlApp"], "wrong")
    assert (wrong.returncode, list(tmp_path.iterdir())) == (1, [])
    assert wrong.stderr.endswith("The user name or the password is wrong.\n")

    password = lab.outputs["users"]["seer"]["password"]
    assert log_in(addresses["clearmlApp"], password).returncode == 0
    assert ClearmlUser((tmp_path / "clearml.conf").read_text()).queue("vision-cpu")
    assert log_in(addresses["mlflow"], password).returncode == 0
    for file in ("credentials", "credentials.backup-1"):
        assert f"mlflow_tracking_password = {password}" in (tmp_path / ".mlflow" / file).read_text()


def test_a_deploy_ends_a_leavers_logins_and_a_teams_old_keys_and_interrupts_nobodys_task(lab):
    seer, leaver = lab.person("seer"), lab.person("leaver")
    old_clearml, old_mlflow = lab.team_logins("language")
    teams_draft = old_clearml.draft("print('still ours')")
    running = seer.enqueue("vision-cpu", LONG_TASK)
    seer.wait_for_line(running, "\nworking")
    core = client.CoreV1Api(lab.stack.sandbox.kubernetes())
    pod = core.read_namespaced_pod(f"clearml-id-{running}", "team-vision").metadata
    assert pod.annotations["ml-platform.io/owner"] == "seer"
    # No agent serves this queue yet, so anyone can put a task in it.
    early_queue = seer.call("queues.create", name="vision-later")["id"]
    early = {name: lab.person(name).enqueue("vision-later") for name in ("speaker", "leaver")}

    users = {name: user for name, user in USERS.items() if name != "leaver"} | {"newcomer": {"teams": ["language"]}}
    edited = stack_file(users, language_keys_version=2)
    edited["config"] |= {"ml-platform:queues": {"vision-later": {"team": "vision"}}, "ml-platform:defaultQueues": True}
    lab.stack.configure(edited)
    lab.stack.up("--skip-preview")
    leavers_mlflow = MlflowUser(
        lab.stack.sandbox, old_mlflow.address, "leaver", lab.outputs["users"]["leaver"]["password"]
    )
    lab.outputs = lab.stack.outputs()

    newcomer = lab.person("newcomer")
    for ended in (leaver, old_clearml):
        assert ended.send("queues.get_all").status_code == 401
        assert ended.send("auth.login").status_code == 401
        assert ended.log_in(*ended.login).status_code == 401
    for ended in (leavers_mlflow, old_mlflow):
        wait_for("MLflow to refuse the old password", lambda ended=ended: ended.status() == 401, 300)
    assert lab.team_logins("language")[1].status() == 200

    assert seer.queue("vision-later") == early_queue
    assert "speaker made the last change" in seer.wait_for_end(early["speaker"], "failed")["status_message"]
    assert "not one of the lab's users" in seer.wait_for_end(early["leaver"], "failed")["status_message"]
    newcomer.call("tasks.enqueue", task=teams_draft, queue=newcomer.queue("language-cpu"))
    newcomer.wait_for_end(teams_draft, "completed")

    assert core.read_namespaced_pod(pod.name, "team-vision").metadata.uid == pod.uid
    seer.call("tasks.update", task=running, name="enough")
    seer.wait_for_end(running, "completed")
