"""Parses YAML the way that Pulumi does, and refuses any value that Pulumi would silently change.

Pulumi's parser, gopkg.in/yaml.v3, is a port of libyaml with its own rules for unquoted values: `no` and `22:22` stay
text, but `010` is 8 and a date gains a time. This module builds values from libyaml's events, so that the limits on
size and depth apply during parsing.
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

_KEYWORDS = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys(("", "~", "null", "Null", "NULL"), None),
}
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,17}")
_DECIMAL = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_OTHER_BASE = re.compile(r"[-+]?0(x[0-9a-f]{1,16}|o[0-7]{1,22}|b[01]{1,64})", re.IGNORECASE)
_NOT_FINITE = re.compile(r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)")
_DATE = re.compile(r"[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}([Tt ][0-9]{1,2}:[0-9]{1,2}:[0-9]{1,2}[0-9.Z:+-]*)?")
_OCTAL = re.compile(r"0o?([0-7]{1,4})")
_FILE_MODE_KEYS = ("mode", "defaultMode")
# What word processors, chat programs and web pages put in place of a space, a quote or a dash.
_LOOKALIKE = re.compile("[\u00a0\u2000-\u200d\u202f\u2060\u3000\ufeff]|^[\u2010-\u2015\u2018-\u201f\u2212]")
# Common causes of a syntax error: a pattern for the start of the line, the message and the fix.
_COMMON_CAUSES = (
    (" *\t", "The line is indented with a tab.", "indent with spaces."),
    ("<{7}|={7}|>{7}", "The line is a marker left by a merge conflict.", "finish the merge."),
    ("```", "The line is a Markdown code fence, not YAML.", "remove both fences."),
    ("[^#]*\u00a0", "The line contains a NO-BREAK SPACE, which YAML does not read as a space.", "retype the line."),
)


@dataclass(frozen=True, kw_only=True)
class _AnchoredValue:
    """A value with a YAML anchor, and how much each alias of it adds to the document's size and depth."""

    value: Any
    size: int
    depth: int


