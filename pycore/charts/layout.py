"""Turns panels into plain data with every choice made: limits, colours, legend and summary."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from pycore.base.display import Output
from pycore.charts.colors import styles
from pycore.charts.geometry import (
    Direction,
    Floats,
    Limits,
    columns,
    compact,
    direction,
    end_to_end,
    extent,
    fit,
    rows_of,
    thin,
)
from pycore.charts.marks import (
    Area,
    Axis,
    Band,
    Contour,
    Curves,
    Heat,
    Line,
    Mark,
    Panel,
    Points,
    Polygon,
    Rects,
    Rule,
    Text,
)
from pycore.charts.summary import describe
from pycore.language import format_number, say, shortened

# The page refuses a chart beyond these too.
MAX_PANELS = 36
MAX_MARKS = 500
MAX_ITEMS = {"points": 20_000, "rects": 20_000, "polygon": 100_000, "contour": 100_000, "text": 500}
MAX_POINTS_IN_CURVES = 250_000
MAX_CELLS = 40_000
MAX_POINTS_IN_CHART = 500_000
MAX_TEXTS_IN_CHART = 5000
MAX_TICKS = 1000
MAX_LABEL = 300
MAX_SUMMARY = 3000
_LAYERS = {"heat": -3, "band": -2, "curves": -1, "text": 1}  # From the back, whatever the order of adding.


def kind(mark: Mark) -> str:
    return type(mark).__name__.lower()


def _short(text: object, most: int = MAX_LABEL) -> str:
    return shortened("" if text is None else str(text), most)


def _check_count(count: int, limit: int) -> None:
    if count > limit:
        raise ValueError(say("chart.too_many_items", count=count, limit=limit))


def check_size(panel: Panel) -> None:
    if len(panel.marks) > MAX_MARKS:
        raise ValueError(say("chart.too_many_marks", count=len(panel.marks), limit=MAX_MARKS))
    for mark in panel.marks:
        if kind(mark) in MAX_ITEMS:
            _check_count(next(iter(columns(mark).values())).size, MAX_ITEMS[kind(mark)])
        if isinstance(mark, Heat):
            _check_count(np.size(mark.z), MAX_CELLS)
    for axis in (panel.x, panel.y):
        _check_count(len(axis.ticks or ()), MAX_TICKS)


def lay_out(panels: tuple[Panel, ...], columns: int, title: str) -> Output:
    laid_out = [_panel(panel) for panel in panels]
    marks = [mark for panel in laid_out for mark in panel["marks"]]
    _check_count(
        sum(len(mark.get("z") or mark.get("x") or mark.get("top") or [0]) for mark in marks), MAX_POINTS_IN_CHART
    )
    names = [mark.get("text") for mark in marks] + [panel[along]["ticks"] for panel in laid_out for along in "xy"]
    _check_count(sum(map(len, filter(None, names))), MAX_TEXTS_IN_CHART)
    # One legend serves all panels, unless a style means different things in two of them.
    entries = [entry for panel in laid_out for entry in panel["legend"]]
    shared = list({tuple(entry.values()): entry for entry in entries}.values())
    meanings = [
        {(entry["color"], entry["type"], entry["dash"]): entry["label"] for entry in panel["legend"]}
        for panel in laid_out
    ]
    clash = any(one[style] != other[style] for one in meanings for other in meanings for style in one.keys() & other)
    if clash or len(shared) > MAX_MARKS:
        shared = []
    else:
        for panel in laid_out:
            panel["legend"] = []
    return {
        "kind": "chart",
        "title": _short(title),
        "columns": min(columns, len(panels)),
        "legend": shared,
        "panels": laid_out,
    }


def _panel(panel: Panel) -> dict[str, Any]:
    limits: dict[Direction, Limits] = {"x": fit(panel, "x"), "y": fit(panel, "y")}
    shapes = [_drawn_shape(mark, limits["x"], panel.x.log) for mark in panel.marks]
    marks = [
        _mark(mark, shape, panel, limits) | {"color": color, "dash": dash}
        for mark, shape, (color, dash) in zip(panel.marks, shapes, styles(panel.marks), strict=True)
    ]
    whole = _whole(panel, shapes, "x")
    x = panel.x if whole or panel.x.ticks else replace(panel.x, ticks=_bar_ticks(panel, shapes))
    return {
        "title": _short(panel.title),
        "summary": _short(panel.summary or describe(panel, shapes, limits), MAX_SUMMARY),
        "aspect": panel.aspect and float(panel.aspect),
        "x": _axis(x, limits["x"], whole),
        "y": _axis(panel.y, limits["y"], _whole(panel, shapes, "y")),
        # A broken line shows over a solid one that it coincides with, but not under it.
        "marks": sorted(marks, key=lambda mark: (_LAYERS.get(mark["type"], 0), mark["dash"] != "solid")),
        "legend": _legend(marks),
    }


def _drawn_shape(mark: Mark, limits: Limits, log: bool) -> dict[str, Floats]:
    """The mark's coordinates, without the points of long curves that no pixel would show."""
    if isinstance(mark, Curves):
        thinned = [(x[kept], y[kept]) for x, y in rows_of(mark) for kept in [thin(x, [y], limits, log)]]
        _check_count(sum(x.size + 1 for x, _ in thinned), MAX_POINTS_IN_CURVES)
        return end_to_end(thinned)
    shape = columns(mark)
    if not isinstance(mark, Line | Area | Band):
        return shape
    x, *heights = shape.values()
    kept = thin(x, heights, limits, log)
    return {name: values[kept] for name, values in shape.items()}


