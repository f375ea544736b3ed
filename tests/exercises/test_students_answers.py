"""Answers as students give them to the first lessons' exercises: rounded, or with a slip that the lesson invites."""

import pytest


def mark(page_logic, exercises, name, typed):
    answer = {"kind": "number", "typed": typed, "language": "pt-BR"}
    return page_logic([["mark", name, 0, answer]], {name: exercises["pt-BR"][name]})[0]


@pytest.mark.parametrize(("name", "typed"), [("79.22", ["1%"]), ("79.23", ["49%", "1,1"]), ("79.13", ["2:11", "15%"])])
def test_sensible_rounding_passes(page_logic, course_exercises, name, typed):
    assert mark(page_logic, course_exercises, name, typed)["verdict"] == "right"


@pytest.mark.parametrize("typed", ["4 * 0,5^4", "0,5^4", "4 * 0,5^4 / 3", "0,5^4 / 3"])
def test_a_slip_is_named_with_or_without_the_binomial_coefficient(page_logic, course_exercises, typed):
    assert mark(page_logic, course_exercises, "grid.1", [typed])["verdict"] == "mistake"
