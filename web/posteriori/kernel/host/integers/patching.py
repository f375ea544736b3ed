"""Replaces methods, those of compiled classes included."""

import ctypes
import functools
from collections.abc import Callable
from typing import Any

from posteriori.kernel.host.integers.callers import expects_64_bits
from posteriori.kernel.host.integers.widths import desktop_dtype, widened

Function = Callable[..., Any]

FLAGS_OFFSET = 21 * ctypes.sizeof(ctypes.c_void_p)  # Of tp_flags in CPython's PyTypeObject.
IMMUTABLE = 1 << 8
NEW_SLOT = 65  # Py_tp_new, of CPython's stable interface.


def replace(owner: Any, names: str, wrapper: Callable[[Function], Function]) -> None:
    """Set each of a class's or a module's `names` to `wrapper` of what it is now."""
    for name in names.split():
        original = getattr(owner, name)
        new = functools.wraps(original)(wrapper(original))
        if isinstance(owner, type) and owner.__flags__ & IMMUTABLE:
            flags = ctypes.c_ulong.from_address(id(owner) + FLAGS_OFFSET)
            assert flags.value == owner.__flags__
            flags.value &= ~IMMUTABLE
            setattr(owner, name, new)
            flags.value |= IMMUTABLE
        else:
            setattr(owner, name, new)


def compiled_constructor(owner: type) -> Function:
    """The C function behind `__new__`.

    A replacement cannot call the original `__new__`, which would look the replacement up and call that again.
    """
    thing = ctypes.py_object
    slot_of = ctypes.PYFUNCTYPE(ctypes.c_void_p, thing, ctypes.c_int)(("PyType_GetSlot", ctypes.pythonapi))
    construct = ctypes.PYFUNCTYPE(thing, thing, thing, thing)(slot_of(owner, NEW_SLOT))
    return lambda cls, *arguments, **options: construct(cls, arguments, options)


def by_caller(original: Function, wide: Function) -> Function:
    """`wide` for code that expects a desktop. Where that is known beforehand, the attribute `wide` saves asking."""

    def call(*arguments: Any, **options: Any) -> Any:
        return (wide if expects_64_bits() else original)(*arguments, **options)

    vars(call)["wide"] = functools.wraps(original)(wide)
    return call


def with_wide_result(original: Function) -> Function:
    def call(*arguments: Any, **options: Any) -> Any:
        if options.get("dtype") is None:
            return widened(original(*arguments, **options))
        return original(*arguments, **options | {"dtype": desktop_dtype(options["dtype"])})

    return by_caller(original, call)
