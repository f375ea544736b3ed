"""A model as its own equations. Its functions are called on symbols, which write down what is done to them."""

from __future__ import annotations

from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from pycore.distributions.distribution import Distribution, Per
from pycore.distributions.family import spell
from pycore.models.definitions import Definition
from pycore.numerics.special import StandIn

LONGEST = 300
COMPARISON, SIGN, POWER, ATOM = 0, 4, 5, 6  # How tightly an operator binds.
OPERATORS: dict[Any, tuple[str, int]] = {
    np.less: ("<", 0), np.less_equal: ("<=", 0), np.greater: (">", 0), np.greater_equal: (">=", 0),
    np.equal: ("==", 0), np.not_equal: ("!=", 0), np.bitwise_or: ("|", 1), np.bitwise_and: ("&", 1),
    np.add: ("+", 2), np.subtract: ("-", 2),
    np.multiply: ("*", 3), np.divide: ("/", 3), np.floor_divide: ("//", 3), np.remainder: ("%", 3), np.matmul: ("@", 3),
    np.power: ("**", 5),
}  # fmt: skip


class Symbol(StandIn, NDArrayOperatorsMixin):
    def __init__(self, text: str, binding: int = ATOM) -> None:
        if len(text) > LONGEST:
            raise ValueError
        self._text, self._binding = text, binding

    def __repr__(self) -> str:
        return self._text

    @staticmethod
    def _operand(value: Any, binding: int) -> str:
        is_negative = isinstance(value, int | float) and value < 0
        own = value._binding if isinstance(value, Symbol) else SIGN if is_negative else ATOM
        return _written(value) if own >= binding else f"({_written(value)})"

    def __array_ufunc__(self, function: Any, _: str, *inputs: Any, **options: Any) -> Symbol:
        if function is np.negative:
            return Symbol(f"-{self._operand(self, SIGN)}", SIGN)
        if function is np.positive:
            return Symbol(_written(inputs[0]))
        if function not in OPERATORS:
            return Symbol(function.__name__)(*inputs)
        sign, binding = OPERATORS[function]
        left = self._operand(inputs[0], binding + (binding in (COMPARISON, POWER)))
        return Symbol(f"{left} {sign} {self._operand(inputs[1], binding + 1)}".replace(" ** ", "**"), binding)

    def __array_function__(self, function: Any, _: Any, arguments: Any, options: Any) -> Symbol:
        return Symbol(function.__name__)(*arguments, **options)

    def __call__(self, *arguments: Any, **options: Any) -> Symbol:
        parts = [*map(_written, arguments), *(f"{name}={_written(value)}" for name, value in options.items())]
        return Symbol(f"{self._text}({', '.join(parts)})")

    def __getitem__(self, key: Any) -> Symbol:
        keys = key if isinstance(key, tuple) else (key,)
        return Symbol(f"{self._operand(self, ATOM)}[{', '.join(map(_written, keys))}]")

    def __getattr__(self, name: str) -> Symbol:
        if name.startswith("_"):
            raise AttributeError(name)
        return Symbol(f"{self._operand(self, ATOM)}.{name}")

    def __iter__(self) -> NoReturn:
        raise TypeError

    __bool__ = __iter__


def _written(value: Any) -> str:
    if isinstance(value, slice):
        ends = (value.start, value.stop) if value.step is None else (value.start, value.stop, value.step)
        return ":".join("" if end is None else str(end) for end in ends)
    return spell(value.item() if isinstance(value, np.generic) else value)


def equations(definitions: dict[str, Definition]) -> str:
    width = max(map(len, definitions))
    return "\n".join(f"{name:>{width}} {_right_side(definition)}" for name, definition in definitions.items())


def _right_side(definition: Definition) -> str:
    try:
        result = definition({need: Symbol(need) for need in definition.needs})
    except Exception:  # The function needs real data, as a loop over it does. Show what it depends on.
        name = getattr(definition.source, "__name__", "f")
        return f"← {name if name.isidentifier() else 'f'}({', '.join(definition.needs)})"
    return f"~ {result!r}" if isinstance(result, Distribution | Per) else f"= {_written(result)}"
