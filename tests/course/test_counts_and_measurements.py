"""The figures in the prose of `counts`, `normal` and `compare`, recomputed without pycore, and their pictures."""

import re

import numpy as np
import pytest
from scipy import stats

from posteriori.builder.course.folder import BUILT_IN
from posteriori.course.data.bells import MAIZE, bells_and_contours, two_groups, two_intervals
from posteriori.course.data.fishing import FISH, net_the_fish
from pycore import read_table
from pycore.language import LANGUAGES
from tests.course.every_figure import assert_every_figure
from tests.course.quoting import lesson_path, penguin_masses, percent, places

YEAST = np.repeat(range(13), [0, 20, 43, 53, 86, 70, 54, 37, 18, 10, 5, 2, 2])
EVEN_TICKS = [1, 2, 3, 3, 4, 4, 4, 5, 6, 8]
# Darwin's own figures, in eighths of an inch.
CROSSED = np.array([188, 96, 168, 176, 153, 172, 177, 163, 146, 173, 186, 168, 177, 184, 96]) * 2.54 / 8
SELFED = np.array([139, 163, 160, 160, 147, 149, 149, 122, 132, 144, 130, 144, 102, 124, 144]) * 2.54 / 8


def from_weights(values, weights):
    return stats.rv_discrete(values=(values, weights / weights.sum()))


def lake(marked, caught, recaptured):
    sizes = np.arange(round(marked + caught - recaptured, -1), 10_001, 10)
    return from_weights(sizes, stats.hypergeom.pmf(recaptured, sizes, marked, caught))


def normal_draws(values, centre, spread, rate):
    """Of mu and sigma, by resampling those that a flat prior for mu and for log(sigma) gives in closed form."""
    generator, n = np.random.default_rng(len(values) + round(values.sum())), len(values)
    sigma = np.sqrt(n * values.var() / generator.chisquare(n - 1, 200_000))
    mu = generator.normal(values.mean(), sigma / np.sqrt(n))
    weights = stats.norm.pdf(mu, centre, spread) * np.exp(-rate * sigma) * sigma
    kept = generator.choice(len(mu), len(mu), p=weights / weights.sum())
    return mu[kept], sigma[kept]


def span(language, digits, draws, mass=0.9):
    ends = places(digits, *np.quantile(draws, [(1 - mass) / 2, (1 + mass) / 2]))
    return (" to " if language == "en" else " a ").join(ends)


