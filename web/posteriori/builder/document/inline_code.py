"""Quarto's `{python} expression` inside a sentence. The build runs it after the cells above, and writes its value."""

import re

from markdown_it.token import Token

from posteriori.builder.document.chunks import Cell
from pycore.base.display import Output

EXPRESSION = re.compile(r"\{python\} +(\S.*)")


def expressions_in(tokens: list[Token]) -> list[tuple[Token, Cell]]:
    """Each with a cell that prints it."""
    found: list[tuple[Token, Cell]] = []
    line = 0
    for token in tokens:
        line = token.map[0] if token.map else line
        for child in token.children or []:
            if child.type == "code_inline" and (expression := EXPRESSION.fullmatch(child.content)):
                found.append((child, Cell(expression[1], f"inline-{len(found)}", f"print({expression[1]})", line)))
            line += child.type in ("softbreak", "hardbreak")
    return found


def write_value(token: Token, outputs: list[Output], cells_above: int) -> None:
    token.type, token.meta = "text", {"cells_above": cells_above}
    token.content = "".join(each["text"] for each in outputs if each.get("stream") == "stdout").strip()
