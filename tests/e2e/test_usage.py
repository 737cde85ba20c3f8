"""Teams run known jobs in the sandbox, and `ml-platform usage` must agree with what the test itself saw.

The test polls the API server, and works out each figure from its own clock and the prices below.
"""

import json
import math
import subprocess
import sys
import time
from collections import Counter, defaultdict
from datetime import UTC, datetime
from pathlib import Path

import pytest

from sandbox import lifecycle
from sandbox.lab import GROUP_LABEL, Lab, bare_pod, job
from sandbox.local_processes.monitoring.gpu_metrics import UTILIZATION
from sandbox.stack import Stack
from sandbox.waiting import wait_for

INTERVAL = 10
OWNER = "ml-platform.io/owner"
USD_A_SECOND = {"gpu": 4, "reserved": 2, "core": 0.5}
"""For one node. A node of `gpu` has four GPUs, and one of `reserved` has one."""
CONFIG = {
    "aws:region": "us-west-2",
    "ml-platform:protectData": False,
    "ml-platform:backups": {"enabled": False},
    "ml-platform:nodeGroups": {
        "core": {"instanceType": "m6i.xlarge", "min": 1, "max": 1, "system": True},
        "gpu": {"instanceType": "g5.12xlarge", "max": 2},
        "reserved": {"instanceType": "g5.xlarge", "max": 2, "capacityReservation": "cr-0123456789abcdef0"},
    },
    "ml-platform:teams": {
        "vision": {"quota": {"gpu": {"gpu": 7}}},
        "language": {"quota": {"gpu": {"gpu": 1}}},
        "visitors": {"quota": {"reserved": {"gpu": 1}}, "maxRunTime": "35s"},
    },
    "ml-platform:prices": {"instances": {"g5.12xlarge": 14400, "g5.xlarge": 7200, "m6i.xlarge": 1800}, "volume": 0},
    "ml-platform:monitoring": {"prometheus": {"intervalSeconds": INTERVAL}},
    "ml-platform:clearml": {"enabled": False},
    "ml-platform:mlflow": {"enabled": False},
}


