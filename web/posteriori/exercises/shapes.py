"""Checks that each argument of an exercise is of the right sort, so that a mistake is named and never misread."""

import dataclasses
import re
from collections.abc import Iterable, Mapping
from typing import Any, get_args

import numpy as np

from posteriori.exercises.authoring import Exercise, FalseStep, Field, Option, Slip, Type
from posteriori.exercises.errors import ExerciseError, Place
from posteriori.exercises.text import Text

# By argument: what it, or each of its items, must be, and an example for the message.
LISTS: dict[str, tuple[Any, str]] = {
    "hints": (str | Text, '["...", "..."]'),
    "points": (str | Text, '["...", "..."]'),
    "steps": (str | Text | list, '["...", "..."]'),
    "slips": (Slip, "[slips.complement(lambda p: 1 - p)]"),
    "fields": (Field, '[Field("...", lambda p: p)]'),
    "options": (Option, '[Option("...", right=True), Option("...", "...")]'),
    "false_steps": (FalseStep, '[FalseStep("...", "...")]'),
}
SINGLES: dict[str, tuple[Any, str]] = {
    "lesson": (str, '"01-intro"'),
    "given": (Mapping, '{"p": 0.3}'),
    "vary": (Mapping, '{"p": steps(0.1, 0.5, 0.01)}'),
    "derived": (Mapping, '{"q": lambda p: 1 - p}'),
    "variants": (int, "30"),
    "digits": (int, "2"),
    "seconds": (int | float, "5"),
    "formerly": (str, '"old_name"'),
    "seeds": (int, "6"),
    "see": (str | Text, '"01-intro#heading"'),
    "standalone": (bool, "False"),
}


def put_in_shape(exercise: Exercise) -> None:
    """A lone item becomes a list of one, and numpy's numbers become Python's."""
    place = exercise.place
    if not isinstance(exercise.id, str) or not re.fullmatch(r"\w[\w.-]*", exercise.id):
        raise ExerciseError(place, "bad_id", id=repr(exercise.id))
    if exercise.type not in get_args(Type):
        raise ExerciseError(place, "not_one_of", value=exercise.type, known=", ".join(get_args(Type)))
    for name, value in list(vars(exercise).items()):
        if name in LISTS:
            setattr(exercise, name, _listed(name, value, place))
        elif name in SINGLES and not isinstance(value, SINGLES[name][0]):
            raise ExerciseError(place, "shape", name=name, example=SINGLES[name][1])
    if not all(map(_has_items, exercise.vary.values())):
        raise ExerciseError(place, "shape", name="vary", example=SINGLES["vary"][1])
    exercise.given = {name: _native(value) for name, value in exercise.given.items()}
    exercise.vary = {name: [_native(value) for value in pool] for name, pool in exercise.vary.items()}


def _listed(name: str, value: Any, place: Place) -> list[Any]:
    sort, example = LISTS[name]
    items = list(value) if _has_items(value) else [value]
    if not all(isinstance(item, sort) for item in items) or (sort is Slip and not all(it.gives for it in items)):
        raise ExerciseError(place, "shape", name=name, example=example)
    if sort is Field:
        return [dataclasses.replace(item, slips=_listed("slips", item.slips, place)) for item in items]
    return items


def _has_items(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _native(value: Any) -> Any:
    """A student's "Solve in Python" would otherwise start from `np.float64(0.30000000000000004)`."""
    if isinstance(value, np.floating):
        return float(f"{value:.12g}")
    return value.item() if isinstance(value, np.generic) else value
