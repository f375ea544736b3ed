"""Slips in a formula or a column that would give a plausible answer, or an error about something else."""

from __future__ import annotations

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.distributions.distribution import Distribution, Per
from pycore.models import graph, say
from pycore.models.data import Columns, refuse_rows
from pycore.models.definitions import listed
from pycore.models.graph import Node
from pycore.models.recording import UNKNOWN, value_of


def refuse_random_numbers(first: Any, second: Any) -> None:
    """Two calls of a function must agree. One that draws its own random numbers would freeze a single draw."""
    constants = _constants(first), _constants(second)
    if len(constants[0]) != len(constants[1]) or any(map(bytes.__ne__, *constants)):
        raise ValueError(say("formula.random"))


def _constants(result: Any) -> list[bytes]:
    result = result.distribution if isinstance(result, Per) else result
    parts = getattr(result, "parameters", {}).values() if isinstance(result, Distribution) else [result]
    values = [value_of(each) for each in parts if not holds_text(each)]
    found = [*values, *(each for node in graph.in_order(values) for each in node.inputs)]
    return [np.asarray(getattr(each, "positions", each)).tobytes() for each in found if not isinstance(each, Node)]


def holds_text(value: Any) -> bool:
    """As a formula does that makes labels out of a column."""
    return isinstance(value, str) or (
        isinstance(value, list | np.ndarray) and isinstance(np.ravel(np.array(value, dtype=object))[0], str)
    )


def refuse_text(name: str, data: NDArray[Any]) -> None:
    if data.dtype.kind not in "bif":
        is_text = np.array([not isinstance(each, int | float) for each in data.flat]).reshape(data.shape)
        spells_numbers = all(re.fullmatch(r"\s*[-+]?[\d.,]+\s*", str(each)) for each in data.flat)
        refuse_rows("numbers_as_text" if spells_numbers else "not_numbers", name, data, is_text)


def about_shapes(columns: Columns) -> str:
    """A message, if the shapes of these columns explain why they cannot be combined."""
    lengths = {name: len(column) for name, column in columns.items() if column.ndim}
    if len(set(lengths.values())) > 1:
        return say("data.unequal_lengths", lengths=listed(f"{name}: {length}" for name, length in lengths.items()))
    upright = [name for name, column in columns.items() if column.shape[1:] == (1,)]
    return say("data.upright", name=upright[0], shape=columns[upright[0]].shape) if upright else ""


def reworded(error: Exception, columns: Columns) -> Exception:
    """An error from numpy or from a distribution, in the terms of a model."""
    if "broadcast" in str(error):
        return ValueError(about_shapes(columns) or say("formula.shapes"))
    if UNKNOWN in str(error):
        return TypeError(say("formula.needs_known"))
    return error
