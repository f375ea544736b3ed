"""The Gamma distribution: what is known about a rate."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.distributions.distribution import Distribution, each_member
from pycore.distributions.family import (
    POSITIVE,
    SHAPE,
    parameter,
    whole_if_it_is,
)
from pycore.distributions.likelihoods import PoissonLikelihood
from pycore.distributions.poisson import NegativeBinomial
from pycore.distributions.prior import Prior
from pycore.numerics.densities import Numbers, log_gamma_density
from pycore.numerics.incomplete import GammaTails
from pycore.numerics.special import log_gamma, log_power
from pycore.numerics.tails import Rescaled, Tails


class Gamma(Prior):
    """A distribution over a rate of events: f(x) = rate (rate x)^(shape - 1) exp(-rate x) / Γ(shape).

    An update adds the events to `shape` and the exposure to `rate`.

    >>> posterior = Gamma(shape=10, rate=2).update(poisson_likelihood([6, 2, 2, 1]))
    >>> posterior, posterior.mean()
    (Gamma(shape=21, rate=6), 3.5)
    """

    domains = {"shape": SHAPE, "rate": POSITIVE}
    shape = parameter("shape", "It grows with the events seen.")
    rate = parameter("rate", "It grows with the time watched. Other books use its inverse, the scale.")
    support = (0.0, math.inf)
    axis = "rate"
    about = conjugate = PoissonLikelihood
    _shown_by_name = True

    def __init__(self, shape: ArrayLike, rate: ArrayLike) -> None:
        super().__init__(shape, rate)

    @staticmethod
    def log_density(x: Numbers, shape: Numbers, rate: Numbers) -> Numbers:
        return np.log(rate) + log_power(rate * x, shape - 1) - rate * x - log_gamma(shape)

    def update(self, likelihood: PoissonLikelihood) -> Gamma:
        """The posterior after some events in some periods: Gamma(shape + events, rate + exposure).

        >>> Gamma(shape=10, rate=2).update(poisson_likelihood(11, exposure=4))
        Gamma(shape=21, rate=6)
        """
        self._require_conjugate(likelihood)
        events, exposure = likelihood.total, whole_if_it_is(likelihood.exposure)
        posterior = Gamma(self.shape + events, self.rate + exposure)
        return self._leads_to(posterior, likelihood)

    def mean(self) -> Any:
        """shape / rate."""
        return self.shape / self.rate

    def var(self) -> Any:
        """shape / rate**2."""
        return self.shape / self.rate / self.rate

    @each_member
    def mode(self) -> Any:
        """Where the density is highest: 0 for a shape up to 1."""
        return max(self.shape - 1, 0 * self.shape) / self.rate

    def predictive(self, exposure: float = 1, draws: int | None = None, seed: int | None = None) -> Distribution:  # type: ignore[override]
        """The distribution of the events in the next `exposure` periods: exact, or simulated `draws` times.

        >>> Gamma(shape=21, rate=6).predictive(exposure=2)
        NegativeBinomial(shape=21, mean=7)
        """
        if draws is not None:
            return super().predictive(None, draws, seed, exposure=exposure)
        return NegativeBinomial(self.shape, mean=self.mean() * checks.non_negative(exposure, "exposure"))

    @staticmethod
    def _careful_log_density(x: Numbers, shape: Numbers, rate: Numbers) -> Numbers:
        return np.log(rate) + log_gamma_density(rate * x, shape)

    def _make_tails(self) -> Tails:
        standard = GammaTails(float(self.shape))
        return standard if self.rate == 1 else Rescaled(standard, 0, 1 / self.rate)

    def _draw(self, generator: np.random.Generator, shape: tuple[int, ...]) -> Floats:
        size, rate = self._floats()
        return np.asarray(generator.gamma(size, 1 / rate, shape))


class Exponential(Gamma):
    """The wait for an event that comes `rate` times in each period: f(x) = rate exp(-rate x). It is Gamma(1, rate).

    >>> Exponential(0.1).mean(), round(Exponential(0.1).at_least(30), 4)
    (10.0, 0.0498)
    """

    domains = {"rate": POSITIVE}
    shape = 1
    rate = parameter("rate", "The inverse of the mean.")
    axis, about = "value", None  # type: ignore[assignment]
    _careful_log_density = None  # type: ignore[assignment]
    _shown_by_name = False

    def __init__(self, rate: ArrayLike) -> None:
        Prior.__init__(self, rate)

    @staticmethod
    def log_density(x: Numbers, rate: Numbers) -> Numbers:  # type: ignore[override]
        return np.log(rate) - rate * x

    def _draw(self, generator: np.random.Generator, shape: tuple[int, ...]) -> Floats:
        return np.asarray(generator.exponential(1 / self._floats()[0], shape))
