"""How large a stack file may be. Every limit is far above a real lab's, and keeps the answer to any file quick."""

import json

from .problems import PROJECT, Path, Problems
from .values import Json

MAX_BYTES = 2**20
"""Of the file, and again of its values once every alias is expanded."""
MAX_DEPTH = 40
MAX_ENTRIES = {"nodeGroups": 200, "teams": 200, "queues": 2000}
MAX_ITEMS = 2000
"""Of any one map or list."""
MAX_INHERITED_BYTES = 8 * 2**20
# Pulumi hands the program its whole configuration in one environment variable, and this is Linux's limit on one.
ENGINE_BYTES = 2**17


def check_limits(settings: Json, problems: Problems) -> None:
    counts = {key: len(value) if isinstance(value := settings.get(key), dict) else 0 for key in MAX_ENTRIES}
    for key, most in MAX_ENTRIES.items():
        if counts[key] > most:
            problems.error((key,), f"This has {counts[key]} entries, and the limit is {most}.", "split the stack.")
    if not problems:
        _check_items(settings, (), problems)
    if not isinstance(settings.get("queues"), dict) and not problems:
        counts["queues"] = max(counts["teams"], 1) * counts["nodeGroups"]
        if counts["queues"] > (most := MAX_ENTRIES["queues"]):
            message = f"One queue for each team and group would make {counts['queues']}, and the limit is {most}."
            problems.error(("queues",), message, "list the queues that you need.")
    texts = {key: value if isinstance(value, str) else _compact(value) for key, value in settings.items()}
    for shared, heirs in (("nodeGroupDefaults", "nodeGroups"), ("podSpec", "queues")):
        if len(texts.get(shared, "")) * counts[heirs] > MAX_INHERITED_BYTES:
            message = f"Copied into {counts[heirs]} {heirs}, this makes over {MAX_INHERITED_BYTES // 2**20} MiB."
            problems.error((shared,), message, "shorten it.")
    if (size := len(_compact({f"{PROJECT}:{key}": text for key, text in texts.items()}))) > ENGINE_BYTES - 1024:
        message = f"Pulumi would pass on {size // 1024} KiB, and on Linux it fails at {ENGINE_BYTES // 1024} KiB."
        problems.warn((), message, "move what repeats into nodeGroupDefaults or a wider podSpec.")


def _check_items(value: object, path: Path, problems: Problems) -> None:
    if isinstance(value, dict | list) and len(value) > MAX_ITEMS:
        problems.error(path, f"This has {len(value)} entries, and the limit is {MAX_ITEMS}.", "remove some.")
    elif isinstance(value, dict | list):
        for step, child in value.items() if isinstance(value, dict) else enumerate(value):
            _check_items(child, (*path, step), problems)


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), default=str)
