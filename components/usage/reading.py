"""Reads the usage of a period from the series that the monitoring service's `usage_rules` record."""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, fields
from datetime import UTC, date, datetime
from enum import StrEnum
from functools import partial
from itertools import groupby
from typing import NamedTuple

from ..clients.prometheus import PARALLEL_QUERIES, Prometheus
from ..config.values import Json
from ..errors import PlatformError
from .period import DAY, Period


class Kind(StrEnum):
    """What money was spent on."""

    JOBS = "jobs"
    IDLE = "idle"
    RESERVATION = "unused-reservation"
    SYSTEM = "system"


@dataclass(slots=True)
class Amounts:
    usd: float = 0
    gpu_seconds: float = 0
    borrowed_gpu_seconds: float = 0
    measured_gpu_seconds: float = 0
    """The part of `gpu_seconds` for which the GPUs reported how busy they were."""
    used_gpu_seconds: float = 0
    waiting_seconds: float = 0

    def add(self, other: "Amounts") -> None:
        for name in _MEASURES:
            setattr(self, name, getattr(self, name) + getattr(other, name))


_MEASURES = [measure.name for measure in fields(Amounts)]


class Account(NamedTuple):
    """The finest division of the usage. Only `Kind.JOBS` has a namespace, a job and a person."""

    kind: Kind
    group: str
    """Empty for the time that a job waits."""
    namespace: str = ""
    job: str = ""
    person: str = ""


class NodeType(NamedTuple):
    group: str
    instance_type: str
    price_source: str


@dataclass
class Usage:
    """What was recorded in a period."""

    period: Period
    team: str | None = None
    """Set if the accounts are only those of one team's jobs."""
    accounts: dict[Account, Amounts] = field(default_factory=lambda: defaultdict(Amounts))
    usd_over_time: dict[Period, dict[tuple[Kind, str], float]] = field(default_factory=dict)
    """For each day, or each hour of a short period: the dollars by kind and namespace."""
    team_names: dict[str, str] = field(default_factory=dict)
    """By namespace. A team that was renamed has its latest name."""
    nodes_usd: float = 0
    """The cost of all nodes, which Prometheus records apart from its division."""
    node_seconds: dict[NodeType, float] = field(default_factory=lambda: defaultdict(float))
    uncounted_block_usd: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    """By group, what a capacity block would have cost on the days on which its group had no node."""
    gaps: list[Period] = field(default_factory=list)
    labs: set[str] = field(default_factory=set)
    list_prices: set[str] = field(default_factory=set)
    """The region and the date of each edition of the price list that was in use."""


_ACCOUNT_SERIES = {
    **{f"job_{measure}": (Kind.JOBS, measure) for measure in _MEASURES},
    "idle_usd": (Kind.IDLE, "usd"),
    "idle_gpu_seconds": (Kind.IDLE, "gpu_seconds"),
    "unused_reservation_usd": (Kind.RESERVATION, "usd"),
    "unused_reservation_gpu_seconds": (Kind.RESERVATION, "gpu_seconds"),
}
"""The kind and the field of `Amounts` for each series, whose name starts with `usage:`."""
_SERIES = (*_ACCOUNT_SERIES, "node_usd", "node_seconds")
# Each query searches the server's index anew, which is slow. One query for a whole year would need too much memory.
_PARTS_IN_A_QUERY = 8


@dataclass(frozen=True)
class _Answers:
    """What Prometheus says of several parts of the period."""

    sums: dict[Period, list[tuple[Json, float]]]
    """For each part, the labels and the amount of each series."""
    recorded: list[Json]
    days_with_nodes: set[tuple[str, date]]
    """By group. These are whole days, so that a day's figures do not depend on the period around it."""


def read_usage(prometheus: Prometheus, period: Period) -> Usage:
    """Raises PlatformError if nothing was recorded in the period."""
    usage = Usage(period)
    gaps = _GapFinder(period)
    pool = ThreadPoolExecutor(PARALLEL_QUERIES)
    try:
        for answers in pool.map(partial(_ask, prometheus), _batch(period.split())):
            for part, sums in answers.sums.items():
                _add_sums(usage, part, sums, answers.days_with_nodes)
            gaps.add(answers.recorded)
            usage.labs.update(series["metric"].get("lab", "") for series in answers.recorded)
            usage.list_prices.update(series["metric"].get("list_prices", "") for series in answers.recorded)
    finally:
        pool.shutdown(cancel_futures=True)
    if not usage.labs:
        raise PlatformError(
            f"{prometheus.name} has no usage data for {period}. Either monitoring did not run then, or the data is "
            "older than the server keeps."
        )
    usage.gaps = gaps.finish()
    return usage


