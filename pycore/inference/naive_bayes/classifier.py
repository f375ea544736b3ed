"""What every naive Bayes classifier shares: prior times likelihood, normalised."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from pycore.base.checks import Floats, non_negatives, quote
from pycore.inference.naive_bayes.evaluation import confusion_matrix, require_few_classes
from pycore.inference.naive_bayes.explanation import Clue, Explanation
from pycore.inference.naive_bayes.features import Features, Indices, as_features, as_one_case, encode_labels
from pycore.language import say

ClassPrior = Mapping[Any, float] | Sequence[float] | None
Cases = TypeVar("Cases")


class Classifier(Generic[Cases]):
    """A variant says how to read cases, how to learn from them, and how likely a case is in each class."""

    classes_: NDArray[Any]
    class_count_: Floats
    class_log_prior_: Floats

    def __init__(self, class_prior: ClassPrior) -> None:
        self.class_prior = class_prior
        self._fitted = False

    def _learn(self, X: Any, labels: Indices) -> None:
        raise NotImplementedError

    def _read(self, X: Any) -> Cases:
        raise NotImplementedError

    def _read_one(self, x: Any) -> Cases:
        raise NotImplementedError

    def _log_likelihood(self, cases: Cases) -> Floats:
        """A row per case and a column per class."""
        raise NotImplementedError

    def _clues(self, case: Cases) -> list[Clue]:
        raise NotImplementedError

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from the cases X and their classes y.

        >>> MultinomialNB().fit([[3, 0], [0, 2]], ["spam", "ham"]).classes_.tolist()
        ['ham', 'spam']
        """
        self._fitted = False
        self.classes_, labels = encode_labels(y, "y")
        if len(self.classes_) < 2:
            raise ValueError(say("naive_bayes.too_few_classes", classes=self.classes_.tolist()))
        require_few_classes(len(self.classes_))
        self.class_count_ = np.bincount(labels).astype(float)
        weights = self.class_count_ if self.class_prior is None else self._prior_weights(self.class_prior)
        self.class_log_prior_ = log_share(weights, weights.sum())
        self._learn(X, labels)
        self._fitted = True
        return self

    def _prior_weights(self, prior: Any) -> Floats:
        classes = self.classes_.tolist()
        if hasattr(prior, "to_dict"):  # A pandas Series is matched by label, never by position.
            prior = prior.to_dict()
        if isinstance(prior, Mapping):
            prior = [prior[label] for label in classes] if set(prior) == set(classes) else []
        weights = non_negatives(prior, "class_prior")
        if weights.shape != (len(classes),) or not weights.any():
            value = quote(self.class_prior)
            raise ValueError(say("naive_bayes.class_prior", value=value, classes=quote(classes)))
        scaled: Floats = weights / weights.max()
        return scaled

    def _require_fit(self) -> None:
        if not self._fitted:
            raise ValueError(say("naive_bayes.not_fitted"))

    def predict_joint_log_proba(self, X: Any) -> Floats:
        """The log of prior times likelihood, for each case and class.

        >>> model = MultinomialNB().fit([[3, 0], [0, 2]], ["spam", "ham"])
        >>> model.predict_joint_log_proba([[1, 0]]).round(3).tolist()
        [[-2.079, -0.916]]
        """
        self._require_fit()
        return self.class_log_prior_ + self._log_likelihood(self._read(X))

    def predict_log_proba(self, X: Any) -> Floats:
        """The log of `predict_proba`, which stays exact where a probability rounds to 0.

        >>> model = MultinomialNB().fit([[3, 0], [0, 2]], ["spam", "ham"])
        >>> model.predict_log_proba([[1000, 0]]).round().tolist()
        [[-1163.0, 0.0]]
        """
        return _normalise(self.predict_joint_log_proba(X))

    def predict_proba(self, X: Any) -> Floats:
        """Posterior probabilities: a row per case, and a column per class in the order of `classes_`.

        >>> model = MultinomialNB().fit([[3, 0], [0, 2]], ["spam", "ham"])
        >>> model.predict_proba([[1, 0]]).round(3).tolist()
        [[0.238, 0.762]]
        """
        return np.exp(self.predict_log_proba(X))

    def predict(self, X: Any) -> NDArray[Any]:
        """The most probable class of each case. A tie goes to the first in `classes_`.

        >>> MultinomialNB().fit([[3, 0], [0, 2]], ["spam", "ham"]).predict([[1, 0], [0, 4]]).tolist()
        ['spam', 'ham']
        """
        best: Indices = self.predict_log_proba(X).argmax(axis=1)
        return self.classes_[best]

    def score(self, X: Any, y: Any) -> float:
        """The share of cases classified correctly.

        >>> MultinomialNB().fit([[3, 0], [0, 2]], ["spam", "ham"]).score([[1, 0], [0, 4]], ["spam", "spam"])
        0.5
        """
        return confusion_matrix(y, self.predict(X)).accuracy

    def explain(self, x: Any) -> Explanation:
        """Why one case gets its class: the weight of each word or feature, as a table and a chart.

        >>> TextClassifier().fit(["free prize", "lunch today"], ["spam", "ham"]).explain("a free lunch, free").weights
        {'free': 0.602..., 'lunch': -0.301...}
        """
        self._require_fit()
        case = self._read_one(x)
        [log_posterior] = _normalise(self.class_log_prior_ + self._log_likelihood(case))
        return Explanation(self.classes_.tolist(), self.class_log_prior_, self._clues(case), log_posterior)

    def __repr__(self) -> str:
        name = type(self).__name__
        if not self._fitted:
            return f"{name}()"
        classes = quote(self.classes_.tolist())
        return f"<{say('naive_bayes.fitted', name=name, cases=int(self.class_count_.sum()), classes=classes)}>"


