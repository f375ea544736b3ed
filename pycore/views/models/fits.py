"""The fitted mean and its bands, over the data."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.charts.chart import Chart
from pycore.charts.groups import split
from pycore.charts.marks import Axis, Band, Line, Mark, Panel, Points, Rects
from pycore.distributions.normal import Normal
from pycore.distributions.prior import Truncated
from pycore.distributions.student import Symmetric
from pycore.language import format_number
from pycore.models import say
from pycore.models.data import Columns
from pycore.models.definitions import listed, suggestion
from pycore.models.posterior import Posterior
from pycore.models.trace import Trace, Variable
from pycore.views.models.predictors import Sweep

DRAWS = 2000
MOST_DATA_SHOWN = 3000


def chosen_outcome(trace: Trace, name: str | None, among: list[Variable]) -> Variable:
    names = [each.name for each in among]
    if name is None and len(names) > 1:
        raise ValueError(say("chart.which_outcome", names=listed(names)))
    if name is not None and name not in names:
        raise ValueError(say("chart.not_an_outcome", name=name, hint=suggestion(name, names)))
    return trace.variables[name or names[0]]


def plot_fit(posterior: Posterior, predictor: str, name: str | None, mass: float) -> Chart:
    trace = posterior.trace
    predictors = [each for each, column in trace.columns.items() if column.ndim == 1]
    predictors = [each for each in predictors if any(each in outcome.upstream for outcome in trace.outcomes)]
    if predictor not in predictors:
        raise ValueError(say("chart.not_a_predictor", name=predictor, hint=suggestion(predictor, predictors)))
    outcome = chosen_outcome(trace, name, [each for each in trace.outcomes if predictor in each.upstream])
    sweep = Sweep(trace, predictor, outcome)

    everything = np.arange(outcome.size)
    if sweep.by:
        column = trace.columns[sweep.by]
        groups = split(column, len(column), sweep.by)
        # Among categories, each group stands a little to one side.
        shifts = np.linspace(-0.3, 0.3, len(groups) + 2)[1:-1] * sweep.is_categorical
        parts = [
            _series(posterior, outcome, sweep, mass, everything[group.rows], group.label, group.color, shift)
            for group, shift in zip(groups, shifts, strict=True)
        ]
    else:
        parts = [_series(posterior, outcome, sweep, mass, everything, say("chart.mean"), "posterior", 0)]

    trials = outcome.law.arguments.get("n")  # A share does not depend on them.
    shown = [key for key in sweep.held if key != sweep.by and not np.array_equal(trace.columns[key], trials)]
    held = [f"{key} = {_shown(sweep.held[key])}" for key in shown if key in outcome.upstream]
    title = say("chart.held", values=listed(held, 4)) if held else ""
    y_axis = Axis(say("chart.share", name=outcome.name) if _has_shares(outcome) else outcome.name)
    marks = tuple(mark for marks, _ in parts for mark in marks)
    return Chart(Panel(marks, sweep.axis, y_axis, title, " ".join(sentence for _, sentence in parts)))


def _series(
    posterior: Posterior,
    outcome: Variable,
    sweep: Sweep,
    mass: float,
    rows: NDArray[Any],
    label: str,
    color: str,
    shift: float,
) -> tuple[list[Mark], str]:
    """The bands, the data and the mean of one group of rows, and a sentence about them."""
    group = {sweep.by: posterior.trace.columns[sweep.by][rows[0]]} if sweep.by else {}
    means, observations = _predict(posterior, outcome, sweep.new_data(**group))
    is_first = not group or rows[0] == 0  # One group's band stands for them all in the legend.
    x, centre, percent = sweep.places + shift, means.mean(axis=0), format_number(100 * mass)

    def band(draws: Any, text: str, opacity: float) -> Mark:
        low, high = np.quantile(draws, [(1 - mass) / 2, (1 + mass) / 2], axis=0)
        style: dict[str, Any] = {"color": color, "opacity": opacity, "label": text if is_first else ""}
        return Rects(x - 0.06, x + 0.06, low, high, **style) if sweep.is_categorical else Band(x, low, high, **style)

    marks = [band(means, say("chart.mean_band", percent=percent), 0.35)]
    if not (group or _has_shares(outcome) or np.isin(outcome.value, (0, 1)).all()):
        marks.insert(0, band(observations, say("chart.prediction_band", percent=percent), 0.12))
    y = outcome.value / (np.maximum(outcome.law.arguments["n"], 1) if _has_shares(outcome) else 1)
    rows, opacity = rows[:: -(-outcome.size // MOST_DATA_SHOWN)], 0.6 if outcome.size < 500 else 0.25
    beside = sweep.places_of_data[rows] + shift - 0.12 * sweep.is_categorical  # The mean must not hide the data.
    style: dict[str, Any] = {"color": color} if group else {"color": "ink", "label": say("chart.observed")}
    marks.append(Points(beside, y[rows], opacity=opacity, **style))
    marks.append(
        Points(x, centre, 5, color=color, label=label)
        if sweep.is_categorical
        else Line(x, centre, color=color, label=label)
    )
    ends = {"first": centre[0], "last": centre[-1], "start": sweep.values[0], "end": sweep.values[-1]}
    return marks, say("chart.fit", line=label, x=sweep.predictor, **{key: _shown(value) for key, value in ends.items()})


def _has_shares(outcome: Variable) -> bool:
    """Where the number of trials differs from row to row, the chart shows shares of them."""
    trials = outcome.law.arguments.get("n")
    return isinstance(trials, np.ndarray) and bool(np.ptp(trials))


def _predict(posterior: Posterior, outcome: Variable, new: Columns) -> tuple[Any, Any]:
    """For each draw, the outcome's mean and one new observation, at each row of the new data."""
    predicted = posterior.predictive(new, draws=DRAWS, seed=0)
    distribution = predicted.trace.given(predicted.trace.variables[outcome.name], predicted.values)
    trials = np.maximum(distribution.parameters["n"], 1) if _has_shares(outcome) else 1
    observations = predicted.values[outcome.name]
    if isinstance(distribution, Normal):
        # Every row takes the first row's luck. Fresh luck for each would make the band's edges ragged.
        scores = (observations - distribution.mean()) / distribution.sd()
        observations = distribution.mean() + distribution.sd() * scores[:, :1]
    return _means(distribution) / trials, observations


def _means(distribution: Any) -> Any:
    if isinstance(distribution, Symmetric):  # It may have no mean, but it has a centre.
        return list(distribution.parameters.values())[-2]
    if isinstance(distribution, Truncated):  # A Normal, whose mean would otherwise be integrated draw by draw.
        (mean, sd), (low, high) = distribution.parameters.values(), distribution.support
        return mean + sd**2 * (distribution.pdf(low) - distribution.pdf(high))
    return distribution.mean()


def _shown(value: Any) -> str:
    return "…" if np.ndim(value) else format_number(float(value)) if isinstance(value, float) else str(value)
