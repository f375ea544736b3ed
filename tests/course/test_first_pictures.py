"""The drawing modules of bayes, base-rate and odds, at the ends of their controls."""

import itertools

import numpy as np
import pytest

from posteriori.course.data.bayes_area import area_diagram
from posteriori.course.data.monty_hall import DOORS, Game, play, staying_wins
from posteriori.course.data.screening import crowd, ppv_curve, steady_ruler
from pycore import Odds


def drawn(chart):
    return chart._outputs_()[0]["panels"][0]


def test_the_area_diagram_copes_with_empty_columns_and_impossible_evidence():
    words = {"names": ("A", "B"), "outcomes": ("red", "blue"), "zoom": "", "answer": "{}", "impossible": "never"}
    for prior, in_a, in_b in itertools.product([0, 0.2, 1], repeat=3):
        red = prior * in_a + (1 - prior) * in_b
        expected = f"{100 * prior * in_a / red:.3g}%" if red else "never"
        assert drawn(area_diagram(prior, (in_a, in_b), **words))["title"] == expected


def test_the_crowd_and_the_curve_agree_with_the_formula_at_every_corner():
    for ill, caught, cleared in itertools.product([1, 50, 99], [50, 100], [50, 57, 100]):
        expected = f"{100 * ill * caught / (ill * caught + (100 - ill) * (100 - cleared)):.3g}%"
        assert drawn(crowd(ill, caught, cleared, title="{ppv}"))["title"] == expected
        assert drawn(ppv_curve(ill, caught, cleared, title="{ppv}", xlabel="", names=("a", "b")))["title"] == expected


def test_the_ruler_keeps_its_scale_until_a_step_would_fall_off_it():
    def limits(prior, positives):
        odds = Odds.from_probability(prior)
        for _ in range(positives):
            odds = odds.update(8)
        return drawn(steady_ruler(odds))["x"]["limits"]

    assert limits(0.001, 0) == limits(0.01, 2) == limits(0.5, 2)
    for positives in (3, 30):
        assert limits(0.5, positives)[1] > positives * np.log10(8)


def test_the_host_opens_neither_your_door_nor_the_car_and_an_open_door_cannot_be_taken():
    for seed, pick in itertools.product(range(30), DOORS):
        (first,) = play([pick], seed)
        assert first.opened not in (pick, first.car)
        assert play([pick, first.opened], seed) == [first]


def test_starting_again_hides_the_cars_anew():
    game = Game(
        **dict.fromkeys(["start", "offer", "yours", "empty", "stay_score", "switch_score"], ""), won="1", lost="0"
    )

    def forty_rounds():
        game.draw([])
        return [game.draw([1, 1] * rounds).panels[0].title for rounds in range(1, 41)]

    assert forty_rounds() != forty_rounds()


@pytest.mark.parametrize(("host_knows", "share"), [(True, 1 / 3), (False, 1 / 2)])
def test_staying_wins_as_often_as_the_theorem_says(host_knows, share):
    assert np.mean(staying_wins(20_000, host_knows)) == pytest.approx(share, abs=0.012)
