"""Admission policies that keep a RayJob's pods within what Kueue has admitted, and its dashboard behind a token.

The other policies trust the pods that KubeRay creates, so these policies must refuse every RayJob for which KubeRay
would run more than Kueue counts, or run it for longer. They accept one shape: a head that also submits the job, and at
most one group of workers of a fixed size.

The policy for new RayJobs has these variables:

- `cluster`: the RayJob's `rayClusterSpec`.
- `workers`: its `workerGroupSpecs`.
- `groups`: the head's group and the workers' groups.
- `unsupported`: the fields that the RayJob has and may not have.
"""

from ...config.values import Json
from ...manifests import admission
from ...manifests.admission import CREATING, Policy, Rule, is_unchanged, literal
from ...manifests.names import PRIORITY_LABEL, QUEUE_LABEL, QUEUED_LABEL
from ...plan.scheduling.job_kinds import JobKind
from ...plan.scheduling.label_matching import read_terms

_KUEUE_PREFIX = "kueue.x-k8s.io/"
_TIME_LIMIT_LABEL = f"{_KUEUE_PREFIX}max-exec-time-seconds"
# KubeRay adds a suffix to the name, for the RayCluster and then for its Service.
_LONGEST_NAME = 47

# Any other field is refused, including those that a later KubeRay adds. The CRD or Kueue fills in some of these.
_JOB_FIELDS = [
    *("activeDeadlineSeconds", "backoffLimit", "entrypoint", "entrypointNumCpus", "entrypointNumGpus"),
    *("entrypointResources", "jobId", "metadata", "preRunningDeadlineSeconds", "rayClusterSpec", "runtimeEnvYAML"),
    *("shutdownAfterJobFinishes", "submissionMode", "suspend", "ttlSecondsAfterFinished"),
]
_CLUSTER_FIELDS = ["authOptions", "headGroupSpec", "rayVersion", "workerGroupSpecs"]
_GROUP_FIELDS = [
    *("groupName", "labels", "maxReplicas", "minReplicas", "numOfHosts", "rayStartParams", "replicas", "resources"),
    *("scaleStrategy", "template"),
]
_REASONS = {
    "clusterSelector": "Each RayJob must bring a cluster of its own, in rayClusterSpec.",
    "deletionStrategy": "The cluster must go when the job ends, since its quota does.",
    "submitterPodTemplate": "The job is submitted from the head's pod.",
    **dict.fromkeys(("autoscalerOptions", "enableInTreeAutoscaling"), "Kueue admits a fixed number of workers."),
    **dict.fromkeys(
        ("enableIngress", "headService", "headServiceAnnotations", "serviceType"),
        "The dashboard is reached with kubectl port-forward.",
    ),
}

# Fields of `object` or `oldObject`, in CEL.
_LABELS = "metadata.?labels.orValue({})"
_ANNOTATIONS = "metadata.?annotations.orValue({})"
_OWNERS = "metadata.?ownerReferences.orValue([])"


def build_policies(kind: JobKind) -> list[Policy]:
    secrets = {"apiGroups": [""], "apiVersions": ["v1"], "resources": ["secrets"], "operations": ["UPDATE", "DELETE"]}
    # The stack's own operator is in kube-system, which every policy trusts. An existing cluster's can be anywhere.
    not_by_operator = f"request.userInfo.username != {literal(kind.operator_user)}"
    return [
        _build_policy(
            kind.queue_policy_name,
            kind.match(["CREATE", "UPDATE"]),
            _build_lifetime_rules(),
            only_if=not_by_operator,
        ),
        _build_policy(
            "ml-platform-new-rayjobs",
            kind.match(["CREATE"]),
            [*_build_job_rules(), *_build_group_rules(), *_build_token_rules()],
            variables=_build_variables(),
        ),
        _build_policy("ml-platform-queued-rayjob-deletions", kind.match(["DELETE"]), [_build_deletion_rule()]),
        _build_policy("ml-platform-ray-tokens", secrets, [_build_secret_rule(kind)], only_if=not_by_operator),
    ]


def _build_policy(
    name: str, match: Json, rules: list[Rule], *, variables: dict[str, str] | None = None, only_if: str = "true"
) -> Policy:
    return admission.build_policy(
        name,
        resource_rules=[match],
        namespace_labels={QUEUED_LABEL: "true"},
        rules=rules,
        variables=variables,
        only_if=only_if,
    )


