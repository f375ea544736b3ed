"""Diagnostic tests: what a positive or a negative result really says."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pycore.base import checks
from pycore.inference.frequencies import Frequencies
from pycore.inference.odds import Clue
from pycore.language import say


class DiagnosticTest:
    """A test with `sensitivity` = P(positive | condition) and `specificity` = P(negative | no condition).

    `name` tells it from other tests in a chain of odds.

    >>> test = DiagnosticTest(sensitivity=0.95, specificity=0.90)
    >>> round(test.ppv(0.005), 4), test.lr_positive
    (0.0456, 9.5)
    """

    def __init__(self, sensitivity: float, specificity: float, name: str = "") -> None:
        self.sensitivity = checks.probability(sensitivity, "sensitivity")
        self.specificity = checks.probability(specificity, "specificity")
        self.name = str(name)

    def _shares(self, prevalence: Any) -> tuple[Any, Any, Any, Any]:
        """The shares of true positives, false negatives, false positives and true negatives."""
        sensitivity, specificity = _as_typed(self.sensitivity), _as_typed(self.specificity)
        rates: list[Any] = [sensitivity, 1 - sensitivity, 1 - specificity, specificity]
        if np.ndim(prevalence):
            ill, rates = checks.probabilities(prevalence, "prevalence"), [float(rate) for rate in rates]
            return ill * rates[0], ill * rates[1], (1 - ill) * rates[2], (1 - ill) * rates[3]
        share = _as_typed(checks.probability(prevalence, "prevalence"))
        return share * rates[0], share * rates[1], (1 - share) * rates[2], (1 - share) * rates[3]

    def _answer(self, value: Any, prevalence: Any = 1) -> Any:
        """A fraction for those who gave fractions, and else a float."""
        kinds = {type(self.sensitivity), type(self.specificity), type(prevalence)}
        return value if np.ndim(value) or {Fraction} <= kinds <= {Fraction, int} else float(value)

    def _predictive_value(self, right: Any, wrong: Any, prevalence: Any, result: str) -> Any:
        never = np.asarray(right + wrong == 0)
        if never.any():
            at = checks.quote(np.asarray(prevalence)[never][0])
            raise ValueError(say(f"diagnostic.never_{result}_at", test=repr(self), prevalence=at))
        return self._answer(right / (right + wrong), prevalence)

    def ppv(self, prevalence: ArrayLike) -> Any:
        """The positive predictive value, P(condition | positive), for one prevalence or a list of them.

        >>> DiagnosticTest(0.9, 0.9).ppv([0.1, 0.5]).round(2).tolist()
        [0.5, 0.9]
        """
        true_positives, _, false_positives, _ = self._shares(prevalence)
        return self._predictive_value(true_positives, false_positives, prevalence, "positive")

    def npv(self, prevalence: ArrayLike) -> Any:
        """The negative predictive value, P(no condition | negative).

        >>> DiagnosticTest(0.9, 0.9).npv(0.5)
        0.9
        """
        _, false_negatives, _, true_negatives = self._shares(prevalence)
        return self._predictive_value(true_negatives, false_negatives, prevalence, "negative")

    def p_positive(self, prevalence: ArrayLike) -> Any:
        """The total probability of a positive result, true or false.

        >>> DiagnosticTest(0.9, 0.9).p_positive(0.1)
        0.18
        """
        true_positives, _, false_positives, _ = self._shares(prevalence)
        return self._answer(true_positives + false_positives, prevalence)

    def _likelihood_ratio(self, with_condition: Fraction, without: Fraction, result: str) -> Any:
        if with_condition == without == 0:
            raise ValueError(say(f"diagnostic.never_{result}", test=repr(self)))
        return self._answer(with_condition / without) if without else math.inf

    @property
    def lr_positive(self) -> Any:
        """What a positive result multiplies the odds by: sensitivity / (1 - specificity)."""
        return self._likelihood_ratio(_as_typed(self.sensitivity), 1 - _as_typed(self.specificity), "positive")

    @property
    def lr_negative(self) -> Any:
        """What a negative result multiplies the odds by: (1 - sensitivity) / specificity."""
        return self._likelihood_ratio(1 - _as_typed(self.sensitivity), _as_typed(self.specificity), "negative")

    @property
    def positive(self) -> Clue:
        """A positive result, for `odds.update(test.positive)`."""
        return Clue(self.lr_positive, say("diagnostic.positive_result", name=self.name or say("diagnostic.test")))

    @property
    def negative(self) -> Clue:
        """A negative result, for `odds.update(test.negative)`."""
        return Clue(self.lr_negative, say("diagnostic.negative_result", name=self.name or say("diagnostic.test")))

    def frequencies(
        self, prevalence: float, population: int = 10_000, names: tuple[str, str] | None = None
    ) -> Frequencies:
        """Natural frequencies: how many of `population` fall in each cell. It has `table()`, `icons()` and `tree()`.

        `names` are those of the groups with and without the condition, such as ("Fraud", "Honest").

        >>> counts = DiagnosticTest(0.95, 0.90).frequencies(0.005, population=20_000)
        >>> counts.true_positives, counts.false_positives
        (95, 1990)
        """
        prevalence = checks.probability(prevalence, "prevalence")
        population = checks.count(population, "population", least=1, most=10**12)
        if names is not None and (not isinstance(names, tuple | list) or len(names) != 2):
            raise ValueError(say("diagnostic.two_names", value=checks.quote(names)))
        counts = [share * population for share in self._shares(prevalence)]
        shown = [int(count) if count.denominator == 1 else self._answer(count, prevalence) for count in counts]
        return Frequencies(shown, population, names and (str(names[0]), str(names[1])))

    def __repr__(self) -> str:
        name = f", name={self.name!r}" if self.name else ""
        return f"DiagnosticTest(sensitivity={self.sensitivity}, specificity={self.specificity}{name})"


def _as_typed(probability: float) -> Fraction:
    """0.95 as 95/100, so that 1 - 0.95 is 0.05 and not 0.050000000000000044."""
    return Fraction(str(probability)) if isinstance(probability, float) else Fraction(probability)
