"""Works a cell's plain arithmetic out again, a step at a time, to find the step at which a nan or an inf appeared.

It calls nothing of the student's, draws no random number, and changes no variable.
"""

import ast
import builtins
import inspect
import math
import operator
import warnings
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

OPERATORS: dict[type, Any] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv,
    ast.Pow: operator.pow, ast.MatMult: operator.matmul, ast.USub: operator.neg, ast.Invert: operator.invert,
    ast.BitAnd: operator.and_, ast.BitOr: operator.or_, ast.Eq: operator.eq, ast.NotEq: operator.ne,
    ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge,
}  # fmt: skip
LOGS = {"log", "log2", "log10", "log1p"}
GROWING = {"add", "sub", "mul", "pow", "matmul", "multiply", "power", "exp", "square", "prod", "cumprod", "sum", "dot"}
SPREADS = {"std", "var", "sem", "describe", "agg"}
SUMMARIES = {*SPREADS, "mean", "median", "quantile", "max", "min"}
# Functions and methods of the libraries that only calculate.
PURE = {
    *LOGS, *GROWING, *SUMMARIES, "sqrt", "abs", "absolute", "divide", "cumsum", "round", "len", "count", "size",
    "float", "float64", "array", "linspace", "arange", "ones", "zeros", "trapezoid", "pdf", "pmf", "comb",
    "Series", "groupby", "isin",
}  # fmt: skip
HARMLESS_OPTIONS = {"axis", "ddof", "numeric_only", "by", "as_index"}
LIBRARIES = {"builtins", "math", "numpy", "pandas", "scipy", "pycore"}
UNKNOWN: Any = object()


class Cause(NamedTuple):
    kind: str  # A message of nonfinite.toml.
    node: ast.expr | ast.stmt


class Traced(NamedTuple):
    value: Any = UNKNOWN
    cause: Cause | None = None


class Replay:
    def __init__(self, tree: ast.Module, before: dict[str, Any], after: dict[str, Any]) -> None:
        self.shown: list[Cause | None] = []  # Of each value that was printed, displayed or left on the last line.
        self._after = after
        self._stores_left = Counter(stored_names(tree))
        self._names = {name: Traced(value) for name, value in before.items()}
        with warnings.catch_warnings(action="ignore"):
            for statement in tree.body:
                self._run(statement, is_last=statement is tree.body[-1])

    def cause_of(self, name: str) -> Cause | None:
        return self._names.get(name, Traced()).cause

    def _run(self, statement: ast.stmt, is_last: bool) -> None:
        target: ast.expr | None = None
        result = Traced()
        match statement:
            case ast.Assign([target], value):
                result = self._evaluate(value)
            case ast.AugAssign(changed, sign, value) if type(sign) in OPERATORS:
                target = changed
                result = _step(statement, OPERATORS[type(sign)], [self._evaluate(changed), self._evaluate(value)])
            case ast.Expr(ast.Call(ast.Name("print" | "display"), values)):
                self.shown += [self._evaluate(it).cause for it in values]
            case ast.Expr(value) | ast.Return(ast.expr() as value) if is_last:
                self.shown.append(self._evaluate(value).cause)
        for name in stored_names(statement):
            self._stores_left[name] -= 1
            # What cannot be worked out again is known only if nothing later changed it.
            self._names[name] = Traced(UNKNOWN if self._stores_left[name] else self._after.get(name, UNKNOWN))
        match target:
            case ast.Name(name) if result.value is not UNKNOWN:
                self._names[name] = result
            case ast.Subscript(ast.Name(name)) if result.cause:
                self._names[name] = Traced(self._after.get(name, UNKNOWN), result.cause)

    def _evaluate(self, node: ast.expr) -> Traced:
        match node:
            case ast.Constant(value):
                return Traced(value)
            case ast.Name(name):
                return self._names.get(name) or Traced(self._after.get(name, getattr(builtins, name, UNKNOWN)))
            case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]) if type(sign) in OPERATORS:
                return _step(node, OPERATORS[type(sign)], [self._evaluate(left), self._evaluate(right)])
            case ast.UnaryOp(unary, inner) if type(unary) in OPERATORS:
                return _step(node, OPERATORS[type(unary)], [self._evaluate(inner)])
            case ast.Slice(lower, upper, stride):
                return _step(node, slice, [self._evaluate(it or ast.Constant(None)) for it in (lower, upper, stride)])
            case ast.Subscript(whole, key):
                return _step(node, operator.getitem, [self._evaluate(whole), self._evaluate(key)])
            case ast.Attribute(whole, name):
                return _step(node, getattr, [self._evaluate(whole), Traced(name)])
            case ast.Call():
                return self._call(node)
            case ast.List(values) | ast.Tuple(values) | ast.JoinedStr(values):
                kind = tuple if isinstance(node, ast.Tuple) else list
                return _step(node, lambda *items: kind(items), [self._evaluate(it) for it in values])
            case ast.FormattedValue(value):
                return self._evaluate(value)
        return Traced()

    def _call(self, node: ast.Call) -> Traced:
        called = self._evaluate(node.func)
        name = getattr(called.value, "__name__", "").replace("aggregate", "agg")
        if name not in PURE or not _is_the_librarys(called.value):
            return Traced()
        operands = [self._evaluate(it) for it in node.args]
        options = {it.arg or "": self._evaluate(it.value).value for it in node.keywords}
        if not options.keys() <= HARMLESS_OPTIONS or not _is_inert(options):
            return Traced()
        # agg calls whichever methods it is told to.
        if name == "agg" and not all(str(it) in PURE for each in operands for it in np.ravel(each.value)):
            return Traced()
        return _step(node, called.value, operands, called.cause, **options)


