"""Points at which to start exploring, and the mistakes that show when a model is tried all over its priors."""

from __future__ import annotations

from typing import Any

import numpy as np

from pycore.base.checks import Floats, quote
from pycore.language import format_number
from pycore.models import graph, say
from pycore.models.data import refuse_rows
from pycore.models.definitions import listed
from pycore.models.density import Density
from pycore.models.graph import Node
from pycore.numerics.special import logit

STARTS = 8
TRIALS = 48
ROUNDING = 1e-9


def prior_points(density: Density, reaches: Floats, random: np.random.Generator) -> Floats:
    """A point for each of `reaches`, about that many standard deviations from the centre of the priors."""
    spread = np.where(density.is_stretched, np.minimum(density.spread, 2), density.spread)
    points = density.guess + spread * reaches[:, None] * random.standard_normal((len(reaches), density.size))
    for parameter in density.parameters:
        if parameter.law.is_discrete:
            usual = np.where(
                density.is_continuous, points.clip(density.guess - 3 * spread, density.guess + 3 * spread), points
            )
            drawn = density.trace.draw(parameter, density.values(usual), len(points), random)
            points[:, density.places[parameter.name]] = drawn.reshape(len(points), -1)
    return np.asarray(points)


def check_ranges(density: Density, random: np.random.Generator) -> None:
    """Refuse a model whose priors allow a negative scale, a probability above 1, or the like, however rarely."""
    demands: list[tuple[str, str, Node, float, float, bool]] = []
    seen: set[Node] = set()
    for variable in density.trace.random_variables:
        arguments = {name: value for name, value in variable.law.arguments.items() if isinstance(value, Node)}
        for node in graph.in_order(arguments.values()):
            if node.function in (np.log, np.sqrt) and node not in seen:
                demands.append((variable.name, f"np.{node.function.__name__}(…)", node.inputs[0], 0, np.inf, False))
            if node.function is logit and node not in seen:
                demands.append((variable.name, "logit", node.inputs[0], 0, 1, False))
            seen.add(node)
        for name, value in arguments.items():
            domain = variable.law.distribution.domains[name]
            if domain.whole or np.isfinite([domain.low, domain.high]).any():
                demands.append((variable.name, name, value, domain.low, domain.high, domain.whole))

    program = density.program([density.move(demand[2]) for demand in demands])
    points = prior_points(density, np.geomspace(0.5, 1000, TRIALS // 2), random)
    points = np.concatenate([points, np.where(density.is_continuous, 2 * density.guess - points, points)])
    for demand, values in zip(demands, program(*density.arguments(points)), strict=True):
        name, argument, node, low, high, whole = demand
        finite = values[np.isfinite(values)]
        # A count that is too small for the data merely has no likelihood.
        wrong = finite != np.round(finite) if whole else (finite < low - ROUNDING) | (finite > high + ROUNDING)
        if wrong.any():
            problem = "not_whole" if whole else "not_probability" if high == 1 else "negative"
            problem = argument if argument == "logit" else problem
            causes = ", ".join(each.name for each in density.parameters if each.value in graph.in_order([node]))
            example = format_number(finite[wrong][0], 3)
            raise ValueError(say(f"ranges.{problem}", name=name, argument=argument, causes=causes, value=example))


def find_starts(density: Density, random: np.random.Generator) -> Floats:
    """The centre of the priors and points spread around it, each pulled in until the data is possible there."""
    tries = STARTS if density.is_continuous.all() else 25 * STARTS
    points = prior_points(density, np.append(0.0, np.full(tries - 1, 1.5)), random)
    for effect in density.effects:
        points[:, density.places[effect.name]] *= 0.01
    centre = np.where(density.is_continuous, density.guess, points)
    for _ in range(12):
        height, slope = density.evaluate(points)
        is_possible = np.isfinite(height + slope.sum(axis=1))
        best = height[is_possible].max(initial=-np.inf)
        is_far = ~is_possible | (height < best - 100 * (abs(best) + 10))
        if not is_far.any() or not is_possible[0]:
            break
        points[is_far] = (centre + (points - centre) / 5)[is_far]
    else:
        is_possible &= ~is_far
    if is_possible.any():
        return points.compress(is_possible, axis=0)

    return _search_widely(density, random)


def _search_widely(density: Density, random: np.random.Generator) -> Floats:
    """The data may be possible only in a prior's tail, as when a count is far above what was expected."""
    points = prior_points(density, np.geomspace(0.01, 5, 4 * TRIALS), random)
    for parameter in density.parameters:
        if parameter.law.is_discrete and not parameter.law.is_listed:
            points[:, density.places[parameter.name]] += np.geomspace(1, 1e6, len(points)).round()[:, None] - 1
    height, slope = density.evaluate(points)
    is_possible = np.isfinite(height + slope.sum(axis=1))
    if not is_possible.any():
        _blame(density, points[:: TRIALS // 4])
    return points.compress(is_possible, axis=0)[:STARTS]


def _blame(density: Density, points: Floats) -> None:
    terms: dict[str, Any] = density.terms(points)
    for outcome in density.trace.outcomes:
        columns = density.trace.columns_of(outcome)
        data, arguments = columns.pop(outcome.name), list(outcome.law.arguments.values())
        for values in density.trace.evaluate(arguments, density.values(points)):
            is_undefined = ~np.isfinite(values).any(axis=0)
            if is_undefined.ndim and is_undefined.any() and is_undefined.shape == data.shape:
                row = np.argwhere(is_undefined)[0, 0]
                there = listed(
                    f"{name} = {quote(each[row])}" for name, each in columns.items() if each.shape == data.shape[:1]
                )
                raise ValueError(say("ranges.undefined", name=outcome.name, row=row + 1, values=there))
        refuse_rows("impossible", outcome.name, data, ~np.isfinite(terms[outcome.name]).any(axis=0))
    worst = max(
        reversed(terms), key=lambda name: (~np.isfinite(terms[name])).reshape(len(points), -1).any(axis=1).sum()
    )
    raise ValueError(say("ranges.no_start", name=worst))
