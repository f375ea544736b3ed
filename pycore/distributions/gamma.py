"""The Gamma distribution: what is known about a rate."""

from __future__ import annotations

import math
from functools import cached_property

import numpy as np

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.distributions.counts import exact_or_simulated
from pycore.distributions.distribution import Discrete
from pycore.distributions.likelihoods import Likelihood, PoissonLikelihood
from pycore.distributions.parameters import checked_shape, spell, whole_if_it_is
from pycore.distributions.poisson import NegativeBinomial
from pycore.distributions.prior import Prior
from pycore.numerics.densities import Numbers, log_gamma_density
from pycore.numerics.incomplete import GammaTails


class Gamma(Prior):
    """A distribution over a rate of events. An update adds the events to `shape` and the exposure to `rate`.

    >>> from pycore.distributions.likelihoods import poisson_likelihood
    >>> posterior = Gamma(shape=10, rate=2).update(poisson_likelihood([6, 2, 2, 1]))
    >>> posterior, posterior.mean()
    (Gamma(shape=21, rate=6), 3.5)
    """

    _conjugate_call = "poisson_likelihood([6, 2, 1])"
    parameter = "rate"
    support = (0.0, math.inf)

    def __init__(self, shape: float, rate: float) -> None:
        self._shape, self._rate = checked_shape(shape, "shape"), checks.positive(rate, "rate")

    @property
    def shape(self) -> float:
        """It grows with the events seen."""
        return self._shape

    @property
    def rate(self) -> float:
        """It grows with the time watched. Other books use its inverse, the scale."""
        return self._rate

    def mean(self) -> float:
        """shape / rate."""
        return self.shape / self.rate

    def var(self) -> float:
        """shape / rate**2."""
        return self.shape / self.rate / self.rate

    def mode(self) -> float:
        """Where the density is highest: 0 for a shape up to 1."""
        return max(self.shape - 1, 0 * self.shape) / self.rate

    def predictive(self, exposure: float = 1, draws: int | None = None, seed: int | None = None) -> Discrete:
        """The distribution of the events in the next `exposure` periods: exact, or simulated `draws` times.

        >>> Gamma(shape=21, rate=6).predictive(exposure=2)
        NegativeBinomial(shape=21, mean=7)
        """
        events = NegativeBinomial(self.shape, mean=self.mean() * checks.non_negative(exposure, "exposure"))
        return exact_or_simulated(events, draws, seed)

    def __repr__(self) -> str:
        return f"Gamma(shape={spell(self.shape)}, rate={spell(self.rate)})"

    def _posterior(self, likelihood: Likelihood) -> Gamma | None:
        if not isinstance(likelihood, PoissonLikelihood):
            return None
        return Gamma(self.shape + likelihood.total, self.rate + whole_if_it_is(likelihood.exposure))

    def _parameters(self) -> tuple[float, float]:
        return self.shape, self.rate

    @cached_property
    def _tails(self) -> GammaTails:
        return GammaTails(float(self.shape))

    def _log_density(self, x: Numbers) -> Numbers:
        return log_gamma_density(x * float(self.rate), float(self.shape)) + math.log(self.rate)

    def _tail(self, x: Numbers, upper: bool) -> Numbers:
        return self._tails.tail(x * float(self.rate), upper)

    def _log_tail(self, x: float, upper: bool) -> float:
        return self._tails.log_tail(x * float(self.rate), upper)

    def _tail_quantile(self, log_probability: float, upper: bool) -> float:
        return self._tails.quantile(log_probability, upper) / float(self.rate)

    def _draw(self, generator: np.random.Generator, size: int) -> Floats:
        return generator.gamma(float(self.shape), 1 / float(self.rate), size)
