"""Statistics of a column within groups of rows."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.base.checks import quote
from pycore.language import say
from pycore.tables.columns import as_column, is_missing

Rows = NDArray[np.intp]
STATISTICS: dict[str, Callable[[NDArray[Any]], Any]] = {
    "count": len,
    "sum": lambda values: sum(values.tolist()) if values.dtype.kind in "biu" else values.sum(),  # Never overflows.
    "mean": np.mean,
    "sd": lambda values: values.astype(float).std(ddof=1) if len(values) > 1 else None,
    "median": lambda values: np.median(values.astype(float)),
    "min": np.min,
    "max": np.max,
}


def rows_by_group(keys: list[Rows], size: int) -> list[Rows]:
    """The rows that share each combination of the ranks `keys`, in the order of those ranks."""
    if not keys or not size:
        return [] if keys else [np.arange(size, dtype=np.intp)]
    order = np.lexsort(keys[::-1])
    changes = np.diff(np.array(keys)[:, order]).any(axis=0)
    return np.split(order, np.flatnonzero(changes) + 1)


def summarized(statistic: str, values: NDArray[Any], name: str, groups: list[Rows]) -> list[Any]:
    """The statistic of each group's values that are not missing. A group with none has only a count."""
    known = ~is_missing(values)
    if statistic != "count" and values.dtype.kind not in "biuf":
        for value in values[known].tolist():
            if isinstance(value, str) or not hasattr(value, "__float__"):
                raise TypeError(say("table.not_numbers", statistic=statistic, name=repr(name), value=quote(value)))
    parts = (as_column(values[rows[known[rows]]], name) for rows in groups)
    return [STATISTICS[statistic](part) if len(part) or statistic == "count" else None for part in parts]
