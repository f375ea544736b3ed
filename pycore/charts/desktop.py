"""Draws a laid-out chart with matplotlib, for scripts, notebooks and files."""

import math
import textwrap
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import LinearSegmentedColormap, to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator, ScalarFormatter

from pycore.base.display import Output
from pycore.charts.colors import HUES
from pycore.language import get_language

# The page's light theme.
COLORS = {
    "blue": "#0b62b5",
    "orange": "#cc6a00",
    "green": "#17997a",
    "purple": "#752a6e",
    "red": "#a81e2d",
    "ink": "#1f2328",
    "muted": "#69707a",
}
_STYLE = {
    "text.parse_math": False,  # "R$ 5 to R$ 10" is not a formula.
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": COLORS["muted"],
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.axisbelow": True,
    "legend.frameon": False,
}
_POINTS_PER_PIXEL = 0.75
_PALEST_SHADE = 0.06  # As on the page: the lowest cells still differ from empty ones.
_RIM = [withStroke(linewidth=2.5, foreground="white")]  # Keeps a label readable over a line.
_Data = dict[str, Any]


class _LocalNumbers(ScalarFormatter):
    def __call__(self, x: float, pos: int | None = None) -> str:
        text = super().__call__(x, pos)
        return text.replace(".", ",") if get_language() == "pt-BR" else text


def draw(chart: Output, figure: Figure | None = None) -> Figure:
    panels, columns = chart["panels"], chart["columns"]
    rows = math.ceil(len(panels) / columns)
    width = max(7.0, 3.0 * columns) / columns
    height = max(_height(panel, width, len(panels)) for panel in panels)
    with matplotlib.rc_context(_STYLE):  # type: ignore[arg-type, unused-ignore]
        figure = figure or Figure()
        figure.set_size_inches(width * columns, height * rows + 0.4)
        figure.set_layout_engine("constrained")
        for index, panel in enumerate(panels):
            _draw_panel(figure.add_subplot(rows, columns, index + 1), panel, width)
        if chart["title"]:
            figure.suptitle(chart["title"], fontweight="bold")
        if chart["legend"]:
            figure.legend(*_legend(chart["legend"]), loc="outside lower center", ncols=min(3, len(chart["legend"])))
    return figure


def _height(panel: _Data, width: float, count: int) -> float:
    if panel["aspect"]:
        return float(min(width * panel["aspect"], 7) + 0.3)
    if panel["y"]["ticks"]:
        return min(1 + 0.35 * len(panel["y"]["ticks"]), 20)
    return width * 0.55 if count == 1 else 2.4


def _color(mark: _Data) -> str:
    role: str = mark["color"]
    return COLORS[HUES.get(role, role)]


def _draw_panel(axes: Axes, panel: _Data, width: float) -> None:
    for order, mark in enumerate(panel["marks"]):
        _draw_mark(axes, mark, {"color": _color(mark), "alpha": mark["opacity"], "zorder": 2 + order / 1000})
    for name, drawn, side in (("x", axes.xaxis, "bottom"), ("y", axes.yaxis, "left")):
        axis = panel[name]
        axes.set(**{f"{name}scale": "log" if axis["log"] else "linear"})
        if axis["ticks"] is not None:
            _name_ticks(drawn, axis["ticks"], width if name == "x" else None)
        elif not axis["log"]:
            drawn.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=axis["whole"]))
            drawn.set_major_formatter(_LocalNumbers(useOffset=False))
        axes.set(**{f"{name}lim": axis["limits"], f"{name}label": axis["label"]})
        drawn.set_visible(not axis["hidden"])
        axes.spines[side].set_visible(not axis["hidden"])
    if not any(mark["type"] == "heat" for mark in panel["marks"]):
        axes.grid(axis="x" if panel["y"]["ticks"] else "y", color="#e6e8eb")
    axes.set_title(textwrap.fill(panel["title"], int(width * 11)))
    axes.set_box_aspect(panel["aspect"])
    if panel["legend"]:
        axes.legend(*_legend(panel["legend"]), fontsize="small")


