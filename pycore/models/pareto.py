"""Leave-one-out prediction by Pareto-smoothed importance sampling.

The method is that of Vehtari, Simpson, Gelman, Yao and Gabry (2024), JMLR 25(72), with the fit of Zhang and
Stephens (2009), Technometrics 51(3). Arrays have a row for each observation and a column for each draw.
"""

from __future__ import annotations

import math

import numpy as np

from pycore.base.checks import Floats


def leave_one_out(log_likelihood: Floats, efficiency: float = 1.0) -> tuple[Floats, Floats]:
    """Each observation's log density under the posterior of all the others, and the Pareto k that judges it.

    Weighting the draws by 1 / likelihood takes an observation out. The largest weights are noisy, so they are
    replaced by the quantiles of a Pareto distribution fitted to them. `efficiency` is effective draws per draw.
    """
    draws = log_likelihood.shape[1]
    size = math.ceil(min(draws / 5, 3 * math.sqrt(draws / efficiency)))
    lowest = log_likelihood.min(axis=1, keepdims=True)
    weights = np.partition(np.exp(lowest - log_likelihood), draws - size - 1, axis=1)
    rest, tail = weights[:, :-size], np.sort(weights[:, -size:], axis=1)
    cut = rest[:, -1:]

    k, scale = _fit_pareto(tail - cut)
    quantiles = cut + scale * np.expm1(-k * np.log1p(-(np.arange(size) + 0.5) / size)) / k
    smooth = np.where(np.isfinite(quantiles), np.minimum(quantiles, 1), tail)
    # An unsmoothed weight times its likelihood is exp(lowest), whatever the draw.
    weighted = draws - size + np.where(tail > 0, smooth / tail, 1).sum(axis=1)
    elpd = lowest[:, 0] + np.log(weighted / (rest.sum(axis=1) + smooth.sum(axis=1)))
    # The fit fails on ties: harmless where the weights have reached a bound, and hopeless where most have vanished.
    return elpd, np.where(np.isfinite(k), k, np.where(cut > 1e-3, 0.0, np.inf))[:, 0]


def _fit_pareto(excess: Floats) -> tuple[Floats, Floats]:
    """The shape and the scale, as columns, from rows in rising order: a posterior mean over a small grid."""
    size = excess.shape[1]
    points = 30 + int(math.sqrt(size))
    quartile = excess[:, int(size / 4 + 0.5) - 1, None]
    grid = 1 / excess[:, -1:] + (1 - np.sqrt(points / (np.arange(points) + 0.5))) / (3 * quartile)
    shapes = np.transpose([np.log1p(-column[:, None] * excess).mean(axis=1) for column in grid.T])
    log_likelihood = size * (np.log(-grid / shapes) - shapes - 1)
    weights = np.exp(log_likelihood - log_likelihood.max(axis=1, keepdims=True))
    best = np.sum(grid * weights, axis=1, keepdims=True) / weights.sum(axis=1, keepdims=True)
    k = np.log1p(-best * excess).mean(axis=1, keepdims=True)
    return (size * k + 5) / (size + 10), -k / best  # A weak prior, worth ten weights, pulls k towards 0.5.
