"""What the words of the built-in exercises claim of their figures holds in every variant."""

from collections import Counter
from itertools import pairwise
from types import SimpleNamespace

import pytest


def product_of_both_ratios(it):
    return it.sensitivity / (1 - it.specificity) * (1 - it.sensitivity) / it.specificity


def true_and_false_positives(it):
    return it.prevalence * it.sensitivity, (1 - it.prevalence) * (1 - it.specificity)


def is_rising(values):
    return all(low < high for low, high in pairwise(values))


# Words of a solution, hint or feedback, and what the figures must satisfy for them to be true.
CLAIMS = [
    ("79.5", "seldom errs", lambda it: min(it.sensitivity, it.specificity) >= 0.8),
    ("79.5", "far more healthy people", lambda it: it.prevalence < 0.05),
    ("79.6", "has a PPV of only", lambda it: it.prevalence > 0.2),
    ("79.8", "hold different totals", lambda it: it.red_a + it.blue_a != it.red_b + it.blue_b),
    ("79.12", "its ratio is above 1", lambda it: it.sensitivity > 1 - it.specificity),
    ("79.17", "between the prior's", lambda it: it.alpha * it.n != it.k * (it.alpha + it.beta)),
    (
        "79.20",
        "Spam is the likelier class",
        lambda it: it.spam * it.free[0] * it.won[0] > (1 - it.spam) * it.free[1] * it.won[1],
    ),
    ("79.21", "A is the commonest", lambda it: is_rising(it.prevalence[::-1])),
    ("79.21", "C explains the symptom well", lambda it: it.symptom[2] == max(it.symptom)),
    ("79.22", "The match does count", lambda it: it.one_in > 1),
    ("79.25", "more likely innocent than guilty", lambda it: is_rising(true_and_false_positives(it))),
    ("79.37", "**Switch.**", lambda it: it.prefers_door_3 < 1),
    (
        "bayes.3",
        "A is the commonest, but is seldom striped",
        lambda it: it.shares[0] == max(it.shares) and it.striped[0] <= 0.25,
    ),
    (
        "bayes.3",
        "C is most often striped, but is the rarest",
        lambda it: is_rising(it.striped) and is_rising(it.shares[::-1]),
    ),
    ("base-rate.1", "A negative lowers her probability", lambda it: 1 - it.sensitivity < it.specificity),
    ("odds.2", "misses the ill more often than it flags the healthy", lambda it: it.sensitivity < it.specificity),
    ("odds.2", "its positive outweighs its negative", lambda it: product_of_both_ratios(it) > 1),
    ("python.3", "The number of cells goes", lambda it: it.start < it.limit),
    ("priors.1", "Doubling assumes that the cut removes half", lambda it: it.below != 0.5),
    ("predictive.4", "The second factor is the larger", lambda it: (it.k + 2) / (it.n + 3) > (it.k + 1) / (it.n + 2)),
    (
        "naive-bayes.2",
        "The ratio is below 1",
        lambda it: it.in_genuine + it.vocabulary < (it.count + 1) * (it.in_spam + it.vocabulary),
    ),
]


def every_variant(exercise):
    return [*exercise.data["en"]["variants"], *exercise.assigned["en"]["variants"]]


@pytest.mark.parametrize(("name", "words", "holds"), CLAIMS, ids=[f"{name} {words}" for name, words, _ in CLAIMS])
def test_the_words_are_true_of_every_variant(built_in, name, words, holds):
    data = built_in[name].data["en"]
    texts = [data["solution"], *data["hints"], *(slip["feedback"] for slip in data["slips"])]
    assert words in " ".join(" ".join(texts).split())
    for variant in every_variant(built_in[name]):
        figures = {}
        exec(variant["givens"], {}, figures)
        assert holds(SimpleNamespace(**figures)), figures


def test_the_three_species_each_win_often(built_in):
    winners = Counter(variant["right"] for variant in every_variant(built_in["bayes.3"]))
    assert min(winners[species] for species in range(3)) > winners.total() / 5


def test_every_code_exercise_explains_its_solution(course_exercises):
    for exercises in course_exercises.values():
        assert [name for name, data in exercises.items() if not data["solution"]] == []
