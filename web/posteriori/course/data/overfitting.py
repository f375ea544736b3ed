"""A picture of ever more flexible curves through a few points. The lesson passes in its own words."""

from collections.abc import Sequence

import numpy as np

from pycore import Chart
from pycore.base.checks import Floats
from pycore.charts.marks import Axis, Line, Mark, Panel, Points
from pycore.language import format_number

FLIPPERS = np.linspace(20.5, 23.2, 136)


def flexible_curve(
    x: Floats, y: Floats, degree: int, hidden: int, *, titles: Sequence[str], names: Sequence[str]
) -> Chart:
    """The least squares curve through all the points but number `hidden`, which counts from 1. With 0, none is hidden.

    `titles` are for no hidden point and for one. `names` are those of the two axes and of the hidden point.
    """
    seen = np.arange(1, len(x) + 1) != hidden
    # Too few points do not settle a curve, so the degree stops at the one that passes through them all.
    degree = min(degree, seen.sum() - 1)
    curve = np.polyfit(x[seen] - 22, y[seen], degree)
    fitted = np.polyval(curve, x - 22)
    misses = 1000 * np.abs(y - fitted)
    marks: list[Mark] = [Line(FLIPPERS, np.polyval(curve, FLIPPERS - 22), color="blue")]
    marks.append(Points(x[seen], y[seen], radius=4, color="ink"))
    if hidden:
        marks.append(Line(x[~seen].repeat(2), [y[hidden - 1], fitted[hidden - 1]], dash="dotted", color="red"))
        marks.append(Points(x[~seen], y[~seen], radius=5, hollow=True, color="red", label=names[2]))
    grams = {"seen": misses[seen].mean(), "hidden": misses[~seen].sum()}
    heading = titles[hidden > 0].format(degree=degree, **{key: format_number(round(g)) for key, g in grams.items()})
    return Chart(Panel(tuple(marks), Axis(names[0], (20.5, 23.2)), Axis(names[1], (3, 7.5)), heading, heading))
