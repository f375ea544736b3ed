"""The last six lessons: their figures, worked out by exact sums without pycore, against their prose and their cells."""

import contextlib
import csv
import functools
import io
import itertools
import re

import numpy as np
import pytest
from scipy import special, stats

from posteriori.builder.course.folder import BUILT_IN, load_course
from posteriori.course.data import chains, lines, links, overfitting, pooling
from pycore.language import LANGUAGES
from tests.course.every_figure import assert_every_figure
from tests.course.quoting import lesson_path, percent, places

SLUGS = ["mcmc", "regression", "predictors", "glm", "groups", "checking"]
TWINS = {"islands": "ilhas", "launches": "lancamentos", "mammals": "mamiferos", "tadpoles": "girinos"}
Z = stats.norm.ppf(0.95)


@functools.cache
def files():
    return {file.name: file.content for file in load_course(BUILT_IN).data if file.name.endswith(".csv")}


def columns(name):
    """Of the rows that have their measurements, below the line that names the source."""
    text = files()[f"{name}.csv"].decode().splitlines()[name != "penguins" :]
    rows = [row for row in csv.DictReader(text) if row.get("body_mass_g") != "NA"]
    table = {key: np.array([row[key] for row in rows]) for key in rows[0]}
    return {key: each.astype(float) if each[0][0].isdigit() else each for key, each in table.items()}


def gentoos():
    birds = columns("penguins")
    chosen = birds["species"] == "Gentoo"
    return birds["flipper_length_mm"][chosen] / 10, birds["body_mass_g"][chosen] / 1000


def cells(slug, language):
    return re.findall(r"(?s)```\{python\}\n(.*?)```", lesson_path(slug, language).read_text("utf-8"))


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Gives the names that an English lesson's cells leave behind."""
    for name, content in files().items():
        (tmp_path / name).write_bytes(content)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(BUILT_IN / "data")

    def names(slug):
        found = {}
        with contextlib.redirect_stdout(io.StringIO()):
            exec("\n".join(cells(slug, "en")), found)
        return found

    return names


def quoted(slug, derived, given):
    for language in LANGUAGES:
        assert_every_figure(slug, language, derived, given)


def normalised(logs):
    return np.exp(logs - special.logsumexp(logs))


def ends(values, weights):
    order = np.argsort(values, axis=None)
    masses = weights.ravel()[order]
    return np.interp([0.05, 0.95], masses.cumsum() - masses / 2, values.ravel()[order])


class Linear:
    """Coefficients with Normal priors are Normal given sigma, which is summed over a grid."""

    def __init__(self, predictors, y, means, sds, rate):
        x, precision = np.column_stack(predictors), np.diag(1 / np.square(sds))
        sigmas, parts = np.linspace(0.15, 1.3, 400), []
        for sigma in sigmas:
            covariance = np.linalg.inv(precision + x.T @ x / sigma**2)
            mean = covariance @ (precision @ means + x.T @ y / sigma**2)
            misfit = np.sum((y - x @ mean) ** 2) / sigma**2 + (mean - means) @ precision @ (mean - means)
            log = np.linalg.slogdet(covariance)[1] / 2 - misfit / 2 - len(y) * np.log(sigma) - rate * sigma
            parts.append((log, mean, covariance))
        logs, centres, covariances = map(np.array, zip(*parts, strict=True))
        weights = normalised(logs)
        self.mean, self.sigma = weights @ centres, weights @ sigmas
        self.covariance = np.tensordot(weights, covariances, 1)

    def at(self, *row):
        return stats.norm(self.mean @ row, np.sqrt(row @ self.covariance @ row))


