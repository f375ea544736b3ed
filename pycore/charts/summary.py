"""A picture in words, for those who cannot see it."""

import math
from collections.abc import Callable

import numpy as np

from pycore.charts.geometry import Direction, Floats, Limits, columns, extent, fit, rows_of
from pycore.charts.marks import Area, Axis, Band, Contour, Curves, Heat, Line, Mark, Panel, Points, Rects, Rule, Text
from pycore.language import format_number, say

_MOST_SENTENCES = 12
_Namer = Callable[[Direction, float], str]


def describe(panel: Panel, shapes: list[dict[str, Floats]], limits: dict[Direction, Limits]) -> str:
    def name(along: Direction, value: float) -> str:
        axis: Axis = getattr(panel, along)
        if axis.ticks:
            nearest = min(axis.ticks, key=lambda place: abs(place - value))
            return f"{'' if nearest == value else '≈ '}{axis.ticks[nearest]}"
        # A narrow axis needs more digits to tell its ends apart.
        low, high = limits[along]
        return format_number(value, 4 + max(0, int(math.log10(max(abs(low), abs(high)) / abs(high - low)))))

    def sentence(mark: Mark, shape: dict[str, Floats]) -> str:
        if isinstance(mark, Rule):
            return say(f"chart.rule_{mark.axis}", at=name(mark.axis, mark.at))
        if isinstance(mark, Text):
            names_levels = any(isinstance(other, Contour) and other.level in mark.text for other in panel.marks)
            return "" if names_levels else "; ".join(map(str, mark.text[:12])) + "."
        if isinstance(mark, Band):
            return _band(shape, name)
        if isinstance(mark, Curves):
            return _curves(mark, name)
        if isinstance(mark, Contour):
            return _contour(mark.level, shape, name)
        if isinstance(mark, Heat):
            return _heat(mark, shape, name)
        across: Direction = "x"
        along: Direction = "y"
        if isinstance(mark, Rects):
            sides = [(shape["left"], shape["right"]), (shape["bottom"], shape["top"])]
            if panel.y.ticks and not panel.x.ticks:
                across, along = along, across
                sides.reverse()
            with np.errstate(all="ignore"):
                x = sides[0][0] / 2 + sides[0][1] / 2
            y = sides[1][1]
        else:
            x, y = shape["x"], shape["y"]
        drawn = np.isfinite(x) & np.isfinite(y)
        x, y = x[drawn], y[drawn]
        if not x.size or not isinstance(mark, Line | Area | Points | Rects):
            return ""
        if isinstance(mark, Rects) and getattr(panel, across).ticks:
            places = np.array(list(getattr(panel, across).ticks))
            x = places[[np.abs(places - centre).argmin() for centre in x]]
        key = "bars" if isinstance(mark, Rects) else "points" if isinstance(mark, Points) else "curve"
        if key == "curve" and y.min() == y.max():
            key = "flat"
        return say(
            f"chart.{key}_summary",
            count=x.size,
            first=name(across, x.min()),
            last=name(across, x.max()),
            peak=name(along, y.max()),
            at=name(across, x[y.argmax()]),
        )

    sentences = [say("chart.axes_summary", x=panel.x.label, y=panel.y.label)] if panel.x.label and panel.y.label else []
    for mark, shape in list(zip(panel.marks, shapes, strict=True))[:_MOST_SENTENCES]:
        if text := sentence(mark, shape):
            label = mark.scale_label if isinstance(mark, Heat) else mark.label
            sentences.append(f"{label}: {text[0].lower()}{text[1:]}" if label else text)
    return " ".join(dict.fromkeys(sentences)) or say("chart.picture")


def _band(shape: dict[str, Floats], name: _Namer) -> str:
    drawn = np.isfinite(list(shape.values())).all(axis=0)
    x, low, high = (values[drawn] for values in shape.values())
    if not x.size:
        return ""
    first, last = x.argmin(), x.argmax()
    return say(
        "chart.band_summary",
        first=name("x", x[first]),
        last=name("x", x[last]),
        start=_span("y", np.array([low[first], high[first]]), name),
        end=_span("y", np.array([low[last], high[last]]), name),
        at=name("x", x[(high - low).argmin()]),
        widest_at=name("x", x[(high - low).argmax()]),
    )


def _curves(mark: Curves, name: _Namer) -> str:
    rows = [(x[drawn], y[drawn]) for x, y in rows_of(mark) if (drawn := np.isfinite(x) & np.isfinite(y)).any()]
    if not rows:
        return ""
    return say(
        "chart.curves_summary",
        count=len(rows),
        first=name("x", min(x.min() for x, _ in rows)),
        last=name("x", max(x.max() for x, _ in rows)),
        start=_span("y", np.array([y[x.argmin()] for x, y in rows]), name),
        end=_span("y", np.array([y[x.argmax()] for x, y in rows]), name),
    )


def _contour(level: str, shape: dict[str, Floats], name: _Namer) -> str:
    return say(
        "chart.contour_summary", level=level, across=_span("x", shape["x"], name), up=_span("y", shape["y"], name)
    )


def _heat(mark: Heat, shape: dict[str, Floats], name: _Namer) -> str:
    z = np.asarray(mark.z, dtype=float)
    if not (ends := extent(z)):
        return ""
    row, column = np.argwhere(z == ends[1])[0]
    return say(
        "chart.heat_summary",
        columns=z.shape[1],
        rows=z.shape[0],
        low=format_number(ends[0]),
        high=format_number(ends[1]),
        x=name("x", _middle(shape["x"], column)),
        y=name("y", _middle(shape["y"], row)),
    )


def _middle(edges: Floats, cell: int) -> float:
    """Rounded, so that a cell at zero is not said to be at 1e-17."""
    low, high = edges[cell : cell + 2].tolist()
    return float(round(low / 2 + high / 2, 6 - math.floor(math.log10(high - low)))) + 0.0


def _span(along: Direction, values: Floats, name: _Namer) -> str:
    low, high = extent(values) or (math.nan, math.nan)
    return say("chart.span", low=name(along, low), high=name(along, high))


def summary_of(panel: Panel) -> str:
    return panel.summary or describe(
        panel, [columns(mark) for mark in panel.marks], {"x": fit(panel, "x"), "y": fit(panel, "y")}
    )
