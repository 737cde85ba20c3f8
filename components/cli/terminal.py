"""Colour for a terminal, and none for a pipe."""

import os
import sys

BOLD, RED, YELLOW = "1", "1;31", "1;33"


def styled(text: str, style: str) -> str:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not sys.stdout.isatty()
    return text if plain else f"\x1b[{style}m{text}\x1b[0m"
