"""Input that could be read in two ways gets the right answer or an error, never a plausible wrong number."""

import itertools
import math
import pickle
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from pycore import (
    Beta,
    Binomial,
    Draws,
    Gamma,
    Grid,
    Normal,
    Pmf,
    Table,
    Uniform,
    bayes_factor,
    bernoulli_likelihood,
    binomial_likelihood,
    normal_likelihood,
    one_sided_bayes_factor,
    poisson_likelihood,
    probability_greater,
    r,
    set_language,
)

HUNDRED = np.linspace(4, 6, 100)
MASKED = np.ma.array([1, 2, 99], mask=[0, 0, 1])
HUGE = binomial_likelihood(50_200, 100_000)


def globe(p):
    return p**6 * (1 - p) ** 3


def test_a_sum_over_the_data_is_no_sum_over_the_grid():
    after = Grid(0.1, 10).update(lambda rate: np.sum([k * np.log(rate) for k in [6, 2, 2, 1]]) - 4 * rate, log=True)
    assert after.mean() == approx(3, abs=1e-5)
    after = Grid(0, 1).update(lambda p: np.prod([p for _ in range(6)]) * (1 - p) ** 3)
    assert after.mean() == approx(7 / 11)
    after = Grid(1, 20, 20).update(lambda top: np.all([x <= top for x in [3, 7]]) / top**2)
    assert (after.mode(), after[6]) == (7, 0)


@pytest.mark.parametrize("points", [100, 101])
def test_observations_are_never_paired_with_points(points):
    grid = Grid(4, 6, points)
    assert grid.update(lambda mu: np.sum(-0.5 * (HUNDRED - mu) ** 2) + 0 * mu, log=True).sd() == approx(0.1)
    with pytest.raises(TypeError, match="must be a number"):
        grid.update(lambda mu: np.exp(-0.5 * (HUNDRED - mu) ** 2))
    with pytest.raises(TypeError, match="not iterable"):
        grid.update(lambda mu: [np.exp(-0.5 * (x - each) ** 2) for x, each in zip(HUNDRED, mu, strict=False)])


@pytest.mark.parametrize("total", [lambda lik: lik.max(), np.max, np.sum, max])
def test_a_function_of_the_whole_array_does_not_turn_flat(total):
    assert Grid(0, 1).update(lambda p: globe(p) / total(globe(p))).mean() == approx(7 / 11)
    assert Pmf.uniform([1, 2, 3]).update(lambda n: n / total(n)).mean() == approx(14 / 6)


def test_a_function_that_only_numpy_reads_rightly():
    assert Grid(0, 1, 3).update(lambda p: ~(p > 0.6)).probabilities == approx([0.5, 0.5, 0])
    assert Grid(0, 1).update(lambda p: np.log(globe(p)) - np.max(np.log(globe(p))), log=True).mean() == approx(7 / 11)


def test_masked_data_are_left_out():
    assert (normal_likelihood(MASKED, 1).n, normal_likelihood(MASKED, 1).mean, Draws(MASKED).mean()) == (2, 1.5, 1.5)
    calls = poisson_likelihood(MASKED, exposure=[1, 2, 4])
    assert (calls.total, calls.exposure) == (3, 3)
    assert bernoulli_likelihood(np.ma.array([1, 0, 1], mask=[0, 0, 1])).n == 2


@pytest.mark.parametrize(
    ("outcomes", "success"), [("LL", "W"), ("coroa coroa", "cara"), (["incorreto"] * 2, "correto")]
)
def test_data_may_hold_no_success(outcomes, success):
    assert (bernoulli_likelihood(outcomes, success).k, bernoulli_likelihood(outcomes, success).n) == (0, 2)


def test_a_grid_that_is_steep_at_an_end_says_so_and_keeps_its_sum():
    p = np.linspace(0, 1, 100)
    after = Grid(0, 1).update(binomial_likelihood(0, 27))
    assert after.mean() == approx(p @ (1 - p) ** 27 / np.sum((1 - p) ** 27))
    assert "too coarse" in repr(after.summary())
    assert "too coarse" in repr(Grid(0, 1, prior=Uniform(0.5, 1)).update(binomial_likelihood(0, 10)).summary())


def test_a_bayes_factor_from_a_grid_that_is_fine_enough():
    assert bayes_factor(Grid(0, 1, 2000).update(HUGE), Pmf({0.5: 1}).update(HUGE)) == approx(0.0088, abs=5e-5)


def test_own_likelihoods_are_compared_where_they_are_the_same_function_or_vouched_for():
    flat, fair = Grid(0, 1, 2001).update(globe), Pmf({0.5: 1})
    assert bayes_factor(flat, fair.update(lambda p: p**6 * (1 - p) ** 3)) == approx(512 / 840, rel=1e-3)
    assert bayes_factor(flat, fair.update([0.5**9]), same_data=True) == approx(512 / 840, rel=1e-3)
    assert pickle.loads(pickle.dumps(fair.update(lambda p: p))).evidence == 0.5
    seen = [6, 3]

    def of_changing_data(p):
        return p ** seen[0] * (1 - p) ** seen[1]

    before = Grid(0, 1).update(of_changing_data)
    seen[0] = 7
    with pytest.raises(ValueError, match="same_data=True"):
        bayes_factor(before, fair.update(of_changing_data))


def test_a_region_does_not_bridge_a_gap():
    assert Pmf({1: 1, 2: 1, 50: 1, 51: 1}).hdr(0.9) == [(1, 2), (50, 51)]
    assert Pmf.uniform([10, 20, 30]).hdr(1) == [(10, 30)]


