"""The working behind a classification, and a confusion matrix."""

import math
from typing import Any

import numpy as np

from pycore.base.checks import Floats
from pycore.charts.chart import Chart
from pycore.charts.marks import Axis, Panel, Rects
from pycore.inference.naive_bayes.evaluation import ConfusionMatrix
from pycore.inference.naive_bayes.explanation import Clue, Explanation, Working
from pycore.language import format_number, say, shortened
from pycore.tables.table import Table

MOST_BARS = 15
MOST_NAMED = 10
LONGEST_TICK = 22


def explanation_table(why: Explanation, working: Working) -> Table:
    def row(name: str, value: object, logs: Floats, weight: float) -> list[Any]:
        with np.errstate(over="ignore"):
            likelihoods = np.exp(logs[working.ranking]).tolist()
        return [name, value, *likelihoods[:2], _power_of_ten(working.weight(logs)), weight, *likelihoods[2:]]

    by_name = {clue.name: clue for clue in working.clues}
    rows = [row(say("naive_bayes.prior"), None, working.log_prior, why.prior_weight)]
    for name, weight in why.weights.items():
        clue = by_name[name]
        assert clue.logs is not None
        rows.append(row(name, clue.value, clue.logs, weight))
    footer = row(say("naive_bayes.posterior"), None, working.log_posterior, working.weight(working.log_posterior))
    counted = any(clue.times for clue in working.clues)
    classes = _class_headings([working.classes[index] for index in working.ranking])
    headings = [
        say("naive_bayes.evidence"),
        say("naive_bayes.times" if counted else "naive_bayes.value"),
        *classes[:2],
        say("naive_bayes.ratio"),
        say("naive_bayes.weight"),
        *classes[2:],
    ]
    columns = dict(zip(headings, zip(*rows, strict=True), strict=True))
    return Table(columns, _verdict(why), footer, _notes(why, working.clues))


def _class_headings(labels: list[Any]) -> list[str]:
    spell = str if len(set(map(str, labels))) == len(labels) else repr
    return [f"P(· | {spell(label)})" for label in labels]


def _notes(why: Explanation, clues: list[Clue]) -> list[str]:
    notes = [say("naive_bayes.how_to_read", prediction=why.prediction, rival=why.rival)]
    if any(clue.density for clue in clues):
        notes.append(say("naive_bayes.densities"))
    left_out = [clue for clue in clues if clue.logs is None]
    unseen = [
        clue.name if clue.times else f"{clue.name} = {clue.value!r}" for clue in left_out if clue.value is not None
    ]
    for reason, names in ("unseen", unseen), ("missing", [clue.name for clue in left_out if clue.value is None]):
        if names:
            listed = ", ".join(names[:MOST_NAMED]) + (f"… ({len(names)})" if len(names) > MOST_NAMED else "")
            notes.append(say(f"naive_bayes.{reason}", names=listed))
    return notes


def plot_explanation(why: Explanation, title: str | None) -> Chart:
    bars = [(say("naive_bayes.prior"), why.prior_weight), *why.weights.items()]
    if len(bars) > MOST_BARS:
        rest = bars[MOST_BARS - 1 :]
        bars[MOST_BARS - 1 :] = [(say("naive_bayes.others", count=len(rest)), sum(weight for _, weight in rest))]
    weights = np.array([weight for _, weight in bars])
    # Without smoothing a weight can be infinite: its bar is the longest, and its name says so.
    longest = 1.25 * np.abs(weights[np.isfinite(weights)]).max(initial=0) or 1.0
    lengths, heights = weights.clip(-longest, longest), -np.arange(len(bars), dtype=float)
    marks = tuple(
        Rects(
            np.minimum(lengths[side], 0),
            np.maximum(lengths[side], 0),
            heights[side] - 0.35,
            heights[side] + 0.35,
            color=color,
            label=say("naive_bayes.favours", label=label),
        )
        for side, color, label in [(weights >= 0, "blue", why.prediction), (weights < 0, "orange", why.rival)]
        if side.any()
    )
    ticks = {-float(index): _tick(name, weight) for index, (name, weight) in enumerate(bars)}
    listed = "; ".join(f"{name} {format_number(weight, 2)}" for name, weight in bars[:MOST_NAMED])
    panel = Panel(
        marks,
        Axis(say("naive_bayes.weight_axis")),
        Axis(limits=(0.4 - len(bars), 0.6), ticks=ticks),
        _verdict(why) if title is None else title,
        say("naive_bayes.chart_summary", prediction=why.prediction, rival=why.rival, weights=listed),
    )
    return Chart(panel)


def _verdict(why: Explanation) -> str:
    probability = format_number(why.probabilities[why.prediction])
    return say("naive_bayes.verdict", prediction=why.prediction, probability=probability)


def _power_of_ten(exponent: float) -> float | str:
    return f"10^{exponent:.0f}" if 300 < abs(exponent) < math.inf else 10**exponent


def _tick(name: str, weight: float) -> str:
    short = shortened(name, LONGEST_TICK)
    return f"{short} (∞)" if math.isinf(weight) else short


def confusion_table(matrix: ConfusionMatrix) -> Table:
    columns: dict[str, Any] = {say("naive_bayes.true_class"): list(map(str, matrix.labels))}
    for label, counts in zip(matrix.labels, matrix.counts.T, strict=True):
        columns[say("naive_bayes.predicted", label=label)] = counts
    columns[say("naive_bayes.share_right")] = [matrix.recall.get(label) for label in matrix.labels]
    right, total = matrix.counts.trace(), matrix.counts.sum()
    note = say("naive_bayes.accuracy", right=right, total=total, accuracy=format_number(matrix.accuracy))
    return Table(columns, say("naive_bayes.confusion"), notes=[note])
