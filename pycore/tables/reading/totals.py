"""Rows that sum up the others, and would be counted twice as data."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from pycore.language import say
from pycore.tables.reading.cells import Column, listed, quoted
from pycore.tables.reading.numbers import as_numbers

TOTAL = r"(?i:(?:grand |sub-? ?)?tota(?:l|is|ls)(?: geral)?|soma|sum):?"
_LIKE_TOTAL = rf"{TOTAL}(?: .{{1,40}})?"
_MEAN = r"(?i:m[eé]dia|mean|average)(?: .{1,20})?:?"
_MEANS, _SUMS = "média|media|mean|average", "total|totais|soma|sum"
_STATISTIC = r"(?i:mediana?|desvio.padrão|standard deviation|sd|dp|vari[aâ]nc(?:ia|e)|m[íiáa][nx](?:im\w+|\.)?):?"
TOLERANCE = 0.005  # A printed total adds the figures from before they were rounded.
_Figures = list[tuple[list[str], str, NDArray[np.float64]]]


def without_totals(columns: list[Column], totals: str | None, notes: list[str]) -> list[Column]:
    """A single total that the numbers confirm is skipped. Whatever else looks like one is for the user to settle."""
    if totals == "keep":
        return columns
    first, count = columns[0], len(columns[0].lines)
    last_rows, are_sure = _summaries_at_the_end(columns)
    named = (_rows_named_total(columns, index) for index in range(len(columns)))
    rows = sorted(set(last_rows).union(*named, *(_subtotals(column, columns) for column in columns[:3])))
    leads = rows == [0] and re.match(rf"\0{TOTAL}\0", first.text) and _agrees(_figures(columns), 0, slice(1, None))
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
    numbers = [np.nan_to_num(values) for _, _, values in _figures(columns)]
    outweigh = any(values[is_named].sum() >= (1 - TOLERANCE) * values[~is_named].sum() > 0 for values in numbers)
    in_turn = len(set(Counter(cells).values())) == 1 and is_named.sum() > 1
    if not (numbers and (outweigh or in_turn)):
        for earlier in columns[:index]:
            is_named &= np.array([not cell for cell in earlier.cells()])
    return list(np.flatnonzero(is_named).tolist())


def _subtotals(column: Column, columns: list[Column]) -> list[int]:
    """Rows such as "Total Recife" or "Mean height", if each sums up the rows since the one before, or all above it."""
    lowered = column.text.lower()
    if not any(word in lowered for word in f"{_MEANS}|{_SUMS}".split("|")):
        return []
    cells, words = lowered[1:-1].split("\0"), re.compile(rf"\b(?:({_MEANS})|(?:sub)?(?:{_SUMS}))\b")
    is_mean = {cell: bool(found[1]) for cell in set(cells) if len(cell) < 60 and (found := words.search(cell))}
    rows = [row for row, cell in enumerate(cells) if cell in is_mean]
    if not rows or rows[0] < 2:
        return []
    figures = _figures(columns)
    block, start = slice(0), 0
    for row in rows:
        block, start = slice(start, row) if row > start else block, row + 1
        spans = (block, slice(row))
        if not any(_agrees(figures, row, span, is_mean[cells[row]]) for span in spans):
            return []
        for _, _, values in figures:
            values[row] = np.nan  # A grand total leaves the subtotals out.
    # After the only total, a few rows with labels of their own are further statistics.
    after = cells[start:]
    are_statistics = len(rows) == 1 and len(after) <= min(3, rows[0] // 2) and all(cells.count(it) == 1 for it in after)
    return rows + list(range(start, len(cells)) if are_statistics else ())


def _figures(columns: list[Column]) -> _Figures:
    """Each way to read a column as numbers: its cells, unless they are percentages, its decimal mark and its values."""
    found = [numbers for numbers in map(as_numbers, columns) if numbers]
    return [(it.column.cells() if it.unit != "%" else [], mark, it.floats(mark)) for it in found for mark in it.marks]


def _summaries_at_the_end(columns: list[Column]) -> tuple[range, bool]:
    """The last rows, if one sums up those above. Sure if all do and one begins with "Total", and so is nobody's own."""
    count = len(columns[0].lines)
    labels: dict[int, str] = {}
    found, begins_with_total = (range(0), False), False
    for row in range(count - 1, max(0, count - 9), -1):
        cells = [column.text.rsplit("\0", 1 + count - row)[1] for column in columns]
        total = next((cell for cell in cells if re.fullmatch(_LIKE_TOTAL if row >= 3 else TOTAL, cell)), "")
        is_statistic = re.fullmatch(f"{_MEAN}|{_STATISTIC}", cells[0]) if cells[0] else row >= 3
        # Where it recurs, as beside Baixa and Alta, Média is only a label.
        if not (total or (row > 1 and is_statistic and columns[0].text.count(f"\0{cells[0]}\0") == 1)):
            break
        labels[row] = total or cells[0]
        begins_with_total |= total == next(filter(None, cells), None)
        figures, means = _figures(columns), {at for at, label in labels.items() if re.fullmatch(_MEAN, label)}
        agreeing = [at for at in labels if _agrees(figures, at, slice(row), at in means)]
        if row in agreeing or means.intersection(agreeing):
            found = range(row, count), begins_with_total and len(agreeing) == len(labels)
    return found


def _agrees(figures: _Figures, row: int, others: slice, is_mean: bool = False) -> bool:
    """Whether, in some column, the row's number is the sum of the others, or their mean."""
    for cells, mark, values in figures:
        rest = values[others][np.isfinite(values[others])]
        decimals = len(cells[row].partition(mark)[2]) if is_mean and cells else 0
        slack = max(TOLERANCE * abs(values[row]), 0.5 * 10.0**-decimals if decimals else 0)
        with np.errstate(over="ignore", invalid="ignore"):
            if rest.size and abs((rest.mean() if is_mean else rest.sum()) - values[row]) < slack:
                return True
    return False
