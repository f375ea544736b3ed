"""What students typed into the cells of the released lessons stays in those cells, and still runs there.

released_cells.json has the cells of commit 9456973.
"""

import builtins
import json
from dataclasses import replace
from pathlib import Path

import pytest

from posteriori.builder.document.parsing import read_document
from tests.course.quoting import lesson_path
from tests.support.typescript import calling

RELEASED = json.loads(Path(__file__).with_name("released_cells.json").read_text("utf-8"))


def cells_now(page):
    language, slug = page.split("/")
    return read_document(lesson_path(slug, language)).cells


def test_each_draft_finds_its_cell(tmp_path):
    match = calling(Path(__file__).with_name("match_drafts.ts"), tmp_path)
    requests = []
    for page, released in RELEASED.items():
        language = page.split("/")[0]
        drafts = [
            {"code": label, "language": language, "cell": {"id": label, "code": code}, "lesson": []}
            for label, code in released.items()
        ]
        requests.append([[{"id": cell.id, "code": cell.code} for cell in cells_now(page)], drafts, language])
    for page, (cells, *_), matches in zip(RELEASED, requests, match(requests), strict=True):
        found = {cell["id"]: draft["code"] for cell, draft in zip(cells, matches, strict=True) if draft}
        assert found == {label: label for label in RELEASED[page]}, page


def missing_names(cells):
    known, missing = set(dir(builtins)), set()
    for cell in cells:
        defined, used = cell.names()
        missing |= set() if cell.may_fail else used - known
        known |= defined
    return missing


@pytest.mark.parametrize("page", RELEASED)
def test_a_draft_has_the_names_that_it_needs_and_leaves_those_that_later_cells_need(page):
    cells = cells_now(page)
    for label, code in RELEASED[page].items():
        assert not missing_names([replace(cell, code=code) if cell.id == label else cell for cell in cells]), label
