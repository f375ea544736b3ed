"""What a function returned, in a form that the page can compare with what the build expected."""

import math
from collections.abc import Mapping
from typing import Any

_MOST_ITEMS = 10_000


def plain(value: Any) -> Any:
    """A value as JSON can carry it, so that a list, a tuple and an array of the same numbers are equal."""
    if hasattr(value, "probabilities"):
        value = dict(zip(plain(value.values), value.probabilities, strict=True))
    elif hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, Mapping):
        return {_key(key): plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        value = sorted(value, key=repr)
    if isinstance(value, list | tuple | range):
        return [plain(item) for item in value[:_MOST_ITEMS]]
    if hasattr(value, "__float__"):
        number = float(value)
        return number if math.isfinite(number) else repr(number)
    return repr(value)


def _key(key: Any) -> str:
    """1, 1.0 and numpy's 1 are one key."""
    simple = plain(key)
    return f"{simple:.10g}" if isinstance(simple, float) else str(simple)
