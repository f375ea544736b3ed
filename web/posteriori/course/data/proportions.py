"""Pictures for the lessons on estimating a proportion. Each lesson passes in its own words."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pycore import Beta, Chart, Grid, Normal, binomial_likelihood, panels
from pycore.charts.marks import Area, Axis, Line, Mark, Panel, Points, Rects, Rule
from pycore.language import format_number, say

FINE = np.linspace(0, 1, 401)


def grid_against_exact(points: int, k: int, n: int, *, grid: str, exact: str, title: str) -> Chart:
    """A bar at each point of the grid, with its probability as its area, under the exact curve."""
    data = binomial_likelihood(k=k, n=n)
    rough, true = Grid(0, 1, points=points).update(data), Beta(1, 1).update(data)
    marks = (
        _grid_bars(rough, grid),
        Points(rough.values, rough.density, radius=2, color="posterior"),
        Line(FINE, true.pdf(FINE), color="ink", label=exact),
    )
    heading = title.format(grid=format_number(rough.mean(), 3), exact=format_number(true.mean(), 3))
    return Chart(Panel(marks, Axis("p", (0, 1)), Axis(say("chart.density")), heading, summary=heading))


def _grid_bars(grid: Grid, label: str = "") -> Rects:
    half = 0.48 * grid.step
    left, right = np.maximum(grid.values - half, 0), np.minimum(grid.values + half, 1)
    return Rects(left, right, 0, grid.density, color="posterior", label=label, opacity=0.4)


def under_each_prior(priors: Mapping[str, Any], k: int, n: int, *, title: str, caption: str) -> Chart:
    """One update for each named prior, side by side."""
    data = binomial_likelihood(k=k, n=n)
    posteriors = {name: Grid(0, 1, points=1000, prior=prior).update(data) for name, prior in priors.items()}
    # One scale for all, which a spike against a prior's edge may overshoot but must not flatten.
    peaks = [after.density.max() for after in posteriors.values()]
    top = 1.05 * max(5, min(max(peaks), 2 * min(peaks)))
    charts = [
        after.plot_update().options(
            title=caption.format(name=name, mean=format_number(round(after.mean(), 3))),
            xlabel="p",
            xlim=(0, 1),
            ylim=(0, top),
        )
        for name, after in posteriors.items()
    ]
    return panels(charts, columns=3, title=title)


def beta_update(alpha: float, beta: float, k: int, n: int, *, title: str) -> Chart:
    after: Beta = Beta(alpha, beta).update(binomial_likelihood(k=k, n=n))
    figures = {"a": after.alpha, "b": after.beta, "mean": after.mean()}
    heading = title.format(k=k, n=n, **{name: format_number(value, 3) for name, value in figures.items()})
    # Measured short of the ends, where a density may be infinite.
    top = max(curve.pdf(FINE[1:-1]).max() for curve in (Beta(alpha, beta), Beta(k + 1, n - k + 1), after))
    return after.plot_update(title=heading).options(xlabel="p", xlim=(0, 1), ylim=(0, 1.1 * top))


def four_ways(
    prior: Beta,
    k: int,
    n: int,
    points: int,
    draws: int,
    *,
    names: Sequence[str],
    caption: str,
    span: str,
    seed: int = 1,
) -> Chart:
    """The 90% interval exactly, by a normal curve, on a grid and by simulation, each under the exact posterior."""
    data = binomial_likelihood(k=k, n=n)
    exact, grid = prior.update(data), Grid(0, 1, points=points, prior=prior).update(data)
    normal, sample = Normal(exact.mean(), exact.sd()), exact.sample(draws, seed=seed)
    view = (exact.mean() - 3.5 * exact.sd(), exact.mean() + 4.5 * exact.sd())
    x = np.linspace(*view, 201)
    tallies, edges = np.histogram(sample, bins=32, range=view)
    heights = tallies / draws / np.diff(edges)
    ways: list[tuple[Mark, Any]] = [
        (Area(x, exact.pdf(x), color="posterior", opacity=0.4), exact.interval(0.9)),
        (Area(x, normal.pdf(x), color="posterior", opacity=0.4), normal.interval(0.9)),
        (_grid_bars(grid), grid.interval(0.9)),
        (Rects(edges[:-1], edges[1:], 0, heights, color="posterior", opacity=0.4), np.quantile(sample, [0.05, 0.95])),
    ]
    curve = Line(x, exact.pdf(x), color="ink")
    density = Axis(limits=(0, 1.08 * max(heights.max(), grid.density.max(), exact.pdf(x).max())))
    tiles = []
    for name, (shape, ends) in zip(names, ways, strict=True):
        error = np.abs(np.subtract(ends, exact.interval(0.9))).max()
        low, high = (format_number(round(float(end), 3)) for end in ends)
        heading, label = (
            caption.format(name=name, error=format_number(round(error, 4))),
            span.format(low=low, high=high),
        )
        marks = (shape, curve, *(Rule("x", end, color="muted") for end in ends))
        tiles.append(Panel(marks, Axis(label, view), density, heading, summary=f"{heading}; {label}."))
    return Chart(*tiles, columns=2)
