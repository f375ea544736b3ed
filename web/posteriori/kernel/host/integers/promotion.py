"""`mask * 100_000` and `sum(mask)` have no integer array to take a width from, so numpy gives them its default.

A promoter, from numpy's public C interface, makes that 64 bits. numpy asks it once for each pair of types.
"""

import ctypes
import sys
from typing import Any

import numpy as np

ARITHMETIC = (np.add, np.subtract, np.multiply, np.power, np.left_shift)
OTHERS = (
    *(np.floor_divide, np.remainder, np.fmod, np.divmod, np.gcd, np.lcm, np.maximum, np.minimum, np.fmax, np.fmin),
    *(np.bitwise_and, np.bitwise_or, np.bitwise_xor, np.right_shift),
)
# Positions in numpy's tables of C functions and types, which it keeps from release to release.
ADD_PROMOTER, PYTHON_INT_DTYPE = 44, 355
CAPSULE_NAME = b"numpy._ufunc_promoter"

_Pointers = ctypes.POINTER(ctypes.c_void_p)


def _promote(ufunc: np.ufunc, _given: Any, required: Any, chosen: Any) -> int:
    for at in range(ufunc.nargs):
        # A `dtype=` argument fixes the result's type, and the operands follow it.
        chosen[at] = required[at] or required[2] or id(np.dtypes.Int64DType)
        ctypes.pythonapi.Py_IncRef(ctypes.c_void_p(chosen[at]))
    return 0


_PROMOTE = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.py_object, _Pointers, _Pointers, _Pointers)(_promote)


def install() -> None:
    thing, address = ctypes.py_object, ctypes.c_void_p
    contents = ctypes.PYFUNCTYPE(_Pointers, thing, address)(("PyCapsule_GetPointer", ctypes.pythonapi))
    new_capsule = ctypes.PYFUNCTYPE(thing, address, ctypes.c_char_p, address)(("PyCapsule_New", ctypes.pythonapi))
    compiled = vars(sys.modules["numpy._core._multiarray_umath"])
    arrays, ufuncs = (contents(compiled[table], None) for table in ("_ARRAY_API", "_UFUNC_API"))
    add_promoter = ctypes.PYFUNCTYPE(ctypes.c_int, thing, thing, thing)(ufuncs[ADD_PROMOTER])
    promoter = new_capsule(ctypes.cast(_PROMOTE, address), CAPSULE_NAME, None)

    python_int = ctypes.cast(arrays[PYTHON_INT_DTYPE], thing).value
    assert python_int.type is int
    pairs: list[tuple[Any, object, object]] = [(it, np.dtypes.BoolDType, python_int) for it in ARITHMETIC + OTHERS]
    # With a list of integers, which numpy first makes into an array of its default type.
    pairs += [(it, type(np.dtype(code)), np.dtypes.LongDType) for it in (*ARITHMETIC, np.matmul) for code in "?bBhHi"]
    for ufunc, one, other in pairs:
        add_promoter(ufunc, (one, other, *[None] * ufunc.nout), promoter)
        add_promoter(ufunc, (other, one, *[None] * ufunc.nout), promoter)
