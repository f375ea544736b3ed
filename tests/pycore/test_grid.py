import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from pycore.distributions.beta import Beta
from pycore.distributions.likelihoods import (
    bernoulli_likelihood,
    binomial_likelihood,
    normal_likelihood,
    poisson_likelihood,
)
from pycore.distributions.uniform import Uniform
from pycore.inference.grid import Grid

GLOBE = binomial_likelihood(k=6, n=9)


def test_published_answers():
    # github.com/AllenDowney/ThinkBayes2, chapters 4, 18 and 5: the euro, and the trains.
    euro = Grid(0, 1, 101).update(binomial_likelihood(140, 250))
    assert (euro.mode(), euro.evidence) == approx((0.56, 0.003944617569326651), rel=1e-11)
    trains = Grid(1, 500, 500)
    for seen in (30, 60, 90):
        trains = trains.update(lambda fleet, seen=seen: 1 / fleet if fleet >= seen else 0)
    assert trains.mean() == approx(151.849588, abs=5e-7)
    # github.com/pymc-devs/pymc-resources, Rethinking_2, chapter 3.
    assert Grid(0, 1, 100).update(GLOBE).cdf(0.5) == approx(0.17183313110747475, rel=1e-12)
    # github.com/wjakethompson/sr2-solutions, 3E6 and 3E7, which were simulated.
    globe = Grid(0, 1, 1000).update(GLOBE)
    assert (*globe.hdi(0.66), *globe.interval(0.66)) == approx((0.509, 0.774, 0.503, 0.77), abs=0.02)


def test_five_points_by_hand():
    products = np.array([0, 3**3, 2**9, 3**6, 0])
    globe = Grid(0, 1, 5).update(GLOBE)
    assert globe.probabilities == approx(products / products.sum())
    assert globe.density == approx(4 * products / products.sum())
    assert globe.evidence == approx(84 * products.sum() / 4**9 / 5)


@pytest.mark.parametrize(
    "likelihood",
    [
        lambda p: p**6 * (1 - p) ** 3,
        lambda p: math.pow(p, 6) * math.pow(1 - p, 3),
        lambda p: np.prod([p if toss == "W" else 1 - p for toss in "WLWWWLWLW"]),
        bernoulli_likelihood("WLWWWLWLW", success="W"),
    ],
)
def test_a_function_of_one_value_or_of_an_array(likelihood):
    assert Grid(0, 1, 20).update(likelihood).probabilities == approx(Grid(0, 1, 20).update(GLOBE).probabilities)


def test_a_log_likelihood_and_a_function_that_changes_its_argument():
    def log_likelihood(p):
        p *= 2
        return 6000 * np.log(p) + 4000 * np.log(2 - p)

    after = Grid(0, 1, 1001).update(log_likelihood, log=True)
    assert (after.mean(), after.support[1]) == approx((6001 / 10002, 1))


@pytest.mark.parametrize("prior", [[0, 1, 1, 1] + [0] * 7, lambda p: 0.1 <= p <= 0.3, Uniform(0.1, 0.1 + 0.2 - 1e-16)])
def test_a_truncated_prior_keeps_its_ends(prior):
    assert Grid(0, 1, 11, prior).probabilities == approx([0, 1 / 3, 1 / 3, 1 / 3] + [0] * 7)


@pytest.mark.parametrize(("alpha", "beta"), [(0.5, 0.5), (0.01, 0.01), (0.5, 3), (3, 0.2)])
@pytest.mark.parametrize(("k", "n"), [(0, 0), (0, 10), (10, 10), (3, 10)])
def test_a_prior_that_is_infinite_at_an_end(alpha, beta, k, n):
    after = Grid(0, 1, 1001, Beta(alpha, beta)).update(binomial_likelihood(k, n))
    assert after.mean() == approx((alpha + k) / (alpha + beta + n), abs=2e-4)


@given(st.integers(2, 30), st.integers(2, 30), st.integers(0, 60), st.integers(0, 60))
def test_a_grid_converges_to_the_conjugate(alpha, beta, successes, failures):
    after = Grid(0, 1, 2001, Beta(alpha, beta)).update(binomial_likelihood(successes, successes + failures))
    a, b = alpha + successes, beta + failures
    assert (after.mean(), after.var()) == approx((a / (a + b), a * b / (a + b) ** 2 / (a + b + 1)), rel=1e-3)


def test_rates_and_means():
    rate = Grid(0, 15, 2001).update(poisson_likelihood([6, 2, 2, 1]))
    assert (rate.mean(), rate.var()) == approx((12 / 4, 12 / 16))
    mean = Grid(0, 12, 2001).update(normal_likelihood([5.7, 5.8, 6.2, 5.5], sigma=0.5))
    assert (mean.mean(), mean.sd()) == approx((5.8, 0.25))


def test_a_million_trials():
    after = Grid(0, 1, 100_001).update(binomial_likelihood(600_000, 1_000_000))
    assert (after.mean(), after.sd()) == approx((600_001 / 1_000_002, math.sqrt(0.24 / 1_000_003)), rel=1e-6)
    assert after.probabilities.sum() == approx(1, rel=1e-14)
    assert after.evidence == approx(100_000 / 100_001 / 1_000_001, rel=1e-8)
    assert not after.summary().notes


def test_the_summary_says_when_the_grid_is_too_coarse_or_too_short():
    assert "too coarse" in repr(Grid(0, 1, 100).update(binomial_likelihood(600_000, 1_000_000)).summary())
    assert "widen the grid" in repr(Grid(0, 3, 100).update(poisson_likelihood([6, 2])).summary())
    assert not Grid(0, 1, 100).update(binomial_likelihood(0, 5)).summary().notes


def test_highest_density_at_the_edges_and_with_two_peaks():
    assert Grid(0, 1, 1001).update(binomial_likelihood(3, 3)).hdi(0.9) == approx((0.1**0.25, 1), abs=1e-3)
    assert Grid(0, 1, 1001).update(binomial_likelihood(0, 3)).hdi(0.9) == approx((0, 1 - 0.1**0.25), abs=1e-3)
    assert Grid(0, 1, 101).hdi(0.9) == (0.05, 0.95) and Grid(0, 1, 101).hdr(0.9) == [(0.05, 0.95)]
    peaks = Grid(-10, 10, 2001, lambda x: np.exp(-((abs(x) - 5) ** 2) / 2))
    assert np.ravel(peaks.hdr(0.95)) == approx([-6.96, -3.04, 3.04, 6.96], abs=0.011)


def test_predictions_exact_and_simulated():
    globe = Grid(0, 1, 1001).update(GLOBE)
    beta_binomial = [math.comb(k + 6, 6) * math.comb(12 - k, 3) / math.comb(19, 9) for k in range(10)]
    assert globe.predictive(9).probabilities == approx(beta_binomial)
    assert globe.predictive(9, draws=20_000, seed=1).probabilities == approx(beta_binomial, abs=0.012)
    assert globe.predictive(0).items() == [(0, 1)]


def test_samples_follow_their_seed():
    globe = Grid(0, 1).update(GLOBE)
    assert globe.sample(50, seed=1).tolist() == globe.sample(50, seed=1).tolist() != globe.sample(50, seed=2).tolist()
    assert globe.sample(10_000, seed=1).mean() == approx(7 / 11, abs=0.006)
