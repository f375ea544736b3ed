"""Reads what a student hands to plot(), bars() and hist()."""

import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.base.checks import is_absent, listed, quote
from pycore.charts.geometry import Floats
from pycore.language import say

MAX_CATEGORIES = 1000


def sequence(name: str, values: object) -> NDArray[Any]:
    """A flat array of one or more values, of any type."""
    if hasattr(values, "plot") and not hasattr(values, "__array__"):
        raise TypeError(say("chart.draws_itself", name=name, kind=type(values).__name__))
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable) or getattr(values, "ndim", 1) == 0:
        raise TypeError(say("chart.not_a_list", name=name, value=quote(values)))
    if isinstance(values, set | frozenset):  # Its order is arbitrary, so values would be paired at random.
        raise TypeError(say("chart.not_a_list", name=name, value=quote(values)))
    if hasattr(values, "__array__"):
        array = np.asarray(values)
        if hasattr(values, "filled"):  # A masked array, told so because numpy.ma is slow to import.
            array = np.where(getattr(values, "mask", False), np.array(None), array)
    else:
        array = np.fromiter(listed(values, name), dtype=object)
    if array.ndim > 1:
        raise ValueError(say("chart.not_flat", name=name, shape=array.shape))
    if not array.size:
        raise ValueError(say("chart.empty", name=name))
    return array


def _odd_one(array: NDArray[Any]) -> int | None:
    """The position of the first value that is neither a number nor missing."""
    if array.dtype.kind in "biuf":
        return None
    if array.dtype.kind != "O":
        return 0
    odd_types = {
        kind
        for kind in set(map(type, array))
        if kind is not type(None) and (issubclass(kind, str | np.ndarray) or not hasattr(kind, "__float__"))
    }
    return next((index for index, value in enumerate(array) if type(value) in odd_types), None) if odd_types else None


def is_numeric(array: NDArray[Any]) -> bool:
    return _odd_one(array) is None


def numbers(name: str, values: object) -> Floats:
    """A copy as floats, with NaN for None."""
    array = sequence(name, values)
    odd = _odd_one(array)
    if odd is not None:
        raise TypeError(say("chart.not_numbers", name=name, value=quote(array[odd : odd + 1].tolist()[0])))
    try:
        floats = array.astype(float)
    except OverflowError:
        raise ValueError(say("chart.too_large", value=name)) from None
    if not np.isfinite(floats).any():
        raise ValueError(say("chart.empty", name=name))
    return floats


def is_matrix(values: object) -> bool:
    return np.ndim(values[0]) > 0 if isinstance(values, Sequence) and values else getattr(values, "ndim", 1) > 1


def matrix(name: str, values: Any) -> Floats:
    """A copy of rows of equal length, as floats."""
    if isinstance(values, Iterator):
        values = sequence(name, values).tolist()
    if not is_matrix(values):
        raise TypeError(say("chart.not_rows", name=name))
    if hasattr(values, "__array__"):
        array = np.asanyarray(values)
        return numbers(name, array.ravel()).reshape(array.shape)
    rows = [sequence(name, row) for row in values]
    if len({row.size for row in rows}) > 1:
        raise ValueError(say("chart.not_rows", name=name))
    return numbers(name, np.concatenate(rows, dtype=object)).reshape(len(rows), -1)


def positions(name: str, values: object) -> tuple[Floats, dict[float, str] | None]:
    """Where each value goes on an axis, with names for the ticks if they are dates or categories."""
    array = sequence(name, values)
    if array.dtype.kind != "b" and is_numeric(array):
        return numbers(name, array), None
    if array.dtype.kind == "M" or all(isinstance(value, datetime.date) for value in array):
        moments = array.astype("datetime64[s]")
        places = (moments - np.datetime64(0, "s")) / np.timedelta64(1, "D")
        known = ~np.isnan(places)
        days, first = np.unique(places[known], return_index=True)
        step = days.size // MAX_CATEGORIES + 1
        names = np.datetime_as_string(moments[known][first[::step]], unit="auto")
        return places, dict(zip(days[::step].tolist(), names.tolist(), strict=True))
    if any(isinstance(value, float) and not is_absent(value) for value in array):
        return numbers(name, array), None  # Text among measurements is a slip, which this reports.
    order: dict[str, int] = {}
    places = np.array(
        [np.nan if is_absent(value) else order.setdefault(str(value), len(order)) for value in array.tolist()],
        dtype=float,
    )
    if len(order) > MAX_CATEGORIES:
        raise ValueError(say("chart.too_many_categories", name=name, count=len(order), limit=MAX_CATEGORIES))
    return places, {float(place): text for text, place in order.items()}


def finite(name: str, value: object) -> float:
    if not isinstance(value, Real) or not np.isfinite(float(value)):
        raise ValueError(say("chart.not_a_number", name=name, value=quote(value)))
    return float(value)


def check_lengths(**arrays: Floats) -> None:
    (first, one), (second, other) = arrays.items()
    if one.size != other.size:
        raise ValueError(say("chart.unequal_lengths", first=first, second=second, one=one.size, other=other.size))


def check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value is not None and value not in choices:
        raise ValueError(say("chart.choice", name=name, value=repr(value), choices=", ".join(map(repr, choices))))
