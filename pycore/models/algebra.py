"""Adding to a record, with the simplifications that make it quick and safe to run.

Single numbers are moved out of products and sums, so that `sum(c * x)` costs one pass over the data, not two.
Logarithms of `exp` and `logistic` are undone, so that a probability which rounds to 1 loses nothing.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.base.checks import Floats
from pycore.models import graph
from pycore.models.graph import Node, Selection, Shape, Value, node, shape_of, size_of
from pycore.numerics.special import log_complement_power, log_power, logistic


def softplus(x: Floats) -> Floats:
    """log(1 + exp(x)), without overflow."""
    return np.asarray(np.maximum(x, 0) + np.log(1 + np.exp(-np.abs(x))))


def apply(function: Callable[..., Any], *inputs: Value) -> Value:
    """A function that works element by element. Constants are calculated at once."""
    if not any(isinstance(each, Node) for each in inputs):
        result = np.asarray(function(*inputs), dtype=float)
        return result if result.ndim else float(result)
    simpler = _RULES[function](*inputs) if function in _RULES else None
    return _elementwise(function, *inputs) if simpler is None else simpler


def _elementwise(function: Callable[..., Any], *inputs: Value) -> Node:
    shapes = set(map(shape_of, inputs)) - {()}
    shape = np.broadcast_shapes(*shapes) if len(shapes) > 1 else next(iter(shapes), ())
    if len(shape) > 1:  # The axis of the chains must stay in front.
        inputs = tuple(
            reshape(each, (1,) * (len(shape) - len(each.shape)) + each.shape) if isinstance(each, Node) else each
            for each in inputs
        )
    return node(shape, function, *inputs)


def _made_by(value: Value, function: Callable[..., Any]) -> bool:
    return isinstance(value, Node) and value.function is function


def _is(value: Value, number: float) -> bool:
    return isinstance(value, float) and value == number


def _factors(value: Value, among_arrays: bool = True) -> tuple[Value, Value]:
    """A value as a plain factor times the rest. Among arrays any single number is plain; otherwise only a constant."""

    def is_plain(factor: Value) -> bool:
        return not shape_of(factor) if among_arrays else isinstance(factor, float)

    if is_plain(value):
        return value, 1.0
    return value.inputs if _made_by(value, np.multiply) and is_plain(value.inputs[0]) else (1.0, value)


def _product(a: Value, b: Value) -> Value:
    if _is(a, 1) or _is(b, 1):
        return b if _is(a, 1) else a
    return _elementwise(np.multiply, a, b) if isinstance(a, Node) or isinstance(b, Node) else a * b


def multiply(a: Value, b: Value) -> Value:
    among_arrays = bool(shape_of(a) or shape_of(b))
    (factor, rest), (other_factor, other_rest) = _factors(a, among_arrays), _factors(b, among_arrays)
    factor = multiply(factor, other_factor) if among_arrays else factor * other_factor
    return _product(factor, _product(rest, other_rest))


def add(a: Value, b: Value) -> Value:
    if _is(a, 0) or _is(b, 0):
        return b if _is(a, 0) else a
    if not isinstance(a, Node) and not isinstance(b, Node):
        return a + b
    (factor, rest), (other_factor, other_rest) = (_factors(each, bool(shape_of(each))) for each in (a, b))
    if isinstance(rest, Node) and rest is other_rest:
        return multiply(add(factor, other_factor), rest)
    if _is(other_factor, -1) and isinstance(other_rest, Node):
        return _elementwise(np.subtract, a, other_rest)
    if _is(factor, -1) and isinstance(rest, Node):
        return _elementwise(np.subtract, b, rest)
    return _elementwise(np.add, a, b)


def _divide(a: Value, b: Value) -> Value:
    if _is(a, 1) and _made_by(b, np.add) and any(_is(each, 1) for each in b.inputs):
        for power in b.inputs:
            if _made_by(power, np.exp):
                return apply(logistic, multiply(-1.0, power.inputs[0]))
    if _made_by(a, np.exp) and _made_by(b, np.add) and all(each is a or _is(each, 1) for each in b.inputs):
        return apply(logistic, a.inputs[0]) if b.inputs[0] is not b.inputs[1] else None
    if _is(b, 1):
        return a
    return multiply(a, apply(np.divide, 1.0, b)) if shape_of(a) and not (shape_of(b) and isinstance(b, Node)) else None


def _power(base: Value, exponent: Value) -> Value:
    if _is(exponent, 2):
        return multiply(base, base)
    return base if _is(exponent, 1) else None


def _log(x: Value) -> Value:
    if _made_by(x, logistic):
        return apply(np.subtract, x.inputs[0], apply(softplus, x.inputs[0]))
    if _made_by(x, np.multiply):  # Such as an exposure times exp(line).
        for constant, other in (x.inputs, x.inputs[::-1]):
            if not isinstance(constant, Node) and np.all(constant > 0) and _made_by(other, np.exp):
                return add(apply(np.log, constant), other.inputs[0])
    return x.inputs[0] if _made_by(x, np.exp) else None


def _log_power(base: Value, exponent: Value) -> Value:
    logarithm = _log(base)
    return None if logarithm is None else multiply(exponent, logarithm)


def _log_complement_power(p: Value, exponent: Value) -> Value:
    return multiply(multiply(-1.0, exponent), apply(softplus, p.inputs[0])) if _made_by(p, logistic) else None


# Each rule gives something simpler, or None.
_RULES: dict[Callable[..., Any], Callable[..., Value]] = {
    np.add: add,
    np.subtract: lambda a, b: add(a, multiply(-1.0, b)) if _is(a, 0) or _is(b, 0) else None,
    np.multiply: multiply,
    np.negative: lambda x: multiply(-1.0, x),
    np.positive: lambda x: x,
    np.divide: _divide,
    np.reciprocal: lambda x: apply(np.divide, 1.0, x),
    np.power: _power,
    np.square: lambda x: multiply(x, x),
    np.log: _log,
    log_power: _log_power,
    log_complement_power: _log_complement_power,
}


def reshape(x: Value, shape: Shape) -> Value:
    if shape_of(x) == shape:
        return x
    return node(shape, graph.run_reshape, x, shape) if isinstance(x, Node) else np.reshape(x, shape)[()]


def flat(x: Value) -> Value:
    return reshape(x, (size_of(x),))


def broadcast(x: Value, shape: Shape) -> Value:
    return x if shape_of(x) == shape else multiply(x, np.ones(shape))


def _linear(x: Value, shape: Shape, function: Callable[..., Any], argument: object) -> Value:
    """A linear function of a vector, done before any single factor."""
    factor, rest = _factors(x)
    if isinstance(rest, Node):
        return multiply(factor, node(shape, function, rest, argument))
    return multiply(factor, function(rest[None], argument)[0])


def take(x: Value, positions: NDArray[Any]) -> Value:
    """The elements at these positions of the flattened x, in the shape of `positions`."""
    if np.array_equal(positions.ravel(), np.arange(size_of(x))):
        return reshape(x, positions.shape)
    selection = Selection(positions.ravel(), size_of(x))
    return reshape(_linear(flat(x), (positions.size,), graph.run_take, selection), positions.shape)


def scatter(x: Value, selection: Selection) -> Value:
    """A vector in which each position holds the sum of the elements of x that `selection` sends there."""
    return _linear(flat(x), (selection.size,), graph.run_scatter, selection)


def matmul(vector: Value, matrix: Floats) -> Value:
    return _linear(vector, matrix.shape[1:], graph.run_matmul, np.ascontiguousarray(matrix))


def total(x: Value, shape: Shape | None = None) -> Value:
    """The sum of all the elements that x has when it is broadcast to `shape`."""
    if shape is not None:
        return multiply(math.prod(shape) / size_of(x), total(x))
    if not isinstance(x, Node):
        return float(np.sum(x))
    if not x.shape:
        return x
    if x.function in (np.add, np.subtract) and not all(map(shape_of, x.inputs)):
        return apply(x.function, *(total(each, x.shape) for each in x.inputs))
    if x.function is np.multiply:
        a, b = x.inputs
        if not shape_of(a):
            return multiply(a, total(b))
        if shape_of(a) == shape_of(b):
            return node((), graph.run_dot, flat(a), flat(b))
    return node((), graph.run_total, flat(x))


def sum_to(x: Value, shape: Shape, smaller: Shape) -> Value:
    """Undo a broadcast from `smaller` to `shape`, by summing. x may itself be waiting to be broadcast to `shape`."""
    if shape == smaller:
        return x
    if math.prod(smaller) == 1:
        return total(x, shape)
    origins = np.broadcast_to(np.arange(math.prod(smaller)).reshape(smaller), shape)
    return reshape(scatter(broadcast(x, shape), Selection(origins.ravel(), math.prod(smaller))), smaller)


def substitute(values: Iterable[Value], replacements: dict[Node, Value]) -> list[Value]:
    """The same calculations, on other nodes. `replacements` gains every node that is rebuilt on the way."""
    values = list(values)

    def new(value: Value) -> Value:
        return replacements.get(value, value) if isinstance(value, Node) else value

    for old in graph.in_order(values):
        if old.function and old not in replacements:
            inputs = map(new, old.inputs)
            is_structural = old.function in graph.STRUCTURAL
            replacements[old] = (
                node(old.shape, old.function, *inputs) if is_structural else apply(old.function, *inputs)
            )
    return list(map(new, values))


def some_elements(x: Value, positions: NDArray[Any]) -> Value:
    """As `take`, but calculating only the elements that are wanted."""
    parts: dict[Node, Value] = {}

    def part(value: Value) -> Value:
        if size_of(value) != size_of(x):
            return value
        return parts[value] if isinstance(value, Node) else np.take(value, positions)

    for whole in graph.in_order([x]):
        if whole.function is graph.run_take and whole.shape == shape_of(x):
            parts[whole] = take(whole.inputs[0], whole.inputs[1].positions[positions])
        elif whole.function is graph.run_matmul and whole.shape == shape_of(x):
            parts[whole] = matmul(whole.inputs[0], whole.inputs[1][:, positions])
        elif whole.function and whole.function not in graph.STRUCTURAL and whole.shape == (size_of(x),):
            parts[whole] = apply(whole.function, *map(part, whole.inputs))
        elif size_of(whole) == size_of(x):
            parts[whole] = take(whole, positions)
    return part(x)
