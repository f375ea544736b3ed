"""Notebooks and scripts, run by the Python that runs the tests."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from posteriori.builder.course.folder import BUILT_IN, load_course
from posteriori.builder.document.parsing import read_document
from posteriori.builder.targets.notebooks import notebook
from posteriori.kernel.assistance.portable import script
from pycore.language import set_language

RUN_NOTEBOOKS = """
import contextlib, json, os, pathlib, sys
for path in map(pathlib.Path, sys.argv[1:]):
    os.chdir(path.parent)
    scope, before = {"__name__": "__main__", "display": print}, set(sys.modules)
    for cell in json.loads(path.read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            with contextlib.suppress(*[Exception] * len(cell["metadata"].get("tags", []))):
                exec(compile(cell["source"], f"{path} {cell['metadata']}", "exec"), scope)
    for name in set(sys.modules) - before:  # Each notebook must bring its own modules.
        if (getattr(sys.modules[name], "__file__", None) or "").startswith(os.getcwd()):
            del sys.modules[name]
    sys.path_importer_cache.clear()
    print("ran", path.name)
"""


def test_every_lesson_runs_as_a_notebook_in_an_empty_folder(tmp_path):
    course, paths = load_course(BUILT_IN), []
    for language in course.languages:
        for slug in course.lessons:
            document = read_document(course.source("lessons", slug, language))
            made = notebook(document, document.blocks, language, course.data)
            paths.append(tmp_path / language / slug / f"{slug}.ipynb")
            paths[-1].parent.mkdir(parents=True)
            paths[-1].write_text(json.dumps(made))
    command, environment = [sys.executable, "-c", RUN_NOTEBOOKS, *paths], os.environ | {"MPLBACKEND": "Agg"}
    ran = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr[-2000:]
    assert ran.stdout.count(".ipynb\n") == len(paths)


@pytest.mark.parametrize(
    ("code", "printed"),
    [
        ("é = 'ç'; (é +\n 'a')  # last", "ça\n"),
        ("6 * 7;", ""),
        ("def f(): print(1)\nf()", "1\n"),
        ("from __future__ import annotations\ndisplay(3)", "3\n"),
        ("import asyncio\nasync def f(x): return await asyncio.sleep(0, x + 1)\nawait f(await(f(1)))", "3\n"),
        ("%pip install a\nimport micropip\nif True:\n    await micropip.install(['b', 'c'])\n5", "5\n"),
        ("from pycore import Table\nTable({'p': [0.5]})", "  p\n0,5\n"),
    ],
)
def test_a_script_shows_what_the_page_shows(code, printed, capsys):
    try:
        with ThreadPoolExecutor() as pool:  # Playwright may be running an event loop in this thread.
            pool.submit(exec, script(code, "pt-BR"), {}).result()
    finally:
        set_language("en")
    assert capsys.readouterr().out == printed
