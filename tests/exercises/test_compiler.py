import pytest

from posteriori.exercises.compiler import compile_folder
from posteriori.exercises.errors import ExerciseError
from posteriori.exercises.text import fill

RATIO = """
Number("ratio", prompt="<<a>> of <<b>>", solution="<<answer>>", given={"a": 1, "b": 2},
       vary={"a": steps(1, 9), "b": steps(2, 20)}, where=lambda a, b: a < b,
       answer=lambda a, b: a / b, slips=[slips.complement(lambda a, b: 1 - a / b)])
"""


def test_variants_are_distinct_and_only_the_exercises_own_figures_may_hide_a_slip(compile_source):
    own, *variants = compile_source(RATIO)["ratio"]["variants"]
    assert own["givens"] == "a = 1\nb = 2\n"
    assert own["followUp"] and own["fields"][0]["slips"] == []
    assert len({variant["givens"] for variant in [own, *variants]}) == 31
    for variant in variants:
        a, b = (int(value) for value in variant["values"][:2])
        assert a < b != 2 * a
        assert variant["fields"][0]["value"] == pytest.approx(a / b)


def test_the_fingerprint_follows_the_marking_and_not_the_wording(compile_source):
    def fingerprint(source):
        return compile_source(source)["ratio"]["fingerprint"]

    assert fingerprint(RATIO) == fingerprint(RATIO.replace(" of ", " out of "))
    changes = [("a / b,", "a / (b + 1),"), ("answer=", "digits=3, answer="), ("1 - a / b", "b / a"), ("20", "21")]
    assert len({fingerprint(RATIO), *(fingerprint(RATIO.replace(*change)) for change in changes)}) == 5


def test_values_take_the_languages_marks_except_in_code(compile_source):
    data = compile_source(
        r"""
        Written("w", given={"p": 0.005, "n": 20000, "who": Text(pt="Ana")}, solution="!",
                prompt=r"<<who>>: <<p:%>> de R$<<1 / 3:2>> ou R$<<n>>, $x^<<n * p>> <<<p>>$, `f(<<p>>, <<n>>)`")
        """,
        ["pt-BR"],
    )["w"]
    expected = r"Ana: 0,5% de R$0,33 ou R$20.000, $x^{100} <{0,005}$, `f(0.005, 20000)`"
    assert fill(data["prompt"], data["variants"][0]["values"]) == expected


