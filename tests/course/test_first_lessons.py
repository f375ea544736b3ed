"""The figures in the prose of start, bayes, base-rate and odds, worked again in fractions."""

import math
from fractions import Fraction as F

import pytest

from pycore.language import LANGUAGES
from tests.course.every_figure import assert_every_figure
from tests.course.quoting import lesson_path


def posterior(priors, likelihoods):
    products = [F(prior) * F(likelihood) for prior, likelihood in zip(priors, likelihoods, strict=True)]
    return [product / sum(products) for product in products]


def updated(prior, if_true, if_false):
    return posterior([prior, 1 - F(prior)], [if_true, if_false])[0]


def fixed(value, places):
    return f"{float(value):.{places}f}"


def percent(value, places=1):
    return f"{fixed(100 * value, places)}%"


def shared_birthday(people):
    return 1 - F(math.perm(365, people), 365**people)


SHARES, DEFECTS = [F("0.4"), F("0.35"), F("0.25")], [F("0.02"), F("0.03"), F("0.05")]
JOINT = [share * rate for share, rate in zip(SHARES, DEFECTS, strict=True)]
FACTORY = posterior(SHARES, DEFECTS)
URNS = posterior(["1/2", "1/2"], ["3/5", "1/5"])
RARE = updated("0.005", "0.95", "0.1")
FIRST_TEST = updated("0.02", "0.9", "0.05")
BOTH_TESTS = updated(FIRST_TEST, "0.85", "0.08")
ILL, CAUGHT, FLAGGED = F("0.01"), F("0.8"), F("0.1")


def town(positives, negatives=0):
    return updated(ILL, *(rate**positives * (1 - rate) ** negatives for rate in (CAUGHT, FLAGGED)))


def with_copies(share):
    return updated(ILL, *(share * rate + (1 - share) * rate**2 for rate in (CAUGHT, FLAGGED)))


def test_the_worked_examples_have_the_reference_answers():
    """From "Lição 79: Teorema de Bayes aprofundado", examples 1 to 4, worked apart from this project."""
    assert [F(8, 31), F(21, 62), F(25, 62)] == FACTORY
    assert [F(3, 4), F(1, 4)] == URNS
    assert [F(19, 417), F(18, 67), F(765, 961)] == [RARE, FIRST_TEST, BOTH_TESTS]


# Decimals that a lesson states rather than derives.
GIVEN = {
    "start": "0.1 0.2 0.5 2.50",
    "bayes": "0.018 0.1 0.2 0.5 0.6 0.40 0.35 0.02 0.03 0.05",
    "base-rate": "0.1 0.8 0.005 0.95 0.995 0.1% 0.5%",
    "odds": "0.1 0.2 0.8 0.9 0.02 0.98 0.90 0.85 0.05 0.08",
}
DERIVED = {
    "start": [
        repr(0.1 + 0.2),
        fixed(F(13, 20), 2),
        fixed(F(14, 22), 3),
        percent(shared_birthday(23)),
        percent(shared_birthday(56)),
        math.comb(23, 2),
        next(people for people in range(366) if shared_birthday(people) > 0.99),
        str(24 * 60 * 60),
    ],
    "bayes": [
        *(fixed(F(count, 50), 2) for count in (9, 6, 3)),
        fixed(F(6, 20), 1),
        fixed(F(20, 50), 1),
        *(fixed(value, 2) for value in URNS),
        percent(URNS[0], 0),
        percent(updated("0.1", "0.6", "0.2"), 0),
        *(fixed(value, 4) for value in (*JOINT, sum(JOINT))),
        percent(sum(JOINT)),
        *(fixed(value, 3) for value in FACTORY),
        percent(JOINT[1] / SHARES[2]),
        f"{2000 * JOINT[1]}/{2000 * sum(JOINT)}",
    ],
    "base-rate": [
        percent(town(1)),
        f"{1000 * ILL * CAUGHT}/{1000 * (ILL * CAUGHT + (1 - ILL) * FLAGGED)}",
        percent(updated(ILL, 1, FLAGGED)),
        percent(updated(ILL, CAUGHT, "0.01")),
        fixed(990 * F("0.01"), 1),
        percent(1 - town(0, 1)),
        percent(ILL * CAUGHT + (1 - ILL) * (1 - FLAGGED)),
        fixed(10_000 * F("0.005") * F("0.95"), 1),
        f"{20_000 * F('0.005') * F('0.95')} + {20_000 * F('0.995') * F('0.1')}",
        fixed(F("0.005") * F("0.95"), 5),
        fixed(F("0.005") * F("0.95") / RARE, 5),
        percent(RARE, 2),
        round((1 - RARE) / RARE),
        percent(updated("0.5", CAUGHT, FLAGGED)),
        percent(1 / (1 + CAUGHT / FLAGGED)),
        *(900 * F(1, 9) * CAUGHT, 900 * F(8, 9) * FLAGGED),
        percent(1 / (1 + CAUGHT / F("0.001")), 2),
        percent(updated(F(1, 200_000), 1, F(1, 10_000))),
        percent(updated(F(1, 10), 1, F(1, 10_000))),
    ],
    "odds": [
        *(percent(town(*results)) for results in [(1, 0), (2, 0), (3, 0), (1, 1)]),
        fixed(F(1, 4), 2),
        fixed(F(1, 99), 4),
        percent(updated("0.2", CAUGHT, FLAGGED)),
        f"{(1 - CAUGHT) / (1 - FLAGGED)}$",
        f"{99 * town(3) / (1 - town(3))}:99",
        f"approx {fixed(math.log10(8), 1)}",
        fixed(F("0.85") / F("0.08"), 3),
        percent(FIRST_TEST),
        percent(BOTH_TESTS),
        fixed(BOTH_TESTS, 3),
        fixed(BOTH_TESTS / (1 - BOTH_TESTS), 3),
        fixed(49 * BOTH_TESTS / (1 - BOTH_TESTS), 2),
        fixed(49 / (1 - BOTH_TESTS), 2),
        percent(with_copies(F("0.1"))),
        fixed(F("0.9") ** 2, 2),
        fixed(F("0.9") ** 2 / F("0.1"), 1),
    ],
}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("slug", DERIVED)
def test_every_figure_is_right_and_none_goes_unchecked(slug, language):
    assert_every_figure(slug, language, DERIVED[slug], GIVEN[slug])


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("slug", ["bayes", "base-rate", "odds"])
def test_the_school_route_shows_no_code_before_its_last_section(slug, language):
    route, _ = lesson_path(slug, language).read_text("utf-8").split("{#python}")
    assert route.count("```{python}") == route.count("#| code-fold: true") > 0