def _build_lifetime_rules() -> list[Rule]:
    """What must hold when a RayJob is created, and after each edit."""
    users_labels = literal([QUEUE_LABEL, PRIORITY_LABEL, _TIME_LIMIT_LABEL])
    # With fault tolerance, KubeRay runs a Job after the RayJob has ended. And an edit of that annotation can make a
    # running RayJob invalid, for which Kueue takes back the quota while KubeRay leaves the pods.
    is_reserved_annotation = f"key.startsWith('{_KUEUE_PREFIX}') || key == 'ray.io/ft-enabled'"
    return [
        # The older version lacks some fields, which an edit through it would drop.
        Rule(expression="request.requestKind.version == 'v1'", message="Use the apiVersion ray.io/v1."),
        Rule(
            expression=f"!({CREATING}) || object.spec.?suspend.orValue(false) || has(object.spec.clusterSelector)",
            message="Kueue did not take this RayJob. Remove its ownerReferences, or ask the operator whether Kueue has "
            "the integration ray.io/rayjob.",
        ),
        Rule(
            expression=f"{CREATING} || {is_unchanged('spec')}",
            message="Only Kueue starts, stops or changes a RayJob. Delete the RayJob, and submit it again.",
        ),
        Rule(
            expression=f"object.{_OWNERS}.size() == 0",
            message="Kueue may leave a RayJob that has an owner to that owner. Remove its ownerReferences.",
        ),
        Rule(
            expression="object.metadata.?finalizers.orValue([])"
            ".all(name, name in ['foregroundDeletion', 'ray.io/rayjob-finalizer'])",
            message="A finalizer would keep the pods of a deleted RayJob running. Remove it.",
        ),
        Rule(
            expression=f"object.{_LABELS}.all(key, !key.startsWith('{_KUEUE_PREFIX}') || key in {users_labels})",
            message=f"Of Kueue's labels, a RayJob may have only {QUEUE_LABEL}, {PRIORITY_LABEL} and "
            f"{_TIME_LIMIT_LABEL}. Remove the others.",
        ),
        Rule(
            expression=f"!object.{_ANNOTATIONS}.exists(key, {is_reserved_annotation})",
            message="Kueue's annotations and ray.io/ft-enabled would let pods run outside the queue. Remove them.",
        ),
    ]


def _build_variables() -> dict[str, str]:
    def list_others(fields: str, allowed: list[str]) -> str:
        return f"dyn({fields}).filter(field, !(field in {literal(allowed)}))"

    unsupported = [
        list_others("object.spec", _JOB_FIELDS),
        list_others("variables.cluster", _CLUSTER_FIELDS),
        list_others("variables.cluster.?headGroupSpec.orValue({})", _GROUP_FIELDS),
        # Another rule refuses a second group of workers.
        list_others("variables.workers[?0].orValue({})", _GROUP_FIELDS),
    ]
    return {
        "cluster": "dyn(object.spec).?rayClusterSpec.orValue({})",
        "workers": "variables.cluster.?workerGroupSpecs.orValue([])",
        "groups": "dyn(has(variables.cluster.headGroupSpec) ? [variables.cluster.headGroupSpec] : [])"
        " + variables.workers",
        "unsupported": " + ".join(unsupported),
    }


def _build_job_rules() -> list[Rule]:
    reason = f"{literal(_REASONS)}[?variables.unsupported[0]].orValue('The queue cannot account for it.')"
    return [
        Rule(
            expression="variables.unsupported.size() == 0",
            message_expression=f"'Remove ' + string(variables.unsupported[0]) + '. ' + string({reason})",
        ),
        Rule(
            expression="variables.groups.size() > 0 && object.spec.?entrypoint.orValue('') != ''",
            message="A RayJob needs a rayClusterSpec and an entrypoint.",
        ),
        Rule(
            expression=f"object.metadata.name.matches('^[a-z][a-z0-9-]{{0,{_LONGEST_NAME - 1}}}$')",
            message=f"KubeRay needs a name of up to {_LONGEST_NAME} letters, digits and hyphens, with a letter first.",
        ),
        # In the default mode a Job submits, and that Job can outlive the RayJob's quota.
        Rule(
            expression="object.spec.submissionMode == 'SidecarMode'",
            message="Set submissionMode to SidecarMode, so that the job needs no pod besides those of its cluster.",
        ),
        Rule(
            expression="object.spec.?shutdownAfterJobFinishes.orValue(false)"
            " && object.spec.ttlSecondsAfterFinished == 0",
            message="The cluster must go when the job ends, since its quota does. "
            "Set shutdownAfterJobFinishes to true, and remove ttlSecondsAfterFinished.",
        ),
    ]


