"""Starts the log keeper in its pod."""

import argparse
import json
import logging
import os
import signal
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

from ..capacity.api import Address
from .keeper import Keeper
from .s3 import S3


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m pods.job_logs", description=__doc__)
    parser.add_argument("--listen", required=True, metavar="HOST:PORT", help="where to serve /healthz and /readyz")
    parser.add_argument("--buckets", required=True, type=Path, help="a JSON file with the bucket of each namespace")
    parser.add_argument("--region", required=True)
    parser.add_argument("--dns-suffix", required=True, help="of AWS's endpoints, such as amazonaws.com")
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    # A container's first process ignores SIGTERM unless it has a handler. A normal exit would wait for every copy.
    signal.signal(signal.SIGTERM, lambda *_: os._exit(0))

    address = Address(os.environ["KUBERNETES_SERVICE_HOST"], int(os.environ["KUBERNETES_SERVICE_PORT"]))
    s3 = S3(region=arguments.region, dns_suffix=arguments.dns_suffix, environment=os.environ)
    keeper = Keeper(address, s3, json.loads(arguments.buckets.read_text()))
    host, _, port = arguments.listen.rpartition(":")
    _serve_probes(keeper, host, int(port))
    keeper.run()


def _serve_probes(keeper: Keeper, host: str, port: int) -> None:
    class Handler(BaseHTTPRequestHandler):
        timeout = 10

        def do_GET(self) -> None:
            is_in_order = self.path != "/readyz" or keeper.is_ready
            self.send_response(HTTPStatus.OK if is_in_order else HTTPStatus.SERVICE_UNAVAILABLE)
            self.end_headers()

        def log_message(self, format: str, *args: Any) -> None:
            """The probes would fill the log."""

    Thread(target=ThreadingHTTPServer((host, port), Handler).serve_forever, daemon=True).start()


if __name__ == "__main__":
    main()
