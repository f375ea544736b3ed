import pytest

from posteriori.builder.course.shelves import is_draft


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("---\nDraft: true\n---\n", True),
        ("---\nexecute:\n\tdraft: true\n---\n", True),
        ("---\nformat:\n  html:\n    draft: yes\n---\n", True),
        ("<!-- For March -->\n\n---\ndraft: true\n---\n", True),
        ("---\ntitle: A draft\ndraft: false\n---\n", False),
        ("---\nparams:\n  draft: true\n---\n", False),
        ("Text\n\n---\ndraft: true\n---\n", False),
    ],
)
def test_a_draft_is_seen_wherever_a_setting_may_stand(tmp_path, text, expected):
    (lesson := tmp_path / "a.qmd").write_text(text)
    assert is_draft(lesson) == expected
