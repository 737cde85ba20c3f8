"""The values under `charts.kueue`.

The chart takes Kueue's whole configuration as one string, which Helm would replace and not merge. So the string is
parsed here, and merged over the platform's configuration.
"""

from dataclasses import replace
from typing import Any, NamedTuple

import yaml

from ...catalog.data import entries
from ...config import document
from ...config.durations import is_duration, to_seconds
from ...config.parse import deep_merge
from ...config.problems import InvalidStackError, Path, Problems, choose
from ...config.values import Json
from ...manifests.names import EFA, GPU, HUGE_PAGES, KUEUE_NAMESPACE
from ..nodes.groups import Group
from ..scheduling.kueue import CONFIGURATION
from ..workloads import Workload
from . import pod
from .shapes import Checker, Dependency, join_keys, look_up, nest, without_nulls

_CONFIGURATION_KEYS = "managerConfig.controllerManagerConfigYaml"
_GATES_KEYS = "controllerManager.featureGates"
_CHARTS_CPU_LIMIT = 2000
_OLD_API = "config.kueue.x-k8s.io/v1beta1"
_RESOURCES_IN_QUOTAS = ("cpu", "memory", "ephemeral-storage", GPU, EFA, HUGE_PAGES)
# Kueue holds the pods of these kinds back one by one, or the Job controller makes them. `queue_policy` admits no other.
_ADMITTED_FRAMEWORKS = ("batch/job", "deployment", "leaderworkerset.x-k8s.io/leaderworkerset", "pod", "statefulset")
# A rule of thumb for the boot of a GPU node and the pull of an image.
_SECONDS_TO_START = 600
_PROBED = "the chart probes the controller's health at a fixed port and path"
_CONFIGURATION_DEPENDENCIES = [
    Dependency(keys="apiVersion", allowed=[CONFIGURATION["apiVersion"]], reason="it is merged with that version"),
    Dependency(keys="kind", allowed=["Configuration"], reason="Kueue reads no other kind"),
    Dependency(keys="namespace", allowed=[KUEUE_NAMESPACE], reason=f"Kueue runs in {KUEUE_NAMESPACE}"),
    Dependency(keys="webhook.port", allowed=[9443], reason="the chart's Service sends webhook calls to port 9443"),
    Dependency(keys="health.healthProbeBindAddress", allowed=[":8081", "0.0.0.0:8081"], reason=_PROBED),
    Dependency(keys="health.readinessEndpointName", allowed=["readyz", "/readyz"], reason=_PROBED),
    Dependency(keys="health.livenessEndpointName", allowed=["healthz", "/healthz"], reason=_PROBED),
    Dependency(
        keys="managedJobsNamespaceSelector",
        allowed=[CONFIGURATION["managedJobsNamespaceSelector"]],
        reason="Kueue must manage every team's namespace, and leave the platform's own pods alone",
    ),
]


class _Gate(NamedTuple):
    name: str
    enabled: object
    keys: Path


def read_values(
    written: Json,
    workload: Workload,
    *,
    value_paths: dict[str, str],
    frameworks: list[str],
    system: Group | None,
    is_pinned_version: bool,
    is_in_own_cluster: bool,
    problems: Problems,
) -> tuple[Workload, Json]:
    """Kueue's workload as the values change it, and the values to merge over the platform's.

    `frameworks` are the integrations that the platform turns on.
    """
    checker = Checker(reader="Kueue's chart", path=("charts", "kueue", "values"), problems=problems)
    if is_pinned_version:
        written = checker.keep_valid(written, entries("kueue_values")["values"])
    # A null map would take the platform's values with it.
    written = without_nulls(written, except_under="resources")
    workload = pod.with_replicas(workload, written, "controllerManager.replicas", checker)
    workload, written = pod.merge_into_pod(workload, written, value_paths, checker, system)
    written = _with_cpu_limit_above_request(written, workload, value_paths["main.resources"])
    _check_gates_in_values(written, checker, is_pinned_version=is_pinned_version)
    if is_in_own_cluster:
        _warn_about_missing_operators(written, checker)

    if (text := look_up(written, _CONFIGURATION_KEYS)) is not None:
        path = (*checker.path, *_CONFIGURATION_KEYS.split("."))
        in_text = replace(checker, reader="Kueue's configuration", path=path, is_text=isinstance(text, str))
        given = _read_configuration(text, in_text, frameworks, is_pinned_version=is_pinned_version)
        _check_against_values(given, written, workload, in_text)
        merged = _merge_configuration(given, frameworks)
        written = deep_merge(written, nest(_CONFIGURATION_KEYS, yaml.safe_dump(merged)))
    return workload, written


