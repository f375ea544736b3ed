"""A distribution known by its draws, from a simulation or from a model's posterior."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pycore.base import checks
from pycore.base.checks import Floats, quote
from pycore.distributions import regions
from pycore.distributions.distribution import Distribution, broadcast_shape, each_member, operator
from pycore.distributions.regions import ROUNDING, Interval
from pycore.language import format_number, say
from pycore.numerics.densities import log

LOGICAL = (np.bitwise_and, np.bitwise_or, np.bitwise_xor, np.invert)
ELEMENTWISE = (np.where, np.clip, np.round, np.around)
ABOUT_THE_ARRAY = (np.shape, np.ndim, np.size)


class Draws(Distribution):
    """The results of a simulation, as a distribution. Arithmetic, comparisons and numpy's functions go draw by draw.

    `values` has one number for each draw, or a row of them. With rows, `d[0]` picks one quantity, or `d["name"]` if
    `labels` names them. `chains` says how many runs of equal length follow one another in `values`.

    >>> heights = Draws([158, 162, 171, 175, 184])
    >>> heights.mean(), (heights / 100).at_least(1.7), (heights > 160).mean()
    (170.0, 0.6, 0.8)
    """

    def __init__(self, values: ArrayLike, chains: int = 1, labels: Sequence[Any] | None = None, name: str = "") -> None:
        given = checks.array(checks.unmasked(values), "values")
        floats = checks.numbers(given, "values")
        if not floats.ndim or not floats.size:
            raise ValueError(say("draws.none", value=quote(values)))
        self._values = given.copy() if given.dtype == bool else np.array(given if given.dtype.kind in "iu" else floats)
        self._values.flags.writeable = False
        self.batch_shape, self.name = floats.shape[1:], str(name)
        self._chain_count = checks.count(chains, "chains", least=1)
        if len(floats) % self._chain_count:
            raise ValueError(say("draws.unequal_chains", draws=len(floats), chains=chains))
        self.labels = _checked_labels(labels, self.batch_shape)

    @property
    def values(self) -> NDArray[Any]:
        """The draws, as an array with one item or row for each."""
        return self._values

    @property
    def chains(self) -> NDArray[Any]:
        """The same array with a first axis for the chains, as ArviZ takes it."""
        return self._values.reshape(self._chain_count, -1, *self.batch_shape)

    def mean(self) -> Any:
        """The average of the draws."""
        return _plain(self._values.mean(axis=0, dtype=float))

    def var(self) -> Any:
        """The average squared distance of the draws from their mean."""
        return _plain(self._values.var(axis=0, dtype=float))

    @each_member
    def mode(self) -> Any:
        """The commonest value of whole numbers. For other draws, the peak of a smooth curve through them."""
        values, weights = self.masses() if self.is_discrete else self._curve
        return values.item(weights.argmax())

    @property
    def support(self) -> Interval:
        """The lowest and the highest draw."""
        return _plain(self._rising[0]), _plain(self._rising[-1])

    def pdf(self, x: ArrayLike) -> Any:
        """The density at x, read off a smooth curve through the draws."""
        return self._ask("_pdf", x)

    def log_pdf(self, x: ArrayLike) -> Any:
        """The logarithm of `pdf`."""
        return log(self.pdf(x))

    def pmf(self, k: ArrayLike) -> Any:
        """The share of the draws that equal k."""
        return self._ask("_pmf", k, "k")

    def log_pmf(self, k: ArrayLike) -> Any:
        """The logarithm of `pmf`."""
        return log(self.pmf(k))

    @cached_property
    def is_discrete(self) -> bool:  # type: ignore[override]
        """Whether the draws are whole numbers, or repeat a few values."""
        if self._values.dtype.kind != "f" or bool((self._values % 1 == 0).all()):
            return True
        return bool(np.count_nonzero(np.diff(np.sort(self._values, axis=None))) < min(30, len(self._values) / 10))

    @cached_property
    def _rising(self) -> NDArray[Any]:
        return np.sort(_countable(self._values), axis=0)

    @cached_property
    def _curve(self) -> tuple[Floats, Floats]:
        from pycore.numerics.smoothing import smoothed_density  # Not at the top: the import should be quick.

        if self._rising[0] == self._rising[-1]:
            raise ValueError(say("draws.no_density", value=quote(self._rising[0])))
        return smoothed_density(self._rising.astype(float))

    def masses(self) -> tuple[NDArray[Any], Floats]:
        self.require_single()
        values, counts = np.unique(self._rising, return_counts=True)
        return values, counts / len(self._rising)

    def _pdf(self, x: Floats) -> Floats:
        return np.where((self._rising[0] <= x) & (x <= self._rising[-1]), np.interp(x, *self._curve), 0.0)

    def _count_below(self, x: Floats) -> Any:
        return self._rising.searchsorted(x * (1 - np.sign(x) * regions.LAST_DIGITS))

    def _count_up_to(self, x: Floats) -> Any:
        return self._rising.searchsorted(x * (1 + np.sign(x) * regions.LAST_DIGITS), side="right")

    def _pmf(self, x: Floats) -> Any:
        return (self._count_up_to(x) - self._count_below(x)) / len(self._rising)

    def _cdf(self, x: Floats) -> Any:
        return self._count_up_to(x) / len(self._rising)

    def _below(self, x: Floats) -> Any:
        return self._count_below(x) / len(self._rising)

    def _sf(self, x: Floats) -> Any:
        return (len(self._rising) - self._count_up_to(x)) / len(self._rising)

    def _at_least(self, x: Floats) -> Any:
        return (len(self._rising) - self._count_below(x)) / len(self._rising)

    def _quantile(self, q: float) -> Any:
        return self._rising.item(max(math.ceil(q * (1 - ROUNDING) * len(self._rising)) - 1, 0))

    def _hdr(self, mass: float) -> list[Interval]:
        if self.is_discrete:
            return super()._hdr(mass)
        runs = regions.heaviest_region(*self._curve, mass)
        return runs if len(runs) > 1 and mass < 1 else [self._hdi(mass)]

    def _draw(self, generator: np.random.Generator, shape: tuple[int, ...]) -> NDArray[Any]:
        return self._values[generator.integers(len(self._values), size=shape[0])]

    def members(self) -> list[Any]:
        return [Draws(column, self._chain_count) for column in self._values.reshape(len(self._values), -1).T]

    def member_names(self) -> list[str]:
        axes = [names or range(length) for names, length in zip(self.labels, self.batch_shape, strict=True)]
        places = np.ndindex(self.batch_shape)
        return [", ".join(str(names[at]) for names, at in zip(axes, place, strict=True)) for place in places]

    def __len__(self) -> int:
        """The number of quantities or, for one quantity, of draws."""
        return self.batch_shape[0] if self.batch_shape else len(self._values)

    def __iter__(self) -> Iterator[Any]:
        if not self.batch_shape:
            return iter(list(self._values.tolist()))
        return map(self.__getitem__, self.labels[0] or range(len(self)))

    def __getitem__(self, key: Any) -> Draws:
        is_one_label = bool(self.labels) and isinstance(key, tuple) and key in (self.labels[0] or ())
        keys = key if isinstance(key, tuple) and not is_one_label else (key,)
        if len(keys) > len(self.batch_shape):
            raise TypeError(say("draws.no_parts", key=quote(key)))
        values, labels = self._values, list(self.labels)
        for axis in reversed(range(len(keys))):
            names = labels[axis]
            places = _places(keys[axis], names, self.batch_shape[axis])
            values = values.take(places, axis=axis + 1)
            labels[axis : axis + 1] = [names and [names[at] for at in places]] if np.ndim(places) else []
        name = f"{self.name}[{', '.join(map(str, keys))}]" if self.name and not labels else self.name
        return Draws(values, self._chain_count, labels, name)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self._values, dtype=dtype, copy=copy)

    def __array_ufunc__(self, function: Any, method: str, *operands: Any, **options: Any) -> Any:
        if method != "__call__" or options:
            return NotImplemented
        if getattr(function, "signature", None):  # Such as the matrix product, which is not element by element.
            return self._draw_by_draw(function, operands, {})
        return self._elementwise(function, operands)

    def __array_function__(self, function: Any, _: Any, arguments: Any, options: dict[str, Any]) -> Any:
        """Of one quantity, np.mean and the like summarise the draws. Of several, they work on each draw."""
        if function in ELEMENTWISE and not options and len(arguments) > (function is np.where):
            if function in (np.round, np.around):
                return self._elementwise(lambda values: function(values, *arguments[1:]), [self])
            return self._elementwise(function, arguments)
        if self.batch_shape and function not in ABOUT_THE_ARRAY:
            if _has_axis(function, arguments, options):
                raise TypeError(say("draws.axis", function=function.__name__))
            return self._draw_by_draw(function, arguments, options)
        return function(*_picked(arguments, slice(None)), **_picked(options, slice(None)))

    def _elementwise(self, function: Callable[..., Any], operands: Sequence[Any]) -> Draws:
        draws = [self._paired(it) if isinstance(it, Distribution) else it for it in operands]
        shape: tuple[int, ...] = ()
        for each in draws:
            shape = broadcast_shape(shape, each.batch_shape if isinstance(each, Draws) else np.shape(each), "values")
        named = [each.labels for each in draws if isinstance(each, Draws) and each.batch_shape == shape]
        named = [labels for labels in named if any(labels)]
        if any(labels != named[0] for labels in named):
            raise ValueError(say("draws.other_labels", labels=quote(named)))
        arrays = [_with_axes(each, len(shape)) for each in draws]
        results = finite_results(function, arrays if function in (*LOGICAL, np.where) else map(_countable, arrays))
        return Draws(results, self._chain_count, named[0] if named else None)

    def _draw_by_draw(self, function: Callable[..., Any], arguments: Any, options: dict[str, Any]) -> Draws:
        arguments = [self._paired(it) if isinstance(it, Distribution) else it for it in arguments]
        results = [function(*_picked(arguments, at), **_picked(options, at)) for at in range(len(self._values))]
        return Draws(results, self._chain_count)

    def _paired(self, other: Distribution) -> Draws:
        """A draw of `other` for each of these. Any other kind of distribution is independent of them."""
        if not other.goes_draw_by_draw:
            from zlib import crc32  # Not at the top: the import should be quick.

            # The seed makes the result repeatable, and new at each step of a formula.
            return Draws(other.sample(len(self._values), seed=crc32(self._values.tobytes())))
        assert isinstance(other, Draws)
        if len(other.values) != len(self._values):
            raise ValueError(say("draws.unequal", first=len(self._values), second=len(other.values)))
        return other

    goes_draw_by_draw = True
    __lt__, __le__ = operator(np.less), operator(np.less_equal)
    __gt__, __ge__ = operator(np.greater), operator(np.greater_equal)
    __eq__, __ne__ = operator(np.equal), operator(np.not_equal)
    __and__, __or__, __invert__ = operator(np.bitwise_and), operator(np.bitwise_or), operator(np.invert)
    __matmul__, __rmatmul__ = operator(np.matmul), operator(np.matmul, reflected=True)
    __hash__ = object.__hash__

    def __bool__(self) -> bool:
        raise TypeError(say("draws.not_a_truth"))

    def __repr__(self) -> str:
        start = say("draws.named" if self.name else "draws.unnamed", count=len(self._values), name=self.name)
        if self.batch_shape:
            return say("draws.many", start=start, shape=" × ".join(map(str, self.batch_shape)))
        return say("draws.one", start=start, mean=format_number(self.mean()), sd=format_number(self.sd()))


def _has_axis(function: Any, arguments: Any, options: dict[str, Any]) -> bool:
    """An axis could count the draws' own, as in `values`, or only those within one draw."""
    code = getattr(getattr(function, "__wrapped__", None), "__code__", None)
    positional = dict(zip(code.co_varnames, arguments, strict=False)) if code else {}
    return (positional | options).get("axis") is not None


