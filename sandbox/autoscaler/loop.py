"""One pass of the autoscaler, in the real one's order."""

import time
from collections import defaultdict
from dataclasses import replace

import yaml

from . import scale_up, status
from .cluster import Cluster, age, condition, is_true
from .flags import Flags
from .groups import Backoff, Cloud, Group
from .provisioning import CONSUMES, Requests
from .scale_down import ScaleDown
from .simulation import GPU, GPU_LABEL, Json, Node, Pod, place

# As cheap, and as likely to lag a little, as the real one's informers.
CACHED = "resourceVersion=0"
LIVE = "fieldSelector=status.phase!=Succeeded,status.phase!=Failed"
SAMPLE_AFTER_SECONDS = 60
# The real one lets a burst gather before it sizes a scale-up for plain pods.
GATHER_SECONDS = 2
GATHER_GPU_SECONDS = 30
NO_CAPACITY = ("placeholder-cannot-be-fulfilled", "AWS cannot provision any more instances for this node group")


def _are_all_new(pods: list[Pod]) -> bool:
    def oldest(some: list[Pod]) -> float:
        return max((age(pod.metadata["creationTimestamp"]) for pod in some), default=float("inf"))

    return oldest(pods) < GATHER_SECONDS or oldest([pod for pod in pods if pod.requests[GPU]]) < GATHER_GPU_SECONDS


