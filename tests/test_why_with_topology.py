"""`ml-platform why` on queues with a topology, asked by a team's member about what the real controller reports."""

import pytest

from ml_platform.manifests.names import HOSTNAME_LABEL, ZONE_LABEL
from ml_platform.pods.capacity import report
from ml_platform.pods.capacity.model import Answer
from ml_platform.pods.capacity.pools import ANSWER_SECONDS, BOOT_SECONDS
from ml_platform.why import explain
from tests.queued_cluster import TEAMS, FakeKubectl, QueuedCluster, condition, on_group

SMALL = {"instanceType": "g5.xlarge", "max": 1}


def vision_with(**settings):
    return TEAMS | {"vision": TEAMS["vision"] | settings}


@pytest.fixture
def cluster():
    return QueuedCluster()


@pytest.fixture
def full(cluster):
    """Each team uses exactly its guarantee."""
    cluster.fill("vision", "vision", "language", "language")
    return cluster


def test_each_waiting_job_gets_its_own_place_in_line(full):
    full.submit("second")
    full.submit("third")
    full.submit("first", priority=100)
    for place, name in enumerate(["first", "second", "third"], start=1):
        assert full.why(name).startswith(f"Job team-vision/{name} is number {place} in line")


def test_a_job_that_can_never_start_is_ahead_of_nobody():
    cluster = QueuedCluster(vision_with(borrowLimit={"gpu": {"gpu": 0}}))
    cluster.fill("vision", "vision")
    cluster.submit("hopeless", gpus=4, pods=3)
    cluster.submit("train")
    assert "is number 1 in line" in cluster.why("train")
    answer = cluster.why("hopeless")
    assert "can never start" in answer and "in line" not in answer
    assert "needs 12 GPUs, and its team may use at most 8 GPUs of group gpu" in answer


def test_a_full_group_is_explained_by_its_teams_and_only_the_own_teams_jobs_are_named(full):
    full.submit("train", gpus=2)
    answer = full.why("train")
    assert "group gpu is at its maximum of 4 nodes" in answer
    assert "team language is using 8 GPUs against a guarantee of 8 GPUs" in answer
    assert "Its own team runs job/vision-gpu-0 and job/vision-gpu-1 there." in answer
    assert "past its guarantee of 8 GPUs, so it has to borrow" in answer
    assert "language-gpu" not in answer


def test_the_resource_that_has_run_out_is_the_one_that_is_counted(cluster):
    for number in range(4):
        cluster.add_node(f"n{number}")
        cluster.start(f"hog-{number}", "vision", f"n{number}", asks={"cpu": "46"})
    cluster.submit("train", asks={"cpu": "20"})
    assert "needs 20 CPUs, and team vision is using 184 CPUs" in cluster.why("train")


def test_a_job_that_requests_nothing_is_counted_with_the_default_requests(full):
    for workload in full.find("workloads"):
        cpus = f"{full.plan.groups['gpu'].available['cpu']}m"
        workload["spec"]["podSets"][0]["template"]["spec"]["containers"][0]["resources"]["limits"]["cpu"] = cpus
    full.submit("train", gpus=0)
    assert "CPUs, and team" in full.why("train")


def test_a_job_within_its_guarantee_is_told_why_nothing_is_evicted():
    polite = QueuedCluster(vision_with(preemption={"reclaim": False}))
    polite.fill(*["language"] * 4)
    polite.submit("train")
    assert "team language is using 16 GPUs" in polite.why("train")
    assert "preemption.reclaim switched off" in polite.why("train")

    fragmented = QueuedCluster()
    fragmented.fill(*["language"] * 4, gpus=1)
    fragmented.submit("train", gpus=4)
    assert "evicting borrowed work would not make room" in fragmented.why("train")


def test_a_gang_is_told_that_the_group_cannot_add_enough_nodes(cluster):
    cluster.fill("language", "language", gpus=3)
    cluster.submit("gang", gpus=3, pods=3)
    answer = cluster.why("gang")
    assert "has 2 of its maximum of 4 nodes" in answer and "needs 3 nodes at once" in answer


