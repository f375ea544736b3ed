"""The contents of every object that a program can reach, saved so that they can be put back in place.

Putting them back in place keeps each alias and closure true. An object whose insides cannot be put back is only
watched: once it has changed, the copy is of no use.
"""

import datetime
import decimal
import enum
import fractions
import functools
import gc
import io
import itertools
import pathlib
import pickle
import random
import re
import struct
import sys
import types
import weakref
from collections import OrderedDict, deque
from collections.abc import Callable, Collection, Iterable
from typing import Any

MOST_OBJECTS = 100_000
MOST_BYTES = 100 * 2**20
POINTER = struct.calcsize("P")
PLAIN = frozenset({int, float, bool, str, bytes, complex, type(None)})
UNCHANGING = (
    *(int, float, str, bytes, complex, range, fractions.Fraction, decimal.Decimal, enum.Enum, pathlib.PurePath),
    *(datetime.date, datetime.time, datetime.timedelta, datetime.tzinfo, re.Pattern, re.Match, weakref.ref),
    *(types.CodeType, types.GenericAlias, types.UnionType),
    *(types.GetSetDescriptorType, types.MemberDescriptorType, types.MethodDescriptorType, types.WrapperDescriptorType),
    *(types.EllipsisType, types.NotImplementedType),
)
# These hold other objects, and have nothing of their own to change.
HOLDERS: tuple[type, ...] = (
    *(tuple, frozenset, slice, property, staticmethod, classmethod, functools.partial, types.MappingProxyType),
    *(types.MethodType, types.BuiltinFunctionType, types.MethodWrapperType),
    *(type({}.keys()), type({}.values()), type({}.items())),
)
# Their compiled objects are fonts, renderers and tables of constants.
STATELESS_WHEN_COMPILED = {"matplotlib", "contourpy", "kiwisolver", "_abc", "_thread", "typing"}
CACHED_FUNCTION = type(functools.cache(abs))
ABSENT = object()


class CannotCopy(Exception):
    """There is too much, or something whose changes cannot even be noticed, such as a half-used generator."""


