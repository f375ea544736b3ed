"""What can be read off a list of hypotheses and their probabilities: single entries, means, tails and quantiles."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pycore.base.checks import Floats, quote
from pycore.distributions.distribution import Discrete
from pycore.distributions.regions import ROUNDING, Interval
from pycore.inference.hypotheses import Hypotheses, plain
from pycore.inference.weights import Weights
from pycore.language import say


class Tabulated(Discrete):
    """The questions that a `Pmf` answers. Its weights total 1."""

    _hypotheses: Hypotheses
    _weights: Weights
    # Cached by hand: before Python 3.12, cached_property's lock takes a tenth of a small update's time.
    _sorted: tuple[NDArray[Any], NDArray[Any]] | None = None
    _totals: NDArray[Any] | None = None

    @property
    def values(self) -> NDArray[Any]:
        """The hypotheses, as an array."""
        return self._hypotheses.values

    @cached_property
    def probabilities(self) -> NDArray[Any]:
        """The probability of each hypothesis, as an array in the order of `values`."""
        probabilities = self._weights.numbers()
        probabilities.flags.writeable = False
        return probabilities

    def __getitem__(self, hypothesis: Any) -> Any:
        position = self._hypotheses.find(hypothesis)
        if position is None:
            raise ValueError(self._not_found(hypothesis))
        return self.probabilities.item(position)

    def _not_found(self, hypothesis: Any) -> str:
        return say("pmf.unknown", value=quote(hypothesis), values=quote(self.values[:7].tolist()))

    def __contains__(self, hypothesis: object) -> bool:
        return self._hypotheses.find(hypothesis) is not None

    def __iter__(self) -> Iterator[Any]:
        yield from self.values.tolist()

    def __len__(self) -> int:
        return len(self.values)

    def items(self) -> list[tuple[Any, Any]]:
        """Each hypothesis with its probability, as pairs.

        >>> Pmf({"sun": 3, "rain": 1}).items()
        [('sun', 0.75), ('rain', 0.25)]
        """
        return list(zip(self.values.tolist(), self.probabilities.tolist(), strict=True))

    def mode(self) -> Any:
        """The most probable hypothesis; the first of them, in a tie.

        >>> Pmf({"sun": 3, "rain": 1}).mode()
        'sun'
        """
        return self.values.item(self._modes()[0])

    def _modes(self) -> NDArray[np.intp]:
        masses = self.probabilities.astype(float, copy=False)
        return np.flatnonzero(masses >= masses.max() * (1 - ROUNDING))

    def mean(self) -> Any:
        """The average of the values, weighed by their probabilities.

        >>> Pmf({0: 3, 10: 1}).mean()
        2.5
        """
        values, probabilities = self._in_order
        return plain(values.dot(probabilities))

    def var(self) -> Any:
        """The average squared distance from the mean.

        >>> Pmf.uniform([0, 10]).var()
        25.0
        """
        values, probabilities = self._in_order
        return plain(((values - self.mean()) ** 2).dot(probabilities))

    @property
    def support(self) -> Interval:
        """The lowest and the highest hypothesis."""
        values, _ = self._in_order
        return values.item(0), values.item(-1)

    @property
    def _in_order(self) -> tuple[NDArray[Any], NDArray[Any]]:
        if self._sorted is None:
            order = self._hypotheses.order
            self._sorted = self._hypotheses.values[order], self._weights.numbers()[order]
        return self._sorted

    @property
    def _heads(self) -> NDArray[Any]:
        """The probability of the lowest 0, 1, 2... values."""
        if self._totals is None:
            self._totals = _running_totals(self._in_order[1])
        return self._totals

    @cached_property
    def _tails(self) -> NDArray[Any]:
        """Summed from the other end: 1 minus a head would lose a small tail."""
        return _running_totals(self._in_order[1][::-1])[::-1]

    def _masses(self) -> tuple[NDArray[Any], Floats]:
        values, probabilities = self._in_order
        return values, probabilities.astype(float, copy=False)

    def _cdf(self, x: Floats) -> Any:
        return self._heads[self._hypotheses.count_up_to(x)]

    def _below(self, x: Floats) -> Any:
        return self._heads[self._hypotheses.count_below(x)]

    def _sf(self, x: Floats) -> Any:
        return self._tails[self._hypotheses.count_up_to(x)]

    def _at_least(self, x: Floats) -> Any:
        return self._tails[self._hypotheses.count_below(x)]

    def pmf(self, k: ArrayLike) -> Any:
        """P(X = k), for a number or for each number of a list."""
        return super().pmf(k) if self._hypotheses.numeric else self[k]

    def _pmf(self, x: Floats) -> Any:
        ranks = self._hypotheses.count_below(x)
        return self._in_order[1].take(ranks, mode="clip") * (ranks < self._hypotheses.count_up_to(x))

    def _quantile(self, q: float) -> Any:
        values, _ = self._in_order
        if q in (0, 1):
            return values[self._weights.logs[self._hypotheses.order] > -math.inf].item(-int(q))
        return values.item(self._heads.searchsorted(q * (1 - ROUNDING)) - 1)

    def _draw(self, generator: np.random.Generator, size: int) -> NDArray[Any]:
        return self.values[generator.choice(len(self), size, p=self.probabilities.astype(float, copy=False))]


def _running_totals(probabilities: NDArray[Any]) -> NDArray[Any]:
    totals = np.zeros(len(probabilities) + 1, probabilities.dtype)
    np.add.accumulate(probabilities, out=totals[1:])
    totals /= totals.item(-1)
    return totals
