"""The capacity controller's promises, over random teams, nodes and jobs. The checks use none of its code."""

import random
from collections import Counter
from itertools import combinations

import pytest

from ml_platform.pods.capacity.model import JobState
from ml_platform.pods.capacity.names import GPU, ZONE_LABEL
from tests.capacity_world import World

SEEDS = range(60)
TYPES = {"g5.xlarge": 1, "g5.12xlarge": 4, "g5.48xlarge": 8}


def make_world(dice):
    groups, teams = {}, {name: {"quota": {}, "borrowLimit": {}} for name in "abc"[: dice.randint(2, 3)]}
    for name in ("first", "second")[: dice.randint(1, 2)]:
        instance_type = dice.choice(["g5.xlarge", "g5.12xlarge", "g5.12xlarge", "g5.48xlarge"])
        group = groups[name] = {"instanceType": instance_type, "max": dice.randint(2, 4)}
        if dice.random() < 0.4:
            group |= {"spot": True, "onDemandFallback": True}
        if dice.random() < 0.3:
            group["zones"] = ["us-west-2a", "us-west-2b"]
        unassigned = TYPES[instance_type] * group["max"]
        for team in teams.values():
            team["quota"][name] = {"gpu": dice.randint(0, unassigned)}
            unassigned -= team["quota"][name]["gpu"]
            if dice.random() < 0.25:
                team["borrowLimit"][name] = {"gpu": dice.randint(0, 4)}
    for team in teams.values():
        team["weight"] = dice.choice([1, 1, 2])
        team["preemption"] = {"reclaim": dice.random() < 0.9, "lowerPriority": dice.random() < 0.25}
    return World(groups, teams, dice.random())


def submit_any_job(world, dice, team):
    world.submit(
        f"job-{world.now}-{len(world.jobs)}",
        team,
        gpus=dice.choice([1, 1, 1, 2, 3, 4]),
        pods=dice.choice([1, 1, 1, 2, 3]),
        group=dice.choice([None, *world.settings.groups]),
        priority=dice.choice([0, 0, 100]),
        required_level=dice.choice([None, ZONE_LABEL]),
    )


def guaranteed(world, namespace, group):
    return world.settings.teams[namespace].quotas[group.name].guaranteed[GPU]


def leaving(world):
    return [job.name for job in world.jobs.values() if job.state == JobState.LEAVING]


def check_limits(world):
    for group in world.settings.groups.values():
        assert sum(machine.group is group for machine in world.machines) <= group.max, "a group has passed its max"
        assert min(world.free_gpus(group, with_holds=False).values(), default=0) >= 0
        for namespace, team in world.settings.teams.items():
            # A hold may cover the room of its own team's victims, which Kueue counts twice until they have left.
            used = world.used_gpus(namespace, group, with_holds=not team.evicts_lower_priority, without=leaving(world))
            assert used <= team.quotas[group.name].ceiling[GPU], "a team has passed its limit"


def check_evictions(world, decision):
    """Returns the names of the jobs for which others are evicted."""
    stopped = [stop.job.name for stop in decision.stops]
    claimants = [each for each in decision.verdicts if each.victims and each.victims[0].name in stopped]
    assert sorted(stopped) == sorted(victim.name for each in claimants for victim in each.victims)
    gone = leaving(world)
    for verdict in claimants:
        job, group = verdict.job, world.settings.groups[verdict.group]
        team = world.settings.teams[job.namespace]
        for victim in verdict.victims:
            if victim.namespace == job.namespace:
                assert team.evicts_lower_priority and victim.priority < job.priority
            else:
                used = world.used_gpus(victim.namespace, group, gone, with_holds=False)
                assert team.reclaims
                assert used > guaranteed(world, victim.namespace, group), "work within a guarantee is evicted"
            gone.append(victim.name)
        assert world.find_nodes(job, group, gone, with_holds=False), "the victims' room is not enough"

        is_alone = sum(each.group == group.name for each in decision.verdicts) == 1
        for victim in verdict.victims if is_alone else ():
            spared = [name for name in gone if name != victim.name]
            is_own = victim.namespace == job.namespace
            assert is_own or not world.find_nodes(job, group, spared, with_holds=False), "a victim was not needed"
    return [each.job.name for each in claimants]


def could_start_by_evicting(world, job, group):
    """Tries every set of other teams' jobs of which each could be evicted while its team still borrows."""
    others = [
        each
        for each in world.jobs.values()
        if each.state == JobState.RUNNING
        and each.groups == (group.name,)
        and world.used_gpus(each.namespace, group) > guaranteed(world, each.namespace, group)
    ]
    for size in range(1, min(len(others), 6) + 1):
        for victims in combinations(others, size):
            is_borrowed = all(
                world.used_gpus(namespace, group) - sum(sizes) + max(sizes) > guaranteed(world, namespace, group)
                for namespace in {victim.namespace for victim in victims}
                if (sizes := [victim.requests[GPU] for victim in victims if victim.namespace == namespace])
            )
            if is_borrowed and world.find_nodes(job, group, [victim.name for victim in victims]):
                return True
    return False


def check_nobody_waits_needlessly(world):
    for job in (job for job in world.jobs.values() if job.state == JobState.WAITING):
        for group in (world.settings.groups[name] for name in job.groups):
            assert not world.find_nodes(job, group, with_holds=False), f"{job.name} waits beside room"
            within = world.used_gpus(job.namespace, group) + job.requests[GPU] <= guaranteed(
                world, job.namespace, group
            )
            if within and world.settings.teams[job.namespace].reclaims:
                assert not could_start_by_evicting(world, job, group), f"{job.name} waits for its guarantee"


def play(seed):
    dice = random.Random(seed)
    world = make_world(dice)
    teams = [team.name for team in world.settings.teams.values()]
    seen = Counter()
    for round_number in range(5):
        # The first team fills the lab, and so borrows what the others then ask for.
        for _ in range(dice.randint(6, 14) if round_number == 0 else dice.randint(1, 3)):
            submit_any_job(world, dice, teams[0] if round_number == 0 else dice.choice(teams))
        for name in [name for name in sorted(world.running()) if dice.random() < 0.15]:
            del world.jobs[name]
        world.sold_out = {name for name in world.pools if dice.random() < 0.2}

        owed, quiet_seconds = set(), 0
        for _ in range(300):
            if dice.random() < 0.05:
                world.restart_controller()
            before = dict(world.jobs)
            owed |= set(check_evictions(world, preview := world.decide()))
            world.step()
            check_limits(world)
            owed -= world.running()
            is_quiet = before == world.jobs and not world.requests and not any(each.group for each in preview.verdicts)
            quiet_seconds = quiet_seconds + 1 if is_quiet else 0
            if quiet_seconds > 2:
                break
        assert quiet_seconds > 2, "the lab never settles"
        assert not owed, "jobs were evicted for a job that did not start"
        assert not world.holds
        check_nobody_waits_needlessly(world)
    seen.update(evictions=len(world.stops), fallbacks=any("fallback" in name for name in world.sizes()))
    return seen


@pytest.mark.parametrize("seed", SEEDS)
def test_limits_and_guarantees_hold_and_no_eviction_is_in_vain(seed):
    play(seed)


def test_the_random_labs_do_evict_and_fall_back():
    seen = sum(map(play, SEEDS[:20]), Counter())
    assert seen["evictions"] >= 10
    assert seen["fallbacks"] > 0