def test_a_code_solution_brings_only_the_imports_and_helpers_that_it_uses(compile_source):
    data = compile_source(
        """
        import json, math
        HALF = 0.5
        def unused(): ...
        def root(x):
            return math.pow(x, HALF)
        def spread(variance, scale=1):
            return root(variance) * scale
        Code("c", prompt="?", function=spread, inputs=[4, (9, 2)])
        """
    )["c"]
    assert data["starter"] == "import math\n\n\ndef spread(variance, scale=1):\n    ...\n"
    assert "unused" not in data["source"] and "json" not in data["source"]
    namespace = {}
    exec(data["source"], namespace)
    assert [eval(call, namespace) for call in data["calls"]] == data["variants"][0]["right"]["values"] == [2, 6]


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        ('Written("w", solution="",\n  prompt=Text(en="Why?"))', 3, "no pt=... translation"),
        ('Written("w", solution="", prompt="Why?")', 2, "two languages"),
        ('Written("w", solution="", prompt="$\\frac12$")', 2, "Put r before"),
        ('Written("w", solution="", prompt="<<nothing>>")', 2, "has nothing between"),
        ('Written("w", solution="", prompt="<<1 +>>")', 2, "Cannot read"),
        ('x = 1\nWritten("w", promt="")', 3, "promt"),
        ("x = 1\n\nWritten(", 4, "SyntaxError"),
        ('Written("a b", solution="", prompt="")', 2, "letters, digits"),
        ('Written("w", solution="", prompt="")\nWritten("w", solution="", prompt="")', 3, "already used"),
        ('Number("n", prompt="", solution="", given={"a": 1},\n  answer=lambda b: b)', 3, "asks for b"),
        ('Number("n", prompt="", solution="",\n\n  answer=lambda: 1 / 0)', 4, "ZeroDivisionError"),
        ('Number("n", prompt="", solution="", answer=lambda: 18)', 2, 'unit="probability"'),
        ('Number("n", prompt="", solution="", answer=lambda a: a, given={"a": 1}, vary={"a": [0, 1]})', 2, "Only 1 of"),
        ('Number("n", prompt="", solution="", answer=lambda: 1, vary={"a": [0]})', 2, "in `given`"),
        ('Choice("c", prompt="", solution="", options=[Option("1", right=True), Option("2")])', 2, "needs a reason"),
        ('Choice("c", prompt="", solution="", options=[Option("1", "?"), Option("2", "?")])', 2, "0 options are right"),
        ('def f(x): return x\nCode("c", prompt="", function=f, inputs=[1], slips=[Slip(abs, "?")])', 3, "Add an input"),
        ("x = 1\nraise SystemExit", 3, "SystemExit"),
        ("Written(“w”)", 2, "straight quotes"),
        ('given = {"a": 0,5}', 2, "decimals take a point"),
        ("steps(0,1, 0,9, 0,1)", 2, "decimals take a point"),
        ("steps(0.1, 0.9, 0)", 2, "needs a step"),
        ("slips.not_normalized", 2, "Did you mean `not_normalised`?"),
        ('Number("n", anwser=1)', 2, "Did you mean `answer`?"),
        ('Written("w", prompt="")', 2, "Add `solution=...`"),
        ('Choice("c", prompt="", solution="", options=["1", "2"])', 2, "options=[Option("),
        ('Written("w", prompt="", solution="", given={"a": 1}, vary={"a": 2})', 2, "Write `vary` like this"),
        ('def f(x): return x\nCode("c", prompt="", function=f, inputs=[1], seconds="5")', 3, "`seconds=5`"),
    ],
)
def test_an_authoring_error_names_the_file_and_line(compile_source, source, line, message):
    with pytest.raises(ExerciseError) as caught:
        compile_source(source, ["en", "pt-BR"])
    assert f"mine.py:{line}: " in str(caught.value)
    assert message in caught.value.message


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_a_file_saved_on_windows_or_zipped_on_a_mac_is_read(tmp_path, encoding):
    source = "from posteriori.exercises import *\r\ndef média(x): return x\r\n"
    source += 'Code("c", prompt="Ação", function=média, inputs=[1])'
    (tmp_path / "mine.py").write_bytes(source.encode(encoding))
    (tmp_path / "._mine.py").write_bytes(b"\0\5\26\7")
    data = compile_folder(tmp_path, ["pt-BR"])["c"].data["pt-BR"]
    assert (data["prompt"], data["source"]) == ("Ação", "def média(x): return x\n")


def test_a_lone_item_needs_no_brackets_and_numpys_figures_are_plain(compile_source):
    found = compile_source(
        """
        import numpy as np
        Written("w", prompt="?", solution="!", points="One thing")
        Number("n", prompt="?", solution="!", answer=lambda a: a, slips=slips.complement(lambda a: 1 - a),
               given={"a": np.float64(0.1)}, vary={"a": np.arange(0.1, 0.35, 0.1)}, variants=2)
        """
    )
    assert found["w"]["points"] == ["One thing"]
    assert sorted(each["givens"] for each in found["n"]["variants"]) == ["a = 0.1\n", "a = 0.2\n", "a = 0.3\n"]


def test_an_endless_loop_is_stopped_and_placed(compile_source, monkeypatch):
    monkeypatch.setattr("posteriori.exercises.compiler.SECONDS_PER_FILE", 0.5)
    with pytest.raises(ExerciseError, match=r"mine\.py:3: .*never ends"):
        compile_source('def f():\n    while True: abs(1)\nNumber("n", prompt="", solution="", answer=f)')


@pytest.mark.parametrize("maths", [r"$p \neq q$", r"$\nu = 3$", "$$\n\\theta\n$$", r"$x \notin A$"])
def test_maths_that_python_has_taken_for_white_space_is_refused(compile_source, maths):
    source = 'Written("w", prompt={}"""Is {} so?""", solution="R$ 5\\ne R$ 6, $$\\nx = 1\\n$$")'
    with pytest.raises(ExerciseError, match=r"mine\.py:2: .*Put r before"):
        compile_source(source.format("", maths))
    assert maths in compile_source(source.format("r", maths))["w"]["prompt"]


@pytest.mark.parametrize("parameters", ["a, b=2", "a, *, b=2"])
def test_a_default_cannot_hide_a_figure_that_varies(compile_source, parameters):
    with pytest.raises(ExerciseError, match=r"mine\.py:4: The default of `b`"):
        compile_source(RATIO.replace("answer=lambda a, b", f"answer=lambda {parameters}"))
    assert compile_source(RATIO.replace("answer=lambda a, b", "answer=lambda a, b, other=2"))
