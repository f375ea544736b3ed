"""Which columns of the data a model uses, and which of its variables they fix. Nothing here is guessed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from pycore.models import limits, say
from pycore.models.data import column_names, read_column
from pycore.models.definitions import Definition, closest, listed, suggestion
from pycore.models.trace import Trace


def attach(definitions: Mapping[str, Definition], data: Any, observed: str | Sequence[str] | None) -> Trace:
    """Trace a model on the columns that it names. Without `observed`, each variable in the data is observed."""
    available = column_names(data)
    fixed = [observed] if isinstance(observed, str) else observed
    for name in fixed or []:
        if name not in definitions:
            raise ValueError(say("model.unknown_variable", name=name, hint=suggestion(name, definitions)))
        if name not in available:
            raise ValueError(say("model.outcome_absent", name=name, hint=suggestion(name, available)))
    for name, definition in definitions.items():
        for need in definition.needs:
            if need not in definitions and need not in available and need not in definition.optional:
                hint = suggestion(need, [*definitions, *available])
                raise ValueError(say("model.unknown_need", name=name, need=need, hint=hint))

    needed = {need for definition in definitions.values() for need in definition.needs}
    used = (needed - definitions.keys()) | set(definitions if fixed is None else fixed)
    columns = {name: read_column(name, data[name]) for name in available if name in used}
    # A variable that others depend on is usually a parameter, and a column of the same name an accident.
    return Trace(definitions, columns, doubtful=needed if fixed is None else ())


def check_for_update(trace: Trace, left_out: list[str]) -> None:
    """Refuse a model that has lost an outcome, or that has nothing or too much to infer."""
    parameters = trace.parameters
    informed = {each.name for each in parameters}
    unknowns = {name for name, each in trace.variables.items() if each.is_unknown}
    for name in reversed(trace.variables):
        variable = trace.variables[name]
        if name in unknowns - informed and variable.upstream:
            # It may be a quantity to predict, but only from parameters that the data has informed.
            is_prediction = variable.upstream & unknowns <= informed and not variable.upstream & trace.columns.keys()
            if not is_prediction or not trace.outcomes or closest(name, left_out):
                raise ValueError(say("model.outcome_absent", name=name, hint=suggestion(name, left_out)))
    if not trace.outcomes:
        raise ValueError(say("model.nothing_observed", names=listed(trace.variables)))
    if not parameters:
        raise ValueError(say("model.nothing_unknown", names=listed(each.name for each in trace.outcomes)))
    limits.check("parameters", sum(each.size for each in parameters), limits.PARAMETERS)
