"""No lesson shows, and no exercise needs, a piece of Python that the course has not yet explained.

tests/course/taught/SLUG.txt lists what a lesson teaches, one piece to a line, under the names that python_pieces.py
gives. A piece counts from the first section whose prose has a sentence with `code` that shows it. Folded and hidden
cells are exempt.
"""

import re
import tomllib
from pathlib import Path

import pytest

from posteriori.builder.course.folder import BUILT_IN
from pycore.language import LANGUAGES
from tests.course.python_pieces import pieces_in, shows
from tests.course.quoting import lesson_path

TAUGHT = Path(__file__).parents[1] / "course" / "taught"
BLOCK = re.compile(r"(?ms)^``` *(\S*)\n(.*?)^```")
OUT_OF_SIGHT = re.compile(r"(?m)^#\| *(code-fold: true|echo: false|include: false)")
SPAN = re.compile(r"`(?!\{python\})([^`]+)`|`[^`]+`")
FEWEST_WORDS = 8


def lessons_in_order():
    return tomllib.loads((BUILT_IN / "course.toml").read_text("utf-8"))["lessons"]


def declared(slug):
    return set((TAUGHT / f"{slug}.txt").read_text("utf-8").splitlines()) - {""}


def sections_of(lesson):
    """A comment in a cell looks like a heading, so cells are passed over."""
    starts = [found.start() for found in re.finditer(rf"{BLOCK.pattern}|^# ", lesson) if found[0] == "# "]
    return [lesson[start:end] for start, end in zip([0, *starts], [*starts, None], strict=True)]


def spans_in(text):
    return [span for span in SPAN.findall(BLOCK.sub("", text)) if span]


def visible_code(text):
    return [code for kind, code in BLOCK.findall(text) if "python" in kind and not OUT_OF_SIGHT.search(code)]


def code_of(exercise):
    texts = [exercise["prompt"], exercise["solution"], *exercise["hints"], *exercise.get("options", [])]
    quoted = [code for text in texts for code in [*visible_code(text), *spans_in(text)]]
    return [exercise.get("starter", ""), exercise.get("source", ""), *quoted]


def explained(section, pieces):
    """A row of a table, or a bare mention, is no explanation."""
    paragraphs = [text for text in BLOCK.sub("", section).split("\n\n") if not text.lstrip().startswith("|")]
    spans = [span for text in paragraphs if len(SPAN.sub("", text).split()) >= FEWEST_WORDS for span in spans_in(text)]
    return {piece for piece in pieces if any(shows(span, piece) for span in spans)}


def faults(lesson, known, teaches, exercises):
    found, said = [], set()
    for section in sections_of(lesson):
        said |= explained(section, teaches - said)
        uses = {section.partition("\n")[0]: visible_code(section)}
        uses |= {name: code_of(exercises[name]) for name in re.findall(r"\{\{< exercise (\S+) >\}\}", section)}
        for place, codes in uses.items():
            if early := set().union(*map(pieces_in, codes)) - known - said:
                found.append(f"{place} uses what is not yet taught: {', '.join(sorted(early))}")
    return found + [f"No sentence explains {piece}" for piece in sorted(teaches - said)]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("slug", lessons_in_order())
def test_python_is_explained_before_it_is_used(course_exercises, slug, language):
    order = lessons_in_order()
    known = set().union(*map(declared, order[: order.index(slug)]))
    lesson = lesson_path(slug, language).read_text("utf-8")
    found = faults(lesson, known, declared(slug), course_exercises[language])
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("code", "pieces"),
    [
        ("a = 1 - 2 * b", set()),
        ("a, b = x[0], x[1:]", {"unpacking", "tuple literal", "index", "slice"}),
        ("big = x > 2\nx[big].sum(axis=0)", {"comparison", "mask", ".sum", "axis"}),
        ("rng = np.random.default_rng(seed)\nrng.normal()", {"np.random.default_rng", ".normal"}),
        ("from math import comb\nfrom pycore import Pmf", {"from", "math.comb"}),
        ("[abs(x) for x in y if x not in z]", {"comprehension", "abs", "in"}),
        ("with a:\n    raise b", {"with", "withitem", "raise"}),
    ],
)
def test_pieces_are_named(code, pieces):
    assert pieces_in(code) == pieces


def test_a_late_or_missing_explanation_is_found():
    cell = "# One\n\n```{python}\n# A comment\nabs(x)\n```\n\n"
    sentence = "The function `abs` takes the sign off a number, and keeps its size.\n\n"
    early = ["# One uses what is not yet taught: abs"]
    assert faults(cell + sentence, set(), {"abs"}, {}) == []
    assert faults(cell + sentence, set(), set(), {}) == early
    assert faults(cell + "# Two\n\n" + sentence, set(), {"abs"}, {}) == early
    assert faults(cell + "Use `abs`.", set(), {"abs"}, {}) == [*early, "No sentence explains abs"]
    assert faults(cell.replace("# A comment", "#| code-fold: true"), set(), set(), {}) == []
    exercise = {"prompt": "", "solution": "", "hints": ["Try `min(x)`."]}
    assert faults("{{< exercise a >}}", set(), set(), {"a": exercise}) == ["a uses what is not yet taught: min"]
