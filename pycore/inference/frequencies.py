"""Natural frequencies: a test's results as counts in an imagined population."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pycore.base.display import view
from pycore.tables.table import ShownAsTable, Table

if TYPE_CHECKING:
    from pycore.charts.chart import Chart


class Frequencies(ShownAsTable):
    """What `DiagnosticTest.frequencies` returns. The counts are expected values, and are never rounded.

    >>> DiagnosticTest(0.9, 0.9).frequencies(0.01, population=1000)
                           Positive  Negative  Total
    With the condition            9         1     10
    Without the condition        99       891    990
    Total                       108       892   1000
    True positives among all positives: 9 of 108, or 8.33%.
    """

    def __init__(self, counts: Sequence[float], population: int, names: tuple[str, str] | None = None) -> None:
        self.true_positives, self.false_negatives, self.false_positives, self.true_negatives = counts
        self.population, self.names = population, names

    @property
    def positives(self) -> float:
        """All positive results, true or false."""
        return self.true_positives + self.false_positives

    @property
    def negatives(self) -> float:
        """All negative results, true or false."""
        return self.false_negatives + self.true_negatives

    def table(self) -> Table:
        """The 2×2 table of condition against result, with its totals."""
        return view("frequencies.table", self)

    def icons(self, *, title: str = "") -> Chart:
        """An icon array: one square per case, or per several cases in a population above 1,000.

        >>> chart = DiagnosticTest(0.9, 0.9).frequencies(0.01, population=1000).icons()
        """
        return view("frequencies.plot_icons", self, title)

    def tree(self, *, title: str = "") -> Chart:
        """A tree that splits the population by condition, and then by result.

        >>> chart = DiagnosticTest(0.9, 0.9).frequencies(0.01, population=1000).tree()
        """
        return view("frequencies.plot_tree", self, title)

    def plot(self, *, title: str = "") -> Chart:
        """The icon array."""
        return self.icons(title=title)
