"""Runs the same on CPython and as a cell: gives each snippet's value as plain data, with its integer types."""

import ast
import json

PRELUDE = """
import io, math
import numpy as np, pandas as pd
from scipy import special, stats
x = np.array([3, 1, 2, 3])
mask = x > 1
B = 100_000
df = pd.DataFrame({"g": ["a", "b", "a", "b"], "n": [1, 2, 3, 4]})
"""


def plain(value):
    if isinstance(value, tuple | list):
        return [plain(it) for it in value]
    if hasattr(value, "columns"):
        return [plain(column) for _, column in value.items()]
    if hasattr(value, "dtype"):
        return [str(value.dtype) if value.dtype.kind in "iub" else "", plain(value.tolist())]
    return f"{value:.8g}" if isinstance(value, float) else value


def outcome(snippet):
    scope = {"__name__": "__main__"}
    *statements, last = ast.parse(PRELUDE + snippet).body
    try:
        exec(compile(ast.Module(statements, []), "<snippet>", "exec"), scope)
        return plain(eval(compile(ast.Expression(last.value), "<snippet>", "eval"), scope))
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def report(snippet):
    return json.dumps(outcome(snippet))
