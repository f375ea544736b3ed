"""Rows that sum up the others, and would be counted twice as data."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pycore.language import say
from pycore.tables.reading.cells import Column, listed, quoted
from pycore.tables.reading.numbers import as_numbers

TOTAL = r"(?i:(?:grand |sub-? ?)?tota(?:l|is|ls)(?: geral)?|soma|sum):?"
_LIKE_TOTAL = rf"{TOTAL}(?: .{{1,40}})?"
_MEAN = r"(?i:m[eé]dia|mean|average)(?: .{1,20})?:?"
_STATISTIC = (
    rf"{_MEAN}|(?i:mediana?|desvio.padrão|standard deviation|sd|dp|vari[aâ]nc(?:ia|e)|m[íiáa][nx](?:im\w+|\.)?):?"
)
_TOLERANCE = 0.005  # A printed total adds the figures from before they were rounded.


def without_totals(columns: list[Column], totals: str | None, notes: list[str]) -> list[Column]:
    """A single total that the numbers confirm is skipped. Whatever else looks like one is for the user to settle."""
    if totals == "keep":
        return columns
    first, count = columns[0], len(columns[0].lines)
    named = _rows_named_total(first)
    if re.fullmatch(TOTAL, next(filter(None, _row(columns, -1)), "")):
        named.add(count - 1)
    if len(columns) > 1 and (labelled := _rows_named_total(columns[1])):
        codes = first.cells()
        named |= {row for row in labelled if not codes[row]}
    sums, doubtful = _confirmed_at_the_end(columns)
    named |= _statistics_at_the_end(columns) - doubtful
    if named == {0} and count > 1 and _agrees(columns, 0, slice(1, None), np.sum):
        sums.add(0)
    rows = sorted(named | sums | doubtful)
    if not rows:
        return columns
    lines = listed([first.lines[row] for row in rows])
    text = quoted(" | ".join(column.cells()[rows[0]] for column in columns[:6]))
    if len(rows) == count or (totals is None and not (sums and named <= sums)):
        raise ValueError(say("reading.doubtful_totals", lines=lines, text=text))
    notes.append(say("reading.totals", lines=lines, text=text))
    skipped = set(rows)
    kept = [row for row in range(count) if row not in skipped]
    kept_lines = [first.lines[row] for row in kept]
    return [replace(column.with_cells(map(column.cells().__getitem__, kept)), lines=kept_lines) for column in columns]


def _rows_named_total(column: Column) -> set[int]:
    labels = set(column.matching(TOTAL))
    return {row for row, cell in enumerate(column.cells()) if cell in labels} if labels else set()


def _row(columns: Sequence[Column], from_end: int) -> list[str]:
    return [column.text.rsplit("\0", 1 - from_end)[from_end - 1] for column in columns]


def _confirmed_at_the_end(columns: list[Column]) -> tuple[set[int], set[int]]:
    """Among the last two rows: labelled sums; and means or unlabelled sums, which may be a coincidence."""
    count = len(columns[0].lines)
    for size in range(min(2, count - 1), 0, -1):
        above, sums, doubtful = slice(count - size), set(), set()
        for row in range(count - size, count):
            cells = _row(columns, row - count)
            several = count - size >= 3
            if any(re.fullmatch(_LIKE_TOTAL if several else TOTAL, cell) for cell in cells):
                if _agrees(columns, row, above, np.sum):
                    sums.add(row)
            elif several and (re.fullmatch(_MEAN, cells[0]) or not cells[0]):
                is_unique = columns[0].text.count(f"\0{cells[0]}\0") == 1
                if is_unique and _agrees(columns, row, above, np.mean if cells[0] else np.sum):
                    doubtful.add(row)
        if len(sums | doubtful) == size:
            return sums, doubtful
    return set(), set()


def _statistics_at_the_end(columns: list[Column]) -> set[int]:
    """Last rows such as Mean and Median, if the mean is right. Between Baixa and Alta, Média is only a label."""
    count = len(columns[0].lines)
    labels: list[str] = []
    while len(labels) < min(count - 2, 8) and re.fullmatch(_STATISTIC, label := _row(columns[:1], -1 - len(labels))[0]):
        labels.insert(0, label)
    start = count - len(labels)
    means = [
        row
        for row, label in enumerate(labels, start)
        if re.fullmatch(_MEAN, label) and columns[0].text.count(f"\0{label}\0") == 1
    ]
    return set(range(start, count)) if any(_agrees(columns, row, slice(start), np.mean) for row in means) else set()


def _agrees(columns: list[Column], row: int, others: slice, summarise: Callable[[Any], Any]) -> bool:
    """Whether, in some column, the row's number is the summary of the others."""
    for column in columns:
        numbers = as_numbers(column)
        for mark in numbers.marks if numbers else "":
            assert numbers is not None
            values = numbers.floats(mark)
            rest = values[others][np.isfinite(values[others])]
            decimals = len(numbers.column.cells()[row].partition(mark)[2]) if summarise is np.mean else 0
            rounding = 0.5 * 10.0**-decimals if decimals and numbers.unit != "%" else 0
            with np.errstate(over="ignore", invalid="ignore"):
                if rest.size and abs(summarise(rest) - values[row]) < max(_TOLERANCE * abs(values[row]), rounding):
                    return True
    return False
