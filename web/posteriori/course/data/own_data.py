"""For the lesson in which students analyse a file of their own."""

from math import floor, log10
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore import Table
from pycore.distributions.distribution import Distribution
from pycore.language import Catalogue, format_number
from pycore.tables.columns import without_accents

MOST_NAMED = 10
say = Catalogue(Path(__file__).parent).say


def rows_where(table: Table, column: str, value: object) -> Table:
    """The rows with this value in the column, whatever its letter case or accents. Finding none is an error."""
    wanted = _plain(value)
    chosen = np.array([_plain(cell) == wanted for cell in table[column].tolist()], dtype=bool)
    if not chosen.any():
        present = list(table.counts(column))[:MOST_NAMED]
        raise ValueError(say("own_data.absent", column=repr(column), value=repr(value), present=present))
    return table[chosen]


def report(name: str, posterior: Distribution) -> None:
    """Prints the posterior mean and the 90% credible interval."""
    low, high = posterior.interval(0.9)
    print(f"{name}: {_rounded(posterior.mean(), high - low)}")
    show_range(say("own_data.interval"), low, high)


def show_range(name: str, low: float, high: float) -> None:
    print(say("own_data.range", name=name, low=_rounded(low, high - low), high=_rounded(high, high - low)))


def check_order(values: NDArray[Any]) -> None:
    """Warns if each value predicts the next, as it would not if the rows were independent."""
    if values.dtype.kind not in "iufb":
        values = np.array([_plain(value) == _plain(values[0]) for value in values.tolist()])
    if len(np.unique(values)) < 2:
        return
    # Ranks keep one pair of extreme neighbours from deciding the matter.
    ordered = np.sort(values)
    ranks = np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right")
    centred = ranks - ranks.mean()
    likeness = centred[:-1] @ centred[1:] / (centred @ centred)
    # Between independent rows it has a standard deviation of about 1/sqrt(n). Below 0.1 it does little harm.
    if likeness > max(0.1, 2.33 / np.sqrt(len(values))):
        print(say("own_data.alike"))


def in_blocks(table: Table, column: str, rows: int) -> Table:
    """The column's average in each block of this many consecutive rows, leaving out blocks that are mostly gaps."""
    values = table[column].astype(float)
    blocks = [values[start : start + rows] for start in range(0, len(values), rows)]
    return Table({column: [np.nanmean(block) for block in blocks if np.isfinite(block).sum() > rows / 2]})


def _rounded(value: float, width: float) -> str:
    """With the decimals that give `width` two digits, however far from zero the value is."""
    decimals = max(0, 1 - floor(log10(width or 1)))
    decimal_mark = format_number(0.5)[1]
    return f"{value:.{decimals}f}".replace(".", decimal_mark)


def _plain(value: object) -> object:
    return without_accents(value).strip().casefold() if isinstance(value, str) else value
