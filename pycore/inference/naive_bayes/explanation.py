"""The working behind one classification."""

import math
from typing import Any, NamedTuple

import numpy as np

from pycore.base.checks import Floats
from pycore.base.display import Output
from pycore.charts.chart import Chart
from pycore.charts.marks import Axis, Panel, Rects
from pycore.language import format_number, say
from pycore.tables.table import ShownAsTable, Table

MOST_BARS = 15
MOST_NAMED = 10
LONGEST_TICK = 22


class Clue(NamedTuple):
    """One feature of a case. `logs` holds its log-likelihood in each class, or None if it was left out.

    `times` is how often a counted feature, such as a word, occurs.
    """

    name: str
    value: object
    logs: Floats | None = None
    times: float | None = None
    density: bool = False


class Explanation(ShownAsTable):
    """How each word or feature moves the odds of `prediction` against `rival`, the next most probable class.

    A weight is the base-10 log of a likelihood ratio: 1 multiplies the odds by 10, and -1 divides them by 10.
    `prior_weight` and all the `weights` add up to the log of the posterior odds.

    >>> why = TextClassifier().fit(["free prize", "lunch today"], ["spam", "ham"]).explain("free tickets")
    >>> why.prediction, why.rival, why.weights, why.ignored
    ('spam', 'ham', {'free': 0.301...}, ['tickets'])
    """

    def __init__(self, classes: list[Any], log_prior: Floats, clues: list[Clue], log_posterior: Floats) -> None:
        self._classes, self._log_prior, self._log_posterior, self._clues = classes, log_prior, log_posterior, clues
        self._ranking: list[int] = np.argsort(-log_posterior, kind="stable").tolist()
        self.prediction, self.rival = (classes[index] for index in self._ranking[:2])
        self.probabilities = dict(zip(classes, np.exp(log_posterior).tolist(), strict=True))
        self.prior_weight = self._weight(log_prior)
        weights = [(clue.name, (clue.times or 1) * self._weight(clue.logs)) for clue in clues if clue.logs is not None]
        self.weights = dict(sorted(weights, key=lambda item: -round(abs(item[1]), 12)))
        self.ignored = [clue.name for clue in clues if clue.logs is None]

    def _weight(self, logs: Floats) -> float:
        return float(logs[self._ranking[0]] - logs[self._ranking[1]]) / math.log(10)

    def _verdict(self) -> str:
        probability = format_number(self.probabilities[self.prediction])
        return say("naive_bayes.verdict", prediction=self.prediction, probability=probability)

    def table(self) -> Table:
        """The prior, each feature's likelihood in each class (heaviest first), and the posterior.

        >>> TextClassifier().fit(["free prize", "lunch today"], ["spam", "ham"]).explain("free").table()
        Most probable class: spam (0.6667)
        evidence   times  P(· | spam)  P(· | ham)  ratio  weight
        (prior)                   0.5         0.5      1       0
        free           1       0.3333      0.1667      2   0.301
        (posterior)            0.6667      0.3333      2   0.301
        ...
        """

        def row(name: str, value: object, logs: Floats, weight: float) -> list[Any]:
            with np.errstate(over="ignore"):
                likelihoods = np.exp(logs[self._ranking]).tolist()
            return [name, value, *likelihoods[:2], _power_of_ten(self._weight(logs)), weight, *likelihoods[2:]]

        by_name = {clue.name: clue for clue in self._clues}
        rows = [row(say("naive_bayes.prior"), None, self._log_prior, self.prior_weight)]
        for name, weight in self.weights.items():
            clue = by_name[name]
            assert clue.logs is not None
            rows.append(row(name, clue.value, clue.logs, weight))
        footer = row(say("naive_bayes.posterior"), None, self._log_posterior, self._weight(self._log_posterior))
        counted = any(clue.times for clue in self._clues)
        classes = self._class_headings()
        headings = [
            say("naive_bayes.evidence"),
            say("naive_bayes.times" if counted else "naive_bayes.value"),
            *classes[:2],
            say("naive_bayes.ratio"),
            say("naive_bayes.weight"),
            *classes[2:],
        ]
        columns = dict(zip(headings, zip(*rows, strict=True), strict=True))
        return Table(columns, self._verdict(), footer, self._notes())

    def _class_headings(self) -> list[str]:
        labels = [self._classes[index] for index in self._ranking]
        spell = str if len(set(map(str, labels))) == len(labels) else repr
        return [f"P(· | {spell(label)})" for label in labels]

    def _notes(self) -> list[str]:
        notes = [say("naive_bayes.how_to_read", prediction=self.prediction, rival=self.rival)]
        if any(clue.density for clue in self._clues):
            notes.append(say("naive_bayes.densities"))
        left_out = [clue for clue in self._clues if clue.logs is None]
        unseen = [
            clue.name if clue.times else f"{clue.name} = {clue.value!r}" for clue in left_out if clue.value is not None
        ]
        for reason, names in ("unseen", unseen), ("missing", [clue.name for clue in left_out if clue.value is None]):
            if names:
                listed = ", ".join(names[:MOST_NAMED]) + (f"… ({len(names)})" if len(names) > MOST_NAMED else "")
                notes.append(say(f"naive_bayes.{reason}", names=listed))
        return notes

    def plot(self, title: str | None = None) -> Chart:
        """A bar for the prior and for each of the heaviest weights.

        >>> TextClassifier().fit(["free prize", "lunch today"], ["spam", "ham"]).explain("free").plot()
        <Chart: Most probable class: spam (0.6667) | ...>
        """
        bars = [(say("naive_bayes.prior"), self.prior_weight), *self.weights.items()]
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
            for side, color, label in [(weights >= 0, "blue", self.prediction), (weights < 0, "orange", self.rival)]
            if side.any()
        )
        ticks = {-float(index): _tick(name, weight) for index, (name, weight) in enumerate(bars)}
        listed = "; ".join(f"{name} {format_number(weight, 2)}" for name, weight in bars[:MOST_NAMED])
        panel = Panel(
            marks,
            Axis(say("naive_bayes.weight_axis")),
            Axis(limits=(0.4 - len(bars), 0.6), ticks=ticks),
            self._verdict() if title is None else title,
            say("naive_bayes.chart_summary", prediction=self.prediction, rival=self.rival, weights=listed),
        )
        return Chart(panel)

    def _outputs_(self) -> list[Output]:
        return self.table()._outputs_() + self.plot()._outputs_()


def _power_of_ten(exponent: float) -> float | str:
    return f"10^{exponent:.0f}" if 300 < abs(exponent) < math.inf else 10**exponent


def _tick(name: str, weight: float) -> str:
    short = name if len(name) <= LONGEST_TICK else name[: LONGEST_TICK - 1] + "…"
    return f"{short} (∞)" if math.isinf(weight) else short
