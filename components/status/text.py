"""The text that `ml-platform status` prints."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from ..clients.wording import format_count
from ..why.controller import ADMIN_ADVICE
from .model import Amount, Group, Job, LabStatus, Team
from .table import GAP, Column, format_table

MOST_ROWS = 10
"""Of running jobs, and of waiting jobs, unless the user asks for all."""

_JOB_COLUMNS = [
    Column("JOB", shrinks_to=12),
    Column("OWNER", shrinks_to=12),
    Column("TEAM", shrinks_to=5),
    Column("GROUP", shrinks_to=5),
    Column("SIZE"),
    Column("AGE", is_number=True),
]
_RUNNING_COLUMNS = [*_JOB_COLUMNS, Column("STATE")]
_WAITING_COLUMNS = [*_JOB_COLUMNS, Column("PLACE", is_number=True), Column("WAITS FOR")]

Runs = list[Job]
"""The jobs of one row: one job, or some equal runs of a sweep."""


class Line(NamedTuple):
    text: str = ""
    style: str = ""
    """In the notation of rich."""


def format_status(status: LabStatus, *, now: datetime, show_all: bool, width: int | None) -> Iterator[Line]:
    """`width` is the terminal's, or None for a pipe."""
    if status.outage:
        # Nobody knows whether the jobs have gone on since.
        now = status.time
        yield Line(f"The capacity controller is down: {status.outage}. {ADMIN_ADVICE}", "bold red")
        yield Line(f"These figures are OUT OF DATE. They are from {status.time:%Y-%m-%d %H:%M} UTC.", "bold red")
        yield Line()
    yield from _format_groups(status.groups)
    yield Line()
    yield from _format_teams(status.teams, width)
    for is_waiting in (False, True):
        yield Line()
        yield from _format_jobs(status, is_waiting=is_waiting, now=now, show_all=show_all, width=width)
    if status.unlisted_jobs:
        yield Line()
        yield Line(f"The lists leave out {format_count(status.unlisted_jobs, 'job')}, which the totals include.")
        yield Line("To list all of your own team's jobs, run `kubectl get workloads`.")


def _style_table(lines: Sequence[str]) -> list[Line]:
    return [Line(lines[0], "dim"), *map(Line, lines[1:])]


def _format_groups(groups: Sequence[Group]) -> Iterator[Line]:
    amounts = {
        "IN USE": [group.in_use for group in groups],
        "FREE": [group.free for group in groups],
        "HELD": [group.held for group in groups],
        "BOOTING": [group.booting for group in groups],
        "UNUSABLE": [group.unusable for group in groups],
        "AVAILABLE": [group.available for group in groups],
        "MAX": [group.max for group in groups],
    }
    for rare_heading in ("HELD", "UNUSABLE"):
        if not any(amounts[rare_heading]):
            del amounts[rare_heading]
    columns = [Column("GROUP"), Column("UNIT"), *(Column(heading, is_number=True) for heading in amounts)]
    rows = [
        [group.name, group.unit, *(_format_amount(column[index]) for column in amounts.values())]
        for index, group in enumerate(groups)
    ]
    yield from _style_table(format_table(columns, rows, width=None))
    for group in groups:
        if group.cannot_launch:
            yield Line(f"Group {group.name} cannot get new nodes at present.", "yellow")


def _format_teams(teams: Sequence[Team], width: int | None) -> Iterator[Line]:
    """In a terminal, a team's groups go on in further lines if they need to."""
    columns = [Column("TEAM"), Column("RUNNING", is_number=True), Column("WAITING", is_number=True)]
    rows = [[team.name, str(team.running_jobs), str(team.waiting_jobs)] for team in teams]
    heading, *starts = format_table(columns, rows, width=None)
    yield Line(f"{heading}{GAP}IN USE/GUARANTEED", "dim")
    for team, start in zip(teams, starts, strict=True):
        line = start
        for share in team.groups:
            cell = f"{GAP}{share.name} {_format_amount(share.in_use)}/{_format_amount(share.guaranteed)}"
            if width and line != start and len(line + cell) > width:
                yield Line(line)
                line = " " * len(start)
            line += cell
        yield Line(line)


def _format_jobs(
    status: LabStatus, *, is_waiting: bool, now: datetime, show_all: bool, width: int | None
) -> Iterator[Line]:
    count = sum(team.waiting_jobs if is_waiting else team.running_jobs for team in status.teams)
    yield Line(f"{'Waiting' if is_waiting else 'Running'}: {format_count(count, 'job')}", "bold")
    jobs = [job for job in status.jobs if job.is_waiting == is_waiting]
    if not jobs:
        return
    all_rows = [[job] for job in jobs] if show_all else _fold_sweeps(jobs)
    if not is_waiting:
        all_rows.sort(key=lambda runs: -sum(job.gpus for job in runs))
    shown = all_rows if show_all else all_rows[:MOST_ROWS]

    columns, describe = (_WAITING_COLUMNS, _describe_wait) if is_waiting else (_RUNNING_COLUMNS, _describe_state)
    rows = [[*_describe_runs(runs, now), *describe(runs)] for runs in shown]
    # `--all` is also the way to see a name whole.
    yield from _style_table(format_table(columns, rows, width=None if show_all else width))
    if hidden := len(jobs) - sum(map(len, shown)):
        yield Line(f"... and {hidden} more. `ml-platform status --all` lists them.")


def _fold_sweeps(jobs: Sequence[Job]) -> list[Runs]:
    """A sweep's row stands where its first run would."""
    rows: dict[object, Runs] = defaultdict(list)
    for index, job in enumerate(jobs):
        rows[(job.team, job.owner, job.submission, job.gpus, job.cpus) if job.submission else index].append(job)
    return list(rows.values())


def _describe_runs(runs: Runs, now: datetime) -> list[str]:
    first = runs[0]
    size = format_count(first.gpus, "GPU") if first.gpus else format_count(first.cpus, "CPU")
    oldest = min(job.started_at or job.submitted_at for job in runs)
    return [
        first.name if len(runs) == 1 else f"{first.submission}-*",
        first.owner or "-",
        first.team,
        ",".join(sorted({group for job in runs for group in job.groups})) or "-",
        size if len(runs) == 1 else f"{len(runs)} x {size}",
        _format_age((now - oldest).total_seconds()),
    ]


def _describe_state(runs: Runs) -> list[str]:
    """Of a sweep whose runs differ, only the exceptions are counted."""
    counts = Counter(job.state for job in runs)
    if len(counts) == 1:
        return [runs[0].state]
    return [", ".join(f"{count} {state}" for state, count in sorted(counts.items()) if state != "running")]


def _describe_wait(runs: Runs) -> list[str]:
    """A sweep has the place of its next run."""
    first = runs[0]
    return [str(first.place or "-"), first.waits_for or "ask `why`"]


def _format_amount(amount: Amount) -> str:
    return f"{amount:.1f}".removesuffix(".0")


def _format_age(seconds: float) -> str:
    """Rounded down, as in `45s`, `90m`, `30h` or `3d`."""
    for suffix, unit in (("d", 86400), ("h", 3600), ("m", 60)):
        if seconds >= 2 * unit:
            return f"{seconds // unit:.0f}{suffix}"
    return f"{max(int(seconds), 0)}s"
