"""A loopback mirror of what pods download: kubectl, and the Python packages that agents, tasks and shells install."""

import hashlib
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from sandbox import tools
from sandbox.cache import cached, run_step
from sandbox.local_processes import clearml, python, submitted
from sandbox.state import Sandbox

# The mirror serves the sandbox's one kubectl for every version that is requested.
KUBECTL_RELEASE = re.compile(r"^/kubernetes/v\d+\.\d+\.\d+/bin/linux/(?:amd64|arm64)/")


def install() -> Path:
    kubectl = tools.conda_bin() / "kubectl"
    wanted = {
        python.install("3.13"): ["--no-deps", *clearml.agent_requirements()],
        python.install("3.12"): [*clearml.task_packages(), *submitted.shell_packages()],
    }

    def build(folder: Path) -> None:
        for prefix, requirements in wanted.items():
            run_step([prefix / "bin/python", "-m", "pip", "download", "--dest=packages", *requirements], folder)
        (folder / "release").mkdir()
        (folder / "release/kubectl").symlink_to(kubectl)
        (folder / "release/kubectl.sha256").write_text(hashlib.sha256(kubectl.read_bytes()).hexdigest())

    return cached("mirror", [str(kubectl), str(wanted)], build, "Fetching the packages that pods install")


def kubectl_mirror(sandbox: Sandbox) -> str:
    """The value for the stack's `clearml.agents.kubectlMirror` setting."""
    return f"http://127.0.0.1:{sandbox.mirror_port}/kubernetes"


def pip_variables(sandbox: Sandbox) -> dict[str, str]:
    return {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": f"http://127.0.0.1:{sandbox.mirror_port}/packages/"}


def serve(sandbox: Sandbox) -> None:
    server = ThreadingHTTPServer(("127.0.0.1", sandbox.mirror_port), partial(_Handler, directory=str(install())))
    threading.Thread(target=server.serve_forever, daemon=True).start()


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path: str) -> str:
        return super().translate_path(KUBECTL_RELEASE.sub("/release/", path))

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """Does not log requests, to keep the nodes' log short. Errors are still logged."""
