"""CEL that compares a job's nodeSelector and required node affinity with a node group's labels, for `fit_policy`.

The expressions read the policy's variables `selector`, `terms` and `knownKeys`, and the group `g`.
"""

_EXPRESSIONS = "term.?matchExpressions.orValue([])"


def read_terms(spec: str) -> str:
    """CEL for the terms of a pod spec's required node affinity. A node must match one of them, if there are any."""
    required = f"{spec}.?affinity.?nodeAffinity.?requiredDuringSchedulingIgnoredDuringExecution"
    return f"{required}.?nodeSelectorTerms.orValue([])"


def match_nodes() -> str:
    """CEL that is true if the job could be scheduled on one of the group's pools.

    A label that no group of the queue has rules out nothing, because a node may get that label after it starts.
    The labels that all pools share are compared only once, which keeps the policy within Kubernetes' limit on its cost.
    """
    selects_group = (
        "variables.selector.all(key, key in g.labels "
        "? g.labels[key] == variables.selector[key] : !(key in variables.knownKeys) || key in g.pools[0])"
    )
    may_lack_label = "!(e.key in variables.knownKeys) || e.key in g.pools[0] || e.operator in ['NotIn', 'DoesNotExist']"
    term_matches_group = f"{_EXPRESSIONS}.all(e, e.key in g.labels ? {_match_value('g.labels')} : {may_lack_label})"
    term_matches_pool = f"g.pools.exists(pool, {_match_selector('pool')} && {_match_term('pool')})"
    # A term with no requirement matches no node. A requirement on a node's name, under matchFields, is not judged.
    has_requirement = f"({_EXPRESSIONS}.size() > 0 || term.?matchFields.orValue([]).size() > 0)"
    return (
        f"{selects_group} && (variables.terms.size() == 0 ? g.pools.exists(pool, {_match_selector('pool')}) : "
        f"variables.terms.exists(term, {has_requirement} && {term_matches_group} && {term_matches_pool}))"
    )


def match_flavor() -> str:
    """CEL that is true if Kueue would offer the job the group's flavor. Kueue reads only the flavor's own labels."""
    matches_affinity = f"variables.terms.size() == 0 || variables.terms.exists(term, {_match_term('g.flavorLabels')})"
    return f"{_match_selector('g.flavorLabels')} && ({matches_affinity})"


def require_in_every_term(key: str) -> str:
    """CEL that is true if the job has a required node affinity, and each of its terms says something of the label."""
    return f"variables.terms.size() > 0 && variables.terms.all(term, {_EXPRESSIONS}.exists(e, e.key == '{key}'))"


def _match_selector(labels: str) -> str:
    """CEL that is true unless the job's nodeSelector contradicts one of the labels."""
    return f"variables.selector.all(key, !(key in {labels}) || {labels}[key] == variables.selector[key])"


def _match_term(labels: str) -> str:
    """CEL that is true unless `term` contradicts one of the labels."""
    return f"{_EXPRESSIONS}.all(e, !(e.key in {labels}) || {_match_value(labels)})"


def _match_value(labels: str) -> str:
    """CEL for whether a label that exists meets the expression `e`. The operators Gt and Lt are taken to match."""
    is_listed = f"({labels}[e.key] in e.?values.orValue([]))"
    return f"(e.operator == 'In' ? {is_listed} : e.operator == 'NotIn' ? !{is_listed} : e.operator != 'DoesNotExist')"
