"""Checks that a lesson quotes the figures that a test has worked out, and no decimal besides."""

import re

from tests.course.quoting import lesson_path

DECIMAL = re.compile(r"\d+\.\d+%?")


def prose(slug, language):
    """Without code or shortcodes, and with every number written as Python would."""
    text = lesson_path(slug, language).read_text("utf-8")
    text = re.sub(r"(?s)```.*?```|`.*?`|\{\{<.*?>\}\}", "", text).replace(r"\%", "%").replace("{,}", ",")
    thousands = "," if language == "en" else r"\."
    text = re.sub(rf"(?<=\d){thousands}(?=\d{{3}}\b)", "", text)
    return re.sub(r"(?<=\d),(?=\d)", ".", text).replace("−", "-")


def assert_every_figure(slug, language, derived, given):
    """`given` has the decimals that the lesson states rather than derives."""
    text, derived = prose(slug, language), [str(figure) for figure in derived]
    missing = [figure for figure in derived if not re.search(rf"(?<![\d.]){re.escape(figure)}(?!\.?\d)", text)]
    unchecked = set(DECIMAL.findall(text)) - set(DECIMAL.findall(" ".join([given, *derived])))
    assert not missing and not unchecked, f"Not in the prose: {missing}. Not in the test: {sorted(unchecked)}."
    answers = re.findall(r'\{\{< guessed \S+ answer="([\d.]+)"', lesson_path(slug, language).read_text("utf-8"))
    assert set(answers) <= {figure.strip("% ") for figure in derived}
