"""Small courses, written by the tests."""

import textwrap


def write_course(folder, lesson, settings="", languages=("en",)):
    """A course with one lesson, at LANGUAGE/lessons/one/."""
    files = {"course.toml": f'format = 1\ntitle = "Test"\nlanguages = {list(languages)}\nlessons = ["one"]\n{settings}'}
    for language in languages:
        files[f"pages/{language}/index.qmd"] = "---\ntitle: Home\n---\n{{< lessons >}}\n"
        files[f"lessons/{language}/one.qmd"] = textwrap.dedent(lesson).lstrip("\n")
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder
