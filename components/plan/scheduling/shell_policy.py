"""An admission policy that keeps `kubectl exec` and `kubectl attach` out of the pods of `ml-platform shell`.

A shell opens only with its owner's SSH key, and a team's members may otherwise enter any pod of the team. The request
for such a connection has the pod's name but not its labels, so the policy goes by the name.
"""

from ...manifests import admission
from ...manifests.admission import Policy, Rule, literal
from ...manifests.names import MEMBERS_GROUP, QUEUED_LABEL, SHELL_PREFIX
from .job_kinds import POD


def build_policy() -> Policy:
    rule = Rule(
        expression=f"!request.name.startsWith({literal(SHELL_PREFIX)})",
        message="A shell opens only with its owner's key. If the shell is yours, run `ml-platform shell`.",
    )
    return admission.build_policy(
        "ml-platform-private-shells",
        resource_rules=[POD.match(["CONNECT"]) | {"resources": ["pods/attach", "pods/exec"]}],
        namespace_labels={QUEUED_LABEL: "true"},
        rules=[rule],
        only_if=f"{literal(MEMBERS_GROUP)} in request.userInfo.groups",
    )
