"""The one table type: Bayes tables, summaries and users' files."""

from collections.abc import Mapping, Sequence
from html import escape
from numbers import Integral, Rational, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pycore.display import Displayable, Output
from pycore.language import format_number, say

MOST_ROWS_SHOWN = 40
MOST_COLUMNS_SHOWN = 40
LONGEST_CELL_SHOWN = 200


class Table(Displayable):
    """Named columns of equal length. `footer` is a last row, such as totals, that is not data.

    >>> table = Table({"line": ["A", "B"], "share": [0.4, 0.6]})
    >>> table.columns, len(table), float(table["share"].sum())
    (['line', 'share'], 2, 1.0)
    """

    def __init__(
        self,
        columns: Mapping[str, ArrayLike | Sequence[Any]],
        title: str = "",
        footer: Sequence[Any] = (),
        notes: Sequence[str] = (),
        digits: int = 4,
    ) -> None:
        self._columns = {str(name): _as_column(values) for name, values in columns.items()}
        self.title, self.footer, self.notes, self.digits = title, list(footer), list(notes), digits
        lengths = {name: len(values) for name, values in self._columns.items()}
        if len(set(lengths.values())) > 1:
            raise ValueError(say("table.unequal_columns", lengths=lengths))

    @property
    def columns(self) -> list[str]:
        return list(self._columns)

    def __len__(self) -> int:
        return len(next(iter(self._columns.values()), ()))

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name not in self._columns:
            raise KeyError(say("table.no_column", name=repr(name), columns=self.columns))
        return self._columns[name]

    def _outputs_(self) -> list[Output]:
        """Cells travel as text in the reader's language; each column says whether it holds numbers."""
        names = self.columns[:MOST_COLUMNS_SHOWN]
        shown = [self._columns[name][:MOST_ROWS_SHOWN].tolist() for name in names]
        notes = list(self.notes)
        if len(self) > MOST_ROWS_SHOWN:
            notes.insert(0, say("table.first_rows", shown=MOST_ROWS_SHOWN, total=len(self)))
        if len(self._columns) > MOST_COLUMNS_SHOWN:
            notes.insert(0, say("table.first_columns", shown=MOST_COLUMNS_SHOWN, total=len(self._columns)))
        return [
            {
                "kind": "table",
                "title": self.title,
                "columns": [
                    {"name": name, "numeric": all(isinstance(value, Real | None) for value in values)}
                    for name, values in zip(names, shown, strict=True)
                ],
                "rows": [[self._cell_text(value) for value in row] for row in zip(*shown, strict=True)],
                "footer": [self._cell_text(value) for value in self.footer[:MOST_COLUMNS_SHOWN]],
                "notes": notes,
            }
        ]

    def _cell_text(self, value: object) -> str:
        if value is None:
            return ""
        if isinstance(value, Real) and not isinstance(value, Integral | Rational):
            return "" if value != value else format_number(float(value), self.digits)
        text = str(value)
        return text if len(text) <= LONGEST_CELL_SHOWN else text[:LONGEST_CELL_SHOWN] + "…"

    def __repr__(self) -> str:
        [table] = self._outputs_()
        columns = table["columns"]
        rows = [[column["name"] for column in columns], *table["rows"], *filter(None, [table["footer"]])]
        widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
        lines = [
            "  ".join(
                cell.rjust(width) if column["numeric"] else cell.ljust(width)
                for cell, width, column in zip(row, widths, columns, strict=True)
            ).rstrip()
            for row in rows
        ]
        return "\n".join(filter(None, [self.title, *lines, *table["notes"]]))

    def _repr_html_(self) -> str:
        [table] = self._outputs_()

        def row(cells: Sequence[str], tag: str = "td") -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        return (
            f"<table><caption>{escape(self.title)}</caption>"
            f"<thead>{row([column['name'] for column in table['columns']], 'th')}</thead>"
            f"<tbody>{''.join(map(row, table['rows']))}</tbody><tfoot>{row(table['footer'])}</tfoot></table>"
            + "".join(f"<p>{escape(note)}</p>" for note in table["notes"])
        )


def _as_column(values: Any) -> NDArray[Any]:
    if isinstance(values, np.ndarray):
        return values
    if all(isinstance(value, float) for value in values):
        return np.array(values, dtype=float)
    if all(type(value) is int and abs(value) < 2**63 for value in values):
        return np.array(values, dtype=np.int64)
    # Objects keep what numpy would coerce: tuples as hypotheses, fractions, numbers beside text.
    return np.fromiter(values, dtype=object, count=len(values))
