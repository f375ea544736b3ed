"""Exercises' numbers, and the passages that their slips lead to."""

import functools
from types import SimpleNamespace

import pytest

from posteriori.builder.course.folder import load_course
from posteriori.builder.document.parsing import read_document
from posteriori.builder.render.exercise_places import Places
from posteriori.builder.support.errors import BuildError
from posteriori.exercises.compiler import compile_folder
from tests.support.courses import write_files

EXERCISES = """
from posteriori.exercises import Number, Text, slips

def number(name, *known, **options):
    Number(name, prompt="?", solution="!", answer=lambda: 0.1, slips=known, **options)

number("z", slips.complement(lambda: 0.9), slips.prior_ignored(lambda: 0.5, see="#idea"))
number("y", slips.prior_ignored(lambda: 0.5), slips.complement(lambda: 0.9, see="#more"))
number("x", slips.data_ignored(lambda: 0.5), see=Text(en="coin#idea", pt="coin"))
number("unshown", see="next-week#idea")
"""
LESSONS = {
    "intro": "---\ntitle: Intro\n---\nHello",
    "coin": "---\ntitle: Coin\n---\n# The *idea* {#idea}\n\n# Try {#try}\n\n{{< exercise z >}}\n",
    "dice": "---\ntitle: Dice\n---\n{{< exercise z >}}\n\n{{< exercise y >}}\n\n# More {#more}\n\n{{< exercise x >}}\n",
}


def placed(folder, lessons, language="en", changes=None):
    files = {f"lessons/{code}/{slug}.md": LESSONS[slug] for slug in lessons for code in ("en", "pt-BR")}
    settings = f'format = 1\ntitle = "T"\nlanguages = ["en", "pt-BR"]\nlessons = {lessons}'
    write_files(folder, files | {"course.toml": settings, "exercises/all.py": EXERCISES} | (changes or {}))
    course = load_course(folder)
    site = SimpleNamespace(course=course, document=functools.cache(lambda *name: read_document(course.source(*name))))
    exercises = compile_folder(folder / "exercises", course.languages)
    places = Places(site, language, exercises)
    return {name: places.placed(each.data[language], each) for name, each in exercises.items()}


def test_numbers_follow_the_lessons_and_a_new_lesson_changes_no_id_or_fingerprint(tmp_path):
    before, after = placed(tmp_path, ["coin", "dice"]), placed(tmp_path, ["intro", "coin", "dice"])
    assert [data["number"] for data in before.values()] == ["1.1", "2.1", "2.2", "unshown"]
    assert [data["number"] for data in after.values()] == ["2.1", "3.1", "3.2", "unshown"]
    assert all(data["fingerprint"] == after[name]["fingerprint"] for name, data in before.items())


def test_a_slip_takes_its_own_passage_then_an_earlier_one_then_the_exercises(tmp_path):
    found = placed(tmp_path, ["coin", "dice"])
    assert {name: [slip["passage"]["url"] for slip in data["slips"]] for name, data in found.items()} == {
        "z": ["en/lessons/coin/#try", "en/lessons/coin/#idea"],
        "y": ["en/lessons/coin/#idea", "en/lessons/dice/#more"],
        "x": ["en/lessons/coin/#idea"],
        "unshown": [],
    }
    assert found["x"]["passage"]["title"] == "The <em>idea</em>"
    passage = placed(tmp_path, ["coin", "dice"], "pt-BR")["x"]["passage"]
    assert passage == {"url": "pt-BR/lessons/coin/", "lesson": 1, "title": "Coin"}


def test_a_passage_that_one_language_lacks_stops_the_build(tmp_path):
    changes = {"lessons/pt-BR/coin.md": LESSONS["coin"].replace("#idea", "#ideia")}
    with pytest.raises(BuildError, match=r"all\.py:4: `see` leads to #idea.* in pt-BR"):
        placed(tmp_path, ["coin", "dice"], "pt-BR", changes)
