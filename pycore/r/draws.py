"""R's random draws, from one stream that `set_seed` restarts."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pycore.base import checks
from pycore.language import say
from pycore.r.arguments import (
    beta_parameters,
    binom_parameters,
    gamma_parameters,
    norm_parameters,
    pois_parameters,
    unif_parameters,
)
from pycore.r.recycling import repeated_for_draws
from pycore.r.vectors import seq

_seed: int | None = None


@functools.cache
def _generator() -> np.random.Generator:
    return checks.generator(_seed)


def set_seed(seed: int | None) -> None:
    """Make the draws that follow repeatable. They are numpy's, so they differ from R's for the same seed.

    >>> set_seed(1)
    """
    global _seed
    checks.generator(seed)
    _seed = seed
    _generator.cache_clear()


def sample(x: Any, size: int | None = None, replace: bool = False, prob: ArrayLike | None = None) -> NDArray[Any]:
    """`size` random picks from `x`, or from 1 to `x` if it is one number. `prob` gives their weights.

    >>> sample([0.25, 0.5], size=3, replace=True, prob=[0, 1]).tolist()
    [0.5, 0.5, 0.5]
    """
    values = np.ravel(x) if np.ndim(x) else seq(1, checks.count(x, "x", least=1))
    weights = np.ones(len(values)) if prob is None else checks.non_negatives(prob, "prob").ravel()
    if len(weights) != len(values):
        raise ValueError(say("r.one_weight_each", values=len(values), weights=len(weights)))
    size = len(values) if size is None else checks.count(size, "size", most=checks.MOST_VALUES)
    checks.positive(weights.sum(), "sum(prob)")
    if not replace and size > np.count_nonzero(weights):
        raise ValueError(say("r.too_few", size=size, available=np.count_nonzero(weights)))
    return np.asarray(_generator().choice(values, size, replace=bool(replace), p=weights / weights.sum()))


def rbinom(n: int, size: ArrayLike, prob: ArrayLike) -> NDArray[Any]:
    """The successes in each of `n` simulated experiments of `size` trials.

    >>> len(rbinom(1000, size=9, prob=runif(1000)))
    1000
    """
    draws, trials, p = repeated_for_draws(n, *binom_parameters(size, prob))
    return np.asarray(_generator().binomial(np.asarray(trials, dtype=np.int64), p, draws))


def rbeta(n: int, shape1: ArrayLike, shape2: ArrayLike) -> NDArray[Any]:
    """`n` random draws from a Beta.

    >>> len(rbeta(1000, shape1=7, shape2=4))
    1000
    """
    draws, a, b = repeated_for_draws(n, *beta_parameters(shape1, shape2))
    return np.asarray(_generator().beta(a, b, draws))


def runif(n: int, min: ArrayLike = 0, max: ArrayLike = 1) -> NDArray[Any]:
    """`n` random draws from `min` to `max`.

    >>> len(runif(1000, min=0.6, max=0.8))
    1000
    """
    draws, low, high = repeated_for_draws(n, *unif_parameters(min, max))
    checks.non_negatives(high - low, "max - min")
    return np.asarray(_generator().uniform(low, high, draws))


def rnorm(n: int, mean: ArrayLike = 0, sd: ArrayLike = 1) -> NDArray[Any]:
    """`n` random draws from a Normal.

    >>> len(rnorm(1000, mean=170, sd=8))
    1000
    """
    draws, means, sds = repeated_for_draws(n, *norm_parameters(mean, sd))
    return np.asarray(_generator().normal(means, sds, draws))


def rgamma(n: int, shape: ArrayLike, rate: ArrayLike | None = None, scale: ArrayLike | None = None) -> NDArray[Any]:
    """`n` random draws from a Gamma.

    >>> len(rgamma(1000, shape=21, rate=6))
    1000
    """
    draws, shapes, rates = repeated_for_draws(n, *gamma_parameters(shape, rate, scale))
    return np.asarray(_generator().gamma(shapes, 1 / rates, draws))


def rpois(n: int, lambda_: ArrayLike) -> NDArray[Any]:
    """The events in each of `n` simulated periods.

    >>> len(rpois(1000, lambda_=3))
    1000
    """
    draws, means = repeated_for_draws(n, pois_parameters(lambda_))
    return np.asarray(_generator().poisson(means, draws))
