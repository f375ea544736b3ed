"""What the families share about their parameters."""

from fractions import Fraction
from typing import Any

from pycore.base import checks
from pycore.language import say

SMALLEST_SHAPE, LARGEST_SHAPE = 1e-9, 1e15
MOST_EXACT_TRIALS = 1000


class Parametric:
    """Equal to another of its family that has the same parameters, and shown as the call that makes it."""

    def _parameters(self) -> tuple[Any, ...]:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Parametric) and (type(self), self._parameters()) == (type(other), other._parameters())

    def __hash__(self) -> int:
        return hash(self._parameters())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(spell, self._parameters()))})"


class BetaShapes:
    _shapes: tuple[float, float]

    @property
    def alpha(self) -> float:
        """The first shape, which grows with the successes."""
        return self._shapes[0]

    @property
    def beta(self) -> float:
        """The second shape, which grows with the failures."""
        return self._shapes[1]


def spell(value: object) -> str:
    """A parameter as code, without the noise in a float's last digits."""
    return f"{value:.12g}" if isinstance(value, float) else repr(value)


def checked_shape(value: Any, name: str) -> float:
    checked = checks.positive(value, name)
    if not SMALLEST_SHAPE <= checked <= LARGEST_SHAPE:
        raise ValueError(say("families.shape_range", name=name, value=checks.quote(checked)))
    return checked


def is_exact(*parameters: object) -> bool:
    """Whether results should be fractions: some parameter is one, and none is a float."""
    kinds = set(map(type, parameters))
    return Fraction in kinds and float not in kinds


def whole_if_it_is(value: float) -> float:
    """4.0 as 4, which keeps a fraction exact when added to it."""
    return int(value) if isinstance(value, float) and value.is_integer() and value <= checks.LARGEST_COUNT else value
