"""`mask * 100_000` and `sum(mask)` have no integer array to take a width from, so numpy gives them its default.

A promoter, from numpy's public C interface, makes that 64 bits. numpy asks it once for each pair of types.
"""

import ctypes
import sys
from typing import Any

import numpy as np

ARITHMETIC = (np.add, np.subtract, np.multiply, np.power, np.left_shift)
OTHERS = (np.floor_divide, np.remainder, np.maximum, np.minimum, np.bitwise_and, np.bitwise_or, np.bitwise_xor)
# Positions in numpy's tables of C functions and types, which it keeps from release to release.
ADD_PROMOTER, PYTHON_INT_DTYPE = 44, 355
CAPSULE_NAME = b"numpy._ufunc_promoter"

_Pointers = ctypes.POINTER(ctypes.c_void_p)


def _promote(_ufunc: int, _given: Any, required: Any, chosen: Any) -> int:
    for at in range(3):
        # A `dtype=` argument fixes the result's type, and the operands follow it.
        chosen[at] = required[at] or required[2] or id(np.dtypes.Int64DType)
        ctypes.pythonapi.Py_IncRef(ctypes.c_void_p(chosen[at]))
    return 0


_PROMOTE = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_void_p, _Pointers, _Pointers, _Pointers)(_promote)


def install() -> None:
    thing, address = ctypes.py_object, ctypes.c_void_p
    contents = ctypes.PYFUNCTYPE(_Pointers, thing, address)(("PyCapsule_GetPointer", ctypes.pythonapi))
    new_capsule = ctypes.PYFUNCTYPE(thing, address, ctypes.c_char_p, address)(("PyCapsule_New", ctypes.pythonapi))
    compiled = vars(sys.modules["numpy._core._multiarray_umath"])
    arrays, ufuncs = (contents(compiled[table], None) for table in ("_ARRAY_API", "_UFUNC_API"))
    add_promoter = ctypes.PYFUNCTYPE(ctypes.c_int, thing, thing, thing)(ufuncs[ADD_PROMOTER])
    promoter = new_capsule(ctypes.cast(_PROMOTE, address), CAPSULE_NAME, None)

    python_int, boolean = ctypes.cast(arrays[PYTHON_INT_DTYPE], thing).value, np.dtypes.BoolDType
    assert python_int.type is int
    pairs: list[tuple[object, object]] = [(ufunc, python_int) for ufunc in ARITHMETIC + OTHERS]
    pairs += [(ufunc, np.dtypes.LongDType) for ufunc in (*ARITHMETIC, np.matmul)]  # With a list of integers.
    for ufunc, other in pairs:
        add_promoter(ufunc, (boolean, other, None), promoter)
        add_promoter(ufunc, (other, boolean, None), promoter)
