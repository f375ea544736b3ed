"""A list of distinct values, and how to find one among them."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sized
from functools import cached_property
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.base import checks
from pycore.base.checks import Floats, quote
from pycore.language import say

MOST_FROM_A_LOOP = 2_000_000  # Their number is not known until they have all been made, and each may be a long tuple.


class Hypotheses:
    """Distinct values in a fixed order, shared by a prior and all its posteriors."""

    def __init__(self, values: NDArray[Any], step: float | None = None) -> None:
        """`step` is the spacing of values that are known to rise evenly."""
        values.setflags(write=False)
        self.values, self.step = values, step
        if step:
            self.order, self.rising = slice(None), values
        self.numeric = not values.dtype.hasobject or all(map(is_number, values))

    @classmethod
    def of(cls, given: Any) -> Hypotheses:
        if not isinstance(given, Iterable):
            raise TypeError(say("pmf.not_hypotheses", value=quote(given)))
        listed = checks.listed(given, "values", checks.MOST_VALUES if isinstance(given, Sized) else MOST_FROM_A_LOOP)
        listed = listed if isinstance(given, np.ndarray | range) else list(map(plain, listed))
        if not listed:
            raise ValueError(say("pmf.empty"))
        try:
            tally = Counter(listed)
        except TypeError:
            raise TypeError(say("pmf.unhashable", value=quote(listed))) from None
        if len(tally) < len(listed):
            raise ValueError(say("pmf.repeated", value=quote(tally.most_common(1)[0][0])))
        kinds = set(map(type, listed))
        if kinds == {int} and max(map(abs, listed)) < checks.LARGEST_COUNT:
            return cls(np.array(listed, dtype=np.int64))
        if float in kinds and kinds <= {int, float}:
            return cls(checks.numbers(listed, "values"))
        return cls(np.fromiter(listed, dtype=object, count=len(listed)))

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def order(self) -> NDArray[np.intp] | slice:
        """What puts the values in rising order."""
        if not self.numeric:
            raise TypeError(say("pmf.not_numeric", value=quote(next(v for v in self.values if not is_number(v)))))
        return np.argsort(self.values)

    @cached_property
    def rising(self) -> Floats:
        return self.values[self.order].astype(float, copy=False)

    @cached_property
    def rounding(self) -> float:
        """How far a number may be from a value and still mean it, as 0.1 + 0.2 means 0.3."""
        gap = self.step or float(np.diff(self.rising).min(initial=math.inf))
        largest = max(abs(self.rising[0]), abs(self.rising[-1]))
        return float(min(1e-12 * largest, gap / 1000))

    def count_below(self, x: Any) -> Any:
        return self.rising.searchsorted(x - self.rounding)

    def count_up_to(self, x: Any) -> Any:
        return self.rising.searchsorted(x + self.rounding, side="right")

    @cached_property
    def _positions(self) -> dict[Hashable, int]:
        return {value: position for position, value in enumerate(self.values.tolist())}

    def find(self, value: Any) -> int | None:
        if not self.step and isinstance(value, Hashable) and value in self._positions:
            return self._positions[value]
        if not (self.numeric and is_number(value)):
            return None
        rank = int(self.count_below(float(value)))
        if rank == self.count_up_to(float(value)):
            return None
        return rank if isinstance(self.order, slice) else int(self.order[rank])


def is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and (isinstance(value, Integral) or value == value)


def plain(value: Any) -> Any:
    """A Python number in place of numpy's, which prints as np.float64(0.5)."""
    if type(value) is np.float64:  # The usual case, where item() is ten times slower.
        return float(value)
    return value.item() if isinstance(value, np.generic) else value
