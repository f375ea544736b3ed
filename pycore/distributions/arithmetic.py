"""Arithmetic on distributions, taken as independent: exact for separate values, and else over evenly spread pairs."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.distributions.distribution import Distribution
from pycore.distributions.draws import ELEMENTWISE, Draws, finite_results
from pycore.distributions.regions import ROUNDING
from pycore.language import format_number, say

# Two neighbouring Fibonacci numbers. Pairing level i with level i * STRIDE covers the square very evenly.
PAIRS, STRIDE = 121_393, 75_025
EXACT_QUANTILES = 1025
MOST_EXACT_PAIRS = 4_000_000
MOST_PAIRS_OF_FRACTIONS = 100_000
MOST_FROM_THE_EXTREMES = 0.1  # Of a mean or a variance, from the outermost ten-thousandth of the probability.
SIGNS = (np.add, np.subtract, np.negative, np.positive)


class Derived(Draws):
    """A function of independent distributions, as evenly spread values of it. It is independent of any other."""

    goes_draw_by_draw = False

    def __array_ufunc__(self, function: Any, method: str, *operands: Any, **options: Any) -> Any:
        return NotImplemented if method != "__call__" or options else combine(function, operands)

    def __array_function__(self, function: Any, types: Any, arguments: Any, options: dict[str, Any]) -> Any:
        if function in ELEMENTWISE and sum(isinstance(argument, Distribution) for argument in arguments) > 1:
            raise TypeError(say("draws.used_twice", name=repr(self)))
        return super().__array_function__(function, types, arguments, options)

    def _elementwise(self, function: Callable[..., Any], operands: Sequence[Any]) -> Any:
        return combine(function, operands)

    def mean(self) -> Any:
        self._require_light_tails(power=1)
        return super().mean()

    def var(self) -> Any:
        self._require_light_tails(power=2)
        return super().var()

    def _require_light_tails(self, power: int) -> None:
        """Where the farthest values decide a moment, as in a ratio of two Normals, those beyond would change it."""
        terms = np.sort(np.abs(self.values.astype(float) - self.median())) ** power
        if terms[-PAIRS // 10_000 :].sum() > MOST_FROM_THE_EXTREMES * terms.sum() and not self.is_discrete:
            raise ValueError(say("draws.heavy_tails"))

    def __repr__(self) -> str:
        low, high = self.interval(0.9)
        median, low_text, high_text = map(format_number, (self.median(), low, high))
        return say("draws.derived", median=median, low=low_text, high=high_text)


def combine(
    function: Callable[..., Any], operands: Sequence[Any], tabulate: Callable[..., Distribution] | None = None
) -> Any:
    """`function` of numbers and of one or two distributions. `tabulate(values, weights)` holds an exact result."""
    if any(_handles_it_better(operand) for operand in operands):
        return NotImplemented
    operands = [it if isinstance(it, Distribution) else checks.number(it, "operand") for it in operands]
    distributions = [it for it in operands if isinstance(it, Distribution)]
    for distribution in distributions:
        distribution.require_single()
    sources = _sources(function, distributions)
    exact = tabulate is not None and all(map(_is_listed, distributions))
    if tabulate and exact and math.prod(len(it.masses()[0]) for it in distributions) <= MOST_EXACT_PAIRS:
        result = tabulate(*_over_all_pairs(function, operands))
    else:
        result = Derived(_over_spread_pairs(function, operands))
    result.sources = sources
    return result


def _handles_it_better(operand: Any) -> bool:
    """Draws pair themselves with anything, and a model's stand-in records the operation."""
    if isinstance(operand, Distribution):
        return operand.goes_draw_by_draw
    return hasattr(operand, "_takes_functions_")


def _is_listed(distribution: Distribution) -> bool:
    return distribution.is_discrete and distribution.spacing is None and not isinstance(distribution, Draws)