def _batch(parts: list[Period]) -> Iterator[list[Period]]:
    """Runs of parts that have the same length, which one query can step through."""
    for _, run in groupby(parts, key=lambda part: part.length):
        alike = list(run)
        for index in range(0, len(alike), _PARTS_IN_A_QUERY):
            yield alike[index : index + _PARTS_IN_A_QUERY]


def _ask(prometheus: Prometheus, parts: list[Period]) -> _Answers:
    """No query contains any text of a user's."""
    first, last = parts[0], parts[-1]
    seconds = int(first.length.total_seconds())
    # A function drops the name of its series, so the name is kept in a label.
    expression = " or ".join(
        f'label_replace(sum_over_time(usage:{name}[{seconds}s]), "series", "{name}", "", "")' for name in _SERIES
    )
    sums: dict[Period, list[tuple[Json, float]]] = {part: [] for part in parts}
    parts_by_end = {part.end.timestamp(): part for part in parts}
    for series in prometheus.query_range(expression, first=first.end, last=last.end, step=first.length):
        for moment, amount in series["values"]:
            sums[parts_by_end[moment]].append((series["metric"], float(amount)))

    groups = prometheus.query_range(
        "group by (group) (last_over_time(usage:node_seconds[1d]))",
        first=_find_next_midnight(first.start),
        last=_find_next_midnight(last.start),
        step=DAY,
    )
    days_with_nodes = {
        (series["metric"]["group"], (datetime.fromtimestamp(midnight, UTC) - DAY).date())
        for series in groups
        for midnight, _ in series["values"]
    }
    recorded = prometheus.query(f"usage:recorded_seconds[{seconds * len(parts)}s]", at=last.end)
    return _Answers(sums=sums, recorded=recorded, days_with_nodes=days_with_nodes)


def _find_next_midnight(moment: datetime) -> datetime:
    return moment.replace(hour=0, minute=0, second=0) + DAY


def _add_sums(
    usage: Usage, part: Period, sums: list[tuple[Json, float]], days_with_nodes: set[tuple[str, date]]
) -> None:
    usd: dict[tuple[Kind, str], float] = defaultdict(float)
    for labels, amount in sums:
        name, group = labels["series"], labels.get("group", "")
        if name == "node_seconds":
            usage.node_seconds[NodeType(group, labels["instance_type"], labels["price"])] += amount
            continue
        if name == "node_usd":
            usage.nodes_usd += amount
            if labels["role"] != "system":
                continue
            kind, measure = Kind.SYSTEM, "usd"
        else:
            kind, measure = _ACCOUNT_SERIES[name]

        # The stack file does not have a block's dates, and may name a block for weeks before and after them.
        if labels.get("reservation") == "block" and (group, part.start.date()) not in days_with_nodes:
            if measure == "usd":
                usage.uncounted_block_usd[group] += amount
            continue

        account = Account(kind, group)
        if kind is Kind.JOBS:
            account = Account(kind, group, labels["namespace"], labels["workload"], labels.get("person", ""))
            usage.team_names[account.namespace] = labels["team"]
        amounts = usage.accounts[account]
        setattr(amounts, measure, getattr(amounts, measure) + amount)
        if measure == "usd":
            usd[kind, account.namespace] += amount
    usage.usd_over_time[part] = dict(usd)


class _GapFinder:
    """Each sample of `usage:recorded_seconds` vouches for that many seconds before its own time."""

    def __init__(self, period: Period) -> None:
        self._period = period
        self._known_until = period.start.timestamp()
        self._interval = 0.0
        self._gaps: list[Period] = []

    def add(self, recorded: list[Json]) -> None:
        """Takes the parts of the period in order."""
        for moment, seconds in sorted(sample for series in recorded for sample in series["values"]):
            self._interval = float(seconds)
            # Samples are not exactly one interval apart after a restart, but a missed one leaves a whole interval.
            if moment - self._known_until > 1.5 * self._interval:
                self._note_gap(until=moment - self._interval)
            self._known_until = moment

    def finish(self) -> list[Period]:
        if self._period.end.timestamp() - self._known_until >= self._interval:
            self._note_gap(until=self._period.end.timestamp())
        return self._gaps

    def _note_gap(self, *, until: float) -> None:
        start, end = (datetime.fromtimestamp(round(moment), UTC) for moment in (self._known_until, until))
        self._gaps.append(Period(start, end))
