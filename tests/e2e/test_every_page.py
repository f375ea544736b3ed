"""Each page of the site, as a whole."""

import re
from urllib.parse import unquote, urldefrag, urljoin

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import violations

VIEWS = {
    "pt-BR": {"color_scheme": "dark", "viewport": {"width": 360, "height": 740}, "has_touch": True},
    "en": {"color_scheme": "light", "viewport": {"width": 1280, "height": 800}},
}


def pages_of(site, language):
    names = [name for name in sorted(site.files) if name.startswith(f"{language}/") and name.endswith("index.html")]
    return [name.removesuffix("index.html") for name in names]


@pytest.mark.parametrize("language", VIEWS)
def test_every_page_is_accessible_and_fits_the_screen(site, new_page, server, language):
    server.interfere = lambda path: 503 if "/packs/" in path or "offline" in path else None
    page = new_page(**VIEWS[language])
    found = {}
    # Embeds and slides repeat a lesson, and have tests of their own.
    paths = [path for path in pages_of(site, language) if not re.search("/(embed|slides)/", path)]
    # axe takes seconds a lesson, so the two views share the lessons out. On the phone, the others must still fit.
    lessons = [path for path in paths if "/lessons/" in path]
    others = lessons[list(VIEWS).index(language) :: 2]
    for path in [path for path in paths if language == "pt-BR" or path not in others]:
        page.goto(path)
        expect(page.locator("[data-notebook-cell] .editor > pre")).to_have_count(0)
        overflow = page.evaluate("document.documentElement.scrollWidth - innerWidth")
        if problems := ([] if path in others else violations(page)) + [("too wide by", overflow)] * (overflow > 0):
            found[path] = problems
    assert found == {}


def test_both_languages_have_the_same_pages(site):
    english, portuguese = ([path.partition("/")[2] for path in pages_of(site, it)] for it in ("en", "pt-BR"))
    assert english == portuguese


def test_pages_is_told_to_serve_every_file_as_it_is(site_folder):
    assert (site_folder / ".nojekyll").is_file()


def test_every_link_is_relative_and_leads_somewhere(site):
    texts = {name: content.decode() for name, content in site.files.items() if name.endswith(".html")}
    for name, html in texts.items():
        for link in re.findall(r'<\w+ [^>]*?\b(?:href|src)="([^"]*)"', html):
            if not link.startswith(("https://", "data:")):
                target, fragment = urldefrag(unquote(urljoin(f"/course/{name}", link)))
                target = re.sub(r"/$", "/index.html", target.partition("?")[0]).removeprefix("/course/")
                assert target in site.files, (name, link)
                is_a_view = target.endswith("/practice/index.html")  # That page's script reads the fragment.
                assert not fragment or is_a_view or f'id="{fragment}"' in texts[target], (name, link)
