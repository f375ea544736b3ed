"""A pandas DataFrame or Series as a typed table."""

from typing import Any

import pandas

from pycore.base.display import Output
from pycore.language import format_number, say
from pycore.tables.table import MOST_COLUMNS_SHOWN, MOST_ROWS_SHOWN, Table


def as_table(data: Any) -> Output:
    frame = data.to_frame("" if data.name is None else data.name) if isinstance(data, pandas.Series) else data
    room = MOST_COLUMNS_SHOWN - frame.index.nlevels
    corner = frame.iloc[:MOST_ROWS_SHOWN, :room]
    levels = [(name, pandas.Series(corner.index.get_level_values(at))) for at, name in enumerate(corner.index.names)]
    named = [*levels, *corner.items()]
    notes = []
    if len(frame) > MOST_ROWS_SHOWN:
        notes.append(say("table.first_rows", shown=MOST_ROWS_SHOWN, total=len(frame)))
    if frame.shape[1] > room:
        notes.append(say("table.first_columns", shown=room, total=frame.shape[1]))
    # By position, as pandas allows repeated names.
    [table] = Table({str(at): _cells(values) for at, (_, values) in enumerate(named)}, notes=notes)._outputs_()
    for at, (name, values) in enumerate(named):
        table["columns"][at]["name"] = _heading(name)
        if values.dtype.kind == "f" and len(values):
            for row, text in enumerate(_as_pandas_writes(values)):
                table["rows"][row][at] = text
        for row in values.isna().to_numpy().nonzero()[0]:
            table["rows"][row][at] = str(values.iloc[row]).replace("nan", "NaN")
    return table


def _cells(values: Any) -> list[object]:
    written = values.astype(str) if values.dtype.kind in "mM" else values  # Dates lose a time of 00:00:00.
    return [None if missing else value for value, missing in zip(written.tolist(), values.isna(), strict=True)]


def _as_pandas_writes(numbers: Any) -> list[str]:
    """With pandas's digits and display options, and the language's decimal mark."""
    written = numbers.to_frame().to_string(index=False, header=False, decimal=format_number(0.5)[1])
    return [line.strip() for line in written.split("\n")]


def _heading(name: object) -> str:
    parts = name if isinstance(name, tuple) else (name,)
    return " ".join(str(part) for part in parts if part is not None).strip()