def test_mcmc(run):
    height = {p: p**6 * (1 - p) ** 3 for p in (0.5, 0.6, 0.8, 0.4)}
    ratios = height[0.6] / height[0.5], height[0.8] / height[0.6], height[0.4] / height[0.6]
    globe, masses = stats.beta(7, 4), gentoos()[1]
    mean = Linear([np.ones(123)], masses, [4], [1], rate=2).at(1)
    derived = [
        *(round(1e14 / 1e9 / 3600), round(round(1e20 / 1e9 / 3600 / 24 / 365.25), -2)),
        *places(5, *height.values()),
        *places(2, *ratios, globe.std(), globe.expect(lb=0.5, conditional=True), *mean.interval(0.9)),
        *places(3, globe.mean(), globe.std() / 20),
    ]
    quoted("mcmc", derived, "0.01 0.2 0.3 0.4 0.5 0.6 0.8 0.55 0.91 0.12 1.01")

    lesson = run("mcmc")
    assert lesson["posterior"]["mu"].interval(0.9) == pytest.approx(mean.interval(0.9), abs=0.01)
    for seed in range(3):
        chain = lesson["metropolis"](lesson["globe_height"], 0.3, 0.2, 10_000, seed)
        assert (chain.mean(), chain.std()) == pytest.approx((globe.mean(), globe.std()), abs=0.012)
    sides = lesson["doubtful"]["position"].chains
    assert (np.ptp(np.sign(sides), axis=1) == 0).all() and set(np.sign(sides[:, 0])) == {-1, 1}


def test_regression(run):
    flipper, mass = gentoos()
    fit = Linear([np.ones(123), flipper - 22], mass, [5, 0], [1, 1], rate=1)
    (a, b), sigma = fit.mean.round(2), round(fit.sigma, 2)
    line, s = a - b, round(fit.at(1, -1).std(), 2)
    margin, for_one = Z * np.hypot(s, sigma), Z * np.hypot(fit.at(1, 1).std(), fit.sigma)
    derived = [
        *places(2, a, b, sigma, *fit.at(0, 1).interval(0.9), fit.at(1, 1).mean(), s, line),
        *places(2, margin, line - margin, line + margin, Z * s),
        *places(3, np.hypot(s, sigma), Z),
        *places(1, flipper.min(), flipper.max(), flipper[3]),
        *(round(1000 * for_one, -2).astype(int), round(1000 * Z * fit.at(1, 1).std(), -1).astype(int)),
    ]
    quoted("regression", [*derived, *places(1, 5.7 - (5 + 0.5 * 2))], "4.30 4.3 0.5 5.7")
    assert fit.at(1, 10 - 22).mean() < 0

    lesson = run("regression")
    assert (lesson["b"] * lesson["weights"]).sum() == pytest.approx(fit.mean[1], abs=0.001)
    assert lesson["forecast"]["mass"][0].sd() == pytest.approx(for_one / Z, rel=0.05)


def test_predictors(run):
    birds = columns("penguins")
    length, depth = birds["bill_length_mm"] - 44, birds["bill_depth_mm"]
    kinds = [1.0 * (birds["species"] == name) for name in ("Adelie", "Chinstrap", "Gentoo")]
    parallel = Linear([*kinds, length], depth, [17, 17, 17, 0], [5, 5, 5, 1], rate=1)
    weighed = [*kinds, length, birds["body_mass_g"] / 1000 - 4]
    b, c = Linear(weighed, depth, [17, 17, 17, 0, 0], [5, 5, 5, 1, 2], rate=1).mean[3:]
    pooled, adelie = (stats.linregress(length[rows], depth[rows]).slope for rows in (depth > 0, kinds[0] > 0))
    derived = [
        *places(3, pooled, adelie, b, round(b, 3) * 4 + round(c, 2) * 0.5),
        *places(2, parallel.mean[3], *parallel.at(0, 0, 0, 1).interval(0.9), c),
        *places(1, parallel.at(1, 0, -1, 0).mean(), 4 * parallel.mean[3], 10 * 15 / 4 / (10**2 / 4 + 4**2)),
    ]
    quoted("predictors", derived, "0.10 0.5")

    lesson = run("predictors")
    assert lesson["with_mass"]["b"].mean() == pytest.approx(b, abs=0.003)
    assert lesson["gap"].mean() == pytest.approx(parallel.at(1, 0, -1, 0).mean(), abs=0.03)
    assert lesson["low"] < 0 < lesson["high"] and abs(lesson["alike"]) < 0.1


