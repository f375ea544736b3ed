"""The table, the icon array and the tree of natural frequencies."""

import math
from itertools import count

import numpy as np

from pycore.charts.chart import Chart
from pycore.charts.marks import Axis, Line, Mark, Panel, Rects, Text
from pycore.inference.frequencies import Frequencies
from pycore.language import format_count, format_percent, say
from pycore.tables.table import Table

MOST_ICONS = 1000
# The positives are neighbours, and have the two colours that are easiest to tell apart.
COLORS = {"false_negatives": "purple", "true_positives": "blue", "false_positives": "orange", "true_negatives": "muted"}


def table(counts: Frequencies) -> Table:
    names, positives, negatives = zip(*_groups(counts), strict=True)
    total = say("pmf.total")
    columns = {
        "": list(names),
        say("diagnostic.positive"): list(positives),
        say("diagnostic.negative"): list(negatives),
        total: [positive + negative for positive, negative in zip(positives, negatives, strict=True)],
    }
    notes = [_verdict(counts)]
    if any(count != int(count) for count in positives + negatives):
        notes.append(say("diagnostic.fractional"))
    footer = [total, counts.positives, counts.negatives, counts.population]
    return Table(columns, footer=footer, notes=notes, digits=len(str(counts.population)) + 2)


def plot_icons(counts: Frequencies, title: str) -> Chart:
    round_numbers = (digit * 10**power for power in count() for digit in (1, 2, 5))
    per_icon = next(size for size in round_numbers if counts.population <= size * MOST_ICONS)
    total = math.ceil(counts.population / per_icon)
    across = min(total, 10) if total <= 100 else 20 if total <= 300 else 40
    down = math.ceil(total / across)
    edges = np.cumsum([0, *(float(getattr(counts, cell)) for cell in COLORS)]) / per_icon
    squares = np.arange(total)
    row, column = np.divmod(squares, across)
    marks: list[Mark] = []
    for (cell, color), start, stop in zip(COLORS.items(), edges, edges[1:], strict=False):
        # Groups may share a square, so that a rare one still shows, at its true size.
        left, right = np.clip(start - squares, 0, 1), np.clip(stop - squares, 0, 1)
        sides = np.array([column + 0.1 + 0.8 * left, column + 0.1 + 0.8 * right, -row - 0.9, -row - 0.1])
        opacity = 0.3 if color == "muted" else 1
        marks.append(
            Rects(*sides[:, right > left + 1e-9], color=color, label=_cell_label(counts, cell), opacity=opacity)
        )
    scale = say("diagnostic.icon_scale", count=per_icon) if per_icon > 1 else say("diagnostic.icon_each")
    x, y = Axis(limits=(0, across), hidden=True), Axis(limits=(-down, 0), hidden=True)
    heading = f"{title} ({scale[0].lower()}{scale[1:]})" if title else scale
    return Chart(Panel(tuple(marks), x, y, heading, _summary(counts), aspect=down / across))


def plot_tree(counts: Frequencies, title: str) -> Chart:
    """Four leaves of a quarter of the width each: short words, so that they fit on a phone."""
    marks = _node(2, 2, format_count(counts.population), say("pmf.total"), "muted", 1.5)
    leaves = iter(["true_positives", "false_negatives", "false_positives", "true_negatives"])
    for middle, (name, positives, negatives) in zip((1, 3), _groups(counts), strict=True):
        group = positives + negatives
        marks += _branch(2, middle, 2, group, counts.population)
        marks += _node(middle, 1, format_count(group), name, "muted", 1.9)
        for x, size, result in ((middle - 0.5, positives, "positives"), (middle + 0.5, negatives, "negatives")):
            marks += _branch(middle, x, 1, size, group)
            marks += _node(x, 0, format_count(size), say(f"diagnostic.{result}"), COLORS[next(leaves)], 0.92)
    x_axis, y_axis = Axis(limits=(0, 4), hidden=True), Axis(limits=(-0.3, 2.3), hidden=True)
    return Chart(Panel(tuple(marks), x_axis, y_axis, title, _summary(counts), aspect=0.75))


def _node(x: float, y: float, size: str, name: str, color: str, width: float) -> list[Mark]:
    box = Rects(
        x - width / 2, x + width / 2, y - 0.25, y + 0.25, color=color, opacity=0.18 if color == "muted" else 0.3
    )
    return [box, Text([x], [y], [f"{name}\n{size}"], color="ink")]


def _branch(start: float, end: float, top: float, part: float, whole: float) -> list[Mark]:
    line = Line([start, end], [top - 0.25, top - 0.75], color="muted")
    if not whole:
        return [line]
    x = (start + end) / 2 + (end - start) * 0.22
    return [
        line,
        Text([x], [top - 0.44], [format_percent(part / whole)], "start" if end > start else "end", color="ink"),
    ]


def _cell_label(counts: Frequencies, cell: str) -> str:
    return f"{say(f'diagnostic.{cell}')}: {format_count(getattr(counts, cell))}"


def _summary(counts: Frequencies) -> str:
    return " ".join([*(f"{_cell_label(counts, cell)}." for cell in COLORS), _verdict(counts)])


def _groups(counts: Frequencies) -> list[tuple[str, float, float]]:
    """With the condition and without: the name, the positives and the negatives."""
    ill, well = counts.names or (say("diagnostic.with_condition"), say("diagnostic.without_condition"))
    return [(ill, counts.true_positives, counts.false_negatives), (well, counts.false_positives, counts.true_negatives)]


def _verdict(counts: Frequencies) -> str:
    if not counts.positives:
        return say("diagnostic.no_positives")
    percent = format_percent(counts.true_positives / counts.positives)
    figures = {"positives": format_count(counts.positives), "true": format_count(counts.true_positives)}
    return say("diagnostic.verdict", percent=percent, **figures)
