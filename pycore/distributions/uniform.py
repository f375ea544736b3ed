"""The Uniform distribution: every value of a range is as plausible as any other."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any

import numpy as np

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.distributions.beta import Beta
from pycore.distributions.binomial import Binomial
from pycore.distributions.counts import exact_or_simulated
from pycore.distributions.distribution import Discrete
from pycore.distributions.gamma import Gamma
from pycore.distributions.likelihoods import BinomialLikelihood, Likelihood, NormalLikelihood, PoissonLikelihood
from pycore.distributions.normal import Normal
from pycore.distributions.parameters import MOST_EXACT_TRIALS, is_exact, whole_if_it_is
from pycore.distributions.prior import Prior
from pycore.distributions.regions import Interval
from pycore.inference.predictive import count_pmf
from pycore.language import say
from pycore.numerics.densities import Numbers, clip


class Uniform(Prior):
    """A flat density from `low` to `high`. After an update, it is the likelihood's own shape, cut to that range.

    >>> from pycore.distributions.likelihoods import binomial_likelihood
    >>> Uniform(0.5, 1).update(binomial_likelihood(k=6, n=9))
    Beta(7, 4).truncate(0.5, 1)
    """

    def __init__(self, low: float = 0, high: float = 1) -> None:
        self._ends = checks.number(low, "low"), checks.number(high, "high")
        checks.ordered(*self._ends)
        self._width = float(checks.number(self.high - self.low, "high - low"))

    @property
    def low(self) -> float:
        """The lowest value."""
        return self._ends[0]

    @property
    def high(self) -> float:
        """The highest value."""
        return self._ends[1]

    @property
    def support(self) -> Interval:
        """The lowest and the highest value."""
        return self._ends

    def mean(self) -> float:
        """The middle of the range."""
        return (self.low + self.high) / 2

    def var(self) -> float:
        """(high - low)**2 / 12."""
        return (self.high - self.low) * (self.high - self.low) / 12

    def mode(self) -> float:
        """There is none, so this raises ValueError."""
        raise ValueError(say("families.mode_flat", name=repr(self)))

    def predictive(self, n: int, draws: int | None = None, seed: int | None = None) -> Discrete:
        """For a proportion: the distribution of the successes in `n` more trials, exact or simulated `draws` times.

        >>> round(Uniform(0.6, 0.8).predictive(9).pmf(6), 4)
        0.2484
        """
        low, high = checks.probability(self.low, "low"), checks.probability(self.high, "high")
        if (low, high) == (0, 1):
            return Beta(high, high).predictive(n, draws, seed)
        if not is_exact(low, high) or checks.count(n, "n") >= MOST_EXACT_TRIALS:
            return Beta(1, 1).truncate(low, high).predictive(n, draws, seed)
        return exact_or_simulated(
            count_pmf(np.arange(int(n) + 1), self._exact_masses(int(n)), "successes"), draws, seed
        )

    def _exact_masses(self, n: int) -> list[Fraction]:
        """The integral of a binomial mass from 0 to p is a binomial tail, with one more trial."""
        low, high = (Binomial(n + 1, Fraction(end)).sf(range(n + 1)) for end in self._ends)  # type: ignore[arg-type]
        return list((high - low) / ((n + 1) * (self.high - self.low)))

    def _exact_probability(self, likelihood: Likelihood) -> Fraction | None:
        if not (isinstance(likelihood, BinomialLikelihood) and is_exact(*self._ends)):
            return None
        if likelihood.n >= MOST_EXACT_TRIALS:
            return None
        orders = 1 if likelihood.any_order else math.comb(likelihood.n, likelihood.k)
        return self._exact_masses(likelihood.n)[likelihood.k] / orders

    def _posterior(self, likelihood: Likelihood) -> Prior | None:
        if not isinstance(likelihood, Likelihood):
            return None
        likelihood.check_range(self.low, self.high)
        whole: Prior | None
        match likelihood:
            case BinomialLikelihood() if self._ends == (0, 1):
                return Beta(self.high, self.high)._posterior(likelihood)  # 1, as a fraction if it came as one.
            case BinomialLikelihood(n=0) | NormalLikelihood(n=0) | PoissonLikelihood(exposure=0):
                return Uniform(*self._ends)
            case BinomialLikelihood():
                whole = Beta(1, 1)._posterior(likelihood)
            case PoissonLikelihood():
                whole = Gamma(likelihood.total + 1, whole_if_it_is(likelihood.exposure))
            case NormalLikelihood():
                whole = Normal(likelihood.mean, likelihood.sigma / math.sqrt(likelihood.n))
            case _:
                whole = None
        return None if whole is None else whole.truncate(*self._ends)

    def truncate(self, low: float = -math.inf, high: float = math.inf) -> Any:
        """The Uniform over the part of this range from `low` to `high`."""
        kept = super().truncate(low, high).support
        return Uniform(*kept)

    def _parameters(self) -> Interval:
        return self._ends

    def _outline(self) -> str:
        return "flat"

    def _log_density(self, x: Numbers) -> Numbers:
        return 0.0 * x - math.log(self._width)

    def _tail(self, x: Numbers, upper: bool) -> Numbers:
        low, high = map(float, self._ends)
        return clip((high - x if upper else x - low) / (high - low), 0.0, 1.0)

    def _quantile(self, q: float) -> float:
        return self.low + q * self._width if q <= 0.5 else self.high - (1 - q) * self._width

    def _tail_quantile(self, log_probability: float, upper: bool) -> float:
        inwards = math.exp(log_probability) * self._width
        return self.high - inwards if upper else self.low + inwards

    def _draw(self, generator: np.random.Generator, size: int) -> Floats:
        return generator.uniform(float(self.low), float(self.high), size)