def _whole(panel: Panel, shapes: list[dict[str, Floats]], along: Direction) -> bool:
    """Whether the axis counts things, so that a tick at 2.5 would mean nothing."""
    found = False
    for mark, shape in zip(panel.marks, shapes, strict=True):
        if isinstance(mark, Rule | Text):
            continue
        if isinstance(mark, Rects):
            values = shape["left"] / 2 + shape["right"] / 2 if along == "x" else shape["top"]
        else:
            values = shape["high" if isinstance(mark, Band) and along == "y" else along]
        if isinstance(mark, Heat):
            values = values[:-1] / 2 + values[1:] / 2
        values = values[np.isfinite(values)]
        if (np.abs(values - np.rint(values)) > 1e-9 * np.minimum(1, np.abs(values)) + 1e-300).any():
            return False
        found = found or isinstance(mark, Rects | Heat) or (values.size > 2 and bool(np.ptp(values) >= 2))
    return found


def _bar_ticks(panel: Panel, shapes: list[dict[str, Floats]]) -> dict[float, str] | None:
    """A few separate bars, at 0, 0.25 and 0.5 say, are each labelled with their own value."""
    if panel.y.ticks:
        return None
    ticks: dict[float, str] = {}
    for shape in (shape for shape in shapes if "left" in shape):
        left, right = shape["left"], shape["right"]
        if not (2 <= left.size <= 12 and (left[1:] > right[:-1]).all() and np.isfinite([left, right]).all()):
            return None
        centres = [float(f"{centre:.10g}") for centre in left / 2 + right / 2]
        ticks |= {centre: format_number(centre) for centre in centres}
    curves = [shape["x"] for mark, shape in zip(panel.marks, shapes, strict=True) if not isinstance(mark, Rects | Rule)]
    if not ticks or any(x.size != len(ticks) or not np.allclose(x, list(ticks), atol=0) for x in curves):
        return None
    return ticks if len(set(ticks.values())) == len(ticks) else None


def _axis(axis: Axis, limits: Limits, whole: bool) -> dict[str, Any]:
    return {
        "label": _short(axis.label),
        "limits": list(limits),
        "ticks": None if axis.ticks is None else [[float(at), _short(name)] for at, name in axis.ticks.items()],
        "log": bool(axis.log),
        "hidden": bool(axis.hidden),
        "whole": whole and abs(limits[1] - limits[0]) >= 1,
    }


def _usual_opacity(mark: Mark, panel: Panel) -> float:
    if isinstance(mark, Rects):
        return 0.55 if any(isinstance(other, Line) for other in panel.marks) else 0.85
    if isinstance(mark, Curves):
        return round(min(0.7, 1.5 / len(rows_of(mark)) ** 0.5), 3)
    return 0.25 if isinstance(mark, Area | Band) else 1.0


def _shades(mark: Heat) -> dict[str, Any]:
    z = np.asarray(mark.z, dtype=float).ravel()
    low, high = mark.scale_limits or extent(z) or (0.0, 1.0)
    if low == high:
        low, high = (min(low, 0.0), max(high, 0.0)) if low else (0.0, 1.0)
    limits = float(low), float(high)
    return {"z": compact(z, limits, False, z.size <= 400), "scale": _axis(Axis(mark.scale_label), limits, False)}


def _mark(mark: Mark, shape: dict[str, Floats], panel: Panel, limits: dict[Direction, Limits]) -> dict[str, Any]:
    data: dict[str, Any] = {
        "type": kind(mark),
        "label": _short(mark.label),
        "opacity": _usual_opacity(mark, panel) if mark.opacity is None else float(mark.opacity),
    }
    for name, values in shape.items():
        along = direction(name)
        log = getattr(panel, along).log
        if log and name in ("left", "bottom"):
            values = np.maximum(values, min(limits[along]))  # Bars start at zero, which a log axis lacks.
        exact = not isinstance(mark, Polygon | Contour) and values.size <= 50
        data[name] = compact(values, limits[along], log, exact)
    if isinstance(mark, Points):
        data |= {"radius": float(mark.radius), "hollow": bool(mark.hollow)}
    if isinstance(mark, Heat):
        data |= _shades(mark)
    if isinstance(mark, Text):
        data |= {"text": [_short(text) for text in mark.text], "anchor": mark.anchor}
    return data


def _seen_opacity(band: dict[str, Any], marks: list[dict[str, Any]]) -> float:
    """A band inside others of its colour looks darker than it is, and its legend entry must match what is seen."""

    def reach(mark: dict[str, Any]) -> Floats:
        return np.array([-np.array(mark["low"], dtype=float), np.array(mark["high"], dtype=float)])

    alike = [mark for mark in marks if all(mark.get(name) == band[name] for name in ("type", "color", "x"))]
    return round(1 - math.prod(1 - mark["opacity"] for mark in alike if not (reach(mark) < reach(band)).any()), 3)


def _legend(marks: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """One entry per label and colour, drawn like the first mark that has them, or like the line among them."""
    entries: dict[tuple[str, str], dict[str, Any]] = {}
    for mark in marks:
        key = mark["label"], mark["color"]
        if mark["label"] and mark["type"] != "text" and (key not in entries or mark["type"] == "line"):
            entries[key] = {name: mark[name] for name in ("label", "type", "color", "dash", "opacity")}
            entries[key]["hollow"] = mark.get("hollow", False)
            if mark["type"] == "band":
                entries[key]["opacity"] = _seen_opacity(mark, marks)
    return list(entries.values())
