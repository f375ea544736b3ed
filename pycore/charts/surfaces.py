"""Charts of a quantity that depends on two others: heat maps and contours."""

import math
from collections.abc import Callable, Iterable
from numbers import Integral
from typing import Any

import numpy as np

from pycore.base.checks import MOST_VALUES, interval_mass
from pycore.charts.chart import Chart
from pycore.charts.colors import check_color
from pycore.charts.functions import evaluate
from pycore.charts.geometry import Floats, extent, round_steps
from pycore.charts.inputs import matrix, numbers, positions
from pycore.charts.marks import Axis, Contour, Heat, Panel, Text
from pycore.language import format_number, say

Heights = Iterable[Iterable[Any]] | Callable[[Any, Any], Any]
MAX_CELLS_A_SIDE = 200
MAX_LEVELS = 20


def heatmap(
    x: Iterable[Any],
    y: Iterable[Any],
    z: Heights,
    *,
    color: str | None = None,
    title: str = "",
    xlabel: str = "",
    ylabel: str = "",
    zlabel: str = "",
    zlim: tuple[float, float] | None = None,
) -> Chart:
    """Shade a cell for each x and y, more strongly where z is higher, with a colour scale.

    z is a function of x and y, or has a row for each y and a column for each x. x and y may be names.
    Past 200 numbers a side, neighbouring cells are averaged.

    >>> heatmap([0, 1, 2], [0, 1], lambda x, y: x + 10 * y)
    <Chart: A heat map of 3 by 2 cells, with values from 0 to 12. The highest is at (2; 1).>
    """
    check_color(color)
    (across, x_ticks), (up, y_ticks) = positions("x", x), positions("y", y)
    across, up, heights = _surface(across, up, z, named=bool(x_ticks or y_ticks))
    x_edges, heights = _cells("x", across, heights, named=bool(x_ticks))
    y_edges, heights = _cells("y", up, heights.T, named=bool(y_ticks))
    scale = None if zlim is None else numbers("zlim", zlim).tolist()
    if scale is not None and not (len(scale) == 2 and 0 < scale[1] - scale[0] < math.inf):
        raise ValueError(say("chart.limits", name="zlim", value=repr(zlim)))
    mark = Heat(x_edges, y_edges, heights.T, zlabel, scale and (scale[0], scale[1]), color=color or "blue")
    # Names read downwards, as in a table.
    y_limits = (y_edges[-1], y_edges[0]) if y_ticks else (y_edges[0], y_edges[-1])
    return Chart(
        Panel((mark,), Axis(xlabel, (x_edges[0], x_edges[-1]), x_ticks), Axis(ylabel, y_limits, y_ticks), title)
    )


def contour(
    x: Iterable[Any],
    y: Iterable[Any],
    z: Heights,
    *,
    levels: int | Iterable[float] | None = None,
    mass: float | Iterable[float] | None = None,
    label: str = "",
    color: str | None = None,
    title: str = "",
    xlabel: str = "",
    ylabel: str = "",
) -> Chart:
    """Draw the lines along which z has the same height, as on a map. x, y and z are as in heatmap().

    `levels` is a list of heights, or roughly how many to draw. If z is a density, `mass=[0.5, 0.9]` draws instead
    the outlines of the smallest regions that hold those shares of it.

    >>> import numpy as np
    >>> grid = np.linspace(-4, 4, 81)
    >>> contour(grid, grid, lambda x, y: np.exp(-(x**2 + y**2) / 2), mass=[0.5, 0.9])
    <Chart: The contour 50% spans -1.1... to 1.1... across and -1.1... to 1.1... up. The contour 90% ...>
    """
    from pycore.charts.level_lines import trace  # Not at the top: `from pycore import *` should be quick.

    check_color(color)
    across, up, heights = _surface(numbers("x", x), numbers("y", y), z, named=False)
    if min(heights.shape) < 2:
        raise ValueError(say("chart.no_contours"))
    if levels is not None and mass is not None:
        raise ValueError(say("chart.levels_or_mass"))
    named = _levels(heights, levels) if mass is None else _levels_enclosing(mass, across, up, heights)
    if len(named) > MAX_LEVELS:
        raise ValueError(say("chart.whole_number", name="levels", value=len(named), limit=MAX_LEVELS))
    traced = {name: trace(across, up, heights, level) for name, level in named.items()}
    lines = {name: line for name, line in traced.items() if line[0].size}
    if not lines:
        raise ValueError(say("chart.no_contours"))
    color = color or "ink"
    marks = [Contour(*line, name, color=color, label=label) for name, line in lines.items()]
    # Each name stands further round than the last, so that those of close lines do not collide.
    spots = [_farthest(*line, angle=1 + 2.4 * index) for index, line in enumerate(lines.values())]
    names = Text([spot[0] for spot in spots], [spot[1] for spot in spots], list(lines), color=color)
    return Chart(Panel((*marks, names), Axis(xlabel, (across[0], across[-1])), Axis(ylabel, (up[0], up[-1])), title))


