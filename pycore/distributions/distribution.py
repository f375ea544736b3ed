"""What every distribution over numbers can do. A family subclasses `Continuous` or `Discrete`."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.base.display import Displayable, Output
from pycore.distributions import regions
from pycore.distributions.evidence import NOTHING
from pycore.distributions.regions import Interval
from pycore.language import format_number, say
from pycore.tables.table import Table

if TYPE_CHECKING:
    from pycore.charts.chart import Chart


class Distribution(Displayable, ABC):
    """A distribution over numbers.

    A subclass gives `support`, `mean`, `var`, `mode`, `_cdf`, `_sf`, `_quantile`, `_draw` and a repr, and what
    `Continuous` or `Discrete` adds. Methods with an underscore get checked arguments; arrays are flat, of floats,
    and may hold infinities and values outside the support. Its `update` ends with
    `return posterior._after(self, likelihood)`, which is all that `plot_update` needs.
    """

    parameter = "value"  # Names the horizontal axis: value, proportion, rate, mean, successes or count.
    _last_update: tuple[Any, Any] | None = None  # The prior and the likelihood.
    _seen = NOTHING

    @property
    @abstractmethod
    def support(self) -> Interval:
        """The lowest and the highest value. Either may be infinite."""

    @abstractmethod
    def mean(self) -> float:
        """The expected value."""

    @abstractmethod
    def var(self) -> float:
        """The variance."""

    @abstractmethod
    def mode(self) -> Any:
        """The most probable value. It may raise ValueError where there is none, which `summary` then notes."""

    @abstractmethod
    def _cdf(self, x: Floats) -> Floats: ...

    @abstractmethod
    def _sf(self, x: Floats) -> Floats: ...

    @abstractmethod
    def _quantile(self, q: float) -> float:
        """The lowest value whose cdf reaches q, for one q from 0 to 1, both included."""

    @abstractmethod
    def _draw(self, generator: np.random.Generator, size: int) -> NDArray[Any]: ...

    @abstractmethod
    def _hdi(self, mass: float) -> Interval: ...

    def _hdr(self, mass: float) -> list[Interval]:
        """One interval serves wherever there is one peak."""
        return [self._hdi(mass)]

    def _below(self, x: Floats) -> Floats:
        return self._cdf(x)

    def _at_least(self, x: Floats) -> Floats:
        return self._sf(x)

    def _notes(self) -> list[str]:
        """What the reader of a summary should be warned of."""
        return []

    def _after(self, prior: Distribution, likelihood: object) -> Self:
        """Remember the latest update alone, so that a long run of them takes no more memory than one."""
        forgetful = object.__new__(type(prior))
        forgetful.__dict__ = {**prior.__dict__, "_last_update": None}
        self._last_update = forgetful, likelihood
        return self

    def sd(self) -> float:
        """The standard deviation.

        >>> Pmf.uniform([0, 10]).sd()
        5.0
        """
        return math.sqrt(self.var())

    def median(self) -> float:
        """The value with half of the probability on each side.

        >>> Pmf.uniform([1, 2, 9]).median()
        2
        """
        return self._quantile(0.5)

    def cdf(self, x: ArrayLike) -> Any:
        """P(X <= x), for a number or for each number of a list.

        >>> Pmf.uniform([1, 2, 3, 4]).cdf([1, 3]).tolist()
        [0.25, 0.75]
        """
        return elementwise(self._cdf, x)

    def sf(self, x: ArrayLike) -> Any:
        """P(X > x). It leaves x itself out, which `at_least` does not.

        >>> Pmf.uniform([1, 2, 3, 4]).sf(3)
        0.25
        """
        return elementwise(self._sf, x)

    def at_most(self, x: ArrayLike) -> Any:
        """P(X <= x).

        >>> Pmf.uniform([1, 2, 3, 4]).at_most(3)
        0.75
        """
        return self.cdf(x)

    def at_least(self, x: ArrayLike) -> Any:
        """P(X >= x).

        >>> Pmf.uniform([1, 2, 3, 4]).at_least(3)
        0.5
        """
        return elementwise(self._at_least, x)

    def between(self, low: float, high: float) -> Any:
        """P(low <= X <= high).

        >>> Pmf.uniform([1, 2, 3, 4]).between(2, 4)
        0.75
        """
        checks.ordered(
            checks.number(low, "low", infinite=True), checks.number(high, "high", infinite=True), strictly=False
        )
        below = elementwise(self._below, low)
        # Subtract within the nearer tail: two numbers close to 1 would cancel.
        inside = self.cdf(high) - below if below < 0.5 else self.at_least(low) - self.sf(high)
        return max(inside, 0.0)

    def quantile(self, q: ArrayLike) -> Any:
        """The lowest value with at least `q` of the probability at or below it.

        >>> Pmf.uniform([1, 2, 3, 4]).quantile(0.6)
        3
        """
        levels = checks.probabilities(q, "q")
        if not levels.ndim:
            return self._quantile(float(levels))
        return np.array([self._quantile(level) for level in levels.ravel().tolist()]).reshape(levels.shape)

    def interval(self, mass: float = 0.9) -> Interval:
        """The credible interval (low, high) that leaves the same probability in each tail.

        >>> Binomial(9, 0.7).interval(0.9)
        (4, 8)
        """
        tail = (1 - checks.interval_mass(mass)) / 2
        return self._quantile(tail), self._quantile(1 - tail)

    def hdi(self, mass: float = 0.9) -> Interval:
        """The highest-density interval: the shortest (low, high) that holds `mass`.

        >>> Pmf([1, 2, 3, 4], [6, 3, 1, 1]).hdi(0.8)
        (1, 2)
        """
        return self._hdi(checks.interval_mass(mass))

    def hdr(self, mass: float = 0.9) -> list[Interval]:
        """The highest-density region, as a list of intervals: with two peaks, it may take two.

        >>> Pmf([1, 2, 3, 4], [5, 1, 1, 5]).hdr(0.8)
        [(1, 1), (4, 4)]
        """
        return self._hdr(checks.interval_mass(mass))

    def sample(self, size: int, seed: int | np.random.Generator | None = None) -> NDArray[Any]:
        """An array of `size` random draws. The same `seed` gives the same draws.

        >>> len(Beta(7, 4).sample(1000, seed=1))
        1000
        """
        return self._draw(checks.generator(seed), checks.count(size, "size", most=checks.MOST_VALUES))

    def summary(self, mass: float = 0.9) -> Table:
        """A table of the mean, median, mode, standard deviation and equal-tailed interval.

        >>> Beta(7, 4).summary()
        Quantity  Value
        Mean      0.6364
        ...
        """
        low, high = self.interval(mass)
        notes = self._notes()
        try:
            mode = self.mode()
        except ValueError as reason:
            mode, notes = None, [*notes, str(reason)]
        rows = {"mean": self.mean(), "median": self.median(), "mode": mode, "sd": self.sd(), "low": low, "high": high}
        names = [say(f"distribution.{row}", percent=format_number(100.0 * mass)) for row in rows]
        columns = {say("distribution.quantity"): names, say("distribution.axis_value"): list(rows.values())}
        return Table(columns, notes=notes, digits=regions.digits_to_tell_apart(low, high))

    def plot(self, *, label: str = "", title: str = "", interval: float | None = None, color: str = "") -> Chart:
        """A chart of this distribution. `interval=0.9` shades the equal-tailed 90% interval.

        `color` is prior, likelihood, posterior, blue, orange, green, red, purple, ink or muted.

        >>> chart = Beta(7, 4).plot(label="water", interval=0.9)
        """
        from pycore.views.distributions import plot_distribution

        return plot_distribution(self, label, title, interval, color or None)

    def plot_update(self, *, title: str = "", interval: float | None = None) -> Chart:
        """The prior, the likelihood and the posterior of the latest update, in one chart.

        >>> chart = Beta(2, 2).update(binomial_likelihood(k=6, n=9)).plot_update(interval=0.9)
        """
        from pycore.views.distributions import plot_update

        if self._last_update is None:
            raise ValueError(say("distribution.not_updated"))
        return plot_update(*self._last_update, self, title, interval)

    def _outputs_(self) -> list[Output]:
        return [{"kind": "text", "text": "\n".join([repr(self), *self._notes()])}, *self.plot()._outputs_()]


class Continuous(Distribution):
    """A distribution with a density. A subclass also gives `_log_pdf` and `_hdi`, and `_hdr` if it has two peaks."""

    @abstractmethod
    def _log_pdf(self, x: Floats) -> Floats:
        """Minus infinity outside the support, and plus infinity where the density has no bound."""

    def pdf(self, x: ArrayLike) -> Any:
        """The density at x. It is no probability, and can pass 1: probabilities are areas under it.

        >>> round(Beta(2, 2).pdf(0.5), 4)
        1.5
        """
        with np.errstate(over="ignore"):
            return elementwise(lambda values: np.exp(self._log_pdf(values)), x)


class Discrete(Distribution):
    """A distribution over separate values. A subclass also gives `_pmf` and `_masses`."""

    @property
    def _step(self) -> float | None:
        """The spacing of a grid, which turns its probabilities into a density."""
        return None

    @abstractmethod
    def _pmf(self, x: Floats) -> Floats:
        """Zero where x is not one of the values."""

    @abstractmethod
    def _masses(self) -> tuple[NDArray[Any], Floats]:
        """The values in rising order, and their probabilities. Negligible tails may be left out."""

    def pmf(self, k: ArrayLike) -> Any:
        """P(X = k), for a number or for each number of a list.

        >>> round(Binomial(9, 0.7).pmf(6), 4)
        0.2668
        """
        return elementwise(self._pmf, k, "k")

    def _hdi(self, mass: float) -> Interval:
        return regions.shortest_interval(*self._masses(), mass)

    def _hdr(self, mass: float) -> list[Interval]:
        return regions.heaviest_region(*self._masses(), mass)


def elementwise(function: Callable[[Floats], NDArray[Any]], x: ArrayLike, name: str = "x") -> Any:
    """Apply a function of flat arrays: a number gives a plain number, and a list an array of its shape."""
    values = checks.numbers(x, name, infinite=True)
    results = function(values.ravel())
    return results.reshape(values.shape) if values.ndim else results.item()