def _sources(function: Callable[..., Any], distributions: list[Distribution]) -> dict[int, tuple[Distribution, bool]]:
    """The distributions in a formula, each with whether it is only a term of a sum.

    In `die + die` each term is another throw. In `p / (1 - p)` both could mean one value, so that is refused.
    """
    sources: dict[int, tuple[Distribution, bool]] = {}
    for distribution in distributions:
        for key, (source, is_term) in (distribution.sources or {id(distribution): (distribution, True)}).items():
            is_term = is_term and function in SIGNS
            if key in sources and not (is_term and sources[key][1]):
                raise ValueError(say("draws.used_twice", name=repr(source)))
            sources[key] = source, is_term
    return sources


def _over_all_pairs(function: Callable[..., Any], operands: list[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Each distinct result, and the probability of the pairs of values that give it."""
    tables = [_table(operand) for operand in operands]
    exact = math.prod(len(values) for values, _ in tables) <= MOST_PAIRS_OF_FRACTIONS
    exact = exact and all(weights.dtype.kind != "f" for _, weights in tables)
    columns = np.ix_(*(values for values, _ in tables))
    keeps_fractions = function in (*SIGNS, np.multiply) or (function is np.true_divide and columns[1].all())
    if not keeps_fractions or any(column.dtype == float for column in columns):
        columns = tuple(column.astype(float) if column.dtype.hasobject else column for column in columns)
    results = finite_results(function, columns).ravel()
    weights: Any = math.prod(np.ix_(*(weights if exact else weights.astype(float) for _, weights in tables)))
    order = np.argsort(results, kind="stable")
    results = results[order].astype(np.int64) if results.dtype == bool else results[order]
    # 0.1 + 0.2 and 0.3 + 0 are one result.
    rounding: Any = 0
    if results.dtype == float and function in SIGNS:
        rounding = 4 * math.ulp(max(float(np.abs(column).max()) for column in columns))
    elif results.dtype == float:
        rounding = ROUNDING * np.maximum(np.abs(results[1:]), np.abs(results[:-1]))
    starts = np.flatnonzero(np.append(True, np.diff(results) > rounding))
    return results[starts], np.add.reduceat(weights.ravel()[order], starts)


def _table(operand: Any) -> tuple[NDArray[Any], NDArray[Any]]:
    if not isinstance(operand, Distribution):
        return np.array([operand], dtype=np.int64 if type(operand) is int else None), np.ones(1, dtype=np.int64)
    values, masses = operand.masses()
    probabilities = operand.pmf(values)  # type: ignore[attr-defined]
    return values[masses > 0], probabilities[masses > 0]


def _over_spread_pairs(function: Callable[..., Any], operands: list[Any]) -> NDArray[Any]:
    # The order is shuffled only so that the first few values look like any others.
    levels = np.random.default_rng(0).permutation(PAIRS).astype(np.int64)
    columns = []
    for operand in operands:
        if isinstance(operand, Distribution):
            columns.append(_even_quantiles(operand)[levels])
            levels = levels * STRIDE % PAIRS
        else:
            columns.append(np.array(float(operand) if type(operand) is Fraction else operand))
    return finite_results(function, columns)


def _even_quantiles(distribution: Distribution) -> NDArray[Any]:
    """The quantiles in the middle of each of PAIRS equal slices of probability."""
    levels = (np.arange(PAIRS) + 0.5) / PAIRS
    if distribution.is_discrete or isinstance(distribution, Draws):
        values, masses = distribution.masses()
        values = values.astype(float) if values.dtype.hasobject else values
        return values.take(np.cumsum(masses).searchsorted(levels), mode="clip")
    # Against the log odds of the level, quantiles are so smooth that straight lines join a few exact ones.
    log_odds: Floats = np.log(levels / (1 - levels))
    nodes = np.linspace(log_odds[0], log_odds[-1], EXACT_QUANTILES)
    return np.asarray(np.interp(log_odds, nodes, distribution.quantile(1 / (1 + np.exp(-nodes)))))
