"""The log posterior as a landscape with no edges, which a climber, a grid or a sampler can explore.

A bounded parameter is stretched over the whole line: a scale by its logarithm, a probability by its logit.

A group's effect is measured in standard scores. Its prior and its own data each pull it towards a value; given the
other parameters, it is near their precision-weighted average. With little data this is the "non-centred" form, and
with much data the centred one. Any figures for the data's pull give the same posterior; good ones remove its funnel.
"""

from __future__ import annotations

from functools import cached_property, reduce
from typing import Any

import numpy as np

from pycore.base.checks import Floats
from pycore.models import algebra, graph
from pycore.models.derivatives import gradient
from pycore.models.graph import Node, Value
from pycore.models.laws import Law
from pycore.models.program import Program
from pycore.models.recording import Recorded, value_of
from pycore.models.trace import Trace, Variable
from pycore.numerics.special import logistic

NUDGE = 1e-4


class Effect:
    """A parameter whose prior depends on others, with the precision of its data and the pull of that data.

    In a model that is written non-centred, as `tau * z[group]`, the data sees the parameter times a `factor`.
    """

    def __init__(self, variable: Variable, score: Node, location: Any, scale: Any, factor: Any) -> None:
        self.name, self.factor = variable.name, factor
        self.inputs = Node(score.shape), Node(score.shape)
        self.precision, self.pull = np.zeros((2, 1, variable.size))
        precision, pull = (Recorded(algebra.reshape(each, variable.shape)) for each in self.inputs)
        prior_precision = 1 / scale**2
        self.sd = 1 / np.sqrt(prior_precision + factor**2 * precision)
        mean = (prior_precision * location + factor * pull) * self.sd**2
        value = value_of(mean + self.sd * Recorded(algebra.reshape(score, variable.shape)))
        # A node that no simplification sees through, so that the slope along it can be asked for.
        self.value = graph.node(variable.shape, graph.run_reshape, value, variable.shape)