def islands_posterior(law, a, b, *more):
    islands = columns("islands")
    logs = stats.norm.logpdf(a, 3, 1.5) + stats.norm.logpdf(b, 0, 0.5) - 0.2 * sum(more)
    for area, species in zip(islands["area"], islands["species"], strict=True):
        logs = logs + law(np.exp(a + b * np.log2(area)), *more).logpmf(species)
    return normalised(logs)


def poisson_islands():
    a, b = np.meshgrid(np.linspace(3.05, 3.5, 60), np.linspace(0.21, 0.26, 60))
    return a, b, islands_posterior(stats.poisson, a, b)


def test_glm(run):
    launches = columns("launches")
    cold, damage = launches["temperature"] < 18, launches["damage"]
    assert (len(damage), damage.sum(), cold.sum(), damage[cold].sum()) == (23, 7, 4, 4)
    a, b = np.meshgrid(np.arange(-4, 3, 0.05), np.arange(-1.6, 0.6, 0.01))
    logits = a[..., None] + b[..., None] * (launches["temperature"] - 20)
    logs = special.log_expit(logits * (2 * damage - 1)).sum(axis=2)
    weights = normalised(logs + stats.norm.logpdf(a, 0, 1.5) + stats.norm.logpdf(b, 0, 0.5))
    morning, slope = (weights * special.expit(a - 21 * b)).sum(), round((weights * b).sum(), 2)
    assert 0.86 < (weights * special.expit(a - 8 * b)).sum() < 0.92
    steps = -0.7 + slope * np.array([0, -5, -10])
    odds, chances = np.exp(steps), special.expit(steps)
    island_a, island_b, island_weights = poisson_islands()
    intercept, doubling = (island_weights * island_a).sum(), (island_weights * island_b).sum()
    derived = [
        *percent(1, morning),
        *places(1, logs.max(), a.flat[logs.argmax()], b.flat[logs.argmax()], (weights * a).sum()),
        *places(1, *special.logit([0.01, 0.1]), steps[2], odds[2], odds[1] / odds[0]),
        *places(2, slope, np.exp(slope), steps[1], -5 * slope, *odds[:2], 1 + odds[1], *chances, *np.diff(chances)),
        *places(2, intercept, np.exp(doubling)),
        *places(3, doubling),
        *places(0, np.exp(intercept + 6 * doubling), np.exp(intercept) * np.expm1(doubling)),
    ]
    quoted("glm", derived, "0.01 0.1 0.5 0.9 0.99 1.5")

    lesson = run("glm")
    assert (lesson["that_morning"] * lesson["weights"]).sum() == pytest.approx(morning, abs=0.001)
    assert lesson["seals"]["b"].mean() == pytest.approx(slope, abs=0.02)
    assert lesson["plants"]["b"].mean() == pytest.approx(doubling, abs=0.001)


