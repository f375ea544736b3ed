import io
import re

import pytest
from fontTools.ttLib import TTFont
from playwright.sync_api import expect

from tests.support.accessibility import violations
from tests.support.devices import PHONE

TABLES = """
```{python}
from pycore import Pmf, Table
display(Pmf({"A": 0.4, "B": 0.35, "C": 0.25}).update([0.02, 0.03, 0.05]).table())
Table({f"coluna_{number}": [number / 7] for number in range(12)})
```
"""
# Whatever is drawn at each end of the table's last heading is that heading.
LAST_COLUMN_SHOWS = """(frame) => {
  const cell = frame.querySelector("thead th:last-child");
  const { left, right, top, bottom } = cell.getBoundingClientRect();
  return [left + 2, right - 2].every((x) => document.elementFromPoint(x, (top + bottom) / 2) === cell);
}"""
PARAGRAPHS = "() => [...document.querySelectorAll('h1, p, footer')].map((it) => it.getBoundingClientRect().bottom)"


def test_the_fonts_have_our_letters_and_signs_and_their_licences(site):
    def characters(family):
        fonts = [path for name, path in site.files.items() if name.startswith(f"assets/site-{family}-")]
        return {chr(code) for path in fonts for code in TTFont(io.BytesIO(path.read_bytes())).getBestCmap()}

    for family in ("sans", "serif", "mono"):
        assert set("áàâãçéêíóôõúüÁÀÂÃÇÉÊÍÓÔÕÚºª“”–…αβθλμπσΓΔΣ−×÷±·²") <= characters(family)
    assert set("≈≠≤≥∞√∑⁰⁴⁹⁻₁") <= characters("sans")
    licences = site.files["en/licences/index.html"].decode()
    for name in ("roboto", "source-serif-4", "source-code-pro"):
        assert re.search(rf"{name} [\d.]+</summary><pre[^>]*>OFL-1.1[^<]*SIL OPEN FONT LICENSE", licences)


@pytest.mark.parametrize("font", [None, "monospace"])
def test_a_tables_last_column_shows_in_any_font(new_page, deploy, font):
    deploy(TABLES, languages=("pt-BR",))
    page = new_page(**PHONE)
    page.goto("pt-BR/lessons/one/")
    if font:
        page.add_style_tag(content=f"table {{ font-family: {font} !important; letter-spacing: 0.2em }}")
    expect(page.locator(".overflows")).to_have_count(2 if font else 1)
    for frame in page.locator(".output-table .scrolls").all():
        frame.scroll_into_view_if_needed()
        assert frame.evaluate(LAST_COLUMN_SHOWS)


def test_no_line_moves_when_the_fonts_come_late(new_page, deploy):
    deploy("---\ntitle: One\n---\n" + "A posteriori, uma frase comprida o bastante para quebrar. " * 30)
    page, held = new_page(**PHONE), []
    page.route("**/*.woff2", lambda route: held.append(route))
    page.goto("en/lessons/one/", wait_until="domcontentloaded")
    page.wait_for_function("() => performance.getEntriesByName('first-contentful-paint').length")
    before = page.evaluate(PARAGRAPHS)
    assert len(held) == 2
    for route in held:
        route.continue_()
    page.wait_for_load_state("networkidle")
    assert page.evaluate(PARAGRAPHS) == before


def test_an_older_browser_is_told_so_and_can_read_and_use_the_menus(new_page):
    page = new_page(**PHONE)
    page.goto("en/licences/")
    expect(page.get_by_test_id("too-old")).to_be_hidden()
    page.add_init_script("delete window.DecompressionStream; delete HTMLElement.prototype.popover")
    page.reload()
    expect(page.get_by_test_id("too-old")).to_contain_text("Safari 16.4")
    menu, settings = page.get_by_role("link", name="Playground"), page.get_by_label("Dark")
    expect(menu).to_be_hidden()
    page.get_by_role("button", name="Menu").tap()
    expect(menu).to_be_visible()
    assert violations(page) == []
    page.get_by_role("button", name="Settings").tap()
    expect(menu).to_be_hidden()
    settings.check()
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 24, 29)")
    expect(page.get_by_test_id("offline-status")).not_to_be_empty()
    page.keyboard.press("Escape")
    expect(settings).to_be_hidden()
    expect(page.get_by_role("button", name="Settings")).to_be_focused()
