"""An admission policy for each team that has a `maxPriority`, which refuses a job with a higher priority.

Kueue takes a job's priority from the first of these that the job has: Kueue's priority label, the `priorityClassName`
of its pods, and the default of 0.
"""

from collections.abc import Sequence

from ...manifests import admission
from ...manifests.admission import CREATING, Policy, Rule, literal
from ...manifests.names import PRIORITY_LABEL, TEAM_LABEL
from .job_kinds import JOB, JOB_KINDS, JobKind, is_by_controller_of
from .priority_limit import PriorityLimit
from .teams import TeamPlan

# A CronJob's Jobs are checked in any case. The CronJob is checked too, because nobody would see its Jobs being refused.
_CRON_JOBS = JOB.match(["CREATE", "UPDATE"]) | {"resources": ["cronjobs"]}
# The API server drops a message of more than 5 KiB.
_MOST_NAMES_IN_MESSAGE = 10


def build_policy(team: TeamPlan, limit: PriorityLimit, kinds: Sequence[JobKind] = JOB_KINDS) -> Policy:
    # An update is checked only if it changes the priority, so that a job from before the limit can still be labelled
    # or cleaned up.
    label, old_label = _read_priority_label("object"), _read_priority_label("oldObject")
    priority_class, old_class = _read_priority_class("object", kinds), _read_priority_class("oldObject", kinds)
    keeps_priority = f"({label}) == ({old_label}) && ({priority_class}) == ({old_class})"
    return admission.build_policy(
        f"ml-platform-priority-{team.label}",
        resource_rules=[*(kind.match(["CREATE", "UPDATE"]) for kind in kinds), _CRON_JOBS],
        namespace_labels={TEAM_LABEL: team.label},
        rules=_build_rules(limit),
        variables={"label": label, "priorityClass": priority_class},
        # A Job's pods are not checked, because Kueue gives a priority only to the Job.
        only_if=f"{CREATING} ? !({is_by_controller_of(kinds)}) : !({keeps_priority})",
    )


def _build_rules(limit: PriorityLimit) -> list[Rule]:
    highest = f"The highest priority that team {limit.team} may use is {limit.name} ({limit.value})."
    fix = f"Set the job's label {PRIORITY_LABEL} to one of: {', '.join(limit.allowed[:_MOST_NAMES_IN_MESSAGE])}."
    # Kubernetes writes the value of a PriorityClass into a pod, but not into a template of one.
    class_is_within_limit = f"request.kind.kind == 'Pod' && object.spec.priority <= {limit.value}"
    rules = [
        Rule(
            expression=f"variables.label == '' || variables.label in {literal(limit.allowed)}",
            message=f"{highest} {fix}",
        ),
        Rule(
            expression=f"variables.label != '' || variables.priorityClass == '' || ({class_is_within_limit})",
            message=f"{highest} Kueue would take this job's priority from its priorityClassName. {fix}",
        ),
    ]
    if limit.needs_label:
        rules.append(
            Rule(
                expression="variables.label != '' || variables.priorityClass != ''",
                message=f"{highest} A job that names no priority would get 0. {fix}",
            )
        )
    return rules


def _read_priority_label(root: str) -> str:
    """CEL for the label of a job, or of the Jobs that a CronJob makes. `root` is `object` or `oldObject`."""
    label = f"?metadata.?labels[?{literal(PRIORITY_LABEL)}].orValue('')"
    return f"request.kind.kind == 'CronJob' ? {root}.spec.jobTemplate.{label} : {root}.{label}"


def _read_priority_class(root: str, kinds: Sequence[JobKind]) -> str:
    """CEL for the `priorityClassName` of a job's pods. `root` is `object` or `oldObject`."""
    expression = f"{root}.spec.jobTemplate.{JOB.pod_spec_field}"
    for kind in kinds:
        expression = f"request.kind.kind == '{kind.kind}' ? {root}.{kind.pod_spec_field} : {expression}"
    return f"({expression}).?priorityClassName.orValue('')"
