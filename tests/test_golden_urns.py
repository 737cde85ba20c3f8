"""A resource whose URN changes is deleted and made again in every user's stack.

If a URN leaves a list, give the resource an alias, or be sure that replacing it loses nothing. Then `make golden`.
"""

from pathlib import Path

import pytest

from tests.stacks import shipped

STACKS = ("dev", "prod", "mlflow-on-nfs")


def golden(name):
    return Path(__file__).parent / "golden" / f"{name}.urns"


def urns(name):
    return [resource["urn"].split("::", 2)[2] for resource in shipped(name).resources]


def aliases(name):
    return {alias.split("::", 2)[2] for resource in shipped(name).resources for alias in resource["aliases"]}


@pytest.mark.parametrize("name", STACKS)
def test_urns_are_the_released_ones(name):
    released, now = set(golden(name).read_text().splitlines()), set(urns(name))
    assert released - now - aliases(name) == set(), "these would be deleted from users' stacks"
    assert now - released == set(), "these are new: run `make golden`"


if __name__ == "__main__":
    for stack in STACKS:
        # A URN that is now an alias stays in the list, since users' states may still hold it.
        still_aliased = set(golden(stack).read_text().splitlines()) & aliases(stack)
        golden(stack).write_text("".join(f"{urn}\n" for urn in sorted({*urns(stack), *still_aliased})))
