"""The gate around ClearML's API, with the settings of a real plan, in front of the sandbox's fake server."""

import base64
import json

import bcrypt
import pytest
from werkzeug.test import Client

from ml_platform.services.clearml.files.api_gate import Gate
from sandbox.local_processes.clearml.fake_server import FakeServer
from tests.stacks import plan

TEAMS = {
    "seer": ["vision"],
    "colleague": ["vision"],
    "speaker": ["language"],
    "both": ["vision", "language"],
    "guest": [],
}
HASH = base64.b64encode(bcrypt.hashpw(b"secret", bcrypt.gensalt(4))).decode()
QUEUES = ["vision-gpu", "language-gpu", "services", "workstation"]


def plan_clearml(teams=("vision", "language"), people=TEAMS):
    users = {name: {"teams": [team for team in its_teams if team in teams]} for name, its_teams in people.items()}
    return plan(teams=list(teams), users=users).services["clearml"]


TWO_TEAMS = plan_clearml()


class RefusedError(Exception):
    pass


class Lab:
    def __init__(self, folder, planned=TWO_TEAMS):
        self.folder, self.tokens = folder, {}
        self.deploy(planned)
        names = [*QUEUES, *(f"k8s_scheduler:{name}" for name in QUEUES)]
        self.queues = {name: self.call("agents", "queues.create", name=name)["id"] for name in names}

    def deploy(self, planned):
        people = [account["name"] for key, account in planned.gate_accounts.items() if not key.startswith("__")]
        users = [{"username": name, "password": HASH} for name in people]
        (self.folder / "apiserver.conf").write_text(json.dumps({"auth": {"fixed_users": {"users": users}}}))
        variables = {"CLEARML_CONFIG_DIR": self.folder, "FAKE_CLEARML_STATE": self.folder / "state.json"}
        variables["CLEARML__secure__auth__token_secret"] = "signing" * 8
        for account in ("apiserver", "fileserver", *planned.accounts):
            variables[f"CLEARML__secure__credentials__{account}__user_key"] = account
            variables[f"CLEARML__secure__credentials__{account}__user_secret"] = "secret"
        self.server = FakeServer(variables)
        gate = {"accounts": planned.gate_accounts, "rules": planned.gate_rules, "sign_on": None}
        self.client = Client(Gate(self.server, gate | {"system_login": "apiserver:secret"}), use_cookies=False)

    def headers(self, who):
        if who not in self.tokens:
            self.tokens[who] = self.client.post("/auth.login", auth=(who, "secret")).json["data"]["token"]
        return {"Authorization": f"Bearer {self.tokens[who]}"}

    def call(self, who, endpoint, /, **fields):
        response = self.client.post(f"/v2.23/{endpoint}", json=fields, headers=self.headers(who))
        if response.status_code != 200:
            raise RefusedError(f"{response.status_code} {response.json['meta']['result_msg']}")
        return response.json["data"]

    def draft(self, who, **fields):
        return self.call(who, "tasks.create", name="a task", script={"diff": who}, **fields)["id"]

    def enqueue(self, who, task, queue):
        self.call(who, "tasks.enqueue", task=task, queue=self.queues[queue], force=True)
        return task

    def edit(self, who, task):
        self.call(who, "tasks.edit", task=task, force=True, script={"diff": who})

    def model(self, who, **fields):
        return self.call(who, "models.create", **{"name": "a model", "uri": "s3://bucket/model"} | fields)["id"]

    def launch(self, task, queue, **fields):
        return self.call("agents", "ml_platform.check_launch", task=task, queue=queue, **fields)


def refused(text):
    return pytest.raises(RefusedError, match=text)
