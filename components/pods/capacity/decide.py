"""One pass of the controller, as a pure function: from the state of the cluster to what should be done."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from .bookings import plan_booking
from .model import Answer, Booking, Cluster, GpuFault, Hold, Job, JobState, Request
from .planning import Outcome, Prospect, Verdict, plan_jobs
from .pools import BOOT_SECONDS, Failure, PoolState, assess_pool
from .wakes import Wakes

# Kueue looks at its waiting jobs again one second after an eviction. A hold outlasts that look, so that its job is the
# only one that Kueue considers when the hold ends.
_HANDOVER_SECONDS = 2
# Kueue admits a job that has room in about a second. It can also overlook one until the next change in the cluster.
_OVERLOOKED_SECONDS = 4
_PROMOTION_SECONDS = 5
_STALLED_SECONDS = 30
# If a job does not start after an eviction, the next one waits this long, and each later one twice as long again.
_EVICTION_PAUSE_SECONDS = 10
_UNWANTED_REQUEST_SECONDS = 5
# A busy registry fails a first pull. Kueue alone would give such a job its GPUs for 30 minutes, again and again.
_IMAGE_PATIENCE_SECONDS = 300


class Cause(StrEnum):
    """Why a running job is stopped."""

    ROOM = "room"
    CORDONED_NODE = "cordoned-node"
    FAULTY_NODE = "faulty-node"
    REMOVED_CHECK = "removed-check"
    OUT_OF_TIME = "out-of-time"
    NO_IMAGE = "no-image"


@dataclass(frozen=True, kw_only=True)
class Stop:
    job: Job
    cause: Cause
    message: str


@dataclass(frozen=True, kw_only=True)
class Ask:
    """A request to make: for `count` nodes of the pool, besides those that have started."""

    pool: str
    count: int
    besides: frozenset[str]


@dataclass(frozen=True, kw_only=True)
class Memory:
    """What one pass tells the next. All of it only spaces out retries, so a restart can lose it."""

    failures: dict[str, Failure] = field(default_factory=dict)
    """The last failed request of each pool."""
    has_room_since: dict[str, float] = field(default_factory=dict)
    promoted_at: dict[str, float] = field(default_factory=dict)
    evicted_at: dict[str, tuple[float, ...]] = field(default_factory=dict)
    """The times at which jobs were evicted for each waiting job."""
    lacks_image_since: dict[str, float] = field(default_factory=dict)
    wakes: Wakes = field(default_factory=Wakes)


@dataclass(frozen=True, kw_only=True)
class Decision:
    holds: list[Hold]
    """Every hold that should exist."""
    cordon: list[GpuFault]
    release: list[GpuFault]
    stops: list[Stop]
    promote: list[Job]
    demote: list[Job]
    withdraw: list[Request]
    asks: list[Ask]
    end_bookings: list[Booking]
    book: frozenset[str]
    """The nodes of a new booking. Empty if none is needed."""
    verdicts: list[Verdict]
    pools: dict[str, PoolState]
    memory: Memory


def decide(cluster: Cluster, memory: Memory, now: float) -> Decision:
    pools = _assess_pools(cluster, memory, now)
    stalled = {uid for uid, since in memory.has_room_since.items() if now - since > _STALLED_SECONDS}
    wakes = memory.wakes.review(cluster, now)
    outcome = plan_jobs(wakes.mark_jobs(cluster, now), pools, stalled, now)
    verdicts = outcome.verdicts
    waiting = {verdict.job.uid for verdict in verdicts}

    has_room_since = {
        verdict.job.uid: memory.has_room_since.get(verdict.job.uid, now)
        for verdict in verdicts
        if verdict.prospect == Prospect.HAS_ROOM
    }
    holds, handed_over = _plan_holds(cluster, verdicts, has_room_since, now)
    overlooked = _find_overlooked(verdicts, has_room_since, memory, now)
    promote = list({job.uid: job for job in [*handed_over, *overlooked]}.values())
    promoted_at = {uid: at for uid, at in memory.promoted_at.items() if uid in waiting}
    promoted_at |= {job.uid: now for job in promote}

    lacks_image_since = {
        job.uid: memory.lacks_image_since.get(job.uid, now) for job in cluster.jobs if job.image_failure
    }
    stops = _find_jobs_to_stop(cluster, lacks_image_since, now)
    evicted_at = {uid: times for uid, times in memory.evicted_at.items() if uid in waiting}
    for verdict in verdicts:
        earlier = evicted_at.get(verdict.job.uid, ())
        if _is_time_to_evict(verdict, earlier, now):
            stops += _evict_for(verdict, cluster)
            evicted_at[verdict.job.uid] = (*earlier, now)

    asks, withdraw = _plan_requests(cluster, outcome, now)
    book, end_bookings = plan_booking(cluster, verdicts, now)
    failures = {name: pool.last_failure for name, pool in pools.items() if pool.last_failure}
    return Decision(
        holds=holds + _plan_holds_for_replaced_flavors(cluster),
        cordon=[fault for fault in cluster.gpu_faults if not fault.is_contained and not fault.is_over],
        release=[fault for fault in cluster.gpu_faults if fault.is_over],
        stops=stops,
        promote=promote,
        demote=[
            job for job in cluster.jobs if job.is_promoted and now - promoted_at.get(job.uid, 0) > _PROMOTION_SECONDS
        ],
        withdraw=withdraw,
        asks=asks,
        end_bookings=end_bookings,
        book=book,
        verdicts=verdicts,
        pools=pools,
        memory=Memory(
            failures=failures,
            has_room_since=has_room_since,
            promoted_at=promoted_at,
            evicted_at=evicted_at,
            lacks_image_since=lacks_image_since,
            wakes=wakes.follow(cluster, verdicts, stalled),
        ),
    )


def _assess_pools(cluster: Cluster, memory: Memory, now: float) -> dict[str, PoolState]:
    newest = {request.pool: request for request in sorted(cluster.requests, key=lambda request: request.created_at)}
    return {
        pool.name: assess_pool(
            pool,
            [node for node in cluster.nodes if node.pool == pool.name],
            request=newest.get(pool.name),
            report=cluster.reports.get(pool.name),
            last_failure=memory.failures.get(pool.name),
            now=now,
        )
        for group in cluster.settings.groups.values()
        for pool in group.pools
    }


def _plan_holds(
    cluster: Cluster, verdicts: list[Verdict], has_room_since: Mapping[str, float], now: float
) -> tuple[list[Hold], list[Job]]:
    """Returns the holds of waiting jobs, and the jobs whose holds end now because they can start."""
    existing = {hold.job_uid: hold for hold in cluster.holds}
    # Kueue may place a job otherwise than its hold did. With one hold ending at a time, that harms no other job.
    in_handover = {verdict.group for verdict in verdicts if verdict.job.is_promoted and verdict.job.uid not in existing}
    holds, handed_over = [], []
    for verdict in verdicts:
        job = verdict.job
        if verdict.prospect == Prospect.HAS_ROOM:
            if job.uid not in existing:
                continue
            if now - has_room_since[job.uid] >= _HANDOVER_SECONDS and verdict.group not in in_handover:
                in_handover.add(verdict.group)
                handed_over.append(job)
                continue
        # An evicted job returns to its queue at once, so even a small job needs a hold on its victim's room.
        elif not (job.is_large or verdict.victims or job.uid in existing):
            continue
        if verdict.group and verdict.placement:
            charged_to = cluster.queues[job.namespace, verdict.group]
            placement = tuple(sorted(verdict.placement))
            holds.append(Hold(job_uid=job.uid, group=verdict.group, placement=placement, charged_to=charged_to))
    return holds, handed_over


def _plan_holds_for_replaced_flavors(cluster: Cluster) -> list[Hold]:
    """An edit replaces a group's flavor, and Kueue then forgets which nodes the old flavor's jobs run on."""
    holds = []
    for job in cluster.jobs:
        if job.state == JobState.RUNNING and job.groups and job.placement:
            current = cluster.queues.get((job.namespace, job.groups[0]))
            if current and current.flavor != job.flavor:
                placement = tuple(sorted(job.placement))
                holds.append(Hold(job_uid=job.uid, group=job.groups[0], placement=placement, charged_to=current))
    return holds


def _find_overlooked(
    verdicts: list[Verdict], has_room_since: Mapping[str, float], memory: Memory, now: float
) -> list[Job]:
    overlooked = []
    for job in (verdict.job for verdict in verdicts if verdict.prospect == Prospect.HAS_ROOM):
        waited = now - has_room_since[job.uid]
        # The longer Kueue has left the job waiting, the less often it is asked again.
        is_due = now - memory.promoted_at.get(job.uid, 0) > max(2 * _PROMOTION_SECONDS, waited / 2)
        if waited >= _OVERLOOKED_SECONDS and is_due and not job.is_promoted:
            overlooked.append(job)
    return overlooked


def _is_time_to_evict(verdict: Verdict, earlier: tuple[float, ...], now: float) -> bool:
    """Victims keep running while any of the job's other nodes boots, because that node may never come."""
    if verdict.prospect != Prospect.EVICTING or not verdict.victims or any(job.is_gated for job in verdict.victims):
        return False
    return not earlier or now - earlier[-1] >= _EVICTION_PAUSE_SECONDS * 2 ** (len(earlier) - 1)


