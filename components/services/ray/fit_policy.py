"""An admission policy for each team, which refuses a RayJob that could never start.

The policy extends `plan.scheduling.fit_policy`, which describes most of the variables, to a job with two sizes of pod:

- `headAsks`, `workerAsks`: the resource requests of the head's pod, and of one worker's.
- `asks`: their sum. So a head with no GPU can join its workers in a GPU queue.
- `count`: the number of workers.

Kueue chooses a node group for the head and for the workers separately, while the capacity controller adds nodes to one
group for a whole job. So a RayJob must leave Kueue only one group to choose.
"""

from ...manifests import admission
from ...manifests.admission import CREATING, Policy, Rule, is_unchanged, literal, read_label
from ...manifests.names import QUEUE_LABEL, TEAM_LABEL
from ...manifests.requests import to_amounts
from ...plan.scheduling import fit_policy, label_matching
from ...plan.scheduling.job_kinds import JobKind
from ...plan.scheduling.teams import TeamPlan

# Of the container that KubeRay adds to the head's pod, to submit the job.
_SUBMITTER_REQUESTS = to_amounts({"cpu": "500m", "memory": "200Mi"})
_WORKERS = "object.spec.rayClusterSpec.?workerGroupSpecs.orValue([])"


def build_policy(team: TeamPlan, kind: JobKind) -> Policy:
    # `queue_policy` refuses a RayJob of any other shape, and every edit of the spec.
    has_known_shape = f"has(object.spec.rayClusterSpec) && {_WORKERS}.size() <= 1"
    keeps_queue = is_unchanged(read_label(QUEUE_LABEL, default="default"))
    one_group = Rule(
        expression=f"variables.groups.filter(g, {label_matching.match_flavor()}).size() <= 1",
        message_expression="'A RayJob runs on one node group, and its queue has several. '"
        " + 'Give the head and the workers a nodeSelector such as ' + string(variables.roomy[0].selector)",
    )
    return admission.build_policy(
        f"ml-platform-ray-fit-{team.label}",
        resource_rules=[kind.match(["CREATE", "UPDATE"])],
        namespace_labels={TEAM_LABEL: team.label},
        rules=[*fit_policy.build_queue_rules(team), *fit_policy.build_size_rules(), one_group],
        variables=fit_policy.build_queue_variables(team)
        | _build_request_variables(team)
        | fit_policy.build_selection_variables()
        | {"roomy": f"variables.selected.filter(g, {_fits_group()})"},
        only_if=f"{has_known_shape} && ({CREATING} || !({keeps_queue}))",
    )


def _build_request_variables(team: TeamPlan) -> dict[str, str]:
    submitter_request = f"int({literal(_SUBMITTER_REQUESTS)}[?r].orValue(0))"
    head_requests = fit_policy.compute_pod_requests(team, "variables.spec")
    return {
        "spec": "object.spec.rayClusterSpec.headGroupSpec.template.spec",
        "workerSpec": f"{_WORKERS}[?0].template.spec.orValue(dyn({{'containers': []}}))",
        "count": f"int({_WORKERS}[?0].replicas.orValue(0))",
        "headAsks": f"{head_requests}.transformMap(r, amount, amount + {submitter_request})",
        "workerAsks": fit_policy.compute_pod_requests(team, "variables.workerSpec"),
        "asks": "variables.headAsks.transformMap(r, amount, amount + variables.workerAsks[r])",
    }


def _fits_group() -> str:
    """CEL that is true if the head fits a node of the group `g`, and the workers fit beside it and on the others."""

    def count_workers_in(room: str) -> str:
        requested = "variables.workerAsks.filter(r, variables.workerAsks[r] > 0)"
        return f"([variables.count] + {requested}.map(r, ({room}) / variables.workerAsks[r])).min()"

    whole_node = "int(g.room[?r].orValue(0))"
    beside_head = f"{whole_node} - variables.headAsks[r]"
    workers = f"{count_workers_in(beside_head)} + {count_workers_in(whole_node)} * (int(g.nodes) - 1)"
    return f"variables.headAsks.all(r, {beside_head} >= 0) && {workers} >= variables.count"
