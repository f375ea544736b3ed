"""A smooth density for a sample: its histogram, blurred by a bell curve."""

import numpy as np

from pycore.numerics.densities import Floats

CELLS_PER_WIDTH = 8
MOST_CELLS = 20_000
REACH = 4 * CELLS_PER_WIDTH


def smoothed_density(rising: Floats) -> tuple[Floats, Floats]:
    """Evenly spaced points and the density at each, for sorted values that are not all the same.

    The curve's width is Silverman's. The histogram is mirrored at its ends, so no density leaks past a bound.
    """
    count = len(rising)
    quartile_range = rising[3 * count // 4] - rising[count // 4]
    width = 0.9 * min(rising.std(), quartile_range / 1.34 or np.inf) * count**-0.2
    farthest = MOST_CELLS / 2 * width / CELLS_PER_WIDTH
    low, high = max(rising[0], rising[count // 2] - farthest), min(rising[-1], rising[count // 2] + farthest)
    heights, edges = np.histogram(rising, int((high - low) / width * CELLS_PER_WIDTH) + 1, (low, high))
    bell = np.exp(-0.5 * (np.arange(-REACH, REACH + 1) / CELLS_PER_WIDTH) ** 2)
    blurred = np.convolve(np.pad(heights.astype(float), REACH, mode="symmetric"), bell / bell.sum(), mode="valid")
    return (edges[:-1] + edges[1:]) / 2, blurred / (count * (edges[1] - edges[0]))
