"""Writes a report as a table, as CSV or as JSON."""

import csv
import io
import json
import textwrap

from ..config.problems import printable
from ..config.values import Json
from .figures import NO_FIGURE, format_cents, format_hours, format_percent
from .lines import COLUMNS_BY, Line, add_up, build_lines
from .notes import list_notes, list_warnings
from .reading import Usage

_FIGURE_HEADINGS = ("GPU-HOURS", "OWN", "BORROWED", "USED", "BUSY", "JOBS", "HOURS WAITED", "COST")
_NOTE_WIDTH = 110
# A spreadsheet runs a cell that starts with one of these as a formula.
_FORMULA_STARTS = ("=", "+", "-", "@")


def format_table(usage: Usage, by: str) -> str:
    columns = COLUMNS_BY[by]
    lines = build_lines(usage, by)
    blanks = [""] * (len(columns) - 1)
    rows = [[*(column.upper() for column in columns), *_FIGURE_HEADINGS]]
    for line in lines:
        names = [*map(line.subject.describe, columns)] if line.is_of_jobs else [line.subject.title, *blanks]
        rows.append([*names, *_format_figures(line)])
    rows.append(["Total", *blanks, *_format_figures(add_up(lines))])

    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    table = []
    for row in rows:
        names = [cell.ljust(width) for cell, width in zip(row[: len(columns)], widths, strict=False)]
        figures = [cell.rjust(width) for cell, width in zip(row[len(columns) :], widths[len(columns) :], strict=True)]
        table.append("  ".join([*names, *figures]))
    return "\n".join([f"{describe_scope(usage)}, {usage.period}", "", *table, "", format_remarks(usage)])


def describe_scope(usage: Usage) -> str:
    labs = ", ".join(sorted(usage.labs))
    return printable(f"Team {usage.team} of {labs}" if usage.team else labs)


def format_remarks(usage: Usage) -> str:
    """The warnings and the notes, as lines of text."""
    remarks = [*(f"Warning: {warning}" for warning in list_warnings(usage)), *list_notes(usage)]
    wrapper = textwrap.TextWrapper(_NOTE_WIDTH, subsequent_indent="  ", break_on_hyphens=False)
    return "".join(f"{wrapper.fill(remark)}\n" for remark in remarks)


def _format_figures(line: Line) -> list[str]:
    hours = (line.gpu_hours, line.own_gpu_hours, line.borrowed_gpu_hours, line.used_gpu_hours)
    return [
        *map(format_hours, hours),
        format_percent(line.utilization),
        NO_FIGURE if line.jobs is None else f"{line.jobs:,}",
        format_hours(line.waiting_hours),
        format_cents(line.cents),
    ]


def format_csv(usage: Usage, by: str) -> str:
    """Has no row for the total, so that a spreadsheet can add up a column."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    lines = build_lines(usage, by)
    writer.writerow(_to_record(add_up([])))
    for line in lines:
        writer.writerow(_to_cell(value) for value in _to_record(line).values())
    return text.getvalue()


def _to_cell(value: str | float | None) -> str | float | None:
    if isinstance(value, float):
        return f"{value:.6f}"
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def format_json(usage: Usage, by: str) -> str:
    lines = build_lines(usage, by)
    report = {
        "labs": sorted(usage.labs),
        "team": usage.team,
        "from": usage.period.start.isoformat(),
        "to": usage.period.end.isoformat(),
        "by": by,
        "lines": [_to_record(line) for line in lines],
        "total": _list_figures(add_up(lines)),
        "nodesUsd": None if usage.team else round(usage.nodes_usd, 6),
        "gaps": [{"from": gap.start.isoformat(), "to": gap.end.isoformat()} for gap in usage.gaps],
        "warnings": list_warnings(usage),
        "notes": list_notes(usage),
    }
    return json.dumps(report, indent=2) + "\n"


def _to_record(line: Line) -> Json:
    return {column: str(text) or None for column, text in line.subject._asdict().items()} | _list_figures(line)


def _list_figures(line: Line) -> Json:
    figures = {
        "gpuHours": line.gpu_hours,
        "ownGpuHours": line.own_gpu_hours,
        "borrowedGpuHours": line.borrowed_gpu_hours,
        "usedGpuHours": line.used_gpu_hours,
        "utilization": line.utilization,
        "jobs": line.jobs,
        "waitingHours": line.waiting_hours,
        "usd": float(line.amounts.usd),
    }
    return {name: None if figure is None else round(figure, 6) for name, figure in figures.items()}
