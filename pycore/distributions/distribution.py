"""The questions that every distribution over numbers answers."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.base.display import Displayable, Output, view
from pycore.distributions import regions
from pycore.distributions.regions import Interval
from pycore.language import say

if TYPE_CHECKING:
    from pycore.charts.chart import Chart
    from pycore.distributions.evidence import Record
    from pycore.tables.table import Table

Question = TypeVar("Question", bound=Callable[..., Any])


def each_member(question: Question) -> Question:
    """With arrays for parameters, put the question to each distribution, and gather the answers in arrays."""

    @functools.wraps(question)
    def ask(self: Distribution, *arguments: Any, **options: Any) -> Any:
        if not self.batch_shape:
            return question(self, *arguments, **options)
        answers = [getattr(member, question.__name__)(*arguments, **options) for member in self.members()]
        gathered = np.moveaxis(np.array(answers), 0, -1).reshape(*np.shape(answers[0]), *self.batch_shape)
        return tuple(gathered) if isinstance(answers[0], tuple) else gathered

    return cast(Question, ask)


def operator(function: np.ufunc, reflected: bool = False) -> Any:
    """`a + b` as `np.add(a, b)`, which numpy hands to the `__array_ufunc__` of a or of b."""
    if reflected:
        return lambda self, other: function(other, self)
    return lambda self, *other: function(self, *other)


class Per:
    """What `per` returns: a distribution, and the columns of labels that a model repeats it over."""

    def __init__(self, distribution: Distribution, labels: tuple[Any, ...]) -> None:
        self.distribution, self.labels = distribution, labels

    def __repr__(self) -> str:
        return f"{self.distribution!r}.per({', '.join(map(checks.quote, self.labels))})"


class Distribution(Displayable):
    """A distribution over numbers, or an array of them.

    A subclass gives `support`, `mean`, `var`, `mode`, `_cdf`, `_sf`, `_quantile`, `_draw`, `__array_ufunc__`, and
    either `masses` or `_hdi` and `_hdr`. Methods with an underscore get checked arguments; arrays are flat, of floats,
    and may hold infinities and values outside the support.
    """

    axis = "value"  # Names the horizontal axis, through the message "distribution.axis_...".
    about: Any = None  # The class of likelihood whose parameter this is a distribution of, where that is known.
    record: Record | None = None  # Of the updates that led here.
    batch_shape: tuple[int, ...] = ()  # Of the array of distributions, if the parameters are arrays.
    is_discrete = False
    spacing: float | None = None  # Of a grid, whose probabilities stand for a density.
    goes_draw_by_draw = False  # In arithmetic.
    sources: Any = None  # The distributions that arithmetic made this one from.
    _takes_functions_ = True

    @property
    def support(self) -> Interval:
        """The lowest and the highest value. Either may be infinite."""
        raise NotImplementedError

    def mean(self) -> Any:
        """The expected value."""
        raise NotImplementedError

    def var(self) -> Any:
        """The variance."""
        raise NotImplementedError

    def mode(self) -> Any:
        """The most probable value. It may raise ValueError where there is none, which `summary` then notes."""
        raise NotImplementedError

    def sd(self) -> Any:
        """The standard deviation.

        >>> Pmf.uniform([0, 10]).sd()
        5.0
        """
        variance = self.var()
        return np.sqrt(variance) if isinstance(variance, np.ndarray) else math.sqrt(variance)

    @each_member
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
        return self._ask("_cdf", x)

    def sf(self, x: ArrayLike) -> Any:
        """P(X > x). It leaves x itself out, which `at_least` does not.

        >>> Pmf.uniform([1, 2, 3, 4]).sf(3)
        0.25
        """
        return self._ask("_sf", x)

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
        return self._ask("_at_least", x)

    def below(self, x: ArrayLike) -> Any:
        """P(X < x). It leaves x itself out, which `at_most` does not.

        >>> Pmf.uniform([1, 2, 3, 4]).below(3)
        0.5
        """
        return self._ask("_below", x)

    @each_member
    def between(self, low: float, high: float) -> Any:
        """P(low <= X <= high).

        >>> Pmf.uniform([1, 2, 3, 4]).between(2, 4)
        0.75
        """
        checks.ordered(
            checks.number(low, "low", infinite=True), checks.number(high, "high", infinite=True), strictly=False
        )
        below = self.below(low)
        # Subtract within the nearer tail: two numbers close to 1 would cancel.
        inside = self.cdf(high) - below if below < 0.5 else self.at_least(low) - self.sf(high)
        return max(inside, 0.0)

    @each_member
    def quantile(self, q: ArrayLike) -> Any:
        """The lowest value with at least `q` of the probability at or below it.

        >>> Pmf.uniform([1, 2, 3, 4]).quantile(0.6)
        3
        """
        levels = checks.probabilities(q, "q")
        if not levels.ndim:
            return self._quantile(float(levels))
        return np.array([self._quantile(level) for level in levels.ravel().tolist()]).reshape(levels.shape)

    @each_member
    def interval(self, mass: float = 0.9) -> Interval:
        """The credible interval (low, high) that leaves the same probability in each tail.

        >>> Binomial(9, 0.7).interval(0.9)
        (4, 8)
        """
        tail = (1 - checks.interval_mass(mass)) / 2
        return self._quantile(tail), self._quantile(1 - tail)

    @each_member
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
        self.require_single()
        return self._hdr(checks.interval_mass(mass))

    def sample(self, size: int, seed: int | np.random.Generator | None = None) -> NDArray[Any]:
        """An array of `size` random draws. The same `seed` gives the same draws.

        >>> len(Beta(7, 4).sample(1000, seed=1))
        1000
        """
        size = checks.count(size, "size", most=max(checks.MOST_VALUES // math.prod(self.batch_shape), 1))
        return self._draw(checks.generator(seed), (size, *self.batch_shape))

    def per(self, *labels: Any) -> Per:
        """In a Model: one value from this distribution for each distinct label, or each combination of labels.

        >>> Normal(0, 10).per(["north", "south"])
        Normal(0, 10).per(['north', 'south'])
        """
        return Per(self, labels)

    def summary(self, mass: float = 0.9) -> Table:
        """A table of the mean, median, mode, standard deviation and equal-tailed interval.

        >>> Beta(7, 4).summary()
        Quantity  Value
        Mean      0.6364
        ...
        """
        return view("summaries.summary", self, mass)

    def plot(self, *, label: str = "", title: str = "", interval: float | None = None, color: str = "") -> Chart:
        """A chart of this distribution. `interval=0.9` shades the equal-tailed 90% interval.

        `color` is prior, likelihood, posterior, blue, orange, green, red, purple, ink or muted.

        >>> chart = Beta(7, 4).plot(label="water", interval=0.9)
        """
        return view("distributions.plot_distribution", self, label, title, interval, color)

    def plot_update(self, *, title: str = "", interval: float | None = None) -> Chart:
        """The prior, the likelihood and the posterior of the latest update, in one chart.

        >>> chart = Beta(2, 2).update(binomial_likelihood(k=6, n=9)).plot_update(interval=0.9)
        """
        if self.record is None:
            raise ValueError(say("distribution.not_updated"))
        return view("distributions.plot_update", self, title, interval)

    def _outputs_(self) -> list[Output]:
        return view("distributions.outputs", self)

    __add__, __radd__ = operator(np.add), operator(np.add, reflected=True)
    __sub__, __rsub__ = operator(np.subtract), operator(np.subtract, reflected=True)
    __mul__, __rmul__ = operator(np.multiply), operator(np.multiply, reflected=True)
    __truediv__, __rtruediv__ = operator(np.true_divide), operator(np.true_divide, reflected=True)
    __floordiv__, __mod__ = operator(np.floor_divide), operator(np.remainder)
    __pow__, __rpow__ = operator(np.power), operator(np.power, reflected=True)
    __neg__, __abs__ = operator(np.negative), operator(np.absolute)

    def __lt__(self, other: Any) -> Any:
        if getattr(other, "goes_draw_by_draw", False):
            return NotImplemented
        raise TypeError(say("distribution.compared"))

    __le__ = __gt__ = __ge__ = __lt__

    # What the rest of pycore asks of a distribution.

    def masses(self) -> tuple[NDArray[Any], Floats]:
        """Values in rising order and their probabilities. Negligible tails may be left out."""
        raise NotImplementedError

    def notes(self) -> list[str]:
        """What the reader of a summary should be warned of."""
        return []

    def members(self) -> list[Any]:
        """Each distribution of an array of them."""
        raise NotImplementedError

    def member_names(self) -> list[str]:
        return [", ".join(map(str, place)) for place in np.ndindex(self.batch_shape)]

    def require_single(self) -> None:
        if self.batch_shape:
            raise ValueError(say("distribution.not_single", name=repr(self), count=math.prod(self.batch_shape)))

    # What a subclass gives, and how questions reach it.

    def _cdf(self, x: Floats) -> Floats:
        raise NotImplementedError

    def _sf(self, x: Floats) -> Floats:
        raise NotImplementedError

    def _below(self, x: Floats) -> Floats:
        return self._cdf(x)

    def _at_least(self, x: Floats) -> Floats:
        return self._sf(x)

    def _quantile(self, q: float) -> float:
        """The lowest value whose cdf reaches q, for one q from 0 to 1, both included."""
        raise NotImplementedError

    def _draw(self, generator: np.random.Generator, shape: tuple[int, ...]) -> NDArray[Any]:
        raise NotImplementedError

    def _hdi(self, mass: float) -> Interval:
        return regions.shortest_interval(*self.masses(), mass)

    def _hdr(self, mass: float) -> list[Interval]:
        return regions.heaviest_region(*self.masses(), mass)

    def _broadcast(self, function: Callable[[Floats], NDArray[Any]], x: ArrayLike, name: str) -> Any:
        """Apply a function that takes arrays for parameters too. A number gives a plain number."""
        values = checks.numbers(x, name, infinite=True)
        if self.batch_shape:
            return function(np.broadcast_to(values, broadcast_shape(self.batch_shape, values.shape, name)))
        results = function(values.ravel())
        return results.reshape(values.shape) if values.ndim else results.item()

    def _ask(self, question: str, x: ArrayLike, name: str = "x") -> Any:
        """Call a method that only a single distribution has. In an array of them, each answers for its own x."""

        def one_by_one(values: Floats) -> NDArray[Any]:
            members = self.members()
            places = np.broadcast_to(np.arange(len(members)).reshape(self.batch_shape), values.shape)
            pairs = zip(places.flat, values.reshape(-1, 1), strict=True)
            return np.array([getattr(members[place], question)(value) for place, value in pairs]).reshape(values.shape)

        return self._broadcast(one_by_one if self.batch_shape else getattr(self, question), x, name)


def broadcast_shape(earlier: tuple[int, ...], shape: tuple[int, ...], name: str) -> tuple[int, ...]:
    if not (earlier and shape):
        return earlier or shape
    try:
        return np.broadcast_shapes(earlier, shape)
    except ValueError:
        sizes = {"given": " × ".join(map(str, shape)), "needed": " × ".join(map(str, earlier))}
        raise ValueError(say("distribution.shapes", name=name, **sizes)) from None
