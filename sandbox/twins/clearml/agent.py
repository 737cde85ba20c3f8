"""ClearML's Kubernetes glue, with the packages that its pod would have installed."""

from sandbox.twins import clearml
from sandbox.twins.twin import Container, Process

OFFLINE = {"CLEARML_AGENT__AGENT__DISABLE_AGENT_UPDATE_CHECK": "true"}


def process(container: Container) -> Process:
    _interpreter, *arguments = *container.command, *container.args
    # Its lock against a second agent of the same name is in the temporary folder.
    return Process([clearml.agent_bin() / "python", *arguments], OFFLINE | {"TMPDIR": str(container.path("/tmp"))})