class Density:
    """A position has a column for each number among the parameters, and `places` says which are whose.

    With `natural`, the heights are those of the parameters as written, whose peak is the mode.
    """

    def __init__(self, trace: Trace, *, centred: bool = False, natural: bool = False) -> None:
        self.trace = trace
        self.parameters = sorted(trace.parameters, key=lambda each: bool(each.shape) or not each.law.is_fixed)
        ends = np.cumsum([each.size for each in self.parameters]).tolist()
        self.size, self.names = ends[-1], [name for each in self.parameters for name in each.element_names()]
        self.places = {each.name: slice(end - each.size, end) for each, end in zip(self.parameters, ends, strict=True)}
        # Where the priors are, and about how wide.
        self.guess, self.spread = np.zeros(self.size), np.ones(self.size)
        self.is_stretched, self.is_continuous = np.zeros(self.size, bool), np.ones(self.size, bool)
        self.effects: list[Effect] = []
        self._coordinates: list[Node] = []
        self._moved: dict[Node, Value] = {}
        stretches = [self._place(each, centred) for each in self.parameters]
        self._terms = {each.name: self.move(each.law.log_density(each.value)) for each in trace.random_variables}
        self._sums = {name: algebra.total(term) for name, term in self._terms.items()}
        self._height = reduce(algebra.add, [*self._sums.values(), *([] if natural else stretches)])

    def move(self, value: Value) -> Value:
        """A part of the model's record, as a function of the position."""
        return algebra.substitute([value], self._moved)[0]

    def _place(self, variable: Variable, centred: bool) -> Value:
        """Give a parameter its coordinates. Returns the log of how much they stretch it."""
        place, coordinate = self.places[variable.name], Node((variable.size,) if variable.shape else ())
        self._coordinates.append(coordinate)
        line: Any = Recorded(algebra.reshape(coordinate, variable.shape))
        if variable.law.is_discrete:
            self._moved[variable.value], self.is_continuous[place] = line.value, False
            return 0.0

        law: Law = variable.law.changed(self.move)
        location, scale = law.outline()
        stretch: Any = 0.0
        low, high = self._bounds(variable, law)
        self.is_stretched[place] = is_stretched = low is not None or high is not None
        factor = self._factor(variable) if law.is_fixed and variable.shape and not is_stretched else None
        if not centred and (factor is not None or not law.is_fixed):
            self.effects.append(
                effect := Effect(variable, coordinate, location, scale, 1 if factor is None else factor)
            )
            line, stretch = Recorded(effect.value), np.log(effect.sd)
        elif law.is_fixed:
            self.guess[place], self.spread[place] = (np.broadcast_to(x, line.shape).ravel() for x in (location, scale))

        if low is not None and high is not None:
            value = low + (high - low) * logistic(line)
            stretch = stretch + np.log(high - low) + 2 * np.log(logistic(line)) - line
        elif low is not None or high is not None:
            value, stretch = high - np.exp(line) if low is None else low + np.exp(line), stretch + line
        else:
            value = line
        self._moved[variable.value] = value.value
        return algebra.total(value_of(stretch), variable.shape)

    def _factor(self, variable: Variable) -> Recorded | None:
        """The bounded parameter, such as a scale, that the model multiplies this one by, if there is one."""
        placed = (each for each in self.parameters if each.value in self._moved and not each.shape)
        scales = [each.value for each in placed if self.is_stretched[self.places[each.name]].all()]
        arguments = (each for outcome in self.trace.outcomes for each in outcome.law.arguments.values())
        for node in graph.in_order(arguments):
            if node.function is np.multiply and any(node.inputs[0] is each for each in scales):
                rest = node.inputs[1]
                if (rest.inputs[0] if getattr(rest, "function", None) is graph.run_take else rest) is variable.value:
                    return Recorded(self._moved[node.inputs[0]])
        return None

    def _bounds(self, variable: Variable, law: Law) -> tuple[Any, Any]:
        """An end of an outcome's range, as in Uniform(0, top), is also bounded by the data."""
        low, high = law.bounds()
        for outcome in self.trace.outcomes if not variable.shape else []:
            bottom, top = (getattr(end, "value", None) for end in outcome.law.bounds())
            if top is variable.value:
                low = np.maximum(np.max(outcome.value), -np.inf if low is None else low)
            if bottom is variable.value:
                high = np.minimum(np.min(outcome.value), np.inf if high is None else high)
        return low, high

    def program(self, outputs: list[Value]) -> Program:
        return Program([*self._coordinates, *(node for effect in self.effects for node in effect.inputs)], outputs)

    def arguments(self, position: Floats) -> list[Floats]:
        pieces = [position[:, place] for place in self.places.values()]
        return pieces + [array for effect in self.effects for array in (effect.precision, effect.pull)]

    @cached_property
    def _slopes(self) -> list[Value]:
        pairs = zip(self._coordinates, self.parameters, strict=True)
        continuous = [coordinate for coordinate, parameter in pairs if not parameter.law.is_discrete]
        slopes = dict(zip(continuous, gradient(self._height, continuous), strict=True))
        return [slopes.get(coordinate, 0.0) for coordinate in self._coordinates]

    @cached_property
    def _programs(self) -> tuple[Program, Program]:
        return self.program(self._slopes), self.program([*self._slopes, self._height])

    @cached_property
    def _height_program(self) -> Program:
        return self.program([self._height])

    def _run(self, program: Program, position: Floats) -> tuple[Floats, list[Floats]]:
        if len(position) > program.rows_at_once:
            results = [each.reshape(len(position), -1) for each in program(*self.arguments(position))]
        else:
            results = program.run(*self.arguments(position))
        slopes = np.empty(position.shape)
        for place, result in zip(self.places.values(), results, strict=False):
            slopes[:, place] = result
        return slopes, results

    def gradient(self, position: Floats) -> Floats:
        return self._run(self._programs[0], position)[0]

    def evaluate(self, position: Floats) -> tuple[Floats, Floats]:
        """The log density and its gradient."""
        slopes, results = self._run(self._programs[1], position)
        return results[-1][:, 0], slopes

    def log_density(self, position: Floats) -> Floats:
        return np.nan_to_num(self._height_program(*self.arguments(position))[0], nan=-np.inf, neginf=-np.inf)

    def values(self, position: Floats) -> dict[str, Floats]:
        """The parameters as they were written."""
        program = self.program([self._moved[each.value] for each in self.parameters])
        return dict(zip(self.places, program(*self.arguments(position)), strict=True))

    def terms(self, position: Floats) -> dict[str, Floats]:
        """The log density of each element of each random variable."""
        return dict(zip(self._terms, self.program(list(self._terms.values()))(*self.arguments(position)), strict=True))

    @cached_property
    def _probes(self) -> list[Program]:
        """For each effect: its value, the slope along it of the other variables' densities, its sd and its factor."""
        probes = []
        for effect in self.effects:
            others = reduce(algebra.add, [term for name, term in self._sums.items() if name != effect.name])
            outputs = [effect.value, *gradient(others, [effect.value]), value_of(effect.sd), value_of(effect.factor)]
            probes.append(self.program([algebra.flat(algebra.broadcast(x, effect.value.shape)) for x in outputs]))
        return probes

    def learn_effects(self, position: Floats) -> Floats:
        """Measure the data's precision and pull at the first row. Returns the same points in the new coordinates."""
        before = [probe(*self.arguments(position))[0] for probe in self._probes]
        measured = []
        for effect, probe in zip(self.effects, self._probes, strict=True):
            nudged = np.repeat(position[:1], effect.pull.size + 1, axis=0)
            nudged[1:, self.places[effect.name]] += NUDGE * np.eye(effect.pull.size)
            value, slope, _, factor = probe(*self.arguments(nudged))
            precision = (slope[0] - slope[1:].diagonal()) / (value[1:].diagonal() - value[0])
            figures = np.array([precision / factor[0] ** 2, (slope[0] + precision * value[0]) / factor[0]])
            measured.append(np.where(np.isfinite(figures).all(axis=0) & (precision > 0), figures, 0))
        position = position.copy()
        for effect, probe, wanted, figures in zip(self.effects, self._probes, before, measured, strict=True):
            effect.precision, effect.pull = figures[:, None]
            value, _, sd, _ = probe(*self.arguments(position))
            position[:, self.places[effect.name]] += (wanted - value) / sd
        return position
