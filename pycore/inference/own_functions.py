"""A student's function means one hypothesis at a time. A call on the whole array is a shortcut, and is checked."""

from __future__ import annotations

import math
from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np

from pycore.base.checks import Floats, quote
from pycore.distributions.hypotheses import Hypotheses, is_number
from pycore.language import say
from pycore.numerics.weights import log_of

MANY = 10_000  # From here on, calling a function once per hypothesis is slow enough to notice.
SPOT_CHECKS = 9
Function = Callable[[Any], Any]


@np.errstate(all="ignore")
def call_on_each(function: Function, hypotheses: Hypotheses, name: str, log: bool) -> Any:
    """The function's value at each hypothesis. Whole numbers and fractions go singly, which keeps them exact."""
    values = hypotheses.values
    at_once = values.dtype == float or (values.dtype != object and len(values) > MANY)
    if at_once and (results := _checked_shortcut(function, values, name, log)) is not None:
        return results
    may_need_the_array = hypotheses.numeric and not at_once
    singly = []
    for value in values.tolist():
        try:
            singly.append(function(value))
        except Exception as error:
            if may_need_the_array and (results := _checked_shortcut(function, values, name, log)) is not None:
                return results
            error.add_note(say("pmf.failed_at", value=quote(value)))
            raise
    if (
        may_need_the_array
        and _is_flat(singly)
        and (results := _checked_shortcut(function, values, name, log)) is not None
    ):
        return results
    return singly


def _checked_shortcut(function: Function, values: Any, name: str, log: bool) -> Floats | None:
    """The results of one call on the whole array, or None if the function must be called on each value."""
    points = values.astype(float)
    results = _on_array(function, points)
    if results is None or not (np.isfinite(results) if log else results > 0).any():
        return None
    spread = np.linspace(0, len(points) - 1, SPOT_CHECKS).astype(np.intp).tolist()
    places = sorted({*spread, int(np.nanargmax(results))})
    as_numpy = _on_some(function, {at: points[at] for at in places})
    if as_numpy and _agree(as_numpy, results):
        return results
    # Python's own numbers have no `.max()`, so they show more plainly that a function needs an array.
    singly = _on_some(function, {at: values.item(at) for at in places})
    if not singly:
        # It needs an array. If it needs one of this very length, it pairs the hypotheses with something else.
        return results if _on_array(function, np.append(points, points[-1])) is not None else None
    if not all(isinstance(result, Real | np.bool_) for result in singly.values()):
        return None
    if _is_flat(list(singly.values())):
        return results
    if _may_rescale(function, {points[at]: result for at, result in singly.items()}, log):
        raise ValueError(say("pmf.two_readings", name=name))
    return None


def _on_array(function: Function, points: Floats) -> Floats | None:
    try:
        results = np.asanyarray(function(points.copy()))
    except Exception:  # If the fault is a real one, the call with a single value reports it.
        return None
    usable = type(results) is np.ndarray and results.shape == points.shape and results.dtype.kind in "biuf"
    return results if usable else None


def _on_some(function: Function, values: dict[int, Any]) -> dict[int, Any]:
    """Its results, wherever it gives one: Python's 1 / 0 fails where numpy's is infinite."""
    results = {}
    for at, value in values.items():
        try:
            result = function(value)
        except Exception:
            continue
        results[at] = result.item() if isinstance(result, np.ndarray) and result.size == 1 else result
    return results


def _agree(singly: dict[int, Any], results: Floats) -> bool:
    return all(
        isinstance(one, Real | np.bool_)
        and (math.isclose(one, results[at], rel_tol=1e-9, abs_tol=1e-300) or (one != one and np.isnan(results[at])))
        for at, one in singly.items()
    )


def _is_flat(singly: list[Any]) -> bool:
    """As `lik / lik.max()` is, on one value at a time. Where `lik` is zero, it is NaN."""
    return all(isinstance(one, Real) for one in singly) and len({one for one in singly if one == one}) <= 1


def _may_rescale(function: Function, singly: dict[float, Any], log: bool) -> bool:
    """Whether it may divide by a maximum or a sum over the hypotheses, which one value at a time would undo.

    Given a value twice over, such a function changes by the same factor everywhere. A sum over the data does not.
    """
    changes = []
    for value, once in singly.items():
        if (twice := _on_array(function, np.array([value, value]))) is None:
            return False
        changes.append(twice[0] - float(once) if log else np.log(twice[0] / np.float64(once)))
    finite = [change for change in changes if np.isfinite(change)]
    return len(finite) > 1 and max(finite) - min(finite) < 1e-9


class Fingerprint:
    """A student's likelihood, with its value at one hypothesis when it was used.

    If two such likelihoods give each other's values, they are one function of the same data.
    """

    def __init__(
        self, function: Function | None = None, hypothesis: Any = None, log_value: float = 0, log: bool = False
    ):
        self._function, self._hypothesis, self._log_value, self._log = function, hypothesis, log_value, log

    def matches(self, other: Fingerprint) -> bool:
        return self._gives_the_value_of(other) and other._gives_the_value_of(self)

    @np.errstate(all="ignore")
    def _gives_the_value_of(self, other: Fingerprint) -> bool:
        result: Any = self._function and _on_some(self._function, {0: other._hypothesis}).get(0)
        if not is_number(result) or not (self._log or result > 0):
            return False
        return math.isclose(result if self._log else log_of(result), other._log_value, rel_tol=1e-12, abs_tol=1e-9)

    def __reduce__(self) -> tuple[Any, ...]:
        return Fingerprint, ()  # A lambda cannot be pickled, and should not keep its posterior from being saved.
