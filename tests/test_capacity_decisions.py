"""What the capacity controller decides in particular situations. `capacity_world` plays Kueue and the autoscaler."""

from dataclasses import replace

import pytest

from ml_platform.pods.capacity.decide import Cause, Memory, decide
from ml_platform.pods.capacity.model import Answer, Booking, JobState, NodeState, PoolReport, Spot
from ml_platform.pods.capacity.names import ZONE_LABEL
from ml_platform.pods.capacity.outlook import Obstacle
from ml_platform.pods.capacity.planning import Prospect
from ml_platform.pods.capacity.pools import BOOT_SECONDS, Problem
from tests.capacity_world import GROUP_LABEL, World

FOUR_GPUS = {"instanceType": "g5.12xlarge", "max": 4}
ONE_GPU = {"instanceType": "g5.xlarge", "max": 4}
POOL = "gpu.us-west-2a"


def lab(nodes=4, group=None, **teams):
    """One group of 4-GPU nodes. Each team is given as its guarantee, or as that and its other settings."""
    configs = {}
    for name, given in (teams or {"a": 4 * nodes}).items():
        gpus, others = given if isinstance(given, tuple) else (given, {})
        configs[name] = {"quota": {"gpu": {"gpu": gpus}}} | others
    return World({"gpu": FOUR_GPUS | {"max": nodes} | (group or {})}, configs)


def fill(world, team, nodes, seconds_ago=60):
    """Four one-GPU jobs on each node, named after the node."""
    for node in nodes:
        for index in range(4):
            world.start(f"{node}/{index}", team, [node], seconds_ago=seconds_ago)


def verdict(world, name):
    return next(each for each in world.decide().verdicts if each.job.name == name)


def test_a_gang_takes_whole_nodes_from_a_borrower_and_spares_the_node_with_the_most_work():
    world = lab(owner=12, borrower=4)
    nodes = world.add_nodes("gpu", 4)
    fill(world, "borrower", nodes)
    for node, hours in zip(nodes, (1, 2, 9, 3), strict=True):
        world.change(f"{node}/0", started_at=world.now - 3600 * hours)
    world.submit("gang", "owner", gpus=4, pods=3)
    world.run(20)
    assert world.running() == {"gang", *(f"{nodes[2]}/{index}" for index in range(4))}
    assert len(world.evicted()) == 12


def test_one_long_job_is_spared_for_several_short_ones():
    world = lab(2, owner=4, borrower=0)
    first, second = world.add_nodes("gpu", 2)
    world.start("long", "borrower", [first], gpus=4, seconds_ago=3600)
    fill(world, "borrower", [second], seconds_ago=600)
    world.submit("claimant", "owner", gpus=4)
    world.run(20)
    assert world.running() == {"long", "claimant"}


def test_nothing_is_evicted_if_work_within_a_guarantee_is_in_the_way_on_every_node():
    world = lab(2, owner=4, other=2, borrower=0)
    for node in world.add_nodes("gpu", 2):
        world.start(f"guaranteed-{node}", "other", [node])
        world.start(f"borrowed-{node}", "borrower", [node], gpus=3)
    world.submit("claimant", "owner", gpus=4)
    world.run(20)
    assert (world.evicted(), verdict(world, "claimant").obstacles) == ([], {"gpu": Obstacle.FULL})


def test_a_teams_waiting_jobs_do_not_make_its_running_ones_borrowed():
    world = lab(2, big=1, owner=4, small=3)
    first, second = world.add_nodes("gpu", 2)
    world.start("guaranteed", "small", [first], gpus=3)
    world.start("other", "big", [second])
    world.submit("more", "small", gpus=3)
    world.has_kueue = False
    world.run(6)
    world.submit("claimant", "owner", gpus=4)
    world.run(20)
    assert world.evicted() == []


