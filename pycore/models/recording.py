"""The stand-in that a model's functions get in place of a parameter. It records what numpy is asked to do with it."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import NDArray

from pycore.base.checks import quote
from pycore.distributions.distribution import Distribution
from pycore.models import algebra, graph, say
from pycore.models.graph import Node, Selection, Shape, Value, shape_of
from pycore.numerics.special import StandIn

Labels = tuple[list[Any], ...]  # A list for each axis.

UNKNOWN = "<unknown>"
_SYNONYMS = {
    np.fabs: np.absolute,
    np.float_power: np.power,
    np.fmax: np.maximum,
    np.fmin: np.minimum,
    np.bitwise_and: np.logical_and,
    np.bitwise_or: np.logical_or,
    np.invert: np.logical_not,
}
_SMOOTH = "add subtract multiply divide negative positive reciprocal power square sqrt cbrt exp exp2 expm1 log log2 \
log10 log1p logaddexp sin cos tan arcsin arccos arctan arctan2 sinh cosh tanh arcsinh arctanh hypot absolute maximum \
minimum remainder"
_STEPS = "sign floor ceil rint trunc floor_divide"
_TESTS = "less less_equal greater greater_equal equal not_equal logical_and logical_or logical_not"
SMOOTH, STEPS, TESTS = ({getattr(np, name) for name in names.split()} for names in (_SMOOTH, _STEPS, _TESTS))
_REARRANGEMENTS = {np.reshape, np.ravel, np.transpose, np.repeat, np.tile, np.take, np.flip, np.roll, np.squeeze}
_JOINS = {np.concatenate, np.stack, np.hstack, np.vstack, np.column_stack}


class Recorded(StandIn, NDArrayOperatorsMixin):
    """An array whose numbers are not known yet. With `labels`, it is indexed by them."""

    def __init__(self, value: Value, labels: Labels = ()) -> None:
        self.value, self.labels = value, labels
        self.shape: Shape = shape_of(value)
        self.ndim, self.size = len(self.shape), math.prod(self.shape)

    def __array_ufunc__(self, function: Any, method: str, *inputs: Any, **options: Any) -> Any:
        function = _SYNONYMS.get(function, function)
        if function is np.bitwise_xor:
            raise TypeError(say("formula.caret"))
        options.pop("out", None)  # `total += x` then makes a new total.
        if method == "__call__" and function is np.matmul:
            return _matmul(*inputs)
        if method != "__call__" or options or (isinstance(function, np.ufunc) and function not in _UFUNCS):
            raise TypeError(say("formula.unknown_function", function=function.__name__))
        return _elementwise(function, *inputs)

    def __array_function__(self, function: Any, types: object, arguments: Any, options: Any) -> Any:
        if function in _REARRANGEMENTS:
            return self._rearranged(function(self._positions(), *arguments[1:], **options))
        if function in _JOINS:
            return _join(function, *arguments, **options)
        if function not in _FUNCTIONS:
            raise TypeError(say("formula.unknown_function", function=function.__name__))
        return _FUNCTIONS[function](*arguments, **options)

    def __repr__(self) -> str:
        return UNKNOWN

    def __call__(self, *_: object) -> NoReturn:
        raise TypeError(say("formula.called"))

    def _positions(self) -> NDArray[Any]:
        return np.arange(self.size).reshape(self.shape)

    def _rearranged(self, positions: Any) -> Recorded:
        return Recorded(algebra.take(self.value, np.asarray(positions)))

    def __getitem__(self, key: Any) -> Recorded:
        keys = key if isinstance(key, tuple) else (key,)
        if any(isinstance(each, Recorded) for each in keys):
            raise TypeError(say("formula.parameter_as_index"))
        if not self.shape and key is not None:
            raise TypeError(say("formula.single_indexed"))
        axes = iter(self.labels)
        keys = tuple(each if each is None else _find(each, next(axes, None)) for each in keys)
        return self._rearranged(self._positions()[keys])

    def __len__(self) -> int:
        return len(self._positions())

    def __iter__(self) -> Iterator[Recorded]:
        return map(self._rearranged, self._positions())

    def __bool__(self) -> NoReturn:
        raise TypeError(say("formula.condition"))

    def __float__(self) -> NoReturn:
        raise TypeError(say("formula.plain_number"))

    __int__ = __float__

    def __index__(self) -> NoReturn:
        raise TypeError(say("formula.parameter_as_index"))

    @property
    def T(self) -> Recorded:
        return self._rearranged(self._positions().T)

    def reshape(self, *shape: Any) -> Recorded:
        return self._rearranged(self._positions().reshape(*shape))

    def dot(self, other: Any) -> Recorded:
        return _matmul(self, other)

    def sum(self, axis: int | None = None) -> Recorded:
        if axis is None or self.ndim == 1:
            return Recorded(algebra.total(self.value))
        kept = self._positions().sum(axis, keepdims=True)
        return Recorded(algebra.reshape(algebra.sum_to(self.value, self.shape, kept.shape), kept.squeeze(axis).shape))

    def mean(self, axis: int | None = None) -> Any:
        return self.sum(axis) / (self.size if axis is None else self.shape[axis])

    def cumsum(self) -> Recorded:
        return _matmul(np.tri(self.size), self)


def value_of(operand: Any) -> Value:
    """What goes into the record: a node, a float, or an array of floats."""
    if isinstance(operand, Recorded):
        return operand.value
    if isinstance(operand, Distribution):
        raise TypeError(say("formula.added_noise", value=repr(operand)))
    if isinstance(operand, int | float):
        return float(operand)
    elements = np.array(operand, dtype=object if isinstance(operand, list | tuple) else None)
    if elements.dtype == object and any(isinstance(each, Recorded) for each in elements.flat):
        # As from np.array([a, b])[group], which holds a few stand-ins many times over.
        distinct = {id(each): each for each in elements.flat}
        places = {key: place for place, key in enumerate(distinct)}
        positions = np.reshape([places[id(each)] for each in elements.flat], elements.shape)
        return algebra.take(_join(np.stack, list(distinct.values())).value, positions)
    if text := [each for each in elements.flat if isinstance(each, str)] if elements.dtype.kind in "OU" else []:
        raise TypeError(say("formula.text", value=quote(text[0])))
    return elements.astype(float) if elements.ndim else float(elements)


def _elementwise(function: Callable[..., Any], *operands: Any) -> Recorded:
    result = algebra.apply(function, *map(value_of, operands))
    if function in TESTS:
        result = algebra.apply(np.float64, result)
    labelled = [each.labels for each in operands if isinstance(each, Recorded) and each.labels]
    labelled = [labels for labels in labelled if tuple(map(len, labels)) == shape_of(result)]
    if any(labels != labelled[0] for labels in labelled):
        raise ValueError(say("formula.other_labels"))
    return Recorded(result, labelled[0] if labelled else ())


def _find(key: Any, labels: list[Any] | None) -> Any:
    """The positions of a label, or of a column of them. A slice stays as it is."""
    if labels is None or isinstance(key, slice) or key is ...:
        return key
    if isinstance(key, int) and labels == list(range(len(labels))) and -len(labels) <= key < 0:
        return key
    places = {label: place for place, label in enumerate(labels)}
    wanted = np.asarray(key, dtype=object)
    try:
        return np.array([places[label] for label in wanted.ravel().tolist()], dtype=np.intp).reshape(wanted.shape)
    except KeyError as unseen:
        raise ValueError(say("formula.unseen_label", label=quote(unseen.args[0]), labels=quote(labels))) from None


def _matmul(left: Any, right: Any) -> Recorded:
    a, b = value_of(left), value_of(right)
    first, second = shape_of(a), shape_of(b)
    if not (0 < len(first) < 3 and 0 < len(second) < 3 and first[-1] == second[0]):
        raise ValueError(say("formula.matrix_shapes", left=first, right=second))
    if len(first) == 1 and len(second) == 2 and not isinstance(b, Node):
        return Recorded(algebra.matmul(a, b))
    if len(first) == 2 and len(second) == 1 and not isinstance(a, Node):
        return Recorded(algebra.matmul(b, a.T))
    columns = algebra.reshape(a, first + (1,) * (len(second) - 1))
    return Recorded(algebra.multiply(columns, b)).sum(len(first) - 1)


def _join(function: Callable[..., Any], parts: Sequence[Any], *arguments: Any, **options: Any) -> Recorded:
    """Lay the parts end to end in one vector, and let numpy arrange its positions."""
    values = list(map(value_of, parts))
    ends = np.cumsum(list(map(graph.size_of, values))).tolist()
    places = [np.arange(end - graph.size_of(value), end) for value, end in zip(values, ends, strict=True)]
    spread = [algebra.scatter(value, Selection(place, ends[-1])) for value, place in zip(values, places, strict=True)]
    shaped = [place.reshape(shape_of(value)) for value, place in zip(values, places, strict=True)]
    return Recorded(algebra.take(functools.reduce(algebra.add, spread), function(shaped, *arguments, **options)))


def _clip(x: Any, low: Any, high: Any) -> Any:
    x = x if low is None else np.maximum(x, low)
    return x if high is None else np.minimum(x, high)


_UFUNCS = SMOOTH | STEPS | TESTS
_FUNCTIONS: dict[Any, Callable[..., Any]] = {
    np.where: functools.partial(_elementwise, np.where),
    np.clip: _clip,
    np.sum: Recorded.sum,
    np.mean: Recorded.mean,
    np.cumsum: Recorded.cumsum,
    np.diff: lambda x: Recorded(x.value)[..., 1:] - Recorded(x.value)[..., :-1],
    np.dot: _matmul,
    np.outer: lambda a, b: Recorded(value_of(a)).reshape(-1, 1) * b,
    np.append: lambda a, b: _join(np.hstack, [a, b]),
    np.polyval: lambda coefficients, x: functools.reduce(lambda so_far, next_one: so_far * x + next_one, coefficients),
    np.shape: lambda x: x.shape,
    np.ndim: lambda x: x.ndim,
}
