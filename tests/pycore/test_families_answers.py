"""The families against answers that others printed, each to the digits printed."""

from fractions import Fraction

import pytest
from pytest import approx

from pycore.distributions.beta import Beta
from pycore.distributions.binomial import Binomial
from pycore.distributions.dirichlet import Dirichlet
from pycore.distributions.gamma import Gamma
from pycore.distributions.likelihoods import binomial_likelihood, normal_likelihood, poisson_likelihood
from pycore.distributions.normal import Normal
from pycore.distributions.uniform import Uniform
from pycore.inference.comparisons import one_sided_bayes_factor


def after(alpha, beta, k, n):
    return Beta(alpha, beta).update(binomial_likelihood(k, n))


def test_museum_artists():
    # pymc-devs/pymc-resources, Bayes_Rules, chapter 8.
    posterior = after(4, 6, 14, 100)
    assert posterior.interval(0.95) == approx((0.10090844, 0.23792856), abs=5e-9)
    assert posterior.cdf(0.2) == approx(0.848985555953253, rel=1e-11)
    assert one_sided_bayes_factor(Beta(4, 6), posterior, below=0.2) == approx(60.022321684677436, rel=1e-11)
    assert one_sided_bayes_factor(Beta(4, 6), posterior, above=0.2) == approx(1 / 60.022321684677436, rel=1e-11)


def test_beta_summary():
    # bayes-rules/bayesrules, the reference of summarize_beta_binomial.
    posterior = after(1, 15, 25, 50)
    assert posterior == Beta(26, 40)
    assert (posterior.mean(), posterior.mode(), posterior.sd()) == approx((0.3939394, 0.390625, 0.05969464), abs=5e-8)


@pytest.mark.parametrize(
    ("posterior", "printed"),
    [(after(5, 5, 1, 10), (0.1142339, 0.4967144)), (Beta(18.25, 6.75), (0.5581935, 0.8915815))],
)
def test_highest_density_intervals(posterior, printed):
    # ASKurz/Doing-Bayesian-Data-Analysis-in-brms-and-the-tidyverse, chapter 6.
    assert posterior.hdi(0.95) == approx(printed, abs=5e-8)


def test_gamma_poisson():
    # petzi53/bayes-rules, chapter 5; jayelm/hoff-bayesian-statistics, exercise 3.3.
    calls = Gamma(shape=10, rate=2).update(poisson_likelihood([6, 2, 2, 1]))
    assert (calls.mean(), calls.mode(), calls.sd()) == approx((3.5, 3.3333, 0.7638), abs=5e-5)
    tumours = Gamma(120, 10).update(poisson_likelihood(117, exposure=10))
    assert tumours.interval(0.95) == approx((10.38924, 13.40545), abs=5e-6)


def test_normal_with_known_sigma():
    # bayes-rules/bayesrules, the article on conjugate families.
    posterior = Normal(3.8, 1.12).update(normal_likelihood([3.35] * 8, sigma=5.8))
    assert (posterior.mean(), posterior.sd()) == approx((3.696604, 0.9829435), abs=5e-8)


def test_three_species():
    # AllenDowney/ThinkBayes2, chapter 18.
    assert Dirichlet([1, 1, 1]).update([3, 2, 1]).mean() == approx([0.444444, 0.333333, 0.222222], abs=5e-7)


def test_fair_euro():
    # AllenDowney/ThinkBayes2, chapter 4.
    spins = Binomial(250, 0.5)
    assert (spins.pmf(140), spins.at_least(140)) == approx((0.008357181724918188, 0.03321057562002166), rel=1e-11)


def test_prediction_after_no_successes():
    # The manual of the R package proportion, probPRE.
    printed = [0.8199027535, 0.1413625437, 0.0314138986, 0.0062827797]
    assert after(0.5, 0.5, 0, 10).predictive(5).pmf(range(4)) == approx(printed, abs=5e-11)


# The settings below are those of Fabio Cop's lesson on the globe, after McElreath's Statistical Rethinking.
def test_globe_posterior():
    posterior = Uniform(0, 1).update(binomial_likelihood(6, 9))
    assert posterior == Beta(7, 4)
    assert (posterior.cdf(0.5), posterior.median(), posterior.evidence) == approx((11 / 64, 0.6449000320875113, 0.1))
    assert posterior.hdi(0.95) == approx((0.3668030655654331, 0.8932206711789128), rel=1e-10)


def test_globe_with_half_the_range_ruled_out():
    posterior = Uniform(0.5, 1).update(binomial_likelihood(6, 9))
    assert (posterior.mean(), posterior.median()) == approx((0.6813893653516294, 0.6764387796437479), rel=1e-11)
    assert posterior.mode() == approx(2 / 3)
    assert posterior.evidence == approx(0.1 * (1 - 11 / 64) / 0.5, rel=1e-12)


def test_globe_prior_predictives():
    assert Uniform(0, 1).predictive(9).pmf(range(10)) == approx([0.1] * 10, rel=1e-13)
    narrow = Uniform(0.6, 0.8).predictive(9)
    assert narrow.pmf([0, 6, 9]) == approx([5.23776e-05, 0.2484227584, 0.0506637824], rel=1e-11)
    assert Uniform(Fraction(3, 5), Fraction(4, 5)).predictive(9)[6] == Fraction("0.2484227584")
