"""An admission policy for each team, which refuses a job that could never start.

A job must name one of its team's queues, and must fit at least one of that queue's node groups. Without the policy,
a job that fits none would wait for ever.

That is enough in a queue with a topology. There, Kueue admits a job only onto nodes that can run it, and the capacity
controller adds nodes to a group that fits. In a queue without a topology, Kueue picks a group by its free quota and by
the labels of its flavor, and never looks at nodes. A job that got an unsuitable group would hold its quota and not
start, so there the job must fit every group that Kueue might pick.

An image is usually built for one CPU architecture, and fails on the other. So a job may match both x86 and Arm groups
only if its node affinity names the architectures.

The policy is written in CEL, and has these variables:

- `queue`: the name of the team queue that the job asks for.
- `group0`, `group1` and so on: what the policy knows about each of the team's node groups.
- `groups`: the groups of the job's queue. `knownKeys` has the keys of the labels that the stack gives their nodes.
- `spec`, `asks`: the spec of the job's pods, and the resource requests of one pod.
- `selector`, `terms`: the pods' nodeSelector, and the terms of their required node affinity.
- `count`: how many pods must run at once.
- `selected`: the groups that match the nodeSelector and the node affinity.
- `roomy`: the selected groups that have enough available resources for the job.
- `traps`: in a queue without a topology, the other groups that Kueue might still give the job.
"""

from collections.abc import Sequence

from ...config.values import Json
from ...manifests import admission
from ...manifests.admission import CREATING, Policy, Rule, is_unchanged, literal, read_label
from ...manifests.names import ARCHITECTURE_LABEL, GPU, QUEUE_LABEL, TEAM_LABEL, slug
from ..nodes import capacity
from . import label_matching
from .job_kinds import JOB_KINDS, POD, JobKind, is_by_controller_of
from .quotas import Quota
from .teams import TeamPlan

_QUEUE_NAME = read_label(QUEUE_LABEL, default="default")
# Converts a quantity of the resource `r` to the units of `Amounts`: millicores, bytes or devices.
_UNIT_FACTOR = "(r == 'cpu' ? 1000.0 : 1.0)"
# The API server drops a message of more than 5 KiB.
_MOST_GROUPS_IN_MESSAGE = 10


def build_policy(team: TeamPlan, kinds: Sequence[JobKind] = JOB_KINDS) -> Policy:
    """The policy for pods and Jobs, in a lab that queues these kinds."""
    # A Job's pods are not checked, because the Job was. An update is checked only if it changes the spec or the queue,
    # so that a job that is already queued can still be labelled or cleaned up.
    keeps_spec_and_queue = f"{is_unchanged('spec')} && {is_unchanged(_QUEUE_NAME)}"
    return admission.build_policy(
        f"ml-platform-fit-{team.label}",
        resource_rules=[kind.match(["CREATE", "UPDATE"]) for kind in JOB_KINDS],
        namespace_labels={TEAM_LABEL: team.label},
        rules=build_queue_rules(team) + _build_group_rules(team),
        variables=build_queue_variables(team) | _build_request_variables(team) | _build_group_variables(),
        only_if=f"{CREATING} ? !({is_by_controller_of(kinds)}) : !({keeps_spec_and_queue})",
    )


def build_queue_rules(team: TeamPlan) -> list[Rule]:
    """The job's queue must exist, and must be a GPU queue exactly if the job requests GPUs."""
    queue_names = ", ".join(team.local_queues) or "none"
    gpu_queues = [team_queue.name for team_queue in team.team_queues if team_queue.has_gpus]
    gpu_fix = f"Set the label {QUEUE_LABEL} to {' or '.join(gpu_queues)}." if gpu_queues else "The team has no quota."
    requests_gpu = f"variables.asks[{literal(GPU)}] > 0"
    in_gpu_queue = f"variables.queue in {literal(gpu_queues)}"
    return [
        Rule(
            expression=f"variables.queue in {literal([team_queue.name for team_queue in team.team_queues])}",
            message_expression=literal(
                f"There is no such queue. Set the label {QUEUE_LABEL} to one of: {queue_names}."
            ),
        ),
        Rule(
            expression=f"!({requests_gpu}) || {in_gpu_queue}",
            message_expression=literal(f"This asks for GPUs, and its queue has none. {gpu_fix}"),
        ),
        Rule(
            expression=f"{requests_gpu} || !({in_gpu_queue})",
            message_expression=literal(
                f"This asks for no GPU, so it cannot use a GPU queue. Set a limit of {GPU}, or use a CPU queue."
            ),
        ),
    ]


