"""Likelihoods: how probable the data are under each value of a parameter.

Each keeps only its sufficient statistics, so the same object updates a grid or a conjugate prior.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Mapping, Set
from fractions import Fraction
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.base.display import view
from pycore.distributions.binomial import Binomial
from pycore.distributions.evidence import Data
from pycore.language import say
from pycore.numerics.densities import log_binomial_mass, log_poisson_mass
from pycore.numerics.special import MOST_EXACT_FACTORS, log_choose, log_complement_power, log_power

if TYPE_CHECKING:
    from pycore.charts.chart import Chart
    from pycore.distributions.distribution import Distribution

MOST_EXACT_TRIALS = 10_000
PLAIN_FORMULA_UP_TO = 5000  # With larger counts, the textbook formula's terms cancel and take its digits with them.


class Likelihood:
    """A function of the parameter, with the data held fixed. It is no distribution: it need not total 1."""

    support = (-math.inf, math.inf)  # The values that the parameter can take.
    axis = "value"  # Names the horizontal axis, through the message "distribution.axis_...".
    example = "binomial_likelihood(k=6, n=9)"  # What an error suggests.
    degree: int | None = None  # Where it is a polynomial with whole coefficients, and so keeps fractions exact.

    def _log(self, x: Floats) -> Floats:
        """The log-likelihood at values inside the support."""
        raise NotImplementedError

    def peak(self) -> tuple[float, float]:
        """The best value of the parameter, and roughly its standard error. They frame the charts."""
        raise NotImplementedError

    def data(self) -> Data:
        """What identifies the data, however they were split among updates."""
        raise NotImplementedError

    def log(self, x: ArrayLike) -> Any:
        """The logarithm of the likelihood, which holds where the likelihood itself would round to zero.

        >>> round(binomial_likelihood(k=0, n=2000).log(0.5), 1)
        -1386.3
        """
        values = checks.numbers(x, "x")
        if values.size:
            self.check_range(float(values.min()), float(values.max()))
        logs = self.log_within_range(values)
        return logs if values.ndim else float(logs)

    @np.errstate(divide="ignore", over="ignore")
    def log_within_range(self, x: Floats) -> Floats:
        return self._log(x)

    def check_range(self, low: float, high: float) -> None:
        """Refuse values that the parameter cannot take, such as a proportion of 50."""
        if low < self.support[0] or high > self.support[1]:
            outside = low if low < self.support[0] else high
            raise ValueError(say(f"likelihoods.outside_{self.axis}", value=checks.quote(outside)))

    def __call__(self, x: ArrayLike | Fraction) -> Any:
        values = np.exp(self.log(x))  # type: ignore[arg-type]
        return values if values.ndim else float(values)

    def plot(self, over: Distribution | ArrayLike | None = None, *, label: str = "", title: str = "") -> Chart:
        """The likelihood at the points of a grid, at a list of values, or by default around its peak.

        >>> chart = binomial_likelihood(k=6, n=9).plot(over=[0, 0.25, 0.5, 0.75, 1])
        """
        return view("distributions.plot_likelihood", self, over, label, title)


class BinomialLikelihood(Likelihood):
    """`k` successes in `n` trials. With `any_order`, it counts every order in which they could have come."""

    support = (0.0, 1.0)
    axis = "proportion"

    def __init__(self, k: int, n: int, any_order: bool = True) -> None:
        self.k, self.n, self.any_order = k, n, any_order
        self.degree = n if n <= MOST_EXACT_TRIALS else None

    def data(self) -> Data:
        k, n = self.k, self.n
        if not self.any_order:
            log_orders = 0.0
        elif n <= PLAIN_FORMULA_UP_TO or min(k, n - k) <= MOST_EXACT_FACTORS:
            log_orders = log_choose(n, k)
        else:
            log_orders = log_binomial_mass(k, n, k / n) - k * math.log(k / n) - (n - k) * math.log1p(-k / n)
        return Data({"k": k, "n": n}, log_orders)

    def _log(self, x: Floats) -> Floats:
        if not self.any_order:
            return np.asarray(log_power(x, float(self.k)) + log_complement_power(x, float(self.n - self.k)))
        if self.n > PLAIN_FORMULA_UP_TO:
            return np.asarray(log_binomial_mass(float(self.k), float(self.n), x))
        return np.asarray(Binomial.log_density(self.k, self.n, x))

    def __call__(self, x: ArrayLike | Fraction) -> Any:
        if not isinstance(x, Fraction) or self.degree is None:
            return super().__call__(x)
        self.check_range(float(x), float(x))
        orders = math.comb(self.n, self.k) if self.any_order else 1
        return orders * x**self.k * (1 - x) ** (self.n - self.k)

    def peak(self) -> tuple[float, float]:
        smoothed = (self.k + 1) / (self.n + 2)
        return self.k / self.n if self.n else 0.5, math.sqrt(smoothed * (1 - smoothed) / (self.n + 1))

    def __repr__(self) -> str:
        if self.any_order:
            return f"binomial_likelihood(k={self.k}, n={self.n})"
        return f"bernoulli_likelihood([1] * {self.k} + [0] * {self.n - self.k})"


class PoissonLikelihood(Likelihood):
    """`total` events in `exposure` units of time: the probability of that total, times that of its split in periods."""

    support = (0.0, math.inf)
    axis = "rate"
    example = "poisson_likelihood([6, 2, 1])"
    _log_arrangements = 0.0  # The term that depends only on how the total was split among the periods.

    def __init__(self, events: Floats, periods: Floats) -> None:
        self.total, self.exposure = checks.count(sum(events.tolist()), "sum(counts)"), sum(periods.tolist())
        checks.number(self.exposure, "sum(exposure)")
        if self.total and len(periods) > 1:
            each = log_poisson_mass(events, self.total * (periods / self.exposure))
            self._log_arrangements = float(each.sum()) - log_poisson_mass(float(self.total), float(self.total))

    def data(self) -> Data:
        return Data({"events": self.total, "exposure": self.exposure}, self._log_arrangements)

    def _log(self, x: Floats) -> Floats:
        from pycore.distributions.poisson import Poisson  # Not at the top: the import should be quick.

        total = float(self.total)
        log_mass = log_poisson_mass if total > PLAIN_FORMULA_UP_TO else Poisson.log_density
        return np.asarray(self._log_arrangements + log_mass(total, np.minimum(self.exposure * x, 1e300)))

    def __repr__(self) -> str:
        return f"<poisson_likelihood: total {self.total}, exposure {self.exposure:g}>"

    def peak(self) -> tuple[float, float]:
        exposure = self.exposure or 1.0
        return self.total / exposure, math.sqrt(self.total + 2) / exposure


class NormalLikelihood(Likelihood):
    """`n` measurements that average `mean`, each with the standard deviation `sigma`."""

    axis = "mean"
    example = "normal_likelihood([5.7, 5.8], sigma=0.5)"

    def __init__(self, values: Floats, sigma: float) -> None:
        self.n, self.sigma = len(values), sigma
        with np.errstate(over="ignore", invalid="ignore"):
            self.mean = float(values.mean()) if self.n else 0.0
            self._squares = float(values @ values)
            scatter = float(np.sum(((values - self.mean) / sigma) ** 2))
        if not math.isfinite(scatter):
            raise ValueError(say("likelihoods.too_scattered", sigma=checks.quote(sigma)))
        self._log_at_peak = -self.n * math.log(sigma * math.sqrt(2 * math.pi)) - scatter / 2

    def data(self) -> Data:
        return Data({"len(data)": self.n, "sum(data)": self.n * self.mean, "sum(data**2)": self._squares})

    def _log(self, x: Floats) -> Floats:
        return self._log_at_peak - 0.5 * ((x - self.mean) * math.sqrt(self.n) / self.sigma) ** 2

    def __repr__(self) -> str:
        return f"<normal_likelihood: n {self.n}, mean {self.mean:g}, sigma {self.sigma:g}>"

    def peak(self) -> tuple[float, float]:
        return self.mean, self.sigma / math.sqrt(self.n or 1)


def binomial_likelihood(k: int, n: int) -> BinomialLikelihood:
    """The likelihood of a proportion, after `k` successes in `n` trials, in any order.

    >>> round(binomial_likelihood(k=6, n=9)(0.7), 4)
    0.2668
    """
    return BinomialLikelihood(*checks.successes_in_trials(k, n))


def bernoulli_likelihood(outcomes: Iterable[Hashable] | int, success: Hashable = None) -> BinomialLikelihood:
    """The likelihood of a proportion, after these outcomes in this order: 0s and 1s, or labels and the `success`.

    In a string each letter is an outcome, and spaces, commas and semicolons are skipped. Letter case is ignored.

    >>> round(bernoulli_likelihood("WLW", success="W")(0.5), 3)
    0.125
    >>> bernoulli_likelihood([1, 0, 1]).k
    2
    """
    seen = _split_outcomes(outcomes, success)
    kinds = list(dict.fromkeys(seen))
    if any(checks.is_absent(kind) or _fold(kind) == "" for kind in kinds):
        raise ValueError(say("likelihoods.missing_outcome", kinds=checks.quote(kinds)))
    if success is None:
        if not set(kinds) <= {0, 1, "0", "1"}:
            label = next(kind for kind in kinds if kind not in (0, 1, "0", "1"))
            key = "likelihoods.name_success" if isinstance(label, str) else "likelihoods.not_binary"
            raise ValueError(say(key, value=checks.quote(label)))
        return BinomialLikelihood(seen.count(1) + seen.count("1"), len(seen), any_order=False)
    wanted = _fold(str(success) if isinstance(outcomes, str) else success)
    folded = list(map({kind: _fold(kind) for kind in kinds}.get, seen))
    text_beside_number = len({isinstance(outcome, str) for outcome in (wanted, *kinds)}) > 1 and wanted not in folded
    if text_beside_number or len(set(folded) - {wanted}) > 1:
        raise ValueError(say("likelihoods.two_outcomes", success=checks.quote(success), kinds=checks.quote(kinds)))
    if folded and wanted not in folded and _may_be_the_success(folded[0], wanted, outcomes):
        values = {"success": checks.quote(success), "value": checks.quote(seen[0]), "n": len(seen)}
        raise ValueError(say("likelihoods.no_success", **values))
    return BinomialLikelihood(folded.count(wanted), len(seen), any_order=False)


def _split_outcomes(outcomes: Any, success: Hashable) -> list[Any]:
    if not isinstance(outcomes, Iterable):
        for number in (outcomes, success or 0):  # As in bernoulli_likelihood(6, 9), meant as k and n.
            if isinstance(number, Real) and number not in (0, 1):
                raise ValueError(say("likelihoods.not_binary", value=checks.quote(number)))
        return [outcomes]
    if not isinstance(outcomes, str):
        is_flat = not isinstance(outcomes, Mapping | Set) and getattr(outcomes, "ndim", 1) == 1
        listed = checks.listed(checks.unmasked(outcomes), "outcomes")
        if not is_flat or not all(issubclass(kind, Hashable) for kind in set(map(type, listed))):
            raise TypeError(say("likelihoods.not_outcomes", value=checks.quote(outcomes)))
        return listed
    words = outcomes.replace(",", " ").replace(";", " ").split()
    return words if isinstance(success, str) and len(success) > 1 else list("".join(words))


def _fold(outcome: Hashable) -> Hashable:
    from unicodedata import normalize  # Not at the top: the import should be quick.

    return normalize("NFD", outcome.strip().casefold()) if isinstance(outcome, str) else outcome


def _may_be_the_success(only: Any, success: Any, outcomes: object) -> bool:
    """Whether the only outcome seen could be the success spelt otherwise, or a run of letters that stand for it."""
    if not isinstance(only, str):
        return False
    from difflib import SequenceMatcher  # Not at the top: it is seldom needed, and the import should be quick.

    if (
        isinstance(outcomes, str)
        and len(success) > 1
        and len(outcomes.replace(",", " ").replace(";", " ").split()) == 1
    ):
        return True
    short, long = sorted(("".join(filter(str.isalnum, word)) or word for word in (only, success)), key=len)
    is_its_opposite = short != long and long.endswith(short)  # As "incorreto" is of "correto".
    return long.startswith(short) or (SequenceMatcher(None, short, long).ratio() >= 0.75 and not is_its_opposite)


def poisson_likelihood(counts: ArrayLike, exposure: ArrayLike = 1) -> PoissonLikelihood:
    """The likelihood of a rate, after these counts of events.

    `exposure` is the length of the period behind each count: one number for all of them, or one per count.

    >>> calls = poisson_likelihood([6, 2], exposure=[3, 0.5])
    >>> calls.total, calls.exposure
    (8, 3.5)
    """
    if hasattr(counts, "compressed") and np.shape(exposure) == np.shape(counts) != ():
        exposure = np.ma.compress(~np.ma.getmaskarray(np.ma.asarray(counts)), exposure)
    events, periods = checks.counts(checks.unmasked(counts), "counts"), checks.sequence(exposure, "exposure")
    if np.ndim(exposure) == 0 and len(periods) == 1:
        periods = np.full(len(events), periods[0])
    if len(periods) != len(events):
        raise ValueError(say("likelihoods.exposure_length", counts=len(events), periods=len(periods)))
    checks.positive(periods.min(initial=1), "exposure")
    return PoissonLikelihood(events, periods)


def normal_likelihood(data: ArrayLike, sigma: float) -> NormalLikelihood:
    """The likelihood of a mean, after these measurements, each with the known standard deviation `sigma`.

    >>> volumes = normal_likelihood([5.5, 6.0], sigma=0.5)
    >>> volumes.mean, volumes.n
    (5.75, 2)
    """
    return NormalLikelihood(checks.sequence(checks.unmasked(data), "data"), float(checks.positive(sigma, "sigma")))