class Autoscaler:
    def __init__(self, cluster: Cluster, cloud: Cloud, flags: Flags) -> None:
        self._cluster, self._cloud, self._flags = cluster, cloud, flags
        self._requests = Requests(cluster, flags)
        self._scale_down = ScaleDown(cluster, cloud, flags)
        self._grown_at = 0.0
        self._requests_turn = False

    def run_once(self) -> bool:
        """Returns whether it did something that makes the next pass worth starting at once."""
        started = time.time()
        objects = {each["metadata"]["name"]: each for each in self._cluster.items(f"/api/v1/nodes?{CACHED}")}
        bound, waiting = self._pods()
        self._cloud.refresh()
        self._requests.refresh()
        nodes = [Node.of(each, bound[name]) for name, each in objects.items()]
        for group in self._cloud.groups.values():
            self._take_stock(group, nodes, objects)
            self._follow_growth(group)

        templates = self._templates()
        for group, template in templates.items():
            if group.upcoming:
                nodes = [node for node in nodes if node not in group.starting]
                nodes += [template.copy(f"{group.name}-upcoming-{index}") for index in range(group.upcoming)]
        # Kueue's pods are meant to use what their request got, so they never cause a scale-up of their own.
        waiting = [pod for pod in place(waiting, nodes) if CONSUMES not in pod.metadata.get("annotations", {})]
        request = self._requests.accept_next()
        place(self._requests.booked_pods(), nodes)

        too_early = not request and _are_all_new(waiting)
        self._requests_turn = not self._requests_turn
        if request and (self._requests_turn or not waiting):
            self._serve(request, nodes, templates)
        elif waiting and not too_early:
            self._grow_for(waiting, templates, all_or_nothing=False)

        if self._flags.scale_down_enabled:
            cooling_down = too_early or time.time() - self._grown_at < self._flags.scale_down_delay_after_add
            self._scale_down.step(nodes, objects, cooling_down=cooling_down)
        if self._flags.enforce_node_group_min_size:
            for group in templates:
                if group.target < group.minimum and not group.backed_off:
                    self._grow(group, group.minimum)
        if self._flags.write_status_configmap:
            status.write(self._cluster, self._cloud.groups.values())
        return request is not None or self._grown_at >= started

    def _pods(self) -> tuple[dict[str, list[Pod]], list[Pod]]:
        """The pods on each node, and those that the scheduler has found no place for."""
        bound, waiting = defaultdict(list), []
        for each in self._cluster.items(f"/api/v1/pods?{CACHED}&{LIVE}"):
            pod = Pod(each["metadata"], each["spec"])
            if node := pod.spec.get("nodeName") or each["status"].get("nominatedNodeName"):
                bound[node].append(pod)
            elif condition(each, "PodScheduled").get("reason") == "Unschedulable" and pod.controller != "DaemonSet":
                waiting.append(pod)
        return bound, [pod for pod in waiting if "deletionTimestamp" not in pod.metadata]

    def _take_stock(self, group: Group, nodes: list[Node], objects: dict[str, Json]) -> None:
        instances = group.instances
        group.ready, group.starting = [], []
        for node in nodes:
            live = objects[node.name]
            if live["spec"].get("providerID") not in instances:
                continue
            if not is_true(live, "Ready") or (GPU_LABEL in node.labels and not node.allocatable[GPU]):
                group.starting.append(node)
                continue
            group.ready.append(node)
            is_settled = age(condition(live, "Ready")["lastTransitionTime"]) > SAMPLE_AFTER_SECONDS
            if is_settled and not live["spec"].get("unschedulable"):
                group.sampled = replace(node, pods=[pod for pod in node.pods if pod.controller == "DaemonSet"])

    def _follow_growth(self, group: Group) -> None:
        if group.launch_failed:
            missing = group.target - len(group.instances)
            report = f"Failed adding {missing} nodes to group {group.name} due to OutOfResource.{NO_CAPACITY[0]}"
            self._back_off(group, *NO_CAPACITY)
            self._report("ScaleUpFailed", f"{report}; source errors: {NO_CAPACITY[1]}", warning=True)
        elif group.growing_since is None or len(group.ready) >= group.target:
            group.growing_since = None
        elif time.time() - group.growing_since > self._flags.max_node_provision_time:
            self._back_off(group, "timeout", f"Scale-up timed out for node group {group.name}")
            self._report("ScaleUpTimedOut", f"Nodes added to group {group.name} failed to register", warning=True)

    def _back_off(self, group: Group, code: str, message: str) -> None:
        last, flags = group.backoff, self._flags
        if not group.backed_off:
            seconds = flags.initial_node_group_backoff_duration
            if last and time.time() - last.failed_at < flags.node_group_backoff_reset_timeout:
                seconds = min(2 * last.seconds, flags.max_node_group_backoff_duration)
            group.backoff = Backoff(code, message, time.time(), seconds)
        group.growing_since, group.launch_failed = None, False
        if len(group.instances) >= group.minimum:
            self._cloud.give_up_on_missing(group)

    def _templates(self) -> dict[Group, Node]:
        owner = {"ownerReferences": [{"kind": "DaemonSet", "controller": True}]}
        daemons = [
            Pod(each["metadata"] | owner, each["spec"]["template"]["spec"])
            for each in self._cluster.items(f"/apis/apps/v1/daemonsets?{CACHED}")
        ]
        templates = {}
        for group in self._cloud.groups.values():
            if group.sampled:
                templates[group] = group.sampled
            elif node := group.described:
                templates[group] = replace(node, pods=[pod for pod in daemons if not node.repels(pod)])
        return templates

    def _serve(self, request: Json, nodes: list[Node], templates: dict[Group, Node]) -> None:
        homeless = place(self._requests.pods(request), [node.copy() for node in nodes])
        if not homeless:
            self._requests.answer(request, "CapacityIsFound")
        elif self._grow_for(homeless, templates, all_or_nothing=True):
            # Granted as soon as AWS takes the order, whether or not it can fill it.
            self._requests.answer(request, "CapacityIsProvisioned")
        else:
            self._requests.answer(request, "CapacityIsNotFound")

    def _grow_for(self, pods: list[Pod], templates: dict[Group, Node], *, all_or_nothing: bool) -> bool:
        candidates = scale_up.options(pods, templates, all_or_nothing=all_or_nothing)
        if not candidates:
            for pod in pods:
                if message := scale_up.refusal(pod, templates):
                    self._cluster.announce("Pod", pod.metadata, "NotTriggerScaleUp", message)
            return False
        config_map = self._cluster.config_map("cluster-autoscaler-priority-expander") or {}
        priorities = yaml.safe_load(config_map.get("data", {}).get("priorities", "")) or {}
        option = scale_up.choose(candidates, self._flags.expander.split(","), priorities)
        group, size = option.group, option.group.target + option.nodes
        message = f"pod triggered scale-up: [{{{group.name} {group.target}->{size} (max: {group.maximum})}}]"
        self._grow(group, size)
        for pod in option.pods:
            self._cluster.announce("Pod", pod.metadata, "TriggeredScaleUp", message)
        return True

    def _grow(self, group: Group, size: int) -> None:
        message = f"Scale-up: group {group.name} size set to {size} instead of {group.target} (max: {group.maximum})"
        self._cloud.resize(group, size)
        group.growing_since = self._grown_at = time.time()
        self._report("ScaledUpGroup", message)

    def _report(self, reason: str, message: str, *, warning: bool = False) -> None:
        subject = {"namespace": self._cluster.namespace, "name": status.NAME}
        self._cluster.announce("ConfigMap", subject, reason, message, warning=warning)
