"""From rows to named columns of text."""

from array import array
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from itertools import chain, islice

from pycore.language import say
from pycore.tables.reading.cells import SAMPLE, Column, listed, quoted
from pycore.tables.reading.footnotes import find_notes
from pycore.tables.reading.margins import filled, find_header, is_units
from pycore.tables.reading.records import Record, Records

MOST_COLUMNS = 10_000
MOST_CELLS = 30_000_000
_BATCH = 500


def read_columns(records: Records, header: int | None, find_end: bool, notes: list[str]) -> list[Column]:
    """`header` is None to look for one, 0 if there is none, and otherwise the line where `records` begin."""
    with closing(records.read()) as stream:
        first = list(islice(stream, SAMPLE))
        if not first:
            raise ValueError(say("reading.empty"))
        if max(len(cells) for _, cells, _ in first) > MOST_COLUMNS:
            raise ValueError(say("reading.too_many_columns", limit=MOST_COLUMNS))
        names, first = _take_header(first, header, notes)
        body = _Body(names)
        # The last records wait, as they may turn out to be notes.
        waiting = first.copy()
        while batch := list(islice(stream, _BATCH)):
            waiting += batch
            body.add(waiting[:-SAMPLE])
            del waiting[:-SAMPLE]
    end = find_notes(waiting, first, len(names)) if find_end and first else len(waiting)
    body.add(waiting[:end])
    if waiting[end:]:
        notes.append(say("reading.notes_below", **_span(waiting[end:])))
    return body.finish(notes)


def _take_header(records: list[Record], header: int | None, notes: list[str]) -> tuple[list[str], list[Record]]:
    if header == 0:
        return [f"column_{index + 1}" for index in range(max(len(cells) for _, cells, _ in records))], records
    index = find_header(records) if header is None else 0
    _, cells, after_gap = records[index]
    names = [" ".join(cell.split()) for cell in cells]
    if index:
        notes.append(say("reading.titles_above", **_span(records[:index])))
        above = records[index - 1][1]
        if not after_gap and len(above) == len(names) and len(filled(above)) > 1 and not above[0].endswith(":"):
            names = _with_groups(names, above)
    rows = records[index + 1 :]
    if rows and is_units(rows[0][1], rows[1:]):
        notes.append(say("reading.units_row", **_span(rows[:1])))
        del rows[0]
    return names, rows


def _with_groups(names: list[str], above: list[str]) -> list[str]:
    """In a header of two rows, the upper one tells apart names that repeat."""
    groups: list[str] = []
    for cell in above:  # A merged cell is saved in its first column only.
        groups.append(cell.strip() or (groups[-1] if groups else ""))
    uses = Counter(names)
    return [
        (f"{group} {name}".strip() if uses[name] > 1 else name) if name else cell.strip()
        for name, group, cell in zip(names, groups, above, strict=True)
    ]


def _span(records: Sequence[Record]) -> dict[str, str]:
    first, last = records[0][0], records[-1][0]
    where = say("reading.line", line=first) if first == last else say("reading.lines", first=first, last=last)
    return {"where": where, "text": quoted(" | ".join(filled(records[0][1])))}


class _Body:
    """Gathers rows into columns a batch at a time, so that a large file is never held as separate cells."""

    def __init__(self, names: list[str]) -> None:
        self.names = names
        self.pieces: list[list[str]] = [[] for _ in names]
        self.lines = array("l")
        self.odd_lines: dict[str, list[int]] = {"short_rows": [], "repeated_header": []}

    def add(self, records: Sequence[Record]) -> None:
        names, width = self.names, len(self.names)
        if (len(self.lines) + len(records)) * width > MOST_CELLS:
            raise ValueError(say("reading.too_many_cells", limit=MOST_CELLS // 10**6))
        if width > 1 and (repeated := [line for line, cells, _ in records if cells == names]):
            self.odd_lines["repeated_header"] += repeated
            records = [record for record in records if record[1] != names]
        if records:
            self.lines.extend([record[0] for record in records])
            rows = [cells if len(cells) == width else self._fit(line, cells) for line, cells, _ in records]
            for pieces, cells in zip(self.pieces, zip(*rows, strict=True), strict=True):
                piece = "\0".join(cells)
                pieces.append("\0".join(map(str.strip, cells)) if any(space in piece for space in " \t\n") else piece)

    def _fit(self, line: int, cells: list[str]) -> list[str]:
        width = len(self.names)
        if filled(cells[width:]):
            text = quoted(" | ".join(cells))
            raise ValueError(say("reading.too_many_values", line=line, given=len(cells), width=width, text=text))
        if any(self.names[len(cells) :]):
            self.odd_lines["short_rows"].append(line)
        return cells[:width] + [""] * (width - len(cells))

    def finish(self, notes: list[str]) -> list[Column]:
        if not self.lines:
            raise ValueError(say("reading.no_rows", names=quoted(" | ".join(self.names))))
        notes += [say(f"reading.{key}", lines=listed(lines)) for key, lines in self.odd_lines.items() if lines]
        columns, renamed = [], []
        taken = set(self.names)
        uses: Counter[str] = Counter()
        for index, (given, pieces) in enumerate(zip(self.names, self.pieces, strict=True)):
            text = "\0".join(chain([""], pieces, [""]))
            pieces.clear()
            if not given and not text.strip("\0"):
                continue  # Only a separator at the end of each line, or a margin.
            name = given
            uses[given] += 1
            if not given or uses[given] > 1:
                name = f"{given}_{uses[given]}" if given else f"column_{index + 1}"
                while name in taken:
                    name += "_"
                taken.add(name)
                renamed.append(repr(name))
            columns.append(Column(name, text, self.lines))
        if renamed:
            notes.append(say("reading.renamed", names=listed(renamed)))
        return columns
