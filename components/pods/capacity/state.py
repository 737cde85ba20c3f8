"""The controller's copy of the objects that it watches, and the `Cluster` that follows from them."""

import json
from collections import defaultdict
from dataclasses import replace
from typing import Any

from . import names
from .amounts import Amounts, Json, plus
from .api import AUTOSCALING, KUEUE
from .autoscaler_status import read_reports
from .faults import read_fault
from .model import Booking, Cluster, Job, JobState, Node, QueueAndFlavor, Request
from .nodes import read_node
from .objects import (
    KUEUE_PREFIX,
    Pod,
    is_being_deleted,
    is_made_by_controller,
    is_true,
    read_hold,
    read_pod,
    read_request,
)
from .owners import read_owner
from .settings import Settings, read_settings
from .watches import Change, Key, Source, keep_whole
from .workloads import Workload, read_workload

_CONFIG_MAPS = f"/api/v1/namespaces/{names.NAMESPACE}/configmaps"
_OWN_OBJECTS = {"labelSelector": ",".join(f"{key}={value}" for key, value in names.MANAGED_BY.items())}


def _drop_if_finished(workload: Json) -> Json | None:
    """A Workload lasts as long as its Job, and nothing deletes finished Jobs. Thousands would fill the pod's memory."""
    return None if is_true(workload, "Finished") and not is_made_by_controller(workload) else keep_whole(workload)


def _keep_owner_if_unfinished(job: Json) -> str | None:
    return None if is_true(job, "Complete") or is_true(job, "Failed") else read_owner(job)


SETTINGS = Source(_CONFIG_MAPS, {"fieldSelector": f"metadata.name={names.SETTINGS_CONFIG_MAP}"})
NODES = Source("/api/v1/nodes")
PODS = Source("/api/v1/pods", {"fieldSelector": "status.phase!=Succeeded,status.phase!=Failed"}, read_pod)
WORKLOADS = Source(f"{KUEUE}/workloads", reduce=_drop_if_finished)
JOBS = Source("/apis/batch/v1/jobs", reduce=_keep_owner_if_unfinished)
"""Only the overview needs these, so decisions do not wait for them."""
LOCAL_QUEUES = Source(f"{KUEUE}/localqueues")
CLUSTER_QUEUES = Source(f"{KUEUE}/clusterqueues")
AUTOSCALER_STATUS = Source(_CONFIG_MAPS, {"fieldSelector": f"metadata.name={names.AUTOSCALER_CONFIG_MAP}"})
TEMPLATES = Source(f"/api/v1/namespaces/{names.NAMESPACE}/podtemplates", _OWN_OBJECTS)
REQUESTS = Source(f"{AUTOSCALING}/namespaces/{names.NAMESPACE}/provisioningrequests", _OWN_OBJECTS)


def list_sources(*, has_requests: bool) -> list[Source]:
    """An existing cluster with groups of a fixed size may not have the kind ProvisioningRequest."""
    sources = [SETTINGS, NODES, PODS, WORKLOADS, JOBS, LOCAL_QUEUES, CLUSTER_QUEUES, AUTOSCALER_STATUS]
    return [*sources, TEMPLATES, REQUESTS] if has_requests else sources


