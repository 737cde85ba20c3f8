"""An admission policy that warns whoever submits a job in another person's name.

Kubernetes does not record who created a Job, so the Job names its person in an annotation. A manifest that was copied
from a colleague would go on naming the colleague. The policy only warns, because the members of a team may share a
role whose sessions are not named for them.
"""

from collections.abc import Sequence

from ...manifests import admission
from ...manifests.admission import Policy, Rule, literal
from ...manifests.names import OWNER_ANNOTATION, QUEUED_LABEL
from ...plan.scheduling.job_kinds import JOB, JobKind


def build_policy(kinds: Sequence[JobKind]) -> Policy:
    owner = f"?metadata.?annotations[?{literal(OWNER_ANNOTATION)}]"
    # These are the places that the rules in `usage_rules` read, for a Job, a pod, the Jobs of a CronJob and a RayJob.
    places = (
        "object",
        "object.?spec.?template",
        "object.?spec.?jobTemplate",
        "object.?spec.?jobTemplate.?spec.?template",
        *(f"object.{kind.pod_spec_field.removesuffix('.spec')}" for kind in kinds if kind.operator_user),
    )
    first, *others = (f"{place}.{owner}" for place in places)
    variables = {
        "owner": first + "".join(f".or({other})" for other in others) + ".orValue('')",
        # On EKS a login is an ARN that ends in an IAM user's name or a role's session name, with `-` in place of `@`.
        "login": "('/' + request.userInfo.username.lowerAscii().replace('@', '-'))",
        "name": "('/' + string(variables.owner).lowerAscii().replace('@', '-'))",
    }
    rule = Rule(
        expression="variables.owner == '' || variables.login.endsWith(variables.name)",
        message_expression=(
            f"'This job\\'s usage will count for ' + string(variables.owner) + ', but you are signed in as ' + "
            f"request.userInfo.username + '. If the job is yours, write your user name in {OWNER_ANNOTATION}.'"
        ),
    )
    cron_jobs = JOB.match(["CREATE"]) | {"resources": ["cronjobs"]}
    policy = admission.build_policy(
        "ml-platform-job-owner",
        resource_rules=[*(kind.match(["CREATE"]) for kind in kinds), cron_jobs],
        namespace_labels={QUEUED_LABEL: "true"},
        rules=[rule],
        variables=variables,
        # Controllers and ClearML's agents create pods on a person's behalf.
        only_if="!request.userInfo.username.startsWith('system:')",
    )
    policy.binding["spec"]["validationActions"] = ["Warn"]
    return policy
