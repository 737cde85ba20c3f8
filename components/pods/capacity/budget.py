"""Keeps the controller's status within the 1 MiB that a ConfigMap holds."""

import json
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

REPORT_BYTES = 700_000
"""For the part that `why` and `doctor` read."""
OVERVIEW_BYTES = 300_000
"""For the part that `status` reads."""


def take_what_fits(entries: Iterable[T], *, beside: object, max_bytes: int) -> list[T]:
    """The first entries, as many as take at most `max_bytes` of JSON together with `beside`."""
    # `json.dumps` escapes all but ASCII, so each character is one byte.
    size = len(json.dumps(beside))
    taken = []
    for entry in entries:
        size += len(json.dumps(entry)) + len(", ")
        if size > max_bytes:
            break
        taken.append(entry)
    return taken
