"""The public call, and its options."""

from __future__ import annotations

import re
from collections.abc import Iterable
from numbers import Integral
from typing import TYPE_CHECKING, Literal

from pycore.base.checks import quote
from pycore.language import say
from pycore.tables.columns import find_column
from pycore.tables.table import Table

if TYPE_CHECKING:
    from pycore.tables.reading.source import Source

# Agencies whose tables write a dash for zero, as their titles and sources name them.
_DASH_IS_ZERO = r"(?i)\b(?:IBGE|SIDRA|DATASUS|TabNet|Sinan|SINASC|Minist[eé]rio da Sa[uú]de|MS/SVSA?|SI[HA]/SUS)\b"
Cells = str | float | Iterable[str | float]


def read_table(
    source: Source,
    *,
    sheet: str | int | None = None,
    sep: str | None = None,
    decimal: Literal[".", ","] | None = None,
    header: int | Literal[False] | None = None,
    last_line: int | None = None,
    totals: Literal["skip", "keep"] | None = None,
    text: bool | Cells = (),
    missing: Cells | None = None,
    zero: Cells = (),
    fill_down: str | Iterable[str] | None = None,
    dayfirst: bool | None = None,
    quotes: bool = True,
) -> Table:
    """Read a CSV, TSV or .xlsx file, by its name or web address. The table's `notes` say what was skipped.

    The options are seldom needed: where a file is ambiguous, the error names the one that settles it.
    `header` and `last_line` are line numbers, from 1; `header=False` means that the columns have no names.
    `text` names columns to leave as written. `missing` and `zero` list cells that mean no value, and 0.
    `fill_down` names columns in which an empty cell means the same as the one above.
    `sheet` is the name of a workbook's sheet, or its number, from 1.

    >>> from io import StringIO
    >>> table = read_table(StringIO("Chuva em 2025\\nMês;mm\\nJan;1.204,5\\nFev;98\\nTotal;1.302,5"))
    >>> table["mm"].tolist()
    [1204.5, 98.0]
    """
    # Not at the top: `from pycore import *` should be quick.
    from pycore.tables.reading.aggregates import without_aggregate
    from pycore.tables.reading.labels import filled_down
    from pycore.tables.reading.layout import read_columns
    from pycore.tables.reading.records import Records
    from pycore.tables.reading.source import read_text
    from pycore.tables.reading.totals import without_totals
    from pycore.tables.reading.values import Converter

    _require("sep", sep, sep is None or bool(re.fullmatch(r'[^"\r\n\d]', str(sep))), "';', ',', '\\t', ' '")
    _require("decimal", decimal, decimal in (None, ".", ","), "',', '.'")
    _require("header", header, header is None or header is False or _is_line(header), "False, 1, 2, 3…")
    _require("last_line", last_line, last_line is None or _is_line(last_line), "2, 3, 4…")
    _require("totals", totals, totals in (None, "skip", "keep"), "'skip', 'keep'")
    _require("dayfirst", dayfirst, dayfirst in (None, True, False), "True, False")

    notes: list[str] = []
    content, is_book = read_text(source, sheet, decimal)
    records = Records(content, int(header or 1), last_line, "\t" if is_book else sep, decimal, quotes or is_book)
    columns = read_columns(records, header, last_line is None, notes)
    notes += records.notes()
    dash_is_zero = bool(re.search(_DASH_IS_ZERO, records.margins(columns[0].lines[0], columns[0].lines[-1])))
    del content, records  # The file's text is no longer needed, and may be large.
    for cells, meaning in (() if missing is None else missing, ""), (zero, "0"):
        if pattern := "|".join(map(_spellings, _as_list(cells))):
            columns = [column.replacing(pattern, meaning) for column in columns]
    columns = without_totals(columns, totals, notes)
    columns = filled_down(columns, None if fill_down is None else map(str, _as_list(fill_down)))
    names = [column.name for column in columns]
    verbatim = names if text is True else [find_column(str(name), names) for name in _as_list(text or ())]
    no_markers = missing is not None and not _as_list(missing)
    # We spelt a workbook's numbers ourselves, so they say nothing of how its texts write theirs.
    converter = Converter(decimal, dayfirst, sentinel=no_markers, dash=dash_is_zero, borrow=not is_book)
    arrays = without_aggregate(converter.convert(columns, set(verbatim)), columns[0].lines, totals, notes)
    return Table(arrays, notes=notes + converter.notes, digits=15)


def _require(name: str, value: object, is_valid: bool, choices: str) -> None:
    if not is_valid:
        raise ValueError(say("reading.bad_option", name=name, value=quote(value), choices=choices))


def _is_line(value: object) -> bool:
    return isinstance(value, Integral) and 1 <= int(value) < 2**31


def _as_list(cells: Cells) -> list[str | float]:
    return list(cells) if isinstance(cells, Iterable) and not isinstance(cells, str) else [cells]


def _spellings(cell: str | float) -> str:
    """A pattern for a text as it is, or for a number with either decimal mark and any zeros after it."""
    if isinstance(cell, str):
        return re.escape(cell.strip())
    whole, _, fraction = str(cell).partition(".")
    return f"{re.escape(whole)}[.,]{fraction}0*" if fraction.strip("0") else f"{re.escape(whole)}(?:[.,]0{{1,2}})?"
