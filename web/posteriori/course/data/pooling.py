"""A picture of shrinkage. The lesson passes in its own words."""

from collections.abc import Sequence

import numpy as np

from pycore import Chart
from pycore.base.checks import Floats
from pycore.charts.marks import Axis, Line, Panel, Points, Rule


def shrinkage(alive: Floats, n: Floats, mean: float, weight: float, *, title: str, names: Sequence[str]) -> Chart:
    """Each tank's observed share, joined to its posterior mean, in a block for each size of tank.

    `names` are those of the shares, the estimates, the horizontal axis and the vertical one.
    """
    shares, estimates = alive / n, (alive + weight * mean) / (n + weight)
    sizes = np.unique(n)
    places = np.empty(len(n))
    places[np.lexsort((shares, n))] = np.arange(len(n))
    places += 3 * np.searchsorted(sizes, n)  # A gap between the blocks.
    ends = np.column_stack([shares, estimates, np.full(len(n), np.nan)]).ravel()
    marks = (
        Rule("y", mean, color="prior"),
        Line(np.repeat(places, 3), ends, color="muted"),
        Points(places, shares, hollow=True, color="ink", label=names[0]),
        Points(places, estimates, color="posterior", label=names[1]),
    )
    ticks = {float(places[n == size].mean()): str(size) for size in sizes}
    across = Axis(names[2], (-2, places.max() + 2), ticks)
    heading = title.format(weight=weight)
    return Chart(Panel(marks, across, Axis(names[3], (0, 1.05)), heading))