def test_a_gang_that_needs_a_new_node_and_a_victim_evicts_only_once_the_node_is_there():
    world = lab(2, owner=8, borrower=0)
    (node,) = world.add_nodes("gpu", 1)
    world.start("victim", "borrower", [node], gpus=4)
    world.submit("gang", "owner", gpus=4, pods=2)
    world.run(8)
    assert (world.evicted(), world.sizes()[POOL]) == ([], 2)
    world.run(20)
    assert (world.evicted(), world.running()) == (["victim"], {"gang"})


def test_a_borrower_is_evicted_when_ec2_has_no_node_to_add():
    world = lab(owner=8, borrower=0)
    world.start("victim", "borrower", world.add_nodes("gpu", 1), gpus=4)
    world.sold_out = {POOL}
    world.submit("claimant", "owner", gpus=4)
    world.run(4)
    assert world.evicted() == []
    world.run(20)
    assert world.running() == {"claimant"}


@pytest.mark.parametrize(("weight", "share"), [(1, 4), (3, 6)])
def test_borrowers_share_a_full_group_by_their_weights(weight, share):
    world = lab(2, first=0, second=(0, {"weight": weight}), idle=8)
    fill(world, "first", world.add_nodes("gpu", 2))
    for index in range(8):
        world.submit(f"second-{index}", "second")
    world.run(60)
    assert sum(name.startswith("second") for name in world.running()) == share == len(world.evicted())


@pytest.mark.parametrize(
    ("preemption", "team", "evicted"),
    [
        ({}, "owner", []),
        ({"lowerPriority": True}, "owner", ["low"]),
        ({}, "borrower", ["low"]),
        ({"reclaim": False}, "borrower", []),
    ],
)
def test_the_teams_preemption_settings_decide_whom_it_may_evict(preemption, team, evicted):
    world = lab(1, owner=(4, {"preemption": preemption}), borrower=0)
    world.start("low", team, world.add_nodes("gpu", 1), gpus=4, priority=-100)
    world.submit("urgent", "owner", gpus=4, priority=100)
    world.run(20)
    assert world.evicted() == evicted


def test_a_victim_whose_pod_kueue_has_not_let_go_yet_is_evicted_only_after_that():
    world = lab(1, owner=4, borrower=0)
    world.start("victim", "borrower", world.add_nodes("gpu", 1), gpus=4)
    world.change("victim", is_gated=True)
    world.submit("claimant", "owner", gpus=4)
    world.run(5)
    assert world.evicted() == []
    world.change("victim", is_gated=False)
    world.run(1)
    assert world.evicted() == ["victim"]


def test_evictions_for_a_job_that_kueue_never_admits_become_rare():
    world = lab(1, owner=4, borrower=0)
    nodes = world.add_nodes("gpu", 1)
    world.has_kueue = False
    world.submit("never", "owner", gpus=4)
    for _ in range(600):
        world.start("victim", "borrower", nodes, gpus=4)
        world.step()
    assert len(world.stops) == 6


def test_a_job_that_kueue_overlooks_is_promoted_and_then_gets_its_own_priority_back():
    world = lab()
    world.add_nodes("gpu", 1)
    world.has_kueue = False
    world.submit("overlooked", "a")
    promoted = []
    for _ in range(13):
        world.step()
        promoted.append(world.jobs["overlooked"].is_promoted)
    assert promoted == [False] * 4 + [True] * 6 + [False] * 3


def test_a_job_that_kueue_never_admits_keeps_no_room_from_the_jobs_behind_it():
    world = lab(1)
    world.add_nodes("gpu", 1)
    world.has_kueue = False
    world.submit("never", "a", gpus=4)
    world.submit("next", "a", gpus=4)
    assert verdict(world, "next").prospect == Prospect.BLOCKED
    world.run(40)
    assert verdict(world, "next").prospect == Prospect.HAS_ROOM