def test_groups(run):
    tanks = columns("tadpoles")
    k, n = tanks["alive"], tanks["n"]
    m, w = np.meshgrid(np.linspace(0.5, 0.88, 77), np.linspace(0.5, 9, 86))
    logs = stats.betabinom.logpmf(k, n, (w * m)[..., None], (w * (1 - m))[..., None]).sum(axis=2)
    weights = normalised(logs - 0.1 * w)
    estimates = [(weights * (k[at] + w * m) / (n[at] + w)).sum() for at in (1, 37, 8)]
    derived = [
        *percent(0, k.sum() / n.sum(), (k / n).min(), estimates[0]),
        *places(2, 12.1 / 13, 37.1 / 38, *estimates[1:], k[8] / n[8], *ends(m, weights)),
        int(n[tanks["predators"] == "present"].sum()),
    ]
    quoted("groups", [*derived, *places(1, 3 * 0.7, 3 * 0.3)], "0.1 0.7")

    lesson = run("groups")
    assert lesson["one_tank"].mean() == pytest.approx(estimates[0], abs=0.006)
    exact = [stats.betabinom.logpmf(k, n, 0.7 * each, 0.3 * each).sum() for each in lesson["w_grid"]]
    assert normalised(lesson["logs"]) == pytest.approx(normalised(np.array(exact)))
    errors = {name: np.mean((each - lesson["truth"]) ** 2) for name, each in lesson["methods"].items()}
    assert list(errors.values()) == pytest.approx([0.21 / 4, 0.1575 / 5, 0.1575 / 8], rel=0.15)

    # Each tank's shift is integrated out, on Gauss-Hermite's points.
    scores, masses = np.polynomial.hermite_e.hermegauss(30)
    absent, present, spread = np.ix_(np.linspace(1.5, 4, 41), np.linspace(-1, 1, 41), np.linspace(0.3, 1.6, 27))
    logs = stats.norm.logpdf(absent, 0, 1.5) + stats.norm.logpdf(present, 0, 1.5) - spread
    for alive, size, label in zip(k, n, tanks["predators"], strict=True):
        p = special.expit((present if label == "present" else absent)[..., None] + spread[..., None] * scores)
        logs = logs + np.log(p**alive * (1 - p) ** (size - alive) @ masses)
    weights = normalised(logs)
    assert round((weights * special.expit(absent)).sum(), 2) == 0.93
    typical = ends(special.expit(present.ravel()), weights.sum(axis=(0, 2)))
    assert (lesson["low"], lesson["high"]) == pytest.approx(typical, abs=0.015)
    survivors = k[tanks["predators"] == "present"].sum()
    assert 0.4 < np.ptp(stats.beta.interval(0.9, survivors, 560 - survivors)) / np.ptp(typical) < 0.6


def test_checking(run):
    flipper, mass = gentoos()
    rows = [np.flatnonzero(flipper == length / 10)[0] for length in range(208, 230, 3)]
    fits = [np.polynomial.Polynomial.fit(flipper[rows], mass[rows], degree) for degree in (1, 3, 7)]
    misses = [1000 * np.delete(np.abs(fit(flipper) - mass), rows).mean() for fit in fits]
    assert 2800 < misses[2] < 3000
    _, b, weights = poisson_islands()
    axes = np.meshgrid(np.linspace(2.6, 3.9, 30), np.linspace(0.13, 0.36, 60), np.linspace(0.6, 7, 25))
    wider = islands_posterior(lambda mean, shape: stats.nbinom(shape, shape / (shape + mean)), *axes)
    mammals = columns("mammals")
    others = mammals["animal"] != "Human"
    body, brain = np.log10(mammals["body"][others]), np.log10(mammals["brain"][others])
    fit = Linear([np.ones(61), body], brain, [1, 0.5], [0.5, 0.5], rate=3)
    typical, bold, cautious = fit.at(1, np.log10(62)), [0.6, 0.5, 0.01], [0.3, 0.3, 0.2]
    assert np.round(1320 / 10 ** np.array(typical.interval(0.9))).tolist() == [9, 6]
    assert stats.t.sf((np.log10(1320) - typical.mean()) / np.hypot(typical.std(), fit.sigma), 59) < 0.01
    derived = [
        *places(0, *misses[:2], round(10 ** typical.mean(), -1)),
        *percent(0, *np.expm1(ends(b, weights)), *np.expm1(ends(axes[1], wider))),
        *places(2, *-np.log(bold + cautious), *np.log([bold, cautious]).round(2).sum(axis=1)),
        *places(3, np.prod(bold), np.prod(cautious)),
        *places(2, fit.mean[1], *fit.at(0, 1).interval(0.9)),
        *places(0, 1320 / 10 ** typical.mean()),
    ]
    quoted("checking", derived, "0.6 0.5 0.01 0.3 0.2 1.01")

    lesson = run("checking")
    assert lesson["rows"] == rows and min(range(7), key=lesson["cross_validate"]) == 1
    assert all(str(each[rows].tolist()) in cells("checking", "en")[0] for each in (flipper, mass))
    assert lesson["count_inside"](lesson["poisson"]) < 10 and lesson["count_inside"](lesson["wider"]) >= 27
    table = lesson["compare"]({"Poisson": lesson["poisson"], "wider": lesson["wider"]})
    assert (table["Difference"][1], table["Error of the difference"][1]) == pytest.approx((-300, 90), rel=0.1)
    assert lesson["brains"]["b"].mean() == pytest.approx(fit.mean[1], abs=0.003)


