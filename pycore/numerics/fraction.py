"""Continued fractions c1 / (u + d1 + c2 / (u + d2 + ...)), at one point or at many."""

from collections.abc import Callable

import numpy as np

from pycore.numerics.densities import Floats, Numbers

TOLERANCE = 2e-16


class ContinuedFraction:
    """`term(n)` gives (cn, dn). Terms are kept, as a quantile asks for the same ones several times."""

    def __init__(self, term: Callable[[int], tuple[float, float]]) -> None:
        self._term = term
        self._terms: dict[int, tuple[float, float]] = {}

    def __call__(self, u: Numbers) -> Numbers:
        return self._backwards(u) if isinstance(u, np.ndarray) else self._forwards(u)[0]

    def _forwards(self, u: float) -> tuple[float, int]:
        """The value and the depth that it took, by Steed's method."""
        terms = self._terms
        n, ratio, change, total = 0, 0.0, -1.0, 0.0
        while True:
            n += 1
            if n not in terms:
                terms[n] = self._term(n)
            c, d = terms[n]
            carried = c * ratio
            ratio = 1.0 / (u + d + carried)
            change *= -(carried if n > 1 else c) * ratio
            total += change
            if not abs(change) > TOLERANCE * abs(total):
                return total, n

    def _backwards(self, u: Floats) -> Floats:
        """In place, from the depth that the slowest point needs: the one with the least u."""
        values = np.zeros_like(u)
        for n in range(self._forwards(float(u.min()))[1], 0, -1):
            c, d = self._terms[n]
            values += u
            values += d
            np.divide(c, values, out=values)
        return values