@pytest.mark.parametrize("team", ["owner", "borrower"])
def test_a_small_job_does_not_take_a_booting_gangs_nodes(team):
    world = lab(owner=12, borrower=0)
    world.submit("gang", "owner", gpus=4, pods=4)
    world.run(10)
    world.submit("small", team)
    world.run(30)
    assert (world.running(), world.evicted()) == ({"gang"}, [])


def test_a_hold_on_borrowed_room_gives_way_to_a_guarantee():
    world = lab(2, owner=4, borrower=0)
    world.add_nodes("gpu", 1)
    world.has_autoscaler = False
    world.submit("gang", "borrower", gpus=4, pods=2)
    world.run(2)
    assert world.holds
    world.submit("small", "owner")
    world.run(2)
    assert world.running() == {"small"}


def test_jobs_that_arrive_during_a_boot_wake_only_the_nodes_that_they_need():
    world = lab()
    for index in range(8):
        world.submit(f"task-{index}", "a")
        world.step()
        world.restart_controller()
    world.run(20)
    assert (len(world.running()), world.sizes(), world.requests) == (8, {POOL: 2}, [])


@pytest.mark.parametrize(
    ("other", "gpus", "woken"),
    [
        (ONE_GPU, 1, "other"),
        (ONE_GPU, 2, "gpu"),
        ({"instanceType": "g5.48xlarge", "max": 1}, 1, "gpu"),
        (
            {"instanceType": "g5.48xlarge", "max": 1, "capacityReservation": "cr-0123456789abcdef0", "min": 0},
            1,
            "other",
        ),
        ({"instanceType": "g5g.xlarge", "max": 1}, 1, "gpu"),
    ],
    ids=["cheaper", "too small", "dearer", "paid for already", "Arm"],
)
def test_the_cheapest_node_that_fits_is_woken(other, gpus, woken):
    world = World({"gpu": FOUR_GPUS, "other": other}, {"a": {}})
    world.submit("task", "a", gpus=gpus)
    world.run(20)
    assert [machine.group.name for machine in world.machines] == [woken]


def test_node_affinity_limits_the_groups_that_are_woken():
    world = World({"gpu": FOUR_GPUS, "other": ONE_GPU}, {"a": {}})
    terms = [{"matchExpressions": [{"key": GROUP_LABEL, "operator": "NotIn", "values": ["other"]}]}]
    world.submit("task", "a", affinity_terms=terms)
    world.run(20)
    assert world.sizes() == {POOL: 1}


def test_a_job_tries_spot_then_its_fallback_then_the_dearer_group_and_is_never_given_up():
    world = World({"gpu": FOUR_GPUS, "spot": ONE_GPU | {"spot": True, "onDemandFallback": True}}, {"a": {}})
    world.sold_out = set(world.pools)
    world.submit("task", "a")
    world.run(60)
    assert [ask.pool for ask in world.asks] == ["spot.us-west-2a", "spot.us-west-2a.fallback", POOL]
    assert set(verdict(world, "task").obstacles.values()) == {Obstacle.CANNOT_LAUNCH}
    world.sold_out = set()
    world.run(300)
    assert (world.running(), world.sizes()) == ({"task"}, {"spot.us-west-2a": 1})


def test_spot_and_its_fallback_share_the_groups_max():
    world = lab(group={"spot": True, "onDemandFallback": True})
    for index in range(5):
        world.submit(f"task-{index}", "a", gpus=3)
    world.run(60)
    assert (len(world.running()), world.sizes()) == (4, {POOL: 4})


def test_a_gang_that_needs_one_zone_grows_the_zone_where_it_lacks_the_fewest_nodes():
    world = lab(group={"zones": ["us-west-2a", "us-west-2b"]})
    world.submit("first", "a", node_selector={ZONE_LABEL: "us-west-2b"})
    world.run(20)
    del world.jobs["first"]
    world.submit("gang", "a", gpus=4, pods=2, required_level=ZONE_LABEL)
    world.run(30)
    assert (world.running(), world.sizes()) == ({"gang"}, {"gpu.us-west-2b": 2})


