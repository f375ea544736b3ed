from playwright.sync_api import expect

from tests.support.cells import run

LESSON = """
    ::: {.callout-note collapse="true"}
    A folded derivation
    :::

    ```{python}
    from pycore import Beta
    Beta(7, 4).plot()
    ```
"""


def style(locator, name):
    return locator.first.evaluate("(node, name) => getComputedStyle(node)[name]", name)


def test_the_theme_is_remembered_and_paper_is_white(page, deploy):
    deploy(LESSON)
    page.goto("en/lessons/one/")
    light = style(page.locator("body"), "color")
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Dark").check()
    page.reload()
    assert style(page.locator("body"), "color") != light

    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert style(page.locator("body"), "color") == light
    expect(page.get_by_text("A folded derivation")).to_be_visible()
    expect(page.get_by_test_id("chart")).to_be_visible()
    expect(page.get_by_test_id("run")).to_be_hidden()


def test_the_projector_enlarges_and_hides_outputs_until_run(new_page, deploy):
    deploy(LESSON)
    page = new_page(viewport={"width": 1024, "height": 768})
    page.goto("en/lessons/one/")
    parts = [page.locator(selector) for selector in (".callout-title", ".cm-line", ".chart text")]
    before = [float(style(part, "fontSize")[:-2]) for part in parts]
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Projector").check()
    page.reload()
    expect(page.get_by_test_id("output")).to_be_hidden()
    expect(run(page.get_by_test_id("cell")).get_by_test_id("chart")).to_be_visible()
    assert all(float(style(part, "fontSize")[:-2]) > 1.3 * size for part, size in zip(parts, before, strict=True))
    assert page.evaluate("document.documentElement.scrollWidth") <= 1024
