import textwrap
from pathlib import Path

import pytest

import posteriori
from posteriori.exercises.compiler import compile_folder
from pycore.language import LANGUAGES
from tests.support.typescript import calling

PACKAGE = Path(posteriori.__file__).parent


@pytest.fixture(scope="session")
def page_logic(tmp_path_factory):
    """Runs a batch of calls through the page's TypeScript, under Node."""
    run = calling(Path(__file__).with_name("page_logic.ts"), tmp_path_factory.mktemp("logic"))
    return lambda calls, exercises=None: run({"exercises": exercises, "calls": calls})


@pytest.fixture(scope="session")
def built_in():
    return compile_folder(PACKAGE / "course" / "exercises", LANGUAGES)


@pytest.fixture(scope="session")
def course_exercises(built_in):
    """The built-in course's data, by language and then by id."""
    return {language: {name: found.data[language] for name, found in built_in.items()} for language in LANGUAGES}


@pytest.fixture
def compile_source(tmp_path):
    """Compiles a file whose first line is the import, and gives its data by id in the first language."""

    def run(source, languages=("en",)):
        text = "from posteriori.exercises import *\n" + textwrap.dedent(source).lstrip("\n")
        (tmp_path / "mine.py").write_text(text, "utf-8")
        return {name: found.data[languages[0]] for name, found in compile_folder(tmp_path, languages).items()}

    return run
