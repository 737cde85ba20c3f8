"""Which of a folder's files are uploaded."""

import io
import os
import subprocess
import tarfile

import pytest

from ml_platform.errors import UsageError
from ml_platform.jobs import code


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    (tmp_path / "project").mkdir()
    return tmp_path / "project"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def git(folder, *arguments):
    subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True)


def uploaded(folder, *excluded):
    with tarfile.open(fileobj=io.BytesIO(code.pack(code.list_files(folder, excluded)))) as archive:
        return {entry.name: entry for entry in archive}


@pytest.mark.parametrize("is_repository", [True, False])
def test_every_ignore_file_counts_and_environments_are_left_out(folder, is_repository):
    ignores = {
        ".gitignore": "\ufeff*.pt\r\n!keep.pt\r\n",
        "src/.gitignore": "/local.py",
        "../.config/git/ignore": ".env",
    }
    left_out = ["a.pt", "src/local.py", ".env", "venv/pyvenv.cfg", "venv/lib/x.py", "src/__pycache__/a.pyc", "big/x"]
    kept = ["keep.pt", "local.py", "src/naïve name.py", "venv-notes.txt"]
    write(folder, ignores | dict.fromkeys(left_out + kept, ""))
    if is_repository:
        git(folder, "init")
    assert set(uploaded(folder, "big")) == {".gitignore", "src/.gitignore", *kept}


def test_a_repository_gives_its_tracked_files_as_they_are_on_disk_and_its_inner_repositories(folder):
    names = ["part/data/loader.py", "part/data/set", "part/deleted.py", "part/inner/a.py", "other.py"]
    write(folder, {".gitignore": "data/"} | dict.fromkeys(names, ""))
    git(folder, "init")
    git(folder, "add", "--force", "part/data/loader.py", "part/deleted.py")
    git(folder / "part/inner", "init")
    (folder / "part/deleted.py").unlink()
    assert set(uploaded(folder / "part")) == {"data/loader.py", "inner/a.py"}


def test_a_folder_that_its_repository_ignores_is_still_uploaded(folder):
    write(folder, {".gitignore": "scratch/", "scratch/try.py": ""})
    git(folder, "init")
    assert set(uploaded(folder / "scratch")) == {"try.py"}


def test_a_link_is_not_followed_and_a_script_stays_executable(folder):
    write(folder, {"../.ssh/key": "private", "run.sh": ""})
    (folder / "keys").symlink_to(folder.parent / ".ssh")
    (folder / "run.sh").chmod(0o755)
    found = uploaded(folder)
    assert (set(found), found["keys"].issym(), found["run.sh"].mode) == ({"keys", "run.sh"}, True, 0o755)


def test_the_home_folder_and_those_above_it_are_refused(folder):
    for private in (folder.parent, folder.parent.parent):
        with pytest.raises(UsageError, match="private files"):
            code.list_files(private, ())


def test_a_huge_folder_is_refused_unread_with_its_largest_files_first(folder):
    write(folder, dict.fromkeys(["data.bin", "model.pt", "train.py"], ""))
    os.truncate(folder / "model.pt", 2**40)
    os.truncate(folder / "data.bin", 2**30)
    with pytest.raises(UsageError, match=r"(?s)model\.pt.*1024\.0 MiB  data\.bin.*\.gitignore"):
        uploaded(folder)


def test_the_limit_is_on_the_compressed_size(folder):
    (folder / "plain").write_bytes(bytes(2 * code.MAX_ARCHIVE_BYTES))
    assert set(uploaded(folder)) == {"plain"}
    (folder / "noise").write_bytes(os.urandom(code.MAX_ARCHIVE_BYTES + 2**20))
    with pytest.raises(UsageError, match=r"(?s)10 MiB when compressed.*noise"):
        uploaded(folder)
