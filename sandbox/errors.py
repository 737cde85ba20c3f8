"""The one kind of failure that the command line reports without a traceback."""


class SandboxError(Exception):
    """Something the user can act on. The message says what failed and where to look."""
