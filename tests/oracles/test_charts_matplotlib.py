import io
import re
from pathlib import Path

import numpy as np
import pytest
from matplotlib import image, pyplot

from pycore.charts.basic import bars, plot
from pycore.charts.chart import Chart, panels
from pycore.charts.desktop import COLORS, draw
from pycore.charts.marks import Area, Line, Panel, Points, Polygon, Rects, Text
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
