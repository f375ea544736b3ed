"""The Beta distribution: what is known about a proportion."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.distributions.binomial import BetaBinomial, exact_sequence_probability
from pycore.distributions.distribution import Distribution, each_member
from pycore.distributions.family import (
    LARGEST_SHAPE,
    MOST_EXACT_TRIALS,
    SHAPE,
    SMALLEST_SHAPE,
    is_exact,
    parameter,
)
from pycore.distributions.likelihoods import BinomialLikelihood
from pycore.distributions.prior import Prior
from pycore.language import say
from pycore.numerics.densities import Numbers, log_beta_density
from pycore.numerics.incomplete import BetaTails
from pycore.numerics.kernel_tails import SMALLEST
from pycore.numerics.solvers import rising_root
from pycore.numerics.special import log_beta, log_complement_power, log_power

BELOW_ONE = math.nextafter(1, 0)


class Beta(Prior):
    """A distribution over a proportion: f(x) = x^(alpha - 1) (1 - x)^(beta - 1) / B(alpha, beta).

    An update adds the successes to `alpha` and the failures to `beta`.

    >>> posterior = Beta(2, 8).update(binomial_likelihood(k=4, n=20))
    >>> posterior, posterior.mean(), [round(end, 3) for end in posterior.interval(0.9)]
    (Beta(6, 24), 0.2, [0.094, 0.329])
    """

    domains = {"alpha": SHAPE, "beta": SHAPE}
    alpha = parameter("alpha", "The first shape, which grows with the successes.")
    beta = parameter("beta", "The second shape, which grows with the failures.")
    support = (0.0, 1.0)
    axis = "proportion"
    about = conjugate = BinomialLikelihood

    def __init__(self, alpha: ArrayLike, beta: ArrayLike) -> None:
        super().__init__(alpha, beta)

    @staticmethod
    def log_density(x: Numbers, alpha: Numbers, beta: Numbers) -> Numbers:
        return log_power(x, alpha - 1) + log_complement_power(x, beta - 1) - log_beta(alpha, beta)

    def update(self, likelihood: BinomialLikelihood) -> Beta:
        """The posterior after k successes in n trials: Beta(alpha + k, beta + n - k).

        >>> Beta(2, 8).update(binomial_likelihood(k=4, n=20))
        Beta(6, 24)
        """
        self._require_conjugate(likelihood)
        k, n = likelihood.k, likelihood.n
        posterior = Beta(self.alpha + k, self.beta + (n - k))
        return self._leads_to(posterior, likelihood)

    def mean(self) -> Any:
        """alpha / (alpha + beta)."""
        return self.alpha / (self.alpha + self.beta)

    def var(self) -> Any:
        """The variance, which shrinks as alpha + beta grows."""
        total = self.alpha + self.beta
        return self.alpha * self.beta / (total * total * (total + 1))

    @each_member
    def mode(self) -> Any:
        """Where the density is highest, which may be 0 or 1. A flat or U-shaped Beta has no single mode."""
        if self._outline() != "peak":
            raise ValueError(say(f"families.mode_{self._outline()}", name=repr(self)))
        rise, fall = max(self.alpha - 1, 0 * self.alpha), max(self.beta - 1, 0 * self.beta)
        if not rise + fall:
            rise, fall = rise + (self.alpha > self.beta), fall + (self.alpha < self.beta)
        return rise / (rise + fall)

    def predictive(self, n: int, draws: int | None = None, seed: int | None = None) -> Distribution:  # type: ignore[override]
        """The distribution of the successes in `n` more trials: exact, or simulated `draws` times.

        >>> round(Beta(7, 4).predictive(9).at_least(6), 3)
        0.57
        """
        return BetaBinomial(n, self.alpha, self.beta) if draws is None else super().predictive(n, draws, seed)

    @classmethod
    def from_mean(cls, mean: float, strength: float) -> Beta:
        """The Beta with this mean that weighs as much as `strength` trials: alpha + beta = strength.

        >>> Beta.from_mean(0.2, strength=10)
        Beta(2, 8)
        """
        mean, strength = _inside_unit(mean, "mean"), checks.positive(strength, "strength")
        return cls(mean * strength, (1 - mean) * strength)

    @classmethod
    def from_quantiles(cls, low: float, high: float, q: Sequence[float] = (0.05, 0.95)) -> Beta:
        """The Beta whose quantiles `q` are `low` and `high`. By default, it is 90% sure to lie between them.

        >>> prior = Beta.from_quantiles(0.6, 0.8)
        >>> round(prior.alpha, 1), round(prior.beta, 1), round(prior.between(0.6, 0.8), 6)
        (38.9, 16.4, 0.9)
        """
        levels = [_inside_unit(level, "q") for level in checks.sequence(q, "q")]
        if len(levels) != 2 or levels[0] >= levels[1]:
            raise ValueError(say("families.two_levels", value=checks.quote(q)))
        low, high = float(_inside_unit(low, "low")), float(_inside_unit(high, "high"))
        checks.ordered(low, high)
        return cls(*_shapes_with_quantiles(low, high, levels))

    @staticmethod
    def _careful_log_density(x: Numbers, alpha: Numbers, beta: Numbers) -> Numbers:
        return log_beta_density(x, 1 - x, alpha, beta)

    def _exact_probability(self, likelihood: BinomialLikelihood) -> Fraction | None:
        if not is_exact(self.alpha, self.beta) or likelihood.n > MOST_EXACT_TRIALS:
            return None
        orders = math.comb(likelihood.n, likelihood.k) if likelihood.any_order else 1
        return orders * exact_sequence_probability(likelihood.k, likelihood.n, self.alpha, self.beta)

    def _outline(self) -> str:
        return "flat" if self.alpha == self.beta == 1 else "valley" if max(self.alpha, self.beta) < 1 else "peak"

    def _typical_value(self) -> float:
        return min(float(self.mean()), BELOW_ONE)

    def _make_tails(self) -> BetaTails:
        return BetaTails(float(self.alpha), float(self.beta))

    def _cut(self, log_probability: float, upper: bool) -> tuple[float, float]:
        """The density comes from x and 1 - x apart, so it is right even where x rounds to 1."""
        assert isinstance(self.tails, BetaTails)
        x, y = self.tails.quantile_point(log_probability, upper)
        return x if x > SMALLEST else 0.0, log_beta_density(x, y, self.tails.a, self.tails.b)

    def _draw(self, generator: np.random.Generator, shape: tuple[int, ...]) -> Floats:
        alpha, beta = self._floats()
        return np.asarray(generator.beta(alpha, beta, shape))


def _inside_unit(value: float, name: str) -> float:
    checked = checks.probability(value, name)
    if checked in (0, 1):
        raise ValueError(say("families.not_inside", name=name, value=checks.quote(checked)))
    return checked


def _shapes_with_quantiles(low: float, high: float, levels: list[float]) -> tuple[float, float]:
    """One search finds the beta that puts `low` right, for any alpha. Another finds the alpha for `high`."""
    limits = math.log(2 * SMALLEST_SHAPE), math.log(LARGEST_SHAPE / 2)

    def excess(tails: BetaTails, x: float, level: float) -> float:
        """By how much the log odds of lying below x pass those of the level."""
        return tails.log_tail(x) - tails.log_tail(x, upper=True) - math.log(level / (1 - level))

    def matching_low(alpha: float) -> BetaTails:
        log_beta = rising_root(lambda guess: excess(BetaTails(alpha, math.exp(guess)), low, levels[0]), *limits)
        return BetaTails(alpha, math.exp(log_beta))

    def surplus(log_alpha: float) -> float:
        tails = matching_low(math.exp(log_alpha))
        return excess(tails, high, levels[1]) - excess(tails, low, levels[0])

    found = matching_low(math.exp(rising_root(surplus, *limits)))
    if abs(excess(found, low, levels[0])) + abs(excess(found, high, levels[1])) > 1e-6:
        raise ValueError(say("families.no_such_beta", low=low, high=high))
    return found.a, found.b
