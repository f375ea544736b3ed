"""How a student may give one number for each hypothesis: a likelihood, a function, a mapping or a list."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from typing import Any

import numpy as np

from pycore.base import checks
from pycore.base.checks import quote
from pycore.distributions.hypotheses import Hypotheses, is_number
from pycore.distributions.likelihoods import Likelihood
from pycore.language import say
from pycore.numerics.weights import LARGEST_WHOLE, Weights, are_affordable

FAINTEST = 1e-312  # Below it a float has lost too many digits to be trusted.


def weigh(hypotheses: Hypotheses, given: Any, name: str, log: bool = False) -> Weights:
    """One weight for each hypothesis. `name` is for errors."""
    if isinstance(given, Likelihood):
        given.check_range(hypotheses.rising.item(0), hypotheses.rising.item(-1))
        if hypotheses.values.dtype.hasobject and stays_exact(hypotheses, given, 1):
            return Weights(np.array([given(Fraction(value)) for value in hypotheses.values], dtype=object))
        return Weights(logs=given.log_within_range(hypotheses.values.astype(float, copy=False)))
    if callable(given):
        from pycore.inference.own_functions import call_on_each  # Not at the top: the import should be quick.

        numbers = call_on_each(given, hypotheses, name, log)
    elif _is_labelled(hypotheses, given):
        numbers = _look_up(hypotheses, given, name)
    elif isinstance(given, Iterable) and not isinstance(given, str | Set) and getattr(given, "ndim", 1) == 1:
        numbers = checks.array(given, name) if isinstance(given, np.ndarray) else checks.listed(given, name)
    else:
        raise TypeError(say("pmf.not_weights", name=name, value=quote(given)))
    if len(numbers) != len(hypotheses):
        raise ValueError(say("pmf.wrong_length", name=name, given=len(numbers), needed=len(hypotheses)))
    return _checked(hypotheses, numbers, name, log)


def stays_exact(hypotheses: Hypotheses, likelihood: Likelihood, times: int) -> bool:
    """Whether the likelihood is a fraction at each hypothesis, and `times` like it would not take long."""
    values = hypotheses.values
    if not values.dtype.hasobject or likelihood.degree is None or not any(type(value) is Fraction for value in values):
        return False
    bits = max(Fraction(value).denominator.bit_length() for value in values)
    return are_affordable(times * len(values), bits * likelihood.degree)


def _is_labelled(hypotheses: Hypotheses, given: Any) -> bool:
    """A pandas column counts as a mapping, unless its index only numbers the rows."""
    if isinstance(given, Mapping) or not hasattr(given, "keys"):
        return hasattr(given, "items")
    if not has_row_numbers(given):
        return True
    keys, values = list(given.keys()), hypotheses.values.tolist()
    if set(keys) == set(values) and keys != values:
        raise ValueError(say("pmf.ambiguous_index", index=quote(keys)))
    return False


def has_row_numbers(column: Any) -> bool:
    """Whether this is a pandas column whose index may be no more than what is left of the numbers of its rows."""
    index: Any = getattr(column, "index", None)
    if getattr(getattr(index, "dtype", None), "kind", "O") not in "iu" or index.name is not None:
        return False
    is_value_counts = getattr(column, "name", None) in ("count", "proportion") and column.is_monotonic_decreasing
    return type(index).__name__ == "RangeIndex" or not is_value_counts


def _look_up(hypotheses: Hypotheses, given: Any, name: str) -> list[Any]:
    found = {}
    for key, number in given.items():
        position = hypotheses.find(key)
        if position is None:
            raise ValueError(say("pmf.unknown", value=quote(key), values=quote(hypotheses.values[:7].tolist())))
        if position in found:
            raise ValueError(say("pmf.given_twice", name=name, value=quote(key)))
        found[position] = number
    for position in range(len(hypotheses)):
        if position not in found:
            raise ValueError(say("pmf.missing", name=name, value=quote(hypotheses.values[position])))
    return [found[position] for position in range(len(hypotheses))]


def _checked(hypotheses: Hypotheses, numbers: Any, name: str, log: bool) -> Weights:
    def checked_at(at: int) -> float | Fraction:
        number = numbers[at]
        if type(number) in (float, np.float64, Fraction) and 0 <= number < math.inf:
            return number if type(number) is Fraction else float(number)
        where = f"{name}({quote(hypotheses.values[at])})"
        if log:
            return -math.inf if is_number(number) and number == -math.inf else checks.number(number, where)
        return checks.non_negative(number, where)

    if isinstance(numbers, np.ndarray) and numbers.dtype.kind in "biuf":
        floats, whole = numbers.astype(float), numbers.dtype.kind != "f"
    else:
        kinds = set(map(type, numbers))
        if not kinds <= {int, float}:
            numbers = [checked_at(at) for at in range(len(numbers))]
            kinds = set(map(type, numbers))
        if not log and Fraction in kinds and float not in kinds:
            return Weights(np.array([Fraction(number) for number in numbers], dtype=object))
        if not log and kinds == {int} and min(numbers) >= 0 and max(numbers) >= LARGEST_WHOLE:
            return Weights.of_large_wholes(numbers)
        floats, whole = np.array(numbers, dtype=float), kinds == {int}
    allowed = (floats < math.inf) & (log or floats >= 0)
    if not allowed.all():
        checked_at(int(allowed.argmin()))
    if log:
        return Weights(logs=floats)
    if 0 < floats.max() < FAINTEST:
        raise ValueError(say("pmf.underflow", name=name, value=quote(floats.max())))
    return Weights(floats, denominator=1 if whole else None)
