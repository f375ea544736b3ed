"""A picture in words, for those who cannot see it."""

import math

import numpy as np

from pycore.charts.geometry import Direction, Floats, Limits, columns, fit
from pycore.charts.marks import Area, Axis, Line, Mark, Panel, Points, Rects, Rule, Text
from pycore.language import format_number, say

_MOST_SENTENCES = 8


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
            return "; ".join(map(str, mark.text[:12])) + "."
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
            sentences.append(f"{mark.label}: {text[0].lower()}{text[1:]}" if mark.label else text)
    return " ".join(dict.fromkeys(sentences)) or say("chart.picture")


def summary_of(panel: Panel) -> str:
    return panel.summary or describe(
        panel, [columns(mark) for mark in panel.marks], {"x": fit(panel, "x"), "y": fit(panel, "y")}
    )
