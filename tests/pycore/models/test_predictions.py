"""Simulations before and after the data, and what is shown of them."""

import numpy as np
import pytest

import pycore as pc
from pycore import Exponential, Model, Normal, Table, compare, logistic, set_language
from pycore.models import progress

random = np.random.default_rng(1)
weight, sex = random.uniform(30, 60, 40), np.array(["m", "f"] * 20)
PEOPLE = Table(
    {
        "weight": weight,
        "sex": sex,
        "age": range(40),
        "height": 150 + 8 * (sex == "m") + 0.7 * (weight - 45) + random.normal(0, 2, 40),
    }
)
MODEL = Model(
    a=lambda sex: Normal(170, 50).per(sex),
    b=Normal(0, 10),
    sigma=Exponential(0.1),
    mu=lambda a, b, sex, weight: a[sex] + b * (weight - weight.mean()),
    height=lambda mu, sigma: Normal(mu, sigma),
)


@pytest.fixture(scope="module")
def posterior():
    return MODEL.update(PEOPLE, seed=1)


def test_one_draw_of_the_parameters_makes_one_data_set():
    model = Model(m=Normal(3, 2), y=lambda m, g: Normal(m, 1).per(g))
    y = model.simulate({"g": range(25)}, draws=4000, seed=1)["y"].values
    assert y.mean(axis=1).std() == pytest.approx(np.sqrt(4 + 1 / 25), rel=0.05)
    assert y.std(axis=1, ddof=1).mean() == pytest.approx(1, rel=0.03)


def test_predictions_keep_the_old_centre_and_the_old_labels(posterior):
    predicted = posterior.predictive({"weight": [40, 70], "sex": ["f", "m"]})
    by_hand = posterior["a"]["f"] + posterior["b"] * (40 - weight.mean())
    np.testing.assert_allclose(predicted["mu"][0].values, by_hand.values)
    assert posterior["a"]["m"].mean() - posterior["a"]["f"].mean() == pytest.approx(8, abs=2)
    noise = (predicted["height"] - predicted["mu"]) / posterior["sigma"]
    np.testing.assert_allclose(noise.sd(), 1, atol=0.05)
    assert posterior.predictive({"weight": 50, "sex": "f"})["height"].values.shape == (posterior.draws,)
    assert posterior.predictive(draws=30)["height"].values.shape == (30, 40)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"weight": [40], "sex": ["x"]}, "In mu: the category 'x'"),
        ({"weight": [40]}, "needs the column sex"),
        ({"wieght": [40], "sex": ["f"]}, "column weight. Did you mean wieght"),
        ({"weight": [40], "sex": ["f"], "b": 1}, "b is inferred"),
        ({"weight": [40, 50, 60], "sex": ["f", "m"]}, "weight: 3, sex: 2"),
    ],
)
def test_bad_new_data(posterior, data, message):
    with pytest.raises(ValueError, match=message):
        posterior.predictive(data)


def test_a_formula_that_would_change_its_meaning_at_new_data_is_refused():
    def fit(centre):
        model = Model(
            b=Normal(0, 9), a=Normal(0, 200), height=lambda a, b, weight: Normal(a + b * (weight - centre(weight)), 4)
        )
        return model.update(PEOPLE, method="laplace")

    outside = [45]
    by_sum, by_name = fit(lambda column: sum(column) / len(column)), fit(lambda _: outside[0])
    by_name.predictive({"weight": [40]})
    outside[0] = 50
    for posterior in (by_sum, by_name):
        with pytest.raises(ValueError, match="height cannot be predicted"):
            posterior.predictive({"weight": [40]})


def test_labels_of_two_columns_and_a_predictor_of_the_group():
    data = {"site": [7, 7, 2, 2], "size": ["s", "l", "s", "l"], "altitude": [10, 10, 30, 30]}
    model = Model(
        a=lambda altitude, site: Normal(altitude, 1e-6).per(site),
        b=lambda site, size: Normal([[1, 2], [3, 4]], 1e-6).per(site, size),
        total=lambda a, b, site, size: a[site] + b[site, size],
    )
    simulation = model.simulate(data, draws=5)
    np.testing.assert_allclose(simulation["total"].mean(), [11, 12, 33, 34], atol=1e-4)
    assert simulation["b"][2, "s"].mean() == pytest.approx(3, abs=1e-4)
    with pytest.raises(ValueError, match="altitude differs between rows"):
        model.simulate(data | {"altitude": [10, 11, 30, 30]})


def test_the_data_is_copied_and_the_model_is_unchanged():
    y, model = np.array([1.0, 2, 3]), Model(m=Normal(0, 100), y=lambda m: Normal(m, 1), new=lambda m: Normal(m, 2))
    posterior = model.update({"y": y}, method="laplace")
    elpd, y[:] = posterior.loo().elpd, 50
    assert posterior.loo().elpd == elpd
    assert posterior["new"].sd() == pytest.approx(np.sqrt(4 + 1 / 3), rel=0.03)
    assert model.update({"y": y}, method="laplace")["m"].mean() == pytest.approx(50, abs=0.01)


