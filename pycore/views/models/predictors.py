"""The values of the predictors at which a fit is drawn: one of them varies, and the others are held still."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.charts.marks import Axis
from pycore.models.data import Columns
from pycore.models.trace import Trace, Variable

POINTS = 40
MOST_LINES = 6


class Sweep:
    """One predictor from end to end, or through its categories. `by` is another, with a few groups, or None."""

    def __init__(self, trace: Trace, predictor: str, outcome: Variable) -> None:
        self.predictor, x = predictor, trace.columns[predictor]
        needed = {need for each in trace.definitions.values() for need in each.needs} - {predictor}
        others = [name for name, column in trace.columns.items() if name in needed and column.shape[:1] == x.shape]
        self.held = {name: _typical(trace.columns[name], _is_category(trace, name)) for name in others}
        self.by = next((name for name in others if name in outcome.upstream and _has_few_groups(trace, name)), None)
        self.is_categorical = _is_category(trace, predictor)
        if self.is_categorical:
            labels = sorted(set(x.tolist()), key=lambda label: (isinstance(label, str), label))
            places = {label: float(place) for place, label in enumerate(labels)}
            self.values, self.places = np.array(labels, dtype=x.dtype), np.array(list(places.values()))
            self.places_of_data = np.array([places[label] for label in x.tolist()])
            self.axis = Axis(predictor, ticks={place: str(label) for label, place in places.items()})
        else:
            even = np.linspace(x.min(), x.max(), POINTS)
            self.values = np.unique(even.round().astype(x.dtype)) if x.dtype.kind == "i" else even
            self.places, self.places_of_data, self.axis = 1.0 * self.values, 1.0 * x, Axis(predictor)

    def new_data(self, **group: Any) -> Columns:
        held = {name: np.repeat([value], len(self.values), axis=0) for name, value in (self.held | group).items()}
        return held | {self.predictor: self.values}


def _is_category(trace: Trace, name: str) -> bool:
    """Text, or the numbers that label a parameter's groups."""
    column = trace.columns[name]
    if column.dtype.kind not in "if":
        return True
    values = set(column.ravel().tolist())
    return any(values == set(labels) for each in trace.parameters if name in each.upstream for labels in each.labels)


def _has_few_groups(trace: Trace, name: str) -> bool:
    column = trace.columns[name]
    count = len(set(column.ravel().tolist()))
    is_switch = column.dtype.kind in "if" and np.isin(column, (0, 1)).all()
    return column.ndim == 1 and 1 < count <= MOST_LINES and bool(is_switch or _is_category(trace, name))


def _typical(column: NDArray[Any], has_labels: bool) -> Any:
    """The commonest label, or the middle one of the numbers."""
    if has_labels and column.ndim == 1:
        _, firsts, counts = np.unique(column.astype(str), return_index=True, return_counts=True)
        return column[firsts[counts.argmax()]]
    return np.sort(column, axis=0)[len(column) // 2]
