"""Says why a cell's result is nan or inf, and stays silent where it is only missing data."""

import ast
import contextlib
import inspect
import re
import sys
import types
from collections.abc import Iterable
from typing import Any

from posteriori import kernel
from posteriori.kernel.output.explanations import replay
from posteriori.kernel.output.explanations.rules import say
from pycore import Table

# Code with one of these words in it may have been handed its nan or inf, or may only be showing the word.
HANDED_IN = re.compile(
    r"(?i)nan|\binf(inity)?\b|\b(None|NA|help|open|pd|pandas|read_\w+|load\w*|genfromtxt|empty|support|__doc__)\b"
)
NORMALISING = re.compile(r"/=?\s*\(?\s*([\w.]*\b(sum|max|trapezoid)\(|(total|soma|evid[eê]nc\w+)\b)")


def describe(code: str, before: dict[str, Any], after: dict[str, Any], shown: set[str], spoilt: set[str]) -> str:
    """`shown` has those of "nan", "NaN" and "inf" that the cell showed. `spoilt` names the variables that are nan."""
    tree = ast.parse(code)
    assigned = set(replay.stored_names(tree))
    spoilt = spoilt & assigned
    trace = replay.Replay(tree, before, after)
    causes = [*(trace.shown if shown else ()), *(trace.cause_of(name) for name in sorted(spoilt))]
    if cause := next(filter(None, causes), None):
        advice = _advice(cause.kind, ast.unparse(cause.node))
        return f"{kernel.say('cautions.at_line', line=cause.node.lineno)} {advice}\n"

    text = "\n".join([code, *_functions_used(code, after)])
    has_nan = bool(spoilt) or "nan" in shown
    given = (value for name, value in after.items() if name not in assigned or _is_data(value))
    if not (has_nan or "inf" in shown) or HANDED_IN.search(text) or any(map(_has_gaps, given)):
        return ""
    kind = "any_inf" if not has_nan else "likely_underflow" if NORMALISING.search(text) else "any_nan"
    return f"{kernel.say('cautions.anywhere')} {_advice(kind)}\n"


def _advice(kind: str, code: str = "") -> str:
    return say(f"nonfinite.{kind}", code=code, log_advice=say("nonfinite.use_logs"))


def _functions_used(code: str, scope: dict[str, Any]) -> Iterable[str]:
    for name in set(re.findall(r"\w+", code)):
        function = scope.get(name)
        if type(function) is types.FunctionType and function.__globals__ is scope:
            with contextlib.suppress(OSError):
                yield inspect.getsource(function.__code__)


def _is_data(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    return isinstance(value, (str, Table, *((pandas.DataFrame, pandas.Series) if pandas else ())))


def _has_gaps(value: Any) -> bool:
    if isinstance(value, Table):
        return any(replay.has_non_finite(value[name]) for name in value.columns)
    if isinstance(value, str):
        return "nan" in value or "inf" in value
    return bool(value.isna().to_numpy().any()) if _is_data(value) else replay.has_non_finite(value)
