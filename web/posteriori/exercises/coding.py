"""Code exercises: the calls to make, and the values that the right function and each slip would return."""

import ast
import copy
import inspect
import re
import statistics
from collections.abc import Callable, Sequence
from typing import Any

from posteriori.exercises.authoring import Code
from posteriori.exercises.errors import ExerciseError, raised
from posteriori.exercises.kind import Kind
from posteriori.exercises.ranges import Range, tidy, with_bounds
from posteriori.exercises.sources import standalone
from posteriori.exercises.text import Writer
from posteriori.exercises.variants import Data, Figures
from posteriori.kernel.grading.plain_values import plain

# Past this, floating point leaves whole numbers that were never counts.
_LARGEST_COUNT = 1e15
# How far, in standard deviations of the seeds' results, an honest answer may fall from their mean.
_HONEST_SDS = 5


class CodeKind(Kind):
    name = "code"

    def __init__(self, exercise: Code) -> None:
        self.exercise = exercise
        self.slips = exercise.slips
        self.inputs = [arguments if isinstance(arguments, tuple) else (arguments,) for arguments in exercise.inputs]
        if not self.inputs or exercise.vary:
            raise ExerciseError(exercise.place, "code_inputs")
        for arguments in self.inputs:
            try:
                ast.literal_eval(repr(arguments))
            except (ValueError, SyntaxError) as error:
                raise ExerciseError(exercise.place, "not_literal", value=repr(arguments)[:40]) from error
        has_seed = "seed" in inspect.signature(exercise.function).parameters
        if exercise.seeds and not (has_seed and exercise.tolerance and exercise.seeds > 1):
            raise ExerciseError(exercise.place, "no_seed")
        self.functions = {"en": exercise.function, "pt-BR": exercise.function_pt or exercise.function}
        self.first_name = exercise.formerly or exercise.function.__name__

    def texts(self, writer: Writer) -> Data:
        exercise = self.exercise
        function = self.functions[writer.language]
        imports, source = standalone(function, exercise.place)
        name = function.__name__
        empty = f"{imports}def {name}{inspect.signature(function)}:\n    ...\n"
        return {
            "function": name,
            "otherNames": sorted({self.first_name, *(each.__name__ for each in self.functions.values())} - {name}),
            "calls": self._calls(name),
            "seconds": exercise.seconds,
            "starter": writer.code(exercise.starter) + "\n" if exercise.starter else empty,
            "source": imports + source,
        }

    def marking(self, figures: Figures, own: bool) -> Data:
        exercise = self.exercise
        runs = [self._results(exercise.function, seed=seed + 1) for seed in range(exercise.seeds)]
        right = self._outcome(runs or [self._results(exercise.function)])
        if all(value is None for value in right["values"]):
            raise ExerciseError(exercise.place, "returns_nothing", name=exercise.function.__name__)
        if exercise.function_pt and not accepts(with_bounds(right["accept"]), self._results(exercise.function_pt)):
            raise ExerciseError(exercise.place, "code_functions_differ")
        outcomes = [right, *(self._outcome([self._results(slip.gives)]) for slip in self.slips if slip.gives)]
        for number, outcome in enumerate(outcomes):
            for earlier in range(number):
                if _alike(outcomes[earlier]["accept"], outcome["accept"]):
                    key = "code_slips_alike" if earlier else "code_slip_is_right"
                    raise ExerciseError(exercise.place, key, first=earlier, number=number)
        return {"right": right, "slips": outcomes[1:]}

    def fingerprinted(self, marking: Data) -> Data:
        exercise = self.exercise
        if not exercise.seeds:
            return marking
        # A sampler's draws differ between machines, even with one seed, so its source stands for its results.
        _, source = standalone(exercise.function, exercise.place)
        words = re.sub(rf"\b{exercise.function.__name__}\b", self.first_name, source).split()
        return {"tolerance": plain(exercise.tolerance), "source": "".join(words)}

    def meaning(self, data: Data) -> object:
        # By the first name, so that a new or a Portuguese one changes no stored answer.
        return [self._calls(self.first_name), data["seconds"]]

    def _calls(self, name: str) -> list[str]:
        return [f"{name}({', '.join(map(repr, arguments))})" for arguments in self.inputs]

    def _results(self, function: Callable[..., Any], **options: int) -> list[Any]:
        try:
            return [plain(function(*copy.deepcopy(arguments), **options)) for arguments in self.inputs]
        except Exception as error:
            raise raised(error, self.exercise.place) from error

    def _outcome(self, runs: list[list[Any]]) -> Data:
        """`runs` has the results of each seed."""
        tolerance = plain(self.exercise.tolerance)
        accept = [self._accept(results, tolerance) for results in zip(*runs, strict=True)]
        return {"values": runs[0], "accept": accept}

    def _accept(self, results: Sequence[Any], tolerance: Any) -> Any:
        """The shape that each seed's result has, with a range in place of each number."""
        value, place = results[0], self.exercise.place
        for other in results:
            if _shape(other) != _shape(value):
                raise ExerciseError(place, "seeds_disagree", value=repr(value)[:40], other=repr(other)[:40])
        is_shared = _shape(tolerance) is float
        if not is_shared and (_shape(tolerance) != _shape(value) or not isinstance(value, list | dict)):
            raise ExerciseError(place, "tolerance_shape", value=repr(value)[:40])

        def part(key: Any) -> Any:
            return self._accept([result[key] for result in results], tolerance if is_shared else tolerance[key])

        if isinstance(value, list):
            return [part(index) for index in range(len(value))]
        if isinstance(value, dict):
            return {"entries": {key: part(key) for key in value}}
        return {"range": self._range(results, tolerance)} if _shape(value) is float else value

    def _range(self, results: Sequence[float], tolerance: float) -> Range:
        value = statistics.mean(results)
        needed = _HONEST_SDS * statistics.stdev(results) if len(results) > 1 else 0
        if needed > tolerance:
            figures = {"value": f"{value:.3g}", "needed": f"{needed:.2g}", "tolerance": tolerance}
            raise ExerciseError(self.exercise.place, "seeds_scatter", **figures)
        is_count = not tolerance and float(value).is_integer() and abs(value) < _LARGEST_COUNT
        return Range(value, tolerance or 1e-6 * abs(tidy(value)), is_count)


def _shape(value: Any) -> object:
    """What two results must share to be compared part by part. Words and the like must simply be equal."""
    if isinstance(value, list):
        return range(len(value))
    if isinstance(value, dict):
        return value.keys()
    return float if isinstance(value, int | float) and not isinstance(value, bool) else value


def accepts(accept: Any, value: Any) -> bool:
    """Whether a returned value passes. The page's marking.ts decides the same, and a test holds the two together."""
    match accept, value:
        case {"range": [low, high]}, _:
            return _shape(value) is float and bool(low <= value <= high)
        case {"entries": entries}, dict():
            return entries.keys() == value.keys() and all(accepts(entries[key], value[key]) for key in value)
        case list(), list():
            return len(value) == len(accept) and all(map(accepts, accept, value))
    return value is accept if isinstance(accept, bool) else bool(value == accept)  # To the page, 1 is not True.


def _alike(one: Any, other: Any) -> bool:
    """Whether some returned value would be accepted as both."""
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_alike, one, other))
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        return all(_alike(one[key], other[key]) for key in one)
    if isinstance(one, Range) and isinstance(other, Range):
        return one.overlaps(other)
    return bool(one == other)
