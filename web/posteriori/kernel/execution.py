"""Runs a cell."""

import ast
import inspect
import linecache
import sys
import types
from typing import Any

from posteriori.kernel import controls, errors, outputs, packs
from posteriori.kernel.reporting import reporting, show_value
from pycore.display import show

namespace: dict[str, Any] = {}


def reset() -> None:
    """Start a fresh namespace. It is a real `__main__`, which pickle and dataclasses look for."""
    global namespace
    sys.modules["__main__"] = types.ModuleType("__main__")
    namespace = vars(sys.modules["__main__"])
    namespace["display"] = show


async def run(
    code: str, label: str = "", fresh: bool = False, private: bool = False, figure_height: float | None = None
) -> bool:
    """Run `code` and say whether it ended well. `private` runs it apart from the namespace that cells share."""
    if fresh:
        reset()
    file_name = errors.cell_file_name(label)
    controls.begin_cell(label)
    with outputs.new_channel(), reporting(file_name, figure_height) as outcome:
        await packs.prepare(code)
        value = await evaluate(code, file_name, {"__name__": "__main__", "display": show} if private else namespace)
        if not code.rstrip().endswith(";"):
            show_value(value)
    return outcome.ok


async def evaluate(code: str, file_name: str, scope: dict[str, Any]) -> object:
    """Run `code`, which may use `await`, and return the value of its last line if that is an expression."""
    linecache.cache[file_name] = (len(code), None, code.splitlines(keepends=True), file_name)
    module = ast.parse(code, file_name)
    last = module.body[-1] if module.body else None
    parts: list[tuple[ast.Module | ast.Expression, str]] = [(module, "exec")]
    if isinstance(last, ast.Expr):
        module.body.pop()
        parts.append((ast.Expression(last.value), "eval"))
    value = None
    for compiled in [compile(tree, file_name, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT) for tree, mode in parts]:
        value = eval(compiled, scope)
        if compiled.co_flags & inspect.CO_COROUTINE:
            value = await value
    return value
