"""Wording that several commands share."""

from datetime import timedelta


def format_count(number: float, noun: str) -> str:
    """For example `1 node` or `2 nodes`."""
    return f"{number:g} {noun}" if number == 1 else f"{number:.10g} {noun}s"


def format_duration(duration: timedelta) -> str:
    """Rounded down, as in `1 hour`, `90 minutes` or `3 days`."""
    for noun, unit in (("day", timedelta(days=1)), ("hour", timedelta(hours=1))):
        if duration >= 2 * unit or duration == unit:
            return format_count(duration // unit, noun)
    minutes = duration // timedelta(minutes=1)
    return format_count(minutes, "minute") if minutes > 0 else "less than a minute"
