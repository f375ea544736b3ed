"""The first four models of model_jobs.py in emcee. It runs in the browser, in one cell after that file.

emcee gets every advantage: a vectorised density written by hand, group effects as standard scores, and walkers that
start inside the posterior. Its effective draws are its draws over its own estimate of their autocorrelation time.
"""

import time

import emcee
import numpy as np


def normal(x, sd):
    return -0.5 * ((x / sd) ** 2).sum(axis=1)


def kidiq(q, x, y):
    sigma = np.exp(q[:, 2:])
    prior = normal(q[:, :2], 1000) - np.log1p((sigma[:, 0] / 2.5) ** 2) + q[:, 2]
    return prior + normal(y - q[:, :1] - q[:, 1:2] * x, sigma) - len(y) * q[:, 2]


def schools(q, g, s, y):
    tau = np.exp(q[:, 1:2])
    prior = normal(q[:, :1], 5) - np.log1p((tau[:, 0] / 5) ** 2) + q[:, 1] + normal(q[:, 2:], 1)
    return prior + normal(y - q[:, :1] - tau * q[:, 2:], s)


def wells(q, x, z, y):
    line = q[:, :1] + q[:, 1:2] * x + q[:, 2:] * z
    return normal(q, np.array([10, 100, 100])) + (y * line - np.log(1 + np.exp(line))).sum(axis=1)


def radon(q, g, x, y):
    scales = np.exp(q[:, 2:4])
    a = q[:, :1] + scales[:, :1] * q[:, 4:]
    prior = normal(q[:, :2], 10) + normal(scales, 1) + q[:, 2] + q[:, 3] + normal(q[:, 4:], 1)
    return prior + normal(y - a[:, g] - q[:, 1:2] * x, scales[:, 1:]) - len(y) * q[:, 3]


def emcee_speed(name, data, posterior):
    draws = {key: posterior[key].values for key in posterior}
    if "tau" in draws:
        draws["a"] = (draws["a"] - draws["m"][:, None]) / draws["tau"][:, None]
    starts = np.column_stack([np.log(each) if key in ("tau", "sigma") else each for key, each in draws.items()])
    size = starts.shape[1]
    walkers, steps = max(32, 2 * size + 2), 1000 if name == "wells" else 3000
    start = time.perf_counter()
    sampler = emcee.EnsembleSampler(walkers, size, globals()[name], kwargs=data, vectorize=True)
    sampler.random_state = np.random.RandomState(1).get_state()
    sampler.run_mcmc(starts[:: len(starts) // walkers][:walkers], steps)
    seconds = time.perf_counter() - start
    return walkers * steps / sampler.get_autocorr_time(tol=0).max() / seconds
