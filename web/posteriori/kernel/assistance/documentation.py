"""Signatures and docstrings, for `help()` and the editor. Reading them runs none of the student's code."""

import ast
import inspect
import re
import types
from typing import Any

from posteriori.kernel.assistance import translation
from posteriori.kernel.assistance.inference import Thing

PLAIN_VALUES = (bool, int, float, str, type(None))
PASSIVE_MODULES = ("builtins", "numpy", "abc", "functools")


class _Written(str):
    def __repr__(self) -> str:
        return str(self)


def parameters(thing: Thing) -> list[str] | None:
    """As they would be written in a `def`, with no annotations and no `self`."""
    if not thing.is_known:
        return None
    if thing.is_a(ast.FunctionDef):
        return _written_parameters(thing.value.args)
    function, is_bound = thing.value, thing.owner is not None
    if thing.is_a(types.MethodType):
        function, is_bound = function.__func__, True
    elif thing.is_a(type) and type(start := inspect.getattr_static(function, "__init__")) is types.FunctionType:
        function, is_bound = start, True
    function = inspect.getattr_static(function, "__wrapped__", function)
    if type(function) is types.FunctionType:
        function = _without_annotations(function)
    elif not (_is_passive(function) and callable(function)):
        return None
    try:
        listed = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):  # Compiled functions often give it in their docstring instead.
        written = re.match(r"[\w.]+\((.*?)\)( ->.*)?$", inspect.getdoc(function) or "", re.MULTILINE)
        return written[1].split(", ") if written else None
    return [_written(each) for each in listed[is_bound:]]


def docstring(thing: Thing) -> str:
    """In the page's language. A library's own English follows our sentence about it."""
    if thing.is_known and thing.is_a(ast.FunctionDef):
        return ast.get_docstring(thing.value) or ""
    is_its_own = thing.is_known and _is_passive(thing.value) and not thing.is_a(*PLAIN_VALUES, list, dict, tuple, set)
    if not (is_its_own or _is_passive(thing.kind)):
        return ""
    documented = thing.value if is_its_own else thing.kind
    english, path = inspect.getdoc(documented) or "", _path(documented)
    if english == type(None).__doc__:  # `getdoc` has found an ancestor's placeholder for this property.
        return ""
    if sentence := translation.of_library(path):
        return sentence if path.startswith(("pycore", "posteriori")) else f"{sentence}\n\n{english}"
    return translation.of_pycore(english) or english


def _path(documented: Any) -> str:
    if type(documented) is types.ModuleType:
        return documented.__name__
    function = documented.__func__ if type(documented) is types.MethodType else documented
    if not _is_passive(function):
        return ""
    return f"{str(getattr(function, '__module__', '')).partition('.')[0]}.{getattr(function, '__name__', '')}"


def summary(thing: Thing, name: str) -> str:
    """The first paragraph that says something: numpy's compiled functions begin with their signature."""
    paragraphs = (" ".join(each.split()) for each in docstring(thing).split("\n\n"))
    return next((each for each in paragraphs if f"{name}(" not in each.partition(" ")[0]), "")


def _is_passive(value: object) -> bool:
    """Whether looking at its attributes is sure to run no code of the student's."""
    module, name = (type.__dict__[field].__get__(type(value)) for field in ("__module__", "__name__"))
    return str(module).partition(".")[0] in PASSIVE_MODULES or name == "cython_function_or_method"


def _without_annotations(function: types.FunctionType) -> types.FunctionType:
    """Python evaluates annotations when they are first read."""
    bare = types.FunctionType(function.__code__, {}, None, function.__defaults__, function.__closure__)
    bare.__kwdefaults__ = function.__kwdefaults__
    return bare


def _written(parameter: inspect.Parameter) -> str:
    default = parameter.default
    if default is not parameter.empty:
        default = _Written(repr(default)[:40] if type(default) in PLAIN_VALUES else "…")
    return str(parameter.replace(default=default, annotation=parameter.empty))


def _written_parameters(arguments: ast.arguments) -> list[str]:
    positional = [*arguments.posonlyargs, *arguments.args]
    defaults = [*[None] * (len(positional) - len(arguments.defaults)), *arguments.defaults, *arguments.kw_defaults]
    pairs = zip([*positional, *arguments.kwonlyargs], defaults, strict=True)
    listed = [f"{each.arg}={ast.unparse(default)}" if default else each.arg for each, default in pairs]
    listed[len(positional) : len(positional)] = [f"*{arguments.vararg.arg}"] if arguments.vararg else []
    return listed + ([f"**{arguments.kwarg.arg}"] if arguments.kwarg else [])
