"""R's densities, tails and quantiles."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pycore.base import checks
from pycore.distributions.beta import Beta
from pycore.distributions.binomial import Binomial
from pycore.distributions.gamma import Gamma
from pycore.distributions.normal import Normal
from pycore.distributions.poisson import Poisson
from pycore.distributions.uniform import Uniform
from pycore.numerics import densities
from pycore.numerics.normal import log_normal_density
from pycore.r.arguments import (
    beta_parameters,
    binom_parameters,
    checked_points,
    density,
    gamma_parameters,
    norm_parameters,
    pois_parameters,
    possible_counts,
    quantile,
    tail,
    unif_parameters,
)
from pycore.r.recycling import plain, recycled


def dbinom(x: ArrayLike, size: ArrayLike, prob: ArrayLike, log: bool = False) -> Any:
    """The probability of exactly `x` successes in `size` trials. Over many `prob`, it is their likelihood.

    >>> round(dbinom(6, size=9, prob=0.7), 4)
    0.2668
    """
    k, n, p = recycled(checked_points(x, "x"), *binom_parameters(size, prob))
    possible, k = possible_counts(k, n)
    if log:
        return plain(np.where(possible, densities.log_binomial_mass(plain(k), plain(n), plain(p)), -np.inf))
    return plain(np.where(possible, densities.binomial_mass(plain(k), plain(n), plain(p)), 0.0))


def pbinom(q: ArrayLike, size: ArrayLike, prob: ArrayLike, lower_tail: bool = True) -> Any:
    """The probability of `q` successes or fewer. With `lower_tail=False`, of more than `q`.

    >>> round(1 - pbinom(5, size=9, prob=0.7), 4)
    0.7297
    """
    return tail(Binomial, q, lower_tail, *binom_parameters(size, prob))


def qbinom(p: ArrayLike, size: ArrayLike, prob: ArrayLike, lower_tail: bool = True) -> Any:
    """The least number of successes whose `pbinom` reaches `p`.

    >>> qbinom([0.05, 0.95], size=9, prob=0.7).tolist()
    [4, 8]
    """
    return quantile(Binomial, p, lower_tail, *binom_parameters(size, prob))


def dbeta(x: ArrayLike, shape1: ArrayLike, shape2: ArrayLike, log: bool = False) -> Any:
    """The Beta density at `x`.

    >>> round(dbeta(0.5, shape1=2, shape2=2), 4)
    1.5
    """
    return density(Beta, x, log, *beta_parameters(shape1, shape2))


def pbeta(q: ArrayLike, shape1: ArrayLike, shape2: ArrayLike, lower_tail: bool = True) -> Any:
    """The Beta's probability of a value up to `q`.

    >>> round(pbeta(0.5, shape1=7, shape2=4), 6)
    0.171875
    """
    return tail(Beta, q, lower_tail, *beta_parameters(shape1, shape2))


def qbeta(p: ArrayLike, shape1: ArrayLike, shape2: ArrayLike, lower_tail: bool = True) -> Any:
    """The Beta's quantile: the value with probability `p` below it.

    >>> qbeta([0.05, 0.95], shape1=6, shape2=24).round(3).tolist()
    [0.094, 0.329]
    """
    return quantile(Beta, p, lower_tail, *beta_parameters(shape1, shape2))


def dunif(x: ArrayLike, min: ArrayLike = 0, max: ArrayLike = 1, log: bool = False) -> Any:
    """The Uniform density at `x`.

    >>> dunif([0.25, 0.75], min=0.5, max=1).tolist()
    [0.0, 2.0]
    """
    return density(Uniform, x, log, *unif_parameters(min, max))


def punif(q: ArrayLike, min: ArrayLike = 0, max: ArrayLike = 1, lower_tail: bool = True) -> Any:
    """The Uniform's probability of a value up to `q`.

    >>> punif(3, min=0, max=4)
    0.75
    """
    return tail(Uniform, q, lower_tail, *unif_parameters(min, max))


def qunif(p: ArrayLike, min: ArrayLike = 0, max: ArrayLike = 1, lower_tail: bool = True) -> Any:
    """The Uniform's quantile: the value with probability `p` below it.

    >>> qunif(0.75, min=0, max=4)
    3.0
    """
    return quantile(Uniform, p, lower_tail, *unif_parameters(min, max))


def dnorm(x: ArrayLike, mean: ArrayLike = 0, sd: ArrayLike = 1, log: bool = False) -> Any:
    """The Normal density at `x`.

    >>> round(dnorm(0), 4)
    0.3989
    """
    points, means, sds = recycled(checked_points(x, "x"), *norm_parameters(mean, sd))
    with np.errstate(over="ignore"):
        logs = plain(log_normal_density((points - means) / sds) - np.log(sds))
    return logs if log else densities.exp(logs)


def pnorm(q: ArrayLike, mean: ArrayLike = 0, sd: ArrayLike = 1, lower_tail: bool = True) -> Any:
    """The Normal's probability of a value up to `q`.

    >>> round(pnorm(1.96), 3)
    0.975
    """
    return tail(Normal, q, lower_tail, *norm_parameters(mean, sd))


def qnorm(p: ArrayLike, mean: ArrayLike = 0, sd: ArrayLike = 1, lower_tail: bool = True) -> Any:
    """The Normal's quantile: the value with probability `p` below it.

    >>> round(qnorm(0.975), 2)
    1.96
    """
    return quantile(Normal, p, lower_tail, *norm_parameters(mean, sd))


def dgamma(
    x: ArrayLike, shape: ArrayLike, rate: ArrayLike | None = None, scale: ArrayLike | None = None, log: bool = False
) -> Any:
    """The Gamma density at `x`. Give `rate` or its inverse, `scale`.

    >>> round(dgamma(1, shape=2, rate=1), 4)
    0.3679
    """
    return density(Gamma, x, log, *gamma_parameters(shape, rate, scale))


def pgamma(
    q: ArrayLike,
    shape: ArrayLike,
    rate: ArrayLike | None = None,
    scale: ArrayLike | None = None,
    lower_tail: bool = True,
) -> Any:
    """The Gamma's probability of a value up to `q`.

    >>> round(pgamma(1, shape=1, rate=2), 4)
    0.8647
    """
    return tail(Gamma, q, lower_tail, *gamma_parameters(shape, rate, scale))


def qgamma(
    p: ArrayLike,
    shape: ArrayLike,
    rate: ArrayLike | None = None,
    scale: ArrayLike | None = None,
    lower_tail: bool = True,
) -> Any:
    """The Gamma's quantile: the value with probability `p` below it.

    >>> round(qgamma(0.5, shape=1), 4)
    0.6931
    """
    return quantile(Gamma, p, lower_tail, *gamma_parameters(shape, rate, scale))


def dpois(x: ArrayLike, lambda_: ArrayLike, log: bool = False) -> Any:
    """The probability of exactly `x` events, when `lambda_` are expected.

    >>> round(dpois(2, lambda_=3), 4)
    0.224
    """
    k, mean = recycled(checked_points(x, "x"), pois_parameters(lambda_))
    possible, k = possible_counts(k, checks.LARGEST_COUNT)
    logs = plain(np.where(possible, densities.log_poisson_mass(plain(k), plain(mean)), -np.inf))
    return logs if log else densities.exp(logs)


def ppois(q: ArrayLike, lambda_: ArrayLike, lower_tail: bool = True) -> Any:
    """The probability of `q` events or fewer. With `lower_tail=False`, of more than `q`.

    >>> round(ppois(2, lambda_=3), 4)
    0.4232
    """
    return tail(Poisson, q, lower_tail, pois_parameters(lambda_))


def qpois(p: ArrayLike, lambda_: ArrayLike, lower_tail: bool = True) -> Any:
    """The least number of events whose `ppois` reaches `p`.

    >>> qpois(0.95, lambda_=3)
    6
    """
    return quantile(Poisson, p, lower_tail, pois_parameters(lambda_))
