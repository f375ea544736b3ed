"""Diagnostics and PSIS-LOO against ArviZ, and the sampler against simulation-based calibration."""

import warnings

import numpy as np
import pandas as pd
import pytest
from scipy import signal, stats

import pycore as pc
from pycore import Exponential, Model, Normal
from pycore.models.diagnostics import diagnose
from pycore.models.pareto import leave_one_out

with warnings.catch_warnings(action="ignore"):
    import arviz


@pytest.mark.parametrize(("count", "length"), [(8, 500), (4, 102), (8, 10)])
def test_diagnostics(count, length):
    noise = np.random.default_rng(1).normal(size=(count, length))
    steps = np.arange(count)[:, None]
    remembering = [signal.lfilter([1], [1, -memory], noise) for memory in (0, -0.6, 0.5, 0.97)]
    chains = np.array(
        [*remembering, noise + steps, noise * (1 + steps), noise.round(), np.exp(5 * noise), noise.cumsum(1)]
    )
    with np.errstate(all="ignore"):
        ours = diagnose([""] * len(chains), chains, 0)
    np.testing.assert_allclose(ours.r_hat, [arviz.rhat(each) for each in chains], rtol=1e-9)
    np.testing.assert_allclose(ours.bulk, [arviz.ess(each, method="bulk") for each in chains], rtol=1e-9)
    np.testing.assert_allclose(ours.tail, [arviz.ess(each, method="tail") for each in chains], rtol=1e-9)


@pytest.mark.parametrize("efficiency", [1, 0.3])
def test_pareto_smoothing(efficiency):
    logs = stats.norm.logpdf(np.linspace(0, 9, 10)[:, None], np.random.default_rng(1).normal(0, 0.7, 3000))
    weights, k = arviz.psislw(-logs, efficiency)
    elpd, our_k = leave_one_out(logs, efficiency)
    assert k.min() < 0.7 < k.max()
    np.testing.assert_allclose(our_k, k, rtol=1e-7)
    np.testing.assert_allclose(elpd, np.logaddexp.reduce(weights + logs, axis=1), rtol=1e-7)


def test_a_posterior_of_a_data_frame():
    random = np.random.default_rng(1)
    frame = pd.DataFrame(
        {"g": pd.Categorical(list("abc") * 100), "y": random.standard_t(4, 300)}, index=range(300, 0, -1)
    )
    model = Model(
        a=lambda g: Normal(0, 5).per(g), s=Exponential(1), mu=lambda a, g: a[g], y=lambda mu, s: pc.StudentT(4, mu, s)
    )
    posterior = model.update(frame, seed=1)
    logs = stats.t.logpdf(frame["y"].to_numpy(), 4, posterior["mu"].chains, posterior["s"].chains[..., None])
    data = arviz.from_dict({name: posterior[name].chains for name in ("a", "s")}, log_likelihood={"y": logs})
    np.testing.assert_allclose(posterior.diagnostics.r_hat[1:], arviz.rhat(data)["a"])
    ours, theirs = posterior.loo(), arviz.loo(data, pointwise=True)
    assert (ours.elpd, ours.se, ours.p) == pytest.approx((theirs.elpd_loo, theirs.se, theirs.p_loo), abs=0.01)


def test_simulation_based_calibration():
    """With data simulated from the prior, the true values must rank evenly among the posterior's draws."""
    model = Model(
        m=Normal(0, 1),
        tau=Exponential(1),
        b=Normal(0, 1),
        a=lambda m, tau, g: Normal(m, tau).per(g),
        y=lambda a, b, g, x: pc.Binomial(10, pc.logistic(a[g] + b * x)),
    )
    data = {"g": np.arange(12) % 4, "x": np.linspace(-1, 1, 12)}
    truth = model.simulate(data, draws=40, seed=1)
    ranks = []
    for row, y in enumerate(truth["y"].values):
        posterior = model.update(data | {"y": y}, seed=1, draws=320, check=False)
        ranks.append(
            [
                np.ravel((posterior[name].values < truth[name].values[row]).mean(axis=0))[0]
                for name in ("m", "tau", "b", "a")
            ]
        )
    assert stats.kstest(ranks, "uniform").pvalue.min() > 0.005
    # A posterior that is too wide or too narrow shows best in the distance from the middle.
    assert np.abs(np.array(ranks) - 0.5).mean() == pytest.approx(0.25, abs=0.03)
