"""The model of practice, under Node. The student lives in São Paulo, three hours behind UTC."""

import datetime
import json
from collections import Counter
from pathlib import Path

import pytest

from posteriori.exercises.compiler import compile_folder
from tests.support.typescript import calling

EXERCISES = """
from posteriori.exercises import *

for name in "abcdefgh":
    slip = slips.complement if name in "ab" else slips.prior_ignored
    Number(name, lesson="one" if name < "g" else "two", prompt="<<n>>", solution="!", unit="count", variants=8,
           given={"n": 1}, vary={"n": steps(1, 11)}, answer=lambda n: n, slips=[slip(lambda n: n + 100)])
Written("why", lesson="one", prompt="?", solution="!")
"""


def day(number, hour=10):
    date = datetime.date(2027, 3, 1) + datetime.timedelta(number)
    return ["at", f"{date}T{hour:02}:00:00-03:00"]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exercises")
    (folder / "all.py").write_text(EXERCISES, "utf-8")
    return compile_folder(folder, ["en"])


@pytest.fixture(scope="module")
def live(course, tmp_path_factory):
    """Takes steps of student.ts, from day 0, and gives the results of those that have one."""
    run = calling(Path(__file__).with_name("student.ts"), tmp_path_factory.mktemp("practice"))
    exercises = {name: each.data["en"] for name, each in course.items()}

    def live(*steps):
        results = run({"exercises": exercises, "steps": [day(0), *steps]})[1:]
        silent = ("at", "device", "put", "lesson")
        return [result for step, result in zip(steps, results, strict=True) if step[0] not in silent]

    return live


def ids(items):
    return [name for name, _ in items]


def test_what_went_wrong_comes_back_at_once_and_what_went_right_at_growing_gaps(live):
    days = [step for number in range(60) for step in (day(number), ["today", "right"])]
    sets = live(["lesson", "a", "right"], ["lesson", "b", "slip"], ["lesson", "c", "hint"], *days)
    a, b, c = ([number for number, items in enumerate(sets) if name in ids(items)] for name in "abc")
    assert b[:2] == [0, 1] and 0 < c[0] < a[0] <= 4
    gaps = [later - earlier for earlier, later in zip([0, *a], a, strict=False)]
    assert len(gaps) >= 2 and gaps == sorted(set(gaps))
    assert {name for items in sets for name in ids(items)} == set("abc")


def test_a_set_is_short_puts_misses_first_and_stays_the_same_all_day(live):
    begun = [["lesson", name, "wrong" if name in "gh" else "right"] for name in "abcdefgh"]
    first, again, more, last = live(
        *begun, day(9), ["today"], day(9, 23), ["today", "right"], ["more", "right"], ["outlook"]
    )
    assert first == again and len(first) == 5 and sorted(ids(first)[:2]) == ["g", "h"]
    assert sorted(ids(first + more)) == list("abcdefgh")
    assert last["due"] == []


def test_days_are_the_students_own_and_a_set_outlasts_midnight(live):
    late, after_midnight, morning = live(
        ["lesson", "a", "wrong"], day(0, 22), ["today"], day(1, 1), ["today"], day(1, 9), ["today"]
    )
    assert late == after_midnight != morning
    # 22:00 is already tomorrow in UTC, and must not count as a second day's review.
    _, tomorrow = live(["lesson", "a", "wrong"], day(0, 22), ["today", "right"], day(1), ["today"])
    assert ids(tomorrow) == ["a"]


def test_figures_are_new_until_all_are_used_and_never_an_assignments(live, course):
    days = [step for number in range(12) for step in (day(number), ["today", "wrong"], ["exam", ["two"], 2])]
    shown = [variant for items in live(["lesson", "a", "wrong", 2], *days) for name, variant in items if name == "a"]
    assert sorted(shown[:4]) == [1, 3, 4, 5] and all(map(int.__ne__, shown, shown[1:]))
    figures = {course["a"].data["en"]["variants"][variant]["givens"] for variant in shown}
    assert len(figures) == 5 and not figures & {each["givens"] for each in course["a"].assigned["en"]["variants"]}