class State:
    def __init__(self, sources: list[Source]) -> None:
        self.objects: dict[Source, dict[Key, Any]] = defaultdict(dict)
        self.versions: dict[Source, int] = defaultdict(int)
        self._out_of_date = set(sources)
        self._settings: Settings | None = None
        self._workloads: dict[Key, Workload | None] = {}

    @property
    def is_current(self) -> bool:
        return self._out_of_date <= {JOBS} and self._settings is not None

    @property
    def settings_config_map(self) -> Json:
        (config_map,) = self.objects[SETTINGS].values()
        return dict(config_map)

    def has_team_workload(self, namespace: str, name: str | None) -> bool:
        is_in_team = self._settings is not None and namespace in self._settings.teams
        return is_in_team and (namespace, name) in self.objects[WORKLOADS]

    def record(self, change: Change) -> None:
        source = change.source
        if change.type == "lost":
            self._out_of_date.add(source)
            return
        if change.type == "listed":
            self._out_of_date.discard(source)
            self.objects[source].clear()
        self.versions[source] = change.version
        for key, kept in change.objects.items():
            if kept is None:
                self.objects[source].pop(key, None)
            else:
                self.objects[source][key] = kept

        if source == SETTINGS:
            data = [json.loads(config_map["data"]["settings"]) for config_map in self.objects[SETTINGS].values()]
            self._settings = read_settings(data[0]) if data else None
        if source == SETTINGS or (source == WORKLOADS and change.type == "listed"):
            self._workloads.clear()
        elif source == WORKLOADS:
            for key in change.objects:
                self._workloads.pop(key, None)

    def list_holds(self) -> list[Json]:
        return [manifest for manifest in self.objects[WORKLOADS].values() if is_made_by_controller(manifest)]

    def build_cluster(self, now: float) -> Cluster:
        """The cluster as decisions see it, with the groups that have a topology."""
        assert self._settings is not None
        return self._build_cluster(self._settings, now)

    def build_plain_cluster(self, now: float) -> Cluster:
        """The same jobs, with the worker groups that have no topology in place of those that have one."""
        assert self._settings is not None
        return self._build_cluster(self._settings.with_plain_groups(), now)

    def _build_cluster(self, settings: Settings, now: float) -> Cluster:
        status = "".join(each.get("data", {}).get("status", "") for each in self.objects[AUTOSCALER_STATUS].values())
        holds = [read_hold(manifest) for manifest in self.list_holds() if not is_being_deleted(manifest)]
        open_queues = self._find_open_queues(settings)
        requests = [read_request(manifest) for manifest in self.objects[REQUESTS].values()]
        return Cluster(
            settings=settings,
            nodes=self._build_nodes(settings, now),
            jobs=self._build_jobs(settings, open_queues, now),
            queues={
                (namespace, group): charged_to
                for (namespace, _), groups in open_queues.items()
                for group, charged_to in groups.items()
            },
            holds=[hold for hold in holds if hold.group in settings.groups],
            requests=[request for request in requests if isinstance(request, Request)],
            bookings=[request for request in requests if isinstance(request, Booking)],
            gpu_faults=[fault for node in self.objects[NODES].values() if (fault := read_fault(node, settings))],
            reports=read_reports(status, settings),
        )

    def _build_nodes(self, settings: Settings, now: float) -> list[Node]:
        taken: dict[str, Amounts] = defaultdict(dict)
        for pod in self.objects[PODS].values():
            if pod.node and not pod.workload:
                taken[pod.node] = plus(taken[pod.node], pod.requests)
        oldest_first = sorted(self.objects[NODES].values(), key=lambda node: node["metadata"]["creationTimestamp"])
        nodes = [read_node(node, settings, taken[node["metadata"]["name"]], now) for node in oldest_first]
        busy = {pod.node for pod in self.objects[PODS].values() if pod.workload}
        return [replace(node, has_pods_of_jobs=node.object_name in busy) for node in nodes if node]

    def _find_open_queues(self, settings: Settings) -> dict[Key, dict[str, QueueAndFlavor]]:
        """For each of the teams' LocalQueues from which Kueue admits jobs, its groups in Kueue's order."""
        queues = {}
        for (namespace, name), local_queue in self.objects[LOCAL_QUEUES].items():
            queue_name = local_queue["spec"]["clusterQueue"]
            cluster_queue = self.objects[CLUSTER_QUEUES].get(("", queue_name))
            if namespace not in settings.teams or not cluster_queue or not is_true(cluster_queue, "Active"):
                continue
            if local_queue["spec"].get("stopPolicy", "None") != "None":
                continue
            groups = {}
            for resource_group in cluster_queue["spec"].get("resourceGroups", []):
                for flavor in resource_group["flavors"]:
                    group = settings.find_group_of_flavor(flavor["name"])
                    if group and group.name in settings.teams[namespace].quotas:
                        groups[group.name] = QueueAndFlavor(queue_name, flavor["name"])
            queues[namespace, name] = groups
        return queues

    def _build_jobs(
        self, settings: Settings, open_queues: dict[Key, dict[str, QueueAndFlavor]], now: float
    ) -> list[Job]:
        pods: list[Pod] = list(self.objects[PODS].values())
        gated = {pod.uid for pod in pods if f"{KUEUE_PREFIX}admission" in pod.gates}
        pins = defaultdict(list)
        nodes_by_job = defaultdict(set)
        image_failures = {pod.job_uid: pod.image_failure for pod in pods if pod.image_failure}
        for pod in pods:
            if pod.node:
                nodes_by_job[pod.namespace, pod.ray_workload or pod.job_uid].add(pod.node)
            if pod.workload and pod.pinned_to:
                pins[pod.namespace, pod.workload].append(pod.pinned_to)

        jobs = []
        for key, manifest in self.objects[WORKLOADS].items():
            if key[0] not in settings.teams:
                continue
            if key not in self._workloads:
                self._workloads[key] = read_workload(manifest, settings.default_requests)
            workload = self._workloads[key]
            if workload is None:
                continue
            if workload.job.state == JobState.WAITING:
                groups = open_queues.get((key[0], workload.local_queue), {}) if workload.not_before <= now else {}
                jobs.append(replace(workload.job, groups=tuple(groups)))
                continue
            group = settings.find_group_of_flavor(workload.job.flavor)
            job = replace(
                workload.job,
                groups=(group.name,) if group else (),
                is_gated=bool(workload.owner_uids & gated),
                pinned_to=tuple(pins[key]),
                image_failure=next(filter(None, map(image_failures.get, workload.owner_uids)), None),
                runs_on=frozenset(node for ref in (key[1], *workload.owner_uids) for node in nodes_by_job[key[0], ref]),
                waits_for_removed_check=workload.is_placement_delayed and not self._has_checks(workload.cluster_queue),
            )
            jobs.append(job)
        return jobs

    def _has_checks(self, cluster_queue: str | None) -> bool:
        manifest = self.objects[CLUSTER_QUEUES].get(("", cluster_queue or ""), {})
        return bool(manifest.get("spec", {}).get("admissionChecksStrategy"))