def _build_group_rules(team: TeamPlan) -> list[Rule]:
    """The job must fit at least one group. Without a topology, it must fit every group that Kueue might give it."""
    has_both_architectures = len({quota.group.architecture for quota in team.quotas.values()}) > 1
    return [
        *build_size_rules(),
        *([_build_architecture_rule()] if has_both_architectures else []),
        Rule(
            expression="variables.traps.size() == 0",
            message_expression="'Kueue might give this to group ' + string(variables.traps[0].label)"
            " + ', where it could never start. '"
            " + 'Add the nodeSelector ' + string(variables.roomy[0].selector)",
        ),
    ]


def build_size_rules() -> list[Rule]:
    """The job must match a group that is large enough."""
    return [
        Rule(
            expression="variables.selected.size() > 0",
            message_expression="'Its nodeSelector or node affinity matches no node of this queue, whose groups are: '"
            f" + {_list_groups('variables.groups', field='label', separator=', ')}"
            " + '. Correct it or remove it.'",
        ),
        Rule(
            expression="variables.roomy.size() > 0",
            message_expression="'This is too big, and could never start: '"
            f" + {_list_groups('variables.selected', field='offers', separator='; ')}"
            " + '. Ask for less, or for fewer pods.'",
        ),
    ]


def _build_architecture_rule() -> Rule:
    def has_architecture(architecture: str) -> str:
        return f"g.labels[{literal(ARCHITECTURE_LABEL)}] == '{architecture}'"

    def suggest_selector(architecture: str) -> str:
        # Without a topology, Kueue reads only the labels of its flavors, so the job has to select a group.
        group = f"(variables.roomy + variables.selected).filter(g, {has_architecture(architecture)})[0]"
        by_architecture = f"'{ARCHITECTURE_LABEL}: {architecture}'"
        return f"(variables.selected[0].hasTopology ? {by_architecture} : string({group}.selector))"

    matches_one = " || ".join(f"variables.selected.all(g, {has_architecture(name)})" for name in ("amd64", "arm64"))
    return Rule(
        expression=f"{matches_one} || ({label_matching.require_in_every_term(ARCHITECTURE_LABEL)})",
        message_expression="'This could start on an x86 node or on an Arm node, and most images run on only one. '"
        f" + 'For an x86 image, add the nodeSelector ' + {suggest_selector('amd64')}"
        f" + '. For an Arm image, add ' + {suggest_selector('arm64')}"
        f" + '. For an image that runs on both, list both under {ARCHITECTURE_LABEL} in a required node affinity.'",
    )


def _list_groups(groups: str, *, field: str, separator: str) -> str:
    """CEL that joins one field of each group. Of a long list it keeps the end, which has the largest nodes."""
    omitted = f"{groups}.size() - {_MOST_GROUPS_IN_MESSAGE}"
    shown = f"{groups}.transformList(i, g, i >= {omitted}, string(g.{field})).join('{separator}')"
    return f"({omitted} > 0 ? '...{separator}' : '') + {shown}"


def build_queue_variables(team: TeamPlan) -> dict[str, str]:
    queue = f"object.{_QUEUE_NAME}"
    default_queue = team.local_queues["default"].name if team.team_queues else "default"
    variables = {"queue": f"{queue} == 'default' ? {literal(default_queue)} : {queue}"}
    # Each group has a variable of its own, because Kubernetes limits the length of one expression.
    names = {group: f"group{index}" for index, group in enumerate(team.quotas)}
    variables |= {names[group]: literal(_describe_group(quota)) for group, quota in team.quotas.items()}

    groups, known_keys = "dyn([])", "dyn({})"
    for team_queue in team.team_queues:
        if_chosen = f"variables.queue == {literal(team_queue.name)} ?"
        listed = ", ".join(f"variables.{names[quota.group.name]}" for quota in team_queue.quotas)
        keys = {key: True for quota in team_queue.quotas for key in quota.group.labels}
        groups = f"{if_chosen} dyn([{listed}]) : {groups}"
        known_keys = f"{if_chosen} dyn({literal(keys)}) : {known_keys}"
    return variables | {"groups": groups, "knownKeys": known_keys}


