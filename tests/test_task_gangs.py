"""ClearML's multi-node launch: the setting `nodes`, and what the agent does with a run's ranks."""

from contextlib import suppress

import pytest

from tests.stacks import errors, plan
from tests.task_world import OUT_OF_TIME, Killed, World


def set_parameter(world, value):
    parameter = {"section": "launch_multi_node", "name": "total_num_nodes", "value": str(value)}
    world.call("tasks", "edit_hyper_params", task=world.id, hyperparams=[parameter])


def launch_multi_node(world, nodes, queue=None):
    """What the SDK does in rank 0. Returns the other ranks."""

    def runtime(rank):
        return {"launch_multi_node/node_rank": rank, "launch_multi_node/total_num_nodes": nodes}

    set_parameter(world, nodes)
    world.task["runtime"] = runtime(0)
    queue = queue or world.task["execution"]["queue"]
    return [
        world.add_task(queue, parent=world.id, runtime=runtime(rank), system_tags=["hidden"])
        for rank in range(1, nodes)
    ]


def start_rank_0(world):
    launch = world.pull()
    assert launch.task_id == world.id
    world.start(world.id)
    return launch.gang


def start_run(world, nodes=3):
    gang, ranks = start_rank_0(world), launch_multi_node(world, nodes)
    for rank in ranks:
        assert world.pull().gang == gang
        world.start(rank)
    return gang, ranks


def end(world, task_id, status):
    world.call("tasks", status, task=task_id)
    world.has_pod("Succeeded", task_id=task_id)


@pytest.mark.parametrize(("parameter", "size"), [(None, 2), (4, 4), (1, None), ("", 2), ("many", 2), (-1, 2)])
def test_the_tasks_parameter_comes_before_the_queues_setting(parameter, size):
    world = World(default_nodes=2)
    if parameter is not None:
        set_parameter(world, parameter)
    gang = world.pull().gang
    assert (gang and gang.size) == size


def test_a_task_that_asks_for_too_many_nodes_fails_before_it_gets_a_pod():
    world = World(max_nodes=4)
    set_parameter(world, 5)
    assert not world.pull()
    status, message = world.settle()
    assert (status, world.records()) == ("failed", {})
    assert "5 nodes" in message and "at most 4" in message


@pytest.mark.parametrize("names_queue", [True, False])
def test_ranks_are_launched_first_and_past_the_limit_on_pods(names_queue):
    world = World(default_nodes=3, max_pods=1)
    gang = start_rank_0(world)
    ahead = world.add_task()
    ranks = launch_multi_node(world, 3, world.queue if names_queue else None)
    launches = [world.pull(), world.pull()]
    assert [(each.task_id, each.gang, each.rank) for each in launches] == [(ranks[0], gang, 1), (ranks[1], gang, 2)]
    assert not world.pull()
    assert world.in_line(world.queue) == [ahead]


def test_a_lost_rank_restarts_the_run_under_a_new_name_once_all_pods_have_gone():
    world = World(default_nodes=3)
    gang, ranks = start_run(world)
    world.pods_linger = True
    world.evict(ranks[0])
    assert world.settle()[0] == "in_progress"
    assert (sorted(world.deleted), world.deleted_workloads) == (sorted([world.id, ranks[1]]), [])

    for task_id in world.running:
        world.has_pod("Succeeded", task_id=task_id)
    world.keeper.tend()
    assert world.deleted_workloads == [gang.name]
    world.running.clear()
    assert "Re-queued (1 of 2) because rank 1" in world.settle()[1]
    assert (world.in_line(world.queue), [world.status(rank) for rank in ranks]) == ([world.id], ["stopped"] * 2)

    new_gang, _ = start_run(world)
    assert new_gang.name != gang.name
    assert world.settle()[0] == "in_progress"


def test_ranks_that_crash_because_one_was_lost_do_not_fail_the_run():
    world = World(default_nodes=3)
    _, (lost, crashed) = start_run(world)
    end(world, world.id, "failed")
    end(world, crashed, "failed")
    del world.running[lost]
    assert world.settle()[0] == "queued"


@pytest.mark.parametrize("steps", range(1, 30))
def test_an_agent_killed_at_any_step_of_a_restart_restarts_the_run_once(steps):
    world = World(default_nodes=3)
    _, ranks = start_run(world)
    del world.running[ranks[0]]
    world.steps_until_killed = steps
    with suppress(Killed):
        world.settle()
    world.restart_agent()
    world.settle()
    assert (world.running, world.in_line(world.queue)) == ({}, [world.id])
    assert [world.status(rank) for rank in ranks] == ["stopped"] * 2
    start_run(world)


@pytest.mark.parametrize(
    ("index", "status", "expected"),
    [(1, "failed", "failed"), (1, "stopped", "failed"), (0, "failed", "failed"), (0, "stopped", "stopped")],
)
def test_a_rank_that_fails_or_is_aborted_ends_the_others(index, status, expected):
    world = World(default_nodes=3)
    _, ranks = start_run(world)
    end(world, [world.id, *ranks][index], status)
    assert world.settle()[0] == expected
    assert (world.running, world.records(), world.in_line(world.queue)) == ({}, {}, [])
    assert world.status(ranks[1]) == "stopped"


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_a_rank_that_completes_first_lets_the_other_finish(order):
    world = World(default_nodes=2)
    _, ranks = start_run(world, 2)
    early, late = ([world.id, *ranks][index] for index in order)
    end(world, early, "completed")
    world.settle()
    assert (world.deleted, world.status(late)) == ([], "in_progress")
    end(world, late, "completed")
    assert world.settle()[0] == "completed"
    assert (world.running, world.records(), world.status(late)) == ({}, {}, "completed")


