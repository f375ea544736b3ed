"""Code exercises: the calls to make, and the values that the right function and each slip would return."""

import ast
import copy
import inspect
from collections.abc import Callable
from typing import Any

from posteriori.exercises.authoring import Code
from posteriori.exercises.errors import ExerciseError, raised
from posteriori.exercises.kind import Kind
from posteriori.exercises.ranges import Range, tidy
from posteriori.exercises.text import Writer
from posteriori.exercises.variants import Data, Figures
from posteriori.kernel.grading.plain_values import plain
from posteriori.text_files import decoded

# Past this, floating point leaves whole numbers that were never counts.
_LARGEST_COUNT = 1e15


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
        self.imports, self.source = _standalone(exercise)

    def texts(self, writer: Writer) -> Data:
        exercise = self.exercise
        name = exercise.function.__name__
        empty = f"{self.imports}def {name}{inspect.signature(exercise.function)}:\n    ...\n"
        return {
            "function": name,
            "calls": [f"{name}({', '.join(map(repr, arguments))})" for arguments in self.inputs],
            "seconds": exercise.seconds,
            "starter": writer.code(exercise.starter) + "\n" if exercise.starter else empty,
            "source": self.imports + self.source,
        }

    def marking(self, figures: Figures, own: bool) -> Data:
        outcomes = [self._outcome(self.exercise.function), *(self._outcome(slip.gives) for slip in self.slips)]
        for number, outcome in enumerate(outcomes):
            for earlier in range(number):
                if _alike(outcomes[earlier]["accept"], outcome["accept"]):
                    key = "code_slips_alike" if earlier else "code_slip_is_right"
                    raise ExerciseError(self.exercise.place, key, first=earlier, number=number)
        return {"right": outcomes[0], "slips": outcomes[1:]}

    def meaning(self, data: Data) -> object:
        return [data["calls"], data["seconds"]]

    def _outcome(self, function: Callable[..., Any]) -> Data:
        try:
            values = [plain(function(*copy.deepcopy(arguments))) for arguments in self.inputs]
        except Exception as error:
            raise raised(error, self.exercise.place) from error
        return {"values": values, "accept": self._accept(values)}

    def _accept(self, value: Any) -> Any:
        """The value's own shape, with a range in place of each number."""
        if isinstance(value, list):
            return [self._accept(item) for item in value]
        if isinstance(value, dict):
            return {"entries": {key: self._accept(item) for key, item in value.items()}}
        if isinstance(value, int | float) and not isinstance(value, bool):
            tolerance = self.exercise.tolerance
            is_count = not tolerance and float(value).is_integer() and abs(value) < _LARGEST_COUNT
            return {"range": Range(value, tolerance or 1e-6 * abs(tidy(value)), is_count)}
        return value


def _alike(one: Any, other: Any) -> bool:
    """Whether some returned value would be accepted as both."""
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_alike, one, other))
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        return all(_alike(one[key], other[key]) for key in one)
    if isinstance(one, Range) and isinstance(other, Range):
        return one.overlaps(other)
    return bool(one == other)


def _standalone(exercise: Code) -> tuple[str, str]:
    """The imports that the function needs, and its source after the helpers and constants that it uses."""
    text = decoded(exercise.place.path.read_bytes()) or ""
    module = ast.parse(text).body
    first_line = exercise.function.__code__.co_firstlineno
    name = exercise.function.__name__
    needed: list[ast.stmt] = [
        node for node in module if isinstance(node, ast.FunctionDef) and (node.name, node.lineno) == (name, first_line)
    ]
    if not needed:
        raise ExerciseError(exercise.place, "not_def")
    definitions = {bound: node for node in module if node.lineno < exercise.place.line for bound in _binds(node)}
    used = {name}
    for node in needed:
        for free in sorted(_reads(node) - used):
            used.add(free)
            if free in definitions and definitions[free] not in needed:
                needed.append(definitions[free])

    imports, rest = [], []
    for node in sorted(needed, key=lambda node: node.lineno):
        if isinstance(node, ast.Import | ast.ImportFrom):
            node.names = [alias for alias in node.names if _bound_by(alias) in used]
            imports.append(ast.unparse(node))
        else:
            rest.append(ast.get_source_segment(text, node) or "")
    return ("\n".join(imports) + "\n\n\n" if imports else ""), "\n\n\n".join(rest) + "\n"


def _bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _binds(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return [_bound_by(alias) for alias in node.names]
    if isinstance(node, ast.Assign):
        return [name.id for target in node.targets for name in ast.walk(target) if isinstance(name, ast.Name)]
    return [node.name] if isinstance(node, ast.FunctionDef) else []


def _reads(node: ast.stmt) -> set[str]:
    """The names that a statement takes from its module."""
    names = [name for name in ast.walk(node) if isinstance(name, ast.Name)]
    local = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    local |= {argument.arg for argument in ast.walk(node) if isinstance(argument, ast.arg)}
    return {name.id for name in names} - local