class Copy:
    """`own_modules` names the modules whose variables, functions and classes belong to the program."""

    def __init__(self, roots: Iterable[object], own_modules: Collection[str], earlier: "Copy | None") -> None:
        self.generators: list[Any] = []  # Of random numbers.
        self.size = 0
        self._own_modules = own_modules
        np: Any = sys.modules.get("numpy")  # A program that does without it need not wait for it.
        self._numpy = np
        plain = PLAIN.union([np.float64, np.int64, np.bool_] if np else [])
        self._unchanging = (*UNCHANGING, *([np.generic, np.dtype, np.ufunc, type(np.sum)] if np else []))
        self._restorers: list[tuple[Callable[[Any, Any], object], Any, Any]] = []
        self._watched: list[tuple[Callable[[Any], object], Any, object]] = []
        self._arrays: dict[int, bytes] = {}
        self._earlier_arrays = earlier._arrays if earlier else {}
        seen: dict[int, object] = {}
        waiting = list(roots)
        while waiting:
            thing = waiting.pop()
            if id(thing) in seen:
                continue
            seen[id(thing)] = thing
            inside = self._save(thing)
            if not plain.issuperset(map(type, inside)):
                waiting += [each for each in inside if type(each) not in plain]
            if len(seen) + len(waiting) > MOST_OBJECTS or self.size > MOST_BYTES:
                raise CannotCopy
        self._earlier_arrays = {}

    def can_restore(self) -> bool:
        try:
            return all(look(thing) == was for look, thing, was in self._watched)
        except Exception:
            return False

    def restore(self) -> None:
        for put_back, thing, saved in self._restorers:
            put_back(thing, saved)

    def _keep(self, put_back: Callable[[Any, Any], object], thing: object, saved: object) -> None:
        self._restorers.append((put_back, thing, saved))

    def _watch(self, look: Callable[[Any], object], thing: object) -> None:
        self._watched.append((look, thing, look(thing)))

    def _save(self, thing: Any) -> Collection[object]:
        """Returns the objects inside it."""
        kind = type(thing)
        if kind in (list, dict, set):
            if kind is dict and "__spec__" in thing:
                return self._save_variables(thing)
            return self._save_container(thing, kind)
        if kind is tuple:
            return thing  # type: ignore[no-any-return]
        if issubclass(kind, types.ModuleType):
            return self._save_variables(vars(thing))
        if issubclass(kind, type):
            return self._save_class(thing) if thing.__module__ in self._own_modules else []
        if kind is types.FunctionType:
            own = [thing.__defaults__, thing.__kwdefaults__, vars(thing)]
            return [thing.__closure__, *(own if thing.__module__ in self._own_modules else [])]
        if kind is types.CellType:
            self._keep(_restore_cell, thing, contents := gc.get_referents(thing))
            return contents
        if kind is CACHED_FUNCTION:
            return self._save_cache(thing) if thing.__module__ in self._own_modules else []
        if kind is object or issubclass(kind, self._unchanging):
            return []
        if (pandas := sys.modules.get("pandas")) and (held := self._save_pandas(thing, pandas)) is not None:
            return held
        return [kind, *self._save_core(thing, kind), *self._save_attributes(thing, kind)]

    def _save_container(self, thing: Any, base: Any) -> Collection[object]:
        saved: Any = list(base.items(thing)) if base is OrderedDict else base.copy(thing)
        self.size += POINTER * len(saved) * (4 if issubclass(base, dict | set) else 1)
        self._keep(functools.partial(_refill, base), thing, saved)
        if base is dict:
            return [*saved, *saved.values()]
        return saved  # type: ignore[no-any-return]

    def _save_variables(self, variables: dict[str, Any]) -> Collection[object]:
        """Those of a module."""
        if variables.get("__name__") not in self._own_modules:
            return []
        self._save_container(variables, dict)
        return [value for name, value in variables.items() if name not in ("__builtins__", "__spec__", "__loader__")]

    def _save_class(self, kind: type) -> Collection[object]:
        self._keep(_restore_class, kind, saved := dict(vars(kind)))
        return [*kind.__bases__, *(value for name, value in saved.items() if not name.startswith("__dataclass"))]

    def _save_cache(self, function: Any) -> Collection[object]:
        if function.cache_parameters()["maxsize"] is None:
            return gc.get_referents(function)  # Among them is the plain dictionary of its results.
        self._watch(lambda it: it.cache_info()[1:], function)
        return [function.__wrapped__]

    def _save_pandas(self, thing: Any, pandas: Any) -> Collection[object] | None:
        if isinstance(thing, pandas.DataFrame | pandas.Series):
            # pandas copies on write, so this costs nothing until one of the two is changed.
            self._keep(_restore_frame, thing, thing.copy(deep=False))
            places = [] if thing.ndim == 1 else self._numpy.flatnonzero(thing.dtypes == "O")
            columns = [thing] if thing.ndim == 1 else [thing.iloc[:, at] for at in places]
            return [column.to_numpy() for column in columns if column.dtype == object]
        if isinstance(thing, pandas.Index):
            self._keep(lambda index, names: setattr(index, "names", names), thing, thing.names)
            return []
        return None

    def _save_core(self, thing: Any, kind: type) -> Collection[object]:
        """What is not in its attributes."""
        for base in (OrderedDict, dict, list, set, deque, bytearray):
            if issubclass(kind, base):
                return self._save_container(thing, base)
        if self._numpy and issubclass(kind, self._numpy.ndarray):
            return self._save_array(thing)
        if issubclass(kind, HOLDERS):
            return gc.get_referents(thing)
        if (generator := self._save_generator(thing, kind)) is not None:
            return generator
        if not _has_only_attributes(kind):
            self._watch_compiled(thing, kind)
        return []

    def _save_array(self, array: Any) -> Collection[object]:
        np = self._numpy
        plain = np.ndarray.view(array, np.ndarray)
        self._watch(lambda it: (it.shape, it.dtype, it.flags.writeable), array)
        if isinstance(array.base, np.ndarray):
            return [array.base]
        if plain.nbytes > MOST_BYTES:
            raise CannotCopy
        if plain.dtype.hasobject or plain.dtype.kind == "T":
            self._keep(np.copyto, plain, plain.copy())
            return list(plain.flat)
        if plain.flags.writeable and plain.nbytes:
            saved, earlier = plain.tobytes(), self._earlier_arrays.get(id(array))
            if saved == earlier:
                saved = earlier
            else:
                self.size += len(saved)
            self._arrays[id(array)] = saved
            self._keep(_restore_array, array, saved)
        return []

    def _save_generator(self, thing: Any, kind: type) -> Collection[object] | None:
        numpy = sys.modules.get("numpy.random")
        if issubclass(kind, random.SystemRandom) or (numpy and thing is numpy.mtrand._rand):
            return []
        if issubclass(kind, random.Random):
            base: Any = random.Random.__base__
            self._keep(base.setstate, thing, base.getstate(thing))
        elif numpy and issubclass(kind, numpy.Generator):
            return [thing.bit_generator]
        elif numpy and issubclass(kind, numpy.BitGenerator):
            self._keep(lambda it, state: setattr(it, "state", state), thing, thing.state)
            self._watch(lambda it: getattr(it.seed_seq, "n_children_spawned", 0), thing)
        elif numpy and issubclass(kind, numpy.RandomState):
            self._keep(numpy.RandomState.set_state, thing, thing.get_state(legacy=False))
            self._watch(lambda it: it._bit_generator.seed_seq is None, thing)
        else:
            return None
        self.generators.append(thing)
        return []

    def _watch_compiled(self, thing: Any, kind: type) -> None:
        if issubclass(kind, types.GeneratorType) and thing.gi_frame is None:
            return
        if issubclass(kind, io.IOBase) and thing.closed:
            return
        if kind.__module__.partition(".")[0] in STATELESS_WHEN_COMPILED or kind.__module__.startswith("_cython"):
            return
        try:
            self._watch(repr if kind is itertools.count else pickle.dumps, thing)
        except Exception:
            raise CannotCopy from None

    def _save_attributes(self, thing: Any, kind: type) -> Collection[object]:
        slots = {slot: _slot_value(slot, thing) for slot in _slots(kind)}
        if slots:
            self._keep(_restore_slots, thing, slots)
        return [*slots.values(), *([object.__getattribute__(thing, "__dict__")] if kind.__dictoffset__ else [])]