def test_a_gang_whose_nodes_come_under_different_switches_wakes_no_more():
    switch = "topology.k8s.aws/network-node-layer-3"
    world = World({"gpu": {"instanceType": "p5.48xlarge", "max": 6}}, {"a": {}})
    world.add_nodes("gpu", 2)
    world.submit("gang", "a", gpus=8, pods=2, required_level=switch)
    cluster = world.cluster()
    nodes = [replace(node, labels=node.labels | {switch: node.name}) for node in cluster.nodes]
    world.cluster = lambda: replace(cluster, nodes=nodes)
    assert (world.decide().asks, verdict(world, "gang").obstacles) == ([], {"gpu": Obstacle.SCATTERED})


@pytest.mark.parametrize(
    ("job", "obstacle"),
    [
        ({"gpus": 5}, Obstacle.TOO_BIG),
        ({"gpus": 3, "pods": 5}, Obstacle.TOO_BIG),
        ({"group": "absent"}, Obstacle.NO_MATCH),
        ({"required_level": "example.com/rack"}, Obstacle.NO_MATCH),
        ({"gpus": 4, "pods": 2}, Obstacle.TEAM_LIMIT),
    ],
)
def test_a_job_that_cannot_start_wakes_nothing(job, obstacle):
    world = lab(a=(4, {"borrow": False}), group={"spot": True, "onDemandFallback": True})
    world.add_nodes("gpu", 2)
    world.submit("task", "a", **job)
    assert (world.decide().asks, verdict(world, "task").obstacles) == ([], {"gpu": obstacle})


def test_a_silent_autoscaler_does_not_keep_a_team_from_its_guarantee_for_long():
    world = lab(owner=8, borrower=0)
    world.start("victim", "borrower", world.add_nodes("gpu", 1), gpus=4)
    world.has_autoscaler = False
    world.submit("claimant", "owner", gpus=4)
    world.run(100)
    assert world.evicted() == []
    world.run(40)
    assert (world.running(), world.decide().pools[POOL].problem) == ({"claimant"}, Problem.NO_ANSWER)


def granted_but_not_launched(report):
    world = lab()
    world.submit("task", "a")
    world.has_autoscaler = False
    world.step()
    world.requests = [replace(world.requests[0], answer=Answer.GRANTED, answered_at=world.now)]
    cluster = world.cluster
    world.cluster = lambda: replace(cluster(), reports=report(world))
    return world


def test_a_request_that_was_granted_without_adding_a_node_is_made_again():
    """For up to a minute the autoscaler counts a new node twice, and grants requests on the strength of the copy."""
    world = granted_but_not_launched(lambda world: {POOL: PoolReport(written_at=world.now, target=0)})
    world.run(10)
    assert [ask.count for ask in world.asks] == [1, 1]


def test_without_the_autoscalers_status_a_node_that_never_joins_is_given_up_after_a_boots_limit():
    world = granted_but_not_launched(lambda world: {})
    world.now += BOOT_SECONDS - 5
    assert world.step().pools[POOL].problem is None
    world.now += 10
    assert (world.step().pools[POOL].problem, world.requests) == (Problem.NODES_DID_NOT_JOIN, [])


def test_after_a_refusal_only_the_first_jobs_nodes_are_asked_for():
    world = lab()
    world.has_autoscaler = False
    for index in range(3):
        world.submit(f"task-{index}", "a", gpus=4)
    world.step()
    world.requests = [replace(world.requests[0], answer=Answer.REFUSED, answered_at=world.now)]
    world.run(40)
    assert [ask.count for ask in world.asks] == [3, 1]


