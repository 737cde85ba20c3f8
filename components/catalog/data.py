"""Loads the generated files beside this one. `make catalog` writes them."""

import json
from functools import cache
from pathlib import Path
from typing import Any


@cache
def entries(name: str) -> dict[str, Any]:
    found: dict[str, Any] = json.loads(Path(__file__).with_name(f"{name}.json").read_bytes())["entries"]
    return found
