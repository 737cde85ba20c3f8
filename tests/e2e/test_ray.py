"""A team's member runs RayJobs as docs/ray.md says, with the real KubeRay, Kueue and Ray."""

import copy
import json
import socket
import subprocess

import psutil
import pytest
import requests
import yaml

from ml_platform.config.parse import deep_merge
from sandbox import lifecycle, processes
from sandbox.autoscaler.cluster import is_true
from sandbox.errors import SandboxError
from sandbox.lab import GROUP_LABEL, KUEUE, Lab, job
from sandbox.ports import free_port
from sandbox.stack import Stack, read_stack_file
from sandbox.state import CHECKOUT
from sandbox.waiting import settled, wait_for
from tests import manual
from tests.e2e.explanations import why

EXAMPLE = CHECKOUT / "examples" / "jobs" / "ray.yaml"
RAY_JOB, CODE = yaml.safe_load_all(EXAMPLE.read_text())
RUN, OPEN_DASHBOARD = (text for place, text in manual.blocks("sh").items() if place.startswith("docs/ray.md"))
*UNTIL_RUNNING, FOLLOW_LOGS, WAIT_FOR_THE_END, DELETE = RUN.splitlines()
QUEUE, PRIORITY = "kueue.x-k8s.io/queue-name", "kueue.x-k8s.io/priority-class"
ON_T4 = {"nodeSelector": {GROUP_LABEL: "t4"}}
ONLY_RAY = {
    **{f"ml-platform:{key}": {"enabled": False} for key in ("clearml", "mlflow", "monitoring", "backups")},
    "ml-platform:protectData": False,
    # Only this team's queue has several groups.
    "ml-platform:nodeGroups": {"t4": {"instanceType": "g4dn.12xlarge", "max": 2}},
    "ml-platform:teams": {"speech": {"quota": {"a10g": {"gpu": 0}, "t4": {"gpu": 8}}}},
}
STACK_FILE = deep_merge(read_stack_file(CHECKOUT / "examples" / "ray.yaml"), {"config": ONLY_RAY})


class Member:
    """A person who has only the rights of one team's members."""

    def __init__(self, sandbox, team, home):
        self.namespace, self.home, self.kubeconfig = f"team-{team}", home, home / "kubeconfig"
        config = yaml.safe_load(sandbox.kubeconfig.read_text())
        config["users"][0]["user"] |= {"as": team, "as-groups": [f"ml-platform:team:{team}", "ml-platform:members"]}
        config["contexts"][0]["context"]["namespace"] = self.namespace
        self.kubeconfig.write_text(json.dumps(config))
        self.env = sandbox.env() | {"HOME": str(home), "KUBECONFIG": str(self.kubeconfig)}

    def _run(self, arguments, manifest):
        text = manifest and json.dumps(manifest)
        return subprocess.run(["kubectl", *arguments], input=text, env=self.env, capture_output=True, text=True)

    def kubectl(self, *arguments, manifest=None):
        done = self._run(arguments, manifest)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def refusal(self, *arguments, manifest=None):
        """What the cluster says against the command, or nothing. The command changes nothing."""
        done = self._run([*arguments, "--dry-run=server"], manifest)
        return done.stderr if done.returncode else ""

    def get(self, *arguments):
        return json.loads(self.kubectl("get", *arguments, "--output=json"))

    def submit(self, manifest):
        return json.loads(self.kubectl("create", "-f-", "--output=json", manifest=manifest))

    def state(self):
        return self.get("rayjob/squares").get("status", {}).get("jobDeploymentStatus")

    def ray_pods(self):
        return self.get("pods", "--selector=ray.io/cluster")["items"]

    def count_running_ray_pods(self):
        return sum(pod["status"]["phase"] == "Running" for pod in self.ray_pods())


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with lifecycle.running(tmp_path_factory.mktemp("ray")) as sandbox:
        stack = Stack(sandbox, STACK_FILE)
        stack.up()
        yield stack


@pytest.fixture(scope="module")
def lab(stack):
    return Lab(stack.sandbox)


@pytest.fixture(scope="module")
def members(stack, tmp_path_factory):
    return {
        team: Member(stack.sandbox, team, tmp_path_factory.mktemp(team)) for team in ("vision", "language", "speech")
    }


@pytest.fixture(scope="module")
def vision(members):
    return members["vision"]


