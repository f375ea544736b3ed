"""The three methods against conjugate answers, quadrature and published figures."""

import numpy as np
import pytest

import pycore as pc
from pycore import Beta, Binomial, Exponential, Model, Normal, Pmf, Uniform, logistic

GLOBE = Model(p=Beta(1, 1), water=lambda p: Binomial(9, p))
# Rubin (1981), "Estimation in parallel randomized experiments".
SCHOOLS = {"school": list("HGFEDCBA"), "y": [28, 8, -3, 7, -1, 1, 18, 12], "s": [15, 10, 16, 11, 9, 11, 10, 18]}


def assert_agrees(draws, mean, sd, within=0.1):
    """`within` is in standard deviations. For MCMC, 0.1 is about four Monte Carlo errors."""
    np.testing.assert_allclose((draws.mean() - mean) / sd, 0, atol=within)
    np.testing.assert_allclose(draws.sd() / sd, 1, atol=within)


def moments(values, weights):
    weights = weights / weights.sum()
    mean = np.sum(values * weights)
    return mean, np.sqrt(np.sum((values - mean) ** 2 * weights))


@pytest.mark.parametrize(("method", "within"), [("mcmc", 0.1), ("grid", 0.002)])
@pytest.mark.parametrize(
    ("model", "data", "exact"),
    [
        (GLOBE, {"water": 6}, Beta(7, 4)),
        (GLOBE, {"water": 0}, Beta(1, 10)),
        (Model(p=pc.Gamma(10, 2), y=lambda p, t: pc.Poisson(p * t)), {"y": [6, 2], "t": [1, 3]}, pc.Gamma(18, 6)),
    ],
    ids=["globe", "no water", "exposure"],
)
def test_conjugate_pairs(model, data, exact, method, within):
    p = model.update(data, method=method, seed=1)["p"]
    assert_agrees(p, exact.mean(), exact.sd(), within)
    np.testing.assert_allclose(p.interval(0.8), exact.interval(0.8), atol=2 * within * exact.sd())


def test_laplace_is_centred_on_the_mode_of_the_parameter_as_written():
    posterior = GLOBE.update({"water": 6}, method="laplace")
    sd = np.sqrt(2 / 3 * 1 / 3 / 9)
    assert_agrees(posterior["p"], 2 / 3, sd, 1e-3)
    assert posterior["p"].interval(0.89) == pytest.approx(Normal(2 / 3, sd).interval(0.89), abs=1e-3)
    assert "outside the parameters' ranges" in repr(posterior)
    assert posterior.predictive()["water"].support == (0, 9)


@pytest.mark.parametrize("method", ["mcmc", "laplace", "grid"])
def test_an_uncentred_predictor_and_very_wide_priors(method):
    year = np.arange(1990.0, 2021)
    y = 5e4 + 300 * (year - 2000) + np.random.default_rng(1).normal(0, 900, len(year))
    model = Model(a=Normal(0, 1e9), b=Normal(0, 1e9), y=lambda a, b, year: Normal(a + b * year, 900))
    posterior = model.update({"year": year, "y": y}, method=method, seed=1)
    (b, a), covariance = np.polyfit(year, y, 1, w=np.full(len(y), 1 / 900), cov="unscaled")
    assert_agrees(posterior["a"], a, covariance[1, 1] ** 0.5)
    assert_agrees(posterior["b"], b, covariance[0, 0] ** 0.5)
    assert_agrees(posterior["a"] + 2005 * posterior["b"], y.mean(), 900 / len(y) ** 0.5)


