"""A process that compiles exercise files in the folder of the course's data. builder/course/exercises.py starts it.

Each request is a file and the course's languages. Each answer is an error, or its exercises and the files it read.
"""

import os
import pickle
import sys
from pathlib import Path
from typing import Any

import pycore
from posteriori.exercises.compiler import compile_file
from posteriori.exercises.errors import ExerciseError
from posteriori.kernel import grading

# The key of the build's cache stands for these.
OUR_CODE = tuple(Path(each).parent for each in (__file__, grading.__file__, pycore.__file__))
INSTALLED = tuple(
    f"{folder}{os.sep}"
    for folder in (*OUR_CODE, Path(os.__file__).parent, *filter(lambda it: "-packages" in it, sys.path))
)

_read: set[str] = set()


def _note_reading(event: str, details: tuple[Any, ...]) -> None:
    is_listing = event in ("os.listdir", "os.scandir") and "importlib" not in sys._getframe(1).f_code.co_filename
    if (is_listing or event in ("open", "sqlite3.connect")) and not isinstance(details[0], int):
        _read.add(os.fsdecode(details[0] or "."))


def _answer(path: Path, languages: list[str], data: Path) -> object:
    _read.clear()
    os.chdir(data)
    before = set(sys.modules)
    exercises = compile_file(path, languages)
    for name in sys.modules.keys() - before:
        file = getattr(sys.modules[name], "__file__", None)
        if file and not file.startswith(INSTALLED):
            _read.add(file)
            del sys.modules[name]  # The next file that imports it must be seen to read it.
    return exercises, {name.removeprefix(f"{data}{os.sep}") for name in _read if not name.startswith(INSTALLED)}


def main(language: str) -> None:
    pycore.set_language(language)
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # An author's print() and input() must keep off those two.
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    data = Path.cwd()
    sys.path.append(str(data))
    sys.dont_write_bytecode = True
    sys.addaudithook(_note_reading)
    while requests.peek():
        path, languages = pickle.load(requests)
        try:
            answer = _answer(path, languages, data)
        except ExerciseError as problem:
            answer = problem
        answers.write(pickle.dumps(answer))
        answers.flush()


if __name__ == "__main__":
    main(sys.argv[1])
