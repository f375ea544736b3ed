"""Says why a cell's result is nan or inf, and stays silent where it is only missing data."""

import ast
import contextlib
import inspect
import re
import sys
import textwrap
import types
from collections.abc import Iterable
from typing import Any

from posteriori import kernel
from posteriori.kernel.output.explanations import replay
from posteriori.kernel.output.explanations.rules import say
from pycore import Table

# Code with one of these words in it may have been handed its nan or inf, or may only be showing the word.
HANDED_IN = re.compile(
    r"(?i)nan|\binf(inity)?\b|\b(None|NA|help|open|read_\w+|load\w*|genfromtxt|empty|support|__doc__)\b"
)
NORMALISING = re.compile(r"/=?\s*\(?\s*([\w.]*\b(sum|max|trapezoid)\(|(total|soma|evid[eê]nc\w+)\b)")


def describe(code: str, before: dict[str, Any], after: dict[str, Any], shown: set[str], spoilt: set[str]) -> str:
    """`shown` has those of "nan", "NaN" and "inf" that the cell showed. `spoilt` names the variables that are nan."""
    return _describe(ast.parse(code), code, before, after, shown, spoilt)


def describe_call(function: Any, arguments: dict[str, Any], shown: set[str]) -> str:
    """Likewise for a call of the student's `function`, whose body stands for the cell."""
    compiled = function.__code__
    lines, first = inspect.getsourcelines(compiled)
    code = textwrap.dedent("".join(lines))
    own = {*compiled.co_varnames, *compiled.co_cellvars, *compiled.co_freevars}
    outside = {name: value for name, value in function.__globals__.items() if name not in own}
    defaults = {it.name: it.default for it in inspect.signature(function).parameters.values()}
    given = defaults | arguments
    return _describe(ast.Module(_body(code, first), []), code, given, outside | arguments, shown, set())


def _body(code: str, first_line: int) -> list[ast.stmt]:
    """Empty for a lambda that cannot be told from the code around it."""
    with contextlib.suppress(SyntaxError):
        tree = ast.increment_lineno(ast.parse(code), first_line - 1)
        if isinstance(tree.body[0], ast.FunctionDef):
            return tree.body[0].body
        if len(lambdas := [it for it in ast.walk(tree) if isinstance(it, ast.Lambda)]) == 1:
            return [ast.Expr(lambdas[0].body)]
    return []


def _describe(
    tree: ast.Module, code: str, before: dict[str, Any], after: dict[str, Any], shown: set[str], spoilt: set[str]
) -> str:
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