def _surface(x: Floats, y: Floats, z: Heights, *, named: bool) -> tuple[Floats, Floats, Floats]:
    """x and y in rising order, and the heights with a row for each y."""
    for name, places in ("x", x), ("y", y):
        if not np.isfinite(places).all() or np.unique(places).size < places.size:
            raise ValueError(say("chart.distinct_places", name=name))
    if x.size * y.size > MOST_VALUES:
        raise ValueError(say("chart.too_many_items", count=x.size * y.size, limit=MOST_VALUES))
    if not callable(z):
        heights = matrix("z", z)
    elif named:
        raise TypeError(say("chart.function_of_names"))
    else:
        heights = numbers("z", evaluate(z, np.tile(x, y.size), np.repeat(y, x.size))).reshape(y.size, x.size)
    if heights.shape != (y.size, x.size):
        raise ValueError(say("chart.surface_shape", given=heights.shape, needed=(y.size, x.size)))
    heights[np.isinf(heights)] = np.nan
    return np.sort(x), np.sort(y), heights[np.ix_(y.argsort(), x.argsort())]


def _edges(centres: Floats) -> Floats:
    if centres.size == 1:
        return np.array([centres[0] - 0.5, centres[0] + 0.5])
    middles = centres[:-1] / 2 + centres[1:] / 2
    return np.concatenate([[2 * centres[0] - middles[0]], middles, [2 * centres[-1] - middles[-1]]])


def _cells(name: str, centres: Floats, heights: Floats, *, named: bool) -> tuple[Floats, Floats]:
    """The edges of the columns, and their heights, with neighbours averaged where there are too many to draw."""
    edges = _edges(centres)
    if centres.size <= MAX_CELLS_A_SIDE:
        return edges, heights
    if named:
        raise ValueError(say("chart.too_many_categories", name=name, count=centres.size, limit=MAX_CELLS_A_SIDE))
    starts = np.arange(0, centres.size, math.ceil(centres.size / MAX_CELLS_A_SIDE), dtype=np.intp)
    sums, counts = (np.add.reduceat(part, starts, axis=1) for part in (np.nan_to_num(heights), 1.0 - np.isnan(heights)))
    return np.append(edges[starts], edges[-1]), sums / np.where(counts, counts, np.nan)


def _levels(heights: Floats, levels: int | Iterable[float] | None) -> dict[str, float]:
    if isinstance(levels, Iterable):
        return {format_number(level, 12): level for level in numbers("levels", levels).tolist()}
    if levels is not None and not (isinstance(levels, Integral) and 1 <= int(levels) <= MAX_LEVELS // 2):
        raise ValueError(say("chart.whole_number", name="levels", value=repr(levels), limit=MAX_LEVELS // 2))
    low, high = extent(heights) or (0, 0)
    if high - low <= 1e-12 * abs(high):
        return {}
    steps = round_steps(low, high, (levels or 5) + 1).tolist()
    # A line at the very bottom of a density would only trace its far tails.
    return {format_number(level, 12): level for level in steps if low + (high - low) / 1000 < level < high}


def _levels_enclosing(mass: float | Iterable[float], x: Floats, y: Floats, density: Floats) -> dict[str, float]:
    shares = [interval_mass(share) for share in (mass if isinstance(mass, Iterable) else [mass])]
    if not (density >= 0).all() or not density.any():
        raise ValueError(say("chart.not_a_density"))
    falling = np.argsort(-density, axis=None)
    masses = (density * np.outer(np.diff(_edges(y)), np.diff(_edges(x)))).ravel()[falling]
    # A line through a cell's centre has half of that cell inside it.
    inside = (np.cumsum(masses) - masses / 2) / masses.sum()
    heights = density.ravel()[falling]
    lowest = heights[heights > 0][-1] / 2
    return {f"{format_number(100 * share)}%": max(float(np.interp(share, inside, heights)), lowest) for share in shares}


def _farthest(x: Floats, y: Floats, angle: float) -> tuple[float, float]:
    """The point of a line that lies most nearly in the direction `angle` from the line's middle."""
    across, up = ((values - np.nanmean(values)) / (np.nanstd(values) or 1) for values in (x, y))
    index = np.nanargmax(np.cos(np.arctan2(up, across) - angle))
    return x[index], y[index]
