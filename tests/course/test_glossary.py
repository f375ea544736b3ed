import re

import pytest

from posteriori.builder.course.folder import BUILT_IN
from pycore.language import LANGUAGES
from tests.course.quoting import lesson_path

ENTRY = re.compile(r"\*\*(.+)\*\*(?: · \*(.+)\*)?\\\n.+ \[(.+)\]\(\.\./lessons/(.+)/#(.+)\)")


def entries(language):
    """A term that is the same in both languages is given once."""
    text = (BUILT_IN / "pages" / language / "glossary.qmd").read_text(encoding="utf-8")
    found = [(term, other or term, *link) for term, other, *link in ENTRY.findall(text)]
    assert len(found) == text.count("\n**") > 0
    return found


def test_both_languages_pair_the_same_terms_with_the_same_passages():
    english = [(term, other, *passage) for term, other, _, *passage in entries("en")]
    assert sorted(english) == sorted((other, term, *passage) for term, other, _, *passage in entries("pt-BR"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_link_has_its_lessons_title_and_leads_to_a_section(language):
    for term, _, title, slug, section in entries(language):
        lesson = lesson_path(slug, language).read_text(encoding="utf-8")
        assert re.search(rf'(?m)^title: "?{re.escape(title)}"?$', lesson), term
        assert f"{{#{section}}}" in lesson, term
