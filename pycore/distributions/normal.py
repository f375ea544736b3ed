"""The Normal distribution, which says what is known about a mean, and its two relatives above zero."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.distributions.distribution import each_member
from pycore.distributions.family import (
    POSITIVE,
    REAL,
    parameter,
)
from pycore.distributions.likelihoods import NormalLikelihood
from pycore.distributions.prior import Prior
from pycore.distributions.regions import Interval
from pycore.numerics.densities import LOG_ROOT_TWO_PI, Numbers, exp
from pycore.numerics.normal import NormalTails
from pycore.numerics.shapes import Exponentiated, HalfNormalTails
from pycore.numerics.special import StandIn, log_normal_between
from pycore.numerics.tails import Rescaled, Tails


class Normal(Prior):
    """The bell curve: f(x) = exp(-z² / 2) / (sd √(2π)), with z = (x - mean) / sd.

    An update averages prior and data by their precisions.

    >>> posterior = Normal(6.5, 0.4).update(normal_likelihood([5.7, 5.8], sigma=0.5))
    >>> round(posterior.mean(), 3), round(posterior.sd(), 3)
    (6.079, 0.265)
    """

    domains = {"mean": REAL, "sd": POSITIVE}
    _mean, _sd = parameter("mean", ""), parameter("sd", "")
    support = (-math.inf, math.inf)
    conjugate = NormalLikelihood

    def __init__(self, mean: ArrayLike, sd: ArrayLike) -> None:
        super().__init__(mean, sd)

    @staticmethod
    def log_density(x: Numbers, mean: Numbers, sd: Numbers) -> Numbers:
        z = (x - mean) / sd
        return -0.5 * z**2 - np.log(sd) - LOG_ROOT_TWO_PI

    def cdf(self, x: ArrayLike) -> Any:
        if isinstance(x, StandIn) or self.has_stand_ins:  # In a model's formula, as a probit link.
            return np.exp(log_normal_between(-math.inf, (x - self._mean) / self._sd))
        return super().cdf(x)

    def update(self, likelihood: NormalLikelihood) -> Normal:
        """The posterior after some measurements. Its mean averages the prior's and theirs, by their precisions.

        >>> Normal(6, 0.3).update(normal_likelihood([7], sigma=0.4))
        Normal(6.36, 0.24)
        """
        self._require_conjugate(likelihood)
        if not likelihood.n:
            return self._leads_to(Normal(self._mean, self._sd), likelihood)
        mean, sd = self._floats()
        error = likelihood.sigma / math.sqrt(likelihood.n)
        spread = np.hypot(sd, error)
        prior_weight, data_weight = (error / spread) ** 2, (sd / spread) ** 2
        posterior = Normal(prior_weight * mean + data_weight * likelihood.mean, sd / spread * error)
        return self._leads_to(posterior, likelihood)

    def mean(self) -> Any:
        """The centre, which is also the median and the mode."""
        return self._for_all(self._mean)

    def mode(self) -> Any:
        """The mean."""
        return self._for_all(self._mean)

    def sd(self) -> Any:
        """The standard deviation."""
        return self._for_all(self._floats()[1])

    def var(self) -> Any:
        """The square of the standard deviation."""
        return self._for_all(self._sd * self._sd)

    def predictive(self, sigma: float, n: int = 1) -> Normal:  # type: ignore[override]
        """The distribution of the next measurement, whose own spread is `sigma`, or of the average of the next `n`.

        >>> Normal(6, 0.3).predictive(sigma=0.4)
        Normal(6, 0.5)
        """
        error = checks.positive(sigma, "sigma") / math.sqrt(checks.count(n, "n", least=1))
        return Normal(self._mean, np.hypot(self.sd(), error))

    def _make_tails(self) -> Tails:
        return Rescaled(NormalTails(), self._mean, self._sd)

    def _log_mass_between(self, low: float, high: float) -> Numbers:
        if not (self.has_stand_ins or self.batch_shape):
            return super()._log_mass_between(low, high)
        mean, sd = (self._mean, self._sd) if self.has_stand_ins else self._floats()
        return log_normal_between(*(end if math.isinf(end) else (end - mean) / sd for end in (low, high)))

    def _hdi(self, mass: float) -> Interval:
        return self.interval(mass)

    def _draw(self, generator: np.random.Generator, shape: tuple[int, ...]) -> Floats:
        mean, sd = self._floats()
        return np.asarray(generator.normal(mean, sd, shape))


class HalfNormal(Prior):
    """The half of Normal(0, sd) above zero, at twice its height. It is a common prior for a standard deviation.

    >>> round(HalfNormal(1).at_most(1.96), 3)
    0.95
    """

    domains = {"sd": POSITIVE}
    _scale = parameter("sd", "")
    support = (0.0, math.inf)

    def __init__(self, sd: ArrayLike) -> None:
        super().__init__(sd)

    @staticmethod
    def log_density(x: Numbers, sd: Numbers) -> Numbers:
        return Normal.log_density(x, 0.0, sd) + math.log(2)

    def mean(self) -> Any:
        """sd * √(2 / π)."""
        return self._scale * math.sqrt(2 / math.pi)

    def var(self) -> Any:
        """sd**2 * (1 - 2 / π), which is less than the whole Normal's."""
        return self._scale * self._scale * (1 - 2 / math.pi)

    def mode(self) -> Any:
        """Zero."""
        return 0.0 * self._scale

    def _make_tails(self) -> Tails:
        return Rescaled(HalfNormalTails(), 0, self._scale)

    def _draw(self, generator: np.random.Generator, shape: tuple[int, ...]) -> Floats:
        return np.abs(generator.normal(0.0, self._floats()[0], shape))


class LogNormal(Prior):
    """A positive quantity whose logarithm is Normal(mean, sd). Both parameters are those of the logarithm.

    >>> round(LogNormal(0, 1).median(), 4), round(LogNormal(0, 1).mean(), 4)
    (1.0, 1.6487)
    """

    domains = {"mean": REAL, "sd": POSITIVE}
    support = (0.0, math.inf)

    def __init__(self, mean: ArrayLike, sd: ArrayLike) -> None:
        super().__init__(mean, sd)

    @staticmethod
    def log_density(x: Numbers, mean: Numbers, sd: Numbers) -> Numbers:
        return Normal.log_density(np.log(x), mean, sd) - np.log(x)

    def mean(self) -> Any:
        """exp(mean + sd**2 / 2)."""
        mean, sd = self._floats()
        return exp(mean + sd * sd / 2)

    @each_member
    def var(self) -> Any:
        """(exp(sd**2) - 1) * exp(2 * mean + sd**2)."""
        mean, sd = self._floats()
        return -math.expm1(-sd * sd) * exp(2 * (mean + sd * sd))

    def mode(self) -> Any:
        """exp(mean - sd**2)."""
        mean, sd = self._floats()
        return exp(mean - sd * sd)

    def _make_tails(self) -> Tails:
        return Exponentiated(Rescaled(NormalTails(), *self._floats()))

    def _draw(self, generator: np.random.Generator, shape: tuple[int, ...]) -> Floats:
        mean, sd = self._floats()
        return np.asarray(generator.lognormal(mean, sd, shape))
