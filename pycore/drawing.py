"""Controls that are worked with a finger: a curve to draw, and points to move."""

import functools
import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pycore.base import checks
from pycore.base.checks import quote
from pycore.controls import Control
from pycore.language import say

# The page refuses controls beyond these too.
MOST_HEIGHTS = 1001
MOST_POINTS = 200
STARTING_PEAK = 0.7  # Of the pad's height, so that there is room to draw higher.


class Sketch(Control):
    """A curve to draw, from `low` to `high`. The function receives a Grid whose prior is that curve.

    The curve starts flat, or as `start`: a distribution, a function or a list of weights.

    >>> def learn(prior):
    ...     return prior.update(binomial_likelihood(k=6, n=9)).plot_update()
    >>> interact(learn, prior=Sketch(0, 1, start=Beta(2, 2), label="Your prior"))  # doctest: +SKIP
    """

    def __init__(self, low: float, high: float, *, start: Any = None, points: int = 101, label: str = "") -> None:
        from pycore.inference.grid import Grid  # Not at the top: Points needs no distributions.

        points = checks.count(points, "points", least=2, most=MOST_HEIGHTS)
        self.grid = functools.partial(Grid, low, high, points)
        probabilities = self.grid(start).probabilities
        heights = [float(f"{height:.6g}") for height in STARTING_PEAK * probabilities / probabilities.max()]
        # The state is no bare list, which the page would take for presses to repeat one by one.
        state = {"y": heights}
        limits = [float(low), float(high)]
        self.field = {"type": "sketch", "label": label, "limits": limits, "value": state, "start": state}

    def argument(self, state: Any) -> object:
        return self.grid(state["y"])


class Points(Control):
    """Data points to add, drag and remove. The function receives an array of x or, if `y` is given, the pair x, y.

    The points sit on the chart that the function returns if it has the same `xlim` and `ylim`, and otherwise on a
    pad of their own. There are always from `least` to `most` of them, and they move by `xstep` and `ystep`.

    >>> def fit(data):
    ...     x, y = data
    ...     slope = (x * y).sum() / (x * x).sum()
    ...     return plot([0, 10], [0, 10 * slope]).options(xlim=(0, 10), ylim=(0, 20))
    >>> interact(fit, data=Points([1, 4, 8], [3, 9, 15], xlim=(0, 10), ylim=(0, 20)))  # doctest: +SKIP
    """

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike | None = None,
        *,
        xlim: tuple[float, float],
        ylim: tuple[float, float] | None = None,
        xstep: float | None = None,
        ystep: float | None = None,
        least: int = 1,
        most: int = 50,
        label: str = "",
    ) -> None:
        if y is None and (ylim, ystep) != (None, None):
            raise ValueError(say("controls.points_no_y"))
        axes = {"x": _axis("x", xlim, xstep)} | ({} if y is None else {"y": _axis("y", ylim, ystep)})
        given = {"x": x, "y": y}
        value = {name: _coordinates(name, given[name], *axis["limits"]) for name, axis in axes.items()}
        count = len(value["x"])
        if y is not None and len(value["y"]) != count:
            raise ValueError(say("controls.points_lengths", x=count, y=len(value["y"])))
        most = checks.count(most, "most", least=1, most=MOST_POINTS)
        least = checks.count(least, "least", least=0, most=most)
        if not least <= count <= most:
            raise ValueError(say("controls.points_count", count=count, least=least, most=most))
        self.field = {"type": "points", "label": label, "least": least, "most": most, "value": value, "start": value}
        self.field |= axes

    def argument(self, state: Any) -> object:
        x = np.array(state["x"], dtype=float)
        return (x, np.array(state["y"], dtype=float)) if "y" in self.field else x


def _axis(name: str, limits: Any, step: float | None) -> dict[str, Any]:
    ends: list[Any] = list(limits) if isinstance(limits, tuple | list | np.ndarray) else []
    if len(ends) != 2 or not all(isinstance(end, Real) for end in ends) or not 0 < ends[1] - ends[0] < math.inf:
        raise ValueError(say("chart.limits", name=f"{name}lim", value=repr(limits)))
    low, high = float(ends[0]), float(ends[1])
    if step is None:
        step = 10.0 ** round(math.log10((high - low) / 200))
    if not (isinstance(step, Real) and 0 < step <= high - low):
        raise ValueError(say("controls.points_step", name=f"{name}step", step=repr(step), most=quote(high - low)))
    return {"limits": [low, high], "step": float(step)}


def _coordinates(name: str, values: Any, low: float, high: float) -> list[float]:
    coordinates: list[float] = checks.sequence(values, name).tolist()
    for value in coordinates:
        if not low <= value <= high:
            raise ValueError(say("controls.points_outside", name=name, value=quote(value), limits=(low, high)))
    return coordinates
