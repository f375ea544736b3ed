"""Grid approximation: Bayes' theorem at evenly spaced values of a continuous parameter."""

from __future__ import annotations

import math
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from pycore.base import checks
from pycore.base.checks import Floats, quote
from pycore.distributions.continuous import Continuous
from pycore.distributions.distribution import Distribution
from pycore.distributions.hypotheses import Hypotheses
from pycore.inference.pmf import PerHypothesis, Pmf
from pycore.inference.weighing import weigh
from pycore.language import format_number, say
from pycore.numerics import densities
from pycore.numerics.weights import Weights

COARSE_SHARE = 0.25  # With this much on one point, a handful of points stand for the whole curve.
UNRESOLVED_SHARE = 0.45  # With this much, the curve may lie between two points, and their sum says little of its area.
STEEP_SHARE = 0.1  # A point where the curve stops short counts twice its area. With this much, sums are 5% off.
CUT_OFF_HEIGHT = 0.05  # Of the peak, at an end of the grid.
STEEP_POINTS = 32  # This near an infinite density, a point's height misjudges the area around it.


class Grid(Pmf):
    """A Pmf over `points` evenly spaced values from `low` to `high`, both included.

    `prior` is flat by default, or else a list of weights, a function or a distribution. Whatever it has outside
    the grid is cut off. `probabilities` total 1; `density` has area 1, and is what `plot()` draws.

    >>> globe = Grid(0, 1, points=101).update(binomial_likelihood(k=6, n=9))
    >>> round(globe.mean(), 3), globe.mode(), globe.interval(0.9)
    (0.636, 0.67, (0.39, 0.85))
    >>> Grid(0, 1, points=5, prior=lambda p: p >= 0.5)[0.25]
    0.0
    """

    def __init__(
        self, low: float, high: float, points: int = 100, prior: PerHypothesis | Distribution | None = None
    ) -> None:
        checks.ordered(checks.number(low, "low"), checks.number(high, "high"))
        points = checks.count(points, "points", least=2, most=checks.MOST_VALUES)
        hypotheses = _evenly_spaced(float(low), float(high), points)
        if prior is None:
            logs = np.empty(points)
            logs.fill(-math.log(points))  # For a small grid, np.full takes three times as long.
            self.hypotheses, self.weights = hypotheses, Weights(logs=logs)
            return
        if isinstance(prior, Distribution) and prior.about:
            self.axis, self.about = prior.axis, prior.about
        self._start(hypotheses, _weigh_prior(hypotheses, prior))

    def update(self, likelihood: PerHypothesis, *, log: bool = False) -> Self:
        """The three steps at each point: take the prior, multiply it by the likelihood, and divide by the total.

        Your own function is for one value of the parameter. With `log=True`, it gives the likelihood's logarithm.

        >>> Grid(0, 1, points=3).update(lambda p: p).probabilities.round(3).tolist()
        [0.0, 0.333, 0.667]
        """
        prior = self.weights  # 1. The prior at each point.
        likelihoods = self._weigh(likelihood, log)  # 2. The likelihood at each point.
        products = prior * likelihoods  # 3. Their product, scaled to total 1.
        total = self._total(products)
        return self._leads_to(products / total, likelihood, likelihoods, total, log)

    @property
    def step(self) -> float:
        """The distance between neighbouring points."""
        assert self.spacing is not None
        return self.spacing

    @property
    def spacing(self) -> float | None:  # type: ignore[override]
        return self.hypotheses.step

    @property
    def density(self) -> Floats:
        """Probability per unit of the parameter, at each point. Unlike `probabilities`, it compares across grids.

        >>> Grid(0, 1, points=3, prior=[1, 2, 1]).density.tolist()
        [0.5, 1.0, 0.5]
        """
        return self.masses()[1] / self.step

    def pdf(self, x: ArrayLike) -> Any:
        """The density at x, read off the straight lines that join the points.

        >>> Grid(0, 1, points=3, prior=[1, 2, 1]).pdf(0.25)
        0.75
        """
        return self._broadcast(lambda at: np.interp(at, self.values, self.density, left=0, right=0), x, "x")

    def log_pdf(self, x: ArrayLike) -> Any:
        """The logarithm of `pdf`."""
        return densities.log(self.pdf(x))

    def _pmf(self, x: Floats) -> Any:
        off_grid = self.hypotheses.count_below(x) == self.hypotheses.count_up_to(x)
        if off_grid.any():
            raise ValueError(self._not_found(x[off_grid][0]))
        return super()._pmf(x)

    def _not_found(self, hypothesis: Any) -> str:
        nearest = self.values[np.abs(self.values - float(checks.number(hypothesis, "x"))).argmin()]
        return say("pmf.off_grid", value=quote(hypothesis), nearest=quote(nearest))

    def coarseness(self, most: float = UNRESOLVED_SHARE) -> str:
        """What shows that the sum over the points is far from the area under the curve, or "" if nothing does."""
        masses = self.masses()[1]
        share = masses.max() if masses.max() > most else 0
        if self.record is not None and not share:
            allowed = np.pad(self.record.prior.weights.logs > -math.inf, 1)
            share = masses[~(allowed[:-2] & allowed[2:]) & (masses > STEEP_SHARE)].max(initial=0)
        return say("pmf.coarse", percent=format_number(100 * share, 3)) if share else ""

    def notes(self) -> list[str]:
        values, masses = self.masses()
        peak, notes = masses.max(), list(filter(None, [self.coarseness(COARSE_SHARE)]))
        if self.record is not None and self.record.data.sums:
            lowest, highest = self.about.support
            for end, room in ((0, values[0] - lowest), (-1, highest - values[-1])):
                if room > 1.5 * self.step and masses[end] > CUT_OFF_HEIGHT * peak:
                    notes.append(say("pmf.cut_off", end=format_number(values[end])))
        return notes

    def __repr__(self) -> str:
        low, high = self.support
        return f"<Grid({low:g}, {high:g}, points={len(self)}): mean {float(self.mean()):.4g}, sd {self.sd():.4g}>"


