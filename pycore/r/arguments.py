"""Each family's arguments, checked under R's names, and the questions that d, p and q put to it."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.distributions.counts import Counts
from pycore.distributions.parameters import checked_shape
from pycore.distributions.poisson import Poisson
from pycore.language import say
from pycore.numerics import densities
from pycore.r.recycling import Family, over, plain


def density(family: Family, x: ArrayLike, log: bool, *parameters: Floats) -> Any:
    logs = over(family, lambda d, x: d._log_pdf(np.ravel(x)).reshape(np.shape(x)), checked_points(x, "x"), *parameters)
    return plain(logs if log else densities.exp(logs))


def tail(family: Family, q: ArrayLike, lower_tail: bool, *parameters: Floats) -> Any:
    return over(family, lambda d, x: d.cdf(x) if lower_tail else d.sf(x), checked_points(q, "q"), *parameters)


def quantile(family: Family, p: ArrayLike, lower_tail: bool, *parameters: Floats) -> Any:
    def ask(distribution: Any, levels: Floats) -> Any:
        if lower_tail:
            return distribution.quantile(levels)
        scale = float if isinstance(distribution, Counts) else densities.log
        found = [distribution._tail_quantile(scale(level), True) for level in np.ravel(levels).tolist()]
        return plain(np.reshape(found, np.shape(levels)))

    return over(family, ask, checks.probabilities(p, "p"), *parameters)


def checked_points(values: ArrayLike, name: str) -> Floats:
    return checks.numbers(values, name, infinite=True)


def possible_counts(x: Floats, most: Floats | float) -> tuple[Any, Floats]:
    """Which values are possible counts, and the values with 0 in place of the others."""
    possible = (x >= 0) & (x <= most) & (x == np.floor(x))
    return possible, np.where(possible, x, 0.0)


def _extremes(values: ArrayLike, name: str, check: Any) -> Floats:
    """Numbers whose least and greatest pass a check."""
    floats = checks.numbers(values, name)
    for extreme in (floats.min(), floats.max()) if floats.size else ():
        check(extreme, name)
    return floats


def binom_parameters(size: ArrayLike, prob: ArrayLike) -> tuple[Floats, Floats]:
    sizes = _extremes(size, "size", checks.count)
    checks.counts(sizes.ravel(), "size")
    return sizes, checks.probabilities(prob, "prob")


def beta_parameters(shape1: ArrayLike, shape2: ArrayLike) -> tuple[Floats, Floats]:
    return _extremes(shape1, "shape1", checked_shape), _extremes(shape2, "shape2", checked_shape)


def gamma_parameters(shape: ArrayLike, rate: ArrayLike | None, scale: ArrayLike | None) -> tuple[Floats, Floats]:
    shapes = _extremes(shape, "shape", checked_shape)
    if scale is None:
        return shapes, _extremes(1 if rate is None else rate, "rate", checks.positive)
    if rate is not None:
        raise TypeError(say("r.rate_or_scale"))
    return shapes, np.asarray(1 / _extremes(scale, "scale", checks.positive))


def norm_parameters(mean: ArrayLike, sd: ArrayLike) -> tuple[Floats, Floats]:
    return checks.numbers(mean, "mean"), _extremes(sd, "sd", checks.positive)


def pois_parameters(mean: ArrayLike) -> Floats:
    return _extremes(checks.non_negatives(mean, "lambda_"), "lambda_", lambda extreme, _: Poisson(extreme))


def unif_parameters(low: ArrayLike, high: ArrayLike) -> tuple[Floats, Floats]:
    return checks.numbers(low, "min"), checks.numbers(high, "max")
