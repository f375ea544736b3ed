"""Layout, overlays and thinning, read from the data that the renderers get."""

import itertools
import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pycore.charts.basic import bars, plot, scatter
from pycore.charts.chart import Chart, panels
from pycore.charts.histogram import hist
from pycore.charts.marks import Area, Axis, Line, Panel, Rects, Text
from pycore.charts.ranges import band, curves
from pycore.charts.surfaces import contour, heatmap
from pycore.language import set_language


def output(chart):
    [data] = chart._outputs_()
    return json.loads(json.dumps(data, allow_nan=False))


def panel(chart):
    [only] = output(chart)["panels"]
    return only


def marks(chart, field):
    return [mark[field] for mark in panel(chart)["marks"]]


def curve(**options):
    return plot([0, 1, 2], [0, 1, 4], **options)


@given(st.lists(st.tuples(*[st.floats(-1e300, 1e300) | st.sampled_from([np.nan, np.inf])] * 2)), st.booleans())
def test_any_numbers_give_strict_json_within_the_limits(pairs, dots):
    x, y = zip((0.0, 0.0), *pairs, strict=True)
    drawn = panel(plot(x, y, style="points" if dots else "line"))
    for name, values in (("x", x), ("y", y)):
        low, high = drawn[name]["limits"]
        assert low < high
        assert all(low <= value <= high for value in values if np.isfinite(value))


def test_missing_and_infinite_values_are_gaps():
    assert marks(plot([1, None, np.inf, 4]), "y") == [[1, None, None, 4]]


@pytest.mark.parametrize(("centre", "width", "height"), [(0.6, 1e-6, 1e6), (0, 1, 1e-200), (1e9, 10, 1)])
def test_rounding_keeps_the_picture(centre, width, height):
    steps = np.linspace(-1, 1, 301)
    x, y = centre + width * steps, height * np.exp(-9 * steps**2)
    [line] = panel(plot(x, y))["marks"]
    assert np.abs(line["x"] - x).max() < width / 5000
    assert np.abs(line["y"] - y).max() < height / 5000


@pytest.mark.parametrize("shape", [Line, Area])
def test_a_million_points_keep_their_peaks_and_gaps(shape):
    x, y = np.linspace(0, 1, 1_000_000), np.zeros(1_000_000)
    y[[123_456, 123_457, 765_432]] = 7, np.nan, -3
    chart = Chart(Panel((shape(x, y),)))
    [thinned] = panel(chart)["marks"]
    assert set(thinned["y"]) == {0, 7, -3, None}
    assert thinned["x"][thinned["y"].index(7)] == pytest.approx(0.123456, abs=1e-4)
    assert (thinned["x"][0], thinned["x"][-1]) == (0, 1)
    assert len(json.dumps(output(chart))) < 40_000


def test_zooming_in_on_a_long_curve_brings_back_its_detail():
    x = np.linspace(0, 1, 1_000_000)
    [shown] = marks(plot(x, np.sin(1e4 * x), xlim=(0.5, 0.501)), "x")
    assert sum(0.5 <= value <= 0.501 for value in shown) > 500


def test_a_long_loop_keeps_its_extremes():
    angle = np.linspace(0, 2 * np.pi, 100_001)
    [loop] = panel(plot(np.cos(angle), np.sin(angle)))["marks"]
    assert len(loop["x"]) < 3000
    assert [min(loop["x"]), max(loop["x"]), min(loop["y"]), max(loop["y"])] == [-1, 1, -1, 1]


def test_overlaid_curves_differ_even_beyond_the_palette():
    drawn = panel(sum(curve(color="posterior", label=str(n)) for n in range(12)))["marks"]
    assert drawn[0]["color"] == "posterior"
    assert len({(mark["color"].replace("posterior", "blue"), mark["dash"]) for mark in drawn}) == 12


def test_roles_keep_their_style_and_plain_colours_give_way():
    chart = curve() + curve(color="prior") + curve(color="likelihood") + curve(color="posterior")
    assert marks(chart, "color") == ["purple", "posterior", "prior", "likelihood"]
    assert marks(chart, "dash") == ["solid", "solid", "dashed", "dotted"]


