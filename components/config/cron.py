"""Checks a cron schedule, so that a mistake is refused before Kubernetes sees it."""

import calendar
import math
import re
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from .problems import BadValueError


@dataclass(frozen=True, kw_only=True)
class _CronField:
    """One of the five fields of a cron schedule, and the values that it takes."""

    name: str
    lowest: int
    highest: int
    words: tuple[str, ...] = ()
    """Names for the field's values, starting at `lowest`."""


_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = ("sun", "mon", "tue", "wed", "thu", "fri", "sat")
_FIELDS = (
    _CronField(name="minute", lowest=0, highest=59),
    _CronField(name="hour", lowest=0, highest=23),
    _CronField(name="day", lowest=1, highest=31),
    _CronField(name="month", lowest=1, highest=12, words=_MONTHS),
    _CronField(name="weekday", lowest=0, highest=6, words=_WEEKDAYS),
)
_SHORTHANDS = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
}
# One item of a field's comma-separated list: `*`, `5` or `1-5`, optionally with a step such as `/2`.
_ITEM = re.compile(r"(?:[*?]|(?P<first>\w{1,3})(?:-(?P<last>\w{1,3}))?)(?:/(?P<step>0?[1-9][0-9]?))?", re.ASCII)
_WILDCARD = re.compile(r"[*?](/0?1)?")
_LEAP_YEAR = 2028
_FIX = 'write it like "0 3 * * *": minute, hour, day, month and weekday, in UTC.'


def check_schedule(schedule: str) -> str:
    if schedule in _SHORTHANDS:
        return schedule
    texts = schedule.lower().split()
    if len(texts) != len(_FIELDS):
        raise BadValueError(f"A cron schedule has {len(_FIELDS)} fields, and this one has {len(texts)}.", fix=_FIX)
    values = {field.name: _expand_field(text, field) for text, field in zip(texts, _FIELDS, strict=True)}
    # Given both a day and a weekday, cron runs on either. So only without a weekday can the date be impossible.
    on_any_weekday = _is_wildcard(texts[-1])
    longest_month = max(calendar.monthrange(_LEAP_YEAR, month)[1] for month in values["month"])
    if on_any_weekday and min(values["day"]) > longest_month:
        raise BadValueError("There is no such date in any year, so the schedule would never run.", fix=_FIX)
    return schedule


def longest_gap_hours(schedule: str) -> int:
    """The longest time between two runs of a valid schedule, rounded up."""
    texts = _SHORTHANDS.get(schedule, schedule).lower().split()
    minutes, hours, days, months, weekdays = map(_expand_field, texts, _FIELDS)
    needs_both = _is_wildcard(texts[2]) or _is_wildcard(texts[4])

    def runs_on(day: date) -> bool:
        matches = (day.day in days, day.isoweekday() % 7 in weekdays)
        return day.month in months and (all(matches) if needs_both else any(matches))

    # From one leap year to the next, so that even a schedule for the 29th of February runs twice.
    numbers = range(date(_LEAP_YEAR, 1, 1).toordinal(), date(_LEAP_YEAR + 5, 1, 1).toordinal())
    run_days = [number for number in numbers if runs_on(date.fromordinal(number))]
    times = sorted(hour * 60 + minute for hour in hours for minute in minutes)
    most_days = max(later - earlier for earlier, later in pairwise(run_days))
    gaps = [most_days * 24 * 60 + times[0] - times[-1], *(later - earlier for earlier, later in pairwise(times))]
    return math.ceil(max(gaps) / 60)


def _is_wildcard(text: str) -> bool:
    return any(_WILDCARD.fullmatch(item) for item in text.split(","))


def _expand_field(text: str, field: _CronField) -> list[int]:
    values = []
    for item in text.split(","):
        item_values = _expand_item(item, field)
        if not item_values:
            raise BadValueError(
                f"The schedule's {field.name} is `{text}`, but must be from {field.lowest} to {field.highest}, "
                "or a range of such values.",
                fix=_FIX,
            )
        values += item_values
    return values


def _expand_item(item: str, field: _CronField) -> list[int]:
    """The values that the item matches. The list is empty if the item is not valid."""
    match = _ITEM.fullmatch(item)
    if not match:
        return []
    first = _read_value(match["first"], field) if match["first"] else field.lowest
    if match["last"]:
        last = _read_value(match["last"], field)
    elif match["first"] and not match["step"]:
        last = first
    else:
        last = field.highest
    if first is None or last is None:
        return []
    return list(range(first, last + 1, int(match["step"] or 1)))


def _read_value(word: str, field: _CronField) -> int | None:
    if word in field.words:
        return field.lowest + field.words.index(word)
    if word.isdigit() and field.lowest <= int(word) <= field.highest:
        return int(word)
    return None
