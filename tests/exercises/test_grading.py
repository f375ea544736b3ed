"""Code exercises in the real Pyodide."""


def call_function(kernel, code, name="f", calls=("f(1)",)):
    kernel.call("grading.calls.import_libraries", code=code)
    run, outputs = kernel.call("grading.calls.call_function", code=code, name=name, calls=list(calls))
    assert outputs == []
    return run


def test_each_code_solution_of_the_course_passes_and_no_starter_does(kernel, course_exercises, page_logic):
    for exercises in course_exercises.values():
        cases = [
            (data, part) for data in exercises.values() if data["kind"] == "code" for part in ("source", "starter")
        ]
        runs = [call_function(kernel, data[part], data["function"], data["calls"]) for data, part in cases]
        marks = page_logic(
            [["markCode", data["id"], run] for (data, _), run in zip(cases, runs, strict=True)], exercises
        )
        for (data, part), mark in zip(cases, marks, strict=True):
            assert (mark["verdict"] == "right") == (part == "source"), (data["id"], part, mark)


def test_returned_values_come_back_plain(kernel):
    code = """
import numpy as np
from fractions import Fraction
from pycore import Odds, Pmf
def f(x):
    print("noise")
    return np.arange(2), np.bool_(True), Fraction(1, 4), {np.int64(1): np.nan}, Pmf({"a": 1, "b": 3}), Odds(1, 2), None
"""
    values = [[[0, 1], True, 0.25, {"1": "nan"}, {"a": 0.25, "b": 0.75}, 0.5, None]]
    assert call_function(kernel, code) == {"status": "returned", "values": values}


def test_an_answer_may_have_the_notebook_commands_that_run_accepts(kernel):
    code = "%matplotlib inline\nimport math\n%time half = math.sqrt(0.25)\ndef f(x): return x * half"
    assert call_function(kernel, code) == {"status": "returned", "values": [0.5]}


def test_failures_name_their_cause_and_a_lessons_names_are_out_of_reach(kernel):
    kernel.run("secret = 1")
    assert call_function(kernel, "g = 1") == {"status": "missing"}
    for code, call, error in [
        ("def f(x): return secret", "f(1)", "NameError"),
        ("def f(x): raise SystemExit", "f(1)", "SystemExit"),
        ("def f(x): return f(x)", "f(1)", "RecursionError"),
        ("def f(x)\n  return 1", "", "SyntaxError"),
        ("import no_such_library", "", "ModuleNotFoundError"),
    ]:
        run = call_function(kernel, code)
        assert (run["status"], run["call"], run["error"].partition(":")[0]) == ("failed", call, error)


def test_a_function_may_have_either_of_its_names_and_the_later_counts_in_both_languages(kernel):
    english, portuguese = "def half(x): return 1\n", "def metade(x): return 2\n"
    for name, other in [("half", "metade"), ("metade", "half")]:
        for code, value in [(english, 1), (portuguese, 2), (english + portuguese, 2), (portuguese + english, 1)]:
            details = {"code": code, "name": name, "calls": [f"{name}(0)"], "other_names": [other]}
            assert kernel.call("grading.calls.call_function", **details)[0]["values"] == [value]
