import math

import numpy as np
import pytest
from pytest import approx

from pycore import r


def test_the_globe_lesson_carries_over():
    # The steps of Fabio Cop's lesson on grid approximation.
    p_grid = r.seq(0, 1, length_out=100)
    likelihood = r.dbinom(6, size=9, prob=p_grid)
    assert sum(r.dunif(p_grid, min=0, max=1) * likelihood) == approx(9.900000720901383, rel=1e-13)
    posterior = r.ifelse(p_grid < 0.5, 0, 1) * likelihood
    assert max(posterior / sum(posterior)) == approx(0.033313087761278934, rel=1e-13)
    assert sum(r.dbinom(6, size=9, prob=r.seq(0, 1, by=0.1))) == approx(1.00065042, rel=1e-13)
    assert 1 - r.pbinom(5, size=9, prob=0.5) == 130 / 512
    r.set_seed(1)
    predicted = r.rbinom(4000, size=9, prob=r.runif(4000, min=0.6, max=0.8))
    assert (predicted.mean(), predicted.std()) == approx((6.3, 1.459), abs=0.08)


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("binom", {"size": 90, "prob": 0.3}),
        ("pois", {"lambda_": 30}),
        ("beta", {"shape1": 2, "shape2": 5}),
        ("gamma", {"shape": 3, "scale": 2}),
        ("norm", {"mean": 4, "sd": 2}),
        ("unif", {"min": 1, "max": 3}),
    ],
)
def test_the_four_letters_agree(name, parameters):
    d, p, q, draw = (getattr(r, letter + name) for letter in "dpqr")
    x = q(0.8, **parameters)
    below, density = p(x, **parameters), d(x, **parameters)
    step = 1 if isinstance(x, int) else 1e-6
    assert (below - p(x - step, **parameters)) / step == approx(density, rel=1e-4)
    assert d(x, **parameters, log=True) == approx(math.log(density))
    assert p(x, **parameters, lower_tail=False) == approx(1 - below)
    assert q(0.2, **parameters, lower_tail=False) == approx(x)
    twice = {key: [value, value] for key, value in parameters.items()}
    assert [*d(x, **twice), *p(x, **twice), *q(0.8, **twice)] == approx([density, density, below, below, x, x])
    r.set_seed(3)
    draws = draw(2000, **parameters)
    assert np.mean(draws <= x) == approx(below, abs=0.03)
    r.set_seed(3)
    assert np.array_equal(draw(2000, **twice), draws)


def test_shorter_vectors_repeat():
    assert r.dbinom([0, 1, 2, 3], size=[1, 2], prob=0.5) == approx([0.5, 0.5, 0, 0])
    assert r.rbinom(4, size=[1, 5], prob=1).tolist() == [1, 5, 1, 5]
    assert r.dpois([0, 1], lambda_=0).tolist() == [approx(1), 0]


def test_vectors():
    assert r.seq(0, 0.3, by=0.1).tolist() == [0, 0.1, 0.2, 0.3]
    assert (r.seq(3).tolist(), r.seq(3, 1).tolist(), r.seq(2, by=3, length_out=2).tolist()) == (
        [1, 2, 3],
        [3, 2, 1],
        [2, 5],
    )
    assert r.rep([1, 2], times=2, each=2).tolist() == [1, 1, 2, 2, 1, 1, 2, 2]
    assert sorted(r.sample(5)) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("call", "quoted"),
    [
        (lambda: r.dbinom(6, 9, prob=[0.5, 70]), r"0\.7"),
        (lambda: r.dbinom(6, [8, 9.5, 10], 0.5), r"9\.5"),
        (lambda: r.dbinom([1, 2, 3], 9, [0.5, 0.6]), r"\[3, 2\]"),
        (lambda: r.rbinom(1, 9, [0.5, 0.6]), "n=1"),
        (lambda: r.runif(3, 1, 0), "max - min"),
        (lambda: r.dgamma(1, 2, rate=1, scale=1), "not both"),
        (lambda: r.seq(0, 1, by=-0.1), r"-0\.1"),
        (lambda: r.seq(0, 1, by=1e-12), "10_000_000"),
        (lambda: r.seq(0, 1, by=0.1, length_out=3), "not both"),
        (lambda: r.sample([1, 2], 3), "replace=True"),
        (lambda: r.sample([1, 2], 1, prob=[1]), "one weight"),
    ],
)
def test_bad_input_is_named(call, quoted):
    with pytest.raises((ValueError, TypeError), match=quoted):
        call()
