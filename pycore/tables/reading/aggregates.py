"""Totals that only the numbers give away, such as a row for Brasil above those for its states."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pycore.language import say
from pycore.tables.reading.cells import listed, quoted
from pycore.tables.reading.subtotals import TOLERANCE

_WHOLE = r"(?i:bra[sz]il|mundo|world|tod[oa]s|all|overall|geral|ambos|both)\b.*"
_MOST_LEVELS = 4  # A country may be followed by its regions, states, districts and towns.


class _Aggregate(NamedTuple):
    label: str
    levels: int  # How many times over the other rows add up to it.


def without_aggregate(
    arrays: dict[str, NDArray[Any]], lines: Sequence[int], totals: str | None, notes: list[str]
) -> dict[str, NDArray[Any]]:
    """The first column of texts labels the rows. A third of the columns of numbers must point to the same label."""
    labels = next((values for values in arrays.values() if values.dtype.kind in "OU"), None)
    if totals == "keep" or labels is None:
        return arrays
    found = [_aggregate_in(values, labels) for values in arrays.values() if values.dtype.kind in "if"]
    for label, levels in filter(None, found):
        if 3 * found.count(_Aggregate(label, levels)) < len(found) and not re.fullmatch(_WHOLE, label):
            continue
        is_total = labels == label
        where = {"lines": listed([lines[row] for row in np.flatnonzero(is_total).tolist()]), "text": quoted(label)}
        if levels > 1 or totals is None:
            raise ValueError(say("reading.mixed_levels" if levels > 1 else "reading.doubtful_totals", **where))
        notes.append(say("reading.totals", **where))
        return {name: values[~is_total] for name, values in arrays.items()}
    return arrays


def _aggregate_in(values: NDArray[Any], labels: NDArray[Any]) -> _Aggregate | None:
    values = np.where(np.isfinite(values), values, 0.0)
    label = labels[values.argmax()]
    if not isinstance(label, str) or not 0 <= values.min() < values.max() < 1e100:
        return None
    is_own = labels == label
    own, rest = values[is_own].sum(), values[~is_own]
    levels = round(rest.sum() / own)
    if not 1 <= levels <= _MOST_LEVELS or abs(rest.sum() / levels - own) > TOLERANCE * own:
        return None
    others = set(labels[~is_own][rest > 0])
    if re.fullmatch(_WHOLE, label):
        is_telling = len(others) >= 2 * levels
    else:  # Short or round figures often add up by chance, and so do equal groups.
        whole, _, decimals = f"{own:.12g}".partition(".")
        rounding = min(10.0 ** -len(decimals) * np.sqrt(rest.size), 1e-4 * own)
        is_exact = abs(rest.sum() / levels - own) <= rounding
        is_telling = is_exact and len((whole + decimals).strip("0")) >= 4 and len(others) >= 3 * levels
    return _Aggregate(label, levels) if is_telling else None
