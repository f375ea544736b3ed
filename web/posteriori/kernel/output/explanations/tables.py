"""Mistakes with pandas, and with reading tables from files."""

import difflib
import re
import sys
from typing import Any

from posteriori.kernel.output.explanations.rules import Failure, Rule, Values, listed, looked_up

ROWS_LOOKED_AT = 50
WITH_COMMA = re.compile(r"\s*(R\$\s*)?-?[\d.]*\d,\d+\s*%?")
NOT_NUMBERS = "with string dtype|dtype 'str' does not support|[Cc]ould not convert (string|\\[)|agg function failed"
METHODS = {
    "append": "pd.concat([a, b])", "sort": ".sort_values(…)", "ix": ".loc[…]", "iteritems": ".items()",
    "applymap": ".map(…)", "average": ".mean()", "avg": ".mean()", "summary": ".describe()", "sd": ".std()",
    "length": "len(…)", "len": "len(…)", "nrow": "len(…)", "names": ".columns", "reshape": ".to_numpy().reshape(…)",
    "as_matrix": ".to_numpy()",
}  # fmt: skip
TEXT_METHODS = "upper|lower|strip|split|startswith|endswith|contains|title|capitalize"


def _data(failure: Failure) -> Any:
    """The DataFrame or Series that the student's line was working on."""
    pandas = sys.modules.get("pandas")
    holders = [getattr(failure.error, "obj", None), *(frame.f_locals.get("self") for frame in failure.frames)]
    for holder in holders if pandas else ():
        if type(holder).__module__.startswith("pandas"):
            for it in (holder, getattr(holder, "obj", None)):
                if isinstance(it, pandas.DataFrame | pandas.Series):  # type: ignore[union-attr]
                    return it
    return None


def _columns(failure: Failure) -> list[Any]:
    return list(getattr(_data(failure), "columns", ()))


def _wanted(failure: Failure) -> Any:
    return failure.error.name if isinstance(failure.error, AttributeError) else next(iter(failure.error.args), None)


def _has_decimal_commas(failure: Failure) -> Values:
    data = _data(failure)
    cells = () if data is None else data.head(ROWS_LOOKED_AT).to_numpy().ravel()
    return next(({"text": it} for it in cells if isinstance(it, str) and WITH_COMMA.fullmatch(it)), None)


def _is_a_frame(failure: Failure) -> Values:
    return {"columns": listed(columns)} if (columns := _columns(failure)) else None


def _was_not_split(failure: Failure) -> Values:
    columns = _columns(failure)
    mark = re.search(r"[;\t,]", str(columns[0])) if len(columns) == 1 else None
    return {"column": repr(columns[0]), "sep": repr(mark[0])} if mark else None


def _are_columns(failure: Failure) -> Values:
    wanted = _wanted(failure)
    return {"names": list(wanted)} if type(wanted) is tuple and set(wanted) <= set(_columns(failure)) else None


def _is_a_column(failure: Failure) -> Values:
    return next(({"name": repr(it)} for it in _columns(failure) if repr(it) in failure.message), None)


def _close_column(failure: Failure) -> Values:
    names = {it.strip().casefold(): it for it in _columns(failure) if isinstance(it, str)}
    close = difflib.get_close_matches(str(_wanted(failure)).casefold(), names, 1, 0.7)
    return {"name": repr(_wanted(failure)), "close": repr(names[close[0]])} if close else None


RULES = [
    Rule("to_pandas", AttributeError, r"'Table' object has no attribute '(to_\w+|save|write\w*)'"),
    Rule("workbook", ValueError, step=r"(?i)read_csv.*\.xlsx?\b"),
    Rule("encoding", UnicodeDecodeError, "utf-8.* codec"),
    Rule("ragged_file", ValueError, r"Expected (?P<expected>\d+) fields in line (?P<line>\d+), saw (?P<seen>\d+)"),
    Rule("one_column", (KeyError, AttributeError), check=_was_not_split),
    Rule("two_columns", KeyError, step=r"(?<!loc)\[", check=_are_columns),
    Rule("drop", KeyError, "not found in axis", check=_is_a_column),
    Rule("loc_column", KeyError, step=r"\.loc\[[^,]*\]$", check=_is_a_column),
    Rule("row", KeyError, step=r"\.(loc|at)\[[^,]*\]$", via="pandas"),
    Rule("position", KeyError, r"^(np.int64\()?-?\d+\)?$|^\((\d|slice)", step=r"^[\w.]+\[", check=_is_a_frame),
    Rule("row", KeyError, r"^(np.int64\()?-?\d+\)?$", via="pandas"),
    Rule("method", AttributeError, "'(DataFrame|Series)' object", check=looked_up(METHODS)),
    Rule("close_column", (KeyError, AttributeError), check=_close_column),
    Rule("column", KeyError, check=_is_a_frame),
    Rule("text_method", AttributeError, f"'Series' object has no attribute '(?P<name>{TEXT_METHODS})'"),
    Rule("date_part", AttributeError, "'Series' object has no attribute '(?P<name>year|month|day|hour|weekday)'"),
    Rule("series_method", AttributeError, "'DataFrame' object has no attribute '(?P<name>str|dt|unique|tolist)'"),
    Rule("not_dates", AttributeError, r"only use \.dt accessor"),
    Rule("not_texts", AttributeError, r"only use \.str accessor"),
    Rule("iloc", (ValueError, TypeError, IndexError), "Location based indexing|by location index|requires numeric"),
    Rule("decimal_comma", (TypeError, ValueError), f"{NOT_NUMBERS}|Unable to parse string", check=_has_decimal_commas),
    Rule("text_columns", TypeError, NOT_NUMBERS, step=r"(?<!\])\.\w+\(\)$", check=_is_a_frame),
    Rule("text_columns", ValueError, NOT_NUMBERS, step=r"\.(corr|cov)\(\)$"),
    Rule("text_column", (TypeError, ValueError), f"{NOT_NUMBERS}|Unable to parse|no numeric data|dtype=str and|"
         "not supported for dtype 'str'", via="pandas"),
    Rule("quoted_number", TypeError, r"Invalid comparison between dtype=(float|int)\d+ and str"),
    Rule("names", ValueError, r"Expected axis has (?P<expected>\d+) elements, new values have (?P<given>\d+)"),
    Rule("missing_integers", ValueError, r"non-finite values \(NA or inf\) to integer"),
    Rule("scalars", ValueError, "If using all scalar values"),
    Rule("lengths", ValueError, "All arrays must be of the same length"),
    Rule("new_column", ValueError, r"Length of values \((?P<given>\d+)\) .* index \((?P<rows>\d+)\)"),
    Rule("concat", TypeError, r"concat\(\) takes|first argument must be an iterable of pandas"),
    Rule("dates", ValueError, "doesn't match format|Unknown datetime string format", via="pandas"),
]  # fmt: skip
