"""Telling a table from what surrounds it: titles above, a row of units, and notes below."""

import re
from collections import Counter
from collections.abc import Sequence

from pycore.language import say
from pycore.reading.cells import CURRENCY, UNIT, Kind, kind_of, quoted
from pycore.reading.records import Record
from pycore.reading.totals import TOTAL

_MOST_DETAIL_LINES = 30
_YEAR = r"(?:19|20)\d\d"
_SOURCE = r"(?i)(?:fontes?|sources?) ?:|```"
_NOTE = (
    r"(?i)(?:fontes?|sources?|notas?|notes?|obs\.?|observaç\w+|legenda|elaboraç\w+) ?:|(?:notas|notes)$"
    r"|(?:gerado|generated|exportado|exported|atualizado|updated) (?:em|por|on|at|by)\b|[*#©]+ ?[^\W\d]|\(\d\) "
)


def filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in map(str.strip, cells) if cell]


def _cell(cells: Sequence[str], index: int) -> str:
    return cells[index].strip() if index < len(cells) else ""


def _is_name(cell: str) -> bool:
    return kind_of(cell) == "text" or cell in ("x", "X")  # Among numbers, an x marks a withheld figure.


def _value_columns(records: Sequence[Record], width: int) -> dict[int, Kind]:
    """The columns that mostly hold numbers or dates."""
    rows = [cells for _, cells, _ in records if 2 * len(cells) > width and len(filled(cells)) >= min(2, width)][:60]
    columns = {}
    for index in range(min(width, 200)):
        kinds = Counter(kind_of(_cell(cells, index)) for cells in rows)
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
    if _is_data(records[header][1], records[header + 1 :], size):
        if header and 1 < len(records[header - 1][1]) < size and not records[header][2]:
            return header - 1  # A header with too few names, which the reading of the rows will report.
        line, cells, _ = records[header]
        raise ValueError(say("reading.no_header", line=line, text=quoted(" | ".join(cells))))
    return header


def _is_title(cells: list[str], size: int, width: int) -> bool:
    words = filled(cells)
    if len(cells) == size and len(words) == width - 1 and not cells[0].strip() and _is_name(words[0]):
        return False  # R and pandas leave the first column without a name.
    is_detail = len(words) == 2 < width and words[0].endswith(":") and not words[1].endswith(":")
    return 2 * len(words) <= width or is_detail or (len(cells) != size and words[0].startswith("#"))


def _skip_details(records: Sequence[Record], size: int) -> int:
    """Lines such as "Exported by,Ana" or a row of group names pass for a header until a better one follows."""
    columns = _value_columns(records[1:], size)
    first = records[0][1]
    widest = len(filled(first)) + (not first[0].strip())
    is_detail = first[0].startswith("# ") or first[0].rstrip().endswith(":")
    makeshift = is_detail or len(set(filled(first))) < len(filled(first))
    is_table = False
    for index, (_, cells, after_gap) in enumerate(records[1:_MOST_DETAIL_LINES], 1):
        if is_units(cells, records[index + 1 :]):
            break
        count = len(filled(cells))
        has_names = bool(columns) and all(
            _is_name(name := _cell(cells, column)) or (count > widest and not name and column == 0)
            for column in columns
        )
        if len(cells) >= size and (after_gap or not is_table) and not cells[0].rstrip().endswith(":"):
            is_fuller = count > widest and (has_names or after_gap)
            follows_details = (has_names and not is_table and (after_gap or makeshift)) or (is_detail and after_gap)
            if (is_fuller or (count == widest and follows_details)) and not _is_data(cells, records[index + 1 :], size):
                return index
        is_table = (is_table or index == 1) and _is_data(cells, records[index + 1 :], size)
        widest = max(widest, count)
        if is_table and count > 2:
            break
    return 0


def _single_heading(records: Sequence[Record]) -> int:
    texts = [filled(cells)[0] for _, cells, _ in records]
    header = 0
    while header + 2 < len(texts) and _is_name(texts[header + 1]):
        set_apart = records[header + 1][2] and not records[header + 2][2]
        above_numbers = " " in texts[header] and bool(_value_columns(records[header + 2 : header + 12], 1))
        if not (set_apart or texts[header].startswith(("# ", "```")) or above_numbers):
            break
        header += 1
    return header


