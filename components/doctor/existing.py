"""Checks that an existing cluster matches the stack file."""

import json
from collections.abc import Iterator

from ..clients.aws import Account
from ..clients.findings import Finding, make_error, stop
from ..clients.kubectl import Kubectl
from ..clients.wording import format_count
from ..config.existing import Part
from ..config.problems import Path, Problem
from ..config.quantity import from_int
from ..config.values import Json
from ..errors import PlatformError
from ..manifests.names import EFA, GPU, NAME_LABEL, PART_OF
from ..manifests.requests import to_amounts
from ..plan.nodes import capacity
from ..plan.nodes.groups import Group
from ..plan.scheduling import kueue
from ..plan.stack import Plan
from .cluster import find_cluster
from .lab import examine

_DEFAULT_CLASS_ANNOTATION = "storageclass.kubernetes.io/is-default-class"
# Kubernetes and the autoscaler add and remove these taints during a node's life. They say nothing about its group.
_TRANSIENT_TAINT_PREFIXES = (
    "node.kubernetes.io/",
    "node.cloudprovider.kubernetes.io/",
    "ToBeDeletedByClusterAutoscaler",
)


def check_cluster(plan: Plan, account: Account) -> Iterator[Finding]:
    kubectl = find_cluster(plan, account)
    try:
        yield _check_version(plan, kubectl)
        yield from _check_node_groups(plan, kubectl)
        yield from _check_add_ons(plan, kubectl)
        yield from _check_operators(plan, kubectl)
        yield from _check_classes(plan, kubectl)
        if _is_deployed(kubectl):
            yield from examine(plan, kubectl)
    except PlatformError as error:
        fix = "check that the context is among `kubectl config get-contexts`, and that you can use it."
        stop(("existingCluster", "context"), str(error), fix=fix, value=kubectl.context)


def _is_deployed(kubectl: Kubectl) -> bool:
    """Whether a deploy of the stack has at least begun."""
    stack_selector = ",".join(f"{key}={value}" for key, value in PART_OF.items())
    return bool(kubectl.get("clusterroles", f"--selector={stack_selector}"))


def _check_version(plan: Plan, kubectl: Kubectl) -> Finding:
    server = json.loads(kubectl.run("version", "--output=json"))["serverVersion"]
    # EKS reports its minor version with a plus sign, as in "34+".
    live_version = f"{server['major']}.{server['minor'].rstrip('+')}"
    if live_version == plan.cluster.version:
        return f"{kubectl.context} runs Kubernetes {live_version}."
    return make_error(
        ("cluster", "version"),
        f"The cluster runs Kubernetes {live_version}.",
        fix=f'set cluster.version to "{live_version}", so that the stack installs a matching autoscaler and kubectl.',
        value=plan.cluster.version,
    )


def _check_node_groups(plan: Plan, kubectl: Kubectl) -> Iterator[Finding]:
    all_nodes = kubectl.get("nodes")
    # A node lists a device only while the device's plugin runs, and the stack may not have installed that yet.
    devices_to_install = set()
    if plan.device_plugin:
        devices_to_install.add(GPU)
    if plan.efa_plugin:
        devices_to_install.add(EFA)
    for group in plan.groups.values():
        nodes = [node for node in all_nodes if group.selector.items() <= node["metadata"].get("labels", {}).items()]
        yield from _check_node_group(group, nodes, devices_to_install)


def _check_node_group(group: Group, nodes: list[Json], devices_to_install: set[str]) -> Iterator[Finding]:
    if len(nodes) < group.min:
        yield make_error(
            (*group.path, "nodeLabel"),
            f"`min` is {group.min}, but the cluster has {format_count(len(nodes), 'node')} with the group's labels.",
            fix="correct `nodeLabel` or `min`.",
            value=group.selector,
        )
    # A group's nodes are alike, so one node is named for each wrong setting.
    problem_by_setting = {
        problem.path: problem
        for node in nodes
        for problem in (
            *_compare_labels(group, node),
            *_compare_taints(group, node),
            *_compare_resources(group, node, devices_to_install),
        )
    }
    yield from problem_by_setting.values()
    if nodes and not problem_by_setting:
        yield f"{group.name}: the stack file matches the group's {format_count(len(nodes), 'node')}."
    elif not nodes and not group.min:
        yield f"{group.name} has no nodes now, so its settings could not be compared with a node."


def _compare_labels(group: Group, node: Json) -> Iterator[Problem]:
    name = node["metadata"]["name"]
    labels = node["metadata"]["labels"]
    if missing := [f"{key}={value}" for key, value in group.labels.items() if labels.get(key) != value]:
        yield make_error(
            (*group.path, "labels"),
            f"The node {name} lacks {', '.join(missing)}.",
            fix="list only the labels that the nodes have.",
        )
    if missing := [level for level in group.levels if level not in labels]:
        yield make_error(
            (*group.path, "topologyLevels"),
            f"The node {name} has no label {missing[0]}, so Kueue ignores the node.",
            fix="give the nodes that label, or set `topologyLevels` to a list without it.",
        )


