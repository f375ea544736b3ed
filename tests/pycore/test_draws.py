"""Draws, and arithmetic on distributions."""

import math
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from pycore import (
    Beta,
    Binomial,
    Cauchy,
    Draws,
    Gamma,
    Grid,
    Normal,
    Pmf,
    Poisson,
    Uniform,
    binomial_likelihood,
    logistic,
    logit,
    probability_greater,
    set_language,
)

BELL = Draws(Normal(10, 2).sample(40_000, seed=1), chains=4, name="b")
ROWS = Draws([[1, 10], [2, 20], [3, 30], [6, 60]], chains=2, labels=["low", "high"], name="a")
P = Beta(7, 4)


def test_whole_numbers_answer_as_their_pmf_does():
    draws, pmf = Draws([1, 1, 2, 5, 5, 5, 6, 9]), Pmf({1: 2, 2: 1, 5: 3, 6: 1, 9: 1})
    for question in ("mean", "var", "median", "mode", "interval", "hdi"):
        assert getattr(draws, question)() == approx(getattr(pmf, question)())
    for question in ("cdf", "sf", "at_least", "below", "pmf"):
        assert getattr(draws, question)([0, 1, 4, 5, 9]) == approx(getattr(pmf, question)([0, 1, 4, 5, 9]))
    assert (draws.hdr(0.7), draws.between(2, 6)) == (pmf.hdr(0.7), approx(pmf.between(2, 6)))


def test_measurements_answer_as_their_curve_does():
    exact = Normal(10, 2)
    assert (BELL.mean(), BELL.sd(), *BELL.hdi()) == approx((10, 2, *exact.hdi()), abs=0.1)
    assert BELL.mode() == approx(10, abs=0.5)
    assert BELL.pdf([7, 10, 13]) == approx(exact.pdf([7, 10, 13]), rel=0.06)
    assert Draws(Uniform(0, 1).sample(40_000, seed=1)).pdf([-0.01, 0.001]) == approx([0, 1], abs=0.06)
    assert len(Draws(np.r_[BELL.values, BELL.values + 30]).hdr(0.9)) == 2


def test_arithmetic_goes_draw_by_draw():
    assert (BELL - BELL).sd() == 0
    assert (np.exp(BELL) / 2).values == approx(np.exp(BELL.values) / 2)
    assert (2 - BELL).chains.shape == (4, 10_000)
    assert np.mean((BELL > 8) & ~(BELL > 12)) == approx(BELL.between(8, 12))
    assert ((BELL > 8) + (BELL > 9)).support == (0, 2)
    assert np.where(BELL > 10, BELL, 10).support[0] == 10
    assert logit(logistic(BELL)).values == approx(BELL.values)
    assert probability_greater(BELL + 0.01, BELL) == 1
    assert (Draws([2**40]) * 2**40).mean() == 2.0**80
    noise = Normal(0, 2)
    assert (BELL + noise + noise).sd() == approx(math.sqrt(12), rel=0.02)


def test_rows_of_quantities():
    assert (ROWS.mean().tolist(), ROWS["high"].mean(), ROWS[0].name) == ([3, 30], 30, "a[0]")
    assert [end.tolist() for end in ROWS.interval(1)] == [[1, 10], [6, 60]]
    assert (ROWS.at_least([2, 60]).tolist(), ROWS.quantile([0, 0.5, 1]).shape) == ([0.75, 0.25], (3, 2))
    assert (ROWS / ROWS["low"])["high"].support == (10, 10)
    assert (ROWS["low"] * np.array([1, 2, 3])).mean().tolist() == [3, 6, 9]
    assert np.sum(ROWS).values.tolist() == (np.ones(2) @ ROWS).values.tolist() == [11, 22, 33, 66]
    assert ROWS.summary()["Quantity"].tolist() == ["low", "high"]
    assert Draws(np.arange(12).reshape(2, 2, 3), labels=[["no", "yes"], [7, 8, 9]])["yes", 8].values.tolist() == [4, 10]


