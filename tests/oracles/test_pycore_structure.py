"""Rules of pycore's layout that import-linter cannot see."""

import ast
import importlib
import re
from pathlib import Path

import pytest

import pycore

ROOT = Path(pycore.__file__).parent
TREES = {path.relative_to(ROOT).as_posix(): ast.parse(path.read_text("utf-8")) for path in sorted(ROOT.rglob("*.py"))}


def is_private(name):
    """Names that also end in an underscore are protocols, as `_repr_html_` is. NamedTuple's methods are public."""
    return name.startswith("_") and not name.endswith("_") and name not in ("_replace", "_asdict", "_fields", "_make")


def foreign_names(tree):
    """Underscore names that a module imports, or reaches in an object other than itself without defining them."""
    nodes = list(ast.walk(tree))
    stored = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)]
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    own |= {node.id for node in stored if isinstance(node, ast.Name)}
    own |= {node.attr for node in stored if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self"}
    imported = [alias.name for node in nodes if isinstance(node, ast.ImportFrom) for alias in node.names]
    reached = [
        node.attr
        for node in nodes
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) not in ("self", "cls", "super()")
    ]
    return sorted(filter(is_private, {*imported, *(set(reached) - own)}))


def test_no_module_uses_the_underscore_names_of_another():
    assert {name: found for name, tree in TREES.items() if (found := foreign_names(tree))} == {}


@pytest.mark.parametrize("code", ["from a import _b", "a._b()", "self.a._b", "a._b = 1"])
def test_that_check_sees_a_breach(code):
    assert foreign_names(ast.parse(code)) == ["_b"]


def test_every_view_that_is_asked_for_exists():
    names = {
        name for path in ROOT.rglob("*.py") for name in re.findall(r'\bview\(\s*"([\w.]+)"', path.read_text("utf-8"))
    }
    assert names
    for module, _, function in (name.rpartition(".") for name in names):
        assert callable(getattr(importlib.import_module(f"pycore.views.{module}"), function))


def test_the_mathematics_draws_nothing():
    """Below the views, charts are imported only for annotations."""
    for name, tree in TREES.items():
        if name.startswith(("numerics/", "distributions/", "inference/", "models/")):
            typing_only = [node for node in tree.body if isinstance(node, ast.If)]
            running = [node for top in tree.body if top not in typing_only for node in ast.walk(top)]
            modules = [node.module for node in running if isinstance(node, ast.ImportFrom)]
            assert not any(module.startswith("pycore.charts") for module in modules), name
