"""Marks from several files, the teacher's own grades, the semester, and what the release stored."""

import csv
import json
import re
from pathlib import Path

import pytest

from posteriori.exercises.compiler import compile_folder
from tests.support.assignments import assignment, hand_in, response, variant

TESTS = Path(__file__).parents[1]
WORK = assignment({"fifths": 1, "ways": 3})
WAYS = "155117520"


@pytest.fixture(scope="module")
def exercises():
    return {
        name: found.data["en"]
        for name, found in compile_folder(TESTS / "work/release/course/exercises", ["en"]).items()
    }


@pytest.fixture(scope="module")
def file(exercises):
    def file(day, **answers):
        """Each answer is what was typed, and then the edits that led to it."""
        at = f"2027-03-{day}T12:00:00.000Z"
        responses = [
            response(exercises[name], typed=[typed], language="en") | {"stamp": {"changedAt": at, "edits": edits}}
            for name, (typed, *edits) in answers.items()
        ]
        return {f"{day}.json": hand_in(WORK, "Ana Souza", "1", responses, savedAt=at, version=2)}

    return file


@pytest.fixture(scope="module")
def grades(logic, exercises):
    def grades(*steps):
        return [(row["grade"], *row["open"]) for [row] in logic(("visits", WORK, exercises, steps))[0]]

    return grades


def test_a_later_file_replaces_only_the_answers_that_it_was_made_from(file, grades):
    phone = file(15, fifths=["0.4", ["phone", 1]], ways=["1", ["phone", 2]])
    corrected = file(14, ways=[WAYS, ["phone", 2], ["lab", 1]])  # By a clock that is behind.
    apart = file(16, fifths=["0.5", ["lab", 5]], ways=[WAYS, ["lab", 6]])
    assert grades({"files": phone | corrected}, {}) == [(10,), (10,)]
    assert grades({"files": phone}, {"files": corrected}, {"files": phone}) == [(2.5,), (10,), (10,)]
    assert grades({"files": phone}, {"files": apart}, {}) == [(2.5,), (7.5, "files_differ"), (7.5, "files_differ")]


def test_a_replaced_grade_does_not_pass_to_a_later_file(file, grades):
    first, same = (file(day, ways=["1", ["phone", 1]]) for day in (15, 16))
    later = file(17, ways=[WAYS, ["phone", 2]])
    steps = [{"files": first, "grades": {"Ana Souza": 4}}, {"files": same}, {"files": later}, {}]
    assert grades(*steps) == [(4,), (4,), (7.5, "grade_outdated"), (7.5, "grade_outdated")]
    absent = {"list": "Ana Souza\t1", "grades": {"Ana Souza": 0}}
    assert grades(absent, {"files": later}) == [(0,), (7.5, "grade_outdated")]


@pytest.mark.parametrize("typed", ["2:5", "1.000"])
def test_an_answer_that_reads_two_ways_waits_for_the_teacher(logic, exercises, file, typed):
    exercises = exercises | {
        "fifths": exercises["fifths"] | {"fields": [{"unit": "number" if "." in typed else "probability"}]}
    }
    [[[row]]] = logic(("visits", WORK, exercises, [{"files": file(15, fifths=[typed], ways=[WAYS])}]))
    assert (row["states"], row["marks"], row["open"]) == (["two_ways", "right"], [None, 3], ["pending"])


SEEDS = """
from posteriori.exercises import Number, slips
Number("seeds", given={{"k": 3, "n": 8}}, vary={{"k": range(1, 10), "n": range(10, 30)}}, prompt="<<k>> <<n>>",
       solution="$x$", answer=lambda k, n: (k + 1) / (n + {extra}), slips=[slips.prior_ignored(lambda k, n: k / n)])
"""


