"""The standard normal distribution, with the interface of the Beta's and the Gamma's tails."""

import math

import numpy as np

from pycore.numerics.densities import LOG_ROOT_TWO_PI, Numbers, clip, log_complement

FAR = 37.0  # Standard deviations: a little beyond this a tail underflows.


def log_normal_density(z: Numbers) -> Numbers:
    z = clip(z, -1e150, 1e150)
    return -0.5 * z * z - LOG_ROOT_TWO_PI


class NormalTails:
    def tail(self, z: Numbers, upper: bool = False) -> Numbers:
        scaled = z * (math.sqrt(0.5) if upper else -math.sqrt(0.5))
        if not isinstance(z, np.ndarray):
            return 0.5 * math.erfc(scaled)
        return 0.5 * np.fromiter(map(math.erfc, scaled.ravel().data), float, z.size).reshape(z.shape)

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


def _hazard(z: float) -> float:
    """The density over the upper tail, for a large z, by Laplace's continued fraction."""
    value = z
    for n in range(8, 0, -1):
        value = z + n / value
    return value
