"""The figures in the prose of `your-data`, recomputed without pycore, and the lesson run on other files."""

import csv
import re

import numpy as np
import pytest
from scipy import integrate, stats

from posteriori.builder.course.folder import BUILT_IN
from posteriori.builder.document.parsing import read_document
from posteriori.course.data.own_data import report
from pycore import Normal
from pycore.language import LANGUAGES
from tests.course.every_figure import assert_every_figure
from tests.course.quoting import lesson_path, penguin_masses, percent, places

DATA = BUILT_IN / "data"
SPECIES, SEXES = ("Adelie", "Chinstrap", "Gentoo"), ("male", "female")


def rows_of(name, separator):
    """Below the line that says that they are made up, and the header."""
    return list(csv.reader((DATA / name).read_text(encoding="utf-8").splitlines()[2:], delimiter=separator))


def students_t(values):
    """The posterior of a mean, from priors that are all but flat."""
    return stats.t(len(values) - 1, np.mean(values), stats.sem(values))


def chance_of_higher(first, second):
    return integrate.quad(lambda p: stats.beta.pdf(p, *first) * stats.beta.cdf(p, *second), 0, 1)[0]


@pytest.mark.parametrize(("language", "name", "separator"), [("en", "students.csv", ","), ("pt-BR", "turma.csv", ";")])
def test_the_made_up_class(language, name, separator):
    groups, passed, events, weeks, sleep = np.array(rows_of(name, separator)).T
    tutored, yes = np.isin(groups, ["tutoring", "monitoria"]), np.isin(passed, ["yes", "sim"])
    first, second = (np.array([1 + sum(group & yes), 1 + sum(group & ~yes)]) for group in (tutored, ~tutored))
    draws = np.random.default_rng(0).beta
    gap = draws(*first, 10**6) - draws(*second, 10**6)
    low, high = np.rint(100 * np.quantile(gap, [0.05, 0.95])).astype(int)
    events, weeks = events.astype(int), weeks.astype(int)
    rate, *rates = (
        stats.gamma(1 + events[rows].sum(), scale=1 / weeks[rows].sum()) for rows in (..., tutored, ~tutored)
    )
    ratio = rates[0].rvs(10**5, random_state=1) / rates[1].rvs(10**5, random_state=2)
    hours = np.array([float(cell.replace(",", ".") or "nan") for cell in sleep])
    mean, *means = (students_t(hours[rows & ~np.isnan(hours)]) for rows in (True, tutored, ~tutored))
    longer = means[0].rvs(10**5, random_state=1) - means[1].rvs(10**5, random_state=2)
    whole = stats.beta(1 + sum(yes), 1 + sum(~yes))
    heavier = np.subtract(*(np.concatenate([penguin_masses(it, sex) for it in SPECIES]).mean() for sex in SEXES))
    to = " to " if language == "en" else " a "
    assert np.isnan(hours).sum() == 3
    derived = [
        *("Beta({}, {})".format(*shapes) for shapes in (first, second)),
        *percent(0, *(chance_of_higher(first + extra, second + extra) for extra in (0, 9)), (ratio > 1).mean()),
        *percent(0, whole.mean(), *whole.interval(0.9)),
        *(
            f"{100 * gap.mean():.0f} p",
            f"{low}{to}{high}",
            events.sum(),
            weeks.sum(),
            f"{round(1000 * heavier, -1):.0f} g",
        ),
        *places(2, rate.mean(), (events / weeks).mean(), events.mean(), (gap >= 0.1).mean()),
        *places(1, mean.mean(), ratio.mean(), longer.mean()),
        to.join(places(2, *rate.interval(0.9))),
        to.join(places(1, *mean.interval(0.9))),
        to.join(places(1, *stats.t.interval(0.9, 76, mean.mean(), np.nanstd(hours, ddof=1) * np.sqrt(78 / 77)))),
        *(to.join(places(1, *np.quantile(draws, [0.05, 0.95]))) for draws in (ratio, longer)),
    ]
    assert_every_figure("your-data", language, derived, given="0.000001")


@pytest.fixture
def analyse(tmp_path, monkeypatch, capsys):
    """Runs a cell of `your-data` on a file as a student would, changing only its marked lines."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(DATA)
    monkeypatch.setattr("sys.dont_write_bytecode", True)

    def analyse(language, text, labels, *values, added=""):
        (tmp_path / "mine.csv").write_text(text, encoding="cp1252")
        cells = {cell.id: cell.code for cell in read_document(lesson_path("your-data", language)).cells}
        answers = iter(["mine.csv", *values])
        code = "\n".join([cells["load"], added, *(cells[label] for label in labels.split())])
        exec(re.sub(r"= .*# <-.*", lambda _: f"= {next(answers)!r}", code), {})
        return capsys.readouterr().out

    return analyse


SHOPS = """Vendas de março
Loja;Comprou;Voltou;Visitas;Pressão
São João;Sim;VERDADEIRO;3;1.003,4
sao joao;SIM;FALSO;250;1.003,9
SÃO JOÃO;não;VERDADEIRO;;1.002,8

