"""Bands, faint lines, heat maps, contours and colour by group, read from the data that the renderers get."""

import itertools
import math

import numpy as np
import pytest

from pycore import band, bars, contour, curves, heatmap, hist, plot, scatter, set_language
from tests.pycore.test_charts import marks, output, panel

X = [0, 1, 2]
GRID = np.linspace(-5, 5, 101)


def bell(x, y):
    return np.exp(-(x**2 + y**2) / 2)


def legend(chart, *fields):
    return [tuple(entry[field] for field in fields) for entry in output(chart)["legend"]]


def test_a_band_lies_behind_its_line_in_that_lines_colour():
    line, shade = plot(X, X), band(X, [-1, 0, 1], [1, 2, 3])
    for chart in line + shade + line + shade, shade + line + shade + line:
        assert marks(chart, "type") == ["band", "band", "line", "line"]
        assert marks(chart, "color") == ["blue", "orange", "blue", "orange"]
    assert marks(plot(X, X, color="posterior") + band(X, X, X, color="posterior"), "color") == ["posterior"] * 2


def test_the_legend_shows_an_inner_band_as_dark_as_it_looks():
    nested = band(X, [0] * 3, [9] * 3, label="90%") + band(X, [4] * 3, [5] * 3, label="50%") + plot(X, [4.5] * 3)
    assert legend(nested, "label", "opacity") == [("90%", 0.25), ("50%", 0.438)]


def test_a_band_is_sorted_by_x_and_a_long_one_keeps_the_peaks_of_both_edges():
    assert marks(band([2, 0, 1], [2, 0, 1], [9, 7, 8]), "high") == [[7, 8, 9]]
    low, high = np.zeros(50_000), np.ones(50_000)
    low[12_345], high[43_210] = -7, 9
    [mark] = panel(band(np.arange(50_000), low, high))["marks"]
    assert (min(mark["low"]), max(mark["high"])) == (-7, 9)
    assert len(mark["x"]) < 5000


def test_curves_are_one_mark_that_is_fainter_the_more_it_holds():
    few, many = curves(X, [[0, 1, 2], [0, 2, 4]], label="draws"), curves(X, np.ones((400, 3)))
    assert marks(few, "y") == [[0, 1, 2, None, 0, 2, 4, None]]
    assert marks(many, "opacity")[0] < 0.1 < marks(few, "opacity")[0]
    assert legend(few, "label") == [("draws",)]
    assert marks(curves([[0, 1], [5, 6]], [[1, 2], [3, 4]]), "x") == [[0, 1, None, 5, 6, None]]


def test_a_heat_map_has_a_row_for_each_y_whatever_the_order_of_the_axes():
    for z in [[12, 10, 11], [2, 0, 1]], lambda x, y: x + 10 * y, lambda x, y: math.fsum([x, 10 * y]):
        [mark] = panel(heatmap([2, 0, 1], [1, 0], z))["marks"]
        assert (mark["x"], mark["y"]) == ([-0.5, 0.5, 1.5, 2.5], [-0.5, 0.5, 1.5])
        assert (mark["z"], mark["scale"]["limits"]) == ([0, 1, 2, 10, 11, 12], [0, 12])


def test_a_large_heat_map_is_averaged_around_its_gaps():
    z = np.tile(np.arange(400.0), (2, 1))
    z[0, :3] = -np.inf
    [mark] = panel(heatmap(range(400), [0, 1], z))["marks"]
    assert (len(mark["x"]), mark["z"][:3]) == (201, [None, 3, 4.5])


@pytest.mark.parametrize("mass", [0.5, 0.9, 0.99])
@pytest.mark.parametrize("x", [GRID, np.sinh(GRID / 2)])
def test_a_contour_of_a_normal_density_is_the_circle_that_holds_its_mass(mass, x):
    line = panel(contour(x, GRID, bell, mass=mass))["marks"][0]
    radii = np.hypot(line["x"][:-1], line["y"][:-1])
    assert radii == pytest.approx(math.sqrt(-2 * math.log(1 - mass)), rel=0.015)


