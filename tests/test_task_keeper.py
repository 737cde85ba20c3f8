"""The launcher's decisions in the states that the sandbox's nodes cannot bring about. tests/e2e has the rest."""

import json
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest

from ml_platform.services.clearml.files.task_pods import Disruption, Kubectl, Pod
from tests.task_world import OUT_OF_TIME, Killed, World


def launched(**limits):
    world = World(**limits)
    world.pull()
    return world


def minutes_ago(minutes):
    return (datetime.now(UTC) - timedelta(minutes=minutes)).strftime("%Y-%m-%dT%H:%M:%SZ")


@pytest.mark.parametrize(
    ("pod", "reason"),
    [
        ({"phase": "Failed", "state": {"terminated": {"reason": "OOMKilled", "exitCode": 137}}}, "OOMKilled"),
        ({"phase": "Failed", "reason": "DeadlineExceeded"}, "DeadlineExceeded"),
        ({"phase": "Failed", "reason": "Evicted", "message": "ephemeral storage"}, "ephemeral storage"),
        ({"phase": "Running", "state": {"terminated": {"exitCode": 0}}}, "could not start"),
        ({"phase": "Pending", "state": {"waiting": {"reason": "InvalidImageName"}}}, "InvalidImageName"),
        (
            {"phase": "Pending", "state": {"waiting": {"reason": "ImagePullBackOff"}}, "startTime": minutes_ago(6)},
            "BackOff",
        ),
    ],
)
def test_what_would_happen_again_fails_the_task(pod, reason):
    world = launched()
    world.has_pod(**pod)
    status, message = world.settle()
    assert status == "failed"
    assert reason in message
    assert (world.running, world.in_line(world.pending), world.records()) == ({}, [], {})


@pytest.mark.parametrize(
    "status",
    [
        {"reason": "UnexpectedAdmissionError"},
        {
            "reason": "Evicted",
            "conditions": [{"type": "DisruptionTarget", "status": "True", "reason": "TerminationByKubelet"}],
        },
        {"conditions": [{"type": "TerminatedByKueue", "status": "True", "reason": "UnschedulableOnAssignedNode"}]},
    ],
)
def test_a_nodes_fault_requeues_the_task_at_the_front(status):
    world = launched()
    world.call("tasks", "enqueue", task=world.call("tasks", "create")["id"], queue=world.queue)
    world.has_pod("Failed", **status)
    assert "Re-queued (1 of 2)" in world.settle()[1]
    assert world.in_line(world.queue)[0] == world.id


@pytest.mark.parametrize(
    ("task_reason", "pod_reason", "status"),
    [("user abort", "NodeShutdown", "queued"), ("user abort", None, "stopped"), ("by hand", "NodeShutdown", "stopped")],
)
def test_a_stopped_task_comes_back_only_if_its_nodes_signal_stopped_it(task_reason, pod_reason, status):
    world = launched()
    world.call("tasks", "stopped", task=world.id, status_reason=task_reason)
    world.has_pod("Failed", reason=pod_reason)
    assert world.settle()[0] == status


def test_a_first_failed_pull_is_waited_out():
    world = launched()
    world.has_pod("Pending", {"waiting": {"reason": "ImagePullBackOff"}}, startTime=minutes_ago(0))
    assert world.settle()[0] == "queued"
    assert not world.deleted


def refused_container(message):
    return {"waiting": {"reason": "CreateContainerConfigError", "message": message}}


@pytest.mark.parametrize(
    ("state", "minutes"),
    [
        (refused_container("container has runAsNonRoot and image will run as root"), 0),
        (refused_container("container has runAsNonRoot and image has non-numeric user (ada)"), 0),
        (refused_container("container's runAsUser breaks non-root policy"), 0),
        (refused_container('secret "wandb" not found'), 6),
        (refused_container("couldn't find key token in Secret team-a/wandb"), 6),
        ({"waiting": {"reason": "ErrImageNeverPull", "message": "not present with pull policy of Never"}}, 0),
    ],
)
def test_a_container_that_cannot_be_made_fails_the_task_and_frees_its_node(state, minutes):
    world = launched()
    world.has_pod("Pending", state, startTime=minutes_ago(minutes))
    status, message = world.settle()
    assert (status, world.running) == ("failed", {})
    assert state["waiting"]["message"] in message


@pytest.mark.parametrize(
    ("message", "minutes"),
    [('secret "wandb" not found', 1), ("failed to sync secret cache: timed out waiting for the condition", 20)],
)
def test_a_container_that_may_yet_be_made_is_waited_for(message, minutes):
    world = launched()
    world.has_pod("Pending", refused_container(message), startTime=minutes_ago(minutes))
    assert world.settle()[0] == "queued"
    assert not world.deleted


def test_a_task_is_not_requeued_while_its_old_pod_may_still_run():
    world = launched()
    world.has_pod("Running", metadata={"deletionTimestamp": minutes_ago(1)})
    world.settle()
    assert world.in_line(world.queue) == []


def test_a_pod_lost_while_no_agent_ran_is_noticed():
    world = launched(max_requeues=0)
    world.running.clear()
    world.restart_agent()
    assert world.settle()[0] == "failed"


def test_a_task_that_was_moved_to_another_queue_is_left_there():
    world = launched()
    world.has_pod("Pending")
    world.enqueue(world.other)
    world.settle()
    assert (world.running, world.in_line(world.other)) == ({}, [world.id])


