"""What `help()` prints."""

import ast
import builtins
import difflib
import inspect
import keyword
import sys
import textwrap
from typing import Any

import pycore
from posteriori.kernel import say
from posteriori.kernel.assistance import documentation
from posteriori.kernel.assistance.inference import Scope, Thing, imported, member, members
from posteriori.kernel.host.imports import HOSTED_MODULES
from posteriori.kernel.host.integers import namespace
from posteriori.kernel.host.parsing import parsed
from posteriori.kernel.session import execution

MOST_MEMBERS = 80
LINE_WIDTH = 100
NICKNAMES = {"np": "numpy", "pd": "pandas", "plt": "matplotlib.pyplot", "sns": "seaborn", "stats": "scipy.stats"}
# Where a bare name is looked for, after the student's own.
HOMES = ("pycore", "pycore.r", "numpy", "math")


def manual(*topics: Any) -> str:
    if not topics:
        return say("documentation.how_to_ask")
    topic = topics[0]
    if type(topic) is not str:
        return _page(Thing(namespace.behind(topic)))
    name = topic.strip().removesuffix("()")
    thing = _named(name)
    return _page(thing, name.rpartition(".")[2]) if thing else _nothing_called(name)


def _page(thing: Thing, asked_as: str = "") -> str:
    topic = thing.value
    if not (inspect.isroutine(topic) or inspect.isdatadescriptor(topic) or hasattr(topic, "__name__")):
        topic, thing = type(topic), Thing(type(topic))
    parts = [_heading(getattr(topic, "__name__", asked_as), thing), documentation.docstring(thing) or ""]
    if inspect.isclass(topic) or inspect.ismodule(topic):
        parts.append(_contents(thing))
    return "\n\n".join(filter(None, parts))


def _heading(name: str, thing: Thing | None) -> str:
    listed = documentation.parameters(thing) if thing else None
    return name if listed is None else f"{name}({', '.join(listed)})"


def _contents(thing: Thing) -> str:
    names = sorted(name for name in members(thing) if not name.startswith("_"))
    if len(names) > MOST_MEMBERS:
        return textwrap.fill(", ".join(names), LINE_WIDTH)
    entries = []
    for name in names:
        part = member(thing, name)
        entries.append(heading := _heading(name, part))
        if part and (heading != name or part.is_a(property)) and (purpose := documentation.summary(part, name)):
            entries.append(f"    {textwrap.shorten(purpose, 2 * LINE_WIDTH, placeholder='…')}")
    return "\n".join(entries)


def _in_full(name: str) -> str:
    first, dot, rest = name.partition(".")
    return NICKNAMES.get(first, first) + dot + rest


def _named(name: str) -> Thing | None:
    match parsed(name):
        case [ast.Expr(ast.Name() | ast.Attribute() as node)]:
            found = map(imported, [_in_full(name), *(f"{home}.{name}" for home in HOMES)])
            return Scope("", execution.namespace).infer(node) or next(filter(None, found), None)
    return None


def _nothing_called(name: str) -> str:
    if keyword.iskeyword(name):
        return say("documentation.keyword", name=name)
    module = NICKNAMES.get(first := name.partition(".")[0], first)
    if (module in NICKNAMES.values() or module in {*HOSTED_MODULES, *sys.stdlib_module_names}) and not imported(module):
        return say("documentation.not_imported", module=module)
    owner, dot, last = name.rpartition(".")
    if whole := _named(owner):
        known = members(whole)
    else:
        from pycore import r

        owner, dot, known = "", "", {*execution.namespace, *vars(builtins), *dir(pycore), *r.__all__}
    spellings = {it.casefold(): it for it in sorted(known, reverse=True) if not it.startswith("_")}
    close = [owner + dot + spellings[it] for it in difflib.get_close_matches(last.casefold(), spellings, 3, 0.7)]
    if close:
        return say("documentation.close", name=name, close=", ".join(f'help("{it}")' for it in close))
    return say("documentation.unknown", name=name[:LINE_WIDTH])
