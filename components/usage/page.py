"""Writes a report as one HTML page, which has no script and loads no other file."""

from importlib import resources

import jinja2

from . import chart, figures
from .formats import describe_scope
from .lines import COLUMNS_BY, add_up, build_lines
from .notes import list_notes, list_warnings
from .reading import Kind, Usage

_MOST_JOBS = 10


def format_page(usage: Usage) -> str:
    """The page has a section for each value of `--by`."""
    lines = {by: build_lines(usage, by) for by in COLUMNS_BY}
    of_jobs = {by: [line for line in lines[by] if line.is_of_jobs] for by in COLUMNS_BY}
    team_layers = chart.choose_team_layers([line.subject.team for line in of_jobs["team"]])

    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {
        "cents": figures.format_cents,
        "duration": figures.format_duration,
        "hours": figures.format_hours,
        "percent": figures.format_percent,
    }
    template = environment.from_string(resources.files(__package__).joinpath("page.html").read_text("utf-8"))
    return template.render(
        scope=describe_scope(usage),
        usage=usage,
        total=add_up(lines["team"]),
        unused=add_up([line for line in lines["team"] if line.subject.kind in (Kind.IDLE, Kind.RESERVATION)]),
        not_of_jobs=[line for line in lines["team"] if not line.is_of_jobs],
        teams=of_jobs["team"],
        people=of_jobs["person"],
        groups=of_jobs["group"],
        jobs=of_jobs["job"][:_MOST_JOBS],
        team_layers=team_layers,
        kind_colors=chart.KIND_COLORS,
        chart=chart.lay_out_chart(usage, team_layers),
        frame=chart,
        warnings=list_warnings(usage),
        notes=list_notes(usage),
    )
