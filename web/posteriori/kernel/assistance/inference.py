"""Works out what an expression stands for, from the live namespace and the code above it. It runs none of that code."""

import ast
import builtins
import importlib
import inspect
import sys
import types
import typing
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pycore
from posteriori.kernel.host.help_texts import INTERNAL
from posteriori.kernel.host.imports import MODELS, imported_by
from posteriori.kernel.host.integers import namespace
from posteriori.kernel.host.parsing import parsed

MOST_STEPS = 200
QUICK_TO_IMPORT = {"numpy", "pycore.r", "math", "fractions", "itertools", "time"}  # None of them needs a download.
LITERALS: dict[type, type] = {
    ast.List: list, ast.ListComp: list, ast.Dict: dict, ast.DictComp: dict, ast.Set: set, ast.Tuple: tuple,
    ast.JoinedStr: str,
}  # fmt: skip
ARRAY_MAKERS = {"array", "asarray", "linspace", "arange", "zeros", "ones", "full", "repeat", "cumsum"}


class Thing(NamedTuple):
    """A `value` or, where `is_known` is false, some instance of that class. A member has an `owner`."""

    value: Any
    is_known: bool = True
    owner: type | None = None

    @property
    def kind(self) -> type:
        return type(self.value) if self.is_known else self.value

    def is_a(self, *kinds: type) -> bool:
        return issubclass(self.kind, kinds)  # isinstance would consult the object's own `__class__`.


class Scope:
    def __init__(self, code: str, live: Mapping[str, Any]) -> None:
        self.live = live
        self.bindings = [binding for statement in _statements(code) for binding in _bindings(statement)]
        self.steps = 0

    def names(self) -> set[str]:
        return {*self.live, *(name for name, _ in self.bindings), *vars(builtins)}

    def find(self, name: str, before: int | None = None) -> Thing | None:
        """The code wins over the namespace, which may date from an earlier version of it."""
        live = next(
            (Thing(namespace.behind(space[name])) for space in (self.live, vars(builtins)) if name in space), None
        )
        at = max((at for at, (bound, _) in enumerate(self.bindings[:before]) if bound == name), default=None)
        if at is None:
            return live
        source = self.bindings[at][1]
        written = imported(source) if isinstance(source, str) else self.infer(source, at)
        return live if not written or (live and not written.is_known and live.is_a(written.kind)) else written

    def infer(self, node: ast.AST, before: int | None = None) -> Thing | None:
        self.steps += 1
        if self.steps > MOST_STEPS:
            return None
        match node:
            case ast.Name(name):
                return self.find(name, before)
            case ast.Attribute(inner, name):
                whole = self.infer(inner, before)
                return member(whole, name) if whole else None
            case ast.Call(function):
                called = self.infer(function, before)
                return _result(called) if called and called.is_known else None
            case ast.Constant(value):
                return Thing(value)
            case ast.FunctionDef():
                return Thing(node)
        return Thing(LITERALS[type(node)], is_known=False) if type(node) in LITERALS else None


def imported(path: str) -> Thing | None:
    """A module, or a name in one, if that takes no download and none of the student's files."""
    if path in sys.modules or path in QUICK_TO_IMPORT:
        return Thing(sys.modules.get(path) or importlib.import_module(path))
    module, _, name = path.rpartition(".")
    parent = imported(module) if module else None
    return member(parent, name) if parent else None


def needs_models(expression: str) -> bool:
    return MODELS in imported_by(expression, {"pycore"})


def member(thing: Thing, name: str) -> Thing | None:
    if thing.value is pycore and name in pycore.__all__:
        # Listing pycore's names must not download the models.
        is_absent = needs_models(name) and not Path(pycore.__file__).with_name("models").exists()
        return None if is_absent else Thing(getattr(pycore, name))
    try:
        found = inspect.getattr_static(thing.value, name)
    except AttributeError:
        return None
    if thing.is_a(types.ModuleType):
        return Thing(found)
    if type(found) is staticmethod:
        return Thing(found.__func__)
    owner = thing.value if thing.is_a(type) else thing.kind
    return Thing(found.__func__ if type(found) is classmethod else found, owner=owner)


def members(thing: Thing) -> set[str]:
    """Like `dir`, which would call the object's own `__dir__`."""
    if thing.value is pycore:
        return set(pycore.__all__)
    if thing.is_known and thing.is_a(types.ModuleType):
        return set(_own_names(thing.value)) | ({"random"} if thing.value is sys.modules.get("numpy") else set())
    names = set(_own_names(thing.value)) if thing.is_known else set()
    for base in type.__dict__["__mro__"].__get__(thing.value if thing.is_a(type) and thing.is_known else thing.kind):
        contents = type.__dict__["__dict__"].__get__(base)
        names |= {*contents, *contents.get("__static_attributes__", ())}
        if type(module := contents.get("__module__")) is str and module.startswith("pycore."):
            names -= INTERNAL
    return names


def _own_names(value: object) -> list[str]:
    slot = inspect.getattr_static(value, "__dict__", None)
    if type(slot) not in (types.GetSetDescriptorType, types.MemberDescriptorType):
        return []
    try:
        return [name for name in slot.__get__(value) if type(name) is str]
    except TypeError:  # A class holds the descriptor of its instances.
        return []


def _result(called: Thing) -> Thing | None:
    function, numpy = called.value, sys.modules.get("numpy")
    if called.is_a(type):
        return Thing(function, is_known=False)
    if numpy and any(function is vars(numpy)[name] for name in ARRAY_MAKERS):
        return Thing(numpy.ndarray, is_known=False)
    # Reading annotations evaluates them, so only pycore's are read.
    if not called.is_a(types.FunctionType) or not str(function.__module__).startswith("pycore."):
        return None
    returned = function.__annotations__.get("return")
    if returned in (typing.Self, "Self") or function.__name__ == "update":
        returned = called.owner
    elif isinstance(returned, str):
        returned = function.__globals__.get(returned) or (member(Thing(pycore), returned) or Thing(None)).value
    returned = typing.get_origin(returned) or returned
    is_class = isinstance(returned, type) and returned not in (Any, types.UnionType)
    return Thing(returned, is_known=False) if is_class else None


def _statements(code: str) -> list[ast.stmt]:
    """Code that is being typed seldom parses whole, but most of its lines do."""
    lines = (line.strip() for line in code.splitlines())
    return parsed(code) or [each for line in lines for each in parsed(f"{line} pass" if line.endswith(":") else line)]


def _bindings(statement: ast.stmt) -> Iterator[tuple[str, ast.AST | str]]:
    """Each name that a statement sets, with its expression or with the path that it is imported from."""
    match statement:
        case ast.Import(aliases):
            for alias in aliases:
                top = alias.name.partition(".")[0]
                yield (alias.asname, alias.name) if alias.asname else (top, top)
        case ast.ImportFrom(str(module), [ast.alias("*")]):
            source = imported(module)
            yield from ((name, f"{module}.{name}") for name in (members(source) if source else ()))
        case ast.ImportFrom(str(module), aliases):
            yield from ((alias.asname or alias.name, f"{module}.{alias.name}") for alias in aliases)
        case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
            yield name, value
        case ast.FunctionDef(name):
            yield name, statement
