"""Adapts numpy.random, pandas and the like, each just after it is first imported."""

import functools
import re
from typing import Any

import numpy as np

from posteriori.kernel import say
from posteriori.kernel.host.adapting import Adapter
from posteriori.kernel.host.integers.callers import expects_64_bits
from posteriori.kernel.host.integers.patching import Function, by_caller, replace, with_wide_result
from posteriori.kernel.host.integers.widths import INDEX, INT64, desktop_dtype, for_totals, narrowed, operand, widened


def _random(random: Any) -> None:
    """Seeded streams are a desktop's: numpy draws the same bits for a range in either width."""
    legacy = random.RandomState
    replace(legacy, "choice", functools.partial(_choice, legacy.randint))
    replace(legacy, "randint", _randint)
    replace(legacy, "binomial multinomial hypergeometric poisson geometric negative_binomial logseries zipf", _counts)
    replace(legacy, "permutation", with_wide_result)
    replace(random.Generator, "choice permutation permuted", with_wide_result)
    replace(random.Generator, "integers", _integers)


def _choice(randint: Function, original: Function) -> Function:
    """Resampling an array is the body of many loops. It takes the same draws by a shorter way."""
    general = with_wide_result(original)

    def call(self: Any, a: Any, size: Any = None, replace: Any = True, p: Any = None) -> Any:
        is_plain = type(a) is np.ndarray and a.ndim == 1 and a.size and a.dtype.char in "dq"
        if is_plain and type(size) is int and replace is True and p is None:
            return a[randint(self, 0, len(a), size)]
        return general(self, a, size, replace, p)

    return call


def _randint(original: Function) -> Function:
    def call(self: Any, low: Any, high: Any = None, size: Any = None, dtype: Any = int) -> Any:
        if dtype is not int:
            return original(self, low, high, size, desktop_dtype(dtype))
        drawn = original(self, low, high, size, INT64)
        return int(drawn) if type(drawn) is np.int64 else drawn

    return by_caller(original, call)


def _integers(original: Function) -> Function:
    def call(
        self: Any, low: Any, high: Any = None, size: Any = None, dtype: Any = np.int64, endpoint: bool = False
    ) -> Any:
        if dtype is not np.int64 and expects_64_bits():
            dtype = desktop_dtype(dtype)
        return original(self, low, high, size, dtype, endpoint)

    return call


def _waits_too_long(n: Any, p: Any, size: Any = None) -> Any:
    """Whether the wait for `n` successes could pass 32 bits, even once in a million million draws."""
    n, p = np.asarray(n, float), np.asarray(p)
    return (n + 10 * np.sqrt(n) + 20) * (1 - p) > p * INDEX.max


# A draw that is too large wraps round to a plausible one, or is quietly redrawn, so these are told by their parameters.
TOO_WIDE: dict[str, Function] = {
    "negative_binomial": _waits_too_long,
    "geometric": lambda p, size=None: _waits_too_long(1, p),
    "logseries": lambda p, size=None: _waits_too_long(1, 1 - np.asarray(p)),
    "zipf": lambda a, size=None: np.asarray(a) < 2,
}


def _counts(original: Function) -> Function:
    """The old generator works these out in 32 bits, so a draw that would not fit is refused."""
    name, most = original.__name__, INDEX.max
    takes_counts = name in ("binomial", "hypergeometric")

    def refusal() -> OverflowError:
        return OverflowError(say("numbers.old_generator", name=name, most=most))

    def call(self: Any, *arguments: Any, **options: Any) -> Any:
        try:
            if takes_counts and not (arguments and type(arguments[0]) is int and name == "binomial"):
                arguments = tuple(map(narrowed, arguments))
                options = {key: narrowed(value) for key, value in options.items()}
            drawn = original(self, *arguments, **options)
        except (OverflowError, ValueError) as error:
            if isinstance(error, OverflowError) or re.search("too large|bounds for long", str(error)):
                raise refusal() from None
            raise
        if name in TOO_WIDE and np.any(TOO_WIDE[name](*arguments, **options)):
            raise refusal()
        if type(drawn) is int:
            if not 0 <= drawn < most:
                raise refusal()
            return drawn
        if drawn.size and not takes_counts and not 0 <= drawn.min() <= drawn.max() < most:
            raise refusal()
        return widened(drawn) if expects_64_bits() else drawn

    return call


