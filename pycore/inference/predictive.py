"""What a list of hypotheses predicts: each one's distribution of new data, weighed by its probability."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from pycore.base import checks
from pycore.base.checks import Floats, quote
from pycore.distributions.likelihoods import binomial_likelihood
from pycore.inference.grid import Grid
from pycore.inference.pmf import Pmf
from pycore.language import say
from pycore.numerics.densities import exp, log_poisson_mass

MOST_OUTCOMES = 1_000_000
MOST_WORK = 300_000_000  # Hypotheses times outcomes: a few seconds.
NEGLIGIBLE = 1e-30  # A hypothesis this improbable does not widen the range of outcomes.
REACH = 10  # In standard deviations.
POINTS_PER_SD = 500


def predict(pmf: Pmf, n: Any, exposure: Any, sigma: Any, draws: int | None, seed: int | None) -> Pmf:
    """The latest likelihood says what the hypotheses are about. Before one, the argument given does."""
    about = pmf.parameter
    if about == "value":
        about = "mean" if sigma is not None else "rate" if exposure is not None else "proportion"
    low, high = pmf.support
    simulation = None if draws is None else _Simulation(pmf, draws, seed)
    if about == "proportion" and n is not None and exposure is None and sigma is None and 0 <= low <= high <= 1:
        return _successes(pmf, checks.count(n, "n", most=MOST_OUTCOMES), simulation)
    if about == "rate" and sigma is None and (n is None or exposure is None) and low >= 0:
        periods = next((given for given in (exposure, n) if given is not None), 1)
        return _events(pmf, float(checks.non_negative(periods, "exposure")), simulation)
    if about == "mean" and sigma is not None and exposure is None:
        averaged = 1 if n is None else checks.count(n, "n", least=1)
        return _measurement(pmf, checks.positive(sigma, "sigma") / math.sqrt(averaged), simulation)
    raise ValueError(say("pmf.what_to_predict", low=quote(low), high=quote(high)))


class _Simulation:
    """The first step: hypotheses drawn by their probabilities."""

    def __init__(self, pmf: Pmf, draws: int, seed: int | None) -> None:
        self.generator = checks.generator(seed)
        self.values = pmf.sample(checks.count(draws, "draws", least=1), self.generator).astype(float)


def _successes(pmf: Pmf, n: int, simulation: _Simulation | None) -> Pmf:
    if simulation:
        weights: Any = _tally(simulation.generator.binomial(n, simulation.values), n + 1)
    else:
        _check_work(len(pmf), n + 1)
        likelihoods = (pmf._hypotheses.weigh(binomial_likelihood(k, n), "likelihood") for k in range(n + 1))
        weights = [(pmf._weights * likelihood).sum().numbers().item() for likelihood in likelihoods]
    return count_pmf(np.arange(n + 1), weights, "successes")


def _events(pmf: Pmf, exposure: float, simulation: _Simulation | None) -> Pmf:
    rates, masses = _that_matter(pmf)
    highest = float(rates[-1]) * exposure
    last = highest and highest + REACH * (math.sqrt(highest) + 3)
    outcomes = checks.count(np.ceil(last), "exposure * rate", most=MOST_OUTCOMES) + 1
    if simulation:
        weights = _tally(simulation.generator.poisson(simulation.values * exposure), 1)
    else:
        weights = _mixture(masses, np.arange(float(outcomes)), lambda k: exp(log_poisson_mass(k, rates * exposure)))
    return count_pmf(np.arange(len(weights)), weights, "count")


def _measurement(pmf: Pmf, error: float, simulation: _Simulation | None) -> Grid:
    means, masses = _that_matter(pmf)
    low, high = float(means[0]) - REACH * error, float(means[-1]) + REACH * error
    step = min(math.hypot(pmf.sd(), error) / POINTS_PER_SD, error / 2)
    points = checks.count(np.ceil((high - low) / step), "(high - low) / sigma", most=MOST_OUTCOMES) + 1
    values = np.linspace(low, high, points)
    if simulation:
        drawn = np.clip(simulation.generator.normal(simulation.values, error), low, high)
        weights = _tally(np.rint((drawn - low) / (high - low) * (points - 1)), points)
    else:
        weights = _mixture(masses, values, lambda x: exp(-0.5 * ((x - means) / error) ** 2))
    return Grid(low, high, points, prior=weights)


def _that_matter(pmf: Pmf) -> tuple[Floats, Floats]:
    values, masses = pmf._masses()
    return values[masses > NEGLIGIBLE].astype(float), masses[masses > NEGLIGIBLE]


def _mixture(masses: Floats, outcomes: Floats, chance: Callable[[Floats], Floats]) -> Floats:
    """`chance` takes a column of outcomes, and gives a row for each, with its chance under each hypothesis."""
    _check_work(len(masses), len(outcomes))
    rows = max(100_000 // len(masses), 1)
    return np.concatenate([chance(outcomes[at : at + rows, None]) @ masses for at in range(0, len(outcomes), rows)])


def _check_work(hypotheses: int, outcomes: int) -> None:
    if outcomes * (hypotheses + 3000) > MOST_WORK:
        raise ValueError(say("pmf.predictive_too_large", outcomes=outcomes, count=hypotheses))


def _tally(results: Any, least: int) -> Any:
    return np.bincount(results.astype(np.intp), minlength=least)


def count_pmf(values: Any, weights: Any, parameter: str) -> Pmf:
    counts = Pmf(values, weights)
    counts.parameter = parameter
    return counts
