"""Runs a stack's rendered pods as the sandbox's nodes would, but with no cluster and no Pulumi.

Where this machine can, the containers are confined.
"""

import base64
import contextlib
import copy
import json
import os
import secrets
import signal
import subprocess
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace
from uuid import uuid4

from sandbox.lifecycle import listening
from sandbox.local_processes import local_process_for
from sandbox.local_processes.clearml.server import FAKE_API, FAKE_FILES
from sandbox.nodes import bubblewrap
from sandbox.nodes.launch import launch
from sandbox.nodes.runtime import Host, Runtime
from sandbox.nodes.volumes import volume_folder
from sandbox.ports import free_port
from sandbox.state import Sandbox
from sandbox.waiting import wait_for
from tests.e2e.confinement import obstacle
from tests.stacks import Graph

NAMESPACE = "ml-platform"


class RenderedPods(contextlib.ExitStack):
    """Each one is a new stack, with passwords and volumes of its own. Only `nfs`, a folder, may be shared."""

    def __init__(self, folder, settings, nfs=None, confine=True):
        super().__init__()
        self.sandbox, self._graph, self._nfs = Sandbox.create(folder, "us-west-2"), Graph(settings), nfs
        if confine and not obstacle():
            bubblewrap.enable(self.sandbox)
        self.passwords = defaultdict(lambda: f"K{secrets.token_hex()}")
        """By the Secret's name if its key is `password`, else by the key."""
        self.secret_files = {}
        """By the Secret's name, for those that are mounted."""
        self.ports = defaultdict(free_port)
        """By Service and port."""
        self._servers = {}

    def claim(self, name):
        """The folder of a claim's volume."""
        folder = volume_folder(self.sandbox, self._volume(name)["spec"], node="")
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def add_gate_settings(self, clearml_plan):
        """The gate's Secret has generated keys in it, which a render does not know."""
        login = ":".join(self.passwords[f"credentials__apiserver__user_{part}"] for part in ("key", "secret"))
        settings = {"accounts": clearml_plan.gate_accounts, "rules": clearml_plan.gate_rules, "sign_on": None}
        self.secret_files["clearml-gate"] = {"settings.json": json.dumps(settings | {"system_login": login})}

    def template(self, deployment):
        return copy.deepcopy(self._object("Deployment", deployment)["spec"]["template"])

    def serve(self, name, local_process):
        """Starts a Deployment's pod, and returns its port if it has one."""
        pod = self.template(name)
        (main,), runtime = pod["spec"]["containers"], self._runtime(pod, name)
        log = self.enter_context((self.sandbox.logs / f"{name}.log").open("a"))
        # The fakes of ClearML's servers have no use for the real server's first step.
        is_fake = local_process in (FAKE_API, FAKE_FILES)
        for step in [] if is_fake else pod["spec"].get("initContainers", []):
            assert self._start(runtime, step, local_process, log).wait() == 0, Path(log.name).read_text()[-4000:]
        process = self._servers[name] = self._start(runtime, main, local_process, log)
        if "ports" not in main:
            return None
        port = self.ports[name, main["ports"][0]["containerPort"]]
        wait_for(name, lambda: process.poll() is not None or listening(port), 600)
        assert process.returncode is None, Path(log.name).read_text()[-4000:]
        return port

    def redeploy(self, graph, name, local_process):
        """Replaces a Deployment's pod with the one in another graph. Returns its port."""
        if name in self._servers:
            _end(self._servers[name], signal.SIGTERM)
        self._graph = graph
        for key in [key for key in self.ports if key[0] == name]:
            del self.ports[key]
        return self.serve(name, local_process)

    def job(self, cron_job, name="job", wrapper=()):
        """As `kubectl create job NAME --from=cronjob/CRON_JOB`. Returns the exit code and the log."""
        pod = self._object("CronJob", cron_job)["spec"]["jobTemplate"]["spec"]["template"]
        return self.run(pod, [*pod["spec"]["initContainers"], *pod["spec"]["containers"]], name, wrapper)

    def run(self, pod, containers, name="pod", wrapper=()):
        """Runs containers of one pod in turn, until one fails. Returns the last one's exit code and log."""
        runtime = self._runtime(pod, name)
        for spec in containers:
            local_process = local_process_for(pod, spec, has_clearml_server=False)
            process = self._start(runtime, spec, local_process, subprocess.PIPE, wrapper)
            log, _ = process.communicate(timeout=600)
            assert not any(password in log for password in self.passwords.values())
            if process.returncode:
                break
        return process.returncode, log

    def _object(self, kind, name):
        return self._graph.objects[kind, NAMESPACE, name]["inputs"]

    def _secret(self, name):
        keys = self._object("Secret", name)["stringData"]
        passwords = {key: self.passwords[name if key == "password" else key] for key in keys}
        values = self.secret_files.get(name, passwords)
        return {"data": {key: base64.b64encode(value.encode()).decode() for key, value in values.items()}}

    def _volume(self, claim):
        name = self._object("PersistentVolumeClaim", claim)["spec"].get("volumeName")
        if not name:
            return {"spec": {"csi": {"volumeHandle": claim}}}
        volume = self._graph.objects["PersistentVolume", None, name]["inputs"]
        folder = volume_folder(self.sandbox, volume["spec"], node="")
        if "nfs" in volume["spec"] and not folder.exists():
            folder.parent.mkdir(exist_ok=True)
            folder.symlink_to(self._nfs)
        return volume

    def _runtime(self, template, name):
        cluster = SimpleNamespace(
            config_maps=_collection(lambda name: self._object("ConfigMap", name)),
            secrets=_collection(self._secret),
            claims=_collection(lambda name: {"spec": {"volumeName": name}}),
            volumes=_collection(self._volume),
            api=SimpleNamespace(create=lambda _path, _request: {"status": {"token": "unused"}}),
        )
        network = SimpleNamespace(
            service_port=lambda _namespace, service, port: self.ports[service, port], proxy_address=""
        )
        no_roles = SimpleNamespace(grant=lambda _pod: None)
        labels = template["metadata"]["labels"] | {"batch.kubernetes.io/job-name": name}
        pod = {
            "metadata": {"name": name, "namespace": NAMESPACE, "uid": uuid4().hex, "labels": labels},
            "spec": {"nodeName": "", "serviceAccountName": "default"} | template["spec"],
        }
        runtime = Runtime(Host(self.sandbox, cluster, network, no_roles), pod)
        runtime.ports = SimpleNamespace(local=lambda port: self.ports[name, port])
        return runtime

    def _start(self, runtime, spec, local_process, stdout, wrapper=()):
        plan = launch(runtime.container(spec, local_process), local_process)
        process = subprocess.Popen(
            [*wrapper, *plan.argv],
            cwd=plan.cwd,
            env=plan.env,
            stdout=stdout,
            stderr=subprocess.STDOUT,
            text=True,
            process_group=0,
        )
        self.callback(_end, process, plan.stop_signal)
        return process


def _collection(find):
    return SimpleNamespace(get=lambda name, _namespace=None: find(name))


def _end(process, stop_signal):
    if process.poll() is None:
        process.send_signal(stop_signal)
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(60)
        # As in a container, no child outlives the main process.
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
