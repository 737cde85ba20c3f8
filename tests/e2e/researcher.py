"""What a researcher does from a laptop, through the tunnel."""

import json
import re
import subprocess
from urllib.parse import urlsplit
from uuid import uuid4

import requests

from sandbox.errors import SandboxError
from sandbox.local_processes import host_aliases, mlflow
from sandbox.waiting import wait_for

PATIENCE = 600
MLFLOW_OFFLINE = {"MLFLOW_MODEL_CATALOG_URI": ""}
ENDED = ("completed", "failed", "stopped")


def request(method, url, **options):
    """Not every resolver knows that *.localhost is this machine, so the name goes in the Host header only."""
    parts = urlsplit(url)
    assert f".{parts.hostname}".endswith(".localhost")
    with requests.Session() as session:
        session.trust_env = False
        local = parts._replace(netloc=f"127.0.0.1:{parts.port}").geturl()
        headers = {"Host": parts.netloc} | options.pop("headers", {})
        return session.request(method, local, headers=headers, allow_redirects=False, timeout=PATIENCE, **options)


def get(url, **options):
    return request("GET", url, **options)


def run_python(sandbox, python, arguments, folder, env):
    """Returns its output. It has no AWS keys."""
    env = sandbox.env() | MLFLOW_OFFLINE | host_aliases.LAPTOP_VARIABLES | {"HOME": str(folder)} | env
    del env["AWS_ACCESS_KEY_ID"], env["AWS_SECRET_ACCESS_KEY"]
    done = subprocess.run([python, *arguments], cwd=folder, env=env, capture_output=True, text=True, timeout=1200)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class MlflowUser:
    def __init__(self, sandbox, address, username, password):
        self.sandbox, self.address, self.login = sandbox, address, (username, password)

    def call(self, method, path, **options):
        return request(method, f"{self.address}api/2.0/{path}", auth=self.login, **options)

    def status(self):
        """Of a call that needs a login. Traefik learns of a ready pod a moment after Pulumi does."""

        def answer():
            code = self.call("GET", "mlflow/experiments/search?max_results=1").status_code
            return code in (200, 401) and code

        return wait_for("MLflow", answer, PATIENCE)

    def run(self, source, folder):
        """Runs the real client, and returns the JSON that it printed last."""
        names = ("MLFLOW_TRACKING_URI", "MLFLOW_TRACKING_USERNAME", "MLFLOW_TRACKING_PASSWORD")
        env = dict(zip(names, (self.address, *self.login), strict=True))
        return json.loads(
            run_python(self.sandbox, mlflow.install() / "python", ["-c", source], folder, env).splitlines()[-1]
        )

    def runs_named(self, name, experiment):
        found = self.call("GET", "mlflow/experiments/get-by-name", params={"experiment_name": experiment}).json()
        search = {"experiment_ids": [found["experiment"]["experiment_id"]], "filter": f"run_name = '{name}'"}
        return self.call("POST", "mlflow/runs/search", json=search).json()["runs"]


class ClearmlUser:
    """Knows only a clearml.conf."""

    def __init__(self, configuration):
        self.settings = json.loads(configuration)["api"]
        keys = self.settings["credentials"]
        self.login = keys["access_key"], keys["secret_key"]
        self.token = wait_for("a ClearML login", lambda: self.log_in(*self.login)).json()["data"]["token"]

    def log_in(self, key, secret, **fields):
        return request("POST", f"{self.settings['api_server']}/auth.login", auth=(key, secret), json=fields)

    def send(self, name, /, **fields):
        url, headers = f"{self.settings['api_server']}/v2.23/{name}", {"Authorization": f"Bearer {self.token}"}
        return request("POST", url, headers=headers, json=fields)

    def refusal(self, name, /, **fields):
        response = self.send(name, **fields)
        assert response.status_code == 403, response.text
        return response.json()["meta"]["result_msg"]

    def call(self, name, /, **fields):
        response = self.send(name, **fields)
        assert response.ok, response.text
        return response.json()["data"]

    def queue(self, name):
        """Its agent makes it."""
        found = wait_for(name, lambda: self.call("queues.get_all", name=f"^{re.escape(name)}$")["queues"], PATIENCE)
        return found[0]["id"]

    def project(self):
        """A new one. The SDK needs a task to have one."""
        return self.call("projects.create", name=f"test {uuid4().hex}", description="")["id"]

    def enqueue(self, queue, source="", script=None, **fields):
        task = self.draft(source, script, **fields)
        self.call("tasks.enqueue", task=task, queue=self.queue(queue))
        return task

    def draft(self, source="", script=None, **fields):
        script = {
            "binary": "python",
            "entry_point": "main.py",
            "working_dir": ".",
            "repository": "",
            "diff": source,
        } | (script or {})
        return self.call("tasks.create", name="a test", type="training", script=script, **fields)["id"]

    def task(self, task):
        return self.call("tasks.get_by_id", task=task)["task"]

    def console(self, task):
        events = self.call("events.get_task_log", task=task, batch_size=5000)["events"]
        return "\n".join(event["msg"] for event in events)

    def wait_for_line(self, task, text):
        self._wait(task, f"`{text}`", lambda: text in self.console(task))

    def wait_for_end(self, task, status):
        def has_ended():
            now = self.task(task)  # The glue stops a task for a moment, to move it between queues.
            return now["status"] in ENDED and "moving" not in now["status_reason"]

        self._wait(task, "its end", has_ended)
        ended = self.task(task)
        assert ended["status"] == status, f"{ended['status_message']}\n{self.console(task)}"
        return ended

    def _wait(self, task, what, probe):
        try:
            wait_for(f"{what} in task {task}", probe, PATIENCE)
        except SandboxError as error:
            raise AssertionError(f"{error}\n{self.task(task)}\n{self.console(task)}") from None
