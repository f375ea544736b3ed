from playwright.sync_api import expect

from tests.support.cells import open_playground, run
from tests.support.isolation import FILL_STORES, LOOK_AROUND, assert_isolated


def test_python_cannot_reach_the_page_or_its_storage(page):
    cell = open_playground(page)
    page.evaluate(FILL_STORES)
    assert_isolated(run(cell, LOOK_AROUND).inner_text())
    code = "from posteriori.kernel.host import bridge\nawait bridge.unpack(['../other-course/index.html'])"
    expect(run(cell, code, ends="error")).to_contain_text("This site has no pack")


def test_the_page_runs_no_inline_script(page):
    open_playground(page)
    add_script = """() => {
      document.body.append(Object.assign(document.createElement("script"), { textContent: "window.ran = true" }));
      return window.ran === true;
    }"""
    assert not page.evaluate(add_script)
