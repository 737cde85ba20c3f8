"""The part of the controller's status that `ml-platform status` shows: every worker group, team and job.

Every team's members can read it. Amounts are in devices or millicores, and times in seconds since the epoch.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import zip_longest

from .amounts import Amounts, Json, plus
from .budget import OVERVIEW_BYTES, take_what_fits
from .decide import Decision
from .model import Cluster, JobState
from .overview_groups import choose_resource, describe_groups
from .overview_jobs import JobRow, ListedJob, describe_job, list_jobs
from .state import State


def build_overview(state: State, cluster: Cluster, decision: Decision, now: float) -> Json:
    plain = state.build_plain_cluster(now)
    jobs = list_jobs(state, cluster, plain, decision)
    overview = {
        "groups": describe_groups(state, cluster, plain, decision, now),
        "teams": _describe_teams(cluster, plain, jobs),
        # Each job is a list of values, which takes half the space of an object.
        "jobFields": JobRow._fields,
    }
    rows = (describe_job(listed, state, cluster.settings) for listed in _take_turns(jobs))
    fitting = take_what_fits(rows, beside=overview, max_bytes=OVERVIEW_BYTES)
    return overview | {"jobs": fitting, "unlistedJobs": len(jobs) - len(fitting)}


def _describe_teams(cluster: Cluster, plain: Cluster, jobs: list[ListedJob]) -> list[Json]:
    """A team's use is what Kueue has admitted, whether or not the pods have started."""
    used: dict[tuple[str, str], Amounts] = defaultdict(dict)
    for listed in jobs:
        for name, amounts in listed.uses.items():
            used[listed.job.namespace, name] = plus(used[listed.job.namespace, name], amounts)
    counts = Counter((listed.job.namespace, listed.job.state == JobState.WAITING) for listed in jobs)

    groups = cluster.settings.groups | plain.settings.groups
    teams = []
    for namespace, team in cluster.settings.teams.items():
        quotas = team.quotas | plain.settings.teams[namespace].quotas
        shares = []
        for name, group in groups.items():
            resource = choose_resource(group)
            in_use = used[namespace, name].get(resource, 0)
            # A job goes on running after its team has lost its quota on the group.
            if name in quotas or in_use:
                guaranteed = quotas[name].guaranteed.get(resource, 0) if name in quotas else 0
                shares.append({"name": name, "resource": resource, "inUse": in_use, "guaranteed": guaranteed})
        teams.append(
            {
                "name": team.name,
                "namespace": namespace,
                "runningJobs": counts[namespace, False],
                "waitingJobs": counts[namespace, True],
                "groups": shares,
            }
        )
    return teams


def _take_turns(jobs: list[ListedJob]) -> Iterator[ListedJob]:
    """One running and one waiting job of each team in turn, so that one team's backlog hides no other team's jobs."""
    lines: dict[tuple[str, bool], list[ListedJob]] = defaultdict(list)
    for listed in sorted(jobs, key=_rank):
        lines[listed.job.namespace, listed.job.state == JobState.WAITING].append(listed)
    for turn in zip_longest(*lines.values()):
        yield from filter(None, turn)


def _rank(listed: ListedJob) -> tuple[bool, int, float, str]:
    return listed.place is None, listed.place or 0, listed.job.created_at, listed.job.name
