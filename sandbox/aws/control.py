"""What a test can do to the emulator that AWS's own API cannot."""

import requests

from sandbox.errors import SandboxError
from sandbox.state import Sandbox

CAPACITY_PATH = "/_sandbox/capacity/"


def set_capacity_available(sandbox: Sandbox, asg_name: str, available: bool) -> None:
    """Without capacity, the group keeps its desired size, launches nothing and reports failed scaling activities."""
    with requests.Session() as session:
        session.trust_env = False
        response = session.put(f"{sandbox.emulator_url}{CAPACITY_PATH}{asg_name}", json=available, timeout=60)
    if not response.ok:
        raise SandboxError(response.text)
