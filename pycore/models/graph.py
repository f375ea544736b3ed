"""The record of a calculation: each node is a function and its inputs.

When the record is run, every node's array gets a first axis for the chains or draws, and a single number is a
column. Anything in it that is not a node is a constant.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.base.checks import Floats

Shape = tuple[int, ...]
Value = Any  # A node, a float, or an array of floats.


class Node:
    """Without a function, it is an input: a value that is given each time the record is run."""

    __slots__ = ("function", "inputs", "shape", "uses")

    def __init__(self, shape: Shape, function: Callable[..., Any] | None = None, inputs: tuple[Any, ...] = ()) -> None:
        self.shape, self.function, self.inputs = shape, function, inputs
        self.uses: dict[object, Node] = {}


def node(shape: Shape, function: Callable[..., Any], *inputs: Any) -> Node:
    """The same function of the same inputs gives the same node, so that nothing is calculated twice."""
    key = function, *(id(each) if isinstance(each, np.ndarray) else each for each in inputs)
    uses = next(each for each in inputs if isinstance(each, Node)).uses
    if key not in uses:
        uses[key] = Node(shape, function, inputs)
    return uses[key]


def shape_of(value: Value) -> Shape:
    return getattr(value, "shape", ())


def size_of(value: Value) -> int:
    return math.prod(shape_of(value))


def in_order(outputs: Iterable[Value]) -> list[Node]:
    """All the nodes behind the outputs, each after its inputs. There is no recursion, as a loop makes a deep record."""
    done: dict[Node, None] = {}
    waiting = [each for each in outputs if isinstance(each, Node)]
    while waiting:
        if missing := [each for each in waiting[-1].inputs if isinstance(each, Node) and each not in done]:
            waiting += missing
        else:
            done[waiting.pop()] = None
    return list(done)


class Selection:
    """Some positions of a vector of `size` elements, perhaps repeated."""

    def __init__(self, positions: NDArray[Any], size: int) -> None:
        self.positions, self.size = positions.astype(np.intp), size
        self._spread = self.positions

    def for_rows(self, rows: int) -> NDArray[np.intp]:
        """The same positions in each of several vectors laid end to end."""
        if len(self._spread) < rows * len(self.positions):
            self._spread = (self.size * np.arange(rows, dtype=np.intp)[:, None] + self.positions).ravel()
        return self._spread[: rows * len(self.positions)]


# The functions that are not element by element. Each leaves the first axis alone.


def run_reshape(x: Floats, shape: Shape) -> Floats:
    return x.reshape(len(x), *(shape or (1,)))


def run_take(x: Floats, selection: Selection) -> Floats:
    return x.take(selection.positions, axis=1)


def run_scatter(x: Floats, selection: Selection) -> Floats:
    """The reverse of taking: each element is added to the position that it came from."""
    sums: Any = np.bincount(selection.for_rows(len(x)), x.ravel(), len(x) * selection.size)
    return np.asarray(sums.reshape(len(x), -1))


def run_total(x: Floats) -> Floats:
    return np.asarray(np.add.reduce(x, axis=1, keepdims=True))


def run_dot(x: Floats, y: Floats) -> Floats:
    sums: Floats = np.vecdot(x, y)
    return sums[:, None]


def run_matmul(x: Floats, matrix: Floats) -> Floats:
    return x @ matrix


STRUCTURAL = {run_reshape, run_take, run_scatter, run_total, run_dot, run_matmul}
