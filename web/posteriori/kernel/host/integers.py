"""numpy's default integer has 32 bits in the browser, and wraps without a word.

Making 64 bits the default would break `np.bincount`, `np.repeat` and all else that wants an index. So the sums,
products and powers in a student's code are worked out in 64 bits when, and only when, they are large.
"""

import ast
import builtins
import functools
import operator
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

# Far below 2**31, so that adding such results together is safe too.
LARGE = 2**24
OPERATORS = {ast.Mult: "mul", ast.Pow: "pow", ast.MatMult: "matmul"}
# How many of each function's first arguments are numbers to work on.
OPERANDS = dict.fromkeys(["sum", "prod", "cumsum", "cumprod", "square"], 1) | dict.fromkeys(
    ["dot", "power", "multiply", "outer"], 2
)
# numpy itself warns when single numbers overflow in these, and loops are full of them: only arrays are looked at.
ARRAY_OPERATORS = {ast.Add: "add", ast.Sub: "sub"}
_NUMPYS = frozenset({np.ndarray, np.int32, np.int64})


def protect(tree: ast.AST) -> None:
    """Rewrite `tree` in place. It calls built-ins whose names no code can spell."""
    for parent in reversed(list(ast.walk(tree))):
        for field, value in ast.iter_fields(parent):
            setattr(parent, field, list(map(_rewritten, value)) if isinstance(value, list) else _rewritten(value))


def _rewritten(node: Any) -> Any:
    def at(new: Any) -> Any:
        return ast.copy_location(new, node)

    def call(name: str, *arguments: ast.expr) -> Any:
        return at(ast.Call(at(ast.Name(f"_<{name}>", ast.Load())), list(arguments), []))

    match node:
        case ast.BinOp(left=ast.Constant(float() | str())) | ast.BinOp(right=ast.Constant(float() | str())):
            pass
        case ast.BinOp(left, sign, right) if type(sign) in OPERATORS:
            return call(OPERATORS[type(sign)], left, right)
        case ast.BinOp(left, sign, right) if type(sign) in ARRAY_OPERATORS and not _is_small(left, right):
            return call(ARRAY_OPERATORS[type(sign)], left, right)
        case ast.AugAssign(ast.Name(name) as target, sign, value) if type(sign) in OPERATORS:
            return at(ast.Assign([target], call(f"i{OPERATORS[type(sign)]}", at(ast.Name(name, ast.Load())), value)))
        case ast.Call(ast.Attribute(attr=name) | ast.Name(name)) if name in OPERANDS:
            node.func = call("function", node.func)
    return node


def _is_small(*operands: ast.expr) -> bool:
    """Whether one is a small constant, as in `n + 1`."""
    return any(isinstance(it, ast.Constant) and isinstance(it.value, int) and it.value < LARGE for it in operands)


def _widened(function: Callable[..., Any], operands: tuple[Any, ...]) -> Any:
    """The result in 64 bits, or None where numpy's own will do."""
    try:
        for it in operands:
            if it.dtype.kind != "i" if type(it) in _NUMPYS else type(it) not in (int, list, tuple, range):
                return None
        arrays = [np.asarray(it) for it in operands]
        if not all(it.dtype.kind == "i" and it.itemsize >= 4 for it in arrays):
            return None
        size = np.abs(function(*[it.astype(float) for it in arrays])).max()
        if size >= 2.0**63 and any(it.ndim for it in arrays):
            warnings.warn("overflow encountered in integer arithmetic", RuntimeWarning, stacklevel=1)
        return function(*[it.astype(np.int64)[()] for it in arrays]) if size >= LARGE else None
    except (ValueError, TypeError):
        return None  # The plain call raises it again, or has an empty result.


def _operator(plain: Callable[[Any, Any], Any], anew: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def apply(left: Any, right: Any) -> Any:
        is_numpys = type(left) in _NUMPYS or type(right) in _NUMPYS
        if not is_numpys or type(left) in (list, tuple) or type(right) in (list, tuple):
            return plain(left, right)
        wide = _widened(anew, (left, right))
        if wide is None:
            return plain(left, right)
        if plain is not anew and type(left) is np.ndarray and (wide == wide.astype(left.dtype)).all():
            return plain(left, right)  # It fits, so `*=` still changes the array itself.
        return wide

    return apply


def _array_operator(plain: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    guarded = _operator(plain, plain)
    return lambda left, right: (guarded if np.ndarray in (type(left), type(right)) else plain)(left, right)


def _function(function: Any) -> Any:
    name = getattr(function, "__name__", "")
    if name not in OPERANDS:
        return function
    if type(array := getattr(function, "__self__", None)) is np.ndarray:
        return functools.partial(_call, getattr(np.ndarray, name), OPERANDS[name], array)
    return functools.partial(_call, function, OPERANDS[name]) if function is getattr(np, name) else function


def _call(function: Any, count: int, /, *arguments: Any, **options: Any) -> Any:
    rest = arguments[count:]
    # Anything more than an axis, such as a dtype, says that the caller knows what they want.
    if len(rest) <= (count == 1 and function is not np.square) and options.keys() <= {"axis", "keepdims"}:
        wide = _widened(lambda *operands: function(*operands, *rest, **options), arguments[:count])
        if wide is not None:
            return wide
    return function(*arguments, **options)


vars(builtins)["_<function>"] = _function
for _name in ARRAY_OPERATORS.values():
    vars(builtins)[f"_<{_name}>"] = _array_operator(getattr(operator, _name))
for _name in OPERATORS.values():
    for _form in (_name, f"i{_name}"):
        vars(builtins)[f"_<{_form}>"] = _operator(getattr(operator, _form), getattr(operator, _name))
