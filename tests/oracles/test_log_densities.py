"""Every family's one formula, with numbers and with arrays for parameters, against scipy and mpmath.

Run this file as a script for the errors that docs/numerics.md reports.
"""

import itertools
import math
import pickle

import mpmath as mp
import numpy as np
import pytest
from pytest import approx
from scipy import special as theirs
from scipy import stats

import pycore as pc
from pycore import r
from pycore.numerics import special

# Ours, the same from scipy, and two sets of parameters.
FAMILIES = [
    (pc.Normal, stats.norm, [(1, 2), (-3, 0.5)]),
    (pc.HalfNormal, lambda sd: stats.halfnorm(0, sd), [(2,), (0.1,)]),
    (pc.LogNormal, lambda mean, sd: stats.lognorm(sd, 0, np.exp(mean)), [(0, 1), (2, 0.2)]),
    (pc.StudentT, stats.t, [(3, 1, 2), (900, 0, 1)]),
    (pc.Cauchy, stats.cauchy, [(0, 5), (2, 1)]),
    (pc.Logistic, stats.logistic, [(0, 1), (3, 2)]),
    (pc.Exponential, lambda rate: stats.expon(0, 1 / rate), [(0.1,), (3,)]),
    (pc.Gamma, lambda shape, rate: stats.gamma(shape, 0, 1 / rate), [(0.5, 2), (700, 9)]),
    (pc.Beta, stats.beta, [(7, 4), (0.5, 300)]),
    (pc.Uniform, lambda low, high: stats.uniform(low, high - low), [(0, 1), (-2, 5)]),
    (pc.Bernoulli, stats.bernoulli, [(0.3,), (1,)]),
    (pc.Binomial, stats.binom, [(9, 0.7), (4000, 0.01)]),
    (pc.BetaBinomial, stats.betabinom, [(9, 7, 4), (500, 0.5, 2)]),
    (pc.Poisson, stats.poisson, [(0.2,), (800,)]),
    (
        lambda shape, mean: pc.NegativeBinomial(shape, mean=mean),
        lambda s, m: stats.nbinom(s, s / (s + m)),
        [(2, 3), (0.5, 400)],
    ),
    (pc.Hypergeometric, stats.hypergeom, [(20, 15, 12), (90_000, 30_000, 5000)]),
    (
        lambda mean, sd: pc.Normal(mean, sd).truncate(0),
        lambda m, s: stats.truncnorm(-m / s, np.inf, m, s),
        [(1, 2), (-9, 2)],
    ),
    (lambda scale: pc.Cauchy(0, scale).truncate(low=0), lambda scale: stats.halfcauchy(0, scale), [(5,), (1,)]),
]


def log_density(distribution, x):
    ours = distribution.log_pmf if distribution.is_discrete else distribution.log_pdf
    return ours(x)


def their_log_density(distribution, x):
    return distribution.logpmf(x) if hasattr(distribution.dist, "logpmf") else distribution.logpdf(x)


@pytest.mark.parametrize(("family", "peer", "rows"), FAMILIES)
def test_one_distribution(family, peer, rows):
    for row in rows:
        ours, other, levels = family(*row), peer(*row), [0.001, 0.31, 0.52, 0.99]
        x = np.array([*other.ppf(levels), -7, -1, 1e5])
        assert ours.quantile(levels) == approx(x[:4], rel=1e-8)
        assert log_density(ours, x) == approx(their_log_density(other, x), rel=1e-9, abs=1e-9)
        with np.errstate(divide="ignore"):
            formula = ours.log_density(x[:4], **ours.parameters)
        assert formula == approx(log_density(ours, x[:4]), rel=1e-9, abs=1e-9)
        assert log_density(ours, [-math.inf, math.inf]).tolist() == [-math.inf] * 2
        assert [*ours.cdf(x), *ours.sf(x)] == approx([*other.cdf(x), *other.sf(x)], rel=1e-7)
        if np.isfinite(other.mean()):
            assert (ours.mean(), ours.var()) == approx((other.mean(), other.var()), rel=1e-8)
        assert ours.between(*ours.hdi(0.8)) > 0.8 - 1e-9
        assert pickle.loads(pickle.dumps(ours)) == ours
        assert "90%" in repr(ours.summary()) and "90%" in ours.plot(interval=0.9).panels[0].summary


@pytest.mark.parametrize(("family", "peer", "rows"), FAMILIES)
def test_arrays_of_parameters(family, peer, rows):
    columns = np.array(rows, dtype=float).T
    ours, other = family(*columns), peer(*columns)
    x = other.ppf([[0.2], [0.6], [0.9]])
    assert log_density(ours, x) == approx(their_log_density(other, x), rel=1e-9, abs=1e-9)
    assert ours.cdf(x) == approx(other.cdf(x), rel=1e-7)
    assert ours.quantile([0.2, 0.6, 0.9]) == approx(x, rel=1e-8)
    draws = ours.sample(3000, seed=1)
    assert draws.shape == (3000, 2)
    assert (draws <= x[1]).mean(axis=0) == approx(other.cdf(x[1]), abs=0.035)
    assert len(ours.summary()) == len(ours.sd()) == 2


def test_heavy_tails_have_no_moments():
    with pytest.raises(ValueError, match="median"):
        pc.Cauchy(0, 1).mean()
    assert pc.Cauchy(0, 1).truncate(low=0).mean() == pc.StudentT(2, 0, 1).var() == math.inf
    assert pc.Cauchy(0, 1).truncate(0, 1).mean() == approx(2 * math.log(2) / math.pi)
    assert pc.StudentT(3, 0, 1).truncate(low=0).mean() == approx(2 * math.sqrt(3) / math.pi)


