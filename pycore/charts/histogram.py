"""How often each value, or each range of values, came up."""

import math
from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral
from typing import Any, Literal

import numpy as np

from pycore.charts.chart import Chart, OpenLimits
from pycore.charts.colors import PALETTE
from pycore.charts.geometry import Floats, fit, round_steps
from pycore.charts.groups import Coloring, split
from pycore.charts.inputs import check_choice, is_numeric, numbers, positions, sequence
from pycore.charts.marks import Axis, Line, Panel, Rects
from pycore.language import say

MAX_BINS = 1000
_MOST_SINGLE_VALUES = 200


def hist(
    draws: Iterable[Any],
    bins: int | Iterable[float] | None = None,
    *,
    scale: Literal["count", "proportion", "density"] | None = None,
    label: str = "",
    color: Coloring = None,
    title: str = "",
    xlabel: str = "",
    xlim: OpenLimits | None = None,
) -> Chart:
    """Draw a histogram. Names, and whole numbers within 200 of each other, get one bar per value.

    `bins` is a number of bars or their edges. Without `scale` the bars show counts, and turn into
    densities or probabilities when the histogram is overlaid with a distribution.
    With a group for each value as `color`, each of up to five groups gets its own histogram.

    >>> hist([1, 2, 2, 3, 3, 3], scale="proportion")
    <Chart: Bars (3) from 1 to 3; the largest (0.5) is at 3.>
    """
    from pycore.charts.overlay import with_bars_apart  # Not at the top: `from pycore import *` should be quick.

    check_choice("scale", scale, ("count", "proportion", "density"))
    array = sequence("draws", draws)
    values, ticks = (numbers("draws", array), None) if is_numeric(array) else positions("draws", array)
    if missing := int((~np.isfinite(values)).sum()):
        raise ValueError(say("chart.missing", name="draws", count=missing))
    if np.abs(values).max() > 1e300:
        raise ValueError(say("chart.too_large", value=repr(np.abs(values).max().item())))

    whole = bool((values == np.rint(values)).all() and np.abs(values).max() < 1e15)
    per_value = whole and bins is None and np.ptp(values) <= (MAX_BINS if ticks else _MOST_SINGLE_VALUES)
    edges = np.arange(values.min() - 0.5, values.max() + 1) if per_value else _edges(_within(values, xlim), bins, whole)
    if xlim is not None and not isinstance(bins, Iterable):
        edges = _continued(edges, values)
    groups = split(color, values.size, label, most=len(PALETTE))
    counts = np.array([np.histogram(values[group.rows], edges)[0] for group in groups])
    widths = np.diff(edges)
    shares = counts / np.array([[values[group.rows].size] for group in groups])
    heights = {"count": counts, "proportion": shares, "probability": shares, "density": shares / widths}
    gap = 0.1 if per_value else 0

    def panel(name: str) -> Panel:
        marks = tuple(
            Rects(edges[:-1] + gap, edges[1:] - gap, 0, tops, color=group.color, label=group.label)
            for group, tops in zip(groups, heights[name], strict=True)
        )
        drawn = Panel(marks, Axis(xlabel, ticks=ticks), Axis(say(f"chart.{name}")), title)
        return drawn if len(marks) == 1 else with_bars_apart(drawn)

    # Counts in bars of unequal width would make the wide ones look likelier.
    chosen = scale or ("count" if np.ptp(widths) <= 1e-3 * widths[0] else "density")
    others = [] if scale else ["proportion", "density"]
    if per_value and scale != "count":
        others.append("probability")
    return Chart(replace(panel(chosen), rescaled=tuple(map(panel, others)))).options(xlim=xlim)


def _within(values: Floats, limits: OpenLimits | None) -> Floats:
    """The draws in view, so that a few far ones do not make the bars too wide."""
    if limits is None:
        return values
    low, high = fit(Chart(Panel((Line(values, values),))).options(xlim=limits).panels[0], "x")
    inside = values[(low <= values) & (values <= high)]
    return inside if inside.size else values


def _continued(edges: Floats, values: Floats) -> Floats:
    """More bars of the same width on both sides, in case an overlay widens the view."""
    width = edges[1] - edges[0]
    below, above = (
        width * np.arange(1, math.ceil(min(gap, MAX_BINS * width) / width) + 1)
        for gap in (edges[0] - values.min(), values.max() - edges[-1])
    )
    return np.concatenate([edges[0] - below[::-1], edges, edges[-1] + above])


def _edges(values: Floats, bins: int | Iterable[float] | None, whole: bool) -> Floats:
    if isinstance(bins, Iterable) and not isinstance(bins, str):
        edges = numbers("bins", bins)
        if not (2 <= edges.size <= MAX_BINS + 1 and np.isfinite(edges).all() and (np.diff(edges) > 0).all()):
            raise ValueError(say("chart.edges", limit=MAX_BINS))
        return edges
    if bins is not None and not (isinstance(bins, Integral) and 1 <= int(bins) <= MAX_BINS):
        raise ValueError(say("chart.whole_number", name="bins", value=repr(bins), limit=MAX_BINS))
    low, high = float(values.min()), float(values.max())
    if high - low <= 1e-12 * abs(high):
        half = abs(high) / 20 or 0.5
        return np.array([low - half, high + half])
    count = int(bins or min(60, math.ceil(2 * values.size ** (1 / 3))))
    step = None if bins else _spacing(values) or (1.0 if whole else None)
    if step is None:
        return np.linspace(low, high, count + 1) if bins else round_steps(low, high, count)
    # Each bar covers equally many of the possible values, or draws from a grid would look jagged.
    possible = round((high - low) / step) + 1
    fewest = math.ceil(possible / count)
    # Of the nearby widths, the one that leaves the last bar fullest.
    per_bar = min(range(fewest, min(2 * fewest, fewest + 50)), key=lambda size: -possible % size / size)
    return low - step / 2 + step * per_bar * np.arange(math.ceil(possible / per_bar) + 1)


def _spacing(values: Floats) -> float | None:
    """The distance between possible values, if the draws come from an even grid."""
    gaps = np.diff(np.unique(values[:5000]))
    if not gaps.size or gaps.min() < 1e-5 * np.ptp(values):
        return None
    steps = (values - values.min()) / gaps.min()
    return float(gaps.min()) if np.abs(steps - np.rint(steps)).max() < 1e-4 else None
