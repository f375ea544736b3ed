"""A student's way through the practice page. Its logic is tested in tests/practice."""

import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from posteriori.builder.build import build
from tests.support.accessibility import violations
from tests.support.cells import type_code
from tests.support.courses import write_course, write_files
from tests.support.devices import PHONE
from tests.support.offline import go_offline, wait_until_stored
from tests.support.work import downloaded, press

LESSON = """
# Doubling {#doubling}

Add the number to itself.

# Try it {#try}

{{< exercise twice >}}

{{< exercise pick >}}

{{< exercise why >}}

{{< exercise half >}}

{{< exercise above >}}
"""
EXERCISES = """
from posteriori.exercises import *

def both(text):
    return Text(en=text, pt=text)

squared = slips.named(both("Squared for doubled"), both("That is the square."), see="#doubling")
Number("twice", title=both("Twofold"), prompt=both("Double <<n>>."), solution="<<answer>>", hints=[both("Add.")],
       unit="count", given={"n": 3}, vary={"n": steps(3, 99)},
       answer=lambda n: 2 * n, slips=[squared(lambda n: n * n)])
Choice("pick", prompt=both("Twice 5?"), solution="10", options=[Option("10", right=True), Option("25", squared)])
Written("why", prompt=both("Why?"), solution=both("Because."))
Written("above", prompt=both("What does the cell above do?"), solution="!", standalone=False)
Written("secret", prompt=both("Only for assignments."), solution="!")

def half(x):
    return x / 2

def metade(x):
    return x / 2

Code("half", prompt=both("Halve."), function=half, function_pt=metade, inputs=[1, 4])
"""


@pytest.fixture(scope="module")
def site_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("practice")
    course = write_course(folder / "course", LESSON, languages=("en", "pt-BR"))
    build(write_files(course, {"exercises/all.py": EXERCISES}), folder / "site")
    return folder / "site"


def exercise(page, name):
    return page.locator(f"[data-exercise='{name}']")


def figure(page):
    return int(re.search(r"Double (\d+)", exercise(page, "twice").inner_text())[1])


def check(page, number):
    exercise(page, "twice").get_by_test_id("answer").fill(str(number))
    exercise(page, "twice").get_by_test_id("check").click()
    expect(exercise(page, "twice").get_by_test_id("feedback")).to_have_attribute("data-verdict", re.compile("."))
    return exercise(page, "twice").get_by_test_id("feedback")


@pytest.mark.stores_offline
def test_a_slip_in_a_lesson_comes_back_offline_in_two_tabs_and_on_another_device(new_page, server):
    page = new_page(**PHONE)
    page.goto("en/practice/")
    page.get_by_role("link", name="Open the first lesson").click()
    expect(exercise(page, "twice")).to_contain_text("Exercise 1.1")
    check(page, 9)
    wait_until_stored(page)
    go_offline(page, server)

    other = page.context.new_page()
    for tab in page, other:
        tab.goto("en/practice/")
        expect(tab.get_by_test_id("progress")).to_have_text("Done: 0 of 1")
    number = figure(page)
    assert figure(other) == number != 3
    expect(check(page, number**2).get_by_test_id("passage")).to_have_text("Reread in lesson 1: Doubling")
    expect(exercise(other, "twice").get_by_test_id("answer")).to_have_value(str(number**2))
    check(other, 2 * number)
    expect(page.get_by_test_id("what-next")).to_contain_text("Your next review is tomorrow.")
    assert violations(page) == []
    page.get_by_role("link", name="My slips").click()
    expect(page.get_by_test_id("slip")).to_contain_text(["Squared for doubled2 times"])
    page.get_by_role("link", name="Doubling").click()
    expect(page).to_have_url(re.compile("/en/lessons/one/#doubling$"))
    expect(exercise(page, "twice").get_by_test_id("answer")).to_have_value("9")
    expect(exercise(page, "twice").get_by_text("Solved")).to_be_hidden()

    server.interfere = lambda path: 503 if "offline" in path or "/packs/" in path else None
    press(page, "My work")
    copy = downloaded(page, "Download my work").path()
    laptop = new_page()
    laptop.goto("en/lessons/one/")
    check(laptop, 6)
    laptop.goto("en/practice/#slips")
    expect(laptop.get_by_test_id("empty")).to_be_visible()
    press(laptop, "My work")
    laptops_copy = downloaded(laptop, "Download my work").path()
    laptop.get_by_role("dialog").locator("[type=file]").set_input_files(copy)
    laptop.get_by_test_id("copies").locator(".primary").click()
    expect(laptop.get_by_test_id("slip")).to_contain_text(["2 times"])

    go_offline(page, server)
    page.goto("en/exercises/")
    press(page, "My work")
    page.get_by_role("dialog").locator("[type=file]").set_input_files(laptops_copy)
    expect(page.get_by_test_id("copies").locator("legend")).to_have_text(["Exercise 1.1 · Twofold"])
    page.get_by_test_id("copies").locator(".primary").click()
    expect(page.get_by_test_id("progress")).to_contain_text("1 of 5")


