"""YAML as Pulumi reads it. What Pulumi would read as something other than what was written is refused.

Pulumi's parser, gopkg.in/yaml.v3, is a port of libyaml with scalars of its own: `no` and `22:22` stay text, but `010`
is 8 and a date gains a time. Values are built here from libyaml's events, so that the limits hold while parsing.
"""

import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from .limits import MAX_BYTES, MAX_DEPTH
from .problems import BadValueError, InvalidStackError, Path, Problem, Problems

_WORDS = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
}
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,17}")
_DECIMAL = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_OTHER_BASE = re.compile(r"[-+]?0(x[0-9a-f]{1,16}|o[0-7]{1,22}|b[01]{1,64})", re.IGNORECASE)
_NOT_FINITE = re.compile(r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)")
_DATE = re.compile(r"[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}([Tt ][0-9]{1,2}:[0-9]{1,2}:[0-9]{1,2}[0-9.Z:+-]*)?")
_OCTAL = re.compile(r"0o?([0-7]{1,4})")
_FILE_MODES = ("mode", "defaultMode")
# What word processors, chat programs and web pages put in place of a space, a quote or a dash.
_LOOKALIKE = re.compile("[\u00a0\u2000-\u200d\u202f\u2060\u3000\ufeff]|^[\u2010-\u2015\u2018-\u201f\u2212]")
_USUAL_CAUSES = (
    (" *\t", "It is indented with a tab.", "indent with spaces."),
    ("<{7}|={7}|>{7}", "This is a mark left by a merge conflict.", "finish the merge."),
    ("```", "This is Markdown's fence round a code block.", "remove both fences."),
    ("[^#]*\u00a0", "It holds a NO-BREAK SPACE, which YAML takes as a letter.", "retype the line."),
)


@dataclass(frozen=True)
class _Anchored:
    value: Any
    size: int
    height: int


