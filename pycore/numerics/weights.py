"""Arithmetic on probabilities that neither rounds to zero nor spoils a fraction."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.base.checks import Floats

MODERATE = 1e150  # Two floats between 1/MODERATE and this can be multiplied or divided safely.
LARGEST_WHOLE = 2**40  # Below it, a float's rounding cannot hide which whole number was meant.


class Weights:
    """Non-negative numbers with `*`, `/` and `sum()`.

    They are fractions when given fractions, and floats while floats can hold them, so that results match a
    calculation by hand. Past that they are logarithms: a product of 10,000 probabilities is too small for a float.

    `denominator` says that the floats are whole numbers over it, so 1/3 can still join a fraction exactly.
    """

    _floats: Floats | None = None  # Of logarithms, once worked out.
    _shares: Floats | None = None  # Of a sum of logarithms: each term's part in it.
    _wholes: list[int] | None = None

    def __init__(
        self, plain: NDArray[Any] | None = None, *, logs: Floats | None = None, denominator: int | None = None
    ) -> None:
        self.plain, self.denominator = plain, denominator
        self.exact = plain is not None and plain.dtype.hasobject
        if logs is not None:
            self.logs = logs

    @classmethod
    def of_large_wholes(cls, wholes: list[int]) -> Weights:
        """Counts of ways, say, which may have more digits than a float holds."""
        weights = cls(logs=np.array([log_of(whole) for whole in wholes]))
        weights._wholes = wholes
        return weights

    @cached_property
    def logs(self) -> Floats:
        assert self.plain is not None
        if self.exact:
            return np.array([log_of(weight) for weight in self.plain])
        with np.errstate(divide="ignore"):
            return np.asarray(np.log(self.plain))

    def floats(self) -> Floats:
        """The nearest floats, which may be zero or infinite."""
        if self.plain is not None and (not self.exact or self.plain.max() < MODERATE):
            return self.plain.astype(float, copy=False)
        if self._floats is None:
            with np.errstate(over="ignore"):
                self._floats = np.exp(self.logs)
        return self._floats

    def numbers(self) -> NDArray[Any]:
        """Fractions if they are exact, and else floats."""
        return self.plain if self.exact and self.plain is not None else self.floats()

    def __mul__(self, other: Weights) -> Weights:
        denominator = self.denominator * other.denominator if self.denominator and other.denominator else None
        return self._combine(other, operator.mul, operator.add, denominator)

    def __truediv__(self, total: Weights) -> Weights:
        """Divide by their own sum."""
        denominator = round(total.floats()[0] * total.denominator) if total.denominator else None
        shares = self._combine(total, operator.truediv, operator.sub, denominator)
        shares._floats = total._shares
        return shares

    def sum(self) -> Weights:
        if self.plain is not None and (self.exact or self._moderate):
            return Weights(self.plain.sum(keepdims=True), denominator=self.denominator)
        peak = self.logs.item(self.logs.argmax())
        if peak == -math.inf:
            return Weights(np.zeros(1))
        terms = self.logs - peak  # Beside the largest, whatever matters fits in a float.
        scaled_total = float(np.add.reduce(np.exp(terms, out=terms)))
        terms /= scaled_total
        total = Weights(logs=np.array([peak + math.log(scaled_total)]))
        total._shares = terms
        return total

    def is_zero(self) -> bool:
        """For a sum."""
        return self.plain is not None and bool(self.plain[0] == 0)

    def _combine(
        self, other: Weights, plainly: Callable[..., Any], in_logs: Callable[..., Any], denominator: int | None
    ) -> Weights:
        if (self.exact or other.exact) and all(side.exact or side._rational for side in (self, other)):
            return Weights(plainly(self._fractions(), other._fractions()))
        if self.plain is not None and other.plain is not None and self._moderate and other._moderate:
            small = denominator is not None and denominator < LARGEST_WHOLE
            return Weights(plainly(self.floats(), other.floats()), denominator=denominator if small else None)
        return Weights(logs=in_logs(self.logs, other.logs))

    @cached_property
    def _moderate(self) -> bool:
        plain = self.plain
        return plain is not None and bool(plain[plain > 0].min(initial=1) > 1 / MODERATE and plain.max() < MODERATE)

    @property
    def _rational(self) -> bool:
        if self._wholes is not None:
            return True
        return self.denominator is not None and float(self.floats().max()) * self.denominator < LARGEST_WHOLE

    def _fractions(self) -> NDArray[Any]:
        if self._wholes is not None:
            return np.array([Fraction(whole) for whole in self._wholes], dtype=object)
        if self.exact or self.denominator is None:
            return self.numbers()
        over = self.denominator
        return np.array([Fraction(round(weight * over), over) for weight in self.floats().tolist()], dtype=object)


def log_of(number: float | Fraction) -> float:
    """The logarithm of a non-negative number, even of a fraction that no float can hold."""
    if number == 0:
        return -math.inf
    if isinstance(number, Fraction) and not 1 / MODERATE < number < MODERATE:
        return math.log(number.numerator) - math.log(number.denominator)
    return math.log(number)


def are_affordable(fractions: int, bits: int) -> bool:
    """Whether this many fractions, of about this length, can be worked out in a second or so."""
    return fractions * (1 + (bits / 1000) ** 2) <= 100_000
