"""A model with its data: each function is called on stand-ins, which leaves a record of the whole model."""

from __future__ import annotations

import itertools
import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pycore.base.checks import Floats, quote
from pycore.distributions.distribution import Distribution, Per
from pycore.distributions.family import LARGEST_SHAPE
from pycore.models import algebra, limits, say, slips
from pycore.models.data import Column, Columns, Memory, read_column
from pycore.models.definitions import Definition
from pycore.models.graph import Node, Shape, Value, shape_of
from pycore.models.laws import Law
from pycore.models.program import Program
from pycore.models.recording import Labels, Recorded, value_of


@dataclass(eq=False)
class Variable:
    """A formula has no `law`. The `value` of an unknown is an input of the record, and of an observed one, its data."""

    name: str
    upstream: set[str]  # The variables and columns that it depends on, however indirectly.
    memory: Memory
    law: Any = None
    value: Value = None
    labels: Labels = field(default=())

    @property
    def shape(self) -> Shape:
        return shape_of(self.value)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def is_unknown(self) -> bool:
        return self.law is not None and isinstance(self.value, Node)

    @property
    def is_observed(self) -> bool:
        return self.law is not None and not isinstance(self.value, Node)

    def element_names(self) -> list[str]:
        """Such as `sigma`, or `a[T1]`, `a[T2]` and so on."""
        places = itertools.product(*(self.labels or map(range, self.shape)))
        return [f"{self.name}[{', '.join(map(str, place))}]" if place else self.name for place in places]