def ray_job(*, metadata=None, cluster=None, head=None, workers=None, pods=None, **spec):
    """The example, with changes at each level. `pods` goes into both pod specs, and None removes a field."""
    made = copy.deepcopy(RAY_JOB)
    groups = made["spec"]["rayClusterSpec"]
    replicas = (workers or {}).get("replicas", 2)
    workers = {"minReplicas": replicas, "maxReplicas": replicas} | (workers or {})
    in_pods = {"template": {"spec": pods or {}}}
    groups["headGroupSpec"] = deep_merge(deep_merge(groups["headGroupSpec"], in_pods), head or {})
    groups["workerGroupSpecs"] = [deep_merge(deep_merge(groups["workerGroupSpecs"][0], in_pods), workers)]
    return deep_merge(made, {"metadata": metadata or {}, "spec": {"rayClusterSpec": cluster or {}} | spec})


def asking(*, cpu=1, gpus=0, **container):
    """A group whose pod has these resources. The sandbox runs a placeholder for its image."""
    resources = {"requests": {"cpu": cpu}, "limits": {"nvidia.com/gpu": gpus} if gpus else {}}
    containers = [{"name": "ray", "image": "own", "resources": resources, **container}]
    return {"template": {"spec": {"containers": containers, "volumes": []}}}


def assert_verdict(refusal, words):
    """With no `words`, the request must have been accepted."""
    assert words in refusal if words else refusal == "", refusal


def gpus_in_use(lab, team):
    queue = lab.api.call("GET", f"{KUEUE}/namespaces/team-{team}/localqueues/gpu")
    used = [each for flavor in queue["status"].get("flavorsUsage", []) for each in flavor["resources"]]
    return sum(int(each["total"]) for each in used if each["name"] == "nvidia.com/gpu")


@pytest.fixture(scope="module")
def running(lab, vision):
    """The example, started by the page's commands. Its script lingers until this fixture's file exists."""
    release = lab.sandbox.tmp / "release"
    linger = f"import os, time\nwhile not os.path.exists({str(release)!r}):\n    time.sleep(0.5)\n"
    code = CODE | {"data": {"squares.py": CODE["data"]["squares.py"] + linger}}
    (vision.home / "ray.yaml").write_text(yaml.safe_dump_all([RAY_JOB, code]))
    assert lab.size("a10g") == 0
    assert "RayJob team-vision/squares " in manual.run("\n".join(UNTIL_RUNNING), vision.env)
    return release


def test_the_example_starts_its_nodes_and_runs_on_both(lab, vision, running):
    printed = vision.home / "printed"
    script = f"{UNTIL_RUNNING[-1]}\nexec {FOLLOW_LOGS} > {printed}"
    printed.touch()
    with subprocess.Popen(["bash", "-c", script], env=vision.env) as follower:
        try:
            wait_for("the script's result", lambda: "2 workers with 8 GPUs: the sum is 285" in printed.read_text())
        finally:
            follower.terminate()
    assert (lab.size("a10g"), lab.size("cpu")) == (2, 0)


def test_a_running_job_counts_against_the_quota(lab, vision, running):
    assert gpus_in_use(lab, "vision") == 8
    why(lab, "rayjob/squares", "it is running on 2 nodes", vision.kubeconfig)
    why(lab, vision.ray_pods()[0], "it is running on node", vision.kubeconfig)


def test_the_dashboard_needs_the_token_that_only_the_team_can_read(members, vision, running):
    *read_token, forward = OPEN_DASHBOARD.splitlines()
    token, port = manual.run("\n".join(read_token), vision.env).strip(), free_port()
    script = f"{read_token[0]}\nexec {forward.replace('8265', f'{port}:8265')}"
    with subprocess.Popen(["bash", "-c", script], env=vision.env) as tunnel, requests.Session() as session:
        try:
            wait_for("the tunnel", lambda: lifecycle.listening(port))
            session.trust_env, jobs = False, f"http://127.0.0.1:{port}/api/jobs/"
            assert session.get(jobs).status_code == 401
            assert session.post(jobs, json={"entrypoint": "true"}).status_code == 401
            assert session.get(jobs, headers={"Authorization": "Bearer guess"}).status_code == 403
            assert session.get(jobs, headers={"Authorization": f"Bearer {token}"}).status_code == 200
        finally:
            tunnel.terminate()
    secret = vision.get("rayjob/squares")["status"]["rayClusterName"]
    with pytest.raises(AssertionError, match="Forbidden"):
        members["language"].get(f"secret/{secret}", "--namespace=team-vision")
    assert "needs this token" in vision.refusal("delete", "secret", secret)
    assert "needs this token" in vision.refusal("patch", "secret", secret, "--type=merge", '-p={"data": null}')


