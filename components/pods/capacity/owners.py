"""Reads whose work a job is."""

import re

from .amounts import Json
from .names import OWNER_ANNOTATION

# Anyone who can create a pod can write any text in the annotation. As in the usage reports, only what could be a user
# name is kept.
_USER_NAME = re.compile(r"[A-Za-z0-9][\w.+@-]{0,253}")


def read_owner(manifest: Json) -> str | None:
    """The user name in the annotation of an object or of a pod template."""
    owner: str = manifest.get("metadata", {}).get("annotations", {}).get(OWNER_ANNOTATION, "")
    return owner if _USER_NAME.fullmatch(owner) else None
