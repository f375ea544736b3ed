"""Marks as arrays: their extent, and few enough numbers to draw them quickly."""

import math
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from pycore.charts.marks import Area, Axis, Band, Curves, Heat, Line, Mark, Panel, Points, Rects, Rule, Text
from pycore.language import say

Floats = NDArray[np.float64]
Limits = tuple[float, float]
Direction = Literal["x", "y"]

MAX_CURVE_POINTS = 2400
_SLICES = 600  # About one per pixel.
_LARGEST = 1e300  # Leaves room to subtract and pad.
_COLUMNS: dict[type[Mark], tuple[str, ...]] = {Rects: ("left", "right", "bottom", "top"), Band: ("x", "low", "high")}


def columns(mark: Mark) -> dict[str, Floats]:
    """The mark's coordinates by name. They are all of one length, except for the edges of a heat map."""
    if isinstance(mark, Rule):
        return {mark.axis: np.array([mark.at], dtype=float)}
    if isinstance(mark, Curves):
        return end_to_end(rows_of(mark))
    names = _COLUMNS.get(type(mark), ("x", "y"))
    arrays = [np.asarray(getattr(mark, name), dtype=float).ravel() for name in names]
    if len({array.size for array in arrays}) > 1 and not isinstance(mark, Heat):
        arrays = list(np.broadcast_arrays(*arrays))
    return dict(zip(names, arrays, strict=True))


def rows_of(mark: Curves) -> list[tuple[Floats, Floats]]:
    """The x and y of each curve."""
    x, y = np.broadcast_arrays(np.asarray(mark.x, dtype=float), np.atleast_2d(np.asarray(mark.y, dtype=float)))
    return list(zip(x, y, strict=True))


def end_to_end(curves: list[tuple[Floats, Floats]]) -> dict[str, Floats]:
    """Several curves as one, with NaN after each."""
    gap = np.array([np.nan])
    return {
        name: np.concatenate([part for curve in curves for part in (curve[side], gap)])
        for side, name in enumerate("xy")
    }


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
    curves = along == "y" and any(isinstance(mark, Line | Curves) for mark in panel.marks)
    if floor or (curves and (0 < low < high / 4 or low == high)):
        low, high = min(low, 0.0), max(high, 0.0)
    if high - low <= 1e-13 * abs(high):
        return (low - abs(low) / 10, high + abs(high) / 10) if low else (0.0, 1.0) if along == "y" else (-1.0, 1.0)
    margin = air * (high - low)
    grounded = low == 0 and (along == "y" or (panel.y.ticks is not None and axis.ticks is None))
    return low if grounded else low - margin, high + margin


def thin(x: Floats, heights: list[Floats], limits: Limits, log: bool) -> NDArray[np.intp] | slice:
    """The points to keep of a long curve: the highest and lowest of each thin slice, so that no peak or gap is lost."""
    if x.size <= MAX_CURVE_POINTS:
        return slice(None)
    if x[0] > x[-1]:
        return np.arange(x.size, dtype=np.intp)[::-1][thin(x[::-1], [y[::-1] for y in heights], limits, log)]
    if (x[1:] >= x[:-1]).all():
        low, high = sorted(limits)
        edges = np.searchsorted(x, (np.geomspace if log else np.linspace)(low, high, _SLICES + 1))
        edges[-1] = np.searchsorted(x, high, side="right")
        watched = heights
    else:
        edges = np.linspace(0, x.size, _SLICES // len(heights) + 1).astype(int)
        watched = [x, *heights]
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
    return np.array(sorted(set(np.clip(keep, 0, x.size - 1).tolist())), dtype=np.intp)


def round_steps(low: float, high: float, count: int) -> Floats:
    """The ends of about `count` steps that cover a range, each 1, 2 or 5 times a power of ten long."""
    wanted = (high - low) / count
    if not 1e-100 < wanted < 1e100:
        return np.linspace(low, high, count + 1)
    power = math.floor(math.log10(wanted))
    digit = min((1, 2, 5, 10), key=lambda digit: abs(math.log(digit * 10.0**power / wanted)))
    width = digit * 10.0**power
    # Read from text, an edge is the very float that a measurement of 0.3 is.
    steps = range(math.floor(low / width) - 1, math.floor(high / width) + 3)
    edges = np.array([float(f"{step * digit}e{power}") for step in steps])
    return edges[edges.searchsorted(low, "right") - 1 : edges.searchsorted(high, "right") + 1]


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