def test_the_sandboxs_ray_listens_only_on_loopback(lab, running):
    of_ray = [process for process in processes.owned(lab.sandbox.dir) if "ray" in process.name()]
    sockets = [each for process in of_ray for each in process.net_connections() if each.type == socket.SOCK_STREAM]
    addresses = {each.laddr.ip.removeprefix("::ffff:") for each in sockets if each.status == psutil.CONN_LISTEN}
    assert {"127.0.0.1"} <= addresses <= {"127.0.0.1", "::1"}


OWNER = {"apiVersion": "batch/v1", "kind": "Job", "name": "x", "uid": "1"}


@pytest.mark.parametrize(
    ("patch", "words"),
    [
        ({"metadata": {"labels": {"note": "mine"}}}, ""),
        ({"spec": {"suspend": True}}, "Only Kueue starts, stops or changes"),
        ({"spec": {"ttlSecondsAfterFinished": 9999}}, "Only Kueue starts, stops or changes"),
        ({"spec": ray_job(workers={"replicas": 1})["spec"]}, "Only Kueue starts, stops or changes"),
        ({"metadata": {"labels": {QUEUE: None}}}, "queue"),
        ({"metadata": {"finalizers": ["example.com/stay"]}}, "A finalizer would keep"),
        ({"metadata": {"ownerReferences": [OWNER]}}, "Remove its ownerReferences"),
        ({"metadata": {"annotations": {"ray.io/ft-enabled": "true"}}}, "outside the queue"),
    ],
)
def test_edits_of_a_running_job(vision, running, patch, words):
    refusal = vision.refusal("patch", "rayjob/squares", "--type=merge", f"--patch={json.dumps(patch)}")
    assert_verdict(refusal, words)


def test_a_running_jobs_cluster_and_pods_stay_with_the_job(vision, running):
    cluster, pod = vision.get("rayclusters")["items"][0], vision.ray_pods()[0]
    assert "outside the queue" in vision.refusal("delete", "rayjob/squares", "--cascade=orphan")
    assert "ray.io/v1." in vision.refusal("label", "rayjobs.v1alpha1.ray.io/squares", "note=mine")
    assert "Forbidden" in vision.refusal("label", f"raycluster/{cluster['metadata']['name']}", "note=mine")
    assert "labels must stay" in vision.refusal("label", f"pod/{pod['metadata']['name']}", "ray.io/cluster-")
    metadata = {"name": "extra", "ownerReferences": pod["metadata"]["ownerReferences"]}
    extra = {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, **asking()["template"]}
    assert "Kueue did not take this pod" in vision.refusal("create", "-f-", manifest=extra)
    child = job("child", "vision")
    child["metadata"]["ownerReferences"], child["spec"]["suspend"] = cluster["metadata"]["ownerReferences"], True
    assert "Remove its ownerReferences" in vision.refusal("create", "-f-", manifest=child)


def test_a_finished_job_gives_everything_back(lab, vision, running):
    running.touch()
    manual.run(WAIT_FOR_THE_END, vision.env)
    assert settled(lambda: (vision.ray_pods(), gpus_in_use(lab, "vision")), ([], 0)) == ([], 0)
    why(lab, "rayjob/squares", "it has finished", vision.kubeconfig)
    manual.run(DELETE, vision.env)

    s3, bucket = lab.sandbox.aws("s3"), vision.get("configmap/team")["data"]["bucket"]

    def find_output():
        kept = s3.list_objects_v2(Bucket=bucket, Prefix="job-logs/squares/").get("Contents", [])
        return [each["Key"] for each in kept if each["Key"].endswith("_ray-job-submitter.log")]

    last = wait_for("the copy of the log", find_output)[-1]
    assert b"the sum is 285" in s3.get_object(Bucket=bucket, Key=last)["Body"].read()