@pytest.mark.parametrize("language", LANGUAGES)
def test_counts(language):
    small, large, jaguars = lake(196, 90, 9), lake(196, 900, 90), stats.gamma(14, scale=1 / 20)
    derived = [
        *(FISH, 196 + 90 - 9, 196 + 900 - 90, *(196 * 90 // k for k in (6, 9, 12)), YEAST.sum(), len(YEAST)),
        f"{10 * stats.hypergeom.pmf(1, 5, 2, 2):.0f}/10",
        *places(0, small.median(), *small.interval(0.9), *large.interval(0.9)),
        *places(1, YEAST.mean(), np.sqrt(23) / 0.5, np.var([0, 0, 1, 0, 14, 2, 0, 0, 22, 1])),
        *places(2, 12 / 16, small.sf(3000), YEAST.mean(), YEAST.var(), jaguars.mean(), *jaguars.interval(0.9)),
        *places(2, *(stats.nbinom.sf(0, 14, 20 / (20 + weeks)) for weeks in (2, 4, 5))),
        *places(3, np.e, np.pi, *stats.poisson.pmf([0, 3], YEAST.mean())),
    ]
    assert_every_figure("counts", language, derived, given="0.1 0.2 0.4 0.5 0.95")
    assert (sum(EVEN_TICKS), np.var(EVEN_TICKS)) == pytest.approx((40, 4), abs=0.5)
    assert f"`{EVEN_TICKS}`" in lesson_path("counts", language).read_text("utf-8")


@pytest.mark.parametrize("language", LANGUAGES)
def test_normal(language):
    masses = penguin_masses("Gentoo")
    mu, sigma = normal_draws(masses, 4, 1, 2)
    few = normal_draws(masses[:10], 4, 1, 2)
    densities = stats.norm.pdf(masses[:3, None], 5, [0.2, 0.5, 2])
    narrow, middling, wide = densities.prod(axis=0)
    inside = (masses >= 5) & (masses <= 5.15)
    derived = [
        *(len(masses), inside.sum(), *percent(0, inside.mean())),
        span(language, 2, mu),
        *places(0, middling / wide, np.sqrt(len(masses))),
        *places(1, *np.quantile(np.random.default_rng(0).normal(mu, sigma), [0.05, 0.95])),
        *places(2, *masses[:3], sigma.mean(), few[1].mean()),
        *places(3, *densities.ravel(), middling, wide, mu.std(), stats.norm.ppf(0.95)),
        *places(3, np.exp(-0.5), stats.norm.pdf(5, 5, 0.5)),
        *places(5, narrow),
    ]
    assert_every_figure("normal", language, derived, given="0.2 0.5 4.5 4.6 5.5")
    assert 4.9 < few[0].mean() < 5
    together, apart = (normal_draws(5 + gap * np.arange(-1, 2), 4, 1, 2)[0].std() for gap in (0.1, 1))
    assert apart > 2 * together
    assert normal_draws(masses[:40], 4, 1, 2)[0].std() / few[0].std() == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize("language", LANGUAGES)
def test_compare(language):
    table = read_table(BUILT_IN / "data" / {"en": "maize.csv", "pt-BR": "milho.csv"}[language])
    assert np.allclose([table[name] for name in table.columns[1:]], [CROSSED, SELFED], atol=0.051)
    crossed, selfed = (normal_draws(heights, 50, 20, 0.1) for heights in (CROSSED, SELFED))
    gain, paired = crossed[0] - selfed[0], normal_draws(CROSSED - SELFED, 0, 20, 0.1)[0]
    plants = np.random.default_rng(0).normal(gain, np.hypot(crossed[1], selfed[1]))
    wins = (CROSSED > SELFED).sum()
    factor, timid = (stats.betabinom.pmf(wins, 15, a, a) / stats.binom.pmf(wins, 15, 0.5) for a in (1, 50))
    assert [(gain > 5).mean(), (plants > 0).mean()] == pytest.approx([0.7, 0.7], abs=0.03)
    derived = [
        *(wins, span(language, 0, gain), span(language, 0, paired)),
        *(span(language, 0, draws[0], 0.95) for draws in (crossed, selfed)),
        *places(0, stats.binom.pmf(6022, 8023, 0.75) * 8024),
        *places(1, CROSSED.min(), gain.mean(), paired.mean(), factor, timid),
        *percent(1, (gain > 0).mean()),
        *places(2, (crossed[1] > selfed[1]).mean()),
        *percent(0, (gain / selfed[0]).mean(), factor / (factor + 1), factor / (factor + 10)),
    ]
    assert_every_figure("compare", language, derived, given="0.01 0.05 0.1 0.3 0.5 0.75 0.9")


def fish_interval(casts, marked, shy):
    chart = net_the_fish(casts, marked, shy, names=["", ""], titles=["", ""], xlabel="")
    return tuple(map(int, re.search(r"interval: (\d+) to (\d+)", chart.panels[1].summary).groups()))


def test_the_net_finds_the_number_of_fish_unless_the_marked_ones_dodge_it():
    (low, high), (wide_low, wide_high) = fish_interval(30, 60, False), fish_interval(30, 20, False)
    assert low < FISH < high < fish_interval(30, 60, True)[0]
    assert wide_high - wide_low > 1.5 * (high - low)
    assert fish_interval(10**6, 120, True) == fish_interval(100, 120, True)


def test_only_the_interval_for_the_mean_shrinks():
    def widths(n):
        marks = two_intervals(penguin_masses("Gentoo")[:n], mean="", bird="", xlabel="").panels[0].marks
        return np.array([mark.right - mark.left for mark in marks[1::2]])

    assert widths(123) / widths(10) == pytest.approx([0.27, 0.87], abs=0.05)


@pytest.mark.parametrize("masses", [[5, 5], [2.5, 2.5], [2.5, 7.5], [7.5] * 50])
def test_the_contours_survive_any_penguins(masses):
    assert bells_and_contours(np.array(masses, float), titles=["", ""], mass="", mu="", sigma="")._outputs_()


def test_the_difference_follows_the_plants():
    def greater(crossed, selfed):
        groups = np.repeat([1, 0], [len(crossed), len(selfed)])
        chart = two_groups(np.r_[crossed, selfed], groups, names=["", ""], labels=["", ""], title="{}")
        assert chart._outputs_()
        return float(chart.panels[1].title.strip("%"))

    assert greater(CROSSED, SELFED) == pytest.approx(98.6, abs=0.1)
    assert greater(SELFED, CROSSED) == pytest.approx(1.4, abs=0.1)
    assert greater(CROSSED, [*SELFED, 65, 65, 65]) < 90
    assert greater([50.0], []) == 50
    assert MAIZE.posterior(np.array([70.0] * 60)).sum() == pytest.approx(1)
