"""Small courses, written by the tests."""

import base64
import json
import textwrap

PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


def write_files(folder, files):
    """Text is dedented, and saved as UTF-8."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        data = content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode()
        (folder / name).write_bytes(data)
    return folder


def write_course(folder, lesson, settings="", languages=("en",)):
    """A course with one lesson, at LANGUAGE/lessons/one/."""
    files = {"course.toml": f'format = 1\ntitle = "Test"\nlanguages = {list(languages)}\nlessons = ["one"]\n{settings}'}
    for language in languages:
        files[f"pages/{language}/index.qmd"] = "---\ntitle: Home\n---\n{{< lessons >}}\n"
        files[f"lessons/{language}/one.qmd"] = lesson
    return write_files(folder, files)


def write_flat_course(folder, files, settings="", language="en"):
    """A course in one language, with as little in course.toml as it can have."""
    settings = f'format = 1\ntitle = "Test"\nlanguages = ["{language}"]\n{settings}'
    return write_files(folder, {"course.toml": settings} | files)


def notebook(*cells, language="python"):
    """Each cell is its type, its text, and perhaps further fields."""
    listed = [
        {"cell_type": kind, "source": text.splitlines(keepends=True), "metadata": {}, **dict(*more)}
        for kind, text, *more in cells
    ]
    return json.dumps({"nbformat": 4, "metadata": {"kernelspec": {"language": language}}, "cells": listed})


def page_of(site, slug="one", language="en"):
    """The HTML of a lesson's own content, with no line break after a tag."""
    html = site.files[f"{language}/lessons/{slug}/index.html"].decode()
    return html[html.index("<article") : html.index("</article>")].replace(">\n", ">")
