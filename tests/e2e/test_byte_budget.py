"""Bytes on the wire, which unlike seconds are the same on every machine."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from tests.support.cells import open_playground, run

SAVE_DATA = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"


@pytest.mark.first_visit
def test_first_results(page, server):
    page.add_init_script(SAVE_DATA)  # So that nothing is stored in the background meanwhile.
    cell = open_playground(page)
    expect(run(cell).get_by_test_id("chart")).to_be_visible()
    assert server.link.bytes_sent < 6_400_000
    packs = [path for path in server.requests if "/packs/" in path]
    assert len(packs) == 6, "Start-up imports something outside START_IMPORTS"
    expect(run(cell, "import matplotlib.pyplot as plt\nplt.plot([1, 2]);").get_by_test_id("figure")).to_be_visible()
    assert server.link.bytes_sent < 10_000_000


@pytest.mark.first_visit
def test_reading_a_table_does_not_fetch_the_whole_standard_library(page, server, site):
    code = "open('t.csv', 'w', encoding='cp1252').write('preço;n\\n1,5;2')\nfrom pycore import read_table\n"
    expect(run(open_playground(page), code + "print(read_table('t.csv')['preço'])")).to_contain_text("[1.5]")
    assert f"/course/{site.packs['python.rest']['url']}" not in server.requests


@pytest.mark.first_visit
def test_a_lesson_without_numpy_does_not_fetch_it(page, server, site, deploy):
    deploy("```{python}\nimport math\nitems = [math.pi]\n```\n\n```{python}\nitems.append(1)\nlen(items)\n```\n")
    page.goto("en/lessons/one/")
    cell = page.get_by_test_id("cell").last
    for _ in range(2):
        expect(run(cell)).to_have_text("2")
    assert f"/course/{site.packs['numpy.start']['url']}" not in server.requests
    expect(run(cell, "from numpy import array\nprint(array([2**30]) * 8)")).to_have_text("[8589934592]")


def test_a_lesson_is_readable_with_its_figures_in_350_kb(new_page, server, site):
    """The editor and Python come later, and reading does not wait for them. All lessons share the rest."""

    def own_bytes(slug):
        html = site.files[f"pt-BR/lessons/{slug}/index.html"]
        images = [site.files[name.decode()] for name in re.findall(rb'<img [^>]*src="(?:\.\./){3}([^"]+)"', html)]
        return len(gzip.compress(html)) + sum(map(len, images))

    for slug in sorted(site.course.lessons, key=own_bytes)[-4:]:
        page = new_page()
        page.add_init_script(SAVE_DATA)
        page.route("**/assets/editor-*.js", lambda route: route.abort())
        server.link.bytes_sent = 0
        page.goto(f"pt-BR/lessons/{slug}/")
        page.evaluate("() => Promise.all([...document.images].map((it) => ((it.loading = 'eager'), it.decode())))")
        page.wait_for_load_state("networkidle")
        assert page.locator(".outputs > *").count() > 0
        assert server.link.bytes_sent < 350_000, slug
        page.close()
