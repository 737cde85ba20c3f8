"""Amounts of resources, and how Kubernetes' scheduler adds up those of a pod."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

Json = dict[str, Any]

Amounts = dict[str, int]
"""An amount for each Kubernetes resource name, in millicores, bytes or devices."""


def total(parts: Iterable[Amounts]) -> Amounts:
    """The sum of each resource."""
    summed: Counter[str] = Counter()
    for part in parts:
        summed.update(part)
    return dict(summed)


def plus(amounts: Amounts, other: Amounts, times: int = 1) -> Amounts:
    result = dict(amounts)
    for resource, amount in other.items():
        result[resource] = result.get(resource, 0) + amount * times
    return result


def minus(amounts: Amounts, other: Amounts, times: int = 1) -> Amounts:
    return plus(amounts, other, -times)


def count_fitting(requests: Amounts, room: Amounts) -> int:
    """How many pods with these requests the room holds."""
    return max(0, min(room.get(resource, 0) // amount for resource, amount in requests.items()))


def add_up_pod(spec: Json, parse: Callable[[Mapping[str, object]], Amounts]) -> Amounts:
    """The most that the pod needs at any one time. `parse` reads a map of Kubernetes quantities.

    Init containers run one at a time, each beside the sidecars that started before it. Then the containers run beside
    all the sidecars. A pod-level request replaces the containers' figure for its resource.
    """

    def requests_of(container: Json) -> Amounts:
        # A limit without a request counts as the request.
        resources = container.get("resources", {})
        return parse(resources.get("limits", {}) | resources.get("requests", {}))

    sidecars: list[Amounts] = []
    phases: list[Amounts] = []
    for container in spec.get("initContainers", []):
        if container.get("restartPolicy") == "Always":
            sidecars.append(requests_of(container))
        else:
            phases.append(total([*sidecars, requests_of(container)]))
    phases.append(total([*sidecars, *map(requests_of, spec["containers"])]))
    largest = {name: max(phase.get(name, 0) for phase in phases) for phase in phases for name in phase}
    pod_level = parse(spec.get("resources", {}).get("requests", {}))
    needed = total([largest | pod_level, parse(spec.get("overhead", {})), {"pods": 1}])
    return {name: amount for name, amount in needed.items() if amount}