def test_a_group_of_a_fixed_size_that_lacks_a_node():
    cluster = QueuedCluster(gpu={"min": 4})
    cluster.fill("vision", "vision", "language")
    cluster.submit("train")
    assert "has a fixed size of 4 nodes, but has only 3" in cluster.why("train")


def test_the_teams_own_limit_is_not_blamed_on_the_group():
    cluster = QueuedCluster(vision_with(borrowLimit={"gpu": {"gpu": 0}}))
    cluster.fill("vision", "vision")
    cluster.submit("train")
    answer = cluster.why("train")
    assert "its team's limit in group gpu, which is 8 GPUs" in answer and "team vision is using 8 GPUs" in answer
    assert "maximum" not in answer


def test_a_cordoned_and_a_broken_node_are_named_with_their_commands(cluster):
    cluster.fill("vision", "vision")
    cluster.add_node("ip-1.ec2.internal", labels={HOSTNAME_LABEL: "ip-1"}, unschedulable=True)
    cluster.add_node("ip-2")["status"]["conditions"] = [condition("Ready", False)]
    cluster.now += BOOT_SECONDS
    cluster.submit("train")
    answer = cluster.why("train")
    assert "Node ip-1 is cordoned" in answer and "`kubectl uncordon ip-1.ec2.internal`" in answer
    assert "Node ip-2 is broken" in answer and "`kubectl describe node ip-2`" in answer


@pytest.mark.parametrize("is_cordoned", [True, False])
def test_a_node_that_the_autoscaler_is_removing_needs_no_repair(cluster, is_cordoned):
    cluster.fill("vision", "vision", "language")
    taint = {"key": "ToBeDeletedByClusterAutoscaler", "effect": "NoSchedule"}
    cluster.add_node("leaving", unschedulable=is_cordoned, taints=[taint])
    cluster.submit("train")
    answer = cluster.why("train")
    assert "is at its maximum" in answer and "leaving" not in answer


def test_a_job_that_selects_a_cordoned_node_is_not_told_that_its_selector_is_wrong(cluster):
    cluster.add_node("ip-1", unschedulable=True)
    cluster.submit("train", nodeSelector={HOSTNAME_LABEL: "ip-1"})
    assert "Node ip-1 is cordoned" in cluster.why("train")


def test_a_node_boots_only_once_the_autoscaler_has_granted_it(cluster):
    cluster.fill("vision", "language")
    cluster.submit("train")
    assert "is waiting for the autoscaler's answer" in cluster.why("train")
    cluster.answer_requests(Answer.GRANTED)
    answer = cluster.why("train")
    assert "is waiting for a node to boot: group gpu has 2 of 3 nodes ready" in answer
    assert "is number 1 in line" in answer


def test_a_booting_gangs_hold_is_shown_to_the_gang_and_to_the_job_behind_it(cluster):
    cluster.fill("vision", "vision")
    cluster.add_node("empty")
    cluster.submit("gang", "language", gpus=4, pods=2)
    cluster.submit("train")
    cluster.answer_requests(Answer.GRANTED)
    assert "is held, so that no later job takes that room" in cluster.why("gang", "language")
    answer = cluster.why("train")
    assert "is number 2 in line" in answer
    assert "is about to start jobs that need 8 GPUs (room for 4 GPUs is held for them)" in answer


def test_ec2_without_capacity_is_tried_again(cluster):
    cluster.submit("train")
    cluster.fail_launches("placeholder-cannot-be-fulfilled: no more instances")
    answer = cluster.why("train")
    assert "EC2 has no capacity for group gpu" in answer and "no more instances" in answer
    assert "never given up" in answer
    cluster.fail_launches("timeout: Scale-up timed out")
    assert "never joined the cluster" in cluster.why("train")


@pytest.mark.parametrize(
    ("answer", "seconds", "expected"),
    [
        (Answer.REFUSED, 0, "the autoscaler refused"),
        (Answer.NONE, 5, "is waiting for the autoscaler's answer"),
        (Answer.NONE, ANSWER_SECONDS + 1, "the autoscaler does not answer"),
        (Answer.GRANTED, BOOT_SECONDS + 1, "never joined the cluster"),
    ],
)
def test_a_request_that_brings_no_node(answer, seconds, expected):
    cluster = QueuedCluster(gpu={"zones": ["us-west-2a"]})
    cluster.submit("train")
    cluster.answer_requests(answer)
    cluster.now += seconds
    assert expected in cluster.why("train")


