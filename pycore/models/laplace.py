"""Laplace's approximation: the normal distribution with the posterior's peak, and its curvature there."""

from __future__ import annotations

import numpy as np

from pycore.base.checks import Floats
from pycore.distributions.normal import Normal
from pycore.models import say
from pycore.models.density import Density
from pycore.models.fit import Fit
from pycore.models.peaks import Peaks, climb
from pycore.models.progress import Progress

DRAWS = 10_000
NEAR = 0.1  # Standard deviations. This close to a proper peak, the log density is a parabola.


def fit_by_laplace(density: Density, peaks: Peaks, draws: int, random: np.random.Generator, progress: Progress) -> Fit:
    # Stretching a parameter moves its peak, so climb on to the peak of the parameters as they were written.
    density = Density(density.trace, centred=True, natural=True)
    peak = climb(density, peaks.only([0]), progress, tolerance=1e-10)
    top, axes = peak.position, peak.axes[0]

    problems = []
    falls = peak.height - density.log_density(top + NEAR * np.concatenate([axes, -axes]))
    is_odd = ~(np.abs(falls / (NEAR**2 / 2) - 1) < 0.5)
    if is_odd.any():
        odd_axis = axes[is_odd.argmax() % len(axes)]
        problems.append(say("fit.no_peak", name=density.names[np.abs(odd_axis / density.spread).argmax()]))
    elif len(peaks.position) > 1:
        gaps = np.abs(peaks.position[1] - peaks.position[0]) / np.linalg.norm(axes, axis=0)
        problems.append(say("fit.many_peaks", name=density.names[gaps.argmax()]))

    # The same axes on the parameters' own scales.
    nudge = 1e-4 / np.maximum(np.abs(axes * density.is_stretched).max(axis=1, keepdims=True), 1)
    mode, above, below = (_columns(density, top + shift) for shift in (0, nudge * axes, -nudge * axes))
    axes = (above - below) / (2 * nudge)
    points = mode + _standard_draws(draws, density.size, random) @ axes

    values = {
        each.name: points[:, density.places[each.name]].reshape(draws, *each.shape) for each in density.parameters
    }
    fit = Fit(values, say("fit.laplace"), problems)
    for name, mean, sd in zip(density.names, mode[0], np.linalg.norm(axes, axis=0), strict=True):
        if name in values and sd > 0:
            fit.marginals[name] = Normal(mean, sd)
    return fit


def _columns(density: Density, position: Floats) -> Floats:
    return np.hstack([each.reshape(len(position), -1) for each in density.values(position).values()])


def _standard_draws(draws: int, size: int, random: np.random.Generator) -> Floats:
    """Normal draws, adjusted to have exactly the mean and the covariance that they should."""
    z = random.standard_normal((draws, size))
    if draws <= 2 * size:
        return z
    z -= z.mean(axis=0)
    return z @ np.linalg.inv(np.linalg.cholesky(z.T @ z / draws)).T
