"""Densities, tails and quantiles against mpmath at 40 digits.

Run this file as a script for the full sweep that docs/numerics.md reports.
"""

import itertools
import math

import mpmath as mp
import numpy as np
import pytest

from pycore.distributions.beta import Beta
from pycore.distributions.binomial import BetaBinomial, Binomial
from pycore.distributions.gamma import Gamma
from pycore.distributions.normal import Normal
from pycore.distributions.poisson import NegativeBinomial, Poisson
from pycore.numerics.incomplete import BetaTails, beta_below

LEVELS = (1e-100, 1e-3, 0.4)
DIGITS = 40


def reference(a, b, x):
    """The density and both tails of Beta(a, b), or of Gamma(a) if b is None, by quadrature in logit or log x.

    mpmath's own incomplete functions do not converge for huge shapes.
    """
    a, x = mp.mpf(a), mp.mpf(x)
    if b is None:
        start, gap, scale, log_total = mp.log(x), a - x, x, mp.loggamma(a)
    else:
        b = mp.mpf(b)
        start, gap, scale = mp.log(x / (1 - x)), a - (a + b) * x, x * (1 - x)
        log_total = mp.loggamma(a) + mp.loggamma(b) - mp.loggamma(a + b)

    def log_kernel(t):
        return a * t - (mp.exp(t) if b is None else (a + b) * mp.log1p(mp.exp(t))) - log_total

    top, outwards = log_kernel(start), -1 if gap > 0 else 1
    unit = outwards / (1 + abs(gap) + mp.sqrt(a if b is None else min(a, b)))
    stops = [0, 1]
    while log_kernel(start + unit * stops[-1]) > top - 60:
        stops.append(3 * stops[-1])
    area = mp.quad(lambda s: mp.exp(log_kernel(start + unit * s) - top), stops, method="gauss-legendre", maxdegree=4)
    nearer = area * abs(unit) * mp.exp(top)
    return mp.exp(top) / scale, *((nearer, 1 - nearer) if gap > 0 else (1 - nearer, nearer))


def error(found, right):
    return float(abs(found / right - 1)) if 1e-300 < right < 1e300 else 0.0


def worst(rows):
    return np.max(rows, axis=0).tolist()


def tail_errors(distribution, x, lower, upper):
    """A lone number and an array take different routes."""
    found = [(distribution.cdf(x), lower), (distribution.sf(x), upper)]
    many = np.full(9, x) if isinstance(x, float) else x + np.arange(-4, 5)
    found += [(distribution.cdf(many)[4], lower), (distribution.sf(many)[4], upper)]
    return worst([error(*pair) for pair in found])


@mp.workdps(DIGITS)
def continuous_errors(a, b, levels=LEVELS):
    """The worst relative errors of the density, the tails and the quantiles."""
    distribution, rows = Gamma(a, 1) if b is None else Beta(a, b), []
    for level, upper in itertools.product(levels, (False, True)):
        x = distribution.tail_quantile(level, upper)
        inside = min(max(x, 1e-300), math.inf if b is None else 1 - 2**-50)
        density, *tails = reference(a, b, inside)
        if inside == x:
            miss = float(abs(mp.log(tails[upper] / level)) * tails[upper] / density / x)
        else:  # A quantile that rounds to an end must really lie beyond the last point that is checked.
            miss = float((tails[upper] > level) != (upper == (x > inside)))
        rows.append([error(distribution.pdf(inside), density), tail_errors(distribution, inside, *tails), miss])
    return worst(rows)


def count_reference(distribution, k):
    """P(X = k), P(X <= k) and P(X > k)."""
    if isinstance(distribution, Poisson):
        density, above, below = reference(k + 1, None, distribution.mean())
        return density, below, above
    if isinstance(distribution, Binomial):
        n, p = distribution.n, distribution.p
        density, above, below = reference(k + 1, n - k, p)
        return density * (1 - mp.mpf(p)) / (n - k), below, above
    shape = mp.mpf(distribution.shape)
    p = shape / (shape + distribution.mean())
    density, below, above = reference(shape, k + 1, p)
    return density * p / (shape + k), below, above


@mp.workdps(DIGITS)
def count_errors(distribution, levels=LEVELS):
    """The worst relative errors of the mass and the tails, and by how much a quantile fails to bracket its level."""
    rows = []
    for level, upper in itertools.product(levels, (False, True)):
        quantile = distribution.tail_quantile(level, upper)
        k = min(quantile, distribution.support[1] - 1)
        mass, below, above = count_reference(distribution, k)
        low, high = (above, above + mass) if upper else (below - mass, below)
        miss = max(low / level - 1, 1 - high / level, 0) if 0 < k == quantile else 0
        rows.append([error(distribution.pmf(k), mass), tail_errors(distribution, k, below, above), float(miss)])
    return worst(rows)


def bound(*sizes):
    return 1e-10 if max(size or 0 for size in sizes) <= 1e6 else 1e-9


