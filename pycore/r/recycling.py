"""R's way with arguments, for `pycore.r`: every one is a vector, and the shorter ones repeat."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.language import say


def recycled(*vectors: NDArray[Any]) -> list[NDArray[Any]]:
    """Vectors repeated to the longest. Single numbers stay single, and matrices follow numpy's rules."""
    lengths = [vector.size for vector in vectors if vector.ndim]
    if any(vector.ndim > 1 for vector in vectors) or not lengths:
        return list(vectors)
    longest = max(lengths) if min(lengths) else 0
    if longest and any(longest % length for length in lengths):
        raise ValueError(say("r.lengths", lengths=lengths))
    return [np.resize(vector, longest) if vector.ndim and vector.size != longest else vector for vector in vectors]


def repeated_for_draws(n: Any, *parameters: Floats) -> tuple[Any, ...]:
    """The number of draws, then each parameter repeated to that many."""
    size = checks.count(n, "n", most=checks.MOST_VALUES)
    for vector in parameters:
        if vector.ndim and not 0 < vector.size <= size and size:
            raise ValueError(say("r.draws", n=size, length=vector.size))
    return size, *(np.resize(vector, size) if vector.ndim else vector.item() for vector in parameters)


def plain(values: ArrayLike) -> Any:
    """An array, or a plain number if it holds one and has no axes."""
    array = np.asarray(values)
    return array if array.ndim else array.item()
