"""Every exercise of the built-in course, in every variant, through the page's own marking."""

import re
from collections import Counter
from fractions import Fraction

import pytest

from posteriori.builder.course.folder import BUILT_IN, load_course
from posteriori.exercises.text import fill
from pycore.language import LANGUAGES

# Exact answers to the problems of "Lição 79: Teorema de Bayes aprofundado", whose figures these exercises open with.
# They were worked in fractions, apart from this project's code.
EXACT = {
    "79.1": "3/10",
    "79.2": "3/10",
    "79.3": "13/50",
    "79.4": "4/13",
    "79.5": "19/218",
    "79.6": "19/20",
    "79.7": "36/43",
    "79.8": "12/37",
    "79.9": "1/2",
    "79.10": "5/7",
    "79.11": "9/20",
    "79.12": "18",
    "79.13": "2/11 2/13",
    "79.15": "9 5",
    "79.16": "1 6 1/7",
    "79.17": "9/14",
    "79.18": "8 32 1/5",
    "79.19": "16/35",
    "79.20": "180/187",
    "79.22": "1000/100999",
    "79.23": "950/1949 999/950",
    "79.24": "297/311",
    "79.25": "7/45",
    "79.26": "153/202",
    "79.27": "14/15",
    "79.28": "8/31 21/62 25/62",
    "79.37": "1/3 2/3 0",
}


def opening(exercise, text):
    return fill(text, exercise["variants"][0]["values"])


def test_the_opening_figures_give_the_reference_answers(course_exercises):
    exercises = course_exercises["en"]
    for name, answers in EXACT.items():
        values = [field["value"] for field in exercises[name]["variants"][0]["fields"]]
        assert values == pytest.approx([Fraction(answer) for answer in answers.split()], rel=1e-9), name

    for name, right in {"79.14": "0.154", "79.21": "Disease B"}.items():
        choice = exercises[name]
        assert opening(choice, choice["options"][choice["variants"][0]["right"]]) == right
    for name, figures in {"79.21": ["53.6%", "4.87%"], "79.32": ["0.29", "0.11", "0.667", "0.567"]}.items():
        assert all(figure in opening(exercises[name], exercises[name]["solution"]) for figure in figures)


def test_all_forty_are_there_with_their_types(course_exercises):
    types = Counter(course_exercises["en"][f"79.{number}"]["type"] for number in range(1, 41))
    assert types == {"application": 18, "modelling": 10, "understanding": 4, "challenge": 5, "proof": 3}


def test_figures_that_hide_a_slip_are_followed_by_a_variant(course_exercises):
    for name in ["79.1", "79.6", "79.18"]:
        assert [variant["followUp"] for variant in course_exercises["en"][name]["variants"]] == [True] + [False] * 30


def test_each_has_a_title_a_lesson_and_if_it_is_a_number_thirty_variants(course_exercises):
    for name, exercise in course_exercises["en"].items():
        assert exercise["title"] and exercise["lesson"], name
        if exercise["kind"] == "number":
            assert len({fill(exercise["prompt"], variant["values"]) for variant in exercise["variants"]}) > 30, name


def number_cases(exercise, variant, language):
    def answer(values, rounded):
        digits = [field["digits"] if rounded and field["digits"] else 10 for field in variant["fields"]]
        typed = [f"{value:.{count}g}" for value, count in zip(values, digits, strict=True)]
        typed = [text.replace(".", ",") for text in typed] if language == "pt-BR" else typed
        return {"kind": "number", "typed": typed, "language": language}

    right = [field["value"] for field in variant["fields"]]
    for rounded in (False, True):
        yield answer(right, rounded), None
        for position, field in enumerate(variant["fields"]):
            for slip in field["slips"]:
                yield answer([*right[:position], slip["value"], *right[position + 1 :]], rounded), slip["slip"]


def choice_cases(exercise, variant, language):
    for position, option in enumerate(variant["order"]):
        yield {"kind": "choice", "position": position}, None if option == variant["right"] else option


def proof_cases(exercise, variant, language):
    steps = list(enumerate(exercise["steps"]))
    right = [index for _, index in sorted((step["rank"], index) for index, step in steps if "rank" in step)]
    yield {"kind": "proof", "steps": right}, None
    yield from (({"kind": "proof", "steps": [index, *right]}, step["slip"]) for index, step in steps if "slip" in step)


def code_cases(exercise, variant, language):
    for slip, outcome in [(None, variant["right"]), *enumerate(variant["slips"])]:
        yield {"status": "returned", "values": outcome["values"]}, slip


CASES = {"number": number_cases, "choice": choice_cases, "proof": proof_cases, "code": code_cases}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("kind", CASES)
def test_the_solution_passes_and_each_slip_gets_its_own_feedback(page_logic, course_exercises, kind, language):
    exercises = {name: data for name, data in course_exercises[language].items() if data["kind"] == kind}
    cases = [
        (name, index, answer, slip)
        for name, exercise in exercises.items()
        for index, variant in enumerate(exercise["variants"])
        for answer, slip in CASES[kind](exercise, variant, language)
    ]
    calls = [["markCode", case[0], case[2]] if kind == "code" else ["mark", *case[:3]] for case in cases]
    for (name, index, answer, slip), mark in zip(cases, page_logic(calls, exercises), strict=True):
        where = f"{name}, variant {index}: {answer}"
        assert mark["verdict"] == ("right" if slip is None else "mistake"), where
        if slip is not None:
            # The source's own figures may make two slips alike, and the student is then told of both.
            assert mark["slips"] == [slip] or (index == 0 and kind == "number" and slip in mark["slips"]), where
            assert exercises[name]["slips"][slip]["feedback"], where

    for name, exercise in exercises.items():
        if kind == "number":
            tried = {slip for case_name, index, _, slip in cases if (case_name, index) == (name, 1)}
            assert tried == {None, *range(len(exercise["slips"]))}, name


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_lesson_shows_its_own_exercises_once(course_exercises, language):
    course = load_course(BUILT_IN)
    for slug in course.lessons:
        shown = re.findall(r"\{\{< exercise (\S+) >\}\}", course.source("lessons", slug, language).read_text("utf-8"))
        own = [name for name, exercise in course_exercises[language].items() if exercise["lesson"] == slug]
        assert sorted(shown) == sorted(own), slug
