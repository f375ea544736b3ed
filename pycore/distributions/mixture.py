"""The distribution of a measurement whose mean is uncertain: a bell curve around each possible mean."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.distributions.continuous import Continuous
from pycore.language import say
from pycore.numerics.densities import Numbers, log, log_complement
from pycore.numerics.normal import NormalTails, log_normal_density
from pycore.numerics.solvers import rising_root
from pycore.numerics.tails import Tails

POINTS_PER_SD = 500
MOST_WORK = 300_000_000  # Means times points: a few seconds.


class NormalMixture(Continuous):
    support = (-math.inf, math.inf)

    def __init__(self, means: Floats, weights: Floats, error: float) -> None:
        self._means, self._weights, self._error = means, weights / weights.sum(), error

    def mean(self) -> float:
        return float(self._means @ self._weights)

    def var(self) -> float:
        """The doubt about the mean, plus the measurement's own."""
        return float((self._means - self.mean()) ** 2 @ self._weights) + self._error**2

    def mode(self) -> float:
        values, masses = self.masses()
        return float(values[masses.argmax()])

    def __repr__(self) -> str:
        return f"<Predictive distribution: mean {self.mean():.4g}, sd {self.sd():.4g}>"

    def masses(self) -> tuple[Floats, Floats]:
        return self._on_grid

    @cached_property
    def _on_grid(self) -> tuple[Floats, Floats]:
        """There may be many peaks, so they are sought on a fine grid."""
        low, high = self.interval(1 - 1e-9)
        points = np.ceil((high - low) / min(self.sd() / POINTS_PER_SD, self._error / 2)) + 1
        values = np.linspace(low, high, checks.count(points, "(high - low) / sigma", most=checks.MOST_VALUES))
        heights = self.pdf(values)
        return values, heights / heights.sum()

    def _average(self, function: Callable[[Floats], Floats], x: Floats) -> Floats:
        """Of a function of x's standard score, over the means."""
        if len(x) * len(self._means) > MOST_WORK:
            raise ValueError(say("pmf.predictive_too_large", outcomes=len(x), count=len(self._means)))
        parts = np.array_split(x, len(x) * len(self._means) // 100_000 + 1) if len(x) > 1 else [x]
        with np.errstate(over="ignore", under="ignore"):
            scores = ((part[:, None] - self._means) / self._error for part in parts)
            return np.concatenate([function(z) @ self._weights for z in scores])

    def _log_anywhere(self, x: Floats) -> Floats:
        logs: Floats = log(self._average(lambda z: np.exp(log_normal_density(z)), x) / self._error)
        return logs

    def _make_tails(self) -> Tails:
        return _MixtureTails(self)

    def _draw(self, generator: np.random.Generator, shape: tuple[int, ...]) -> Floats:
        return np.asarray(generator.normal(generator.choice(self._means, shape, p=self._weights), self._error))


class _MixtureTails(Tails):
    def __init__(self, mixture: NormalMixture) -> None:
        self._mixture = mixture

    def tail(self, x: Numbers, upper: bool = False) -> Numbers:
        tails = np.minimum(self._mixture._average(lambda z: NormalTails().tail(z, upper), np.atleast_1d(x)), 1.0)
        return tails if isinstance(x, np.ndarray) else tails.item()

    def log_tail(self, x: float, upper: bool = False) -> float:
        return float(log(self.tail(x, upper)))

    def quantile(self, log_probability: float, upper: bool = False) -> float:
        if log_probability > -math.log(2):
            log_probability, upper = log_complement(log_probability), not upper
        centre, step = self._mixture.mean(), self._mixture.sd() * (-1 if upper else 1)
        if log_probability == -math.inf:
            return math.inf if upper else -math.inf
        z = rising_root(lambda z: max(self.log_tail(centre + z * step, upper), -800) - log_probability, -1e18, 1e18)
        return float(centre + z * step)
