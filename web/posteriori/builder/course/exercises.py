"""A course's exercises, compiled. A file is compiled again only when it changes, or something that it read does."""

import contextlib
import functools
import os
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from posteriori.builder.course.folder import Course
from posteriori.builder.support.cache import cached_by_inputs, digest, digest_files, files_under
from posteriori.exercises import process
from posteriori.exercises.compiler import Compiled, exercise_files
from posteriori.exercises.errors import ExerciseError, Place
from posteriori.kernel.assistance.portable import named_files
from pycore.language import get_language


def compile_exercises(course: Course) -> tuple[list[Compiled], list[ExerciseError]]:
    """Those of the files that work, and the first error in each of the others."""
    exercises: list[Compiled] = []
    errors: list[ExerciseError] = []
    with contextlib.ExitStack() as on_exit:
        compiler = _Compiler(course, on_exit)
        for folder in course.exercise_folders():
            for path in exercise_files(folder.absolute()):
                try:
                    exercises += compiler.compiled(path)
                except ExerciseError as problem:
                    errors.append(problem)
    own = {each.id for each in exercises if not course.borrows(each.place.path)}
    return [each for each in exercises if not (each.id in own and _is_spare(each, course))], errors


def _is_spare(exercise: Compiled, course: Course) -> bool:
    """A built-in exercise whose lesson the course does not take. It gives way, since a release may add any id."""
    language = course.languages[0]
    lesson = course.sources.get(("lessons", exercise.data[language]["lesson"], language))
    return course.borrows(exercise.place.path) and not (lesson and course.borrows(lesson))


class _Compiler:
    """Exercises run in a process of their own, so that they open data and import helpers just as lessons do."""

    def __init__(self, course: Course, on_exit: contextlib.ExitStack) -> None:
        self._course, self._on_exit = course, on_exit

    def compiled(self, path: Path) -> list[Compiled]:
        source = path.read_bytes()
        named = named_files(source.decode(errors="replace"), [each.name for each in self._course.data])
        key = digest(self._code, str(path), source, *self._course.languages, *named, *map(self._version, named))
        return cached_by_inputs("exercises", key, lambda: self._compile(path), self._version)

    def _compile(self, path: Path) -> tuple[list[Compiled], set[str]]:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(pickle.dumps((path, self._course.languages)))
        self._process.stdin.flush()
        try:
            answer: tuple[list[Compiled], set[str]] | ExerciseError = pickle.load(self._process.stdout)
        except EOFError:
            del self._process
            raise ExerciseError(Place(path, 1), "ended_python") from None
        if isinstance(answer, ExerciseError):
            raise answer
        return answer

    def _version(self, name: str) -> str:
        path = self._data_folder / name
        if path.is_dir():
            return digest(*sorted(each.name for each in path.iterdir()))
        return digest(path.read_bytes()) if path.is_file() else ""

    @functools.cached_property
    def _code(self) -> str:
        sources = [path for folder in process.OUR_CODE for path in files_under(folder).values()]
        return digest(digest_files(sources), sys.version, np.__version__)

    @functools.cached_property
    def _data_folder(self) -> Path:
        folder = Path(self._on_exit.enter_context(tempfile.TemporaryDirectory()))
        for file in self._course.data:
            (folder / file.name).parent.mkdir(parents=True, exist_ok=True)
            (folder / file.name).write_bytes(file.content)
        return folder

    @functools.cached_property
    def _process(self) -> subprocess.Popen[bytes]:
        # With -P, a data file called statistics.py does not take the place of Python's.
        command = [sys.executable, "-P", "-m", process.__name__, get_language()]
        search_path = os.pathsep.join(str(Path(each).absolute()) for each in sys.path)
        started = subprocess.Popen(
            command,
            cwd=self._data_folder,
            env=os.environ | {"PYTHONPATH": search_path, "MPLBACKEND": "agg"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._on_exit.enter_context(started)
        self._on_exit.callback(started.kill)
        return started