def test_a_rank_is_not_started_after_rank_0_has_completed():
    world = World(default_nodes=2)
    start_rank_0(world)
    (rank,) = launch_multi_node(world, 2, world.queue)
    end(world, world.id, "completed")
    assert not world.pull()
    world.settle()
    assert (world.status(rank), world.in_line(world.queue)) == ("stopped", [])


@pytest.mark.parametrize(("started_with", "wanted"), [(1, 3), (2, 3), (3, 2), (3, 1)])
def test_a_script_that_asks_for_another_number_starts_again_at_no_cost(started_with, wanted):
    world = World(default_nodes=started_with, max_requeues=0)
    start_rank_0(world)
    ranks = launch_multi_node(world, wanted, world.queue)
    assert not world.pull()
    assert f"Starting again with {wanted} node" in world.settle()[1]
    assert all(world.status(rank) == "stopped" for rank in ranks)
    gang, _ = start_run(world, wanted)
    assert (gang.size if gang else 1, world.settle()[0]) == (wanted, "in_progress")


def test_a_script_that_keeps_changing_its_number_gives_up():
    world = World(max_requeues=1)
    for nodes in (2, 3, 4):
        start_rank_0(world)
        launch_multi_node(world, nodes)
        world.settle()
    assert world.task["status"] == "failed"


def test_a_run_moves_to_the_queue_that_its_script_names():
    world = World(default_nodes=2)
    start_rank_0(world)
    (rank,) = launch_multi_node(world, 2, world.other)
    world.settle()
    assert (world.in_line(world.other), world.status(rank), world.records()) == ([world.id], "stopped", {})


@pytest.mark.parametrize(("rank_0_queue", "is_pulled"), [("k8s_scheduler:other", False), ("workstation", True)])
def test_a_rank_is_pulled_alone_only_if_rank_0_runs_outside_the_platform(rank_0_queue, is_pulled):
    world = World(default_nodes=2)
    world.enqueue(world.call("queues", "create", name=rank_0_queue)["id"])
    world.call("tasks", "dequeue", task=world.id, new_status="in_progress")
    (rank,) = launch_multi_node(world, 2, world.queue)
    behind = world.add_task()
    launch = world.pull()
    assert (launch.task_id, launch.gang is None) == ((rank, True) if is_pulled else (behind, False))


@pytest.mark.parametrize(
    ("reason", "has_ranks", "expected"),
    [
        (OUT_OF_TIME, True, "maximum run time"),
        ("WorkloadEvictedDueToPodsReadyTimeout", False, "did not call launch_multi_node"),
        ("WorkloadEvictedDueToPodsReadyTimeout", True, "Re-queued"),
    ],
)
def test_kueues_time_limits_on_a_gang(reason, has_ranks, expected):
    world = World(default_nodes=3)
    (start_run if has_ranks else start_rank_0)(world)
    for task_id in world.running:
        world.evict(task_id, reason)
    world.settle()
    world.running.clear()
    assert expected in world.settle()[1]


def test_a_rank_whose_pod_is_refused_restarts_the_run():
    world = World(default_nodes=2)
    start_rank_0(world)
    (rank,) = launch_multi_node(world, 2)
    world.keeper.note_launch_error(rank, "the API server said no")
    assert "the API server said no" in world.settle()[1]
    assert world.running == {}


def whole_nodes(nodes):
    return {"train": {"resources": {"gpu": 4}, "nodes": nodes}}


def agent_command(**changes):
    return plan(**changes).services["clearml"].agents["train"].pod["spec"]["containers"][0]["command"]


def test_the_agent_is_told_the_queues_nodes_and_the_most_that_could_start():
    options = {"--nodes=2", "--max-nodes=4", "--topology-level=kubernetes.io/hostname"}
    assert options <= set(agent_command(queues=whole_nodes(2)))
    assert "--max-nodes=16" in agent_command(queues={"train": {"nodes": 16}})


def test_check_refuses_more_nodes_than_the_group_can_have():
    error = errors(queues=whole_nodes(5))["queues.train.nodes"]
    assert "4 or less" in error and "nodeGroups.gpu.max" in error


def test_check_refuses_more_nodes_than_the_team_may_hold():
    teams = {"vision": {"quota": {"gpu": {"gpu": 8}}, "borrow": False}}
    plan(teams=teams, queues=whole_nodes(2))
    assert "team `vision` may hold only 2" in errors(teams=teams, queues=whole_nodes(3))["queues.train.nodes"]


def test_a_parked_group_keeps_its_queues_nodes():
    command = agent_command(nodeGroups={"gpu": {"max": 0}}, queues=whole_nodes(8))
    assert not [option for option in command if option.startswith("--max-nodes")]


def test_a_task_of_another_team_that_names_rank_0_as_its_parent_is_left_alone():
    world = World()
    start_rank_0(world)
    runtime = {"launch_multi_node/node_rank": 1, "launch_multi_node/total_num_nodes": 2}
    intruder = world.add_task(world.other, parent=world.id, runtime=runtime)
    world.answers_of_gate[intruder] = {"refusal": "The task belongs to another team."}
    assert (world.settle()[0], world.pull(), world.deleted) == ("in_progress", None, [])


def test_one_answer_of_the_gate_admits_a_new_rank_and_names_its_owner():
    world = World(default_nodes=2)
    start_rank_0(world)
    (rank,) = launch_multi_node(world, 2)
    world.answers_of_gate[rank] = {"owner": "seer"}
    world.keeper.tend()
    assert (world.keeper.pull().owner, world.asked_gate_about.count(rank)) == ("seer", 1)
