"""Finding the peaks of a density by Newton's method, from several starts at once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pycore.base.checks import Floats
from pycore.models import limits
from pycore.models.density import Density
from pycore.models.progress import Progress

MOST_STEPS = 100
NUDGE = 1e-4
LONGEST_STRETCHED_STEP = 3.0  # On a log scale, a longer step can land on a plateau with no way back.
NEGLIGIBLE = 5.0  # A peak whose log mass is this far below the best holds under 1% of the probability.


class Peaks(NamedTuple):
    """A row for each peak. Its `axes` are steps of one standard deviation in the `free` columns."""

    position: Floats
    height: Floats
    axes: Floats
    free: NDArray[np.intp]

    @property
    def log_mass(self) -> Floats:
        return np.asarray(self.height + np.linalg.slogdet(self.axes)[1])

    def only(self, rows: list[int]) -> Peaks:
        return Peaks(self.position[rows], self.height[rows], self.axes[rows], self.free)


def find_peaks(density: Density, starts: Floats, progress: Progress) -> Peaks:
    """The distinct peaks that hold some probability, the largest first."""
    # The effects of groups start at their priors' centres: left free, they would all collapse into one value.
    is_free = density.is_continuous.copy()
    groups = [density.places[effect.name] for effect in density.effects]
    others = [place for place in density.places.values() if place not in groups and is_free[place].all()]
    for place in groups:
        is_free[place] = False
    for place in sorted(others, key=lambda place: place.start - place.stop):
        if is_free.sum() > limits.LAPLACE_PARAMETERS:
            is_free[place] = False
            groups.append(place)

    free = np.flatnonzero(is_free)
    starts = starts[: max(2, 200 // max(len(free), 1))]
    axes = np.tile(np.diag(np.minimum(density.spread[free], 1) / 100), (len(starts), 1, 1))
    peaks = _distinct(climb(density, Peaks(starts, np.zeros(len(starts)), axes, free), progress))
    for _ in range(3 if groups else 0):
        peaks = peaks._replace(position=density.learn_effects(peaks.position))
        peaks = _distinct(climb(density, peaks, progress, groups, tolerance=0.1, most_steps=15))
    return peaks


def climb(
    density: Density,
    start: Peaks,
    progress: Progress,
    groups: Sequence[slice] = (),
    tolerance: float = 0.01,
    most_steps: int = MOST_STEPS,
) -> Peaks:
    """Go uphill until the gain left is under `tolerance`. Each of the `groups` moves only along its own gradient."""
    position, axes, free = start.position.copy(), start.axes.copy(), start.free
    height, slope = density.evaluate(position)
    active = np.arange(len(position) if len(free) or groups else 0)
    for count in range(most_steps):
        if not len(active):
            break
        progress.show("climbing", count, most_steps)
        directions = np.zeros((len(active), len(free) + len(groups), density.size))
        directions[:, : len(free), free] = axes[active]
        for row, place in enumerate(groups, len(free)):
            piece = slope[active, place] + 1e-12
            directions[:, row, place] = piece / np.linalg.norm(piece, axis=1, keepdims=True)
        directions = _whiten(density, position[active], slope[active], directions)
        axes[active] = directions[:, : len(free), free]

        rises = directions @ slope[active, :, None]
        step = (rises * directions).sum(axis=1)
        step /= np.maximum(np.abs(step * density.is_stretched).max(axis=1, keepdims=True) / LONGEST_STRETCHED_STEP, 1)
        unfinished = (rises**2).sum(axis=(1, 2)) / 2 > tolerance
        active = _advance(density, active[unfinished], step[unfinished], position, height, slope)
        if count > 20 and height.argmax() not in active:  # What is still far below by now is lost in the foothills.
            active = active[height[active] > height.max() - 10 * NEGLIGIBLE]
    return Peaks(position, height, axes, free)


def _whiten(density: Density, position: Floats, slope: Floats, directions: Floats) -> Floats:
    """Combinations of the directions along which the curvature is 1, and the first k use only the first k."""
    nudged = density.gradient((position[:, None] + NUDGE * directions).reshape(-1, density.size))
    curvature = (slope[:, None] - nudged.reshape(directions.shape)) @ directions.mT / NUDGE
    curvature[~np.isfinite(curvature).all(axis=(1, 2))] = 1e4 * np.eye(directions.shape[1])
    sizes = np.sqrt(np.maximum(np.abs(curvature.diagonal(axis1=1, axis2=2)), 1e-6))[..., None]
    values, vectors = np.linalg.eigh((curvature + curvature.mT) / 2 / sizes / sizes.mT)
    # Where the landscape curves upwards, taking the absolute value still leads uphill.
    values = np.maximum(np.abs(values), 1e-7 * np.maximum(np.abs(values).max(axis=1, keepdims=True), 1))
    root = np.linalg.cholesky(vectors * values[:, None] @ vectors.mT)
    return np.asarray(np.linalg.solve(root, directions / sizes))


def _advance(
    density: Density, rows: NDArray[np.intp], step: Floats, position: Floats, height: Floats, slope: Floats
) -> NDArray[np.intp]:
    """Move the rows by their steps, or by ever shorter ones, until they rise. Returns those that did."""
    waiting = np.ones(len(rows), bool)
    for share in 0.2 ** np.arange(14):
        if not waiting.any():
            break
        trial = position[rows[waiting]] + share * step[waiting]
        new_height, new_slope = density.evaluate(trial)
        rose = (new_height > height[rows[waiting]]) & np.isfinite(new_height + new_slope.sum(axis=1))
        moved = rows[waiting][rose]
        position[moved], height[moved], slope[moved] = trial[rose], new_height[rose], new_slope[rose]
        waiting[waiting] = ~rose
    return rows[~waiting]


def _distinct(peaks: Peaks) -> Peaks:
    masses, kept = peaks.log_mass, list[int]()
    # A start that stalled far below may have axes of any length, so its mass means nothing.
    masses[peaks.height < peaks.height.max() - 10 * NEGLIGIBLE] = -np.inf
    for row in np.argsort(-masses, kind="stable").tolist():
        gaps = (peaks.position[row] - peaks.position[kept])[:, peaks.free, None]
        distances = np.linalg.norm(np.linalg.solve(peaks.axes[kept].mT, gaps), axis=(1, 2))
        if not kept or (masses[row] > masses.max() - NEGLIGIBLE and distances.min() > 1):
            kept.append(row)
    return peaks.only(kept)
