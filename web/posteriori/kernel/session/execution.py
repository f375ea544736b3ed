"""Runs a cell."""

import ast
import inspect
import linecache
from collections.abc import Sequence
from typing import Any

from posteriori.kernel.host.imports import named_imports
from posteriori.kernel.output import errors, nonfinite, outputs
from posteriori.kernel.output.reporting import reporting, show_value
from posteriori.kernel.session import checkpoints, console, controls, modules, opening

namespace = vars(modules.main)


async def run(code: str, label: str = "", figure_height: float | None = None, typed: Sequence[str] = ()) -> bool:
    """Run `code` and say whether it ended well. `typed` answers `input()` where it cannot ask."""
    file_name = errors.cell_file_name(label)
    controls.begin_cell(label)
    console.begin_run(typed)
    with outputs.new_channel(), reporting(file_name, figure_height) as outcome:
        python = await _prepared(code)
        with nonfinite.explained(python, namespace):
            value = await evaluate(python, file_name, namespace, written=code)
            if not code.rstrip().endswith(";"):
                show_value(value)
    opening.end_run()
    return outcome.ok


async def _prepared(code: str) -> str:
    """`code` as plain Python, once what it imports has been fetched."""
    code = await console.prepare(code)
    if "micropip" in code and "micropip" in named_imports(code):
        from posteriori.kernel.session import packages

        await packages.adapt_micropip()
    return code


async def evaluate(code: str, file_name: str, scope: dict[str, Any], written: str | None = None) -> object:
    """Run `code`, which may use `await`, and return the value of its last line if that is an expression.

    Tracebacks quote `written`, where that differs.
    """
    lines = [f"{line}\n" for line in (written or code).split("\n")]
    linecache.cache[file_name] = (len(code), None, lines, file_name)
    module = ast.parse(code, file_name)
    checkpoints.leave()
    try:
        return await _execute(module, file_name, scope)
    finally:
        modules.review(module)


async def _execute(module: ast.Module, file_name: str, scope: dict[str, Any]) -> object:
    parts: list[tuple[ast.Module | ast.Expression, str]] = [(module, "exec")]
    if module.body and isinstance(last := module.body[-1], ast.Expr):
        parts = [(ast.Module(module.body[:-1], []), "exec"), (ast.Expression(last.value), "eval")]
    value = None
    for compiled in [compile(tree, file_name, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT) for tree, mode in parts]:
        value = eval(compiled, scope)
        if compiled.co_flags & inspect.CO_COROUTINE:
            value = await value
    return value
