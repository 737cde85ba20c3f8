"""Lays out a table as lines of text. Each row stays on one line, so that `grep` finds all of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len, set_cell_size

from ..config.problems import printable

GAP = "  "
# One very long name should not push every row's other cells far to the right.
_WIDEST_PADDING = 50


@dataclass(frozen=True)
class Column:
    heading: str
    is_number: bool = False
    shrinks_to: int | None = None
    """The least width to which a narrow terminal may cut the column's cells. None if they are never cut."""


def format_table(columns: Sequence[Column], rows: Sequence[Sequence[str]], *, width: int | None) -> list[str]:
    """The first line has the headings. With no `width`, nothing is cut. Control characters are escaped."""
    lines = [[column.heading for column in columns], *([printable(cell) for cell in row] for row in rows)]
    widths = [max(map(cell_len, cells)) for cells in zip(*lines, strict=True)]
    if width is None:
        widths = [min(column_width, _WIDEST_PADDING) for column_width in widths]
    else:
        widths = _shrink(columns, widths, total=width - len(GAP) * (len(columns) - 1))
        lines = [list(map(_cut, line, widths)) for line in lines]
    return [GAP.join(map(_pad, line, widths, columns)).rstrip() for line in lines]


def _shrink(columns: Sequence[Column], widths: list[int], *, total: int) -> list[int]:
    """Takes one character at a time from the column that is furthest above its least width."""
    widths = list(widths)
    while sum(widths) > total:
        excess = [width - (column.shrinks_to or width) for column, width in zip(columns, widths, strict=True)]
        if max(excess) <= 0:
            break
        widths[excess.index(max(excess))] -= 1
    return widths


def _cut(cell: str, width: int) -> str:
    return cell if cell_len(cell) <= width else f"{set_cell_size(cell, width - 1)}…"


def _pad(cell: str, width: int, column: Column) -> str:
    padding = " " * (width - cell_len(cell))
    return padding + cell if column.is_number else cell + padding
