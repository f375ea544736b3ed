"""Highest-density intervals and regions of a distribution given as rising values and their probabilities."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.base.checks import Floats

Interval = tuple[float, float]
ROUNDING = 1e-12  # Probabilities this close, relatively, are equal: eight tenths add up to 0.7999999999999999.
LAST_DIGITS = 1e-15
WIDE_GAP = 1.5  # Times the gap beside it: values this far apart are not neighbours.


def shortest_interval(values: NDArray[Any], masses: Floats, mass: float) -> Interval:
    """Among equally short intervals, the one that holds most; among those, the middle one."""
    values, masses = values[masses > 0], masses[masses > 0]
    if mass == 1:
        return values.item(0), values.item(-1)
    before = np.concatenate([[0], np.cumsum(masses)])
    stops = np.searchsorted(before, before[:-1] + mass * before[-1] * (1 - ROUNDING))
    starts = np.flatnonzero(stops < len(before))
    stops = np.maximum(stops[starts], starts + 1)
    positions = values.astype(float, copy=False)
    widths = positions[stops - 1] - positions[starts]
    slack = 8 * math.ulp(max(abs(positions[0]), abs(positions[-1])))
    held = np.where(widths <= widths.min() + slack, before[stops] - before[starts], 0)
    best = np.flatnonzero(held >= held.max() * (1 - ROUNDING))
    chosen = best[(len(best) - 1) // 2]
    return values.item(starts[chosen]), values.item(stops[chosen] - 1)


def heaviest_region(values: NDArray[Any], masses: Floats, mass: float) -> list[Interval]:
    """The most probable values that together reach `mass`, as runs of neighbours. Of tied values, the middle ones."""
    inside = masses > 0
    if mass < 1:
        falling = np.sort(masses)[::-1]
        totals = np.cumsum(falling)
        needed = int(np.searchsorted(totals, mass * totals[-1] * (1 - ROUNDING))) + 1
        inside = masses > falling[needed - 1] * (1 + ROUNDING)
        tied = np.flatnonzero(~inside & (masses >= falling[needed - 1] * (1 - ROUNDING)))
        missing = needed - int(inside.sum())
        centre = np.flatnonzero(inside).mean() if inside.any() else tied.mean()
        inside[tied[np.argsort(np.abs(tied - centre), kind="stable")[:missing]]] = True
    gaps = np.diff(values.astype(float))
    beside = np.pad(gaps, 1, constant_values=np.inf)
    joined = inside[:-1] & inside[1:] & (gaps < WIDE_GAP * np.minimum(beside[:-2], beside[2:]))
    starts, stops = inside & np.append(True, ~joined), inside & np.append(~joined, True)
    return list(zip(values[starts].tolist(), values[stops].tolist(), strict=True))


def digits_to_tell_apart(low: float, high: float, least: int = 4) -> int:
    """How many significant digits show a narrow interval as more than one number."""
    if not 0 < high - low < math.inf:
        return least
    return min(15, max(least, 2 + math.ceil(math.log10(max(abs(low), abs(high)) / (high - low)))))
