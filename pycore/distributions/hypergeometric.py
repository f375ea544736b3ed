"""Draws without replacement."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pycore.base import checks
from pycore.distributions.discrete import Discrete, lowest_mode
from pycore.distributions.distribution import each_member
from pycore.distributions.family import COUNT, parameter
from pycore.language import say
from pycore.numerics.densities import Numbers, log_hypergeometric_mass
from pycore.numerics.special import log_choose

MOST_TABULATED = 1000
LARGEST_SAMPLED = 10**9 - 1  # numpy's limit.


class Hypergeometric(Discrete):
    """How many of `drawn` items are marked, when they come without replacement from a `population` with `marked`.

    P(k) = C(marked, k) C(population - marked, drawn - k) / C(population, drawn).

    >>> round(Hypergeometric(population=52, marked=4, drawn=5).at_least(1), 4)
    0.3412
    """

    domains = {"population": COUNT, "marked": COUNT, "drawn": COUNT}
    population = parameter("population", "The number of items in all.")
    marked = parameter("marked", "How many of them are marked.")
    drawn = parameter("drawn", "How many of them are drawn.")
    _shown_by_name = True

    def __init__(self, population: ArrayLike, marked: ArrayLike, drawn: ArrayLike) -> None:
        super().__init__(population, marked, drawn)
        if not self.has_stand_ins and np.any((self.marked > self.population) | (self.drawn > self.population)):
            raise ValueError(say("families.above_population", name=repr(self)))

    @staticmethod
    def log_density(k: Numbers, population: Numbers, marked: Numbers, drawn: Numbers) -> Numbers:
        return log_choose(marked, k) + log_choose(population - marked, drawn - k) - log_choose(population, drawn)

    _careful_log_density = staticmethod(log_hypergeometric_mass)

    @property
    def support(self) -> tuple[Any, Any]:
        """The lowest and the highest value."""
        least, most = (np.minimum, np.maximum) if self.batch_shape or self.has_stand_ins else (min, max)
        return most(self.drawn + self.marked - self.population, 0), least(self.marked, self.drawn)

    @each_member
    def mean(self) -> Any:
        """drawn * marked / population."""
        return self.drawn * self.marked / max(self.population, 1)

    @each_member
    def var(self) -> Any:
        """The binomial's variance, which shrinks as more of the population is drawn."""
        total = self.population
        return self.mean() * (total - self.marked) * (total - self.drawn) / max(total * (total - 1), 1)

    @each_member
    def mode(self) -> int:
        """The most probable count. If two tie, the lower."""
        peak = Fraction((self.drawn + 1) * (self.marked + 1), self.population + 2)
        return int(max(lowest_mode(float(peak)), self.support[0]))

    @cached_property
    def _table(self) -> NDArray[Any] | None:
        last = self.support[1]
        return self._pmf(np.arange(last + 1.0)) if last <= MOST_TABULATED else None

    def _tail(self, k: float, upper: bool) -> Any:
        """The nearer tail is a sum of masses, which fall away at least as fast as a bell curve's."""
        if self._table is not None:
            return super()._tail(k, upper)
        (low, high), reach, above = self.support, math.ceil(12 * self.sd() + 50), k >= self.mean()
        first, last = (k + 1, min(k + reach, high)) if above else (max(k - reach, low), k)
        nearer = float(self._masses_from(first, last).sum()) if first <= last else 0.0
        return nearer if above == upper else 1 - nearer

    def _draw(self, generator: np.random.Generator, shape: tuple[int, ...]) -> NDArray[Any]:
        checks.count(np.max(self.population), "population", most=LARGEST_SAMPLED)
        population, marked, drawn = (np.asarray(value, dtype=np.intp) for value in self.parameters.values())
        return np.asarray(generator.hypergeometric(marked, population - marked, drawn, shape))
