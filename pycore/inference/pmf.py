"""Bayes' theorem over a list of hypotheses."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from pycore.base import checks
from pycore.base.checks import quote
from pycore.base.display import view
from pycore.distributions import evidence
from pycore.distributions.distribution import Distribution
from pycore.distributions.hypotheses import Hypotheses
from pycore.distributions.likelihoods import Likelihood
from pycore.distributions.tabulated import Tabulated
from pycore.inference.weighing import has_row_numbers, stays_exact, weigh
from pycore.language import format_number, say
from pycore.numerics.densities import exp
from pycore.numerics.weights import Weights

if TYPE_CHECKING:
    from pycore.charts.chart import Chart
    from pycore.tables.table import Table

PerHypothesis = Mapping[Any, Any] | Iterable[Any] | Callable[[Any], Any]

MOST_WORK = 300_000_000  # Hypotheses times outcomes: a few seconds.


class Pmf(Tabulated):
    """Hypotheses and their probabilities: `Pmf({hypothesis: weight})`, or `Pmf(values, weights)`.

    Weights are scaled to total 1, and fractions give exact results. Hypotheses may be names, tuples or numbers;
    numbers also give `mean()`, `interval()` and the rest.

    >>> lines = Pmf({"A": 0.40, "B": 0.35, "C": 0.25})
    >>> after = lines.update({"A": 0.02, "B": 0.03, "C": 0.05})
    >>> round(after["B"], 4), round(after.total_probability, 4)
    (0.3387, 0.031)
    """

    _odd_total: float | None = None  # Of weights that looked like probabilities and did not total 1.

    def __init__(self, values: Mapping[Any, Any] | Iterable[Hashable], weights: PerHypothesis | None = None) -> None:
        if weights is None:
            if has_row_numbers(values):
                raise TypeError(say("pmf.row_numbers"))
            if not hasattr(values, "items"):
                raise TypeError(say("pmf.values_alone", value=quote(values)))
            pairs = list(values.items())
            values, weights = [value for value, _ in pairs], [weight for _, weight in pairs]
        elif isinstance(values, set | frozenset) and not (callable(weights) or isinstance(weights, Mapping)):
            raise TypeError(say("pmf.unordered", value=quote(values)))
        hypotheses = Hypotheses.of(values)
        given = weigh(hypotheses, weights, "weights")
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
        self.hypotheses, self.weights = hypotheses, weights / total

    def update(self, likelihood: PerHypothesis, *, log: bool = False) -> Self:
        """Bayes' theorem: a new distribution, in which each hypothesis is weighed by how well it predicted the data.

        `likelihood` is P(data | hypothesis): a mapping, a list in the order of `values`, or a function of the
        hypothesis, such as `binomial_likelihood(k, n)` or your own. With `log=True`, give its logarithm.

        >>> dice = Pmf.uniform([4, 6, 12])
        >>> dice.update(lambda sides: 1 / sides if sides >= 5 else 0)
        Pmf({4: 0, 6: 0.6667, 12: 0.3333})
        """
        prior = self.weights
        likelihoods = self._weigh(likelihood, log)

        products = prior * likelihoods
        total_probability = self._total(products)
        posterior = products / total_probability

        return self._leads_to(posterior, likelihood, likelihoods, total_probability, log)

    def _weigh(self, likelihood: PerHypothesis, log: bool) -> Weights:
        if isinstance(likelihood, Distribution):
            raise TypeError(say("pmf.distribution_for_likelihood", value=quote(likelihood)))
        return weigh(self.hypotheses, likelihood, "likelihood", log is not False and checks.flag(log, "log"))

    def _total(self, products: Weights) -> Weights:
        total = products.sum()
        if total.is_zero():
            raise ValueError(say("pmf.impossible"))
        return total

    def _leads_to(self, posterior: Weights, given: Any, likelihoods: Weights, total: Weights, log: bool) -> Self:
        """A distribution over the same hypotheses, with the record of this update."""
        new = object.__new__(type(self))
        new.hypotheses, new.weights, new._odd_total = self.hypotheses, posterior, self._odd_total
        seen: Likelihood | evidence.Data
        if isinstance(given, Likelihood):
            new.axis, new.about, seen = given.axis, type(given), given
        else:
            from pycore.inference.own_functions import Fingerprint  # Not at the top: the import should be quick.

            function = given.get if isinstance(given, Mapping) else given if callable(given) else None
            best = int(posterior.floats().argmax())
            fingerprint = Fingerprint(function, self.values.item(best), likelihoods.logs.item(best), log)
            new.axis, new.about, seen = self.axis, self.about, evidence.Data({}, own=(fingerprint,))
        new.record = evidence.Record(self, likelihoods, seen, total)
        return new

    @property
    def total_probability(self) -> Any:
        """P(data) in the latest update: the sum of prior times likelihood."""
        if self.record is None:
            raise ValueError(say("pmf.not_updated"))
        return self.record.total_probability.numbers().item()

    @property
    def evidence(self) -> Any:
        """The probability of all the data since the prior. After much data it rounds to 0: use `log_evidence`."""
        return evidence.evidence(self.record)

    @property
    def log_evidence(self) -> float:
        """The natural logarithm of `evidence`."""
        return evidence.log_evidence(self.record)

    def table(self) -> Table:
        """The Bayes table of the latest update: prior, likelihood, product and posterior.

        >>> urns = Pmf.uniform(["I", "II"]).update([0.6, 0.2])
        >>> urns.table()
        Hypothesis  Prior  Likelihood  Product  Posterior
        I             0.5         0.6      0.3       0.75
        II            0.5         0.2      0.1       0.25
        Total           1                  0.4          1
        """
        return view("pmf.bayes_table", self)

    def predictive(
        self,
        n: float | None = None,
        draws: int | None = None,
        seed: int | None = None,
        *,
        exposure: float | None = None,
        sigma: float | None = None,
    ) -> Distribution:
        """The distribution of new data. For a proportion, of the successes in `n` more trials.

        For a rate, of the events in the next `exposure` periods. For a mean, of the next measurement, whose own
        spread is `sigma`, or of the average of the next `n`. It is exact, unless `draws` asks for a simulation.

        >>> Pmf.uniform([0.5, 1.0]).predictive(2)
        Pmf({0: 0.125, 1: 0.25, 2: 0.625})
        >>> round(Grid(0, 20).update(poisson_likelihood([6, 2])).predictive(exposure=2).mean(), 3)
        9.0
        """
        from pycore.distributions.predictions import new_data  # Not at the top: the import should be quick.

        future = new_data(self, n, exposure, sigma)
        found = future.exact(self._probabilities_of) if draws is None else future.simulated(draws, seed)
        return Pmf.of(found.values, found.probabilities, found.axis) if isinstance(found, Tabulated) else found

    def _probabilities_of(self, likelihoods: Iterable[Likelihood], count: int) -> list[Any]:
        """The total probability of each of `count` possible data."""
        values, masses = self.masses()
        values, masses = values[masses > 0].astype(float), masses[masses > 0]
        if count * (len(values) + 3000) > MOST_WORK:
            raise ValueError(say("pmf.predictive_too_large", outcomes=count, count=len(self)))
        likelihoods = list(likelihoods)
        if stays_exact(self.hypotheses, likelihoods[0], count):
            return [(self.weights * self._weigh(each, False)).sum().numbers().item() for each in likelihoods]
        return [exp(each.log_within_range(values)) @ masses for each in likelihoods]

    def replicate(
        self,
        size: int,
        draws: int = 1000,
        seed: int | None = None,
        *,
        n: int | None = None,
        exposure: float | None = None,
        sigma: float | None = None,
    ) -> Any:
        """An array of `draws` simulated data sets, one to a row. The `size` observations of a row share one hypothesis.

        Each observation counts the successes in `n` trials or the events in `exposure` periods, or is a measurement
        with spread `sigma`. `predictive().sample(size)` is no data set: each of its draws has a hypothesis of its own.

        >>> Grid(0, 1).update(binomial_likelihood(k=6, n=9)).replicate(9, draws=500).shape
        (500, 9)
        """
        from pycore.distributions.predictions import replicate

        return replicate(self, size, draws, seed, n, exposure, sigma)

    def notes(self) -> list[str]:
        return [] if self._odd_total is None else [say("pmf.odd_total", total=format_number(self._odd_total))]

    def summary(self, mass: float = 0.9) -> Table:
        """For numbers, a table of the mean, median, mode, standard deviation and interval; else `table()`."""
        return view("pmf.summary", self, mass)

    def plot(self, *, label: str = "", title: str = "", interval: float | None = None, color: str = "") -> Chart:
        """A chart of the probabilities. For numbers, `interval=0.9` shades the equal-tailed 90% interval."""
        if self.hypotheses.numeric or interval is not None:
            return super().plot(label=label, title=title, interval=interval, color=color)
        return view("named.plot", self, label, title, color or "blue")

    def plot_update(self, *, title: str = "", interval: float | None = None) -> Chart:
        """The prior, the likelihood and the posterior of the latest update, in one chart."""
        if self.hypotheses.numeric or interval is not None or self.record is None:
            return super().plot_update(title=title, interval=interval)
        return view("named.plot_update", self, title)
