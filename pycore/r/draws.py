"""R's random draws, from one stream that `set_seed` restarts."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pycore.base import checks
from pycore.distributions.beta import Beta
from pycore.distributions.binomial import Binomial
from pycore.distributions.gamma import Exponential
from pycore.distributions.normal import LogNormal, Normal
from pycore.distributions.poisson import Poisson
from pycore.distributions.student import Cauchy, Logistic, StudentT
from pycore.distributions.uniform import Uniform
from pycore.language import say
from pycore.r.arguments import Call, gamma, hypergeometric, negative_binomial
from pycore.r.recycling import repeated_for_draws
from pycore.r.vectors import seq

_seed: int | None = None


@functools.cache
def _generator() -> np.random.Generator:
    return checks.generator(_seed)


def _draws(n: int, call: Call) -> NDArray[Any]:
    size, *vectors = repeated_for_draws(n, *call.vectors)
    if not size:
        return np.empty(0)
    distribution = call.distribution(vectors)
    return np.asarray(distribution.sample(1 if distribution.batch_shape else size, _generator())).ravel()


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
    given, replace = checks.array(x, "x"), checks.flag(replace, "replace")
    values = given.ravel() if given.ndim else seq(1, checks.count(x, "x", least=1))
    weights = np.ones(len(values)) if prob is None else checks.non_negatives(prob, "prob").ravel()
    if len(weights) != len(values):
        raise ValueError(say("r.one_weight_each", values=len(values), weights=len(weights)))
    size = len(values) if size is None else checks.count(size, "size", most=checks.MOST_VALUES)
    checks.positive(weights.sum(), "sum(prob)")
    if not replace and size > np.count_nonzero(weights):
        raise ValueError(say("r.too_few", size=size, available=np.count_nonzero(weights)))
    return np.asarray(_generator().choice(values, size, replace=replace, p=weights / weights.sum()))


def rbinom(n: int, size: ArrayLike, prob: ArrayLike) -> NDArray[Any]:
    """The successes in each of `n` simulated experiments of `size` trials.

    >>> len(rbinom(1000, size=9, prob=runif(1000)))
    1000
    """
    return _draws(n, Call(Binomial, size=size, prob=prob))


def rbeta(n: int, shape1: ArrayLike, shape2: ArrayLike) -> NDArray[Any]:
    """`n` random draws from a Beta.

    >>> len(rbeta(1000, shape1=7, shape2=4))
    1000
    """
    return _draws(n, Call(Beta, shape1=shape1, shape2=shape2))


def runif(n: int, min: ArrayLike = 0, max: ArrayLike = 1) -> NDArray[Any]:
    """`n` random draws from `min` to `max`.

    >>> len(runif(1000, min=0.6, max=0.8))
    1000
    """
    draws, low, high = repeated_for_draws(n, *Call(Uniform, min=min, max=max).vectors)
    checks.non_negatives(high - low, "max - min")  # Unlike a Uniform, R lets the two ends meet.
    return np.asarray(_generator().uniform(low, high, draws))


def rnorm(n: int, mean: ArrayLike = 0, sd: ArrayLike = 1) -> NDArray[Any]:
    """`n` random draws from a Normal.

    >>> len(rnorm(1000, mean=170, sd=8))
    1000
    """
    return _draws(n, Call(Normal, mean=mean, sd=sd))


def rgamma(n: int, shape: ArrayLike, rate: ArrayLike | None = None, scale: ArrayLike | None = None) -> NDArray[Any]:
    """`n` random draws from a Gamma.

    >>> len(rgamma(1000, shape=21, rate=6))
    1000
    """
    return _draws(n, gamma(shape, rate, scale))


def rpois(n: int, lambda_: ArrayLike) -> NDArray[Any]:
    """The events in each of `n` simulated periods.

    >>> len(rpois(1000, lambda_=3))
    1000
    """
    return _draws(n, Call(Poisson, lambda_=lambda_))


def rexp(n: int, rate: ArrayLike = 1) -> NDArray[Any]:
    """`n` random draws from the Exponential distribution.

    >>> len(rexp(1000, rate=2))
    1000
    """
    return _draws(n, Call(Exponential, rate=rate))


def rt(n: int, df: ArrayLike) -> NDArray[Any]:
    """`n` random draws from Student's t distribution.

    >>> len(rt(1000, df=3))
    1000
    """
    return _draws(n, Call(StudentT, df=df, mean=0, scale=1))


def rcauchy(n: int, location: ArrayLike = 0, scale: ArrayLike = 1) -> NDArray[Any]:
    """`n` random draws from the Cauchy distribution.

    >>> len(rcauchy(1000, scale=5))
    1000
    """
    return _draws(n, Call(Cauchy, location=location, scale=scale))


def rlnorm(n: int, meanlog: ArrayLike = 0, sdlog: ArrayLike = 1) -> NDArray[Any]:
    """`n` random draws from the LogNormal distribution.

    >>> len(rlnorm(1000, sdlog=0.5))
    1000
    """
    return _draws(n, Call(LogNormal, meanlog=meanlog, sdlog=sdlog))


def rlogis(n: int, location: ArrayLike = 0, scale: ArrayLike = 1) -> NDArray[Any]:
    """`n` random draws from the Logistic distribution.

    >>> len(rlogis(1000, scale=2))
    1000
    """
    return _draws(n, Call(Logistic, location=location, scale=scale))


def rhyper(nn: int, m: ArrayLike, n: ArrayLike, k: ArrayLike) -> NDArray[Any]:
    """The white balls in each of `nn` simulated samples of `k`.

    >>> len(rhyper(1000, m=4, n=48, k=5))
    1000
    """
    return _draws(nn, hypergeometric(m, n, k))


def rnbinom(n: int, size: ArrayLike, prob: ArrayLike | None = None, mu: ArrayLike | None = None) -> NDArray[Any]:
    """The failures in each of `n` simulated runs to `size` successes.

    >>> len(rnbinom(1000, size=21, mu=3.5))
    1000
    """
    return _draws(n, negative_binomial(size, prob, mu))
