"""R's ways of making vectors."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pycore.base import checks
from pycore.language import say
from pycore.r.recycling import plain


def seq(
    from_: float | None = None, to: float | None = None, by: float | None = None, length_out: int | None = None
) -> Any:
    """Numbers from `from_` up to and including `to`, in steps of `by`, or `length_out` of them evenly spaced.

    >>> seq(0, 1, by=0.25).tolist(), seq(1, 3).tolist()
    ([0.0, 0.25, 0.5, 0.75, 1.0], [1, 2, 3])
    """
    start = 1 if from_ is None else checks.number(from_, "from_")
    if length_out is not None:
        length = checks.count(length_out, "length_out", most=checks.MOST_VALUES)
        offsets = (1 if by is None else checks.number(by, "by")) * np.arange(length, dtype=np.int64)
        if to is None:
            return start + offsets
        if from_ is None:
            return checks.number(to, "to") - offsets[::-1]
        if by is not None:
            raise TypeError(say("r.by_or_length"))
        return np.linspace(float(start), float(checks.number(to, "to")), length)
    # As in R, seq(5) counts up to 5, and otherwise an end that is not given is 1.
    start, stop = (1, start) if to is None and by is None else (start, 1 if to is None else checks.number(to, "to"))
    step = (1 if stop >= start else -1) if by is None else checks.number(by, "by")
    if start != stop and (not step or (step > 0) != (stop > start)):
        raise ValueError(say("r.wrong_step", start=start, stop=stop, by=step))
    steps = (stop - start) / step + 1e-10 if start != stop else 0  # 0.3 / 0.1 falls just short of 3.
    length = checks.count(math.floor(min(steps, 1e15)) + 1, "len(seq)", most=checks.MOST_VALUES)
    values = start + step * np.arange(length, dtype=np.int64)
    return np.clip(values, min(start, stop), max(start, stop)) if values.dtype.kind == "f" else values


def rep(x: ArrayLike, times: ArrayLike = 1, each: int = 1) -> NDArray[Any]:
    """`x` over again `times` times, with each of its values `each` times in a row. `times` may be one per value.

    >>> rep(1, 3).tolist(), rep(["W", "L"], times=[2, 1]).tolist()
    ([1, 1, 1], ['W', 'W', 'L'])
    """
    values, repeats, each = checks.array(x, "x").ravel(), checks.counts(times, "times"), checks.count(each, "each")
    if len(repeats) not in (1, len(values) * each):
        raise ValueError(say("r.lengths", lengths=[len(values) * each, len(repeats)]))
    length = len(values) * each * max(repeats[0], 1) if len(repeats) == 1 else repeats.sum()
    checks.count(length, "len(rep)", most=checks.MOST_VALUES)
    values = np.repeat(values, each)
    return np.tile(values, int(repeats[0])) if len(repeats) == 1 else np.repeat(values, repeats.astype(np.intp))


def ifelse(test: ArrayLike, yes: ArrayLike, no: ArrayLike) -> Any:
    """`yes` where `test` holds, and `no` elsewhere. The result is as long as `test`, and missing where that is.

    >>> ifelse(seq(0, 1, by=0.5) < 0.5, 0, 1).tolist()
    [0, 1, 1]
    """
    tests = checks.array(test, "test")
    missing = np.vectorize(checks.is_absent, otypes=[bool])(tests) if tests.dtype.hasobject else tests != tests
    holds = checks.numbers(np.where(missing, False, tests) if missing.any() else tests, "test", infinite=True) != 0
    chosen = np.where(holds, *(_as_long_as(tests, checks.array(it, name)) for it, name in ((yes, "yes"), (no, "no"))))
    if missing.any():
        chosen = np.where(missing, np.nan if chosen.dtype.kind in "biuf" else np.array(None), chosen)
    return plain(chosen)


def _as_long_as(tests: NDArray[Any], values: NDArray[Any]) -> NDArray[Any]:
    if tests.size and (not values.size or (values.size < tests.size and tests.size % values.size)):
        raise ValueError(say("r.lengths", lengths=[tests.size, values.size]))
    return np.resize(values, tests.shape) if values.ndim else values
