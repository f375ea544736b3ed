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
    (lambda: fit({"size": [1, 2, 3]}, line=lambda slope, size: slope * (size ^ 2)), "line", r"x\*\*2"),
    (lambda: fit(line=lambda slope, size: slope * size ^ 2), "line", "not a power"),
    (lambda: fit(line=lambda slope, kind: slope * (kind == "A")), "line 'A' 'b'", "not a label"),
    (lambda: fit(line=lambda slope, kind: slope * (kind != 1)), "line", "1 is not a label"),
    (lambda: fit(line=lambda slope, size: slope * (size == "1")), "line", "'1' is not a label"),
    (lambda: fit(line=lambda slope, kind: slope * np.isin(kind, ["a", "c"])), "line", "'c' is not a label"),
    (
        lambda: fit(line=lambda slope, kind: slope * (kind == "a")).predictive({"kind": ["a", "B"]}),
        "line",
        "'B' is not",
    ),
    (lambda: fit(line=lambda slope, kind: slope * (kind == "a")).predictive({"kind": 1}), "line", "1 is not"),
    (lambda: fit(line=lambda slope: slope + np.random.normal(0, 1)), "line", "random numbers"),
    (lambda: fit(score=lambda line: Normal(line + Normal(0, 1).sample(3), 1)), "score", "random numbers"),
    (lambda: fit(score=lambda line: line + Normal(0, 1)), "score", r"write Normal\(b \* x, 1\)"),
    (lambda: fit(score=lambda line: Normal(0, 1) + line), "score", r"write Normal\(b \* x, 1\)"),
    (lambda: fit(line=lambda slope: pc.Gamma(2, 1).cdf(slope)), "line", "needs a known number"),
    (lambda: fit(line=lambda slope, size: slope(size - 1)), "line", "To multiply"),
    (lambda: fit(score=lambda line: pc.Binomial(9, pc.logit(line))), "score slope", "its inverse, logistic"),
    (lambda: fit(score=lambda line: pc.Binomial(pc.logistic(line), 1)), "score", "order of the arguments"),
    (lambda: fit(line=lambda slope, size: slope * np.log(size - 1)), "score size", "row 1, where size = 1.0.*np.log"),
    (lambda: fit({"score": ["7,5", "8", "1"]}), "score", "decimal commas"),
    (lambda: fit({"size": [[1], [2], [3]]}), "size", "flat list"),
    (lambda: Model(b=Normal(0, 1), y=lambda b: pc.Poisson(np.exp(60 * b))).simulate(seed=1), "y", "narrow them"),
    (lambda: fit().summary("slope"), "slope", r"names=\['slope'\]"),
    (lambda: np.percentile(fit()["line"], [5, 95], axis=0), "percentile", r"d\.values"),
    (lambda: np.mean(fit()["line"], 1), "mean", "axis is ambiguous"),
    (lambda: pc.Beta(7, 4) > 0.5, "at_least", "not above or below"),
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
