"""What a program changes in the libraries, outside its own variables.

matplotlib's style can be saved and put back. For anything else, such as `np.pi = 3`, it is enough to notice that it may
have happened: going back to before it then takes a new worker. A false alarm costs only that time.
"""

import ast
import sys
import types
from collections.abc import Collection, Iterator, Mapping
from typing import Any

# Libraries that keep their settings where MEDDLING_WORDS and assignments can be seen to reach them.
KNOWN = {"numpy", "pycore", "matplotlib", "mpl_toolkits", "pandas", "scipy", "seaborn", "sklearn", "sympy", "PIL"}
KNOWN |= {"IPython", "openpyxl", "tqdm"}
# The modules of the standard library whose very purpose includes changing how the interpreter behaves.
MEDDLING_MODULES = {
    "atexit", "builtins", "calendar", "codecs", "copyreg", "ctypes", "decimal", "faulthandler", "gc", "importlib",
    "locale", "logging", "mimetypes", "signal", "site", "socket", "sys", "threading", "tracemalloc", "unittest",
    "warnings",
}  # fmt: skip
MEDDLING_WORDS = {
    "__builtins__", "__dict__", "__import__", "addfont", "chdir", "create_task", "delattr", "ensure_future", "environ",
    "exec", "init_printing", "install_opener", "options", "putenv", "register", "reset_option", "set_bit_generator",
    "set_config", "set_eng_float_format", "set_language", "set_option", "set_printoptions", "set_state", "setattr",
    "setbufsize", "seterr", "seterrcall", "switch_backend", "tzset", "umask", "vars",
}  # fmt: skip
# These are also ordinary words, which count only where a library is on their left.
ORDINARY_WORDS = {"options", "register"}

changes = 0  # Counts the runs that may have changed a library.
_imported: dict[str, str] = {}  # Each name that an import has made, with its top-level module.
_is_in_a_function = False  # Then any later run could call it.


def review(tree: ast.AST, variables: Mapping[str, Any], own_modules: Collection[str]) -> None:
    """Take note of code that has just run with these global variables."""
    global changes, _is_in_a_function
    nodes = list(_nodes(tree, False))
    for node, _ in nodes:
        if isinstance(node, ast.Import):
            _imported.update({it.asname or _top(it.name): _top(it.name) for it in node.names})
        elif isinstance(node, ast.ImportFrom):
            _imported.update({it.asname or it.name: _top(node.module or "") for it in node.names})
    found = [is_inside for node, is_inside in nodes if _meddles(node, variables, own_modules)]
    changes += bool(found)
    _is_in_a_function |= any(found) or _is_unknown(_imported.get("*"), own_modules)


def note_run() -> None:
    """Any code has run, which may have called a function from before."""
    global changes
    changes += _is_in_a_function


def style() -> tuple[dict[str, Any], dict[str, Any]] | None:
    """matplotlib's settings and named colours, both of which seaborn's themes change."""
    if not (matplotlib := sys.modules.get("matplotlib")):
        return None
    return dict.copy(matplotlib.rcParams), dict(matplotlib.colors.get_named_colors_mapping())


def restore_style(saved: tuple[dict[str, Any], dict[str, Any]] | None) -> None:
    if matplotlib := sys.modules.get("matplotlib"):
        settings, colours = saved or (dict.copy(matplotlib.rcParamsOrig), matplotlib.colors.BASE_COLORS)
        dict.update(matplotlib.rcParams, {name: value for name, value in settings.items() if name != "backend"})
        matplotlib.colors.get_named_colors_mapping().update(colours)
        matplotlib.colors.get_named_colors_mapping().cache.clear()


def _nodes(node: ast.AST, is_in_a_function: bool) -> Iterator[tuple[ast.AST, bool]]:
    waiting = [(node, is_in_a_function)]
    while waiting:
        yield (last := waiting.pop())
        is_inside = last[1] or isinstance(last[0], ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
        waiting += [(child, is_inside) for child in ast.iter_child_nodes(last[0])]


def _meddles(node: ast.AST, variables: Mapping[str, Any], own_modules: Collection[str]) -> bool:
    match node:
        case ast.Subscript(ast.Attribute(attr="rcParams") | ast.Name("rcParams")):
            return False
        case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
            return _belongs_to_a_library(node.value, variables, own_modules)
        case ast.Attribute(owner, word) if word in ORDINARY_WORDS:
            return _belongs_to_a_library(owner, variables, own_modules, through_calls=False)
        case ast.Attribute(attr=word) | ast.alias(word):
            return word in MEDDLING_WORDS
        case ast.Name(name, ast.Load()):
            return name in MEDDLING_WORDS - ORDINARY_WORDS or _is_unknown(_imported.get(name), own_modules)
    return False


def _belongs_to_a_library(
    node: ast.expr, variables: Mapping[str, Any], own_modules: Collection[str], through_calls: bool = True
) -> bool:
    while isinstance(node, ast.Attribute | ast.Subscript) or (through_calls and isinstance(node, ast.Call)):
        node = node.func if isinstance(node, ast.Call) else node.value
    if not isinstance(node, ast.Name):
        return False
    value = variables.get(node.id)
    if isinstance(value, types.ModuleType | type):
        return (value.__module__ if isinstance(value, type) else value.__name__) not in own_modules
    return node.id in _imported and _imported[node.id] not in own_modules


def _is_unknown(module: str | None, own_modules: Collection[str]) -> bool:
    if module is None or module in KNOWN or module in own_modules:
        return False
    return module in MEDDLING_MODULES or module not in sys.stdlib_module_names


def _top(module: str) -> str:
    return module.partition(".")[0]
