"""The one table type: Bayes tables, summaries and users' files."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Integral, Rational, Real
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pycore.base.checks import count, listed, quote
from pycore.base.display import Displayable, Output
from pycore.language import format_number, say
from pycore.tables.columns import as_column, find_column, is_missing, ranks, with_none
from pycore.tables.summaries import STATISTICS, Rows, rows_by_group, summarized

Names = str | Sequence[str]

MOST_ROWS_SHOWN = 40
MOST_COLUMNS_SHOWN = 40
LONGEST_CELL_SHOWN = 200
MOST_NOTES_SHOWN = 40  # The page refuses a table with many more.


class Table(Displayable):
    """Named columns of equal length. `footer` is a last row, such as totals, that is not data.

    It is made from a dictionary of columns, a list with a dictionary for each row, or a DataFrame.

    >>> table = Table({"line": ["A", "B"], "share": [0.4, 0.6]})
    >>> table.columns, len(table), float(table["share"].sum())
    (['line', 'share'], 2, 1.0)
    >>> table[table["share"] > 0.5]  # Also table[:10] for the first rows, and table[["line", "share"]] for columns.
    line  share
    B       0.6
    """

    def __init__(
        self,
        columns: Mapping[str, ArrayLike | Sequence[Any]] | Iterable[Mapping[str, Any]],
        title: str = "",
        footer: Sequence[Any] = (),
        notes: Sequence[str] = (),
        digits: int = 4,
    ) -> None:
        self._columns = _as_columns(columns)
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
        column = as_column(
            values if isinstance(values, Iterable) and not np.isscalar(values) else [values] * len(self), name
        )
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

    def _named(self, *names: Any) -> list[str]:
        """The columns meant by names given one by one, or in lists."""
        if odd := [given for given in names if not isinstance(given, str | int | list | tuple)]:
            raise TypeError(say("table.not_a_name", value=quote(odd[0])))
        flat = [name for given in names for name in (given if isinstance(given, list | tuple) else [given])]
        return [find_column(str(name), self._columns) for name in flat]

    def _keys(self, names: list[str]) -> list[Any]:
        """Each row's value in one column, or a tuple of its values in several."""
        if not names:
            raise TypeError(say("table.name_a_column", columns=quote(self.columns)))
        columns = [with_none(self[name]) for name in names]
        return columns[0] if len(columns) == 1 else list(zip(*columns, strict=True))

    def _groups(self, names: list[str]) -> list[Rows]:
        return rows_by_group([ranks(self[name], name) for name in names], len(self))

    def _with(self, columns: Mapping[str, NDArray[Any]]) -> "Table":
        return Table(columns, self.title, digits=self.digits)  # Totals and notes describe the whole only.

    def head(self, rows: int = 5) -> "Table":
        """The first rows.

        >>> len(Table({"n": range(100)}).head())
        5
        """
        return self[: count(rows, "rows")]

    def rows(self) -> list[dict[str, Any]]:
        """One dictionary per row, for a loop.

        >>> Table({"line": ["A", "B"], "parts": [40, 60]}).rows()
        [{'line': 'A', 'parts': 40}, {'line': 'B', 'parts': 60}]
        """
        columns = [values.tolist() for values in self._columns.values()]
        return [dict(zip(self._columns, row, strict=True)) for row in zip(*columns, strict=True)]

    def dropna(self, *names: Names) -> "Table":
        """The rows that have a value in each of the named columns, or in every column if none is named.

        >>> Table({"rain": [0.2, float("nan"), 3.0]}).dropna("rain")["rain"].tolist()
        [0.2, 3.0]
        """
        complete = np.ones(len(self), dtype=bool)
        for name in self._named(*names) if names else self.columns:
            complete &= ~is_missing(self[name])
        return self[complete]

    def counts(self, name: Names, *others: str) -> dict[Any, int]:
        """How often each value of a column occurs, commonest first. Missing values are counted under None.

        With several columns, it counts each combination of their values.

        >>> Table({"test": ["+", "-", "-"]}).counts("test")
        {'-': 2, '+': 1}
        """
        return dict(Counter(self._keys(self._named(name, *others))).most_common())

    def sort(self, name: Names, *others: str, descending: bool | Sequence[bool] = False) -> "Table":
        """A new table with the rows in the order of a column. Further columns break ties.

        Text goes in alphabetical order, whatever its capitals and accents, and missing values go last.
        `descending` is True or False, or a list with one of them for each column.

        >>> Table({"city": ["Belém", "Natal", "Recife"], "rain": [9, 2, 5]}).sort("rain", descending=True)
        city    rain
        Belém      9
        Recife     5
        Natal      2
        """
        names = self._named(name, *others)
        downwards = descending if isinstance(descending, list | tuple) else [descending] * len(names)
        if len(downwards) != len(names) or any(down not in (True, False) for down in downwards):
            raise ValueError(say("table.descending", value=quote(descending), count=len(names)))
        keys = [ranks(self[name], name, bool(down)) for name, down in zip(names, downwards, strict=True)]
        return self[np.lexsort(keys[::-1])] if keys else self[:]

    def groups(self, name: Names, *others: str) -> dict[Any, "Table"]:
        """A table for each value of a column, or for each combination of several, in the order of sort().

        >>> table = Table({"city": ["Natal", "Belém", "Natal"], "rain": [2, 9, 4]})
        >>> {city: days["rain"].tolist() for city, days in table.groups("city").items()}
        {'Belém': [9], 'Natal': [2, 4]}
        """
        names = self._named(name, *others)
        keys = self._keys(names)
        return {keys[rows[0]]: self[rows] for rows in self._groups(names)}

    def summarize(self, *by: Names, **statistics: Names) -> "Table":
        """A row for each group, with its number of rows `n` and statistics of the columns that you name.

        The statistics are count, sum, mean, sd (which divides by n - 1), median, min and max. They leave out missing
        values, and a note says so. With no column to group by, they describe the whole table.

        >>> table = Table({"city": ["Natal", "Belém", "Natal"], "rain": [2, 9, 4]})
        >>> table.summarize("city", mean="rain", max="rain")
        city   n  mean_rain  max_rain
        Belém  1          9         9
        Natal  2          3         4
        """
        names = self._named(*by)
        groups = self._groups(names)
        columns: list[tuple[str, Any]] = [(name, self[name][[rows[0] for rows in groups]]) for name in names]
        columns.append(("n_" if "n" in names else "n", list(map(len, groups))))
        gaps = {}
        for statistic, given in statistics.items():
            if statistic not in STATISTICS:
                raise TypeError(say("table.no_statistic", name=statistic, choices=", ".join(STATISTICS)))
            for name in self._named(given):
                columns.append((f"{statistic}_{name}", summarized(statistic, self[name], name, groups)))
                gaps[name] = int(is_missing(self[name]).sum())
        notes = [say("table.left_out", name=repr(name), count=missing) for name, missing in gaps.items() if missing]
        return Table(_distinct(columns), notes=notes)

    def _outputs_(self) -> list[Output]:
        """Cells travel as text in the reader's language; each column says whether it holds numbers."""
        names = self.columns[:MOST_COLUMNS_SHOWN]
        shown = [self._columns[name][:MOST_ROWS_SHOWN].tolist() for name in names]
        notes = self.notes[:MOST_NOTES_SHOWN]
        if len(self.notes) > MOST_NOTES_SHOWN:
            notes.append(say("table.first_notes", shown=MOST_NOTES_SHOWN, total=len(self.notes)))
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


def _as_columns(given: Any) -> dict[str, NDArray[Any]]:
    pairs: list[tuple[Any, Any]]
    if isinstance(given, Table):
        pairs = [(name, given[name]) for name in given]
    elif hasattr(given, "items"):
        pairs = list(given.items())
    else:
        rows = listed(given, "columns") if isinstance(given, Iterable) else [given]
        if not all(isinstance(row, Mapping) for row in rows):
            raise TypeError(say("table.not_columns", value=quote(given)))
        names = dict.fromkeys(name for row in rows for name in row)
        pairs = [(name, [row.get(name) for row in rows]) for name in names]
    return _distinct([(str(name), as_column(values, str(name))) for name, values in pairs])


def _distinct(columns: list[tuple[str, Any]]) -> dict[str, Any]:
    for name, uses in Counter(name for name, _ in columns).items():
        if uses > 1:
            raise ValueError(say("table.repeated_name", name=repr(name)))
    return dict(columns)
