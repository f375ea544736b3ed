"""The working behind one classification."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from pycore.base.checks import Floats
from pycore.base.display import Output, view
from pycore.tables.table import ShownAsTable, Table

if TYPE_CHECKING:
    from pycore.charts.chart import Chart


class Clue(NamedTuple):
    """One feature of a case. `logs` holds its log-likelihood in each class, or None if it was left out.

    `times` is how often a counted feature, such as a word, occurs.
    """

    name: str
    value: object
    logs: Floats | None = None
    times: float | None = None
    density: bool = False


class Working(NamedTuple):
    """Bayes' theorem for one case, in logs. `ranking` lists the classes' positions, from the most probable."""

    classes: list[Any]
    ranking: list[int]
    log_prior: Floats
    clues: list[Clue]
    log_posterior: Floats

    def weight(self, logs: Floats) -> float:
        """The base-10 log of a ratio between the two most probable classes."""
        return float(logs[self.ranking[0]] - logs[self.ranking[1]]) / math.log(10)


class Explanation(ShownAsTable):
    """How each word or feature moves the odds of `prediction` against `rival`, the next most probable class.

    A weight is the base-10 log of a likelihood ratio: 1 multiplies the odds by 10, and -1 divides them by 10.
    `prior_weight` and all the `weights` add up to the log of the posterior odds.

    >>> why = TextClassifier().fit(["free prize", "lunch today"], ["spam", "ham"]).explain("free tickets")
    >>> why.prediction, why.rival, why.weights, why.ignored
    ('spam', 'ham', {'free': 0.301...}, ['tickets'])
    """

    def __init__(self, classes: list[Any], log_prior: Floats, clues: list[Clue], log_posterior: Floats) -> None:
        ranking: list[int] = np.argsort(-log_posterior, kind="stable").tolist()
        self._working = working = Working(classes, ranking, log_prior, clues, log_posterior)
        self.prediction, self.rival = (classes[index] for index in ranking[:2])
        self.probabilities = dict(zip(classes, np.exp(log_posterior).tolist(), strict=True))
        self.prior_weight = working.weight(log_prior)
        weights = [(it.name, (it.times or 1) * working.weight(it.logs)) for it in clues if it.logs is not None]
        self.weights = dict(sorted(weights, key=lambda item: -round(abs(item[1]), 12)))
        self.ignored = [clue.name for clue in clues if clue.logs is None]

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
        return view("naive_bayes.explanation_table", self, self._working)

    def plot(self, title: str | None = None) -> Chart:
        """A bar for the prior and for each of the heaviest weights.

        >>> TextClassifier().fit(["free prize", "lunch today"], ["spam", "ham"]).explain("free").plot()
        <Chart: Most probable class: spam (0.6667) | ...>
        """
        return view("naive_bayes.plot_explanation", self, title)

    def _outputs_(self) -> list[Output]:
        return self.table()._outputs_() + self.plot()._outputs_()
