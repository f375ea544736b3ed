"""Signatures and docstrings, for `help()` and the editor. Reading them runs none of the student's code."""

import ast
import inspect
import re
import textwrap
import types
from typing import Any

from posteriori.kernel import say
from posteriori.kernel.assistance.inference import Scope, Thing, imported, member, members, parsed
from posteriori.kernel.host.integers import namespace
from posteriori.kernel.session import execution

MOST_MEMBERS = 80
LINE_WIDTH = 100
PLAIN_VALUES = (bool, int, float, str, type(None))
PASSIVE_MODULES = ("builtins", "numpy", "abc")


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
    elif not _is_passive(function):
        return None
    try:
        listed = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):  # Compiled functions often give it in their docstring instead.
        written = re.match(r"[\w.]+\((.*?)\)( ->.*)?$", docstring(thing), re.MULTILINE)
        return written[1].split(", ") if written else None
    return [_written(each) for each in listed[is_bound:]]


def docstring(thing: Thing) -> str:
    if thing.is_known and thing.is_a(ast.FunctionDef):
        return ast.get_docstring(thing.value) or ""
    if thing.is_known and _is_passive(thing.value) and not thing.is_a(*PLAIN_VALUES, list, dict, tuple, set):
        return inspect.getdoc(thing.value) or ""
    return (inspect.getdoc(thing.kind) or "") if _is_passive(thing.kind) else ""


def summary(thing: Thing, name: str) -> str:
    """The first paragraph that says something: numpy's compiled functions begin with their signature."""
    paragraphs = (" ".join(each.split()) for each in docstring(thing).split("\n\n"))
    return next((each for each in paragraphs if f"{name}(" not in each.partition(" ")[0]), "")


def manual(*topics: Any) -> str:
    if not topics:
        return say("documentation.how_to_ask")
    topic = namespace.behind(topics[0])
    thing = Thing(topic)
    if isinstance(topic, str) and (named := _named(topic)):
        topic, thing = named.value, named
    if not (
        inspect.isroutine(topic) or inspect.isclass(topic) or inspect.ismodule(topic) or hasattr(topic, "__name__")
    ):
        topic, thing = type(topic), Thing(type(topic))
    name, listed = getattr(topic, "__name__", ""), parameters(thing)
    parts = [name if listed is None else f"{name}({', '.join(listed)})", inspect.getdoc(topic) or ""]
    if inspect.isclass(topic) or inspect.ismodule(topic):
        parts.append(_contents(thing))
    return "\n\n".join(filter(None, parts))


def _named(name: str) -> Thing | None:
    match parsed(name):
        case [ast.Expr(ast.Name() | ast.Attribute() as node)]:
            return Scope("", execution.namespace).infer(node) or imported(name) or imported(f"pycore.{name}")
    return None


def _contents(thing: Thing) -> str:
    names = sorted(name for name in members(thing) if not name.startswith("_"))
    if len(names) > MOST_MEMBERS:
        return textwrap.fill(", ".join(names), LINE_WIDTH)
    entries = []
    for name in names:
        part = member(thing, name)
        listed = parameters(part) if part else None
        entries.append(name if listed is None else f"{name}({', '.join(listed)})")
        if part and (listed is not None or part.is_a(property)) and (purpose := summary(part, name)):
            entries.append(f"    {textwrap.shorten(purpose, 2 * LINE_WIDTH, placeholder='…')}")
    return "\n".join(entries)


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
