"""Successes in n trials, for a proportion that is known or that follows a Beta."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pycore.base.checks import Floats
from pycore.distributions.discrete import Discrete, lowest_mode
from pycore.distributions.distribution import each_member
from pycore.distributions.family import (
    COUNT,
    MOST_EXACT_TRIALS,
    PROBABILITY,
    SHAPE,
    is_exact,
    parameter,
)
from pycore.language import say
from pycore.numerics.densities import (
    PLAIN_PRODUCT_UP_TO,
    Numbers,
    binomial_mass,
    log_beta_binomial_mass,
    log_binomial_mass,
)
from pycore.numerics.incomplete import BetaTails, beta_below
from pycore.numerics.special import log_beta, log_choose, log_complement_power, log_power

MOST_TABULATED = 1_000_000


class Trials(Discrete):
    axis = "successes"
    n = parameter("n", "The number of trials.")

    @property
    def support(self) -> tuple[int, int]:
        """The lowest and the highest value."""
        return 0, self.n

    def _exact_table(self) -> NDArray[Any] | None:
        return self._table if self._is_exact() else None

    def _is_exact(self) -> bool:
        return is_exact(*self.parameters.values()) and self.n <= MOST_EXACT_TRIALS


class Binomial(Trials):
    """The number of successes in `n` independent trials, each with probability `p`.

    P(k) = C(n, k) p^k (1 - p)^(n - k).

    >>> tosses = Binomial(9, 0.7)
    >>> round(tosses.pmf(6), 4), round(tosses.at_least(6), 4)
    (0.2668, 0.7297)
    """

    domains = {"n": COUNT, "p": PROBABILITY}
    p = parameter("p", "The probability of a success in one trial.")

    def __init__(self, n: ArrayLike, p: ArrayLike) -> None:
        super().__init__(n, p)

    @staticmethod
    def log_density(k: Numbers, n: Numbers, p: Numbers) -> Numbers:
        return log_power(p, k) + log_complement_power(p, n - k) + log_choose(n, k)

    _careful_log_density = staticmethod(log_binomial_mass)

    def mean(self) -> Any:
        """n * p."""
        return self.n * self.p

    def var(self) -> Any:
        """n * p * (1 - p)."""
        return self.n * self.p * (1 - self.p)

    @each_member
    def mode(self) -> int:
        """The most probable count. If two tie, the lower."""
        return max(lowest_mode((self.n + 1) * self.p), 0)

    def _mass(self, k: Floats) -> Floats:
        n, p = self._floats()
        return super()._mass(k) if np.ndim(n) or n > PLAIN_PRODUCT_UP_TO else np.asarray(binomial_mass(k, int(n), p))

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

    def _draw(self, generator: np.random.Generator, shape: tuple[int, ...]) -> NDArray[Any]:
        n, p = self._floats()
        return np.asarray(generator.binomial(_trials(n), p, shape))


class Bernoulli(Discrete):
    """One trial: 1 with probability `p`, and else 0.

    >>> Bernoulli(0.25).pmf([0, 1]).tolist()
    [0.75, 0.25]
    """

    domains = {"p": PROBABILITY}
    support = (0, 1)
    axis = "successes"
    p = parameter("p", "The probability of a success.")

    def __init__(self, p: ArrayLike) -> None:
        super().__init__(p)

    @staticmethod
    def log_density(k: Numbers, p: Numbers) -> Numbers:
        return log_power(p, k) + log_complement_power(p, 1 - k)

    def mean(self) -> Any:
        """p."""
        return self.p

    def var(self) -> Any:
        """p * (1 - p)."""
        return self.p * (1 - self.p)

    def mode(self) -> Any:
        """The more probable of 0 and 1. If they tie, 0."""
        return (self.p > 0.5) * 1

    def _mass(self, k: Floats) -> Floats:
        return np.asarray(np.where(k == 1, self.p, 1 - self.p))

    @cached_property
    def _table(self) -> NDArray[Any]:
        return np.array([1 - self.p, self.p], dtype=object if is_exact(self.p) else float)

    def _draw(self, generator: np.random.Generator, shape: tuple[int, ...]) -> NDArray[Any]:
        return np.asarray(generator.random(shape) < self._floats()[0], dtype=np.int64)


class BetaBinomial(Trials):
    """The number of successes in `n` trials, when their proportion follows Beta(alpha, beta).

    `sample` simulates it in two steps: a proportion from the Beta, then the trials.

    >>> round(BetaBinomial(9, 7, 4).pmf(9), 4)
    0.0542
    """

    domains = {"n": COUNT, "alpha": SHAPE, "beta": SHAPE}
    alpha = parameter("alpha", "The first shape, which grows with the successes.")
    beta = parameter("beta", "The second shape, which grows with the failures.")

    def __init__(self, n: ArrayLike, alpha: ArrayLike, beta: ArrayLike) -> None:
        super().__init__(n, alpha, beta)

    @staticmethod
    def log_density(k: Numbers, n: Numbers, alpha: Numbers, beta: Numbers) -> Numbers:
        return log_choose(n, k) + log_beta(alpha + k, beta + (n - k)) - log_beta(alpha, beta)

    _careful_log_density = staticmethod(log_beta_binomial_mass)

    def mean(self) -> Any:
        """n times the Beta's mean."""
        return self.n * self.alpha / (self.alpha + self.beta)

    def var(self) -> Any:
        """The binomial's variance, widened by the doubt about the proportion."""
        total = self.alpha + self.beta
        return self.n * self.alpha * self.beta * (total + self.n) / (total * total * (total + 1))

    @each_member
    def mode(self) -> int:
        """The most probable count. If two tie, the lower. With Beta(1, 1) all tie, and there is no mode."""
        if self.alpha == self.beta == 1 and self.n:
            raise ValueError(say("families.mode_flat", name=repr(self)))
        if min(self.alpha, self.beta) <= 1 and self.alpha + self.beta <= 2:
            return self.n if self.alpha > self.beta else 0
        return min(max(lowest_mode((self.n + 1) * (self.alpha - 1) / (self.alpha + self.beta - 2)), 0), self.n)

    def _tail(self, k: float, upper: bool) -> Any:
        """At most k successes come if the proportion lies below the (k + 1)th smallest of n uniform draws."""
        if self._table is not None:
            return super()._tail(k, upper)
        proportion, threshold = BetaTails(float(self.alpha), float(self.beta)), BetaTails(k + 1, self.n - k)
        return beta_below(threshold, proportion) if upper else beta_below(proportion, threshold)

    @cached_property
    def _table(self) -> NDArray[Any] | None:
        if not self._is_exact():
            return self._masses_from(0, self.n) if self.n <= MOST_TABULATED else None
        n, masses = self.n, [exact_sequence_probability(0, self.n, self.alpha, self.beta)]
        for k in range(n):
            masses.append(
                masses[-1] * Fraction((n - k) * (self.alpha + k)) / Fraction((k + 1) * (self.beta + n - k - 1))
            )
        return np.array(masses, dtype=object)

    def _draw(self, generator: np.random.Generator, shape: tuple[int, ...]) -> NDArray[Any]:
        n, alpha, beta = self._floats()
        return np.asarray(generator.binomial(_trials(n), generator.beta(alpha, beta, shape)))


def _trials(n: Numbers) -> Any:
    """As numpy's generator wants them."""
    return n.astype(np.int64) if isinstance(n, np.ndarray) else int(n)


def exact_sequence_probability(k: int, n: int, alpha: float, beta: float) -> Fraction:
    """The probability under Beta(alpha, beta) of one sequence with k successes in n trials."""

    def rising(start: float, steps: int) -> Fraction:
        return Fraction(math.prod(start + step for step in range(steps)))

    return rising(alpha, k) * rising(beta, n - k) / rising(alpha + beta, n)
