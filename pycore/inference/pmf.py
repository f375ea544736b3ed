"""Bayes' theorem over a list of hypotheses."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from pycore.base.checks import quote
from pycore.base.display import Output
from pycore.distributions.distribution import Distribution
from pycore.distributions.likelihoods import Likelihood
from pycore.distributions.regions import Interval
from pycore.inference.hypotheses import Hypotheses
from pycore.inference.tabulated import Tabulated
from pycore.inference.weights import Weights
from pycore.language import format_number, say
from pycore.tables.table import Table

if TYPE_CHECKING:
    from pycore.charts.chart import Chart

PerHypothesis = Mapping[Any, Any] | Iterable[Any] | Callable[[Any], Any]
MOST_LISTED = 12


class Pmf(Tabulated):
    """Hypotheses and their probabilities: `Pmf({hypothesis: weight})`, or `Pmf(values, weights)`.

    Weights are scaled to total 1, and fractions give exact results. Hypotheses may be names, tuples or numbers;
    numbers also give `mean()`, `interval()` and the rest.

    >>> lines = Pmf({"A": 0.40, "B": 0.35, "C": 0.25})
    >>> after = lines.update({"A": 0.02, "B": 0.03, "C": 0.05})
    >>> round(after["B"], 4), round(after.total_probability, 4)
    (0.3387, 0.031)
    """

    _evidence: Weights | None = None
    _total_probability: Weights | None = None
    _odd_total: float | None = None  # Of weights that looked like probabilities and did not total 1.
    _parameter_range: Interval | None = None

    def __init__(self, values: Mapping[Any, Any] | Iterable[Hashable], weights: PerHypothesis | None = None) -> None:
        if weights is None:
            if not hasattr(values, "items") or _is_bare_column(values):
                raise TypeError(say("pmf.values_alone", value=quote(values)))
            pairs = list(values.items())
            values, weights = [value for value, _ in pairs], [weight for _, weight in pairs]
        elif isinstance(values, set | frozenset) and not (callable(weights) or isinstance(weights, Mapping)):
            raise TypeError(say("pmf.unordered", value=quote(values)))
        hypotheses = Hypotheses.of(values)
        given = hypotheses.weigh(weights, "weights")
        self._start(hypotheses, given)
        shares = given.floats()
        if not callable(weights) and shares.max() < 1 and not math.isclose(shares.sum(), 1):
            self._odd_total = float(shares.sum())

    @staticmethod
    def uniform(values: Iterable[Hashable]) -> Pmf:
        """Equally probable hypotheses.

        >>> Pmf.uniform([4, 6, 8, 12])[6]
        0.25
        """
        hypotheses, equal = Hypotheses.of(values), object.__new__(Pmf)
        equal._start(hypotheses, Weights(np.ones(len(hypotheses)), denominator=1))
        return equal

    def _start(self, hypotheses: Hypotheses, weights: Weights) -> None:
        total = weights.sum()
        if total.is_zero():
            raise ValueError(say("pmf.no_weight"))
        self._hypotheses, self._weights = hypotheses, weights / total

    def update(self, likelihood: PerHypothesis, *, log: bool = False) -> Self:
        """Bayes' theorem: a new distribution, in which each hypothesis is weighed by how well it predicted the data.

        `likelihood` is P(data | hypothesis): a mapping, a list in the order of `values`, or a function of the
        hypothesis, such as `binomial_likelihood(k, n)` or your own. With `log=True`, give its logarithm.

        >>> dice = Pmf.uniform([4, 6, 12])
        >>> dice.update(lambda sides: 1 / sides if sides >= 5 else 0)
        Pmf({4: 0, 6: 0.6667, 12: 0.3333})
        """
        if not callable(likelihood) and isinstance(likelihood, Distribution):
            raise TypeError(say("pmf.distribution_for_likelihood", value=quote(likelihood)))
        prior = self._weights
        likelihoods = self._hypotheses.weigh(likelihood, "likelihood", log)

        products = prior * likelihoods
        total_probability = products.sum()
        if total_probability.is_zero():
            raise ValueError(say("pmf.impossible"))
        posterior = products / total_probability

        return self._successor(posterior, total_probability, likelihood)._after(self, likelihoods)

    def _successor(self, posterior: Weights, total_probability: Weights, likelihood: object) -> Self:
        new = object.__new__(type(self))
        new._hypotheses, new._weights, new._odd_total = self._hypotheses, posterior, self._odd_total
        new._total_probability = total_probability
        new._evidence = total_probability if self._evidence is None else self._evidence * total_probability
        new.parameter, new._parameter_range = self.parameter, self._parameter_range
        new._seen = self._seen.after(likelihood)
        if isinstance(likelihood, Likelihood):
            new.parameter, new._parameter_range = likelihood.parameter, likelihood.support
        return new

    @property
    def total_probability(self) -> Any:
        """P(data) in the latest update: the sum of prior times likelihood."""
        if self._total_probability is None:
            raise ValueError(say("pmf.not_updated"))
        return self._total_probability.numbers().item()

    @property
    def evidence(self) -> Any:
        """The probability of all the data since the prior. After much data it rounds to 0: use `log_evidence`."""
        return 1.0 if self._evidence is None else self._evidence.numbers().item()

    @property
    def log_evidence(self) -> float:
        """The natural logarithm of `evidence`."""
        return 0.0 if self._evidence is None else float(self._evidence.logs[0])

    def table(self) -> Table:
        """The Bayes table of the latest update: prior, likelihood, product and posterior.

        >>> urns = Pmf.uniform(["I", "II"]).update([0.6, 0.2])
        >>> urns.table()
        Hypothesis  Prior  Likelihood  Product  Posterior
        I             0.5         0.6      0.3       0.75
        II            0.5         0.2      0.1       0.25
        Total           1                  0.4          1
        """
        from pycore.views.pmf import bayes_table

        return bayes_table(self)

    def predictive(
        self,
        n: float | None = None,
        draws: int | None = None,
        seed: int | None = None,
        *,
        exposure: float | None = None,
        sigma: float | None = None,
    ) -> Pmf:
        """The distribution of new data. For a proportion, of the successes in `n` more trials.

        For a rate, of the events in the next `exposure` periods. For a mean, of the next measurement, whose own
        spread is `sigma`, or of the average of the next `n`. It is exact, unless `draws` asks for a simulation.

        >>> Pmf.uniform([0.5, 1.0]).predictive(2)
        Pmf({0: 0.125, 1: 0.25, 2: 0.625})
        >>> round(Grid(0, 20).update(poisson_likelihood([6, 2])).predictive(exposure=2).mean(), 3)
        9.0
        """
        from pycore.inference.predictive import predict

        return predict(self, n, exposure, sigma, draws, seed)

    def _notes(self) -> list[str]:
        return [] if self._odd_total is None else [say("pmf.odd_total", total=format_number(self._odd_total))]

    def summary(self, mass: float = 0.9) -> Table:
        """For numbers, a table of the mean, median, mode, standard deviation and interval; else `table()`."""
        if not self._hypotheses.numeric:
            return self.table()
        summary, ties = super().summary(mass), len(self._modes())
        summary.notes += [say("pmf.tied_modes", count=ties)] if ties > 1 else []
        return summary

    def plot(self, *, label: str = "", title: str = "", interval: float | None = None, color: str = "") -> Chart:
        """A chart of the probabilities. For numbers, `interval=0.9` shades the equal-tailed 90% interval."""
        from pycore.views.pmf import plot_named

        if self._hypotheses.numeric or interval is not None:
            return super().plot(label=label, title=title, interval=interval, color=color)
        return plot_named(self, label, title, color or "blue")

    def plot_update(self, *, title: str = "", interval: float | None = None) -> Chart:
        """The prior, the likelihood and the posterior of the latest update, in one chart."""
        from pycore.views.pmf import plot_named_update

        if self._hypotheses.numeric or interval is not None or self._last_update is None:
            return super().plot_update(title=title, interval=interval)
        return plot_named_update(self, title)

    def _outputs_(self) -> list[Output]:
        if self._hypotheses.numeric and len(self) > MOST_LISTED:
            return super()._outputs_()
        return self.table()._outputs_()

    def _repr_html_(self) -> str:
        return (self.summary() if len(self) > MOST_LISTED else self.table())._repr_html_()

    def __repr__(self) -> str:
        from pycore.views.pmf import code_for

        shown = zip(self.values[:MOST_LISTED].tolist(), self.probabilities[:MOST_LISTED].tolist(), strict=True)
        listed = ", ".join(f"{quote(value)}: {code_for(probability)}" for value, probability in shown)
        return f"Pmf({{{listed}{', ...' * (len(self) > MOST_LISTED)}}})"


def _is_bare_column(values: Any) -> bool:
    """A pandas column whose index only numbers the rows: those are no hypotheses."""
    index = getattr(values, "index", None)
    return type(index).__name__ == "RangeIndex" and values.index.name is None
