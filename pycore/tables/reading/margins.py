"""Telling a table from what comes before its rows: titles above, and a row of units."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from pycore.language import say
from pycore.tables.reading.cells import UNIT_CELL, Kind, kind_of, quoted
from pycore.tables.reading.records import Record

_MOST_DETAIL_LINES = 30
_YEAR = r"(?:19|20)\d\d"


def filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in map(str.strip, cells) if cell]


def cell_at(cells: Sequence[str], index: int) -> str:
    return cells[index].strip() if index < len(cells) else ""


def _is_name(cell: str) -> bool:
    return kind_of(cell) == "text" or cell in ("x", "X")  # Among numbers, an x marks a withheld figure.


def value_columns(records: Sequence[Record], width: int) -> dict[int, Kind]:
    """The columns that mostly hold numbers or dates."""
    rows = [cells for _, cells, _ in records if 2 * len(cells) > width and len(filled(cells)) >= min(2, width)][:60]
    columns = {}
    for index in range(min(width, 200)):
        kinds = Counter(kind_of(cell_at(cells, index)) for cells in rows)
        kind: Kind = "date" if kinds["date"] > kinds["number"] else "number"
        if kinds[kind] >= max(kinds["text"], 1):
            columns[index] = kind
    return columns


def find_header(records: Sequence[Record]) -> int:
    """Which of a file's first records names the columns."""
    sizes = Counter(len(cells) for _, cells, _ in records)
    size = max(sizes, key=lambda size: (sizes[size] * size if size > 1 else 0, size))
    rows = [cells for _, cells, _ in records if len(cells) == size]
    width = sum(any(map(str.strip, column)) for column in zip(*rows, strict=True))
    if width == 1:
        header = _single_heading(records)
    else:
        first = next((index for index, (_, cells, _) in enumerate(records) if not _is_title(cells, size, width)), 0)
        header = first + _skip_details(records[first:], size)
        while _continues_header(records[header][1], records[header + 1 :], size):
            header += 1
    line, cells, after_gap = records[header]
    if _is_data(cells, records[header + 1 :], size) or _recurs(cells, records[header + 1 :]):
        if header and 1 < len(records[header - 1][1]) < size and not after_gap:
            return header - 1  # A header with too few names, which the reading of the rows will report.
        raise ValueError(say("reading.no_header", line=line, text=quoted(" | ".join(cells))))
    return header


def _recurs(cells: list[str], below: Sequence[Record]) -> bool:
    """Whether a name turns up again as a value of its column, in a table with no numbers to tell the header by."""
    columns = zip_longest(cells, *(row for _, row, _ in below), fillvalue="")
    return not value_columns(below[:20], len(cells)) and any(_is_name(top) and top in rest for top, *rest in columns)


def _continues_header(cells: list[str], below: Sequence[Record], size: int) -> bool:
    """IBGE stacks several rows of names, each beginning with the same one."""
    if len(below) < 2 or below[0][1] == cells or not cells[0].strip() or below[0][1][0] != cells[0]:
        return False
    columns = value_columns(below[1:20], size)
    names = filled([cell_at(below[0][1], index) for index in columns])
    return any(kind_of(name) != "missing" for name in names) and not _is_data(below[0][1], below[1:], size)


def _is_detail(cells: list[str]) -> bool:
    """Such as "Station:,A001". A form's header, "Name:,Age:", is none."""
    return cells[0].startswith("# ") or (cells[0].rstrip().endswith(":") and not cell_at(cells, 1).endswith(":"))


def _is_title(cells: list[str], size: int, width: int) -> bool:
    words = filled(cells)
    if len(cells) == size and len(words) == width - 1 and not cells[0].strip() and _is_name(words[0]):
        return False  # R and pandas leave the first column without a name.
    is_detail = len(words) == 2 < width and words[0].endswith(":") and not words[1].endswith(":")
    return 2 * len(words) <= width or is_detail or (len(cells) != size and words[0].startswith("#"))


