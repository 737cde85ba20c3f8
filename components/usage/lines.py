"""Groups the usage into the lines of a report."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..config.problems import choose, printable
from ..errors import PlatformError
from .reading import Account, Amounts, Kind, Usage

COLUMNS_BY = {"team": ("team",), "person": ("person",), "group": ("group",), "job": ("team", "job", "person")}
"""What tells the jobs' lines apart, for each value of `--by`."""
KIND_TITLES = {Kind.IDLE: "Idle nodes", Kind.RESERVATION: "Unused reservation", Kind.SYSTEM: "System nodes"}
_NAME_OF_NOTHING = {"person": "(unknown)", "group": "(no node yet)"}


class Subject(NamedTuple):
    """What a line is about."""

    kind: Kind
    team: str = ""
    person: str = ""
    group: str = ""
    job: str = ""

    def describe(self, column: str) -> str:
        """The text of one of the columns in `COLUMNS_BY`."""
        return printable(getattr(self, column)) or _NAME_OF_NOTHING.get(column, "")

    @property
    def title(self) -> str:
        """Of a line that is not about jobs."""
        return f"{KIND_TITLES[self.kind]}: {printable(self.group)}"


@dataclass
class Line:
    """A figure is None where it does not apply or is not known."""

    subject: Subject
    amounts: Amounts = field(default_factory=Amounts)
    job_names: set[tuple[str, str]] = field(default_factory=set)
    """Each job's namespace and name."""
    held_gpu_seconds: float = 0
    """The part of the GPU time that jobs held."""
    cents: int = 0
    """The dollars, rounded so that a report's lines add up to its total."""

    @property
    def is_of_jobs(self) -> bool:
        return self.subject.kind is Kind.JOBS

    @property
    def gpu_hours(self) -> float:
        return self.amounts.gpu_seconds / 3600

    @property
    def held_gpu_hours(self) -> float:
        return self.held_gpu_seconds / 3600

    @property
    def used_gpu_hours(self) -> float | None:
        if not self.is_of_jobs or (self.held_gpu_seconds and not self.amounts.measured_gpu_seconds):
            return None
        return self.amounts.used_gpu_seconds / 3600

    @property
    def utilization(self) -> float | None:
        """From 0 to 1, over the time for which the GPUs reported."""
        measured = self.amounts.measured_gpu_seconds
        return self.amounts.used_gpu_seconds / measured if measured else None

    @property
    def borrowed_gpu_hours(self) -> float | None:
        return self.amounts.borrowed_gpu_seconds / 3600 if self.is_of_jobs else None

    @property
    def own_gpu_hours(self) -> float | None:
        return max(self.held_gpu_seconds - self.amounts.borrowed_gpu_seconds, 0) / 3600 if self.is_of_jobs else None

    @property
    def waiting_hours(self) -> float | None:
        return self.amounts.waiting_seconds / 3600 if self.is_of_jobs else None

    @property
    def jobs(self) -> int | None:
        return len(self.job_names) if self.is_of_jobs else None

    @property
    def mean_wait_seconds(self) -> float | None:
        return self.amounts.waiting_seconds / self.jobs if self.jobs else None


def build_lines(usage: Usage, by: str) -> list[Line]:
    """The jobs' lines, dearest first, and then the lines of what no job had."""
    main_groups = _find_main_groups(usage)
    lines: dict[Subject, Line] = {}
    for account, amounts in usage.accounts.items():
        subject = _find_subject(account, usage, main_groups, by)
        line = lines.get(subject) or lines.setdefault(subject, Line(subject))
        line.amounts.add(amounts)
        if line.is_of_jobs:
            line.job_names.add((account.namespace, account.job))
            line.held_gpu_seconds += amounts.gpu_seconds
    kinds = list(Kind)
    ordered = sorted(lines.values(), key=lambda line: (kinds.index(line.subject.kind), -line.amounts.usd, line.subject))
    # Each kind is rounded by itself, so that its total is the same for every value of `by`.
    for kind in kinds:
        _round_to_cents([line for line in ordered if line.subject.kind is kind])
    return ordered


def add_up(lines: Sequence[Line]) -> Line:
    total = Line(Subject(Kind.JOBS))
    for line in lines:
        total.amounts.add(line.amounts)
        total.job_names |= line.job_names
        total.held_gpu_seconds += line.held_gpu_seconds
        total.cents += line.cents
    return total


def keep_team(usage: Usage, team: str) -> Usage:
    """The usage of one team's jobs."""
    names = {namespace: name for namespace, name in usage.team_names.items() if name == team}
    if not names:
        advice = f" Fix: {choose(team, usage.team_names.values())}" if usage.team_names else ""
        raise PlatformError(printable(f"No team named `{team}` had a job in {usage.period}.{advice}"))
    return replace(
        usage,
        team=team,
        team_names=names,
        accounts={account: amounts for account, amounts in usage.accounts.items() if account.namespace in names},
        usd_over_time={
            part: {(kind, namespace): usd for (kind, namespace), usd in costs.items() if namespace in names}
            for part, costs in usage.usd_over_time.items()
        },
    )


def _find_main_groups(usage: Usage) -> dict[tuple[str, str], str]:
    """The group on which each job spent the most. A job has no group while it waits, so its wait counts there."""
    usd: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for account, amounts in usage.accounts.items():
        if account.kind is Kind.JOBS and account.group:
            by_group = usd[account.namespace, account.job]
            by_group[account.group] = by_group.get(account.group, 0) + amounts.usd
    return {job: max(sorted(by_group), key=by_group.__getitem__) for job, by_group in usd.items()}


def _find_subject(account: Account, usage: Usage, main_groups: dict[tuple[str, str], str], by: str) -> Subject:
    if account.kind is not Kind.JOBS:
        return Subject(account.kind, group=account.group)
    values = {
        "team": usage.team_names[account.namespace],
        "person": account.person,
        "group": account.group or main_groups.get((account.namespace, account.job), ""),
        "job": account.job,
    }
    return Subject(Kind.JOBS, **{column: values[column] for column in COLUMNS_BY[by]})


def _round_to_cents(lines: list[Line]) -> None:
    """Rounds every line down, and gives the cents that are then missing to the lines that lost the most."""
    for line in lines:
        line.cents = math.floor(100 * line.amounts.usd)
    missing = round(100 * math.fsum(line.amounts.usd for line in lines)) - sum(line.cents for line in lines)
    for line in sorted(lines, key=lambda line: line.cents - 100 * line.amounts.usd)[:missing]:
        line.cents += 1
