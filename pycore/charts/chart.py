"""The chart that every `.plot()` returns."""

import io
import math
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from numbers import Integral
from typing import NoReturn

import numpy as np

from pycore.base.display import Displayable, Output
from pycore.charts.colors import check_color
from pycore.charts.geometry import Direction, fit
from pycore.charts.inputs import finite
from pycore.charts.marks import Axis, Panel, Rule
from pycore.language import say

OpenLimits = tuple[float | None, float | None]


class Chart(Displayable):
    """A picture of one or more panels. Its methods return a new chart, and `a + b` draws b over a.

    Charts whose y axes measure different things, such as probability and density, are stacked instead.

    >>> from pycore.charts.basic import plot
    >>> plot([0, 1, 2], [0, 1, 4], label="square") + plot([0, 1, 2], [0, 2, 4], label="double")
    <Chart: square: a curve from 0 to 2, ...>
    """

    panels: tuple[Panel, ...]
    columns: int
    title: str

    def __init__(self, *panels: Panel, columns: int = 1, title: str = "") -> None:
        # Not at the top: `from pycore import *` should be quick.
        from pycore.charts.layout import MAX_PANELS, check_size

        if not 1 <= len(panels) <= MAX_PANELS:
            raise ValueError(say("chart.panel_count", count=len(panels), limit=MAX_PANELS))
        if not isinstance(columns, Integral) or columns < 1:
            raise ValueError(say("chart.whole_number", name="columns", value=repr(columns), limit=MAX_PANELS))
        for panel in panels:
            if not isinstance(panel, Panel):
                raise TypeError(say("chart.not_a_panel", kind=type(panel).__name__))
            check_size(panel)
        vars(self).update(panels=panels, columns=int(columns), title=str(title))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(say("chart.immutable"))

    def __repr__(self) -> str:
        from pycore.charts.summary import summary_of

        parts = [self.title, *(part for panel in self.panels for part in (panel.title, summary_of(panel)))]
        return f"<Chart: {' | '.join(str(part) for part in parts if part)}>"

    def _outputs_(self) -> list[Output]:
        from pycore.charts.layout import lay_out

        return [lay_out(self.panels, self.columns, self.title)]

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        from pycore.charts.desktop import draw

        figure, image = draw(self._outputs_()[0]), io.BytesIO()
        figure.savefig(image, format="png", dpi=200)
        return image.getvalue(), {"width": round(100 * figure.get_figwidth())}

    def _show_on_desktop_(self) -> None:
        from matplotlib import pyplot

        from pycore.charts.desktop import draw

        figure = draw(self._outputs_()[0], pyplot.figure())
        pyplot.show()
        if not pyplot.isinteractive():
            pyplot.close(figure)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write this chart to a .png, .svg, .pdf or .jpg file, drawn by matplotlib.

        >>> from pycore.charts.basic import plot
        >>> plot([0, 1, 2], [0, 1, 4]).save("squares.png")  # doctest: +SKIP
        """
        if not os.fspath(path).lower().endswith((".png", ".svg", ".pdf", ".jpg", ".jpeg")):
            raise ValueError(say("chart.file_type", path=repr(str(path))))
        from pycore.charts.desktop import draw

        draw(self._outputs_()[0]).savefig(path, dpi=200)

    def __add__(self, other: "Chart") -> "Chart":
        from pycore.charts.overlay import overlay

        if not isinstance(other, Chart):
            raise TypeError(say("chart.not_a_chart", kind=type(other).__name__))
        columns = max(self.columns, other.columns)
        return Chart(*overlay(self.panels, other.panels), columns=columns, title=self.title or other.title)

    def __radd__(self, other: int) -> "Chart":
        if not isinstance(other, int) or other != 0:  # sum() starts from 0.
            raise TypeError(say("chart.not_a_chart", kind=type(other).__name__))
        return self

    def vline(self, x: float | Iterable[float], label: str = "", color: str | None = None) -> "Chart":
        """This chart with a vertical line at x, or at each of several values.

        >>> from pycore.charts.basic import plot
        >>> plot([0, 1, 2], [0, 1, 4]).vline(1.5, label="limit")
        <Chart: ... limit: a vertical line at 1.5.>
        """
        return self._with_rules("x", x, label, color)

    def hline(self, y: float | Iterable[float], label: str = "", color: str | None = None) -> "Chart":
        """This chart with a horizontal line at y, or at each of several values.

        >>> from pycore.charts.basic import plot
        >>> plot([0, 1, 2], [0, 1, 4]).hline(2)
        <Chart: ... A horizontal line at 2.>
        """
        return self._with_rules("y", y, label, color)

    def _with_rules(self, along: Direction, at: float | Iterable[float], label: str, color: str | None) -> "Chart":
        from pycore.charts.summary import summary_of

        check_color(color)
        places = at if isinstance(at, Iterator) else np.ravel(np.array(at, dtype=object))
        rules = tuple(Rule(along, finite(along, place), label=label, color=color) for place in places)

        def ruled(panel: Panel) -> Panel:
            summary = panel.summary and f"{panel.summary} {summary_of(Panel(rules))}"
            # A height means something on this scale only.
            rescaled = tuple(map(ruled, panel.rescaled)) if along == "x" else ()
            marked = replace(panel, marks=panel.marks + rules, summary=summary, rescaled=rescaled)
            axis: Axis = getattr(panel, along)
            if axis.limits and not all(min(axis.limits) <= rule.at <= max(axis.limits) for rule in rules):
                low, high = fit(Panel(rules, Axis(log=axis.log), Axis(log=axis.log)), along)
                return _with_axis(marked, along, None, (min(low, *axis.limits), max(high, *axis.limits)))
            return marked

        return Chart(*map(ruled, self.panels), columns=self.columns, title=self.title)

    def options(
        self,
        *,
        title: str | None = None,
        xlabel: str | None = None,
        ylabel: str | None = None,
        xlim: OpenLimits | None = None,
        ylim: OpenLimits | None = None,
        summary: str | None = None,
    ) -> "Chart":
        """This chart with another title, axis labels, limits or description. None leaves a limit as it is.

        >>> from pycore.charts.basic import plot
        >>> plot([0, 1, 2], [0, 1, 4]).options(title="Squares", xlabel="n", ylim=(0, 10))
        <Chart: Squares | ...>
        """

        def changed(panel: Panel) -> Panel:
            rescaled = tuple(map(changed, panel.rescaled)) if ylabel is None and ylim is None else ()
            panel = _with_axis(_with_axis(panel, "x", xlabel, xlim), "y", ylabel, ylim)
            if title is not None and len(self.panels) == 1:
                panel = replace(panel, title=str(title))
            return replace(panel, summary=panel.summary if summary is None else str(summary), rescaled=rescaled)

        heading = self.title if title is None else title if len(self.panels) > 1 else ""
        return Chart(*map(changed, self.panels), columns=self.columns, title=heading)


def _with_axis(panel: Panel, along: Direction, label: str | None, limits: OpenLimits | None) -> Panel:
    axis: Axis = getattr(panel, along)
    if label is not None:
        axis = replace(axis, label=str(label))
    if limits is not None:
        name = f"{along}lim"
        ends = tuple(limits) if isinstance(limits, Iterable) else ()
        if len(ends) != 2:
            raise ValueError(say("chart.limits", name=name, value=repr(limits)))
        low, high = (fit(panel, along)[side] if end is None else finite(name, end) for side, end in enumerate(ends))
        if not 0 < high - low < math.inf:
            raise ValueError(say("chart.limits", name=name, value=repr(limits)))
        if axis.log and low <= 0:
            raise ValueError(say("chart.log_positive", name=name))
        axis = replace(axis, limits=(low, high))
    return replace(panel, x=axis) if along == "x" else replace(panel, y=axis)


def panels(charts: Iterable[Chart], columns: int = 3, title: str = "") -> Chart:
    """Charts side by side, in rows of `columns` (fewer on a narrow screen). At most 36.

    >>> from pycore.charts.basic import plot
    >>> panels([plot([0, 1, 2], [0, 1, 2**n], title=f"n = {n}") for n in (1, 2, 3)])
    <Chart: n = 1 | ...>
    """
    if not isinstance(charts, Iterable):
        raise TypeError(say("chart.not_a_list_of_charts"))
    tiles: list[Panel] = []
    for chart in charts:
        if not isinstance(chart, Chart):
            raise TypeError(say("chart.not_a_chart", kind=type(chart).__name__))
        first, *rest = chart.panels
        tiles += [replace(first, title=first.title or chart.title), *rest]
    return Chart(*tiles, columns=columns, title=title)
