"""What the distributions over 0, 1, 2... share: tails, quantiles and the table of their masses."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.distributions.family import Family
from pycore.distributions.regions import ROUNDING
from pycore.language import say
from pycore.numerics.densities import exp
from pycore.numerics.kernel_tails import CHUNK, SMALLEST

NEGLIGIBLE_TAIL = 1e-17
MASSES_PER_TAIL = 200  # One tail takes about as long to compute as this many masses in an array.


class Discrete(Family):
    """A distribution over whole numbers from 0. They are floats inside, as the browser's integers have 32 bits."""

    axis = "count"
    is_discrete = True

    def log_pmf(self, k: ArrayLike) -> Any:
        """The logarithm of `pmf`, which holds where the probability itself would round to zero.

        >>> Binomial(2000, [0.5, 0.9]).log_pmf(0).round(1).tolist()
        [-1386.3, -4605.2]
        """
        return self._broadcast(self._log_pmf, k, "k")

    def pmf(self, k: ArrayLike) -> Any:
        """P(X = k), for a number or for each number of a list.

        >>> round(Binomial(9, 0.7).pmf(6), 4)
        0.2668
        """
        return self._broadcast(self._pmf, k, "k")

    def __array_ufunc__(self, function: Any, method: str, *operands: Any, **options: Any) -> Any:
        from pycore.distributions import tabulated  # Not at the top: few programs need it.

        return tabulated.combine(function, method, operands, options)

    def _mass(self, k: Floats) -> Floats:
        """For whole numbers within the support."""
        return np.asarray(exp(np.minimum(self._log_inside(k), 0.0)))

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

    def _possible(self, x: Floats) -> tuple[Any, Floats]:
        """Which values are possible counts, and the values with the lowest count in place of the others."""
        x, (low, high) = _snapped(x), self.support
        possible = (x >= low) & (x <= high) & (x < 1e100) & (x == np.floor(x))
        return possible, np.where(possible, x, low)

    def _log_pmf(self, x: Floats) -> Floats:
        possible, k = self._possible(x)
        return np.where(possible, np.minimum(self._log_inside(k), 0.0), -np.inf)

    def _pmf(self, x: Floats) -> Floats:
        (possible, k), exact = self._possible(x), self._exact_table()
        return np.where(possible, self._mass(k) if exact is None else exact[k.astype(np.intp)], 0)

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
        inside = (x >= self.support[0]) & ~past
        k = np.floor(x[inside])
        found = self._formula_tails(k, upper) if self._table is None else self._table_tails[upper][k.astype(np.intp)]
        tails = np.where(past == upper, 0, 1).astype(found.dtype)
        tails[inside] = found
        return tails

    def _formula_tails(self, k: Floats, upper: bool) -> Floats:
        """Counts that lie close together share one tail, and add masses to it."""
        if k.size > 100 and np.ptp(k) > CHUNK:  # Counts so far out that their tail underflows all give one answer.
            k = np.clip(k, max(self.tail_quantile(SMALLEST, False) - 1, 0), self.tail_quantile(SMALLEST, True) + 1)
        first, last = (float(k.min()), float(k.max())) if k.size else (0.0, 0.0)
        if not 0 < last - first < min(MASSES_PER_TAIL * k.size, checks.MOST_VALUES):
            distinct, places = np.unique(k, return_inverse=True)
            return np.array([self._tail(value, upper) for value in distinct.tolist()], dtype=float)[places]
        masses = self._masses_from(first, last)
        masses[0] = 0.0
        tails = self._tail(last if upper else first, upper) + _running_tails(masses, upper)
        return np.asarray(np.minimum(tails, 1.0)[(k - first).astype(np.intp)])

    def _masses_from(self, first: float, last: float) -> Floats:
        if last - first > checks.MOST_VALUES:
            raise ValueError(say("families.too_many_values", name=repr(self), most=f"{checks.MOST_VALUES:_}"))
        k = first + np.arange(last - first + 1, dtype=float)
        return np.concatenate([self._mass(k[start : start + CHUNK]) for start in range(0, k.size, CHUNK)])

    def masses(self) -> tuple[NDArray[Any], Floats]:
        self.require_single()
        if self._table is not None:
            return np.arange(len(self._table), dtype=np.int64), self._table.astype(float, copy=False)
        first, last = self.tail_quantile(NEGLIGIBLE_TAIL, False), self.tail_quantile(NEGLIGIBLE_TAIL, True)
        masses = self._masses_from(first, last)
        return first + np.arange(len(masses), dtype=np.int64), masses

    def _hdi(self, mass: float) -> tuple[float, float]:
        return self.interval(1) if mass == 1 else super()._hdi(mass)

    def _hdr(self, mass: float) -> list[tuple[float, float]]:
        return [self.interval(1)] if mass == 1 else super()._hdr(mass)

    def _quantile(self, q: float) -> float:
        # Near 1, q itself is rounded by up to half of the spacing between floats.
        return self.tail_quantile(q, False) if q <= 0.5 else self.tail_quantile(q < 1 and 1 - q + 2**-54, True)

    def tail_quantile(self, probability: float, upper: bool) -> float:
        """The least k with P(X <= k) >= probability or, if `upper`, with P(X > k) <= probability."""
        if not self.var():
            return round(self.mean())  # type: ignore[no-any-return]
        if probability in (0, 1):
            return self.support[(probability == 0) == upper]

        def reached(k: int) -> bool:
            if not self.support[0] <= k < self.support[1]:
                return k >= self.support[0]
            tail = self._tail(float(k), upper)
            # Half of Binomial(101, 0.5) is at or below 50, whatever the rounding.
            return bool(tail <= probability * (1 + ROUNDING) if upper else tail >= probability * (1 - ROUNDING))

        return _least_reaching(reached, start=int(self.mean()), stride=math.ceil(self.sd()))


def lowest_mode(peak: float) -> int:
    """For masses that rise while k < peak. A peak within rounding of a whole number is a tie."""
    return (round(peak) if math.isclose(peak, round(peak), rel_tol=1e-15) else math.ceil(peak)) - 1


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