SHAPES = [(0.001, 0.001), (0.001, 1e6), (0.5, 7.3), (61, 41), (100, 1e4), (1e6, 3e5), (1e9, 2.5), (1e9, 4e8)]


@pytest.mark.parametrize(("a", "b"), [*SHAPES, *((a, None) for a in (0.001, 0.5, 7.3, 100, 1e6, 1e9))])
def test_beta_and_gamma(a, b):
    assert worst(continuous_errors(a, b)) < bound(a, b)


@pytest.mark.parametrize(
    "distribution",
    [
        Binomial(9, 0.7),
        Binomial(10**6, 0.6),
        Binomial(10**9, 1e-7),
        Poisson(0.001),
        Poisson(1e9),
        NegativeBinomial(0.5, mean=300),
        NegativeBinomial(1e6, mean=3.5),
    ],
    ids=repr,
)
def test_counts(distribution):
    assert worst(count_errors(distribution)) < bound(*distribution.parameters.values())


@mp.workdps(DIGITS)
def beta_binomial_error(n, a, b):
    distribution, a, b = BetaBinomial(n, a, b), mp.mpf(a), mp.mpf(b)
    spots = {0, n, *(min(max(int(distribution.mean() + z * distribution.sd()), 0), n) for z in (-20, -1, 0, 3, 20))}
    return max(error(distribution.pmf(k), mp.binomial(n, k) * mp.beta(a + k, b + n - k) / mp.beta(a, b)) for k in spots)


@pytest.mark.parametrize("n", [9, 10**6, 10**9])
@pytest.mark.parametrize(("a", "b"), SHAPES)
def test_beta_binomial(n, a, b):
    assert beta_binomial_error(n, a, b) < bound(n, a, b)


@pytest.mark.parametrize("n", [10**5, 2 * 10**6, 10**9])
@pytest.mark.parametrize("a", [0.001, 7.3, 1e6, 1e9])
@mp.workdps(DIGITS)
def test_beta_binomial_tails_where_they_have_a_closed_form(n, a):
    distribution, mirrored = BetaBinomial(n, a, 1.0), BetaBinomial(n, 1.0, a)
    for k in (min(distribution.quantile(q), n - 1) for q in (1e-100, 1e-9, 0.3, 0.999)):
        below = mp.rf(k + 1, a) / mp.rf(n + 1, a)
        errors = [error(distribution.cdf(k), below), error(distribution.sf(k), 1 - below)]
        assert max(*errors, error(mirrored.at_least(n - k), below)) < bound(n, a)


@pytest.mark.parametrize(("a", "b"), [(0.001, 0.5), (61, 41), (1e6, 3e6)])
def test_beta_binomial_tails_by_quadrature_match_the_sum_of_the_masses(a, b):
    summed = BetaBinomial(50_000, a, b)
    for k in (min(summed.quantile(q), 49_999) for q in (1e-100, 0.01, 0.99)):
        integrated = beta_below(BetaTails(a, b), BetaTails(k + 1, 50_000 - k))
        assert integrated == pytest.approx(summed.cdf(k), rel=1e-10, abs=0)


@pytest.mark.parametrize("z", [-37.0, -21.3, -1.96, 0.3, 8.0, 30.0])
@mp.workdps(DIGITS)
def test_normal(z):
    standard = Normal(0, 1)
    assert tail_errors(standard, z, mp.ncdf(z), mp.ncdf(-z)) < 1e-12
    assert error(standard.pdf(z), mp.npdf(z)) < 1e-12
    assert standard.quantile(float(mp.ncdf(-abs(z)))) == pytest.approx(-abs(z), rel=1e-13)


def sweep():
    shapes = [0.001, 0.03, 0.5, 1, 2.5, 14.9, 99.5, 100, 1234.5, 1e6, 3e7, 1e9]
    levels = (1e-100, 1e-12, 0.005, 0.1, 0.5)
    sizes = [9, 60, 61, 1000, 10**6, 10**9]
    counts = [Binomial(n, p) for n in sizes for p in (1e-7, 0.001, 0.3, 0.999)] + [Poisson(mean) for mean in shapes]
    counts += [NegativeBinomial(shape, mean=mean) for shape in (0.001, 2.5, 1e6, 1e9) for mean in (0.001, 7, 1e6)]
    results = [("Beta", bound(a, b), continuous_errors(a, b, levels)) for a in shapes for b in shapes]
    results += [("Gamma", bound(a), continuous_errors(a, None, levels)) for a in shapes]
    results += [(type(each).__name__, bound(*each.parameters.values()), count_errors(each, levels)) for each in counts]
    results += [
        ("BetaBinomial", bound(n, a, b), [beta_binomial_error(n, a, b)]) for n in sizes for a in shapes for b in shapes
    ]
    for group in sorted({result[:2] for result in results}):
        print(*group, *(f"{value:.1e}" for value in worst([row for *key, row in results if tuple(key) == group])))


if __name__ == "__main__":
    sweep()
