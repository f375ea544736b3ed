"""numpy's functions as they behave on a desktop."""

# ruff: noqa: SIM905 (the formatter would give each name a line)

import functools
import inspect
from collections.abc import Sequence
from typing import Any

import numpy as np

from posteriori.kernel.host.integers.patching import Function
from posteriori.kernel.host.integers.widths import INT64, SEQUENCES, TOTALS, desktop_dtype, for_totals, operand, widened

# Where `dtype` stands among the arguments of the functions that make arrays.
MAKERS = {
    **dict.fromkeys("array asarray asanyarray ascontiguousarray zeros ones empty fromiter identity".split(), 1),
    **dict.fromkeys("zeros_like ones_like empty_like loadtxt genfromtxt astype indices".split(), 1),
    **{"full": 2, "full_like": 2, "arange": 3, "eye": 3},
}
TOTALLING = (
    "sum prod cumsum cumprod nansum nanprod nancumsum nancumprod cumulative_sum cumulative_prod trace product".split()
)
# These calculate with their first arguments, so it would be too late to widen the result. The number says how many.
CALCULATING = {
    **dict.fromkeys("diff ediff1d ptp vander matrix_power poly polyder polyint round around multi_dot".split(), 1),
    **dict.fromkeys("percentile quantile nanpercentile nanquantile unwrap poly1d matrix".split(), 1),
    **dict.fromkeys("dot vdot inner outer kron cross tensordot convolve correlate trapezoid matmul vecdot".split(), 2),
    **dict.fromkeys("polyval polymul polyadd polysub innerproduct outerproduct".split(), 2),
    **dict.fromkeys("clip insert pad piecewise full_like".split(), 1),
    "einsum": 32,
}
OPERAND_NAMES = {"a", "b", "v", "x", "y", "p"}


def on_a_desktop(name: str, function: Function) -> Function:
    if isinstance(function, np.ufunc):
        return _ufunc(function)
    if name in MAKERS:
        call = _maker(function, MAKERS[name])
    elif name in TOTALLING:
        call = _totalling(function, {"sum": np.add.reduce, "prod": np.multiply.reduce}.get(name))
    else:
        call = SPECIAL.get(name, _any_function)(function)
    if name in CALCULATING:
        call = _calculating(call, CALCULATING[name])
    return functools.wraps(function, updated=())(call)


def _any_function(function: Function) -> Function:
    def call(*arguments: Any, **options: Any) -> Any:
        for it in arguments:
            if it is int:
                arguments = tuple(np.int64 if each is int else each for each in arguments)
        if options:
            if "dtype" in options:
                options["dtype"] = desktop_dtype(options["dtype"])
            if "weights" in options:
                options["weights"] = operand(options["weights"])
        result = function(*arguments, **options)
        return result if type(result) is np.float64 else widened(result)

    return call


def _maker(function: Function, position: int) -> Function:
    """The commonest calls in a loop, so the commonest types leave by the shortest way."""
    ndarray, astype = np.ndarray, inspect.unwrap(np.ndarray.astype)

    def call(*arguments: Any, **options: Any) -> Any:
        if len(arguments) > position:
            arguments = (*arguments[:position], desktop_dtype(arguments[position]), *arguments[position + 1 :])
        if not options:
            made = function(*arguments)
            if type(made) is ndarray and (code := made.dtype.char) in "dql":
                return astype(made, INT64) if code == "l" else made
            return widened(made)
        if "dtype" in options:
            options["dtype"] = desktop_dtype(options["dtype"])
        return widened(function(*arguments, **options))

    return call


def _calculating(function: Function, count: int) -> Function:
    def call(*arguments: Any, **options: Any) -> Any:
        for name in options.keys() & OPERAND_NAMES:
            options[name] = operand(options[name])
        return function(*map(operand, arguments[:count]), *arguments[count:], **options)

    return call


def _totalling(function: Function, reduce: Function | None = None) -> Function:
    general = _any_function(function)

    def call(a: Any, *rest: Any, **options: Any) -> Any:
        if type(a) in SEQUENCES:
            a = np.asarray(a)
        if type(a) is np.ndarray:
            if reduce and not rest and not options:
                return reduce(a, None, TOTALS.get(a.dtype.char))
            if not rest and options.get("dtype") is None:
                options["dtype"] = TOTALS.get(a.dtype.char)
            else:
                a = for_totals(a)
        return general(a, *rest, **options)

    return call


def _alternatives(choices: Sequence[Any]) -> Sequence[Any]:
    """Python's integers take the type of the other choices, or else the default one."""
    choices = [operand(it) if type(it) in SEQUENCES else it for it in choices]
    has_no_width = all(type(it) is int or np.asarray(it).dtype.char in "?l" for it in choices)
    return list(map(operand, choices)) if has_no_width else choices


def _where(function: Function) -> Function:
    def call(condition: Any, *choices: Any) -> Any:
        return widened(function(condition, *(_alternatives(choices) if int in map(type, choices) else choices)))

    return call


def _select(function: Function) -> Function:
    def call(condlist: Any, choicelist: Any, default: Any = 0) -> Any:
        *choicelist, default = _alternatives([*choicelist, default])
        return function(condlist, choicelist, default)

    return call


def _apply_along_axis(function: Function) -> Function:
    """The first result sets the type of them all."""

    def call(func1d: Function, axis: int, arr: Any, *rest: Any, **options: Any) -> Any:
        return function(lambda row: operand(func1d(row, *rest, **options)), axis, operand(arr))

    return call


def _naming_types(function: Function) -> Function:
    return lambda *types, **options: function(*map(desktop_dtype, types), **options)


def _result_type(function: Function) -> Function:
    def call(*given: Any) -> Any:
        found = function(*map(desktop_dtype, given))
        return INT64 if found.char == "l" else found

    return call


SPECIAL = {"where": _where, "select": _select, "apply_along_axis": _apply_along_axis, "result_type": _result_type}
SPECIAL |= dict.fromkeys(["dtype", "iinfo"], _naming_types)


def masked_ufunc(original: Any) -> Function:
    """numpy.ma's `add`, `multiply` and the like, which are objects of its own."""
    call = functools.wraps(original, updated=())(_calculating(_any_function(original), 2))
    vars(call).update({name: getattr(original, name) for name in dir(original) if not name.startswith("_")})
    return call


def _ufunc(ufunc: Any) -> Function:
    if not any(types.endswith("l") for types in ufunc.types):
        return ufunc  # type: ignore[no-any-return]

    def taking_operands(function: Function) -> Function:
        def call(*arguments: Any, **options: Any) -> Any:
            # Beside an array, a Python integer takes the array's type.
            alone = True
            for it in arguments:
                if type(it) in SEQUENCES:
                    arguments = tuple(operand(each) if type(each) in SEQUENCES else each for each in arguments)
                alone = alone and type(it) is int
            if "dtype" in options:
                options["dtype"] = desktop_dtype(options["dtype"])
            return function(*map(operand, arguments), **options) if alone else function(*arguments, **options)

        return functools.wraps(function, updated=())(call)

    reducing = _totalling if ufunc in (np.add, np.multiply) else lambda it: _calculating(_any_function(it), 1)
    call = taking_operands(ufunc)
    vars(call).update(
        {name: getattr(ufunc, name) for name in dir(ufunc) if not name.startswith("_")},
        outer=taking_operands(ufunc.outer),
        reduce=reducing(ufunc.reduce),
        accumulate=reducing(ufunc.accumulate),
        reduceat=reducing(ufunc.reduceat),
    )
    return call
