"""Serves the kubelet's probes at /healthz, and Prometheus metrics at /metrics."""

import json
import time
from collections import Counter
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any

from .decide import Decision
from .model import Cluster
from .planning import Prospect

_PREFIX = "ml_platform_capacity_"
_LONGEST_SILENCE_SECONDS = 60

Samples = Mapping[tuple[str, str], float]
"""Values by the name of the metric and its labels."""


class Health:
    """The main thread replaces the attributes whole, and the server's threads only read them."""

    def __init__(self) -> None:
        self.last_pass_at = 0.0
        self.samples: Samples = {}

    def record_pass(self, cluster: Cluster, decision: Decision, counts: Samples, now: float) -> None:
        samples: dict[tuple[str, str], float] = {("last_pass_timestamp_seconds", ""): now, **counts}
        waiting = Counter((verdict.job.namespace, verdict.prospect) for verdict in decision.verdicts)
        for namespace, team in cluster.settings.teams.items():
            for prospect in Prospect:
                samples["waiting_jobs", _label(team=team.name, prospect=prospect)] = waiting[namespace, prospect]
        for group in cluster.settings.groups.values():
            for pool in group.pools:
                state, labels = decision.pools[pool.name], _label(group=group.name, pool=pool.name)
                samples["pool_nodes", labels] = state.size
                samples["pool_booting_nodes", labels] = state.starting + state.ordered
                samples["pool_cannot_launch", labels] = int(state.problem is not None)
        samples["holds", ""] = len(decision.holds)
        samples["faulty_nodes", ""] = sum(not fault.is_over for fault in cluster.gpu_faults)
        self.samples, self.last_pass_at = samples, now

    def answer(self, path: str) -> tuple[HTTPStatus, str]:
        if path == "/metrics":
            return HTTPStatus.OK, _format_metrics(self.samples)
        if path != "/healthz":
            return HTTPStatus.NOT_FOUND, "There is only /healthz and /metrics.\n"
        if time.time() - self.last_pass_at > _LONGEST_SILENCE_SECONDS:
            return HTTPStatus.SERVICE_UNAVAILABLE, "The controller has not finished a pass lately. See its log.\n"
        return HTTPStatus.OK, "ok\n"


def serve(health: Health, host: str, port: int) -> None:
    class Handler(BaseHTTPRequestHandler):
        timeout = 10

        def do_GET(self) -> None:
            status, text = health.answer(self.path)
            body = text.encode()
            self.send_response(status)
            self.send_header("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, format: str, *args: Any) -> None:
            """The probes would fill the log."""

    Thread(target=ThreadingHTTPServer((host, port), Handler).serve_forever, daemon=True).start()


def _label(**labels: str) -> str:
    return ",".join(f"{name}={json.dumps(value)}" for name, value in labels.items())


def _format_metrics(samples: Samples) -> str:
    lines, described = [], set()
    for (name, labels), value in sorted(samples.items()):
        if name not in described:
            described.add(name)
            lines.append(f"# TYPE {_PREFIX}{name} {'counter' if name.endswith('_total') else 'gauge'}")
        lines.append(f"{_PREFIX}{name}{{{labels}}} {value}" if labels else f"{_PREFIX}{name} {value}")
    return "".join(f"{line}\n" for line in lines)
