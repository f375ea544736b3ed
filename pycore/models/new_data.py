"""A fitted model at new values of its predictors."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from pycore.base.checks import Floats
from pycore.models import algebra, say
from pycore.models.data import column_names, read_column
from pycore.models.definitions import closest, suggestion
from pycore.models.trace import Trace, Variable


def at_new_data(fitted: Trace, data: Any, values: Mapping[str, Floats]) -> Trace:
    """Single numbers of the old data, such as a number of trials, carry over unless they are given anew."""
    available = column_names(data)
    needed = {need for definition in fitted.definitions.values() for need in definition.needs}
    predictors = [name for name in fitted.columns if name in needed]
    for name in set(available) - set(predictors):
        if name in fitted.definitions and name not in fitted.columns and not hasattr(data, "columns"):
            raise ValueError(say("model.not_a_predictor", name=name))
    columns = {name: read_column(name, data[name]) for name in predictors if name in available}
    if not columns and predictors:
        name = next((name for name in predictors if closest(name, available)), predictors[0])
        raise ValueError(say("model.predictor_absent", name=name, hint=suggestion(name, available)))
    constants = {name: fitted.columns[name] for name in predictors if name not in fitted.definitions}
    trace = Trace(
        fitted.definitions, {name: each for name, each in constants.items() if not each.ndim} | columns, fitted
    )
    for outcome in fitted.outcomes:
        if column := trace.lacking.get(outcome.name):
            raise ValueError(say("model.predictor_absent", name=column, hint=suggestion(column, available)))
        if outcome.law.shape and outcome.shape[0] > 2:
            _check_row_by_row(fitted, outcome, predictors, {name: each[:1] for name, each in values.items()})
    return trace


def _check_row_by_row(fitted: Trace, outcome: Variable, predictors: list[str], draw: dict[str, Floats]) -> None:
    """Two of the old rows, given as new data, must get the distribution that they had among the rest.

    They do not if a formula uses the whole column, or a name from outside the model that has changed since.
    """
    count = outcome.shape[0]
    rows = [count - 1, count // 3]
    columns = {name: fitted.columns[name] for name in predictors if name in outcome.upstream}
    columns = {name: each[rows] if each.shape[:1] == (count,) else each for name, each in columns.items()}
    before = fitted.evaluate([algebra.broadcast(each, outcome.shape) for each in outcome.law.arguments.values()], draw)
    try:
        trace = Trace(fitted.definitions, columns, fitted)
        shapes = {name: each.shape for name, each in trace.variables.items() if name in draw}
        draw = {
            name: draw[name] if shape == draw[name].shape[1:] else draw[name][:, rows] for name, shape in shapes.items()
        }
        after = trace.evaluate(list(trace.variables[outcome.name].law.arguments.values()), draw)
        is_same = all(
            np.allclose(old[0, rows], new[0], rtol=1e-9, atol=1e-12) for old, new in zip(before, after, strict=True)
        )
    except (ValueError, IndexError):
        is_same = False
    if not is_same:
        raise ValueError(say("model.not_row_by_row", name=outcome.name))
