"""The standard normal distribution's tails and quantiles."""

import functools
import math

import numpy as np

from pycore.numerics.densities import LOG_ROOT_TWO_PI, Floats, Numbers, clip, log_complement
from pycore.numerics.tails import Tails

FAR = 37.0  # Standard deviations: a little beyond this a tail underflows.
LAST_NODE = 39
NODES_PER_UNIT = 128


def log_normal_density(z: Numbers) -> Numbers:
    z = clip(z, -1e150, 1e150)
    return -0.5 * z * z - LOG_ROOT_TWO_PI


class NormalTails(Tails):
    def tail(self, z: Numbers, upper: bool = False) -> Numbers:
        if not isinstance(z, np.ndarray):
            return 0.5 * math.erfc(math.sqrt(0.5) * (z if upper else -z))
        # The nearer tail, or 1 minus it.
        return np.abs((z < 0 if upper else z > 0) - _nearer_tails(np.minimum(np.abs(z), LAST_NODE)))

    def log_tail(self, z: float, upper: bool = False) -> float:
        outwards = z if upper else -z
        if outwards < 0:
            return math.log1p(-self.tail(z, not upper))
        if outwards < FAR:
            return math.log(self.tail(z, upper))
        return float(log_normal_density(outwards)) - math.log(_hazard(outwards))

    def quantile(self, log_probability: float, upper: bool = False) -> float:
        from statistics import NormalDist  # Not at the top: it takes longer to import than all of pycore.

        if log_probability > -math.log(2):
            log_probability, upper = log_complement(log_probability), not upper
        if log_probability > -700:
            outwards = -NormalDist().inv_cdf(math.exp(log_probability))
        else:
            outwards = math.sqrt(-2 * log_probability)
            for _ in range(4 if outwards < math.inf else 0):
                outwards += (self.log_tail(outwards, upper=True) - log_probability) / _hazard(outwards)
        return outwards if upper else -outwards


def _nearer_tails(distances: Floats) -> Floats:
    """numpy has no erfc. A tail times exp(z² / 2) varies slowly, so a short series from the nearest node gives it."""
    offsets = distances * NODES_PER_UNIT
    nodes = (offsets + 0.5).astype(np.intp)
    offsets -= nodes
    highest, *lower = _series_at_nodes()
    tails = highest[nodes]
    for coefficients in lower:
        tails *= offsets
        tails += coefficients[nodes]
    with np.errstate(under="ignore"):
        return tails * np.exp(-0.5 * distances * distances)


@functools.cache
def _series_at_nodes() -> list[Floats]:
    """Taylor coefficients, highest first, from the equation R' = z R - 1 of R, the tail over the density."""
    z = np.arange(LAST_NODE * NODES_PER_UNIT + 1) / NODES_PER_UNIT
    ratio = np.array(
        [
            NormalTails().tail(x, True) / math.exp(log_normal_density(x)) if x < FAR else 1 / _hazard(x)
            for x in z.tolist()
        ]
    )
    series = [ratio, z * ratio - 1]
    for n in range(2, 5):
        series.append((z * series[-1] + series[-2]) / n)
    return [term / (math.sqrt(2 * math.pi) * NODES_PER_UNIT**n) for n, term in enumerate(series)][::-1]


def _hazard(z: float) -> float:
    """The density over the upper tail, for a large z, by Laplace's continued fraction."""
    value = z
    for n in range(8, 0, -1):
        value = z + n / value
    return value