class Trace:
    """With a `fitted` trace, this is the same model at new data: it shares the parameters, and their labels.

    A `doubtful` variable is observed only if it is plainly an outcome: it has unknown parents and its column's shape.
    """

    def __init__(
        self,
        definitions: Mapping[str, Definition],
        columns: Columns,
        fitted: Trace | None = None,
        doubtful: Collection[str] = (),
    ) -> None:
        self.definitions, self.columns, self._doubtful = definitions, columns, doubtful
        self.variables: dict[str, Variable] = {}
        self.lacking: dict[str, str] = {}  # For each variable left out, a column that it needs.
        for name, definition in definitions.items():
            earlier = fitted.variables[name] if fitted else None
            known = self.variables.keys() | columns.keys()
            lacking = [need for need in definition.needs if need not in known and need not in definition.optional]
            if earlier and earlier.is_unknown and (earlier.labels or not self._has_new_rows(earlier)):
                self.variables[name] = earlier
            elif lacking:
                self.lacking[name] = self.lacking.get(lacking[0], lacking[0])
            else:
                self._add(name, definition, Memory(earlier.memory if earlier else None))

    def _has_new_rows(self, variable: Variable) -> bool:
        return bool(variable.shape) and any(self.columns[name].ndim for name in variable.upstream & self.columns.keys())

    @property
    def outcomes(self) -> list[Variable]:
        return [each for each in self.variables.values() if each.is_observed]

    @property
    def parameters(self) -> list[Variable]:
        """The unknowns that the data can say something about."""
        informed = set().union(*(outcome.upstream for outcome in self.outcomes))
        return [each for each in self.variables.values() if each.is_unknown and each.name in informed]

    @property
    def random_variables(self) -> list[Variable]:
        """Those whose densities multiply to the posterior's."""
        return self.parameters + self.outcomes

    def evaluate(self, outputs: Sequence[Value], values: Mapping[str, Floats]) -> list[Floats]:
        """Calculate parts of the record from draws of the unknowns."""
        unknowns = [each for each in self.variables.values() if each.is_unknown and each.name in values]
        arrays = (values[each.name].astype(float, copy=False) for each in unknowns)
        return Program([each.value for each in unknowns], outputs)(*arrays)

    def given(self, variable: Variable, values: Mapping[str, Floats]) -> Any:
        """A variable's distribution at each draw of the unknowns that it depends on."""
        arguments = variable.law.arguments
        with naming(variable.name):
            drawn = self.evaluate([algebra.broadcast(each, variable.shape) for each in arguments.values()], values)
            for argument, each in zip(arguments, drawn, strict=True):
                if not np.all(np.abs(each) < (LARGEST_SHAPE if variable.law.is_discrete else np.inf)):
                    raise ValueError(say("ranges.overflow", argument=argument, value=quote(np.abs(each).max())))
            return variable.law.distribution.with_parameters(**dict(zip(arguments, drawn, strict=True)))

    def draw(self, variable: Variable, values: Mapping[str, Floats], draws: int, random: np.random.Generator) -> Any:
        """A value of the variable for each draw of the unknowns that it depends on."""
        limits.check("values", draws * variable.size, limits.VALUES, variable.name)
        law = variable.law
        if law.is_fixed and not law.shape:
            return law.distribution.sample(draws * variable.size, random).reshape(draws, *variable.shape)
        distribution = self.given(variable, {} if law.is_fixed else values)
        return distribution.sample(draws if law.is_fixed else 1, random).reshape(draws, *variable.shape)

    def _add(self, name: str, definition: Definition, memory: Memory) -> None:
        needs = [need for need in definition.needs if need in self.variables or need in self.columns]
        upstream = set(needs).union(*(self.variables[need].upstream for need in needs if need in self.variables))
        variable = self.variables[name] = Variable(name, upstream, memory)
        with self._blaming(variable):
            result = definition({need: self._argument(need, memory) for need in needs})
            replay = Memory(memory)
            slips.refuse_random_numbers(result, definition({need: self._argument(need, replay) for need in needs}))
            if isinstance(result, Distribution | Per):
                self._make_random(variable, result)
            elif isinstance(result, Recorded) or (np.asarray(result).dtype == object and not slips.holds_text(result)):
                variable.value, variable.labels = value_of(result), getattr(result, "labels", ())
            else:
                variable.value = np.asarray(result)
        if name in self.columns:
            self._observe(variable)

    def _argument(self, name: str, memory: Memory) -> Any:
        value = self.columns[name] if name in self.columns else self.variables[name].value
        if isinstance(value, Node):
            return Recorded(value, self.variables[name].labels)
        return Column.of(value, memory) if value.ndim or memory.summaries else value.item()

    def _make_random(self, variable: Variable, result: Distribution | Per) -> None:
        law = Law(result.distribution if isinstance(result, Per) else result)
        shape = law.shape
        if isinstance(result, Per):
            groups = list(map(_label_column, result.labels))
            # Labels keep the order in which they first appear, which is the rows' own if each row has its label.
            variable.labels = tuple(list(dict.fromkeys(group)) for group in groups)
            shape = tuple(map(len, variable.labels))
            limits.check("parameters", math.prod(shape), limits.PARAMETERS)
            if len(groups) == 1 and law.shape == (len(groups[0]),) != shape:
                law = self._for_each_group(variable, law, groups[0])
            if np.broadcast_shapes(law.shape, shape) != shape:
                raise ValueError(say("formula.per_shape", shape=law.shape, labels=shape))
        variable.law, variable.value = law, Node(shape)

    def _for_each_group(self, variable: Variable, law: Law, group: list[Any]) -> Law:
        """A group's predictor is written on each of the group's rows. Keep the first."""
        firsts: dict[Any, int] = {}
        rows = [firsts.setdefault(label, row) for row, label in enumerate(group)]
        for name in sorted(variable.upstream & self.columns.keys()):
            column = self.columns[name]
            if column.shape[:1] == (len(group),) and np.any(column != column[rows]):
                raise ValueError(say("formula.varies_in_group", column=name))
        kept = np.array(list(firsts.values()))
        return law.changed(lambda value: algebra.some_elements(value, kept) if shape_of(value) else value)

    def _observe(self, variable: Variable) -> None:
        name, data = variable.name, self.columns[variable.name]
        is_plain = variable.law and not (variable.law.is_fixed or variable.labels) and variable.shape == data.shape
        if name in self._doubtful and not is_plain:
            others = [each for each in self.definitions if each in self.columns and each != name]
            raise ValueError(say("model.shared_name", name=name, without=others, including=[name, *others]))
        if variable.law is None:
            raise ValueError(say("model.formula_in_data", name=name))
        slips.refuse_text(name, data)
        is_short = any(self.columns[each].shape == (1,) for each in variable.upstream & self.columns.keys())
        if variable.shape not in ((), data.shape, data.shape[1:]) or (is_short and data.size > 1):
            cause = slips.about_shapes(self.columns_of(variable))
            raise ValueError(cause or say("data.other_shape", name=name, shape=data.shape, wanted=variable.shape))
        variable.value = value_of(data)
        variable.law.check_data(name, data)

    def columns_of(self, variable: Variable) -> Columns:
        return {name: each for name, each in self.columns.items() if name in {variable.name, *variable.upstream}}

    @contextmanager
    def _blaming(self, variable: Variable) -> Iterator[None]:
        with naming(variable.name), np.errstate(all="ignore"):
            try:
                yield
            except (ValueError, TypeError) as error:
                raise slips.reworded(error, self.columns_of(variable)).with_traceback(error.__traceback__) from None


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put a variable's name in front of an error's message, and keep the line that it came from."""
    try:
        yield
    except (TypeError, ValueError, IndexError, AttributeError) as error:
        kind = next(each for each in (TypeError, ValueError, IndexError, AttributeError) if isinstance(error, each))
        named = kind(say("model.in_variable", name=name, problem=error))
        raise named.with_traceback(error.__traceback__) from None


def _label_column(given: Any) -> list[Any]:
    if isinstance(given, Recorded | str) or not hasattr(given, "__len__"):
        raise TypeError(say("formula.not_labels", value="…" if isinstance(given, Recorded) else quote(given)))
    labels: list[Any] = read_column("per", given).ravel().tolist()
    return labels
