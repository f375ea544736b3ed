"""Multinomial naive Bayes straight from strings."""

import re
import unicodedata
from collections import Counter, defaultdict
from itertools import chain, count, repeat
from typing import Any, NamedTuple

import numpy as np

from pycore.base.checks import Floats, non_negative, quote
from pycore.inference.naive_bayes.classifier import Classifier, ClassPrior, require_one_label_each
from pycore.inference.naive_bayes.counting import multinomial_log_probabilities
from pycore.inference.naive_bayes.explanation import Clue
from pycore.inference.naive_bayes.features import Indices, as_vector, count_pairs
from pycore.language import say
from pycore.tables.table import is_missing, without_accents

_WORD = r"\w\w+"
_END, _END_ID, _UNSEEN_ID = "\n", -2, -1
# For UTF-8 bytes: ASCII capitals become small, and ASCII punctuation becomes spaces.
_SIMPLER = re.sub(rb"[^\w\x80-\xff]", b" ", bytes(range(256)).lower())


class _Tokens(NamedTuple):
    """Splitting at spaces is many times quicker than a regular expression. So texts are first cut into chunks,
    nearly all of them single words, and the expression sees each distinct chunk only once.

    `words` has the words of each distinct chunk, then _END. `chunks` says which of those each chunk of the texts is.
    """

    words: list[str]
    chunks: Indices
    chunks_per_text: list[int]

    def occurrences(self, word_ids: dict[str, int]) -> tuple[Indices, Indices]:
        """For every occurrence of a known word: its id, and the index of its text."""
        ids = np.fromiter(map(word_ids.get, self.words, repeat(_UNSEEN_ID)), dtype=np.intp, count=len(self.words))
        ids = ids[ids != _UNSEEN_ID]
        ends = np.flatnonzero(ids == _END_ID)
        sizes = (np.diff(ends, prepend=-1) - 1)[self.chunks]
        positions = np.repeat(ends[self.chunks] - sizes.cumsum(), sizes) + np.arange(sizes.sum())
        return ids[positions], np.arange(len(self.chunks_per_text)).repeat(self.chunks_per_text).repeat(sizes)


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
        tokens = self._tokenise(texts)
        words = sorted(set(tokens.words) - {_END})
        if not words:
            raise ValueError(say("naive_bayes.no_words"))
        self.vocabulary_ = dict(zip(words, count()))
        self._ids = self.vocabulary_ | {_END: _END_ID}
        ids, owners = tokens.occurrences(self._ids)
        self.feature_count_ = count_pairs(labels[owners], ids, len(self.classes_), len(self.vocabulary_))
        self.feature_log_prob_ = multinomial_log_probabilities(self.feature_count_, self.alpha, self.classes_)

    def _read(self, X: Any) -> list[str]:
        if isinstance(X, str):
            raise TypeError(say("naive_bayes.one_text", value=quote(X)))
        vector = as_vector(X, "X")
        texts: list[str] = vector.tolist()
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
        ids, owners = self._tokenise(cases).occurrences(self._ids)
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

    def _tokenise(self, texts: list[str]) -> _Tokens:
        chunk_ids: dict[bytes, int] = defaultdict(count().__next__)
        chunks_per_text: list[int] = []

        def cut(text: str) -> list[bytes]:
            chunks = text.encode(errors="surrogatepass").translate(_SIMPLER).split()
            chunks_per_text.append(len(chunks))
            return chunks

        chunks = np.fromiter(map(chunk_ids.__getitem__, chain.from_iterable(map(cut, texts))), dtype=np.intp)
        distinct = _END.encode().join([*chunk_ids, b""]).decode(errors="surrogatepass")
        return _Tokens(re.findall(f"{_WORD}|{_END}", self._fold(distinct)), chunks, chunks_per_text)
