"""The stack files that an argument of `diff` names: on disk, or in git."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from ..config.limits import MAX_BYTES
from ..config.reader import head_of

_STACK_FILE = re.compile(r"Pulumi\.[\w.-]+\.yaml")


class RevisionError(Exception):
    pass


@dataclass(frozen=True)
class Pair:
    """One stack's file before and after. None where it does not exist."""

    file: Path
    old: bytes | None
    new: bytes | None


def pairs(old: str, new: str) -> list[Pair]:
    """A file is compared with the other side's file, or with the same path there. Else every stack is compared."""
    before, after = _one_file(old), _one_file(new)
    if before and after:
        return [Pair(after[0], before[1], after[1])]
    if after:
        return [Pair(after[0], _within(old, after[0]), after[1])]
    if before:
        return [Pair(before[0], before[1], _within(new, before[0]))]
    if not (files := sorted({*_stack_files(old), *_stack_files(new)})):
        raise RevisionError(f"There is no Pulumi.STACK.yaml in {old} or {new}.")
    return [Pair(file, _within(old, file), _within(new, file)) for file in files]


def _one_file(argument: str) -> tuple[Path, bytes] | None:
    if (path := Path(argument)).exists():
        return None if path.is_dir() else (path, head_of(path))
    revision, colon, name = argument.partition(":")
    if not colon:
        return None
    # Git takes the path from the repository's root. People often mean it from here.
    content = _blob(f"{_tree(revision, argument)}:{name}") or _blob(f"{_tree(revision, argument)}:./{name}")
    if content is None:
        raise RevisionError(f"{revision} has no file {name}.")
    return Path(name), content


def _stack_files(argument: str) -> list[Path]:
    if Path(argument).is_dir():
        names = [path.name for path in Path(argument).iterdir()]
    else:
        names = (_git("ls-tree", "--name-only", _tree(argument, argument)) or b"").decode().splitlines()
    return [Path(name) for name in names if _STACK_FILE.fullmatch(name)]


def _within(argument: str, file: Path) -> bytes | None:
    if Path(argument).is_dir():
        return head_of(path) if (path := Path(argument, file.name)).is_file() else None
    folder = file.parent if file.parent.is_dir() else Path()
    return _blob(f"{_tree(argument, argument, folder)}:./{file.relative_to(folder).as_posix()}", folder)


def _tree(revision: str, argument: str, folder: Path = Path()) -> str:
    found = _git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{tree}}", folder=folder)
    if found is None:
        raise RevisionError(f"{argument} is neither a file, a folder nor a git revision.")
    return found.decode().strip()


def _blob(name: str, folder: Path = Path()) -> bytes | None:
    content = _git("cat-file", "blob", name, folder=folder)
    return content and content[: MAX_BYTES + 1]


def _git(*arguments: str, folder: Path = Path()) -> bytes | None:
    try:
        result = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=False)
    except FileNotFoundError:
        return None
    return None if result.returncode else result.stdout
