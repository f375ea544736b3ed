"""From text to rows of cells."""

import csv
import re
from collections.abc import Generator, Iterator
from itertools import islice
from typing import Literal

from pycore.language import say
from pycore.tables.reading.cells import CURRENCY, SAMPLE, UNIT, kind_of, listed, quoted

# The line on which a row begins, its cells, and whether an empty row comes just before it.
Record = tuple[int, list[str], bool]

ONE_COLUMN = "\0"  # A separator that the text never holds.
_MASK = "\x1a"  # Stands for a quoted cell. The text never holds it either.
_SPACED_CELL = rf"(?<!\S)(?:-?\d[\d.,]*|{_MASK})(?!\S)"
_QUOTED = r'(?m)(?:^|(?<=[;,\t| ]))"(?:[^"]|"")*"'


class Records:
    """The rows that hold something, from the line `first` to the line `last`."""

    def __init__(self, text: str, first: int, last: int | None, sep: str | None, decimal: str | None, quotes: bool):
        self._text, self._last, self._quotes = text, last, quotes
        declared = re.match(r'(?i)"?sep=(.)"?[,;\t]*\n', text)
        self._first = max(first, 2) if declared else first
        self.sep = sep or (declared[1] if declared else self._find_separator(decimal))
        if quotes and self._first == 1 and re.match('".*"\n', text) and self._has_row_names():
            self._text = '""' + self.sep + text
        self._empty_rows = 0
        self._long_rows: list[int] = []

    def _lines(self) -> Iterator[str]:
        return islice(map(re.Match.group, re.finditer(r".+\n?|\n", self._text)), self._first - 1, self._last)

    def _find_separator(self, decimal: str | None) -> str:
        sample = "".join(line[:20_000].rstrip("\n") + "\n" for line in islice(self._lines(), SAMPLE))
        if self._quotes:
            sample = re.sub(_QUOTED, _MASK, sample)
        lines = [line for line in sample.split("\n") if line.strip()]
        # The separator is the mark that runs through most consecutive lines. Ties go to the first.
        runs = {sep: _longest_run(lines, sep) for sep in "\t;|,"}
        sep = max(runs, key=runs.__getitem__)
        if _is_spaced(lines):
            return " "
        parts_quotes = _MASK + sep + _MASK in sample
        return sep if runs[sep] and (parts_quotes or not _is_one_column(lines, sep, decimal)) else ONE_COLUMN

    def _has_row_names(self) -> bool:
        """R's write.table quotes its row names, and puts no name above them. With commas, 7,5 may be the extra cell."""
        lines = list(islice(self._lines(), SAMPLE))
        sizes = [re.sub(_QUOTED, "", line.rstrip(self.sep + "\n")).count(self.sep) for line in lines if line[0] == '"']
        numbered = self.sep != "," or all(line.startswith(f'"{row}",') for row, line in enumerate(lines[1:], 1))
        return len(sizes) == len(lines) and {size - sizes[0] for size in sizes[1:]} == {1} and numbered

    def read(self) -> Generator[Record, None, None]:
        quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if self._quotes else csv.QUOTE_NONE
        # Strict, because otherwise a quote that is never closed swallows the rows after it.
        reader = csv.reader(self._lines(), delimiter=self.sep, quoting=quoting, skipinitialspace=True, strict=True)
        line = first = self._first
        empty_rows = 0
        usual_limit = csv.field_size_limit(len(self._text) + 1)
        try:
            for cells in reader:
                following = first + reader.line_num
                if (cells and cells[0].strip()) or "".join(cells).strip():
                    yield line, cells, empty_rows > 0
                    self._empty_rows += empty_rows
                    empty_rows = 0
                    if following > line + 1:
                        self._long_rows.append(line)
                else:
                    empty_rows += 1
                line = following
        except csv.Error:
            raise ValueError(say("reading.bad_quotes", line=line)) from None
        finally:
            csv.field_size_limit(usual_limit)

    def margins(self, first_row: int, last_row: int) -> str:
        """The text above and below the rows that begin on these lines."""
        above = self._text.split("\n", first_row - 1)[:-1]
        below = self._text.rsplit("\n", self._text.count("\n") + 1 - last_row)[1:]
        return "\n".join(above + below)

    def notes(self) -> list[str]:
        notes = [say("reading.empty_rows", count=self._empty_rows)] if self._empty_rows else []
        return notes + ([say("reading.long_rows", lines=listed(self._long_rows))] if self._long_rows else [])


def _is_spaced(lines: list[str]) -> bool:
    """Whether spaces part the columns. Under a heading of two words, "25 900" may be two numbers or one."""
    start = next((index for index, line in enumerate(lines) if re.search(_SPACED_CELL, line)), 0)
    heading, rows = lines[:start][-1:], lines[start:]
    if any(re.search(r"[\t;|]|(?<!\d),|,(?!\d)", line) for line in heading + rows):
        return False
    if lines and set(lines[0].split()) == {_MASK} and any(f"{_MASK} " in line for line in lines[:2]):
        return True
    cells = [line.split() for line in heading + rows]
    if len(set(map(len, cells))) != 1 or len(cells[0]) < 2 or not rows:
        return False
    kinds = [set(map(kind_of, column)) - {"missing"} for column in zip(*cells[len(heading) :], strict=True)]
    if {"number"} in kinds and not all(re.fullmatch(rf"{CURRENCY} \S+|\S+ {UNIT}", row.strip()) for row in rows):
        raise ValueError(say("reading.doubtful_spaces", value=quoted(rows[-1].strip())))
    return False


def _longest_run(lines: list[str], sep: str) -> float:
    longest = run = 0.0
    for line in lines:
        weight = float(sep in line)
        if sep == "," and weight:  # Commas also serve in prose and in numbers.
            other_separator = re.search(r"[;\t|]", line)
            if not re.search(r"[^\d;\t| ],\S|,[^\d\s]" if other_separator else r",(?! )", line):
                weight = 0.5
        run = run + weight if weight else 0
        longest = max(longest, run)
    return longest


def _is_one_column(lines: list[str], sep: str, decimal: str | None) -> bool:
    """Whether the marks are only those of "1,75" or "Hello, world", under a heading that has none."""
    start = next(index for index, line in enumerate(lines) if sep in line)
    marked = [line.strip() for line in lines[start:] if sep in line]
    if sep == "," and (start > 0 or decimal == ","):
        numbers = [kind_of(line) == "number" and ", " not in line for line in marked]
        if numbers[0] and 2 * sum(numbers) > len(numbers):
            return True
    if sep == "," and start == 0 and re.fullmatch("[^,]+, [^,]+", marked[0]) and len(marked) > 1:
        rows_are_numbers = all(re.fullmatch(r"-?\d+,\d+", line) for line in marked[1:])
        if rows_are_numbers and not decimal:
            raise ValueError(say("reading.doubtful_comma", value=repr(marked[1])))
        if rows_are_numbers:
            return decimal == ","
    is_prose = all(re.fullmatch(rf"[^{sep}]*(?:[{sep}] [^{sep}]*)+", line) for line in marked)
    if start == 0:
        return is_prose and 2 * len(marked) <= len(lines)
    has_numbers = any(kind_of(cell.strip()) == "number" for line in marked[1:] for cell in line.split(sep))
    is_regular = len(marked) > 1 and len({line.count(sep) for line in lines[start:]}) == 1
    if is_prose:
        return not (has_numbers or (is_regular and len(marked) > 2)) or 2 * len(marked) <= len(lines)
    return not is_regular and not has_numbers and (len(marked) == 1 or 3 * len(marked) < len(lines))
