"""Multinomial naive Bayes straight from strings."""

import re
import reprlib
import unicodedata
from collections import Counter, defaultdict
from itertools import chain, count, repeat
from typing import Any

import numpy as np

from pycore.checks import Floats, non_negative
from pycore.language import say
from pycore.naive_bayes.classifier import Classifier, ClassPrior, require_one_label_each
from pycore.naive_bayes.counting import multinomial_log_probabilities
from pycore.naive_bayes.explanation import Clue
from pycore.naive_bayes.features import Indices, as_vector, count_pairs
from pycore.table import is_missing, without_accents

_WORD = r"\w\w+"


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
        return re.findall(_WORD, self._fold(text))

    def _fold(self, text: str) -> str:
        return unicodedata.normalize("NFC", without_accents(text) if self.strip_accents else text).lower()

    def _learn(self, X: Any, labels: Indices) -> None:
        texts = self._read(X)
        require_one_label_each(len(texts), labels)
        words, ids, owners = self._tokenise(texts)
        if not words:
            raise ValueError(say("naive_bayes.no_words"))
        self.vocabulary_ = {word: index for index, word in enumerate(sorted(set(words)))}
        ids = self._look_up(words)[ids]
        self.feature_count_ = count_pairs(labels[owners], ids, len(self.classes_), len(self.vocabulary_))
        self.feature_log_prob_ = multinomial_log_probabilities(self.feature_count_, self.alpha, self.classes_)

    def _read(self, X: Any) -> list[str]:
        if isinstance(X, str):
            raise TypeError(say("naive_bayes.one_text", value=reprlib.repr(X)))
        vector = as_vector(X, "X")
        texts: list[str] = vector.tolist()
        for row, text in enumerate(texts):
            if not isinstance(text, str):
                if not is_missing(vector[row : row + 1])[0]:
                    raise TypeError(say("naive_bayes.not_text", value=reprlib.repr(text), row=row))
                texts[row] = ""
        return texts

    def _read_one(self, x: Any) -> list[str]:
        texts = self._read([x] if isinstance(x, str) else x)
        if len(texts) != 1:
            raise ValueError(say("naive_bayes.one_case", count=len(texts)))
        return texts

    def _log_likelihood(self, cases: list[str]) -> Floats:
        words, ids, owners = self._tokenise(cases)
        ids = self._look_up(words)[ids]
        ids, owners = ids[ids >= 0], owners[ids >= 0]
        # Adding each distinct word once, times its count, keeps the digits of a very long text.
        size = len(self.vocabulary_)
        pairs, times = np.unique(owners.astype(np.int64) * size + ids, return_counts=True)
        owners, ids = (part.astype(np.intp) for part in np.divmod(pairs, size))
        sums = [np.bincount(owners, times * logs[ids], len(cases)) for logs in self.feature_log_prob_]
        return np.array(sums, dtype=float).T

    def _clues(self, case: list[str]) -> list[Clue]:
        return [
            Clue(word, times, self.feature_log_prob_[:, self.vocabulary_[word]], times=times)
            if word in self.vocabulary_
            else Clue(word, times, times=times)
            for word, times in Counter(self.words(case[0])).items()
        ]

    def _look_up(self, words: list[str]) -> Indices:
        return np.fromiter(map(self.vocabulary_.get, words, repeat(-1)), dtype=np.intp, count=len(words))

    def _tokenise(self, texts: list[str]) -> tuple[list[str], Indices, Indices]:
        """A list of words and, for every occurrence of a word, its position in that list and the index of its text.

        Splitting at spaces is many times quicker than a regular expression. So texts are first cut into
        chunks, such as "Hello,", and words are sought only once in each distinct chunk.
        """
        chunk_ids: dict[str, int] = defaultdict(count().__next__)
        chunks_per_text: list[int] = []

        def cut(text: str) -> list[str]:
            chunks = text.split()
            chunks_per_text.append(len(chunks))
            return chunks

        chunks = np.fromiter(map(chunk_ids.__getitem__, chain.from_iterable(map(cut, texts))), dtype=np.intp)
        found = re.findall(_WORD + "|\n", self._fold("\n".join([*chunk_ids, ""])))
        breaks = np.flatnonzero(np.fromiter(map("\n".__eq__, found), dtype=bool, count=len(found)))
        ends = (breaks - np.arange(len(breaks)))[chunks]  # Where each chunk's words end in the list.
        sizes = (np.diff(breaks, prepend=-1) - 1)[chunks]
        ids = np.repeat(ends - sizes.cumsum(), sizes) + np.arange(sizes.sum())
        owners = np.arange(len(texts)).repeat(chunks_per_text).repeat(sizes)
        return list(filter("\n".__ne__, found)), ids, owners
