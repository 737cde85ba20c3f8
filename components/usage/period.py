"""The period of a report. Days and months are those of UTC, as on AWS's bill."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from ..errors import UsageError

HOUR = timedelta(hours=1)
DAY = timedelta(days=1)
_LONGEST_YEARS = 5
# The samples of the last moments are still on their way to the server that keeps them.
_DELIVERY_TIME = timedelta(seconds=30)


@dataclass(frozen=True)
class Period:
    """The time after `start`, up to and including `end`. Both are in UTC."""

    start: datetime
    end: datetime

    @property
    def length(self) -> timedelta:
        return self.end - self.start

    @property
    def is_short(self) -> bool:
        return self.length <= 2 * DAY

    def split(self) -> list["Period"]:
        """Cuts the period at each midnight, or a short period at each full hour."""
        unit = HOUR if self.is_short else DAY
        midnight = self.start.replace(hour=0, minute=0, second=0, microsecond=0)
        parts = []
        start = self.start
        while start < self.end:
            next_cut = start + unit - (start - midnight) % unit
            parts.append(Period(start, min(next_cut, self.end)))
            start = next_cut
        return parts

    def __str__(self) -> str:
        if self.start.time() == self.end.time() == time():
            first, last = self.start.date(), (self.end - DAY).date()
            return f"{first} UTC" if first == last else f"{first} to {last} UTC"
        clock = "%H:%M:%S" if self.length < HOUR else "%H:%M"
        end_format = clock if self.start.date() == self.end.date() else f"%Y-%m-%d {clock}"
        return f"{self.start:%Y-%m-%d {clock}} to {self.end:{end_format}} UTC"


def choose_period(*, month: str | None, since: str | None, until: str | None, now: datetime) -> Period:
    """The period that the options `--month`, `--from` and `--to` name, cut off at the present."""
    latest = (now - _DELIVERY_TIME).replace(microsecond=0)
    if month is not None and (since is not None or until is not None):
        raise UsageError("Give either --month, or --from and --to.")
    if until is not None and since is None:
        raise UsageError("--to needs --from.")

    if month is not None:
        start, end = _parse_month(month)
    elif since is not None:
        start = _parse_moment(since, option="--from", day_ends=False)
        end = latest if until is None else _parse_moment(until, option="--to", day_ends=True)
    else:
        start, end = latest.replace(day=1, hour=0, minute=0, second=0), latest

    if start >= latest:
        raise UsageError(f"The period has not begun. It is now {now:%Y-%m-%d %H:%M} UTC.")
    if end <= start:
        raise UsageError(f"--to {until} is not after --from {since}.")
    period = Period(start, min(end, latest))
    if period.length > _LONGEST_YEARS * 366 * DAY:
        raise UsageError(f"A report covers at most {_LONGEST_YEARS} years. Give a later --from.")
    return period


def _parse_month(text: str) -> tuple[datetime, datetime]:
    try:
        start = datetime.strptime(text, "%Y-%m").replace(tzinfo=UTC)
        return start, (start + 31 * DAY).replace(day=1)
    except (ValueError, OverflowError):
        raise UsageError(f"--month {text!r} is not a month. Write it like 2026-11.") from None


def _parse_moment(text: str, *, option: str, day_ends: bool) -> datetime:
    """A date with no time stands for the start of that day, or with `day_ends` for its end."""
    try:
        moment = datetime.fromisoformat(text).replace(microsecond=0)
        if day_ends and _is_date(text):
            moment += DAY
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise UsageError(
            f"{option} {text!r} is not a date. Write it like 2026-11-30, 2026-11-30T14:00 or 2026-11-30T14:00-08:00."
        ) from None


def _is_date(text: str) -> bool:
    try:
        date.fromisoformat(text)
    except ValueError:
        return False
    return True