def finite_results(function: Callable[..., Any], arrays: Any) -> NDArray[Any]:
    """The function's results, unless it is undefined for some of the values, as a logarithm is below zero."""
    arrays = list(arrays)
    is_huge = (
        function is np.multiply and math.prod(float(np.abs(array).max()) for array in arrays) > checks.LARGEST_COUNT
    )
    if is_huge or function is np.power:  # Whole numbers would overflow, and take no negative power.
        arrays = [array.astype(float) if array.dtype.kind in "iu" else array for array in arrays]
    with np.errstate(all="ignore"):
        results = np.asarray(function(*arrays))
    if results.dtype.kind == "f" and not np.isfinite(results).all():
        place = int(np.isfinite(results).argmin())
        at = ", ".join(quote(np.broadcast_to(array, results.shape).item(place)) for array in arrays)
        raise ValueError(say("draws.undefined", call=f"{function.__name__}({at})"))
    return results


def _checked_labels(labels: Sequence[Any] | None, shape: tuple[int, ...]) -> list[list[Any] | None]:
    """A list of names, or None, for each axis after the draws. With one such axis, its names alone will do."""
    if labels is None:
        return [None] * len(shape)
    axes = list(labels)
    if len(shape) == 1 and not (len(axes) == 1 and (axes[0] is None or np.ndim(np.asarray(axes[0], dtype=object)))):
        axes = [axes]
    named = [None if names is None else checks.listed(names, "labels") for names in axes]
    if len(named) != len(shape) or any(
        names is not None and not len(names) == len(set(names)) == length
        for names, length in zip(named, shape, strict=True)
    ):
        raise ValueError(say("draws.wrong_labels", shape=shape, labels=quote(labels)))
    return named


