"""Conversions between the browser's integers and a desktop's.

The browser's numpy has two 32-bit types. C's long ("l") is its default, which a desktop makes 64 bits wide, so it is
always widened. Whoever asks for 32 bits by name is given C's int ("i"), which is left alone, as on a desktop.
"""

from typing import Any

import numpy as np

from posteriori.kernel import say

INDEX = np.iinfo(np.intp)
INT64 = np.dtype(np.int64)
SEQUENCES = frozenset({list, tuple, range})
WIDER: dict[type, Any] = {np.long: np.int64, np.ulong: np.uint64}
SPELLINGS: dict[str, Any] = {
    **dict.fromkeys(["int", "int_", "intp", "long", "l", "p", "n"], np.int64),
    **dict.fromkeys(["uint", "uintp", "ulong", "L", "P", "N"], np.uint64),
    **dict.fromkeys(["int32", "i4", "<i4"], np.intc),
    **dict.fromkeys(["uint32", "u4", "<u4"], np.uintc),
}
# The type in which a desktop adds up or multiplies each of the smaller ones.
TOTALS: dict[str, Any] = dict.fromkeys("?bhil", np.int64) | dict.fromkeys("BHIL", np.uint64)


def desktop_dtype(dtype: Any) -> Any:
    """What a `dtype=` argument means on a desktop."""
    if dtype is int:
        return np.int64
    if type(dtype) is str:
        return SPELLINGS.get(dtype, dtype)
    if type(dtype) is list:  # Named fields, or one type for each column of a file.
        return [
            (it[0], desktop_dtype(it[1]), *it[2:]) if type(it) is tuple and len(it) > 1 else desktop_dtype(it)
            for it in dtype
        ]
    if type(dtype) is dict and "formats" in dtype:
        return dtype | {"formats": desktop_dtype(list(dtype["formats"]))}
    return dtype


def widened(result: Any) -> Any:
    """An array, a number, a pandas column, or a tuple of them, with no default integer left in it."""
    kind = type(result)
    if kind in WIDER:
        return WIDER[kind](result)
    if isinstance(result, np.ndarray) or kind.__name__ == "Series":
        dtype = result.dtype
        if dtype.type in WIDER and isinstance(dtype, np.dtype):
            return result.astype(WIDER[dtype.type])
        if dtype.type is np.void and any(dtype[name].type in WIDER for name in dtype.names or ()):
            return result.astype([(name, WIDER.get(dtype[name].type, dtype[name])) for name in dtype.names or ()])
    elif kind is tuple or kind is list:
        return kind(map(widened, result))
    elif isinstance(result, tuple) and hasattr(kind, "_make"):
        return kind._make(map(widened, result))
    return result


def operand(value: Any) -> Any:
    """Python's integers, alone or in a list, as the array that a desktop would make of them."""
    if type(value) is int or type(value) in SEQUENCES:
        try:
            array = np.asarray(value)
        except (ValueError, TypeError):
            return value  # The call that wants it will say what is wrong.
        if array.dtype.char in "lq":
            return array.astype(np.int64, copy=False)
    return value


def for_totals(values: Any) -> Any:
    wide = TOTALS.get(values.dtype.char) if isinstance(values, np.ndarray) else None
    return values.astype(wide) if wide else values


def narrowed(value: Any) -> Any:
    """Counts or positions, for the few functions that refuse them in 64 bits."""
    if type(value) is int or (array := np.asarray(value)).dtype.char not in "qQIL":
        return value
    if array.size and not INDEX.min <= int(array.min()) <= int(array.max()) <= INDEX.max:
        raise OverflowError(say("numbers.past_32_bits", most=INDEX.max))
    return array.astype(np.intp)
