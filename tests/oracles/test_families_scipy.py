"""Truncation and highest-density intervals against scipy, at sizes where scipy is right."""

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, stats

from pycore.distributions.beta import Beta
from pycore.distributions.binomial import BetaBinomial, Binomial
from pycore.distributions.gamma import Gamma
from pycore.distributions.normal import Normal
from pycore.distributions.poisson import NegativeBinomial, Poisson


@pytest.mark.parametrize(("low", "high"), [(-1, 2), (0, np.inf), (-np.inf, -3), (5, 5.5), (45, np.inf)])
def test_truncated_normal(low, high):
    ours, theirs = Normal(0, 1).truncate(low, high), stats.truncnorm(low, high)
    levels = np.linspace(0.01, 0.99, 11)
    x = theirs.ppf(levels)
    assert ours.quantile(levels) == approx(x, rel=1e-10)
    assert ours.pdf(x) == approx(theirs.pdf(x), rel=1e-10)
    assert (ours.cdf(x), ours.sf(x)) == (approx(levels, rel=1e-8), approx(1 - levels, rel=1e-8))
    assert (ours.mean(), ours.sd()) == approx((theirs.mean(), theirs.std()), rel=1e-6)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (Beta(1.5, 40), stats.beta(1.5, 40)),
        (Beta(9000, 2), stats.beta(9000, 2)),
        (Gamma(3, 4), stats.gamma(3, 0, 0.25)),
    ],
)
def test_hdi_has_equal_densities_at_its_ends(ours, theirs):
    def imbalance(below):
        return theirs.pdf(theirs.ppf(below)) - theirs.pdf(theirs.isf(0.1 - below))

    below = optimize.brentq(imbalance, 1e-12, 0.1 - 1e-12, xtol=1e-16)
    assert ours.hdi(0.9) == approx((theirs.ppf(below), theirs.isf(0.1 - below)), rel=1e-9)


@pytest.mark.parametrize(
    ("ours", "theirs", "last"),
    [
        (Binomial(10**6, 0.3), stats.binom(10**6, 0.3), 10**6),
        (Poisson(700), stats.poisson(700), 50_000),
        (NegativeBinomial(21, mean=7), stats.nbinom(21, 0.75), 100),
        (BetaBinomial(200, 0.5, 4), stats.betabinom(200, 0.5, 4), 200),
    ],
)
def test_tails_over_many_counts(ours, theirs, last):
    k = np.linspace(-1, last + 1, 2001)
    assert ours.cdf(k) == approx(theirs.cdf(np.floor(k)), rel=1e-9, abs=1e-100)
    assert ours.sf(k) == approx(theirs.sf(np.floor(k)), abs=1e-11)
