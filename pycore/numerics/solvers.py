"""A root finder and a quadrature, for what has no closed form."""

import math
from collections.abc import Callable

import numpy as np

from pycore.numerics.densities import Floats

LOGIT_LIMIT = 700.0  # Past it, one of the two shares underflows.


def log_shares(logit: float) -> tuple[float, float]:
    """log(p) and log(1 - p), from log(p / (1 - p))."""
    shared = math.log1p(math.exp(-abs(logit)))
    return min(logit, 0.0) - shared, min(-logit, 0.0) - shared


def rising_root(function: Callable[[float], float], lowest: float, highest: float) -> float:
    """Where a function crosses zero upwards, searching out from 0. If it never does, the limit where it gave up."""
    near, at_near = 0.0, function(0.0)
    far, at_far = near, at_near
    while at_far and (at_far > 0) == (at_near > 0):
        if far in (lowest, highest):
            return far
        near, at_near = far, at_far
        far = max(2 * far - 1, lowest) if at_far > 0 else min(2 * far + 1, highest)
        at_far = function(far)
    # The Illinois method: secants that keep the root between two points, and halving where a secant fails.
    for attempt in range(200):
        if at_far == 0 or abs(far - near) < 1e-13 * (1 + abs(far)):
            break
        middle = far - at_far * (far - near) / (at_far - at_near)
        if attempt > 30 or not min(near, far) < middle < max(near, far):
            middle = (near + far) / 2
        at_middle = function(middle)
        near, at_near = (near, at_near / 2) if (at_middle > 0) == (at_far > 0) else (far, at_far)
        far, at_far = middle, at_middle
    return far


def expectation(function: Callable[[Floats], Floats], quantile: Callable[[float, bool], float]) -> float:
    """The mean of function(X), as an integral over X's quantiles by the tanh-sinh rule.

    `quantile(log_probability, upper)` is asked for the nearer tail. The step halves until the sum settles.
    """
    total = size = 0.0
    reach = math.asinh(LOGIT_LIMIT / math.pi)
    for level in range(2, 10):
        step = 0.5**level
        last = int(reach / step)
        nodes = np.array([n * step for n in range(-last, last + 1) if level == 2 or n % 2])
        shares = [log_shares(logit) for logit in (math.pi * np.sinh(nodes)).tolist()]
        points = np.array([quantile(min(below, above), above < below) for below, above in shares])
        with np.errstate(under="ignore"):
            terms = step * math.pi * np.cosh(nodes) * np.exp(np.sum(shares, axis=1)) * function(points)
        before, total, size = total, total / 2 + float(terms.sum()), size / 2 + float(np.abs(terms).sum())
        if level > 2 and abs(total - before) <= 1e-10 * size:
            break
    return total