def _evict_for(verdict: Verdict, cluster: Cluster) -> list[Stop]:
    team = cluster.settings.teams[verdict.job.namespace]
    stops = []
    for victim in verdict.victims:
        if victim.namespace == verdict.job.namespace:
            message = f"Evicted from group {verdict.group} for a job of the same team that has a higher priority"
        else:
            message = f"Evicted from group {verdict.group}, because it ran on borrowed room that team {team.name} needs"
        stops.append(Stop(job=victim, cause=Cause.ROOM, message=message))
    return stops


def _find_jobs_to_stop(cluster: Cluster, lacks_image_since: dict[str, float], now: float) -> list[Stop]:
    """The jobs that must stop whether or not another job waits."""
    cordoned = {node.name for node in cluster.nodes if node.is_cordoned}
    # Until a faulty node is cordoned, Kueue would admit an evicted job to the same node again.
    faults = [fault for fault in cluster.gpu_faults if fault.is_contained]
    stops = []
    for job in (job for job in cluster.jobs if job.state == JobState.RUNNING):
        limit = cluster.settings.teams[job.namespace].max_run_seconds
        # Kueue sends the replacement of a drained pod to the same node, while the other pods keep their GPUs.
        stranded_on = sorted(cordoned & set(job.pinned_to) & {spot.node for spot in job.placement})
        fault = next((fault for fault in faults if fault.node in job.runs_on), None)
        if job.waits_for_removed_check:
            message = "Returned to its queue, which no longer has the admission check that the job waited for"
            stops.append(Stop(job=job, cause=Cause.REMOVED_CHECK, message=message))
        elif limit is not None and job.started_at and now - job.started_at > limit:
            message = f"exceeding the team's maximum run time of {limit} seconds"
            stops.append(Stop(job=job, cause=Cause.OUT_OF_TIME, message=message))
        elif (
            job.image_failure == "InvalidImageName"
            or now - lacks_image_since.get(job.uid, now) > _IMAGE_PATIENCE_SECONDS
        ):
            message = "an image that cannot be pulled. Check the image's name, and whether the image is private"
            stops.append(Stop(job=job, cause=Cause.NO_IMAGE, message=message))
        elif fault and not job.is_gated:
            message = f"Evicted, because a GPU of its node {fault.node} has failed ({fault.reason})"
            stops.append(Stop(job=job, cause=Cause.FAULTY_NODE, message=message))
        elif stranded_on:
            message = f"Evicted, because one of its pods cannot start on the cordoned node {stranded_on[0]}"
            stops.append(Stop(job=job, cause=Cause.CORDONED_NODE, message=message))
    return stops


def _plan_requests(cluster: Cluster, outcome: Outcome, now: float) -> tuple[list[Ask], list[Request]]:
    """A pool has at most one request, which covers all its booting nodes. So asking twice never adds a node twice."""
    asks, kept = [], set()
    for board in outcome.boards.values():
        for name, pool in board.pools.items():
            needs = board.new_nodes[name]
            request = pool.request
            if request and request.answer == Answer.NONE:
                if outcome.awaited_pools[name] or now - request.created_at < _UNWANTED_REQUEST_SECONDS:
                    kept.add(request.name)
            elif needs:
                # The autoscaler grants all or nothing. After a failure it may still grant the first job's nodes.
                has_failed = pool.last_failure and now - pool.last_failure.at < BOOT_SECONDS
                new = needs[0] if has_failed else sum(needs)
                asks.append(Ask(pool=name, count=pool.starting + pool.ordered + new, besides=pool.started))
            elif request:
                kept.add(request.name)
    return asks, [request for request in cluster.requests if request.name not in kept]
