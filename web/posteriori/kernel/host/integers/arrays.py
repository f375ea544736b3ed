"""The methods of arrays that give default integers or want them, and how integer types compare and print."""

from typing import Any

import numpy as np
from numpy._core import arrayprint

from posteriori.kernel.host.integers.callers import expects_64_bits
from posteriori.kernel.host.integers.patching import Function, compiled_constructor, replace, with_wide_result
from posteriori.kernel.host.integers.widths import TOTALS, desktop_dtype, narrowed, operand

_UNSET: Any = object()


def install() -> None:
    replace(np.ndarray, "__new__", lambda _: _constructing(compiled_constructor(np.ndarray)))
    replace(np.recarray, "__new__", _constructing)
    replace(np.ndarray, "astype view", _converting)
    replace(np.ndarray, "sum", lambda _: _reducing(np.add.reduce))
    replace(np.ndarray, "prod", lambda _: _reducing(np.multiply.reduce))
    replace(np.ndarray, "cumsum cumprod", _accumulating)
    replace(np.ndarray, "trace", _trace)
    replace(np.ndarray, "dot", _dot)
    replace(np.ndarray, "repeat", _repeat)
    replace(np.ufunc, "reduceat", _reduceat)
    replace(np.ndarray, "put", _put)
    replace(np.ndarray, "choose", _choose)
    replace(np.ndarray, "searchsorted", _searchsorted)
    replace(np.ndarray, "argmax argmin argsort argpartition nonzero searchsorted choose", with_wide_result)
    replace(np.dtypes.Int64DType, "__eq__ __ne__", _comparing)
    replace(np.generic, "astype", _converting)
    # The types that a repr leaves unnamed.
    vars(arrayprint)["_typelessdata"].append(np.int64)


def _constructing(original: Function) -> Function:
    def call(cls: type, *arguments: Any, **options: Any) -> Any:
        if expects_64_bits():
            arguments = (*arguments[:1], *map(desktop_dtype, arguments[1:2]), *arguments[2:])
            if "dtype" in options:
                options["dtype"] = desktop_dtype(options["dtype"])
        return original(cls, *arguments, **options)

    return call


def _converting(original: Function) -> Function:
    def call(self: Any, dtype: Any = _UNSET, *rest: Any, **options: Any) -> Any:
        if dtype is _UNSET:
            return original(self, **options)
        if (dtype is int or type(dtype) is str) and expects_64_bits():
            dtype = desktop_dtype(dtype)
        return original(self, dtype, *rest, **options)

    return call


def _comparing(original: Function) -> Function:
    return lambda self, other: original(self, desktop_dtype(other) if other is int or type(other) is str else other)


def _total_type(array: Any, dtype: Any) -> Any:
    return TOTALS.get(array.dtype.char) if dtype is None else desktop_dtype(dtype)


def _reducing(reduce: Function) -> Function:
    """numpy's own method is also Python that calls `reduce`, so this one takes its place at no cost."""

    def call(self: Any, axis: Any = None, dtype: Any = None, *rest: Any, **options: Any) -> Any:
        if (dtype is not None or self.dtype.char in TOTALS) and expects_64_bits():
            dtype = _total_type(self, dtype)
        return reduce(self, axis, dtype, *rest, **options) if rest or options else reduce(self, axis, dtype)

    return call


def _accumulating(original: Function) -> Function:
    def call(self: Any, axis: Any = None, dtype: Any = None, out: Any = None) -> Any:
        return original(self, axis, _total_type(self, dtype) if expects_64_bits() else dtype, out)

    return call


def _trace(original: Function) -> Function:
    def call(self: Any, offset: int = 0, axis1: int = 0, axis2: int = 1, dtype: Any = None, out: Any = None) -> Any:
        return original(self, offset, axis1, axis2, _total_type(self, dtype) if expects_64_bits() else dtype, out)

    return call


def _dot(original: Function) -> Function:
    def call(self: Any, other: Any, /, out: Any = None) -> Any:
        return original(self, operand(other) if self.dtype.char in TOTALS and expects_64_bits() else other, out)

    return call


def _repeat(original: Function) -> Function:
    return lambda self, repeats, axis=None: original(self, narrowed(repeats), axis)


def _reduceat(original: Function) -> Function:
    return lambda self, array, indices, *rest, **options: original(self, array, narrowed(indices), *rest, **options)


def _put(original: Function) -> Function:
    return lambda self, indices, values, mode="raise": original(self, narrowed(indices), values, mode)


def _choose(original: Function) -> Function:
    return lambda self, *choices, **options: original(narrowed(self), *map(operand, choices), **options)


def _searchsorted(original: Function) -> Function:
    def call(self: Any, v: Any, side: str = "left", sorter: Any = None) -> Any:
        return original(self, v, side, None if sorter is None else narrowed(sorter))

    return call
