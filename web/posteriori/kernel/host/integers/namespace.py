"""What `import numpy` gives to code that expects a desktop: a module that adapts each name when first asked."""

import functools
import inspect
import sys
import types
from typing import Any

import numpy as np

from posteriori.kernel.host.integers import functions
from posteriori.kernel.host.integers.callers import Kind
from posteriori.kernel.host.integers.widths import SPELLINGS, operand, widened

TYPES = {name: SPELLINGS[name] for name in ("int_", "intp", "long", "uint", "uintp", "ulong", "int32", "uint32")}
# A library names `intp` for its compiled parts, which need just that width.
LIBRARY_TYPES = TYPES | {"intp": np.intc, "uintp": np.uintc, "long": np.intc, "ulong": np.uintc}
INDEXERS = ("r_", "c_", "mgrid", "ogrid")
CLASSES = ("dtype", "iinfo", "matrix", "poly1d", "masked_array", "MaskedArray")
# pycore recognises numpy's other functions by identity, when it records a model.
FOR_PYCORE = {*functions.MAKERS, "bincount", "unique", "flatnonzero", "searchsorted", "argsort", "count_nonzero"}

_stand_ins: dict[tuple[str, Kind], types.ModuleType] = {}


def stand_in(module: types.ModuleType, caller: Kind) -> types.ModuleType:
    name = module.__name__
    if name.partition(".")[0] != "numpy" or "._" in name or (caller != "student" and name != "numpy"):
        return module
    if (name, caller) not in _stand_ins:
        made = _stand_ins[name, caller] = types.ModuleType(name, module.__doc__)

        def fetch(attribute: str) -> Any:
            return vars(made).setdefault(attribute, _adapted(attribute, getattr(module, attribute), caller))

        vars(made).update(__getattr__=fetch, __dir__=lambda: dir(module), __spec__=module.__spec__)
    return _stand_ins[name, caller]


def behind(value: object) -> object:
    """numpy's own module, if `value` stands in for one."""
    return next((sys.modules[name] for (name, _), made in _stand_ins.items() if made is value), value)


def _adapted(name: str, value: Any, caller: Kind) -> Any:
    if isinstance(value, types.ModuleType):
        return stand_in(value, caller)
    if name in TYPES:
        return (TYPES if caller == "student" else LIBRARY_TYPES)[name]
    if type(owner := getattr(value, "__self__", None)).__name__ == "RandomState":
        method = getattr(type(owner), name)  # np.random's functions were bound before the methods were replaced.
        return getattr(method, "wide", method).__get__(owner)
    if name.startswith("_") or (caller == "pycore" and name not in FOR_PYCORE):
        return value
    if isinstance(value, np.ufunc):
        return functions.on_a_desktop(name, value) if caller == "student" else value
    if inspect.isroutine(value):
        return functions.on_a_desktop(name, value)
    if type(value).__module__ == "numpy.ma.core" and callable(value):
        return functions.masked_ufunc(value)
    if name in INDEXERS:
        return _Indexer(value)
    if caller == "student" and name in CLASSES:
        return _Class(name, (), {"__wrapped__": value, "__doc__": value.__doc__, "__module__": value.__module__})
    return vectorize if caller == "student" and value is np.vectorize else value


class _Indexer:
    def __init__(self, original: Any) -> None:
        self.__wrapped__, self.__doc__ = original, original.__doc__

    def __getitem__(self, key: Any) -> Any:
        if self.__wrapped__ in (np.r_, np.c_) and type(key) is tuple and all(type(it) is int for it in key):
            key = tuple(map(operand, key))
        return widened(self.__wrapped__[key])


class _Class(type):
    """Stands for one of numpy's classes, in calls, `isinstance` and annotations."""

    __wrapped__: Any

    def __call__(cls, *arguments: Any, **options: Any) -> Any:
        return functions.on_a_desktop(cls.__name__, cls.__wrapped__)(*arguments, **options)

    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, cls.__wrapped__)

    def __getitem__(cls, parameters: object) -> Any:
        return cls.__wrapped__[parameters]


@functools.wraps(np.vectorize, updated=())
class vectorize(np.vectorize):
    def _get_ufunc_and_otypes(self, func: Any, args: Any) -> Any:
        ufunc, otypes = super()._get_ufunc_and_otypes(func, args)  # type: ignore[misc]
        return ufunc, [SPELLINGS.get(np.dtype(it).char, it) for it in otypes]

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return widened(super().__call__(*arguments, **options))
