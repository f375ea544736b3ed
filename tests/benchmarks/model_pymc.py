"""The models of model_jobs.py in PyMC, with its defaults and four chains. It runs in an environment of its own.

Group effects are written as standard scores, as PyMC's manual advises; pycore is given them centred.
"""

import json
import logging
import pickle
import sys
import time
from pathlib import Path

import arviz
import pymc as pm


def effects(name, mean, sd, size):
    return mean + sd * pm.Normal(name, 0, 1, shape=size)


def kidiq(x, y):
    pm.Normal("y", pm.Normal("a", 0, 1000) + pm.Normal("b", 0, 1000) * x, pm.HalfCauchy("sigma", 2.5), observed=y)


def schools(g, s, y):
    pm.Normal("y", effects("a", pm.Normal("m", 0, 5), pm.HalfCauchy("tau", 5), 8)[g], s, observed=y)


def wells(x, z, y):
    line = pm.Normal("a", 0, 10) + pm.Normal("b", 0, 100) * x + pm.Normal("c", 0, 100) * z
    pm.Bernoulli("y", logit_p=line, observed=y)


def radon(g, x, y):
    a = effects("a", pm.Normal("m", 0, 10), pm.HalfNormal("tau", 1), 85)
    pm.Normal("y", a[g] + pm.Normal("b", 0, 10) * x, pm.HalfNormal("sigma", 1), observed=y)


def counts(x, z, y):
    b, c, d = (pm.Normal(name, 0, 1) for name in "bcd")
    mean = pm.math.exp(pm.Normal("a", 0, 5) + b * x + c * z + d * x * z)
    pm.NegativeBinomial("y", mu=mean, alpha=pm.Exponential("shape", 0.2), observed=y)


def robust(X, y):
    line = pm.Normal("a", 0, 10) + pm.math.dot(X, pm.Normal("beta", 0, 10, shape=8))
    pm.StudentT("y", nu=pm.Gamma("df", 2, 0.1), mu=line, sigma=pm.Exponential("sigma", 1), observed=y)


def tanks(g, n, y):
    pm.Binomial("y", n, logit_p=effects("a", pm.Normal("m", 0, 1.5), pm.Exponential("tau", 1), 60)[g], observed=y)


def slopes(g, x, y):
    a = effects("a", pm.Normal("m", 0, 500), pm.HalfNormal("tau", 50), 30)
    b = effects("b", pm.Normal("k", 0, 50), pm.HalfNormal("omega", 50), 30)
    pm.Normal("y", a[g] + b[g] * x, pm.HalfNormal("sigma", 50), observed=y)


def fit(name, data, **options):
    start = time.perf_counter()
    with pm.Model():
        globals()[name](**data)
        draws = pm.sample(chains=4, cores=2, random_seed=1, progressbar=False, **options)
    summary = arviz.summary(draws, round_to="none")
    seconds = time.perf_counter() - start
    return {"speed": summary["ess_bulk"].min() / seconds, "seconds": seconds}


if __name__ == "__main__":
    logging.getLogger("pymc").setLevel(logging.ERROR)
    jobs = pickle.loads(Path(sys.argv[1]).read_bytes())
    for name, data in jobs.items():  # Short runs fill the cache of compiled code.
        fit(name, data, tune=10, draws=10)
    print(json.dumps({name: fit(name, data) for name, data in jobs.items()}))
