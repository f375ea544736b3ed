"""Names the pieces of Python that some code uses: its syntax, built-ins, methods and names from libraries."""

import ast
import builtins
import re
import sys

import numpy as np

LIBRARIES = {"numpy", "matplotlib", "pandas", "scipy", *sys.stdlib_module_names}
METHODS = {name for kind in (list, dict, set, str, np.ndarray, np.random.Generator) for name in dir(kind)}
FUNCTIONS = {name for name in dir(builtins) if name.islower() and not name.startswith("_")}

SYNTAX = {
    ast.FunctionDef: "def",
    ast.Return: "return",
    ast.For: "for",
    ast.While: "while",
    ast.If: "if",
    ast.IfExp: "conditional expression",
    ast.Lambda: "lambda",
    ast.Import: "import",
    ast.ImportFrom: "from",
    ast.List: "list literal",
    ast.Dict: "dictionary",
    ast.Set: "set literal",
    ast.ListComp: "comprehension",
    ast.GeneratorExp: "generator expression",
    ast.DictComp: "dictionary comprehension",
    ast.JoinedStr: "f-string",
    ast.Slice: "slice",
    ast.Starred: "star argument",
    ast.AugAssign: "+=",
    ast.keyword: "keyword argument",
    ast.Pow: "**",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.MatMult: "@",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.Invert: "~",
    ast.NotIn: "in",
    ast.IsNot: "is",
    **dict.fromkeys([ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE], "comparison"),
}
# School arithmetic, and nodes that only hold others. Any node in neither table is named after its class.
NO_LESSON_NEEDED = (
    *(ast.Module, ast.Expr, ast.Assign, ast.Call, ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.expr_context),
    *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.USub, ast.UAdd, ast.arg, ast.alias, ast.comprehension, ast.Pass),
)


def pieces_in(code):
    """Code that is not Python, such as a cell that the student must repair, has none."""
    try:
        tree = ast.parse(code)
    except SyntaxError:
        return set()
    nodes = list(ast.walk(tree))
    own = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    assigned = [node for node in nodes if isinstance(node, ast.Assign) and _is_test(node.value)]
    masks = {ast.unparse(target) for node in assigned for target in node.targets}
    inner = {node.value for node in nodes if isinstance(node, ast.Attribute)}
    indexes = {node.slice for node in nodes if isinstance(node, ast.Subscript)}

    found = set()
    for node in nodes:
        match node:
            case ast.Name(id=name):
                found |= {name} & (FUNCTIONS - own)
            case ast.Attribute(attr=name):
                if re.fullmatch(r"(np|plt|pd|math|re)(\.\w+)+", path := ast.unparse(node)):
                    found |= set() if node in inner else {path}
                elif name in METHODS and ast.unparse(node.value) != "Pmf":  # Not pycore's own `Pmf.uniform`.
                    found.add(f".{name}")
            case ast.Constant(value=bool()):
                found.add("True")
            case ast.Constant(value=value):
                found |= {"None"} if value is None else set()
            case ast.Tuple(ctx=ast.Store()):
                found.add("unpacking")
            case ast.Tuple():
                found.add("two-dimensional index" if node in indexes else "tuple literal")
            case ast.Subscript(slice=index):
                found.add("mask" if _is_test(index) or ast.unparse(index) in masks else "index")
            case ast.FormattedValue(format_spec=spec):
                found |= {"number format"} if spec else set()
            case ast.arguments():
                found |= {"default argument"} if node.defaults else set()
                found |= {"star argument"} if node.vararg or node.kwarg else set()
            case ast.keyword(arg=None):
                found.add("star argument")
            case ast.keyword(arg="axis"):
                found.add("axis")
            case ast.If(orelse=[_, *_]):
                found |= {"if", "else"}
            case ast.ImportFrom(module=module) if module.partition(".")[0] in LIBRARIES:
                found |= {"from", *(f"{module}.{alias.name}" for alias in node.names)}
            case _ if not isinstance(node, NO_LESSON_NEEDED):
                found.add(SYNTAX.get(type(node), type(node).__name__.lower()))
    return found


def _is_test(node):
    return isinstance(node, ast.Compare) or isinstance(getattr(node, "op", None), ast.BitAnd | ast.BitOr | ast.Invert)


def shows(span, piece):
    """Whether some `code` in a sentence is an example of the piece, or names it."""
    completed = [span, f"{span} pass", f"{span}: pass", f"x{span}", f"x {span} x", f"f({span})", f"f'{{x{span}}}'"]
    if any(piece in pieces_in(code) for code in completed):
        return True
    name = piece if piece.startswith("np.") else piece.rpartition(".")[2]
    return span == piece or bool(re.match(rf"{re.escape(name)}\b", span))
