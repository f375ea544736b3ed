"""Rows that sum up the others, and would be counted twice as data."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from pycore.language import say
from pycore.tables.reading.cells import Column, listed, quoted
from pycore.tables.reading.subtotals import STATISTIC, TOLERANCE, agreeing, figures_of, subtotals

TOTAL = r"(?i:(?:grand |sub-? ?)?tota(?:l|is|ls)(?: geral)?|soma|sum):?"
_LIKE_TOTAL = rf"{TOTAL}(?: .{{1,40}})?"
_MEAN = r"(?i:m[eé]dia|mean|average)(?: .{1,20})?:?"


def without_totals(columns: list[Column], totals: str | None, notes: list[str]) -> list[Column]:
    """A single total that the numbers confirm is skipped. Whatever else looks like one is for the user to settle."""
    if totals == "keep":
        return columns
    first, count = columns[0], len(columns[0].lines)
    last_rows, are_sure = _summaries_at_the_end(columns)
    named = (_rows_named_total(columns, index) for index in range(len(columns)))
    rows = sorted(set(last_rows).union(*named, subtotals(columns)))
    leads = rows == [0] and re.match(rf"\0{TOTAL}\0", first.text) and agreeing(figures_of(columns), 0, slice(1, None))
    if not rows:
        return columns
    lines = listed([first.lines[row] for row in rows])
    text = quoted(" | ".join(column.cells()[rows[0]] for column in columns[:6]))
    if len(rows) == count or (totals is None and not (leads or (are_sure and rows == list(last_rows)))):
        raise ValueError(say("reading.doubtful_totals", lines=lines, text=text))
    notes.append(say("reading.totals", lines=lines, text=text))
    kept = sorted(set(range(count)).difference(rows))
    kept_lines = [first.lines[row] for row in kept]
    return [replace(column.with_cells(map(column.cells().__getitem__, kept)), lines=kept_lines) for column in columns]


def _rows_named_total(columns: list[Column], index: int) -> list[int]:
    """After another label, "Total" may be an answer. It is suspect if its rows outweigh the rest, or come in turn."""
    column = columns[index]
    if not any(letter in column.text for letter in "oOuU") or not (labels := set(column.matching(TOTAL))):
        return []
    cells = column.cells()
    is_named = np.array([cell in labels for cell in cells])
    numbers = [np.nan_to_num(values) for _, _, values in figures_of(columns)]
    outweigh = any(values[is_named].sum() >= (1 - TOLERANCE) * values[~is_named].sum() > 0 for values in numbers)
    in_turn = len(set(Counter(cells).values())) == 1 and is_named.sum() > 1
    if not (numbers and (outweigh or in_turn)):
        for earlier in columns[:index]:
            is_named &= np.array([not cell for cell in earlier.cells()])
    return list(np.flatnonzero(is_named).tolist())


def _summaries_at_the_end(columns: list[Column]) -> tuple[range, bool]:
    """The last rows, if one sums up those above. Sure if all do and one begins with "Total", and so is nobody's own."""
    count = len(columns[0].lines)
    labels: dict[int, str] = {}
    found, begins_with_total = (range(0), False), False
    for row in range(count - 1, max(0, count - 9), -1):
        cells = [column.text.rsplit("\0", 1 + count - row)[1] for column in columns]
        total = next((cell for cell in cells if re.fullmatch(_LIKE_TOTAL if row >= 3 else TOTAL, cell)), "")
        is_statistic = re.fullmatch(f"{_MEAN}|{STATISTIC}", cells[0]) if cells[0] else row >= 3
        # Where it recurs, as beside Baixa and Alta, Média is only a label.
        if not (total or (row > 1 and is_statistic and columns[0].text.count(f"\0{cells[0]}\0") == 1)):
            break
        labels[row] = total or cells[0]
        begins_with_total |= total == next(filter(None, cells), None)
        if len(labels) == 1:  # Most tables end in no such row, and their numbers need not be read here.
            figures = figures_of(columns)
        means = {at for at, label in labels.items() if re.fullmatch(_MEAN, label)}
        fitting = [at for at in labels if agreeing(figures, at, slice(row), np.mean if at in means else np.sum)]
        if row in fitting or means.intersection(fitting):
            found = range(row, count), begins_with_total and len(fitting) == len(labels)
    return found
