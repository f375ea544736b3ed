"""The posterior at every point of a grid, which widens until it holds all the probability and is then made finer.

A whole-number parameter takes each of its values. The other axes follow the posterior's own tilt, and their points
spread out towards the tails, so that a thin ridge or a long tail needs no more points than a round peak.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from pycore.base.checks import Floats
from pycore.inference.pmf import Pmf
from pycore.models import limits, say
from pycore.models.density import Density
from pycore.models.fit import Fit
from pycore.models.peaks import Peaks
from pycore.models.progress import Progress
from pycore.models.starts import prior_points

DRAWS = 20_000
FIRST_POINTS = [1, 1001, 101, 35]  # Along each continuous axis, by the number of such axes.
FIRST_REACH = 8.0  # Standard deviations.
MOST_AT_EDGE = 1e-6
MOST_ROUGHNESS = 0.12  # For a normal posterior, this is three points in each standard deviation.
POINTS_AT_ONCE = 20_000


class Lattice:
    """The axes of the continuous parameters come first, and then one for each discrete parameter."""

    def __init__(self, density: Density, peaks: Peaks, points: int | None, random: np.random.Generator) -> None:
        self.density, self.continuous = density, np.flatnonzero(density.is_continuous)
        self.points, self.reach = points or FIRST_POINTS[len(self.continuous)], FIRST_REACH
        # One normal distribution over all the peaks gives the centre and the tilt.
        shares = np.exp(peaks.log_mass - peaks.log_mass.max())
        tops, shares = peaks.position[:, self.continuous], shares / shares.sum()
        self.centre = shares @ tops
        spans = np.concatenate([peaks.axes, (tops - self.centre)[:, None]], axis=1) * np.sqrt(shares)[:, None, None]
        self.tilt = np.linalg.qr(np.concatenate(spans))[1] if len(self.continuous) else np.zeros((0, 0))

        self.discrete = {
            column: each
            for each in density.parameters
            for column in range(density.size)[density.places[each.name]]
            if each.law.is_discrete
        }
        seen = np.concatenate([prior_points(density, np.ones(200), random), peaks.position])
        self.lists = {
            column: each.law.values(seen[:, column].min(), seen[:, column].max())
            for column, each in self.discrete.items()
        }

    @property
    def shape(self) -> tuple[int, ...]:
        return (self.points,) * len(self.continuous) + tuple(map(len, self.lists.values()))

    def column_of(self, axis: int) -> int:
        return int([*self.continuous, *self.lists][axis])

    def locate(self, cells: Any, jitter: Any = 0.0) -> tuple[Floats, Floats]:
        """The positions of some cells, and the logs of their relative volumes."""
        indices = np.stack(np.unravel_index(cells, self.shape), axis=1)
        count = len(self.continuous)
        even = (2 * (indices[:, :count] + 0.5 + jitter) / self.points - 1) * math.asinh(self.reach / 2)
        position = np.empty((len(cells), self.density.size))
        position[:, self.continuous] = self.centre + 2 * np.sinh(even) @ self.tilt
        for axis, (column, values) in enumerate(self.lists.items(), count):
            position[:, column] = values[indices[:, axis]]
        return position, np.log(np.cosh(even)).sum(axis=1)

    def probabilities(self, progress: Progress) -> Floats:
        """Prior times likelihood, times each cell's size, over their sum."""
        size = math.prod(self.shape)
        logs = np.empty(size)
        for start in range(0, size, POINTS_AT_ONCE):
            progress.show("grid", start, size)
            cells = np.arange(start, min(start + POINTS_AT_ONCE, size))
            position, log_volume = self.locate(cells)
            logs[cells] = self.density.log_density(position) + log_volume
        if logs.max() == -np.inf:
            raise ValueError(say("fit.coarse", name=self.density.names[0], points=size))
        weights = np.exp(logs - logs.max())
        return np.asarray(weights / weights.sum()).reshape(self.shape)

    def widen(self, probabilities: Floats) -> int | None:
        """If an edge holds probability, move it outwards and return its axis."""
        for axis in range(probabilities.ndim):
            if probabilities.take([0, -1], axis).sum() <= MOST_AT_EDGE * (1 if axis < len(self.continuous) else 1e-4):
                continue
            if axis < len(self.continuous):
                self.reach *= 3
                return axis
            column = self.column_of(axis)
            low, high = self.lists[column][[0, -1]]
            wider = self.discrete[column].law.values(2 * low - high - 1, 2 * high - low + 1)
            if len(wider) > len(self.lists[column]):
                self.lists[column] = wider
                return axis
        return None


def fit_by_grid(
    density: Density, peaks: Peaks, draws: int, points: int | None, random: np.random.Generator, progress: Progress
) -> Fit:
    """With `points`, each continuous axis has that many, whether they are enough or not."""
    lattice = Lattice(density, peaks, points, random)
    rows = sum(each.size for each in density.trace.outcomes)
    most = min(limits.GRID_POINTS, limits.GRID_WORK // rows)
    while True:
        limits.check("grid_points", math.prod(lattice.shape), most)
        probabilities = lattice.probabilities(progress)
        roughness = [np.abs(np.diff(probabilities, 2, axis)).sum() for axis in range(len(lattice.continuous))]
        excess = max(roughness, default=0) / MOST_ROUGHNESS
        if points and excess > 1:
            break
        if (axis := lattice.widen(probabilities)) is not None:
            if lattice.reach > 1e7:
                raise ValueError(say("fit.endless", name=density.names[lattice.column_of(axis)]))
            continue
        room = (most / probabilities.size) ** (1 / max(len(roughness), 1))
        finer = int(lattice.points * min(max(1.15 * math.sqrt(excess), 1.3), room))
        if excess <= 1 or finer <= lattice.points:
            break
        lattice.points = finer

    name = density.names[lattice.column_of(int(np.argmax(roughness or [0])))]
    problems = [say("fit.coarse", name=name, points=probabilities.size)] if excess > 1 else []
    account = say("fit.grid", shape=" × ".join(map(str, lattice.shape)))
    fit = Fit(density.values(_draw(lattice, probabilities, draws, random)), account, problems)
    for axis, (column, values) in enumerate(lattice.lists.items(), len(roughness)):
        if density.names[column] in fit.values:
            marginal = np.moveaxis(probabilities, axis, 0).reshape(len(values), -1).sum(axis=1)
            fit.marginals[density.names[column]] = Pmf(lattice.discrete[column].law.typed(values), marginal)
    return fit


def _draw(lattice: Lattice, probabilities: Floats, draws: int, random: np.random.Generator) -> Floats:
    """Evenly spaced quantiles pick the cells, which is steadier than chance. Each draw falls anywhere in its cell."""
    cumulative = probabilities.cumsum()
    cells = np.searchsorted(cumulative, (random.permutation(draws) + 0.5) / draws * cumulative[-1])
    position, _ = lattice.locate(cells, random.uniform(-0.5, 0.5, (draws, len(lattice.continuous))))
    return position
