"""Text from a stack file, made safe for Markdown. It reads well in a terminal too."""

from collections.abc import Iterable

from ..config.problems import printable


def code(*texts: object) -> str:
    """Code spans, in which nothing from a stack file can be markup or a mention."""
    return ", ".join(f"`{printable(str(text)).replace('`', chr(39))}`" for text in texts)


def some(names: Iterable[str], most: int = 10) -> str:
    ordered = sorted(names)
    return code(*ordered[:most]) + (f" and {len(ordered) - most} more" if len(ordered) > most else "")
