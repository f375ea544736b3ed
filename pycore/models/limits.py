"""How large a job may be. Past these, a phone's tab would run out of memory or of its owner's patience."""

from pycore.language import format_number
from pycore.models import say

ROWS = 100_000
CELLS = 2_000_000  # In one matrix of the data.
PARAMETERS = 2_000
LAPLACE_PARAMETERS = 200
GRID_PARAMETERS = 3
GRID_POINTS = 3_000_000
GRID_WORK = 2_000_000_000  # Points times rows.
DRAWS = 100_000
VALUES = 10_000_000  # Draws times the numbers in one draw.


def check(kind: str, count: int, most: int, name: str = "") -> None:
    if count > most:
        raise ValueError(say(f"limits.{kind}", name=name, count=format_number(count), most=format_number(most)))
