"""Parses code that may not be valid Python, and reports nothing: running it is what shows its faults."""

import ast
import warnings


def parsed(code: str) -> list[ast.stmt]:
    """No statement at all if any part of it is not Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code).body
    except (SyntaxError, ValueError):
        return []
