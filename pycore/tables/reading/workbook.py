"""A sheet of an .xlsx workbook as tab-separated text, with one line for each of its rows."""

import contextlib
import csv
import datetime
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from typing import Any

from pycore.language import say
from pycore.tables.columns import plain_text
from pycore.tables.reading.cells import UNIT_CELL

_DOUBTFUL = re.compile(r"^\s*[-+]?[1-9]\d{0,2}[.,]\d{3}\s*$")
_XML_PER_BYTE = 5  # A sheet's XML is at least this much larger than its text.


def sheet_text(content: bytes, sheet: str | int | None, decimal: str | None, most_bytes: int) -> str:
    """Formulas give the values that they had when last saved."""
    with _damage_reported():
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
    _check_size(unpacked // _XML_PER_BYTE, most_bytes)
    from openpyxl.reader.excel import ExcelReader  # Only now: it is slow to import, and the site has to fetch it.

    # It warns of each style or extension that it would lose on saving, which never happens here.
    with warnings.catch_warnings(action="ignore"):
        with _damage_reported():
            reader = ExcelReader(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
            reader.read()
            book = reader.wb
            filled = [page for page in book.worksheets if page.sheet_state == "visible" and any(_rows(page))]
        page = _choose(sheet, book.worksheets, filled)
        with _damage_reported():
            values = list(_rows(page))
            parts = {each.name: link.target for each, link in reader.parser.find_sheets()}
            merged = _merged_downwards(reader.archive.read(parts[page.title]))
    if decimal is None:
        _refuse_doubtful_text(values)
    rows = [[_spell(value, decimal or ".") for value in row] for row in values]
    width = max(map(len, rows), default=0)
    _check_size(cells := width * sum(map(bool, rows)), most_bytes)
    rows = [row and row + [""] * (width - len(row)) for row in rows]
    _fill(rows, merged)
    _check_size(cells + sum(len(cell) for row in rows for cell in row), most_bytes)
    text = io.StringIO()
    csv.writer(text, "excel-tab").writerows(rows)
    return text.getvalue()


def _merged_downwards(xml: bytes) -> list[tuple[int, int, int]]:
    """The column, first row and last row of each such range, from 0. Read-only sheets do not list them."""
    from openpyxl.utils import range_boundaries

    ranges = re.findall(rb"""mergeCell ref=["']([A-Z]+\d+:[A-Z]+\d+)""", xml)
    corners = (range_boundaries(each.decode()) for each in ranges)
    return [(left - 1, top - 1, bottom - 1) for left, top, right, bottom in corners if bottom > top and left == right]


def _fill(rows: list[list[str]], merged: list[tuple[int, int, int]]) -> None:
    """A cell that is merged down belongs to each of its rows. Most of a row merged is one case, on taller lines."""
    alike = Counter((first, last) for _, first, last in merged)
    top = min(alike, default=None)
    for column, first, last in merged:
        above, below = rows[first] if first < len(rows) else [], list(filter(None, rows[first + 1 : last + 1]))
        is_header = (first, last) == top and last == first + 1 and bool(below) and _holds_units(below[0])
        if column < len(above) and not is_header and alike[first, last] < max(3, len(above) - 1):
            for row in below:
                row[column] = above[column]


def _holds_units(row: list[str]) -> bool:
    return all(re.fullmatch(f"|{UNIT_CELL}", cell) for cell in row)


@contextlib.contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except (ImportError, MemoryError):
        raise
    except Exception as error:  # A damaged file fails in any of a dozen ways, from zlib's to XML's.
        raise ValueError(say("reading.workbook")) from error


def _check_size(size: int, most_bytes: int) -> None:
    if size > most_bytes:
        raise ValueError(say("reading.too_large", limit=most_bytes // 2**20))


def _choose(sheet: str | int | None, pages: list[Any], filled: list[Any]) -> Any:
    if sheet is None:
        chosen = filled or pages[:1]
    elif isinstance(sheet, str):
        chosen = [page for page in pages if page.title == sheet]
        chosen = chosen or [page for page in pages if plain_text(page.title) == plain_text(sheet)]
    else:
        chosen = [page for number, page in enumerate(pages, 1) if number == sheet]
    if len(chosen) != 1:
        names = [page.title for page in (filled if sheet is None else pages)]
        key = "reading.which_sheet" if sheet is None else "reading.no_sheet"
        raise ValueError(say(key, sheet=repr(sheet), names=names, first=repr(names[0] if names else "")))
    return chosen[0]


def _rows(page: Any) -> Iterator[tuple[Any, ...]]:
    """Every row from the first, without its trailing empty cells."""
    page.reset_dimensions()  # Some programs record a wrong size, which would cut the table short.
    for row in page.iter_rows(values_only=True):
        end = len(row)
        while end and row[end - 1] is None:
            end -= 1
        yield row[:end]


def _refuse_doubtful_text(rows: list[tuple[Any, ...]]) -> None:
    """The true numbers of a column say nothing about the mark in one that was typed as text."""
    with_numbers = {at for row in rows for at, value in enumerate(row) if isinstance(value, float)}
    for line, row in enumerate(rows, 1):
        for at in with_numbers:
            if at < len(row) and isinstance(row[at], str) and _DOUBTFUL.search(row[at]):
                raise ValueError(say("reading.doubtful_number", column=at + 1, value=repr(row[at]), line=line))


def _spell(value: object, decimal: str) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        # A fourth decimal shows that 1.234 has no mark of thousands.
        return (text + "0" if text[-4:-3] == "." and "e" not in text else text).replace(".", decimal)
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else " ".join(str(value).splitlines())
