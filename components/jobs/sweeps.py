"""The indexes of a sweep's runs. Each run is a Job of its own, so that Kueue starts the runs one by one."""

import re
from collections.abc import Sequence

from ..errors import UsageError

MAX_RUNS = 1000
_RANGE = re.compile(r"([0-9]{1,6})(?:-([0-9]{1,6}))?")


def parse_indexes(text: str) -> list[int]:
    """`30` is 30 runs, numbered from 0. `1-3,7` is the runs with those four indexes."""
    ranges = []
    for part in text.replace(" ", "").split(","):
        found = _RANGE.fullmatch(part)
        if not found or int(found[2] or found[1]) < int(found[1]):
            raise UsageError(f"--array {text!r}: give a number of runs, such as 30, or their indexes, such as 1-3,7.")
        ranges.append(range(int(found[1]), int(found[2] or found[1]) + 1))
    if text.strip().isdigit():
        ranges = [range(int(text))]
    count = sum(map(len, ranges))
    if not 0 < count <= MAX_RUNS:
        raise UsageError(f"--array {text} is {count} runs. A sweep has from 1 to {MAX_RUNS}.")
    return sorted({index for indexes in ranges for index in indexes})


def format_indexes(indexes: Sequence[str]) -> str:
    """As `parse_indexes` reads them. One number alone would be read as a count."""
    return f"{indexes[0]}-{indexes[0]}" if len(indexes) == 1 else ",".join(indexes)


def name_run(submission: str, index: int) -> str:
    return f"{submission}-{index}"


def read_index(job_name: str) -> str:
    return job_name.rpartition("-")[2]
