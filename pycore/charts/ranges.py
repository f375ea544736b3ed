"""Charts of uncertainty about a curve: a band around it, or many versions of it."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from pycore.charts.chart import Chart, OpenLimits
from pycore.charts.colors import check_color
from pycore.charts.inputs import check_lengths, is_matrix, matrix, numbers, positions
from pycore.charts.marks import Axis, Band, Curves, Panel
from pycore.language import say

MAX_CURVES = 500


def band(
    x: Iterable[Any],
    low: Iterable[Any],
    high: Iterable[Any],
    *,
    label: str = "",
    color: str | None = None,
    title: str = "",
    xlabel: str = "",
    ylabel: str = "",
    xlim: OpenLimits | None = None,
    ylim: OpenLimits | None = None,
) -> Chart:
    """Shade the space between two curves, such as the ends of an interval at each x.

    Added to a line, the band takes that line's colour. Where two bands overlap, the shade is darker.

    >>> from pycore import plot
    >>> plot([1, 2, 3], [2, 4, 6]) + band([1, 2, 3], [1, 3.5, 4], [3, 4.5, 8], label="90%")
    <Chart: ... 90%: a band from 1 to 3. It spans 1 to 3 at the start and 4 to 8 at the end, ...>
    """
    check_color(color)
    places, ticks = positions("x", x)
    lows, highs = numbers("low", low), numbers("high", high)
    check_lengths(x=places, low=lows)
    check_lengths(x=places, high=highs)
    if (crossed := np.flatnonzero(lows > highs)).size:
        raise ValueError(say("chart.crossed_band", low=lows[crossed[0]].item(), high=highs[crossed[0]].item()))
    order = np.argsort(places, kind="stable")
    mark = Band(places[order], lows[order], highs[order], color=color, label=label)
    return Chart(Panel((mark,), Axis(xlabel, ticks=ticks), Axis(ylabel), title)).options(xlim=xlim, ylim=ylim)


def curves(
    x: Iterable[Any],
    y: Iterable[Iterable[Any]],
    *,
    label: str = "",
    color: str | None = None,
    title: str = "",
    xlabel: str = "",
    ylabel: str = "",
    xlim: OpenLimits | None = None,
    ylim: OpenLimits | None = None,
) -> Chart:
    """Draw up to 500 faint lines, such as draws from a posterior. y has a row for each line.

    x is one list that serves them all, or has a row for each line too.

    >>> curves([0, 1, 2], [[0, slope, 2 * slope] for slope in (0.8, 1.0, 1.1, 1.5)])
    <Chart: Curves (4) from 0 to 2. They span 0 to 0 at the start and 1.6 to 3 at the end.>
    """
    check_color(color)
    heights = matrix("y", y)
    places, ticks = (matrix("x", x), None) if is_matrix(x) else positions("x", x)
    if places.shape not in (heights.shape, heights.shape[1:]):
        raise ValueError(say("chart.curves_shape", x=places.shape, y=heights.shape))
    if len(heights) > MAX_CURVES:
        raise ValueError(say("chart.too_many_curves", count=len(heights), limit=MAX_CURVES))
    mark = Curves(places, heights, color=color, label=label)
    return Chart(Panel((mark,), Axis(xlabel, ticks=ticks), Axis(ylabel), title)).options(xlim=xlim, ylim=ylim)