def _describe_group(quota: Quota) -> Json:
    """What the policy knows about one node group. The expressions call such an entry `g`."""
    group = quota.group
    # A ProvisioningRequest grows one Auto Scaling group. Without such a request, pods spread over all of them.
    nodes = group.largest_gang if group.needs_scale_up else group.max
    # A pod that fits a node of a parked group (`max: 0`) waits in its queue until the group is back.
    nodes = max(nodes, 1)
    available = ", ".join(f"{name} {amount}" for name, amount in capacity.quantities(group.available).items())
    shared_labels = {
        key: value
        for key, value in group.pools[0].labels.items()
        if all(pool.labels.get(key) == value for pool in group.pools)
    }
    return {
        "label": slug(group.name),
        "selector": ", ".join(f"{key}: {value}" for key, value in group.selector.items()),
        "hasTopology": bool(group.levels),
        "flavorLabels": group.config.node_label | group.selector,
        "labels": shared_labels,
        # What sets each pool apart, such as its zone. Every entry has the same keys.
        "pools": [
            {key: value for key, value in pool.labels.items() if key not in shared_labels} for pool in group.pools
        ],
        "room": group.available,
        "nodes": nodes,
        "ceiling": quota.ceiling,
        "offers": f"group {group.name} gives a job up to {nodes} x ({available})",
    }


def _build_request_variables(team: TeamPlan) -> dict[str, str]:
    parallelism = "int(object.spec.?parallelism.orValue(1))"
    return {
        "spec": _select_pod_spec(),
        "count": f"[{parallelism}, int(object.spec.?completions.orValue({parallelism}))].min()",
        "asks": compute_pod_requests(team, "variables.spec"),
    }


def compute_pod_requests(team: TeamPlan, spec: str) -> str:
    """CEL for a map from each resource of the team's groups to what a pod with this spec requests of it."""
    resources = {GPU}
    for quota in team.quotas.values():
        resources.update(name for name in quota.group.available if name != "pods")
    return f"{literal(sorted(resources))}.transformMapEntry(i, r, {{r: {_compute_pod_request(spec)}}})"


def _select_pod_spec() -> str:
    """CEL for the pod spec within the submitted object, whichever kind of job that is."""
    expression = f"object.{POD.pod_spec_field}"
    for kind in JOB_KINDS:
        if kind != POD:
            expression = f"request.kind.kind == '{kind.kind}' ? object.{kind.pod_spec_field} : {expression}"
    return expression


def _compute_pod_request(spec: str) -> str:
    """CEL for one pod's request of the resource `r`.

    That is the largest of: the containers and sidecars together, the pod-level request, and any one init container.
    """
    container_quantity = "c.?resources.?requests[?r].or(c.?resources.?limits[?r]).orValue('0')"
    container_request = f"int(quantity(string({container_quantity})).asApproximateFloat() * {_UNIT_FACTOR} + 0.5)"
    pod_quantity = f"{spec}.?resources.?requests[?r].orValue('0')"
    pod_level_request = f"int(quantity(string({pod_quantity})).asApproximateFloat() * {_UNIT_FACTOR})"

    init_containers = f"{spec}.?initContainers.orValue([])"
    sidecars = f"{init_containers}.filter(c, c.?restartPolicy.orValue('') == 'Always')"
    running_request = f"({spec}.containers + {sidecars}).map(c, {container_request}).sum()"
    init_requests = f"{init_containers}.map(c, {container_request})"
    return f"([{running_request}, {pod_level_request}] + {init_requests}).max()"


def _build_group_variables() -> dict[str, str]:
    fits_nodes = _require_for_each_resource(
        "int(g.room[?r].orValue(0)) / variables.asks[r] * int(g.nodes) >= variables.count"
    )
    fits_quota = _require_for_each_resource("int(g.ceiling[?r].orValue(0)) / variables.asks[r] >= variables.count")
    can_run_job = "variables.roomy.exists(other, other.label == g.label)"
    is_trap = f"!g.hasTopology && !{can_run_job} && {label_matching.match_flavor()} && {fits_quota}"
    return build_selection_variables() | {
        "roomy": f"variables.selected.filter(g, {fits_nodes})",
        "traps": f"variables.groups.filter(g, {is_trap})",
    }


def build_selection_variables() -> dict[str, str]:
    return {
        "selector": "variables.spec.?nodeSelector.orValue({})",
        "terms": label_matching.read_terms("variables.spec"),
        "selected": f"variables.groups.filter(g, {label_matching.match_nodes()})",
    }


def _require_for_each_resource(condition: str) -> str:
    """CEL that is true if the condition holds for every resource `r` that the job requests."""
    return f"variables.asks.all(r, variables.asks[r] == 0 || {condition})"
