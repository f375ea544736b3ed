"""One column: its type, its missing values, its name and its order."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.base.checks import LARGEST_COUNT, is_absent, listed, quote
from pycore.language import say

_MOST_NAMED = 40


def as_column(values: Any, name: str) -> NDArray[Any]:
    """Numbers and booleans get numpy's own types. Anything else is kept as it is."""
    if isinstance(values, str | bytes | Mapping | set | frozenset) or not isinstance(values, Iterable):
        raise TypeError(say("table.not_a_column", name=repr(name), value=quote(values)))
    if getattr(values, "ndim", 1) != 1:
        raise TypeError(say("table.not_a_column", name=repr(name), value=quote(values)))
    if not isinstance(values, np.ndarray):
        values = np.fromiter(listed(values, name), dtype=object)
    column = masked_as_none(values)
    if column.dtype != object:
        return column
    if len(column) and all(isinstance(value, bool | np.bool_) for value in column):
        return column.astype(bool)
    if len(column) and all(_is_whole(value, 2**63) for value in column):
        return column.astype(np.int64)
    if all(
        isinstance(value, float | np.floating) or _is_whole(value, LARGEST_COUNT) or _is_blank(value)
        for value in column
    ):
        return np.array([np.nan if _is_blank(value) else value for value in column], dtype=float)
    # Objects keep what numpy would coerce: tuples as hypotheses, fractions, numbers beside text.
    return column


def _is_whole(value: Any, limit: int) -> bool:
    return isinstance(value, int | np.integer) and not isinstance(value, bool) and abs(int(value)) < limit


def _is_blank(value: object) -> bool:
    return value is None or type(value).__name__ == "NAType"


def masked_as_none(values: Any) -> NDArray[Any]:
    """A plain array, with None where a masked array hides a value."""
    if hasattr(values, "filled"):  # Asking numpy.ma would import it, which is slow.
        return np.where(values.mask, np.array(None), np.asarray(values))
    return np.asarray(values)


def is_missing(values: NDArray[Any]) -> NDArray[np.bool_]:
    """Where a column holds None, NaN or pandas' NA."""
    if values.dtype != object:
        return np.asarray(values != values)
    return np.fromiter(map(is_absent, values), dtype=bool, count=len(values))


def with_none(values: NDArray[Any]) -> list[Any]:
    """The values as a list in which every missing one is None, so that they all compare equal."""
    plain: list[Any] = np.where(is_missing(values), np.array(None), values.astype(object)).tolist()
    return plain


def ranks(values: NDArray[Any], name: str, descending: bool = False) -> NDArray[np.intp]:
    """Each value's place among the distinct ones. Text goes as in a dictionary, and missing values go last."""
    plain = with_none(values)
    try:
        distinct = sorted(set(plain) - {None}, key=lambda it: (plain_text(it), it) if isinstance(it, str) else it)
    except TypeError:
        raise TypeError(say("table.no_order", name=repr(name))) from None
    place = {value: index for index, value in enumerate([*(distinct[::-1] if descending else distinct), None])}
    return np.fromiter(map(place.__getitem__, plain), dtype=np.intp, count=len(plain))


def find_column(wanted: str, names: Collection[str]) -> str:
    """Letter case and accents are forgiven where only one column can be meant."""
    if wanted in names:
        return wanted
    plain = plain_text(wanted)
    same = [name for name in names if plain_text(name) == plain]
    if len(same) == 1:
        return same[0]
    from difflib import get_close_matches

    close = [name for name in names if plain in plain_text(name)] or get_close_matches(wanted, names)
    if close:
        raise KeyError(Unquoted(say("table.close_column", name=repr(wanted), close=", ".join(map(repr, close[:3])))))
    raise KeyError(Unquoted(say("table.no_column", name=repr(wanted), columns=list(names)[:_MOST_NAMED])))


class Unquoted(str):
    """KeyError prints the repr of its message, which would put a sentence in quotes."""

    def __repr__(self) -> str:
        return str(self)


def plain_text(text: str) -> str:
    """Without capitals, accents or extra spaces."""
    return without_accents(" ".join(text.casefold().split()))


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
