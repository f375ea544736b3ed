"""Marks follow their student as class lists and files come and go, or else are listed for the teacher."""

import itertools
import json
import random
from pathlib import Path

import pytest

from posteriori.exercises.compiler import compile_folder
from tests.support import moodle
from tests.support.assignments import assignment, hand_in, response

TESTS = Path(__file__).parents[1]
WORK = assignment({"why": 1})
ANA = ("Ana", "Souza", "2027001", "ana@example.org", "101")
ELISA = ("Elisa", "Prado", "2027005", "elisa@example.org", "105")


def worksheet(students):
    return moodle.as_csv(moodle.worksheet("pt-BR", students))


def export(students):
    return moodle.as_csv([["Nome", "Sobrenome", "Matrícula", "E-mail"], *(each[:4] for each in students)])


def pasted(students):
    return "\n".join(f"{first} {last}\t{number}" for first, last, number, *_ in students)


def nothing(_):
    return ""


LISTS = [worksheet, export, pasted, nothing]


@pytest.fixture(scope="module")
def exercises():
    compiled = compile_folder(TESTS / "work/release/course/exercises", ["en"])
    return {name: found.data["en"] for name, found in compiled.items()}


@pytest.fixture(scope="module")
def visits(logic, exercises):
    return lambda *steps: logic(("visits", WORK, exercises, steps))[0]


@pytest.fixture(scope="module")
def file(exercises):
    def file(student, name=None, path=None):
        answers = [response(exercises["why"], text=student[3])]
        content = hand_in(WORK, name or " ".join(student[:2]), student[2], answers, version=2)
        return {path or f"{student[4]}.json": content}

    return file


@pytest.mark.parametrize(("first", "second"), [*itertools.permutations(LISTS[:3], 2), (worksheet, nothing)])
def test_marks_grades_and_pending_decisions_outlast_the_list(visits, file, first, second):
    marked = {"grades": {"Elisa Prado": 7}, "rulings": {"Ana Souza": {"share": 0.5, "comment": "Good"}}}
    before, after, late, back, removed = (
        [(row["name"], row["grade"], *row["comments"], *row["open"]) for row in rows]
        for rows in visits(
            {"list": first([ANA, ELISA]), "files": file(ANA)} | marked,
            {"list": second([ANA, ELISA])},
            {"files": file(ELISA)},
            {"list": first([ANA, ELISA])},
            {"list": ""},
        )
    )
    assert before == after == [("Ana Souza", 5, "Good"), ("Elisa Prado", 7)]
    assert late == back == removed == [("Ana Souza", 5, "Good"), ("Elisa Prado", 0, "pending", "grade_outdated")]


def test_a_similar_name_gets_nothing_until_the_teacher_says_so(visits):
    _, [row, waiting], [placed] = visits(
        {"list": worksheet([ELISA]), "grades": {"Elisa Prado": 7}, "comments": {"Elisa Prado": "Oral"}},
        {"list": "Elisa Prado Reis\t2027009"},
        {"place": {"Oral": "Elisa Prado Reis"}},
    )
    assert (row["grade"], row["open"], waiting["unplaced"]["grade"]) == (None, ["unplaced"], 7)
    assert (placed["grade"], placed["comments"], placed["open"]) == (7, ["Oral"], [])


def test_two_grades_that_come_to_one_row_are_both_shown(visits, file):
    *_, [row, waiting] = visits(
        {"list": export([ANA]), "grades": {"Ana Souza": 7}},
        {"list": "", "files": file(("", "", "999", "", ""), "Aninha"), "grades": {"Aninha": 4}},
        {"list": export([ANA]), "owners": {"Aninha": "Ana Souza"}},
    )
    assert (row["grade"], row["open"][-1], waiting["unplaced"]["grade"]) in [(4, "unplaced", 7), (0, "unplaced", 4)]


def test_the_teachers_word_on_a_sender_outlasts_the_list(visits, file):
    step = {"list": worksheet([ANA]), "files": file(ELISA, "Aninha"), "owners": {"Aninha": "Ana Souza"}}
    for rows in visits(step, {"list": export([ANA])}, {"list": pasted([ANA])}):
        assert [(row["name"], row["files"]) for row in rows] == [("Ana Souza", 1)]


def test_the_releases_marks_outlast_its_list(logic, exercises):
    release = json.loads((TESTS / "teacher/release.json").read_text("utf-8"))
    files = {name: json.dumps(content).encode() for name, content in release["files"].items()}
    steps = [{"files": files}, {"list": worksheet([ANA])}, {"list": ""}]
    [results] = logic(("visits", release["storage"]["teacher/assignment/week3"], exercises, steps, release["storage"]))
    first, *later = ([(row["grade"], row["comments"]) for row in rows if row["files"]] for rows in results)
    assert later == [first, first]


def test_known_mistakes_outlast_the_files(logic, exercises):
    work, ratios = assignment({"ratios": 1}), exercises["ratios"]
    files = {f"{at}.json": hand_in(work, f"N{at}", "1", [response(ratios, position=at)]) for at in range(2)}
    [[opened, closed]] = logic(("visits", work, exercises, [{"files": files}, {}]))
    assert any(row["slips"] for row in opened)
    assert [row["slips"] for row in closed] == [row["slips"] for row in opened]


def test_in_any_order_no_comment_is_lost_or_given_to_a_classmate(logic, exercises, file):
    chance = random.Random(12)
    names = ["Ana Lima", "Ana Lima", "Ana Lima Reis", "Ana Souza", "Bia Reis", "Caio de Melo"]
    students = [(*name.split(" ", 1), f"202700{at}", f"s{at}@example.org", f"10{at}") for at, name in enumerate(names)]
    cases = []
    for _ in range(80):
        steps, given, kind = [], {}, nothing
        for _ in range(10):
            student, action = chance.choice(students), chance.choice(["list", "file", "mark"])
            if action == "list":
                kind = chance.choice(LISTS)
                steps.append({"list": kind(chance.sample(students, len(students)))})
            elif action == "file":
                steps.append({"files": file(student, path=chance.choice([None, moodle.folder(student)]))})
            elif kind in (worksheet, export):
                given[student[3]] = student
                steps.append({"comments": {student[3]: student[3]}})
        cases.append(([*steps, {"list": export(students)}], given))
    results = logic(*(("visits", WORK, exercises, steps) for steps, _ in cases))
    for (steps, given), seen in zip(cases, results, strict=True):
        so_far = set()
        for step, rows in zip(steps, seen, strict=True):
            so_far |= set(step.get("comments", ()))
            placed = [(row, comment) for row in rows for comment in row.get("comments", ())]
            listed = {row["unplaced"]["comment"] for row in rows if "unplaced" in row}
            assert {comment for _, comment in placed} | listed == so_far
            for row, comment in placed:
                assert row["name"] == " ".join(given[comment][:2])
                assert row.get("email", comment) == comment
                assert row["number"] in ("", given[comment][2])
        assert {row["email"] for row in seen[-1] if row["comments"]} == set(given)
