"""The notebook commands that students paste in: `%pip install`, and `%matplotlib`, which has nothing to do here."""

import ast
import re

COMMAND = re.compile(r"(\s*)(?:[%!]?\s*(?:python3? -m )?pip3?\s+(\w.*)|%matplotlib\b.*)")


def translate(code: str) -> str:
    """`code` as Python, line for line. Only a line that Python rejects is touched, never one inside a string."""
    lines = code.split("\n")
    for number, line in enumerate(lines):
        if (found := COMMAND.fullmatch(line)) and _starts_statement(lines[:number], found[1]):
            call = f"await __import__('importlib').import_module('{__package__}.packages').pip({found[2]!r})"
            lines[number] = line if _parses(line.strip()) else found[1] + (call if found[2] else "pass")
    return "\n".join(lines)


def _starts_statement(above: list[str], indent: str) -> bool:
    start = "\n".join([*above, f"{indent}pass"])
    try:
        ast.parse(start)
    except SyntaxError as error:
        return "expected 'except' or 'finally'" in error.msg
    return True


def _parses(line: str) -> bool:
    try:
        ast.parse(line)
    except SyntaxError:
        return False
    return True
