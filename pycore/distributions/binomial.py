"""Successes in n trials, for a proportion that is known or that follows a Beta."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.distributions.counts import MOST_LISTED_COUNTS, Counts
from pycore.distributions.parameters import MOST_EXACT_TRIALS, BetaShapes, checked_shape, is_exact
from pycore.language import say
from pycore.numerics.densities import PLAIN_PRODUCT_UP_TO, binomial_mass, log_beta_binomial_mass
from pycore.numerics.incomplete import BetaTails, beta_below


class Trials(Counts):
    parameter = "successes"
    _n: int

    @property
    def n(self) -> int:
        """The number of trials."""
        return self._n

    @property
    def support(self) -> tuple[int, int]:
        """The lowest and the highest value."""
        return 0, self.n

    def _exact_table(self) -> NDArray[Any] | None:
        return self._table if self._is_exact() else None

    def _is_exact(self) -> bool:
        return is_exact(*self._parameters()) and self.n <= MOST_EXACT_TRIALS


class Binomial(Trials):
    """The number of successes in `n` independent trials, each with probability `p`.

    >>> tosses = Binomial(9, 0.7)
    >>> round(tosses.pmf(6), 4), round(tosses.at_least(6), 4)
    (0.2668, 0.7297)
    """

    def __init__(self, n: int, p: float) -> None:
        self._n, self._p = checks.count(n, "n"), checks.probability(p, "p")

    @property
    def p(self) -> float:
        """The probability of a success in one trial."""
        return self._p

    def mean(self) -> float:
        """n * p."""
        return self.n * self.p

    def var(self) -> float:
        """n * p * (1 - p)."""
        return self.n * self.p * (1 - self.p)

    def mode(self) -> int:
        """The most probable count. If two tie, the lower."""
        return max(lowest_mode((self.n + 1) * self.p), 0)

    def _parameters(self) -> tuple[int, float]:
        return self.n, self.p

    def _mass(self, k: Floats) -> Floats:
        return np.asarray(binomial_mass(k, float(self.n), float(self.p)))

    @cached_property
    def _table(self) -> NDArray[Any] | None:
        n, p = self.n, self.p
        if self._is_exact():
            return np.array([math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)], dtype=object)
        return self._masses_from(0, n) if n <= PLAIN_PRODUCT_UP_TO else None

    def _tail(self, k: float, upper: bool) -> Any:
        if self._table is not None:
            return super()._tail(k, upper)
        return BetaTails(k + 1, self.n - k).tail(float(self.p), not upper)

    def _draw(self, generator: np.random.Generator, size: int) -> NDArray[Any]:
        return generator.binomial(self.n, float(self.p), size)


class BetaBinomial(BetaShapes, Trials):
    """The number of successes in `n` trials, when their proportion follows Beta(alpha, beta).

    `sample` simulates it in two steps: a proportion from the Beta, then the trials.

    >>> round(BetaBinomial(9, 7, 4).pmf(9), 4)
    0.0542
    """

    def __init__(self, n: int, alpha: float, beta: float) -> None:
        self._n, self._shapes = checks.count(n, "n"), (checked_shape(alpha, "alpha"), checked_shape(beta, "beta"))

    def mean(self) -> float:
        """n times the Beta's mean."""
        return self.n * self.alpha / (self.alpha + self.beta)

    def var(self) -> float:
        """The binomial's variance, widened by the doubt about the proportion."""
        total = self.alpha + self.beta
        return self.n * self.alpha * self.beta * (total + self.n) / (total * total * (total + 1))

    def mode(self) -> int:
        """The most probable count. If two tie, the lower. With Beta(1, 1) all tie, and there is no mode."""
        if self._shapes == (1, 1) and self.n:
            raise ValueError(say("families.mode_flat", name=repr(self)))
        if min(self._shapes) <= 1 and self.alpha + self.beta <= 2:
            return self.n if self.alpha > self.beta else 0
        return min(max(lowest_mode((self.n + 1) * (self.alpha - 1) / (self.alpha + self.beta - 2)), 0), self.n)

    def _parameters(self) -> tuple[int, float, float]:
        return self.n, *self._shapes

    def _mass(self, k: Floats) -> Floats:
        logs: Floats = log_beta_binomial_mass(k, float(self.n), float(self.alpha), float(self.beta))
        return np.exp(np.minimum(logs, 0.0))

    def _tail(self, k: float, upper: bool) -> Any:
        """At most k successes come if the proportion lies below the (k + 1)th smallest of n uniform draws."""
        if self._table is not None:
            return super()._tail(k, upper)
        proportion, threshold = BetaTails(float(self.alpha), float(self.beta)), BetaTails(k + 1, self.n - k)
        return beta_below(threshold, proportion) if upper else beta_below(proportion, threshold)

    @cached_property
    def _table(self) -> NDArray[Any] | None:
        if not self._is_exact():
            return self._masses_from(0, self.n) if self.n <= MOST_LISTED_COUNTS else None
        n, masses = self.n, [exact_sequence_probability(0, self.n, *self._shapes)]
        for k in range(n):
            masses.append(
                masses[-1] * Fraction((n - k) * (self.alpha + k)) / Fraction((k + 1) * (self.beta + n - k - 1))
            )
        return np.array(masses, dtype=object)

    def _draw(self, generator: np.random.Generator, size: int) -> NDArray[Any]:
        return np.asarray(generator.binomial(self.n, generator.beta(float(self.alpha), float(self.beta), size)))


def lowest_mode(peak: float) -> int:
    """For masses that rise while k < peak. A peak within rounding of a whole number is a tie."""
    return (round(peak) if math.isclose(peak, round(peak), rel_tol=1e-15) else math.ceil(peak)) - 1


def exact_sequence_probability(k: int, n: int, alpha: float, beta: float) -> Fraction:
    """The probability under Beta(alpha, beta) of one sequence with k successes in n trials."""

    def rising(start: float, steps: int) -> Fraction:
        return Fraction(math.prod(start + step for step in range(steps)))

    return rising(alpha, k) * rising(beta, n - k) / rising(alpha + beta, n)
