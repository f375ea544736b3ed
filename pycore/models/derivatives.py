"""Exact gradients, by the chain rule from the result back to the inputs."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from pycore.models import algebra, graph
from pycore.models.graph import Node, Selection, Value, shape_of
from pycore.models.recording import Recorded, value_of
from pycore.numerics import special

# For each function, its slope along each of its arguments, from its result y and the arguments.
SLOPES: dict[Callable[..., Any], tuple[Callable[..., Any] | None, ...]] = {
    np.add: (lambda y, a, b: 1, lambda y, a, b: 1),
    np.subtract: (lambda y, a, b: 1, lambda y, a, b: -1),
    np.multiply: (lambda y, a, b: b, lambda y, a, b: a),
    np.divide: (lambda y, a, b: 1 / b, lambda y, a, b: -y / b),
    np.power: (lambda y, a, b: np.where(a == 0, b == 1, b * y / a), lambda y, a, b: special.log_power(a, y)),
    np.sqrt: (lambda y, x: 0.5 / y,),
    np.cbrt: (lambda y, x: y / x / 3,),
    np.exp: (lambda y, x: y,),
    np.exp2: (lambda y, x: math.log(2) * y,),
    np.expm1: (lambda y, x: y + 1,),
    np.log: (lambda y, x: 1 / x,),
    np.log2: (lambda y, x: 1 / math.log(2) / x,),
    np.log10: (lambda y, x: 1 / math.log(10) / x,),
    np.log1p: (lambda y, x: 1 / (1 + x),),
    np.logaddexp: (lambda y, a, b: np.exp(a - y), lambda y, a, b: np.exp(b - y)),
    np.sin: (lambda y, x: np.cos(x),),
    np.cos: (lambda y, x: -np.sin(x),),
    np.tan: (lambda y, x: 1 + y**2,),
    np.arcsin: (lambda y, x: 1 / np.sqrt(1 - x**2),),
    np.arccos: (lambda y, x: -1 / np.sqrt(1 - x**2),),
    np.arctan: (lambda y, x: 1 / (1 + x**2),),
    np.arctan2: (lambda y, a, b: b / (a**2 + b**2), lambda y, a, b: -a / (a**2 + b**2)),
    np.sinh: (lambda y, x: np.cosh(x),),
    np.cosh: (lambda y, x: np.sinh(x),),
    np.tanh: (lambda y, x: 1 - y**2,),
    np.arcsinh: (lambda y, x: 1 / np.cosh(y),),
    np.arctanh: (lambda y, x: 1 / (1 - x**2),),
    np.hypot: (lambda y, a, b: a / y, lambda y, a, b: b / y),
    np.absolute: (lambda y, x: np.sign(x),),
    np.maximum: (lambda y, a, b: a >= b, lambda y, a, b: a < b),
    np.minimum: (lambda y, a, b: a <= b, lambda y, a, b: a > b),
    np.remainder: (lambda y, a, b: 1, lambda y, a, b: -(a // b)),
    np.where: (None, lambda y, test, a, b: test != 0, lambda y, test, a, b: test == 0),
    algebra.softplus: (lambda y, x: special.logistic(x),),
    special.logistic: (lambda y, x: y * (1 - y),),
    special.logit: (lambda y, p: 1 / (p * (1 - p)),),
    special.log_gamma: (lambda y, x: Recorded(algebra.apply(special.digamma, value_of(x))),),
    special.log_power: (lambda y, x, k: k / (x + (k == 0)), lambda y, x, k: np.log(x)),
    special.log_complement_power: (lambda y, p, k: k / (p - 1 - (k == 0)), lambda y, p, k: np.log1p(-p)),
    special.log_normal_between: (lambda y, a, b: -_normal_height(a, y), lambda y, a, b: _normal_height(b, y)),
}


def _normal_height(z: Any, log_mass: Any) -> Any:
    return np.exp(-0.5 * z**2 - log_mass) / math.sqrt(2 * math.pi)


def gradient(result: Value, inputs: Sequence[Node]) -> list[Value]:
    """The slope of one number along each input, ready to be broadcast to that input's shape.

    A function with no entry in SLOPES is made of flat steps, as a comparison or `floor` is.
    """
    nodes = graph.in_order([result])
    varying = set(inputs)
    for node in nodes:
        if any(isinstance(each, Node) and each in varying for each in node.inputs):
            varying.add(node)
    slopes: dict[Node, Value] = dict.fromkeys(nodes[-1:], 1.0)
    in_branch = set(graph.in_order(each for node in nodes if node.function is np.where for each in node.inputs[1:]))
    for node in reversed(nodes):
        for place, each in enumerate(node.inputs):
            if node in slopes and isinstance(each, Node) and each in varying:
                passed = _pass_back(node, place, slopes[node], node in in_branch)
                slopes[each] = algebra.add(slopes.get(each, 0.0), passed)
    return [slopes.get(each, 0.0) for each in inputs]


def _pass_back(node: Node, place: int, slope: Value, in_branch: bool) -> Value:
    """From the slope along a node, its share of the slope along one of its inputs."""
    source, other = node.inputs[place], node.inputs[-1 - place]
    match node.function:
        case graph.run_total:
            return slope
        case graph.run_dot:
            return algebra.multiply(slope, other)
        case graph.run_reshape:
            return algebra.reshape(algebra.broadcast(slope, node.shape), source.shape) if shape_of(slope) else slope
        case graph.run_take:
            return algebra.scatter(algebra.broadcast(slope, node.shape), other)
        case graph.run_scatter:
            selection: Selection = other
            return algebra.take(algebra.broadcast(slope, node.shape), selection.positions)
        case graph.run_matmul:
            return algebra.matmul(algebra.broadcast(slope, node.shape), other.T)
    rule = SLOPES[node.function][place] if node.function in SLOPES else None
    if rule is None:
        return 0.0
    local = value_of(rule(*(Recorded(each) if isinstance(each, Node) else each for each in (node, *node.inputs))))
    passed = algebra.multiply(slope, local)
    if in_branch:
        # The branch that `where` leaves unused may have no slope at all, and 0 times NaN must be 0 there.
        passed = algebra.apply(np.where, slope, passed, 0.0)
    return algebra.sum_to(passed, node.shape, source.shape)
