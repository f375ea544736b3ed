"""Quarto's `{{< include FILE >}}`, which stands for that file's lines."""

import re
from collections.abc import Callable
from pathlib import Path

from posteriori.builder.course.files import course_around, find_path, is_clutter, read_text
from posteriori.builder.document.front_matter import FRONT_MATTER
from posteriori.builder.document.source_text import FENCE, without_comments
from posteriori.builder.support.errors import BuildError, Level, say

INCLUDE = re.compile(r"""([ \t>]*)\{\{<\s*include\s+["']?(.+?)["']?\s*>\}\}\s*""")
Origin = tuple[Path, int]
ReportAt = Callable[[Level, Origin, str], None]


def expanded(text: str, files: list[Path], report: ReportAt, is_code: bool = False) -> list[tuple[str, Origin]]:
    """Each line, less its comments, with where it was written. `files` leads from the lesson to this text's file."""
    path = files[-1]
    if not is_code:
        text = without_comments(text, lambda line: report("broken", (path, line), say("lesson.open_comment")))
    languages = _languages_by_line(text) if "{{<" in text else {}
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        # A listing of Markdown may be showing how to write one.
        if not (found := "{{<" in line and INCLUDE.fullmatch(line)) or languages.get(number) in ("", "markdown", "md"):
            lines.append((line, (path, number)))
            continue
        try:
            file = _included_file(found[2], files)
            inner = FRONT_MATTER.sub(lambda head: "\n" * head[0].count("\n"), read_text(file)).rstrip("\n")
        except BuildError as problem:
            report("broken", (path, number), str(problem))
            continue
        inside = expanded(inner, [*files, file], report, is_code or number in languages)
        lines += [(found[1] + each, origin) for each, origin in inside]
    return lines


def _languages_by_line(text: str) -> dict[int, str]:
    """For the lines that are inside a block of code."""
    languages: dict[int, str] = {}
    for fence in re.finditer(FENCE, text, re.MULTILINE):
        first = text.count("\n", 0, fence.start()) + 1
        languages |= dict.fromkeys(range(first, first + fence[0].count("\n")), fence["info"].strip("{.} "))
    return languages


def _included_file(name: str, files: list[Path]) -> Path:
    """Quarto looks beside the lesson. Only what is in the course's folder may be published."""
    course = course_around(files[0]) or files[0].absolute().parent
    for start in [course] if name.startswith("/") else [files[0].parent, files[-1].parent, course]:
        path = find_path(start, name.lstrip("/"))
        if path and path.is_file() and path.resolve().is_relative_to(course.resolve()):
            if any(map(path.samefile, files)):
                raise BuildError(say("lesson.include_loop", name=name))
            if not is_clutter(path.resolve().relative_to(course.resolve()).as_posix()):
                return path
    raise BuildError(say("lesson.no_include", name=name))
