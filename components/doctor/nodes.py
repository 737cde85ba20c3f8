"""Finds the nodes of the stack's groups that are cordoned, not ready, or reported as faulty."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from ..clients.findings import Finding, make_warning
from ..clients.kubectl import Kubectl
from ..clients.wording import format_count, format_duration
from ..config.problems import Path, Problem
from ..config.values import Json
from ..plan.nodes.groups import Group
from ..plan.stack import Plan
from ..pods.capacity.names import GPU_FAULT
from ..pods.capacity.nodes import REMOVAL_TAINT
from ..pods.capacity.objects import find_condition, is_true
from ..pods.capacity.pools import BOOT_SECONDS
from ..pods.capacity.selectors import has_labels
from ..why.facts import quote

PATH: Path = ("nodeGroups",)
_REPLACE = "replace the node as docs/node-health.md describes"


def check_nodes(plan: Plan, kubectl: Kubectl, now: datetime) -> Iterator[Finding]:
    nodes = [node for node in kubectl.get("nodes") if not _is_being_removed(node)]
    findings = [
        _find_problem(node, group, now)
        for group in plan.groups.values()
        for node in nodes
        if has_labels(node["metadata"].get("labels", {}), group.selector)
    ]
    yield from filter(None, findings)
    if not any(findings):
        yield f"The stack's groups have {format_count(len(findings), 'node')}, and none is cordoned, faulty or lost."


def _is_being_removed(node: Json) -> bool:
    """The autoscaler cordons an idle node before it removes the node."""
    return any(taint["key"] == REMOVAL_TAINT for taint in node["spec"].get("taints", []))


def _find_problem(node: Json, group: Group, now: datetime) -> Problem | None:
    name = node["metadata"]["name"]
    inspect = f"read `kubectl describe node {name}`. If the fault lasts, {_REPLACE}."
    if reason := node["metadata"].get("annotations", {}).get(GPU_FAULT):
        message = f"The node {name} is out of service for a GPU fault ({reason}), and takes no job."
        return make_warning(group.path, message, fix=f"give EKS half an hour to repair the node, or else {_REPLACE}.")
    ready = find_condition(node, "Ready")
    age = now - datetime.fromisoformat(node["metadata"]["creationTimestamp"])
    is_booting = age < timedelta(seconds=BOOT_SECONDS) and ready.get("status") != "Unknown"
    if not is_true(node, "Ready") and not is_booting:
        return make_warning(group.path, f"The node {name} is not ready{_describe(ready, now)}.", fix=inspect)
    if node["spec"].get("unschedulable"):
        message = f"The node {name} is cordoned. It takes no job, but costs money and counts towards the group's `max`."
        return make_warning(group.path, message, fix=f"run `kubectl uncordon {name}`, or {_REPLACE}.")
    # EKS's node monitoring agent sets conditions such as KernelReady and NetworkingReady.
    for condition in node["status"].get("conditions", []):
        if condition["type"].endswith("Ready") and condition["type"] != "Ready" and condition["status"] == "False":
            message = f"The node {name} still takes jobs, but {condition['type']} is false{_describe(condition, now)}."
            return make_warning(group.path, message, fix=inspect)
    return None


def _describe(condition: Json, now: datetime) -> str:
    if not condition.get("lastTransitionTime"):
        return ""
    duration = format_duration(now - datetime.fromisoformat(condition["lastTransitionTime"]))
    details = ": ".join(filter(None, [condition.get("reason"), quote(condition.get("message", ""))]))
    return f", and has been for {duration}" + (f" ({details})" if details else "")