def test_special_functions():
    x = np.geomspace(1e-9, 1e12, 500)
    for some in (x, x[::10], 2.5):
        assert special.log_gamma(some) == approx(theirs.gammaln(some), rel=1e-14, abs=3e-14)
        assert special.digamma(some) == approx(theirs.digamma(some), rel=1e-12, abs=1e-12)
    assert pc.logistic([-700, -2, 800]) == approx(theirs.expit([-700, -2, 800]), rel=1e-15, abs=0)
    p = [0, 1e-300, 0.3, 0.5 + 1e-12, 1 - 1e-12, 1]
    assert pc.logit(p) == approx(theirs.logit(p), rel=1e-14, abs=0)
    assert special.log_normal_between(np.array([-1, 50]), math.inf) == approx(stats.norm.logsf([-1, 50]))


def student(x, df):
    """The density and both tails. The nearer one is an integral over log |t|, where it falls exponentially."""
    df = mp.mpf(df)
    peak = mp.exp(mp.loggamma((df + 1) / 2) - mp.loggamma(df / 2)) / mp.sqrt(df * mp.pi)
    density, unit = peak * (1 + x * x / df) ** (-(df + 1) / 2), (df + x * x) / (df + 1) / (x * x + 1) + 1 / df

    def relative(s):
        return mp.exp(s) * ((df + x * x * mp.exp(2 * s)) / (df + x * x)) ** (-(df + 1) / 2)

    nearer = density * abs(x) * mp.quad(relative, [0, *(unit * 3**n for n in range(-1, 5))], maxdegree=5)
    return density, *((nearer, 1 - nearer) if x < 0 else (1 - nearer, nearer))


CURVES = {
    "exp": ([(0.001,), (7.3,)], lambda x, rate: (rate * mp.exp(-rate * x), -mp.expm1(-rate * x), mp.exp(-rate * x))),
    "t": ([(0.5,), (3,), (199.5,), (1e9,)], student),
    "cauchy": (
        [(0, 5)],
        lambda x, _, s: (s / mp.pi / (s * s + x * x), mp.atan2(s, -x) / mp.pi, mp.atan2(s, x) / mp.pi),
    ),
    "lnorm": (
        [(0, 1), (5, 0.1)],
        lambda x, m, s: (mp.npdf(mp.log(x), m, s) / x, mp.ncdf(mp.log(x), m, s), mp.ncdf(-mp.log(x), -m, s)),
    ),
    "logis": ([(0, 2)], lambda x, _, s: (mp.sech(x / s / 2) ** 2 / 4 / s, mp.sigmoid(x / s), mp.sigmoid(-x / s))),
}
LEVELS = list(itertools.product((1e-100, 1e-3, 0.4), (True, False)))


def error(found, right):
    return float(abs(found / right - 1)) if right > 1e-300 else 0.0


@mp.workdps(40)
def curve_error(name):
    (rows, reference), errors = CURVES[name], []
    d, p, q = (getattr(r, letter + name) for letter in "dpq")
    for row, (level, lower) in itertools.product(rows, LEVELS):
        x = q(level, *row, lower_tail=lower)
        density, below, above = reference(mp.mpf(x), *row)
        errors += [error(d(x, *row), density), error(p(x, *row), below), error(p([x] * 9, *row, False)[0], above)]
        errors.append(float(abs((below if lower else above) - level) / density / abs(x)))
    return max(errors)


def hypergeometric(k, m, n, drawn):
    return mp.binomial(m, k) * mp.binomial(n, drawn - k) / mp.binomial(m + n, drawn)


def negative_binomial(k, size, prob):
    return mp.binomial(k + mp.mpf(size) - 1, k) * mp.mpf(prob) ** size * (1 - mp.mpf(prob)) ** k if k >= 0 else 0


COUNTS = {
    "hyper": ([(10, 7, 8), (300, 700, 500), (10**5, 9 * 10**5, 5000), (10**8, 9 * 10**8, 3000)], hypergeometric),
    "nbinom": ([(3, 0.5), (0.5, 0.2), (10**6, 0.9999)], negative_binomial),
}


@mp.workdps(40)
def count_error(name):
    (rows, mass), errors = COUNTS[name], []
    d, p, q = (getattr(r, letter + name) for letter in "dpq")
    for row, (level, lower) in itertools.product(rows, LEVELS):
        k = q(level, *row, lower_tail=lower)
        tail, at = mp.mpf(0), k if lower else k + 1
        while (term := mass(at, *row)) > tail * 1e-16:
            tail, at = tail + term, at + (-1 if lower else 1)
        assert tail - mass(k, *row) < level <= tail if lower else tail <= level < tail + mass(k, *row)
        errors += [error(d(k, *row), mass(k, *row)), error(p(k, *row, lower_tail=lower), tail)]
    return max(errors)


@pytest.mark.parametrize("name", [*CURVES, *COUNTS])
def test_r_against_mpmath(name):
    assert (curve_error if name in CURVES else count_error)(name) < 1e-11


@pytest.mark.parametrize(("name", "row"), [(name, rows[0]) for name, (rows, _) in (CURVES | COUNTS).items()])
def test_r_draws_follow_their_distribution(name, row):
    r.set_seed(1)
    p, q, draw = (getattr(r, letter + name) for letter in "pqr")
    x = q(0.7, *row)
    assert np.mean(draw(4000, *row) <= x) == approx(p(x, *row), abs=0.03)


if __name__ == "__main__":
    for name in [*CURVES, *COUNTS]:
        print(name, f"{(curve_error if name in CURVES else count_error)(name):.1e}")
