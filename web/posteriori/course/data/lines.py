"""Pictures of straight lines through the penguins. Each lesson passes in its own words."""

from collections.abc import Sequence

import numpy as np

from pycore import Chart, curves, plot
from pycore.base.checks import Floats
from pycore.charts.marks import Axis, Line, Panel, Points
from pycore.language import format_number

CENTRE = 22
PRIOR_MEANS = np.array([5.0, 0.0])  # Of the intercept and the slope. Both priors have an sd of 1.
SIGMA = 0.36
# The same noise at every call makes the lines glide after a dragged point, where new noise would make them jump.
NOISE = np.random.default_rng(1).normal(size=(40, 2))
COLORS = ("blue", "orange", "green")


def line_posterior(flipper: Floats, mass: Floats) -> tuple[Floats, Floats]:
    """The means and the covariance of the intercept and the slope, which are exactly Normal when sigma is known."""
    rows = np.column_stack([np.ones(len(flipper)), flipper - CENTRE])
    covariance = np.linalg.inv(np.eye(2) + rows.T @ rows / SIGMA**2)
    return covariance @ (PRIOR_MEANS + rows.T @ mass / SIGMA**2), covariance


def plausible_lines(flipper: Floats, mass: Floats, *, title: str, xlabel: str, ylabel: str) -> Chart:
    """Lines drawn from the posterior, and their mean. `title` takes the ends of the slope's 90% interval."""
    means, covariance = line_posterior(flipper, mass)
    ends = np.array([19.0, 25.0])
    to_heights = np.array([np.ones(2), ends - CENTRE])
    drawn = means + NOISE @ np.linalg.cholesky(covariance).T
    low, high = (format_number(round(means[1] + z * covariance[1, 1] ** 0.5, 2)) for z in (-1.645, 1.645))
    chart = curves(ends, drawn @ to_heights, color="posterior") + plot(ends, means @ to_heights, color="posterior")
    heading = title.format(low=low, high=high)
    return chart.options(title=heading, summary=heading, xlabel=xlabel, ylabel=ylabel)


def slopes_by_species(
    species: Sequence[str], x: Floats, y: Floats, slide: float, *, title: str, together: str, xlabel: str, ylabel: str
) -> Chart:
    """A line for each species and one for all, with each species slid that share of the way to the common centre."""
    groups = {str(name): np.equal(species, name) for name in sorted(set(species))}
    across, up = x.astype(float), y.astype(float)
    for rows in groups.values():
        across[rows] += slide * (x.mean() - x[rows].mean())
        up[rows] += slide * (y.mean() - y[rows].mean())

    def line(xs: Floats, ys: Floats, color: str, label: str = "") -> Line:
        ends = np.array([xs.min(), xs.max()])
        return Line(
            ends, np.polyval(np.polyfit(xs, ys, 1), ends), "dashed" if label else None, color=color, label=label
        )

    clouds = [(across[rows], up[rows], color) for rows, color in zip(groups.values(), COLORS, strict=True)]
    marks = (
        *(
            Points(xs, ys, radius=2.5, color=color, label=name, opacity=0.45)
            for name, (xs, ys, color) in zip(groups, clouds, strict=True)
        ),
        *(line(*cloud) for cloud in clouds),
        line(across, up, "ink", together),
    )
    heading = title.format(slope=format_number(round(np.polyfit(across, up, 1)[0], 3)))
    return Chart(Panel(marks, Axis(xlabel, (30, 62)), Axis(ylabel, (12, 22)), heading, heading))
