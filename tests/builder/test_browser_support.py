"""Nothing in the site needs more than Safari 16.4 or Chrome 112. The bundler lowers syntax, and these find the rest."""

import json
import shutil
import subprocess

import pytest

from posteriori.builder.toolchain.node import APP
from tests.support.browser_support import oldest_dom_types, too_new_in_css, too_new_in_html

# Refinements that a page is whole without: of print, and of a scroll bar.
HARMLESS_CSS = {
    *("at-rules.page", "properties.break-after.avoid", "properties.print-color-adjust.exact"),
    *("properties.break-before.avoid", "properties.scrollbar-width", "properties.scrollbar-width.none"),
}
# old-browsers.ts and its styles stand in for these.
REPLACED_HTML = {"global_attributes.popover", "elements.button.popovertarget", "elements.search"}


def test_the_styles(site):
    sheet = site.files[site.bundle.style_sheet()].read_text("utf-8")
    assert too_new_in_css(sheet) - HARMLESS_CSS == set()


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("a{color:light-dark(red,blue)}", {"types.color.light-dark"}),
        ("a:popover-open{text-wrap:balance}", {"selectors.popover-open", "properties.text-wrap"}),
        ("a{grid-template-rows:subgrid}", {"properties.grid-template-rows.subgrid"}),
        ("@supports (text-wrap:balance){a{text-wrap:balance}}a:has(b){height:1dvh}", set()),
    ],
)
def test_the_check_of_styles_finds_what_is_too_new(sheet, expected):
    found = too_new_in_css(sheet)
    assert expected <= found and bool(found) == bool(expected)


def test_the_pages(site):
    pages = [content.decode() for name, content in site.files.items() if name.endswith(".html")]
    assert too_new_in_html("".join(pages)) - REPLACED_HTML == set()


def test_the_scripts(tmp_path):
    """tsconfig.json's `lib` holds JavaScript itself to ES2023. Here the DOM is cut down to match."""
    (tmp_path / "dom.d.ts").write_text(oldest_dom_types(), "utf-8")
    (tmp_path / "too-new.ts").write_text("document.body.showPopover();\nObject.groupBy([], String);\nexport {};")
    settings = {
        "extends": str(APP / "tsconfig.json"),
        "compilerOptions": {"lib": ["es2023"], "typeRoots": [str(APP / "node_modules/@types")]},
        "include": [str(APP / "src"), "*.ts"],
    }
    (tmp_path / "tsconfig.json").write_text(json.dumps(settings))
    tsc = shutil.which("tsc", path=APP / "node_modules/.bin")
    lines = subprocess.run([tsc], cwd=tmp_path, capture_output=True, text=True, check=False).stdout.splitlines()
    assert [line for line in lines if not line.startswith("too-new.ts")] == []
    assert len(lines) == 2
