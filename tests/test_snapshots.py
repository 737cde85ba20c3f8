"""The full render of every stack file that ships: each resource's inputs, options and dependencies, and the outputs.

A refactoring must leave the snapshots as they are. After an intended change, run `make snapshots` and read the diff.
A resource whose URN changes is deleted and made again in every user's stack, unless the resource has an alias.
"""

import hashlib
import re
from pathlib import Path

import pytest
import yaml

from ml_platform.config.parse import deep_merge
from ml_platform.stack import read_settings
from tests.deployments import deploy
from tests.stacks import NO_SERVICES, RETIRED, ROOT, SHIPPED, Graph, shipped

TESTS = Path(__file__).parent
KEPT_DATA = "prod-with-services-off"
NAMES = (*SHIPPED, KEPT_DATA)
PROGRAM_FILE = re.compile(r".*\.(py|sh|txt)|nginx\.conf|rules\.yaml|(cost|health|lab|team)\.json")


def render(name):
    if name != KEPT_DATA:
        return shipped(name)
    prod = read_settings(SHIPPED["prod"])
    return deploy(deep_merge(prod, NO_SERVICES) | {"queues": None}, over=Graph(prod))


def shortened(value, key=""):
    """Without the part that every URN shares, and with a hash in place of each program that a ConfigMap holds."""
    if isinstance(value, dict):
        return {child_key: shortened(child, child_key) for child_key, child in value.items()}
    if isinstance(value, list):
        return [shortened(item) for item in value]
    if isinstance(value, str) and PROGRAM_FILE.fullmatch(key):
        return f"sha256:{hashlib.sha256(value.encode()).hexdigest()}"
    if isinstance(value, str) and value.startswith("urn:pulumi:"):
        return short_urn(value)
    return value


def short_urn(urn):
    return urn.split("::", 2)[2].removeprefix("ml-platform:index:Platform$")


def snapshot(name):
    graph = render(name)
    resources = {}
    for resource in (*graph.components, *graph.resources):
        in_the_urn = ("urn", "type", "name")
        fields = {key: value for key, value in resource.items() if value and key not in in_the_urn}
        resources[short_urn(resource["urn"])] = shortened(fields)
    return yaml.dump({"outputs": graph.outputs, "resources": resources}, Dumper=yaml.CSafeDumper, width=1000)


def snapshot_file(name):
    return TESTS / "snapshots" / f"{name}.yaml"


@pytest.mark.parametrize("name", NAMES)
def test_the_render_is_as_recorded(name):
    assert snapshot(name).splitlines() == snapshot_file(name).read_text().splitlines()


def test_every_component_type_is_in_a_snapshot():
    source = "".join(file.read_text() for file in (ROOT / "components").rglob("*.py"))
    declared = set(re.findall(r'TYPE = "(ml-platform:[\w:]+)"', source))
    recorded = "".join(snapshot_file(name).read_text() for name in NAMES)
    assert len(declared) > 25
    missing = {token for token in declared if f"{token}::" not in recorded}
    # No service that ships uses this component. tests/test_new_service.py has its URN.
    assert missing == {"ml-platform:k8s:DeclaredService"}


@pytest.mark.parametrize("file", sorted((TESTS / "released-urns").iterdir()), ids=lambda file: file.stem)
def test_every_urn_of_the_last_release_is_still_there_or_is_an_alias(file):
    resources = shipped(file.stem).resources
    known = {urn.split("::", 2)[2] for resource in resources for urn in (resource["urn"], *resource["aliases"])}
    gone = set(file.read_text().splitlines()) - known
    assert {urn for urn in gone if not RETIRED.search(urn)} == set()


if __name__ == "__main__":
    for stack_name in NAMES:
        snapshot_file(stack_name).write_text(snapshot(stack_name))
