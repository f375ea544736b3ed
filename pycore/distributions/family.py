"""A family of distributions: one formula, and parameters that may be numbers or arrays."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any, Self

import numpy as np

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.distributions.distribution import Distribution, broadcast_shape
from pycore.language import say
from pycore.numerics.densities import Numbers
from pycore.numerics.special import StandIn

SMALLEST_SHAPE, LARGEST_SHAPE = 1e-9, 1e15
MOST_EXACT_TRIALS = 1000
TEXTBOOK_UP_TO = 200  # With larger shapes or counts, a textbook formula's terms cancel and take its digits with them.


class Domain:
    """The values that a parameter can take. `check` refuses one number, with an error that says what to do."""

    def __init__(
        self, check: Callable[[Any, str], Any], low: float, high: float, *, open_low: bool = False, whole: bool = False
    ) -> None:
        self.check, self.low, self.high, self.open_low, self.whole = check, low, high, open_low, whole

    def checked(self, value: Any, name: str) -> Any:
        """One number as it came, so that a fraction stays exact, or an array of floats that nobody can change."""
        if isinstance(value, (int, float, str)) or not isinstance(value, (Iterable, StandIn)):
            return self.check(value, name)
        if isinstance(value, StandIn):
            return value
        if isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim and value.dtype.hasobject):
            stand_in: Any = next((each for each in value if isinstance(each, StandIn)), None)
            if stand_in is not None:  # It makes one stand-in of the whole list.
                return stand_in.__array_ufunc__(np.positive, "__call__", value)
        floats = checks.numbers(value, name)
        if not floats.ndim:
            return self.check(value, name)
        checks.count(floats.size, f"len({name})", least=1)
        for doubtful in (floats.min(), floats.max(), *(floats[floats % 1 != 0][:1] if self.whole else ())):
            self.check(doubtful, name)
        floats = floats.copy()
        floats.flags.writeable = False
        return floats


def _checked_shape(value: Any, name: str) -> float:
    if type(value) in (int, float) and SMALLEST_SHAPE <= value <= LARGEST_SHAPE:
        return value  # type: ignore[no-any-return]
    checked = checks.positive(value, name)
    if not SMALLEST_SHAPE <= checked <= LARGEST_SHAPE:
        raise ValueError(say("families.shape_range", name=name, value=checks.quote(checked)))
    return checked


def _checked_mean_count(value: Any, name: str) -> float:
    checked = checks.non_negative(value, name)
    if checked > LARGEST_SHAPE:
        raise ValueError(say("checks.too_many", name=name, value=checks.quote(checked), most="1e15"))
    return checked


REAL = Domain(checks.number, -math.inf, math.inf)
POSITIVE = Domain(checks.positive, 0, math.inf, open_low=True)
SHAPE = Domain(_checked_shape, 0, math.inf, open_low=True)
PROBABILITY = Domain(checks.probability, 0, 1)
COUNT = Domain(checks.count, 0, math.inf, whole=True)
MEAN_COUNT = Domain(_checked_mean_count, 0, math.inf)


class Family(Distribution):
    """A distribution given by a formula. It equals another of its family that has the same parameters.

    `log_density(x, *parameters)` is that formula, as a textbook has it, for x within the support. It checks nothing,
    and uses only arithmetic and the functions of `numerics.special`, so a model can record it on stand-ins.
    """

    domains: dict[str, Domain]
    log_density: Callable[..., Numbers]
    _careful_log_density: Callable[..., Numbers] | None = None  # The same, in a form for huge shapes and counts.
    _shown_by_name = False

    def __init__(self, *values: Any) -> None:
        self.parameters: dict[str, Any] = {}
        for (name, domain), given in zip(self.domains.items(), values, strict=True):
            value = self.parameters[name] = domain.checked(given, name)
            if type(value) is np.ndarray:
                self.batch_shape = broadcast_shape(self.batch_shape, value.shape, name)

    def with_parameters(self, **values: Any) -> Self:
        return type(self)(**{**self.parameters, **values})

    def members(self) -> list[Any]:
        columns = [np.broadcast_to(value, self.batch_shape).ravel().tolist() for value in self.parameters.values()]
        return [
            self.with_parameters(**dict(zip(self.parameters, row, strict=True))) for row in zip(*columns, strict=True)
        ]

    @property
    def has_stand_ins(self) -> bool:
        return any(isinstance(value, StandIn) for value in self.parameters.values())

    def _floats(self) -> list[Numbers]:
        """The parameters, ready for numpy."""
        return [value if isinstance(value, np.ndarray) else float(value) for value in self.parameters.values()]

    def _for_all(self, answer: Any) -> Any:
        """An answer that depends on only some of the parameters, once for each distribution of an array."""
        return np.broadcast_to(answer, self.batch_shape) if self.batch_shape else answer

    def _log_inside(self, x: Numbers) -> Numbers:
        """The log density at values within the support, by whichever formula keeps its digits."""
        parameters, formula = self._floats(), self.log_density
        x = x if isinstance(x, np.ndarray) else np.float64(x)  # Python's own floats raise where numpy's overflow.
        if self._careful_log_density is not None:
            sizes = [*parameters, x] if self.is_discrete else parameters
            if any((size.max(initial=0) if isinstance(size, np.ndarray) else size) > TEXTBOOK_UP_TO for size in sizes):
                formula = self._careful_log_density
        with np.errstate(all="ignore"):
            return np.fmax(formula(x, *parameters), -np.inf)  # Infinity less infinity, at an end, is a density of 0.

    def _log_anywhere(self, x: Floats) -> Floats:
        low, high = (end if isinstance(end, np.ndarray) else float(end) for end in self.support)
        inside = np.minimum(np.maximum(x, low), high)
        return np.where((inside == x) & np.isfinite(x), self._log_inside(inside), -np.inf)

    def _identity(self) -> tuple[Any, ...]:
        values = self.parameters.values()
        return type(self), *((it.shape, it.tobytes()) if isinstance(it, np.ndarray) else it for it in values)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Family) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        spelt = [f"{name}=" * self._shown_by_name + spell(value) for name, value in self.parameters.items()]
        return f"{type(self).__name__}({', '.join(spelt)})"


def parameter(name: str, text: str) -> Any:
    """A property that reads one parameter, with `text` as its docstring."""
    return property(lambda self: self.parameters[name], doc=text)


def spell(value: object) -> str:
    """A parameter as code, without the noise in a float's last digits."""
    if isinstance(value, np.ndarray):
        return f"[{', '.join(map(spell, value[:6]))}{', ...' * (len(value) > 6)}]"
    return f"{value:.12g}" if isinstance(value, float) else repr(value)


def is_exact(*parameters: object) -> bool:
    """Whether results should be fractions: some parameter is one, and the rest are whole numbers."""
    return {Fraction} <= set(map(type, parameters)) <= {Fraction, int}


def whole_if_it_is(value: float) -> float:
    """4.0 as 4, which keeps a fraction exact when added to it."""
    return int(value) if isinstance(value, float) and value.is_integer() and value <= checks.LARGEST_COUNT else value
