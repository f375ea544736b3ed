"""The Dirichlet distribution: what is known about the shares of several categories."""

from __future__ import annotations

import math
import operator
from collections.abc import Hashable, Iterable, Mapping
from functools import reduce
from itertools import accumulate
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pycore.base import checks
from pycore.base.checks import Floats, quote
from pycore.base.display import Displayable, Output
from pycore.distributions.beta import Beta
from pycore.distributions.evidence import NOTHING
from pycore.distributions.likelihoods import BinomialLikelihood
from pycore.distributions.parameters import Parametric, checked_shape, is_exact, spell
from pycore.language import format_number, say
from pycore.numerics.densities import exp
from pycore.tables.table import Table

if TYPE_CHECKING:
    from pycore.charts.chart import Chart

MOST_CURVES = 12


class Dirichlet(Parametric, Displayable):
    """The Beta for more than two categories, from a list or a mapping of their `alpha`. An update adds the counts.

    `d[category]` is the Beta of one category's share, with its intervals and predictions.

    >>> animals = Dirichlet({"lion": 1, "tiger": 1, "bear": 1}).update({"lion": 3, "tiger": 2, "bear": 1})
    >>> animals.mean().round(3).tolist(), animals["bear"]
    ([0.444, 0.333, 0.222], Beta(2, 7))
    """

    def __init__(self, alpha: Mapping[Any, float] | Iterable[float]) -> None:
        self._alpha = {name: checked_shape(value, "alpha") for name, value in _by_category(alpha, "alpha").items()}
        if len(self._alpha) < 2:
            raise ValueError(say("families.two_categories", value=quote(alpha)))
        self._total = sum(self._alpha.values())
        self._exact = is_exact(*self._alpha.values())
        self._evidence: Any = 1  # A fraction, while it can be one.
        self._log_evidence, self._seen = 0.0, NOTHING
        self._last_update: tuple[Dirichlet, list[int]] | None = None

    @property
    def categories(self) -> list[Any]:
        """The names, or 0, 1, 2... if `alpha` was a list."""
        return list(self._alpha)

    @property
    def alpha(self) -> NDArray[Any]:
        """The parameters, in the order of `categories`."""
        return self._array(self._alpha.values())

    @property
    def log_evidence(self) -> float:
        """The logarithm of `evidence`, which holds where that would round to zero."""
        return self._log_evidence

    @property
    def evidence(self) -> Any:
        """The probability that the first prior gave to all the observations since, in the order they came."""
        return self._evidence if is_exact(self._evidence) else exp(self._log_evidence)

    def update(self, counts: Mapping[Any, int] | Iterable[int]) -> Dirichlet:
        """The posterior after these counts: a list in the order of `categories`, or a mapping that may skip zeros.

        >>> Dirichlet([1, 1, 1]).update([3, 2, 1])
        Dirichlet([4, 3, 2])
        """
        seen, alpha = self._checked_counts(counts), list(self._alpha.values())
        posterior = Dirichlet({name: value + k for (name, value), k in zip(self._alpha.items(), seen, strict=True)})
        # Each category against those before it is a Beta's update, and the evidence is their product.
        steps = [
            Beta(value, earlier_alpha).update(BinomialLikelihood(k, k + earlier_seen, any_order=False))
            for value, k, earlier_alpha, earlier_seen in zip(
                alpha[1:], seen[1:], accumulate(alpha), accumulate(seen), strict=False
            )
        ]
        posterior._log_evidence = self._log_evidence + math.fsum(step.log_evidence for step in steps)
        posterior._evidence = self._evidence * math.prod(step.evidence for step in steps)
        posterior._seen = self._seen.plus({repr(name): k for name, k in zip(self, seen, strict=True) if k})
        posterior._last_update = Dirichlet(self._alpha), seen
        return posterior

    def _checked_counts(self, counts: Any) -> list[int]:
        given = _by_category(counts, "counts")
        if hasattr(counts, "items"):
            for name in given:
                self._check_category(name)
            given = {name: given.get(name, 0) for name in self._alpha}
        if len(given) != len(self._alpha):
            raise ValueError(say("families.one_count_each", given=len(given), needed=len(self._alpha)))
        return [checks.count(value, "counts") for value in given.values()]

    def _check_category(self, name: Hashable) -> None:
        if name not in self._alpha:
            raise ValueError(say("families.no_category", name=quote(name), categories=quote(self.categories)))

    def __getitem__(self, category: Hashable) -> Beta:
        self._check_category(category)
        own = self._alpha[category]
        if own < self._total / 2:
            return Beta(own, self._total - own)
        return Beta(own, sum(value for name, value in self._alpha.items() if name != category))

    def __iter__(self) -> Any:
        return iter(self._alpha)

    def mean(self) -> NDArray[Any]:
        """Each category's expected share, which is also its probability in the next observation."""
        return self._array(value / self._total for value in self._alpha.values())

    def var(self) -> NDArray[Any]:
        """The variance of each category's share."""
        return self._array(self[name].var() for name in self)

    def sd(self) -> Floats:
        """The standard deviation of each category's share."""
        return np.array([self[name].sd() for name in self])

    def mode(self) -> NDArray[Any]:
        """The shares at which the density is highest. It needs every alpha to be 1 or more, and not all to be 1."""
        excess = self._total - len(self._alpha)
        if min(self._alpha.values()) < 1 or not excess:
            raise ValueError(say("families.mode_dirichlet", name=repr(self)))
        return self._array((value - 1) / excess for value in self._alpha.values())

    def sample(self, size: int, seed: int | np.random.Generator | None = None) -> Floats:
        """An array with a row of shares for each of `size` draws. The same `seed` gives the same draws."""
        size = checks.count(size, "size", most=checks.MOST_VALUES // len(self._alpha))
        return checks.generator(seed).dirichlet(self.alpha.astype(float), size)

    def summary(self, mass: float = 0.9) -> Table:
        """A table of each category's mean, standard deviation and equal-tailed interval."""
        lows, highs = zip(*(self[name].interval(mass) for name in self), strict=True)
        rows: dict[str, Any] = {"mean": self.mean(), "sd": self.sd(), "low": lows, "high": highs}
        percent = format_number(100.0 * mass)
        columns = {say(f"distribution.{name}", percent=percent): values for name, values in rows.items()}
        return Table({say("families.category"): self.categories, "alpha": list(self._alpha.values()), **columns})

    def plot(self, *, title: str = "", interval: float | None = None) -> Chart:
        """The density of each category's share, in one chart."""
        checks.count(len(self._alpha), "len(alpha)", most=MOST_CURVES)
        return reduce(operator.add, (self[name].plot(label=str(name), title=title, interval=interval) for name in self))

    def plot_update(self, *, interval: float | None = None) -> Chart:
        """A panel for each category's share, with the prior, likelihood and posterior of the latest update."""
        from pycore.charts.chart import panels

        if self._last_update is None:
            raise ValueError(say("distribution.not_updated"))
        checks.count(len(self._alpha), "len(alpha)", most=MOST_CURVES)
        prior, seen = self._last_update
        return panels(
            [
                prior[name].update(BinomialLikelihood(k, sum(seen))).plot_update(title=str(name), interval=interval)
                for name, k in zip(self, seen, strict=True)
            ]
        )

    def _outputs_(self) -> list[Output]:
        return [{"kind": "text", "text": repr(self)}, *self.summary()._outputs_()]

    def _array(self, values: Iterable[float]) -> NDArray[Any]:
        return np.array(list(values), dtype=object if self._exact else float)

    def _parameters(self) -> tuple[Any, ...]:
        return tuple(self._alpha.items())

    def __repr__(self) -> str:
        if self.categories == list(range(len(self._alpha))):
            return f"Dirichlet([{', '.join(map(spell, self._alpha.values()))}])"
        return "Dirichlet({" + ", ".join(f"{name!r}: {spell(value)}" for name, value in self._alpha.items()) + "})"


def _by_category(values: Any, name: str) -> dict[Any, Any]:
    if hasattr(values, "items"):
        return dict(values.items())
    if isinstance(values, str | set) or not isinstance(values, Iterable):
        raise TypeError(say("checks.not_sequence", name=name, value=quote(values)))
    return dict(enumerate(values))
