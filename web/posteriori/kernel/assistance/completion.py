"""Answers the editor. `above` is the code before the statement being typed, and `expression` the part in question."""

import ast
import contextlib
import functools
import keyword
import sys
import types
import warnings
from collections.abc import Callable
from typing import Any

from posteriori.kernel.assistance import documentation
from posteriori.kernel.assistance.inference import Scope, Thing, imported, member, members, needs_models
from posteriori.kernel.host import help_texts, packs
from posteriori.kernel.host.imports import HOSTED_MODULES, MODELS
from posteriori.kernel.host.parsing import parsed
from posteriori.kernel.session import execution
from pycore.language import get_language, shortened

LONGEST_SUMMARY = 300


def _harmless(answer: Callable[..., Any]) -> Callable[..., Any]:
    """An exception would end the worker, and the student's variables with it. A suggestion is not worth that."""

    @functools.wraps(answer)
    def guarded(**question: Any) -> Any:
        try:
            with warnings.catch_warnings(action="ignore"):
                return answer(**question)
        except Exception:
            return None

    return guarded


@_harmless
def complete(above: str, expression: str = "", module: str | None = None, callee: str = "") -> list[list[str]]:
    """Names with their kinds: those in `expression`, in `module` ("" lists modules), or in reach and in `callee`."""
    if module == "":
        return [[name, "namespace"] for name in _public({*HOSTED_MODULES, *sys.stdlib_module_names})]
    scope = Scope(above, execution.namespace)
    if expression or module:
        whole = imported(module) if module else _infer(scope, expression)
        return [[name, _kind(member(whole, name))] for name in _public(members(whole))] if whole else []
    called = _infer(scope, callee)
    listed = (documentation.parameters(called) if called else None) or []
    keywords = [[f"{each.partition('=')[0]}=", "parameter"] for each in listed if not each.startswith("*")]
    names = _public(scope.names() - set(keyword.kwlist))
    return [*keywords, *([name, "variable"] for name in names), *([word, "keyword"] for word in keyword.kwlist)]


async def describe(above: str, expression: str, module: str | None = None) -> Any:
    with contextlib.suppress(Exception):  # Offline, a tip in English is better than none.
        await packs.load_whole([help_texts.pack_name(get_language()), *([MODELS] if needs_models(expression) else [])])
    return _description(above=above, expression=expression, module=module)


@_harmless
def _description(above: str, expression: str, module: str | None) -> dict[str, Any] | None:
    thing = imported(f"{module}.{expression}") if module else _infer(Scope(above, execution.namespace), expression)
    if not thing:
        return None
    name = expression.rpartition(".")[2].strip()
    summary = documentation.summary(thing, name)
    return {
        "name": name,
        "parameters": documentation.parameters(thing),
        "summary": shortened(summary, LONGEST_SUMMARY),
    }


def _infer(scope: Scope, expression: str) -> Thing | None:
    match parsed(f"({expression})") if expression else None:
        case [ast.Expr(node)]:
            return scope.infer(node)
    return None


def _public(names: set[str]) -> list[str]:
    return sorted(name for name in names if type(name) is str and not name.startswith("_"))


def _kind(thing: Thing | None) -> str:
    if thing and thing.is_a(type):
        return "class"
    if thing and thing.is_a(types.ModuleType):
        return "namespace"
    return "function" if thing and callable(thing.value) else "property"