def stored_names(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id


def has_non_finite(value: Any) -> bool:
    return not np.isfinite(_floats(value)).all()


def _floats(value: Any) -> Any:
    """The floating-point numbers in a value, which may be none."""
    if type(value) in (list, tuple, dict):
        return np.array([it for it in (value.values() if type(value) is dict else value) if isinstance(it, float)])
    if isinstance(value, float | np.ndarray | np.generic) or type(value).__name__ in ("Series", "DataFrame"):
        numbers = np.asarray(value.select_dtypes("number") if hasattr(value, "columns") else value)
        if numbers.dtype.kind == "f":
            return numbers
    return np.array([])


def _is_the_librarys(value: Any) -> bool:
    owner = getattr(value, "__self__", None)
    thing = type(owner) if owner is not None and not inspect.ismodule(owner) else value
    module = thing.__name__ if inspect.ismodule(thing) else thing.__module__ if callable(thing) else None
    return (module or type(thing).__module__).partition(".")[0] in LIBRARIES


def _is_inert(value: Any) -> bool:
    """Whether calculating with it is sure to run no code of the student's, and to use nothing up."""
    if type(value) in (list, tuple, dict):
        return all(map(_is_inert, value.values() if type(value) is dict else value))
    if inspect.isfunction(value) or (isinstance(value, np.ndarray) and value.dtype.kind == "O"):
        return False
    module = value.__name__ if inspect.ismodule(value) else type(value).__module__
    return value is not UNKNOWN and module.partition(".")[0] in LIBRARIES and not isinstance(value, Iterator)


def _step(
    node: ast.expr | ast.stmt, function: Any, operands: list[Traced], inherited: Cause | None = None, **options: Any
) -> Traced:
    values = [it.value for it in operands]
    inherited = next(filter(None, [inherited, *(it.cause for it in operands)]), None)
    if not all(map(_is_inert, values)):
        return Traced()
    try:
        result = function(*values, **options)
    except Exception:  # A variable has changed since, and the step no longer works.
        return Traced()
    if _is_grouped(result) or not has_non_finite(result):
        return Traced(result, inherited if callable(result) else None)
    if not inspect.ismodule(owner := getattr(function, "__self__", math)):
        values = [owner, *values]
    kind = _kind(function.__name__.replace("aggregate", "agg"), values, _floats(result))
    is_sequel = kind == "indefinite" and inherited and inherited.kind == "overflow"
    return Traced(result, Cause(kind, node) if kind and not is_sequel else inherited)


def _kind(step: str, operands: list[Any], result: Any) -> str | None:
    """How this step made a nan or an inf, unless it only passed one on."""
    given = np.concatenate([[], *(_floats(it.obj if _is_grouped(it) else it).ravel() for it in operands)])
    if np.isnan(given).any():
        return None
    made_nan = np.isnan(result).any()
    if np.isinf(given).any():
        return "indefinite" if made_nan else None
    if made_nan and step in SUMMARIES:
        return _shortage(step, operands[0])
    if step in ("truediv", "divide") and not np.all(operands[1]):
        top = _floats(operands[0])
        return "underflow" if top.size > 1 and not top.any() else "zero_by_zero" if made_nan else "by_zero"
    if made_nan:
        return "negative" if step in (*LOGS, "sqrt", "pow", "power") else None
    if step in ("pow", "power") and not np.all(operands[0]) and np.any(np.less(operands[1], 0)):
        return "by_zero"
    return "log_of_zero" if step in LOGS else "overflow" if step in (*GROWING, "truediv", "comb") else None


def _shortage(step: str, data: Any) -> str | None:
    """Why a summary of finite numbers is nan."""
    is_grouped = _is_grouped(data)
    fewest = min(data.indices.values(), key=len, default=()) if is_grouped else np.atleast_1d(data)
    if not np.size(fewest):
        return "empty"
    if step in SPREADS and len(fewest) == 1:
        return "group_of_one" if is_grouped else "single_value"
    return None


def _is_grouped(value: Any) -> bool:
    return type(value).__name__ in ("SeriesGroupBy", "DataFrameGroupBy")
