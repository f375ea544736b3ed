"""The Normal distribution: what is known about a mean."""

from __future__ import annotations

import math

import numpy as np

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.distributions.likelihoods import Likelihood, NormalLikelihood
from pycore.distributions.prior import Prior
from pycore.distributions.regions import Interval
from pycore.numerics.densities import Numbers
from pycore.numerics.normal import NormalTails, log_normal_density

_STANDARD = NormalTails()


class Normal(Prior):
    """The bell curve, from its mean and standard deviation. An update averages prior and data by their precisions.

    >>> from pycore.distributions.likelihoods import normal_likelihood
    >>> posterior = Normal(6.5, 0.4).update(normal_likelihood([5.7, 5.8], sigma=0.5))
    >>> round(posterior.mean(), 3), round(posterior.sd(), 3)
    (6.079, 0.265)
    """

    _conjugate_call = "normal_likelihood([5.7, 5.8], sigma=0.5)"
    support = (-math.inf, math.inf)

    def __init__(self, mean: float, sd: float) -> None:
        self._mean, self._sd = checks.number(mean, "mean"), checks.positive(sd, "sd")

    def mean(self) -> float:
        """The centre, which is also the median and the mode."""
        return self._mean

    def mode(self) -> float:
        """The mean."""
        return self._mean

    def sd(self) -> float:
        """The standard deviation."""
        return float(self._sd)

    def var(self) -> float:
        """The square of the standard deviation."""
        return self._sd * self._sd

    def predictive(self, sigma: float, n: int = 1) -> Normal:
        """The distribution of the next measurement, whose own spread is `sigma`, or of the average of the next `n`.

        >>> Normal(6, 0.3).predictive(sigma=0.4)
        Normal(6, 0.5)
        """
        error = checks.positive(sigma, "sigma") / math.sqrt(checks.count(n, "n", least=1))
        return Normal(self._mean, math.hypot(self._sd, error))

    def _posterior(self, likelihood: Likelihood) -> Normal | None:
        if not isinstance(likelihood, NormalLikelihood):
            return None
        if not likelihood.n:
            return Normal(self._mean, self._sd)
        error = likelihood.sigma / math.sqrt(likelihood.n)
        spread = math.hypot(self._sd, error)
        prior_weight, data_weight = (error / spread) ** 2, (self._sd / spread) ** 2
        return Normal(prior_weight * self._mean + data_weight * likelihood.mean, self._sd / spread * error)

    def _parameters(self) -> tuple[float, float]:
        return self._mean, self._sd

    def _z(self, x: Numbers) -> Numbers:
        return (x - float(self._mean)) / float(self._sd)

    def _log_density(self, x: Numbers) -> Numbers:
        return log_normal_density(self._z(x)) - math.log(self._sd)

    def _tail(self, x: Numbers, upper: bool) -> Numbers:
        return _STANDARD.tail(self._z(x), upper)

    def _log_tail(self, x: float, upper: bool) -> float:
        return _STANDARD.log_tail(self._z(x), upper)

    def _tail_quantile(self, log_probability: float, upper: bool) -> float:
        return self._mean + self._sd * _STANDARD.quantile(log_probability, upper)

    def _hdi(self, mass: float) -> Interval:
        return self.interval(mass)

    def _draw(self, generator: np.random.Generator, size: int) -> Floats:
        return generator.normal(float(self._mean), float(self._sd), size)
