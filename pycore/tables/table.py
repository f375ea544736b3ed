"""The one table type: Bayes tables, summaries and users' files."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from numbers import Integral, Rational, Real
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pycore.base.checks import is_absent
from pycore.base.display import Displayable, Output
from pycore.language import format_number, say

MOST_ROWS_SHOWN = 40
MOST_COLUMNS_SHOWN = 40
LONGEST_CELL_SHOWN = 200


class Table(Displayable):
    """Named columns of equal length. `footer` is a last row, such as totals, that is not data.

    >>> table = Table({"line": ["A", "B"], "share": [0.4, 0.6]})
    >>> table.columns, len(table), float(table["share"].sum())
    (['line', 'share'], 2, 1.0)
    >>> table[table["share"] > 0.5]  # Also table[:10] for the first rows, and table[["line", "share"]] for columns.
    line  share
    B       0.6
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
        """The names of the columns, in order."""
        return list(self._columns)

    def __len__(self) -> int:
        return len(next(iter(self._columns.values()), ()))

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    @overload
    def __getitem__(self, key: str) -> NDArray[Any]: ...
    @overload
    def __getitem__(self, key: slice | list[Any] | NDArray[Any]) -> "Table": ...
    def __getitem__(self, key: object) -> "NDArray[Any] | Table":
        if isinstance(key, str):
            return self._columns[find_column(key, self._columns)]
        if isinstance(key, list | tuple) and key and all(isinstance(name, str) for name in key):
            return self._with({find_column(name, self._columns): self[name] for name in key})
        rows = key if isinstance(key, slice) else self._row_picker(key)
        return self._with({name: values[rows] for name, values in self._columns.items()})

    def __setitem__(self, name: str, values: ArrayLike | Sequence[Any]) -> None:
        column = _as_column([values] * len(self) if np.isscalar(values) else values)
        if self._columns and len(column) != len(self):
            raise ValueError(say("table.wrong_length", given=len(column), rows=len(self)))
        self._columns[str(name)] = column
        self.footer = []

    def _row_picker(self, key: object) -> NDArray[Any]:
        if isinstance(key, int) and str(key) in self._columns:
            raise TypeError(say("table.number_as_name", name=key))
        rows = np.asarray(key)
        if rows.ndim != 1 or (rows.size and rows.dtype.kind not in "biu"):
            raise TypeError(say("table.bad_key", key=repr(key)[:LONGEST_CELL_SHOWN]))
        if rows.dtype == bool and len(rows) != len(self):
            raise ValueError(say("table.wrong_length", given=len(rows), rows=len(self)))
        return rows if rows.size else rows.astype(int)

    def _with(self, columns: Mapping[str, NDArray[Any]]) -> "Table":
        return Table(columns, self.title, digits=self.digits)  # Totals and notes describe the whole only.

    def head(self, rows: int = 5) -> "Table":
        """The first rows.

        >>> len(Table({"n": range(100)}).head())
        5
        """
        return self[:rows]

    def rows(self) -> list[dict[str, Any]]:
        """One dictionary per row, for a loop.

        >>> Table({"line": ["A", "B"], "parts": [40, 60]}).rows()
        [{'line': 'A', 'parts': 40}, {'line': 'B', 'parts': 60}]
        """
        columns = [values.tolist() for values in self._columns.values()]
        return [dict(zip(self._columns, row, strict=True)) for row in zip(*columns, strict=True)]

    def dropna(self, *names: str | Sequence[str]) -> "Table":
        """The rows that have a value in each of the named columns, or in every column if none is named.

        >>> Table({"rain": [0.2, float("nan"), 3.0]}).dropna("rain")["rain"].tolist()
        [0.2, 3.0]
        """
        complete = np.ones(len(self), dtype=bool)
        for given in names or self.columns:
            for name in [given] if isinstance(given, str) else given:
                complete &= ~is_missing(self[name])
        return self[complete]

    def counts(self, name: str) -> dict[Any, int]:
        """How often each value of a column occurs, commonest first. Missing values are counted under None.

        >>> Table({"test": ["+", "-", "-"]}).counts("test")
        {'-': 2, '+': 1}
        """
        return dict(Counter(np.where(is_missing(self[name]), np.array(None), self[name]).tolist()).most_common())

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
        return "\n".join(filter(None, [self.title, *lines, *table["notes"]])).replace("\xa0", " ")

    def _repr_html_(self) -> str:
        from html import escape  # Not at the top: only notebooks need it, and the import should be quick.

        [table] = self._outputs_()

        def row(cells: Sequence[str], tag: str = "td") -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        return (
            f"<table><caption>{escape(self.title)}</caption>"
            f"<thead>{row([column['name'] for column in table['columns']], 'th')}</thead>"
            f"<tbody>{''.join(map(row, table['rows']))}</tbody><tfoot>{row(table['footer'])}</tfoot></table>"
            + "".join(f"<p>{escape(note)}</p>" for note in table["notes"])
        )


class ShownAsTable(Displayable):
    """A result that appears as its `table()`."""

    def table(self) -> Table:
        raise NotImplementedError

    def _outputs_(self) -> list[Output]:
        return self.table()._outputs_()

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()

    def __repr__(self) -> str:
        return repr(self.table())


def find_column(wanted: str, names: Collection[str]) -> str:
    """Letter case and accents are forgiven where only one column can be meant."""
    if wanted in names:
        return wanted
    plain = _plain(wanted)
    same = [name for name in names if _plain(name) == plain]
    if len(same) == 1:
        return same[0]
    from difflib import get_close_matches

    close = [name for name in names if plain in _plain(name)] or get_close_matches(wanted, names)
    if close:
        raise KeyError(_Unquoted(say("table.close_column", name=repr(wanted), close=", ".join(map(repr, close[:3])))))
    raise KeyError(_Unquoted(say("table.no_column", name=repr(wanted), columns=list(names)[:MOST_COLUMNS_SHOWN])))


class _Unquoted(str):
    """KeyError prints the repr of its message, which would put a sentence in quotes."""

    def __repr__(self) -> str:
        return str(self)


def _plain(name: str) -> str:
    return without_accents(" ".join(name.casefold().split()))


def without_accents(text: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))


def is_missing(values: NDArray[Any]) -> NDArray[np.bool_]:
    """Where a column holds None, NaN or pandas' NA."""
    if values.dtype != object:
        return np.asarray(values != values)
    return np.fromiter(map(is_absent, values), dtype=bool, count=len(values))


def _as_column(values: Any) -> NDArray[Any]:
    if isinstance(values, np.ndarray):
        return values
    if all(isinstance(value, bool | np.bool_) for value in values) and len(values):
        return np.array(values, dtype=bool)
    if all(isinstance(value, float) for value in values):
        return np.array(values, dtype=float)
    if all(type(value) is int and abs(value) < 2**63 for value in values):
        return np.array(values, dtype=np.int64)
    # Objects keep what numpy would coerce: tuples as hypotheses, fractions, numbers beside text.
    return np.fromiter(values, dtype=object, count=len(values))
