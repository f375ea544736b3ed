"""The tables of a model's results."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pycore.distributions.regions import digits_to_tell_apart
from pycore.language import format_number
from pycore.models import say
from pycore.models.comparison import HIGHEST_K, Loo, standard_error
from pycore.models.definitions import listed
from pycore.models.posterior import Posterior
from pycore.models.simulation import Simulation
from pycore.tables.table import Table


def shown_names(simulation: Simulation, names: str | Sequence[str] | None) -> list[str]:
    """By default the random variables, with the single numbers first, where a long table does not hide them."""
    if names:
        return [names] if isinstance(names, str) else list(names)
    variables = simulation.trace.variables
    return sorted((name for name in variables if name in simulation.values), key=lambda name: variables[name].size)


def summary(simulation: Simulation, mass: float, names: Sequence[str] | None) -> Table:
    elements: list[str] = []
    figures = []
    for name in shown_names(simulation, names):
        draws = simulation[name]
        elements += simulation.trace.variables[name].element_names()
        figures.append([np.ravel(each) for each in (draws.mean(), draws.sd(), *draws.interval(mass))])
    means, sds, lows, highs = np.concatenate(figures, axis=1)
    low, high = (f"{format_number(50 + side * 50 * mass)}%" for side in (-1, 1))
    columns: dict[str, Any] = {
        say("table.variable"): elements,
        say("table.mean"): means,
        say("table.sd"): sds,
        low: lows,
        high: highs,
    }
    digits = max(map(digits_to_tell_apart, lows.tolist(), highs.tolist()))
    if not isinstance(simulation, Posterior):
        return Table(columns, notes=[say("table.simulated", draws=simulation.draws)], digits=digits)

    if checks := simulation.diagnostics:
        rows = {name: row for row, name in enumerate(checks.names)}
        # Rounded down, so that a figure which passes does not look as if it had failed.
        r_hat = np.floor(1000 * checks.r_hat) / 1000
        for key, values in {"r_hat": r_hat, "bulk": checks.bulk.round(), "tail": checks.tail.round()}.items():
            columns[say(f"table.{key}")] = np.array(
                [values[rows[name]] if name in rows else np.nan for name in elements]
            )
    return Table(columns, notes=_notes(simulation), digits=digits)


def _notes(posterior: Posterior) -> list[str]:
    trace = posterior.trace
    observed = [
        say("table.rows", name=each.name, count=each.size) if each.size > 1 else each.name for each in trace.outcomes
    ]
    lists = {
        "observed": observed,
        "predictors": [name for name in trace.columns if name not in trace.variables],
        "left_out": posterior.left_out,
        "uninformed": [name for name in posterior.values if name not in posterior.fit.values],
    }
    notes = [
        " ".join(say(f"table.{key}", names=listed(names)) for key, names in lists.items() if names),
        posterior.fit.account,
    ]
    if not posterior.is_possible.all():
        notes.append(say("table.impossible", percent=format_number(100 - 100 * posterior.is_possible.mean(), 2)))
    return [say("table.untrusted", problem=problem) for problem in posterior.fit.problems] + notes


def loo_table(loo: Loo) -> Table:
    figures = {"elpd": loo.elpd, "se": loo.se, "p": loo.p, "highest_k": float(loo.pareto_k.max())}
    columns: dict[str, list[Any]] = {
        say("table.quantity"): [say(f"table.{key}") for key in figures],
        say("table.value"): list(figures.values()),
    }
    return Table(columns, notes=_doubts(loo))


def _doubts(loo: Loo) -> list[str]:
    rows = np.flatnonzero(loo.pareto_k > HIGHEST_K) + 1
    return [say("table.high_k", count=len(rows), total=len(loo.pareto_k), rows=listed(map(str, rows)))] * bool(
        len(rows)
    )


def comparison(loos: Mapping[str, Loo]) -> Table:
    names = sorted(loos, key=lambda name: -loos[name].elpd)
    ranked = [loos[name] for name in names]
    differences = [loo.pointwise - ranked[0].pointwise for loo in ranked]
    columns: dict[str, list[Any]] = {
        "model": names,
        "elpd": [loo.elpd for loo in ranked],
        "se": [loo.se for loo in ranked],
        "difference": [float(each.sum()) for each in differences],
        "se_of_difference": list(map(standard_error, differences)),
        "p": [loo.p for loo in ranked],
    }
    notes = [say("table.reading"), *(f"{name}: {doubt}" for name in names for doubt in _doubts(loos[name]))]
    return Table({say(f"table.{key}"): values for key, values in columns.items()}, notes=notes)