def test_a_mock_exam_survives_a_reload_and_is_marked_at_the_end(page):
    page.goto("pt-BR/practice/#exam")
    press(page, "Começar o simulado")
    expect(page.get_by_role("alert")).to_have_text("Marque pelo menos uma lição.")
    page.get_by_role("button", name="Marcar todas", exact=True).click()
    page.get_by_role("button", name="Começar o simulado").evaluate("it => { it.click(); it.click(); }")
    expect(page.get_by_test_id("exercise")).to_have_count(4)
    expect(page.get_by_test_id("hint").locator("visible=true")).to_have_count(0)
    number = figure(page)
    exercise(page, "pick").get_by_label("25").check()
    exercise(page, "pick").get_by_test_id("check").click()
    expect(exercise(page, "pick").get_by_test_id("feedback")).to_contain_text("Resposta salva")
    exercise(page, "why").get_by_test_id("answer").fill("<b>Porque sim.</b>")
    expect(exercise(page, "half")).to_contain_text("def metade(x)")
    type_code(exercise(page, "half"), "def half(x): return x / 2")

    page.reload()
    expect(exercise(page, "pick").get_by_label("25")).to_be_checked()
    assert figure(page) == number
    press(page, "Entregar")
    expect(page.get_by_role("dialog")).to_contain_text("ainda sem resposta")
    press(page, "Cancelar")
    for typed, offer in ("28 g", "não use unidade"), ("2*1.500", "2*1500"):
        exercise(page, "twice").get_by_test_id("answer").fill(typed)
        expect(exercise(page, "twice").locator(".exercise-reading")).to_contain_text(offer)
    press(page, "Entregar")
    expect(page.get_by_role("dialog")).to_contain_text("não dá para ler como um só número")
    press(page, "Entregar")
    expect(exercise(page, "twice")).to_contain_text("dois números diferentes")
    expect(page.get_by_test_id("score")).to_have_text("Acertos: 1 de 4")
    expect(exercise(page, "pick")).to_contain_text("That is the square.")
    expect(exercise(page, "why")).to_contain_text("<b>Porque sim.</b>")
    press(page, "Sim")
    page.reload()
    expect(page.get_by_test_id("score")).to_have_text("Acertos: 2 de 4")
    assert violations(page) == []
    page.get_by_role("link", name="Hoje").click()
    expect(page.get_by_test_id("progress")).to_have_text("Feitos: 0 de 2")
    expect(page.get_by_text("simulado em andamento")).to_have_count(0)

    yesterdays = figure(page)
    page.clock.set_system_time(datetime.now() + timedelta(days=1))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(exercise(page, "twice")).not_to_contain_text(f"Double {yesterdays}.")
