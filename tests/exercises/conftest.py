import json
import subprocess
import textwrap
from pathlib import Path

import pytest

import posteriori
from posteriori.exercises.compiler import compile_folder
from pycore.language import LANGUAGES

PACKAGE = Path(posteriori.__file__).parent


@pytest.fixture(scope="session")
def page_logic(tmp_path_factory):
    """Runs a batch of calls through the page's TypeScript, under Node."""
    bundle = tmp_path_factory.mktemp("logic") / "logic.cjs"
    esbuild = PACKAGE / "app" / "node_modules" / ".bin" / "esbuild"
    source = Path(__file__).with_name("page_logic.ts")
    subprocess.run([esbuild, source, "--bundle", "--platform=node", f"--outfile={bundle}"], check=True)

    def run(calls, exercises=None):
        request = json.dumps({"exercises": exercises, "calls": calls}, allow_nan=False)
        done = subprocess.run(["node", bundle], input=request, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture(scope="session")
def course_exercises():
    """The built-in course's data, by language and then by id."""
    compiled = compile_folder(PACKAGE / "course" / "exercises", LANGUAGES)
    return {language: {name: found.data[language] for name, found in compiled.items()} for language in LANGUAGES}


@pytest.fixture
def compile_source(tmp_path):
    """Compiles a file whose first line is the import, and gives its data by id in the first language."""

    def run(source, languages=("en",)):
        text = "from posteriori.exercises import *\n" + textwrap.dedent(source).lstrip("\n")
        (tmp_path / "mine.py").write_text(text, "utf-8")
        return {name: found.data[languages[0]] for name, found in compile_folder(tmp_path, languages).items()}

    return run
