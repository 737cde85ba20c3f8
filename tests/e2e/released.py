"""Deploys with the code of the last release, taken from git."""

import io
import shutil
import subprocess
import tarfile

import pytest
import yaml

from sandbox.state import CHECKOUT

COMMIT = "2479951"


def archive():
    command = ["git", "archive", "--prefix=ml_platform/", f"{COMMIT}:components"]
    done = subprocess.run(command, cwd=CHECKOUT, capture_output=True)
    if done.returncode:
        pytest.skip(f"This checkout does not have the commit {COMMIT}: {done.stderr.decode()}")
    return done.stdout


def up(stack, release):
    """Python looks in the project's folder first, so a package there wins over the installed one."""
    project = stack.sandbox.project
    with tarfile.open(fileobj=io.BytesIO(release)) as files:
        files.extractall(project, filter="data")
    file = project / f"Pulumi.{stack.name}.yaml"
    content = yaml.safe_load(file.read_text())
    del content["config"]["ml-platform:clearml"]["agents"]["kubectlMirror"]
    file.write_text(yaml.safe_dump(content))
    main = project / "__main__.py"
    main.unlink()
    shutil.copy(CHECKOUT / "__main__.py", main)
    try:
        return stack.up("--skip-preview")
    finally:
        shutil.rmtree(project / "ml_platform")
