"""Installs Python packages into the home folder, where the next shell finds them."""

import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from .names import SERVER_PACKAGES

PIP_INSTALL = (sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-cache-dir")
PIP_VARIABLES = {"PIP_BREAK_SYSTEM_PACKAGES": "1", "PIP_ROOT_USER_ACTION": "ignore"}


def install_server_packages(spare_folder: Path) -> Path:
    """Returns a folder of their own, so that nothing which the user installs can break the way into the shell."""
    version = hashlib.sha256(repr((SERVER_PACKAGES, sysconfig.get_config_var("SOABI"))).encode()).hexdigest()[:12]
    kept = Path.home() / ".cache" / "ml-platform" / f"shell-{version}"
    if kept.exists():
        return kept
    print("Installing the shell's server. Only the first shell has to.")
    command = [*PIP_INSTALL, "--no-warn-conflicts", "--no-user", f"--target={spare_folder}", *SERVER_PACKAGES]
    if subprocess.call(command, env=os.environ | PIP_VARIABLES):
        sys.exit("pip could not install the shell's server. Its reason is above.")
    draft = kept.with_suffix(".draft")
    try:
        shutil.copytree(spare_folder, draft, dirs_exist_ok=True)
        draft.rename(kept)
    except OSError:
        # The home folder is full, and the user needs a shell to make room.
        shutil.rmtree(draft, ignore_errors=True)
    return spare_folder