def _skip_details(records: Sequence[Record], size: int) -> int:
    """Lines such as "Exported by,Ana" or a row of group names pass for a header until a better one follows."""
    columns = value_columns(records[1:], size)
    first = records[0][1]
    widest = len(filled(first)) + (not first[0].strip())
    is_detail = _is_detail(first)
    makeshift = is_detail or len(set(filled(first))) < len(filled(first))
    is_table = False
    for index, (_, cells, after_gap) in enumerate(records[1:_MOST_DETAIL_LINES], 1):
        if is_units(cells, records[index + 1 :]):
            break
        count = len(filled(cells))
        has_names = bool(columns) and all(
            _is_name(name := cell_at(cells, column)) or (count > widest and not name and column == 0)
            for column in columns
        )
        if count <= widest and not is_detail:  # Then a lone x is a withheld figure, and repeats are answers.
            names = [(cell_at(first, column), cell_at(cells, column)) for column in columns]
            has_names &= len(set(names)) == len(names) and any(kind_of(name) == "text" for _, name in names)
        if len(cells) >= size and (after_gap or not is_table) and not cells[0].rstrip().endswith(":"):
            is_fuller = count > widest and (has_names or after_gap)
            follows_details = (has_names and not is_table and (after_gap or makeshift)) or (is_detail and after_gap)
            if (is_fuller or (count == widest and follows_details)) and not _is_data(cells, records[index + 1 :], size):
                return index
        is_table = (is_table or index == 1) and _is_data(cells, records[index + 1 :], size)
        widest, is_detail = max(widest, count), is_detail and (_is_detail(cells) or count < 2)
        if is_table and count > 2:
            break
    return 0


def _single_heading(records: Sequence[Record]) -> int:
    texts = [filled(cells)[0] for _, cells, _ in records]
    header = 0
    while header + 2 < len(texts) and _is_name(texts[header + 1]):
        set_apart = records[header + 1][2] and not records[header + 2][2]
        above_numbers = " " in texts[header] and bool(value_columns(records[header + 2 : header + 12], 1))
        if not (set_apart or texts[header].startswith(("# ", "```")) or above_numbers):
            break
        if set_apart and " " not in texts[header] and not value_columns(records[header + 2 : header + 12], 1):
            lines = {"first": records[header][0], "second": records[header + 1][0]}
            raise ValueError(say("reading.doubtful_header", text=quoted(texts[header]), **lines))
        header += 1
    return header


def _is_data(cells: list[str], below: Sequence[Record], size: int) -> bool:
    """Whether a row has numbers or dates wherever the rows below do. Years may name columns, though."""
    found = {index: kind for index, kind in value_columns(below[:20], size).items() if cell_at(cells, index)}
    if not below:
        return all(kind_of(cell) != "text" for cell in filled(cells))
    if {kind == found[index] for index in found if (kind := kind_of(cell_at(cells, index))) != "missing"} != {True}:
        return False
    are_years = [all(re.fullmatch(_YEAR, cell_at(row, index)) for index in found) for row in (cells, below[0][1])]
    return are_years != [True, False]


def is_units(cells: list[str], below: Sequence[Record]) -> bool:
    """Whether a row holds only units, such as "kg" or "(mm)", over the columns of numbers."""
    if len(cells) > 1 and set(filled(cells)) == {"-"}:  # A dash stands for "no unit".
        return True
    is_unit = [bool(re.fullmatch(UNIT_CELL, cell.strip())) for cell in cells]
    if not any(is_unit):
        return False
    columns = value_columns(below[:20], len(cells))
    is_unit[0] = is_unit[0] or bool(re.fullmatch("(?i)units?|unidades?", cells[0].strip()))
    return any(is_unit[index] for index in columns) and all(
        is_unit[index] or kind == "missing" or (kind == "text" and index in columns)
        for index, kind in enumerate(kind_of(cell.strip()) for cell in cells)
    )