def _with_cpu_limit_above_request(written: Json, workload: Workload, resources_keys: str) -> Json:
    """Kubernetes would refuse a pod whose request is above the limit that the chart has by default."""
    resources = workload.pod["spec"]["containers"][0]["resources"]
    if "cpu" in resources["limits"] or pod.requested_millicores(workload) <= _CHARTS_CPU_LIMIT:
        return written
    return deep_merge(written, nest(f"{resources_keys}.limits.cpu", resources["requests"]["cpu"]))


def _warn_about_missing_operators(written: Json, checker: Checker) -> None:
    for key, operator in (("enableCertManager", "cert-manager"), ("enablePrometheus", "the Prometheus Operator")):
        if written.get(key):
            message = f"Kueue's chart cannot be installed until the cluster has {operator}, which the stack lacks."
            checker.warn((key,), message, fix=f"set `{key}` only once you have installed {operator} yourself.")


def _read_configuration(written: object, checker: Checker, frameworks: list[str], *, is_pinned_version: bool) -> Json:
    """The valid part of the user's configuration, which can be YAML in a string or a map."""
    try:
        given = document.load(written) if isinstance(written, str) else written
    except InvalidStackError as invalid:
        for problem in invalid.problems.errors:
            checker.error((), f"The text is not valid YAML. {problem.message}", fix=problem.fix)
        return {}
    if not isinstance(given, dict):
        checker.error((), "Kueue's configuration must be a map.", fix="write it like: waitForPodsReady: {timeout: 45m}")
        return {}
    given = _convert_from_old_api(without_nulls(given))
    if is_pinned_version:
        given = checker.keep_valid(given, entries("kueue_values")["configuration"])
    checker.protect(given, _CONFIGURATION_DEPENDENCIES)
    _check_frameworks(given, checker, frameworks, is_pinned_version=is_pinned_version)
    _check_resources(given, checker)
    _check_scheduling(given, checker)
    if isinstance(given.get("featureGates"), dict):
        gates = [_Gate(name, enabled, ("featureGates", name)) for name, enabled in given["featureGates"].items()]
        _check_gates(gates, checker, is_pinned_version=is_pinned_version)
    return given


def _convert_from_old_api(given: Json) -> Json:
    """In v1beta2, a section that is present is switched on. Most guides still show v1beta1, which had `enable`."""
    if given.get("apiVersion", _OLD_API) != _OLD_API:
        return given
    converted = given | {"apiVersion": CONFIGURATION["apiVersion"]}
    for section in ("fairSharing", "waitForPodsReady"):
        if look_up(given, f"{section}.enable") is True:
            converted[section] = {key: value for key, value in given[section].items() if key != "enable"}
    return converted


def _merge_configuration(given: Json, frameworks: list[str]) -> Json:
    frameworks = [*frameworks, *map(str, _list_at(given, "integrations.frameworks"))]
    return deep_merge(deep_merge(CONFIGURATION, given), nest("integrations.frameworks", sorted(set(frameworks))))


def _list_at(values: Json, keys: str) -> list[Any]:
    found = look_up(values, keys)
    return found if isinstance(found, list) else []


def _check_frameworks(given: Json, checker: Checker, frameworks: list[str], *, is_pinned_version: bool) -> None:
    keys, known = ("integrations", "frameworks"), entries("kueue_values")["frameworks"]
    refused_by_policy = []
    for name in _list_at(given, join_keys(keys)):
        if is_pinned_version and name not in known:
            checker.error(keys, f"Kueue has no integration `{name}`, and would not start.", fix=choose(name, known))
        elif name not in (*_ADMITTED_FRAMEWORKS, *frameworks):
            refused_by_policy.append(str(name))
    if refused_by_policy:
        checker.warn(
            keys,
            f"Kueue will queue {', '.join(refused_by_policy)}, but the platform's admission policies are written for "
            "Jobs and plain pods. In a team's namespace, they refuse the pods that another operator starts.",
            fix="run such work as an Indexed Job, as in examples/jobs/torchrun.yaml.",
        )


def _check_resources(given: Json, checker: Checker) -> None:
    for prefix in _list_at(given, "resources.excludeResourcePrefixes"):
        if excluded := [name for name in ("cpu", "memory", GPU) if name.startswith(str(prefix))]:
            message = f"With the prefix `{prefix}`, Kueue would stop counting {excluded[0]} against the teams' quotas."
            checker.error(("resources", "excludeResourcePrefixes"), message, fix="remove that prefix.")
    for transformation in _list_at(given, "resources.transformations"):
        resource = look_up(transformation, "input")
        if resource in _RESOURCES_IN_QUOTAS:
            message = f"The teams' quotas count {resource} itself, and cover nothing that it is transformed into."
            checker.error(("resources", "transformations"), message, fix=f"remove the transformation of {resource}.")


