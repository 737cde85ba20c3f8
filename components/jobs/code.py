"""Packs the code in a folder into the archive that a job's pod unpacks."""

import io
import os
import subprocess
import tarfile
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..config.problems import printable
from ..config.quantity import MI
from ..errors import PlatformError, UsageError

# The archive is stored in the cluster's own database, which every team shares.
MAX_ARCHIVE_BYTES = 10 * MI
_MAX_FOLDER_BYTES = 100 * MI
_MAX_FILES = 20_000
_LISTING_SECONDS = 30
_FILES_IN_MESSAGE = 5
_HOW_TO_SHRINK = (
    "Leave files out with .gitignore or --exclude PATTERN, or upload nothing with --no-code. "
    "Keep data in your team's bucket or on a shared filesystem."
)


def list_files(folder: Path, excluded: Sequence[str]) -> dict[str, Path]:
    """The files to upload, by their names in the archive."""
    if Path.home().resolve().is_relative_to(folder.resolve()):
        raise UsageError(
            f"{folder} has your private files, such as your keys, so it is not uploaded. "
            "Change to the folder of your code, or add --no-code."
        )
    names = _list_with_git(folder, excluded)
    # Before Python 3.13, a virtual environment has no .gitignore of its own.
    environments = tuple(name.removesuffix("pyvenv.cfg") for name in names if name.endswith("/pyvenv.cfg"))
    files = {}
    for name in names:
        path = folder / name
        if name.startswith(environments):
            continue
        if path.is_symlink() or path.is_file():
            files[name] = path
        elif (path / ".git").exists():
            # git lists a submodule, or any other repository inside the folder, as one entry.
            files |= {f"{name.rstrip('/')}/{inner}": file for inner, file in list_files(path, excluded).items()}
    return files


def pack(files: Mapping[str, Path]) -> bytes:
    """A gzipped tar archive. A symbolic link stays a link, so nothing outside the folder is uploaded."""
    if len(files) > _MAX_FILES:
        raise _too_large(f"The folder has {len(files)} files, and the limit is {_MAX_FILES}.", files)
    if sum(path.lstat().st_size for path in files.values()) > _MAX_FOLDER_BYTES:
        raise _too_large(f"The folder has more than {_MAX_FOLDER_BYTES // MI} MiB of files.", files)
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz", compresslevel=6) as archive:
        for name, path in files.items():
            archive.add(path, name, filter=_without_owner)
            if buffer.tell() > MAX_ARCHIVE_BYTES:
                raise _too_large(f"The folder is more than {MAX_ARCHIVE_BYTES // MI} MiB when compressed.", files)
    return buffer.getvalue()


def _without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    return entry


def _list_with_git(folder: Path, excluded: Sequence[str]) -> list[str]:
    """git alone reads every kind of ignore file right. A folder that is in no repository gets an empty one."""
    pathspecs = [".", *(f":(exclude){pattern}" for pattern in excluded)]
    options = ["-z", "--cached", "--others", "--exclude-standard", "--exclude=__pycache__", "--", *pathspecs]
    # The exit code is 0 if a repository ignores the whole folder, and 128 if the folder is in no repository.
    if _run_git(folder, "check-ignore", "--quiet", ".").returncode == 1:
        listed = _run_git(folder, "ls-files", *options)
    else:
        with tempfile.TemporaryDirectory() as empty:
            _run_git(folder, "init", "--quiet", "--bare", empty)
            listed = _run_git(folder, f"--git-dir={empty}", "--work-tree=.", "ls-files", *options)
    if listed.returncode:
        raise PlatformError(f"git could not list the files in {folder}: {os.fsdecode(listed.stderr).strip()}")
    return sorted({os.fsdecode(name) for name in listed.stdout.split(b"\0") if name})


def _run_git(folder: Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(["git", *arguments], cwd=folder, capture_output=True, timeout=_LISTING_SECONDS)
    except FileNotFoundError:
        raise PlatformError("git is not on PATH. Install git, which decides what .gitignore leaves out.") from None
    except subprocess.TimeoutExpired:
        raise UsageError(f"{folder} has too many files to list in {_LISTING_SECONDS} s. {_HOW_TO_SHRINK}") from None


def _too_large(reason: str, files: Mapping[str, Path]) -> UsageError:
    sizes = sorted(((path.lstat().st_size, name) for name, path in files.items()), reverse=True)
    largest = [f"  {size / MI:8.1f} MiB  {printable(name)}" for size, name in sizes[:_FILES_IN_MESSAGE]]
    return UsageError("\n".join([f"{reason} The largest files are:", *largest, _HOW_TO_SHRINK]))
