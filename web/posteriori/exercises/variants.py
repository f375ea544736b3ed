"""An exercise's figures: its own, and the seeded variants behind "new numbers" and assignments."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

import numpy as np

from posteriori.exercises.authoring import Exercise, Formula
from posteriori.exercises.errors import ExerciseError, Place, catalogue, raised

Figures = dict[str, Any]
Data = dict[str, Any]
Item = TypeVar("Item")

_MOST_DRAWS = 20_000


class Unfit(Exception):
    """These figures would make a poor exercise."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(catalogue.say(f"authoring.{key}", **values))


def apply(formula: Formula | float | None, figures: Mapping[str, Any], place: Place) -> Any:
    """Calls a formula with the figures that its parameters name. A constant stands for itself."""
    if not callable(formula):
        return formula
    names = _needs(formula)
    if unknown := [name for name in names if name not in figures]:
        raise ExerciseError(_place_of(formula, place), "unknown_figure", name=unknown[0], known=", ".join(figures))
    for name, default in _defaults(formula).items():
        if name in figures and not np.array_equal(np.array(figures[name], object), np.array(default, object)):
            raise ExerciseError(_place_of(formula, place), "default_hides", name=name)
    try:
        return formula(*(figures[name] for name in names))
    except (ExerciseError, ZeroDivisionError):
        raise
    except Exception as error:
        raise raised(error, place) from error


def _needs(formula: Formula) -> tuple[str, ...]:
    """Its parameters, but for those with a default, which is how a lambda made in a loop keeps its own value."""
    return formula.__code__.co_varnames[: formula.__code__.co_argcount - len(formula.__defaults__ or ())]


def _defaults(formula: Formula) -> dict[str, Any]:
    names = formula.__code__.co_varnames[len(_needs(formula)) :]
    return dict(zip(names, formula.__defaults__ or (), strict=False)) | (formula.__kwdefaults__ or {})


def _place_of(formula: Formula, exercise: Place) -> Place:
    code = formula.__code__
    return Place(exercise.path, code.co_firstlineno) if code.co_filename == str(exercise.path) else exercise


def shuffled(items: list[Item], seed: str) -> list[Item]:
    # Python promises the same random() in every version, which it does not for shuffle() or choice().
    generator = random.Random(seed)
    return sorted(items, key=lambda _: generator.random())


def make_variants(exercise: Exercise, mark: Callable[[Figures, bool], Data]) -> list[tuple[Figures, Data]]:
    """Figures and their marking, the exercise's own first. `mark` is told which those are, and may raise Unfit.

    After the `variants` that the author asked for come up to as many again, for assignments.
    """
    try:
        figures = _derive(exercise, exercise.given)
        variants = [(figures, mark(figures, True))]
    except ZeroDivisionError as error:
        raise raised(error, exercise.place) from error
    except Unfit as reason:
        raise ExerciseError(exercise.place, "own_figures", reason=reason) from reason
    if not exercise.vary:
        return variants

    refusals: Counter[str] = Counter()
    for given in _draws(exercise):
        try:
            figures = _derive(exercise, given, must_fit=True)
            variants.append((figures, mark(figures, False)))
        except (Unfit, ZeroDivisionError) as reason:
            refusals[str(reason)] += 1
        except ExerciseError:
            # The author answers only for the variants asked for.
            if len(variants) <= exercise.variants:
                raise
        if len(variants) > 2 * exercise.variants:
            break
    if len(variants) > exercise.variants:
        return variants
    reasons = "".join(f"\n  {count} × {reason}" for reason, count in refusals.most_common(3))
    raise ExerciseError(exercise.place, "few_variants", found=len(variants) - 1, wanted=exercise.variants, why=reasons)


def _derive(exercise: Exercise, given: Mapping[str, Any], must_fit: bool = False) -> Figures:
    figures = dict(given)
    pending = exercise.where if must_fit else None
    for name, formula in exercise.derived.items():
        # `where` is asked as early as it can be, since it may be guarding a later formula.
        if pending and set(_needs(pending)) <= set(figures):
            _require(pending, figures, exercise.place)
            pending = None
        figures[name] = apply(formula, figures, exercise.place)
    if pending:
        _require(pending, figures, exercise.place)
    return figures


def _require(condition: Formula, figures: Figures, place: Place) -> None:
    if not apply(condition, figures, place):
        raise Unfit("refused_by_where")


def _draws(exercise: Exercise) -> Iterator[Figures]:
    """Different sets of givens in a seeded order, never the exercise's own."""
    pools = {name: list(pool) for name, pool in exercise.vary.items()}
    for name, pool in pools.items():
        if name not in exercise.given or not pool:
            raise ExerciseError(exercise.place, "bad_vary", name=name)
    generator = random.Random(exercise.id)
    combinations = math.prod(len(pool) for pool in pools.values())
    seen = {repr([exercise.given[name] for name in pools])}
    for _ in range(min(_MOST_DRAWS, 20 * combinations)):
        drawn = {name: pool[int(generator.random() * len(pool))] for name, pool in pools.items()}
        given = {**exercise.given, **drawn}
        if (key := repr(list(drawn.values()))) not in seen and given != exercise.given:
            seen.add(key)
            yield given