def test_a_job_is_requeued_when_a_pod_is_pinned_to_a_cordoned_node_but_not_for_the_cordon_alone():
    world = lab()
    nodes = world.add_nodes("gpu", 2)
    world.start("gang", "a", nodes, gpus=4)
    world.machine(nodes[0]).is_cordoned = True
    assert world.decide().stops == []
    world.change("gang", pinned_to=(nodes[0],))
    world.run(40)
    assert [stop.cause for stop in world.stops] == [Cause.CORDONED_NODE]
    assert world.running() == {"gang"}
    assert nodes[0] not in {spot.node for spot in world.jobs["gang"].placement}


def test_a_job_is_stopped_once_it_has_run_for_longer_than_its_team_allows():
    world = lab(a=(8, {"maxRunTime": "1h"}), b=8)
    nodes = world.add_nodes("gpu", 1)
    for name, team, seconds in (("late", "a", 3601), ("in-time", "a", 3599), ("unlimited", "b", 10**5)):
        world.start(name, team, nodes, seconds_ago=seconds)
    assert [(stop.job.name, stop.cause) for stop in world.decide().stops] == [("late", Cause.OUT_OF_TIME)]


def test_a_job_is_stopped_when_its_image_has_failed_to_pull_for_five_minutes():
    world = lab()
    nodes = world.add_nodes("gpu", 1)
    for name in ("misspelt", "busy-registry"):
        world.start(name, "a", nodes, seconds_ago=3600)
        world.change(name, image_failure="ImagePullBackOff")
    first = decide(world.cluster(), Memory(), world.now)
    world.change("busy-registry", image_failure=None)
    second = decide(world.cluster(), first.memory, world.now + 300)
    third = decide(world.cluster(), second.memory, world.now + 301)
    assert first.stops == second.stops == []
    assert [(stop.job.name, stop.cause) for stop in third.stops] == [("misspelt", Cause.NO_IMAGE)]


def test_a_job_on_a_replaced_flavor_has_its_room_held_under_the_new_one_until_it_ends():
    world = lab()
    world.start("old", "a", world.add_nodes("gpu", 1), gpus=4)
    assert world.decide().holds == []
    world.change("old", flavor="gpu-before")
    (hold,) = world.step().holds
    assert (hold.placement, hold.charged_to.flavor) == (world.jobs["old"].placement, "gpu-now")
    del world.jobs["old"]
    assert world.decide().holds == []


def test_the_empty_node_of_a_running_gang_is_booked_and_the_booking_is_renewed_and_ended():
    world = lab()
    busy, empty, _ = world.add_nodes("gpu", 3)
    world.start("gang", "a", [busy, empty], gpus=4)
    all_started = world.jobs["gang"]
    world.change("gang", lacks_pods=True)
    cluster = world.cluster()
    cluster = replace(cluster, nodes=[replace(node, has_pods_of_jobs=node.name == busy) for node in cluster.nodes])
    assert decide(cluster, Memory(), world.now).book == {empty}

    booking = Booking(name="keep", nodes=frozenset([empty]), created_at=world.now)
    booked = replace(cluster, bookings=[booking])
    fresh, old = (decide(booked, Memory(), world.now + seconds) for seconds in (60, 540))
    ended = decide(replace(booked, jobs=[all_started]), Memory(), world.now)
    assert [(each.book, each.end_bookings) for each in (fresh, old, ended)] == [
        (set(), []),
        ({empty}, [booking]),
        (set(), [booking]),
    ]


def test_a_group_that_lacks_a_jobs_preferred_level_is_neither_woken_nor_cleared_for_it():
    world = World({"gpu": FOUR_GPUS, "h100": {"instanceType": "p5.48xlarge", "max": 2}}, {"a": {}})
    world.submit("gang", "a", gpus=4, pods=2, named_levels=("topology.k8s.aws/network-node-layer-3",))
    assert [ask.pool for ask in world.decide().asks] == ["h100.us-west-2a"]


