"""Decides when the controller's status is built and written."""

import logging

from .amounts import Json
from .decide import Decision
from .model import Cluster
from .overview import build_overview
from .report import HEARTBEAT_SECONDS, build_status
from .state import State
from .writes import Writer

_STATUS_PAUSE_SECONDS = 1
OVERVIEW_PAUSE_SECONDS = 5
"""The overview changes with every job of every group. Building it less often also limits the writes that it causes."""

log = logging.getLogger(__name__)


class Publisher:
    def __init__(self, state: State, writer: Writer) -> None:
        self._state, self._writer = state, writer
        self._published: Json = {}
        self._published_at = 0.0
        self._overview: Json | None = None
        self._overview_built_at = 0.0

    def publish_if_due(self, cluster: Cluster, decision: Decision, now: float) -> None:
        if now - self._published_at < _STATUS_PAUSE_SECONDS:
            return
        if now - self._overview_built_at >= OVERVIEW_PAUSE_SECONDS:
            self._overview, self._overview_built_at = self._try_to_build_overview(cluster, decision, now), now
        status = build_status(cluster, decision) | {"overview": self._overview}
        is_due = status != self._published or now - self._published_at >= HEARTBEAT_SECONDS
        if is_due and self._writer.publish(status, now):
            self._published, self._published_at = status, now

    def _try_to_build_overview(self, cluster: Cluster, decision: Decision, now: float) -> Json | None:
        """No job would get a node while the controller crashed over a list. `ml-platform status` reports the None."""
        try:
            return build_overview(self._state, cluster, decision, now)
        except Exception:
            log.exception("Cannot build the overview for `ml-platform status`.")
            return None
