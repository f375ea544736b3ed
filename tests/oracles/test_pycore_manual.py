"""Every Python example in pycore's pages runs, and gives the value that its comment shows."""

import ast
import re
from pathlib import Path

import pytest

import pycore

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["pycore", "numerics", "models", "naive-bayes", "reading-tables", "charts"])
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = "\n".join(re.findall(r"(?s)```python\n(.*?)```", (DOCS / f"{page}.md").read_text("utf-8")))
    assert code
    names = {}
    for statement in ast.parse(code).body:
        source, comment = ast.unparse(statement), code.split("\n")[statement.end_lineno - 1].partition("  # ")[2]
        if re.match(r"[\d('\[]", comment):
            assert eval(source, names) == ast.literal_eval(comment), source
        else:
            exec(source, names)


def test_the_manual_has_every_name():
    text = (DOCS / "pycore.md").read_text("utf-8")
    assert [name for name in pycore.__all__ if f"`{name}`" not in text] == []
