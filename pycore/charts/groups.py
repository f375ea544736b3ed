"""Reads `color`, which is the name of one colour or a group for each value."""

import contextlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.base.checks import is_absent
from pycore.charts.colors import PALETTE, check_color
from pycore.charts.inputs import sequence
from pycore.language import format_number, say

Coloring = str | Iterable[Any] | None
MAX_GROUPS = 2 * len(PALETTE)


@dataclass(eq=False, repr=False)
class Group:
    """`rows` picks the group's values. Past the palette, colours repeat and points are `hollow`."""

    label: str
    color: str
    rows: NDArray[np.bool_] | slice
    hollow: bool = False


def split(color: Coloring, size: int, label: str = "", *, most: int = MAX_GROUPS) -> list[Group]:
    """The groups in sorted order, so that each keeps its colour in other charts of the same data."""
    if color is None or isinstance(color, str):
        check_color(color)
        return [Group(label, color or "blue", slice(None))]
    values = [None if is_absent(value) else value for value in sequence("color", color).tolist()]
    if len(values) != size:
        raise ValueError(say("chart.one_group_each", given=len(values), needed=size))
    codes: dict[Any, int] = {}
    rows = np.array([codes.setdefault(value, len(codes)) for value in values])
    known = [value for value in codes if value is not None]
    if len(known) > most:
        raise ValueError(say("chart.too_many_groups", count=len(known), limit=most))
    with contextlib.suppress(TypeError):  # Numbers beside names have no order but that of their appearance.
        known = sorted(known)

    # A group called "red" is drawn in red, and in no other group's colour.
    free = [name for name in PALETTE if name not in known] + list(PALETTE)
    groups: list[Group] = []
    for value in known:
        hue = value if value in PALETTE else free.pop(0)
        name = format_number(value, 12) if isinstance(value, float) else str(value)
        hollow = any(group.color == hue for group in groups)
        groups.append(Group(f"{label}: {name}" if label else name, hue, rows == codes[value], hollow))
    if None in codes:
        groups.append(Group(say("chart.no_group"), "muted", rows == codes[None]))
    return groups
