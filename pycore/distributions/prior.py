"""A continuous family as a prior: its update, its evidence, and the regions of highest density."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.distributions.distribution import Continuous
from pycore.distributions.likelihoods import Likelihood
from pycore.distributions.parameters import Parametric
from pycore.distributions.regions import Interval
from pycore.language import say
from pycore.numerics.densities import Numbers, exp, log
from pycore.numerics.solvers import LOGIT_LIMIT, log_shares, rising_root

if TYPE_CHECKING:
    from pycore.distributions.truncated import Truncated

FEW = 8  # Up to this many numbers, a loop in `math` is quicker than numpy.


def each(function: Callable[[Numbers], Numbers], x: Floats) -> Floats:
    """Apply a function that takes a float or an array, by the quicker route."""
    return np.asarray([function(value) for value in x.tolist()] if x.size <= FEW else function(x), dtype=float)


class Prior(Parametric, Continuous):
    """A continuous distribution with one peak or one valley, which some likelihoods update exactly."""

    _conjugate_call = "binomial_likelihood(k=6, n=9)"  # What an error suggests.
    _exact_evidence: Fraction | None = Fraction(1)  # None once an update has been made in floats.

    @abstractmethod
    def _log_density(self, x: Numbers) -> Numbers:
        """For x within the support."""

    @abstractmethod
    def _tail(self, x: Numbers, upper: bool) -> Numbers: ...

    @abstractmethod
    def _tail_quantile(self, log_probability: float, upper: bool) -> float: ...

    @abstractmethod
    def _posterior(self, likelihood: Likelihood) -> Prior | None:
        """A new distribution, or None if the likelihood is not conjugate."""

    def _log_tail(self, x: float, upper: bool) -> float:
        return float(log(self._tail(x, upper)))

    def _exact_probability(self, likelihood: Likelihood) -> Fraction | None:
        """The probability of the data, where it is a fraction."""
        return None

    def _outline(self) -> str:
        """The density's form: flat, valley, or peak, which includes a peak at one end."""
        return "peak"

    def _log_pdf(self, x: Floats) -> Floats:
        low, high = map(float, self.support)
        with np.errstate(over="ignore"):
            return np.where((low <= x) & (x <= high), each(self._log_density, np.clip(x, low, high)), -np.inf)

    def _cdf(self, x: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return each(lambda values: self._tail(values, False), x)

    def _sf(self, x: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return each(lambda values: self._tail(values, True), x)

    def _quantile(self, q: float) -> float:
        return self._tail_quantile(log(min(q, 1 - q)), q > 0.5)

    def update(self, likelihood: Likelihood) -> Any:
        """The posterior after the data of a conjugate likelihood. The prior stays as it is.

        >>> from pycore.distributions.beta import Beta
        >>> from pycore.distributions.likelihoods import binomial_likelihood
        >>> Beta(2, 8).update(binomial_likelihood(k=4, n=20))
        Beta(6, 24)
        """
        posterior = self._posterior(likelihood)
        if posterior is None:
            key = "families.not_conjugate" if isinstance(likelihood, Likelihood) else "families.not_likelihood"
            raise TypeError(say(key, prior=repr(self), value=checks.quote(likelihood), call=self._conjugate_call))
        posterior.parameter, posterior._seen = likelihood.parameter, self._seen.after(likelihood)
        exact = None if self._exact_evidence is None else self._exact_probability(likelihood)
        posterior._exact_evidence = exact and self._exact_evidence and exact * self._exact_evidence
        _ = self.log_evidence  # Settled now, as the posterior remembers no further back than this prior.
        return posterior._after(self, likelihood)

    def _log_total_probability(self) -> float:
        """Bayes' theorem solved for its denominator, at a point where the posterior is high."""
        if self._last_update is None:
            return 0.0
        prior, likelihood = self._last_update
        x = self._typical_value()
        return float(likelihood.log(x) + prior._log_density(x) - self._log_density(x))

    def _typical_value(self) -> float:
        return float(self.mean())

    @cached_property
    def log_evidence(self) -> float:
        """The logarithm of `evidence`, which holds where that would round to zero."""
        earlier: float = self._last_update[0].log_evidence if self._last_update else 0.0
        return earlier + self._log_total_probability()

    @property
    def evidence(self) -> Any:
        """The probability that the first prior gave to all the data since. For measurements it is a density.

        >>> from pycore.distributions.beta import Beta
        >>> from pycore.distributions.likelihoods import binomial_likelihood
        >>> round(Beta(1, 1).update(binomial_likelihood(k=6, n=9)).evidence, 6)
        0.1
        """
        return self._exact_evidence if self._last_update and self._exact_evidence else exp(self.log_evidence)

    @property
    def total_probability(self) -> Any:
        """The probability of the data of the latest update alone."""
        if self._last_update and self._exact_evidence:
            return self._exact_evidence / self._last_update[0]._exact_evidence
        return exp(self._log_total_probability())

    def truncate(self, low: float = -math.inf, high: float = math.inf) -> Truncated:
        """The same distribution, given that the value lies from `low` to `high`.

        >>> from pycore.distributions.beta import Beta
        >>> round(Beta(2, 1).truncate(low=0.5).cdf(0.75), 4)
        0.4167
        """
        from pycore.distributions.truncated import Truncated

        return Truncated(self, low, high)

    def _hdi(self, mass: float) -> Interval:
        if mass == 1 or self._outline() == "flat":
            return self.interval(mass)
        if self._outline() == "peak":
            return self._level_cuts(1 - mass, rising=1)
        low, high = self._quantile(0), self._quantile(1)
        left, right = self._quantile(mass), self._quantile(1 - mass)
        return (low, left) if left - low <= (high - right) * (1 + 1e-9) else (right, high)

    def _hdr(self, mass: float) -> list[Interval]:
        if mass == 1 or self._outline() != "valley":
            return [self._hdi(mass)]
        low, high = self._quantile(0), self._quantile(1)
        left, right = self._level_cuts(mass, rising=-1)
        # A piece counts even if it is narrower than floats can show, as long as the density has no bound there.
        pieces = [(low, left), (right, high)]
        return [(start, stop) for start, stop in pieces if start < stop or self._log_density(start) == math.inf]

    def _level_cuts(self, outside: float, rising: int) -> Interval:
        """The two points of equal density that leave `outside` in the tails, or an end where there are none."""

        def cuts(logit: float) -> tuple[tuple[float, float], tuple[float, float]]:
            below, above = log_shares(logit)
            return self._cut(math.log(outside) + below, False), self._cut(math.log(outside) + above, True)

        def imbalance(logit: float) -> float:
            (_, at_low), (_, at_high) = cuts(logit)
            return rising * (at_low - at_high) if at_low != at_high else 0.0

        logit = rising_root(imbalance, -LOGIT_LIMIT, LOGIT_LIMIT)
        (low, _), (high, _) = cuts(logit if abs(logit) < LOGIT_LIMIT else logit * math.inf)
        return low, high

    def _cut(self, log_probability: float, upper: bool) -> tuple[float, float]:
        """A quantile, and the log density there."""
        x = self._tail_quantile(log_probability, upper)
        return x, self._log_density(x)
