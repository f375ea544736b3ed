"""A continuous family as a prior: its evidence and predictions, its regions of highest density, and its truncation."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.distributions import evidence
from pycore.distributions.continuous import Continuous
from pycore.distributions.distribution import Distribution, each_member
from pycore.distributions.family import Family, spell
from pycore.distributions.likelihoods import BinomialLikelihood, Likelihood
from pycore.distributions.regions import Interval
from pycore.language import say
from pycore.numerics.densities import Numbers, clip
from pycore.numerics.solvers import LOGIT_LIMIT, expectation, log_shares, rising_root
from pycore.numerics.tails import Tails
from pycore.numerics.weights import Weights

MOST_PREDICTED_COUNTS = 10_000
LEAST_MASS_TO_REJECT = 0.01  # With less, drawing from the base and throwing away takes too many draws.
Posterior = TypeVar("Posterior", bound="Prior")


class Prior(Family, Continuous):
    """A continuous family with one peak or one valley, which some likelihoods update exactly."""

    conjugate: type[Likelihood] | None = None  # The class of those likelihoods.

    def update(self, likelihood: Any) -> Prior:
        """The posterior after the data of a conjugate likelihood. The prior stays as it is.

        >>> Beta(2, 8).update(binomial_likelihood(k=4, n=20))
        Beta(6, 24)
        """
        raise TypeError(say("families.no_formula", prior=repr(self)))

    def _require_conjugate(self, likelihood: object) -> None:
        if self.conjugate is None:
            raise TypeError(say("families.no_formula", prior=repr(self)))
        if not isinstance(likelihood, self.conjugate):
            key = "families.not_conjugate" if isinstance(likelihood, Likelihood) else "families.not_likelihood"
            raise TypeError(say(key, prior=repr(self), value=checks.quote(likelihood), call=self.conjugate.example))

    def _leads_to(self, posterior: Posterior, likelihood: Likelihood) -> Posterior:
        posterior.axis, posterior.about = likelihood.axis, type(likelihood)
        posterior.record = evidence.Record(self, likelihood, seen=likelihood)
        return posterior

    def probability_of(self, likelihood: Likelihood) -> Weights:
        """P(data): Bayes' theorem solved for its denominator, at a point where the posterior is high."""
        self.require_single()
        posterior = self.update(likelihood)
        if exact := self._exact_probability(likelihood):
            return Weights(np.array([exact], dtype=object))
        x = posterior._typical_value()
        return Weights(logs=np.array([likelihood.log(x) + self._log_inside(x) - posterior._log_inside(x)]))

    def _exact_probability(self, likelihood: Any) -> Fraction | None:
        """The probability of the data, where it is a fraction."""
        return None

    def _typical_value(self) -> float:
        return float(self.mean())

    @property
    def log_evidence(self) -> float:
        """The logarithm of `evidence`, which holds where that would round to zero."""
        return evidence.log_evidence(self.record)

    @property
    def evidence(self) -> Any:
        """The probability that the first prior gave to all the data since. For measurements it is a density.

        >>> round(Beta(1, 1).update(binomial_likelihood(k=6, n=9)).evidence, 6)
        0.1
        """
        return evidence.evidence(self.record)

    @property
    def total_probability(self) -> Any:
        """The probability of the data of the latest update alone."""
        return 1.0 if self.record is None else self.record.total_probability.numbers().item()

    def predictive(
        self,
        n: float | None = None,
        draws: int | None = None,
        seed: int | None = None,
        *,
        exposure: float | None = None,
        sigma: float | None = None,
    ) -> Distribution:
        """The distribution of new data: `n` for a proportion, `exposure` for a rate, or `sigma` for a mean.

        It is exact, unless `draws` asks for a simulation.

        >>> round(Uniform(0, 10).update(poisson_likelihood([3, 4])).predictive(exposure=1).mean(), 2)
        3.99
        """
        from pycore.distributions.predictions import new_data  # Not at the top: the import should be quick.

        def probabilities(likelihoods: Any, count: int) -> list[Any]:
            if count > MOST_PREDICTED_COUNTS + 1:
                raise ValueError(say("families.predictive_too_large", outcomes=count))
            return [self.probability_of(likelihood).floats().item() for likelihood in likelihoods]

        future = new_data(self, n, exposure, sigma)
        return future.exact(probabilities) if draws is None else future.simulated(draws, seed)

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
        """An array of `draws` simulated data sets, one to a row. The `size` observations of a row share one parameter.

        Each observation counts the successes in `n` trials or the events in `exposure` periods, or is a measurement
        with spread `sigma`. `predictive().sample(size)` is no data set: each of its draws has a parameter of its own.

        >>> averages = Normal(6, 0.3).replicate(25, draws=4000, seed=1, sigma=2).mean(axis=1)
        >>> round(Draws(averages).sd(), 1)
        0.5
        """
        from pycore.distributions.predictions import replicate

        return replicate(self, size, draws, seed, n, exposure, sigma)

    def truncate(self, low: float = -math.inf, high: float = math.inf) -> Prior:
        """The same distribution, given that the value lies from `low` to `high`.

        >>> round(Beta(2, 1).truncate(low=0.5).cdf(0.75), 4)
        0.4167
        """
        return Truncated(self, low, high)

    def _log_mass_between(self, low: float, high: float) -> Numbers:
        from pycore.numerics.truncation import log_between  # Not at the top: the import should be quick.

        if self.has_stand_ins:
            raise TypeError(say("families.truncated_in_model", family=type(self).__name__))
        if not self.batch_shape:
            return log_between(self.tails, low, high)
        return np.reshape([member._log_mass_between(low, high) for member in self.members()], self.batch_shape)

    def _outline(self) -> str:
        """The density's form: flat, valley, or peak, which includes a peak at one end."""
        return "peak"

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
        return [(start, stop) for start, stop in pieces if start < stop or self._log_inside(start) == math.inf]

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
        x = self.tails.quantile(log_probability, upper)
        return x, float(self._log_inside(x))


