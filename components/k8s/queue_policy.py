"""Admission policies that keep every pod in a team's namespace inside the queue."""

from ..config.values import Json
from ..plan.names import DEFAULT_QUEUE_LABEL, GPU, KUEUE_NAMESPACE, QUEUE_LABEL, QUEUED_LABEL
from . import manifests

_API = "admissionregistration.k8s.io/v1"
_CONTROLLERS = "system:serviceaccount:kube-system:"
_CREATING = "request.operation == 'CREATE'"
_BY_JOB_CONTROLLER = f"request.userInfo.username == '{_CONTROLLERS}job-controller'"
_BY_CRON_CONTROLLER = f"request.userInfo.username == '{_CONTROLLERS}cronjob-controller'"
_TRUSTED_EDITORS = f"['system:serviceaccount:{KUEUE_NAMESPACE}:', '{_CONTROLLERS}', 'system:node:']"


def _label(owner: str, key: str, default: str) -> str:
    return f"{owner}.metadata.?labels[?'{key}'].orValue('{default}')"


def _policy(name: str, group: str, spec: str, exempt_from_lanes: str, rules: dict[str, str]) -> tuple[Json, Json]:
    queue = _label("object", QUEUE_LABEL, "default")
    variables = {
        "lane": f"{queue} == 'default' ? {_label('namespaceObject', DEFAULT_QUEUE_LABEL, 'default')} : {queue}",
        "gpuLane": "variables.lane.startsWith('gpu')",
        "usesGpu": f"{spec}.containers.exists(c, string(c.?resources.?limits[?'{GPU}'].orValue('0')) != '0')",
    }
    rules = {
        "nodeName would bypass the queue. Remove it.": f"!{_CREATING} || {spec}.?nodeName.orValue('') == ''",
        "System priority classes would bypass the queue. Use the label kueue.x-k8s.io/priority-class.": (
            f"!{spec}.?priorityClassName.orValue('').startsWith('system-')"
        ),
        f"This asks for GPUs, so it needs the label {QUEUE_LABEL}: gpu.": (
            f"{exempt_from_lanes} || !variables.usesGpu || variables.gpuLane"
        ),
        f"This asks for no GPU, so it cannot use a GPU queue. Set a limit of {GPU}, or use a CPU queue.": (
            f"{exempt_from_lanes} || variables.usesGpu || !variables.gpuLane"
        ),
        **rules,
    }
    edited_by_the_cluster = f"!{_CREATING} && {_TRUSTED_EDITORS}.exists(p, request.userInfo.username.startsWith(p))"
    resources = {"apiGroups": [group], "apiVersions": ["v1"], "resources": [name], "operations": ["CREATE", "UPDATE"]}
    policy = {
        "failurePolicy": "Fail",
        "matchConstraints": {
            "resourceRules": [resources],
            "namespaceSelector": {"matchLabels": {QUEUED_LABEL: "true"}},
        },
        "matchConditions": [{"name": "not-the-cluster-itself", "expression": f"!({edited_by_the_cluster})"}],
        "variables": [{"name": key, "expression": value} for key, value in variables.items()],
        "validations": [{"expression": rule, "message": message} for message, rule in rules.items()],
    }
    name = f"ml-platform-queued-{name}"
    binding = {"policyName": name, "validationActions": ["Deny"]}
    return (
        manifests.manifest(_API, "ValidatingAdmissionPolicy", name, spec=policy),
        manifests.manifest(_API, "ValidatingAdmissionPolicyBinding", name, spec=binding),
    )


def policies() -> list[tuple[Json, Json]]:
    """Each with its binding. They run after Kueue's webhook, and check that it took charge."""
    gates = "{}.spec.?schedulingGates.orValue([])"
    managed = "kueue.x-k8s.io/managed"
    pods = {
        "Kueue did not take this pod. Remove its ownerReferences, or wait until the queues exist.": (
            f"!{_CREATING} || {_BY_JOB_CONTROLLER} || ({_label('object', managed, '')} == 'true' && "
            f"{gates.format('object')}.exists(gate, gate.name == 'kueue.x-k8s.io/admission'))"
        ),
        "Only Kueue lets a pod start or leave the queue.": (
            f"{_CREATING} || ({gates.format('object')} == {gates.format('oldObject')} && "
            f"{_label('object', managed, '')} == {_label('oldObject', managed, '')})"
        ),
    }
    owners = "{}.metadata.?ownerReferences.orValue([])"
    jobs = {
        "Only Kueue starts a Job. Leave `suspend` alone, or wait until the queues exist.": (
            f"object.spec.suspend || (!{_CREATING} && !oldObject.spec.suspend)"
        ),
        "Kueue leaves a Job with an owner to that owner. Remove its ownerReferences.": (
            f"{_BY_CRON_CONTROLLER} || {owners.format('object')}.size() == 0 || "
            f"(!{_CREATING} && {owners.format('object')} == {owners.format('oldObject')})"
        ),
    }
    # A Job's pods are judged through their Job.
    of_a_job = f"{_label('object', managed, '')} != 'true'"
    return [
        _policy("pods", "", "object.spec", of_a_job, pods),
        _policy("jobs", "batch", "object.spec.template.spec", "false", jobs),
    ]