def _masked(ma: Any) -> None:
    replace(ma.MaskedArray, "count sum cumsum argmax argmin argsort nonzero", with_wide_result)


def _pandas(pandas: Any) -> None:
    # pandas asks this registry first about every `dtype`, and is built to hold int64 on any machine.
    replace(pandas.core.dtypes.base.Registry, "find", _find_dtype)
    replace(pandas.core.nanops, "na_accum_func", _accumulate)
    replace(pandas.core.nanops, "nanprod", _product)
    replace(pandas.MultiIndex, "argsort", with_wide_result)
    for container in (pandas.Series, pandas.Index):
        replace(container, "argmax argmin argsort searchsorted factorize", with_wide_result)
    for container in (pandas.Series, pandas.Index, pandas.DataFrame):
        replace(container, "to_numpy", _to_numpy)
    replace(pandas.Index, "get_indexer", with_wide_result)
    replace(pandas, "cut qcut factorize", with_wide_result)


def _find_dtype(original: Function) -> Function:
    def call(self: Any, dtype: Any) -> Any:
        wide = desktop_dtype(dtype)
        return np.dtype(wide) if wide is not dtype and wide in (np.int64, np.uint64) else original(self, dtype)

    return call


def _accumulate(original: Function) -> Function:
    def call(values: Any, accum_func: Function, **options: Any) -> Any:
        return original(for_totals(values) if accum_func in (np.cumsum, np.cumprod) else values, accum_func, **options)

    return call


def _product(original: Function) -> Function:
    return lambda values, **options: original(for_totals(values), **options)


def _to_numpy(original: Function) -> Function:
    return lambda self, dtype=None, *rest, **options: original(self, desktop_dtype(dtype), *rest, **options)


def _scipys_numpy(xp: Any) -> None:
    """scipy.stats reaches much of numpy through this copy of it."""
    replace(xp, "asarray arange count_nonzero sum cumulative_sum searchsorted nonzero", with_wide_result)


def _scipys_arrays(helpers: Any) -> None:
    replace(helpers, "_asarray", with_wide_result)


def _signal(signal: Any) -> None:
    replace(signal, "convolve correlate convolve2d correlate2d", _on_two_operands)


def _on_two_operands(original: Function) -> Function:
    return lambda in1, in2, *rest, **options: original(operand(in1), operand(in2), *rest, **options)


def _sparse(sparse: Any) -> None:
    for layout in ("coo", "csr", "csc", "lil", "dok"):
        for kind in ("array", "matrix"):
            replace(getattr(sparse, f"{layout}_{kind}"), "__init__", _sparse_values)


def _sparse_values(original: Function) -> Function:
    def call(self: Any, arg1: Any, shape: Any = None, dtype: Any = None, *rest: Any, **options: Any) -> None:
        if expects_64_bits():
            dtype = desktop_dtype(dtype)
            if type(arg1) is list:
                arg1 = operand(arg1)
            elif type(arg1) is tuple and arg1 and type(arg1[0]) is list:  # The values, then their positions.
                arg1 = (operand(arg1[0]), *arg1[1:])
        original(self, arg1, shape, dtype, *rest, **options)

    return call


ADAPTERS: dict[str, Adapter] = {
    "numpy.random": _random,
    "numpy.ma": _masked,
    "pandas": _pandas,
    "scipy._external.array_api_compat.numpy": _scipys_numpy,
    "scipy._lib._array_api": _scipys_arrays,
    "scipy.signal": _signal,
    "scipy.sparse": _sparse,
}