def test_the_eight_schools_written_centred():
    model = Model(
        mu=Normal(0, 5),
        tau=pc.Cauchy(0, 5).truncate(low=0),
        theta=lambda mu, tau, school: Normal(mu, tau).per(school),
        y=lambda theta, s: Normal(theta, s),
    )
    posterior = model.update(SCHOOLS, seed=1)
    # The effects can be integrated out by hand, which leaves two parameters.
    mu, tau = np.meshgrid(np.linspace(-15, 25, 81), np.arange(0.05, 60, 0.1))
    y, s = np.array(SCHOOLS["y"]), np.array(SCHOOLS["s"])
    weights = np.exp(Normal(mu[..., None], np.hypot(tau[..., None], s)).log_pdf(y).sum(axis=2) - mu**2 / 50) / (
        25 + tau**2
    )
    assert_agrees(posterior["mu"], *moments(mu, weights))
    assert_agrees(posterior["tau"], *moments(tau, weights), within=0.15)
    assert posterior["tau"].cdf(0.5) == pytest.approx(weights[:5].sum() / weights.sum(), abs=0.025)
    first, _ = moments((y[0] * tau**2 + mu * s[0] ** 2) / (tau**2 + s[0] ** 2), weights)
    assert posterior["theta"]["H"].mean() == pytest.approx(first, abs=0.4)
    assert posterior["theta"].chains.shape[::2] == (8, 8)


@pytest.mark.parametrize("centred", [True, False])
def test_groups_with_much_data_written_either_way(centred):
    g, means = np.arange(6), np.array([47.0, 55, 49, 52, 44, 51])
    if centred:
        effects = {"a": lambda m, tau, g: Normal(m, tau).per(g)}
    else:
        effects = {"z": lambda g: Normal(0, 1).per(g), "a": lambda m, tau, z: m + tau * z}
    model = Model(m=Normal(0, 1000), tau=pc.HalfNormal(10), **effects, y=lambda a, g: Normal(a[g], 0.05))
    posterior = model.update({"g": g, "y": means}, seed=1)
    tau = np.arange(0.5, 50, 0.01)
    weights = tau**-5 * np.exp(-3 * means.var() / tau**2 - tau**2 / 200)
    assert_agrees(posterior["tau"], *moments(tau, weights), within=0.2)
    assert_agrees(posterior["a"], means, 0.05)


@pytest.mark.parametrize("method", ["mcmc", "grid"])
def test_logistic_regression_against_quadrature(method):
    x, y = np.array([53, 57, 63, 66, 70, 70, 75, 76, 79, 81]), np.array([1, 1, 1, 0, 1, 0, 1, 0, 0, 0])
    model = Model(a=Normal(0, 3), b=Normal(0, 1), y=lambda a, b, x: pc.Bernoulli(logistic(a + b * (x - 70))))
    posterior = model.update({"x": x, "y": y}, method=method, seed=1)
    a, b = np.meshgrid(np.linspace(-8, 8, 100), np.linspace(-2, 0.5, 100))
    line = a[..., None] + b[..., None] * (x - 70)
    weights = np.exp(np.sum(y * line - np.logaddexp(0, line), axis=2) - a**2 / 18 - b**2 / 2)
    assert_agrees(posterior["a"], *moments(a, weights))
    assert_agrees(posterior["b"], *moments(b, weights))


def test_a_whole_number_parameter_is_exact():
    """The grizzly bears of Downey's Think Bayes 2, chapter 15."""
    model = Model(N=Pmf.uniform(range(50, 501)), both=lambda N: pc.Hypergeometric(N, 23, 19))
    N = model.update({"both": 4}, method="grid")["N"]
    assert (N.mean(), N.mode(), N.interval(0.9)) == (pytest.approx(173.798806), 109, (77, 363))
    assert (N - 23).mean() == pytest.approx(150.8, abs=0.1)


def test_an_observed_variable_that_others_depend_on():
    """The same bears, when the chance of seeing one is unknown."""
    model = Model(
        N=Pmf.uniform(range(50, 501)),
        p=Pmf.uniform(np.linspace(0, 0.99, 100)),
        first=lambda N, p: Binomial(N, p),
        both=lambda first, p: Binomial(first, p),
        second=lambda N, first, p: Binomial(N - first, p),
    )
    N = model.update({"first": 23, "both": 4, "second": 15}, method="grid")["N"]
    assert (N.mean(), N.interval(0.9)) == (pytest.approx(138.750521), (68, 277))