def test_an_autoscaler_that_is_gone_is_named_before_the_request_times_out(cluster):
    cluster.objects.remove(cluster.autoscaler)
    cluster.submit("train")
    assert "the autoscaler is not running" in cluster.why("train")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"asks": {"cpu": "60"}}, "is too big for its nodes: a pod asks for 60 CPUs"),
        ({"gpus": 3, "pods": 5}, "it needs 5 nodes at once, and nodeGroups.gpu.max is 4"),
        ({"gpus": 3, "pods": 2, "level": HOSTNAME_LABEL}, "The job is too big for group gpu: even with 4 nodes"),
        ({"nodeSelector": {"example.com/disk": "fast"}}, "matches no node group"),
        ({"level": "example.com/rack"}, "topology level rules out group gpu"),
    ],
)
def test_a_job_that_cannot_start_is_not_told_to_wait(full, options, expected):
    full.submit("train", **options)
    answer = full.why("train")
    assert expected in answer and "in line" not in answer


def test_a_new_node_that_cannot_take_the_job(cluster):
    cluster.submit("train")
    cluster.run_controller()
    cluster.add_node("new", taints=[{"key": "example.com/unknown", "effect": "NoSchedule"}])
    assert "The last nodes that group gpu added could not take the job" in cluster.why("train")


def test_room_that_is_scattered_over_the_required_level():
    rack = "example.com/rack"
    cluster = QueuedCluster(gpu={"topologyLevels": [ZONE_LABEL, rack, HOSTNAME_LABEL], "labels": {rack: "a"}})
    for number in range(4):
        cluster.add_node(f"n{number}", labels={rack: f"rack-{number}"})
    cluster.submit("gang", gpus=4, pods=2, level=rack)
    assert f"the room is scattered, and the job needs all of it within one {rack}" in cluster.why("gang")


def test_each_group_of_a_queue_has_its_own_line():
    cluster = QueuedCluster(small=SMALL, other={"instanceType": "g5.24xlarge", "max": 1})
    cluster.fill("vision", "vision", "language", "language")
    cluster.fail_launches("sold out", group="other")
    cluster.submit("train", gpus=2)
    headline, *lines = cluster.why("train").split("\n")
    assert "is number 1 in line" in headline
    expected = ["group small are too small", "group gpu is at its maximum", "EC2 has no capacity for group other"]
    assert [phrase in line for phrase, line in zip(expected, lines, strict=True)] == [True] * 3

    cluster.submit("choosy", **on_group("gpu"))
    assert cluster.why("choosy").endswith("rules out groups small and other.")


def test_an_eviction_is_explained_to_both_sides_at_each_step(cluster):
    cluster.fill(*["language"] * 4)
    cluster.submit("train", gpus=4)
    assert "is evicting 1 job for it" in cluster.why("train")

    cluster.stop_jobs()
    assert "the jobs that use its room have been evicted" in cluster.why("train")
    cause = "Evicted from group gpu, because it ran on borrowed room that team vision needs"
    cluster.add_pod("language-gpu-3", "gpu-3", team="language")
    answer = cluster.why("language-gpu-3", "language")
    assert f"is being evicted: {cause}" in answer and "returns to its queue by itself" in answer

    # Kueue removes the pod, and takes the quota back.
    cluster.objects.remove(*cluster.find("pods"))
    (victim,) = cluster.find("workloads", "job-language-gpu-3")
    victim["status"] = {"conditions": [each for each in victim["status"]["conditions"] if each["type"] == "Evicted"]}
    assert "has room in group gpu" in cluster.why("train")
    answer = cluster.why("language-gpu-3", "language")
    assert "is number 2 in line" in answer and f"and then evicted: {cause}" in answer


def test_victims_run_on_while_the_gangs_other_node_boots(cluster):
    cluster.fill(*["language"] * 3)
    cluster.submit("gang", gpus=4, pods=2)
    cluster.answer_requests(Answer.GRANTED)
    assert "Once the job has its new nodes, 1 job will be evicted for it." in cluster.why("gang")


