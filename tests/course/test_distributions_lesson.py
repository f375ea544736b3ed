"""The figures in the prose of `distributions`, recomputed without pycore, and its pictures."""

import pytest
from scipy import stats

from posteriori.course.data.distribution_pictures import in_bins, path_tree, seesaw
from pycore import Normal
from pycore.charts.marks import Text
from pycore.language import LANGUAGES
from tests.course.every_figure import assert_every_figure
from tests.course.quoting import penguin_masses, percent, places

EGGS = {0: 0.1, 1: 0.2, 2: 0.5, 3: 0.2}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_prose_quotes_the_right_figures(language):
    pod, family, bell = stats.binom(4, 0.75), stats.binom(5, 0.25), stats.norm(3.37, 0.27)
    eggs, masses = stats.rv_discrete(values=(list(EGGS), list(EGGS.values()))), penguin_masses("Adelie", "female")
    derived = [
        *(6022 + 2001, len(masses), *percent(0, pod.pmf(3)), *percent(0, pod.std() / 4)),
        *places(1, eggs.mean(), 0.1 + 3 * 0.1 + 4 * 0.2),
        *places(2, pod.std(), stats.binom.std(400, 0.75)),
        *places(2, pod.pmf(3), eggs.var(), eggs.std(), masses.mean(), masses.std(), bell.pdf(3.37)),
        *places(2, bell.cdf(3.6) - bell.cdf(3.2), *((value - eggs.mean()) ** 2 for value in EGGS)),
        *places(3, stats.binom.pmf(30, 40, 0.75), family.pmf(2), family.pmf(0), family.sf(0)),
        *places(4, stats.norm.pdf(3370, 3370, 270)),
        *percent(0, 1 - 2 * stats.norm.sf(1), 1 - 2 * stats.norm.sf(2)),
        *percent(1, bell.cdf(3.375) - bell.cdf(3.365), stats.binom.std(400, 0.75) / 400),
    ]
    assert_every_figure(
        "distributions", language, derived, given="0.01 0.1 0.2 0.25 0.5 0.75 0.8 1.25 3.2 3.400000 3.6"
    )


@pytest.mark.parametrize(("n", "k", "paths"), [(4, 3, ["YYYG", "YYGY", "YGYY", "GYYY"]), (1, 0, ["G"]), (2, 4, [])])
def test_the_tree_picks_out_the_paths_that_it_counts(n, k, paths):
    [panel] = path_tree(n, k, letters="YG", names=["yellow", "green"], title="{paths} of {total}").panels
    assert panel.title == f"{len(paths)} of {2**n}"
    assert [mark.text[0][:n] for mark in panel.marks if isinstance(mark, Text) and mark.color == "ink"] == paths


@pytest.mark.parametrize(("pivot", "verdict"), [(1.7, "right"), (1.8, "level"), (1.9, "left")])
def test_the_plank_is_level_only_at_the_mean(pivot, verdict):
    assert seesaw(EGGS, pivot, left="left", right="right", level="level").panels[0].title == verdict


@pytest.mark.parametrize("width", [0.4, 0.2, 0.1, 0.05, 0.01])
def test_the_orange_bars_keep_their_area_as_the_bins_shrink(width):
    orange = in_bins(Normal(3.37, 0.27), width, (3.2, 3.6), xlabel="", title="").panels[1].marks[1]
    low, high = stats.norm.cdf([3.2, 3.6], 3.37, 0.27)
    assert (orange.right - orange.left) @ orange.top == pytest.approx(high - low)
