"""Whether the tests can confine containers here. In CI they must, so that a skipped test cannot hide a fault."""

import os
from functools import cache

import pytest

from sandbox.nodes import bubblewrap

REQUIRED_VARIABLE = "ML_PLATFORM_REQUIRE_CONFINEMENT"


@cache
def obstacle():
    reason = bubblewrap.obstacle()
    assert not (reason and os.environ.get(REQUIRED_VARIABLE)), f"{REQUIRED_VARIABLE} is set. {reason}"
    return reason


def skip_unless_possible():
    if reason := obstacle():
        pytest.skip(reason)
