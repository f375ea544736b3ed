"""Naive Bayes for measurements."""

import numpy as np

from pycore.base.checks import Floats, non_negative
from pycore.inference.naive_bayes.classifier import ClassPrior, FeatureClassifier
from pycore.inference.naive_bayes.explanation import Clue
from pycore.inference.naive_bayes.features import Features, Indices
from pycore.language import say


class GaussianNB(FeatureClassifier):
    """Naive Bayes for measurements, each Normal within a class. A missing value is left out.

    Variances divide by n - ddof: ddof=0 as in scikit-learn, or ddof=1 for the sample variance, as in R.
    Each is widened by `var_smoothing` times the largest variance of any feature, so that none is zero.

    >>> model = GaussianNB().fit({"flipper": [185, 190, 195, 212, 217, 222]}, ["Adelie"] * 3 + ["Gentoo"] * 3)
    >>> model.predict([[193], [210]]).tolist()
    ['Adelie', 'Gentoo']
    """

    def __init__(self, class_prior: ClassPrior = None, *, ddof: int = 0, var_smoothing: float = 1e-9) -> None:
        super().__init__(class_prior)
        if ddof not in (0, 1):
            raise ValueError(say("naive_bayes.ddof", value=repr(ddof)))
        self.ddof, self.var_smoothing = ddof, float(non_negative(var_smoothing, "var_smoothing"))

    def _learn_features(self, cases: Features, labels: Indices) -> None:
        values = cases.numbers()
        seen = ~np.isnan(values)
        counts = self._sum_by_class(seen, labels)
        self._require_values(counts > self.ddof, "naive_bayes.no_values")
        self.theta_ = self._sum_by_class(np.where(seen, values, 0), labels) / counts
        squares = self._sum_by_class(np.where(seen, values - self.theta_[labels], 0) ** 2, labels)
        self.var_ = squares / (counts - self.ddof) + self.var_smoothing * np.nanvar(values, axis=0).max()
        self._require_values(self.var_ > 0, "naive_bayes.no_spread")

    def _log_density(self, values: Floats, label: int) -> Floats:
        mean, variance = self.theta_[label], self.var_[label]
        with np.errstate(over="ignore"):  # So far out, the density is zero to any precision.
            logs: Floats = -0.5 * (np.log(2 * np.pi * variance) + (values - mean) ** 2 / variance)
        return logs

    def _log_likelihood(self, cases: Features) -> Floats:
        values = cases.numbers()
        return np.array([np.nansum(self._log_density(values, label), axis=1) for label in range(len(self.classes_))]).T

    def _clues(self, case: Features) -> list[Clue]:
        [values] = case.numbers()
        logs = np.array([self._log_density(values, label) for label in range(len(self.classes_))])
        return [
            Clue(case.name(column), None)
            if np.isnan(value)
            else Clue(case.name(column), value, logs[:, column], density=True)
            for column, value in enumerate(values.tolist())
        ]
