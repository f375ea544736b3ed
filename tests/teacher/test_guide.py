import re
import textwrap

import pytest

from posteriori.builder.course import load_course
from posteriori.builder.document import read_document
from posteriori.builder.pages.teacher_guide import SOURCES
from posteriori.exercises.compiler import compile_folder
from pycore.language import LANGUAGES
from tests.support.courses import write_files


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_guides_three_files_make_a_course(language, tmp_path):
    guide = read_document(SOURCES / f"{language}.md")
    blocks = {token.info: textwrap.dedent(token.content) for token in guide.tokens if token.type == "fence"}
    files = {"course.toml": "toml", "lessons/01-spam.md": "markdown", "exercises/spam.py": "python"}
    write_files(tmp_path, {name: blocks[kind] for name, kind in files.items()})

    assert load_course(tmp_path).languages == [language]
    lesson = read_document(tmp_path / "lessons/01-spam.md")
    assert lesson.findings == []
    exec(lesson.cells[0].code, {})
    assert len(compile_folder(tmp_path / "exercises", [language])["spam"].data[language]["variants"]) == 31
    assert set(re.findall(r"\]\(#(.*?)\)", guide.text)) <= {heading.id for heading in guide.headings}
