"""Carries out a decision. Every step can be repeated or left out, because the next pass starts from the cluster."""

import json
import logging
import re
import secrets
from collections import Counter
from collections.abc import Callable
from http import HTTPStatus

from . import faults, manifests, names
from .amounts import Json
from .api import APPLY, FAILURES, KUEUE, MERGE, Api, ApiError
from .decide import Cause, Decision
from .model import Cluster, Job
from .objects import Pod, format_time, is_being_deleted, is_true, read_time
from .state import CLUSTER_QUEUES, LOCAL_QUEUES, NODES, REQUESTS, TEMPLATES, WORKLOADS, State
from .watches import Source

_HOLDS = f"{KUEUE}/namespaces/{names.NAMESPACE}/workloads"
# The stack names a new ClusterQueue in the settings before it creates the queue, but the two watches may lag apart.
_NEW_QUEUE_SECONDS = 10

log = logging.getLogger(__name__)


class Writer:
    def __init__(self, api: Api, state: State) -> None:
        self._api, self._state = api, state
        self._unseen: list[Callable[[], bool]] = []
        self.counts: Counter[tuple[str, str]] = Counter()
        """How often each thing has happened, by the name of its metric and that metric's labels."""

    def has_unseen_writes(self) -> bool:
        """A pass that did not see the last pass's writes would make them again."""
        self._unseen = [is_unseen for is_unseen in self._unseen if is_unseen()]
        return bool(self._unseen)

    def wake(self, pod: Pod) -> None:
        """Kueue sends a pod to its node one second after the pod changes, but at once if its Workload changes."""
        patch = {"metadata": {"annotations": {names.WAKE: pod.uid}}}
        self._call("PATCH", f"{KUEUE}/namespaces/{pod.namespace}/workloads/{pod.workload}", patch, MERGE)

    def carry_out(self, decision: Decision, cluster: Cluster, now: float) -> None:
        self._unseen = []
        self._update_nodes(decision)
        # A victim's room must be held before it is free, and a hold must have ended before its job is promoted.
        has_all_holds = self._add_holds(decision, cluster, now)
        self._stop_jobs(decision, now, may_evict_for_room=has_all_holds)
        if has_all_holds:
            self._remove_holds(decision)
        for job in decision.promote:
            self._change_priority(job, is_promoted=True)
        for job in decision.demote:
            self._change_priority(job, is_promoted=False)
        self._update_requests(decision, cluster)
        self._retire_cluster_queues(cluster, now)

    def publish(self, status: Json, now: float) -> bool:
        config_map = {
            "apiVersion": "v1",
            "kind": "ConfigMap",
            "metadata": manifests.build_metadata(names.STATUS_CONFIG_MAP, self._state.settings_config_map),
            "data": {"status": json.dumps({"time": format_time(now)} | status)},
        }
        path = f"/api/v1/namespaces/{names.NAMESPACE}/configmaps/{names.STATUS_CONFIG_MAP}"
        return self._call("PATCH", f"{path}?fieldManager={names.CONTROLLER}&force=true", config_map, APPLY) is not None

    def _update_nodes(self, decision: Decision) -> None:
        nodes = self._state.objects[NODES]
        for fault in decision.cordon:
            patch = faults.build_cordon(nodes["", fault.node], fault)
            if self._write(NODES, "PATCH", f"{NODES.path}/{fault.node}", patch):
                log.info("Cordoned %s, which reports %s.", fault.node, fault.reason)
        for fault in decision.release:
            if self._write(NODES, "PATCH", f"{NODES.path}/{fault.node}", faults.build_release(nodes["", fault.node])):
                log.info("Released %s, which had reported %s.", fault.node, fault.reason)

    def _add_holds(self, decision: Decision, cluster: Cluster, now: float) -> bool:
        jobs = {job.uid: job for job in cluster.jobs}
        has_all = True
        for hold in decision.holds:
            name, job = manifests.name_hold(hold), jobs[hold.job_uid]
            existing = self._state.objects[WORKLOADS].get((names.NAMESPACE, name))
            if existing is None:
                log.info(
                    "Holding room for %s/%s on %s.", job.namespace, job.name, [spot.node for spot in hold.placement]
                )
                manifest = manifests.build_hold(hold, job, self._state.settings_config_map)
                existing = self._write(WORKLOADS, "POST", _HOLDS, manifest)
            # A new object has no status, so this is a second call.
            if existing and not is_true(existing, "QuotaReserved"):
                patch = {"status": manifests.build_hold_status(hold, job, now)}
                existing = self._write(WORKLOADS, "PATCH", f"{_HOLDS}/{name}/status", patch)
            has_all = has_all and existing is not None
        return has_all

    def _remove_holds(self, decision: Decision) -> None:
        wanted = {manifests.name_hold(hold) for hold in decision.holds}
        for manifest in self._state.list_holds():
            if manifest["metadata"]["name"] not in wanted and not is_being_deleted(manifest):
                self._delete(WORKLOADS, _HOLDS, manifest)

    def _stop_jobs(self, decision: Decision, now: float, *, may_evict_for_room: bool) -> None:
        for stop in decision.stops:
            if stop.cause == Cause.ROOM and not may_evict_for_room:
                continue
            job = stop.job
            patch = manifests.build_stop(stop, self._state.objects[WORKLOADS][job.namespace, job.name], now)
            if self._write(WORKLOADS, "PATCH", f"{_locate(job)}/status", patch):
                log.info("Stopped %s/%s: %s.", job.namespace, job.name, stop.message)
                self.counts["stopped_jobs_total", f'cause="{stop.cause}"'] += 1
                if event := manifests.build_eviction_event(stop):
                    self._call("POST", f"/api/v1/namespaces/{job.namespace}/events", event, "application/json")
            elif stop.cause == Cause.ROOM:
                # The victim has changed since the decision, so the other victims may no longer be the right ones.
                may_evict_for_room = False

    def _change_priority(self, job: Job, *, is_promoted: bool) -> None:
        workload = self._state.objects[WORKLOADS][job.namespace, job.name]
        patch = manifests.build_priority_change(job, workload, is_promoted=is_promoted)
        if self._write(WORKLOADS, "PATCH", _locate(job), patch) and is_promoted:
            log.info("Promoted %s/%s, which has room.", job.namespace, job.name)
            self.counts["promotions_total", ""] += 1

    def _update_requests(self, decision: Decision, cluster: Cluster) -> None:
        requests = dict(self._state.objects[REQUESTS])
        for name in [each.name for each in decision.withdraw] + [each.name for each in decision.end_bookings]:
            # The autoscaler would add a new request to the old one, so the old one has to go first.
            if not self._delete(REQUESTS, REQUESTS.path, requests.pop((names.NAMESPACE, name))):
                return
        for key, template in self._state.objects[TEMPLATES].items():
            if key not in requests:
                self._delete(TEMPLATES, TEMPLATES.path, template)

        owner = self._state.settings_config_map
        pools = {pool.name: pool for group in cluster.settings.groups.values() for pool in group.pools}
        for ask in decision.asks:
            if self._create_request(*manifests.build_request(_make_name(ask.pool), ask, pools[ask.pool], owner)):
                log.info("Asked for %d nodes of pool %s, besides its %d.", ask.count, ask.pool, len(ask.besides))
                self.counts["node_requests_total", f"pool={json.dumps(ask.pool)}"] += 1
        if decision.book and self._create_request(*manifests.build_booking(_make_name("keep"), decision.book, owner)):
            log.info("Booked the empty nodes %s.", sorted(decision.book))

    def _create_request(self, template: Json, request: Json) -> bool:
        has_template = self._write(TEMPLATES, "POST", TEMPLATES.path, template)
        return bool(has_template and self._write(REQUESTS, "POST", REQUESTS.path, request))

    def _retire_cluster_queues(self, cluster: Cluster, now: float) -> None:
        """Pulumi leaves a ClusterQueue that the stack no longer has, because jobs may still run in it."""
        in_use = {queue["spec"]["clusterQueue"] for queue in self._state.objects[LOCAL_QUEUES].values()}
        for (_, name), queue in self._state.objects[CLUSTER_QUEUES].items():
            owners = [(owner["kind"], owner["name"]) for owner in queue["metadata"].get("ownerReferences", [])]
            if ("Cohort", names.COHORT) not in owners or name in in_use or name in cluster.settings.cluster_queues:
                continue
            if is_being_deleted(queue) or now - read_time(queue["metadata"]["creationTimestamp"]) < _NEW_QUEUE_SECONDS:
                continue
            if queue["spec"].get("resourceGroups"):
                # Otherwise the old queue would lend its quota to the others, and keep its flavors from being deleted.
                self._write(
                    CLUSTER_QUEUES, "PATCH", f"{CLUSTER_QUEUES.path}/{name}", {"spec": {"resourceGroups": None}}
                )
            elif not queue.get("status", {}).get("reservingWorkloads"):
                log.info("Deleting the ClusterQueue %s, which the stack no longer has.", name)
                self._delete(CLUSTER_QUEUES, CLUSTER_QUEUES.path, queue)

    def _write(self, source: Source, method: str, path: str, body: Json) -> Json | None:
        written = self._call(method, path, body, MERGE if method == "PATCH" else "application/json")
        if written:
            version = int(written["metadata"]["resourceVersion"])
            self._unseen.append(lambda: self._state.versions[source] < version)
        return written

    def _delete(self, source: Source, collection: str, manifest: Json) -> bool:
        metadata = manifest["metadata"]
        key = metadata.get("namespace", ""), metadata["name"]

        def is_unseen() -> bool:
            known = self._state.objects[source].get(key)
            return known is not None and not is_being_deleted(known)

        is_deleted = self._call("DELETE", f"{collection}/{metadata['name']}") is not None
        if is_deleted:
            self._unseen.append(is_unseen)
        return is_deleted

    def _call(self, method: str, path: str, body: Json | None = None, content_type: str = "") -> Json | None:
        try:
            return self._api.call(method, path, body, content_type)
        except FAILURES as error:
            # If the object has changed or gone, a watch is about to say so.
            if not (isinstance(error, ApiError) and error.status in (HTTPStatus.CONFLICT, HTTPStatus.NOT_FOUND)):
                log.warning("%s %s failed: %s", method, path, error)
                self.counts["api_errors_total", ""] += 1
            return None


def _make_name(subject: str) -> str:
    return f"{re.sub('[^a-z0-9]+', '-', subject.lower())[:50].strip('-')}-{secrets.token_hex(4)}"


def _locate(job: Job) -> str:
    return f"{KUEUE}/namespaces/{job.namespace}/workloads/{job.name}"
