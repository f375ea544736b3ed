"""The values of a student's function, for a curve or a surface."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pycore.charts.geometry import Floats
from pycore.language import say

_PROBES = 7


def evaluate(function: Callable[..., Any], *places: Floats) -> Any:
    """The function at each place. One call on the whole arrays is a shortcut, which single calls must confirm."""
    are_whole = [bool(((axis == np.rint(axis)) & (np.abs(axis) < 1e15)).all()) for axis in places]

    def at(index: int) -> Any:
        # The function may count with whole numbers, as in range(n).
        return function(
            *((int if whole else float)(axis[index]) for axis, whole in zip(places, are_whole, strict=True))
        )

    size = places[0].size
    with np.errstate(all="ignore"):  # Where it is infinite or undefined, the picture has a gap.
        try:
            values = np.asarray(function(*(axis.copy() for axis in places)), dtype=float)
        except (TypeError, ValueError):
            values = None
        if values is None or values.shape != (size,):
            return [at(index) for index in range(size)]
        finite = np.abs(values[np.isfinite(values)])
        for index in np.linspace(0, size - 1, min(size, _PROBES)).astype(int).tolist():
            try:
                alone = float(at(index))
            except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
                continue  # It is undefined here, or it makes sense only for an array, as x / x.max() does.
            if not np.isclose(alone, values[index], rtol=1e-6, atol=1e-9 * finite.max(initial=0), equal_nan=True):
                raise ValueError(say("chart.doubtful_function"))
    return values
