"""Ends the bookings that Cluster Autoscaler would hold for ten minutes to no purpose.

Once it grants a ProvisioningRequest, the autoscaler books the room until the request is marked BookingExpired, which it
does itself after a fixed ten minutes. This controller sets the mark sooner in two cases:

- The pods are bound. The autoscaler (1.36 and earlier) counts them and their booking too, so a group at its maximum
  looks full while half its GPUs idle. Kueue ignores the mark on a workload that it has admitted.
- The pods are not bound and no node is on its way, as when EC2 has no capacity. The mark makes Kueue ask again, which
  is the autoscaler's only chance to try another group.

Nothing depends on it: without it jobs only start later. It runs from a ConfigMap in a stock Python image, so it uses
the standard library only.
"""

import json
import logging
import os
import signal
import ssl
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse, HTTPSConnection
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple
from urllib.parse import urlencode

Json = dict[str, Any]

CREDENTIALS = Path("/var/run/secrets/kubernetes.io/serviceaccount")
CONSUMES = "autoscaling.x-k8s.io/consume-provisioning-request"
# Kueue looks for room at least every 30 s, so by then it has seen every node that was coming.
PATIENCE_SECONDS = 45
WATCH_SECONDS = 300
LONGEST_PAUSE_SECONDS = 30
MESSAGES = {
    "PodsBound": "Every pod is bound to a node",
    "NoNodesComing": "The pods have no room and the autoscaler is adding no nodes",
}

log = logging.getLogger("release-bookings")


class Source(NamedTuple):
    path: str
    selector: str = ""
    metadata_only: bool = False


# Finished pods don't count: a requeued Job reuses its request's name, and its old pods still carry that name.
PODS = Source("/api/v1/pods", "spec.nodeName!=,status.phase!=Succeeded,status.phase!=Failed", metadata_only=True)
REQUESTS = Source("/apis/autoscaling.x-k8s.io/v1/provisioningrequests")
STATUS = Source("/api/v1/namespaces/kube-system/configmaps", "metadata.name=cluster-autoscaler-status")


class Change(NamedTuple):
    source: Source
    type: str  # ADDED, MODIFIED or DELETED as in a watch; or LISTED, whose objects replace all earlier ones
    objects: list[Json]


class ApiError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(f"the API server answered {status}: {message}")
        self.status = status


FAILURES = (ApiError, HTTPException, OSError, json.JSONDecodeError)


@dataclass(frozen=True)
class Api:
    """The Kubernetes API, as a pod's service account reaches it."""

    host: str
    port: int
    credentials: Path

    def changes(self, source: Source) -> Iterator[Change]:
        """Lists, then watches for ever. Raises when the connection fails or the watch has expired."""
        query = {"fieldSelector": source.selector}
        form = "application/json;as={};g=meta.k8s.io;v=v1" if source.metadata_only else "application/json"
        headers = {"Accept": form.format("PartialObjectMetadataList")}
        with self._call("GET", f"{source.path}?{urlencode(query)}", headers) as response:
            listing = json.load(response)
        yield Change(source, "LISTED", listing["items"] or [])

        headers = {"Accept": form.format("PartialObjectMetadata")}
        query |= {"watch": "true", "allowWatchBookmarks": "true", "timeoutSeconds": str(WATCH_SECONDS)}
        query["resourceVersion"] = listing["metadata"]["resourceVersion"]
        while True:
            # The longer timeout notices a connection that died without closing.
            with self._call("GET", f"{source.path}?{urlencode(query)}", headers, timeout=WATCH_SECONDS + 30) as lines:
                for event in map(json.loads, lines):
                    if event["type"] == "ERROR":
                        raise ApiError(event["object"].get("code", 0), event["object"].get("message", ""))
                    query["resourceVersion"] = event["object"]["metadata"]["resourceVersion"]
                    if event["type"] != "BOOKMARK":
                        yield Change(source, event["type"], [event["object"]])

    def expire(self, request: Json, reason: str) -> None:
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        mark = {"type": "BookingExpired", "status": "True", "reason": reason, "message": MESSAGES[reason]}
        others = [each for each in request["status"]["conditions"] if each["type"] != "BookingExpired"]
        # With the version in it, the patch is refused if the request has changed or been replaced since it was seen.
        patch = {
            "metadata": {"resourceVersion": request["metadata"]["resourceVersion"]},
            "status": {"conditions": [*others, mark | {"lastTransitionTime": now}]},
        }
        path = "/apis/autoscaling.x-k8s.io/v1/namespaces/{namespace}/provisioningrequests/{name}/status"
        headers = {"Content-Type": "application/merge-patch+json"}
        with self._call("PATCH", path.format_map(request["metadata"]), headers, json.dumps(patch)) as response:
            response.read()

    @contextmanager
    def _call(
        self, method: str, path: str, headers: dict[str, str], body: str | None = None, timeout: int = 30
    ) -> Iterator[HTTPResponse]:
        # The kubelet rotates both files, so they are read for each call.
        tls = ssl.create_default_context(cafile=self.credentials / "ca.crt")
        # Python 3.13 demands key identifiers, which the CA of an EKS cluster first made at 1.16 or earlier lacks.
        # The chain and the host are still verified.
        tls.verify_flags &= ~ssl.VERIFY_X509_STRICT
        token = (self.credentials / "token").read_text().strip()
        with closing(HTTPSConnection(self.host, self.port, timeout=timeout, context=tls)) as connection:
            connection.request(method, path, body, headers | {"Authorization": f"Bearer {token}"})
            response = connection.getresponse()
            if response.status != HTTPStatus.OK:
                raise ApiError(response.status, response.read(500).decode(errors="replace").strip())
            yield response


