"""Finds the words of many texts quickly.

Splitting at spaces is many times quicker than a regular expression. So texts are first cut into chunks, nearly all
of them single words, and only the distinct chunks are looked at closely.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import chain, count, repeat
from typing import NamedTuple

import numpy as np

from pycore.inference.naive_bayes.features import Indices

# For UTF-8 bytes: ASCII capitals become small, and ASCII punctuation becomes spaces.
_SIMPLER = re.sub(rb"[^\w\x80-\xff]", b" ", bytes(range(256)).lower())
_END_OF_TEXT = b"\xff"  # UTF-8 never holds it.
_TEXTS_AT_ONCE = 500


class Tokens(NamedTuple):
    """`pieces` are the runs of letters and digits in the distinct chunks, and `sizes` says how many each chunk has.

    `chunks` says which distinct chunk each chunk of the texts is, and `owners` which text it is in.
    """

    pieces: list[str]
    sizes: Indices
    chunks: Indices
    owners: Indices

    def occurrences(self, vocabulary: dict[str, int]) -> tuple[Indices, Indices]:
        """For every occurrence of a known word: its number in the vocabulary, and the index of its text."""
        ids = np.fromiter(map(vocabulary.get, self.pieces, repeat(-1)), dtype=np.intp, count=len(self.pieces))
        sizes = self.sizes[self.chunks]
        shifts = self.sizes.cumsum()[self.chunks] - sizes.cumsum()
        ids = ids[shifts.repeat(sizes) + np.arange(sizes.sum(), dtype=np.intp)]
        return ids[ids >= 0], self.owners.repeat(sizes)[ids >= 0]


def tokenise(texts: list[str], fold: Callable[[str], str]) -> Tokens:
    """`fold` gives a text the spelling in which its words are compared."""
    numbers: dict[bytes, int] = defaultdict(count().__next__, {_END_OF_TEXT: -1})
    chunks = np.fromiter(map(numbers.__getitem__, chain.from_iterable(_chunks(texts))), dtype=np.intp)
    del numbers[_END_OF_TEXT]
    ends = chunks < 0

    # A line for each distinct chunk, with spaces in place of whatever else parts words, such as dashes and emoji.
    lines = re.sub(r"[^\w\n]", " ", fold(b"\n".join([*numbers, b""]).decode(errors="surrogatepass")))
    letters = np.frombuffer(lines.encode(), dtype=np.uint8)
    last_pieces = np.flatnonzero(letters[letters <= ord(" ")] == ord("\n"))
    sizes = np.diff(last_pieces, prepend=-1).astype(np.intp)
    return Tokens(lines.replace("\n", " ").split(" "), sizes, chunks[~ends], ends.cumsum(dtype=np.intp)[~ends])


def _chunks(texts: list[str]) -> Iterator[list[bytes]]:
    for start in range(0, len(texts), _TEXTS_AT_ONCE):
        encoded = [text.encode("utf-8", "surrogatepass") for text in texts[start : start + _TEXTS_AT_ONCE]]
        yield (b" %b " % _END_OF_TEXT).join([*encoded, b""]).translate(_SIMPLER).split()
