"""Whether a node's labels and taints suit a pod, by the rules of Kubernetes' scheduler."""

from collections.abc import Iterable, Mapping

from .amounts import Json
from .names import HOSTNAME_LABEL


def has_labels(labels: Mapping[str, str], wanted: Mapping[str, str]) -> bool:
    return all(labels.get(key) == value for key, value in wanted.items())


def find_required_terms(spec: Json) -> list[Json]:
    """The terms of the pod's required node affinity. A node must match one of them, if there are any."""
    node_affinity = spec.get("affinity", {}).get("nodeAffinity", {})
    required = node_affinity.get("requiredDuringSchedulingIgnoredDuringExecution") or {}
    return list(required.get("nodeSelectorTerms", []))


def matches_term(term: Json, labels: Mapping[str, str], node_name: str | None = None) -> bool:
    """`node_name` is None for a node that does not exist yet, which no `matchFields` can select."""
    expressions, fields = term.get("matchExpressions", []), term.get("matchFields", [])
    if fields and not (node_name and all(_matches(field, {"metadata.name": node_name}) for field in fields)):
        return False
    return bool(expressions or fields) and all(_matches(expression, labels) for expression in expressions)


def tolerates(tolerations: Iterable[Json], taint: Json) -> bool:
    return taint["effect"] == "PreferNoSchedule" or any(_covers(toleration, taint) for toleration in tolerations)


def _covers(toleration: Json, taint: Json) -> bool:
    if toleration.get("effect", "") not in ("", taint["effect"]):
        return False
    if toleration.get("operator") == "Exists":
        return toleration.get("key", "") in ("", taint["key"])
    return bool(toleration.get("key") == taint["key"] and toleration.get("value", "") == taint.get("value", ""))


def _matches(expression: Json, labels: Mapping[str, str]) -> bool:
    key = expression["key"]
    label = labels.get(key)
    values = expression.get("values", [])
    # Every node has a host name, even while the name is not known yet.
    has_label = label is not None or key == HOSTNAME_LABEL
    match expression["operator"]:
        case "In":
            return label in values
        case "NotIn":
            return label not in values
        case "Exists":
            return has_label
        case "DoesNotExist":
            return not has_label
        case "Gt" | "Lt" as operator if label and len(values) == 1 and label.isdecimal() and values[0].isdecimal():
            return int(label) > int(values[0]) if operator == "Gt" else int(label) < int(values[0])
    return False
