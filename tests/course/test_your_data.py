"""The figures in the prose of `your-data`, recomputed without pycore, and the lesson run on other files."""

import csv
import re

import numpy as np
import pytest
from scipy import integrate, stats

from posteriori.builder.course.folder import BUILT_IN
from posteriori.builder.document.parsing import read_document
from pycore.language import LANGUAGES

DATA = BUILT_IN / "data"


def lesson_path(slug, language):
    return BUILT_IN / "lessons" / language / f"{slug}.qmd"


def assert_quoted(slug, language, *figures):
    """`figures` are written with decimal points."""
    text = lesson_path(slug, language).read_text(encoding="utf-8")
    prose = re.sub(r"(?s)```.*?```", "", text).replace("{,}", ",").replace("−", "-")
    for figure in map(str, figures):
        spelt = re.sub(r"(?<=\d)\.(?=\d)", ",", figure) if language == "pt-BR" else figure
        assert re.search(rf"(?<!\d){re.escape(spelt)}(?!\d)", prose), spelt


def rows_of(name, separator):
    """Below the line that says that they are made up, and the header."""
    return list(csv.reader((DATA / name).read_text(encoding="utf-8").splitlines()[2:], delimiter=separator))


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
    total, exposure = events.astype(int).sum(), weeks.astype(int).sum()
    rate = stats.gamma(1 + total, scale=1 / (exposure + 1e-6))
    hours = [float(cell.replace(",", ".")) for cell in sleep if cell]
    mean = stats.t(len(hours) - 1, np.mean(hours), stats.sem(hours))
    to = "to" if language == "en" else "a"
    whole = stats.beta(1 + sum(yes), 1 + sum(~yes))
    assert len(hours) == 77
    assert_quoted(
        "your-data",
        language,
        *("Beta({}, {})".format(*shapes) for shapes in (first, second)),
        *(f"{chance_of_higher(first + extra, second + extra):.0%}" for extra in (0, 9)),
        *(f"{100 * gap.mean():.0f} p", f"{low} {to} {high}", total, exposure, f"{rate.mean():.2f}"),
        "{1:.2f} {0} {2:.2f}".format(to, *rate.interval(0.9)),
        *(f"{share:.0%}" for share in (whole.mean(), *whole.interval(0.9))),
        f"{mean.mean():.1f} h",
        "{1:.1f} {0} {2:.1f}".format(to, *mean.interval(0.9)),
    )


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
Loja;Comprou;Visitas;Pressão
São João;Sim;3;1.003,4
sao joao;SIM;250;1.003,9
SÃO JOÃO;não;;1.002,8

Centro;Não;0;
centro;sim;41;1.004,6
Centro;;7;1.003,1
Centro;não;900;1.003,3
"""


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_marked_lines_adapt_the_analysis_to_an_untidy_file(analyse, language):
    printed = analyse(language, SHOPS, "proportion proportions", "Comprou", "sim", "loja", ("São João", "Centro"))
    assert f": {4 / 8:.2f}\n" in printed
    assert f"P(São João > Centro): {chance_of_higher((3, 2), (2, 3)):.3f}" in printed

    printed = analyse(language, SHOPS, "rate", "Visitas", None)
    assert f": {1202 / 6:.0f}\n" in printed
    assert re.search("Do not trust|Não confie", printed)

    values = [1003.4, 1003.9, 1002.8, 1004.6, 1003.1, 1003.3]
    low, high = stats.t.interval(0.9, 5, np.mean(values), stats.sem(values))
    assert re.search(rf"90%.*: {low:.1f} \w+ {high:.1f}\n", analyse(language, SHOPS, "mean", "Pressão"))


def test_a_mistyped_group_or_outcome_is_refused(analyse):
    with pytest.raises(ValueError, match=r"No row has 'Centre'.*'Centro'"):
        analyse("en", SHOPS, "proportion proportions", "Comprou", "sim", "Loja", ("São João", "Centre"))
    with pytest.raises(ValueError, match="'yes'"):
        analyse("en", SHOPS, "proportion", "Comprou", "yes")


def test_a_mean_far_from_zero_keeps_the_digits_that_differ(analyse):
    values = [7654321 + step / 10 for step in (1, 4, 2, 5, 3, 0)]
    low, high = stats.t.interval(0.9, 5, np.mean(values), stats.sem(values))
    text = "\n".join(["x", *map(str, values)])
    assert f"90% interval: {low:.2f} to {high:.2f}\n" in analyse("en", text, "mean", "x")


@pytest.mark.parametrize("language", LANGUAGES)
def test_rows_in_time_order_are_noticed_and_can_be_joined_into_blocks(analyse, language):
    generator = np.random.default_rng(1)
    hours = np.repeat(generator.normal(20, 4, 60), 24) + generator.normal(0, 1, 60 * 24)

    def warnings(values, labels, *marked, added=""):
        text = "\n".join(["temperature,hot,insects", *(f"{x:.2f},{'yes' if x > 20 else 'no'},{x:.0f}" for x in values)])
        return analyse(language, text, labels, *marked, added=added).count("too much alike")

    everything = "proportion rate mean", "hot", "yes", "insects", None, "temperature"
    assert warnings(hours, *everything) == 3
    assert warnings(generator.permutation(hours), *everything) == 0
    lesson = lesson_path("your-data", language).read_text(encoding="utf-8")
    blocks = re.search(r"from own_data import in_blocks\n.*", lesson)[0].replace("temperatura", "temperature")
    assert warnings(hours, "mean", "temperature", added=blocks) == 0