def test_a_line_and_its_points_change_colour_together():
    chart = curve() + curve(style="both", label="b")
    assert marks(chart, "color") == ["blue", "orange", "orange"]
    assert [(entry["label"], entry["type"]) for entry in output(chart)["legend"]] == [("b", "line")]


def test_mass_and_density_are_stacked_on_one_x_range():
    mass, density = bars([0, 5], [0.5, 0.5], ylabel="Probability"), curve(ylabel="Density")
    top, bottom = output(mass + density + density)["panels"]
    assert (top["y"]["label"], len(top["marks"])) == ("Probability", 1)
    assert (bottom["y"]["label"], len(bottom["marks"])) == ("Density", 2)
    assert top["x"]["limits"] == bottom["x"]["limits"]


def test_a_histogram_takes_the_scale_of_what_it_is_overlaid_with():
    draws = hist([0.1, 0.2, 0.3, 0.7], bins=[0, 0.5, 1])
    assert marks(draws, "top") == [[3, 1]]
    assert panel(draws.vline(0.5) + curve(ylabel="Density"))["marks"][0]["top"] == [1.5, 0.5]
    assert marks(bars([1], [1], ylabel="Probability") + hist([1, 2, 2, 2]), "top")[1] == [0.25, 0.75]
    assert len((hist([1, 2], scale="count") + curve(ylabel="Density")).panels) == 2


def test_bars_of_the_same_categories_stand_side_by_side():
    chart = sum(bars({"a": 1, "b": n}) for n in range(4))
    assert [left[0] for left in marks(chart, "left")] == pytest.approx([-0.4, -0.2, 0, 0.2])
    assert len((bars({"a": 1, "b": 2}) + bars({"b": 1, "a": 2})).panels) == 2


def test_labels_move_with_their_bars():
    labelled = Chart(Panel((Rects(0, 1, -0.4, 0.4), Text([1], [0], ["1"])), y=Axis(ticks={0: "a"})))
    first, second, *labels = panel(labelled + labelled)["marks"]
    assert first["top"] + second["top"] == pytest.approx([0.4, 0])
    assert [label["y"] for label in labels] == [[0.2], [-0.2]]


def test_methods_leave_the_chart_and_its_data_alone():
    heights = np.array([1.0, 2.0])
    chart = plot(heights)
    before = output(chart)
    changed = panel(chart.hline(3).options(title="T", xlabel="n", ylim=(0, None)))
    heights[0] = 9
    assert output(chart) == before
    assert (changed["title"], changed["x"]["label"], changed["y"]["limits"][0]) == ("T", "n", 0)
    assert changed["y"]["limits"][1] > 3


def test_a_rule_beyond_the_limits_is_brought_into_view():
    assert panel(curve(xlim=(0, 2)).vline(5))["x"]["limits"][1] > 5


def test_panels_share_a_legend_only_if_it_means_the_same_in_all():
    same = output(panels([curve(label="a"), curve(label="a")]))
    assert (len(same["legend"]), [tile["legend"] for tile in same["panels"]]) == (1, [[], []])
    different = output(panels([curve(label="a"), curve(label="b")]))
    assert (different["legend"], [tile["legend"][0]["label"] for tile in different["panels"]]) == ([], ["a", "b"])


def test_whole_draws_and_names_get_one_bar_each():
    assert marks(hist([3, 5, 5]), "top") == [[1, 0, 2]]
    names = panel(hist(["W", "L", "W"]))
    assert (names["x"]["ticks"], names["marks"][0]["top"]) == ([[0, "W"], [1, "L"]], [2, 1])


def test_draws_from_a_flat_grid_give_flat_bars():
    [tops] = marks(hist(np.tile(np.linspace(0, 1, 100), 100)), "top")
    assert len(set(tops)) == 1


@given(st.lists(st.floats(-1e6, 1e6) | st.integers(-500, 500), min_size=1))
def test_a_histogram_counts_every_draw(draws):
    assert sum(marks(hist(draws), "top")[0]) == len(draws)


def test_far_draws_out_of_view_do_not_widen_the_bars():
    [bar] = panel(hist([*np.sqrt(np.linspace(0, 1, 998)), 2, 1e9], xlim=(0, 1), scale="proportion"))["marks"]
    assert bar["right"][0] - bar["left"][0] < 0.1
    assert sum(bar["top"]) == pytest.approx(0.999)