def _is_data(cells: list[str], below: Sequence[Record], size: int) -> bool:
    """Whether a row has numbers or dates wherever the rows below do. Years may name columns, though."""
    found = {index: kind for index, kind in _value_columns(below[:20], size).items() if _cell(cells, index)}
    if not below:
        return all(kind_of(cell) != "text" for cell in filled(cells))
    kinds = [kind_of(_cell(cells, index)) for index in found]
    if set(kinds) <= {"missing"} or any(
        kind not in (usual, "missing") for kind, usual in zip(kinds, found.values(), strict=True)
    ):
        return False
    are_years = [all(re.fullmatch(_YEAR, _cell(row, index)) for index in found) for row in (cells, below[0][1])]
    return are_years != [True, False]


def is_units(cells: list[str], below: Sequence[Record]) -> bool:
    """Whether a row holds only units, such as "kg" or "(mm)", over the columns of numbers."""
    if len(cells) > 1 and set(filled(cells)) == {"-"}:  # A dash stands for "no unit".
        return True
    is_unit = [bool(re.fullmatch(rf"{UNIT}|{CURRENCY}|[(\[]\D*[)\]]", cell.strip())) for cell in cells]
    if not any(is_unit):
        return False
    columns = _value_columns(below[:20], len(cells))
    is_unit[0] = is_unit[0] or bool(re.fullmatch("(?i)units?|unidades?", cells[0].strip()))
    return any(is_unit[index] for index in columns) and all(
        is_unit[index] or kind == "missing" or (kind == "text" and index in columns)
        for index, kind in enumerate(kind_of(cell.strip()) for cell in cells)
    )


def find_notes(last: Sequence[Record], first: Sequence[Record], width: int) -> int:
    """Where the notes begin among a file's last records. In doubt, a row is data."""
    columns = _value_columns(first, width)
    start = len(last)
    while start > 1 and not _is_row(last[start - 1][1], columns, width):
        start -= 1
    rows = [cells for line, cells, _ in first if line <= last[start - 1][0]]
    margin = min((next(index for index, cell in enumerate(cells) if cell.strip()) for cells in rows), default=0)
    holds_prose = any(_is_prose(_cell(cells, margin)) or re.match(_NOTE, _cell(cells, margin)) for cells in rows)
    for index in range(start, len(last)):
        _, cells, after_gap = last[index]
        words = filled(cells)
        if re.match(_SOURCE, words[0]) or re.fullmatch(TOTAL, filled(last[index - 1][1])[0]):
            return index
        if not filled(cells[: margin + 1]) or kind_of(words[0]) != "text" or re.fullmatch(TOTAL, words[0]):
            continue
        if re.match(_NOTE, words[0]) and (after_gap or not holds_prose):
            return index
        is_sentence = not holds_prose and _is_prose(", ".join(words))
        if is_sentence and (len(words) == 1 or len(cells) != width or after_gap):
            return index
        # A lone word, under a column of numbers or set apart and without the separators of a row.
        if width > 1 and words == [cells[0].strip()] and (0 in columns or (after_gap and len(cells) == 1)):
            return index
    return len(last)


def _is_row(cells: list[str], columns: dict[int, Kind], width: int) -> bool:
    words = filled(cells)
    if re.match(_SOURCE, words[0]):
        return False
    if any(kind_of(_cell(cells, index)) == kind for index, kind in columns.items()):
        return len(cells) >= width or not re.match(_NOTE, words[0])
    has_text = any(kind_of(_cell(cells, index)) == "text" for index in columns)
    return len(cells) >= width >= len(words) >= min(2, width) and not has_text and not words[0].endswith(":")


def _is_prose(cell: str) -> bool:
    """A sentence, as opposed to a name such as "Maria da Silva"."""
    words = cell.split()
    plain_words = sum(len(word) > 2 and word.islower() for word in words)
    return len(words) >= 3 and (plain_words >= 3 or ": " in cell or (plain_words > 0 and cell.rstrip().endswith(".")))
