"""What a chart is made of. Coordinates are in data units; renderers know no statistics.

Marks are replaced, never changed. They are not frozen only because frozen classes are slow to import.
"""

from dataclasses import dataclass
from typing import Literal

from numpy.typing import ArrayLike


@dataclass(kw_only=True, eq=False, repr=False)
class Mark:
    """`color` is a role that the theme resolves; None takes the next free one. A `label` goes in the legend.

    Roles: prior, likelihood, posterior (each with its own line style), blue, orange, green, red, purple, ink, muted.
    """

    color: str | None = None
    label: str = ""
    opacity: float | None = None


@dataclass(eq=False, repr=False)
class Line(Mark):
    """Joins the points in order; NaN leaves a gap."""

    x: ArrayLike
    y: ArrayLike
    dash: Literal["solid", "dashed", "dotted"] | None = None


@dataclass(eq=False, repr=False)
class Area(Mark):
    """Fills from zero up to y."""

    x: ArrayLike
    y: ArrayLike


@dataclass(eq=False, repr=False)
class Band(Mark):
    """Fills between two curves; NaN leaves a gap. Without a colour it takes that of the line that it goes with."""

    x: ArrayLike
    low: ArrayLike
    high: ArrayLike


@dataclass(eq=False, repr=False)
class Curves(Mark):
    """Many faint lines, coloured as a band is. y has a row for each, and x is one row or has y's shape."""

    x: ArrayLike
    y: ArrayLike


@dataclass(eq=False, repr=False)
class Contour(Mark):
    """The lines at one `level` of a surface; NaN separates them."""

    x: ArrayLike
    y: ArrayLike
    level: str


@dataclass(eq=False, repr=False)
class Heat(Mark):
    """Cells between the rising edges x and y, shaded by z, which has a row for each y. NaN leaves a cell empty."""

    x: ArrayLike
    y: ArrayLike
    z: ArrayLike
    scale_label: str = ""
    scale_limits: tuple[float, float] | None = None


@dataclass(eq=False, repr=False)
class Rects(Mark):
    """Bars or boxes. A single number serves as that side of them all."""

    left: ArrayLike
    right: ArrayLike
    bottom: ArrayLike
    top: ArrayLike


@dataclass(eq=False, repr=False)
class Points(Mark):
    """`radius` is in pixels. In a panel with an `aspect`, the page shrinks points that would not fit side by side."""

    x: ArrayLike
    y: ArrayLike
    radius: float = 3
    hollow: bool = False


@dataclass(eq=False, repr=False)
class Polygon(Mark):
    """A filled shape; NaN separates its parts."""

    x: ArrayLike
    y: ArrayLike


@dataclass(eq=False, repr=False)
class Text(Mark):
    """One label at each point, in ink unless it has a colour."""

    x: ArrayLike
    y: ArrayLike
    text: list[str]
    anchor: Literal["start", "middle", "end"] = "middle"


@dataclass(eq=False, repr=False)
class Rule(Mark):
    """A line right across the panel, where `axis` has the value `at`."""

    axis: Literal["x", "y"]
    at: float


@dataclass(frozen=True)
class Axis:
    """`ticks` maps positions to names, for categories. Without `limits`, the axis fits the marks."""

    label: str = ""
    limits: tuple[float, float] | None = None
    ticks: dict[float, str] | None = None
    log: bool = False
    hidden: bool = False


@dataclass(frozen=True)
class Panel:
    """`summary` says in words what the picture shows. `aspect` fixes height / width, as for a map.

    `rescaled` holds the same picture with other y labels (counts as densities); an overlay picks the one that fits.
    """

    marks: tuple[Mark, ...]
    x: Axis = Axis()
    y: Axis = Axis()
    title: str = ""
    summary: str = ""
    aspect: float | None = None
    rescaled: tuple["Panel", ...] = ()
