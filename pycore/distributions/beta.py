"""The Beta distribution: what is known about a proportion."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.distributions.binomial import BetaBinomial, exact_sequence_probability
from pycore.distributions.counts import exact_or_simulated
from pycore.distributions.distribution import Discrete
from pycore.distributions.likelihoods import BinomialLikelihood, Likelihood
from pycore.distributions.parameters import (
    LARGEST_SHAPE,
    MOST_EXACT_TRIALS,
    SMALLEST_SHAPE,
    BetaShapes,
    checked_shape,
    is_exact,
)
from pycore.distributions.prior import Prior
from pycore.language import say
from pycore.numerics.densities import Numbers, log_beta_density
from pycore.numerics.incomplete import BetaTails
from pycore.numerics.solvers import rising_root
from pycore.numerics.tails import SMALLEST

BELOW_ONE = math.nextafter(1, 0)


class Beta(BetaShapes, Prior):
    """A distribution over a proportion. An update adds the successes to `alpha` and the failures to `beta`.

    >>> from pycore.distributions.likelihoods import binomial_likelihood
    >>> posterior = Beta(2, 8).update(binomial_likelihood(k=4, n=20))
    >>> posterior, posterior.mean(), [round(end, 3) for end in posterior.interval(0.9)]
    (Beta(6, 24), 0.2, [0.094, 0.329])
    """

    parameter = "proportion"
    support = (0.0, 1.0)

    def __init__(self, alpha: float, beta: float) -> None:
        self._shapes = checked_shape(alpha, "alpha"), checked_shape(beta, "beta")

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
        return cls(found.a, found.b)

    def mean(self) -> float:
        """alpha / (alpha + beta)."""
        return self.alpha / (self.alpha + self.beta)

    def var(self) -> float:
        """The variance, which shrinks as alpha + beta grows."""
        total = self.alpha + self.beta
        return self.alpha * self.beta / (total * total * (total + 1))

    def mode(self) -> float:
        """Where the density is highest, which may be 0 or 1. A flat or U-shaped Beta has no single mode."""
        if self._outline() != "peak":
            raise ValueError(say(f"families.mode_{self._outline()}", name=repr(self)))
        rise, fall = max(self.alpha - 1, 0 * self.alpha), max(self.beta - 1, 0 * self.beta)
        if not rise + fall:
            rise, fall = rise + (self.alpha > self.beta), fall + (self.alpha < self.beta)
        return rise / (rise + fall)

    def predictive(self, n: int, draws: int | None = None, seed: int | None = None) -> Discrete:
        """The distribution of the successes in `n` more trials: exact, or simulated `draws` times.

        >>> round(Beta(7, 4).predictive(9).at_least(6), 3)
        0.57
        """
        return exact_or_simulated(BetaBinomial(n, self.alpha, self.beta), draws, seed)

    def _posterior(self, likelihood: Likelihood) -> Beta | None:
        if not isinstance(likelihood, BinomialLikelihood):
            return None
        successes, failures = likelihood.k, likelihood.n - likelihood.k
        return Beta(self.alpha + successes, self.beta + failures)

    def _exact_probability(self, likelihood: Likelihood) -> Fraction | None:
        assert isinstance(likelihood, BinomialLikelihood)
        if not is_exact(*self._shapes) or likelihood.n > MOST_EXACT_TRIALS:
            return None
        orders = math.comb(likelihood.n, likelihood.k) if likelihood.any_order else 1
        return orders * exact_sequence_probability(likelihood.k, likelihood.n, *self._shapes)

    def _parameters(self) -> tuple[float, float]:
        return self._shapes

    def _outline(self) -> str:
        return "flat" if self._shapes == (1, 1) else "valley" if max(self._shapes) < 1 else "peak"

    def _typical_value(self) -> float:
        return min(float(self.mean()), BELOW_ONE)

    @cached_property
    def _tails(self) -> BetaTails:
        return BetaTails(float(self.alpha), float(self.beta))

    def _log_density(self, x: Numbers) -> Numbers:
        return log_beta_density(x, 1 - x, float(self.alpha), float(self.beta))

    def _tail(self, x: Numbers, upper: bool) -> Numbers:
        return self._tails.tail(x, upper)

    def _log_tail(self, x: float, upper: bool) -> float:
        return self._tails.log_tail(x, upper)

    def _tail_quantile(self, log_probability: float, upper: bool) -> float:
        return self._tails.quantile(log_probability, upper)

    def _cut(self, log_probability: float, upper: bool) -> tuple[float, float]:
        """The density comes from x and 1 - x apart, so it is right even where x rounds to 1."""
        x, y = self._tails.quantile_point(log_probability, upper)
        return x if x > SMALLEST else 0.0, log_beta_density(x, y, self._tails.a, self._tails.b)

    def _draw(self, generator: np.random.Generator, size: int) -> Floats:
        return generator.beta(float(self.alpha), float(self.beta), size)


def _inside_unit(value: float, name: str) -> float:
    checked = checks.probability(value, name)
    if checked in (0, 1):
        raise ValueError(say("families.not_inside", name=name, value=checks.quote(checked)))
    return checked
