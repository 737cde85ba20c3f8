"""Loads the generated files beside this one. `make catalog` writes them."""

import json
from functools import cache
from pathlib import Path
from typing import Any


@cache
def _document(name: str) -> dict[str, Any]:
    document: dict[str, Any] = json.loads(Path(__file__).with_name(f"{name}.json").read_bytes())
    return document


def entries(name: str) -> dict[str, Any]:
    found: dict[str, Any] = _document(name)["entries"]
    return found


def date_of(name: str) -> str:
    return str(_document(name)["date"])
