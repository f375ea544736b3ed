"""Edge cases, exact fractions and bad input."""

import math
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from pycore.distributions.beta import Beta
from pycore.distributions.binomial import BetaBinomial, Binomial
from pycore.distributions.dirichlet import Dirichlet
from pycore.distributions.gamma import Gamma
from pycore.distributions.likelihoods import bernoulli_likelihood, binomial_likelihood, poisson_likelihood
from pycore.distributions.normal import Normal
from pycore.distributions.poisson import NegativeBinomial, Poisson
from pycore.distributions.uniform import Uniform
from pycore.inference.comparisons import bayes_factor, one_sided_bayes_factor, probability_greater
from pycore.language import set_language

ONE, HALF = Fraction(1), Fraction(1, 2)


@pytest.mark.parametrize(("shapes", "mode"), [((1, 6), 0), ((4, 1), 1), ((0.5, 1), 0), ((1, 0.5), 1), ((0.5, 3), 0)])
def test_a_j_shaped_beta_peaks_at_an_end(shapes, mode):
    distribution = Beta(*shapes)
    assert distribution.mode() == mode
    assert distribution.hdi(0.9)[mode] == mode
    assert distribution.between(*distribution.hdi(0.9)) == approx(0.9, rel=1e-12)


def test_all_successes_no_successes_and_no_trials():
    assert Beta(1, 1).update(binomial_likelihood(3, 3)).hdi(0.95) == approx((0.05**0.25, 1), rel=1e-12)
    assert Beta(1, 1).update(binomial_likelihood(0, 5)).hdi(0.95) == approx((0, 1 - 0.05 ** (1 / 6)), rel=1e-12)
    unmoved = Beta(2, 8).update(binomial_likelihood(0, 0))
    assert (unmoved, unmoved.evidence) == (Beta(2, 8), approx(1))


def test_a_flat_beta():
    assert Beta(1, 1).pdf([0, 0.3, 1, 1.5]).tolist() == [1, 1, 1, 0]
    assert Beta(1, 1).hdi(0.9) == approx((0.05, 0.95))
    assert "flat" in Beta(1, 1).summary().notes[0]


def test_a_u_shaped_beta():
    arcsine, edge = Beta(0.5, 0.5), math.sin(0.45 * math.pi / 2) ** 2
    assert np.ravel(arcsine.hdr(0.9)) == approx([0, edge, 1 - edge, 1], rel=1e-10)
    assert arcsine.hdi(0.9) == approx((0, math.sin(0.9 * math.pi / 2) ** 2))
    assert arcsine.pdf([0, 1]).tolist() == [math.inf, math.inf]
    assert Beta(0.7, 0.4).hdi(0.5)[1] == 1
    assert "U-shaped" in arcsine.summary().notes[0]


@pytest.mark.parametrize(
    ("distribution", "value"),
    [(Binomial(9, 0), 0), (Binomial(99, 1), 99), (Binomial(0, 0.3), 0), (Poisson(0), 0), (BetaBinomial(0, 2, 3), 0)],
)
def test_a_certain_count(distribution, value):
    assert distribution.pmf([value - 1, value, value + 0.5, value + 1]).tolist() == [0, approx(1), 0, 0]
    assert distribution.interval(1) == distribution.hdi(0.9) == (value, value)
    assert (distribution.mode(), distribution.sd(), distribution.at_least(value)) == (value, 0, 1)


@pytest.mark.parametrize(
    "distribution",
    [
        *(Binomial(9, p) for p in (0.7, 0.75)),
        *(BetaBinomial(9, *shapes) for shapes in [(7, 4), (0.5, 0.4), (0.5, 3), (1.2, 0.3), (3, 3)]),
        *(NegativeBinomial(shape, mean=5) for shape in (0.5, 5, 21)),
        Poisson(3),
    ],
    ids=repr,
)
def test_moments_and_mode_follow_from_the_masses(distribution):
    k = np.arange(600)
    masses = distribution.pmf(k)
    assert (masses @ k, masses @ (k - masses @ k) ** 2) == approx((distribution.mean(), distribution.var()))
    assert distribution.mode() == np.argmax(masses > masses.max() * (1 - 1e-12))


def test_a_level_that_a_count_meets_exactly():
    assert [Binomial(n, 0.5).median() for n in (9, 101, 10**6 + 1)] == [4, 50, 500_000]


