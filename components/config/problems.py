"""What is wrong with a stack file, where, and how to mend it."""

import difflib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from .tokens import paths_of_tokens

PROJECT = "ml-platform"
MAX_ERRORS = 100

Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Problem:
    severity: Literal["error", "warning"]
    path: Path
    message: str
    fix: str
    value: object = field(default=None, compare=False)
    follows_from: Path = ()
    """Another setting whose being unreadable would explain this problem."""

    def __post_init__(self) -> None:
        # Problems are printed in CI's logs and posted in pull requests.
        if "secretEnv" in self.path or any(True for _ in paths_of_tokens(self.value)):
            object.__setattr__(self, "value", None)

    def __str__(self) -> str:
        shown = "" if self.value is None else f" = {_abridged(self.value)}"
        lines = (f"{self.severity}: {dotted(self.path)}{shown}", f"  {self.message}", f"  Fix: {self.fix}")
        return "\n".join(map(printable, lines))


class Problems(list[Problem]):
    def error(self, path: Path, message: str, fix: str, value: object = None, follows_from: Path = ()) -> None:
        self.add(Problem("error", path, message, fix, value, follows_from))

    def add(self, error: Problem) -> None:
        """Raises TooManyProblemsError rather than go on for ever."""
        if error in self:
            return
        if len(self.errors) == MAX_ERRORS:
            self.append(Problem("error", (), f"Checking stopped after {MAX_ERRORS} errors.", "mend these first."))
            raise TooManyProblemsError(self)
        self.append(error)

    def warn(self, path: Path, message: str, fix: str, value: object = None) -> None:
        self.append(Problem("warning", path, message, fix, value))

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self if problem.severity == "error"]


class InvalidStackError(Exception):
    """The stack cannot be deployed. Its text lists every error."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = Problems(problems)
        super().__init__("\n\n".join(map(str, self.problems.errors)))


class TooManyProblemsError(InvalidStackError):
    """Checking was given up part of the way."""


class BadValueError(ValueError):
    """Raised by a validator, which knows the fix but not the path."""

    def __init__(self, message: str, fix: str) -> None:
        super().__init__(message)
        self.fix = fix


def dotted(path: Path) -> str:
    """The path as `pulumi config set --path` takes it."""
    if not path:
        return "the file"
    text = str(path[0]) if ":" in str(path[0]) else f"{PROJECT}:{path[0]}"
    for step in path[1:]:
        text += f"[{json.dumps(step)}]" if isinstance(step, int) or "." in step else f".{step}"
    return text


def printable(text: str) -> str:
    """A key in a stack file can hold anything, a terminal's escape codes too."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text[:2000])


def choose(word: object, choices: Iterable[str]) -> str:
    """A fix for a name that is not among `choices`."""
    known = {choice.lower(): choice for choice in sorted(choices)}
    if close := difflib.get_close_matches(str(word)[:100].lower(), known, n=1):
        return f"did you mean `{known[close[0]]}`?"
    return f"use one of: {', '.join(known.values())}." if 0 < len(known) <= 25 else "remove it."


def _abridged(value: object) -> str:
    text = json.dumps(value, default=str, ensure_ascii=False)
    return text if len(text) <= 100 else f"{text[:97]}..."
