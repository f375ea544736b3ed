"""The pictures of the lessons on a proportion, at the ends of their controls."""

from itertools import product

import numpy as np
import pytest

from posteriori.course.data.proportions import beta_update, four_ways, grid_against_exact, under_each_prior
from posteriori.course.data.simulations import check_switches, invented_counts
from pycore import Beta, Uniform


def titles(chart):
    return [panel["title"] for panel in chart._outputs_()[0]["panels"]]


@pytest.mark.parametrize(("points", "mean"), [(3, "0.5"), (5, "0.75"), (100, "0.666")])
def test_a_coarse_grid_misses_a_narrow_posterior(points, mean):
    assert titles(grid_against_exact(points, 600, 900, grid="", exact="", title="{grid} {exact}")) == [f"{mean} 0.666"]


@pytest.mark.parametrize(
    ("k", "n", "means"), [(0, 0, ["0.5", "0.75"]), (0, 300, ["0.003", "0.502"]), (300, 300, ["0.997"] * 2)]
)
def test_priors_with_no_data_and_with_extreme_data(k, n, means):
    chart = under_each_prior({"flat": None, "cut": lambda p: p >= 0.5}, k, n, title="", caption="{mean}")
    assert titles(chart) == means


def test_every_corner_of_the_beta_picture():
    for alpha, beta, (k, n) in product([0.5, 1, 30], [0.5, 1, 30], [(0, 0), (0, 60), (60, 60)]):
        assert titles(beta_update(alpha, beta, k, n, title="{a} {b}")) == [f"{alpha + k:g} {beta + n - k:g}"]


def test_an_infinite_density_does_not_flatten_the_other_curves():
    [panel] = beta_update(30, 0.5, 60, 60, title="").panels
    assert 61 < panel.y.limits[1] < 200  # The scaled likelihood peaks at 61.


@pytest.mark.parametrize(("k", "n"), [(4, 20), (0, 20), (40, 200)])
def test_effort_shrinks_the_error_of_the_grid_and_the_simulation_only(k, n):
    rough, fine = (
        np.array(titles(four_ways(Beta(2, 8), k, n, *effort, names="abcd", caption="{error}", span="")), dtype=float)
        for effort in [(20, 100), (1000, 100_000)]
    )
    assert rough[0] == fine[0] == 0
    assert rough[1] == fine[1] > 0.001
    assert (fine[2:] < rough[2:]).all()
    assert (fine[2:] < 0.002).all()


@pytest.mark.parametrize("prior", [Beta(1, 1), Beta(0.5, 0.5), Uniform(0.6, 0.8)])
def test_more_planets_keep_the_earlier_counts_and_approach_the_long_run(prior):
    def marks(planets):
        words = dict.fromkeys(["before", "latest", "total", "counts", "simulated", "exact"], "")
        return invented_counts(prior, planets, 9, **words).panels[1].marks

    tallies = [np.rint(planets * marks(planets)[0].top) for planets in range(12)]
    assert (np.diff(tallies, axis=0) >= 0).all()
    bars, long_run = marks(20_000)
    assert bars.top == pytest.approx(long_run.y, abs=0.01)


def switches(typed):
    return check_switches(
        typed, water="W", land="L", unreadable="?", title="{seen}", axis="", simulated="", observed=""
    )


@pytest.mark.parametrize(("typed", "seen"), [("w, l, W W", "2"), ("WW", "0"), ("LW" * 100, "199")])
def test_switches_are_counted_as_typed(typed, seen):
    assert titles(switches(typed)) == [seen]


@pytest.mark.parametrize("typed", ["", "W", "WXL", "W" * 201])
def test_unreadable_tosses_get_a_message(typed, capsys):
    assert switches(typed) is None
    assert capsys.readouterr().out == "?\n"
