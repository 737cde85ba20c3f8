"""Watches the pods of the teams' Jobs, and copies each log that falls due."""

import logging
import tempfile
import time
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO

from ..capacity.api import FAILURES, Address, Api, ApiError
from ..capacity.watches import Change, Key, Source, follow
from .logs import Log, list_due_logs
from .s3 import S3, UploadError

_LARGEST_LOG_BYTES = 100 * 2**20
_RETRY_SECONDS = 30
_NOT_READY_SECONDS = 3600
# The log of a deleted pod goes within seconds of the pod's exit, and all of a gang's pods are deleted together.
_URGENT_THREADS = 256
_BACKLOG_THREADS = 4

logger = logging.getLogger(__name__)


class Keeper:
    """Keeps no state of its own. After a restart it offers S3 every due log again, and S3 keeps the first copy."""

    def __init__(self, address: Address, s3: S3, buckets: Mapping[str, str]) -> None:
        """`buckets` is by namespace."""
        self._address, self._s3, self._buckets = address, s3, buckets
        self._sources = {
            Source(f"/api/v1/namespaces/{namespace}/pods", {}, list_due_logs): namespace for namespace in buckets
        }
        self._unwatched = set(self._sources)
        self._copies: dict[Key, dict[Log, Future[bool]]] = {}
        """For each pod that still exists, the last attempt to copy each of its logs."""
        self._refused_at: dict[str, float] = {}
        """When each bucket last failed to take a log, unless it has taken one since."""
        self._urgent = ThreadPoolExecutor(_URGENT_THREADS)
        self._backlog = ThreadPoolExecutor(_BACKLOG_THREADS)

    @property
    def is_ready(self) -> bool:
        """Nothing calls the keeper. Its readiness is how monitoring and `doctor` learn that logs are being lost."""
        has_failed = any(time.time() - at < _NOT_READY_SECONDS for at in list(self._refused_at.values()))
        return not self._unwatched and not has_failed

    def run(self) -> None:
        changes: SimpleQueue[Change | Exception] = SimpleQueue()
        for source in self._sources:
            Thread(target=follow, args=(Api(self._address), source, changes), daemon=True).start()
        logger.info("Watching the Jobs of %s.", ", ".join(self._buckets))
        retried_at = time.monotonic()
        while True:
            with suppress(Empty):
                change = changes.get(timeout=_RETRY_SECONDS)
                if isinstance(change, Exception):
                    raise change
                self._take_in(change)
            if time.monotonic() - retried_at >= _RETRY_SECONDS:
                self._retry()
                retried_at = time.monotonic()

    def _take_in(self, change: Change) -> None:
        if change.type == "lost":
            self._unwatched.add(change.source)
            return
        if change.type == "listed":
            self._unwatched.discard(change.source)
            namespace = self._sources[change.source]
            for pod in [pod for pod in self._copies if pod[0] == namespace and pod not in change.objects]:
                del self._copies[pod]
        threads = self._backlog if change.type == "listed" else self._urgent
        for pod, logs in change.objects.items():
            if logs is None:
                self._copies.pop(pod, None)
                continue
            copies = self._copies.setdefault(pod, {})
            copies |= {log: threads.submit(self.copy, log) for log in logs if log not in copies}

    def _retry(self) -> None:
        for copies in self._copies.values():
            for log, attempt in copies.items():
                # If the attempt met a bug, `result` raises it here, which restarts the keeper.
                if attempt.done() and not attempt.result():
                    copies[log] = self._backlog.submit(self.copy, log)

    def copy(self, log: Log) -> bool:
        """Returns False if another attempt could do better."""
        with tempfile.TemporaryFile() as file:
            try:
                self._download(log, file)
            except FAILURES as error:
                logger.warning("Cannot read the log of %s/%s: %s", log.namespace, log.pod, error)
                if file.tell():
                    # The node may have died. Another name leaves room for the whole log, in case it has not.
                    self._upload(log, f"{log.key}.partial.log", file)
                return isinstance(error, ApiError) and error.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.NOT_FOUND)
            return self._upload(log, f"{log.key}.log", file)

    def _download(self, log: Log, file: IO[bytes]) -> None:
        # Following reads on until the container exits, so that an evicted pod's last lines are kept too.
        query = {"container": log.container, "follow": "true", "limitBytes": str(_LARGEST_LOG_BYTES)}
        Api(self._address).download(f"/api/v1/namespaces/{log.namespace}/pods/{log.pod}/log", query, file)

    def _upload(self, log: Log, key: str, file: IO[bytes]) -> bool:
        bucket = self._buckets[log.namespace]
        try:
            self._s3.put_if_absent(bucket, key, file)
        except UploadError as error:
            logger.warning("Cannot write s3://%s/%s: %s", bucket, key, error)
            self._refused_at[bucket] = time.time()
            return False
        logger.info("Kept s3://%s/%s.", bucket, key)
        self._refused_at.pop(bucket, None)
        return True
