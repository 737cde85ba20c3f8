"""The capacity controller keeps guarantees and wakes the cheapest nodes, with real Kueue and either autoscaler.

Each test starts with no jobs and empty groups, and must leave no hold or request behind. The last ones edit the stack.
"""

import shutil
import subprocess
from collections import Counter
from contextlib import contextmanager
from copy import deepcopy

import pytest

from sandbox import lifecycle, tools
from sandbox.autoscaler.cluster import condition, is_true
from sandbox.aws.control import set_capacity_available
from sandbox.lab import GROUP_LABEL, KUEUE, MERGE, Lab, address, bare_pod, job
from sandbox.nodes import gpu_faults
from sandbox.nodes.boot import set_boot_delay
from sandbox.stack import Stack
from sandbox.waiting import settled, wait_for
from tests import manual
from tests.e2e.explanations import doctor, why
from tests.e2e.test_manual import AWS_CLI

CONTROLLER = "capacity-controller"
RBAC = "/apis/rbac.authorization.k8s.io/v1"
HOSTNAME = "kubernetes.io/hostname"
NEVER = 86400
CONFIG = {
    "aws:region": "us-west-2",
    "ml-platform:protectData": False,
    "ml-platform:nodeGroups": {
        "core": {"instanceType": "m6i.xlarge", "min": 1, "max": 1, "system": True},
        "gpu": {"instanceType": "g5.12xlarge", "max": 4},
        "two": {"instanceType": "g5.12xlarge", "max": 2},
        "small": {"instanceType": "g5.xlarge", "max": 1},
        "spot": {"instanceType": "g4dn.12xlarge", "max": 2, "spot": True, "onDemandFallback": True},
    },
    "ml-platform:teams": {
        "vision": {"quota": {"gpu": {"gpu": 12}, "two": {"gpu": 4}}},
        "language": {"quota": {"gpu": {"gpu": 4}, "two": {"gpu": 4}}},
        "students": {"quota": {"small": {"gpu": 1}, "gpu": {"gpu": 0}}},
        "speech": {"quota": {"spot": {"gpu": 8}, "gpu": {"gpu": 0}}},
        "visitors": {"quota": {"gpu": {"gpu": 0}}, "maxRunTime": "20s"},
    },
    "ml-platform:clearml": {"enabled": False},
    "ml-platform:mlflow": {"enabled": False},
}


