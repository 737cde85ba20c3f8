"""Which group to grow, and by how much, for pods that fit nowhere."""

import random
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .groups import Group
from .simulation import Node, Pod, pack

Priorities = Mapping[int, Sequence[str]]


@dataclass(frozen=True)
class Option:
    group: Group
    template: Node
    nodes: int
    pods: list[Pod]

    @property
    def waste(self) -> float:
        return sum(
            1 - sum(pod.requests[name] for pod in self.pods) / (self.nodes * self.template.allocatable[name])
            for name in ("cpu", "memory")
        )

    def priority(self, priorities: Priorities) -> int:
        """A group that no pattern matches comes last."""
        matched = (rank for rank, names in priorities.items() if any(re.search(n, self.group.name) for n in names))
        return max(matched, default=-1)


def _unavailable(group: Group) -> str | None:
    if group.backed_off:
        return "in backoff after failed scale-up"
    return "max node group size reached" if group.target >= group.maximum else None


def options(pods: list[Pod], templates: Mapping[Group, Node], *, all_or_nothing: bool) -> list[Option]:
    """One for each group that could help. Pods are never split over groups in one step."""
    found = []
    for group, template in templates.items():
        if not _unavailable(group):
            nodes, packed = pack(pods, template, group.maximum - group.target)
            if packed and (len(packed) == len(pods) or not all_or_nothing):
                found.append(Option(group, template, nodes, packed))
    return found


def choose(candidates: list[Option], expanders: Sequence[str], priorities: Priorities) -> Option:
    """Each expander keeps its favourites for the next, and chance settles a tie."""
    for expander in expanders:
        if expander != "random":
            costs = [each.waste if expander == "least-waste" else -each.priority(priorities) for each in candidates]
            candidates = [each for each, cost in zip(candidates, costs, strict=True) if cost == min(costs)]
    return random.choice(candidates)


def refusal(pod: Pod, templates: Mapping[Group, Node]) -> str | None:
    """The real one's message, if no group could take even this one pod."""
    reasons: Counter[str] = Counter()
    for group, template in templates.items():
        unavailable = _unavailable(group)
        objections = template.objections(pod) or ([unavailable] if unavailable else [])
        if not objections:
            return None
        reasons.update(objections)
    return "pod didn't trigger scale-up: " + ", ".join(f"{count} {reason}" for reason, count in reasons.items())
