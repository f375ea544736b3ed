"""Draws panels on top of one another, where their scales allow it."""

import math
from dataclasses import replace
from typing import Any

from pycore.charts.colors import combine
from pycore.charts.geometry import Direction, Limits, columns, fit
from pycore.charts.marks import Axis, Mark, Panel, Rects, Text
from pycore.charts.summary import summary_of
from pycore.language import say


def overlay(below: tuple[Panel, ...], above: tuple[Panel, ...]) -> tuple[Panel, ...]:
    """Panel on panel, or one panel on each of several. What fits nowhere gets a panel of its own."""
    if len(below) > 1 and len(above) > 1:
        if len(below) != len(above):
            raise ValueError(say("chart.unequal_panels", first=len(below), second=len(above)))
        return tuple(panel for one, other in zip(below, above, strict=True) for panel in overlay((one,), (other,)))
    pairs = [(one, other) for one in below for other in above]
    merged = [_merge(*pair) for pair in pairs]
    if any(merged):
        originals = below if len(above) == 1 else above
        return tuple(new or old for new, old in zip(merged, originals, strict=True))
    apart = below + above
    if all(_same_scale(one.x, other.x) for one, other in pairs):
        limits = _span(apart, "x")
        return tuple(replace(panel, x=replace(panel.x, limits=limits), rescaled=()) for panel in apart)
    return apart


def _same_scale(one: Axis, other: Axis) -> bool:
    return one.log == other.log and (one.ticks is None or other.ticks is None or one.ticks == other.ticks)


def _span(panels: tuple[Panel, ...], along: Direction) -> Limits:
    fitted = [fit(panel, along) for panel in panels]
    ends = [end for limits in fitted for end in limits]
    return (max(ends), min(ends)) if fitted[0][0] > fitted[0][1] else (min(ends), max(ends))


def _merge(below: Panel, above: Panel) -> Panel | None:
    """None where the heights measure different things, as probability and density do."""
    merged = [
        _join(one, other)
        for one in (below, *below.rescaled)
        for other in (above, *above.rescaled)
        if _same_scale(one.x, other.x)
        and _same_scale(one.y, other.y)
        and (not one.y.label or not other.y.label or str(one.y.label).lower() == str(other.y.label).lower())
    ]
    return replace(merged[0], rescaled=tuple(merged[1:])) if merged else None


def _join(below: Panel, above: Panel) -> Panel:
    def axis(along: Direction) -> Axis:
        one, other = getattr(below, along), getattr(above, along)
        limits = _span((below, above), along) if one.limits or other.limits else None
        return Axis(one.label or other.label, limits, one.ticks or other.ticks, one.log, one.hidden)

    marks = combine(below.marks, above.marks)
    if all(any(isinstance(mark, Rects) for mark in panel.marks) for panel in (below, above)):
        marks = with_bars_apart(replace(below if _has_categories(above) else above, marks=marks)).marks
    summary = f"{summary_of(below)} {summary_of(above)}" if below.summary or above.summary else ""
    return Panel(marks, axis("x"), axis("y"), below.title or above.title, summary, below.aspect or above.aspect)


def with_bars_apart(panel: Panel) -> Panel:
    """Sets of bars that would hide one another go side by side at names, and turn see-through at numbers."""
    marks = _side_by_side(panel.marks, panel) if _has_categories(panel) else tuple(map(_see_through, panel.marks))
    return replace(panel, marks=marks)


def _has_categories(panel: Panel) -> bool:
    places = sorted(panel.x.ticks or panel.y.ticks or ())
    return bool(places) and places == [round(places[0]) + index for index in range(len(places))]


def _see_through(mark: Mark) -> Mark:
    return replace(mark, opacity=0.5) if isinstance(mark, Rects) and mark.opacity is None else mark


def _side_by_side(marks: tuple[Mark, ...], like: Panel) -> tuple[Mark, ...]:
    """Shares out each category's width among the sets of bars, in reading order. Labels move with their bars."""
    along, sides = ("x", ("left", "right")) if like.x.ticks else ("y", ("bottom", "top"))
    bottom, top = fit(like, "y")
    width = 0.8 / sum(isinstance(mark, Rects) for mark in marks)
    step = -width if along == "y" and bottom < top else width
    offset = -math.copysign(0.4, step) - step / 2
    moved = []
    for mark in marks:
        shape = columns(mark)
        changes: dict[str, Any] = {}
        if isinstance(mark, Rects):
            offset += step
            centres = ((shape[sides[0]] + shape[sides[1]]) / 2).round() + offset
            changes = {sides[0]: centres - width / 2, sides[1]: centres + width / 2}
        elif isinstance(mark, Text):
            changes = {along: shape[along].round() + offset}
        moved.append(replace(mark, **changes))
    return tuple(moved)
