"""What the distributions over 0, 1, 2... share: tails, quantiles and the table of their masses."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.distributions.distribution import Discrete
from pycore.distributions.parameters import Parametric
from pycore.distributions.regions import ROUNDING
from pycore.inference.predictive import count_pmf
from pycore.language import say
from pycore.numerics.tails import CHUNK, SMALLEST

NEGLIGIBLE_TAIL = 1e-17
MOST_LISTED_COUNTS = 1_000_000  # Over a wider range, a simulation lists only the counts that came up.
MASSES_PER_TAIL = 200  # One tail takes about as long to compute as this many masses in an array.


class Counts(Parametric, Discrete):
    """A distribution over whole numbers from 0. They are floats inside, as the browser's integers have 32 bits."""

    parameter = "count"

    @abstractmethod
    def _mass(self, k: Floats) -> Floats:
        """For whole numbers within the support."""

    def _tail(self, k: float, upper: bool) -> Any:
        """P(X <= k) or P(X > k), for a whole number from 0 to one short of the last. Without a table, a formula."""
        return self._table_tails[upper][int(k)]

    @property
    def _table(self) -> NDArray[Any] | None:
        """Every mass, where tails are to be added up from them: fractions, if the parameters are."""
        return None

    @cached_property
    def _table_tails(self) -> tuple[NDArray[Any], NDArray[Any]]:
        assert self._table is not None
        below, above = _running_tails(self._table, upper=False), _running_tails(self._table, upper=True)
        return below / below[-1], above / below[-1]

    def _exact_table(self) -> NDArray[Any] | None:
        return None

    def _pmf(self, x: Floats) -> Floats:
        x = _snapped(x)
        inside = (x >= 0) & (x <= min(self.support[1], 1e100)) & (x == np.floor(x))
        k, exact = np.where(inside, x, 0.0), self._exact_table()
        return np.where(inside, self._mass(k) if exact is None else exact[k.astype(int)], 0)

    def _cdf(self, x: Floats) -> Floats:
        return self._tails(_snapped(x), upper=False)

    def _sf(self, x: Floats) -> Floats:
        return self._tails(_snapped(x), upper=True)

    def _below(self, x: Floats) -> Floats:
        return self._tails(np.ceil(_snapped(x)) - 1, upper=False)

    def _at_least(self, x: Floats) -> Floats:
        return self._tails(np.ceil(_snapped(x)) - 1, upper=True)

    def _tails(self, x: Floats, upper: bool) -> Floats:
        past = x >= min(self.support[1], 1e100)
        inside = (x >= 0) & ~past
        k = np.floor(x[inside])
        found = self._formula_tails(k, upper) if self._table is None else self._table_tails[upper][k.astype(int)]
        tails = np.where(past == upper, 0, 1).astype(found.dtype)
        tails[inside] = found
        return tails

    def _formula_tails(self, k: Floats, upper: bool) -> Floats:
        """Counts that lie close together share one tail, and add masses to it."""
        if k.size > 100 and np.ptp(k) > CHUNK:  # Counts so far out that their tail underflows all give one answer.
            k = np.clip(k, max(self._tail_quantile(SMALLEST, False) - 1, 0), self._tail_quantile(SMALLEST, True) + 1)
        first, last = (float(k.min()), float(k.max())) if k.size else (0.0, 0.0)
        if not 0 < last - first < min(MASSES_PER_TAIL * k.size, checks.MOST_VALUES):
            distinct, places = np.unique(k, return_inverse=True)
            return np.array([self._tail(value, upper) for value in distinct.tolist()], dtype=float)[places]
        masses = self._masses_from(first, last)
        masses[0] = 0.0
        tails = self._tail(last if upper else first, upper) + _running_tails(masses, upper)
        return np.asarray(np.minimum(tails, 1.0)[(k - first).astype(int)])

    def _masses_from(self, first: float, last: float) -> Floats:
        if last - first > checks.MOST_VALUES:
            raise ValueError(say("families.too_many_values", name=repr(self), most=f"{checks.MOST_VALUES:_}"))
        k = first + np.arange(last - first + 1, dtype=float)
        return np.concatenate([self._mass(k[start : start + CHUNK]) for start in range(0, k.size, CHUNK)])

    def _masses(self) -> tuple[NDArray[Any], Floats]:
        if self._table is not None:
            return np.arange(len(self._table), dtype=np.int64), self._table.astype(float, copy=False)
        first, last = self._tail_quantile(NEGLIGIBLE_TAIL, False), self._tail_quantile(NEGLIGIBLE_TAIL, True)
        masses = self._masses_from(first, last)
        return first + np.arange(len(masses), dtype=np.int64), masses

    def _hdi(self, mass: float) -> tuple[float, float]:
        return self.interval(1) if mass == 1 else super()._hdi(mass)

    def _hdr(self, mass: float) -> list[tuple[float, float]]:
        return [self.interval(1)] if mass == 1 else super()._hdr(mass)

    def _quantile(self, q: float) -> float:
        # Near 1, q itself is rounded by up to half of the spacing between floats.
        return self._tail_quantile(q, False) if q <= 0.5 else self._tail_quantile(q < 1 and 1 - q + 2**-54, True)

    def _tail_quantile(self, probability: float, upper: bool) -> float:
        """The least k with P(X <= k) >= probability or, if `upper`, with P(X > k) <= probability."""
        if not self.var():
            return int(self.mean())
        if probability in (0, 1):
            return self.support[(probability == 0) == upper]

        def reached(k: int) -> bool:
            if not 0 <= k < self.support[1]:
                return k >= 0
            tail = self._tail(float(k), upper)
            # Half of Binomial(101, 0.5) is at or below 50, whatever the rounding.
            return bool(tail <= probability * (1 + ROUNDING) if upper else tail >= probability * (1 - ROUNDING))

        return _least_reaching(reached, start=int(self.mean()), stride=math.ceil(self.sd()))


def exact_or_simulated(exact: Discrete, draws: int | None, seed: int | None) -> Discrete:
    """A predictive distribution itself or, if `draws` is given, how often each count came up in that many."""
    if draws is None:
        return exact
    results = exact.sample(checks.count(draws, "draws", least=1, most=checks.MOST_VALUES), seed).astype(np.int64)
    last = int(exact.support[1] if exact.support[1] < MOST_LISTED_COUNTS else results.max())
    if last < MOST_LISTED_COUNTS:
        frequencies = np.bincount(results.astype(np.intp), minlength=last + 1)
        values = np.arange(last + 1)
    else:
        values, frequencies = np.unique(results, return_counts=True)
    return count_pmf(values, frequencies, exact.parameter)


def _snapped(x: Floats) -> Floats:
    """100 * 0.07 is 7.000000000000001, and means 7."""
    whole = np.rint(x)
    with np.errstate(invalid="ignore"):
        return np.where(np.abs(x - whole) <= np.minimum(ROUNDING * np.abs(whole), 1e-3), whole, x)


def _running_tails(masses: NDArray[Any], upper: bool) -> NDArray[Any]:
    """Each tail is added up from its own end, so that a tiny one keeps its digits."""
    return np.append(np.cumsum(masses[:0:-1])[::-1], 0) if upper else np.cumsum(masses)


def _least_reaching(reached: Callable[[int], bool], start: int, stride: int) -> int:
    low, high = start - stride, start + stride
    while reached(low):
        low, high, stride = low - stride, low, 2 * stride
    while not reached(high):
        low, high, stride = high, high + stride, 2 * stride
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if reached(middle) else (middle, high)
    return high
