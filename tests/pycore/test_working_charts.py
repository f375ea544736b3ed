"""Charts of distributions, updates, odds and natural frequencies."""

import json
import math

import numpy as np
import pytest
from pytest import approx

from pycore.distributions.beta import Beta
from pycore.distributions.gamma import Gamma
from pycore.distributions.likelihoods import binomial_likelihood, normal_likelihood, poisson_likelihood
from pycore.distributions.normal import Normal
from pycore.distributions.uniform import Uniform
from pycore.inference.diagnostic import DiagnosticTest
from pycore.inference.grid import Grid
from pycore.inference.odds import Odds
from pycore.inference.pmf import Pmf
from pycore.language import LANGUAGES, set_language

GLOBE = binomial_likelihood(6, 9)


def marks(chart, kind):
    [panel] = chart.panels
    return [mark for mark in panel.marks if type(mark).__name__ == kind]


@pytest.mark.parametrize("prior", [Beta(2, 2), Grid(0, 1, 201, Beta(2, 2))])
def test_an_update_shows_three_curves_of_area_one_and_shades_the_interval(prior):
    chart = prior.update(GLOBE).plot_update(interval=0.9)
    lines, shade = marks(chart, "Line"), marks(chart, "Area")[-1]
    assert [line.color for line in lines] == ["prior", "likelihood", "posterior"]
    assert [np.trapezoid(line.y, line.x) for line in lines] == approx([1, 1, 1], abs=0.01)
    assert [line.x[np.argmax(line.y)] for line in lines] == approx([1 / 2, 6 / 9, 7 / 11], abs=0.005)
    assert np.trapezoid(shade.y, shade.x) == approx(0.9, abs=0.01)


def test_mass_and_density_have_their_own_axes():
    [density] = (Grid(0, 1).update(GLOBE).plot() + Beta(7, 4).plot() + GLOBE.plot()).panels
    [mass] = Grid(0, 1).predictive(9).plot().panels
    assert (density.y.label, mass.y.label) == ("Density", "Probability")


def test_likelihoods_stay_with_their_hypotheses_when_those_are_unsorted():
    _, likelihood = marks(Pmf.uniform([12, 4, 6]).update([0.1, 0.6, 0.3]).plot_update(), "Line")
    assert (list(likelihood.x), list(likelihood.y)) == ([4, 6, 12], approx([0.6, 0.3, 0.1]))


def test_a_narrow_posterior_fills_its_chart():
    line = marks(Grid(0, 1, 100_001).update(binomial_likelihood(600_000, 10**6)).plot(), "Line")[0]
    assert (line.x[0], line.x[-1]) == approx((0.6, 0.6), abs=0.003)


def test_icons_and_tree_hold_the_counts():
    counts = DiagnosticTest(0.8, 0.9).frequencies(0.1, population=100)
    assert {mark.label: len(mark.left) for mark in marks(counts.icons(), "Rects")} == {
        "False negatives: 2": 2,
        "True positives: 8": 8,
        "False positives: 9": 9,
        "True negatives: 81": 81,
    }
    boxes = [mark.text[0].split()[-1] for mark in marks(counts.tree(), "Text") if "\n" in mark.text[0]]
    assert boxes == ["100", "10", "8", "2", "90", "9", "81"]


def test_the_same_evidence_is_the_same_length_on_the_ruler():
    [bars] = marks(Odds(1, 1000).update(100).update(100).plot(), "Rects")
    assert (list(bars.left), list(bars.right)) == (approx([-3, -1]), approx([-1, 1]))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "draw",
    [
        lambda: Pmf.uniform("ABC").update([0, 0.5, 1]).plot_update(),
        lambda: Pmf.uniform([3]).update([0.5]).plot_update(interval=0.9),
        lambda: Grid(0, 1, 2).plot(interval=0.5),
        lambda: Grid(0, 1).update(binomial_likelihood(0, 10**6)).plot_update(interval=0.9),
        lambda: Beta(0.001, 0.001).update(binomial_likelihood(0, 0)).plot_update(interval=0.9),
        lambda: Beta(0.5, 0.5).update(binomial_likelihood(3, 3)).plot_update(interval=1),
        lambda: Gamma(0.001, 0.001).update(poisson_likelihood([0])).plot_update(interval=0.9),
        lambda: Normal(0, 1e6).update(normal_likelihood([5], 0.1)).plot_update(interval=1),
        lambda: normal_likelihood(range(5000), 1).plot(),
        lambda: Odds(0, 1).update(3).plot(),
        lambda: Odds(1, 1e300).update(math.inf).plot(),
        lambda: DiagnosticTest(1, 1).frequencies(0, population=1).tree(),
        lambda: DiagnosticTest(0.9, 0.9).frequencies(1e-6, population=10**10).icons(),
    ],
)
def test_extreme_cases_can_be_drawn_and_described(draw, language):
    set_language(language)
    [chart] = json.loads(json.dumps(draw()._outputs_(), allow_nan=False))
    summary = chart["panels"][0]["summary"]
    assert summary and "nan" not in summary


def test_a_group_smaller_than_a_square_gets_its_part_of_one():
    rare, *_, common = marks(DiagnosticTest(0.95, 0.9).frequencies(0.005, population=20_000).icons(), "Rects")
    assert (rare.right - rare.left) / (rare.top - rare.bottom) == approx([5 / 20])
    assert common.label == "True negatives: 17\N{NARROW NO-BREAK SPACE}910"


def test_a_uniform_density_is_drawn_as_a_box():
    [line] = marks(Uniform(0.6, 0.8).plot(interval=0.5), "Line")
    assert [*line.x[:2], *line.y[:2], *line.y[-2:]] == approx([0.6, 0.6, 0, 5, 5, 0])


def test_an_infinite_density_does_not_flatten_a_narrow_curve():
    posterior = Beta(30, 0.5).update(binomial_likelihood(60, 60))
    for chart in posterior.plot(), posterior.plot_update(interval=0.9):
        assert max(np.nanmax(mark.y) for mark in chart.panels[0].marks) < 500