@pytest.fixture(scope="module")
def borrowing(vision):
    """A RayJob that borrows half of its 8 GPUs. Its pods are placeholders, which start at once and never end."""
    created = vision.submit(ray_job(head=asking(), workers=asking(gpus=4)))
    wait_for("the RayJob to run", lambda: vision.state() == "Running")
    return created


def test_a_borrowing_job_is_evicted_whole_and_starts_again(lab, members, vision, borrowing):
    first_pods = {pod["metadata"]["name"] for pod in vision.ray_pods()}
    lender = members["language"].submit(job("lender", "language", gpus=1))
    lab.wait_until_running(lender)
    assert settled(vision.ray_pods, []) == []
    assert (vision.state(), gpus_in_use(lab, "vision")) == ("Suspended", 0)
    assert is_true(lab.workload(borrowing), "Evicted")
    why(lab, "rayjob/squares", "admitted before, and then evicted", vision.kubeconfig)
    start = '--patch={"spec": {"suspend": false}}'
    assert "Only Kueue starts" in vision.refusal("patch", "rayjob/squares", "--type=merge", start)

    lab.delete(lender)
    wait_for("a new cluster", lambda: vision.count_running_ray_pods() == 3)
    assert not first_pods & {pod["metadata"]["name"] for pod in vision.ray_pods()}


def test_jobs_start_from_zero_without_a_topology_and_on_one_of_several_groups(lab, members):
    language, speech = members["language"], members["speech"]
    language.submit(ray_job(metadata={"labels": {QUEUE: None}}, head=asking(), workers=asking()))
    # The worker leaves the head no room.
    speech.submit(ray_job(pods=ON_T4, head=asking(), workers=asking(cpu=47, gpus=4) | {"replicas": 1}))
    wait_for("both jobs to run", lambda: language.state() == speech.state() == "Running")
    assert (lab.size("cpu"), lab.size("t4")) == (1, 2)


def labelled(**metadata):
    return {"template": {"metadata": metadata}}


WORKERS = RAY_JOB["spec"]["rayClusterSpec"]["workerGroupSpecs"][0]
NEW_JOBS = {
    "the example": ("vision", {}, ""),
    "a head alone": ("vision", {"head": asking(gpus=1), "cluster": {"workerGroupSpecs": None}}, ""),
    "no GPUs": ("vision", {"metadata": {"labels": {QUEUE: None}}, "workers": asking()}, ""),
    "a topology": (
        "vision",
        {"workers": labelled(annotations={"kueue.x-k8s.io/podset-unconstrained-topology": "true"})},
        "",
    ),
    "workers that leave the head its room": ("vision", {"workers": asking(cpu=46, gpus=4)}, ""),
    "workers that leave the head no room": ("vision", {"workers": asking(cpu="46100m", gpus=4)}, "too big"),
    "a head on a node of its own": ("vision", {"workers": asking(cpu=47, gpus=4) | {"replicas": 1}}, ""),
    "too many workers": ("vision", {"workers": {"replicas": 3}}, "up to 2 x ("),
    "too large a worker": ("vision", {"workers": asking(gpus=5) | {"replicas": 1}}, "too big"),
    "too large a head": ("vision", {"head": asking(cpu=48), "workers": {"replicas": 1}}, "too big"),
    "no such queue": ("vision", {"metadata": {"labels": {QUEUE: "fast"}}}, "no such queue"),
    "GPUs in a CPU queue": ("vision", {"metadata": {"labels": {QUEUE: None}}}, "its queue has none"),
    "no GPUs in a GPU queue": ("vision", {"workers": asking()}, "asks for no GPU"),
    "another team's group": ("vision", {"pods": ON_T4}, "matches no node"),
    "several groups": ("speech", {}, f"nodeSelector such as {GROUP_LABEL}: "),
    "one of several groups": ("speech", {"pods": ON_T4}, ""),
    "a head elsewhere": ("vision", {"workers": {"template": {"spec": ON_T4}}}, "the same nodeSelector"),
    "two sets of workers": (
        "vision",
        {"cluster": {"workerGroupSpecs": [WORKERS, WORKERS | {"groupName": "b"}]}},
        "one entry",
    ),
    "too high a priority": ("language", {"metadata": {"labels": {PRIORITY: "high"}}}, "highest priority"),
    "a priority class": ("language", {"pods": {"priorityClassName": "urgent"}}, "from its priorityClassName"),
    "a system priority": ("vision", {"pods": {"priorityClassName": "system-node-critical"}}, "System priority"),
    "a node's name": ("vision", {"workers": {"template": {"spec": {"nodeName": "a"}}}}, "nodeName"),
    "a cluster that exists": (
        "language",
        {"clusterSelector": {"ray.io/cluster": "a"}, "rayClusterSpec": None},
        "Remove clusterSelector",
    ),
    "autoscaling": ("vision", {"cluster": {"enableInTreeAutoscaling": True}}, "fixed number"),
    "an elastic job": (
        "vision",
        {"metadata": {"annotations": {"kueue.x-k8s.io/elastic-job": "true"}}},
        "outside the queue",
    ),
    "another's Workload": (
        "vision",
        {"metadata": {"labels": {"kueue.x-k8s.io/prebuilt-workload-name": "a"}}},
        "Of Kueue's labels",
    ),
    "a pod that poses as Kueue's": (
        "vision",
        {"workers": {"labels": {"kueue.x-k8s.io/managed": "true"}}},
        "only those for topology",
    ),
    "uncounted workers": ("vision", {"workers": {"minReplicas": 9}}, "one value above 0"),
    "a cluster that stays": ("vision", {"shutdownAfterJobFinishes": False}, "must go when the job ends"),
    "a cluster that lingers": ("vision", {"ttlSecondsAfterFinished": 60}, "must go when the job ends"),
    "a submitter Job": ("vision", {"submissionMode": None}, "SidecarMode"),
    "an Ingress": ("vision", {"head": {"enableIngress": True}}, "Remove enableIngress"),
    "a load balancer": ("vision", {"head": {"serviceType": "LoadBalancer"}}, "Remove serviceType"),
    "no token": ("vision", {"cluster": {"authOptions": None}}, "authOptions: {mode: token}"),
    "a token of one's own": ("vision", {"cluster": {"authOptions": {"secretName": "a"}}}, "authOptions: {mode: token}"),
    "tokens switched off": (
        "vision",
        {"head": asking(env=[{"name": "RAY_AUTH_MODE", "value": "disabled"}])},
        "RAY_AUTH_",
    ),
    "a Ray without tokens": ("vision", {"cluster": {"rayVersion": "2.9.0"}}, "2.52 or later"),
    "too long a name": ("vision", {"metadata": {"name": "a" * 48}}, "up to 47"),
}