def test_a_difference_of_proportions():
    first, second = Beta(7, 4), Beta(3, 8)
    difference = first - second
    assert (difference.mean(), difference.var()) == approx((4 / 11, first.var() + second.var()), rel=2e-4)
    assert difference.at_least(0) == approx(probability_greater(first, second), abs=1e-4)
    assert difference.interval() == (first - second).interval()
    on_grids = Grid(0, 1, 1001).update(binomial_likelihood(6, 9)) - Grid(0, 1, 1001, second)
    assert on_grids.interval() == approx(difference.interval(), abs=2e-3)


def test_formulas_with_a_known_distribution():
    levels = [0.01, 0.3, 0.9]
    assert (Gamma(2, 1) + Gamma(3, 1) + Gamma(1, 1)).quantile(levels) == approx(Gamma(6, 1).quantile(levels), rel=1e-3)
    assert (Normal(0, 1) / Normal(0, 1)).cdf([-3, 0.5]) == approx(Cauchy(0, 1).cdf([-3, 0.5]), abs=3e-4)
    assert (100 * logistic(Normal(0, 1))).quantile(0.9) == approx(100 * logistic(Normal(0, 1).quantile(0.9)), rel=1e-4)
    assert (Poisson(2) + Normal(0, 1)).var() == approx(3, rel=1e-3)


def test_separate_values_stay_exact():
    die = Pmf(range(1, 7), [Fraction(1, 6)] * 6)
    assert ((die + die)[7], sum([die] * 3)[3], np.maximum(die, 4)[4]) == (
        Fraction(1, 6),
        Fraction(1, 216),
        Fraction(2, 3),
    )
    assert (die + die).update(lambda total: total > 10)[12] == Fraction(1, 3)
    assert (Binomial(4, 0.3) + Binomial(5, 0.3)).pmf(range(10)) == approx(Binomial(9, 0.3).pmf(range(10)))
    assert len(Pmf.uniform([0, 0.1, 0.3]) + Pmf.uniform([0, 0.2])) == 5


@pytest.mark.parametrize(
    "shown", [BELL, ROWS, BELL > 10, P - Beta(3, 8), Cauchy(0, 1) + 1, Draws([2.5]), Poisson(2) - Poisson(1)]
)
def test_each_has_a_summary_and_a_chart(shown):
    assert "Mean" in repr(shown.summary())
    assert "90%" in shown.plot(interval=0.9).panels[0].summary


@pytest.mark.parametrize("language", ["en", "pt-BR"])
@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: P / (1 - P), "Draws(d.sample"),
        (lambda: (P - Beta(1, 1)) / P, "Beta(7, 4)"),
        (lambda: np.log(Normal(0, 1)), "log(-"),
        (lambda: 1 / Binomial(3, 0.5), "divide(1, 0)"),
        (lambda: 1 / Pmf({0: Fraction(1), Fraction(1, 2): 1}), "divide("),
        (lambda: (Normal(0, 1) / Normal(0, 1)).mean(), "median()"),
        (lambda: P + "1", "'1'"),
        (lambda: BELL + ROWS, "40000"),
        (lambda: ROWS - ROWS[["high", "low"]], "'low'"),
        (lambda: bool(BELL > 0), ".mean()"),
        (lambda: BELL[0], ".values"),
        (lambda: ROWS["mid"], "'mid'"),
        (lambda: Draws([[1, 2]], labels=[1, 2])[0], "[1, 2]"),
        (lambda: Draws([]), "[]"),
        (lambda: Draws([1, math.nan]), "nan"),
        (lambda: Draws([1, 2, 3], chains=2), "3"),
    ],
)
def test_a_slip_is_explained(call, advice, language):
    set_language(language)
    with pytest.raises((ValueError, TypeError)) as raised:
        call()
    assert advice in str(raised.value)