def test_running_a_task_again_waits_for_its_old_pod_and_costs_no_requeue():
    world = launched(max_requeues=0)
    world.pods_linger = True
    world.start(world.id)
    world.enqueue(world.queue)
    assert not world.pull()
    assert world.deleted == [world.id]
    world.running.clear()
    assert world.pull().task_id == world.id


@pytest.mark.parametrize("steps", range(1, 10))
def test_an_agent_killed_at_any_step_of_a_launch_costs_the_task_nothing(steps):
    world = World(max_requeues=0)
    world.steps_until_killed = steps
    with suppress(Killed):
        world.pull()
    world.restart_agent()
    world.pull()
    assert world.settle()[0] == "queued"
    assert (list(world.running), world.in_line(world.pending), world.deleted) == ([world.id], [world.id], [])


def test_a_task_that_another_agent_pulls_first_is_left_to_that_agent():
    world = World()
    world.keeper.tend()
    world.call("queues", "get_next_task", queue=world.queue)
    assert not world.keeper.pull()
    world.settle()
    assert (world.in_line(world.queue), world.records()) == ([], {})


def test_no_task_is_pulled_past_the_limit_on_pods():
    world = launched(max_pods=1)
    second = world.add_task()
    assert not world.pull()
    assert world.in_line(world.queue) == [second]


def test_a_record_from_before_attempts_were_recorded_keeps_its_count():
    world = launched()
    world.records().pop(f"attempt-{world.id}")
    world.records()[f"requeues-{world.id}"]["value"] = "1"
    world.running.clear()
    assert "Re-queued (2 of 2)" in world.settle()[1]


@pytest.mark.parametrize("text", ["", "[]", '{"ending": {"outcome": "?"}}', '{"colour": 1}'])
def test_a_record_that_someone_has_edited_does_not_stop_the_agent(text):
    world = launched()
    world.records()[f"attempt-{world.id}"]["value"] = text
    world.running.clear()
    assert "Re-queued (1 of 2)" in world.settle()[1]


def test_a_task_that_is_out_of_time_keeps_its_grace_period_and_then_fails():
    world = launched()
    world.start(world.id)
    world.evict(world.id, OUT_OF_TIME)
    assert world.settle()[0] == "in_progress"
    world.running.clear()
    world.restart_agent()
    status, message = world.settle()
    assert (status, world.in_line(world.queue)) == ("failed", [])
    assert "maximum run time" in message


def test_a_task_that_ran_out_of_time_between_two_rounds_fails():
    world = launched()
    world.start(world.id)
    world.running.clear()
    world.past_eviction = Disruption(OUT_OF_TIME.removeprefix("Workload"), "")
    assert world.settle()[0] == "failed"


def test_only_an_eviction_of_this_attempt_explains_a_missing_pod(monkeypatch):
    def event(task_id, reason, minutes):
        return {"involvedObject": {"name": f"pod-{task_id}-1"}, "reason": reason, "eventTime": minutes_ago(minutes)}

    events = [event("ours", "EvictedDueToA", 9), event("theirs", "EvictedDueToB", 1), event("ours", "Admitted", 1)]
    monkeypatch.setattr(Kubectl, "_run", lambda *_: json.dumps({"items": events}))
    kubectl, now = Kubectl("team", "label"), datetime.now(UTC).timestamp()
    assert kubectl.find_eviction("ours", since=now - 600).reason == "EvictedDueToA"
    assert kubectl.find_eviction("ours", since=now - 300) is None


def test_an_abort_during_the_grace_period_is_not_undone():
    world = launched()
    world.start(world.id)
    world.call("workers", "status_report", worker="in-the-pod", task=world.id)
    world.evict(world.id)
    world.settle()
    world.call("tasks", "stop", task=world.id)
    world.running.clear()
    assert (world.settle()[0], world.in_line(world.queue)) == ("stopped", [])


@pytest.mark.parametrize(
    ("from_kueue", "expected"),
    [
        ("couldn't assign flavors to pod set main: no topology domains at level: zone", "for a node to start"),
        ('topology "gpu" doesn\'t allow to fit any of 1 pod(s)', "for room on a node"),
        ('topology "gpu" allows to fit only 1 out of 2 pod(s)', "for room on a node"),
        ("insufficient unused quota for cpu", "in the team's queue: insufficient unused quota for cpu."),
    ],
)
def test_a_waiting_task_says_what_it_waits_for(from_kueue, expected):
    pod = Pod({"metadata": {"name": "clearml-id-123", "uid": "u"}, "spec": {"schedulingGates": [{}]}})
    condition = {"type": "QuotaReserved", "status": "False", "message": from_kueue}
    message = pod.wait([{"metadata": {"ownerReferences": [{"uid": "u"}]}, "status": {"conditions": [condition]}}])
    assert message.startswith(f"Waiting {expected}")
    assert "`ml-platform why 123`" in message


def test_a_task_that_the_gate_refuses_fails_with_the_reason_and_the_next_task_runs():
    world = World()
    world.answers_of_gate[world.id] = {"refusal": "The task belongs to another team."}
    following = world.add_task()
    assert world.pull() is None
    assert world.settle() == ("failed", "The task belongs to another team.")
    assert (world.pull().task_id, list(world.running)) == (following, [following])