Centro;Nao;;0;
centro;sim;FALSO;41;1.004,6
Centro;;FALSO;7;1.003,1
Centro;NÃO;FALSO;900;1.003,3
"""


def intervals(printed):
    return [(float(low), float(high)) for low, high in re.findall(r"90%.*: (\S+) \w+ (\S+)\n", printed)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_marked_lines_adapt_the_analysis_to_an_untidy_file(analyse, language):
    groups = "loja", ("São João", "Centro")
    printed = analyse(language, SHOPS, "proportion proportions", "Comprou", "sim", *groups)
    assert f": {4 / 8:.2f}\n" in printed
    assert f"P(São João > Centro): {chance_of_higher((3, 2), (2, 3)):.0%}" in printed

    printed = analyse(language, SHOPS, "rate rates", "Visitas", None, *groups)
    assert all(f": {mean:.0f}\n" in printed for mean in (1202 / 6, 254 / 2, 949 / 4))
    assert printed.count("Do not trust") == 3

    printed = analyse(language, SHOPS, "mean-model mean", (1000, 1010), "Pressão")
    low, high = intervals(printed)[0]
    assert ((low + high) / 2, high - low) == pytest.approx((1003.52, 1.2), abs=0.2)


@pytest.mark.parametrize(
    ("column", "success", "counted"),
    [("Comprou", "Não", "3 of 6"), ("Voltou", "VERDADEIRO", "2 of 6"), ("Voltou", False, "4 of 6")],
)
def test_an_answer_is_counted_however_it_is_spelt(analyse, column, success, counted):
    assert f"{success}: {counted}" in analyse("en", SHOPS, "proportion", column, success)


@pytest.mark.parametrize(
    ("labels", "marked", "message"),
    [
        ("proportion proportions", ["Comprou", "sim", "Loja", ("São João", "Centre")], "No row has 'Centre'.*'Centro'"),
        ("proportion", ["Comprou", "yes"], "'yes'"),
        ("rate", ["Loja", None], "'Loja' holds text"),
        ("mean-model mean", [(4, 10), "Pressão"], "between 4 and 10, but .* from 1002.8 to 1004.6"),
        ("mean-model mean", [(190, 210), "Visitas"], "between 190 and 210, but .* from 0 to 900"),
    ],
)
def test_marked_lines_that_do_not_suit_the_file_are_refused(analyse, labels, marked, message):
    with pytest.raises(ValueError, match=message):
        analyse("en", SHOPS, labels, *marked)


def test_blanks_that_may_mean_no_are_refused_with_a_line_that_mends_it(analyse):
    text = "n;ill\n1;x\n2;\n3;x\n4;\n5;\n"
    with pytest.raises(ValueError, match="If empty means no") as refusal:
        analyse("en", text, "proportion", "ill", "x")
    line = re.search(r"add (.*?) to the cell", str(refusal.value))[1]
    assert "True: 2 of 5" in analyse("en", text, "proportion", "ill", True, added=line)


def test_rows_in_neither_group_are_named(analyse):
    text = "sex;ill\nfemale;yes\nF;no\nF;yes\nmale;no\n;no\n"
    printed = analyse("en", text, "proportion proportions", "ill", "yes", "sex", ("Female", "male"))
    assert "neither group: 3. They have F (2), an empty cell (1)." in printed


def test_two_means_far_from_zero_keep_the_digits_that_differ(analyse):
    first, second = np.random.default_rng(1).normal([[7654321.5], [7654321.2]], 0.2, (2, 200))
    text = "\n".join(["x,side", *(f"{x:.3f},{side}" for xs, side in ((first, "a"), (second, "b")) for x in xs)])
    printed = analyse("en", text, "mean-model mean means", (7654320, 7654323), "x", "side", ("a", "b"))
    assert "P(a > b): > 99.9%" in printed
    of_first, _, difference = intervals(printed)[2:]
    assert of_first == pytest.approx(students_t(first).interval(0.9), abs=0.002)
    welch = stats.ttest_ind(first, second, equal_var=False).confidence_interval(0.9)
    assert difference == pytest.approx(welch, abs=0.002)


def test_a_tiny_negative_difference_prints_as_zero(capsys):
    report("Difference", Normal(-1e-9, 0.1))
    assert capsys.readouterr().out.startswith("Difference: 0.00\n")


def listing(language, start):
    """The lines that the lesson tells the student to add to the cell that loads her file."""
    return re.search(rf"(?s)```python\n({start}.*?)```", lesson_path("your-data", language).read_text("utf-8"))[1]


@pytest.mark.parametrize(
    ("language", "name", "column"), [("en", "students.csv", "per_week"), ("pt-BR", "turma.csv", "por_semana")]
)
def test_counts_taken_as_measurements_keep_their_exposure(analyse, language, name, column):
    text, added = (DATA / name).read_text("utf-8"), listing(language, rf'\w+\["{column}"\]')
    low, high = intervals(analyse(language, text, "mean-model mean", (0, 1), column, added=added))[0]
    assert 0.17 < low < 215 / 1096 < high < 0.23


@pytest.mark.parametrize("language", LANGUAGES)
def test_rows_in_time_order_are_noticed_and_can_be_joined_into_blocks(analyse, language):
    generator = np.random.default_rng(1)
    hours = np.repeat(generator.normal(20, 4, 60), 24) + generator.normal(0, 1, 60 * 24)

    def warnings(values, labels, *marked, added=""):
        text = "\n".join(["temperature,hot,insects", *(f"{x:.2f},{'yes' if x > 20 else 'no'},{x:.0f}" for x in values)])
        return analyse(language, text, labels, *marked, added=added).count("too much alike")

    everything = "proportion rate mean-model mean", "hot", "yes", "insects", None, (0, 40), "temperature"
    assert warnings(hours, *everything) == 3
    assert warnings(generator.permutation(hours), *everything) == 0
    blocks = listing(language, "from own_data import in_blocks").replace("temperatura", "temperature")
    assert warnings(hours, "mean-model mean", (0, 40), "temperature", added=blocks) == 0
