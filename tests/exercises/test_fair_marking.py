"""Relative tolerances, exact counts, printed answers, assignments' own figures, and what the first release gave."""

import json
from math import comb
from pathlib import Path

import pytest

from posteriori.exercises.compiler import compile_folder
from posteriori.exercises.text import fill
from pycore.language import LANGUAGES

RELEASE = Path(__file__).parents[1] / "work" / "release"
RECORDED = json.loads((RELEASE / "recorded.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def marked():
    return {name: found.data["en"] for name, found in compile_folder(RELEASE / "course/exercises", ["en"]).items()}


def typed(*texts, language="en"):
    return {"kind": "number", "typed": texts, "language": language}


def returned(*values):
    return {"status": "returned", "values": values}


def verdicts(page_logic, exercises, calls):
    return [mark["verdict"] for mark in page_logic(calls, exercises)]


def test_a_tiny_answer_is_not_zero(page_logic, marked):
    cases = {"0": "wrong", "1e-13": "wrong", "8.9e-16": "right", "0.5^50": "right", "0.5^49": "wrong"}
    assert verdicts(page_logic, marked, [["mark", "tiny", 0, typed(text)] for text in cases]) == list(cases.values())
    right = [0.5**60, 0.3**20 * 0.7**40]
    runs = [returned(0, 0), returned(*(2 * value for value in right)), returned(*(v * (1 + 1e-9) for v in right))]
    assert verdicts(page_logic, marked, [["markCode", "likelihood", run] for run in runs]) == ["wrong"] * 2 + ["right"]


def test_zero_allows_for_rounding_error_and_a_slip_may_give_zero(page_logic, compile_source):
    exercises = compile_source(
        """
        Number("none", prompt="?", solution="!", answer=0, unit="number")
        def tiny(n): return 0.5**n
        Code("tiny", prompt="?", function=tiny, inputs=[60], slips=[Slip(lambda n: 0, "Rounded away.")])
        """
    )
    calls = [["mark", "none", 0, typed("0.1+0.2-0.3")], ["markCode", "tiny", returned(0)]]
    assert verdicts(page_logic, exercises, calls) == ["right", "mistake"]


@pytest.mark.parametrize("n", [30, 40, 50])
def test_a_count_is_exact_typed_or_returned(page_logic, compile_source, n):
    exercises = compile_source(
        f"""
        from math import comb
        Number("typed", prompt="?", solution="<<answer>>", answer=comb({n}, {n // 2}), unit="count")
        def ways(n): return comb(n, n // 2)
        Code("returned", prompt="?", function=ways, inputs=[{n}])
        """
    )
    counts = [comb(n, n // 2) + step for step in (-1, 0, 1)]
    calls = [["mark", "typed", 0, typed(str(count))] for count in counts]
    calls += [["markCode", "returned", returned(count)] for count in counts]
    assert verdicts(page_logic, exercises, calls) == ["wrong", "right", "wrong"] * 2
    assert exercises["typed"]["variants"][0]["values"] == [f"{counts[1]:,}"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_answer_that_a_solution_prints_is_accepted_in_every_variant(page_logic, compile_source, language):
    exercises = compile_source(
        """
        pool = {"given": {"k": 1}, "vary": {"k": steps(2, 40)}, "prompt": "<<k>>"}
        for at, solution in enumerate(["<<answer>>", "<<answer:%>>", "<<answer:1>>", "<<answer:%2>>"]):
            Number(f"sure{at}", answer=lambda k: 1 - 1 / 31_234 / k, solution=solution, **pool)
            Number(f"fine{at}", answer=lambda k: k / 43, digits=6, solution=solution, **pool)
            Number(f"large{at}", answer=lambda k: 12_345.678 * k, unit="number", solution=solution, **pool)
            Number(f"odds{at}", answer=lambda k: 1.0521 * k, unit="odds", digits=4, solution=solution, **pool)
            Number(f"tiny{at}", answer=lambda k: 0.7 ** (40 * k), solution=solution, **pool)
        Number("derived", fields=[Field("1", lambda p: p)], derived={"p": lambda k: 1 - 0.3**k / 7},
               where=lambda k: k < 12, variants=5, solution="<<p>>", **pool)
        """,
        [language],
    )
    printed = [
        (name, index, fill(exercise["solution"], variant["values"]))
        for name, exercise in exercises.items()
        for index, variant in enumerate(exercise["variants"])
    ]
    calls = [["mark", name, index, typed(text, language=language)] for name, index, text in printed]
    marks = verdicts(page_logic, exercises, calls)
    assert [case for case, verdict in zip(printed, marks, strict=True) if verdict != "right"] == []
    assert printed[0][2].replace(",", ".") == "0.99997"


def test_odds_do_not_pass_for_a_probability_nor_a_probability_for_odds(page_logic, compile_source):
    exercises = compile_source(
        """
        Number("p", prompt="?", solution="!", answer=2 / 5)
        Number("odds", prompt="?", solution="!", answer=2 / 11, unit="odds")
        """
    )
    refused = [("p", text) for text in ["2:5", "2 para 5", "2 a 5", "2 to 5"]]
    refused += [("odds", text) for text in ["2 em 11", "2 in 11", "2 a cada 11", "2 out of 11"]]
    marks = page_logic([["mark", name, 0, typed(text)] for name, text in refused], exercises)
    notes = [(mark["verdict"], mark["fields"][0]["note"]["key"], mark["fields"][0]["isAmbiguous"]) for mark in marks]
    assert notes == [("unreadable", f"exercise.written_as_{form}", True) for form in ["odds"] * 4 + ["probability"] * 4]
    accepted = [("p", "2 em 5"), ("p", "P(A:B) = 2/5"), ("odds", "2:11"), ("odds", "2 a 11"), ("odds", "2/11")]
    assert set(verdicts(page_logic, exercises, [["mark", name, 0, typed(text)] for name, text in accepted])) == {
        "right"
    }


def test_practice_never_shows_the_figures_of_a_new_assignment(built_in):
    def prompts(exercise):
        return [fill(exercise["prompt"], variant["values"]) for variant in exercise["variants"]]

    varied = [found for found in built_in.values() if len(found.data["en"]["variants"]) > 1]
    assert len(varied) > 30
    for found in varied:
        practice, assigned = found.data["en"], found.assigned["en"]
        reached = prompts(practice)[: practice["practised"] + 1]
        assert min(len(reached), len(assigned["variants"])) > 15, found.id
        assert not set(reached) & set(prompts(assigned)[1:]), found.id


def test_the_releases_exercises_keep_their_fingerprints_and_so_their_figures(built_in):
    released = RECORDED["fingerprints"]
    assert {name: built_in[name].data["en"]["fingerprint"] for name in released} == released


def test_the_releases_hand_in_keeps_its_marks(page_logic, marked):
    responses = json.loads((RELEASE / "hand-in.json").read_text("utf-8"))["responses"]
    assert all(each["fingerprint"] == marked[each["exercise"]]["fingerprint"] for each in responses)
    [shares] = page_logic([["shares", (RELEASE / "hand-in.json").read_text("utf-8"), returned(0, 0)]], marked)
    assert shares == {name: float(mark or 0) for name, mark in RECORDED["marks"].items()}
