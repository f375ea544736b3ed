import pytest
from playwright.sync_api import expect

from tests.support.cells import open_playground, run


@pytest.mark.parametrize(("locale", "language"), [("pt-PT", "pt-BR"), ("en-GB", "en"), ("ja", "en")])
def test_the_root_follows_the_browser(new_page, server, locale, language):
    page = new_page(locale=locale)
    page.goto("")
    expect(page).to_have_url(f"{server.url}{language}/")


def test_the_switch_stays_on_the_page_and_is_remembered(page, server):
    page.goto("en/lessons/grid/")
    page.get_by_role("link", name="Português").click()
    expect(page).to_have_url(f"{server.url}pt-BR/lessons/grid/")
    expect(page.get_by_test_id("run").first).to_have_text("Executar")
    page.goto("")
    expect(page).to_have_url(f"{server.url}pt-BR/")


def test_python_speaks_the_pages_language(page):
    output = run(open_playground(page, "pt-BR"), "from pycore import Pmf\nPmf({'A': 1, 'B': 3}).update([1, 1]).table()")
    expect(output).to_contain_text("0,75")
    expect(output).to_contain_text("erossimilhança")
