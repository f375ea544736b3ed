"""What can be read off a list of hypotheses and their probabilities: single entries, means, tails and quantiles."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pycore.base.checks import Floats, quote
from pycore.base.display import Output, view
from pycore.distributions.distribution import Distribution
from pycore.distributions.hypotheses import Hypotheses, plain
from pycore.distributions.regions import ROUNDING, Interval
from pycore.language import say
from pycore.numerics.weights import Weights

if TYPE_CHECKING:
    from pycore.tables.table import Table


class Tabulated(Distribution):
    """Values and their probabilities, with the questions that they answer. Its weights total 1."""

    is_discrete = True
    hypotheses: Hypotheses
    weights: Weights
    # Cached by hand: before Python 3.12, cached_property's lock takes a tenth of a small update's time.
    _sorted: tuple[NDArray[Any], NDArray[Any]] | None = None
    _totals: NDArray[Any] | None = None

    @classmethod
    def of(cls, values: NDArray[Any], weights: Any, axis: str = "value") -> Self:
        """From distinct values and their weights, which need no checks."""
        given, tabulated = np.asarray(weights), object.__new__(cls)
        scaled = Weights(given if given.dtype.hasobject else given.astype(float))
        tabulated.hypotheses = Hypotheses(values.astype(np.int64) if values.dtype.kind in "iu" else values)
        tabulated.weights, tabulated.axis = scaled / scaled.sum(), axis
        return tabulated

    @property
    def values(self) -> NDArray[Any]:
        """The hypotheses, as an array."""
        return self.hypotheses.values

    @cached_property
    def probabilities(self) -> NDArray[Any]:
        """The probability of each hypothesis, as an array in the order of `values`."""
        probabilities = self.weights.numbers()
        probabilities.flags.writeable = False
        return probabilities

    def __getitem__(self, hypothesis: Any) -> Any:
        return self.probabilities.item(self._position(hypothesis))

    def _position(self, hypothesis: Any) -> int:
        position = self.hypotheses.find(hypothesis)
        if position is None:
            raise ValueError(self._not_found(hypothesis))
        return position

    def _not_found(self, hypothesis: Any) -> str:
        return say("pmf.unknown", value=quote(hypothesis), values=quote(self.values[:7].tolist()))

    def __contains__(self, hypothesis: object) -> bool:
        return self.hypotheses.find(hypothesis) is not None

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
        return self.values.item(self.modes()[0])

    def modes(self) -> NDArray[np.intp]:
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
            order = self.hypotheses.order
            self._sorted = self.hypotheses.values[order], self.weights.numbers()[order]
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

    def masses(self) -> tuple[NDArray[Any], Floats]:
        values, probabilities = self._in_order
        return values, probabilities.astype(float, copy=False)

    def _cdf(self, x: Floats) -> Any:
        return self._heads[self.hypotheses.count_up_to(x)]

    def _below(self, x: Floats) -> Any:
        return self._heads[self.hypotheses.count_below(x)]

    def _sf(self, x: Floats) -> Any:
        return self._tails[self.hypotheses.count_up_to(x)]

    def _at_least(self, x: Floats) -> Any:
        return self._tails[self.hypotheses.count_below(x)]

    def pmf(self, k: ArrayLike) -> Any:
        """P(X = k), for a number or for each number of a list."""
        return self._ask("_pmf", k, "k") if self.hypotheses.numeric else self[k]

    def log_pmf(self, k: ArrayLike) -> Any:
        """The logarithm of `pmf`, which holds where the probability itself would round to zero."""
        if self.hypotheses.numeric:
            return self._ask("_log_pmf", k, "k")
        return self.weights.logs.item(self._position(k))

    def _log_pmf(self, x: Floats) -> Floats:
        self._pmf(x)  # A grid refuses values between its points.
        ranks = self.hypotheses.count_below(x)
        logs = self.weights.logs[self.hypotheses.order].take(ranks, mode="clip")
        return np.where(ranks < self.hypotheses.count_up_to(x), logs, -np.inf)

    def _pmf(self, x: Floats) -> Any:
        ranks = self.hypotheses.count_below(x)
        return self._in_order[1].take(ranks, mode="clip") * (ranks < self.hypotheses.count_up_to(x))

    def _quantile(self, q: float) -> Any:
        values, _ = self._in_order
        if q in (0, 1):
            return values[self.weights.logs[self.hypotheses.order] > -math.inf].item(-int(q))
        return values.item(self._heads.searchsorted(q * (1 - ROUNDING)) - 1)

    def _draw(self, generator: np.random.Generator, shape: tuple[int, ...]) -> NDArray[Any]:
        return self.values[generator.choice(len(self), shape, p=self.probabilities.astype(float, copy=False))]

    def table(self) -> Table:
        return view("pmf.probability_table", self)

    def _outputs_(self) -> list[Output]:
        return view("pmf.outputs", self)

    def _repr_html_(self) -> str:
        return view("pmf.html", self)

    def __repr__(self) -> str:
        return view("pmf.code", self)

    def __array_ufunc__(self, function: Any, method: str, *operands: Any, **options: Any) -> Any:
        return combine(function, method, operands, options)


def combine(function: Any, method: str, operands: Any, options: dict[str, Any]) -> Any:
    """Arithmetic with a distribution over separate values. An exact result is a Pmf, if one of its operands is."""
    from pycore.distributions import arithmetic  # Not at the top: few programs need it.

    kind = next((type(it) for it in operands if isinstance(it, Tabulated) and it.spacing is None), Tabulated)
    return NotImplemented if method != "__call__" or options else arithmetic.combine(function, operands, kind.of)


def _running_totals(probabilities: NDArray[Any]) -> NDArray[Any]:
    totals = np.zeros(len(probabilities) + 1, probabilities.dtype)
    np.add.accumulate(probabilities, out=totals[1:])
    totals /= totals.item(-1)
    return totals
