"""Bell curves with heavier tails than the Normal's: Student's t, the Cauchy and the Logistic."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pycore.base.checks import Floats
from pycore.distributions.distribution import each_member
from pycore.distributions.family import POSITIVE, REAL, SHAPE, parameter
from pycore.distributions.prior import Prior
from pycore.distributions.regions import Interval
from pycore.language import say
from pycore.numerics.densities import Numbers, log_student_peak
from pycore.numerics.shapes import LogisticTails, StudentTails
from pycore.numerics.special import log_gamma, log_one_plus_exp
from pycore.numerics.tails import Rescaled, Tails


class Symmetric(Prior):
    """A curve around a centre, stretched by a scale. Those are its last two parameters."""

    support = (-math.inf, math.inf)
    scale = parameter("scale", "The width of the curve, which is not its standard deviation.")

    @each_member
    def mean(self) -> Any:
        """The centre. With tails as heavy as the Cauchy's there is no mean, and this raises ValueError."""
        if self.finite_moments <= 1:
            raise ValueError(say("families.no_mean", name=repr(self)))
        return self.mode()

    def mode(self) -> Any:
        """The centre, which is also the median."""
        return self._for_all(list(self.parameters.values())[-2])

    def _hdi(self, mass: float) -> Interval:
        return self.interval(mass)


class StudentT(Symmetric):
    """Student's t: f(x) ∝ (1 + z² / df)^(-(df + 1) / 2), with z = (x - mean) / scale.

    The fewer its degrees of freedom `df`, the more often it gives values far from its mean.

    >>> round(StudentT(3, 0, 1).quantile(0.975), 3)
    3.182
    """

    domains = {"df": SHAPE, "mean": REAL, "scale": POSITIVE}
    df = parameter("df", "The degrees of freedom.")

    def __init__(self, df: ArrayLike, mean: ArrayLike = 0, scale: ArrayLike = 1) -> None:
        super().__init__(df, mean, scale)
        self.finite_moments = self.df

    @staticmethod
    def log_density(x: Numbers, df: Numbers, mean: Numbers, scale: Numbers) -> Numbers:
        z = (x - mean) / scale
        log_peak = log_gamma((df + 1) / 2) - log_gamma(df / 2) - 0.5 * np.log(df * math.pi) - np.log(scale)
        return log_peak - (df + 1) / 2 * np.log1p(z**2 / df)

    @each_member
    def var(self) -> Any:
        """scale**2 * df / (df - 2). It is infinite for df up to 2."""
        return self.scale * self.scale * self.df / (self.df - 2) if self.df > 2 else math.inf

    def _log_inside(self, x: Numbers) -> Numbers:
        """The same formula, in a form that holds for a huge df and where z**2 would overflow."""
        df, mean, scale = self._floats()
        with np.errstate(all="ignore"):
            spread = log_one_plus_exp(2 * np.log(np.abs(x - mean) / scale / np.sqrt(df)))
            return log_student_peak(df) - np.log(scale) - (df + 1) / 2 * spread

    def _make_tails(self) -> Tails:
        return Rescaled(StudentTails(float(self.df)), self.mode(), self.scale)

    def _draw(self, generator: np.random.Generator, shape: tuple[int, ...]) -> Floats:
        df, mean, scale = self._floats()
        return np.asarray(mean + scale * generator.standard_t(df, shape))


class Cauchy(Symmetric):
    """The Cauchy distribution: f(x) = 1 / (π scale (1 + z²)), with z = (x - centre) / scale.

    Its tails are so heavy that it has no mean. Cut at zero, it is a common prior for a standard deviation.

    >>> round(Cauchy(0, 5).truncate(low=0).median(), 4)
    5.0
    """

    domains = {"centre": REAL, "scale": POSITIVE}
    finite_moments = 1

    def __init__(self, centre: ArrayLike = 0, scale: ArrayLike = 1) -> None:
        super().__init__(centre, scale)

    @staticmethod
    def log_density(x: Numbers, centre: Numbers, scale: Numbers) -> Numbers:
        z = (x - centre) / scale
        return -np.log1p(z**2) - np.log(math.pi * scale)

    def var(self) -> Any:
        """Infinite."""
        return self._for_all(math.inf)

    def _make_tails(self) -> Tails:
        return Rescaled(StudentTails(1.0), self.mode(), self.scale)

    def _draw(self, generator: np.random.Generator, shape: tuple[int, ...]) -> Floats:
        centre, scale = self._floats()
        return np.asarray(centre + scale * generator.standard_cauchy(shape))


class Logistic(Symmetric):
    """The distribution whose cdf is `logistic(z)`, with z = (x - mean) / scale.

    >>> round(Logistic(0, 1).cdf(2), 4)
    0.8808
    """

    domains = {"mean": REAL, "scale": POSITIVE}

    def __init__(self, mean: ArrayLike = 0, scale: ArrayLike = 1) -> None:
        super().__init__(mean, scale)

    @staticmethod
    def log_density(x: Numbers, mean: Numbers, scale: Numbers) -> Numbers:
        z = (x - mean) / scale
        return -log_one_plus_exp(z) - log_one_plus_exp(-z) - np.log(scale)

    def var(self) -> Any:
        """(π * scale)**2 / 3."""
        return self._for_all((math.pi * self.scale) ** 2 / 3)

    def _make_tails(self) -> Tails:
        return Rescaled(LogisticTails(), self.mode(), self.scale)

    def _draw(self, generator: np.random.Generator, shape: tuple[int, ...]) -> Floats:
        mean, scale = self._floats()
        return np.asarray(generator.logistic(mean, scale, shape))
