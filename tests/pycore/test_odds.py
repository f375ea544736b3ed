"""Numbered exercises are those of the course; other figures name their source."""

import math
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from pycore.inference.diagnostic import DiagnosticTest
from pycore.inference.odds import Odds
from pycore.inference.pmf import Pmf


def test_published_answers():
    # github.com/AllenDowney/ThinkBayes2, chapter 6.
    assert float(Odds(1, 1).update(1.5).update(0.5)) == 0.75
    assert Odds.from_probability(0.14).update(25).probability == approx(0.8027522935779816, rel=1e-14)
    # github.com/pymc-devs/pymc-resources, Rethinking_2, chapter 3: the vampires.
    assert DiagnosticTest(0.95, 0.99).ppv(0.001) == approx(0.08683729433272395, rel=1e-14)


@pytest.mark.parametrize(
    ("prevalence", "sensitivity", "specificity", "answers"),
    [
        ("0.005", "0.95", "0.95", "19/218 3781/3782 109/2000 19 1/19"),  # Exercise 79.5.
        ("0.05", "0.8", "0.95", "16/35 361/365 7/80 16 4/19"),  # 79.19.
        ("0.001", "0.95", "0.999", "950/1949 998001/998051 1949/1000000 950 50/999"),  # 79.23.
    ],
)
@pytest.mark.parametrize("kind", [F, float])
def test_a_test_to_the_last_digit(prevalence, sensitivity, specificity, answers, kind):
    test, share = DiagnosticTest(kind(sensitivity), kind(specificity)), kind(prevalence)
    found = [test.ppv(share), test.npv(share), test.p_positive(share), test.lr_positive, test.lr_negative]
    assert found == [kind(F(answer)) for answer in answers.split()]


def test_a_chain_of_different_tests_shows_every_step():
    first, second = DiagnosticTest(F("0.9"), F("0.95"), "ELISA"), DiagnosticTest(F("0.85"), F("0.9"))
    odds = Odds.from_probability(F("0.02")).update(first.positive).update(second.positive)  # Exercise 79.26.
    assert (odds.ratio, odds.probability) == (F(153, 49), F(153, 202))
    table = odds.update(second.negative).table()
    assert table["Step"].tolist() == ["Prior", "ELISA: positive", "Test: positive", "Test: negative"]
    assert [odds.replace("\xa0", " ") for odds in table["Odds"]] == ["1 : 49", "18 : 49", "153 : 49", "51 : 98"]


def test_certainty():
    proven = Odds(1, 99).update(DiagnosticTest(0.9, 1).positive)
    assert (float(proven), proven.probability, proven.update(0.001).probability) == (math.inf, 1, 1)
    assert Odds(1, 99).update(DiagnosticTest(1, 0.9).negative).probability == 0
    assert (float(Odds.from_probability(1)), float(Odds.from_probability(0))) == (math.inf, 0)
    assert repr(Odds(math.inf, 1)) == "Odds(1, 0)"


def test_odds_come_back_from_past_the_largest_float():
    odds = Odds(1, 3)
    for _ in range(400):
        odds = odds.update(1000)
    assert repr(odds) == "Odds(10**1200, 1)"
    for _ in range(400):
        odds = odds.update(0.001)
    assert odds.probability == approx(0.25, rel=1e-9)


def test_natural_frequencies_are_not_rounded():
    counts = DiagnosticTest(0.95, 0.90).frequencies(0.005)
    table = counts.table()
    assert (table["Positive"].tolist(), table["Negative"].tolist()) == ([47.5, 995], [2.5, 8955])
    assert "47.5 of 1042.5, or 4.56%" in repr(counts)


shares = st.floats(0.001, 0.999)


@given(shares, shares, shares)
def test_the_odds_form_equals_the_table(prevalence, sensitivity, specificity):
    test, odds = DiagnosticTest(sensitivity, specificity), Odds.from_probability(prevalence)
    prior = Pmf({"ill": prevalence, "well": 1 - prevalence})
    ppv, npv = prior.update([sensitivity, 1 - specificity])["ill"], prior.update([1 - sensitivity, specificity])["well"]
    assert [odds.update(test.positive).probability, test.ppv(prevalence), *test.ppv([prevalence])] == approx([ppv] * 3)
    assert [1 - odds.update(test.negative).probability, test.npv(prevalence)] == approx([npv] * 2)
