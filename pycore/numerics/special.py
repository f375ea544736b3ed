"""The functions that densities are written with, beyond numpy's own. Each takes numbers, arrays or stand-ins."""

import functools
import math
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from pycore.base import checks
from pycore.numerics.densities import LOG_ROOT_TWO_PI, STIRLING_SERIES_FROM, Numbers, stirling_series

FEW = 300  # Up to this many numbers, a loop over math.lgamma is quicker than numpy.
MOST_EXACT_FACTORS = 50
Function = TypeVar("Function", bound=Callable[..., Any])


class StandIn:
    """Takes the place of a parameter whose value is not known yet, and records what is done to it."""

    _takes_functions_ = True


def like_ufunc(function: Function) -> Function:
    """Hand the call to an argument that handles numpy's functions itself, as a stand-in or a distribution does."""

    @functools.wraps(function)
    def dispatch(*arguments: Any, **named: Any) -> Any:
        for argument in arguments:
            if hasattr(argument, "_takes_functions_"):
                return argument.__array_ufunc__(dispatch, "__call__", *arguments)
        return function(*arguments, **named)

    return cast(Function, dispatch)


@like_ufunc
def logistic(x: Any) -> Any:
    """The probability whose log odds are `x`: 1 / (1 + exp(-x)). It undoes `logit`.

    >>> logistic(0), round(logistic(2), 4)
    (0.5, 0.8808)
    """
    log_odds = checks.numbers(x, "x", infinite=True)
    with np.errstate(under="ignore"):
        small = np.exp(-np.abs(log_odds))
    p = np.where(log_odds < 0, small, 1.0) / (1 + small)
    return p if p.ndim else float(p)


@like_ufunc
def logit(p: Any) -> Any:
    """The log odds of a probability: log(p / (1 - p)). It undoes `logistic`.

    >>> logit(0.5), round(logit(0.9), 4)
    (0.0, 2.1972)
    """
    shares = checks.probabilities(p, "p")
    with np.errstate(divide="ignore"):
        # Around one half, the ratio is so near 1 that its logarithm would lose digits.
        log_odds = np.where(shares > 0.25, 2 * np.arctanh(2 * shares - 1), np.log(shares / (1 - shares)))
    return log_odds if log_odds.ndim else float(log_odds)


@like_ufunc
def log_power(base: Numbers, exponent: Numbers) -> Numbers:
    """log(base ** exponent), with 0 ** 0 = 1."""
    return _times(np.log(base), exponent)


@like_ufunc
def log_complement_power(p: Numbers, exponent: Numbers) -> Numbers:
    """log((1 - p) ** exponent), with 0 ** 0 = 1."""
    logs = -1.0 * p  # The logarithms overwrite this array, as a large grid is slow to allocate.
    return _times(np.log1p(logs, out=logs if isinstance(logs, np.ndarray) else None), exponent)


def _times(logs: Numbers, exponent: Numbers) -> Numbers:
    if isinstance(exponent, np.ndarray) or not exponent:
        return np.where(exponent == 0, 0.0, logs) * exponent
    logs *= exponent
    return logs


@like_ufunc
def log_gamma(x: Numbers) -> Numbers:
    """log Γ(x), which is log((x - 1)!). It is infinite from zero downwards, where no density needs it."""
    if not isinstance(x, np.ndarray):
        return math.inf if x <= 0 or x > 1e305 else math.lgamma(x)
    if x.size <= FEW:
        logs = [math.inf if value <= 0 or value > 1e305 else math.lgamma(value) for value in x.ravel().tolist()]
        return np.array(logs).reshape(x.shape)
    # Γ(x) is Γ(x + n) over x (x + 1) ... (x + n - 1), and Stirling's series holds at x + n.
    steps = np.where(x < STIRLING_SERIES_FROM, STIRLING_SERIES_FROM, 0.0)
    small = np.clip(x, 0.0, STIRLING_SERIES_FROM)
    factors = math.prod(small + step for step in range(int(STIRLING_SERIES_FROM)))
    z = np.maximum(x, 0.0) + steps
    with np.errstate(divide="ignore", over="ignore"):
        return (z - 0.5) * np.log(z) - z + LOG_ROOT_TWO_PI + stirling_series(z) - np.log(np.where(steps, factors, 1.0))


@like_ufunc
def digamma(x: Numbers) -> Numbers:
    """The slope of `log_gamma`, for x above zero."""
    z = x + 8.0
    s = 1 / (z * z)
    series = s * (1 / 12 - s * (1 / 120 - s * (1 / 252 - s * (1 / 240 - s * (1 / 132 - s * 691 / 32760)))))
    return np.log(z) - 0.5 / z - series - (1 / np.add.outer(x, np.arange(8.0))).sum(axis=-1)


def log_one_plus_exp(x: Numbers) -> Numbers:
    """log(1 + exp(x)), without overflow."""
    return np.logaddexp(0.0, x)


def log_beta(a: Numbers, b: Numbers) -> Numbers:
    """log B(a, b), the area under x^(a - 1) (1 - x)^(b - 1)."""
    return log_gamma(a) + log_gamma(b) - log_gamma(a + b)


def log_choose(n: Numbers, k: Numbers) -> Numbers:
    """The logarithm of the number of ways to choose k out of n."""
    if type(n) is type(k) is int and 0 <= min(k, n - k) <= MOST_EXACT_FACTORS:
        return math.log(math.comb(n, k))
    return log_gamma(n + 1) - log_gamma(k + 1) - log_gamma(n - k + 1)


@like_ufunc
def log_normal_between(low: Numbers, high: Numbers) -> Numbers:
    """log P(low < Z < high), for the standard normal Z."""
    from pycore.numerics.normal import NormalTails  # Not at the top: the import should be quick.
    from pycore.numerics.truncation import log_between

    tails, (low, high) = NormalTails(), np.broadcast_arrays(low, high)
    shape, low, high = low.shape, low.ravel(), high.ravel()
    start, stop = np.where(low > 0, -high, low), np.where(low > 0, -low, high)  # Mirrored into the lower tail.
    with np.errstate(all="ignore"):
        logs = np.log(tails.tail(np.nan_to_num(stop)) - tails.tail(np.nan_to_num(start)))
    for far in np.flatnonzero(logs < -600).tolist():
        logs[far] = log_between(tails, float(start[far]), float(stop[far]))
    return logs.reshape(shape)[()]
