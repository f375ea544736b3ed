"""The tails of a distribution cut to a range. All is in logarithms, as the range may lie far out in a tail."""

import math

import numpy as np

from pycore.numerics.densities import Numbers, clip, log_complement, log_difference
from pycore.numerics.tails import Tails

LOG_UNDERFLOW = -400.0  # With less mass than this, the base's tails are taken one by one, as logarithms.


def log_between(tails: Tails, low: float, high: float) -> float:
    """log P(low < X < high), subtracting within the smaller tail."""
    if low >= high:
        return -math.inf
    above_low = tails.log_tail(low, True)
    if above_low < -math.log(2):
        return log_difference(above_low, tails.log_tail(high, True))
    return log_difference(tails.log_tail(high, False), tails.log_tail(low, False))


class TruncatedTails(Tails):
    def __init__(self, base: Tails, low: float, high: float) -> None:
        self._base, self._low, self._high = base, low, high
        self.log_mass = log_between(base, low, high)
        # For each end: whether the base's upper tail is the smaller one there, and the logarithm of the smaller.
        sides = {end: base.log_tail(end, True) < -math.log(2) for end in (low, high)}
        self._anchors = [(side, base.log_tail(end, side)) for end, side in sides.items()]

    def tail(self, x: Numbers, upper: bool = False) -> Numbers:
        if not isinstance(x, np.ndarray):
            return math.exp(self.log_tail(x, upper))
        if self.log_mass < LOG_UNDERFLOW:
            return np.array([self.tail(value, upper) for value in x.tolist()])
        side, anchor = self._anchors[upper]
        inside = np.abs(self._base.tail(np.clip(x, self._low, self._high), side) - math.exp(anchor))
        tails = np.minimum(inside / math.exp(self.log_mass), 1.0)
        return np.select([x <= self._low, x >= self._high], [float(upper), float(not upper)], tails)

    def log_tail(self, x: float, upper: bool = False) -> float:
        x = clip(x, self._low, self._high)
        log_mass = log_between(self._base, x, self._high) if upper else log_between(self._base, self._low, x)
        return min(log_mass - self.log_mass, 0.0)

    def quantile(self, log_probability: float, upper: bool = False) -> float:
        if log_probability > -0.5:
            log_probability, upper = log_complement(log_probability), not upper
        if log_probability == -math.inf:
            return self._high if upper else self._low
        (side, anchor), piece = self._anchors[upper], log_probability + self.log_mass
        log_tail = float(np.logaddexp(anchor, piece)) if side == upper else log_difference(anchor, piece)
        return float(clip(self._base.quantile(log_tail, side), self._low, self._high))
