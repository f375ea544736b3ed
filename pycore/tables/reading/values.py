"""Giving each column its type. What one column leaves open, the file's other columns may settle."""

import re
from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.language import say
from pycore.tables.reading.cells import MISSING, Column, listed, quoted
from pycore.tables.reading.dates import DATE_CELL, SHORT_DATE, Dates, as_dates
from pycore.tables.reading.numbers import Numbers, as_numbers, explain_mixture
from pycore.tables.table import is_missing

_TRUE, _FALSE = "(?i:true|verdadeiro)", "(?i:false|falso)"
_MISSING_TEXT = "NA|N/A|#N/A|#N/D|NaN|NULL|<NA>"
_SENTINEL = -9999


class Converter:
    """Turns columns of text into arrays, and keeps notes of whatever was not plain."""

    def __init__(self, decimal: str | None, dayfirst: bool | None, sentinel_is_real: bool, dash_is_zero: bool) -> None:
        self.decimal, self.dayfirst, self.sentinel_is_real = decimal, dayfirst, sentinel_is_real
        self.dash_is_zero = dash_is_zero
        self.notes: list[str] = []
        self._markers: dict[str, None] = {}
        self._columns_by_note: dict[str, list[str]] = {}

    def convert(self, columns: list[Column], verbatim: Collection[str]) -> dict[str, NDArray[Any]]:
        found = [None if column.name in verbatim else self._recognise(column) for column in columns]
        marks = {kind.marks for kind in found if isinstance(kind, Numbers) and len(kind.marks) == 1}
        orders = {
            order for kind in found if isinstance(kind, Dates) and len(kind.readings) == 1 for order in kind.readings
        }
        arrays = {}
        for column, kind in zip(columns, found, strict=True):
            if column.name in verbatim:
                arrays[column.name] = _texts(column)
            elif isinstance(kind, Numbers):
                arrays[column.name] = self._numbers(column, kind, marks)
            elif isinstance(kind, Dates):
                arrays[column.name] = self._dates(column, kind, orders)
            else:
                arrays[column.name] = self._labels(column)
        for name, values in arrays.items():
            if np.equal(values, np.array(None)).any() if values.dtype == object else is_missing(values).any():
                self._note("gaps", name)
        if self._markers:
            self.notes.append(say("reading.markers", markers=listed(list(map(quoted, self._markers)))))
        for key, names in self._columns_by_note.items():
            self.notes.append(say(f"reading.{key}", columns=listed(list(map(quoted, names)), 3), first=repr(names[0])))
        return arrays

    def _note(self, key: str, name: str) -> None:
        self._columns_by_note.setdefault(key, []).append(name)

    def _recognise(self, column: Column) -> Numbers | Dates | None:
        if dates := as_dates(column):
            return dates
        if re.search(r"\x000[0-9]", column.text):
            if column.first_unlike(rf"[0-9.,]+|{MISSING}") is None:
                self._note("codes", column.name)
            return None
        numbers = as_numbers(column)
        has_dashes = "-" in numbers.markers if numbers else "\0-\0" in column.text and not column.sample()
        if self.dash_is_zero and has_dashes:
            self._note("dash", column.name)
            return as_numbers(column.replacing("-", "0"))
        return numbers

    def _numbers(self, column: Column, numbers: Numbers, marks_elsewhere: set[str]) -> NDArray[Any]:
        if not numbers.marks or (self.decimal and self.decimal not in numbers.marks):
            self.notes.append(explain_mixture(column, numbers, self.decimal))
            return self._labels(column)
        mark = self.decimal or numbers.marks[0]
        if numbers.is_ambiguous and not self.decimal:
            if len(marks_elsewhere) != 1:
                row = numbers.column.row_at(numbers.column.first_unlike(r"[^.,\0]*") or 1)
                raise ValueError(say("reading.doubtful_number", **column.describe(row)))
            [mark] = marks_elsewhere
            self._note("borrowed_point" if mark == "." else "borrowed_comma", column.name)
        values = numbers.values(mark)
        if values is None:
            self._note("long_numbers", column.name)
            return self._labels(column)
        if "-" in numbers.markers:
            raise ValueError(say("reading.doubtful_dash", **column.describe(column.cells().index("-"))))
        self._markers.update(dict.fromkeys(numbers.markers))
        if numbers.unit == "%":
            self._note("percent", column.name)
        elif numbers.unit:
            self.notes.append(say("reading.unit", column=repr(column.name), unit=numbers.unit))
        if not self.sentinel_is_real and (is_sentinel := values == _SENTINEL).any():
            raise ValueError(say("reading.sentinel", **column.describe(int(is_sentinel.argmax()))))
        return values

    def _dates(self, column: Column, dates: Dates, orders_elsewhere: set[bool]) -> NDArray[Any]:
        orders = [order for order in dates.readings if self.dayfirst in (None, order)]
        if not orders:
            return self._labels(column)
        if len(orders) == 2 and dates.doubtful:
            if len(orders_elsewhere) != 1:
                row = column.row_at(column.text.index("\0" + dates.doubtful) + 1)
                raise ValueError(say("reading.doubtful_date", **column.describe(row)))
            orders = list(orders_elsewhere)
        standard = dates.standard(orders[0])
        if standard is not dates.column:
            self._note("dates", column.name)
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
            self._note("unread_dates", column.name)
        return _texts(column)


def _texts(column: Column) -> NDArray[Any]:
    cells = column.cells()
    shared: dict[str, str | None] = {"": None}  # A label that repeats is stored once.
    return np.fromiter(map(shared.setdefault, cells, cells), dtype=object, count=len(cells))
