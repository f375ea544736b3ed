"""What `check` says of cells that fail."""

import pytest

from posteriori.builder.course.folder import load_course
from posteriori.builder.document.chunks import Cell
from posteriori.builder.render.cells.failures import Failure, causes
from tests.support.courses import write_flat_course

NO_MODULE = "ModuleNotFoundError: No module named '{}'".format
NO_NAME = "NameError: name '{}' is not defined".format
NO_FILE = "FileNotFoundError: [Errno 44] No such file or directory: '{}'".format


@pytest.mark.parametrize(
    ("failed", "expected"),
    [
        ([("a = 1\nb = a / 0", 2, "Zero"), ("c = b", 1, NO_NAME("b")), ("c", 1, NO_NAME("c"))], [("Zero", 2)]),
        (
            [("a = 1\nb = a / 0", 2, "Zero"), ("a.x", 1, "Attribute"), ("d", 1, NO_NAME("d"))],
            [("Zero", 0), ("Attribute", 0), (NO_NAME("d"), 0)],
        ),
        (
            [("from x import *", 1, NO_MODULE("x")), ("Pmf", 1, NO_NAME("Pmf")), ("import x", 1, NO_MODULE("x"))],
            [(NO_MODULE("x"), 2)],
        ),
        ([("download('https://a/utils.py')", 1, "HTTP"), ("import utils", 1, NO_MODULE("utils"))], [("HTTP", 1)]),
        ([("t = t.dropna(1)", 1, "Type"), ("t.mean()", 1, "Value"), ("1 / 0", 1, "Zero")], [("Type", 1), ("Zero", 0)]),
        (
            [("def f(:", 1, "SyntaxError"), ("f()", 1, NO_NAME("f")), ("f(", 1, "SyntaxError")],
            [("SyntaxError", 1), ("SyntaxError", 0)],
        ),
    ],
)
def test_a_failure_that_follows_from_another_is_only_counted(failed, expected):
    every = [Failure(Cell("", "", code), line, message) for code, line, message in failed]
    assert [(each.message, each.echoes) for each in causes(every)] == expected


@pytest.mark.parametrize(
    ("message", "advice"),
    [
        (NO_MODULE("pymc"), "`Model`"),
        (NO_MODULE("bambi"), "`Model`"),
        (NO_MODULE("arviz"), "`plot_chains()`"),
        (NO_MODULE("torch"), "cannot run in a browser"),
        (NO_MODULE("bs4"), 'Add "beautifulsoup4" to `packages`'),
        (NO_MODULE("empiricaldist"), '"empiricaldist==1.2.3"'),
        (NO_MODULE("pycore.diagnosis"), "`from pycore import ...`"),
        (NO_MODULE("utils"), 'Add "lessons/utils.py" to `data`'),
        (NO_FILE("../data/a.csv"), "as `a.csv`"),
        ("FileNotFoundError: a.csv not found.", "as `a.csv`"),
        (NO_FILE("b.csv"), "Put the file in `data/`"),
    ],
)
def test_code_that_worked_on_a_desktop_gets_its_remedy(tmp_path, message, advice):
    course = load_course(
        write_flat_course(tmp_path, dict.fromkeys(["lessons/a.md", "lessons/utils.py", "data/a.csv"], ""))
    )
    assert advice in Failure(Cell("", "", ""), 1, message).explained(course)
