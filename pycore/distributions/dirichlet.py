"""The Dirichlet distribution: what is known about the shares of several categories."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Set
from itertools import accumulate
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pycore.base import checks
from pycore.base.checks import Floats, quote
from pycore.base.display import Displayable, Output, view
from pycore.distributions import evidence
from pycore.distributions.beta import Beta
from pycore.distributions.family import (
    SHAPE,
    is_exact,
    spell,
)
from pycore.distributions.likelihoods import BinomialLikelihood
from pycore.language import say
from pycore.numerics.weights import Weights

if TYPE_CHECKING:
    from pycore.charts.chart import Chart
    from pycore.tables.table import Table


class Dirichlet(Displayable):
    """The Beta for more than two categories, from a list or a mapping of their `alpha`. An update adds the counts.

    `d[category]` is the Beta of one category's share, with its intervals and predictions.

    >>> animals = Dirichlet({"lion": 1, "tiger": 1, "bear": 1}).update({"lion": 3, "tiger": 2, "bear": 1})
    >>> animals.mean().round(3).tolist(), animals["bear"]
    ([0.444, 0.333, 0.222], Beta(2, 7))
    """

    def __init__(self, alpha: Mapping[Any, float] | Iterable[float]) -> None:
        self.parameters = {name: SHAPE.check(value, "alpha") for name, value in _by_category(alpha, "alpha").items()}
        if len(self.parameters) < 2:
            raise ValueError(say("families.two_categories", value=quote(alpha)))
        self._total = sum(self.parameters.values())
        self._exact = is_exact(*self.parameters.values())
        self.record: evidence.Record | None = None

    @property
    def categories(self) -> list[Any]:
        """The names, or 0, 1, 2... if `alpha` was a list."""
        return list(self.parameters)

    @property
    def alpha(self) -> NDArray[Any]:
        """The parameters, in the order of `categories`."""
        return self._array(self.parameters.values())

    @property
    def log_evidence(self) -> float:
        """The logarithm of `evidence`, which holds where that would round to zero."""
        return evidence.log_evidence(self.record)

    @property
    def evidence(self) -> Any:
        """The probability that the first prior gave to all the observations since, in the order they came."""
        return evidence.evidence(self.record)

    def update(self, counts: Mapping[Any, int] | Iterable[int]) -> Dirichlet:
        """The posterior after these counts: a list in the order of `categories`, or a mapping that may skip zeros.

        >>> Dirichlet([1, 1, 1]).update([3, 2, 1])
        Dirichlet([4, 3, 2])
        """
        seen = self._checked_counts(counts)
        posterior = Dirichlet({name: alpha + k for (name, alpha), k in zip(self.parameters.items(), seen, strict=True)})
        data = evidence.Data({repr(name): k for name, k in zip(self, seen, strict=True) if k})
        posterior.record = evidence.Record(self, seen, data)
        return posterior

    def probability_of(self, seen: list[int]) -> Weights:
        """Each category against those before it is a Beta's update, and P(data) is the product of theirs."""
        alpha, probability = list(self.parameters.values()), Weights(np.ones(1), denominator=1)
        for own, k, others, earlier in zip(alpha[1:], seen[1:], accumulate(alpha), accumulate(seen), strict=False):
            probability *= Beta(own, others).probability_of(BinomialLikelihood(k, k + earlier, any_order=False))
        return probability

    def _checked_counts(self, counts: Any) -> list[int]:
        given = _by_category(counts, "counts")
        if hasattr(counts, "items"):
            for name in given:
                self._check_category(name)
            given = {name: given.get(name, 0) for name in self.parameters}
        if len(given) != len(self.parameters):
            raise ValueError(say("families.one_count_each", given=len(given), needed=len(self.parameters)))
        return [checks.count(value, "counts") for value in given.values()]

    def _check_category(self, name: Hashable) -> None:
        if name not in self.parameters:
            raise ValueError(say("families.no_category", name=quote(name), categories=quote(self.categories)))

    def __getitem__(self, category: Hashable) -> Beta:
        self._check_category(category)
        own = self.parameters[category]
        if own < self._total / 2:
            return Beta(own, self._total - own)
        return Beta(own, sum(value for name, value in self.parameters.items() if name != category))

    def __iter__(self) -> Any:
        return iter(self.parameters)

    def mean(self) -> NDArray[Any]:
        """Each category's expected share, which is also its probability in the next observation."""
        return self._array(value / self._total for value in self.parameters.values())

    def var(self) -> NDArray[Any]:
        """The variance of each category's share."""
        return self._array(self[name].var() for name in self)

    def sd(self) -> Floats:
        """The standard deviation of each category's share."""
        return np.array([self[name].sd() for name in self])

    def mode(self) -> NDArray[Any]:
        """The shares at which the density is highest. It needs every alpha to be 1 or more, and not all to be 1."""
        excess = self._total - len(self.parameters)
        if min(self.parameters.values()) < 1 or not excess:
            raise ValueError(say("families.mode_dirichlet", name=repr(self)))
        return self._array((value - 1) / excess for value in self.parameters.values())

    def sample(self, size: int, seed: int | np.random.Generator | None = None) -> Floats:
        """An array with a row of shares for each of `size` draws. The same `seed` gives the same draws."""
        size = checks.count(size, "size", most=checks.MOST_VALUES // len(self.parameters))
        return checks.generator(seed).dirichlet(self.alpha.astype(float), size)

    def summary(self, mass: float = 0.9) -> Table:
        """A table of each category's mean, standard deviation and equal-tailed interval."""
        return view("dirichlet.summary", self, mass)

    def plot(self, *, title: str = "", interval: float | None = None) -> Chart:
        """The density of each category's share, in one chart."""
        return view("dirichlet.plot", self, title, interval)

    def plot_update(self, *, interval: float | None = None) -> Chart:
        """A panel for each category's share, with the prior, likelihood and posterior of the latest update."""
        if self.record is None:
            raise ValueError(say("distribution.not_updated"))
        return view("dirichlet.plot_update", self, interval)

    def _outputs_(self) -> list[Output]:
        return [{"kind": "text", "text": repr(self)}, *self.summary()._outputs_()]

    def _array(self, values: Iterable[float]) -> NDArray[Any]:
        return np.array(list(values), dtype=object if self._exact else float)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dirichlet) and list(self.parameters.items()) == list(other.parameters.items())

    def __hash__(self) -> int:
        return hash(tuple(self.parameters.items()))

    def __repr__(self) -> str:
        if self.categories == list(range(len(self.parameters))):
            return f"Dirichlet([{', '.join(map(spell, self.parameters.values()))}])"
        return "Dirichlet({" + ", ".join(f"{name!r}: {spell(value)}" for name, value in self.parameters.items()) + "})"


def _by_category(values: Any, name: str) -> dict[Any, Any]:
    if hasattr(values, "items"):
        pairs = list(values.items())
        if len(dict(pairs)) < len(pairs):
            raise ValueError(say("families.repeated_category", name=name))
        return dict(pairs)
    if isinstance(values, str | Set) or not isinstance(values, Iterable):
        raise TypeError(say("checks.not_sequence", name=name, value=quote(values)))
    return dict(enumerate(checks.listed(values, name)))