@dataclass
class Ledger:
    """The open bookings, and what is known of their pods and of the autoscaler. Objects are keyed by UID."""

    bookings: dict[str, Json] = field(default_factory=dict)
    booked_at: dict[str, float] = field(default_factory=dict)
    bound_pods: dict[str, tuple[str, str]] = field(default_factory=dict)  # to their request's namespace and name
    # When the autoscaler last said that it was, and that it was not, adding nodes. A silent one moves neither.
    busy_at: float = float("-inf")
    idle_at: float = float("-inf")

    def record(self, change: Change, now: float) -> None:
        present = [] if change.type == "DELETED" else change.objects
        if change.source == STATUS:
            for text in (each.get("data", {}).get("status", "") for each in present):
                if "InProgress" in text or "autoscalerStatus: Running" not in text:
                    self.busy_at = now
                else:
                    self.idle_at = now
            return

        known: dict[str, Any] = self.bound_pods if change.source == PODS else self.bookings
        if change.type == "LISTED":
            known.clear()
        for each in change.objects:
            known.pop(each["metadata"]["uid"], None)
        if change.source == PODS:
            for pod in (each["metadata"] for each in present):
                if CONSUMES in pod.get("annotations", {}) and "deletionTimestamp" not in pod:
                    self.bound_pods[pod["uid"]] = (pod["namespace"], pod["annotations"][CONSUMES])
        else:
            self.bookings |= {each["metadata"]["uid"]: each for each in present if holds_booking(each)}
            self.booked_at = {uid: self.booked_at.get(uid, now) for uid in self.bookings}

    def due(self) -> Iterator[tuple[Json, str]]:
        """Each request whose booking should end, with the reason."""
        bound = Counter(self.bound_pods.values())
        for uid, request in list(self.bookings.items()):
            wanted = sum(pod_set["count"] for pod_set in request["spec"]["podSets"])
            if bound[request["metadata"]["namespace"], request["metadata"]["name"]] >= wanted:
                yield request, "PodsBound"
            elif self.idle_at - max(self.busy_at, self.booked_at[uid]) > PATIENCE_SECONDS:
                yield request, "NoNodesComing"


def holds_booking(request: Json) -> bool:
    true = {each["type"] for each in request.get("status", {}).get("conditions", []) if each["status"] == "True"}
    return "Provisioned" in true and not true & {"BookingExpired", "Failed"}


def follow(api: Api, source: Source, changes: SimpleQueue[Change | Exception]) -> None:
    """Any failure, an expired watch included, starts over from a list, so no change is lost."""
    pause = 1
    while True:
        started = time.monotonic()
        try:
            for change in api.changes(source):
                changes.put(change)
        except FAILURES as error:
            pause = 1 if time.monotonic() - started > LONGEST_PAUSE_SECONDS else pause
            log.warning("%s: %s; listing again in %d s", source.path, error, pause)
            time.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
        except Exception as bug:  # Ends the process: a restart is better than going on with one eye shut.
            changes.put(bug)
            return


def release_due(api: Api, ledger: Ledger) -> None:
    for request, reason in ledger.due():
        name = "{namespace}/{name}".format_map(request["metadata"])
        try:
            api.expire(request, reason)
            log.info("released %s: %s", name, MESSAGES[reason])
        except FAILURES as error:
            # If the request has changed or gone, the watch is about to say so. Anything else is tried again.
            if not (isinstance(error, ApiError) and error.status in (HTTPStatus.CONFLICT, HTTPStatus.NOT_FOUND)):
                log.warning("could not release %s: %s", name, error)
                time.sleep(1)
                continue
        del ledger.bookings[request["metadata"]["uid"]]


def run(api: Api) -> None:
    changes: SimpleQueue[Change | Exception] = SimpleQueue()
    for source in (PODS, REQUESTS, STATUS):
        Thread(target=follow, args=(api, source, changes), daemon=True).start()
    ledger = Ledger()
    while True:
        change = changes.get()
        if isinstance(change, Exception):
            raise change
        ledger.record(change, time.monotonic())
        if changes.empty():
            release_due(api, ledger)


def main() -> None:
    host, port = os.environ.get("KUBERNETES_SERVICE_HOST"), os.environ.get("KUBERNETES_SERVICE_PORT", "")
    if not host or not port.isdecimal():
        sys.exit("KUBERNETES_SERVICE_HOST and KUBERNETES_SERVICE_PORT must name the API server, as they do in a pod.")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    # A container's first process ignores SIGTERM unless it has a handler.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    run(Api(host, int(port), CREDENTIALS))


if __name__ == "__main__":
    main()
