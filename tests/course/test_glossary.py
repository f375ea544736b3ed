import re
import tomllib

from posteriori.builder.course.folder import BUILT_IN


def terms(language):
    text = (BUILT_IN / "pages" / language / "glossary.qmd").read_text(encoding="utf-8")
    found = re.findall(r"\*\*(.+)\*\* · \*(.+)\*\\\n.+&nbsp;(\d+)\]\(\.\./lessons/(.+)/\)", text)
    assert len(found) == text.count("\n**") > 0
    return found


def test_both_languages_pair_the_same_terms_and_number_their_lessons_rightly():
    english, portuguese = terms("en"), terms("pt-BR")
    assert sorted(english) == sorted((other, term, *lesson) for term, other, *lesson in portuguese)
    slugs = tomllib.loads((BUILT_IN / "course.toml").read_text(encoding="utf-8"))["lessons"]
    assert all(slug in slugs for *_, slug in english)