def _name_ticks(axis: Any, ticks: list[tuple[float, str]], width: float | None) -> None:
    ticks = ticks[:: len(ticks) // (int(width * 4) if width else 60) + 1]
    letters = max(1, int(width * 10 / max(1, len(ticks)))) if width else 28
    slanted = width and any(len(word) > letters for _, name in ticks for word in name.split())
    names = [name if slanted else textwrap.fill(name, letters) for _, name in ticks]
    slant = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
    axis.set_ticks([at for at, _ in ticks], names, parse_math=False, **slant)


def _draw_mark(axes: Axes, mark: _Data, style: _Data) -> None:
    x, y = (np.array(mark.get(name, []), dtype=float) for name in "xy")
    match mark["type"]:
        case "line":
            axes.plot(x, y, linestyle=mark["dash"], linewidth=1.8, **style)
        case "contour":
            axes.plot(x, y, linestyle=mark["dash"], linewidth=1.2, **style)
        case "curves":
            lines = np.split(np.c_[x, y], np.flatnonzero(np.isnan(x + y)))
            axes.add_collection(LineCollection(lines, linewidth=0.9, **style))
        case "band":
            axes.fill_between(x, np.array(mark["low"], float), np.array(mark["high"], float), linewidth=0, **style)
        case "heat":
            _draw_heat(axes, x, y, mark, style)
        case "area":
            axes.fill_between(x, y, linewidth=0, **style)
        case "points":
            size = 2 * mark["radius"] * _POINTS_PER_PIXEL
            axes.plot(x, y, "o", markersize=size, fillstyle="none" if mark["hollow"] else "full", **style)
        case "rects":
            left, right, bottom, top = (np.array(mark[side], float) for side in ("left", "right", "bottom", "top"))
            corners = np.array([[left, bottom], [left, top], [right, top], [right, bottom]]).transpose(2, 0, 1)
            drawable = corners[np.isfinite(corners).all(axis=(1, 2))]
            axes.add_collection(PolyCollection(list(drawable), linewidth=0, **style))
        case "polygon":
            drawn = np.isfinite(x + y)
            codes = np.where(np.r_[False, drawn][:-1], Path.LINETO, Path.MOVETO)
            axes.add_artist(PathPatch(Path(np.c_[x, y][drawn], codes[drawn]), linewidth=0, **style))
        case "text":
            align = {"start": "left", "middle": "center", "end": "right"}[mark["anchor"]]
            for across, up, text in zip(x, y, mark["text"], strict=False):
                axes.text(across, up, text, ha=align, va="center", path_effects=_RIM, **style)
        case "rule":
            (axes.axvline if x.size else axes.axhline)(*x, *y, linestyle=mark["dash"], linewidth=1.2, **style)


def _draw_heat(axes: Axes, x: Any, y: Any, mark: _Data, style: _Data) -> None:
    palest = 1 - _PALEST_SHADE * (1 - np.array(to_rgba(style["color"])))
    shades = LinearSegmentedColormap.from_list("", [palest, style["color"]])
    z = np.array(mark["z"], dtype=float).reshape(y.size - 1, x.size - 1)
    low, high = mark["scale"]["limits"]
    cells = axes.pcolormesh(x, y, z, cmap=shades, vmin=low, vmax=high, zorder=style["zorder"], rasterized=True)
    scale = axes.figure.colorbar(cells, ax=axes, label=mark["scale"]["label"], format=_LocalNumbers(useOffset=False))
    scale.outline.set_visible(False)  # type: ignore[operator, unused-ignore]


def _legend(entries: list[_Data]) -> tuple[list[Line2D | Patch], list[str]]:
    def swatch(entry: _Data) -> Line2D | Patch:
        if entry["type"] in ("line", "rule", "contour", "curves"):
            return Line2D(
                [], [], color=_color(entry), linestyle=entry["dash"], linewidth=1.8 if entry["type"] == "line" else 1.1
            )
        if entry["type"] == "points":
            fill: Any = "none" if entry["hollow"] else "full"
            return Line2D([], [], color=_color(entry), linestyle="", marker="o", fillstyle=fill)
        return Patch(color=_color(entry), alpha=entry["opacity"], linewidth=0)

    return [swatch(entry) for entry in entries], [entry["label"] for entry in entries]
