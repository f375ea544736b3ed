"""A student plays with each picture of start, bayes, base-rate and odds."""

import re

from playwright.sync_api import expect

from tests.support.cells import run, type_code


def cell(page, label):
    found = page.locator(f"#cell-{label}")
    found.scroll_into_view_if_needed()
    return found


def press(picture, *names):
    for name in names:
        picture.get_by_role("button", name=name, exact=True).click()


def test_start(page):
    page.goto("pt-BR/lessons/start/")
    broken = cell(page, "repair-type")
    expect(broken).to_contain_text("TypeError")
    expect(run(broken, "vitorias = 13\nvitorias / 20")).to_have_text("0.65")

    birthdays = cell(page, "slider")  # The cells above it that are still broken must not get in its way.
    birthdays.get_by_role("slider").fill("57")
    expect(birthdays).to_contain_text("57 pessoas: 99,0%")

    bill = page.locator("[data-exercise='start.6']")
    bill.get_by_test_id("check").click()
    expect(bill.get_by_test_id("feedback")).to_contain_text("Só o primeiro item")
    type_code(bill, "def total(menu, combo): return sum(menu[item] for item in combo)")
    bill.get_by_test_id("check").click()
    expect(bill.get_by_test_id("feedback")).to_have_attribute("data-verdict", "right")


def test_bayes(page):
    page.goto("en/lessons/bayes/")
    area = cell(page, "area")
    area.get_by_label("Urn A is chosen").fill("10")
    expect(area).to_contain_text("Given red, urn A has probability 25%")

    game = cell(page, "monty-game")
    message = game.locator(".chart-panel-title")
    press(game, "Door 1")
    expect(message).to_contain_text("Stay with 1")
    other = re.search(r"switch to (\d)", message.inner_text())[1]
    press(game, f"Door {other}")
    expect(message).to_contain_text("It was behind")
    wins = int(f"behind door {other}" in message.inner_text())
    expect(game.get_by_role("img")).to_have_accessible_name(re.compile(f"won 0 of 0. Switching: won {wins} of 1"))

    simulation = cell(page, "monty-simulation")
    simulation.get_by_role("slider").fill("2000")
    expect(simulation.get_by_role("img")).to_contain_text(re.compile("2.?000"))
    expect(simulation.locator(".chart-legend")).to_contain_text(re.compile(r"Switch: 6[4-9]"))
    simulation.get_by_label("guesses").check()
    expect(simulation.locator(".chart-legend")).to_contain_text(re.compile(r"Switch: (4[7-9]|5[0-2])"))


def test_base_rate(page):
    page.goto("pt-BR/lessons/base-rate/")
    crowd = cell(page, "crowd")
    crowd.get_by_label("Saudáveis liberados").fill("99")
    expect(crowd).to_contain_text("8 de 17,9 positivos (44,7%)")

    curve = cell(page, "curve")
    curve.get_by_role("slider", name="Prevalência").fill("50")
    expect(curve).to_contain_text("VPP de 88,9%")


def test_odds(page):
    page.goto("en/lessons/odds/")
    ruler = cell(page, "ruler")
    press(ruler, "Positive", "Positive")
    expect(ruler.get_by_role("img")).to_contain_text("39.3%")
    press(ruler, "Start again", "Negative", "Positive")
    expect(ruler.get_by_role("img")).to_contain_text("1.76%")

    copies = cell(page, "copies")
    copies.get_by_role("slider").fill("10")
    expect(copies.get_by_role("img")).to_contain_text("after two: 25.9%")
