"""Charts of plain data: lines, points and bars."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

import numpy as np

from pycore.charts.chart import Chart, OpenLimits
from pycore.charts.colors import PALETTE
from pycore.charts.functions import evaluate
from pycore.charts.groups import Coloring, split
from pycore.charts.inputs import check_choice, check_lengths, numbers, positions
from pycore.charts.marks import Axis, Line, Mark, Panel, Points, Rects
from pycore.language import format_number, say


def plot(
    x: Iterable[Any],
    y: Iterable[Any] | Callable[[Any], Any] | None = None,
    *,
    style: Literal["line", "points", "both"] = "line",
    label: str = "",
    color: Coloring = None,
    dash: Literal["solid", "dashed", "dotted"] | None = None,
    title: str = "",
    xlabel: str = "",
    ylabel: str = "",
    xlim: OpenLimits | None = None,
    ylim: OpenLimits | None = None,
    xlog: bool = False,
    ylog: bool = False,
) -> Chart:
    """Draw y against x as a line, as points or as both. y may be a function; plot(y) counts x from 1.

    Missing values leave a gap. `color` is blue, orange, green, purple, red, ink, muted, prior, likelihood or posterior.
    It may also be a list with the group of each value: each of up to ten groups then gets a colour and a legend entry.

    >>> plot([0, 1, 2, 3], [0, 1, 4, 9], style="both", title="Squares")
    <Chart: Squares | A curve from 0 to 3, highest (9) at 3. ...>
    """
    check_choice("style", style, ("line", "points", "both"))
    check_choice("dash", dash, ("solid", "dashed", "dotted"))
    if y is None:
        heights = numbers("y", x)
        places, ticks = np.arange(1.0, heights.size + 1), None
    else:
        places, ticks = positions("x", x)
        heights = numbers("y", evaluate(y, places) if callable(y) else y)
    check_lengths(x=places, y=heights)
    for name, values, log in (("x", places, xlog), ("y", heights, ylog)):
        if log and ((values < 0).any() or not (values > 0).any()):
            raise ValueError(say("chart.log_positive", name=name))

    marks: list[Mark] = []
    radius, opacity = (3.5, 1.0) if places.size <= 100 else (2.5, 0.6) if places.size <= 2000 else (1.5, 0.4)
    for group in split(color, places.size, label):
        across, up = places[group.rows], heights[group.rows]
        if style != "points":
            marks.append(Line(across, up, dash, color=group.color, label=group.label))
        if style != "line" or across.size == 1:
            marks.append(
                Points(across, up, radius, group.hollow, color=group.color, label=group.label, opacity=opacity)
            )
    panel = Panel(tuple(marks), Axis(xlabel, ticks=ticks, log=xlog), Axis(ylabel, log=ylog), title)
    return Chart(panel).options(xlim=xlim, ylim=ylim)


def scatter(x: Iterable[Any], y: Iterable[Any], **options: Any) -> Chart:
    """Draw one point for each pair, up to 20,000. It takes the options of plot().

    >>> scatter([1, 2, 3], [2.5, 1.5, 4.0], xlabel="dose", ylabel="effect")
    <Chart: effect against dose. Points (3) from 1 to 3; ...>
    """
    return plot(x, y, style="points", **options)


def bars(
    x: Iterable[Any] | Mapping[Any, Any],
    heights: Iterable[Any] | None = None,
    *,
    horizontal: bool = False,
    label: str = "",
    color: Coloring = None,
    title: str = "",
    xlabel: str = "",
    ylabel: str = "",
) -> Chart:
    """Draw one bar for each name or number in x, or in a dictionary. `horizontal=True` suits long names.

    With a group for each bar as `color`, a name may occur once in each of up to five groups.

    >>> bars({"A": 0.40, "B": 0.35, "C": 0.25})
    <Chart: Bars (3) from A to C; the largest (0.4) is at A.>
    """
    from pycore.charts.overlay import with_bars_apart  # Not at the top: `from pycore import *` should be quick.

    if heights is None:
        if not hasattr(x, "items"):
            raise TypeError(say("chart.bars_need_heights"))
        pairs = list(x.items())
        x, heights = [name for name, _ in pairs], [height for _, height in pairs]
    places, ticks = positions("x", x)
    tops = numbers("heights", heights)
    check_lengths(x=places, heights=tops)
    if not np.isfinite(places).all():
        problem = "chart.missing_names" if ticks else "chart.missing"
        raise ValueError(say(problem, name="x", count=int((~np.isfinite(places)).sum())))
    groups = split(color, places.size, label, most=len(PALETTE))
    distinct = np.array(sorted(set(places.tolist())))
    are_shared = distinct.size < places.size
    if (horizontal or (are_shared and len(groups) > 1)) and ticks is None:
        places, ticks = positions("x", [format_number(place, 12) for place in places])
        distinct = np.array(list(ticks or ()))

    half = 0.4 * (np.diff(distinct).min() if distinct.size > 1 else 1)
    marks = []
    for group in groups:
        centres, ends = places[group.rows], tops[group.rows]
        ordered = np.sort(centres)
        for repeated in ordered[1:][ordered[1:] == ordered[:-1]].tolist():
            value = ticks.get(repeated) if ticks else repeated
            raise ValueError(say("chart.repeated", value=repr(value)))
        sides = (0, ends, centres - half, centres + half) if horizontal else (centres - half, centres + half, 0, ends)
        marks.append(Rects(*sides, color=group.color, label=group.label))
    if horizontal:
        downwards = (distinct[-1] + 1.5 * half, distinct[0] - 1.5 * half)
        panel = Panel(tuple(marks), Axis(xlabel), Axis(ylabel, downwards, ticks), title)
    else:
        panel = Panel(tuple(marks), Axis(xlabel, ticks=ticks), Axis(ylabel), title)
    return Chart(with_bars_apart(panel) if are_shared else panel)
