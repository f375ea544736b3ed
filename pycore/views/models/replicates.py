"""The data among data sets simulated from the posterior."""

from __future__ import annotations

from typing import Any

import numpy as np

from pycore.charts.chart import Chart
from pycore.charts.marks import Axis, Curves, Line, Mark, Panel, Points, Rects
from pycore.language import format_number
from pycore.models import limits, say
from pycore.models.posterior import Posterior
from pycore.views.models.fits import chosen_outcome

DATA_SETS = 500
CURVES = 50
MOST_BARS = 40
POINTS = 100


def plot_check(posterior: Posterior, name: str | None) -> Chart:
    outcome = chosen_outcome(posterior.trace, name, posterior.trace.outcomes)
    data, largest = np.ravel(outcome.value), max(each.size for each in posterior.trace.variables.values())
    draws = 4000 if len(data) == 1 else max(min(DATA_SETS, limits.VALUES // 10 // largest), CURVES)
    simulated = posterior.predictive(draws=draws, seed=0)[outcome.name]
    if len(data) == 1:
        chart = (simulated[0] if outcome.shape else simulated).plot(label=say("chart.simulated"), color="posterior")
        return chart.vline(data[0], label=say("chart.observed"), color="ink").options(xlabel=outcome.name)

    replicates = simulated.values.reshape(draws, -1).astype(float)
    low, high = np.quantile(replicates, [0.005, 0.995], method="nearest")
    low, high = min(low, data.min()), max(high, data.max())
    as_bars = outcome.law.is_discrete and high - low < MOST_BARS
    marks = _counts(data, replicates, low, high) if as_bars else _densities(data, replicates[:CURVES], low, high)
    figures = {"mean": data.mean(), "sd": data.std()}
    for key, statistic in {"mean": replicates.mean(axis=1), "sd": replicates.std(axis=1)}.items():
        figures[f"{key}_low"], figures[f"{key}_high"] = np.quantile(statistic, [0.05, 0.95])
    summary = say("chart.check", name=outcome.name, **{key: format_number(value, 3) for key, value in figures.items()})
    ticks = (
        {value: f"{value:.0f}" for value in np.arange(low, high + 1).tolist()} if as_bars and high - low < 8 else None
    )
    return Chart(
        Panel(
            marks,
            Axis(outcome.name, ticks=ticks),
            Axis(say("chart.rows" if as_bars else "chart.density")),
            summary=summary,
        )
    )


def _counts(data: Any, replicates: Any, low: float, high: float) -> tuple[Mark, ...]:
    """How often each value came, and the range of that count among the simulations."""
    values = np.arange(low, high + 1)
    counts = np.array([(replicates == value).sum(axis=1) for value in values])
    few, usual, many = np.quantile(counts, [0.05, 0.5, 0.95], axis=1)
    observed = [np.sum(data == value) for value in values]
    return (
        Rects(values - 0.4, values + 0.4, 0, observed, color="muted", opacity=0.45, label=say("chart.observed")),
        Rects(values - 0.05, values + 0.05, few, many, color="posterior", label=say("chart.simulated_range")),
        Points(values, usual, color="posterior"),
    )


def _densities(data: Any, replicates: Any, low: float, high: float) -> tuple[Mark, ...]:
    """Every data set is smoothed alike, so that their curves can be compared."""
    spread = min(data.std(), np.ptp(np.quantile(data, [0.25, 0.75])) / 1.34) or replicates.std() or 1.0
    width = max(spread * len(data) ** -0.2, (high - low) / POINTS)
    edges = np.linspace(low - 2 * width, high + 2 * width, POINTS + 1)
    x = (edges[1:] + edges[:-1]) / 2
    bell = np.exp(-0.5 * ((x[:, None] - x) / width) ** 2) / (width * np.sqrt(2 * np.pi))
    curves = np.array([np.histogram(each, edges)[0] for each in [data, *replicates]]) @ bell / len(data)
    return (
        Curves(x, curves[1:], color="posterior", label=say("chart.simulated")),
        Line(x, curves[0], color="ink", label=say("chart.observed")),
    )