def test_asking_for_the_solution_counts_as_a_miss_and_a_wrong_clock_hides_nothing(live):
    _, tomorrow = live(["lesson", "a", "right"], day(9), ["today", "peek"], day(10), ["today"])
    assert ids(tomorrow) == ["a"]
    assert ids(*live(day(900), ["lesson", "a", "right"], day(1), ["today"])) == ["a"]


def test_work_from_the_release_is_reviewed_shows_its_slips_and_is_left_as_it_was(live, course):
    def work(name, typed, solved):
        answer = {"kind": "number", "typed": [typed], "language": "en"}
        effort = {"variant": 0, "attempts": 1, "hints": 0, "solutionSeen": False, "solved": solved, "answer": answer}
        return {"fingerprint": course[name].data["en"]["fingerprint"], **effort}

    old = {"exercise:a": work("a", "1", True), "exercise:b": work("b", "101", False)}
    old |= {"exercise:gone": old["exercise:b"], "assignment/week3/12/c": work("c", "101", False)}
    today, slips, stored = live(*(["put", *each] for each in old.items()), ["today", "right"], ["slips"], ["stored"])
    assert ids(today) == ["b", "a"]
    assert slips == [["complement", 1, "b"]]
    assert {key: value for key, value in stored.items() if not key.startswith("practice/")} == old


def test_a_slip_is_counted_across_exercises_and_once_for_the_same_figures(live):
    made = [["lesson", name, "slip"] for name in "caab"]
    assert live(*made, ["slips"]) == [[["complement", 2, "b"], ["prior_ignored", 1, "c"]]]


def test_an_exam_mixes_the_chosen_lessons_and_tells_nothing_until_it_is_finished(live):
    mixed, two = live(["exam", ["one", "two"], 4], ["exam", ["two"], 10])
    assert Counter(name in "gh" for name in ids(mixed)) == {True: 2, False: 2} and "why" in ids(mixed)
    assert sorted(ids(two)) == ["g", "h"]

    items, before, score, again, attempts, today, slips = live(
        ["exam", ["two"], 2, "right", "slip"], ["outlook"], ["finish"], ["finish"], ["attempts"], ["today"], ["slips"]
    )
    assert before == {"due": [], "ahead": []}
    assert score == again == {"right": 1, "count": 2} and attempts == 2
    assert ids(today) == ids(items)[1:] and slips == [["prior_ignored", 1, items[1][0]]]
    assert live(["exam", ["two"], 2], ["finish"], ["attempts"])[1:] == [{"right": 0, "count": 2}, 2]


def test_two_devices_join_with_no_question_and_lose_no_attempt(live):
    weeks = [
        step
        for number in range(1, 13)
        for device in (0, 1)
        for step in (day(number, 9 + device), ["device", device], ["today", "slip"])
    ]
    exam = [["exam", ["two"], 2, "right"], ["device", 0], ["importOther"], ["finish"]]
    ending = [["importOther"], ["attempts"], ["outlook"], ["slips"], ["stored"]]
    start = [["lesson", "a", "slip"], ["device", 1], ["importOther"]]
    results = live(*start, *weeks, *exam, ["device", 1], *ending, ["device", 0], *ending)
    one, other = results[-10:-5], results[-5:]
    assert one[:4] == other[:4]
    assert one[:2] == [True, 1 + 24 + 2]
    assert [value["kind"] for value in one[4].values() if "finishedAt" in value] == ["exam"]


def test_storage_stops_growing(live):
    def months(first, last):
        steps = (day(number) for number in range(first, last))
        return [each for step in steps for each in (step, ["today", "slip"], ["exam", ["two"], 2, "slip"], ["finish"])]

    results = live(["lesson", "a", "slip"], *months(0, 41), ["stored"], *months(41, 50), ["stored"])
    early, late = (len(json.dumps(each)) for each in results if "exercise:a" in each)
    assert late < 1.01 * early < 50_000


def test_damaged_records_are_passed_over_and_later_ones_are_noticed(live):
    damaged = [["put", "practice/sitting/x", {"version": 1, "items": 3}], ["put", "practice/log/a", [None]]]
    later = ["put", "practice/log/b", {"version": 2}]
    today, before, after = live(*damaged, ["lesson", "a", "wrong"], ["today"], ["isTooNew"], later, ["isTooNew"])
    assert (ids(today), before, after) == (["a"], False, True)
