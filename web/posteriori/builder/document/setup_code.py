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
from posteriori.kernel.session.magics import as_plain_python

CHANGING_METHODS = re.compile(
    r"append|extend|insert|remove|pop|clear|sort|reverse|add|update|fit|shuffle|normalize|seed|use|rc|chdir"
    r"|set|set_\w+|seterr|filterwarnings|simplefilter"
)
FILE_NAME = re.compile(r"""["']([^"'\s]+\.[a-zA-Z]\w{1,6})["']""")


def reduce_to_setup(cells: list[Cell], hidden: list[Cell], report: Report) -> None:
    """`cells` is all the lesson's code, in order. A hidden cell that nothing needs is left with no code."""
    wanted: set[str] = set()  # The names that the code below uses.
    files: set[str] = set()
    for at in reversed(range(len(cells))):
        cell = cells[at]
        if not any(cell is each for each in hidden):
            wanted |= _names_read(cell)
            files |= set(FILE_NAME.findall(cell.code))
            continue
        shown = [each for each in cells[:at] if each.is_run and not any(each is other for other in hidden)]
        provided = set(vars(builtins)).union(*(each.names()[0] for each in shown))
        kept: list[str] = []
        for statement in reversed(_statements(cell)):
            part = replace(cell, code=ast.unparse(statement))
            if _is_needed(statement, part, wanted, provided) or files & set(FILE_NAME.findall(part.code)):
                kept.insert(0, part.code)
                wanted |= _names_read(part)
        cell.code = "\n".join(kept)
        summary = textwrap.shorten("; ".join(kept), 100, placeholder=" …")
        report("note", cell.line, say("lesson.hidden_setup", code=summary) if kept else say("lesson.hidden_cell"))


def _statements(cell: Cell) -> list[ast.stmt]:
    try:
        return ast.parse(as_plain_python(cell.code)).body if cell.is_run else []
    except SyntaxError:
        return []


def _names_read(cell: Cell) -> set[str]:
    """Those that some statement reads before the cell has set them."""
    read: set[str] = set()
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
    if isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*":
        return bool(wanted - provided)
    defined, used = part.names()
    changed = (defined & _names_renewed(statement)) | (used & _names_changed(statement))
    return bool(wanted & ((defined - provided) | changed))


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
