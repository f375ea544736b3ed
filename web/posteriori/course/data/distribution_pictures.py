"""Pictures for the lesson on distributions. The lesson passes in its own words."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import comb

import numpy as np

from pycore import Chart, Normal, hist, read_table
from pycore.charts.marks import Axis, Line, Mark, Panel, Points, Polygon, Rects, Text
from pycore.language import format_number, say

STEEPEST = 0.1
MASSES = (2.4, 4.4)


def path_tree(n: int, k: int, *, letters: str, names: Sequence[str], title: str) -> Chart:
    """Every path through `n` forks, with those that have `k` successes picked out. Success is the first letter."""
    marks: list[Mark] = []
    forks: list[set[tuple[int, float]]] = [set(), set()]
    for path in product((0, 1), repeat=n):
        heights = np.cumsum([0, *((1 - 2 * turn) / 2**step for step, turn in enumerate(path, 1))])
        chosen = path.count(0) == k
        color = "ink" if chosen else "muted"
        marks.append(Line(range(n + 1), heights, color=color, opacity=1 if chosen else 0.15))
        spelt = "".join(letters[turn] for turn in path) + (" ◂" if chosen else "")
        marks.append(Text([1.06 * n], heights[-1:], [spelt], "start", color=color))
        for step, turn in enumerate(path, 1):
            forks[turn].add((step, heights[step]))
    for places, name, color in zip(forks, names, ("orange", "green"), strict=True):
        across, up = zip(*sorted(places), strict=True)
        marks.append(Points(across, up, 5, hollow=color == "green", color=color, label=name))
    heading = title.format(k=k, paths=comb(n, k), total=2**n)
    axes = Axis(limits=(-0.05 * n, 1.4 * n), hidden=True), Axis(limits=(-1.02, 1.02), hidden=True)
    return Chart(Panel(tuple(marks), *axes, heading, summary=heading, aspect=0.9))


def seesaw(distribution: Mapping[int, float], pivot: float, *, left: str, right: str, level: str) -> Chart:
    """The bars stand on a plank, which leans towards the side of the pivot on which the mean lies."""
    values, probabilities = np.array(list(distribution)), np.array(list(distribution.values()))
    excess = values @ probabilities - pivot
    slope = -STEEPEST * np.tanh(excess) / 1.5
    plank = np.array([values.min() - 0.5, values.max() + 0.5])
    sides = values[:, None] + np.array([-0.35, 0.35, 0.35, -0.35, np.nan])
    corners = slope * (sides - pivot) + probabilities[:, None] * np.array([0, 0, 1, 1, 0])
    tops = slope * (values - pivot) + probabilities + 0.05
    marks = (
        Polygon(sides.ravel(), corners.ravel(), color="blue", opacity=0.7),
        Line(plank, slope * (plank - pivot), color="ink"),
        Polygon(pivot + np.array([0, -0.2, 0.2]), [0, -0.3, -0.3], color="orange", opacity=0.9),
        Text(values, tops, [format_number(round(share, 3)) for share in probabilities]),
    )
    heading = (level if abs(excess) < 0.025 else right if excess > 0 else left).format(pivot=format_number(pivot))
    along = Axis(limits=(plank[0], plank[1]), ticks={value: str(value) for value in distribution})
    return Chart(Panel(marks, along, Axis(limits=(-0.3, 0.8), hidden=True), heading, summary=heading))


def female_adelie_masses(*, xlabel: str) -> Chart:
    """The share of the birds in each bin of 0.2 kg."""
    birds = read_table("penguins.csv")
    grams = birds[(birds["species"] == "Adelie") & (birds["sex"] == "female")]["body_mass_g"]
    return hist(grams / 1000, np.arange(2400, 4401, 200) / 1000, scale="proportion", xlabel=xlabel)


def in_bins(curve: Normal, width: float, shaded: tuple[float, float], *, xlabel: str, title: str) -> Chart:
    """The probability of each bin, above the same divided by the width.

    Bins within `shaded` are orange. `title` takes the height of the tallest bar.
    """
    edges = np.linspace(*MASSES, round((MASSES[1] - MASSES[0]) / width) + 1)
    probabilities, middles = np.diff(curve.cdf(edges)), edges[:-1] + width / 2
    inside = (shaded[0] < middles) & (middles < shaded[1])
    tiles = []
    for heights, label, top in (
        (probabilities, say("chart.probability"), 0.6),
        (probabilities / width, say("chart.density"), 1.6),
    ):
        marks = tuple(
            Rects(edges[:-1][part], edges[1:][part], 0, heights[part], color=color)
            for part, color in ((~inside, "blue"), (inside, "orange"))
        )
        heading = title.format(format_number(heights.max(), 3))
        tiles.append(Panel(marks, Axis(xlabel, MASSES), Axis(label, (0, top)), heading, summary=heading, aspect=0.35))
    return Chart(*tiles, columns=1)