@pytest.mark.parametrize("slug", SLUGS)
def test_both_languages_compute_with_the_same_numbers(slug):
    def numbers(language):
        return [re.findall(r"(?<!\w)\d[\d._]*", re.sub(r'".*?"|#.*', "", cell)) for cell in cells(slug, language)]

    assert numbers("en") == numbers("pt-BR")


@pytest.mark.parametrize(("english", "portuguese"), TWINS.items())
def test_both_languages_have_the_same_data(english, portuguese):
    for first, second in zip(columns(english).values(), columns(portuguese).values(), strict=True):
        if first.dtype == float:
            assert first.tolist() == second.tolist()
        else:
            assert len(set(first)) == len(set(second)) == len(set(zip(first, second, strict=True)))


def test_the_walker_continues_its_walk_and_fills_the_posterior():
    short, long = (chains.metropolis(0.3, 0.2, count, seed=2)[0] for count in (20, 10_000))
    assert long[:21].tolist() == short.tolist()
    assert stats.kstest(long, stats.beta(7, 4).cdf).statistic < 0.04
    for step in (0.01, 0.2, 5):
        for count in (0, 1, 2, 20, 10**6):
            assert repr(chains.walk(step, count, title="{accepted}", verdicts="abc", names="def"))


def test_only_well_mixed_chains_pass():
    agree, enough = set(), set()
    for setting in itertools.product((0.01, 0.2, 5), (200, 1000, 5000)):
        chart = chains.four_chains(*setting, title="{r_hat} {effective}", xlabel="", warm_up="")
        r_hat, effective = map(float, chart.panels[0].title.split(" "))
        if r_hat < 1.01:
            agree.add(setting)
        if effective >= 400:
            enough.add(setting)
    assert enough == {(0.2, 1000), (0.2, 5000)}
    assert agree == {*enough, (5, 5000)}


def test_the_lines_follow_the_points_even_at_one_flipper_length():
    flipper, mass = gentoos()
    means, _ = lines.line_posterior(flipper, mass)
    assert means[1] == pytest.approx(stats.linregress(flipper, mass).slope, abs=0.005)
    chart = lines.plausible_lines(np.array([22.0]), np.array([5.0]), title="{low} {high}", xlabel="", ylabel="")
    assert list(map(float, chart.panels[0].title.split())) == pytest.approx([-Z, Z], abs=0.01)


@pytest.mark.parametrize(("slide", "slope"), [(0, "-0.085"), (1, "0.2")])
def test_sliding_the_species_together_reverses_the_slope(slide, slope):
    birds = columns("penguins")
    bills = birds["species"], birds["bill_length_mm"], birds["bill_depth_mm"]
    chart = lines.slopes_by_species(*bills, slide, title="{slope}", together="all", xlabel="", ylabel="")
    assert chart.panels[0].title == slope


def test_the_other_pictures_at_their_extremes():
    launches, tanks = columns("launches"), columns("tadpoles")
    flat = links.bent_line(0, 0, launches["temperature"], launches["damage"], title="{score}", names="abc")
    assert flat.title == f"{23 * np.log(0.5):.1f}"
    *_, shares, estimates = (
        pooling.shrinkage(tanks["alive"], tanks["n"], 0.7, 0, title="", names="abcd").panels[0].marks
    )
    assert shares.y.tolist() == estimates.y.tolist()
    x = np.linspace(21, 23, 8)
    y = np.where(np.arange(8) == 3, 5.5, 5)
    chart = overfitting.flexible_curve(x, y, 7, 4, titles=["", "{degree} {seen} {hidden}"], names="abc")
    assert chart.panels[0].title == "6 0 500"
