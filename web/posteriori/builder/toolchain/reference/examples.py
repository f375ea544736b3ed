"""A docstring's doctest, as code that a student can run."""

import ast
import doctest
from types import ModuleType

import pycore

WIDTH = 60


def runnable_example(docstring: str, package: ModuleType) -> str:
    """It imports public names only and shows every result. `package` is where its names are sought first."""
    steps = [step for step in doctest.DocTestParser().get_examples(docstring) if "from pycore" not in step.source]
    if not steps:
        return ""
    code = "\n".join(_statement(step, is_last=step is steps[-1]) for step in steps)
    names = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)]
    free = {name.id for name in names} - {name.id for name in names if isinstance(name.ctx, ast.Store)}
    imports = []
    for source in package, pycore:
        if found := sorted(free.intersection(source.__all__)):
            imports.append(f"from {source.__name__} import {', '.join(found)}")
            free -= set(found)
    return "\n".join([*imports, "", code]).lstrip()


def _statement(step: doctest.Example, is_last: bool) -> str:
    [node] = ast.parse(step.source).body
    result = step.want.strip()
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Tuple):
        # Several results on one line are hard to read, and too wide for a phone.
        parts = [f"print({ast.get_source_segment(step.source, part)})" for part in node.value.elts]
        return "\n".join(map(_with_result, parts, _printed_parts(result)))
    # A doctest names a chart only to keep its long description out of the docstring.
    shown = node.value if is_last and isinstance(node, ast.Assign) else node
    code = ast.get_source_segment(step.source, shown) or ""
    return _with_result(f"print({code})" if result and not is_last else code, result)


def _printed_parts(result: str) -> list[str]:
    """What `print` shows for each item of the tuple that a doctest expects."""
    text = result.replace("...", "_0")  # An elided number parses, and is known by its underscore.
    node = ast.parse(text, mode="eval").body
    assert isinstance(node, ast.Tuple)
    return [(ast.get_source_segment(text, part) or "").replace("_0", "...").strip("'") for part in node.elts]


def _with_result(code: str, result: str) -> str:
    if not result or len(result) > WIDTH or any(mark in result for mark in ("\n", "...", "<")):
        return code
    return f"{code}  # {result}" if len(code + result) <= WIDTH else f"{code}\n# {result}"
