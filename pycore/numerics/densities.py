"""Log densities that keep their digits when shapes and counts are huge.

A difference of log-gammas cancels. Here a density is its value at the mean, from the error of Stirling's formula,
times powers of ratios to that mean, each taken from the small `gap` between the point and the mean.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
# A float or an array of floats: the formula is the same, and a float stays in `math`, which is far quicker.
Numbers = Any

LOG_ROOT_TWO_PI = 0.5 * math.log(2 * math.pi)
STIRLING_SERIES_FROM = 15.0
PLAIN_PRODUCT_UP_TO = 60
LARGEST_POINT = 1e200  # Every Gamma density has long underflowed here, and no ratio overflows yet.


def log(x: Numbers) -> Numbers:
    """The natural logarithm, with log(0) = -inf and no warning."""
    if isinstance(x, np.ndarray):
        with np.errstate(divide="ignore"):
            return np.log(x)
    return math.log(x) if x > 0 else -math.inf


def exp(x: Numbers) -> Numbers:
    """The exponential, with overflow to inf and no warning."""
    if isinstance(x, np.ndarray):
        with np.errstate(over="ignore", under="ignore"):
            return np.exp(x)
    return math.exp(x) if x < 709.78 else math.inf


def clip(x: Numbers, low: float, high: float) -> Numbers:
    return np.clip(x, low, high) if isinstance(x, np.ndarray) else min(max(x, low), high)


def where(condition: Numbers, chosen: Numbers, other: Numbers) -> Numbers:
    if isinstance(condition, np.ndarray):
        return np.where(condition, chosen, other)
    return chosen if condition else other


def log_complement(log_probability: float) -> float:
    """log(1 - p) from log(p)."""
    if log_probability < -0.7:
        return math.log1p(-math.exp(log_probability))
    return float(log(-math.expm1(log_probability)))


def log_difference(larger: float, smaller: float) -> float:
    """log(p - q) from log(p) and log(q), or -inf where rounding leaves nothing."""
    return larger + log_complement(smaller - larger) if smaller < larger else -math.inf


def stirling_error(a: Numbers) -> Numbers:
    """log Γ(a) minus Stirling's approximation of it."""
    if not isinstance(a, np.ndarray):
        if a >= STIRLING_SERIES_FROM:
            return stirling_series(a)
        return math.log(math.gamma(a) * math.exp(a) * a ** (0.5 - a)) - LOG_ROOT_TWO_PI
    errors = np.asarray(stirling_series(np.maximum(a, STIRLING_SERIES_FROM)))
    small = a < STIRLING_SERIES_FROM
    distinct, places = np.unique(a[small], return_inverse=True)
    errors[small] = np.array([stirling_error(value) for value in distinct.tolist()])[places]
    return errors


def stirling_series(a: Numbers) -> Numbers:
    s = 1 / (a * a)
    return (1 / 12 - s * (1 / 360 - s * (1 / 1260 - s * (1 / 1680 - s / 1188)))) / a


def log_ratio(change: Numbers, value: Numbers, mean: Numbers) -> Numbers:
    """log(value / mean), where `change` is value / mean - 1 and is the more accurate of the two near the mean."""
    if not isinstance(change, np.ndarray):
        return math.log1p(change) if change > -0.5 else log(value) - math.log(mean)
    return np.where(change > -0.5, np.log1p(np.maximum(change, -0.5)), log(value) - log(mean))


def _log_power(exponent: Numbers, log_base: Numbers) -> Numbers:
    """log(base ** exponent), with 0 ** 0 = 1."""
    return exponent * where(exponent == 0, 0.0, log_base)


def log_beta_peak(a: Numbers, b: Numbers) -> Numbers:
    """log(x^a (1 - x)^b / B(a, b)) at the mean, x = a / (a + b)."""
    stirling = stirling_error(a + b) - stirling_error(a) - stirling_error(b)
    return 0.5 * log(a / (a + b) * b) - LOG_ROOT_TWO_PI + stirling


def log_gamma_peak(a: Numbers) -> Numbers:
    """log(x^a exp(-x) / Γ(a)) at the mean, x = a."""
    return 0.5 * log(a) - LOG_ROOT_TWO_PI - stirling_error(a)


def log_beta_density(x: Numbers, y: Numbers, a: Numbers, b: Numbers) -> Numbers:
    """For x in [0, 1] and y = 1 - x, which the caller may know better than a subtraction would."""
    gap, mean, rest = a * y - b * x, a / (a + b), b / (a + b)
    at_mean = where((a == 1) & (b == 1), 0.0, log_beta_peak(a, b) - log(mean * rest))
    return at_mean + _log_power(a - 1, log_ratio(-gap / a, x, mean)) + _log_power(b - 1, log_ratio(gap / b, y, rest))


def log_gamma_density(x: Numbers, a: Numbers) -> Numbers:
    """For x >= 0, at rate 1."""
    x = clip(x, 0.0, LARGEST_POINT)
    return log_gamma_peak(a) - log(a) + _log_power(a - 1, log_ratio((x - a) / a, x, a)) + (a - x)


def log_binomial_mass(k: Numbers, n: Numbers, p: Numbers) -> Numbers:
    """For 0 <= k <= n. Counts are floats here, as numpy's integers have 32 bits in the browser."""
    return log_beta_density(p, 1 - p, k + 1, n - k + 1) - log(n + 1)


def binomial_mass(k: Numbers, n: int, p: Numbers) -> Numbers:
    """The textbook product, for few trials, so that two tosses of a coin give 0.5 and not 0.5000000000000001."""
    orders = np.array([math.comb(n, count) for count in range(n + 1)], dtype=float)
    with np.errstate(under="ignore"):
        return orders[np.asarray(k, dtype=np.intp)] * p**k * (1 - p) ** (n - k)


def log_poisson_mass(k: Numbers, mean: Numbers) -> Numbers:
    return log_gamma_density(mean, k + 1)


def log_negative_binomial_mass(k: Numbers, size: Numbers, p: Numbers, q: Numbers) -> Numbers:
    """Of k failures before `size` successes, with q = 1 - p."""
    return log_beta_density(p, q, size, k + 1) + log(p / (size + k))


def log_hypergeometric_mass(k: Numbers, population: Numbers, marked: Numbers, drawn: Numbers) -> Numbers:
    """Two binomials over the binomial of their sum, which is the same at every p and best at the share drawn."""
    p = (drawn + 0.5) / (population + 1)
    both = log_binomial_mass(k, marked, p) + log_binomial_mass(drawn - k, population - marked, p)
    return both - log_binomial_mass(drawn, population, p)


def log_student_peak(df: Numbers) -> Numbers:
    """The log density of Student's t at zero."""
    half = df / 2
    return half * np.log1p(1 / df) - 0.5 + stirling_error(half + 0.5) - stirling_error(half) - LOG_ROOT_TWO_PI


def log_beta_binomial_mass(k: Numbers, n: Numbers, a: Numbers, b: Numbers) -> Numbers:
    """Likelihood times prior over posterior, which is the same at every p and most accurate at the posterior mean."""
    after_a, after_b = a + k, b + (n - k)
    p, q = after_a / (after_a + after_b), after_b / (after_a + after_b)
    likelihood = log_beta_density(p, q, k + 1, n - k + 1) - log(n + 1)
    return likelihood + log_beta_density(p, q, a, b) - log_beta_density(p, q, after_a, after_b)