@pytest.mark.parametrize("flaw", [{"room": {"pods": 9}}, {"taints": [{"key": "unknown", "effect": "NoSchedule"}]}])
def test_a_job_that_a_new_node_cannot_take_wakes_the_next_only_after_a_growing_pause(flaw):
    world = lab()
    cluster = world.cluster

    def with_flawed_nodes():
        nodes = [replace(node, **flaw) if node.state == NodeState.READY else node for node in cluster().nodes]
        return replace(cluster(), nodes=nodes)

    world.cluster, world.has_kueue = with_flawed_nodes, False
    world.submit("task", "a")
    sizes = []
    for seconds in (0, 1700, 200, 3400, 300):
        world.now += seconds
        world.run(40)
        sizes.append(world.sizes()[POOL])
    assert sizes == [1, 1, 2, 2, 3]
    assert verdict(world, "task").obstacles == {"gpu": Obstacle.WOKEN_IN_VAIN}


def test_a_job_that_kueue_does_not_admit_onto_its_new_node_does_not_wake_another_at_once():
    world = lab()
    world.has_kueue = False
    world.submit("never", "a")
    world.run(60)
    world.machines.clear()
    world.run(60)
    assert len(world.asks) == 1


def test_nothing_is_evicted_while_an_idle_node_is_only_being_removed():
    world = lab(2, owner=8, borrower=0)
    busy, idle = world.add_nodes("gpu", 2)
    world.start("borrowed", "borrower", [busy], gpus=4)
    world.submit("claimant", "owner")
    cluster = world.cluster()
    for is_recent, evictions in ((True, 0), (False, 1)):
        leaving = {"state": NodeState.UNUSABLE, "is_being_removed": True, "will_soon_be_gone": is_recent}
        nodes = [replace(node, **leaving) if node.name == idle else node for node in cluster.nodes]
        assert len(decide(replace(cluster, nodes=nodes), Memory(), world.now).stops) == evictions


def test_a_gang_that_needs_no_zone_takes_new_nodes_from_two_if_one_has_too_few():
    world = lab(group={"zones": ["us-west-2a", "us-west-2b"]})
    for zone in ("us-west-2a", "us-west-2b"):
        world.submit(zone, "a", node_selector={ZONE_LABEL: zone})
    world.run(20)
    world.submit("gang", "a", gpus=4, pods=2)
    world.run(30)
    assert "gang" in world.running()


def test_a_job_that_runs_on_two_groups_takes_room_on_both():
    world = World({"gpu": FOUR_GPUS, "other": ONE_GPU}, {"a": {}})
    (small,), (large,) = world.add_nodes("other", 1), world.add_nodes("gpu", 1)
    world.start("mixed", "a", [small])
    (leader,) = world.jobs["mixed"].pod_sets
    worker = replace(leader, requests=leader.requests | {"nvidia.com/gpu": 4})
    world.change("mixed", pod_sets=(leader, worker), placement=(Spot(small, 0, 1), Spot(large, 1, 1)))
    world.submit("task", "a", gpus=2)
    assert [ask.pool for ask in world.decide().asks] == [POOL]


def test_a_job_takes_an_empty_node_before_the_room_of_a_job_that_is_leaving():
    world = lab()
    busy, _ = world.add_nodes("gpu", 2)
    world.start("leaving", "a", [busy], gpus=4)
    world.change("leaving", state=JobState.LEAVING)
    world.submit("task", "a", gpus=4)
    assert verdict(world, "task").prospect == Prospect.HAS_ROOM


def test_a_gang_in_a_pool_of_unknown_zone_asks_for_no_more_when_its_first_node_joins():
    world = lab()
    world.submit("gang", "a", gpus=4, pods=2, required_level=ZONE_LABEL)
    world.run(2)
    world.machines[0].joins_at, world.machines[1].joins_at = world.now, world.now + 100
    cluster = world.cluster()
    group = world.settings.groups["gpu"]
    pool = replace(group.pools[0], labels={GROUP_LABEL: "gpu"})
    settings = replace(world.settings, groups={"gpu": replace(group, pools=[pool])})
    assert decide(replace(cluster, settings=settings), Memory(), world.now).asks == []