@functools.lru_cache(1024)
def _slots(kind: type) -> list[Any]:
    written = [each for each in kind.__mro__ if "__slots__" in vars(each)]
    return [it for each in written for it in vars(each).values() if type(it) is types.MemberDescriptorType]


def _has_only_attributes(kind: type) -> bool:
    is_plain = kind.__basicsize__ == object.__basicsize__ + POINTER * len(_slots(kind))
    return is_plain or issubclass(kind, types.SimpleNamespace | BaseException)


def _slot_value(slot: Any, thing: object) -> object:
    try:
        return slot.__get__(thing)
    except AttributeError:
        return ABSENT


def _restore_slots(thing: object, saved: dict[Any, object]) -> None:
    for slot, value in saved.items():
        if value is not ABSENT:
            slot.__set__(thing, value)
        elif _slot_value(slot, thing) is not ABSENT:
            slot.__delete__(thing)


def _refill(base: Any, thing: Any, saved: Any) -> None:
    base.clear(thing)
    (base.update if hasattr(base, "update") else base.extend)(thing, saved)


def _restore_cell(cell: types.CellType, contents: list[object]) -> None:
    cell.cell_contents = contents[0] if contents else None
    if not contents:
        del cell.cell_contents


def _restore_class(kind: type, saved: dict[str, object]) -> None:
    for name in vars(kind).keys() - saved.keys():
        type.__delattr__(kind, name)
    for name, value in saved.items():
        if vars(kind).get(name, ABSENT) is not value:
            type.__setattr__(kind, name, value)


def _restore_array(array: Any, saved: bytes) -> None:
    np = sys.modules["numpy"]
    np.copyto(np.ndarray.view(array, np.ndarray), np.frombuffer(saved, array.dtype).reshape(array.shape))


def _restore_frame(frame: Any, saved: Any) -> None:
    _refill(dict, vars(frame), vars(saved.copy(deep=False)))
    frame._flags = type(saved.flags)(frame, allows_duplicate_labels=saved.flags.allows_duplicate_labels)
