"""For the lesson in which students analyse a file of their own."""

from pathlib import Path

import numpy as np

from pycore import Table
from pycore.language import Catalogue
from pycore.table import without_accents

MOST_NAMED = 10


def rows_where(table: Table, column: str, value: object) -> Table:
    """The rows with this value in the column, whatever its letter case or accents. Finding none is an error."""
    wanted = _plain(value)
    chosen = np.array([_plain(cell) == wanted for cell in table[column].tolist()], dtype=bool)
    if not chosen.any():
        present = list(table.counts(column))[:MOST_NAMED]
        say = Catalogue(Path(__file__).parent).say
        raise ValueError(say("own_data.absent", column=repr(column), value=repr(value), present=present))
    return table[chosen]


def _plain(value: object) -> object:
    return without_accents(value).strip().casefold() if isinstance(value, str) else value
