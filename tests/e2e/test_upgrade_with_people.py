"""A stack from the last release, with users and their work, is upgraded and divided into teams."""

import copy
from functools import partial

from sandbox import lifecycle
from sandbox.lab import Lab
from sandbox.stack import Stack
from sandbox.waiting import wait_for
from tests import manual
from tests.e2e import released
from tests.e2e.researcher import ClearmlUser, MlflowUser

BEFORE = {
    "config": {
        "aws:region": "us-west-2",
        "ml-platform:protectData": False,
        "ml-platform:backups": {"enabled": False},
        "ml-platform:cluster": {"version": "1.36"},
        "ml-platform:nodeGroups": {
            "core": {"instanceType": "m6i.2xlarge", "max": 2, "system": True},
            "cpu": {"instanceType": "m6i.2xlarge", "min": 1, "max": 2},
        },
        "ml-platform:teams": {"vision": {}, "language": {}},
        "ml-platform:users": {"seer": {}, "speaker": {}},
        # That release's agents download kubectl from the internet, which the sandbox cannot reach.
        "ml-platform:queues": {},
    }
}
LOG_A_RUN = """
import json, mlflow

mlflow.set_experiment("past-work")
with mlflow.start_run() as run:
    mlflow.log_metric("loss", 0.5)
    mlflow.log_text("from before", "note.txt")
print(json.dumps(run.info.run_id))
"""
READ_THE_RUN = """
import json, mlflow

run = mlflow.get_run("{run}")
print(json.dumps([run.data.metrics, mlflow.artifacts.load_text(run.info.artifact_uri + "/note.txt")]))
"""


def test_everyone_keeps_their_password_and_their_work_and_only_their_team_changes_it(tmp_path):
    release = released.archive()
    with lifecycle.running(tmp_path / "sandbox") as sandbox:
        stack = Stack(sandbox, BEFORE)
        released.up(stack, release)
        stack.connect()
        outputs = stack.outputs()
        address, users = outputs["addresses"]["mlflow"], outputs["users"]
        in_mlflow = {name: MlflowUser(sandbox, address, name, user["password"]) for name, user in users.items()}
        assert in_mlflow["seer"].status() == 200
        run = in_mlflow["seer"].run(LOG_A_RUN, tmp_path)
        seer, speaker = (ClearmlUser(users[name]["clearmlConf"]) for name in ("seer", "speaker"))
        draft, tampered = seer.draft("print('from before')"), seer.draft("print('mine')")
        speaker.call("tasks.edit", task=tampered, script=seer.task(tampered)["script"] | {"diff": "print('not yours')"})
        creator = seer.task(draft)["user"]

        after = copy.deepcopy(BEFORE)
        del after["config"]["ml-platform:queues"]
        after["config"]["ml-platform:users"] = {"seer": {"teams": ["vision"]}, "speaker": {"teams": ["language"]}}
        stack.configure(after)
        stack.up("--skip-preview")
        # On a busy machine, Pulumi's provider can take the old MLflow, which knows no teams, for the updated one.
        manual.run("kubectl rollout status deployment/mlflow --namespace ml-platform", sandbox.env())
        pods = partial(Lab(sandbox).api.items, "/api/v1/namespaces/ml-platform/pods")
        wait_for("the old pods to go", lambda: not any("deletionTimestamp" in pod["metadata"] for pod in pods()))
        stack.connect()
        assert {name: user["password"] for name, user in stack.outputs()["users"].items()} == {
            name: user["password"] for name, user in users.items()
        }

        for person in in_mlflow.values():
            assert person.status() == 200
            assert person.run(READ_THE_RUN.format(run=run), tmp_path) == [{"loss": 0.5}, "from before"]
        tag = {"run_id": run, "key": "checked", "value": "yes"}
        answers = {name: person.call("POST", "mlflow/runs/set-tag", json=tag) for name, person in in_mlflow.items()}
        assert {name: answer.status_code for name, answer in answers.items()} == {"seer": 200, "speaker": 403}

        # Both still have the tokens from before the upgrade.
        queue = seer.queue("vision-cpu")
        assert speaker.task(draft)["user"] == creator
        speaker.refusal("tasks.edit", task=draft, name="mine")
        assert "speaker made the last change" in seer.refusal("tasks.enqueue", task=tampered, queue=queue)
        seer.call("tasks.enqueue", task=draft, queue=queue)
        seer.wait_for_end(draft, "completed")
        seer.wait_for_line(draft, "\nfrom before")