@pytest.mark.parametrize("names_figures", [True, False])
def test_a_corrected_exercise_never_marks_a_right_answer_wrong(logic, tmp_path, names_figures):
    def published(extra):
        (tmp_path / "seeds.py").write_text(SEEDS.format(extra=extra))
        return compile_folder(tmp_path, ["en"])["seeds"].assigned["en"]

    mistyped, corrected, work = published(1), published(2), assignment({"seeds": 1}, version=2)
    files, dealt_anew = {}, 0
    for number in map(str, range(10, 50)):
        figures, now = (it["variants"][variant(work, number, it)]["givens"] for it in (mistyped, corrected))
        k, n = map(int, re.findall(r"\d+", figures))
        answer = response(mistyped, typed=[f"{k + 1}/{n + 2}"], language="en")
        answer |= {"figures": figures} if names_figures else {}
        files[f"{number}.json"] = hand_in(work, f"Student {number}", number, [answer], version=2)
        dealt_anew += figures != now
    after = {"corrected": {"seeds": corrected}}
    steps = [{"files": files}, after, after | {"files": files, "accepts": "seeds"}, after]
    [[before, closed, accepted, remembered]] = logic(("visits", work, {"seeds": mistyped}, steps))

    assert dealt_anew > 20 and not any(row["open"] for row in before)
    assert {(*row["states"], *row["open"]) for row in closed} == {("closed", "pending")}
    final = [row["grade"] for row in accepted if not row["open"]]
    assert set(final) <= {10} and (len(final) > 20 or not names_figures)
    assert [(row["grade"], row["open"]) for row in remembered] == [(row["grade"], row["open"]) for row in accepted]


def test_marks_from_two_computers_join_unless_they_disagree(logic):
    desk = {"rulings": {"why:a": {"share": 1}}, "comment": "Good"}
    laptop = {"grade": 9, "rulings": {"mean:b": {"share": 0}}}
    rival = {"rulings": {"why:a": {"share": 0.5}}}
    one, other, third, fourth = logic(
        *(("completed", *pair) for pair in [(desk, laptop), (laptop, desk), (desk, rival), (rival, desk)])
    )
    assert json.dumps(one) == json.dumps(other)
    assert one == {"grade": 9, "comment": "Good", "rulings": desk["rulings"] | laptop["rulings"]}
    assert (third["rulings"], fourth["rulings"]) == (desk["rulings"], rival["rulings"])


def test_the_gradebook_weighs_assignments_and_knows_a_student_across_them(logic):
    def row(name, number, grade, **more):
        return {"name": name, "number": number, "grade": grade, **more}

    first = [row("ana souza", "0027", 10), row("Bia Lima", "28", 4), row("Caio Reis", "29", 8, isListed=True)]
    second = [
        row("Ana P. Souza", "27", 6, isListed=True),
        row("Bia Lima", "82", 8, open=["pending"]),
        row("Caio Reis", "30", None, isListed=True),
    ]
    [totals] = logic(("totals", [[1, first], [3, second]]))
    assert [(it["student"]["name"], it["mean"], it["isFinal"], it["hasSeveralNumbers"]) for it in totals] == [
        ("Ana P. Souza", pytest.approx(7), True, False),
        ("Bia Lima", pytest.approx(7), False, True),
        ("Caio Reis", pytest.approx(2), True, False),
        ("Caio Reis", 0, True, False),
    ]


def test_what_the_release_stored_gives_the_marks_that_it_gave(logic, exercises):
    """The release's own page made the storage and the CSV from these files."""
    release = json.loads((TESTS / "teacher/release.json").read_text("utf-8"))
    files = {name: json.dumps(content).encode() for name, content in release["files"].items()}
    work = release["storage"]["teacher/assignment/week3"]
    [visits] = logic(("visits", work, exercises, [{"files": files}, {}], release["storage"]))
    _, *lines = csv.reader(release["csv"])
    for rows in visits:
        for row, (name, number, *marks, _, grade, _, comments) in zip(rows, lines, strict=True):
            assert (row["name"], row["number"], " ".join(row["comments"])) == (
                name,
                number,
                comments.removeprefix("Q4: "),
            )
            assert row["grade"] == (pytest.approx(float(grade), abs=0.0051) if grade else None)
            assert row["marks"] == [float(mark) if mark else None for mark in marks if grade]
