"""Traces the lines along which a surface has one height, by marching squares."""

import numpy as np

from pycore.charts.geometry import Floats

Corner = tuple[int, int]  # A row and a column of the surface.
Side = tuple[Corner, Corner]  # Its corner above the level, then its corner below.


def trace(x: Floats, y: Floats, z: Floats, level: float) -> tuple[Floats, Floats]:
    """The x and y of the lines where z equals `level`, with NaN after each line."""
    following = _steps(z, level)
    # A line that runs into the border must be followed from its start. The rest are loops.
    starts = sorted(following.keys() - following.values()) + list(following)
    points: list[tuple[float, float]] = []
    for start in starts:
        line = [start]
        while line[-1] in following:
            line.append(following.pop(line[-1]))
        if len(line) == 1:
            continue
        for above, below in line:
            share = (z[above] - level) / (z[above] - z[below])
            across = x[above[1]] + share * (x[below[1]] - x[above[1]])
            points.append((across, y[above[0]] + share * (y[below[0]] - y[above[0]])))
        points.append((np.nan, np.nan))
    xs, ys = np.array(points, dtype=float).reshape(-1, 2).T
    return xs, ys


def _steps(z: Floats, level: float) -> dict[Side, Side]:
    """For each side by which a line enters a square, the side by which it leaves."""
    squares = np.array([z[:-1, :-1], z[:-1, 1:], z[1:, 1:], z[1:, :-1]])
    crossed = np.isfinite(squares).all(axis=0) & (squares.min(axis=0) < level) & (squares.max(axis=0) >= level)
    steps: dict[Side, Side] = {}
    for row, column in np.argwhere(crossed).tolist():
        corners = [(row, column), (row, column + 1), (row + 1, column + 1), (row + 1, column)]
        sides = list(zip(corners, corners[1:] + corners[:1], strict=True))
        entries = [(one, other) for one, other in sides if z[one] >= level > z[other]]
        exits = [(other, one) for one, other in sides if z[other] >= level > z[one]]
        # At a saddle, two lines cut off the low corners if the middle is high, and otherwise the high ones.
        shared = int(squares[:, row, column].mean() >= level)
        for entry in entries:
            steps[entry] = next((side for side in exits if side[shared] == entry[shared]), exits[0])
    return steps