def _compare_taints(group: Group, node: Json) -> Iterator[Problem]:
    tolerated = {(taint.key, taint.effect) for taint in group.taints}
    for taint in node["spec"].get("taints", []):
        key, effect = taint["key"], taint["effect"]
        if effect == "PreferNoSchedule" or key.startswith(_TRANSIENT_TAINT_PREFIXES) or (key, effect) in tolerated:
            continue
        spelling = f"{key}={taint['value']}:{effect}" if taint.get("value") else f"{key}:{effect}"
        yield make_error(
            (*group.path, "taints"),
            f"The node {node['metadata']['name']} has a taint that the group's pods would not tolerate.",
            fix=f'add "{spelling}" to `taints`.',
        )


def _compare_resources(group: Group, node: Json, devices_to_install: set[str]) -> Iterator[Problem]:
    allocatable = to_amounts(node["status"]["allocatable"])
    ignored = {device for device in devices_to_install if not allocatable.get(device)}
    ignored.add("pods")  # No quota counts pods.
    expected = {resource: amount for resource, amount in group.allocatable.items() if resource not in ignored}
    for resource in capacity.shortfalls(expected, allocatable):
        if resource == "ephemeral-storage":
            setting = "diskSize"
            fix = "give the size of the disk that holds the kubelet's files."
        elif resource in (GPU, EFA) and not allocatable.get(resource):
            setting = "instanceType"
            fix = f"start the device plugin for {resource}, or remove that plugin from existingCluster.has."
        else:
            setting = "instanceType"
            fix = "correct `instanceType`, or declare the nodes' real resources under `instanceTypes`."
        yield make_error(
            (*group.path, setting),
            f"The node {node['metadata']['name']} offers {from_int(resource, allocatable.get(resource, 0))} "
            f"{resource}, but the teams' quotas assume {from_int(resource, expected[resource])}.",
            fix=fix,
        )


def _check_add_ons(plan: Plan, kubectl: Kubectl) -> Iterator[Finding]:
    path = ("existingCluster", "has")
    served_apis = kubectl.run("api-versions").split()
    served_groups = {api.partition("/")[0] for api in served_apis}
    # Once a deploy has started, an API in the cluster may be one that the stack installed.
    is_deployed = _is_deployed(kubectl)
    add_ons: list[tuple[Part, str, bool]] = [
        ("kueue", kueue.API, bool(plan.kueue)),
        ("provisioningRequests", "autoscaling.x-k8s.io/v1", bool(plan.autoscaler)),
    ]
    for add_on, api, stack_installs_it in add_ons:
        if plan.stack.has(add_on) and api in served_apis:
            yield f"The cluster serves {api}."
        elif plan.stack.has(add_on):
            fix = f"install that API, or remove `{add_on}` from existingCluster.has."
            yield make_error(path, f"The cluster does not serve {api}.", fix=fix, value=add_on)
        elif stack_installs_it and not is_deployed and api.partition("/")[0] in served_groups:
            yield make_error(
                path,
                f"The cluster has the API of `{add_on}` already, and the stack would install it again.",
                fix=f"add `{add_on}` to existingCluster.has, or uninstall the API.",
            )


def _check_operators(plan: Plan, kubectl: Kubectl) -> Iterator[Finding]:
    """Two operators of one kind would each start every job's pods. A CRD proves nothing, since Helm leaves CRDs."""
    for key, service in plan.services.items():
        if service.operator is None:
            continue
        own = service.operator.workload
        for deployment in kubectl.get("deployments.apps", "--all-namespaces", f"--selector={NAME_LABEL}={own.name}"):
            namespace, name = deployment["metadata"]["namespace"], deployment["metadata"]["name"]
            if (namespace, name) != (own.namespace, own.name):
                account = deployment["spec"]["template"]["spec"].get("serviceAccountName", "default")
                yield make_error(
                    (key, "existingOperator"),
                    f"The cluster runs {namespace}/{name} already, and the stack would install a second {own.name}.",
                    fix=f"set {key}.existingOperator to {namespace}/{account}.",
                )


def _check_classes(plan: Plan, kubectl: Kubectl) -> Iterator[Finding]:
    if plan.ingress and plan.ingress.existing_class:
        yield _check_class(
            plan.ingress.existing_class,
            kubectl.get("ingressclasses"),
            kind="IngressClass",
            path=("existingCluster", "ingress", "className"),
        )
    if any(server.volume_size for server in plan.servers):
        classes = kubectl.get("storageclasses")
        existing = plan.stack.existing_cluster
        configured = existing.storage_class if existing else None
        yield _check_class(
            configured or _find_default_storage_class(classes),
            classes,
            kind="StorageClass",
            path=("existingCluster", "storageClass"),
        )


def _find_default_storage_class(classes: list[Json]) -> str | None:
    for storage_class in classes:
        if storage_class["metadata"].get("annotations", {}).get(_DEFAULT_CLASS_ANNOTATION) == "true":
            return str(storage_class["metadata"]["name"])
    return None


def _check_class(wanted: str | None, classes: list[Json], *, kind: str, path: Path) -> Finding:
    names = [resource["metadata"]["name"] for resource in classes]
    if wanted in names:
        return f"The cluster has the {kind} {wanted}."
    message = f"The cluster has no {kind} named {wanted}." if wanted else f"The cluster has no default {kind}."
    fix = f"name one of: {', '.join(names)}." if names else f"install a controller that provides the {kind}."
    return make_error(path, message, fix=fix, value=wanted)
