"""A list of hypotheses, and the ways in which a student may give one number for each."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Set
from fractions import Fraction
from functools import cached_property
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.base import checks
from pycore.base.checks import Floats, quote
from pycore.distributions.likelihoods import Likelihood
from pycore.inference.weights import LARGEST_WHOLE, Weights
from pycore.language import say

MANY = 10_000  # From here on, calling a function once per hypothesis is slow enough to notice.
FAINTEST = 1e-312  # Below it a float has lost too many digits to be trusted.


class Hypotheses:
    """Distinct values in a fixed order, shared by a prior and all its posteriors."""

    def __init__(self, values: NDArray[Any], step: float | None = None) -> None:
        """`step` is the spacing of values that are known to rise evenly."""
        values.setflags(write=False)
        self.values, self.step = values, step
        if step:
            self.order, self.rising = slice(None), values
        self.numeric = not values.dtype.hasobject or all(map(_is_number, values))

    @classmethod
    def of(cls, given: Any) -> Hypotheses:
        if not isinstance(given, Iterable):
            raise TypeError(say("pmf.not_hypotheses", value=quote(given)))
        if isinstance(given, range | np.ndarray):
            checks.count(len(given), "len(values)", most=checks.MOST_VALUES)
        listed = given.tolist() if isinstance(given, np.ndarray) else [plain(value) for value in given]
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
            raise TypeError(say("pmf.not_numeric", value=quote(next(v for v in self.values if not _is_number(v)))))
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
        if not (self.numeric and _is_number(value)):
            return None
        rank = int(self.count_below(float(value)))
        if rank == self.count_up_to(float(value)):
            return None
        return rank if isinstance(self.order, slice) else int(self.order[rank])

    def weigh(self, given: Any, name: str, log: bool = False) -> Weights:
        """One weight per hypothesis, from a likelihood, a function, a mapping or a sequence. `name` is for errors."""
        if isinstance(given, Likelihood):
            if self.values.dtype.hasobject and self.numeric and any(type(v) is Fraction for v in self.values):
                exact = [given(Fraction(value)) for value in self.values]
                if all(type(weight) is Fraction for weight in exact):
                    return Weights(np.array(exact, dtype=object))
            given.check_range(self.rising.item(0), self.rising.item(-1))
            return Weights(logs=given._quiet_log(self.values.astype(float, copy=False)))
        if callable(given):
            numbers = self._call(given)
        elif self._is_labelled(given):
            numbers = self._look_up(given, name)
        elif isinstance(given, Iterable) and not isinstance(given, str | Set) and getattr(given, "ndim", 1) == 1:
            numbers = given if isinstance(given, np.ndarray) else list(given)
        else:
            raise TypeError(say("pmf.not_weights", name=name, value=quote(given)))
        if len(numbers) != len(self):
            raise ValueError(say("pmf.wrong_length", name=name, given=len(numbers), needed=len(self)))
        return self._check(numbers, name, log)

    def _is_labelled(self, given: Any) -> bool:
        """A pandas column counts as a mapping when its index is text, and else as a sequence."""
        if isinstance(given, Mapping) or not hasattr(given, "keys"):
            return hasattr(given, "items")
        keys = list(given.keys())
        if any(isinstance(key, str) for key in keys):
            return True
        if set(keys) == self._positions.keys() and keys != self.values.tolist():
            raise ValueError(say("pmf.ambiguous_index", index=quote(keys)))
        return False

    def _look_up(self, given: Any, name: str) -> list[Any]:
        found = {}
        for key, number in given.items():
            position = self.find(key)
            if position is None:
                raise ValueError(say("pmf.unknown", value=quote(key), values=quote(self.values[:7].tolist())))
            found[position] = number
        for position in range(len(self)):
            if position not in found:
                raise ValueError(say("pmf.missing", name=name, value=quote(self.values[position])))
        return [found[position] for position in range(len(self))]

    def _call(self, function: Callable[[Any], Any]) -> Any:
        """A student's function may expect one value, or the whole array. Whole numbers go singly: arrays overflow."""
        with np.errstate(all="ignore"):
            in_bulk = self.values.dtype == float or (self.values.dtype != object and len(self) > MANY)
            results = self._call_at_once(function) if in_bulk else None
            if results is not None:
                return results
            results = []
            for value in self.values.tolist():
                try:
                    results.append(function(value))
                except Exception as error:
                    results = None if in_bulk or not self.numeric else self._call_at_once(function)
                    if results is None:
                        error.add_note(say("pmf.failed_at", value=quote(value)))
                        raise
                    break
            return results

    def _call_at_once(self, function: Callable[[Any], Any]) -> Any:
        try:
            results = np.asarray(function(self.values.astype(float)))
        except Exception:  # If the fault is a real one, the call with a single value reports it.
            return None
        return results if results.shape == self.values.shape else None

    def _check(self, numbers: Any, name: str, log: bool) -> Weights:
        if isinstance(numbers, np.ndarray) and numbers.dtype.kind in "biuf":
            floats, whole = numbers.astype(float), numbers.dtype.kind != "f"
        else:
            kinds = set(map(type, numbers))
            if not kinds <= {int, float}:
                numbers = [self._check_one(number, at, name, log) for at, number in enumerate(numbers)]
                kinds = set(map(type, numbers))
            if not log and Fraction in kinds and float not in kinds:
                return Weights(np.array([Fraction(number) for number in numbers], dtype=object))
            if not log and kinds == {int} and min(numbers) >= 0 and max(numbers) >= LARGEST_WHOLE:
                return Weights.of_large_wholes(numbers)
            floats, whole = np.array(numbers, dtype=float), kinds == {int}
        allowed = (floats < math.inf) & (log or floats >= 0)
        if not allowed.all():
            at = int(allowed.argmin())
            self._check_one(numbers[at], at, name, log)
        if log:
            return Weights(logs=floats)
        if 0 < floats.max() < FAINTEST:
            raise ValueError(say("pmf.underflow", name=name, value=quote(floats.max())))
        return Weights(floats, denominator=1 if whole else None)

    def _check_one(self, number: Any, at: int, name: str, log: bool) -> float | Fraction:
        if type(number) in (float, np.float64, Fraction) and 0 <= number < math.inf:
            return number if type(number) is Fraction else float(number)
        where = f"{name}({quote(self.values[at])})"
        if log:
            return -math.inf if _is_number(number) and number == -math.inf else checks.number(number, where)
        return checks.non_negative(number, where)


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and (isinstance(value, Integral) or value == value)


def plain(value: Any) -> Any:
    """A Python number in place of numpy's, which prints as np.float64(0.5)."""
    if type(value) is np.float64:  # The usual case, where item() is ten times slower.
        return float(value)
    return value.item() if isinstance(value, np.generic) else value
