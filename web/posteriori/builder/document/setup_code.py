"""What a hidden cell sets up for the cells below it.

A student's Python can only run what the page holds. So a hidden cell keeps the statements that the code below cannot
do without, and the rest, which may be an answer, is never published.
"""

import ast
import builtins
import re
import textwrap
from dataclasses import replace

from posteriori.builder.document.chunks import Cell
from posteriori.builder.document.tree import Report
from posteriori.builder.support.errors import say
from posteriori.kernel.host.imports import imports_by_line
from posteriori.kernel.host.parsing import parsed
from posteriori.kernel.session.magics import as_plain_python

CHANGING_METHODS = re.compile(
    r"append|extend|insert|remove|pop|clear|sort|reverse|add|update|fit|shuffle|normalize|seed|use|rc|chdir"
    r"|set|set_\w+|seterr|filterwarnings|simplefilter"
)
WRITES_FILE = re.compile(r"://|\b(?:to_|write|save|dump|copy)\w*\(|\bopen\(.*'[wax]b?'")
FILE_NAME = re.compile(r"""([^"'\s/]+\.[a-zA-Z]\w{1,6})["']""")


def reduce_to_setup(cells: list[Cell], hidden: list[Cell], report: Report) -> None:
    """`cells` is all the lesson's code, in order. A hidden cell that nothing needs is left with no code."""
    wanted: set[str] = set()  # The names and the files that the code below uses.
    for at in reversed(range(len(cells))):
        cell = cells[at]
        if cell not in hidden:
            wanted |= _needs(cell)
            continue
        shown = [each for each in cells[:at] if each.is_run and each not in hidden]
        provided = set(vars(builtins)).union(*(each.names()[0] for each in shown))
        kept: list[str] = []
        for statement in reversed(_statements(cell)):
            part = replace(cell, code=ast.unparse(statement))
            if _is_needed(statement, part, wanted, provided):
                kept.insert(0, part.code)
                wanted |= _needs(part)
        cell.code = "\n".join(kept)
        summary = textwrap.shorten("; ".join(kept), 100, placeholder=" …")
        report("note", cell.line, say("lesson.hidden_setup", code=summary) if kept else say("lesson.hidden_cell"))


def _statements(cell: Cell) -> list[ast.stmt]:
    return parsed(as_plain_python(cell.code)) if cell.is_run else []


def _needs(cell: Cell) -> set[str]:
    """The files that it names or may import, and the names that it reads before it has set them."""
    read = {*FILE_NAME.findall(cell.code), *(f"{module}.py" for module in imports_by_line(cell.code))}
    defined: set[str] = set()
    for statement in _statements(replace(cell, options={})):
        sets, uses = replace(cell, code=ast.unparse(statement)).names()
        read |= (uses | (sets & _names_renewed(statement))) - defined
        defined |= sets
    return read


def _names_renewed(statement: ast.stmt) -> set[str]:
    """Those that an assignment reads, as `data = data.dropna()` and `count += 1` do."""
    if not isinstance(statement, ast.Assign | ast.AugAssign):
        return set()
    read = statement if isinstance(statement, ast.AugAssign) else statement.value
    return {node.id for node in ast.walk(read) if isinstance(node, ast.Name)}


def _is_needed(statement: ast.stmt, part: Cell, wanted: set[str], provided: set[str]) -> bool:
    match statement:
        case ast.ImportFrom(names=[ast.alias("*")]):
            return any(name.isidentifier() for name in wanted - provided)
        case ast.Expr(ast.Call(ast.Name(function))) if re.fullmatch(r"seed|set_\w+|setup\w*", function):
            return bool(wanted)
    defined, used = part.names()
    changed = (defined & _names_renewed(statement)) | (used & _names_changed(statement))
    written = set(FILE_NAME.findall(part.code) if WRITES_FILE.search(part.code) else ())
    return bool(wanted & ((defined - provided) | changed | written))


def _names_changed(statement: ast.stmt) -> set[str]:
    """Those whose value it changes in place, as `data["x"] = 1` and `np.random.seed(1)` do."""
    targets: list[ast.expr] = []
    for node in [] if isinstance(statement, ast.FunctionDef | ast.ClassDef) else ast.walk(statement):
        match node:
            case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                targets.append(node.value)
            case ast.Expr(ast.Call(ast.Attribute(owner, method), _, keywords)):
                if CHANGING_METHODS.fullmatch(method) or any(each.arg == "inplace" for each in keywords):
                    targets.append(owner)
    return {node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)}