class Site(Lab):
    def run(self, program, *arguments, text=None):
        command = [program, *arguments]
        return subprocess.run(command, env=self.sandbox.env(), input=text, capture_output=True, text=True)

    def kubectl(self, *arguments, text=None):
        done = self.run(self.sandbox.bin / "kubectl", *arguments, text=text)
        assert done.returncode == 0, done.stderr
        return done

    def usage(self, start, end, *options):
        """Waits until the command reports the whole period, which it does not for the last half minute."""
        first, last = (datetime.fromtimestamp(math.ceil(moment), UTC).isoformat() for moment in (start, end))
        time.sleep(max(end + 31 - time.time(), 0))
        done = self.run(Path(sys.executable).with_name("ml-platform"), "usage", "--from", first, "--to", last, *options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def report(self, start, end, by):
        return json.loads(self.usage(start, end, "--by", by, "--format", "json"))


class Witness:
    """Adds up, between one look at the cluster and the next, what each job held and which nodes there were."""

    def __init__(self, site):
        self.site, self.start = site, time.time()
        self.end, self.jobs = self.start, {}
        self.pod_seconds, self.waiting_seconds, self.node_seconds = Counter(), Counter(), Counter()
        self.pods, self._has_started = defaultdict(list), set()

    def submit(self, name, manifest, owner=None):
        manifest["metadata"]["annotations"] = {OWNER: owner} if owner else {}
        self.jobs[name] = self.site.submit(manifest)

    def look(self):
        pods, nodes = self.site.api.items("/api/v1/pods"), self.site.api.items("/api/v1/nodes")
        elapsed, self.end = time.time() - self.end, time.time()
        for node in nodes:
            self.node_seconds[node["metadata"]["labels"][GROUP_LABEL]] += elapsed
        for name, created in self.jobs.items():
            mine = [pod for pod in pods if pod["metadata"]["name"].startswith(created["metadata"]["name"])]
            self.pods[name] = [pod["status"]["phase"] for pod in mine if "nodeName" in pod["spec"]]
            self.pod_seconds[name] += elapsed * sum(phase in ("Pending", "Running") for phase in self.pods[name])
            if len(self.pods[name]) == created["spec"].get("parallelism", 1):
                self._has_started.add(name)
            if name not in self._has_started:
                self.waiting_seconds[name] += elapsed

    def watch_until(self, what, condition):
        wait_for(what, lambda: self.look() or condition())


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with lifecycle.running(tmp_path_factory.mktemp("usage"), monitor=True) as sandbox:
        Stack(sandbox, {"config": CONFIG}).up("--skip-preview")
        site = Site(sandbox)
        program = Path(sys.executable).with_name("ml-platform")
        wait_for("the first sample", lambda: site.run(program, "usage").returncode == 0)
        yield site


@pytest.fixture(scope="module")
def seen(site):
    seen = Witness(site)
    seen.submit("job/brief", job("brief", "visitors", gpus=1))
    gang = job("resnet", "vision", gpus=1, pods=3, annotations={UTILIZATION: "80"})
    seen.submit("job/resnet", gang, "researcher-1")
    seen.watch_until("resnet to run", lambda: seen.pods["job/resnet"] == ["Running"] * 3)
    seen.submit("job/bert", job("bert", "language", gpus=4, seconds=53, annotations={UTILIZATION: "25"}))
    seen.watch_until("bert to run", lambda: seen.pods["job/bert"] == ["Running"])
    # Both nodes are too full for this task until bert has ended.
    seen.submit("task/0a1b", bare_pod("clearml-id-0a1b", "language", gpus=2, seconds=43), "researcher-2")
    seen.watch_until("the task to run", lambda: seen.pods["task/0a1b"])
    site.delete(seen.jobs["job/resnet"])
    ended = {"job/brief": [], "job/resnet": [], "job/bert": ["Succeeded"], "task/0a1b": ["Succeeded"]}
    seen.watch_until("the jobs to end", lambda: seen.pods == ended)
    last = time.time() + 2 * INTERVAL
    seen.watch_until("the last samples", lambda: time.time() > last)
    return seen


@pytest.mark.parametrize(
    ("name", "team", "person", "pods", "gpus", "usd_a_gpu_second", "borrowed", "busy"),
    [
        ("job/resnet", "vision", "researcher-1", 3, 1, 1, 0, 0.8),
        ("job/bert", "language", None, 1, 4, 1, 3 / 4, 0.25),
        ("task/0a1b", "language", "researcher-2", 1, 2, 1, 1 / 2, 0),
        # Kueue stops this Job after 35 s and leaves it suspended, which must not count as waiting.
        ("job/brief", "visitors", None, 1, 1, 2, 0, 0),
    ],
)
def test_a_job_is_reported_to_within_one_interval(
    site, seen, name, team, person, pods, gpus, usd_a_gpu_second, borrowed, busy
):
    (line,) = (line for line in site.report(seen.start, seen.end, "job")["lines"] if line["job"] == name)
    gpu_seconds = 3600 * line["gpuHours"]
    print(f"{name}: held {gpu_seconds / gpus / pods:.1f} s, seen {seen.pod_seconds[name] / pods:.1f} s;", end=" ")
    print(f"waited {3600 * line['waitingHours']:.1f} s, seen {seen.waiting_seconds[name]:.1f} s")
    # The witness looks twice a second, so its own figures can be a second out.
    error = INTERVAL + 1
    assert (line["team"], line["person"]) == (team, person)
    assert seen.pod_seconds[name] > 2 * error * pods
    assert gpu_seconds == pytest.approx(gpus * seen.pod_seconds[name], abs=pods * gpus * error)
    assert 3600 * line["waitingHours"] == pytest.approx(seen.waiting_seconds[name], abs=error)
    assert line["usd"] == pytest.approx(gpu_seconds * usd_a_gpu_second, abs=0.01)
    assert 3600 * line["borrowedGpuHours"] == pytest.approx(gpu_seconds * borrowed, abs=0.01)
    assert line["utilization"] == pytest.approx(busy)


def test_teams_and_idle_add_up_to_the_nodes_that_were_seen(site, seen):
    report = site.report(seen.start, seen.end, "group")
    print(site.usage(seen.start, seen.end), dict(seen.node_seconds))
    assert report["gaps"] == []
    usd = Counter({(line["kind"], line["group"]): line["usd"] for line in report["lines"]})
    for group, nodes in (("gpu", 2), ("reserved", 1), ("core", 1)):
        reported = usd["jobs", group] + usd["idle", group] + usd["system", group]
        # A node that outlasts the period has a second error, since a sample can be an interval old when it counts.
        error = nodes * (2 * INTERVAL + 1) * USD_A_SECOND[group]
        assert reported == pytest.approx(seen.node_seconds[group] * USD_A_SECOND[group], abs=error)
    assert usd["idle", "gpu"] > 0

    # Both reserved nodes are paid for all the time, whoever holds them and whether or not they run.
    reserved = usd["jobs", "reserved"] + usd["idle", "reserved"] + usd["unused-reservation", "reserved"]
    assert reserved / (2 * USD_A_SECOND["reserved"]) == pytest.approx(usd["system", "core"] / USD_A_SECOND["core"])

    by_team = site.report(seen.start, seen.end, "team")
    of_nodes = [line["usd"] for line in by_team["lines"] if line["kind"] != "unused-reservation"]
    assert {line["team"] for line in by_team["lines"]} == {"vision", "language", "visitors", None}
    assert sum(of_nodes) == pytest.approx(by_team["nodesUsd"], abs=1e-4)


@pytest.mark.parametrize(
    ("login", "owner", "is_warned"),
    [
        ("arn:aws:sts::111122223333:assumed-role/vision/Researcher-1-example.edu", "researcher-1@example.edu", False),
        ("arn:aws:iam::111122223333:user/researcher-1", "researcher-1", False),
        ("arn:aws:iam::111122223333:user/researcher-1", None, False),
        ("arn:aws:iam::111122223333:user/other-researcher-1", "researcher-1", True),
        ("system:serviceaccount:ml-platform:agent", "researcher-1", False),
    ],
)
def test_a_job_in_another_persons_name_is_accepted_with_a_warning(site, login, owner, is_warned):
    annotations = {OWNER: owner} if owner else {}
    named, named_in_template = job("a", "vision", gpus=1), job("b", "vision", gpus=1, annotations=annotations)
    pod = bare_pod("c", "vision", gpus=1)
    named["metadata"]["annotations"] = pod["metadata"]["annotations"] = annotations
    nightly = {"schedule": "0 0 * * *", "jobTemplate": {"metadata": named["metadata"], "spec": named["spec"]}}
    cron_job = job("d", "vision") | {"kind": "CronJob", "spec": nightly}
    who = (f"--as={login}", "--as-group=ml-platform:team:vision")
    for manifest in (named, named_in_template, pod, cron_job):
        said = site.kubectl("create", "--dry-run=server", "--filename=-", *who, text=json.dumps(manifest)).stderr
        assert (f"will count for {owner}, but you are signed in as {login}" in said) if is_warned else said == ""


def test_an_outage_of_prometheus_is_a_gap_and_one_of_the_history_server_loses_nothing(site, seen):
    def stop_for_a_while(server):
        site.kubectl("scale", "deployment", server, "--replicas=0", "--namespace=ml-platform")
        pods = f"/api/v1/namespaces/ml-platform/pods?labelSelector=app.kubernetes.io/name={server}"
        wait_for(f"{server} to stop", lambda: not site.api.items(pods))
        stopped = time.time()
        time.sleep(3 * INTERVAL)
        site.kubectl("scale", "deployment", server, "--replicas=1", "--namespace=ml-platform")
        site.kubectl("wait", f"deployment/{server}", "--for=jsonpath={.status.readyReplicas}=1", "-n", "ml-platform")
        return stopped, time.time()

    before = site.report(seen.start, seen.end, "job")
    history_down = stop_for_a_while("usage-history")
    assert site.report(*history_down, "team")["gaps"] == []

    stopped, started = stop_for_a_while("prometheus")
    (gap,) = site.report(stopped - 3 * INTERVAL, started + 4 * INTERVAL, "team")["gaps"]
    assert datetime.fromisoformat(gap["from"]).timestamp() < stopped
    assert datetime.fromisoformat(gap["to"]).timestamp() > stopped + INTERVAL
    assert site.report(seen.start, seen.end, "job") == before
