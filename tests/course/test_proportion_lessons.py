"""The figures in the prose of `grid`, `priors`, `beta` and `predictive`, recomputed without pycore."""

from collections import Counter
from math import comb

import numpy as np
import pytest
from scipy import integrate, optimize, special, stats

from pycore import Beta
from tests.course.every_figure import assert_every_figure
from tests.course.quoting import lesson_path, percent, places

GLOBE, BATCH, FACTORY = stats.beta(7, 4), stats.beta(6, 24), stats.beta(10, 20)


def likelihood(p):
    return stats.binom.pmf(6, 9, p)


def shortest_interval(curve):
    def ends(left_tail):
        return curve.ppf([left_tail, left_tail + 0.9])

    return ends(optimize.minimize_scalar(lambda tail: np.ptp(ends(tail)), bounds=(0, 0.1), method="bounded").x)


def normal_interval(curve):
    return stats.norm(curve.mean(), curve.std()).interval(0.9)


def switch_probabilities(k, n):
    """The exact posterior predictive of the switches in n tosses, by counting sequences."""
    sequences = Counter({(0, 0, 0): 1, (1, 1, 0): 1})
    for _ in range(n - 1):
        longer = Counter()
        for (last, waters, switches), ways in sequences.items():
            for toss in (0, 1):
                longer[toss, waters + toss, switches + (toss != last)] += ways
        sequences = longer
    alpha, beta, probabilities = k + 1, n - k + 1, np.zeros(n)
    for (_, waters, switches), ways in sequences.items():
        probabilities[switches] += ways * special.beta(alpha + waters, beta + n - waters) / special.beta(alpha, beta)
    return probabilities


FIVE = np.linspace(0, 1, 5)
BAG = likelihood(FIVE) / likelihood(FIVE).sum()
SEEDS = FIVE**2 * (1 - FIVE) / (FIVE**2 * (1 - FIVE)).sum()
DRY, WET, KEPT = GLOBE.cdf(0.5), GLOBE.sf(0.8), GLOBE.sf(0.5)
NO_FAULTS = stats.beta(2, 28)

# Decimals that a lesson states rather than derives.
GIVEN = {
    "grid": "0.25 0.5 0.75 0.65 0.7",
    "priors": "0.01 0.2 0.25 0.3 0.4 0.5 0.7 0.8 0.9",
    "beta": "0.2 0.4 0.5 0.8",
    "predictive": "0.5 0.7",
}
DERIVED = {
    "grid": [
        *places(0, comb(9, 6), sum(range(10))),
        *places(1, likelihood(np.linspace(0, 1, 200)).sum()),
        *places(2, *SEEDS[1:4], GLOBE.std(), stats.beta(601, 301).mean()),
        *places(3, BAG[2], BAG[3], BAG @ FIVE, SEEDS @ FIVE, GLOBE.mean(), stats.beta(32, 15).std()),
        *places(3, stats.beta(61, 31).mean(), stats.beta(61, 31).std()),
        *percent(0, KEPT),
    ],
    "priors": [
        *places(1, stats.beta(4, 1).mean()),
        *places(2, stats.beta(22, 10).mean() - stats.beta(14, 18).mean()),
        *places(3, GLOBE.mean(), GLOBE.expect(lb=0.5, conditional=True), GLOBE.std(), stats.beta(21, 10).std()),
        *places(3, 20 / 29, stats.beta(715, 307).mean() - stats.beta(707, 315).mean(), stats.beta(301, 701).mean()),
        *places(3, DRY, WET, KEPT, WET / KEPT, KEPT - WET, 1 - WET / KEPT),
        *percent(0, KEPT, stats.beta(21, 10).sf(0.5)),
    ],
    "beta": [
        *places(3, GLOBE.mean(), *FACTORY.interval(0.9), FACTORY.sf(0.25), stats.norm.ppf(0.95)),
        *places(3, *BATCH.interval(0.9), *normal_interval(BATCH), 1.645 * BATCH.std()),
        *places(3, stats.beta(2, 8).std(), BATCH.std()),
        *places(3, *NO_FAULTS.interval(0.9), *shortest_interval(NO_FAULTS), normal_interval(NO_FAULTS)[0]),
        *places(4, BATCH.std()),
        *percent(0, FACTORY.mean()),
    ],
    "predictive": [
        *places(0, *stats.betabinom(90, 7, 4).interval(0.9), *stats.binom(90, 7 / 11).interval(0.9)),
        *places(0, switch_probabilities(20, 30) @ np.arange(30)),
        *places(1, stats.betabinom(9, 1, 1).mean(), 9 * stats.uniform(0.6, 0.2).mean()),
        *places(3, stats.binom.sf(5, 9, 0.7), stats.binom.sf(5, 9, 0.5)),
        *places(3, stats.betabinom(2, 4, 2).pmf(0), stats.binom(2, 4 / 6).pmf(0)),
        *percent(0, stats.betabinom(9, 1, 1).cdf(2), switch_probabilities(20, 30)[:5].sum()),
        *percent(0, switch_probabilities(6, 9)[6:].sum()),
    ],
}


@pytest.mark.parametrize("language", ["en", "pt-BR"])
@pytest.mark.parametrize("slug", DERIVED)
def test_every_figure_is_right_and_none_goes_unchecked(slug, language):
    assert_every_figure(slug, language, DERIVED[slug], GIVEN[slug])


def test_a_watery_prior_gives_very_dry_counts_under_one_time_in_a_hundred():
    assert integrate.quad(lambda p: stats.binom.cdf(2, 9, p) / 0.2, 0.6, 0.8)[0] < 0.01


@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_the_simulated_interval_on_show_is_neither_lucky_nor_unlucky(language):
    def error(seed):
        return abs(np.quantile(Beta(6, 24).sample(1000, seed=seed), [0.05, 0.95]) - BATCH.interval(0.9)).max()

    lesson = lesson_path("beta", language).read_text("utf-8")
    assert "sample(1000, seed=2)" in lesson and "Slider(1, 20, value=2," in lesson
    assert 0.2 < np.mean([error(seed) < error(2) for seed in range(200)]) < 0.8
