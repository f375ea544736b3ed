"""R's densities, tails and quantiles."""

from __future__ import annotations

from typing import Any

from numpy.typing import ArrayLike

from pycore.distributions.beta import Beta
from pycore.distributions.binomial import Binomial
from pycore.distributions.gamma import Exponential
from pycore.distributions.normal import LogNormal, Normal
from pycore.distributions.poisson import Poisson
from pycore.distributions.student import Cauchy, Logistic, StudentT
from pycore.distributions.uniform import Uniform
from pycore.r.arguments import Call, gamma, hypergeometric, negative_binomial


def dbinom(x: ArrayLike, size: ArrayLike, prob: ArrayLike, log: bool = False) -> Any:
    """The probability of exactly `x` successes in `size` trials. Over many `prob`, it is their likelihood.

    >>> round(dbinom(6, size=9, prob=0.7), 4)
    0.2668
    """
    return Call(Binomial, size=size, prob=prob).density(x, log)


def pbinom(q: ArrayLike, size: ArrayLike, prob: ArrayLike, lower_tail: bool = True) -> Any:
    """The probability of `q` successes or fewer. With `lower_tail=False`, of more than `q`.

    >>> round(1 - pbinom(5, size=9, prob=0.7), 4)
    0.7297
    """
    return Call(Binomial, size=size, prob=prob).tail(q, lower_tail)


def qbinom(p: ArrayLike, size: ArrayLike, prob: ArrayLike, lower_tail: bool = True) -> Any:
    """The least number of successes whose `pbinom` reaches `p`.

    >>> qbinom([0.05, 0.95], size=9, prob=0.7).tolist()
    [4, 8]
    """
    return Call(Binomial, size=size, prob=prob).quantile(p, lower_tail)


def dbeta(x: ArrayLike, shape1: ArrayLike, shape2: ArrayLike, log: bool = False) -> Any:
    """The Beta density at `x`.

    >>> round(dbeta(0.5, shape1=2, shape2=2), 4)
    1.5
    """
    return Call(Beta, shape1=shape1, shape2=shape2).density(x, log)


def pbeta(q: ArrayLike, shape1: ArrayLike, shape2: ArrayLike, lower_tail: bool = True) -> Any:
    """The Beta's probability of a value up to `q`.

    >>> round(pbeta(0.5, shape1=7, shape2=4), 6)
    0.171875
    """
    return Call(Beta, shape1=shape1, shape2=shape2).tail(q, lower_tail)


def qbeta(p: ArrayLike, shape1: ArrayLike, shape2: ArrayLike, lower_tail: bool = True) -> Any:
    """The Beta's quantile: the value with probability `p` below it.

    >>> qbeta([0.05, 0.95], shape1=6, shape2=24).round(3).tolist()
    [0.094, 0.329]
    """
    return Call(Beta, shape1=shape1, shape2=shape2).quantile(p, lower_tail)


def dunif(x: ArrayLike, min: ArrayLike = 0, max: ArrayLike = 1, log: bool = False) -> Any:
    """The Uniform density at `x`.

    >>> dunif([0.25, 0.75], min=0.5, max=1).tolist()
    [0.0, 2.0]
    """
    return Call(Uniform, min=min, max=max).density(x, log)


def punif(q: ArrayLike, min: ArrayLike = 0, max: ArrayLike = 1, lower_tail: bool = True) -> Any:
    """The Uniform's probability of a value up to `q`.

    >>> punif(3, min=0, max=4)
    0.75
    """
    return Call(Uniform, min=min, max=max).tail(q, lower_tail)


def qunif(p: ArrayLike, min: ArrayLike = 0, max: ArrayLike = 1, lower_tail: bool = True) -> Any:
    """The Uniform's quantile: the value with probability `p` below it.

    >>> qunif(0.75, min=0, max=4)
    3.0
    """
    return Call(Uniform, min=min, max=max).quantile(p, lower_tail)


def dnorm(x: ArrayLike, mean: ArrayLike = 0, sd: ArrayLike = 1, log: bool = False) -> Any:
    """The Normal density at `x`.

    >>> round(dnorm(0), 4)
    0.3989
    """
    return Call(Normal, mean=mean, sd=sd).density(x, log)


def pnorm(q: ArrayLike, mean: ArrayLike = 0, sd: ArrayLike = 1, lower_tail: bool = True) -> Any:
    """The Normal's probability of a value up to `q`.

    >>> round(pnorm(1.96), 3)
    0.975
    """
    return Call(Normal, mean=mean, sd=sd).tail(q, lower_tail)


