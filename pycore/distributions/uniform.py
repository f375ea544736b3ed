"""The Uniform distribution: every value of a range is as plausible as any other."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.distributions.beta import Beta
from pycore.distributions.binomial import Binomial
from pycore.distributions.distribution import Distribution
from pycore.distributions.family import (
    MOST_EXACT_TRIALS,
    REAL,
    is_exact,
    parameter,
    whole_if_it_is,
)
from pycore.distributions.gamma import Gamma
from pycore.distributions.likelihoods import BinomialLikelihood, Likelihood, NormalLikelihood, PoissonLikelihood
from pycore.distributions.normal import Normal
from pycore.distributions.prior import Prior
from pycore.distributions.regions import Interval
from pycore.distributions.tabulated import Tabulated
from pycore.language import say
from pycore.numerics.densities import Numbers
from pycore.numerics.shapes import UniformTails


class Uniform(Prior):
    """A flat density from `low` to `high`. After an update, it is the likelihood's own shape, cut to that range.

    >>> Uniform(0.5, 1).update(binomial_likelihood(k=6, n=9))
    Beta(7, 4).truncate(0.5, 1)
    """

    domains = {"low": REAL, "high": REAL}
    low = parameter("low", "The lowest value.")
    high = parameter("high", "The highest value.")
    conjugate = Likelihood

    def __init__(self, low: ArrayLike = 0, high: ArrayLike = 1) -> None:
        super().__init__(low, high)
        if not self.has_stand_ins:
            lows, highs = np.broadcast_arrays(self.low, self.high)
            narrowest = np.argmax(lows >= highs)
            checks.ordered(lows.item(narrowest), highs.item(narrowest))
            checks.number(float(highs.max()) - float(lows.min()), "high - low")

    @staticmethod
    def log_density(x: Numbers, low: Numbers, high: Numbers) -> Numbers:
        return 0.0 * x - np.log(high - low)

    def update(self, likelihood: Likelihood) -> Prior:
        """The posterior: the likelihood's own shape, as a Beta, a Gamma or a Normal, cut to this range.

        >>> Uniform(0, 10).update(poisson_likelihood([3, 4]))
        Gamma(shape=8, rate=2).truncate(0, 10)
        """
        self._require_conjugate(likelihood)
        self.require_single()
        likelihood.check_range(self.low, self.high)
        posterior: Prior
        match likelihood:
            case BinomialLikelihood() if self.support == (0, 1):
                posterior = self._as_beta().update(likelihood)
            case BinomialLikelihood(n=0) | NormalLikelihood(n=0) | PoissonLikelihood(exposure=0):
                posterior = Uniform(*self.support)
            case BinomialLikelihood():
                posterior = Beta(1, 1).update(likelihood).truncate(*self.support)
            case PoissonLikelihood():
                posterior = Gamma(likelihood.total + 1, whole_if_it_is(likelihood.exposure)).truncate(*self.support)
            case NormalLikelihood():
                posterior = Normal(likelihood.mean, likelihood.sigma / math.sqrt(likelihood.n)).truncate(*self.support)
        return self._leads_to(posterior, likelihood)

    @property
    def support(self) -> Interval:
        """The lowest and the highest value."""
        return self.low, self.high

    def mean(self) -> Any:
        """The middle of the range."""
        return (self.low + self.high) / 2

    def var(self) -> Any:
        """(high - low)**2 / 12."""
        return (self.high - self.low) * (self.high - self.low) / 12

    def mode(self) -> Any:
        """There is none, so this raises ValueError."""
        raise ValueError(say("families.mode_flat", name=repr(self)))

    def predictive(
        self,
        n: float | None = None,
        draws: int | None = None,
        seed: int | None = None,
        *,
        exposure: float | None = None,
        sigma: float | None = None,
    ) -> Distribution:
        """The distribution of new data: `n` for a proportion, `exposure` for a rate, or `sigma` for a mean.

        >>> round(Uniform(0.6, 0.8).predictive(9).pmf(6), 4)
        0.2484
        """
        self.require_single()
        if n is not None and draws is exposure is sigma is None and self.about in (None, BinomialLikelihood):
            low, high, n = (
                checks.probability(self.low, "low"),
                checks.probability(self.high, "high"),
                checks.count(n, "n"),
            )
            if (low, high) == (0, 1):
                return self._as_beta().predictive(n)
            if is_exact(low, high) and n < MOST_EXACT_TRIALS:
                return Tabulated.of(np.arange(n + 1), self._exact_masses(n), "successes")
        return super().predictive(n, draws, seed, exposure=exposure, sigma=sigma)

    def _as_beta(self) -> Beta:
        """For the range from 0 to 1. Its shapes are a fraction if that 1 is."""
        return Beta(self.high, self.high)

    def _exact_masses(self, n: int) -> list[Fraction]:
        """The integral of a binomial mass from 0 to p is a binomial tail, with one more trial."""
        low, high = (Binomial(n + 1, Fraction(end)).sf(range(n + 1)) for end in self.support)  # type: ignore[arg-type]
        return list((high - low) / ((n + 1) * (self.high - self.low)))

    def _exact_probability(self, likelihood: Likelihood) -> Fraction | None:
        if not (isinstance(likelihood, BinomialLikelihood) and is_exact(*self.support)):
            return None
        if likelihood.n >= MOST_EXACT_TRIALS:
            return None
        orders = 1 if likelihood.any_order else math.comb(likelihood.n, likelihood.k)
        return self._exact_masses(likelihood.n)[likelihood.k] / orders

    def truncate(self, low: float = -math.inf, high: float = math.inf) -> Prior:
        """The Uniform over the part of this range from `low` to `high`."""
        if self.batch_shape or self.has_stand_ins:
            return Uniform(np.maximum(self.low, low), np.minimum(self.high, high))
        return Uniform(*super().truncate(low, high).support)

    def _outline(self) -> str:
        return "flat"

    def _make_tails(self) -> UniformTails:
        return UniformTails(*self._floats())

    def _quantile(self, q: float) -> float:
        low, high = self._floats()
        return float(low + q * (high - low) if q <= 0.5 else high - (1 - q) * (high - low))

    def _draw(self, generator: np.random.Generator, shape: tuple[int, ...]) -> Floats:
        low, high = self._floats()
        return np.asarray(generator.uniform(low, high, shape))
