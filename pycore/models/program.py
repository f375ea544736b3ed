"""A record, written out as one straight-line numpy function."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from pycore.base.checks import Floats
from pycore.models import graph
from pycore.models.graph import Node, Value, shape_of, size_of
from pycore.numerics.special import logistic, logit

ELEMENTS_AT_ONCE = 60_000  # Arrays this small stay in the processor's cache.

# Once it has freed one large block, Linux's allocator stops returning such arrays to the system after every use.
np.empty(8 * ELEMENTS_AT_ONCE)
# The public functions check their argument, and would refuse the NaN of a path that has flown off.
_UNCHECKED = {logistic: lambda x: 1 / (1 + np.exp(-x)), logit: lambda p: np.log(p / (1 - p))}


class Program:
    """Calculates the outputs from an array for each input. Arrays have a row for each chain or draw."""

    def __init__(self, inputs: Sequence[Node], outputs: Sequence[Value]) -> None:
        nodes = graph.in_order(outputs)
        self.inputs, self.outputs = inputs, outputs
        self.width = max(map(size_of, [*nodes, *outputs]), default=1)
        self.rows_at_once = max(1, ELEMENTS_AT_ONCE // self.width)
        self.run = _write(inputs, nodes, outputs)

    def __call__(self, *arrays: Floats) -> list[Floats]:
        """Unlike `run`, it works a few rows at a time, and gives each output its full shape. One row serves for all."""
        rows = max(map(len, arrays), default=1)
        arrays = tuple(graph.run_reshape(array, node.shape) for array, node in zip(arrays, self.inputs, strict=True))
        results = [np.empty((rows, *(shape_of(output) or (1,)))) for output in self.outputs]
        with np.errstate(all="ignore"):
            for start in range(0, rows, self.rows_at_once):
                some = slice(start, start + self.rows_at_once)
                parts = self.run(*(array[some] if len(array) > 1 else array for array in arrays))
                for result, part in zip(results, parts, strict=True):
                    result[some] = part
        return [result.reshape(rows, *shape_of(output)) for result, output in zip(results, self.outputs, strict=True)]


def _write(inputs: Sequence[Node], nodes: list[Node], outputs: Sequence[Value]) -> Callable[..., list[Any]]:
    """The source holds only numbered names, such as `v7 = c3(v5, c4)`: nothing in it comes from the user."""
    names = {node: f"v{number}" for number, node in enumerate(dict.fromkeys([*inputs, *nodes]))}
    constants: dict[str, Any] = {}

    def name(value: object) -> str:
        if isinstance(value, Node):
            return names[value]
        # numpy would turn a float into an array at every call.
        constants[f"c{len(constants)}"] = np.array(value) if isinstance(value, float) else value
        return f"c{len(constants) - 1}"

    last_use: dict[Node, Node | None] = {each: node for node in nodes for each in node.inputs if isinstance(each, Node)}
    last_use |= {output: None for output in outputs if isinstance(output, Node)}
    lines = [f"def run({', '.join(map(name, inputs))}):"]
    for node in nodes:
        if node.function:
            function = _UNCHECKED.get(node.function, node.function)
            lines.append(f" {names[node]} = {name(function)}({', '.join(map(name, node.inputs))})")
            spent = {names[each] for each in node.inputs if isinstance(each, Node) and last_use[each] is node}
            lines += [f" del {each}" for each in spent]
    lines.append(f" return [{', '.join(map(name, outputs))}]")
    exec("\n".join(lines), constants)
    run: Callable[..., list[Any]] = constants["run"]
    return run