def test_a_count_with_no_upper_bound_beside_a_probability():
    model = Model(N=pc.Poisson(12), p=Beta(2, 2), k=lambda N, p: Binomial(N, p))
    posterior = model.update({"k": [25, 31]}, method="grid")
    N, p = np.meshgrid(np.arange(31, 120), np.linspace(0.001, 0.999, 500))
    weights = pc.Poisson(12).pmf(N) * p * (1 - p) * Binomial(N, p).pmf(25) * Binomial(N, p).pmf(31)
    assert_agrees(posterior["N"], *moments(N, weights), within=0.002)
    assert_agrees(posterior["p"], *moments(p, weights), within=0.02)


@pytest.mark.parametrize("method", ["mcmc", "grid"])
def test_a_parameter_that_the_data_bounds(method):
    model = Model(top=Uniform(0, 100), y=lambda top: Uniform(0, top))
    top = np.arange(20.005, 100, 0.01)
    posterior = model.update({"y": [3, 20, 11, 7, 15, 1]}, method=method, seed=1)
    assert_agrees(posterior["top"], *moments(top, top**-6), within=0.15)


def test_two_peaks_suit_only_a_grid():
    model, data = Model(a=Normal(0, 3), y=lambda a: Normal(a**2, 0.5)), {"y": [9.2, 8.8]}
    assert model.update(data, method="grid")["a"].cdf(0) == pytest.approx(0.5, abs=0.001)
    with pytest.raises(RuntimeError, match="more than one peak along a"):
        model.update(data, method="laplace", seed=1)
    with pytest.raises(RuntimeError, match=r"chains disagree about a.*check=False"):
        model.update(data, seed=1, draws=400)
    unchecked = model.update(data, seed=1, draws=400, check=False)
    assert unchecked.diagnostics.r_hat[0] > 1.1 and unchecked["a"].chains.shape == (8, 50)
    assert "Do not trust" in repr(unchecked)


@pytest.mark.parametrize(
    ("model", "data"),
    [
        (GLOBE, {"water": 9}),
        (Model(a=Uniform(-9, 9), b=Uniform(-9, 9), y=lambda a, b: Normal(a + b, 1)), {"y": [1, 2]}),
        (
            Model(
                m=Normal(0, 5),
                tau=Exponential(1),
                a=lambda m, tau, school: Normal(m, tau).per(school),
                y=lambda a, s: Normal(a, s),
            ),
            SCHOOLS,
        ),
    ],
    ids=["edge", "ridge", "funnel"],
)
def test_laplace_needs_a_proper_peak(model, data):
    with pytest.raises(RuntimeError, match="no rounded peak"):
        model.update(data, method="laplace")


def test_a_coarse_grid_is_refused_unless_asked_for():
    with pytest.raises(RuntimeError, match="5 points is too coarse for p"):
        GLOBE.update({"water": 6}, method="grid", points=5)
    assert "Do not trust" in repr(GLOBE.update({"water": 6}, method="grid", points=5, check=False))


def test_sampling_goes_on_past_too_few_draws():
    checks = GLOBE.update({"water": 6}, draws=80, seed=1).diagnostics
    assert checks.r_hat.max() < 1.01 and min(checks.bulk.min(), checks.tail.min()) >= 400


def test_a_seed_repeats_a_run_but_does_not_tie_two_data_sets_together():
    first, again, other = (GLOBE.update({"water": k}, seed=1) for k in (6, 6, 5))
    assert np.array_equal(first["p"].values, again["p"].values)
    assert np.array_equal(first.predictive()["water"].values, again.predictive()["water"].values)
    assert (first["p"] - other["p"]).sd() == pytest.approx(np.hypot(Beta(7, 4).sd(), Beta(6, 5).sd()), rel=0.1)
