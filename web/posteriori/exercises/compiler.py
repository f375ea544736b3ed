"""Turns a course's exercises/*.py into plain data. app/src/model/exercise/data.ts gives the data's shape."""

import ctypes
import functools
import hashlib
import json
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from posteriori.exercises.advice import advice
from posteriori.exercises.authoring import Choice, Code, Exercise, Number, Proof, Written, collecting
from posteriori.exercises.coding import CodeKind
from posteriori.exercises.errors import ExerciseError, Place, catalogue, raised
from posteriori.exercises.kind import Kind
from posteriori.exercises.number import NumberKind
from posteriori.exercises.ranges import tidied, with_bounds
from posteriori.exercises.reasoning import ChoiceKind, ProofKind, WrittenKind
from posteriori.exercises.shapes import put_in_shape
from posteriori.exercises.slips import shared_key
from posteriori.exercises.text import Text, Writer, refuse_escaped_commands
from posteriori.exercises.variants import Data, Figures, make_variants
from posteriori.text_files import decoded

FORMAT_VERSION = 2
SECONDS_PER_FILE = 60.0


class TookTooLong(Exception):
    def __str__(self) -> str:
        return catalogue.say("authoring.too_long", seconds=f"{SECONDS_PER_FILE:g}")


@dataclass(frozen=True)
class Compiled:
    id: str
    place: Place
    # By language, for lessons and for links of version 1. Texts are Markdown with slots: see text.py.
    data: dict[str, Data]
    # The same with figures that practice never shows, for new assignments.
    assigned: dict[str, Data]

    @functools.cached_property
    def version(self) -> str:
        """Unlike its fingerprint, this changes with any word of it."""
        return hashlib.sha256(json.dumps([self.data, self.assigned]).encode()).hexdigest()


def compile_folder(folder: Path, languages: Sequence[str]) -> dict[str, Compiled]:
    """Every exercise in a folder, by id. A course need not have the folder."""
    return by_id([exercise for path in exercise_files(folder) for exercise in compile_file(path, languages)])


def exercise_files(folder: Path) -> list[Path]:
    """Without the hidden companions, such as `._spam.py`, that macOS leaves on a memory stick or in a zip."""
    return sorted(folder.glob("[!.]*.py"))


def by_id(exercises: Sequence[Compiled]) -> dict[str, Compiled]:
    found: dict[str, Compiled] = {}
    for exercise in exercises:
        if (first := found.setdefault(exercise.id, exercise)) is not exercise:
            raise ExerciseError(exercise.place, "repeated_id", id=exercise.id, first=first.place)
    return found


def compile_file(path: Path, languages: Sequence[str]) -> list[Compiled]:
    place = Place(path, 1)
    if (source := decoded(path.read_bytes())) is None:
        raise ExerciseError(place, "not_text_file")
    # Raised inside the author's endless loop, so the error has its line. Unlike a signal, it works in any thread.
    interruption = (ctypes.c_ulong(threading.get_ident()), ctypes.py_object(TookTooLong))
    timer = threading.Timer(SECONDS_PER_FILE, ctypes.pythonapi.PyThreadState_SetAsyncExc, interruption)
    timer.start()
    try:
        refuse_escaped_commands(source, path)
        with collecting() as exercises:
            exec(compile(source, path, "exec"), {"__name__": path.stem, "__file__": str(path)})
        compiled = []
        for exercise in exercises:
            place = exercise.place
            compiled.append(_compile(exercise, languages))
    except ExerciseError:
        raise
    except (Exception, SystemExit) as error:
        problem = raised(error, place)
        line = "".join(source.split("\n")[problem.place.line - 1 : problem.place.line])
        problem.message = f"{problem.message}\n  {advice(error, line)}".rstrip()
        raise problem from error
    finally:
        timer.cancel()
    return compiled


def _compile(exercise: Exercise, languages: Sequence[str]) -> Compiled:
    put_in_shape(exercise)
    kind = _kind_of(exercise)
    writers = [Writer(language, languages, exercise.place) for language in languages]
    texts = {writer: _texts(exercise, kind, writer) for writer in writers}
    own, *others = make_variants(exercise, kind.marking)
    # Where `vary` allows fewer than twice the variants asked for, practice gives up some of its own.
    practised = len(others) // 2
    data = _edition(exercise, kind, texts, [own, *others[: exercise.variants]], practised)
    assigned = _edition(exercise, kind, texts, [own, *others[practised:]], 0) if others else data
    return Compiled(exercise.id, exercise.place, data, assigned)


def _edition(
    exercise: Exercise, kind: Kind, texts: dict[Writer, Data], variants: list[tuple[Figures, Data]], practised: int
) -> dict[str, Data]:
    """The exercise with these variants, by language."""
    first = next(iter(texts)).language
    marked = [[_givens(exercise, figures, first), tidied(kind.fingerprinted(marking))] for figures, marking in variants]
    described = json.dumps([kind.name, marked, [kind.meaning(each) for each in texts.values()]], sort_keys=True)
    fingerprint = hashlib.sha256(described.encode()).hexdigest()[:12]

    def variant(writer: Writer, figures: Figures, marking: Data) -> Data:
        values = writer.values(figures, kind.answers(marking))
        return {"values": values, "givens": _givens(exercise, figures, writer.language), **with_bounds(marking)}

    shared = {"fingerprint": fingerprint, "practised": practised}
    return {
        writer.language: data | shared | {"variants": [variant(writer, *each) for each in variants]}
        for writer, data in texts.items()
    }


def _kind_of(exercise: Exercise) -> Kind:
    match exercise:
        case Number():
            return NumberKind(exercise)
        case Choice():
            return ChoiceKind(exercise)
        case Code():
            return CodeKind(exercise)
        case Proof():
            return ProofKind(exercise)
    assert isinstance(exercise, Written)
    return WrittenKind(exercise)


def _texts(exercise: Exercise, kind: Kind, writer: Writer) -> Data:
    slips = [
        {
            "key": shared_key(slip) or f"{exercise.id}#{number}",
            "name": writer.markdown(slip.name or slip.feedback),
            "isNamed": slip.name is not None,
            "feedback": writer.markdown(slip.feedback),
            "see": writer.code(slip.see),
        }
        for number, slip in enumerate(kind.slips, 1)
    ]
    return {
        "version": FORMAT_VERSION,
        "id": exercise.id,
        "kind": kind.name,
        "lesson": exercise.lesson,
        "type": exercise.type,
        "see": writer.code(exercise.see),
        "standalone": exercise.standalone,
        "title": writer.markdown(exercise.title),
        "prompt": writer.markdown(exercise.prompt),
        "hints": [writer.markdown(hint) for hint in exercise.hints],
        "solution": writer.solution(exercise.solution),
        "slips": slips,
        **kind.texts(writer),
    }


def _givens(exercise: Exercise, figures: Figures, language: str) -> str:
    """The givens as Python, for "Solve in Python"."""
    values = {name: figures[name] for name in exercise.given}
    return "".join(
        f"{name} = {value.spoken_in(language) if isinstance(value, Text) else value!r}\n"
        for name, value in values.items()
    )