class Truncated(Prior):
    """A distribution given that its value lies in a range. `truncate` makes one, and an update keeps the range.

    >>> Beta(1, 1).truncate(low=0.5).update(binomial_likelihood(k=6, n=9))
    Beta(7, 4).truncate(0.5, 1)
    """

    def __init__(self, base: Prior, low: float, high: float) -> None:
        low, high = checks.number(low, "low", infinite=True), checks.number(high, "high", infinite=True)
        checks.ordered(low, high)
        if base.about is BinomialLikelihood and 1 < high < math.inf:
            checks.probability(high, "high")
        self._ends = float(max(low, base.support[0])), float(min(high, base.support[1]))
        self.base: Prior = base.base if isinstance(base, Truncated) else base
        self.parameters, self.domains, self.batch_shape = base.parameters, base.domains, base.batch_shape
        self.axis, self.about, self.conjugate = base.axis, base.about, base.conjugate
        if not all(map(math.isfinite, self._ends)):
            self.finite_moments = base.finite_moments
        if self._ends[0] >= self._ends[1] or not (self.has_stand_ins or self.batch_shape or self.log_mass > -math.inf):
            raise ValueError(say("families.empty_range", name=repr(base), low=spell(low), high=spell(high)))

    @cached_property
    def log_mass(self) -> Numbers:
        return self.base._log_mass_between(*self._ends)

    def log_density(self, x: Numbers, *parameters: Numbers, **named: Numbers) -> Numbers:
        base = self.base.with_parameters(**dict(zip(self.parameters, parameters, strict=False)), **named)
        return base.log_density(x, **base.parameters) - base._log_mass_between(*self._ends)

    def _log_inside(self, x: Numbers) -> Numbers:
        return self.base._log_inside(x) - self.log_mass

    def update(self, likelihood: Likelihood) -> Prior:
        self._require_conjugate(likelihood)
        return self._leads_to(self.base.update(likelihood).truncate(*self._ends), likelihood)

    @property
    def support(self) -> Interval:
        """The lowest and the highest value."""
        return self._ends

    @each_member
    def mean(self) -> float:
        """The expected value, by numerical integration."""
        return self._mean

    @each_member
    def var(self) -> float:
        """The variance, by numerical integration."""
        return self._expect(lambda x: (x - self._mean) ** 2) if self.finite_moments > 2 else math.inf

    @each_member
    def mode(self) -> float:
        """Where the density is highest, which may be an end of the range."""
        if self._outline() == "peak":
            return float(clip(self.base.mode(), *self._ends))
        at_low, at_high = map(self._log_inside, self._ends)
        if math.isclose(at_low, at_high, abs_tol=1e-12):
            raise ValueError(say(f"families.mode_{self._outline()}", name=repr(self)))
        return self._ends[bool(at_low < at_high)]

    def with_parameters(self, **values: Any) -> Truncated:
        return Truncated(self.base.with_parameters(**values), *self._ends)

    def __repr__(self) -> str:
        ends = {name: end for name, end in zip(("low", "high"), self._ends, strict=True) if math.isfinite(end)}
        arguments = [spell(end) if len(ends) == 2 else f"{name}={spell(end)}" for name, end in ends.items()]
        return f"{self.base!r}.truncate({', '.join(arguments)})"

    def _identity(self) -> tuple[Any, ...]:
        return self.base, *self._ends

    def _outline(self) -> str:
        return self.base._outline()

    def _typical_value(self) -> float:
        return float(clip(self.base._typical_value(), *self._ends))

    @cached_property
    def _mean(self) -> float:
        if self.finite_moments > 1:
            return self._expect(lambda x: x)
        return sum(self._ends) if any(map(math.isfinite, self._ends)) else self.base.mean()

    def _expect(self, function: Callable[[Floats], Floats]) -> float:
        return expectation(function, self.tails.quantile)

    def _make_tails(self) -> Tails:
        from pycore.numerics.truncation import TruncatedTails

        return TruncatedTails(self.base.tails, *self._ends)

    def _draw(self, generator: np.random.Generator, shape: tuple[int, ...]) -> Floats:
        """Draw from the base again wherever a draw fell outside, and turn to quantiles where that would take long."""
        (low, high), draws = self._ends, np.empty(math.prod(shape))
        columns = [np.broadcast_to(value, shape).ravel() for value in self._floats()] if self.batch_shape else []
        missing = np.arange(draws.size)
        rounds = 50 if self.batch_shape else 5000 * (self.log_mass > math.log(LEAST_MASS_TO_REJECT))

        def at(places: Any) -> dict[str, Any]:
            return {name: column[places] for name, column in zip(self.parameters, columns, strict=False)}

        while missing.size and rounds:
            draws[missing] = tried = self.base.with_parameters(**at(missing))._draw(generator, missing.shape)
            missing, rounds = missing[(tried < low) | (tried > high)], rounds - 1
        for place, level in zip(missing.tolist(), generator.random(missing.size).tolist(), strict=True):
            draws[place] = (self.with_parameters(**at(place)) if columns else self).quantile(level)
        return draws.reshape(shape)
