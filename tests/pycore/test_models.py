"""Comparing models, and predicting from them, whatever form each one takes."""

import math

import numpy as np
import pytest
from pytest import approx

from pycore import (
    Beta,
    Binomial,
    Dirichlet,
    Gamma,
    Grid,
    Normal,
    Pmf,
    bayes_factor,
    bernoulli_likelihood,
    binomial_likelihood,
    normal_likelihood,
    one_sided_bayes_factor,
    poisson_likelihood,
    probability_greater,
)


def test_bayes_factor_is_the_same_however_the_data_were_written():
    forms = [
        [binomial_likelihood(3, 4)],
        [bernoulli_likelihood([1, 1, 0, 1])],
        [binomial_likelihood(1, 2), binomial_likelihood(2, 2)],
    ]
    for first in forms:
        for second in forms:
            flat, fair = Beta(1, 1), Pmf({0.5: 1})
            for data in first:
                flat = flat.update(data)
            for data in second:
                fair = fair.update(data)
            assert bayes_factor(flat, fair) == approx((1 / 20) / (1 / 16))
    daily, in_all = poisson_likelihood([6, 2]), poisson_likelihood(8, exposure=2)
    assert bayes_factor(Gamma(2, 1).update(daily), Gamma(2, 1).update(in_all)) == approx(1)


def test_models_may_differ_in_sigma():
    narrow, wide = (Pmf({0: 1}).update(normal_likelihood([-1, 1], sigma)) for sigma in (1, 2))
    assert bayes_factor(narrow, wide) == approx(4 * math.exp(-0.75))


@pytest.mark.parametrize(
    ("prior", "first", "second", "message"),
    [
        (Beta(1, 1), binomial_likelihood(6, 9), binomial_likelihood(6, 10), "k=6, n=9 .* k=6, n=10"),
        (Grid(0, 1), binomial_likelihood(6, 9), poisson_likelihood(6), "different data"),
        (Grid(0, 1), binomial_likelihood(6, 9), lambda p: p**6 * (1 - p) ** 3, "your own"),
        (Normal(0, 1), normal_likelihood([1, 3], 1), normal_likelihood([2, 2], 1), "different data"),
        (Dirichlet([1, 1]), [1, 2], [2, 1], "different data"),
    ],
)
def test_bayes_factor_refuses_different_data(prior, first, second, message):
    with pytest.raises(ValueError, match=message):
        bayes_factor(prior.update(first), prior.update(second))


def test_a_grid_predicts_events_as_the_conjugate_prior_does():
    data, counts = poisson_likelihood([6, 2, 2, 1]), np.arange(30)
    grid, exact = Grid(0, 20, 500, prior=Gamma(10, 2)).update(data), Gamma(10, 2).update(data).predictive(2)
    assert grid.predictive(2).pmf(counts) == approx(exact.pmf(counts), rel=1e-9)
    assert grid.predictive(exposure=2, draws=20_000, seed=1).sd() == approx(exact.sd(), rel=0.03)
    assert grid.predictive(exposure=0).items() == [(0, 1)]


def test_a_grid_predicts_measurements_as_the_conjugate_prior_does():
    data = normal_likelihood([5.7, 5.8], sigma=0.5)
    grid = Grid(3, 9, 200, prior=Normal(6.5, 0.4)).update(data)
    exact, found = Normal(6.5, 0.4).update(data).predictive(sigma=0.5, n=4), grid.predictive(4, sigma=0.5)
    assert (found.mean(), found.sd()) == approx((exact.mean(), exact.sd()), rel=1e-9)
    assert found.interval() == approx(exact.interval(), abs=1e-3)
    assert grid.predictive(4, sigma=0.5, draws=20_000, seed=1).sd() == approx(exact.sd(), rel=0.03)


def test_evidence_keeps_its_digits_at_huge_counts():
    # At its own mean, a count's probability is the peak of a Normal curve, to a relative 1/n.
    n = 10**12
    peak = 1 / math.sqrt(2 * math.pi * n)
    assert Pmf({0.5: 1}).update(binomial_likelihood(2 * n, 4 * n)).evidence == approx(peak, rel=1e-11, abs=0)
    assert Pmf({n: 1}).update(poisson_likelihood([n, n])).evidence == approx(peak**2, rel=1e-11, abs=0)
    assert Gamma(1, 1 / n).update(poisson_likelihood(n)).evidence == approx(1 / (math.e * n), rel=1e-10, abs=0)


def test_a_tie_on_a_grid_favours_neither_side():
    prior = Grid(0, 1, points=11)
    assert probability_greater(prior, prior) == approx(0.5)
    assert one_sided_bayes_factor(prior, prior.update(binomial_likelihood(5, 10)), below=0.5) == approx(1)


def test_a_count_off_by_rounding_is_that_count():
    counts = Binomial(100, 0.2)
    assert (counts.at_least(100 * 0.07), counts.pmf(100 * 0.07)) == (counts.at_least(7), counts.pmf(7))
    assert counts.at_most(100 * 0.29) == counts.at_most(29)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bernoulli_likelihood(6, 9), "binomial_likelihood"),
        (lambda: bernoulli_likelihood({1: 6, 0: 3}), "binomial_likelihood"),
        (lambda: bernoulli_likelihood(np.ones((2, 2))), "one list"),
        (lambda: bernoulli_likelihood([1, 1], success="1"), "typo"),
        (lambda: normal_likelihood([1e200, -1e200], 1), "sigma"),
        (lambda: poisson_likelihood([1e308, 1e308]), "counts"),
        (lambda: Pmf({"A", "B"}, [1, 2]), "no order"),
        (lambda: Grid(0, 1, 11, prior=Pmf({0.25: 1, 0.5: 1})), "0.25"),
    ],
)
def test_slips_that_would_give_a_plausible_number(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