def test_as_in_r():
    assert (r.dbinom(100 * 0.07, 100, 0.07), r.dpois(0.1 * 3 * 10, 3)) == approx((0.1545, 0.2240), abs=5e-5)
    assert (r.seq(to=10, length_out=3).tolist(), r.seq(to=10, by=2, length_out=2).tolist()) == ([8, 9, 10], [8, 10])
    assert math.isnan(r.ifelse([math.nan], 1, 0)[0]) and r.ifelse([True, None], "a", "b").tolist() == ["a", None]
    assert r.ifelse(True, [1, 2], 0) == 1


def test_a_uniform_prior_predicts_events_and_measurements():
    for data, question in [
        (poisson_likelihood([3, 4]), {"exposure": 1}),
        (normal_likelihood([9, 9.5], 1), {"sigma": 1}),
    ]:
        exact = Uniform(0, 10).update(data).predictive(**question)
        on_grid = Grid(0, 10, 20_001).update(data).predictive(**question)
        assert (exact.mean(), exact.sd(), exact.cdf(8)) == approx(
            (on_grid.mean(), on_grid.sd(), on_grid.cdf(8)), rel=1e-4
        )
        simulated = Uniform(0, 10).update(data).predictive(**question, draws=20_000, seed=1)
        assert simulated.sd() == approx(exact.sd(), rel=0.03)
    assert Uniform(0, 10).predictive(sigma=0.5).pdf(10) == approx(0.05, rel=1e-10)


def test_many_long_fractions_turn_to_floats():
    coins = Pmf.uniform([Fraction(k, 100) for k in range(101)])
    assert coins.predictive(10).mean() == Fraction(5)
    many = coins.predictive(1000).mean()
    assert isinstance(many, float) and many == approx(500)
    assert isinstance(coins.update(binomial_likelihood(6000, 10_000)).mean(), float)


@pytest.mark.parametrize("prior", [Normal(0, 1000), Grid(-3, 3, 601)])
def test_a_replicated_data_set_has_one_parameter(prior):
    posterior = prior.update(normal_likelihood(np.zeros(8), sigma=1))
    assert posterior.replicate(8, draws=20_000, seed=1, sigma=1).mean(axis=1).std() == approx(0.5, abs=0.01)


def test_replicated_counts_follow_the_predictive():
    assert Beta(7, 4).replicate(9, 20_000, seed=1).sum(axis=1).var() == approx(Beta(7, 4).predictive(9).var(), rel=0.04)
    assert Gamma(3, 2).replicate(5, 20_000, seed=1).sum(axis=1).var() == approx(7.5 + 7.5**2 / 3, rel=0.04)


@pytest.mark.parametrize("language", ["en", "pt-BR"])
@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: Grid(0, 1).update(lambda p: p * globe(p) / np.max(globe(p))), "f(d.values)"),
        (lambda: Grid(0, 1).update(globe, log="no"), "True"),
        (lambda: bernoulli_likelihood("HTHH", success="heads"), "'HTHH'"),
        (lambda: bernoulli_likelihood(Table({"toss": ["H", "T"]}), success="H"), '["n'),
        (lambda: bernoulli_likelihood(["Não", "Não"], success="nao"), "'Não'"),
        (lambda: bernoulli_likelihood(["H", "H"], success="heads"), "'H'"),
        (lambda: bernoulli_likelihood(["heads"], success="haeds"), "'heads'"),
        (lambda: bernoulli_likelihood(["sim", " "], success="sim"), "dropna"),
        (lambda: Pmf.uniform(Table({"sides": [4, 6]})), '["n'),
        (lambda: Pmf.uniform([1, 2, 3]).update(MASKED), "compressed"),
        (lambda: Normal(0, 1).cdf(MASKED), "compressed"),
        (lambda: Binomial(9, Pmf.uniform([0.2, 0.8])), "Pmf"),
        (lambda: normal_likelihood(np.array(["2024-01-01"], dtype="datetime64[ns]"), 1), "data"),
        (lambda: bayes_factor(Grid(0, 1).update(HUGE), Pmf({0.5: 1}).update(HUGE)), "Pmf.uniform"),
        (lambda: one_sided_bayes_factor(Grid(0, 1), Grid(0, 1).update(HUGE), above=0.5), "Pmf.uniform"),
        (lambda: bayes_factor(Grid(0, 1).update(globe), Grid(0, 1).update(lambda p: globe(p) ** 9)), "same_data=True"),
        (lambda: bayes_factor(Pmf({1: 1}).update([0.2]), Pmf({2: 1}).update([0.1])), "same_data=True"),
        (lambda: probability_greater(Beta([1, 2], 1), Beta(1, 1)), "d[0]"),
        (lambda: r.pnorm(1, lower_tail="FALSE"), "'FALSE'"),
        (lambda: r.ifelse(["FALSE"], 1, 0), "'FALSE'"),
        (lambda: r.seq(2, by=3), "by=3"),
        (lambda: Pmf.uniform(range(10**10)), "10_000_000"),
        (lambda: normal_likelihood(range(10**10), 1), "10_000_000"),
        (lambda: r.sample(range(10**10), 1), "10_000_000"),
    ],
)
def test_a_doubt_is_refused(call, advice, language):
    set_language(language)
    with pytest.raises((ValueError, TypeError)) as raised:
        call()
    assert advice in str(raised.value)


def test_too_many_hypotheses_are_refused_before_they_fill_the_memory():
    with pytest.raises(ValueError, match="2_000_000"):
        Pmf.uniform(itertools.product(range(10), repeat=10))
