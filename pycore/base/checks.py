"""Argument checks. Each returns the value ready for use, or raises an error that quotes it and says what to do."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Iterable, Iterator, Mapping, Set, Sized, ValuesView
from fractions import Fraction
from itertools import islice
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.language import say

Floats = NDArray[np.float64]
MOST_VALUES = 10_000_000
LARGEST_COUNT = 2**53  # Past it, floats skip whole numbers.


def quote(value: object) -> str:
    """A value as the student would type it, cut short if it is long."""
    return reprlib.repr(value.tolist() if isinstance(value, np.generic) else value)


def is_absent(value: object) -> bool:
    """Whether a value is None, NaN or pandas' NA."""
    return value is None or type(value).__name__ == "NAType" or bool(value != value)


def number(value: Any, name: str, *, infinite: bool = False) -> float:
    """One real number, never NaN. An int stays an int and a Fraction a Fraction, so exact input stays exact."""
    if type(value) not in (int, float, Fraction):
        if isinstance(value, np.generic | np.ndarray) and value.ndim == 0 and value.dtype.kind not in "mM":
            value = array(value, name).item()
        if not isinstance(value, Real) or isinstance(value, np.timedelta64):
            key = "checks.text_for_number" if isinstance(value, str) else "checks.not_number"
            raise TypeError(say(key, name=name, value=quote(value)))
        value = int(value) if isinstance(value, Integral) else float(value)
    if value != value:
        raise ValueError(say("checks.nan", name=name))
    if not infinite and abs(value) == math.inf:
        raise ValueError(say("checks.infinite", name=name, value=quote(value)))
    checked: float = value
    return checked


def positive(value: Any, name: str) -> float:
    checked = number(value, name)
    if checked <= 0:
        raise ValueError(say("checks.not_positive", name=name, value=quote(checked)))
    return checked


def non_negative(value: Any, name: str, *, infinite: bool = False) -> float:
    checked = number(value, name, infinite=infinite)
    if checked < 0:
        raise ValueError(say("checks.negative", name=name, value=quote(checked)))
    return checked


def probability(value: Any, name: str) -> float:
    checked = number(value, name)
    if 1 < checked <= 100 and not math.isclose(checked, 1):
        raise ValueError(
            say("checks.percentage", name=name, value=quote(checked), meant=f"{float(checked) / 100:.10g}")
        )
    if not 0 <= checked <= 1:
        raise ValueError(say("checks.not_probability", name=name, value=quote(checked)))
    return checked


def interval_mass(value: Any, name: str = "mass") -> float:
    """The probability inside an interval: above 0, and at most 1."""
    if type(value) is float and 0 < value <= 1:
        return value
    return float(positive(probability(value, name), name))


def count(value: Any, name: str, *, least: int = 0, most: int = LARGEST_COUNT) -> int:
    """A whole number. 1e6 and 3.0 will do."""
    if type(value) is int and least <= value <= most:
        return value
    checked = number(value, name)
    if checked != int(checked) or checked < least:
        raise ValueError(say("checks.not_count", name=name, value=quote(checked), least=least))
    if checked > most:
        raise ValueError(say("checks.too_many", name=name, value=quote(checked), most=f"{most:_}"))
    return int(checked)


def successes_in_trials(k: Any, n: Any) -> tuple[int, int]:
    successes, trials = count(k, "k"), count(n, "n")
    if successes > trials:
        raise ValueError(say("checks.k_above_n", k=successes, n=trials))
    return successes, trials


def ordered(low: Any, high: Any, *, strictly: bool = True) -> None:
    """For two checked numbers that are the ends of a range."""
    if low > high or (strictly and low == high):
        raise ValueError(say("checks.not_ordered", low=quote(low), high=quote(high)))


def flag(value: Any, name: str) -> bool:
    """True or False. Anything else, such as the text "FALSE", would count as one of them by accident."""
    if not isinstance(value, int | np.bool_) or value not in (0, 1):
        raise TypeError(say("checks.not_flag", name=name, value=quote(value)))
    return bool(value)


