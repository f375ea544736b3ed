import math
from statistics import NormalDist

import numpy as np
import pytest
from pytest import approx

from pycore.distributions.likelihoods import (
    bernoulli_likelihood,
    binomial_likelihood,
    normal_likelihood,
    poisson_likelihood,
)


def test_only_the_binomial_counts_the_orders():
    assert binomial_likelihood(6, 9)(0.7) == approx(84 * 0.7**6 * 0.3**3)
    assert bernoulli_likelihood("WTWWWTWTW", success="W")(0.7) == approx(0.7**6 * 0.3**3)
    assert binomial_likelihood(1000, 2000)(0.5) == approx(math.comb(2000, 1000) / 2**2000, rel=1e-11)


@pytest.mark.parametrize(("k", "n", "at_the_ends"), [(0, 3, [1, 0]), (3, 3, [0, 1]), (0, 0, [1, 1]), (1, 3, [0, 0])])
def test_proportions_of_zero_and_one(k, n, at_the_ends):
    assert binomial_likelihood(k, n)([0, 1]).tolist() == at_the_ends


@pytest.mark.parametrize(
    ("outcomes", "success"),
    [
        ([1, 0, 1], None),
        (np.array([True, False, True]), None),
        ("1 0 1", None),
        ("w, L, W", "W"),
        ("cara coroa Cara", "cara"),
        (["sim", "não", "sim "], "sim"),
        ([0, 1, 0], 0),
    ],
)
def test_outcomes_as_students_type_them(outcomes, success):
    likelihood = bernoulli_likelihood(outcomes, success)
    assert (likelihood.k, likelihood.n) == (2, 3)


def test_poisson_and_normal_are_the_products_of_their_terms():
    assert poisson_likelihood([3, 0], exposure=[2, 0.5])(1.5) == approx(3**3 * math.exp(-3) / 6 * math.exp(-0.75))
    assert poisson_likelihood([0, 0])([0, 1]) == approx([1, math.exp(-2)])
    assert poisson_likelihood([2**31, 2**31]).total == 2**32
    assert normal_likelihood([5.7, 6.4], 0.5)(6) == approx(NormalDist(6, 0.5).pdf(5.7) * NormalDist(6, 0.5).pdf(6.4))
    assert poisson_likelihood([])(3) == normal_likelihood([], 1)(3) == 1
