"""A model's data: the checks on its columns, and the arrays that the model's functions get."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Set, Sized
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.base.checks import quote
from pycore.models import limits, say
from pycore.tables.columns import is_missing
from pycore.tables.table import Table

Columns = dict[str, NDArray[Any]]
_SUMMARIES = {np.median, np.quantile, np.percentile, np.ptp, np.average, np.nanmean, np.nanstd}


def column_names(data: Any) -> list[str]:
    if not isinstance(data, Mapping | Table) and not hasattr(data, "columns"):
        raise TypeError(say("data.not_a_table", value=quote(data)))
    return [name for name in data if isinstance(name, str)]


def read_column(name: str, given: Any) -> NDArray[Any]:
    """A private copy: numbers as 64-bit numbers, and anything else as labels."""
    if isinstance(given, Iterator | Mapping | Set):
        raise TypeError(say("data.not_a_column", name=name, value=quote(given)))
    if isinstance(given, Sized) and getattr(given, "ndim", None) != 0 and not isinstance(given, str):
        limits.check("rows", len(given), limits.ROWS, name)
    if isinstance(given, Table):
        given = np.column_stack([given[column] for column in given])
    if isinstance(given, np.ndarray) and hasattr(given, "mask"):
        given = given.tolist()  # Masked values become None.
    values = np.array(given, dtype=None if hasattr(given, "dtype") else object)
    limits.check("cells", values.size, limits.CELLS, name)
    if not values.size:
        raise ValueError(say("data.empty", name=name))
    refuse_rows("missing", name, values, is_missing(values.ravel()).reshape(values.shape))
    if values.dtype == object:
        kinds = set(map(type, values.flat))
        if any(issubclass(kind, list | np.ndarray) for kind in kinds):
            raise ValueError(say("data.ragged", name=name))
        if kinds <= {bool, np.bool_}:
            return values.astype(bool)
        if all(issubclass(kind, Real) for kind in kinds):
            values = values.astype(np.int64 if all(issubclass(kind, Integral) for kind in kinds) else float)
    if values.dtype.kind == "f":
        refuse_rows("infinite", name, values, np.isinf(values))
    return values.astype({"i": np.int64, "u": np.int64, "f": float}.get(values.dtype.kind, values.dtype), copy=False)


def refuse_rows(problem: str, name: str, values: NDArray[Any], wrong: NDArray[np.bool_], **details: object) -> None:
    if wrong.any():
        first = tuple(np.argwhere(np.atleast_1d(wrong))[0])
        value = quote(np.atleast_1d(values)[first])
        raise ValueError(say(f"data.{problem}", name=name, value=value, row=first[0] + 1, count=wrong.sum(), **details))


class Memory:
    """The summaries of whole columns that one function asked for, such as `weight.mean()`, in order.

    At new data the function gets the old ones again, so that `weight - weight.mean()` stays the same formula.
    """

    def __init__(self, earlier: Memory | None = None) -> None:
        self.summaries: list[Any] = list(earlier.summaries) if earlier else []
        self._asked = 0

    def recall(self, calculate: Callable[[], Any]) -> Any:
        if self._asked == len(self.summaries):
            self.summaries.append(calculate())
        self._asked += 1
        return self.summaries[self._asked - 1]


def _remembered(method: str) -> Callable[..., Any]:
    def summary(self: Column, axis: int | None = None, *arguments: Any, **options: Any) -> Any:
        return self.summarise(lambda: getattr(np.asarray(self), method)(axis, *arguments, **options), axis)

    return summary


class Column(np.ndarray[Any, Any]):
    """An ordinary array that cannot be changed, and whose summaries and labels go through a `Memory`."""

    memory: Memory

    @classmethod
    def of(cls, values: NDArray[Any], memory: Memory) -> Column:
        column = values.view(cls)
        column.memory, column.flags.writeable = memory, False
        return column

    def __array_finalize__(self, source: Any) -> None:
        self.memory = getattr(source, "memory", None) or Memory()

    def summarise(self, calculate: Callable[[], Any], axis: int | None) -> Any:
        is_over_rows = axis in (None, 0, -self.ndim)
        return self.memory.recall(calculate) if is_over_rows else Column.of(calculate(), self.memory)

    mean, std, var, sum, min, max = map(_remembered, ["mean", "std", "var", "sum", "min", "max"])

    def __array_function__(self, function: Any, types: Any, arguments: Any, options: Any) -> Any:
        if function in _SUMMARIES and arguments[0] is self:
            return self.summarise(lambda: function(np.asarray(self), *arguments[1:], **options), options.get("axis"))
        if function is np.isin and arguments[0] is self:
            self._check_labels(list(arguments[1]))
        return super().__array_function__(function, types, arguments, options)

    def _check_labels(self, wanted: list[Any]) -> None:
        """A comparison with a label that no row has is false everywhere, and so is one on a row with a new label."""
        if self.dtype.kind in "bif" and not any(isinstance(each, str) for each in wanted):
            return
        present = list(dict.fromkeys(np.asarray(self).ravel().tolist()))
        labels = self.memory.recall(lambda: dict.fromkeys(present))
        if unknown := [each for each in [*wanted, *present] if each not in labels]:
            raise ValueError(say("formula.unknown_label", label=quote(unknown[0]), labels=quote(list(labels))))

    def __eq__(self, other: Any) -> Any:
        if np.isscalar(other):
            self._check_labels([other])
        return super().__eq__(other)

    def __ne__(self, other: Any) -> Any:
        return ~(self == other)

    def __xor__(self, other: Any) -> Any:
        if self.dtype != bool:
            raise TypeError(say("formula.caret"))
        return super().__xor__(other)

    __rxor__ = __xor__

    def __call__(self, *_: object) -> None:
        raise TypeError(say("formula.called"))

    def __bool__(self) -> bool:
        if self.ndim:
            raise TypeError(say("formula.condition"))
        return super().__bool__()

    def __float__(self) -> float:
        if self.ndim:
            raise TypeError(say("formula.plain_number"))
        return super().__float__()
