"""Names a group's faulty, cordoned and broken nodes, with the command for each.

`group` is always the group's part of the capacity controller's status.
"""

from collections.abc import Sequence

from ..config.values import Json
from .facts import join_words

_MAX_NAMES = 5
_AFTER_A_FAULT = "Such a node is usually rebooted or replaced within half an hour. If not, tell an admin."


def describe(group: Json) -> list[str]:
    """Returns whole sentences, and none for a group whose nodes are all in order."""
    sentences = []
    if faulty := _list_faulty(group):
        sentences += [_state("out of service for a GPU fault", faulty), _AFTER_A_FAULT]
    if cordoned := [node for node in group["cordoned"] if node not in faulty]:
        sentences += [_state("cordoned", cordoned), suggest_uncordon(group, cordoned)]
    if broken := group["broken"]:
        sentences += [_state("broken", broken), suggest_inspection(group, broken)]
    return sentences


def suggest_uncordon(group: Json, nodes: Sequence[str]) -> str:
    if set(nodes) <= set(_list_faulty(group)):
        return _AFTER_A_FAULT
    return f"An admin can end the cordon with `kubectl uncordon {_list_object_names(group, nodes)}`."


def suggest_inspection(group: Json, nodes: Sequence[str]) -> str:
    return f"An admin can find the fault with `kubectl describe node {_list_object_names(group, nodes)}`."


def _list_faulty(group: Json) -> list[str]:
    """The controller of a stack that has not been upgraded yet lists none."""
    return list(group.get("faulty", []))


def _state(condition: str, nodes: Sequence[str]) -> str:
    names = join_words(nodes, at_most=_MAX_NAMES)
    subject = f"Node {names}" if len(nodes) == 1 else f"Each of the nodes {names}"
    return f"{subject} is {condition}, so it takes no job, but still counts towards the group's maximum."


def _list_object_names(group: Json, nodes: Sequence[str]) -> str:
    return " ".join(group["objectNames"].get(node, node) for node in nodes[:_MAX_NAMES])