def load(text: str) -> Any:
    """Raises InvalidStackError."""
    builder = _Builder(yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
    try:
        document = builder.document()
    except yaml.MarkedYAMLError as error:
        builder.problems.error((), *_syntax_error(error, text.splitlines()))
    except yaml.YAMLError:
        builder.problems.error((), "It holds control characters.", "save it as plain text, in UTF-8.")
    if builder.problems:
        raise InvalidStackError(builder.problems)
    return document


def _syntax_error(error: yaml.MarkedYAMLError, lines: list[str]) -> tuple[str, str]:
    """The parser often stumbles a line or two after the cause."""
    first, last = (
        mark.line + 1 if mark else 1 for mark in (error.context_mark or error.problem_mark, error.problem_mark)
    )
    for number, line in enumerate(lines[first - 1 : last], first):
        for pattern, cause, fix in _USUAL_CAUSES:
            if re.match(pattern, line):
                return f"Line {number}: {cause}", fix
    since = f", {error.context} from line {first}" if error.context else ""
    fix = (
        "correct the YAML there. Line up the keys of a map, and quote a value that holds `: ` or starts with a symbol."
    )
    return f"Line {last}: {error.problem}{since}.", fix


class _Builder:
    def __init__(self, events: Iterator[Any]) -> None:
        self.problems = Problems()
        self._events = events
        self._anchors: dict[str, _Anchored] = {}
        self._size = 0
        self._deepest = 0

    def document(self) -> Any:
        starts = (event for event in self._events if isinstance(event, yaml.DocumentStartEvent))
        found = self._value(next(self._events), ()) if next(starts, None) else None
        for _ in starts:
            if getattr(event := next(self._events), "value", None) != "":
                raise self._fatal(event, "Pulumi ignores everything after a second `---`.", "remove that line.")
        return found

    def _value(self, event: Any, path: Path) -> Any:
        if isinstance(event, yaml.AliasEvent):
            if (anchored := self._anchors.get(str(event.anchor))) is None:
                message = f"`*{event.anchor}` names no anchor that ends above it."
                raise self._fatal(event, message, "define the anchor first, or quote the value if it is text.")
            self._grow(event, anchored.size, len(path) + anchored.height)
            return anchored.value
        size, deepest, self._deepest = self._size, self._deepest, 0
        self._anchors.pop(event.anchor, None)
        self._grow(event, len(getattr(event, "value", "")) + 2, len(path))
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            self._refuse(event, path, "Of YAML's tags only !!str is read.", "remove the tag, or quote the value.")
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event, path)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._value(item, (*path, index)) for index, item in enumerate(self._until_end())]
        else:
            value = self._mapping(path)
        if event.anchor:
            self._anchors[event.anchor] = _Anchored(value, self._size - size, self._deepest - len(path))
        self._deepest = max(deepest, self._deepest)
        return value

    def _until_end(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _mapping(self, path: Path) -> dict[str, Any]:
        found: dict[str, Any] = {}
        lines: dict[str, int] = {}
        for event in self._until_end():
            key = self._key(event, path)
            if key in lines:
                self._refuse(event, (*path, key), f"This is given twice, first on line {lines[key]}.", "keep one.")
            lines[key] = event.start_mark.line + 1
            value = self._value(next(self._events), (*path, key))
            if key != "<<" or event.style:
                found[key] = value
                continue
            for merged in value if isinstance(value, list) else [value]:
                if not isinstance(merged, dict):
                    raise self._fatal(event, "`<<` merges only maps.", "give it the alias of a map.")
                for name, inherited in merged.items():
                    found.setdefault(name, inherited)
        return found

    def _key(self, event: Any, path: Path) -> str:
        if not isinstance(event, yaml.ScalarEvent):
            raise self._fatal(event, "A key must be plain text.", "quote it.")
        written: str = event.value
        read = self._value(event, (*path, written))
        if not isinstance(read, str) and str(read).lower() != written:
            self._refuse(event, (*path, written), "Pulumi does not read this key as text.", "put it in quotes.")
        return written

    def _scalar(self, event: Any, path: Path) -> Any:
        if event.style or event.tag:
            return event.value
        if path and path[-1] in _FILE_MODES and (octal := _OCTAL.fullmatch(event.value)):
            return int(octal[1], 8)
        try:
            return _plain(event.value)
        except BadValueError as error:
            self._refuse(event, path, str(error), error.fix)
            return event.value

    def _grow(self, event: Any, size: int, depth: int) -> None:
        self._size += size
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            raise self._fatal(event, f"This is nested over {MAX_DEPTH} levels deep.", "flatten it.")
        if self._size > MAX_BYTES:
            message = f"With its aliases expanded, the file is over {MAX_BYTES // 2**20} MiB."
            raise self._fatal(event, message, "use fewer aliases inside aliases.")

    def _refuse(self, event: Any, path: Path, message: str, fix: str) -> None:
        within = path[1:] if path[:1] == ("config",) else ()
        self.problems.error(within, f"Line {event.start_mark.line + 1}: {message}", fix)

    def _fatal(self, event: Any, message: str, fix: str) -> InvalidStackError:
        last = Problem("error", (), f"Line {event.start_mark.line + 1}: {message}", fix)
        return InvalidStackError([*self.problems, last])


def _plain(text: str) -> object:
    """The value of a scalar that has no quotes."""
    if text in _WORDS:
        return _WORDS[text]
    if _WHOLE.fullmatch(text):
        return int(text)
    if not text.isascii() and (odd := _LOOKALIKE.search(text)):
        raise BadValueError(f"This holds a {unicodedata.name(odd[0])}, which YAML takes as a letter.", "retype it.")
    if text[0] not in "+-.0123456789":
        return text
    if _DATE.fullmatch(text):
        raise BadValueError(f"Pulumi reads {text} as a moment in time, and rewrites it.", "put it in quotes.")
    digits = text.replace("_", "")
    is_number = bool(_DECIMAL.fullmatch(digits)) and math.isfinite(float(digits))
    if is_number and digits == text and not text.lstrip("+-").isdigit():
        return float(text)
    if is_number or _OTHER_BASE.fullmatch(digits) or _NOT_FINITE.fullmatch(text):
        message = "Pulumi reads this as a number and respells it: 010 becomes 8, and 1_0 becomes 10."
        raise BadValueError(message, "put it in quotes, or write a plain number.")
    return text