def load(text: str) -> Any:
    """Returns the YAML document in `text`, or raises InvalidStackError."""
    builder = _DocumentBuilder(yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
    try:
        document = builder.build_document()
    except yaml.MarkedYAMLError as error:
        message, fix = explain_syntax_error(error, text.splitlines())
        builder.problems.error((), message, fix=fix)
    except yaml.YAMLError:
        builder.problems.error((), "The file contains control characters.", fix="save it as plain text, in UTF-8.")
    if builder.problems:
        raise InvalidStackError(builder.problems)
    return document


def explain_syntax_error(error: yaml.MarkedYAMLError, lines: list[str]) -> tuple[str, str]:
    """Returns a message and a fix. The parser often fails a line or two after the cause, so earlier lines count too."""
    start_mark = error.context_mark or error.problem_mark
    first_line = start_mark.line + 1 if start_mark else 1
    last_line = error.problem_mark.line + 1 if error.problem_mark else 1
    for number, line in enumerate(lines[first_line - 1 : last_line], start=first_line):
        for pattern, cause, fix in _COMMON_CAUSES:
            if re.match(pattern, line):
                return f"Line {number}: {cause}", fix
    context = f", {error.context} from line {first_line}" if error.context else ""
    fix = (
        "correct the YAML there. Line up the keys of a map, and quote a value that holds `: ` or starts with a symbol."
    )
    return f"Line {last_line}: {error.problem}{context}.", fix


class _DocumentBuilder:
    """Turns the parser's events into dicts, lists and scalars, and keeps track of their size and depth."""

    def __init__(self, events: Iterator[Any]) -> None:
        self.problems = Problems()
        self._events = events
        self._anchors: dict[str, _AnchoredValue] = {}
        self._size = 0
        self._deepest = 0

    def build_document(self) -> Any:
        if not self._skip_to_next_document():
            return None
        document = self._build_value(next(self._events), ())
        while self._skip_to_next_document():
            event = next(self._events)
            is_empty = getattr(event, "value", None) == ""
            if not is_empty:
                message = "Pulumi ignores everything after a second `---`."
                raise self._make_fatal_error(event, message, fix="remove the second `---`.")
        return document

    def _skip_to_next_document(self) -> bool:
        """Consumes events up to the start of a document. Returns whether there is one."""
        return any(isinstance(event, yaml.DocumentStartEvent) for event in self._events)

    def _build_value(self, event: Any, path: Path) -> Any:
        if isinstance(event, yaml.AliasEvent):
            return self._resolve_alias(event, path)
        # Measure this value on its own, in case it has an anchor.
        size_before, deepest_before = self._size, self._deepest
        self._deepest = 0
        self._anchors.pop(event.anchor, None)
        self._count_towards_limits(event, size=len(getattr(event, "value", "")) + 2, depth=len(path))
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            message = "The value has a YAML tag, and the only tag that is supported is !!str."
            self._refuse(event, path, message, fix="remove the tag, or quote the value.")
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = self._build_scalar(event, path)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._build_value(item, (*path, index)) for index, item in enumerate(self._read_collection())]
        else:
            value = self._build_map(path)
        if event.anchor:
            size, depth = self._size - size_before, self._deepest - len(path)
            self._anchors[event.anchor] = _AnchoredValue(value=value, size=size, depth=depth)
        self._deepest = max(deepest_before, self._deepest)
        return value

    def _resolve_alias(self, event: Any, path: Path) -> Any:
        anchored = self._anchors.get(str(event.anchor))
        if anchored is None:
            raise self._make_fatal_error(
                event,
                f"The alias `*{event.anchor}` needs a complete value with the anchor `&{event.anchor}` above it.",
                fix="define the anchor first, or quote the value if it is text.",
            )
        self._count_towards_limits(event, size=anchored.size, depth=len(path) + anchored.depth)
        return anchored.value

    def _read_collection(self) -> Iterator[Any]:
        """Yields events until the current list or map ends."""
        for event in self._events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield event

    def _build_map(self, path: Path) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        line_of_key: dict[str, int] = {}
        for event in self._read_collection():
            key = self._read_key(event, path)
            if key in line_of_key:
                message = f"The key is given twice, first on line {line_of_key[key]}."
                self._refuse(event, (*path, key), message, fix="keep one of the two.")
            line_of_key[key] = event.start_mark.line + 1
            value = self._build_value(next(self._events), (*path, key))
            is_merge_key = key == "<<" and not event.style
            if is_merge_key:
                self._merge_maps(event, value, into=entries)
            else:
                entries[key] = value
        return entries

    def _merge_maps(self, event: Any, value: Any, *, into: dict[str, Any]) -> None:
        sources = value if isinstance(value, list) else [value]
        for source in sources:
            if not isinstance(source, dict):
                raise self._make_fatal_error(event, "`<<` can merge only maps.", fix="give `<<` the alias of a map.")
            for key, inherited in source.items():
                into.setdefault(key, inherited)

    def _read_key(self, event: Any, path: Path) -> str:
        if not isinstance(event, yaml.ScalarEvent):
            message = "A key must be plain text, not a map, a list or an alias."
            raise self._make_fatal_error(event, message, fix="put the key in quotes.")
        written: str = event.value
        parsed = self._build_value(event, (*path, written))
        if not isinstance(parsed, str) and str(parsed).lower() != written:
            message = "Pulumi does not read this key as text."
            self._refuse(event, (*path, written), message, fix="put the key in quotes.")
        return written

    def _build_scalar(self, event: Any, path: Path) -> Any:
        is_quoted_or_tagged = event.style or event.tag
        if is_quoted_or_tagged:
            return event.value
        if path and path[-1] in _FILE_MODE_KEYS and (octal := _OCTAL.fullmatch(event.value)):
            return int(octal[1], 8)
        try:
            return _parse_unquoted(event.value)
        except BadValueError as error:
            self._refuse(event, path, str(error), fix=error.fix)
            return event.value

    def _count_towards_limits(self, event: Any, *, size: int, depth: int) -> None:
        self._size += size
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            message = f"The value is nested over {MAX_DEPTH} levels deep."
            raise self._make_fatal_error(event, message, fix="use fewer levels of maps and lists.")
        if self._size > MAX_BYTES:
            message = f"With its aliases expanded, the file is over {MAX_BYTES // 2**20} MiB."
            raise self._make_fatal_error(event, message, fix="use fewer aliases inside aliases.")

    def _refuse(self, event: Any, path: Path, message: str, *, fix: str) -> None:
        """Records an error after which parsing can go on."""
        setting_path = path[1:] if path[:1] == ("config",) else ()
        self.problems.error(setting_path, f"Line {event.start_mark.line + 1}: {message}", fix=fix)

    def _make_fatal_error(self, event: Any, message: str, *, fix: str) -> InvalidStackError:
        """Makes the exception for an error that ends parsing. It also lists the errors found so far."""
        fatal = Problem("error", (), f"Line {event.start_mark.line + 1}: {message}", fix=fix)
        return InvalidStackError([*self.problems, fatal])


def _parse_unquoted(text: str) -> object:
    """Returns the value of a scalar that has no quotes, or raises BadValueError if Pulumi would change it."""
    if text in _KEYWORDS:
        return _KEYWORDS[text]
    if _WHOLE.fullmatch(text):
        return int(text)
    if not text.isascii() and (lookalike := _LOOKALIKE.search(text)):
        raise BadValueError(
            f"The text contains a {unicodedata.name(lookalike[0])}, which YAML does not read as a space, a quote or "
            "a dash.",
            fix="retype the line. The character probably came from copying and pasting.",
        )
    if text[0] not in "+-.0123456789":
        return text
    if _DATE.fullmatch(text):
        raise BadValueError(f"Pulumi reads {text} as a timestamp, and rewrites it.", fix="put it in quotes.")
    digits = text.replace("_", "")
    is_number = bool(_DECIMAL.fullmatch(digits)) and math.isfinite(float(digits))
    if is_number and digits == text and not text.lstrip("+-").isdigit():
        return float(text)
    if is_number or _OTHER_BASE.fullmatch(digits) or _NOT_FINITE.fullmatch(text):
        raise BadValueError(
            "Pulumi reads the value as a number and rewrites it: 010 becomes 8, and 1_0 becomes 10.",
            fix="put it in quotes, or write a plain number.",
        )
    return text
