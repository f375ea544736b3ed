import io
import re
from itertools import pairwise
from pathlib import Path

import contourpy
import numpy as np
import pytest
from matplotlib import image, pyplot

from pycore.charts.basic import bars, plot
from pycore.charts.chart import Chart, panels
from pycore.charts.desktop import COLORS, draw
from pycore.charts.level_lines import trace
from pycore.charts.marks import Area, Line, Panel, Points, Polygon, Rects, Text
from pycore.charts.ranges import band, curves
from pycore.charts.surfaces import contour, heatmap
from pycore.language import set_language


def has_color(pixels, role):
    return (np.rint(255 * pixels[..., :3]) == list(bytes.fromhex(COLORS[role][1:]))).all(axis=-1).any()


@pytest.mark.parametrize("shape", [Line, Area, Points, Polygon, Rects, Text])
def test_every_mark_reaches_the_notebook_picture(shape):
    extra = {Text: [["a", "b", "c", "d"]], Rects: [0, 1]}.get(shape, [])
    mark = shape([0, 1, 2, np.nan], [1, 3, 0.5, 1], *extra, color="red", opacity=1)
    png, _ = Chart(Panel((mark,)))._repr_png_()
    pixels = image.imread(io.BytesIO(png))
    assert has_color(pixels, "red")
    assert not has_color(pixels, "blue")


def test_bands_faint_lines_contours_and_a_heat_map_with_its_scale():
    x, z = [0, 1, 2], [[0, 1, 2], [3, 4, 9]]
    chart = heatmap(x, [0, 1], z, zlabel="depth") + contour(x, [0, 1], z, levels=[2.5])
    main, scale = draw((chart + band(x, [0] * 3, [1] * 3) + curves(x, z))._outputs_()[0]).axes
    cells, shading, faint = main.collections
    assert cells.get_array().tolist() == z
    assert (scale.get_ylabel(), scale.get_ylim()) == ("depth", (0, 9))
    assert shading.get_paths()[0].contains_point((1, 0.5))
    assert [line[:, 1].tolist() for line in faint.get_segments() if len(line)] == z
    assert [text.get_text() for text in main.texts] == ["2.5"]


@pytest.mark.parametrize("seed", range(5))
def test_contours_of_a_rough_surface_are_those_of_contourpy(seed):
    def pieces(lines):
        points = [list(map(tuple, line.round(9).tolist())) for line in lines]
        return {frozenset(pair) for line in points for pair in pairwise(line) if np.isfinite(pair).all()}

    rng = np.random.default_rng(seed)
    x, y, z = np.sort(rng.random(12)), np.sort(rng.random(9)), rng.normal(size=(9, 12))
    z[4, 5] = np.nan
    theirs = contourpy.contour_generator(x, y, z, corner_mask=False).lines(0.2)
    across, up = trace(x, y, z, 0.2)
    assert pieces([np.c_[across, up]]) == pieces(theirs)
    assert np.isnan(across).sum() == len(theirs)


def test_the_figure_follows_the_layout_and_the_language():
    set_language("pt-BR")
    line = plot([0, 1], [0, 2], label="reta", ylim=(0, 5)).vline(0.5, label="meio")
    figure = draw(panels([line, bars({"a": 1, "b": 2}, horizontal=True)])._outputs_()[0])
    left, right = figure.axes
    assert left.get_ylim() == (0, 5)
    assert "1,0" in [label.get_text() for label in left.get_xticklabels()]
    assert [label.get_text() for label in right.get_yticklabels()] == ["a", "b"]
    assert [text.get_text() for text in figure.legends[0].get_texts()] == ["reta", "meio"]


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("a.SVG", b"<?xml"), ("a.pdf", b"%PDF")])
def test_saves_labels_that_look_like_broken_formulas(tmp_path, name, start):
    price = "R$ 5^ a R$"
    bars({price: 1}, title=price, label=price, xlabel=price).save(tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_script_shows_one_window_and_leaves_no_figure(monkeypatch):
    pyplot.switch_backend("agg")
    titles = []
    monkeypatch.setattr(pyplot, "show", lambda: titles.append(pyplot.gca().get_title("left")))
    plot([1, 2], title="T").show()
    assert (titles, pyplot.get_fignums()) == (["T"], [])


def test_the_colours_are_those_of_the_page():
    css = (Path(__file__).parents[2] / "web/posteriori/app/src/widgets/chart/chart.css").read_text(encoding="utf-8")
    page = dict(re.findall(r"--chart-(\w+): light-dark\((#\w+)", css))
    assert page == {role: color for role, color in COLORS.items() if role not in ("ink", "muted")}
