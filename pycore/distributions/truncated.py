"""A continuous distribution cut to a range."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.distributions.beta import Beta
from pycore.distributions.counts import exact_or_simulated
from pycore.distributions.distribution import Discrete
from pycore.distributions.likelihoods import Likelihood
from pycore.distributions.parameters import spell
from pycore.distributions.prior import Prior
from pycore.distributions.regions import Interval
from pycore.inference.predictive import count_pmf
from pycore.language import say
from pycore.numerics.densities import Numbers, clip, exp, log_beta_binomial_mass, log_complement, log_difference
from pycore.numerics.solvers import expectation

MOST_PREDICTED_TRIALS = 10_000
LOG_UNDERFLOW = -400.0  # With less mass than this, the base's tails are taken one by one, as logarithms.
LEAST_MASS_TO_REJECT = 0.01  # With less, drawing from the base and throwing away takes too many draws.


class Truncated(Prior):
    """A distribution given that its value lies in a range. `truncate` makes one, and an update keeps the range.

    >>> from pycore.distributions.likelihoods import binomial_likelihood
    >>> Beta(1, 1).truncate(low=0.5).update(binomial_likelihood(k=6, n=9))
    Beta(7, 4).truncate(0.5, 1)
    """

    def __init__(self, base: Prior, low: float, high: float) -> None:
        low, high = checks.number(low, "low", infinite=True), checks.number(high, "high", infinite=True)
        checks.ordered(low, high)
        if base.parameter == "proportion" and 1 < high < math.inf:
            checks.probability(high, "high")
        self._low, self._high = float(max(low, base.support[0])), float(min(high, base.support[1]))
        self._base: Prior = base._base if isinstance(base, Truncated) else base
        self.parameter, self._conjugate_call = base.parameter, base._conjugate_call
        self._log_mass = log_between(self._base, self._low, self._high)
        if self._log_mass == -math.inf:
            raise ValueError(say("families.empty_range", name=repr(base), low=spell(low), high=spell(high)))

    @property
    def support(self) -> Interval:
        """The lowest and the highest value."""
        return self._low, self._high

    def mean(self) -> float:
        """The expected value, by numerical integration."""
        return self._mean

    def var(self) -> float:
        """The variance, by numerical integration."""
        return self._expect(lambda x: (x - self._mean) ** 2)

    def mode(self) -> float:
        """Where the density is highest, which may be an end of the range."""
        if self._outline() == "peak":
            return float(clip(self._base.mode(), self._low, self._high))
        at_low, at_high = map(self._log_density, self.support)
        if math.isclose(at_low, at_high, abs_tol=1e-12):
            raise ValueError(say(f"families.mode_{self._outline()}", name=repr(self)))
        return self._low if at_low > at_high else self._high

    def predictive(self, n: int, draws: int | None = None, seed: int | None = None) -> Discrete:
        """For a proportion: the distribution of the successes in `n` more trials, exact or simulated `draws` times.

        >>> round(Beta(1, 1).truncate(0.6, 0.8).predictive(9).mean(), 6)
        6.3
        """
        if not isinstance(self._base, Beta):
            raise TypeError(say("families.not_proportion", name=repr(self)))
        n, (a, b) = checks.count(n, "n", most=MOST_PREDICTED_TRIALS), map(float, self._base._parameters())
        kept = np.array([log_between(Beta(a + k, b + (n - k)), *self.support) for k in range(n + 1)])
        logs = log_beta_binomial_mass(np.arange(n + 1.0), n, a, b) + kept - self._log_mass
        return exact_or_simulated(count_pmf(np.arange(n + 1), exp(logs), "successes"), draws, seed)

    def __repr__(self) -> str:
        ends = {name: end for name, end in zip(("low", "high"), self.support, strict=True) if math.isfinite(end)}
        arguments = [spell(end) if len(ends) == 2 else f"{name}={spell(end)}" for name, end in ends.items()]
        return f"{self._base!r}.truncate({', '.join(arguments)})"

    def _posterior(self, likelihood: Likelihood) -> Truncated | None:
        whole = self._base._posterior(likelihood)
        return None if whole is None else Truncated(whole, *self.support)

    def _parameters(self) -> tuple[Any, ...]:
        return self._base, self._low, self._high

    def _outline(self) -> str:
        return self._base._outline()

    def _typical_value(self) -> float:
        return float(clip(self._base._typical_value(), self._low, self._high))

    @cached_property
    def _mean(self) -> float:
        return self._expect(lambda x: x)

    def _expect(self, function: Callable[[Floats], Floats]) -> float:
        return expectation(function, self._tail_quantile)

    def _log_density(self, x: Numbers) -> Numbers:
        return self._base._log_density(x) - self._log_mass

    @cached_property
    def _anchors(self) -> list[tuple[bool, float]]:
        """For each end, which of the base's tails is the smaller there, and its logarithm."""
        sides = [self._base._log_tail(end, True) < -math.log(2) for end in self.support]
        return [(side, self._base._log_tail(end, side)) for end, side in zip(self.support, sides, strict=True)]

    def _tail(self, x: Numbers, upper: bool) -> Numbers:
        if not isinstance(x, np.ndarray):
            return math.exp(self._log_tail(x, upper))
        if self._log_mass < LOG_UNDERFLOW:
            return np.array([self._tail(value, upper) for value in x.tolist()])
        side, anchor = self._anchors[upper]
        tails = np.abs(self._base._tail(np.clip(x, *self.support), side) - math.exp(anchor)) / math.exp(self._log_mass)
        return np.select([x <= self._low, x >= self._high], [float(upper), float(not upper)], np.minimum(tails, 1.0))

    def _log_tail(self, x: float, upper: bool) -> float:
        x = clip(x, self._low, self._high)
        log_mass = log_between(self._base, x, self._high) if upper else log_between(self._base, self._low, x)
        return min(log_mass - self._log_mass, 0.0)

    def _tail_quantile(self, log_probability: float, upper: bool) -> float:
        if log_probability > -0.5:
            log_probability, upper = log_complement(log_probability), not upper
        if log_probability == -math.inf:
            return self.support[upper]
        (side, anchor), piece = self._anchors[upper], log_probability + self._log_mass
        log_tail = float(np.logaddexp(anchor, piece)) if side == upper else log_difference(anchor, piece)
        return float(clip(self._base._tail_quantile(log_tail, side), self._low, self._high))

    def _draw(self, generator: np.random.Generator, size: int) -> Floats:
        mass = math.exp(self._log_mass)
        if mass < LEAST_MASS_TO_REJECT:
            return np.array([self._quantile(level) for level in generator.random(size).tolist()], dtype=float)
        kept, missing = [np.empty(0)], size
        while missing > 0:
            draws = self._base._draw(generator, min(int(missing / mass) + 100, 1_000_000))
            kept.append(draws[(self._low <= draws) & (draws <= self._high)])
            missing -= len(kept[-1])
        return np.concatenate(kept)[:size]


def log_between(distribution: Prior, low: float, high: float) -> float:
    """log P(low < X < high), subtracting within the smaller tail."""
    if low >= high:
        return -math.inf
    above_low = distribution._log_tail(low, True)
    if above_low < -math.log(2):
        return log_difference(above_low, distribution._log_tail(high, True))
    return log_difference(distribution._log_tail(high, False), distribution._log_tail(low, False))