def test_a_few_bars_are_labelled_with_their_own_values():
    assert panel(bars([0, 0.25, 0.5], [1, 2, 3]))["x"]["ticks"] == [[0, "0"], [0.25, "0.25"], [0.5, "0.5"]]


def test_dates_are_spaced_by_time():
    drawn = panel(plot(np.array(["1970-01-02", "1970-01-03", "1970-02-01"], "datetime64[D]"), [1, 2, 3]))
    assert drawn["x"]["ticks"] == [[1, "1970-01-02"], [2, "1970-01-03"], [31, "1970-02-01"]]


def test_a_function_need_not_take_arrays():
    assert marks(plot([1, 2, 3], lambda x: 1 if x < 2 else 0), "y") == [[1, 0, 0]]


def test_the_summary_speaks_the_language():
    set_language("pt-BR")
    chart = bars({"A": 0.25, "B": 0.75}, horizontal=True)
    assert panel(chart)["summary"] == "Barras (2) de A a B; a maior (0,75) fica em B."
    assert panel(chart.options(summary="Duas barras."))["summary"] == "Duas barras."


@pytest.mark.parametrize(
    ("call", "english", "portuguese"),
    [
        (lambda: plot([1, 2], [0, 5, 1]), "lengths are 2 and 3", "têm 2 e 3"),
        (lambda: plot([1, 2], [1, "0,5"]), "has '0,5'", "contém '0,5'"),
        (lambda: plot(1, 2), "square brackets", "colchetes"),
        (lambda: plot([], []), "no values", "não tem valores"),
        (lambda: plot(np.ones((2, 2))), "one column", "uma coluna"),
        (lambda: plot([1, -1], ylog=True), "above zero", "maiores que zero"),
        (lambda: plot([1, 1e308]), "too large", "grande demais"),
        (lambda: curve(color="pink"), "no colour 'pink'", "cor 'pink'"),
        (lambda: curve(style="o"), "'points'", "'points'"),
        (lambda: curve(xlim=(1, 0)), "smaller first", "menor primeiro"),
        (lambda: curve().vline("0,5"), "finite number", "número finito"),
        (lambda: curve() + None, "not a NoneType", "não um NoneType"),
        (lambda: scatter(range(20_001), range(20_001)), "limit is 20000", "limite é 20000"),
        (lambda: bars(["a", "a"], [1, 2]), "'a' occurs more", "'a' aparece mais"),
        (lambda: bars(["a", "b"]), "use hist", "use hist"),
        (lambda: hist([1, np.nan]), "missing", "ausentes"),
        (lambda: hist([0.5, "n/a"]), "has 'n/a'", "contém 'n/a'"),
        (lambda: hist([1, 2], bins=10**9), "1 to 1000", "1 a 1000"),
        (lambda: panels(curve(), curve()), "square brackets", "colchetes"),
        (lambda: panels([curve()] * 37), "1 to 36", "1 a 36"),
        (lambda: curve().save("chart"), "must end in", "precisa terminar"),
    ],
)
def test_mistakes_are_explained(call, english, portuguese):
    for language, expected in (("en", english), ("pt-BR", portuguese)):
        set_language(language)
        with pytest.raises((TypeError, ValueError), match=expected):
            call()._outputs_()


def test_a_plotted_function_may_count_with_whole_places():
    [line] = plot(range(1, 5), lambda n: sum(range(n))).panels[0].marks
    assert list(line.y) == [0, 1, 3, 6]


def test_a_histogram_of_measurements_has_round_edges():
    [bars] = hist([0.13, 0.3, 0.37, 0.52, 0.6]).panels[0].marks
    assert bars.left.tolist() == [0.1, 0.2, 0.3, 0.4, 0.5, 0.6]
    assert bars.top.tolist() == [1, 0, 2, 0, 1, 1]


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
        (lambda: hist(range(10**10)), "10_000_000"),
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


def test_a_bar_with_no_name_is_refused_with_advice_that_fits_text():
    with pytest.raises(ValueError, match="missing names"):
        bars({"a": 1, None: 1})
