"""The controller's main loop: take in changes, decide, write, and publish the status."""

import time
from queue import Empty, SimpleQueue
from threading import Thread

from .api import Address, Api
from .decide import Memory, decide
from .health import Health
from .publishing import Publisher
from .state import JOBS, PODS, State, list_sources
from .watches import Change, follow
from .writes import Writer

_SHORTEST_PAUSE_SECONDS = 0.2
# Decisions also depend on time, as when a job runs out of it. A pass reads only the controller's own copy.
_LONGEST_PAUSE_SECONDS = 1.0
_LONGEST_WAIT_FOR_WRITES_SECONDS = 10


class Controller:
    def __init__(self, address: Address, health: Health, *, has_requests: bool) -> None:
        self._address, self._health = address, health
        self._sources = list_sources(has_requests=has_requests)
        self._changes: SimpleQueue[Change | Exception] = SimpleQueue()
        self._state = State(self._sources)
        self._writer = Writer(Api(address), self._state)
        self._memory = Memory()
        self._publisher = Publisher(self._state, self._writer)

    def run(self) -> None:
        for source in self._sources:
            Thread(target=follow, args=(Api(self._address), source, self._changes), daemon=True).start()
        while True:
            self._wait_for_changes()
            if self._state.is_current:
                self._make_pass(time.time())

    def _wait_for_changes(self) -> None:
        started = time.monotonic()
        has_changed = False
        while True:
            pause = _SHORTEST_PAUSE_SECONDS if has_changed else _LONGEST_PAUSE_SECONDS
            if self._writer.has_unseen_writes():
                pause = _LONGEST_WAIT_FOR_WRITES_SECONDS
            waited = time.monotonic() - started
            if waited > _LONGEST_WAIT_FOR_WRITES_SECONDS:
                return
            try:
                change = self._changes.get(timeout=max(pause - waited, 0))
            except Empty:
                return
            self._take_in(change)
            # No decision depends on a Job, so a Job's change is no reason for an early pass.
            has_changed = has_changed or (isinstance(change, Change) and change.source != JOBS)

    def _take_in(self, change: Change | Exception) -> None:
        if isinstance(change, Exception):
            raise change
        self._state.record(change)
        if change.source == PODS and change.type == "changed":
            for pod in change.objects.values():
                # The Workload's name comes from an annotation, in which a user can write any text.
                if pod and pod.waits_for_its_node and self._state.has_team_workload(pod.namespace, pod.workload):
                    self._writer.wake(pod)

    def _make_pass(self, now: float) -> None:
        cluster = self._state.build_cluster(now)
        decision = decide(cluster, self._memory, now)
        self._memory = decision.memory
        self._writer.carry_out(decision, cluster, now)
        self._health.record_pass(cluster, decision, self._writer.counts, now)
        self._publisher.publish_if_due(cluster, decision, now)
