"""Classifiers that learn by counting. `alpha` is added to every count, so that nothing unseen is impossible."""

from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.base.checks import Floats, non_negative, quote
from pycore.inference.naive_bayes.classifier import ClassPrior, FeatureClassifier, log_share
from pycore.inference.naive_bayes.explanation import Clue
from pycore.inference.naive_bayes.features import Features, Indices, count_pairs, in_order, respelt
from pycore.language import say
from pycore.tables.columns import is_missing, with_none


class _CountingClassifier(FeatureClassifier):
    def __init__(self, alpha: float = 1, class_prior: ClassPrior = None) -> None:
        super().__init__(class_prior)
        self.alpha = float(non_negative(alpha, "alpha"))


class MultinomialNB(_CountingClassifier):
    """Naive Bayes for counts, such as how often each word occurs. A missing count is 0.

    `alpha` is added to every count. `class_prior` gives each class a weight; by default, its share of the data.

    >>> model = MultinomialNB().fit({"prize": [3, 2, 0], "lunch": [0, 1, 2]}, ["spam", "spam", "ham"])
    >>> model.predict([[2, 0]]).tolist()
    ['spam']
    """

    def _learn_features(self, cases: Features, labels: Indices) -> None:
        self.feature_count_ = self._sum_by_class(_counts(cases), labels)
        self.feature_log_prob_ = multinomial_log_probabilities(self.feature_count_, self.alpha, self.classes_)

    def _log_likelihood(self, cases: Features) -> Floats:
        return _weighted_sum(_counts(cases), self.feature_log_prob_)

    def _clues(self, case: Features) -> list[Clue]:
        return [
            Clue(case.name(column), count, self.feature_log_prob_[:, column], times=count)
            for column, count in enumerate(_counts(case)[0].tolist())
            if count
        ]


class BernoulliNB(_CountingClassifier):
    """Naive Bayes for yes-or-no features: above 0 is yes. A no is evidence too; a missing value is left out.

    >>> model = BernoulliNB().fit({"fever": [1, 1, 0, 0], "cough": [1, 0, 1, 0]}, ["flu", "flu", "cold", "cold"])
    >>> model.predict_proba([[1, None]]).round(2).tolist()
    [[0.25, 0.75]]
    """

    def _learn_features(self, cases: Features, labels: Indices) -> None:
        values = cases.numbers()
        self.feature_count_ = self._sum_by_class(values > 0, labels)
        yes, no = self.feature_count_ + self.alpha, self._sum_by_class(values <= 0, labels) + self.alpha
        self._require_values(yes + no > 0, "naive_bayes.no_values")
        self.feature_log_prob_, self._log_no = log_share(yes, yes + no), log_share(no, yes + no)

    def _log_likelihood(self, cases: Features) -> Floats:
        values = cases.numbers()
        return _weighted_sum(values > 0, self.feature_log_prob_) + _weighted_sum(values <= 0, self._log_no)

    def _clues(self, case: Features) -> list[Clue]:
        clues = []
        for column, value in enumerate(case.numbers()[0]):
            if np.isnan(value):
                clues.append(Clue(case.name(column), None))
            else:
                answer, logs = ("yes", self.feature_log_prob_) if value > 0 else ("no", self._log_no)
                clues.append(Clue(case.name(column), say(f"naive_bayes.{answer}"), logs[:, column]))
        return clues


class CategoricalNB(_CountingClassifier):
    """Naive Bayes for features whose values are plain labels. A missing or never seen value is left out.

    >>> days = {"sky": ["sun", "sun", "rain", "rain"], "wind": ["weak", "strong", "strong", "weak"]}
    >>> model = CategoricalNB().fit(days, ["beach", "beach", "home", "home"])
    >>> model.explain({"sky": "sun", "wind": "hurricane"}).probabilities
    {'beach': 0.7..., 'home': 0.2...}
    """

    def _learn_features(self, cases: Features, labels: Indices) -> None:
        self.categories_ = [_categories(column) for column in cases.values.T]
        self.category_count_ = [
            count_pairs(labels[codes >= 0], codes[codes >= 0], len(self.classes_), len(categories))
            for codes, categories in zip(self._codes(cases), self.categories_, strict=True)
        ]
        smoothed = [counts + self.alpha for counts in self.category_count_]
        self._require_values(np.array([counts.any(axis=1) for counts in smoothed]).T, "naive_bayes.no_values")
        self.feature_log_prob_ = [log_share(counts, counts.sum(axis=1, keepdims=True)) for counts in smoothed]

    def _codes(self, cases: Features) -> list[Indices]:
        """Each value's position among its feature's categories, or -1."""
        codes = []
        for column, categories in zip(cases.values.T, self.categories_, strict=True):
            position = {category: index for index, category in enumerate(categories)}
            codes.append(np.fromiter(map(position.get, _hashable(column), repeat(-1)), dtype=np.intp))
        self._check_unseen(cases, codes)
        return codes

    def _check_unseen(self, cases: Features, codes: list[Indices]) -> None:
        """Leaving out a value that is only spelt another way, or every value, would pass off the prior as an answer."""
        unseen = [_categories(column[found < 0]) for column, found in zip(cases.values.T, codes, strict=True)]
        none_known = all((found < 0).all() for found in codes)
        for column, (values, categories) in enumerate(zip(unseen, self.categories_, strict=True)):
            if values and (pair := respelt(values, categories)):
                new, known = map(repr, pair)
                raise ValueError(say("naive_bayes.respelt", feature=cases.name(column), value=new, known=known))
            if values and none_known:
                new, known = repr(values[0]), quote(categories)
                raise ValueError(say("naive_bayes.none_known", feature=cases.name(column), value=new, known=known))

    def _log_likelihood(self, cases: Features) -> Floats:
        total = np.zeros((len(cases.values), len(self.classes_)))
        for codes, logs in zip(self._codes(cases), self.feature_log_prob_, strict=True):
            total[codes >= 0] += logs.T[codes[codes >= 0]]
        return total

    def _clues(self, case: Features) -> list[Clue]:
        values = with_none(case.values[0])
        return [
            Clue(case.name(column), values[column], None if code < 0 else self.feature_log_prob_[column][:, code])
            for column, [code] in enumerate(self._codes(case))
        ]


def multinomial_log_probabilities(counts: NDArray[Any], alpha: float, classes: NDArray[Any]) -> Floats:
    smoothed = counts + alpha
    totals = smoothed.sum(axis=1, keepdims=True)
    if not totals.all():
        raise ValueError(say("naive_bayes.no_counts", label=repr(classes.item(totals.argmin()))))
    return log_share(smoothed, totals)


def _counts(cases: Features) -> Floats:
    counts = cases.numbers()
    cases.refuse(counts < 0, "naive_bayes.negative_count")
    missing = np.isnan(counts)
    return np.where(missing, 0.0, counts) if missing.any() else counts


def _weighted_sum(counts: NDArray[Any], logs: Floats) -> Floats:
    """counts @ logs.T, where something impossible that did not happen costs nothing."""
    impossible = np.isneginf(logs)
    total: Floats = counts @ np.where(impossible, 0.0, logs).T
    if impossible.any():
        total[(counts > 0) @ impossible.T] = -np.inf
    return total


def _hashable(column: NDArray[Any]) -> list[Any]:
    values: list[Any] = column.tolist()
    if any(kind.__hash__ is None for kind in set(map(type, values))):
        raise TypeError(say("naive_bayes.not_a_category", value=quote(values)))
    return values


def _categories(column: NDArray[Any]) -> list[Any]:
    return in_order(set(_hashable(column[~is_missing(column)])))
