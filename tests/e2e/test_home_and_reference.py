import re

from playwright.sync_api import expect

from tests.support.cells import run

SOLVE_ALL = """() => {
  const key = Object.keys(localStorage).find((name) => name.endsWith("exercise:79.7"));
  for (const item of document.querySelectorAll("[data-exercises]")) {
    for (const id of item.dataset.exercises.split(" ")) localStorage[key.replace("79.7", id)] = localStorage[key];
  }
  dispatchEvent(new StorageEvent("storage"));
}"""


def test_the_home_page_is_live_and_follows_the_students_progress(page):
    page.goto("en/")
    button = page.locator(".resume a").first
    expect(button).to_have_attribute("href", "../en/lessons/start/")
    expect(page.locator(".lesson-route .lesson-number")).to_have_text(["2", "3", "4"])
    example = page.get_by_test_id("output")
    example.get_by_role("slider", name="Misses").fill("0")
    example.get_by_role("slider", name="Goals").fill("18")
    expect(example.get_by_role("img", name=re.compile(r"After: [^:]*at 0\.91"))).to_be_visible()  # Beta(21, 3): 20/22

    page.get_by_role("link", name="Naive Bayes").click()
    exercise = page.locator("[data-exercise='79.7']")
    exercise.get_by_test_id("answer").fill("36/43")
    exercise.get_by_test_id("check").click()
    expect(exercise.get_by_test_id("feedback")).to_have_attribute("data-verdict", "right")
    page.go_back()
    expect(page.locator(".lesson-list > li", has_text="Naive Bayes")).to_contain_text("Solved: 1 of 8")
    expect(button).to_have_text("Continue: Naive Bayes")
    button.click()
    expect(exercise).to_be_visible()

    page.goto("en/")
    page.evaluate(SOLVE_ALL)
    expect(page.locator(".resume")).to_contain_text("You have solved every exercise")
    expect(button).to_be_hidden()
    expect(page.locator(".lesson-list > li:not(.complete)")).to_have_count(0)


def test_the_reference_finds_a_name_and_runs_its_example_apart_from_the_others(page):
    packs = []
    page.on("request", lambda request: "/packs/" in request.url and packs.append(request.url))
    page.goto("pt-BR/reference/")
    box = page.get_by_role("searchbox")
    box.fill("xyzzy")
    expect(page.get_by_text("Nada encontrado")).to_be_visible()
    box.fill("valor PREDITIVO positivo")
    expect(page.locator(".entry:visible > .entry-head > b")).to_have_text(["DiagnosticTest", ".ppv()"])
    box.fill("intervalo")
    expect(page.locator("[id='Distribution.interval']")).to_be_visible()
    for inherited in ("Beta.interval", "beta interval", "Beta(2, 8).interval()"):
        box.fill("xyzzy")
        box.fill(inherited)
        expect(page.locator("[id='Distribution.interval']")).to_be_visible()
    box.fill("Binomial.pdf")
    expect(page.get_by_text("Nada encontrado")).to_be_visible()
    assert (packs, page.locator(".cm-editor").count()) == ([], 0)

    box.fill("distribuicao proporcao fracassos")
    page.locator("#Beta > summary").click()
    expect(run(page.locator("#cell-Beta"))).to_contain_text("Beta(6, 24)")
    page.locator("#Beta").get_by_role("link", name="Toda distribuição").click()
    page.locator("[id='Distribution.hdi'] > summary").click()
    other = page.locator("[id='cell-Distribution.hdi']")
    expect(run(other, "posterior", ends="error")).to_contain_text("NameError")
    expect(page.locator(".cm-editor")).to_have_count(2)
