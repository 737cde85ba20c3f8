"""Starts a project that depends on this package."""

import errno
import json
import os
import shlex
from importlib.metadata import distribution
from pathlib import Path

from ..config.problems import PROJECT

TEMPLATE = Path(__file__).with_name("template")
SCHEMA = Path(__file__).parent.parent / "catalog" / "stack.schema.json"
# Packaging leaves out names that start with a dot, and would take __main__.py for part of this package.
_NAMES = {"github": ".github", "gitignore.in": ".gitignore", "main.py.in": "__main__.py"}


def init(folder: Path) -> str:
    """Writes nothing if any of the files exists. Returns what to do next."""
    files = {folder / name: content for name, content in _files().items()}
    # A repository that was just made often has one.
    if (folder / ".gitignore").exists():
        del files[folder / ".gitignore"]
    for path in filter(os.path.lexists, files):
        raise FileExistsError(errno.EEXIST, "It exists already, so nothing was written", str(path))
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    steps = [
        *([f"cd {shlex.quote(str(folder))}"] if folder != Path() else []),
        "python3 -m venv .venv && .venv/bin/pip install -r requirements.txt",
        ".venv/bin/ml-platform check Pulumi.dev.yaml",
        "pulumi stack init dev && pulumi up",
    ]
    return "\n  ".join([f"Wrote {len(files)} files. Edit Pulumi.dev.yaml, then:", *steps])


def _files() -> dict[Path, bytes]:
    files = {Path(SCHEMA.name): SCHEMA.read_bytes(), Path("requirements.txt"): f"{_requirement()}\n".encode()}
    for source in filter(Path.is_file, sorted(TEMPLATE.rglob("*"))):
        first, *rest = source.relative_to(TEMPLATE).parts
        files[Path(_NAMES.get(first, first), *rest)] = source.read_bytes()
    return files


def _requirement() -> str:
    """This very version, from where it was installed: the bare name could be a stranger's on a public index."""
    installed = distribution(PROJECT)
    if not (recorded := installed.read_text("direct_url.json")):
        return f"{PROJECT}=={installed.version}"
    origin = json.loads(recorded)
    url = origin["url"]
    if vcs := origin.get("vcs_info"):
        # pip 23.2 refuses a repository's URL that has no host.
        if url.startswith("file:///"):
            url = f"file://localhost{url.removeprefix('file://')}"
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    if subdirectory := origin.get("subdirectory"):
        url += f"#subdirectory={subdirectory}"
    return f"{PROJECT} @ {url}"
