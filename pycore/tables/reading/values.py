"""Giving each column its type. What one column leaves open, the file's other columns may settle."""

import re
from collections import defaultdict
from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.language import say
from pycore.tables.columns import is_missing
from pycore.tables.reading.cells import MISSING, Column, listed, quoted
from pycore.tables.reading.dates import DATE_CELL, SHORT_DATE, Dates, as_dates
from pycore.tables.reading.labels import respellings
from pycore.tables.reading.numbers import Numbers, as_numbers, explain_mixture

_TRUE, _FALSE = "(?i:true|verdadeiro)", "(?i:false|falso)"
_MISSING_TEXT = "NA|N/A|#N/A|#N/D|NaN|NULL|<NA>"
_SENTINEL = -9999


class Converter:
    """Turns columns of text into arrays, and keeps notes of whatever was not plain."""

    def __init__(self, decimal: str | None, dayfirst: bool | None, *, sentinel: bool, dash: bool, borrow: bool) -> None:
        self.decimal, self.dayfirst = decimal, dayfirst
        self.sentinel_is_real, self.dash_is_zero, self.may_borrow_mark = sentinel, dash, borrow
        self.notes: list[str] = []
        self._markers: dict[str, None] = {}
        self._noted: dict[str, list[str]] = defaultdict(list)  # The columns that each note is about.

    def convert(self, columns: list[Column], verbatim: Collection[str]) -> dict[str, NDArray[Any]]:
        found = [None if column.name in verbatim else self._recognise(column) for column in columns]
        marks = {kind.marks for kind in found if isinstance(kind, Numbers) and len(kind.marks) == 1}
        orders = {min(kind.readings) for kind in found if isinstance(kind, Dates) and len(kind.readings) == 1}
        arrays = {}
        for column, kind in zip(columns, found, strict=True):
            if isinstance(kind, Numbers):
                arrays[column.name] = self._numbers(column, kind, marks)
            elif isinstance(kind, Dates):
                arrays[column.name] = self._dates(column, kind, orders)
            else:
                arrays[column.name] = _texts(column) if column.name in verbatim else self._labels(column)
        for name, values in arrays.items():
            if np.equal(values, np.array(None)).any() if values.dtype == object else is_missing(values).any():
                self._noted["gaps"].append(name)
        if self._markers:
            self.notes.append(say("reading.markers", markers=listed(list(map(quoted, self._markers)))))
        for key, names in self._noted.items():
            self.notes.append(say(f"reading.{key}", columns=listed(list(map(quoted, names)), 3), first=repr(names[0])))
        return arrays

    def _recognise(self, column: Column) -> Numbers | Dates | None:
        if dates := as_dates(column):
            return dates
        if re.search(r"\x000[0-9]", column.text):
            if column.first_unlike(rf"[0-9.,]+|{MISSING}") is None:
                self._noted["codes"].append(column.name)
            return None
        if _holds_codes(column):
            self._noted["like_codes"].append(column.name)
            return None
        numbers = as_numbers(column)
        has_dashes = "-" in numbers.markers if numbers else "\0-\0" in column.text and not column.sample()
        if self.dash_is_zero and has_dashes:
            self._noted["dash"].append(column.name)
            return as_numbers(column.replacing("-", "0"))
        return numbers

    def _numbers(self, column: Column, numbers: Numbers, marks_elsewhere: set[str]) -> NDArray[Any]:
        if not numbers.marks or (self.decimal and self.decimal not in numbers.marks):
            self.notes.append(explain_mixture(column, numbers, self.decimal))
            return self._labels(column)
        mark = self.decimal or numbers.marks[0]
        if len(numbers.marks) == 2 and not self.decimal and any(sign in numbers.column.text for sign in ".,"):
            if len(marks_elsewhere) != 1 or not self.may_borrow_mark:
                row = numbers.column.first_unlike(r"[^.,\0]*") or 0
                raise ValueError(say("reading.doubtful_number", **column.describe(row)))
            [mark] = marks_elsewhere
            self._noted["borrowed_point" if mark == "." else "borrowed_comma"].append(column.name)
        values = numbers.values(mark)
        if values is None:
            self._noted["long_numbers"].append(column.name)
            return self._labels(column)
        if "-" in numbers.markers:
            raise ValueError(say("reading.doubtful_dash", **column.describe(column.cells().index("-"))))
        self._markers.update(dict.fromkeys(numbers.markers))
        if "(" in column.text:
            self._noted["negatives"].append(column.name)
        if numbers.unit == "%":
            self._noted["percent"].append(column.name)
        elif numbers.unit:
            self.notes.append(say("reading.unit", column=repr(column.name), unit=numbers.unit))
        if not self.sentinel_is_real and (is_sentinel := values == _SENTINEL).any():
            raise ValueError(say("reading.sentinel", **column.describe(int(is_sentinel.argmax()))))
        return values

    def _dates(self, column: Column, dates: Dates, orders_elsewhere: set[bool]) -> NDArray[Any]:
        orders = [order for order in dates.readings if self.dayfirst in (None, order)]
        if not orders:
            return self._labels(column)
        if doubtful := [
            text for text, day in dates.readings[orders[0]].items() if day != dates.readings[orders[-1]][text]
        ]:
            if len(orders_elsewhere) != 1:
                row = next(row for row, cell in enumerate(column.cells()) if cell.startswith(doubtful[0]))
                raise ValueError(say("reading.doubtful_date", **column.describe(row)))
            orders = list(orders_elsewhere)
        standard = dates.standard(orders[0])
        if standard is not dates.column:
            self._noted["dates"].append(column.name)
        return _texts(standard)

    def _labels(self, column: Column) -> NDArray[Any]:
        """Text, or True and False. Among two-letter codes, NA is Namibia or North America."""
        markers = column.matching(_MISSING_TEXT)
        if markers and (column.first_unlike("[A-Z]{2}") is not None or column.first_unlike("NA") is None):
            self._markers.update(dict.fromkeys(markers))
            column = column.replacing(_MISSING_TEXT, "")
        if not column.text.strip("\0"):
            return np.full(len(column.lines), np.nan)
        if column.first_unlike(f"{_TRUE}|{_FALSE}") is None:
            answers = [cell[0] in "tTvV" if cell else None for cell in column.cells()]
            return np.array(answers, dtype=object if None in answers else bool)
        if re.match(rf"\0+(?:{DATE_CELL}|{SHORT_DATE})\0", column.text):
            self._noted["unread_dates"].append(column.name)
        return _texts(column, self.notes)


def _holds_codes(column: Column) -> bool:
    """A class 3E1 or an area code (11) is a number only beside cells that leave no doubt, such as 2.5E3 or 12."""
    if column.first_unlike(rf"\d+[eE]\d+|\d+|{MISSING}") is None:
        return bool(re.search(r"E\d|e(?<!\x001e)\d", column.text))  # A power of ten, 1e6, is a number.
    return column.first_unlike(rf"\(\d+\)|\d+-|{MISSING}") is None


def _texts(column: Column, notes: list[str] | None = None) -> NDArray[Any]:
    """Given `notes` to say so in, it spells each category in one way."""
    cells = column.cells()
    shared: dict[str, str | None] = {"": None}  # A label that repeats is stored once.
    texts = np.fromiter(map(shared.setdefault, cells, cells), dtype=object, count=len(cells))
    if notes is None or not (spellings := respellings(shared, cells)):
        return texts
    changes = listed([f"{quoted(label)} → {quoted(usual)}" for label, usual in spellings.items()])
    notes.append(say("reading.respelt", column=repr(column.name), changes=changes))
    return np.fromiter(map((shared | spellings).get, cells), dtype=object, count=len(cells))
