"""Pictures for the lessons on estimating a proportion. Each lesson passes in its own words."""

import numpy as np

from pycore import Beta, Chart, Grid, binomial_likelihood
from pycore.charts.marks import Axis, Line, Panel, Points, Rects
from pycore.language import format_number, say

FINE = np.linspace(0, 1, 401)


def grid_against_exact(points: int, k: int, n: int, *, grid: str, exact: str, title: str) -> Chart:
    """A bar at each point of the grid, with its probability as its area, under the exact curve."""
    data = binomial_likelihood(k=k, n=n)
    rough, true = Grid(0, 1, points=points).update(data), Beta(1, 1).update(data)
    half = 0.48 * rough.step
    left, right = np.maximum(rough.values - half, 0), np.minimum(rough.values + half, 1)
    marks = (
        Rects(left, right, 0, rough.density, color="posterior", label=grid, opacity=0.4),
        Points(rough.values, rough.density, radius=2, color="posterior"),
        Line(FINE, true.pdf(FINE), color="ink", label=exact),
    )
    heading = title.format(grid=format_number(rough.mean(), 3), exact=format_number(true.mean(), 3))
    return Chart(Panel(marks, Axis("p", (0, 1)), Axis(say("chart.density")), heading, summary=heading))
