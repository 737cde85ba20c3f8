"""Admission policies that keep pods and Jobs in a team's namespace from running without Kueue's permission.

Kubernetes evaluates these policies after Kueue's webhook, so they can check that Kueue has taken charge of an object.
Kueue holds a pod back with a scheduling gate, and a Job with `suspend`.
"""

from collections.abc import Sequence

from ...manifests import admission
from ...manifests.admission import CREATING, Policy, Rule, is_unchanged, literal, read_label
from ...manifests.names import PRIORITY_LABEL, QUEUE_LABEL, QUEUED_LABEL
from .job_kinds import JOB, JOB_KINDS, POD, JobKind, is_by_controller_of

_KUEUE_PREFIX = "kueue.x-k8s.io/"
_MANAGED_LABEL = f"{_KUEUE_PREFIX}managed"
_PREBUILT_WORKLOAD = f"{_KUEUE_PREFIX}prebuilt-workload-name"

# Fields of `object` or `oldObject`, in CEL.
_GATES = "spec.?schedulingGates.orValue([])"
_OWNERS = "metadata.?ownerReferences.orValue([])"
_LABELS = "metadata.?labels.orValue({})"
_ANNOTATIONS = "metadata.?annotations.orValue({})"


def build_policies(kinds: Sequence[JobKind]) -> list[Policy]:
    """The policies for pods and Jobs, in a lab that queues these kinds."""
    rules_by_kind = {POD: _build_pod_rules(kinds), JOB: _build_job_rules(kinds)}
    policies = []
    for kind in JOB_KINDS:
        rules = _build_common_rules(kind) + rules_by_kind[kind]
        policies.append(_build_policy(kind.queue_policy_name, kind, rules, operations=["CREATE", "UPDATE"]))
    deletion_rules = [_build_job_deletion_rule()]
    policies.append(_build_policy("ml-platform-queued-job-deletions", JOB, deletion_rules, operations=["DELETE"]))
    return policies


def _build_policy(name: str, kind: JobKind, rules: list[Rule], *, operations: list[str]) -> Policy:
    return admission.build_policy(
        name,
        resource_rules=[kind.match(operations)],
        namespace_labels={QUEUED_LABEL: "true"},
        rules=rules,
    )


def _build_common_rules(kind: JobKind) -> list[Rule]:
    pod_spec = f"object.{kind.pod_spec_field}"
    prebuilt = literal(_PREBUILT_WORKLOAD)
    return [
        Rule(
            expression=f"!({CREATING}) || {pod_spec}.?nodeName.orValue('') == ''",
            message="nodeName would bypass the queue. Remove it.",
        ),
        Rule(
            expression=f"!{pod_spec}.?priorityClassName.orValue('').startsWith('system-')",
            message=f"System priority classes would bypass the queue. Use the label {PRIORITY_LABEL}.",
        ),
        Rule(
            expression=f"!({prebuilt} in object.{_LABELS}) && !({prebuilt} in object.{_ANNOTATIONS})",
            message=f"{_PREBUILT_WORKLOAD} would use another job's place in the queue. Remove it.",
        ),
    ]


def _build_pod_rules(kinds: Sequence[JobKind]) -> list[Rule]:
    is_managed = f"object.{read_label(_MANAGED_LABEL, default='')} == 'true'"
    # A user can put Kueue's label into a pod template, so the label alone does not show that a pod has its own quota.
    is_part_of_job = f"oldObject.{_OWNERS}.exists(owner, owner.kind in ['Job', 'RayCluster'])"
    is_gated = f"object.{_GATES}.exists(gate, gate.name == '{_KUEUE_PREFIX}admission')"
    # A user may change a pod's queue and priority. Kueue's other labels and annotations are for Kueue alone.
    is_kueue_key = f"key.startsWith('{_KUEUE_PREFIX}') && !(key in {literal([QUEUE_LABEL, PRIORITY_LABEL])})"
    only_kueue_keys = f"transformMap(key, value, {is_kueue_key}, value)"
    protected_fields = [_GATES, _OWNERS, f"{_LABELS}.{only_kueue_keys}", f"{_ANNOTATIONS}.{only_kueue_keys}"]
    keeps_protected_fields = " && ".join(is_unchanged(field) for field in protected_fields)
    return [
        Rule(
            expression=f"!({CREATING}) || {is_by_controller_of(kinds)} || ({is_managed} && {is_gated})",
            message="Kueue did not take this pod. Remove its ownerReferences, or wait until the queues exist.",
        ),
        Rule(
            expression=f"{CREATING} || ({keeps_protected_fields})",
            message="Only Kueue lets a pod start or leave the queue. "
            "Leave its gates, owners, and Kueue's metadata alone.",
        ),
        # A Job would release a pod that no longer matches the Job's selector, and create another pod.
        Rule(
            expression=f"{CREATING} || ({is_managed} && !{is_part_of_job}) || {is_unchanged(_LABELS)}",
            message="A Job's pod holds no quota of its own, so its labels must stay as they are. Use an annotation.",
        ),
    ]


def _build_job_rules(kinds: Sequence[JobKind]) -> list[Rule]:
    operators_groups = [kind.api_group for kind in kinds if kind.operator_user]
    return [
        *(
            Rule(
                expression=f"object.{_OWNERS}.all(owner, !owner.apiVersion.startsWith('{api_group}/'))",
                message=f"Kueue leaves a Job that an object of {api_group} owns to that owner. "
                "Remove its ownerReferences.",
            )
            for api_group in operators_groups
        ),
        Rule(
            expression=f"object.{_OWNERS}.all(owner, owner.kind != 'Job')",
            message="Kueue leaves a Job that another Job owns to that owner. Remove its ownerReferences.",
        ),
        Rule(
            expression=f"object.spec.suspend || (!({CREATING}) && !oldObject.spec.suspend)",
            message="Only Kueue starts a Job. Leave `suspend` alone, or wait until the queues exist.",
        ),
        Rule(
            expression=f"{CREATING} || oldObject.spec.suspend || object.spec.parallelism <= oldObject.spec.parallelism",
            message="More pods would start before they had quota. Submit a new Job.",
        ),
        Rule(
            expression="object.metadata.?finalizers.orValue([]).all(name, name == 'foregroundDeletion')",
            message="A finalizer would keep the Job's pods running after it had given back its quota. Remove it.",
        ),
    ]


def _build_job_deletion_rule() -> Rule:
    deletes_pods = "request.options.?propagationPolicy.orValue('') in ['Background', 'Foreground']"
    has_finished = (
        "oldObject.status.?conditions.orValue([]).exists(c, c.type in ['Complete', 'Failed'] && c.status == 'True')"
    )
    return Rule(
        expression=f"{deletes_pods} || {has_finished}",
        message="The Job's pods would run on outside the queue. "
        "Delete it with propagationPolicy Background or Foreground.",
    )
