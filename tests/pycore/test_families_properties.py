"""What must hold for any parameters."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from pycore.distributions.beta import Beta
from pycore.distributions.binomial import BetaBinomial, Binomial
from pycore.distributions.dirichlet import Dirichlet
from pycore.distributions.gamma import Gamma
from pycore.distributions.likelihoods import (
    bernoulli_likelihood,
    binomial_likelihood,
    normal_likelihood,
    poisson_likelihood,
)
from pycore.distributions.normal import Normal
from pycore.distributions.poisson import NegativeBinomial, Poisson
from pycore.distributions.uniform import Uniform
from pycore.inference.comparisons import bayes_factor, probability_greater
from pycore.inference.grid import Grid
from pycore.inference.pmf import Pmf


def powers_of_ten(low, high):
    return st.floats(low, high).map(lambda exponent: 10**exponent)


shapes, modest, levels = powers_of_ten(-3, 9), powers_of_ten(-0.3, 3), st.floats(1e-12, 1 - 1e-6)
continuous = st.builds(Beta, shapes, shapes) | st.builds(Gamma, shapes, modest) | st.builds(Normal, modest, modest)
counts = (
    st.builds(Binomial, st.integers(0, 10**10), st.floats(0, 1))
    | st.builds(Poisson, shapes)
    | st.builds(NegativeBinomial, modest, mean=modest)
    | st.builds(BetaBinomial, st.integers(0, 200), shapes, shapes)
)


@given(continuous, levels)
def test_a_continuous_quantile_brackets_its_probability(distribution, q):
    x = distribution.quantile(q)
    slack = abs(x) * 1e-10 + 1e-300 + 1e-12 * isinstance(distribution, Normal)
    assert distribution.cdf(x - slack) <= q <= distribution.cdf(x + slack)


@given(counts, levels)
def test_a_count_quantile_brackets_its_probability(distribution, q):
    k = distribution.quantile(q)
    assert distribution.cdf(k - 1) < q <= distribution.cdf(k) * (1 + 1e-11)


@given(continuous | counts)
@settings(max_examples=30)
def test_arrays_agree_with_single_numbers(distribution):
    x = distribution.mean() + distribution.sd() * np.linspace(-6, 6, 13)
    assert distribution.cdf(x) == approx([distribution.cdf(value) for value in x], rel=1e-9, abs=1e-300)
    assert distribution.sf(x) == approx([distribution.sf(value) for value in x], rel=1e-9, abs=1e-300)


@given(modest, modest, st.floats(0.05, 0.99))
@settings(max_examples=25)
def test_the_hdr_holds_its_mass_in_the_least_room(alpha, beta, mass):
    distribution = Beta(alpha, beta)
    region, (low, high) = distribution.hdr(mass), distribution.interval(mass)
    assert sum(distribution.between(*piece) for piece in region) == approx(mass, abs=1e-6)
    assert sum(stop - start for start, stop in region) <= (high - low) * (1 + 1e-9)


@given(modest, modest, st.lists(st.integers(0, 1), max_size=30))
def test_sequential_equals_batch(alpha, beta, outcomes):
    stepwise, batch = Beta(alpha, beta), Beta(alpha, beta).update(bernoulli_likelihood(outcomes))
    chance = 1.0
    for outcome in outcomes:
        chance *= stepwise.mean() if outcome else 1 - stepwise.mean()
        stepwise = stepwise.update(bernoulli_likelihood([outcome]))
    assert (stepwise.alpha, stepwise.beta) == approx((batch.alpha, batch.beta))
    assert (stepwise.evidence, batch.evidence) == approx((chance, chance), rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("prior", "low", "high", "data"),
    [
        (Beta(2, 8), 0, 1, binomial_likelihood(4, 20)),
        (Beta(3, 3), 0, 1, binomial_likelihood(600_000, 1_000_000)),
        (Gamma(10, 2), 0, 25, poisson_likelihood([6, 2, 2], exposure=[1, 0.5, 2])),
        (Normal(6.5, 0.4), 3, 10, normal_likelihood([5.7, 5.8, 6.4], sigma=0.5)),
        (Uniform(0.6, 0.8), 0.6, 0.8, bernoulli_likelihood([1, 0, 0])),
        (Uniform(0, 5), 0, 5, poisson_likelihood([3, 5])),
        (Uniform(-1, 1), -1, 1, normal_likelihood([0.7, 1.5], sigma=1)),
        (Normal(0, 1).truncate(low=1), 1, 8, normal_likelihood([0.5], sigma=1)),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_grid_converges_to_the_conjugate(prior, low, high, data):
    exact, grid = prior.update(data), Grid(low, high, points=50_001, prior=prior).update(data)
    assert (grid.mean(), grid.sd(), grid.evidence) == approx(
        (exact.mean(), exact.sd(), exact.evidence), rel=2e-4, abs=0
    )
    assert grid.hdi(0.9) == approx(exact.hdi(0.9), abs=(high - low) / 1000)


@given(st.integers(1, 30), modest, modest, modest)
@settings(max_examples=10)
def test_one_proportion_exceeds_another_as_the_finite_sum_says(a, b, c, d):
    def log_beta(x, y):
        return math.lgamma(x) + math.lgamma(y) - math.lgamma(x + y)

    logs = [log_beta(c + i, b + d) - math.log(b + i) - log_beta(1 + i, b) - log_beta(c, d) for i in range(a)]
    assert probability_greater(Beta(a, b), Beta(c, d)) == approx(sum(map(math.exp, logs)), rel=1e-8, abs=1e-100)


@pytest.mark.parametrize(
    ("first", "second", "right"),
    [
        (Beta(0.001, 1), Beta(0.003, 1), 0.25),
        (Beta(1, 0.001), Beta(1, 0.003), 0.75),
        (Gamma(1, 1), Gamma(1, 3), 0.75),
        (Gamma(1, 3), Gamma(1, 1), 0.25),
        (Normal(5, 3), Normal(0, 4), 0.8413447460685429),
        (Uniform(0, 2), Uniform(1, 2), 0.25),
        (Uniform(0, 1), Uniform(1, 2), 0),
        (Binomial(1, 0.5), Binomial(1, 0.5), 0.25),
        (Pmf({0.25: 1, 0.75: 3}), Beta(1, 1), 0.625),
    ],
    ids=repr,
)
def test_probability_greater_in_cases_solved_on_paper(first, second, right):
    assert probability_greater(first, second) == approx(right, rel=1e-10)


def test_bayes_factor_against_one_exact_value():
    data = binomial_likelihood(9, 10)
    assert bayes_factor(Beta(1, 1).update(data), Pmf({0.5: 1}).update(data)) == approx((1 / 11) / (10 / 1024))


@pytest.mark.parametrize(("low", "high"), [(0.6, 0.8), (1e-6, 1e-4), (0.001, 0.999), (0.4999, 0.5001)])
def test_a_beta_from_quantiles_has_them(low, high):
    assert Beta.from_quantiles(low, high, q=(0.1, 0.75)).cdf([low, high]) == approx([0.1, 0.75], abs=1e-8)


@pytest.mark.parametrize(
    "distribution",
    [
        Beta(2, 5),
        Gamma(3, 4),
        Normal(1, 2),
        Uniform(2, 5),
        Normal(0, 1).truncate(-1, 2),
        Normal(0, 1).truncate(low=40),
        Binomial(5 * 10**9, 0.9),
        BetaBinomial(9, 2, 5),
        Poisson(3),
        NegativeBinomial(2, mean=5),
    ],
    ids=repr,
)
def test_seeded_draws_follow_the_distribution(distribution):
    draws = distribution.sample(2000, seed=1)
    assert np.array_equal(distribution.sample(5, seed=2), distribution.sample(5, seed=2))
    assert draws.mean() == approx(distribution.mean(), abs=0.1 * distribution.sd())
    assert draws.std() == approx(distribution.sd(), rel=0.12)


@pytest.mark.parametrize("prior", [Beta(7, 4), Uniform(0.6, 0.8), Gamma(21, 60)], ids=repr)
def test_a_simulated_predictive_nears_the_exact_one(prior):
    simulated = prior.predictive(9, draws=20_000, seed=1)
    assert simulated.pmf(range(10)) == approx(prior.predictive(9).pmf(range(10)), abs=0.012)


def test_a_predictive_is_the_evidence_of_the_next_data():
    evidence = Gamma(21, 6).update(poisson_likelihood(5, exposure=2)).evidence
    assert Gamma(21, 6).predictive(2).pmf(5) == approx(evidence, rel=1e-12)
    evidence = Normal(6, 0.3).update(normal_likelihood(7, sigma=0.4)).evidence
    assert Normal(6, 0.3).predictive(0.4).pdf(7) == approx(evidence, rel=1e-12)


def test_dirichlet_shares():
    shares = Dirichlet({"a": 1, "b": 1, "c": 1}).update({"c": 1, "a": 3}).update([0, 2, 0])
    assert shares.evidence == approx(2 * 12 / math.factorial(8))
    assert shares.mode() == approx([3 / 6, 2 / 6, 1 / 6])
    assert shares.sample(4000, seed=1).std(axis=0) == approx(shares.sd(), rel=0.06)
    assert shares.summary()["Category"].tolist() == ["a", "b", "c"]
    assert len(shares.plot_update().panels) == 3
    assert len(shares.plot().panels) == 1
