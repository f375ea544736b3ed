"""Marks as arrays: their extent, and few enough numbers to draw them quickly."""

import math
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from pycore.charts.marks import Area, Axis, Line, Mark, Panel, Points, Rects, Rule, Text
from pycore.language import say

Floats = NDArray[np.float64]
Limits = tuple[float, float]
Direction = Literal["x", "y"]

MAX_CURVE_POINTS = 2400
_SLICES = 600  # About one per pixel.
_LARGEST = 1e300  # Leaves room to subtract and pad.


def columns(mark: Mark) -> dict[str, Floats]:
    """The mark's coordinates by name, all of one length."""
    if isinstance(mark, Rule):
        return {mark.axis: np.array([mark.at], dtype=float)}
    names = ("left", "right", "bottom", "top") if isinstance(mark, Rects) else ("x", "y")
    arrays = [np.asarray(getattr(mark, name), dtype=float).ravel() for name in names]
    if len({array.size for array in arrays}) > 1:
        arrays = list(np.broadcast_arrays(*arrays))
    return dict(zip(names, arrays, strict=True))


def direction(column: str) -> Direction:
    return "x" if column in ("x", "left", "right") else "y"


def extent(values: Floats, log: bool = False) -> Limits | None:
    """The least and greatest of the values that an axis can show."""
    if not values.size:
        return None
    low, high = float(values.min()), float(values.max())
    if math.isfinite(low) and math.isfinite(high) and not (log and low <= 0):
        return low, high
    return extent(values[np.isfinite(values) & (values > 0 if log else True)])


def fit(panel: Panel, along: Direction) -> Limits:
    """The axis's own limits, or else ones that show every mark with a little air."""
    axis: Axis = getattr(panel, along)
    if axis.limits is not None and axis.limits[0] != axis.limits[1]:
        return float(axis.limits[0]), float(axis.limits[1])
    ends = list(axis.ticks or ())
    floor = False
    for mark in panel.marks:
        for name, values in columns(mark).items():
            if direction(name) == along:
                ends += extent(values, axis.log) or ()
        floor = floor or (isinstance(mark, Area) and along == "y" and not axis.log)
    if not ends:
        return (1.0, 10.0) if axis.log else (0.0, 1.0)
    low, high = min(ends), max(ends)
    if max(-low, high) > _LARGEST:
        raise ValueError(say("chart.too_large", value=repr(max(low, high, key=abs))))
    edgy = any(isinstance(mark, Points | Rects | Text | Rule) for mark in panel.marks)
    air = 0.05 if along == "y" else 0.03 if edgy else 0.0
    if axis.log:
        factor = 10 ** min(air * (math.log10(high) - math.log10(low)), 1) if high > low else 10
        return low / factor or low, high * factor
    # A curve that comes near zero, or a flat one, is best read against zero.
    curves = along == "y" and any(isinstance(mark, Line) for mark in panel.marks)
    if floor or (curves and (0 < low < high / 4 or low == high)):
        low, high = min(low, 0.0), max(high, 0.0)
    if high - low <= 1e-13 * abs(high):
        return (low - abs(low) / 10, high + abs(high) / 10) if low else (0.0, 1.0) if along == "y" else (-1.0, 1.0)
    margin = air * (high - low)
    grounded = low == 0 and (along == "y" or (panel.y.ticks is not None and axis.ticks is None))
    return low if grounded else low - margin, high + margin


def thin(x: Floats, y: Floats, limits: Limits, log: bool) -> tuple[Floats, Floats]:
    """A long curve cut to the highest and lowest point of each thin slice, so that no peak or gap is lost."""
    if x.size <= MAX_CURVE_POINTS:
        return x, y
    if x[0] > x[-1]:
        x, y = x[::-1], y[::-1]
    if (x[1:] >= x[:-1]).all():
        low, high = sorted(limits)
        edges = np.searchsorted(x, (np.geomspace if log else np.linspace)(low, high, _SLICES + 1))
        edges[-1] = np.searchsorted(x, high, side="right")
        watched = [y]
    else:
        edges = np.linspace(0, x.size, _SLICES + 1).astype(int)
        watched = [x, y]
    slices = [(start, stop) for start, stop in pairwise(edges.tolist()) if start < stop]
    keep = [edges[0] - 1, edges[0], edges[-1] - 1, edges[-1]]
    for values in watched:
        for_highest = for_lowest = values
        missing = ~np.isfinite(values)
        if missing.any():
            for_highest, for_lowest = np.where(missing, -np.inf, values), np.where(missing, np.inf, values)
            keep += [start + missing[start:stop].argmax() for start, stop in slices]
        keep += [start + for_highest[start:stop].argmax() for start, stop in slices]
        keep += [start + for_lowest[start:stop].argmin() for start, stop in slices]
    chosen = sorted(set(np.clip(keep, 0, x.size - 1).tolist()))
    return x[chosen], y[chosen]


def compact(values: Floats, limits: Limits, log: bool, exact: bool) -> list[float | None]:
    """JSON numbers, rounded to a ten-thousandth of the axis or finer; None where nothing can be drawn.

    `exact` values, which someone may look up in the data table, also keep six significant digits.
    """
    drawable = np.isfinite(values)
    decimals = max(0, 4 - math.floor(math.log10(abs(limits[1] - limits[0]))))
    with np.errstate(all="ignore"):
        if log or exact:
            significant = 5 - np.floor(np.log10(np.abs(values)))
            scale = 10.0 ** np.maximum(significant, 0 if log else decimals)
        else:
            scale = np.float64(10) ** decimals
        rounded = np.rint(values * scale) / scale
    numbers: list[float | None] = np.where(np.isfinite(rounded), rounded, values).tolist()
    if log:
        drawable &= values > 0
    if not drawable.all():
        for index in np.flatnonzero(~drawable).tolist():
            numbers[index] = None
    return numbers