class FeatureClassifier(Classifier[Features]):
    """A classifier of rows of features, as opposed to texts."""

    def _learn_features(self, cases: Features, labels: Indices) -> None:
        raise NotImplementedError

    def _learn(self, X: Any, labels: Indices) -> None:
        cases = as_features(X)
        require_one_label_each(len(cases.values), labels)
        if not cases.values.size:
            raise ValueError(say("naive_bayes.no_data"))
        self._like = Features(cases.values[:0].copy(), cases.names)
        self._learn_features(cases, labels)

    def _read(self, X: Any) -> Features:
        return as_features(X, self._like)

    def _read_one(self, x: Any) -> Features:
        return as_one_case(x, self._like)

    def _sum_by_class(self, values: NDArray[Any], labels: Indices) -> Floats:
        return np.array([values[labels == index].sum(axis=0, dtype=float) for index in range(len(self.classes_))])

    def _require_values(self, enough: NDArray[np.bool_], message: str) -> None:
        """`enough` says, for each class and feature, whether there is anything to estimate from."""
        if not enough.all():
            label, column = np.argwhere(~enough)[0].tolist()
            raise ValueError(say(message, label=repr(self.classes_.item(label)), feature=self._like.name(column)))


def _normalise(log_joint: Floats) -> Floats:
    largest = log_joint.max(axis=1, keepdims=True)
    if np.isneginf(largest).any():
        raise ValueError(say("naive_bayes.impossible", row=largest.argmin()))
    shifted: Floats = log_joint - largest
    shifted -= np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    return shifted


def log_share(part: NDArray[Any], whole: NDArray[Any] | float) -> Floats:
    with np.errstate(divide="ignore"):  # Without smoothing, a share of zero is a fair answer.
        return np.asarray(np.log(part) - np.log(whole), dtype=float)


def require_one_label_each(cases: int, labels: Indices) -> None:
    if cases != len(labels):
        raise ValueError(say("naive_bayes.label_count", cases=cases, labels=len(labels)))
