"""The dev stack, deployed once by the command behind `make up` and shared by every test that asks for `dev`."""

import subprocess
import sys
from dataclasses import dataclass

import pytest

from sandbox import inventory, lifecycle
from sandbox.stack import Stack, read_stack_file
from sandbox.state import CHECKOUT, Sandbox


@dataclass(frozen=True)
class Deployment:
    sandbox: Sandbox
    stack: Stack
    outputs: dict
    printed: str
    """What `make up` showed the user."""
    empty_aws: set
    empty_kubernetes: set


def pytest_configure(config):
    config.addinivalue_line("markers", "destroys_dev: runs after every other test of the shared dev stack")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The tests that share a sandbox run together and in order, in one worker: the dev stack's, or else a file's."""
    items.sort(key=lambda item: ("dev" not in item.fixturenames, bool(item.get_closest_marker("destroys_dev"))))
    for item in items:
        item.add_marker(pytest.mark.xdist_group("dev" if "dev" in item.fixturenames else item.path.stem))


@pytest.fixture(scope="session")
def dev(tmp_path_factory):
    stack_file = read_stack_file()
    with lifecycle.running(tmp_path_factory.mktemp("dev"), stack_file["config"]["aws:region"]) as sandbox:
        empty_aws, empty_kubernetes = inventory.aws_resources(sandbox), inventory.kubernetes_objects(sandbox)
        up = subprocess.run(
            [sys.executable, "-m", "sandbox", "up", "--dir", sandbox.dir], cwd=CHECKOUT, capture_output=True, text=True
        )
        assert up.returncode == 0, up.stdout[-8000:] + up.stderr
        stack = Stack(sandbox, stack_file)
        yield Deployment(sandbox, stack, stack.outputs(), up.stdout, empty_aws, empty_kubernetes)
