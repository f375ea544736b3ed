"""Calls a student's function and reports what it returned. The page holds the expected values, and judges."""

import ast
import contextlib
import sys
from collections.abc import Sequence
from typing import Any

from posteriori.kernel.grading.plain_values import plain
from posteriori.kernel.host import packs
from posteriori.kernel.output import errors, outputs
from posteriori.kernel.session import execution
from posteriori.kernel.session.magics import as_plain_python
from pycore.base.display import show

_failures: list[BaseException] = []  # The last one.


async def import_libraries(code: str) -> None:
    """Run only the imports of `code`, so that a slow library does not count against the student's time."""
    code = as_plain_python(code)
    with contextlib.suppress(Exception), outputs.new_channel(lambda _: None):  # The real run reports any error.
        await packs.prepare(code)
        imports = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Import | ast.ImportFrom)]
        exec("\n".join(map(ast.unparse, imports)), {})


async def call_function(code: str, name: str, calls: list[str], other_names: Sequence[str] = ()) -> dict[str, Any]:
    """Run `code` apart from any lesson, then each of `calls`. Gives a CodeRun of exercise/marking.ts.

    The function may have any of its names. Of two, the later is called, so the page's language never changes a mark.
    """
    file_name = errors.cell_file_name("")
    scope: dict[str, Any] = {"__name__": "__main__", "display": show}
    call = ""
    values = []
    try:
        with outputs.new_channel(lambda _: None):
            code = as_plain_python(code)
            await packs.prepare(code)
            await execution.evaluate(code, file_name, scope)
            functions = [value for key, value in scope.items() if key in (name, *other_names) and callable(value)]
            if not functions:
                return {"status": "missing"}
            for call in calls:
                values.append(plain(eval(call, {name: functions[-1]})))
    except BaseException as error:
        _failures[:] = [error]
        return {"status": "failed", "call": call, "error": f"{type(error).__name__}: {error}"[:300]}
    finally:
        if figures := sys.modules.get("posteriori.kernel.output.figures"):
            figures.close_all()
    return {"status": "returned", "values": values}


def explain_failure() -> str:
    """A call of its own, since the first explanation is slow enough to turn a plain error into a time-out."""
    return str(errors.describe(_failures[-1], errors.cell_file_name(""))["explanation"])
