"""Debian's Chromium, driven by Playwright from the tool cache."""

import shutil
import sys
from contextlib import contextmanager

import pytest

from sandbox import tools

PATIENCE_MILLISECONDS = 180_000


def playwright_bin():
    return tools.pypi_venv("playwright", ["playwright==1.65.2"])


def find_chromium():
    found = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    return found or pytest.skip("There is no chromium on PATH.")


@contextmanager
def chromium(https_port):
    """A browser in which port 443 of every *.localhost name is `https_port`, and no other name resolves."""
    program = find_chromium()
    # The environment was made with this same Python. Its packages come last, so they replace none of the project's.
    sys.path.append(str(next(playwright_bin().parent.glob("lib/*/site-packages"))))
    from playwright.sync_api import sync_playwright

    rules = f"MAP *.localhost:443 127.0.0.1:{https_port}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        arguments = ["--no-proxy-server", f"--host-resolver-rules={rules}"]
        yield playwright.chromium.launch(executable_path=program, args=arguments)
