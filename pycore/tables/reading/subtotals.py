"""Rows whose numbers sum up those of other rows, wherever they stand."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.tables.reading.cells import Column
from pycore.tables.reading.numbers import as_numbers

TOLERANCE = 0.005  # A printed total adds the figures from before they were rounded.
STATISTIC = (
    r"(?i:mediana?|desvio.padrão|desv\.? ?pad\.?|erro.padrão|standard (?:deviation|error)|std?\.? ?dev\.?|s\.?[de]\.?"
    r"|d\.?p\.?|ep|sem|n|count|cv ?\(?%?\)?|vari[aâ]nc(?:ia|e)|m[íiáa][nx](?:im\w+|\.)?):?"
)
Figures = list[tuple[list[str], str, NDArray[np.float64]]]
Measure = Callable[[NDArray[np.float64]], Any]

_WORDS: dict[str, Measure] = {
    **dict.fromkeys(["total", "totais", "subtotal", "soma", "somatório", "sum"], np.sum),
    **dict.fromkeys(["média", "media", "méd", "mean", "average", "avg"], np.mean),
    **dict.fromkeys(["mediana", "median"], np.median),
}
# These may as well be answers, so half of the columns must bear them out.
_VAGUE = ("geral", "overall", "todos", "todas", "all", "ambos", "both", "persons", "anual", "annual", "resultado")


def figures_of(columns: list[Column]) -> Figures:
    """Each way to read a column as numbers: its cells, unless they are percentages, its decimal mark and its values."""
    found = [numbers for numbers in map(as_numbers, columns) if numbers]
    return [(it.column.cells() if it.unit != "%" else [], mark, it.floats(mark)) for it in found for mark in it.marks]


def agreeing(figures: Figures, row: int, others: slice, measure: Measure = np.sum) -> int:
    """In how many of `figures` the row's number is that measure of the others."""
    count = 0
    for cells, mark, values in figures:
        rest = values[others][np.isfinite(values[others])]
        decimals = len(cells[row].partition(mark)[2]) if measure is not np.sum and cells else 0
        slack = max(TOLERANCE * abs(values[row]), 0.5 * 10.0**-decimals if decimals else 0)
        with np.errstate(over="ignore", invalid="ignore"):
            count += bool(rest.size and abs(measure(rest) - values[row]) < slack)
    return count


def subtotals(columns: list[Column]) -> set[int]:
    """Such as "Total Recife" or "Mean height", or a sum with no label, with any other statistics beside them."""
    found: set[int] = set()
    for at, column in enumerate(columns[:3]):
        text = column.text.lower()
        for words in [*_WORDS], _VAGUE:
            if present := [word for word in words if word in text and re.search(rf"{word}\b", text)]:
                found.update(_confirmed(text, rf"(?=.{{,60}}$).*?\b({'|'.join(present)})\b", columns))
        if at == 0 and "\0\0" in text:
            found.update(_confirmed(text, "()$", columns))
    return found


def _confirmed(text: str, pattern: str, columns: list[Column]) -> list[int]:
    """The rows with such labels, if each one sums up the rows since the one before, or all above it."""
    cells = text[1:-1].split("\0")
    words = {cell: found[1] for cell in set(cells) if (found := re.match(pattern, cell))}
    if not words or any(cell in words for cell in cells[:2]):
        return []
    # A statistic comes once beside each summary, unlike the treatment N or the state SE.
    counts, summaries = Counter(cells), Counter(words[cell] for cell in cells if cell in words).values()
    alongside = (cell for cell in counts if counts[cell] in summaries and re.fullmatch(STATISTIC, cell))
    labels = words.keys() | {cell for cell in alongside if f"\0{cell}\0{cell}\0" not in text}
    figures, rows, start = figures_of(columns), list[int](), 0
    for _, group in groupby(range(len(cells)), lambda row: cells[row] in labels):
        run = list(group)
        if not (named := [row for row in run if cells[row] in words]):
            continue
        if not all(_sums_up(figures, row, words[cells[row]], start, run[0]) for row in named):
            return []
        for _, _, values in figures:
            values[run] = np.nan  # A grand total leaves the subtotals out.
        rows += run
        start = run[-1] + 1
    # After the only summary, a few rows with labels of their own are further statistics.
    after = cells[start:]
    is_footer = start - rows[0] == len(rows) and len(after) <= min(3, rows[0] // 2)
    return rows + list(range(start, len(cells)) if is_footer and all(cells.count(it) == 1 for it in after) else ())


def _sums_up(figures: Figures, row: int, word: str, start: int, end: int) -> bool:
    needed = 1 if word in _WORDS else max(1, sum(np.isfinite(values[row]) for _, _, values in figures) / 2)
    spans = [slice(first, end) for first in (start, 0) if end - first >= 2]
    measures: list[Measure] = [_WORDS[word]] if word in _WORDS else [np.sum, np.mean]
    return any(agreeing(figures, row, span, measure) >= needed for span in spans for measure in measures)