class Site(Lab):
    def __init__(self, sandbox):
        super().__init__(sandbox)
        self.config = deepcopy(CONFIG)
        self.stack = Stack(sandbox, {"config": self.config})

    def up(self):
        self.stack.configure({"config": self.config})
        self.stack.up("--skip-preview")

    def run(self, *manifests):
        created = [self.submit(manifest) for manifest in manifests]
        self.wait_until_running(*created)
        return created

    def wake(self, group, team, count):
        """Returns the names of that many nodes, which stay up and empty."""
        (gang,) = self.run(job("waker", team, gpus=4, pods=count, group=group))
        names = sorted(self.nodes_of(gang))
        for name in names:
            keep = {"metadata": {"annotations": {"cluster-autoscaler.kubernetes.io/scale-down-disabled": "true"}}}
            self.api.call("PATCH", f"/api/v1/nodes/{name}", keep, MERGE)
        self.clear()
        return names

    def nodes_of(self, *created):
        return [pod["spec"].get("nodeName") for each in created for pod in self.pods(each)]

    def labels_under(self, created):
        return self.api.call("GET", f"/api/v1/nodes/{self.nodes_of(created)[0]}")["metadata"]["labels"]

    def pod_ids(self, jobs):
        """Without the jobs that have no running pod."""
        pods = self.api.items("/api/v1/pods?labelSelector=job-name&fieldSelector=status.phase=Running")
        live = [pod["metadata"] for pod in pods if "deletionTimestamp" not in pod["metadata"]]
        names = {each["metadata"]["name"] for each in jobs}
        return {pod["labels"]["job-name"]: pod["uid"] for pod in live if pod["labels"]["job-name"] in names}

    def wait_for_prospect(self, created, prospect):
        name = created["metadata"]["name"]
        wait_for(f"{name} to be {prospect}", lambda: self.verdict(created).get("prospect") == prospect)

    def kubectl(self, *arguments):
        command = [self.sandbox.bin / "kubectl", *arguments]
        done = subprocess.run(command, env=self.sandbox.env(), capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def names(self, plural):
        return {each["metadata"]["name"] for each in self.api.items(f"{KUEUE}/{plural}")}


@pytest.fixture(scope="module")
def deployed(tmp_path_factory):
    with lifecycle.running(tmp_path_factory.mktemp("capacity")) as sandbox:
        site = Site(sandbox)
        site.up()
        yield site


@pytest.fixture
def site(deployed):
    deployed.scale(CONTROLLER, 1)
    deployed.reset()
    set_boot_delay(deployed.sandbox, 1)
    yield deployed
    deployed.clear()
    assert settled(deployed.holds, []) == []


def on_node(manifest, node):
    manifest["spec"]["template"]["spec"]["nodeSelector"][HOSTNAME] = node
    return manifest


def kept(site, jobs, before):
    """The names of the jobs that still have the pod that they had."""
    return {name for name, uid in site.pod_ids(jobs).items() if before[name] == uid}


@contextmanager
def changed(site, path, field, value):
    """Takes a right from the controller, so that the controller stops at a known step."""
    original = site.api.call("GET", path)[field]
    site.api.call("PATCH", path, {field: value(original)}, MERGE)
    try:
        yield
    finally:
        site.api.call("PATCH", path, {field: original}, MERGE)


def test_a_gang_gets_its_guarantee_from_a_borrower_whose_oldest_jobs_are_on_every_node(site):
    nodes = site.wake("gpu", "vision", 4)
    borrowers = site.run(*(on_node(job(f"old-{node}", "language", gpus=1, group="gpu"), node) for node in nodes))
    borrowers += site.run(*(job(f"new-{index}", "language", gpus=1, group="gpu") for index in range(12)))
    before = site.pod_ids(borrowers)
    places = {each["metadata"]["name"]: site.nodes_of(each)[0] for each in borrowers}

    (gang,) = site.run(job("gang", "vision", gpus=4, pods=3, group="gpu"))
    (spared_node,) = set(nodes) - set(site.nodes_of(gang))
    spared = {name for name, node in places.items() if node == spared_node}
    assert (len(spared), kept(site, borrowers, before)) == (4, spared)
    evicted = next(each for each in borrowers if each["metadata"]["name"] not in spared)
    why(site, evicted, "borrowed room that team vision needs")
    events = site.api.items("/api/v1/namespaces/team-language/events?fieldSelector=reason=EvictedDueToPreempted")
    assert len(events) == 12

    site.delete(gang)
    site.wait_until_running(*borrowers)
    assert kept(site, borrowers, before) == spared


def test_the_victims_are_on_one_node_although_the_newest_jobs_are_not_and_a_killed_controller_loses_nothing(site):
    first, second = site.wake("two", "vision", 2)

    def one_gpu(name, node, team="language"):
        return on_node(job(name, team, gpus=1, group="two"), node)

    jobs = site.run(*(one_gpu(f"first-{index}", first) for index in range(3)))
    jobs += site.run(one_gpu("second-0", second), one_gpu("owner", second, "vision"))
    # Time passes, so that the next three have clearly done less work.
    site.restart_autoscaler()
    jobs += site.run(one_gpu("second-1", second), one_gpu("second-2", second))
    jobs += site.run(one_gpu("first-3", first))
    before = site.pod_ids(jobs)
    spared = {"first-0", "first-1", "first-2", "first-3", "owner"}

    binding = f"{RBAC}/namespaces/team-language/rolebindings/ml-platform-{CONTROLLER}-jobs"
    with changed(site, binding, "subjects", lambda _: []):
        claimant = site.submit(job("claimant", "vision", gpus=3, group="two"))
        wait_for("the room to be held", site.holds)
        site.scale(CONTROLLER, 0)
    assert kept(site, jobs, before) == before.keys()

    def without_deleting(rules):
        return [rule | {"verbs": ["create"]} if rule["resources"] == ["workloads"] else rule for rule in rules]

    with changed(site, f"{RBAC}/namespaces/kube-system/roles/ml-platform-{CONTROLLER}", "rules", without_deleting):
        site.scale(CONTROLLER, 1)
        assert settled(lambda: kept(site, jobs, before), spared) == spared
        site.scale(CONTROLLER, 0)
    why(site, claimant, "the capacity controller is down")
    assert site.pod_ids(jobs).keys() == spared, "the victims have taken their room back"

    site.scale(CONTROLLER, 1)
    site.wait_until_running(claimant)
    assert (site.nodes_of(claimant), kept(site, jobs, before)) == ([second], spared)
    assert settled(lambda: site.workload(claimant)["spec"]["priority"], 0) == 0
    site.delete(claimant)
    site.wait_until_running(*jobs)
    assert kept(site, jobs, before) == spared


def test_no_borrower_is_evicted_while_the_group_can_grow_and_a_killed_controller_adds_no_node_twice(site):
    borrowers = site.run(*(job(f"borrower-{index}", "language", gpus=4, group="gpu") for index in range(2)))
    before = site.pod_ids(borrowers)
    site.restart_autoscaler()
    set_boot_delay(site.sandbox, NEVER)

    owner = site.submit(job("owner", "vision", gpus=4, group="gpu"))
    wait_for("the autoscaler to add a node", lambda: site.size("gpu") == 3)
    site.scale(CONTROLLER, 0)
    site.scale(CONTROLLER, 1)
    why(site, owner, "is waiting for a node to boot")
    set_boot_delay(site.sandbox, 0)
    site.wait_until_running(owner)
    assert (site.pod_ids(borrowers), site.size("gpu")) == (before, 3)
    assert settled(site.leftovers, []) == []


def test_small_jobs_do_not_take_the_nodes_of_a_booting_gang(site):
    site.wake("gpu", "vision", 2)
    site.restart_autoscaler()
    set_boot_delay(site.sandbox, NEVER)
    gang = site.submit(job("gang", "vision", gpus=4, pods=4, group="gpu"))
    wait_for("the gang's first nodes to be held", lambda: any(is_true(hold, "Admitted") for hold in site.holds()))

    small = [site.submit(job(f"small-{team}", team, gpus=1, group="gpu")) for team in ("vision", "students")]
    for each in small:
        site.wait_for_prospect(each, "Blocked")
    set_boot_delay(site.sandbox, 0)
    site.wait_until_running(gang)
    assert site.nodes_of(*small) == []


def test_the_autoscaler_does_not_remove_the_first_node_of_a_gang_whose_second_is_slow(site):
    (first,) = site.run(job("first", "vision", gpus=4, group="gpu"))
    (clock,) = site.run(job("clock", "vision", gpus=4, group="two"))
    (node,) = site.nodes_of(first)
    site.restart_autoscaler()
    set_boot_delay(site.sandbox, NEVER)
    site.delete(first)
    gang = site.submit(job("gang", "vision", gpus=4, pods=2, group="gpu"))
    wait_for("the node to be held", lambda: site.holds() and site.size("gpu") == 2 and not site.pods(first))

    # By the time a node that fell empty later has gone, so would the gang's.
    site.delete(clock)
    wait_for("the other group's node to go", lambda: not site.nodes("two"))
    set_boot_delay(site.sandbox, 0)
    site.wait_until_running(gang)
    assert node in site.nodes_of(gang)
    assert settled(site.leftovers, []) == []


def test_a_job_takes_room_that_is_paid_for_and_otherwise_wakes_the_cheapest_node_that_fits(site):
    (first,) = site.run(job("first", "students", gpus=1))
    assert (site.labels_under(first)[GROUP_LABEL], site.size("gpu")) == ("small", 0)
    site.reset()

    # The small group's quota would cover this pod's one GPU, but its nodes lack the CPUs.
    (wide,) = site.run(job("wide", "students", gpus=1, cpu="8"))
    (second,) = site.run(job("second", "students", gpus=1))
    assert site.nodes_of(second) == site.nodes_of(wide)
    assert (site.size("small"), site.size("gpu")) == (0, 1)


def test_twenty_starts_from_zero_on_a_queue_with_two_groups_do_not_stall(site):
    for attempt in range(20):
        set_boot_delay(site.sandbox, NEVER)
        group = ("gpu", "two")[attempt % 2]
        pods = [site.submit(bare_pod(f"task-{attempt}-{index}", "vision", gpus=1, group=group)) for index in range(6)]
        wait_for("two nodes to be launched", lambda group=group: site.size(group) == 2)
        set_boot_delay(site.sandbox, 0)
        woken = set()

        def count_running(group=group, woken=woken):
            woken.update(node["metadata"]["name"] for node in site.nodes(group))
            return len(site.api.items("/api/v1/namespaces/team-vision/pods?fieldSelector=status.phase=Running"))

        # A stall lasts until the idle node is removed and another is woken.
        assert settled(count_running, 6) == 6
        assert sorted(Counter(site.nodes_of(*pods)).values()) == [2, 4]
        assert len(woken) == 2
        site.reset()


def test_a_job_moves_on_when_ec2_has_no_capacity_and_max_counts_spot_and_its_fallback_together(site):
    """The autoscaler takes a minute to notice each failed launch, so the cases share their waits."""
    (on_spot,) = site.run(job("on-spot", "speech", gpus=3, group="spot"))
    assert site.labels_under(on_spot)["eks.amazonaws.com/capacityType"] == "SPOT"
    sold_out = [asg for asg in site.asgs("spot") if asg["DesiredCapacity"]] + site.asgs("small")
    site.restart_autoscaler()
    for asg in sold_out:
        set_capacity_available(site.sandbox, asg["AutoScalingGroupName"], False)
    try:
        # The group's quota covers all three jobs, but two nodes do not.
        second, third = (site.submit(job(name, "speech", gpus=2, cpu="25", group="spot")) for name in ("b", "c"))
        flexible = site.submit(job("flexible", "students", gpus=1, cpu="2"))
        stuck = site.submit(job("stuck", "students", gpus=1, group="small"))
        site.wait_until_running(flexible)
        assert site.labels_under(flexible)[GROUP_LABEL] == "gpu"
        why(site, stuck, "EC2 has no capacity for group small")

        # The first of the two fits neither beside on-spot, for lack of GPUs, nor beside the other, for lack of CPUs.
        site.wait_until_running(second)
        assert site.labels_under(second)["eks.amazonaws.com/capacityType"] == "ON_DEMAND"
        why(site, third, "group spot is at its maximum of 2 nodes")
        assert (site.size("spot"), site.size("small")) == (2, 0)
    finally:
        for asg in sold_out:
            set_capacity_available(site.sandbox, asg["AutoScalingGroupName"], True)

    # The autoscaler leaves a pool alone for five minutes after a failure, unless it restarts.
    site.restart_autoscaler()
    site.wait_until_running(stuck)


def test_why_gives_each_waiting_job_its_place_in_line_and_names_who_holds_the_room(site):
    site.run(job("everything", "language", gpus=4, pods=4, group="gpu"))
    waiting = []
    for name, priority in (("third", "low"), ("second", "normal"), ("first", "high")):
        waiting.insert(0, site.submit(job(name, "language", gpus=1, group="gpu", priority=priority)))
    why(site, waiting[0], "is number 1 in line")
    why(site, waiting[2], "is number 3 in line")
    why(site, waiting[2], "team language is using 16 GPUs")


def test_draining_a_node_requeues_its_gang_and_why_names_the_cordoned_node(site):
    (gang,) = site.run(job("gang", "vision", gpus=4, pods=2, group="two"))
    drained = site.nodes_of(gang)[0]
    # The sandbox would remove an empty node within seconds.
    site.kubectl("annotate", "node", drained, "cluster-autoscaler.kubernetes.io/scale-down-disabled=true")
    site.kubectl("drain", drained, "--ignore-daemonsets")
    wait_for("the gang to give up its other node", lambda: not site.pods(gang) and site.verdict(gang))
    assert "cordoned node" in condition(site.workload(gang), "Evicted")["message"]
    why(site, gang, f"{drained} is cordoned")

    site.kubectl("uncordon", drained)
    site.wait_until_running(gang)


def is_cordoned(site, node):
    return site.api.call("GET", f"/api/v1/nodes/{node}")["spec"].get("unschedulable", False)


def test_a_gpu_fault_on_one_node_of_a_running_gang_ends_with_the_gang_running_elsewhere(site):
    site.wake("gpu", "vision", 3)
    site.restart_autoscaler()
    gang, bystander = site.run(
        job("gang", "vision", gpus=4, pods=2, group="gpu"), job("bystander", "language", gpus=4, group="gpu")
    )
    faulty, (with_a_bug,) = site.nodes_of(gang)[0], site.nodes_of(bystander)
    before = site.pod_ids([bystander])

    gpu_faults.report_xid(site.sandbox, with_a_bug, 31)
    gpu_faults.report_xid(site.sandbox, faulty, 79)
    wait_for("the gang to run elsewhere", lambda: faulty not in site.nodes_of(gang) and site.is_running(gang))
    assert is_cordoned(site, faulty) and faulty not in site.nodes_of(gang)
    events = site.kubectl("get", "events", "--namespace=team-vision", "--field-selector=reason=EvictedDueToPreempted")
    assert f"a GPU of its node {faulty} has failed (NvidiaXID79Error)" in events
    assert (site.pod_ids([bystander]), is_cordoned(site, with_a_bug)) == (before, False)

    # The group is at its maximum, and only the faulty node has room.
    later = site.submit(job("later", "students", gpus=1, group="gpu"))
    why(site, later, f"{faulty} is out of service for a GPU fault")
    findings = doctor(site)
    assert f"{faulty} is out of service for a GPU fault (NvidiaXID79Error)" in findings
    assert f"{with_a_bug} still takes jobs" in findings
    gpu_faults.reboot(site.sandbox, faulty)
    site.wait_until_running(later)
    assert site.nodes_of(later) == [faulty]


def running_python(manifest, program):
    container = manifest["spec"]["template"]["spec"]["containers"][0]
    container |= {"image": "python:3.13.7-slim", "command": ["python", "-c", program]}
    manifest["spec"]["backoffLimit"] = 0
    return manifest


def test_the_logs_of_jobs_that_finished_failed_or_were_stopped_outlive_their_node(site, tmp_path):
    s3 = site.sandbox.aws("s3")
    buckets = {name: team["bucket"] for name, team in site.stack.outputs()["teams"].items()}
    # Like a script that saves a checkpoint, this one takes its time to exit.
    lingers = "import signal, time; signal.signal(15, signal.SIG_IGN); print('step 1', flush=True); time.sleep(600)"
    finished = site.submit(running_python(job("train", "vision", gpus=1, group="gpu"), "print('loss 0.25 ✓')"))
    site.submit(running_python(job("train", "language", gpus=1, group="gpu"), "raise SystemExit('out of memory')"))
    (stopped,) = site.run(running_python(job("long", "vision", gpus=1, group="gpu"), lingers))
    (node,) = site.nodes_of(stopped)
    site.kubectl("annotate", "node", node, "cluster-autoscaler.kubernetes.io/scale-down-disabled=true")
    wait_for("the first line", lambda: "step 1" in site.kubectl("logs", "--namespace=team-vision", "job/long"))
    site.delete(stopped)

    def read_logs():
        logs = {}
        for team, bucket in buckets.items():
            for each in s3.list_objects_v2(Bucket=bucket, Prefix="job-logs/").get("Contents", []):
                if (name := each["Key"].split("/")[1]) in ("train", "long"):
                    logs[team, name] = s3.get_object(Bucket=bucket, Key=each["Key"])["Body"].read().decode()
        return logs

    expected = {
        ("vision", "train"): "loss 0.25 ✓\n",
        ("language", "train"): "out of memory\n",
        ("vision", "long"): "step 1\n",
    }
    assert settled(read_logs, expected) == expected
    wait_for("the Job to be complete", lambda: is_true(site.api.call("GET", address(finished)), "Complete"))

    # From here on, the manual's own commands run, with AWS's real CLI.
    assert site.nodes_of(finished) == [node]
    env = site.sandbox.env() | {"HOME": str(tmp_path), "KUBECONFIG": str(tmp_path / "kubeconfig"), "NODE": node}
    env["PATH"] = f"{tools.pypi_venv('awscli', [AWS_CLI])}:{env['PATH']}"
    shutil.copy(site.sandbox.kubeconfig, env["KUBECONFIG"])
    manual.run("\n".join(manual.commands("docs/node-health.md")), env)
    wait_for(
        "the node to go with its pods", lambda: node not in site.kubectl("get", "nodes") and not site.pods(finished)
    )
    (download,) = (text for text in manual.blocks("console").values() if "job-logs" in text)
    manual.run("kubectl config set-context --current --namespace team-vision\n" + download.replace("$ ", ""), env)
    assert [file.read_text() for file in (tmp_path / "train-logs").iterdir()] == [expected["vision", "train"]]
    site.kubectl("delete", "job", "train", "--namespace=team-language")
    why(site, finished, f"`aws s3 sync s3://{buckets['vision']}/job-logs/train/ train-logs`")


def test_a_teams_jobs_and_pods_stop_for_good_when_they_run_out_of_time(site):
    late_job, late_pod = site.run(job("late", "visitors", gpus=1), bare_pod("late-pod", "visitors", gpus=1))
    (other,) = site.run(job("other", "vision", gpus=1, group="gpu"))
    wait_for("both to be stopped", lambda: not site.pods(late_job) and not site.pods(late_pod))
    workload = site.workload(late_job)
    assert condition(workload, "Evicted")["reason"].endswith("MaximumExecutionTimeExceeded")
    assert workload["spec"]["active"] is False
    why(site, late_job, "ran out of time")
    assert site.is_running(other)


def test_the_controller_can_change_no_workloads_but_the_teams(deployed):
    def can(*arguments):
        account = f"--as=system:serviceaccount:kube-system:{CONTROLLER}"
        command = [deployed.sandbox.bin / "kubectl", "auth", "can-i", account, *arguments]
        return subprocess.run(command, env=deployed.sandbox.env(), capture_output=True).returncode == 0

    assert can("patch", "workloads", "-n", "team-vision")
    assert not can("patch", "workloads", "-n", "default")
    assert not any(
        can(verb, kind, "-A") for verb, kind in (("list", "secrets"), ("delete", "nodes"), ("create", "pods"))
    )
    assert not can("create", "configmaps", "-n", "kube-system")


def test_a_new_flavor_and_a_renamed_queue_take_one_up_under_running_jobs_and_misplace_nothing(site):
    running = site.run(*(job(f"running-{index}", "vision", gpus=4, group="two") for index in range(2)))
    before, flavors = site.pod_ids(running), site.names("resourceflavors")
    site.config["ml-platform:nodeGroups"]["two"]["topologyLevels"] = [HOSTNAME]
    site.config["ml-platform:teams"]["vision"]["clusterQueueName"] = "seeing"
    site.up()
    assert len(site.names("resourceflavors") - flavors) == len(flavors - site.names("resourceflavors")) == 1

    later = site.submit(bare_pod("later", "vision", gpus=4, group="two"))
    site.wait_for_prospect(later, "Blocked")
    assert wait_for("Kueue's answer", lambda: condition(site.workload(later), "QuotaReserved"))["status"] == "False"
    assert site.pod_ids(running) == before

    freed = site.nodes_of(running[0])
    site.delete(running[0])
    site.wait_until_running(later)
    assert site.nodes_of(later) == freed
    site.delete(running[1])
    queues = {"seeing", "language", "students", "speech", "visitors"}
    assert settled(lambda: site.names("clusterqueues"), queues) == queues
    assert settled(site.leftovers, []) == []