def _evenly_spaced(low: float, high: float, points: int) -> Hypotheses:
    gaps, largest = points - 1, max(abs(low), abs(high))
    step = (high - low) / gaps
    if not step > 100 * math.ulp(largest) or largest > 1e150:
        raise ValueError(say("pmf.unrepresentable", low=quote(low), high=quote(high), points=points))
    # Dividing last gives 0.3 where adding steps would give 0.30000000000000004.
    values = np.arange(float(points))
    if (low, high) != (0, 1):
        values *= high - low
        values += low * gaps
    values /= float(gaps)
    values[0], values[-1] = low, high
    return Hypotheses(values, step)


def _weigh_prior(grid: Hypotheses, prior: Any) -> Weights:
    if isinstance(prior, Distribution):
        prior.require_single()
    if isinstance(prior, Continuous):
        return Weights(logs=_log_densities(grid, prior))
    if isinstance(prior, Distribution) and prior.is_discrete and prior.spacing is None:
        values, masses = prior.masses()
        at = values[(masses > 0) & (grid.values[0] < values) & (values < grid.values[-1])].astype(float)
        if (lost := at[grid.count_below(at) == grid.count_up_to(at)]).size:
            raise ValueError(say("pmf.prior_off_grid", value=quote(lost[0])))
        return weigh(grid, prior.pmf(grid.values), "prior")  # type: ignore[attr-defined]
    return weigh(grid, prior.pdf(grid.values) if hasattr(prior, "pdf") else prior, "prior")


def _log_densities(grid: Hypotheses, prior: Continuous) -> Floats:
    """Around an infinite density, as at the ends of Beta(0.5, 0.5), each point takes the average over its cell."""
    assert grid.step is not None
    # An end of the prior's range that is a point of the grid, but for rounding, must not fall outside that range.
    values = grid.values.copy()
    for end in prior.support:
        if math.isfinite(end) and (position := grid.find(end)) is not None:
            values[position] = end
    with np.errstate(divide="ignore", over="ignore"):
        logs = np.array(prior.log_pdf(values))
    for pole in np.flatnonzero(logs == math.inf).tolist():
        near = np.arange(max(pole - STEEP_POINTS, 0), min(pole + STEEP_POINTS + 1, len(values)))
        edges = np.clip(np.append(values[near] - grid.step / 2, values[near[-1]] + grid.step / 2), *values[[0, -1]])
        below, above = prior.cdf(edges), prior.sf(edges)
        areas = np.where(below[:-1] < 0.5, np.diff(below), -np.diff(above))
        logs[pole] = -math.inf
        logs[near[areas > 0]] = np.log(areas[areas > 0]) - math.log(grid.step)
    return logs
