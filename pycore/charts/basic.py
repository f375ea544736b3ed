"""Charts of plain data: lines, points and bars."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

import numpy as np

from pycore.charts.chart import Chart, OpenLimits
from pycore.charts.colors import check_color
from pycore.charts.inputs import check_choice, check_lengths, numbers, positions
from pycore.charts.marks import Axis, Line, Mark, Panel, Points, Rects
from pycore.language import format_number, say


def plot(
    x: Iterable[Any],
    y: Iterable[Any] | Callable[[Any], Any] | None = None,
    *,
    style: Literal["line", "points", "both"] = "line",
    label: str = "",
    color: str | None = None,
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

    >>> plot([0, 1, 2, 3], [0, 1, 4, 9], style="both", title="Squares")
    <Chart: Squares | A curve from 0 to 3, highest (9) at 3. ...>
    """
    check_choice("style", style, ("line", "points", "both"))
    check_choice("dash", dash, ("solid", "dashed", "dotted"))
    check_color(color)
    if y is None:
        heights = numbers("y", x)
        places, ticks = np.arange(1.0, heights.size + 1), None
    else:
        places, ticks = positions("x", x)
        heights = numbers("y", _evaluate(y, places) if callable(y) else y)
    check_lengths(x=places, y=heights)
    for name, values, log in (("x", places, xlog), ("y", heights, ylog)):
        if log and ((values < 0).any() or not (values > 0).any()):
            raise ValueError(say("chart.log_positive", name=name))

    marks: list[Mark] = []
    color = color or "blue"
    if style != "points":
        marks.append(Line(places, heights, dash, color=color, label=label))
    if style != "line" or places.size == 1:
        radius, opacity = (3.5, 1.0) if places.size <= 100 else (2.5, 0.6) if places.size <= 2000 else (1.5, 0.4)
        marks.append(Points(places, heights, radius, color=color, label=label, opacity=opacity))
    panel = Panel(tuple(marks), Axis(xlabel, ticks=ticks, log=xlog), Axis(ylabel, log=ylog), title)
    return Chart(panel).options(xlim=xlim, ylim=ylim)


def _evaluate(function: Callable[[Any], Any], places: Any) -> Any:
    """Calls a function once if it takes arrays, and otherwise value by value."""
    try:
        with np.errstate(all="ignore"):  # Where it is infinite or undefined, the curve has a gap.
            values = function(places.copy())
    except (TypeError, ValueError):
        values = None
    if np.shape(values) == places.shape:
        return values
    are_whole = all(place.is_integer() for place in places.tolist())  # The function may count with them.
    return [function(int(place) if are_whole else place) for place in places.tolist()]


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
    color: str | None = None,
    title: str = "",
    xlabel: str = "",
    ylabel: str = "",
) -> Chart:
    """Draw one bar for each name or number in x, or in a dictionary. `horizontal=True` suits long names.

    >>> bars({"A": 0.40, "B": 0.35, "C": 0.25})
    <Chart: Bars (3) from A to C; the largest (0.4) is at A.>
    """
    check_color(color)
    if heights is None:
        if not hasattr(x, "items"):
            raise TypeError(say("chart.bars_need_heights"))
        pairs = list(x.items())
        x, heights = [name for name, _ in pairs], [height for _, height in pairs]
    places, ticks = positions("x", x)
    tops = numbers("heights", heights)
    check_lengths(x=places, heights=tops)
    if not np.isfinite(places).all():
        raise ValueError(say("chart.missing", name="x", count=int((~np.isfinite(places)).sum())))
    if horizontal and ticks is None:
        places, ticks = positions("x", [format_number(place, 12) for place in places])
    ordered = np.sort(places)
    gaps = np.diff(ordered)
    if not gaps.all():
        repeated = ordered[gaps.argmin()].item()
        raise ValueError(say("chart.repeated", value=repr(ticks.get(repeated) if ticks else repeated)))

    half = 0.4 * (gaps.min() if gaps.size else 1)
    ground = np.zeros_like(tops)
    if horizontal:
        mark = Rects(ground, tops, places - half, places + half, color=color or "blue", label=label)
        downwards = (ordered[-1] + 1.5 * half, ordered[0] - 1.5 * half)
        return Chart(Panel((mark,), Axis(xlabel), Axis(ylabel, downwards, ticks), title))
    mark = Rects(places - half, places + half, ground, tops, color=color or "blue", label=label)
    return Chart(Panel((mark,), Axis(xlabel, ticks=ticks), Axis(ylabel), title))
