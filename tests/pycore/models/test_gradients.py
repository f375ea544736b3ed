"""A recorded formula gives what numpy gives, and its gradient is the slope that finite differences measure."""

import numpy as np
import pytest

import pycore as pc
from pycore import Exponential, Model, Normal
from pycore.models import algebra, recording
from pycore.models.density import Density
from pycore.models.derivatives import gradient
from pycore.models.graph import Node
from pycore.models.program import Program
from pycore.models.recording import Recorded, value_of
from pycore.models.roles import attach

X = np.array([[1.0, 2, 0.5], [-1, 0, 3], [0.2, 0.4, 0.1], [2, 2, 1]])
x, group = X[:, 0], np.array([2, 0, 0, 1])
# a is one number, v has three and m is 2 x 3. All lie between 0.2 and 0.8.
FORMULAS = [
    "a + 2 * x - v[0] * x / 3",
    "-(a * x) * (v[1] * x) - a / x + x / a",
    "0 - v + (v - 0) * 3 + v * v + v**2 + v**3 + 2**v + v**a + np.abs(X[1])**a",
    "v[group] + v[-1] + v[::-1][0] + v[1:].sum() + np.mean(v) + sum(v)",
    "X @ v + np.dot(X, v) + v @ X.T + v @ v + v.dot(X[0])",
    "(m @ v)[1] + (X @ m.T).sum(axis=1) + (m * v).sum(0)[group] + m[[0, 1, 1, 0], group] + m.mean(axis=1)[0]",
    "(m * a + v[None] + X[:2] + m[:, :1]).sum() + np.outer(x, v).sum(axis=1)",
    "np.where(x > 0, a * np.log(x), v[0]) + np.where(x < a, np.sqrt(a - x), 0) + np.clip(a * x, -0.1, 0.6)",
    "((x > a) & ~(x > 1.5)) * a + ((x > a) | (x < 0)).sum() * v[0]",
    "np.cumsum(v)[group] + np.append(a, v) + np.concatenate([v, [1.0]]) + np.diff(v)[0] + np.repeat(v[:2], 2)",
    "np.array([a, v[0], 3])[group] + np.stack([v, 2 * v]).sum(axis=0)[group] + np.polyval([a, v[0], 1], x)",
    "np.log(1 / (1 + np.exp(-a * x))) + np.exp(v[0] * x) / (1 + np.exp(v[0] * x)) + pc.logit(a) + pc.logistic(a * x)",
    "np.log(3 * np.exp(a * x)) + np.log(np.exp(a) * np.abs(x))",
    *(
        f"np.{each.__name__}({'v, a'[: 3 * each.nin - 2]})"
        for each in sorted(recording.SMOOTH | recording.STEPS, key=str)
    ),
]


def check_slopes(height, position, slopes):
    nudges = 1e-6 * np.eye(len(position))
    measured = (height(position + nudges) - height(position - nudges)) / 2e-6
    np.testing.assert_allclose(slopes, measured, rtol=2e-5, atol=2e-6)


@pytest.mark.parametrize("formula", FORMULAS)
def test_formula(formula):
    def calculate(all_ten):
        with np.errstate(all="ignore"):
            return eval(formula, globals(), {"a": all_ten[0], "v": all_ten[1:4], "m": all_ten[4:].reshape(2, 3)})

    points, source = np.random.default_rng(1).uniform(0.2, 0.8, (3, 10)), Node((10,))
    recorded = calculate(Recorded(source))
    np.testing.assert_allclose(Program([source], [recorded.value])(points)[0], [calculate(each) for each in points])

    height = value_of(np.sum(np.sin(recorded)))
    slopes = Program([source], [algebra.broadcast(*gradient(height, [source]), (10,))])(points)[0]
    check_slopes(lambda rows: np.array([np.sin(calculate(row)).sum() for row in rows]), points[1], slopes[1])


def test_some_elements_are_those_of_the_whole():
    source, rows = Node((3,)), np.array([3, 1])
    v = Recorded(source)
    whole = (np.exp(X @ v) * x + v[group] / v[0] + np.cumsum(v[group]) + (X * v).sum(axis=1)).value
    everything, some = Program([source], [whole, algebra.some_elements(whole, rows)])(np.array([[0.1, 0.2, 0.3]]))
    np.testing.assert_allclose(some, everything[:, rows])


COUNTS, SIZES, SHARES = [0, 3, 1, 7], [0.5, 2.0, 1.1, 4.0], [0.2, 0.5, 0.9, 0.4]
OUTCOMES = {
    "Normal(a * x, s)": SIZES,
    "Normal(a * x, s).truncate(low=0)": SIZES,
    "pc.StudentT(t, a * x, s)": SIZES,
    "pc.Cauchy(a * x, s)": SIZES,
    "pc.LogNormal(a * x, s)": SIZES,
    "pc.HalfNormal(s)": SIZES,
    "Exponential(np.exp(a * x))": SIZES,
    "pc.Gamma(s, t)": SIZES,
    "pc.Beta(s, t)": SHARES,
    "pc.Uniform(-s, 5 + t)": SIZES,
    "pc.Bernoulli(pc.logistic(a * x))": [0, 1, 1, 0],
    "pc.Bernoulli(Normal(0, 1).cdf(a * x))": [0, 1, 1, 0],
    "pc.Bernoulli(s / (s + t))": [0, 1, 1, 0],
    "pc.Binomial(7, pc.logistic(a * x))": COUNTS,
    "pc.Binomial(7, s / (s + t))": COUNTS,
    "pc.BetaBinomial(7, s, t)": COUNTS,
    "pc.Poisson(np.exp(a * x))": COUNTS,
    "pc.Poisson(s * np.abs(x))": COUNTS,
    "pc.NegativeBinomial(s, mean=np.exp(a * x))": COUNTS,
}


@pytest.mark.parametrize("outcome", OUTCOMES)
def test_each_family_as_an_outcome(outcome):
    function, y = eval(f"lambda a, s, t: {outcome}"), OUTCOMES[outcome]
    model = Model(a=Normal(0, 1), s=Exponential(1), t=pc.Uniform(1, 9), y=function)
    density = Density(attach(model.definitions, {"y": y}, None))
    position = np.array([[0.3, -0.2, 0.5]])
    plain = function(**{name: value.item() for name, value in density.values(position).items()})
    np.testing.assert_allclose(
        density.terms(position)["y"][0], (plain.log_pmf if plain.is_discrete else plain.log_pdf)(y)
    )
    with np.errstate(all="ignore"):
        check_slopes(density.log_density, position[0], density.gradient(position)[0])


@pytest.mark.parametrize(
    "prior",
    [
        "Normal(m, s)",
        "pc.StudentT(4, m, s)",
        "pc.LogNormal(m, s)",
        "pc.Gamma(s, 2)",
        "pc.Beta(s, 3)",
        "pc.Uniform(m, m + s)",
    ],
)
def test_group_effects_keep_their_values_and_their_gradient_when_their_coordinates_change(prior):
    model = Model(
        m=Normal(0, 1), s=Exponential(1), a=eval(f"lambda m, s, g: {prior}.per(g)"), y=lambda a, g: Normal(a[g], 0.5)
    )
    density = Density(attach(model.definitions, {"g": group, "y": SHARES}, None))
    position = np.random.default_rng(1).normal(0, 0.5, (2, 5))
    before, moved = density.values(position), density.learn_effects(position)
    assert not np.allclose(moved, position)
    np.testing.assert_allclose(density.values(moved)["a"], before["a"])
    check_slopes(density.log_density, moved[0], density.gradient(moved)[0])