@pytest.mark.parametrize("case", NEW_JOBS)
def test_a_new_job_is_accepted_or_refused_at_once(members, case):
    team, changes, words = NEW_JOBS[case]
    manifest = ray_job(**changes | {"metadata": {"name": "new"} | changes.get("metadata", {})})
    refusal = members[team].refusal("create", "-f-", manifest=manifest)
    assert_verdict(refusal, words)


def test_why_says_what_only_kuberay_and_pod_security_find(lab, members):
    language = members["language"]
    no_gpus = {"head": asking(), "workers": asking() | {"replicas": 1}}
    for name, changes, words in [
        ("invalid", {"activeDeadlineSeconds": 0}, "KubeRay refuses it: The RayJob spec is invalid"),
        ("privileged", {"pods": {"hostPID": True}}, "cannot create its pods"),
    ]:
        language.submit(ray_job(metadata={"name": name, "labels": {QUEUE: None}}, **no_gpus, **changes))
        why(lab, f"rayjob/{name}", words, language.kubeconfig)


@pytest.mark.parametrize("resource", ["rayclusters", "rayservices", "raycronjobs"])
def test_a_member_can_create_no_other_kind_of_ray(vision, resource):
    asked = subprocess.run(["kubectl", "auth", "can-i", "create", resource], env=vision.env, capture_output=True)
    assert asked.stdout.strip() == b"no"


def test_ray_cannot_be_switched_off_under_a_job(stack, borrowing):
    stack.configure(deep_merge(STACK_FILE, {"config": {"ml-platform:ray": {"enabled": False}}}))
    with pytest.raises(SandboxError, match=r"still have RayJobs, such as .*team-vision/squares"):
        stack.up()


def test_the_stack_can_be_destroyed_under_a_job(stack, lab, borrowing):
    stack.destroy()
    assert lab.api.items("/apis/ray.io/v1/rayjobs") == []
    assert lab.api.items("/api/v1/pods?labelSelector=ray.io/cluster") == []