def _check_scheduling(given: Json, checker: Checker) -> None:
    timeout = look_up(given, "waitForPodsReady.timeout")
    if isinstance(timeout, str) and is_duration(timeout) and 0 < to_seconds(timeout) < _SECONDS_TO_START:
        checker.warn(
            ("waitForPodsReady", "timeout"),
            f"With a `waitForPodsReady.timeout` of {timeout}, Kueue may evict a job while its node is still booting or "
            "pulling the image.",
            "use 10m or more.",
        )
    final, initial = CONFIGURATION["fairSharing"]["preemptionStrategies"]
    if look_up(given, "fairSharing.preemptionStrategies") not in (None, [final], [initial], [final, initial]):
        message = "Kueue does not start with these `fairSharing.preemptionStrategies`."
        checker.error(
            ("fairSharing", "preemptionStrategies"), message, fix=f"use {final}, {initial}, or both in that order."
        )


def _check_against_values(given: Json, written: Json, workload: Workload, checker: Checker) -> None:
    if "featureGates" in given and look_up(written, _GATES_KEYS):
        message = f"Kueue does not start if both its configuration and `{_GATES_KEYS}` have feature gates."
        checker.error(("featureGates",), message, fix="keep all the feature gates in one of the two places.")
    if look_up(given, "leaderElection.leaderElect") is False and workload.replicas > 1:
        message = "Without leader election, each of Kueue's replicas would hand out the same quota."
        checker.error(("leaderElection", "leaderElect"), message, fix="remove `leaderElection.leaderElect`.")
    if look_up(given, "internalCertManagement.enable") is False and not written.get("enableCertManager"):
        message = "Kueue's webhooks would have no certificate, so no job could be created."
        fix = "remove `internalCertManagement`, or set the chart's `enableCertManager`."
        checker.error(("internalCertManagement", "enable"), message, fix=fix)


def _check_gates_in_values(written: Json, checker: Checker, *, is_pinned_version: bool) -> None:
    gates = []
    for index, gate in enumerate(_list_at(written, _GATES_KEYS)):
        keys: Path = (*_GATES_KEYS.split("."), index)
        if isinstance(look_up(gate, "name"), str):
            gates.append(_Gate(gate["name"], gate.get("enabled"), keys))
        else:
            message = "Kueue's chart needs a `name` and `enabled` for each feature gate."
            checker.error(keys, message, fix="write it like {name: TASBalancedPlacement, enabled: true}.", value=gate)
    _check_gates(gates, checker, is_pinned_version=is_pinned_version)


def _check_gates(gates: list[_Gate], checker: Checker, *, is_pinned_version: bool) -> None:
    known = entries("kueue_values")["featureGates"]
    is_on = {name: facts["default"] for name, facts in known.items()} | {gate.name: gate.enabled for gate in gates}
    for name, enabled, keys in gates:
        if not isinstance(enabled, bool):
            message = f"The feature gate `{name}` is neither on nor off."
            checker.error(keys, message, fix="set it to true or false, without quotes.")
        elif name == "TopologyAwareScheduling" and not enabled:
            message = f"With `{name}` off, Kueue admits no job to a node group that has a topology."
            checker.error(keys, message, fix="remove the gate. To do without, set a group's `topologyLevels` to [].")
        elif is_pinned_version and (fault := _find_gate_fault(name, is_on)):
            cause, fix = fault
            checker.error(keys, f"{cause}, so Kueue would not start.", fix=fix)


def _find_gate_fault(name: str, is_on: Json) -> tuple[str, str] | None:
    """The cause and the fix, if Kueue refuses the gate's value."""
    known = entries("kueue_values")["featureGates"]
    if name not in known:
        return f"There is no feature gate `{name}`", choose(name, known)
    if known[name]["locked"] and is_on[name] != known[name]["default"]:
        return f"The feature gate `{name}` is locked to its default", "remove the gate."
    if is_on[name] and (missing := [other for other in known[name]["needs"] if not is_on[other]]):
        return f"The feature gate `{name}` needs others that are off", f"also turn on {', '.join(missing)}."
    if not is_on[name] and (needing := [other for other in known if is_on[other] and name in known[other]["needs"]]):
        return f"Other feature gates need `{name}`", f"also turn off {', '.join(needing)}."
    return None
