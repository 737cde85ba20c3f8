"""Reads the capacity controller's overview, or says why there is none."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

from ..clients.kubectl import Kubectl
from ..config.values import Json
from ..errors import PlatformError
from ..pods.capacity.names import NAMESPACE, STATUS_CONFIG_MAP
from ..why.controller import ADMIN_ADVICE, LOG_COMMAND, Controller, read_cluster_time, read_controller
from .model import Amount, Group, Job, LabStatus, Share, Team

_UPGRADE_ADVICE = "An admin must upgrade ml-platform and run `pulumi up`."


def read_status(kubectl: Kubectl) -> tuple[LabStatus, datetime]:
    """Also returns the cluster's present time. Raises PlatformError if there are no figures to show."""
    # The queries run in parallel, because each kubectl spends about a second on getting a token from AWS.
    with ThreadPoolExecutor() as pool:
        controller_query = pool.submit(read_controller, kubectl)
        time_query = pool.submit(read_cluster_time, kubectl)
    controller, now = controller_query.result(), time_query.result()
    outage = controller.find_outage(now)
    published = _require_overview(controller, outage)
    try:
        return _parse(published["overview"], time=published["time"], outage=outage), now
    except (AttributeError, KeyError, TypeError, ValueError):
        raise PlatformError(
            "This version of ml-platform cannot read the lab's status. Install the version that the lab runs."
        ) from None


def _require_overview(controller: Controller, outage: str | None) -> Json:
    status = controller.status
    if status is None:
        raise PlatformError(
            f"You may not read the ConfigMap {NAMESPACE}/{STATUS_CONFIG_MAP}, which has the lab's status. Sign in with "
            f"a role that is among a team's `members`. If you have, the stack is too old. {_UPGRADE_ADVICE}"
        )
    if not status and controller.deployment == {}:
        raise PlatformError(
            "This cluster has no capacity controller, which publishes the lab's status. See whether `kubectl config "
            f"current-context` is the lab's cluster. If so, the stack is too old. {_UPGRADE_ADVICE}"
        )
    if not status:
        raise PlatformError(f"The lab's status is unknown. The capacity controller is down: {outage}. {ADMIN_ADVICE}")
    if "overview" not in status:
        raise PlatformError(f"The lab's stack is from before `ml-platform status`. {_UPGRADE_ADVICE}")
    if status["overview"] is None:
        raise PlatformError(f"The capacity controller could not list the jobs. Ask an admin to read `{LOG_COMMAND}`.")
    return status


def _parse(overview: Json, *, time: str, outage: str | None) -> LabStatus:
    groups = [Group.model_validate(_convert_amounts(group)) for group in overview["groups"]]
    jobs = [_parse_job(dict(zip(overview["jobFields"], row, strict=True))) for row in overview["jobs"]]
    return LabStatus(
        time=datetime.fromisoformat(time),
        outage=outage,
        groups=sorted(groups, key=_rank_group),
        teams=sorted(map(_parse_team, overview["teams"]), key=lambda team: team.name),
        jobs=sorted(jobs, key=_rank_job),
        unlisted_jobs=overview["unlistedJobs"],
    )


def _parse_team(team: Json) -> Team:
    shares = [Share.model_validate(_convert_amounts(share)) for share in team["groups"]]
    return Team.model_validate(team | {"groups": sorted(shares, key=_rank_group)})


def _parse_job(job: Json) -> Job:
    return Job.model_validate(job | {"cpus": _to_cpus(job["millicores"])})


def _convert_amounts(counts: Json) -> Json:
    """Every whole number of a group or a share is an amount of its `resource`."""
    if counts["resource"] != "cpu":
        return counts | {"unit": "GPU"}
    return {key: _to_cpus(value) if type(value) is int else value for key, value in counts.items()} | {"unit": "CPU"}


def _to_cpus(millicores: int) -> Amount:
    return millicores / 1000 if millicores % 1000 else millicores // 1000


def _rank_group(group: Group | Share) -> tuple[bool, str]:
    return group.unit != "GPU", group.name


def _rank_job(job: Job) -> tuple[bool, bool, int, datetime, str]:
    """The running jobs come first, oldest first. The waiting jobs follow by their place in line."""
    return job.is_waiting, job.place is None, job.place or 0, job.started_at or job.submitted_at, job.name