def _build_group_rules() -> list[Rule]:
    def read_placement(group: str) -> str:
        spec = f"{group}.template.spec"
        fields = [f"{spec}.?nodeSelector.orValue({{}})", read_terms(spec), f"{spec}.?priorityClassName.orValue('')"]
        return f"[{', '.join(f'dyn({field})' for field in fields)}]"

    head = "variables.cluster.headGroupSpec"
    is_kueues = f"key.startsWith('{_KUEUE_PREFIX}')"
    return [
        Rule(
            expression="variables.workers.size() <= 1",
            message="A RayJob runs on one node group, so it takes one entry in workerGroupSpecs at most.",
        ),
        # Kueue counts `replicas`, and KubeRay starts at least `minReplicas`.
        Rule(
            expression="variables.workers.all(group, group.replicas >= 1 && group.numOfHosts == 1"
            " && group.minReplicas <= group.replicas && group.replicas <= group.maxReplicas)",
            message="Give the workers' replicas, minReplicas and maxReplicas one value above 0, and remove numOfHosts.",
        ),
        Rule(
            expression=f"variables.workers.all(group, {read_placement('group')} == {read_placement(head)})",
            message="A RayJob runs on one node group, at one priority. Give the head and the workers the same "
            "nodeSelector, required node affinity and priorityClassName.",
        ),
        Rule(
            expression=f"{head}.template.spec.?restartPolicy.orValue('Never') == 'Never'",
            message="KubeRay cannot restart a head that submits the job. Remove the head's restartPolicy.",
        ),
        _for_each_group(
            "group.template.spec.?nodeName.orValue('') == ''", "nodeName would bypass the queue. Remove it."
        ),
        _for_each_group(
            "!group.template.spec.?priorityClassName.orValue('').startsWith('system-')",
            f"System priority classes would bypass the queue. Use the label {PRIORITY_LABEL}.",
        ),
        # KubeRay puts a group's `labels` on the pods too.
        _for_each_group(
            f"!group.?labels.orValue({{}}).exists(key, {is_kueues})"
            f" && !group.template.?{_LABELS}.exists(key, {is_kueues})"
            f" && group.template.?{_ANNOTATIONS}.all(key, !{is_kueues} || key.startsWith('{_KUEUE_PREFIX}podset-'))",
            "Of Kueue's labels and annotations, a RayJob's pods may have only those for topology. "
            "Put the queue and the priority in the RayJob's own labels.",
        ),
    ]


def _build_token_rules() -> list[Rule]:
    """Anyone who reaches a Ray cluster without a token can run code in it, with the team's AWS role and secrets."""
    return [
        Rule(
            expression="variables.cluster.?authOptions.orValue({}) == {'mode': 'token'}",
            message="Other teams could run code through the dashboard. In rayClusterSpec, write exactly "
            "authOptions: {mode: token}.",
        ),
        Rule(
            expression=r"variables.cluster.?rayVersion.orValue('').matches(r'^(2\.(5[2-9]|[6-9]\d|\d{3})|[3-9]\.\d+)\b')",
            message="Tokens need Ray 2.52 or later. Use such an image, and write its version in rayVersion.",
        ),
        _for_each_group(
            "group.template.spec.containers.all(c, !c.?env.orValue([]).exists(e, e.name.startsWith('RAY_AUTH_')))",
            "KubeRay sets the variables that start with RAY_AUTH_, to protect the dashboard. Remove them.",
        ),
    ]


def _for_each_group(condition: str, message: str) -> Rule:
    return Rule(expression=f"variables.groups.all(group, {condition})", message=message)


def _build_deletion_rule() -> Rule:
    return Rule(
        expression="request.options.?propagationPolicy.orValue('') != 'Orphan'"
        " && !request.options.?orphanDependents.orValue(false)",
        message="The RayJob's pods would run on outside the queue. Delete it with its dependents.",
    )


def _build_secret_rule(kind: JobKind) -> Rule:
    return Rule(
        expression=f"oldObject.{_OWNERS}.all(owner, !owner.apiVersion.startsWith('{kind.api_group}/'))",
        message="KubeRay needs this token to stop its RayJob. The Secret goes when the RayJob ends.",
    )