def test_loo_is_what_refitting_without_each_row_gives():
    y = np.array([0.3, -0.5, 1.2, 0.8, -0.1, 2.0, 0.4, -1.1])
    loo = Model(m=Normal(0, 1000), y=lambda m: Normal(m, 1)).update({"y": y}, method="grid").loo()
    np.testing.assert_allclose(loo.pointwise, Normal((y.sum() - y) / 7, np.sqrt(1 + 1 / 7)).log_pdf(y), atol=0.04)
    assert loo.pareto_k.max() < 0.7 and "above 0.7" not in repr(loo)
    outlier = Model(m=Normal(0, 1000), y=lambda m: Normal(m, 1)).update({"y": [0, 0.1, -0.1, 12]}, method="grid")
    assert "Pareto k is above 0.7" in repr(outlier.loo())


def test_compare(posterior):
    flat = Model(a=Normal(170, 50), sigma=Exponential(0.1), height=lambda a, sigma: Normal(a, sigma))
    table = compare({"flat": flat.update(PEOPLE, method="laplace"), "line": posterior})
    assert table["Model"].tolist() == ["line", "flat"]
    assert table["Difference"][1] == pytest.approx(np.diff(table["elpd"])[0])
    with pytest.raises(ValueError, match="did not observe the same values"):
        compare({"flat": flat.update(PEOPLE[:30], method="laplace"), "line": posterior})


def test_the_summary_says_what_was_observed_and_left_out(posterior):
    table = posterior.summary(0.89)
    assert table["Variable"].tolist() == ["b", "sigma", "a[m]", "a[f]"]
    assert (table["5.5%"][0], table["94.5%"][0]) == posterior["b"].interval(0.89)
    assert table.notes[0] == "Observed: height (40 values). Taken as given: weight, sex. Columns left out: age."
    set_language("pt-BR")
    assert "Colunas não usadas: age." in repr(posterior)


def test_a_model_shows_its_equations():
    model = Model(
        y=lambda a, g, n, z: pc.Binomial(n, logistic(a[g] - (z - 1) ** 2 / (2 * z))),
        a=lambda g: Normal(0, 1).truncate(low=0).per(g),
        z=lambda x: np.log(x - x.mean()),
        w=lambda x: [each + 1 for each in x],
    )
    assert repr(model).splitlines() == [
        "y ~ Binomial(n, logistic(a[g] - (z - 1)**2 / (2 * z)))",
        "a ~ Normal(0, 1).truncate(low=0).per(g)",
        "z = log(x - x.mean())",
        "w ← f(x)",
    ]


@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_every_chart_draws_and_describes_itself(posterior, language):
    set_language(language)
    charts = [
        posterior.plot(),
        posterior.plot("mu"),
        posterior.plot_joint("b", posterior["a"]["f"]),
        posterior.plot_chains(),
    ]
    for chart in [*charts, posterior.plot_fit("weight"), posterior.plot_fit("sex"), posterior.plot_check()]:
        assert chart._outputs_()[0]["kind"] == "chart"
        assert all(panel.summary for panel in chart.panels)


def test_the_fitted_line_and_its_bands():
    model = Model(b=Normal(0, 1000), y=lambda b, x: Normal(b * x, 1))
    [panel] = model.update({"x": [1.0, 2, 2], "y": [3, 6, 6]}, method="laplace").plot_fit("x").panels
    new, mean, _, line = panel.marks
    np.testing.assert_allclose(line.y, 3 * line.x, atol=0.06)
    assert mean.high[-1] - mean.low[-1] == pytest.approx(3.29 * 2 / 3, rel=0.07)
    assert new.high[-1] - new.low[-1] == pytest.approx(3.29 * np.hypot(1, 2 / 3), rel=0.07)


def test_the_band_for_new_observations_has_smooth_edges():
    model = Model(b=Normal(0, 10), y=lambda b, x: Normal(b * x, 1))
    x = np.linspace(-1, 1, 200)
    new = model.update({"x": x, "y": 2 * x}, method="laplace", seed=1).plot_fit("x").panels[0].marks[0]
    # Independent draws at each x would give second differences of about 0.1.
    assert np.abs(np.diff([new.low, new.high], 2)).max() < 0.03


def test_progress_is_shown_to_a_watcher_and_then_wiped(monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    monkeypatch.setattr(progress, "is_watched", lambda: True)
    Model(m=Normal(0, 1), y=lambda m: Normal(m, 1)).update({"y": 1}, method="laplace")
    _, first, *_, wiped, rest = capsys.readouterr().out.split("\r")
    assert (
        first.startswith("Looking for the peak") and wiped.isspace() and len(wiped) >= len(first) and rest == "\x1b[K"
    )


def test_labels_that_are_compared_or_made_by_a_formula():
    model = Model(
        size=lambda weight: np.where(weight > 45, "large", "small"),
        a=lambda size: Normal(170, 50).per(size),
        b=Normal(0, 20),
        height=lambda a, b, size, sex: Normal(a[size] + b * (sex == "m"), 4),
    )
    posterior = model.update(PEOPLE, method="laplace")
    predicted = posterior.predictive({"weight": [50, 50], "sex": ["f", "f"]})["height"]
    np.testing.assert_allclose(predicted.mean(), posterior["a"]["large"].mean(), atol=0.2)
    set_language("pt-BR")
    assert repr(posterior["b"]).startswith("<10000 sorteios de b: média ")
