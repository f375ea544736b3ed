"""Columns of numbers, written the Brazilian way (1.234,5) or the English way (1,234.5)."""

import re
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from pycore.language import say
from pycore.tables.reading.cells import CURRENCY, MISSING, UNIT, Column, kind_of

THOUSANDS = {".": ",", ",": "."}
NUMBER = {
    mark: rf"[-+]?(?:[0-9]+(?:[{mark}][0-9]*|)|[{mark}][0-9]+)(?:[eE][-+]?[0-9]{{1,3}}|)"
    rf"|[-+]?[1-9][0-9]{{0,2}}(?:[{thousands} ][0-9]{{3}})+(?:[{mark}][0-9]*)?|[-+]?(?i:inf|infinity)"
    for mark, thousands in THOUSANDS.items()
}
_MOST_TYPOS = 5
_PLAIN_SIGNS = {ord("０") + digit: str(digit) for digit in range(10)} | str.maketrans("−–．，－\u2009", "--.,- ")


@dataclass(frozen=True)
class Numbers:
    """A column without its units and markers. `marks` holds each decimal mark under which all of it is numbers."""

    column: Column
    marks: str
    unit: str = ""
    markers: tuple[str, ...] = ()

    def floats(self, mark: str) -> NDArray[np.float64]:
        text = self.column.text.replace(THOUSANDS[mark], "").replace(" ", "").replace(mark, ".")
        text = text.replace("\0\0", "\0nan\0").replace("\0\0", "\0nan\0")  # Twice, as neighbours share a NUL.
        if self.unit == "%":  # Moving the point in the text makes 12.3% exactly the float 0.123.
            text = re.sub(r"([\d.])(?:[eE]([-+]?\d+))?(?=\0)", lambda end: f"{end[1]}e{int(end[2] or 0) - 2}", text)
        return np.fromstring(text.replace("\0", " "), sep=" ")

    def values(self, mark: str) -> NDArray[np.float64 | np.int64] | None:
        """Integers where all are written as such, or None where floats would lose digits, as of a long id."""
        values, text = self.floats(mark), self.column.text
        is_whole = not any(sign in text for sign in (mark, "e", "E", "i", "I"))
        if (is_whole and (np.abs(values) >= 1e15).any()) or (np.isinf(values).any() and "inf" not in text.lower()):
            return None
        return values.astype(np.int64) if is_whole and self.unit != "%" and "\0\0" not in text else values


def as_numbers(column: Column) -> Numbers | None:
    """None for a column that is plainly not numbers; no `marks` for one that only mostly is."""
    if marks := _marks(column):
        return Numbers(column, marks)
    sample = column.sample()
    if 2 * sum(kind_of(cell) == "number" for cell in sample) < max(len(sample), 1):
        return None
    markers = tuple(dict.fromkeys(column.matching(MISSING)))
    column, unit = column.replacing(MISSING, "") if markers else column, ""
    if not (marks := _marks(column)):
        column, unit = _without_unit(replace(column, text=column.text.translate(_PLAIN_SIGNS)))
        column = column.replacing(r"\(([\d.,]+)\)|([\d.,]+)-", r"-\1\2")  # Negatives as accountants write them.
        marks = _marks(column)
    return Numbers(column, marks, unit, markers)


def _marks(column: Column) -> str:
    if "." not in column.text and "," not in column.text:
        return ".," if column.first_unlike(NUMBER["."]) is None else ""
    return "".join(mark for mark, pattern in NUMBER.items() if column.first_unlike(pattern) is None)


def _without_unit(column: Column) -> tuple[Column, str]:
    """A currency may be left off some cells. Any other unit must be on all: 50 beside 20% could mean two things."""
    if currency := re.search(CURRENCY, column.text):
        column = column.replacing(rf"{re.escape(currency[0])} *-", "0")  # The accounting format's zero.
        return replace(column, text=re.sub(rf" ?{re.escape(currency[0])} *", "", column.text)), currency[0]
    unit = re.search(rf"\d ?({UNIT})\0", column.text)
    if unit and column.first_unlike(rf"[^\0]*{re.escape(unit[1])}|0") is None:
        return replace(column, text=re.sub(rf" ?{re.escape(unit[1])}\0", "\0", column.text)), unit[1]
    return column, ""


def explain_mixture(original: Column, numbers: Numbers, decimal: str | None) -> str:
    """A few odd cells among numbers are an error. Many make a column of text, and this returns its note."""
    column = numbers.column
    either = f"{NUMBER['.']}|{NUMBER[',']}"
    row = column.first_unlike(either)
    if row is None:
        unfit = {
            mark: original.describe(at) for mark in NUMBER if (at := column.first_unlike(NUMBER[mark])) is not None
        }
        if decimal and len(unfit) == 1:
            raise ValueError(say("reading.wrong_decimal", decimal=decimal, **unfit[decimal]))
        other = unfit[","]
        raise ValueError(say("reading.two_decimals", other=other["value"], other_line=other["line"], **unfit["."]))
    odd = [text for text in column.replacing(either, "").cells() if text]
    if len(set(odd)) <= _MOST_TYPOS and 2 * len(odd) <= sum(map(bool, column.cells())):
        raise ValueError(say("reading.not_a_number", **original.describe(row)))
    if re.fullmatch(rf"(?:{either}) ?{UNIT}", odd[0]) and (bare := column.matching(either)):
        other = original.describe(column.cells().index(bare[0]))
        return say("reading.mixed_units", other=other["value"], other_line=other["line"], **original.describe(row))
    return say("reading.left_as_text", **original.describe(row))