def qnorm(p: ArrayLike, mean: ArrayLike = 0, sd: ArrayLike = 1, lower_tail: bool = True) -> Any:
    """The Normal's quantile: the value with probability `p` below it.

    >>> round(qnorm(0.975), 2)
    1.96
    """
    return Call(Normal, mean=mean, sd=sd).quantile(p, lower_tail)


def dgamma(
    x: ArrayLike, shape: ArrayLike, rate: ArrayLike | None = None, scale: ArrayLike | None = None, log: bool = False
) -> Any:
    """The Gamma density at `x`. Give `rate` or its inverse, `scale`.

    >>> round(dgamma(1, shape=2, rate=1), 4)
    0.3679
    """
    return gamma(shape, rate, scale).density(x, log)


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
    return gamma(shape, rate, scale).tail(q, lower_tail)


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
    return gamma(shape, rate, scale).quantile(p, lower_tail)


def dpois(x: ArrayLike, lambda_: ArrayLike, log: bool = False) -> Any:
    """The probability of exactly `x` events, when `lambda_` are expected.

    >>> round(dpois(2, lambda_=3), 4)
    0.224
    """
    return Call(Poisson, lambda_=lambda_).density(x, log)


def ppois(q: ArrayLike, lambda_: ArrayLike, lower_tail: bool = True) -> Any:
    """The probability of `q` events or fewer. With `lower_tail=False`, of more than `q`.

    >>> round(ppois(2, lambda_=3), 4)
    0.4232
    """
    return Call(Poisson, lambda_=lambda_).tail(q, lower_tail)


def qpois(p: ArrayLike, lambda_: ArrayLike, lower_tail: bool = True) -> Any:
    """The least number of events whose `ppois` reaches `p`.

    >>> qpois(0.95, lambda_=3)
    6
    """
    return Call(Poisson, lambda_=lambda_).quantile(p, lower_tail)


def dexp(x: ArrayLike, rate: ArrayLike = 1, log: bool = False) -> Any:
    """The density at `x` of the Exponential distribution.

    >>> round(dexp(1, rate=2), 4)
    0.2707
    """
    return Call(Exponential, rate=rate).density(x, log)


def pexp(q: ArrayLike, rate: ArrayLike = 1, lower_tail: bool = True) -> Any:
    """The probability of a value up to `q`, in the Exponential distribution.

    >>> round(pexp(1, rate=2), 4)
    0.8647
    """
    return Call(Exponential, rate=rate).tail(q, lower_tail)


def qexp(p: ArrayLike, rate: ArrayLike = 1, lower_tail: bool = True) -> Any:
    """The quantile of the Exponential distribution: the value with probability `p` below it.

    >>> round(qexp(0.5, rate=2), 4)
    0.3466
    """
    return Call(Exponential, rate=rate).quantile(p, lower_tail)


def dt(x: ArrayLike, df: ArrayLike, log: bool = False) -> Any:
    """The density at `x` of Student's t distribution.

    >>> round(dt(0, df=3), 4)
    0.3676
    """
    return Call(StudentT, df=df, mean=0, scale=1).density(x, log)


def pt(q: ArrayLike, df: ArrayLike, lower_tail: bool = True) -> Any:
    """The probability of a value up to `q`, in Student's t distribution.

    >>> round(pt(2, df=3), 4)
    0.9303
    """
    return Call(StudentT, df=df, mean=0, scale=1).tail(q, lower_tail)


def qt(p: ArrayLike, df: ArrayLike, lower_tail: bool = True) -> Any:
    """The quantile of Student's t distribution: the value with probability `p` below it.

    >>> round(qt(0.975, df=3), 4)
    3.1824
    """
    return Call(StudentT, df=df, mean=0, scale=1).quantile(p, lower_tail)


def dcauchy(x: ArrayLike, location: ArrayLike = 0, scale: ArrayLike = 1, log: bool = False) -> Any:
    """The density at `x` of the Cauchy distribution.

    >>> round(dcauchy(0), 4)
    0.3183
    """
    return Call(Cauchy, location=location, scale=scale).density(x, log)


def pcauchy(q: ArrayLike, location: ArrayLike = 0, scale: ArrayLike = 1, lower_tail: bool = True) -> Any:
    """The probability of a value up to `q`, in the Cauchy distribution.

    >>> round(pcauchy(1), 4)
    0.75
    """
    return Call(Cauchy, location=location, scale=scale).tail(q, lower_tail)


def qcauchy(p: ArrayLike, location: ArrayLike = 0, scale: ArrayLike = 1, lower_tail: bool = True) -> Any:
    """The quantile of the Cauchy distribution: the value with probability `p` below it.

    >>> round(qcauchy(0.75, scale=5), 4)
    5.0
    """
    return Call(Cauchy, location=location, scale=scale).quantile(p, lower_tail)


