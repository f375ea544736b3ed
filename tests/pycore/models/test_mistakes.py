"""Each mistake gets an error that names the variable, in both languages."""

import math

import numpy as np
import pytest

import pycore as pc
from pycore import Exponential, Model, Normal, set_language

DATA = {"size": [1.0, 2, 3], "kind": ["a", "b", "a"], "score": [2, 4, 7]}


def fit(data=None, options=None, **changes):
    variables = {"slope": Normal(0, 5), "spread": Exponential(1), "line": lambda slope, size: slope * size}
    variables["score"] = lambda line, spread: Normal(line, spread)
    given = {name: value for name, value in (DATA | (data or {})).items() if value is not None}
    return Model(**variables | changes).update(given, **{"method": "laplace"} | (options or {}))


MISTAKES = [
    (lambda: fit(line=lambda slop, size: slop * size), "line slop", "Did you mean slope"),
    (lambda: fit({"size": None, "Size": [1, 2, 3]}), "line size", "Did you mean Size"),
    (lambda: fit(slope=lambda line: Normal(line, 1)), "slope line", "in a circle"),
    (lambda: fit({"score": None, "scores": [1, 2, 3]}), "score", "Did you mean scores"),
    (lambda: fit(other=lambda line: Normal(line, 1)), "other", "no column other"),
    (lambda: fit({"score": [1, 2]}), "score size", "size: 3, score: 2"),
    (lambda: fit({"size": [1]}), "score size", "same length"),
    (lambda: fit({"score": [[1], [2], [3]]}), "score", r"shape \(3, 1\)"),
    (lambda: fit({"score": [1, None, 3]}), "score", "missing values: 1 in all, the first in row 2"),
    (lambda: fit({"size": np.array([1, 2, np.nan])}), "size", "missing"),
    (lambda: fit({"size": np.ma.array([1, 2, 3], mask=[0, 1, 0])}), "size", "missing"),
    (lambda: fit({"size": [1, 2, math.inf]}), "size", "finite"),
    (lambda: fit({"score": []}), "score", "no rows"),
    (lambda: fit({"score": ["no", "yes", "no"]}), "score", "must hold numbers"),
    (lambda: fit(line=lambda slope, kind: slope * kind), "line", "text 'a' is used as a number"),
    (lambda: fit({"score": [1, 2.5, 3]}, score=lambda spread: pc.Poisson(spread)), "score", "2.5 in row 2.*whole"),
    (lambda: fit({"score": [1, -2, 3]}, score=lambda spread: pc.Poisson(spread)), "score", "-2 in row 2"),
    (lambda: fit(score=lambda line: pc.Binomial(5, pc.logistic(line))), "score", "7 in row 3.*from 0 to 5"),
    (lambda: fit(score=lambda line: pc.Bernoulli(pc.logistic(line))), "score", "from 0 to 1"),
    (lambda: fit({"score": [1, 0, 3]}, score=lambda line: pc.LogNormal(line, 1)), "score", "0 in row 2.*impossible"),
    (lambda: fit(spread=Normal(10, 1)), "score spread", "sd cannot be negative"),
    (lambda: fit(score=lambda line: pc.Poisson(line)), "score slope", "mean cannot be negative"),
    (lambda: fit(score=lambda spread: pc.Binomial(9, spread)), "score spread", "from 0 to 1"),
    (lambda: fit(score=lambda spread: pc.Binomial(10 + spread, 0.5)), "score spread", "whole number"),
    (lambda: fit(line=lambda slope: np.log(slope)), "score slope", "np.log"),
    (lambda: fit(line=lambda slope: slope if slope > 0 else 0), "line", "np.where"),
    (lambda: fit(line=lambda slope, size: slope if size > 0 else 0), "line", "np.where"),
    (lambda: fit(line=lambda slope: math.exp(slope)), "line", "np.exp in place of math.exp"),
    (lambda: fit(line=lambda slope, size: slope * math.log(size)), "line", "np.exp in place of math.exp"),
    (lambda: fit(line=lambda slope: np.sort(slope)), "line", "cannot apply sort"),
    (lambda: fit(line=lambda slope, kind: slope[kind]), "line", r"\.per\(column\)"),
    (lambda: fit(slope=Normal(0, 1).per(["a"]), line=lambda slope, kind: slope[kind]), "line", "category 'b'"),
    (lambda: fit(slope=lambda kind: Normal(0, 1).per(kind)), "line", r"write a\[column\]"),
    (lambda: fit(slope=Normal(0, 1).per("kind")), "slope", "name it in the function"),
    (lambda: fit(slope=Normal), "slope", "must be a distribution"),
    (lambda: fit({"spread": [1, 1, 1]}), "spread", r"observed=\['score'\]"),
    (lambda: fit({"line": [1, 1, 1]}), "line", r"observed=\['score'\]"),
    (lambda: fit(slope=pc.Poisson(3)), "slope", 'Use method="grid"'),
    (lambda: fit({"size": range(10**9)}), "size", "at most 100000"),
    (lambda: fit(slope=Normal(0, 1).per(range(3000))), "slope", "limit is 2000"),
    (lambda: fit(options={"draws": 10**7}), "draws", "limit is 100000"),
    (lambda: fit(options={"method": "grid"}, slope=Normal(0, 1).per(range(3))), "mcmc", "a grid takes at most 3"),
    (lambda: fit(options={"method": "nuts"}), "nuts", "method must be"),
    (lambda: fit()["slop"], "slop", "Did you mean slope"),
    (lambda: fit()["score"], "score", "was observed"),
    (lambda: fit().plot_fit("kind"), "kind", "not a column that the model predicts from"),
]


@pytest.mark.parametrize(("mistake", "names", "message"), MISTAKES, ids=[each[2] for each in MISTAKES])
def test_mistake(mistake, names, message):
    with pytest.raises((ValueError, TypeError, KeyError), match=message) as first:
        mistake()
    set_language("pt-BR")
    with pytest.raises(first.type) as second:
        mistake()
    assert str(first.value) != str(second.value)
    assert all(name in str(error.value) for name in names.split() for error in (first, second))


def test_observed_settles_a_shared_name():
    ignored = fit({"spread": 100}, {"observed": ["score"]})
    assert ignored["spread"].mean() == pytest.approx(fit()["spread"].mean(), rel=1e-3)
    assert "Columns left out: kind, spread." in repr(ignored)
    fixed = fit({"spread": 100}, {"observed": ["spread", "score"]})
    assert fixed["slope"].sd() == pytest.approx((1 / 25 + 14 / 100**2) ** -0.5, rel=1e-3)


@pytest.mark.parametrize(
    "score",
    [
        lambda slope, size: Normal([slope * each for each in size], 1),
        lambda slope: Normal(np.array([3 * slope, slope, 2 * slope])[[1, 2, 0]], 1),
    ],
)
def test_a_list_of_formulas_as_an_argument(score):
    assert fit(score=score)["slope"].mean() == pytest.approx(31 / (14 + 1 / 25), rel=1e-4)


def test_a_long_loop_in_a_formula():
    def line(slope):
        total = 0
        for _ in range(1200):
            total += slope / 1200 + 1e-9
        return total

    assert fit(line=line, score=lambda line: Normal(line, 1))["slope"].mean() == pytest.approx(
        13 / (3 + 1 / 25), rel=1e-4
    )
