"""Each kind of exercise, answered as a student does."""

import json
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from posteriori.builder.build import build
from posteriori.builder.course.folder import BUILT_IN
from tests.support.cells import run, type_code
from tests.support.courses import write_course
from tests.support.data_server import DataServer

SHOWN = ["79.4", "79.1", "79.23", "79.14", "79.36", "79.30", "mean"]
CODE_EXERCISE = """
from posteriori.exercises import Code, Text, slips

def mean(alpha, beta, k, n):
    return (alpha + k) / (alpha + beta + n)

Code("mean", prompt=Text(en="Write `mean`.", pt="Escreva `mean`."), function=mean, seconds=3,
     inputs=[(1, 1, 6, 9), (2, 8, 1, 5)], slips=[slips.prior_ignored(lambda alpha, beta, k, n: k / n)])
"""
NPM = BUILT_IN.parent / "app" / "node_modules"
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True}


@pytest.fixture(scope="module")
def site_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exercises")
    lesson = "---\ntitle: One\n---\n" + "".join(f"\n{{{{< exercise {name} >}}}}\n" for name in SHOWN)
    course = write_course(folder / "course", lesson, "builtin_exercises = true", ("en", "pt-BR"))
    (course / "exercises").mkdir()
    (course / "exercises" / "mean.py").write_text(CODE_EXERCISE, "utf-8")
    build(course, folder / "site")
    return folder / "site"


def open_exercise(page, name, language="en"):
    page.goto(f"{language}/lessons/one/")
    return page.locator(f"[data-testid=exercise][data-exercise='{name}']")


def check(exercise, verdict, *typed):
    for index, text in enumerate(typed):
        exercise.get_by_test_id("answer").nth(index).fill(text)
    exercise.get_by_test_id("check").click()
    feedback = exercise.get_by_test_id("feedback")
    expect(feedback).to_have_attribute("data-verdict", verdict)
    return feedback


def test_a_number_is_marked_with_no_python_and_the_work_survives_a_reload(new_page):
    page = new_page(**PHONE)
    page.route("**/packs/**", lambda route: route.abort())
    exercise = open_exercise(page, "79.4", "pt-BR")
    check(exercise, "unreadable", "não sei")
    expect(check(exercise, "mistake", "80%")).to_contain_text("sentido contrário")
    expect(check(exercise, "mistake", "0,08")).to_contain_text("parou no numerador")
    check(exercise, "wrong", "0,6")
    check(exercise, "right", "0,08/0,26")
    expect(exercise).to_contain_text("Lido como 0,307692 = 30,77%")

    exercise.get_by_test_id("new-numbers").tap()
    expect(exercise.get_by_test_id("first-numbers")).to_be_visible()
    check(exercise, "wrong", "0,001")
    for shown in (1, 2):
        exercise.get_by_test_id("hint").tap()
        expect(exercise.get_by_test_id("hint-text")).to_have_count(shown)
    expect(exercise.get_by_test_id("solution")).to_have_count(0)
    exercise.get_by_test_id("hint").tap()
    prompt = exercise.locator(".exercise-prompt annotation").all_text_contents()
    prior, if_true, if_false = (float(tex.split("{")[1].strip("}").replace(",", ".")) for tex in prompt[:3])
    posterior = prior * if_true / (prior * if_true + (1 - prior) * if_false)
    expect(exercise.get_by_test_id("solution")).to_contain_text(f"{posterior:.4g}".replace(".", ","))
    exercise.get_by_test_id("answer").fill(f"{posterior:.3f}")

    exercise = open_exercise(page, "79.4", "en")
    expect(exercise.get_by_test_id("solution")).to_contain_text(f"{posterior:.4g}")
    check(exercise, "right")
    page.goto("en/exercises/")
    expect(page.get_by_test_id("progress")).to_have_text(f"1 of {len(SHOWN)} solved")
    page.get_by_label("Proof").check()
    page.locator(".exercise-list").get_by_role("link").click()
    expect(page.locator(":target")).to_have_attribute("data-exercise", "79.36")


