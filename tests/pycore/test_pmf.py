"""Numbered exercises are those of the course; other figures name their source."""

import gc
import math
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from pycore.distributions.likelihoods import binomial_likelihood
from pycore.inference.pmf import Pmf
from pycore.language import set_language

LINES = Pmf({"A": 0.40, "B": 0.35, "C": 0.25})
DEFECTS = {"A": 0.02, "B": 0.03, "C": 0.05}


@pytest.mark.parametrize(
    ("prior", "likelihoods", "posterior", "evidence"),
    [
        # github.com/AllenDowney/ThinkBayes2, chapters 2 and 3: cookies, Monty Hall, three cookies.
        ([1, 1], [[0.75, 0.5]], [0.6, 0.4], 0.625),
        ([1, 1, 1], [[0.5, 1, 0]], [1 / 3, 2 / 3, 0], 0.5),
        ([1, 1], [[0.75, 0.5], [0.75, 0.5], [0.25, 0.5]], [9 / 17, 8 / 17], 17 / 128),
        # github.com/OpenIntroStat/openintro-statistics, chapter on probability: the garage.
        ([0.2, 0.35, 0.45], [[0.7, 0.25, 0.05]], [0.56, 0.35, 0.09], 0.25),
        # Exercise 79.20.
        ([0.3, 0.7], [[0.6, 0.05], [0.5, 0.1]], [180 / 187, 7 / 187], 0.0935),
    ],
)
def test_published_answers(prior, likelihoods, posterior, evidence):
    belief = Pmf(range(len(prior)), prior)
    for likelihood in likelihoods:
        belief = belief.update(likelihood)
    assert belief.probabilities == approx(posterior, rel=1e-14)
    assert (belief.evidence, belief.log_evidence) == approx((evidence, math.log(evidence)), rel=1e-14)


def test_a_likelihood_is_a_mapping_a_sequence_or_a_function():
    for likelihood in (dict(reversed(DEFECTS.items())), list(DEFECTS.values()), DEFECTS.get):
        assert LINES.update(likelihood)["B"] == approx(21 / 62, rel=1e-15)
    assert LINES["B"] == 0.35


def test_total_probability_is_of_the_latest_update_alone():
    twice = Pmf.uniform("ab").update([0.6, 0.2]).update([0.6, 0.2])
    assert (twice.total_probability, twice.evidence) == approx((0.5, 0.2))
    assert twice.table()["Prior"] == approx([0.75, 0.25])


def test_any_hashable_hypothesis_keeps_its_type():
    mixed = Pmf.uniform([(1, 2), "x", None, 3])
    assert list(mixed) == [(1, 2), "x", None, 3]
    assert mixed.update(lambda hypothesis: hypothesis == (1, 2)).mode() == (1, 2)
    assert set(mixed.sample(100, seed=1)) == set(mixed)


def test_fractions_stay_exact_even_after_whole_numbers():
    monty = Pmf.uniform([1, 2, 3]).update([1, 1, 0]).update([F(1, 2), 1, 1])
    assert monty.items() == [(1, F(1, 3)), (2, F(2, 3)), (3, 0)]
    assert (monty.evidence, monty.mean(), monty.var(), monty.at_least(2)) == (F(1, 2), F(5, 3), F(2, 9), F(2, 3))
    assert "2/3" in repr(monty.table())
    assert type(Pmf.uniform("ab")["a"]) is float
    assert Pmf("ab", [F(1, 3), F(2, 3)]).update([10**20 + 1, 1])["b"] == F(2, 10**20 + 3)


def test_fractions_as_hypotheses_give_an_exact_binomial_update_and_prediction():
    coins = Pmf.uniform([F(1, 2), F(1)]).update(binomial_likelihood(k=2, n=2))
    assert coins.probabilities.tolist() == [F(1, 5), F(4, 5)]
    assert coins.predictive(1)[1] == F(9, 10)


def test_fractions_too_small_for_a_float():
    belief = Pmf.uniform("ab").update([F(1, 10**5000), F(3, 10**5000)])
    assert belief["b"] == F(3, 4)
    assert belief.log_evidence == approx(math.log(2) - 5000 * math.log(10))
    assert "3/4" in repr(belief.table())


