"""Reads a stack file into the settings that Pulumi would hand the program."""

import pathlib
import re
from collections.abc import Hashable, Mapping
from typing import Any

import yaml

from .problems import PROJECT, InvalidStackError, Problem
from .values import Json

MAX_BYTES = 2**20
MAX_DEPTH = 40
MAX_VALUES = 200_000

_TAG = "tag:yaml.org,2002:"
_SCALARS = {
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": r"[-+]?(0[0-7]*|[1-9][0-9_]*|0x[0-9a-fA-F]+)",
    "float": r"[-+]?(\.[0-9]+|[0-9]+\.[0-9]*)([eE][-+]?[0-9]+)?",
    "null": r"~|null|Null|NULL|",
    "merge": r"<<",
}


class _Loader(yaml.SafeLoader):
    """Scalars as in YAML 1.2, which Pulumi reads: `no`, `on`, `22:22` and dates stay text."""

    yaml_implicit_resolvers = {  # noqa: RUF012 (PyYAML's own class attribute)
        None: [(_TAG + name, re.compile(f"({pattern})$")) for name, pattern in _SCALARS.items()]
    }

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node = super().compose_mapping_node(anchor)
        seen: set[Hashable] = set()
        for key, _ in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise yaml.MarkedYAMLError(problem="a key must be plain text", problem_mark=key.start_mark)
            if key.value in seen:
                raise yaml.MarkedYAMLError(problem=f"`{key.value}` is given twice", problem_mark=key.start_mark)
            seen.add(key.value)
            if key.tag != _TAG + "merge":
                key.tag = _TAG + "str"
        return node


def read(file: pathlib.Path) -> Json:
    """The file's `config`, keyed as the models are. Raises InvalidStackError when there is none to be had."""
    if file.stat().st_size > MAX_BYTES:
        raise _unreadable(f"It is larger than {MAX_BYTES // 2**20} MiB.", "check that this is a stack file.")
    try:
        document = yaml.load(file.read_bytes(), _Loader)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        where = f"Line {mark.line + 1}, column {mark.column + 1}" if mark else "YAML"
        raise _unreadable(f"{where}: {error.problem}.", "correct the YAML there; indent with spaces.") from None
    except yaml.YAMLError:
        raise _unreadable("It holds bytes that are not UTF-8 text.", "save it as UTF-8.") from None
    except RecursionError:
        raise _too_large() from None
    config = document.get("config") if isinstance(document, dict) else None
    if not isinstance(config, dict):
        raise _unreadable("It has no `config:` section.", "put the settings, indented, under `config:`.")
    _bound(config)
    return settings(config)


def settings(config: Mapping[str, object]) -> Json:
    """Our keys without the project's prefix, which Pulumi lets a file leave out, and `aws:region`."""
    found: Json = {}
    for key, value in config.items():
        name = key.removeprefix(f"{PROJECT}:")
        if name in found:
            raise _unreadable(f"`{name}` is given both with and without `{PROJECT}:`.", "keep one.")
        # Any other namespace is refused as an unknown key: it is most likely ours, misspelt.
        if key == "aws:region" or not name.startswith(("aws:", "kubernetes:", "pulumi:", "random:")):
            found[name] = value
    return found


def _bound(config: object) -> None:
    """Aliases can make a small file endless."""
    level, total = [config], 0
    for _ in range(MAX_DEPTH):
        nested = [v.values() if isinstance(v, dict) else v for v in level if isinstance(v, dict | list)]
        if (total := total + sum(map(len, nested))) > MAX_VALUES:
            break
        if not (level := [value for values in nested for value in values]):
            return
    raise _too_large()


def _too_large() -> InvalidStackError:
    return _unreadable(
        f"With its aliases expanded it is over {MAX_DEPTH} levels deep or holds over {MAX_VALUES} values.",
        "look for an alias that refers to itself.",
    )


def _unreadable(message: str, fix: str) -> InvalidStackError:
    return InvalidStackError([Problem("error", (), message, fix)])