def test_contours_choose_round_levels():
    assert panel(contour(GRID, GRID, bell))["marks"][-1]["text"] == ["0.2", "0.4", "0.6", "0.8"]


def test_groups_keep_their_colours_in_any_order_and_across_an_overlay():
    points = scatter([1, 2, 3, 4], [5, 6, 7, 8], color=["m", "f", None, "m"])
    assert legend(points, "label", "color") == [("f", "blue"), ("m", "orange"), ("(missing)", "muted")]
    assert marks(points, "y") == [[6], [5, 8], [7]]
    lines = plot([1, 2, 1, 2], [1, 2, 3, 4], color=["f", "f", "m", "m"])
    assert marks(points + lines, "color")[3:] == ["blue", "orange"]
    assert legend(scatter([1, 2], [1, 2], color=["red", "x"]), "label", "color") == [("red", "red"), ("x", "blue")]
    assert len(set(legend(scatter(range(10), range(10), color=range(10)), "color", "hollow"))) == 10


def test_bars_and_histograms_by_group():
    grouped = bars(["a", "b", "a", "b"], [1, 2, 3, 4], color=[2020, 2020, 2021, 2021])
    assert marks(grouped, "top") == [[1, 2], [3, 4]]
    assert marks(grouped, "right")[0] == marks(grouped, "left")[1] == pytest.approx([0, 1])
    assert marks(hist([1, 1, 2, 2], color=list("aaab"), scale="proportion"), "top") == [[0.666667, 0.333333], [0, 1]]


def test_descriptions_in_portuguese():
    set_language("pt-BR")
    assert "Vai de 0 a 0,5 no início e de 1 a 3 no fim" in panel(band([0, 1], [0, 1], [0.5, 3]))["summary"]
    assert "O maior fica em (0; 0)" in panel(heatmap(GRID, GRID, bell))["summary"]
    assert "O maior fica em (b; c)" in panel(heatmap(["a", "b"], ["c"], [[1, 2]]))["summary"]
    assert "A curva de nível 50% vai de -1,1" in panel(contour(GRID, GRID, bell, mass=0.5))["summary"]


def test_masked_and_missing_values_leave_gaps():
    assert marks(plot(X, np.ma.array([1, 99, 3], mask=[0, 1, 0])), "y") == [[1, None, 3]]
    assert marks(plot(["a", None, "b"], X), "x") == [[0, None, 1]]


def test_a_function_of_the_whole_array_is_not_flattened():
    assert marks(plot(X, lambda x: x / x.max()), "y") == [[0, 0.5, 1]]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: plot([1, 2, 3], lambda r: np.sum([k * np.log(r) for k in (6, 2)]) - 4 * r), "all at once"),
        (lambda: hist(range(10**10)), "more than 10_000_000"),
        (lambda: plot({3, 1, 2}, X), "square brackets"),
        (lambda: plot([0.5, "1,5", 2.5], X), "'1,5'"),
        (lambda: band(X, [1, 1, 5], [2, 2, 2]), "5.0 is above 2.0"),
        (lambda: curves(X, np.ones((3, 5))), r"y\.T"),
        (lambda: curves(X, X), "list of rows"),
        (lambda: curves(X, [[1, 2, 3], [1]]), "equal length"),
        (lambda: curves(X, itertools.repeat(X, 501)), "up to 500"),
        (lambda: heatmap(X, [0, 1], np.ones((3, 2))), r"z\.T"),
        (lambda: heatmap([1, 1], [0], [[1, 2]]), "once"),
        (lambda: contour(X, X, np.ones((3, 3))), "no contour"),
        (lambda: contour(GRID, GRID, lambda x, y: -(x**2), mass=0.5), "logarithms"),
        (lambda: contour(GRID, GRID, bell, mass=90), "0.9"),
        (lambda: scatter(X, X, color=["a"]), "each of the 3"),
        (lambda: scatter(GRID, GRID, color=GRID), "101 different groups"),
        (lambda: bars(["a", "a"], [1, 2], color=["g", "g"]), "more than once"),
    ],
)
def test_refusals(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()
