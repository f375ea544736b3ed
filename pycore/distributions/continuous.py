"""What every distribution with a density can do."""

from __future__ import annotations

import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pycore.base.checks import Floats
from pycore.distributions.distribution import Distribution
from pycore.numerics.densities import exp, log
from pycore.numerics.tails import Tails

FEW = 8  # Up to this many numbers, a loop in `math` is quicker than numpy.


class Continuous(Distribution):
    """A distribution with a density. A subclass gives `_log_anywhere` and `_make_tails`."""

    finite_moments = math.inf  # The mean of |X| to any lower power is finite.

    def _log_anywhere(self, x: Floats) -> Floats:
        """Minus infinity outside the support, and plus infinity where the density has no bound."""
        raise NotImplementedError

    def _make_tails(self) -> Tails:
        raise NotImplementedError

    @cached_property
    def tails(self) -> Tails:
        self.require_single()
        return self._make_tails()

    def log_pdf(self, x: ArrayLike) -> Any:
        """The logarithm of the density, which holds where the density itself would round to zero.

        >>> Normal([0, 40], 1).log_pdf(40).round(1).tolist()
        [-800.9, -0.9]
        """
        return self._broadcast(self._log_anywhere, x, "x")

    def pdf(self, x: ArrayLike) -> Any:
        """The density at x. It is no probability, and can pass 1: probabilities are areas under it.

        >>> round(Beta(2, 2).pdf(0.5), 4)
        1.5
        """
        return exp(self.log_pdf(x))

    def _tails_at(self, x: Floats, upper: bool) -> Floats:
        tail = self.tails.tail
        with np.errstate(over="ignore"):
            return np.asarray([tail(value, upper) for value in x.tolist()] if x.size <= FEW else tail(x, upper), float)

    def _cdf(self, x: Floats) -> Floats:
        return self._tails_at(x, upper=False)

    def _sf(self, x: Floats) -> Floats:
        return self._tails_at(x, upper=True)

    def _quantile(self, q: float) -> float:
        return self.tails.quantile(log(min(q, 1 - q)), q > 0.5)

    def tail_quantile(self, probability: float, upper: bool) -> float:
        return self.tails.quantile(log(probability), upper)

    def __array_ufunc__(self, function: Any, method: str, *operands: Any, **options: Any) -> Any:
        from pycore.distributions import arithmetic  # Not at the top: few programs need it.

        return NotImplemented if method != "__call__" or options else arithmetic.combine(function, operands)
