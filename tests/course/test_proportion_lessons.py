"""The figures in the prose of `grid`, `priors`, `beta` and `predictive`, recomputed without pycore."""

import re
from collections import Counter
from math import comb

import numpy as np
import pytest
from scipy import integrate, optimize, special, stats

from posteriori.builder.course.folder import BUILT_IN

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


def places(digits, *values):
    return [f"{value:.{digits}f}" for value in values]


def percent(digits, *values):
    return [f"{100 * value:.{digits}f}%" for value in values]


FIVE = np.linspace(0, 1, 5)
BAG = likelihood(FIVE) / likelihood(FIVE).sum()
NARROW_TAIL = integrate.quad(lambda p: stats.binom.cdf(2, 9, p) / 0.2, 0.6, 0.8)[0]
FIGURES = {
    "grid": [
        *places(0, comb(9, 6), sum(range(10))),
        *places(1, likelihood(np.linspace(0, 1, 200)).sum(), integrate.quad(likelihood, 0, 1)[0]),
        *places(3, BAG[2], BAG[3], BAG @ FIVE, likelihood(2 / 3 - 0.2), likelihood(2 / 3 + 0.2), GLOBE.mean()),
        *places(3, stats.beta(5, 2).std(), stats.beta(5, 3).std(), stats.beta(32, 15).std()),
        *places(3, stats.beta(61, 31).mean(), stats.beta(61, 31).std()),
        *places(4, GLOBE.mean(), GLOBE.std()),
        *percent(0, GLOBE.sf(0.5)),
    ],
    "priors": [
        *places(1, stats.beta(4, 1).mean()),
        *places(2, 1 / GLOBE.sf(0.5), stats.beta(22, 10).mean() - stats.beta(14, 18).mean()),
        *places(3, GLOBE.mean(), GLOBE.expect(lb=0.5, conditional=True), GLOBE.std(), stats.beta(21, 10).std()),
        *places(3, 20 / 29, stats.beta(715, 307).mean() - stats.beta(707, 315).mean(), stats.beta(301, 701).mean()),
        *percent(1, GLOBE.cdf(0.5)),
        *percent(0, GLOBE.sf(0.5), stats.beta(21, 10).sf(0.5)),
    ],
    "beta": [
        *places(3, FACTORY.mean(), *FACTORY.interval(0.9), FACTORY.sf(0.25), stats.norm.ppf(0.95)),
        *places(3, *BATCH.interval(0.9), *shortest_interval(BATCH), *normal_interval(BATCH), 1.645 * BATCH.std()),
        *places(3, stats.beta(2, 8).std(), BATCH.std(), stats.beta(42, 168).std()),
        *places(3, normal_interval(stats.beta(2, 28))[0]),
        *places(4, BATCH.std()),
        *percent(0, FACTORY.mean()),
    ],
    "predictive": [
        *places(0, *stats.betabinom(90, 7, 4).interval(0.9), *stats.binom(90, 7 / 11).interval(0.9)),
        *places(0, switch_probabilities(20, 30) @ np.arange(30)),
        *places(1, stats.betabinom(9, 1, 1).mean(), 9 * stats.uniform(0.6, 0.2).mean()),
        *places(3, likelihood(0.7), stats.binom.sf(5, 9, 0.7), stats.binom.sf(5, 9, 0.5)),
        *percent(0, stats.betabinom(9, 1, 1).cdf(2), switch_probabilities(20, 30)[:5].sum()),
        *percent(0, switch_probabilities(6, 9)[6:].sum()),
        *percent(1, NARROW_TAIL),
    ],
}


@pytest.mark.parametrize("language", ["en", "pt-BR"])
@pytest.mark.parametrize("slug", FIGURES)
def test_the_prose_quotes_the_right_figures(slug, language):
    text = (BUILT_IN / "lessons" / language / f"{slug}.qmd").read_text(encoding="utf-8")
    prose = re.sub(r"```.*?```", "", text, flags=re.DOTALL).replace("{,}", ",").replace("−", "-")
    mark = "," if language == "pt-BR" else "."
    quoted = set(re.findall(rf"(?:(?<= )-)?\d+(?:[{mark}]\d+)?%?", prose))
    assert {figure.replace(".", mark) for figure in FIGURES[slug]} <= quoted
