"""Judging a classifier on cases that it has not seen."""

import math
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np

from pycore.base.checks import generator
from pycore.base.display import view
from pycore.inference.naive_bayes.features import Indices, as_vector, count_pairs, encode_labels, respelt
from pycore.language import say
from pycore.tables.table import ShownAsTable, Table

MOST_CLASSES = 2000


def train_test_split(*data: Any, test_size: float = 0.25, seed: int | None = None, stratify: Any = None) -> list[Any]:
    """Shuffle lists, arrays or tables alike, and cut each into a part for training and a part for testing.

    `test_size` is a share or a number of cases. With `stratify=labels`, both parts keep the classes' proportions.

    >>> X_train, X_test, y_train, y_test = train_test_split([1, 2, 3, 4], ["a", "b", "c", "d"], seed=1)
    >>> X_test, y_test
    ([3], ['c'])
    """
    data = tuple(map(_as_cases, data))
    labels = None if stratify is None else encode_labels(stratify, "stratify")[1]
    sizes = [np.shape(part)[0] if hasattr(part, "shape") else len(part) for part in (*data, labels) if part is not None]
    if not data or len(set(sizes)) != 1:
        raise ValueError(say("naive_bayes.split_lengths", sizes=sizes))
    cases, tested = sizes[0], _test_count(test_size, sizes[0])
    # Sorting uniform draws gives the same order whether integers have 32 bits or 64.
    order = generator(seed).random(cases).argsort(kind="stable")
    in_test = np.zeros(cases, dtype=bool)
    if labels is None:
        in_test[:tested] = True
    else:  # Evenly spaced picks, from the cases sorted by class.
        in_test[labels[order].argsort(kind="stable")[((np.arange(tested) + 0.5) * cases / tested).astype(int)]] = True
    return [_take(part, rows) for part in data for rows in (order[~in_test], order[in_test])]


def _as_cases(data: Any) -> Any:
    if isinstance(data, Mapping):
        return Table(data)
    return data if isinstance(data, Table) or getattr(data, "ndim", 0) > 0 else as_vector(data, "data").tolist()


def _test_count(test_size: object, cases: int) -> int:
    tested = 0
    if isinstance(test_size, Integral):
        tested = int(test_size)
    elif isinstance(test_size, Real) and 0 < float(test_size) < 1:
        tested = math.ceil(round(float(test_size) * cases, 9))
    if not 0 < tested < cases:
        raise ValueError(say("naive_bayes.test_size", value=repr(test_size), cases=cases))
    return tested


def _take(data: Any, rows: Indices) -> Any:
    return [data[row] for row in rows.tolist()] if isinstance(data, list) else getattr(data, "iloc", data)[rows]


class ConfusionMatrix(ShownAsTable):
    """`counts[i, j]` cases of class `labels[i]` were classified as `labels[j]`. Made by `confusion_matrix`.

    `recall` is the share of each class that was found, and `precision` the share of each prediction that was
    right. A class that never occurs has no recall, and one never predicted has no precision.

    >>> matrix = confusion_matrix(["sick", "sick", "well"], ["sick", "well", "well"])
    >>> matrix["sick", "well"], matrix.recall["sick"], matrix.precision["sick"]
    (1, 0.5, 1.0)
    """

    def __init__(self, labels: list[Any], counts: Indices) -> None:
        self.labels, self.counts = labels, counts
        self.accuracy = float(counts.trace() / counts.sum())
        self.recall, self.precision = self._share_right(counts.sum(axis=1)), self._share_right(counts.sum(axis=0))

    def _share_right(self, totals: Indices) -> dict[Any, float]:
        cells = zip(self.labels, self.counts.diagonal().tolist(), totals.tolist(), strict=True)
        return {label: right / total for label, right, total in cells if total}

    def __getitem__(self, pair: tuple[Any, Any]) -> int:
        if not isinstance(pair, tuple) or len(pair) != 2 or not all(label in self.labels for label in pair):
            raise ValueError(say("naive_bayes.no_cell", value=repr(pair), labels=self.labels))
        return int(self.counts[self.labels.index(pair[0]), self.labels.index(pair[1])])

    def table(self) -> Table:
        """A row for each true class, and a column for each prediction.

        >>> confusion_matrix([0, 1, 1], [0, 1, 0]).table().columns
        ['true class', 'predicted 0', 'predicted 1', 'share right']
        """
        return view("naive_bayes.confusion_table", self)


def confusion_matrix(actual: Any, predicted: Any) -> ConfusionMatrix:
    """Count how the cases of each true class were classified.

    >>> confusion_matrix(["spam", "spam", "ham", "ham"], ["spam", "ham", "ham", "ham"])
    Confusion matrix
    true class  predicted ham  predicted spam  share right
    ham                     2               0            1
    spam                    1               1          0.5
    Accuracy: 3 of 4 (0.75).
    """
    truths, truth_codes = encode_labels(actual, "actual")
    guesses, guess_codes = encode_labels(predicted, "predicted")
    if not 0 < len(truth_codes) == len(guess_codes):
        raise ValueError(say("naive_bayes.prediction_count", actual=len(truth_codes), predicted=len(guess_codes)))
    if len({any(isinstance(label, str) for label in labels) for labels in (truths, guesses)}) > 1:
        raise ValueError(say("naive_bayes.label_types", actual=repr(truths.item(0)), predicted=repr(guesses.item(0))))
    if pair := respelt(truths.tolist(), guesses.tolist()):
        raise ValueError(say("naive_bayes.label_types", actual=repr(pair[0]), predicted=repr(pair[1])))
    labels, codes = encode_labels([*truths.tolist(), *guesses.tolist()], "actual")
    require_few_classes(len(labels))
    counts = count_pairs(codes[truth_codes], codes[len(truths) + guess_codes], len(labels), len(labels))
    return ConfusionMatrix(labels.tolist(), counts)


def require_few_classes(count: int) -> None:
    if count > MOST_CLASSES:
        raise ValueError(say("naive_bayes.too_many_classes", count=count, limit=MOST_CLASSES))
