"""Authoring errors, each with the file and line to mend."""

import inspect
import traceback
from dataclasses import dataclass
from pathlib import Path

from pycore.language import Catalogue

_PACKAGE = Path(__file__).parent
catalogue = Catalogue(_PACKAGE / "messages")


@dataclass(frozen=True)
class Place:
    path: Path
    line: int

    def __str__(self) -> str:
        here = Path.cwd()
        return f"{self.path.relative_to(here) if self.path.is_relative_to(here) else self.path}:{self.line}"


class ExerciseError(Exception):
    def __init__(self, place: Place, key: str, /, **values: object) -> None:
        self.place = place
        self.message = catalogue.say(f"authoring.{key}", **values)

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"

    def __reduce__(self) -> tuple[object, ...]:
        """It crosses from the compiler's process to the build's."""
        return Exception.__new__, (type(self),), vars(self)


def authors_place() -> Place:
    """The line, outside this package, that is running now."""
    frame = inspect.currentframe()
    # A dataclass's generated __init__ has a file name in angle brackets.
    while frame and frame.f_back and frame.f_code.co_filename.startswith((str(_PACKAGE), "<")):
        frame = frame.f_back
    assert frame
    return Place(Path(frame.f_code.co_filename), frame.f_lineno)


def raised(error: BaseException, fallback: Place) -> ExerciseError:
    """An exception from the author's own code, placed at the last line of their file that it passed through."""
    lines = [
        line for frame, line in traceback.walk_tb(error.__traceback__) if _is_in(frame.f_code.co_filename, fallback)
    ]
    if isinstance(error, SyntaxError) and error.lineno and _is_in(error.filename, fallback):
        lines.append(error.lineno)
    place = Place(fallback.path, lines[-1]) if lines else fallback
    return ExerciseError(place, "raised", error=f"{type(error).__name__}: {error}")


def _is_in(filename: str | None, place: Place) -> bool:
    return filename == str(place.path)