@pytest.mark.parametrize(
    ("name", "expected"), [("clearml-id-1", "returns to its ClearML queue"), ("notebook", "submit it again")]
)
def test_an_evicted_pod_is_told_whether_it_comes_back(cluster, name, expected):
    cluster.fill(*["language"] * 3)
    cluster.add_node("last")
    cluster.start(name, "language", "last", gpus=4, kind="Pod")
    cluster.submit("train", gpus=4)
    cluster.stop_jobs()
    assert expected in cluster.why(name, "language")


def test_a_job_that_ran_out_of_time():
    cluster = QueuedCluster(vision_with(maxRunTime="1h"))
    cluster.fill("vision")
    cluster.add_pod("vision-gpu-0", "gpu-0")
    assert "it is running" in cluster.why("vision-gpu-0")
    cluster.now += 3601
    cluster.stop_jobs()
    answer = cluster.why("vision-gpu-0")
    assert "ran out of time: it was stopped for exceeding the team's maximum run time of 3600 seconds" in answer
    assert "deleted an hour later" in answer

    # Kueue deactivates the Workload, and moves the cause to another condition.
    (workload,) = cluster.find("workloads")
    target = workload["status"]["conditions"][-1]
    reason, message = f"DeactivatedDueTo{target['reason']}", f"The workload is deactivated due to {target['message']}"
    workload["spec"]["active"] = False
    workload["status"] = {"conditions": [condition("Evicted", reason=reason, message=message)]}
    assert cluster.why("vision-gpu-0") == answer


def test_a_pod_that_is_pinned_to_a_cordoned_node(cluster):
    cluster.add_node("ip-1", unschedulable=True)
    cluster.start("train", "vision", "ip-1")
    cluster.add_pod("train", "ip-1", refusal="1 node(s) were unschedulable")
    answer = cluster.why("train")
    assert "is pinned to node ip-1, which is cordoned" in answer and "`kubectl uncordon ip-1`" in answer
    cluster.now += 600
    assert "the capacity controller is down" in cluster.why("train", after_a_pass=False)


def test_a_pod_whose_room_is_still_in_use(cluster):
    cluster.add_node("ip-1")
    cluster.start("train", "vision", "ip-1")
    cluster.add_pod("train", "ip-1", refusal="1 Insufficient nvidia.com/gpu")
    assert "waiting for an evicted pod of another team to exit" in cluster.why("train")
    cluster.add("Pod", "old", "team-vision", spec={"nodeName": "ip-1"})["metadata"]["deletionTimestamp"] = "now"
    assert "to exit from node ip-1: old." in cluster.why("train")


def test_the_controller_is_down_once_it_has_missed_three_heartbeats_by_the_clusters_clock(full):
    full.submit("train")
    full.run_controller()
    full.now += 3 * report.HEARTBEAT_SECONDS
    assert "is number 1 in line" in full.why("train", after_a_pass=False)
    full.now += 1
    answer = full.why("train", after_a_pass=False)
    assert "the capacity controller is down: it has published no status for 1 minute" in answer
    assert "in line" not in answer


@pytest.mark.parametrize("text", [None, "{", "[]", '{"time": "2020-03-01T12:00:00Z"}'])
def test_a_missing_or_damaged_status_means_that_the_controller_is_down(cluster, text):
    cluster.submit("train")
    cluster.status["data"] = {"status": text}
    if text is None:
        cluster.objects.remove(cluster.status)
    assert "the capacity controller is down" in cluster.why("train", after_a_pass=False)


def test_an_admin_learns_of_a_stopped_controller_at_once(cluster):
    cluster.submit("train")
    cluster.run_controller()
    cluster.deployment["spec"]["replicas"] = 0
    assert "is down: its Deployment is scaled to 0" in explain(FakeKubectl(cluster), "train", namespace="team-vision")


def test_a_job_that_the_status_does_not_list(full, monkeypatch):
    full.submit("first")
    full.run_controller()
    full.submit("second")
    assert "has not reported on it yet" in full.why("second", after_a_pass=False)
    monkeypatch.setattr(report, "MAX_JOBS", 1)
    assert "is one of 2 waiting jobs" in full.why("second")
