"""The node affinity that lets a job's pod run on any of several node groups.

A node must match any one of an affinity's terms, and every expression of that term. Kueue compares the same terms with
each flavor's labels, but skips the expressions about labels that the flavor lacks. It can tell the groups apart because
the selectors of the groups in one team queue all have the same keys, which are among their flavors' labels.
"""

from collections.abc import Sequence

from ...config.values import Json
from ...manifests.names import ARCHITECTURE_LABEL
from ..nodes.groups import Group

_REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"


def with_group_affinity(pod: Json, groups: Sequence[Group]) -> Json:
    """Call this once the `podSpec` settings are merged in, because their node affinity would replace this one."""
    if len(groups) == 1:
        # The pod already has the group's nodeSelector.
        return pod
    affinity = pod["spec"].get("affinity", {})
    node_affinity = affinity.get("nodeAffinity", {})
    if _REQUIRED in node_affinity:
        # A term with no expressions matches no node, so it must not gain any.
        written = [term for term in node_affinity[_REQUIRED]["nodeSelectorTerms"] if any(term.values())]
    else:
        written = [{}]
    terms = [
        term | {"matchExpressions": [*term.get("matchExpressions", []), *expressions, *_allow_architectures(groups)]}
        for term in written
        for expressions in _list_alternatives(groups)
    ]
    node_affinity = node_affinity | {_REQUIRED: {"nodeSelectorTerms": terms}}
    return pod | {"spec": pod["spec"] | {"affinity": affinity | {"nodeAffinity": node_affinity}}}


def _list_alternatives(groups: Sequence[Group]) -> list[list[Json]]:
    """The expressions of each term. Groups that are selected by a single label share one term."""
    keys = {key for group in groups for key in group.selector}
    if len(keys) == 1:
        (key,) = keys
        return [[_require_one_of(key, [value for group in groups for value in group.selector.values()])]]
    return [[_require_one_of(key, [value]) for key, value in group.selector.items()] for group in groups]


def _allow_architectures(groups: Sequence[Group]) -> list[Json]:
    """The team's admission policy lets a pod run on both x86 and Arm nodes only if the pod says so."""
    architectures = sorted({group.architecture for group in groups})
    return [_require_one_of(ARCHITECTURE_LABEL, architectures)] if len(architectures) > 1 else []


def _require_one_of(key: str, values: list[str]) -> Json:
    return {"key": key, "operator": "In", "values": values}
