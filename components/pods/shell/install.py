"""Installs Python packages into the home folder, where the next shell finds them."""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from .names import SERVER_PACKAGES

PIP_INSTALL = (sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-cache-dir")
PIP_VARIABLES = {"PIP_BREAK_SYSTEM_PACKAGES": "1", "PIP_ROOT_USER_ACTION": "ignore"}


def install_server_packages(temporary_folder: Path) -> Path:
    """Returns a folder of their own, so that nothing which the user installs can break the way into the shell."""
    # The next shell may have another image, and compiled packages suit only one Python and a new enough C library.
    built_for = SERVER_PACKAGES, sysconfig.get_config_var("SOABI"), platform.libc_ver()
    version = hashlib.sha256(repr(built_for).encode()).hexdigest()[:12]
    kept = Path.home() / ".cache" / "ml-platform" / f"shell-{version}"
    if kept.exists():
        return kept
    print("Installing the shell's server. Your later shells will reuse it.")
    command = [*PIP_INSTALL, "--no-warn-conflicts", "--no-user", f"--target={temporary_folder}", *SERVER_PACKAGES]
    if subprocess.call(command, env=os.environ | PIP_VARIABLES):
        sys.exit("pip could not install the shell's server. Its reason is above.")
    draft = kept.with_suffix(".draft")
    try:
        shutil.copytree(temporary_folder, draft, dirs_exist_ok=True)
        draft.rename(kept)
    except OSError:
        # The home folder is full, and the user needs a shell to make room.
        shutil.rmtree(draft, ignore_errors=True)
    return temporary_folder
