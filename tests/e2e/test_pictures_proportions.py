"""Playing with each picture of `grid`, `python`, `priors`, `beta` and `predictive`."""

import re

import pytest
from playwright.sync_api import expect


def picture(page, label):
    return page.locator(f"#cell-{label}").get_by_test_id("output")


def test_the_globe_and_the_size_of_the_grid(page):
    page.goto("pt-BR/lessons/grid/")
    globe = picture(page, "toss")
    globe.get_by_role("button", name="Lançar 100").click()
    globe.get_by_role("button", name="Lançar", exact=True).click()
    tally = globe.locator(".chart-panel-title").filter(has_text=re.compile(r"Água: \d+ em 101"))
    waters = int(tally.inner_text().split()[1])
    assert 40 < waters < 100
    described = globe.get_by_role("img").last.get_attribute("aria-label")
    mean = float(re.search(r"média (0,\d+)", described)[1].replace(",", "."))
    assert mean == pytest.approx((waters + 1) / 103, abs=1e-4)
    globe.get_by_role("button", name="Recomeçar").click()
    expect(globe).to_contain_text("Água: 0 em 0")

    size = picture(page, "grid-size")
    size.get_by_label("600 em 900").check()
    expect(size).to_contain_text("0,75 na grade, 0,666 exata")
    size.get_by_role("slider").fill("100")
    expect(size).to_contain_text("0,666 na grade")


def test_stepping_through_a_loop(page):
    page.goto("pt-BR/lessons/python/")
    steps = picture(page, "steps")
    steps.get_by_label("90%").check()
    for _ in range(6):
        steps.get_by_role("button", name="Três linhas").click()
    expect(steps).to_contain_text("-> print(filhotes)")
    expect(steps).to_contain_text(f"P(puro): {16 / 17:.1%}".replace(".", ","))
    steps.get_by_role("button", name="Próxima linha").click()
    expect(steps).to_contain_text("O programa mostrou 5.")


def test_a_truncated_prior_cannot_learn_of_a_dry_planet(page):
    page.goto("en/lessons/priors/")
    priors = picture(page, "three-priors")
    priors.get_by_role("slider", name="Tosses").fill("300")
    priors.get_by_role("slider", name="Water").fill("30")
    expect(priors).to_contain_text("Water: 90 in 300")
    expected = [f"Flat: mean {91 / 302:.3f}", "Truncated: mean 0.504", f"Informative: mean {105 / 322:.3f}"]
    expect(priors.locator(".chart-panel-title")).to_have_text(expected)

    drawn = picture(page, "sketch")
    drawn.get_by_role("slider", name="Tosses").fill("150")
    expect(drawn).to_contain_text("Water: 100 in 150")


def test_the_beta_and_its_approximations(page):
    page.goto("en/lessons/beta/")
    shapes = picture(page, "shapes")
    for slider, value in zip(shapes.get_by_role("slider").all(), ["0.5", "3", "60", "10"], strict=True):
        slider.fill(value)
    expect(shapes).to_contain_text(f"10 in 10: Beta(10.5, 3), mean {10.5 / 13.5:.3f}")

    errors = picture(page, "errors")
    errors.get_by_label("0 in 20", exact=True).check()
    expect(errors).to_contain_text(re.compile(r"[-−]0\.007 to 0\.14"))


def test_invented_planets_and_typed_tosses(page):
    page.goto("pt-BR/lessons/predictive/")
    planets = picture(page, "generator")
    planets.get_by_label("De 0,6 a 0,8").check()
    planets.get_by_role("button", name="100", exact=True).click()
    planets.get_by_role("button", name="1 planeta").click()
    expect(planets).to_contain_text("Planetas: 101")
    expect(planets).to_contain_text(re.compile(r"p = 0,[678]"))

    switches = picture(page, "switches")
    expect(switches).to_contain_text(re.compile(r"com 4 ou menos: (0,[6-9]|1(,[1-5])?)%"))
    switches.get_by_role("textbox").fill("ataaatata")
    expect(switches).to_contain_text("Trocas: 6.")
    switches.get_by_role("textbox").fill("WLW")
    expect(switches).to_contain_text("Digite de 2 a 200 letras")
