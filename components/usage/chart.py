"""Lays out the chart of cost over time. The page's template draws it, as SVG."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from .lines import KIND_TITLES
from .period import DAY, Period
from .reading import Kind, Usage

TEAM_COLORS = ("#2563a8", "#1a9a86", "#7d56b8", "#d0527a", "#5aa9e0", "#6f8f2a")
OTHER_TEAMS_COLOR = "#44566b"
KIND_COLORS = {Kind.IDLE: "#efa73a", Kind.RESERVATION: "#b8641c", Kind.SYSTEM: "#aab3bf"}
_OTHER_TEAMS = "Other teams"

WIDTH, HEIGHT = 960, 250
LEFT, TOP, BOTTOM = 62, 10, 224
_MOST_DAILY_BARS = 93
_MOST_LABELS = 11
_HALF_A_LABEL = 28


@dataclass(frozen=True)
class Layer:
    """One colour of the bars."""

    title: str
    color: str


@dataclass(frozen=True, kw_only=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    tooltip: str
    color: str = ""


@dataclass(frozen=True, kw_only=True)
class Chart:
    unit: str
    """What one bar stands for: hour, day or month."""
    layers: list[Layer]
    boxes: list[Box]
    gaps: list[Box]
    """The bars that lack a noticeable part of their data."""
    y_labels: list[tuple[float, str]]
    x_labels: list[tuple[float, str]]


def choose_team_layers(teams: Sequence[str]) -> dict[str, Layer]:
    """`teams` is in order of cost. The teams for which there is no colour left share one."""
    return {
        team: Layer(team, TEAM_COLORS[rank]) if rank < len(TEAM_COLORS) else Layer(_OTHER_TEAMS, OTHER_TEAMS_COLOR)
        for rank, team in enumerate(teams)
    }


def lay_out_chart(usage: Usage, team_layers: dict[str, Layer]) -> Chart:
    unit, bars = _build_bars(usage, team_layers)
    kind_layers = [Layer(KIND_TITLES[kind], color) for kind, color in KIND_COLORS.items()]
    layers = [
        layer
        for layer in dict.fromkeys([*team_layers.values(), *kind_layers])
        if any(costs.get(layer) for costs in bars.values())
    ]
    tallest = max(sum(costs.values()) for costs in bars.values())
    step = _choose_step(tallest)
    steps = max(math.ceil(tallest / step), 1)
    pixels_per_usd = (BOTTOM - TOP) / (steps * step)
    slot = (WIDTH - LEFT) / len(bars)
    bar_width = min(0.78 * slot, 64)
    label_every = 1 if unit == "month" and len(bars) <= 14 else math.ceil(len(bars) / _MOST_LABELS)

    boxes, gaps, x_labels = [], [], []
    for index, (span, costs) in enumerate(bars.items()):
        middle = LEFT + (index + 0.5) * slot
        label = _label_bar(span.start, unit)
        if index % label_every == 0 and middle < WIDTH - _HALF_A_LABEL:
            x_labels.append((middle, label))
        if (missing := _measure_missing_share(span, usage.gaps)) >= 0.01:
            tooltip = f"{label}: no data for {missing:.0%} of the {unit}"
            gaps.append(Box(x=middle - slot / 2, y=TOP, width=slot, height=BOTTOM - TOP, tooltip=tooltip))
        y = float(BOTTOM)
        for layer in layers:
            if usd := costs.get(layer):
                height = usd * pixels_per_usd
                y -= height
                tooltip = f"{label}, {layer.title}: ${usd:,.2f}"
                x = middle - bar_width / 2
                boxes.append(Box(x=x, y=y, width=bar_width, height=height, tooltip=tooltip, color=layer.color))

    decimals = 0 if step >= 1 else 2
    y_labels = [(BOTTOM - n * step * pixels_per_usd, f"${n * step:,.{decimals}f}") for n in range(steps + 1)]
    return Chart(unit=unit, layers=layers, boxes=boxes, gaps=gaps, y_labels=y_labels, x_labels=x_labels)


def _build_bars(usage: Usage, team_layers: dict[str, Layer]) -> tuple[str, dict[Period, dict[Layer, float]]]:
    parts = list(usage.usd_over_time)
    if usage.period.length > _MOST_DAILY_BARS * DAY:
        unit = "month"
        months: dict[tuple[int, int], list[Period]] = defaultdict(list)
        for part in parts:
            months[part.start.year, part.start.month].append(part)
        parts_of_bars = list(months.values())
    else:
        unit = "hour" if usage.period.is_short else "day"
        parts_of_bars = [[part] for part in parts]

    bars = {}
    for parts_of_bar in parts_of_bars:
        costs: dict[Layer, float] = defaultdict(float)
        for part in parts_of_bar:
            for (kind, namespace), usd in usage.usd_over_time[part].items():
                if kind is Kind.JOBS:
                    costs[team_layers[usage.team_names[namespace]]] += usd
                else:
                    costs[Layer(KIND_TITLES[kind], KIND_COLORS[kind])] += usd
        bars[Period(parts_of_bar[0].start, parts_of_bar[-1].end)] = costs
    return unit, bars


def _choose_step(tallest: float) -> float:
    """A round number of dollars between two grid lines, such that there are at most five steps."""
    least = max(tallest / 5, 0.01)
    power: float = 10 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)


def _label_bar(start: datetime, unit: str) -> str:
    return {"hour": f"{start:%H}:00", "day": f"{start:%b} {start.day}", "month": f"{start:%b %Y}"}[unit]


def _measure_missing_share(span: Period, gaps: list[Period]) -> float:
    overlaps = (min(span.end, gap.end) - max(span.start, gap.start) for gap in gaps)
    return sum(max(overlap / span.length, 0) for overlap in overlaps)
