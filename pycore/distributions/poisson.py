"""Counts of events, for a rate that is known or that follows a Gamma."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.distributions.binomial import lowest_mode
from pycore.distributions.counts import Counts
from pycore.distributions.parameters import LARGEST_SHAPE, checked_shape, spell
from pycore.language import say
from pycore.numerics.densities import exp, log_negative_binomial_mass, log_poisson_mass
from pycore.numerics.incomplete import BetaTails, GammaTails


class Poisson(Counts):
    """The number of events in a period, when they come independently and average `mean` per period.

    >>> round(Poisson(2.5).at_least(1), 4)
    0.9179
    """

    support = (0, math.inf)

    def __init__(self, mean: float) -> None:
        self._mean = _checked_mean(mean)

    def mean(self) -> float:
        """The expected count."""
        return self._mean

    def var(self) -> float:
        """The variance, which equals the mean."""
        return self._mean

    def mode(self) -> int:
        """The most probable count. If two tie, the lower."""
        return max(lowest_mode(self._mean), 0)

    def _parameters(self) -> tuple[float]:
        return (self._mean,)

    def _mass(self, k: Floats) -> Floats:
        return np.asarray(exp(log_poisson_mass(k, float(self._mean)))) if self._mean else (k == 0).astype(float)

    def _tail(self, k: float, upper: bool) -> Any:
        return GammaTails(k + 1).tail(float(self._mean), not upper)

    def _draw(self, generator: np.random.Generator, size: int) -> NDArray[Any]:
        return generator.poisson(float(self._mean), size)


class NegativeBinomial(Counts):
    """The number of events when their Poisson mean is uncertain: it follows a Gamma of this `shape` and `mean`.

    R calls these two `size` and `mu`. `sample` simulates it in two steps: a mean from the Gamma, then the events.

    >>> round(NegativeBinomial(shape=21, mean=3.5).pmf(3), 4)
    0.2028
    """

    support = (0, math.inf)

    def __init__(self, shape: float, *, mean: float) -> None:
        self._shape, self._mean = checked_shape(shape, "shape"), _checked_mean(mean)
        total = self._shape + self._mean
        self._p, self._q = float(self._shape / total), float(self._mean / total)

    @property
    def shape(self) -> float:
        """The Gamma's shape. The larger it is, the closer the counts are to Poisson."""
        return self._shape

    def mean(self) -> float:
        """The expected count."""
        return self._mean

    def var(self) -> float:
        """The Poisson's variance, widened by the doubt about its mean."""
        return self._mean + self._mean**2 / self.shape

    def mode(self) -> int:
        """The most probable count. If two tie, the lower."""
        return max(lowest_mode((self.shape - 1) * self._mean / self.shape), 0)

    def __repr__(self) -> str:
        return f"NegativeBinomial(shape={spell(self.shape)}, mean={spell(self._mean)})"

    def _parameters(self) -> tuple[float, float]:
        return self.shape, self._mean

    def _mass(self, k: Floats) -> Floats:
        if not self._mean:
            return np.where(k == 0, 1.0, 0.0)
        return np.asarray(exp(log_negative_binomial_mass(k, float(self.shape), self._p, self._q)))

    def _tail(self, k: float, upper: bool) -> Any:
        """From whichever of p and q is smaller, as its complement loses nothing."""
        if self._p < self._q:
            return BetaTails(float(self.shape), k + 1).tail(self._p, upper)
        return BetaTails(k + 1, float(self.shape)).tail(self._q, not upper)

    def _draw(self, generator: np.random.Generator, size: int) -> NDArray[Any]:
        return np.asarray(generator.poisson(generator.gamma(float(self.shape), float(self._mean / self.shape), size)))


def _checked_mean(mean: float) -> float:
    checked = checks.non_negative(mean, "mean")
    if checked > LARGEST_SHAPE:
        raise ValueError(say("checks.too_many", name="mean", value=checks.quote(checked), most="1e15"))
    return checked
