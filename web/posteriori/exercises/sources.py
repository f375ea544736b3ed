"""The source of an author's function, as a student could run it."""

import ast
from collections.abc import Callable
from typing import Any

from posteriori.exercises.errors import ExerciseError, Place
from posteriori.text_files import decoded


def standalone(function: Callable[..., Any], place: Place) -> tuple[str, str]:
    """The imports that the function needs, and its source after the helpers and constants that it uses."""
    text = decoded(place.path.read_bytes()) or ""
    module = ast.parse(text).body
    first_line = function.__code__.co_firstlineno
    name = function.__name__
    needed: list[ast.stmt] = [
        node for node in module if isinstance(node, ast.FunctionDef) and (node.name, node.lineno) == (name, first_line)
    ]
    if not needed:
        raise ExerciseError(place, "not_def")
    definitions = {bound: node for node in module if node.lineno < place.line for bound in _binds(node)}
    used = {name}
    for node in needed:
        for free in sorted(_reads(node) - used):
            used.add(free)
            if free in definitions and definitions[free] not in needed:
                needed.append(definitions[free])

    imports, rest = [], []
    for node in sorted(needed, key=lambda node: node.lineno):
        if isinstance(node, ast.Import | ast.ImportFrom):
            node.names = [alias for alias in node.names if _bound_by(alias) in used]
            imports.append(ast.unparse(node))
        else:
            rest.append(ast.get_source_segment(text, node) or "")
    return ("\n".join(imports) + "\n\n\n" if imports else ""), "\n\n\n".join(rest) + "\n"


def _bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _binds(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return [_bound_by(alias) for alias in node.names]
    if isinstance(node, ast.Assign):
        return [name.id for target in node.targets for name in ast.walk(target) if isinstance(name, ast.Name)]
    return [node.name] if isinstance(node, ast.FunctionDef) else []


def _reads(node: ast.stmt) -> set[str]:
    """The names that a statement takes from its module."""
    names = [name for name in ast.walk(node) if isinstance(name, ast.Name)]
    local = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    local |= {argument.arg for argument in ast.walk(node) if isinstance(argument, ast.arg)}
    return {name.id for name in names} - local
