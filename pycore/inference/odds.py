"""Bayes' theorem in odds form: posterior odds = prior odds × likelihood ratio."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from pycore.base import checks
from pycore.base.display import view
from pycore.language import say
from pycore.numerics.weights import Weights
from pycore.tables.table import ShownAsTable, Table

if TYPE_CHECKING:
    from pycore.charts.chart import Chart


class Clue:
    """A piece of evidence, such as `test.positive`: its likelihood ratio, and its name in a table."""

    def __init__(self, likelihood_ratio: float, label: str = "") -> None:
        self.likelihood_ratio, self.label = likelihood_ratio, label

    def __repr__(self) -> str:
        return f"<{self.label or 'Clue'}, likelihood ratio {float(self):.4g}>"

    def __float__(self) -> float:
        return float(self.likelihood_ratio)


class Odds(ShownAsTable):
    """Chances for and against a hypothesis: `Odds(1, 99)` is 1 to 99, a probability of 1%.

    >>> odds = Odds(1, 99).update(18)
    >>> round(float(odds), 4), round(odds.probability, 4)
    (0.1818, 0.1538)
    """

    _previous: Odds | None = None
    clue: Clue | None = None

    def __init__(self, in_favour: float, against: float | None = None) -> None:
        in_favour = checks.non_negative(in_favour, "in_favour", infinite=True)
        if against is None:
            key = "odds.one_number" if in_favour <= 1 else "odds.one_side"
            raise TypeError(say(key, value=checks.quote(in_favour)))
        against = checks.non_negative(against, "against", infinite=True)
        if in_favour == against and against in (0, math.inf):
            raise ValueError(say("odds.undefined", value=checks.quote(against)))
        self._sides = _pair(in_favour, against)

    @classmethod
    def from_probability(cls, probability: float) -> Odds:
        """The odds p to 1 - p.

        >>> Odds.from_probability(0.2)
        Odds(1, 4)
        """
        probability = checks.probability(probability, "probability")
        return cls(probability, 1 - probability)

    def update(self, likelihood_ratio: float | Clue, label: str = "") -> Odds:
        """New odds, after evidence that is `likelihood_ratio` times as probable if the hypothesis is true.

        A test's `.positive` or `.negative` will also do. A chain of updates assumes that the pieces of evidence are
        independent, both when the hypothesis is true and when it is false. `label` names the step in `table()`.

        >>> Odds(1, 4).update(8, label="witness")
        Odds(2, 1)
        """
        if isinstance(likelihood_ratio, Clue):
            return self.update(likelihood_ratio.likelihood_ratio, label or likelihood_ratio.label)
        if hasattr(likelihood_ratio, "sensitivity"):
            raise TypeError(say("odds.which_result"))
        ratio = checks.non_negative(likelihood_ratio, "likelihood_ratio", infinite=True)
        posterior = object.__new__(Odds)
        posterior._sides = self._sides * _pair(ratio, 1)
        if posterior._sides.sum().is_zero():
            raise ValueError(say("odds.impossible", probability=float(self.probability), ratio=checks.quote(ratio)))
        posterior._previous, posterior.clue = self, Clue(ratio, str(label))
        return posterior

    @property
    def probability(self) -> Any:
        """The probability of the hypothesis: for / (for + against)."""
        return (self._sides / self._sides.sum()).numbers().item(0)

    @property
    def ratio(self) -> Any:
        """The odds as one number, for / against. It is `float(odds)`, but keeps a fraction exact."""
        if self._sides.plain is None:
            return Weights(logs=np.array([self.log_odds])).floats().item()
        in_favour, against = self._sides.plain.tolist()
        return in_favour / against if against else math.inf

    @property
    def log_odds(self) -> float:
        """The natural logarithm of the odds. Each update adds to it."""
        return float(self._sides.logs[0] - self._sides.logs[1])

    def __float__(self) -> float:
        return float(self.ratio)

    def _chain(self) -> list[Odds]:
        """From the prior to these odds."""
        chain = [self]
        while chain[-1]._previous is not None:
            chain.append(chain[-1]._previous)
        return chain[::-1]

    def table(self) -> Table:
        """Every step from the prior: the likelihood ratio, the odds and the probability.

        >>> Odds(1, 99).update(18).update(0.5, label="alibi").table()
        Step        Likelihood ratio  Odds     Probability
        Prior                         1 : 99          0.01
        Evidence 1                18  1 : 5.5       0.1538
        alibi                    0.5  1 : 11       0.08333
        """
        return view("odds.table", self._chain())

    def plot(self, *, title: str = "") -> Chart:
        """The steps on a ruler of log odds, where the same evidence always moves you the same distance.

        >>> chart = Odds(1, 99).update(18).update(10).plot()
        """
        return view("odds.plot_ruler", self._chain(), title)

    def __repr__(self) -> str:
        return view("odds.code", self)


def _pair(in_favour: Any, against: Any) -> Weights:
    if math.inf in (in_favour, against):
        in_favour, against = int(in_favour == math.inf), int(against == math.inf)
    kinds = {type(in_favour), type(against)}
    if Fraction in kinds and float not in kinds:
        return Weights(np.array([Fraction(in_favour), Fraction(against)], dtype=object))
    return Weights(np.array([in_favour, against], dtype=float), denominator=1 if kinds == {int} else None)
