"""Bad input is refused with the value and the remedy, in either language."""

import math

import numpy as np
import pytest

from pycore.distributions.likelihoods import (
    bernoulli_likelihood,
    binomial_likelihood,
    normal_likelihood,
    poisson_likelihood,
)
from pycore.inference.diagnostic import DiagnosticTest
from pycore.inference.grid import Grid
from pycore.inference.odds import Odds
from pycore.inference.pmf import Pmf
from pycore.language import set_language

URNS, GRID, TEST = Pmf.uniform("AB"), Grid(0, 1, 5), DiagnosticTest(0.9, 0.9)

MISTAKES = [
    (lambda: DiagnosticTest(95, 90), "it is 95. Did you mean 0.95?"),
    (lambda: DiagnosticTest("0,95", 0.9), "the text '0,95'"),
    (lambda: DiagnosticTest(0, 1).lr_positive, "never positive"),
    (lambda: DiagnosticTest(0.9, 1).ppv([0.5, 0]), "prevalence of 0.0"),
    (lambda: TEST.ppv([0.1, 5]), "Did you mean 0.05?"),
    (lambda: TEST.frequencies(0.1, population=0), "population has the value 0"),
    (lambda: Odds(0.02), "Odds.from_probability(0.02)"),
    (lambda: Odds(0, 0), "0 to 0"),
    (lambda: Odds(1, 1).update(-2), "negative value -2"),
    (lambda: Odds(1, 1).update(TEST), "update(test.positive)"),
    (lambda: Odds(0, 1).update(math.inf), "impossible"),
    (lambda: Pmf([0.4, 0.35, 0.25]), "Pmf.uniform"),
    (lambda: Pmf({}), "no hypotheses"),
    (lambda: Pmf({"A": -1, "B": 2}), "weights('A') has the negative value -1"),
    (lambda: Pmf({"A": math.nan, "B": 2}), "nan"),
    (lambda: Pmf({"A": 0, "B": 0}), "weight 0"),
    (lambda: Pmf.uniform([1, 2, 2]), "2 appears more than once"),
    (lambda: Pmf.uniform([1, math.nan]), "nan"),
    (lambda: Pmf.uniform([[1, 2], [3, 4]]), "tuple"),
    (lambda: URNS.update({"A": 0.5}), "no number for the hypothesis 'B'"),
    (lambda: URNS.update({"A": 0.5, "b": 0.5}), "'b' is not one of the hypotheses"),
    (lambda: URNS.update([0.1, 0.2, 0.3]), "length 3"),
    (lambda: URNS.update(0.5), "one number per hypothesis"),
    (lambda: URNS.update(URNS), "not the distribution"),
    (lambda: URNS.update([1, 0]).update([0, 1]), "impossible under the prior"),
    (lambda: URNS.update(lambda urn: None), "likelihood('A') must be a number"),
    (lambda: URNS.update(binomial_likelihood(1, 2)), "'A' is not one"),
    (lambda: URNS.mean(), "'A' is not one"),
    (lambda: URNS.total_probability, "no data yet"),
    (lambda: URNS.plot_update(), "returns a new"),
    (lambda: Grid(0, 1, 10_000_001), "at most 10_000_000"),
    (lambda: Grid(0, 1, 0.01), "whole number"),
    (lambda: Grid(1, 0), "from 1 to 0"),
    (lambda: Grid(0, 1, prior=lambda p: 1 / p), "prior(0.0) has the value inf"),
    (lambda: Grid(0, 100).update(binomial_likelihood(6, 9)), "given 100.0"),
    (lambda: Grid(-1, 1).update(poisson_likelihood(2)), "given -1.0"),
    (lambda: Grid(0, 1).update(poisson_likelihood([1])).predictive(sigma=1), "exposure="),
    (lambda: GRID.update(lambda p: np.sqrt(p - 0.5)), "likelihood(0.0) has the value nan"),
    (lambda: GRID.update(lambda p: p**6000 * (1 - p) ** 4000), "log=True"),
    (lambda: GRID[0.7], "the nearest is 0.75"),
    (lambda: GRID.pmf(0.7), "pdf(0.7)"),
    (lambda: GRID.interval(95), "Did you mean 0.95?"),
    (lambda: GRID.quantile([0.5, -1]), "-1"),
    (lambda: GRID.cdf(math.nan), "nan"),
    (lambda: GRID.between(0.8, 0.2), "from 0.8 to 0.2"),
    (lambda: GRID.sample(10**9), "past the limit"),
    (lambda: GRID.predictive(500_000), "draws="),
    (lambda: binomial_likelihood(9, 6), "k=9 successes in n=6"),
    (lambda: binomial_likelihood(0.6, 9), "k has the value 0.6"),
    (lambda: bernoulli_likelihood("WLW"), "success='W'"),
    (lambda: bernoulli_likelihood([6, 9]), "binomial_likelihood"),
    (lambda: bernoulli_likelihood("WLW", success="A"), "typo"),
    (lambda: bernoulli_likelihood(["W", None], success="W"), "missing value"),
    (lambda: poisson_likelihood([1, 2.5]), "2.5"),
    (lambda: poisson_likelihood([1, 2], exposure=[1]), "one exposure per count"),
    (lambda: normal_likelihood([1, None], 1), "None"),
    (lambda: normal_likelihood([1], 0), "above zero"),
]


@pytest.mark.parametrize(("mistake", "advice"), MISTAKES)
def test_a_mistake_is_explained(mistake, advice):
    with pytest.raises((ValueError, TypeError)) as english:
        mistake()
    assert advice in str(english.value)
    set_language("pt-BR")
    with pytest.raises(english.type) as portuguese:
        mistake()
    assert str(portuguese.value) != str(english.value)


def test_a_fault_in_a_students_function_is_raised_with_the_hypothesis():
    with pytest.raises(ValueError) as fault:
        GRID.update(lambda p: math.log(p))
    assert fault.value.__notes__ == ["Your function failed at the hypothesis 0.0."]