def test_a_doubtful_number_is_asked_about_and_figures_that_hide_a_slip_lead_to_a_variant(page):
    exercise = open_exercise(page, "79.23", "pt-BR")
    expect(check(exercise, "unreadable", "48,7%", "1.052")).to_contain_text("duas leituras")
    exercise.get_by_role("button", name="1,0520").click()
    check(exercise, "right")

    exercise = page.locator("[data-exercise='79.1']")
    check(exercise, "right", "0,3").get_by_role("button", name="Novos números").click()
    expect(exercise.get_by_test_id("answer")).to_have_value("")
    exercise.get_by_test_id("first-numbers").click()
    expect(exercise).to_contain_text("0,15")


def test_a_choice_a_proof_and_a_written_reason_by_keyboard(page):
    choice = open_exercise(page, "79.14")
    check(choice, "unreadable")
    choice.get_by_label("0.182").press("Space")
    page.keyboard.press("Enter")
    expect(choice.get_by_test_id("feedback")).to_contain_text("Those are the odds")
    choice.get_by_label("0.154").press("Space")
    check(choice, "right")

    proof = page.locator("[data-exercise='79.36']")

    def move(how, text):
        proof.get_by_role("listitem").filter(has_text=text).get_by_role("button", name=how).first.press("Enter")

    for text in ["The definition", "The definition", "By the product", "Both describe", "So one", "Dividing"]:
        move("Add", text)
    expect(check(proof, "mistake")).to_contain_text("only for independent events")
    move("Remove", "By the product")
    expect(check(proof, "wrong")).to_contain_text("step 4 comes too early")
    move("Move up", "Dividing")
    page.reload()
    check(proof, "right")
    expect(proof.get_by_test_id("solution")).to_contain_text("Both conditionals exist")

    written = page.locator("[data-exercise='79.30']")
    check(written, "unreadable")
    written.get_by_test_id("answer").fill("It assumes <b>equal</b> priors.")
    written.get_by_test_id("check").press("Enter")
    expect(written.get_by_test_id("solution")).to_contain_text("equally probable")
    written.get_by_role("button", name="Yes").press("Enter")
    expect(written.get_by_test_id("feedback")).to_have_attribute("data-verdict", "right")


def test_code_is_checked_under_a_time_limit_and_a_number_can_be_solved_in_python(page):
    exercise = open_exercise(page, "mean")
    expect(check(exercise, "wrong")).to_contain_text("mean(1, 1, 6, 9) returned nothing")
    for body, verdict, words in [
        ("return k / n", "mistake", "from the data alone"),
        ("return '<b>{call}`'", "wrong", 'returned "<b>{call}`", but should return 0.63636364'),
        ("return kk", "wrong", "Nothing is called kk yet"),
        ("while True: pass", "wrong", "never ends"),
        ("return (alpha + k) / (alpha + beta + n)", "right", "passed every test"),
    ]:
        type_code(exercise, f"def mean(alpha, beta, k, n):\n    {body}")
        expect(check(exercise, verdict)).to_contain_text(words)
    page.reload()
    expect(exercise.get_by_test_id("editor")).to_contain_text("return (alpha + k)")

    number = page.locator("[data-exercise='79.4']")
    number.get_by_test_id("in-python").click()
    number.locator(".cm-content").press("ControlOrMeta+End")
    page.keyboard.insert_text("round(p_a * p_b_given_a, 3)")
    expect(run(number.get_by_test_id("cell"))).to_have_text("0.08")


def test_code_being_marked_has_no_network(page):
    exercise = open_exercise(page, "mean")
    with DataServer() as data:
        request = f"it = js.XMLHttpRequest.new(); it.open('GET', '{data.url}/code.js', False); it.send()"
        for body, words in {request: "NetworkError", f"urlopen('{data.url}/code.js')": "may not use the"}.items():
            type_code(exercise, f"import js\nfrom urllib.request import urlopen\ndef mean(*_): {body}")
            expect(check(exercise, "wrong")).to_contain_text(words)
        assert data.connections == 0


def add_assigned(page):
    source = Path(__file__).with_name("assigned_exercise.ts")
    no_decoder = "--alias:brotli-dec-wasm/web/bg.wasm?url=data:text/javascript,export default 0"
    options = ["--bundle", "--global-name=globalThis.assigned", "--log-level=error", no_decoder]
    page.evaluate(subprocess.check_output([NPM / ".bin" / "esbuild", source, *options], encoding="utf-8"))


