"""Multinomial naive Bayes straight from strings."""

import re
import unicodedata
from collections import Counter
from itertools import count
from typing import Any

import numpy as np

from pycore.base.checks import Floats, non_negative, quote
from pycore.inference.naive_bayes.classifier import Classifier, ClassPrior, require_one_label_each
from pycore.inference.naive_bayes.counting import multinomial_log_probabilities
from pycore.inference.naive_bayes.explanation import Clue
from pycore.inference.naive_bayes.features import Indices, as_vector, count_pairs
from pycore.inference.naive_bayes.tokens import tokenise
from pycore.language import say
from pycore.tables.columns import is_missing, without_accents


class TextClassifier(Classifier[list[str]]):
    """Naive Bayes on the words of texts. A word never seen in training is left out.

    A word is two or more letters or digits, in any letter case. With `strip_accents`, "grátis" is "gratis".

    >>> model = TextClassifier().fit(["Prêmio grátis!", "Almoço amanhã?"], ["spam", "normal"])
    >>> model.predict(["Ganhe um PRÊMIO"]).tolist()
    ['spam']
    """

    def __init__(self, alpha: float = 1, class_prior: ClassPrior = None, *, strip_accents: bool = False) -> None:
        super().__init__(class_prior)
        self.alpha, self.strip_accents = float(non_negative(alpha, "alpha")), strip_accents

    def words(self, text: str) -> list[str]:
        """The words of a text, as the classifier sees them.

        >>> TextClassifier().words("Você ganhou o PRÊMIO!")
        ['você', 'ganhou', 'prêmio']
        """
        return re.findall(r"\w\w+", self._fold(text))

    def _fold(self, text: str) -> str:
        return unicodedata.normalize("NFC", without_accents(text) if self.strip_accents else text).lower()

    def _learn(self, X: Any, labels: Indices) -> None:
        texts = self._read(X)
        require_one_label_each(len(texts), labels)
        tokens = tokenise(texts, self._fold)
        words = sorted({piece for piece in tokens.pieces if len(piece) > 1})
        if not words:
            raise ValueError(say("naive_bayes.no_words"))
        self.vocabulary_ = dict(zip(words, count()))
        ids, owners = tokens.occurrences(self.vocabulary_)
        self.feature_count_ = count_pairs(labels[owners], ids, len(self.classes_), len(self.vocabulary_))
        self.feature_log_prob_ = multinomial_log_probabilities(self.feature_count_, self.alpha, self.classes_)

    def _read(self, X: Any) -> list[str]:
        if isinstance(X, str):
            raise TypeError(say("naive_bayes.one_text", value=quote(X)))
        vector = as_vector(X, "X")
        texts: list[str] = vector.tolist()
        if set(map(type, texts)) == {str}:
            return texts
        for row, text in enumerate(texts):
            if not isinstance(text, str):
                if not is_missing(vector[row : row + 1])[0]:
                    raise TypeError(say("naive_bayes.not_text", value=quote(text), row=row))
                texts[row] = ""
        return texts

    def _read_one(self, x: Any) -> list[str]:
        texts = self._read([x] if isinstance(x, str) else x)
        if len(texts) != 1:
            raise ValueError(say("naive_bayes.one_case", count=len(texts)))
        return texts

    def _log_likelihood(self, cases: list[str]) -> Floats:
        ids, owners = tokenise(cases, self._fold).occurrences(self.vocabulary_)
        # Unlike bincount, reduceat adds pairwise, which keeps the digits of a very long text.
        starts = np.flatnonzero(np.diff(owners, prepend=-1))
        sums = np.zeros((len(cases), len(self.classes_)))
        for label, logs in enumerate(self.feature_log_prob_):
            sums[owners[starts], label] = np.add.reduceat(logs[ids], starts)
        return sums

    def _clues(self, case: list[str]) -> list[Clue]:
        return [
            Clue(word, times, self.feature_log_prob_[:, self.vocabulary_[word]], times=times)
            if word in self.vocabulary_
            else Clue(word, times, times=times)
            for word, times in Counter(self.words(case[0])).items()
        ]
