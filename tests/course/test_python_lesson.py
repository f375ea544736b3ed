"""The figures in the lesson `python`, and its picture of a running loop."""

import sys
from fractions import Fraction
from itertools import count

import pytest
from scipy import stats

from posteriori.course.data.loop_steps import Moment, after_steps, climbing_bars, step_through
from pycore.language import LANGUAGES
from tests.course.every_figure import assert_every_figure
from tests.course.quoting import percent

DOUBLING = "x = 1\nwhile x < 3:\n    x = x * 2\nprint(x)"


def pure_after(pups):
    """Of a cross of two carriers, 1 black pup in 3 is pure."""
    return 1 / (1 + 2 * Fraction(1, 2) ** pups)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_figure_is_right_and_none_goes_unchecked(language):
    enough = next(pups for pups in count() if pure_after(pups) >= Fraction(99, 100))
    last_two = [pure_after(enough - 1), pure_after(enough)]
    figures = [enough, *percent(1, *map(float, last_two)), *(p / (1 - p) for p in last_two)]
    figures += [pure_after(0), 20 / 80, *percent(0, stats.beta(7, 4).sf(0.5))]
    assert_every_figure("python", language, figures, "0.5")


def test_the_arrow_follows_the_loop_and_stays_at_the_end():
    moments = [after_steps(DOUBLING, steps) for steps in range(9)]
    assert [moment.line for moment in moments] == [1, 2, 3, 2, 3, 2, 4, None, None]
    assert [moment.variables.get("x") for moment in moments] == [None, 1, 1, 2, 2, 4, 4, 4, 4]
    assert moments[-1] == Moment(None, {"x": 4}, "4")


def test_an_endless_or_failing_program_leaves_python_as_it_was():
    before = sys.gettrace(), sys.stdout
    assert after_steps("n = 0\nwhile True:\n    n += 1", 101).variables == {"n": 50}
    with pytest.raises(ZeroDivisionError):
        after_steps("1 / 0", 1)
    assert (sys.gettrace(), sys.stdout) == before


@pytest.mark.parametrize(("steps", "note"), [(1, "x < 3? True"), (2, " "), (5, "x < 3? False"), (7, "Printed 4")])
def test_each_question_is_answered_before_the_arrow_moves(capsys, steps, note):
    step_through(DOUBLING, steps, memory="", question="{test}? {answer}", ended="Printed {printed}")
    lines = capsys.readouterr().out.splitlines()
    assert (len(lines), lines[-1]) == (8, note)


def test_the_bars_are_probabilities():
    (panel,) = climbing_bars([0.5, 1, 3], 99, title="{}", xlabel="").panels
    assert list(panel.marks[0].top) == pytest.approx([1 / 3, 1 / 2, 3 / 4])
    assert panel.title == "75%"