def _places(key: Any, names: list[Any] | None, length: int) -> Any:
    """By label on an axis that has labels, and else by position."""
    if isinstance(key, slice):
        return np.arange(length)[key]
    if isinstance(key, list | np.ndarray):
        return np.array([_places(each, names, length) for each in key], dtype=np.intp)
    if names is not None and key in names:
        return names.index(key)
    has_numbered_labels = names is not None and not all(isinstance(name, str) for name in names)
    if has_numbered_labels or type(key) is bool or not isinstance(key, int | np.integer) or not -length <= key < length:
        raise ValueError(say("draws.no_label", key=quote(key), labels=quote(names or list(range(min(length, 7))))))
    return key


def _with_axes(operand: Any, axes: int) -> NDArray[Any]:
    """Shaped so that numpy pairs draw with draw, and a plain array with the quantities within each draw."""
    if not isinstance(operand, Draws):
        checks.numbers(operand, "operand", infinite=True)
        plain = np.asarray(operand)
        return plain.astype(float) if plain.dtype.hasobject else plain
    return operand.values.reshape(-1, *[1] * (axes - len(operand.batch_shape)), *operand.batch_shape)


def _picked(nested: Any, at: int | slice) -> Any:
    """A call's arguments, with a draw or all the draws in place of each Draws."""
    if isinstance(nested, dict):
        return {name: _picked(value, at) for name, value in nested.items()}
    if isinstance(nested, list | tuple):
        return [_picked(value, at) for value in nested] if isinstance(nested, list) else tuple(_picked([*nested], at))
    return nested.values[at] if isinstance(nested, Draws) else nested


def _countable(values: NDArray[Any]) -> NDArray[Any]:
    """True and False as 1 and 0, and whole numbers with 64 bits, which the browser's lack."""
    return values.astype(np.int64, copy=False) if values.dtype.kind in "biu" else values


def _plain(values: Any) -> Any:
    return values if values.ndim else values.item()