def listed(values: Iterable[Any], name: str, most: int = MOST_VALUES) -> list[Any]:
    """The items as a list, or a refusal before more than `most` of them fill the memory."""
    if hasattr(values, "columns"):  # Looping over a table gives the names of its columns.
        raise TypeError(say("checks.whole_table", name=name))
    # In the browser, len() itself fails on a range of more than 2**31 numbers.
    if not (values[most:] if isinstance(values, range) else isinstance(values, Sized) and len(values) > most):
        items = array(values, name).tolist() if isinstance(values, np.ndarray) else list(islice(values, most + 1))
        if len(items) <= most:
            return items
    raise ValueError(say("checks.too_long", name=name, most=f"{most:_}"))


def unmasked(values: Any) -> Any:
    """Data without the values that a masked array marks as missing."""
    return values.compressed() if _has_masked(values) and values.ndim == 1 else values


def _has_masked(values: Any) -> bool:
    # The class is known by its method, as numpy.ma takes long to import.
    return isinstance(values, np.ndarray) and hasattr(values, "compressed") and bool(np.any(values.mask))  # type: ignore[attr-defined]


def array(values: Any, name: str) -> NDArray[Any]:
    """One value, or a list or a matrix of them, as an array. It may be the caller's own."""
    if type(values) is np.ndarray:
        return values
    if _has_masked(values):
        raise ValueError(say("checks.masked", name=name))
    if isinstance(values, Iterator | ValuesView | range) or (
        hasattr(values, "columns") and not hasattr(values, "ndim")
    ):
        values = listed(values, name)
    if isinstance(values, Mapping | Set) or (hasattr(values, "items") and not hasattr(values, "__array__")):
        raise TypeError(say("checks.not_sequence", name=name, value=quote(values)))
    try:
        return np.asarray(values)
    except ValueError:
        raise TypeError(say("checks.not_sequence", name=name, value=quote(values))) from None


def numbers(values: Any, name: str, *, infinite: bool = False) -> Floats:
    """A number or an array of them, as floats of the same shape, never NaN. It may be the caller's own array."""
    given = array(values, name)
    if given.dtype.kind not in "biuf":
        # numpy turns [1, "a"] into text throughout, and the error should quote the "a".
        for value in (np.asarray(values, dtype=object) if isinstance(values, list | tuple) else given).flat:
            number(value, name, infinite=infinite)
    floats = given.astype(float, copy=False)
    refused = np.isnan(floats) if infinite else ~np.isfinite(floats)
    if refused.any():
        number(floats[refused][0], name)
    return floats


def sequence(values: Any, name: str) -> Floats:
    """A flat list of finite numbers. One number counts as a list of one."""
    floats = np.atleast_1d(numbers(values, name))
    if floats.ndim != 1:
        raise TypeError(say("checks.not_sequence", name=name, value=quote(values)))
    return floats


def non_negatives(values: Any, name: str) -> Floats:
    floats = numbers(values, name)
    non_negative(floats.min(initial=0), name)
    return floats


def probabilities(values: Any, name: str) -> Floats:
    floats = numbers(values, name)
    probability(floats.min(initial=0), name)
    probability(floats.max(initial=0), name)
    return floats


def counts(values: Any, name: str) -> Floats:
    """A flat list of whole numbers, held as floats: the browser's integers overflow at 32 bits."""
    floats = sequence(values, name)
    refused = (floats < 0) | (floats != np.floor(floats))
    if refused.any():
        count(floats[refused][0], name)
    return floats


def generator(seed: Any) -> np.random.Generator:
    """Random numbers from None, a whole number or a generator. Only now does numpy load its `random`."""
    if seed is None or isinstance(seed, np.random.Generator):
        return np.random.default_rng(seed)
    return np.random.default_rng(count(seed, "seed", most=2**128))
