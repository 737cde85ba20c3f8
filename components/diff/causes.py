"""Finds which of an edit's settings changed a pod, by undoing each changed setting in turn and planning again."""

from collections import defaultdict
from collections.abc import Iterator

from ..config.problems import PROJECT, InvalidStackError, Path, dotted
from ..config.values import Json
from ..plan.change import Change, Kind
from ..plan.figures import amounts
from ..plan.markdown import code, some
from ..plan.stack import Plan
from ..stack import plan_stack

# Each one costs a plan of the whole stack.
_MOST_SETTINGS_TO_UNDO = 20


def changes(old: Plan, new: Plan) -> Iterator[Change]:
    """The servers that restart, and the queues whose new tasks get a different pod."""
    before, after = _list_pods(old), _list_pods(new)
    changed = [key for key, pod in after.items() if before.get(key, pod) != pod]
    if not changed:
        return
    causes = _find_causes(old, new, changed)

    for queue in new.queues:
        if ("queue", queue.name) in changed:
            shape = f"{amounts(queue.requests)} on {some(queue.group_names)}"
            text = f"Queue {code(queue.name)} makes a different pod for new tasks: {shape}."
            yield Change(Kind.OTHER, text + _describe(causes["queue", queue.name]))

    for kind, name in changed:
        if kind == "release":
            text = f"The Helm release of {code(name)} is upgraded, which can restart its pods."
            yield Change(Kind.OTHER, text + _describe(causes[kind, name]))

    servers_by_causes = defaultdict(list)
    for kind, name in changed:
        if kind == "server":
            servers_by_causes[tuple(causes[kind, name])].append(name)
    for settings, names in servers_by_causes.items():
        yield Change(Kind.OTHER, f"These pods change, and so restart: {some(names, 40)}.{_describe(list(settings))}")


def _describe(settings: list[str]) -> str:
    return f" The cause is the change to {some(settings)}." if settings else ""


def _list_pods(plan: Plan) -> dict[tuple[str, str], Json]:
    """By kind and name: whatever decides each pod. Helm and EKS write some pods, from values that the plan gives."""
    pods = {("server", workload.name): workload.pod for workload in (*plan.system_workloads, *plan.daemon_sets)}
    pods |= {("queue", queue.name): queue.template for queue in plan.queues}
    for release in plan.releases:
        pods["release", release.workload.name] = {"version": release.version, "values": release.values}
    pods["server", "aws-node"] = {"WARM_IP_TARGET": plan.cluster.spare_addresses_per_node}
    return pods


def _find_causes(old: Plan, new: Plan, changed: list[tuple[str, str]]) -> dict[tuple[str, str], list[str]]:
    """A setting is not found if it can be undone only together with a setting in another section."""
    causes: dict[tuple[str, str], list[str]] = {key: [] for key in changed}
    new_pods = _list_pods(new)
    to_undo = _choose_settings_to_undo(old.settings, new.settings)
    for path in to_undo:
        try:
            undone = _list_pods(plan_stack(_undo(path, old=old.settings, new=new.settings), new.stack_name))
        except InvalidStackError:
            # Another changed setting needs this one, as a certificate needs a domain. So undo their whole section.
            if len(path) > 1 and path[:-1] not in to_undo:
                to_undo.append(path[:-1])
            continue
        for key in changed:
            if undone.get(key, new_pods[key]) != new_pods[key]:
                causes[key].append(dotted(path).removeprefix(f"{PROJECT}:"))
    return causes


def _choose_settings_to_undo(old: Json, new: Json) -> list[Path]:
    """If too many settings changed, their sections are undone instead."""
    paths = list(_find_changed_settings(old, new, ()))
    depth = max((len(path) for path in paths), default=1)
    while len(paths) > _MOST_SETTINGS_TO_UNDO and depth > 1:
        depth -= 1
        paths = list(dict.fromkeys(path[:depth] for path in paths))
    return paths


def _find_changed_settings(old: object, new: object, path: Path) -> Iterator[Path]:
    if old == new:
        return
    old_section = {} if old is None else old
    new_section = {} if new is None else new
    if isinstance(old_section, dict) and isinstance(new_section, dict) and (old_section or new_section):
        for key in old_section | new_section:
            yield from _find_changed_settings(old_section.get(key), new_section.get(key), (*path, key))
    else:
        yield path


def _undo(path: Path, *, old: Json, new: Json) -> Json:
    """A copy of `new` that has the value of `old` at `path`."""
    key = str(path[0])
    undone = dict(new)
    if len(path) > 1:
        undone[key] = _undo(path[1:], old=old.get(key) or {}, new=new.get(key) or {})
    elif key in old:
        undone[key] = old[key]
    else:
        undone.pop(key, None)
    return undone
