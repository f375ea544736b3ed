"""The page's renderer in Chromium, on a page of its own, with charts from pycore."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from pycore.charts.basic import bars, plot
from pycore.charts.chart import Chart, panels
from pycore.charts.histogram import hist
from pycore.charts.marks import Axis, Panel, Points, Text
from pycore.charts.ranges import band, curves
from pycore.charts.surfaces import contour, heatmap
from pycore.language import Catalogue

APP = Path(__file__).parents[2] / "web/posteriori/app"
THEME = """:root { color-scheme: light dark; --ink: light-dark(#222, #eee); --muted: light-dark(#666, #aaa);
  --paper: light-dark(#fff, #181818); --rule: #888; --sans: sans-serif; background: var(--paper) }"""
P = np.linspace(0, 1, 200)
NAMES = ["Linha de produção A", "Linha B (turno da noite)", "Fornecedor terceirizado internacional", "Outros"]
HIDDEN = Axis(hidden=True)
CHARTS = {
    "curves": (plot(P, P, label="one", title="Two", xlabel="p", ylabel="y") + plot(P, P**2, label="two")).vline(0.3),
    "narrow": plot(0.5 + P / 1e6, P / 1e40),
    "log": plot(10 ** (-9 * P), 1e9 * P, xlog=True),
    "names": bars(NAMES, [1, 2, 3, 4]),
    "sideways": bars(NAMES, [1, -2, 3, 4], horizontal=True),
    "dates": plot(np.datetime64("2024-01-01") + np.arange(200), P),
    "nine": panels([hist(np.arange(5**n) % 30, title=f"n = {n}") for n in range(9)], title="Nine"),
    "fit": curves(P, np.outer([1, 2, 3], P), label="draws") + band(P, P, 3 * P, label="90%"),
    "heat": heatmap(P, P, np.outer(P, P) / 1e5, zlabel="density") + contour(P, P, np.outer(P, P), levels=[0.2, 0.6]),
    "diagram": Chart(
        Panel((Points(P, P, label="dots"), Text([0, 1], [1, 0], ["top left", "far right"])), HIDDEN, HIDDEN, aspect=0.6)
    ),
}
# Slanted labels have overlapping boxes even when their letters are apart.
MISPLACED_LABELS = """() => [...document.querySelectorAll(".chart-plot")].flatMap((svg) => {
  const frame = svg.getBoundingClientRect();
  const labels = [...svg.querySelectorAll("text")].map((node) => [node, node.getBoundingClientRect()]);
  const cut = (a) => a.left < frame.left - 1 || a.right > frame.right + 1 || a.bottom > frame.bottom + 2;
  const meet = (a, b) =>
    a !== b && a.left < b.right && b.left < a.right && a.top + 3 < b.bottom && b.top + 3 < a.bottom;
  const upright = (node) => node.getCTM().b === 0;
  return labels.filter(([node, a]) => cut(a) || (upright(node) && labels.some(([n, b]) => upright(n) && meet(a, b))))
    .map(([node]) => node.textContent);
})"""


@pytest.fixture(scope="module")
def tab(browser):
    entry = 'export * from "./src/widgets/chart/draw"; export * from "./src/widgets/chart/size";'
    command = [shutil.which("esbuild", path=APP / "node_modules/.bin"), "--bundle", "--global-name=charts"]
    bundle = subprocess.run(command, input=entry, cwd=APP, capture_output=True, encoding="utf-8", check=True).stdout
    messages = json.dumps(Catalogue(APP.parent / "messages").templates("pt-BR"))
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(
            f'<!doctype html><html lang="pt-BR"><style>{THEME}</style><main></main>'
            f'<script id="messages" type="application/json">{messages}</script>'
        )
        page.add_style_tag(path=APP / "src/widgets/chart/chart.css")
        page.add_script_tag(content=bundle)
        yield page


@pytest.fixture
def page(tab):
    resize(tab, 640)
    yield tab
    assert not tab.page_errors()


def resize(page, width, rem=16):
    page.evaluate(
        """([width, rem]) => {
          document.querySelector("main").style.width = `${width}px`;
          document.documentElement.style.fontSize = `${rem}px`;
        }""",
        [width, rem],
    )


def draw(page, chart):
    """Shows a chart, or raw data, and returns its drawn and predicted heights."""
    return page.evaluate(
        """(json) => {
          const [main, chart] = [document.querySelector("main"), JSON.parse(json)];
          main.replaceChildren(charts.drawChart(chart, main.clientWidth));
          return [main.offsetHeight, charts.chartHeight(chart, main.clientWidth)];
        }""",
        json.dumps(chart._outputs_()[0] if isinstance(chart, Chart) else chart),
    )


@pytest.mark.parametrize(("width", "rem"), [(300, 16), (680, 16), (960, 26)])
@pytest.mark.parametrize("name", CHARTS)
def test_labels_fit_and_the_height_is_foreseen(page, name, width, rem):
    resize(page, width, rem)
    drawn, foreseen = draw(page, CHARTS[name])
    assert page.locator(".chart-plot text").count() >= 2
    assert page.evaluate(MISPLACED_LABELS) == []
    assert abs(drawn - foreseen) <= 4


def test_a_bar_reaches_its_value_on_an_axis_with_decimal_commas(page):
    draw(page, bars({"a": 0.2, "b": 0.4}))
    bar, label = page.locator(".chart-rects").bounding_box(), page.get_by_text("0,40", exact=True).bounding_box()
    assert bar["y"] == pytest.approx(label["y"] + label["height"] / 2, abs=2)


def test_a_cell_is_where_its_names_are_and_has_the_shade_of_its_value(page):
    draw(page, heatmap(["a", "b"], ["up", "down"], [[0, 10], [5, None]], zlabel="n"))
    palest, middle, strongest = page.locator(".chart-heat").first.locator("path").all()
    assert [float(it.get_attribute("fill-opacity")) for it in (palest, middle, strongest)] == [0.06, 0.54, 1]
    cell = strongest.bounding_box()
    column, row = (page.get_by_text(name, exact=True).bounding_box() for name in ("b", "up"))
    assert cell["x"] < column["x"] < cell["x"] + cell["width"]
    assert cell["y"] < row["y"] < cell["y"] + cell["height"]
    expect(page.locator(".chart-scale")).to_contain_text("0246810n")
    page.locator("summary").click()
    expect(page.locator("tbody tr")).to_have_text(["aup0", "bup10", "adown5", "bdown–"])


def test_a_band_breaks_at_a_gap_and_each_faint_line_is_a_layer(page):
    draw(page, band(range(5), [0, 1, None, 1, 0], [2] * 5) + curves([0, 4], [[0, 1], [0, 2], [1, 1]]))
    assert page.locator(".chart-band").get_attribute("d").count("Z") == 2
    expect(page.locator(".chart-curves")).to_have_count(3)
    page.locator("summary").click()
    expect(page.locator("tbody tr").nth(1)).to_have_text("112")


def test_it_follows_its_width_and_the_root_font_size(page):
    draw(page, CHARTS["nine"])
    grid = page.locator(".chart-panels")
    expect(grid).to_have_css("--columns", "3")
    resize(page, 328)
    expect(grid).to_have_css("--columns", "2")
    resize(page, 328, rem=24)
    expect(grid).to_have_css("--columns", "1")


def test_a_replaced_chart_is_freed(page):
    draw(page, CHARTS["curves"])
    page.evaluate("() => { window.old = new WeakRef(document.querySelector('.chart')) }")
    draw(page, CHARTS["names"])
    page.evaluate("() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    page.request_gc()
    assert page.evaluate("() => old.deref() === undefined")


def test_the_table_is_built_when_opened(page):
    draw(page, bars({"A": 0.25, "B": 0.75}, xlabel="urna", ylabel="p").options(summary="Duas barras."))
    expect(page.get_by_role("img")).to_have_accessible_name("Duas barras.")
    assert page.locator("table").count() == 0
    page.get_by_text("Descrição e dados").click()
    expect(page.locator("th, td")).to_have_text(["urna", "p", "A", "0,25", "B", "0,75"])


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(page, scheme):
    page.emulate_media(color_scheme=scheme)
    page.add_script_tag(path=APP / "node_modules/axe-core/axe.min.js")
    draw(page, panels([CHARTS["sideways"], CHARTS["diagram"], hist([1, 2], label="a", xlabel="k")], title="All"))
    page.locator("summary").click()
    expect(page.locator("table")).to_have_count(3)
    assert page.evaluate("async () => (await axe.run('main')).violations.map((found) => found.id)") == []


def test_markup_in_labels_stays_text(page):
    markup = "<b>bold</b>"
    draw(page, bars({markup: 1}, label=markup, title=markup, xlabel=markup))
    page.locator("summary").click()
    expect(page.locator("tbody th")).to_have_text(markup)
    assert page.locator("main b").count() == 0


@pytest.mark.parametrize(
    "spoil",
    [
        lambda panel: panel["marks"][0].update(color="url(#paint)"),
        lambda panel: panel["marks"][0].update(x=["1"]),
        lambda panel: panel["marks"][0].update(y=[0] * 6000),
        lambda panel: panel["x"].update(limits=[1, 1]),
        lambda panel: panel.update(aspect=1e9),
        lambda panel: panel.update(marks=[None]),
        lambda panel: panel["marks"][0].update(type="heat", z=[1], scale=panel["x"]),
        lambda panel: panel.clear(),
    ],
)
def test_malformed_data_is_refused(page, spoil):
    [data] = CHARTS["curves"]._outputs_()
    spoil(data["panels"][0])
    draw(page, data)
    expect(page.get_by_test_id("chart")).to_contain_text("Não foi possível desenhar")
