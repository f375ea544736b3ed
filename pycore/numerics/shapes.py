"""Tails and quantiles of the other continuous families, from those of the Beta, the Gamma and the Normal."""

import math

import numpy as np

from pycore.numerics.densities import Numbers, clip, exp, log, log_complement, where
from pycore.numerics.incomplete import BetaTails, GammaTails
from pycore.numerics.solvers import log_shares
from pycore.numerics.tails import Tails, Transformed

LOG_TINY = -400.0  # Where log(df / t²) is below this, Student's tail is a power of t to every digit.


class UniformTails(Tails):
    def __init__(self, low: float, high: float) -> None:
        self._low, self._high = low, high

    def tail(self, x: Numbers, upper: bool = False) -> Numbers:
        return clip((self._high - x if upper else x - self._low) / (self._high - self._low), 0.0, 1.0)

    def log_tail(self, x: float, upper: bool = False) -> float:
        return float(log(self.tail(x, upper)))

    def quantile(self, log_probability: float, upper: bool = False) -> float:
        inwards = math.exp(log_probability) * (self._high - self._low)
        return self._high - inwards if upper else self._low + inwards


class HalfNormalTails(Transformed):
    """Half the square of a standard normal is a Gamma. That keeps the digits of small values."""

    def __init__(self) -> None:
        super().__init__(GammaTails(0.5))

    def _to_standard(self, x: Numbers) -> Numbers:
        return 0.5 * x * abs(x)

    def _from_standard(self, z: float) -> float:
        return math.sqrt(2 * z)


class Exponentiated(Transformed):
    def _to_standard(self, x: Numbers) -> Numbers:
        return log(clip(x, 0.0, math.inf))

    def _from_standard(self, z: float) -> float:
        return float(exp(z))


class LogisticTails(Tails):
    def tail(self, x: Numbers, upper: bool = False) -> Numbers:
        small = exp(-abs(x))
        return where(x > 0 if upper else x < 0, small, 1.0) / (1 + small)

    def log_tail(self, x: float, upper: bool = False) -> float:
        return log_shares(x)[upper]

    def quantile(self, log_probability: float, upper: bool = False) -> float:
        odds = log_probability - log_complement(log_probability)
        return -odds if upper else odds


class StudentTails(Tails):
    """Both df / (df + t²) and its complement are Betas. Each serves where it is the smaller, and so the more exact."""

    def __init__(self, df: float) -> None:
        self._df, self._outer, self._inner = df, BetaTails(df / 2, 0.5), BetaTails(0.5, df / 2)
        self._log_tiny_tails = self._outer.log_tail(math.exp(LOG_TINY))

    def tail(self, x: Numbers, upper: bool = False) -> Numbers:
        if not isinstance(x, np.ndarray):
            return math.exp(self.log_tail(x, upper))
        ratios = np.minimum(np.abs(x), 1e100) ** 2 / self._df
        near, far = ratios < 1, ratios > math.exp(-LOG_TINY)
        both = np.empty(x.shape)
        both[near] = self._inner.tail(ratios[near] / (1 + ratios[near]), upper=True)
        both[~near] = self._outer.tail(1 / (1 + ratios[~near]))
        both[far] = [math.exp(self._log_both_tails(abs(t))) for t in x[far].tolist()]
        return np.where((x > 0) == upper, both / 2, 1 - both / 2)

    def log_tail(self, x: float, upper: bool = False) -> float:
        outer = self._log_both_tails(abs(x)) - math.log(2)
        return outer if (x > 0) == upper else log_complement(outer)

    def _log_both_tails(self, t: float) -> float:
        log_x = math.log(self._df) - 2 * log(t)
        if log_x < LOG_TINY:
            return float(self._log_tiny_tails + self._df / 2 * (log_x - LOG_TINY))
        ratio = t * t / self._df
        return self._inner.log_tail(ratio / (1 + ratio), True) if ratio < 1 else self._outer.log_tail(1 / (1 + ratio))

    def quantile(self, log_probability: float, upper: bool = False) -> float:
        if log_probability > -math.log(2):
            log_probability, upper = log_complement(log_probability), not upper
        log_both = min(log_probability + math.log(2), 0.0)
        if log_both < self._log_tiny_tails:
            t = exp((math.log(self._df) - LOG_TINY) / 2 - (log_both - self._log_tiny_tails) / self._df)
        else:
            x, y = self._outer.quantile_point(log_both, upper=False)
            t = math.sqrt(self._df * y / x)
        return float(t if upper else 0.0 - t)
