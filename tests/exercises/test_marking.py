"""The page's marking, on small exercises whose answers are worked by hand."""

import pytest

from posteriori.exercises.coding import accepts

SOURCE = """
Number("line", prompt="?", solution="!", answer=lambda: 21 / 62, slips=[slips.not_normalised(lambda: 0.0105)])
Number("eighth", prompt="?", solution="!", answer=lambda parts=8: 1 / parts)
Number("rare", prompt="?", solution="!", answer=lambda: 1 / 101)
Number("npv", prompt="?", solution="!", answer=lambda: 0.99972)
Number("pair", prompt="?", solution="!", fields=[
    Field("a", lambda: 9, unit="count"),
    Field("b", lambda: 5, [slips.n_for_failures(lambda: 12)], unit="count"),
])
Proof("proof", prompt="?", solution="!", steps=[["a", "b"], "c", "d"], false_steps=[FalseStep("x", "No.")])
Written("why", prompt="?", solution="!")

def shares(counts):
    return {name: count / sum(counts.values()) for name, count in counts.items()}

Code("shares", prompt="?", function=shares, inputs=[{"a": 1, "b": 3}, {"a": 2}],
     slips=[slips.not_normalised(lambda counts: counts)])
"""


@pytest.fixture
def exercises(compile_source):
    return compile_source(SOURCE)


def outcome(mark):
    return mark["note"]["key"].removeprefix("exercise.") if "note" in mark else mark["verdict"]


def typed(*texts):
    return {"kind": "number", "typed": texts, "language": "pt-BR"}


def test_sensible_rounding_passes_and_careless_rounding_is_told_so(page_logic, exercises):
    expected = {
        "line": {
            **dict.fromkeys(["0,339", "0.34", "34%", "33,87%", "21/62"], "right"),
            **dict.fromkeys(["0,3", "0,33", "0,35"], "near"),
            **dict.fromkeys(["0,0105", "0,011", "1%"], "mistake"),
            **{"0,5": "wrong", "33,9": "not_a_probability", "": "empty", "um terço": "unreadable"},
        },
        "rare": {"0,0099": "right", "1%": "right", "1/100": "right", "0,011": "wrong"},
        "eighth": {"0,12": "right", "0,13": "right", "0,14": "near"},
        "npv": {"0,9997": "right", "1": "near", "0,99": "wrong"},
    }
    for name, cases in expected.items():
        marks = page_logic([["mark", name, 0, typed(text)] for text in cases], exercises)
        assert {text: outcome(mark["fields"][0]) for text, mark in zip(cases, marks, strict=True)} == cases


def test_several_fields_take_the_worst_verdict(page_logic, exercises):
    answers = [("9", "5"), ("9", "12"), ("9,1", "5"), ("8", "12"), ("9", ""), ("9",)]
    marks = page_logic([["mark", "pair", 0, typed(*answer)] for answer in answers], exercises)
    assert [mark["verdict"] for mark in marks] == ["right", "mistake", "wrong", "mistake", "unreadable", "unreadable"]


def test_a_proof_allows_only_the_orders_that_its_author_did(page_logic, exercises):
    position = {step["text"]: index for index, step in enumerate(exercises["proof"]["steps"])}
    cases = {
        **{"abcd": "right", "bacd": "right", "acbd": "step_misplaced", "abc": "steps_missing"},
        **{"aacd": "steps_missing", "abxcd": "mistake", "": "empty"},
    }
    answers = [{"kind": "proof", "steps": [position[letter] for letter in order]} for order in cases]
    marks = page_logic([["mark", "proof", 0, answer] for answer in answers], exercises)
    assert dict(zip(cases, map(outcome, marks), strict=True)) == cases


def test_a_malformed_answer_is_unreadable_and_a_written_one_is_left_to_a_person(page_logic, exercises):
    broken = [None, {}, {"kind": "number"}, {"kind": "proof", "steps": ["length", 99]}, {"kind": "written", "text": 3}]
    marks = page_logic([["mark", name, 0, answer] for name in exercises for answer in broken], exercises)
    assert {mark["verdict"] for mark in marks} == {"unreadable"}
    [mark] = page_logic([["mark", "why", 0, {"kind": "written", "text": "Because."}]], exercises)
    assert mark["verdict"] == "ungraded"


def test_the_build_and_the_page_accept_the_same_values(page_logic, compile_source):
    exercises = compile_source(
        """
        def mixed(n):
            return [n, True, "a", None, {"half": n / 2}]

        Code("mixed", prompt="?", function=mixed, inputs=[1])
        """
    )
    right = [1.0, True, "a", None, {"half": 0.5}]
    others = [1.0, 1.001, 0.0, True, False, "a", "1", None, [1.0], {}, {"half": 0.5000001}, {"half": 0.5, "b": 1.0}]
    returned = [right[:-1], *([*right[:at], other, *right[at + 1 :]] for at in range(5) for other in others)]
    marks = page_logic([["markCode", "mixed", {"status": "returned", "values": [it]}] for it in returned], exercises)
    accept = exercises["mixed"]["variants"][0]["right"]["accept"]
    passes = [accepts(accept, [it]) for it in returned]
    assert passes == [mark["verdict"] == "right" for mark in marks]
    assert sum(passes) == 5


def test_code_is_judged_by_what_it_returned_on_every_input(page_logic, exercises):
    cases = [
        ([{"b": 0.7500000001, "a": 0.25}, {"a": 1}], "right"),
        ([{"a": 1, "b": 3}, {"a": 2}], "mistake"),
        ([{"a": 0.25, "b": 0.75}, {"a": 1, "b": 0}], "returned_other"),
        ([[0.25, 0.75], [1]], "returned_other"),
        ([{"a": 0.25, "b": 0.75}], "returned_nothing"),
    ]
    runs = [{"status": "returned", "values": values} for values, _ in cases]
    marks = page_logic([["markCode", "shares", run] for run in runs], exercises)
    assert [outcome(mark) for mark in marks] == [expected for _, expected in cases]
    assert marks[2]["note"]["values"] == {
        "call": "shares({'a': 2})",
        "returned": '{"a": 1, "b": 0}',
        "expected": '{"a": 1}',
    }
