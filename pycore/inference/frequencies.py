"""Natural frequencies: a test's results as counts in an imagined population."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from pycore.language import format_count, format_percent, say
from pycore.tables.table import ShownAsTable, Table

if TYPE_CHECKING:
    from pycore.charts.chart import Chart


@dataclass(frozen=True, repr=False)
class Frequencies(ShownAsTable):
    """What `DiagnosticTest.frequencies` returns. The counts are expected values, and are never rounded.

    >>> DiagnosticTest(0.9, 0.9).frequencies(0.01, population=1000)
                           Positive  Negative  Total
    With the condition            9         1     10
    Without the condition        99       891    990
    Total                       108       892   1000
    True positives among all positives: 9 of 108, or 8.33%.
    """

    true_positives: float
    false_negatives: float
    false_positives: float
    true_negatives: float
    population: int
    names: tuple[str, str] | None = None

    @property
    def positives(self) -> float:
        """All positive results, true or false."""
        return self.true_positives + self.false_positives

    @property
    def negatives(self) -> float:
        """All negative results, true or false."""
        return self.false_negatives + self.true_negatives

    def _groups(self) -> list[tuple[str, float, float]]:
        """With the condition and without: the name, the positives and the negatives."""
        ill, well = self.names or (say("diagnostic.with_condition"), say("diagnostic.without_condition"))
        return [(ill, self.true_positives, self.false_negatives), (well, self.false_positives, self.true_negatives)]

    def _verdict(self) -> str:
        if not self.positives:
            return say("diagnostic.no_positives")
        percent = format_percent(self.true_positives / self.positives)
        counts = {"positives": format_count(self.positives), "true": format_count(self.true_positives)}
        return say("diagnostic.verdict", percent=percent, **counts)

    def table(self) -> Table:
        """The 2×2 table of condition against result, with its totals."""
        names, positives, negatives = zip(*self._groups(), strict=True)
        total = say("pmf.total")
        columns = {
            "": list(names),
            say("diagnostic.positive"): list(positives),
            say("diagnostic.negative"): list(negatives),
            total: [positive + negative for positive, negative in zip(positives, negatives, strict=True)],
        }
        notes = [self._verdict()]
        if any(count != int(count) for count in positives + negatives):
            notes.append(say("diagnostic.fractional"))
        footer = [total, self.positives, self.negatives, self.population]
        return Table(columns, footer=footer, notes=notes, digits=len(str(self.population)) + 2)

    def icons(self, *, title: str = "") -> Chart:
        """An icon array: one square per case, or per several cases in a population above 1,000.

        >>> chart = DiagnosticTest(0.9, 0.9).frequencies(0.01, population=1000).icons()
        """
        from pycore.views.frequencies import plot_icons

        return plot_icons(self, title)

    def tree(self, *, title: str = "") -> Chart:
        """A tree that splits the population by condition, and then by result.

        >>> chart = DiagnosticTest(0.9, 0.9).frequencies(0.01, population=1000).tree()
        """
        from pycore.views.frequencies import plot_tree

        return plot_tree(self, title)

    def plot(self, *, title: str = "") -> Chart:
        """The icon array."""
        return self.icons(title=title)