def test_a_hypothesis_comes_back_from_far_below_the_smallest_float():
    belief = Pmf.uniform("ab")
    for likelihood in [np.array([0.9, 0.1])] * 5000 + [np.array([0.1, 0.9])] * 5000:
        belief = belief.update(likelihood)
    assert belief["a"] == approx(0.5, rel=1e-7)
    assert belief.log_evidence == approx(5000 * math.log(0.09))
    assert sum(type(thing) is Pmf for thing in gc.get_objects()) < 100


def test_whole_number_hypotheses_do_not_overflow_in_a_function():
    assert Pmf.uniform([10, 20]).update(lambda sides: 1 / sides**30)[20] == approx(1 / (2**30 + 1))
    assert Pmf.uniform([2**31, 2**32]).mean() == 3 * 2**30


def test_tails_include_or_leave_out_the_value_as_they_say():
    die = Pmf.uniform([6, 2, 4, 1, 5, 3])
    assert (die.at_least(5), die.sf(5), die.at_most(2), die.between(2, 4)) == approx((2 / 6, 1 / 6, 2 / 6, 3 / 6))
    assert die.pmf([0, 1, 1.5, 7]) == approx([0, 1 / 6, 0, 0])
    assert (die.cdf(-math.inf), die.cdf(6), die.sf(6), die.median()) == (0, 1, 0, 3)
    assert Pmf([0, 1], [1, 1e-100]).sf(0) == approx(1e-100, rel=1e-12, abs=0)


def test_rounding_moves_neither_a_value_nor_a_quantile():
    tenths = Pmf.uniform(np.linspace(0.1, 1, 10))
    assert (tenths[0.3], tenths.at_most(0.3), tenths.quantile(0.8)) == approx((0.1, 0.3, 0.8))
    assert Pmf([1, 2, 3, 4], [0, 1, 1, 0]).interval(1) == (2, 3)


def test_the_table_asks_about_a_missing_hypothesis():
    diseases = Pmf({"A": 0.1, "B": 0.05, "C": 0.01}).update([0.3, 0.9, 0.9])  # Exercise 79.21.
    assert diseases["B"] == approx(15 / 28)
    assert "total 0.16" in repr(diseases.table())
    assert not LINES.table().notes and not Pmf({"A": 3, "B": 1}).table().notes


def test_the_table_in_portuguese_and_as_html():
    set_language("pt-BR")
    table = Pmf({"<b>": 1, "B": 1}).update([0.6, 0.2]).table()
    assert table.columns == ["Hipótese", "Priori", "Verossimilhança", "Produto", "Posteriori"]
    assert "<td>&lt;b&gt;</td><td>0,5</td><td>0,6</td><td>0,3</td><td>0,75</td>" in table._repr_html_()


weights = st.lists(st.integers(1, 1000), min_size=4, max_size=4)


@given(weights, st.lists(weights, min_size=1, max_size=6))
def test_sequential_updates_equal_one_batch_in_any_order(prior, rows):
    joint = [math.prod(F(row[at], 1000) for row in rows) * prior[at] for at in range(4)]
    for order in (rows, rows[::-1]):
        belief = Pmf("abcd", prior)
        for row in order:
            belief = belief.update([number / 1000 for number in row])
        assert belief.probabilities == approx([float(product / sum(joint)) for product in joint], rel=1e-13)


@given(st.lists(st.integers(0, 20), min_size=1, max_size=12).filter(any), st.floats(0.001, 0.999))
def test_quantiles_and_regions_hold_their_probability(weights, mass):
    belief = Pmf(range(len(weights)), weights)
    quantile, (low, high) = belief.quantile(mass), belief.hdi(mass)
    assert belief.cdf(quantile - 1) < mass <= belief.cdf(quantile) + 1e-11
    assert belief.between(low, high) >= mass - 1e-11
    assert all(sum(weights[start : start + high - low]) < mass * sum(weights) for start in range(len(weights)))
    assert sum(belief.between(*run) for run in belief.hdr(mass)) >= mass - 1e-11
