"""The fitted mean and its bands, over the data."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.charts.chart import Chart
from pycore.charts.groups import split
from pycore.charts.marks import Axis, Band, Line, Mark, Panel, Points, Rects
from pycore.distributions.prior import Truncated
from pycore.distributions.student import Symmetric
from pycore.language import format_number
from pycore.models import say
from pycore.models.data import Columns
from pycore.models.definitions import listed, suggestion
from pycore.models.posterior import Posterior
from pycore.models.trace import Trace, Variable

DRAWS = 2000
POINTS = 40
MOST_LINES = 6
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
    x = trace.columns[predictor]
    used = {need for each in trace.definitions.values() for need in each.needs}
    others = {
        key: each for key, each in trace.columns.items() if key in used - {predictor} and each.shape[:1] == x.shape
    }
    held = {key: _typical(column, _is_category(trace, key)) for key, column in others.items()}
    by = next((key for key in others if _has_few_groups(trace, key) and key in outcome.upstream), None)

    ticks = (
        sorted(set(x.tolist()), key=lambda label: (isinstance(label, str), label))
        if _is_category(trace, predictor)
        else []
    )
    line_at = np.array(ticks, dtype=x.dtype) if ticks else _spread_over(x)
    places = {label: place for place, label in enumerate(ticks)}
    data_x = np.array([places[label] for label in x.tolist()]) if ticks else x.astype(float)
    trials = _trials(outcome)
    data_y = outcome.value / np.maximum(trials, 1) if np.ndim(trials) else outcome.value

    marks: list[Mark] = []
    sentences = []
    groups = (
        [(each.label, each.color, np.arange(len(x))[each.rows]) for each in split(others[by], len(x))] if by else []
    )
    for number, (label, color, rows) in enumerate(groups or [("", "posterior", np.arange(len(x)))]):
        point = held | ({by: others[by][rows[0]]} if by else {})
        new = {key: np.repeat(np.asarray(value)[None], len(line_at), axis=0) for key, value in point.items()}
        means, observations = _predict(posterior, outcome, new | {predictor: line_at}, bool(np.ndim(trials)))
        shift = 0.6 * (number - (len(groups) - 1) / 2) / len(groups) if ticks and groups else 0
        at = np.arange(len(ticks)) + shift if ticks else line_at.astype(float)
        percent = format_number(100 * mass)
        bands = [(means, "" if by else say("chart.mean_band", percent=percent), 0.35)]
        if not by and not np.isin(outcome.value, (0, 1)).all():
            bands.insert(0, (observations, say("chart.prediction_band", percent=percent), 0.12))
        marks += [
            _band(at, draws, mass, bool(ticks), color=color, label=text, opacity=shade) for draws, text, shade in bands
        ]
        rows = rows[:: -(-len(x) // MOST_DATA_SHOWN)]
        faint = 0.6 if len(x) < 500 else 0.25
        marks.append(
            Points(data_x[rows] + shift, data_y[rows], radius=2.5, color=color if by else "ink", opacity=faint)
        )
        centre, text = means.mean(axis=0), f"{by} = {label}" if by else say("chart.mean")
        marks.append(
            Points(at, centre, radius=5, color=color, label=text)
            if ticks
            else Line(at, centre, color=color, label=text)
        )
        ends = {"first": centre[0], "last": centre[-1], "start": line_at[0], "end": line_at[-1]}
        sentences.append(
            say("chart.fit", line=text, x=predictor, **{key: _shown(value) for key, value in ends.items()})
        )

    fixed = [f"{key} = {_shown(value)}" for key, value in held.items() if key != by and key in outcome.upstream]
    x_axis = Axis(predictor, ticks={float(place): str(label) for label, place in places.items()} or None)
    y_axis = Axis(say("chart.share", name=outcome.name) if np.ndim(trials) else outcome.name)
    title = say("chart.held", values=listed(fixed, 4)) if fixed else ""
    return Chart(Panel(tuple(marks), x_axis, y_axis, title, " ".join(sentences)))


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


def _typical(column: NDArray[Any], is_category: bool) -> Any:
    """The commonest label, or the middle one of the numbers."""
    if is_category and column.ndim == 1:
        _, firsts, counts = np.unique(column.astype(str), return_index=True, return_counts=True)
        return column[firsts[counts.argmax()]]
    return np.sort(column, axis=0)[len(column) // 2]


def _spread_over(x: NDArray[Any]) -> NDArray[Any]:
    points = np.linspace(x.min(), x.max(), POINTS)
    return np.unique(points.round().astype(x.dtype)) if x.dtype.kind == "i" else points


def _trials(outcome: Variable) -> Any:
    """Where the number of trials differs from row to row, the chart shows shares."""
    trials = outcome.law.arguments.get("n")
    return trials if isinstance(trials, np.ndarray) and np.ptp(trials) else 1


def _predict(posterior: Posterior, outcome: Variable, new: Columns, as_shares: bool) -> tuple[Any, Any]:
    """For each draw, the outcome's mean and one new observation, at each row of the new data."""
    predicted = posterior.predictive(new, draws=DRAWS, seed=0)
    variable = predicted.trace.variables[outcome.name]
    distribution = predicted.trace.given(variable, predicted.values)
    trials = np.maximum(distribution.parameters["n"], 1) if as_shares else 1
    return _means(distribution) / trials, predicted.values[outcome.name] / trials


def _means(distribution: Any) -> Any:
    if isinstance(distribution, Symmetric):  # It may have no mean, but it has a centre.
        return list(distribution.parameters.values())[-2]
    if isinstance(distribution, Truncated):  # A Normal, whose mean would otherwise be integrated draw by draw.
        (mean, sd), (low, high) = distribution.parameters.values(), distribution.support
        return mean + sd**2 * (distribution.pdf(low) - distribution.pdf(high))
    return distribution.mean()


def _band(at: Any, draws: Any, mass: float, is_categorical: bool, **style: Any) -> Mark:
    low, high = np.quantile(draws, [(1 - mass) / 2, (1 + mass) / 2], axis=0)
    return Rects(at - 0.08, at + 0.08, low, high, **style) if is_categorical else Band(at, low, high, **style)


def _shown(value: Any) -> str:
    return "…" if np.ndim(value) else format_number(float(value)) if isinstance(value, float) else str(value)
