"""Slips that are counted across exercises, Portuguese names in code, and answers that depend on a seed."""

import random

import pytest

from posteriori.exercises.coding import accepts
from posteriori.exercises.errors import ExerciseError

HALF = """
def half(x):
    return x / 2

def metade(valor):
    return valor / 2

Code("half", prompt="$x$", function=half, inputs=[1, 4])
"""
BOTH_NAMES = HALF.replace("inputs=", "function_pt=metade, inputs=")
SIMULATED = """
import random

def mean(n, seed=1):
    draws = random.Random(seed)
    return sum(draws.random() for _ in range(n)) / n, n

Code("mean", prompt="$x$", function=mean, inputs=[10_000], seeds=6, tolerance=[0.03, 0.5])
"""


def test_slips_of_one_name_share_a_key_and_options_that_read_the_same_do_not(compile_source):
    found = compile_source("""
        twice = slips.named("Counted twice", "Once is enough.", see="coin#data")
        common = dict(prompt="?", solution="!")
        Number("a", answer=lambda: 0.1, **common,
               slips=[twice(lambda: 0.2), Slip(lambda: 0.3, "No."), slips.complement(lambda: 0.9, feedback="Mine.")])
        Number("b", answer=lambda: 0.1, **common,
               slips=[Slip(lambda: 0.2, "Other.", "counted  twice."), Slip(lambda: 0.9, "?", "The opposite event")])
        Choice("c", options=[Option("Yes", right=True), Option("No", "Why."), Option("2", twice)], **common)
        Proof("d", steps=["1", "2"], false_steps=[FalseStep("No", "Why."), FalseStep("3", twice)], **common)
    """)
    assert {name: [slip["key"] for slip in data["slips"]] for name, data in found.items()} == {
        "a": ["counted twice", "a#2", "complement"],
        "b": ["counted twice", "complement"],
        "c": ["c#1", "c#2", "counted twice"],
        "d": ["d#1", "counted twice"],
    }
    assert found["a"]["slips"][2]["feedback"] == "Mine."
    with pytest.raises(ExerciseError, match="slips="):
        compile_source('Number("a", prompt="?", solution="!", answer=lambda: 0.1, slips=[slips.complement])')


def test_a_portuguese_name_keeps_the_fingerprint_and_the_english_name(compile_source):
    before, after = (compile_source(source, ["pt-BR", "en"])["half"] for source in (HALF, BOTH_NAMES))
    assert after["fingerprint"] == before["fingerprint"]
    assert (after["calls"], after["otherNames"]) == (["metade(1)", "metade(4)"], ["half"])
    assert after["starter"].startswith("def metade(valor):") and "half" not in after["source"]
    renamed = HALF.replace("def half", "def halve").replace("function=half", 'function=halve, formerly="half"')
    after = compile_source(renamed, ["pt-BR", "en"])["half"]
    assert (after["fingerprint"], after["otherNames"]) == (before["fingerprint"], ["half"])
    with pytest.raises(ExerciseError, match="function_pt"):
        compile_source(BOTH_NAMES.replace("valor / 2", "valor // 2"))


def test_any_seed_passes_and_the_fingerprint_follows_the_source_and_not_the_draws(compile_source, monkeypatch):
    data = compile_source(SIMULATED)["mean"]
    accept = data["variants"][0]["right"]["accept"]
    for seed in range(100, 150):
        draws = random.Random(seed)
        assert accepts(accept, [[sum(draws.random() for _ in range(10_000)) / 10_000, 10_000]])
    assert not accepts(accept, [[0.55, 10_000]]) and not accepts(accept, [[0.5, 10_001]])
    assert compile_source(SIMULATED.replace("/ n, n", "/ (n + 1), n"))["mean"]["fingerprint"] != data["fingerprint"]
    monkeypatch.setattr(random, "Random", lambda seed, generator=random.Random: generator(f"elsewhere {seed}"))
    elsewhere = compile_source(SIMULATED)["mean"]
    assert elsewhere["variants"] != data["variants"] and elsewhere["fingerprint"] == data["fingerprint"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0.03", "0.002", "Another seed could be marked wrong"),
        ("[0.03, 0.5]", "[0.03]", "shaped like the result"),
        ("[0.03, 0.5]", '"0.03"', "shaped like the result"),
        ("/ n, n", "/ n, str(seed)", "Only numbers may differ"),
        ("seed=1):", "start=1):", "needs a parameter"),
    ],
)
def test_a_simulation_that_could_be_marked_unfairly_is_refused(compile_source, old, new, message):
    with pytest.raises(ExerciseError, match=message):
        compile_source(SIMULATED.replace(old, new))


def test_a_typed_number_may_have_a_margin_in_place_of_digits(compile_source, page_logic):
    exercises = compile_source("""
        Number("b", prompt="?", solution="<<answer>>", unit="number", answer=lambda: 12.34, tolerance=0.5,
               slips=[Slip(lambda: 20, "No.")])
    """)
    answers = [{"kind": "number", "typed": [typed], "language": "en"} for typed in ("11.9", "12.8", "12.9", "20.4")]
    marks = page_logic([["mark", "b", 0, answer] for answer in answers], exercises)
    assert [mark["verdict"] for mark in marks] == ["right", "right", "wrong", "mistake"]


def test_a_function_that_only_prints_and_a_misspelt_figure_are_named(compile_source):
    with pytest.raises(ExerciseError, match="double returns nothing"):
        compile_source('def double(a): print(2 * a)\nCode("a", prompt="$x$", function=double, inputs=[1, 2])')
    with pytest.raises(ExerciseError, match=r"has N between .* There are: n"):
        compile_source('Number("a", given={"n": 4}, prompt="<<N>>", solution="$x$", answer=lambda n: 1 / n)')
