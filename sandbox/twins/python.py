"""This machine's Python, in place of the `python` image, for scripts that need only the standard library."""

import sys

from sandbox.twins.twin import Container, Process


def process(container: Container) -> Process:
    _interpreter, *arguments = *container.command, *container.args
    # -S hides the checkout's packages, which the image does not have either.
    return Process([sys.executable, "-S", *arguments])
