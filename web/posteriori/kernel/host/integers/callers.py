"""Which code is given 64-bit integers. All other libraries keep the browser's numpy, which they were compiled for."""

import functools
import sys
from typing import Any, Literal

Kind = Literal["student", "library", "pycore"]

# These do sums on the integers that they are given: in 32 bits, stats.beta(1000, 2000).var() is 20 times too large.
CALCULATING = (
    "scipy.stats.",
    "scipy.special.",
    "scipy.integrate._quadrature",
    "scipy.linalg._special_matrices",
    "pandas.core.array_algos.masked_",
)
WORKING_ON_BITS = ("scipy.stats._qmc",)


def kind_of(scope: dict[str, Any]) -> Kind | None:
    """By the globals of a cell or a module."""
    return _kind(scope.get("__name__"), scope.get("__file__"))


def expects_64_bits() -> bool:
    """Asked by a wrapper, about the code that called it."""
    frame = sys._getframe(2)
    while (scope := frame.f_globals).get("__package__") == __package__ and frame.f_back:
        frame = frame.f_back  # One wrapper has called another.
    return scope.get("__name__") == "__main__" or kind_of(scope) is not None


@functools.cache
def _kind(module: str | None, file: str | None) -> Kind | None:
    if module == "__main__" or not (file or "/lib/").startswith("/lib/"):
        return "student"
    if (module or "").startswith("pycore."):
        return "pycore"
    return "library" if (module or "").startswith(CALCULATING) and module not in WORKING_ON_BITS else None
