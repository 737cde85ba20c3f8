"""python -m sandbox.autoscaler SANDBOX_DIR [Cluster Autoscaler's flags]"""

import logging
import signal
import sys
import time
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import requests
from botocore.exceptions import BotoCoreError, ClientError

from ..errors import SandboxError
from ..state import Sandbox
from . import status
from .cluster import Cluster
from .flags import Flags, parse
from .groups import Cloud
from .loop import Autoscaler

log = logging.getLogger(__name__)


def serve(cloud: Cloud, flags: Flags) -> None:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(HTTPStatus.OK if self.path in ("/health-check", "/metrics") else HTTPStatus.NOT_FOUND)
            self.send_header("Content-Type", "text/plain; version=0.0.4")
            self.end_headers()
            if self.path == "/metrics" and flags.emit_per_nodegroup_metrics:
                self.wfile.write(status.format_metrics(list(cloud.groups.values())).encode())

        def log_message(self, *_: object) -> None:
            """Logs nothing, because the probes' requests would fill the log."""

    server = ThreadingHTTPServer(("127.0.0.1", int(flags.address.rpartition(":")[2])), Handler)
    Thread(target=server.serve_forever, daemon=True).start()


def run(sandbox: Sandbox, flags: Flags) -> None:
    cloud = Cloud(sandbox.aws("autoscaling"), sandbox.aws("ec2"), sandbox.aws("eks"), flags)
    serve(cloud, flags)
    cluster = Cluster(Path(flags.kubeconfig), flags.namespace)
    while missing := cluster.missing_rights(flags.enable_provisioning_requests):
        log.error("Scaling nothing until the ServiceAccount may %s", ", ".join(missing))
        time.sleep(5)

    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    try:
        loop_for_ever(Autoscaler(cluster, cloud, flags), flags)
    except SystemExit:
        if flags.write_status_configmap:
            # Use a new connection, because the signal may have interrupted a request on the old one.
            status.delete(Cluster(Path(flags.kubeconfig), flags.namespace))


def loop_for_ever(autoscaler: Autoscaler, flags: Flags) -> None:
    immediate_passes = 0
    while True:
        if not immediate_passes:
            time.sleep(flags.scan_interval)
        immediate_passes = max(immediate_passes - 1, 0)
        try:
            if autoscaler.run_once() and flags.frequent_loops_enabled:
                immediate_passes = 2  # ProvisioningRequests and plain pods take turns, so both need a pass.
        except (requests.RequestException, BotoCoreError, ClientError) as error:
            log.warning("This pass failed: %s", error)


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(f"usage: {__doc__}")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    log.info("This is the sandbox's stand-in for Cluster Autoscaler")
    try:
        run(Sandbox.load(sys.argv[1]), parse(sys.argv[2:]))
    except SandboxError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
