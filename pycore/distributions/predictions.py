"""New data: each value of the parameter predicts its own, and is weighed by its probability."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.base import checks
from pycore.base.checks import Floats, quote
from pycore.distributions.continuous import Continuous
from pycore.distributions.distribution import Distribution
from pycore.distributions.draws import Draws
from pycore.distributions.likelihoods import BinomialLikelihood, Likelihood, NormalLikelihood, PoissonLikelihood
from pycore.distributions.mixture import NormalMixture
from pycore.distributions.tabulated import Tabulated
from pycore.language import say

MOST_OUTCOMES = 1_000_000
NEGLIGIBLE = 1e-30  # A value this improbable does not widen the range of outcomes.
REACH = 10  # In standard deviations.
MOST_PANELS = 5000
# Gives the probability of each of so many possible outcomes, from their likelihoods.
Probabilities = Callable[[Iterator[Likelihood], int], Any]


class NewData:
    """One more observation, of a kind that a subclass defines, when the parameter follows `belief`."""

    belief: Distribution

    def draw(self, generator: np.random.Generator, parameters: Floats) -> NDArray[Any]:
        """An observation for each value of the parameter."""
        raise NotImplementedError

    def exact(self, probabilities: Probabilities) -> Distribution:
        raise NotImplementedError

    def _tally(self, results: NDArray[Any]) -> Distribution:
        raise NotImplementedError

    def data_sets(self, size: int, draws: int, seed: Any) -> NDArray[Any]:
        """First a parameter for each data set, and then all of its observations from that one value."""
        generator = checks.generator(seed)
        draws = checks.count(draws, "draws", least=1, most=checks.MOST_VALUES // size)
        parameters = self.belief.sample(draws, generator).astype(float)
        return self.draw(generator, np.broadcast_to(parameters[:, None], (draws, size)))

    def simulated(self, draws: int, seed: Any) -> Distribution:
        return self._tally(self.data_sets(1, draws, seed)[:, 0])


class Successes(NewData):
    def __init__(self, belief: Distribution, n: Any) -> None:
        self.belief, self.n = belief, checks.count(n, "n")

    def draw(self, generator: np.random.Generator, parameters: Floats) -> NDArray[Any]:
        return np.asarray(generator.binomial(self.n, parameters))

    def exact(self, probabilities: Probabilities) -> Distribution:
        outcomes = checks.count(self.n, "n", most=MOST_OUTCOMES) + 1
        weights = probabilities((BinomialLikelihood(k, self.n) for k in range(outcomes)), outcomes)
        return Tabulated.of(np.arange(outcomes), weights, "successes")

    def _tally(self, results: NDArray[Any]) -> Distribution:
        return _frequencies(results, self.n if self.n < MOST_OUTCOMES else 0, "successes")


class Events(NewData):
    def __init__(self, belief: Distribution, exposure: Any) -> None:
        self.belief, self.exposure = belief, float(checks.non_negative(exposure, "exposure"))

    def draw(self, generator: np.random.Generator, parameters: Floats) -> NDArray[Any]:
        return np.asarray(generator.poisson(parameters * self.exposure))

    def exact(self, probabilities: Probabilities) -> Distribution:
        highest = _range_that_matters(self.belief)[1] * self.exposure
        if not highest:
            return Tabulated.of(np.arange(1), [1.0], "count")
        last = np.ceil(highest + REACH * (math.sqrt(highest) + 3))
        outcomes, period = checks.count(last, "exposure * rate", most=MOST_OUTCOMES) + 1, np.array([self.exposure])
        likelihoods = (PoissonLikelihood(np.array([float(k)]), period) for k in range(outcomes))
        return Tabulated.of(np.arange(outcomes), probabilities(likelihoods, outcomes), "count")

    def _tally(self, results: NDArray[Any]) -> Distribution:
        return _frequencies(results, 0, "count")


class Measurement(NewData):
    def __init__(self, belief: Distribution, sigma: Any, averaged: Any) -> None:
        self.belief = belief
        self.error = checks.positive(sigma, "sigma") / math.sqrt(checks.count(averaged, "n", least=1))

    def draw(self, generator: np.random.Generator, parameters: Floats) -> NDArray[Any]:
        return generator.normal(parameters, self.error)

    def exact(self, probabilities: Probabilities) -> Distribution:
        means, masses = self._quadrature(self.belief) if isinstance(self.belief, Continuous) else self.belief.masses()
        return NormalMixture(means[masses > NEGLIGIBLE].astype(float), masses[masses > NEGLIGIBLE], self.error)

    def _quadrature(self, belief: Continuous) -> tuple[Floats, Floats]:
        """Gauss's points and weights, on panels so narrow that the measurement's error blurs each one smoothly."""
        low, high = _range_that_matters(belief)
        panels = max(np.ceil((high - low) / (2 * self.error)), 32)
        if panels > MOST_PANELS:
            raise ValueError(say("families.predictive_too_large", outcomes=f"{8 * panels:.0f}"))
        nodes, weights = np.polynomial.legendre.leggauss(8)
        edges = np.linspace(low, high, int(panels) + 1)
        points = edges[:-1, None] + np.diff(edges)[:, None] * (nodes + 1) / 2
        masses = belief.pdf(points) * weights
        # Each panel gets its exact probability, which the rule would miss beside an infinite density.
        masses *= (np.diff(belief.cdf(edges)) / np.maximum(masses.sum(axis=1), 1e-300))[:, None]
        return points.ravel(), masses.ravel()

    def _tally(self, results: NDArray[Any]) -> Distribution:
        return Draws(results)


def new_data(belief: Distribution, n: Any, exposure: Any, sigma: Any) -> NewData:
    """The observation that the arguments describe. It must suit the likelihood that `belief` is about, if any."""
    belief.require_single()
    low, high = belief.support
    suits = {belief.about} if belief.about else {BinomialLikelihood, PoissonLikelihood, NormalLikelihood}
    if sigma is not None:
        if NormalLikelihood in suits and exposure is None:
            return Measurement(belief, sigma, 1 if n is None else n)
    elif exposure is not None:
        if PoissonLikelihood in suits and n is None and low >= 0:
            return Events(belief, exposure)
    elif belief.about is PoissonLikelihood:
        return Events(belief, 1 if n is None else n)  # As in Gamma.predictive, the first argument is the exposure.
    elif BinomialLikelihood in suits and n is not None and 0 <= low <= high <= 1:
        return Successes(belief, n)
    raise ValueError(say("pmf.what_to_predict", low=quote(low), high=quote(high)))


def replicate(belief: Distribution, size: Any, draws: Any, seed: Any, n: Any, exposure: Any, sigma: Any) -> Any:
    if n is None and belief.about is BinomialLikelihood:
        n = 1
    size = checks.count(size, "size", least=1, most=checks.MOST_VALUES)
    return new_data(belief, n, exposure, sigma).data_sets(size, draws, seed)


def _range_that_matters(belief: Distribution) -> tuple[float, float]:
    if isinstance(belief, Continuous):
        return belief.tail_quantile(1e-17, upper=False), belief.tail_quantile(1e-17, upper=True)
    values, masses = belief.masses()
    return float(values[masses > NEGLIGIBLE][0]), float(values[masses > NEGLIGIBLE][-1])


def _frequencies(results: NDArray[Any], last: int, axis: str) -> Tabulated:
    """How often each count came up, from 0 to at least `last`. Over a very wide range, only those that did."""
    if results.max() >= MOST_OUTCOMES:
        return Tabulated.of(*np.unique(results, return_counts=True), axis)
    frequencies = np.bincount(results.astype(np.intp), minlength=last + 1)
    return Tabulated.of(np.arange(len(frequencies)), frequencies, axis)