def test_a_sheet_runs_for_a_given_student_on_another_store(page):
    page.goto("en/assignment/")
    add_assigned(page)
    url = json.loads(page.locator("#exercise-urls").text_content())["79.4"][1]
    show = "(url) => assigned.showSheet(url, {name: 'Ana', number: 'ana.souza'}, window.values ??= {})"
    page.evaluate(show, url)
    check(page.get_by_test_id("exercise"), "wrong", "0.99999")
    page.evaluate(show, url)
    expect(page.get_by_test_id("answer")).to_have_value("0.99999")
    [work] = page.evaluate("Object.values(values)")
    assert [attempt["verdict"] for attempt in work["history"]] == ["wrong"]
    assert "0.99999" not in page.evaluate("JSON.stringify(localStorage)")


def test_with_feedback_and_solutions_closed_work_is_recorded_and_nothing_is_given_away(page):
    url = open_exercise(page, "79.4").locator("..").get_attribute("data-exercise-asset")
    add_assigned(page)
    settings = {"key": "homework", "variant": 7, "feedback": False, "solutions": False}
    page.evaluate("([url, settings]) => assigned.show(url, settings)", [url, settings])

    exercise = page.get_by_test_id("exercise")
    check(exercise, "unreadable", "?")
    right = page.request.get(url).json()["variants"][7]["fields"][0]["value"]
    for typed in ["0.999", str(right)]:
        exercise.get_by_test_id("answer").fill(typed)
        exercise.get_by_role("button", name="Save answer").click()
        expect(exercise.get_by_test_id("feedback")).to_have_text("Answer saved. You can still change it.")
        assert exercise.get_by_test_id("feedback").get_attribute("data-verdict") is None
    for shown in (1, 2):
        exercise.get_by_test_id("hint").click()
        expect(exercise.get_by_test_id("hint-text")).to_have_count(shown)
    expect(exercise.get_by_role("button")).to_have_text(["Save answer", "Solve in Python"])

    work = page.evaluate("assigned.load('homework')")
    assert (work["variant"], work["attempts"], work["hints"], work["solved"]) == (7, 2, 2, False)
    assert [attempt["verdict"] for attempt in work["history"]] == ["ungraded"] * 2
    assert work["answer"]["typed"] == [str(right)]
    assert page.evaluate("assigned.load('exercise:79.4')") is None


def test_a_failed_download_keeps_the_answer_and_is_tried_again(page):
    page.route("**/exercise-*.json", lambda route: route.abort())
    exercise = open_exercise(page, "79.4")
    exercise.get_by_test_id("answer").fill("4/13")
    exercise.get_by_test_id("check").click()
    expect(exercise.get_by_test_id("feedback")).to_contain_text("could not be downloaded")
    page.unroute("**/exercise-*.json")
    check(exercise, "right")


def test_exercises_read_without_script_and_no_slot_is_left_unfilled(new_page):
    page = new_page(java_script_enabled=False)
    expect(open_exercise(page, "79.23", "pt-BR")).to_contain_text("especificidade de 99,9%")
    assert "97531" not in page.content()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_state_is_accessible_and_fits_a_phone(new_page, theme):
    page = new_page(color_scheme=theme, **PHONE)
    exercise = open_exercise(page, "79.23", "pt-BR")
    check(exercise, "mistake", "95%", "1,05")
    check(page.locator("[data-exercise='79.1']"), "right", "0,3")
    page.locator("[data-move=add]").first.tap()
    for name in SHOWN:
        shown = page.locator(f"[data-exercise='{name}']")
        while not shown.get_by_test_id("solution").count():
            panels = shown.locator("[data-testid=help] > *")
            before = panels.count()
            shown.get_by_test_id("hint").tap()
            expect(panels).to_have_count(before + 1)

    axe = (NPM / "axe-core" / "axe.min.js").read_text("utf-8")
    for _ in ("the lesson", "the list"):
        page.evaluate(axe)
        violations = page.evaluate("axe.run()")["violations"]
        assert not violations, json.dumps([[each["id"], each["nodes"][0]["html"]] for each in violations])
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.goto("pt-BR/exercises/")
