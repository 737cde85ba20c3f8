"""How long a job may run, such as `12h` or `7d`. Unlike the Go durations in `durations`, a run time can have days."""

import re
from typing import Annotated

from pydantic import BeforeValidator

from .problems import BadValueError

_SECONDS_IN_UNIT = {"d": 86400, "h": 3600, "m": 60, "s": 1}
_PART = r"([0-9]{1,9})([dhms])"


def is_run_time(text: str) -> bool:
    return re.fullmatch(f"({_PART})+", text) is not None


def to_seconds(run_time: str) -> int:
    return sum(int(number) * _SECONDS_IN_UNIT[unit] for number, unit in re.findall(_PART, run_time))


def from_seconds(seconds: int) -> str:
    parts = []
    for unit, length in _SECONDS_IN_UNIT.items():
        number, seconds = divmod(seconds, length)
        if number:
            parts.append(f"{number}{unit}")
    return "".join(parts)


def _check_run_time(value: object) -> str:
    written = str(value)
    if written != "0" and not is_run_time(written):
        raise BadValueError(
            "A run time is made of whole numbers, each with the unit d, h, m or s.",
            fix="write it like 12h, 7d or 1h30m.",
        )
    if not to_seconds(written):
        raise BadValueError(
            "With a run time of zero, every job would be stopped as soon as it started.",
            fix="write a time such as 12h, or remove `maxRunTime` to let jobs run without a limit.",
        )
    return written


RunTime = Annotated[str, BeforeValidator(_check_run_time)]
