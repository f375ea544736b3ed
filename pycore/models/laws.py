"""A variable's distribution, seen as part of the record. The formulas themselves are the families' own."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.base.checks import Floats
from pycore.distributions.beta import Beta
from pycore.distributions.distribution import Distribution
from pycore.distributions.family import Family
from pycore.distributions.gamma import Exponential, Gamma
from pycore.distributions.normal import HalfNormal, LogNormal
from pycore.distributions.tabulated import Tabulated
from pycore.language import format_number
from pycore.models import algebra, limits, say
from pycore.models.data import refuse_rows
from pycore.models.graph import Node, Value, shape_of
from pycore.models.recording import Recorded, value_of

# Roughly where a family lies and how wide it is, once its range is stretched over the whole line.
_OUTLINES: dict[type, Callable[..., tuple[Any, Any]]] = {
    LogNormal: lambda mean, sd: (mean, sd),
    HalfNormal: lambda sd: (np.log(sd), 1.0),
    Exponential: lambda rate: (-np.log(rate), 1.0),
    Gamma: lambda shape, rate: (np.log(shape / rate), np.sqrt(1 + shape) / shape),
    Beta: lambda alpha, beta: (np.log(alpha / beta), np.sqrt((1 + alpha) / alpha**2 + (1 + beta) / beta**2)),
}


class Law:
    """A family, whose `arguments` may depend on unknowns, or a fixed list of values such as a Pmf."""

    def __init__(self, distribution: Distribution) -> None:
        if not isinstance(distribution, Family | Tabulated):
            raise TypeError(say("formula.no_density", value=repr(distribution)))
        self.distribution: Any = distribution
        self.is_listed = isinstance(distribution, Tabulated)
        self.is_discrete = self.is_listed or distribution.is_discrete
        self.arguments = {name: value_of(each) for name, each in getattr(distribution, "parameters", {}).items()}
        self.is_fixed = not any(isinstance(each, Node) for each in self.arguments.values())
        self.shape = np.broadcast_shapes(*map(shape_of, self.arguments.values()))
        self.support = tuple(map(value_of, distribution.support))

    def changed(self, change: Callable[[Value], Value]) -> Law:
        """The same family, with a function applied to each argument."""
        changes = {name: _operand(new) for name, old in self.arguments.items() if (new := change(old)) is not old}
        return Law(self.distribution.with_parameters(**changes)) if changes else self

    def bounds(self) -> list[Any]:
        """The two ends of the range, with None for one that is infinite."""
        return [None if isinstance(end, float) and math.isinf(end) else _operand(end) for end in self.support]

    def log_density(self, x: Value) -> Value:
        if self.is_listed:
            return algebra.apply(self.distribution.log_pmf, x)
        arguments = {name: _operand(each) for name, each in self.arguments.items()}
        with np.errstate(all="ignore"):
            logs = self.distribution.log_density(_operand(x), **arguments)
        if any(isinstance(end, Node) for end in self.support):
            logs = logs + np.where(self.contains(x), 0.0, -np.inf)
        return algebra.broadcast(value_of(logs), shape_of(x))

    def contains(self, x: Value) -> Any:
        low, high = map(_operand, self.support)
        return (low <= _operand(x)) & (_operand(x) <= high)

    def outline(self) -> tuple[Any, Any]:
        """A location and a scale on the stretched line. They only guide the search, and change no result."""
        arguments = [_operand(each) for each in self.arguments.values()]
        if type(self.distribution) in _OUTLINES:
            return _OUTLINES[type(self.distribution)](*arguments)
        if all(end is None for end in self.bounds()):  # The families on the whole line end with these two.
            return arguments[-2], arguments[-1]
        return 0.0, 1.0

    def check_data(self, name: str, data: NDArray[Any]) -> None:
        """Refuse data that no value of the parameters could have given."""
        low, high = (
            default if isinstance(end, Node) else end
            for end, default in zip(self.support, (-np.inf, np.inf), strict=True)
        )
        is_count = self.is_discrete and not self.is_listed
        if is_count:
            low = np.maximum(low, 0)
            refuse_rows("not_whole", name, data, data != np.round(1.0 * data))
        low, high, outside = np.broadcast_arrays(low, high, (data < low) | (data > high))
        first = outside.argmax()
        refuse_rows(
            "outside", name, data, outside, low=format_number(low.flat[first]), high=format_number(high.flat[first])
        )

    def values(self, low: float, high: float) -> Floats:
        """The values of a discrete parameter: all that are listed, or else the possible counts from `low` to `high`."""
        if self.is_listed:
            return np.asarray(self.distribution.masses()[0], dtype=float)
        first, last = (
            default if isinstance(end, Node) else np.max(end)
            for end, default in zip(self.support, (0, np.inf), strict=True)
        )
        low, high = (first, last) if last - first <= 100 else (max(low, 0), min(high, last))
        limits.check("grid_points", int(high - low), limits.GRID_POINTS)
        return np.arange(low, high + 1, dtype=float)

    def typed(self, values: Floats) -> NDArray[Any]:
        """Whole numbers as integers."""
        return values.astype(np.int64) if self.is_discrete and np.all(values % 1 == 0) else values


def _operand(value: Value) -> Any:
    return Recorded(value) if isinstance(value, Node) else value
