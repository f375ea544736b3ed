"""Rewrites what works only in the page, so that downloaded code runs in ordinary Python."""

import ast
import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from posteriori.kernel import say
from posteriori.kernel.host.imports import imports_by_line, named_imports
from posteriori.kernel.session.magics import as_plain_python

_INSTALL = re.compile(r"^([ \t]*)(?:await micropip\.install\((.*)\)[ \t]*(?:#.*)?|import micropip)$", re.M)
_SHOWS_ITSELF = re.compile(r"(print|display|show|interact|help|plt\.\w+|.*\.(show|save|savefig))\(", re.S)


def script(code: str, language: str, modules: Sequence[str] = ()) -> str:
    """`code` as a program that shows what the page would have shown. `modules` is the code that it imports."""
    code = _INSTALL.sub(_install_as_comment, as_plain_python(code))
    try:
        module = ast.parse(code)
    except (SyntaxError, ValueError):
        return code
    header = ["display = print"]
    if any("pycore" in named_imports(each) for each in [code, *modules]):
        header = ["from pycore import set_language, show as display", f'set_language("{language}")']
    edits: list[tuple[int, int, str]] = []
    for wait in _top_level_awaits(module):
        edits += [(wait.lineno, wait.col_offset, "_wait("), (wait.end_lineno or 0, wait.end_col_offset or 0, ")")]
    if edits:
        header += ["import asyncio", "asyncio.set_event_loop(asyncio.new_event_loop())"]
        header += ["_wait = asyncio.get_event_loop().run_until_complete"]

    footer = []
    last = module.body[-1] if module.body else None
    if isinstance(last, ast.Expr) and not code.rstrip().endswith(";") and not _SHOWS_ITSELF.match(ast.unparse(last)):
        edits.append((last.lineno, last.col_offset, "_last = "))
        footer += ["if _last is not None:", "    display(_last)"]
    if "matplotlib" in code:
        footer += ["import matplotlib.pyplot", "matplotlib.pyplot.show()"]

    lines = [line.encode() for line in code.split("\n")]  # The tree counts columns in bytes.
    for line, column, text in sorted(edits, reverse=True):
        rest = lines[line - 1][column:]
        rest = rest.removeprefix(b"await").lstrip() if text == "_wait(" else rest
        lines[line - 1] = lines[line - 1][:column] + text.encode() + rest
    futures = [it.end_lineno or 0 for it in module.body if isinstance(it, ast.ImportFrom) and it.module == "__future__"]
    body = [line.decode() for line in lines]
    at = max(futures, default=0)
    body[at:at] = [say("files.added_lines"), *header, ""]
    return "\n".join(["\n".join(body).rstrip(), *footer, ""])


def named_files(code: str, names: list[str]) -> list[str]:
    """Those of `names` that `code` mentions or imports. A module brings the files that share its name."""
    modules = {_first_word(name) for name in names if name.endswith(".py")} & imports_by_line(code)
    return [name for name in names if PurePosixPath(name).name in code or _first_word(name) in modules]


def _first_word(path: str) -> str:
    return re.split(r"[./]", path)[0]


def _install_as_comment(found: re.Match[str]) -> str:
    indent, packages = found.groups()
    command = packages and " install " + " ".join(re.findall(r"""["']([^"']+)["']""", packages))
    return indent + "  ".join(filter(None, [indent and "pass", command and f"# pip{command}"]))


def _top_level_awaits(node: ast.AST) -> Iterator[ast.Await]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Await):
            yield child
        if not isinstance(child, ast.AsyncFunctionDef):
            yield from _top_level_awaits(child)