def dlnorm(x: ArrayLike, meanlog: ArrayLike = 0, sdlog: ArrayLike = 1, log: bool = False) -> Any:
    """The density at `x` of the LogNormal distribution.

    >>> round(dlnorm(1), 4)
    0.3989
    """
    return Call(LogNormal, meanlog=meanlog, sdlog=sdlog).density(x, log)


def plnorm(q: ArrayLike, meanlog: ArrayLike = 0, sdlog: ArrayLike = 1, lower_tail: bool = True) -> Any:
    """The probability of a value up to `q`, in the LogNormal distribution.

    >>> round(plnorm(2), 4)
    0.7559
    """
    return Call(LogNormal, meanlog=meanlog, sdlog=sdlog).tail(q, lower_tail)


def qlnorm(p: ArrayLike, meanlog: ArrayLike = 0, sdlog: ArrayLike = 1, lower_tail: bool = True) -> Any:
    """The quantile of the LogNormal distribution: the value with probability `p` below it.

    >>> round(qlnorm(0.5, meanlog=1), 4)
    2.7183
    """
    return Call(LogNormal, meanlog=meanlog, sdlog=sdlog).quantile(p, lower_tail)


def dlogis(x: ArrayLike, location: ArrayLike = 0, scale: ArrayLike = 1, log: bool = False) -> Any:
    """The density at `x` of the Logistic distribution.

    >>> round(dlogis(0), 4)
    0.25
    """
    return Call(Logistic, location=location, scale=scale).density(x, log)


def plogis(q: ArrayLike, location: ArrayLike = 0, scale: ArrayLike = 1, lower_tail: bool = True) -> Any:
    """The probability of a value up to `q`, in the Logistic distribution.

    >>> round(plogis(2), 4)
    0.8808
    """
    return Call(Logistic, location=location, scale=scale).tail(q, lower_tail)


def qlogis(p: ArrayLike, location: ArrayLike = 0, scale: ArrayLike = 1, lower_tail: bool = True) -> Any:
    """The quantile of the Logistic distribution: the value with probability `p` below it.

    >>> round(qlogis(0.9), 4)
    2.1972
    """
    return Call(Logistic, location=location, scale=scale).quantile(p, lower_tail)


def dhyper(x: ArrayLike, m: ArrayLike, n: ArrayLike, k: ArrayLike, log: bool = False) -> Any:
    """The probability of exactly `x` white balls among `k` drawn, without replacement, from `m` white and `n` black.

    >>> round(dhyper(1, m=4, n=48, k=5), 4)
    0.2995
    """
    return hypergeometric(m, n, k).density(x, log)


def phyper(q: ArrayLike, m: ArrayLike, n: ArrayLike, k: ArrayLike, lower_tail: bool = True) -> Any:
    """The probability of `q` white balls or fewer. With `lower_tail=False`, of more than `q`.

    >>> round(phyper(0, m=4, n=48, k=5), 4)
    0.6588
    """
    return hypergeometric(m, n, k).tail(q, lower_tail)


def qhyper(p: ArrayLike, m: ArrayLike, n: ArrayLike, k: ArrayLike, lower_tail: bool = True) -> Any:
    """The least number of white balls whose `phyper` reaches `p`.

    >>> qhyper(0.9, m=4, n=48, k=5)
    1
    """
    return hypergeometric(m, n, k).quantile(p, lower_tail)


def dnbinom(
    x: ArrayLike, size: ArrayLike, prob: ArrayLike | None = None, mu: ArrayLike | None = None, log: bool = False
) -> Any:
    """The probability of exactly `x` failures before `size` successes. Give `prob`, or the mean `mu`.

    >>> round(dnbinom(2, size=3, prob=0.5), 4)
    0.1875
    """
    return negative_binomial(size, prob, mu).density(x, log)


def pnbinom(
    q: ArrayLike, size: ArrayLike, prob: ArrayLike | None = None, mu: ArrayLike | None = None, lower_tail: bool = True
) -> Any:
    """The probability of `q` failures or fewer. With `lower_tail=False`, of more than `q`.

    >>> round(pnbinom(2, size=3, prob=0.5), 4)
    0.5
    """
    return negative_binomial(size, prob, mu).tail(q, lower_tail)


def qnbinom(
    p: ArrayLike, size: ArrayLike, prob: ArrayLike | None = None, mu: ArrayLike | None = None, lower_tail: bool = True
) -> Any:
    """The least number of failures whose `pnbinom` reaches `p`.

    >>> qnbinom(0.9, size=21, mu=3.5)
    6
    """
    return negative_binomial(size, prob, mu).quantile(p, lower_tail)
