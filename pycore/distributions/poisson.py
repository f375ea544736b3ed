"""Counts of events, for a rate that is known or that follows a Gamma."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pycore.distributions.discrete import Discrete, lowest_mode
from pycore.distributions.distribution import each_member
from pycore.distributions.family import (
    MEAN_COUNT,
    SHAPE,
    parameter,
)
from pycore.numerics.densities import Numbers, log_negative_binomial_mass, log_poisson_mass
from pycore.numerics.incomplete import BetaTails, GammaTails
from pycore.numerics.special import log_gamma, log_power


class Poisson(Discrete):
    """The number of events in a period, when they come independently and average `mean` per period.

    P(k) = mean^k exp(-mean) / k!

    >>> round(Poisson(2.5).at_least(1), 4)
    0.9179
    """

    support = (0, math.inf)

    domains = {"mean": MEAN_COUNT}
    _mean = parameter("mean", "")

    def __init__(self, mean: ArrayLike) -> None:
        super().__init__(mean)

    @staticmethod
    def log_density(k: Numbers, mean: Numbers) -> Numbers:
        return log_power(mean, k) - mean - log_gamma(k + 1)

    _careful_log_density = staticmethod(log_poisson_mass)

    def mean(self) -> Any:
        """The expected count."""
        return self._mean

    def var(self) -> Any:
        """The variance, which equals the mean."""
        return self._mean

    @each_member
    def mode(self) -> int:
        """The most probable count. If two tie, the lower."""
        return max(lowest_mode(self._mean), 0)

    def _tail(self, k: float, upper: bool) -> Any:
        return GammaTails(k + 1).tail(float(self._mean), not upper)

    def _draw(self, generator: np.random.Generator, shape: tuple[int, ...]) -> NDArray[Any]:
        return np.asarray(generator.poisson(self._floats()[0], shape))


class NegativeBinomial(Discrete):
    """The number of events when their Poisson mean is uncertain: it follows a Gamma of this `shape` and `mean`.

    R calls these two `size` and `mu`. `sample` simulates it in two steps: a mean from the Gamma, then the events.

    >>> round(NegativeBinomial(shape=21, mean=3.5).pmf(3), 4)
    0.2028
    """

    support = (0, math.inf)

    domains = {"shape": SHAPE, "mean": MEAN_COUNT}
    shape = parameter("shape", "The Gamma's shape. The larger it is, the closer the counts are to Poisson.")
    _mean = parameter("mean", "")
    _shown_by_name = True

    def __init__(self, shape: ArrayLike, *, mean: ArrayLike) -> None:
        super().__init__(shape, mean)

    @staticmethod
    def log_density(k: Numbers, shape: Numbers, mean: Numbers) -> Numbers:
        log_ways = log_gamma(k + shape) - log_gamma(shape) - log_gamma(k + 1)
        return log_ways + log_power(mean / (shape + mean), k) - shape * np.log1p(mean / shape)

    @staticmethod
    def _careful_log_density(k: Numbers, shape: Numbers, mean: Numbers) -> Numbers:
        return log_negative_binomial_mass(k, shape, shape / (shape + mean), mean / (shape + mean))

    def mean(self) -> Any:
        """The expected count."""
        return self._for_all(self._mean)

    def var(self) -> Any:
        """The Poisson's variance, widened by the doubt about its mean."""
        return self._mean + self._mean**2 / self.shape

    @each_member
    def mode(self) -> int:
        """The most probable count. If two tie, the lower."""
        return max(lowest_mode((self.shape - 1) * self._mean / self.shape), 0)

    def _tail(self, k: float, upper: bool) -> Any:
        """From whichever of p and q is smaller, as its complement loses nothing."""
        shape, mean = self._floats()
        p, q = shape / (shape + mean), mean / (shape + mean)
        return BetaTails(shape, k + 1).tail(p, upper) if p < q else BetaTails(k + 1, shape).tail(q, not upper)

    def _draw(self, generator: np.random.Generator, shape: tuple[int, ...]) -> NDArray[Any]:
        size, mean = self._floats()
        return np.asarray(generator.poisson(generator.gamma(size, mean / size, shape)))
