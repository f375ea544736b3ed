"""Eight models, their data, and pycore's effective draws a second on each. It also runs in the browser, as one cell.

The first four have the sizes and scales of posteriordb's data sets of those names. Only the eight schools' figures
(Rubin, 1981) are real. The other four were not looked at while the sampler was written.
"""

import statistics
import time

import numpy as np

import pycore as pc
from pycore import Model, Normal, logistic

TUNED = ["kidiq", "schools", "wells", "radon"]
UNTUNED = ["counts", "robust", "tanks", "slopes"]


def data_for(name, times=1):
    random = np.random.default_rng(1)
    rows = times * {"kidiq": 434, "wells": 3020, "radon": 919, "counts": 500, "tanks": 60}.get(name, 300)
    x, z, noise = random.normal(size=(3, rows))
    if name == "kidiq":
        return {"x": 100 + 15 * x, "y": 26 + 0.6 * (100 + 15 * x) + 18 * noise}
    if name == "schools":
        return {
            "g": np.arange(8),
            "s": np.array([15.0, 10, 16, 11, 9, 11, 10, 18]),
            "y": np.array([28.0, 8, -3, 7, -1, 1, 18, 12]),
        }
    if name == "wells":
        x, z = 0.38 * np.exp(0.7 * x), 0.5 + 0.8 * np.exp(0.8 * z)
        return {"x": x, "z": z, "y": random.binomial(1, logistic(0.46 * z - 0.9 * x))}
    if name == "radon":
        g = np.sort(np.append(np.arange(85), random.choice(85, rows - 85, p=random.dirichlet(np.full(85, 0.5)))))
        x = 1.0 * (x > 0.97)
        return {"g": g, "x": x, "y": random.normal(1.5, 0.32, 85)[g] - 0.66 * x + 0.73 * noise}
    if name == "counts":
        return {"x": x, "z": z, "y": random.poisson(random.gamma(3, np.exp(1.5 + 0.4 * x - 0.3 * z + 0.2 * x * z) / 3))}
    if name == "robust":
        X = random.normal(size=(rows, 8)) + x[:, None]
        return {"X": X, "y": 3 + X @ np.linspace(-1, 1, 8) + random.standard_t(3, rows)}
    if name == "tanks":
        n = random.integers(8, 40, rows)
        return {
            "g": np.arange(rows) % 60,
            "n": n,
            "y": random.binomial(n, logistic(np.resize(1.2 + 1.5 * x[:60], rows))),
        }
    g, x = np.arange(rows) % 30, np.arange(rows) // 30 % 10.0
    return {"g": g, "x": x, "y": random.normal(250, 25, 30)[g] + random.normal(10, 6, 30)[g] * x + 25 * noise}


def effects(m, tau, g):
    return Normal(m, tau).per(g)


MODELS = {
    "kidiq": lambda: Model(
        a=Normal(0, 1000), b=Normal(0, 1000), sigma=pc.Cauchy(0, 2.5).truncate(low=0),
        y=lambda a, b, sigma, x: Normal(a + b * x, sigma),
    ),
    "schools": lambda: Model(
        m=Normal(0, 5), tau=pc.Cauchy(0, 5).truncate(low=0), a=effects, y=lambda a, g, s: Normal(a[g], s),
    ),
    "wells": lambda: Model(
        a=Normal(0, 10), b=Normal(0, 100), c=Normal(0, 100),
        y=lambda a, b, c, x, z: pc.Bernoulli(logistic(a + b * x + c * z)),
    ),
    "radon": lambda: Model(
        m=Normal(0, 10), b=Normal(0, 10), tau=pc.HalfNormal(1), sigma=pc.HalfNormal(1), a=effects,
        y=lambda a, b, sigma, g, x: Normal(a[g] + b * x, sigma),
    ),
    "counts": lambda: Model(
        a=Normal(0, 5), b=Normal(0, 1), c=Normal(0, 1), d=Normal(0, 1), shape=pc.Exponential(0.2),
        y=lambda a, b, c, d, shape, x, z: pc.NegativeBinomial(shape, mean=np.exp(a + b * x + c * z + d * x * z)),
    ),
    "robust": lambda: Model(
        a=Normal(0, 10), beta=Normal(0, 10).per(range(8)), sigma=pc.Exponential(1), df=pc.Gamma(2, 0.1),
        y=lambda a, beta, sigma, df, X: pc.StudentT(df, a + X @ beta, sigma),
    ),
    "tanks": lambda: Model(
        m=Normal(0, 1.5), tau=pc.Exponential(1), a=effects, y=lambda a, g, n: pc.Binomial(n, logistic(a[g])),
    ),
    "slopes": lambda: Model(
        m=Normal(0, 500), k=Normal(0, 50), tau=pc.HalfNormal(50), omega=pc.HalfNormal(50), sigma=pc.HalfNormal(50),
        a=effects, b=lambda k, omega, g: Normal(k, omega).per(g),
        y=lambda a, b, sigma, g, x: Normal(a[g] + b[g] * x, sigma),
    ),
}  # fmt: skip


def fit(name, data, seed):
    """The worst parameter's bulk effective draws, and the seconds from the definition to the summary."""
    start = time.perf_counter()
    posterior = MODELS[name]().update(data, seed=seed)
    posterior.summary()
    return posterior.diagnostics.bulk.min(), time.perf_counter() - start


def speed(name, data):
    """The median of three seeds' effective draws a second, and of their seconds."""
    runs = [fit(name, data, seed) for seed in (1, 2, 3)]
    return statistics.median(draws / seconds for draws, seconds in runs), statistics.median(run[1] for run in runs)