def test_data_far_outside_a_narrow_prior():
    posterior = Uniform(0.6, 0.8).update(binomial_likelihood(0, 100_000))
    assert posterior.mean() == approx(0.6 + 0.4 / 100_002, abs=1e-12)
    assert posterior.hdi(0.9) == approx((0.6, 1 - 0.4 * 0.1 ** (1 / 100_001)), abs=1e-12)
    assert posterior.log_evidence == approx(100_001 * math.log(0.4) - math.log(0.2 * 100_001), rel=1e-12)


def test_evidence_over_many_updates_and_huge_ones():
    posterior = Beta(1, 1)
    for _ in range(2000):
        posterior = posterior.update(bernoulli_likelihood([1]))
    assert (posterior.evidence, posterior.total_probability) == approx((1 / 2001, 2000 / 2001), rel=1e-9)
    assert Beta(1, 1).update(binomial_likelihood(3 * 10**9, 5 * 10**9)).evidence * (5e9 + 1) == approx(1, rel=1e-10)


def test_fractions_give_fractions():
    posterior = Beta(ONE, 1).update(binomial_likelihood(6, 9))
    assert (posterior.mean(), posterior.mode(), posterior.var()) == (Fraction(7, 11), Fraction(2, 3), Fraction(7, 363))
    assert posterior.evidence == Fraction(1, 10)
    assert posterior.update(bernoulli_likelihood([1])).total_probability == Fraction(7, 11)
    assert posterior.predictive(2).pmf([0, 1, 2]).tolist() == [Fraction(n, 33) for n in (5, 14, 14)]
    assert Binomial(9, Fraction(2, 3)).pmf(6) == Fraction(1792, 6561)
    assert Binomial(9, Fraction(7, 10)).at_least(6) == Fraction("0.729659098")
    assert Gamma(HALF, 1).update(poisson_likelihood([2, 1])).mean() == Fraction(7, 6)
    assert Uniform(HALF, 1).update(binomial_likelihood(6, 9)).evidence == Fraction(53, 320)
    assert Dirichlet([ONE, 1, 1]).update([3, 2, 1]).evidence == Fraction(1, 1680)


@pytest.mark.parametrize("language", ["en", "pt-BR"])
@pytest.mark.parametrize(
    ("call", "quoted"),
    [
        (lambda: Beta(0, 1), "alpha"),
        (lambda: Beta(1, 1e20), "1e+20"),
        (lambda: Beta(2, 8).update((4, 20)), "binomial_likelihood(k=6, n=9)"),
        (lambda: Beta(2, 8).update(poisson_likelihood([1])), "Grid("),
        (lambda: Beta(2, 8).truncate(50, 80), "0.8"),
        (lambda: Beta.from_mean(20, 10), "0.2"),
        (lambda: Beta.from_mean(1, 10), "mean"),
        (lambda: Beta.from_quantiles(0.8, 0.6), "0.8"),
        (lambda: Beta.from_quantiles(0.6, 0.8, q=[0.9]), "[0.9]"),
        (lambda: Beta.from_quantiles(0.5, 0.5 + 1e-12), "0.5"),
        (lambda: Binomial(9, 95), "0.95"),
        (lambda: Binomial(0.7, 9), "0.7"),
        (lambda: BetaBinomial(10**9, 1, 1).hdi(0.9), "10_000_000"),
        (lambda: Gamma(1, 1).truncate(-2, -1), "-2"),
        (lambda: Gamma(1, 1).truncate(1, 2).predictive(sigma=3), "exposure="),
        (lambda: Normal(0, math.nan), "nan"),
        (lambda: Uniform(60, 80).predictive(9), "0.6"),
        (lambda: Uniform(0, 100).update(binomial_likelihood(6, 9)), "100"),
        (lambda: Dirichlet([1]), "[1]"),
        (lambda: Dirichlet([1, 1, 1]).update([3, 2]), "3"),
        (lambda: Dirichlet({"a": 1, "b": 1}).update({"c": 1}), "'c'"),
        (lambda: Dirichlet([1, 1]).mode(), "mean()"),
        (lambda: probability_greater(Beta(1, 1), 0.5), "0.5"),
        (lambda: bayes_factor(Beta(1, 1), Beta(2, 2)), "Beta(1, 1)"),
        (lambda: one_sided_bayes_factor(Beta(1, 1), Beta(2, 2)), "below="),
        (lambda: one_sided_bayes_factor(Beta(1, 1), Beta(2, 2), below=20), "20"),
    ],
)
def test_bad_input_is_named(call, quoted, language):
    set_language(language)
    with pytest.raises((ValueError, TypeError)) as raised:
        call()
    assert quoted in str(raised.value)
