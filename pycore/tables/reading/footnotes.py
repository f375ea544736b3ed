"""Telling a table's last rows from the notes below it."""

import re
from collections.abc import Sequence

from pycore.language import say
from pycore.tables.reading.cells import Kind, kind_of, quoted
from pycore.tables.reading.margins import cell_at, filled, value_columns
from pycore.tables.reading.records import Record
from pycore.tables.reading.totals import TOTAL

_SOURCE = r"(?i)(?:fontes?|sources?) ?:|```"
_HEADED = (
    r"(?i)(?:fontes?|sources?|notas?|notes?|obs\.?|observaç\w+|legenda|elaboraç\w+) ?:|(?:notas|notes)$|```"
    r"|(?:gerado|generated|exportado|exported|atualizado|updated) (?:em|por|on|at|by)\b"
)
_MARKED = r"[*#©]+ ?[^\W\d]|\(\d\) "
_NOTE = f"{_HEADED}|{_MARKED}"


def find_notes(last: Sequence[Record], first: Sequence[Record], width: int) -> int:
    """Where the notes begin among a file's last records. A line that could as well be a row is an error."""
    columns = value_columns(first, width)
    start = _first_note(last, first, columns, width)
    if start < len(last):
        line, cells, after_gap = last[start]
        set_apart = after_gap or re.fullmatch(TOTAL, filled(last[start - 1][1])[0])
        if not set_apart and _could_be_row(cells, columns, width):
            lines = {"line": line, "before": line - 1, "last": last[-1][0]}
            raise ValueError(say("reading.doubtful_note", text=quoted(" | ".join(filled(cells))), **lines))
    return start


def _could_be_row(cells: list[str], columns: dict[int, Kind], width: int) -> bool:
    if len(cells) != width or any(kind_of(cell_at(cells, index)) == "text" for index in columns):
        return False
    words = filled(cells)
    if re.match(_HEADED, words[0]):
        return len(words) > 1 and not words[0].endswith(":")
    if re.match(_MARKED, words[0]):
        return len(words[0].split()) < 3
    return width == 1 or not (words[-1].endswith(".") or ": " in words[0])


def _first_note(last: Sequence[Record], first: Sequence[Record], columns: dict[int, Kind], width: int) -> int:
    start = len(last)
    while start > 1 and not _is_row(last[start - 1][1], columns, width):
        start -= 1
    rows = [cells for line, cells, _ in first if line <= last[start - 1][0]]
    margin = min((next(index for index, cell in enumerate(cells) if cell.strip()) for cells in rows), default=0)
    holds_prose = any(_is_prose(cell_at(cells, margin)) or re.match(_NOTE, cell_at(cells, margin)) for cells in rows)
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
    if any(kind_of(cell_at(cells, index)) == kind for index, kind in columns.items()):
        return len(cells) >= width or not re.match(_NOTE, words[0])
    has_text = any(kind_of(cell_at(cells, index)) == "text" for index in columns)
    return len(cells) >= width >= len(words) >= min(2, width) and not has_text and not words[0].endswith(":")


def _is_prose(cell: str) -> bool:
    """A sentence, as opposed to a name such as "Maria da Silva"."""
    words = cell.split()
    plain_words = sum(len(word) > 2 and word.islower() for word in words)
    return len(words) >= 3 and (plain_words >= 3 or ": " in cell or (plain_words > 0 and cell.rstrip().endswith(".")))
