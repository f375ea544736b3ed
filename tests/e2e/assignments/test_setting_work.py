"""From setting work to the students' hand-ins and their marks."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from posteriori.builder.toolchain.node import APP
from tests.support import moodle
from tests.support.assignment_pages import RIGHT_CODE, downloaded, drop, marks, posterior, sign_in
from tests.support.assignments import (
    assignment,
    fragment,
    hand_in,
    open_for_marking,
    zipped,
)
from tests.support.cells import type_code
from tests.support.work import press


def figures(element):
    return [float(found) / 100 for found in re.findall(r"(\d+)%", element.text_content())[:2]]


@pytest.mark.first_visit  # A lent snapshot would come from another server.
def test_three_students_hand_in_and_the_csv_has_their_marks(new_page):
    teacher, lab = new_page(), new_page()
    requests = []
    for page in (teacher, lab):
        page.context.on("request", lambda request: requests.append(request))
    teacher.goto("en/teacher/")
    teacher.get_by_label("Title").fill("Week 3")
    teacher.get_by_label("Due date").fill("2027-03-15")
    press(teacher, "Get the link")
    expect(teacher.locator("#compose-problem")).to_have_text("Tick at least one exercise.")
    teacher.get_by_text("Junk mail").click()
    expect(teacher.get_by_label("A fair coin")).to_be_disabled()  # It has only the lesson's own figures.
    teacher.get_by_label("One word").check()
    teacher.get_by_label("Points, 2.1").fill("3")
    teacher.get_by_label("The mean").check()
    press(teacher, "Get the link")
    expect(teacher.get_by_role("img", name="QR code")).to_be_visible()
    expect(teacher.get_by_role("dialog")).to_contain_text("works only on this computer")
    link = teacher.get_by_role("dialog").get_by_role("textbox").input_value()
    teacher.keyboard.press("Escape")

    students = [
        ("Ana Conceição", "0027.001", posterior, RIGHT_CODE),
        ("Bruno Lima", "27002", lambda spam, hit: spam * hit, RIGHT_CODE),
        ("=Caio Reis", "27003", posterior, "def mean(k, n):\n    while True: pass"),
    ]
    files, seen = {}, []
    lab.goto(link)
    for name, number, method, code in students:
        if files:  # They share one computer.
            lab.reload()
        sign_in(lab, name, number)
        expect(lab.locator("#facts")).to_have_text("Due Monday, March 15, 2027 · 4 points")
        expect(lab.get_by_test_id("unanswered").get_by_role("listitem")).to_have_count(2)
        spam = lab.locator("[data-exercise=spam]")
        seen.append(figures(spam.locator(".exercise-prompt")))
        spam.get_by_test_id("hint").click()
        expect(spam.get_by_test_id("hint")).to_be_hidden()  # No solution follows it.
        spam.get_by_test_id("answer").fill(f"{method(*seen[-1]):.4f}")
        spam.get_by_test_id("check").click()
        expect(spam.get_by_test_id("feedback")).to_contain_text("Answer saved")
        type_code(lab.locator("[data-exercise=mean]"), code)
        expect(lab.get_by_test_id("unanswered")).to_have_text("Every question has an answer.")
        files[f"{name}_{len(files)}_assignsubmission_file/work.json"] = downloaded(lab, "Download my hand-in")
    assert [0.3, 0.6] not in seen
    first = json.loads(next(iter(files.values())))["responses"]
    assert (first[0]["attempts"], first[0]["hints"], first[1]["answer"]["code"]) == (1, 1, RIGHT_CODE)
    lab.goto("en/lessons/02-spam/")
    expect(lab.locator("[data-exercise=spam]").get_by_test_id("answer")).to_have_value("")

    teacher.get_by_role("button", name="Mark", exact=True).click()
    drop(teacher, {"moodle.zip": zipped(files)})
    teacher.get_by_label("Class list").fill(
        "Ana Conceição\t27001\nBruno Lima\t27002\nCaio Reis\t27003\nDora Melo\t27004"
    )
    expect(teacher.get_by_test_id("missing").get_by_role("listitem")).to_have_text(["Dora Melo (27004)"])
    header, *rows = marks(teacher)
    assert header[2:6] == ["Q1: spam (out of 3)", "Q2: mean (out of 1)", "Points", "Grade (0–10)"]
    assert rows == [
        ["Ana Conceição", "27001", "3", "1", "4", "10", "", ""],
        ["Bruno Lima", "27002", "0", "1", "1", "2.5", "", ""],
        ["Caio Reis", "27003", "3", "0", "3", "7.5", "", ""],
        ["Dora Melo", "27004", "", "", "", "", "No hand-in.", ""],
    ]
    assert marks(teacher, "CSV for Brazilian", ";")[3][5] == "7,5"
    expect(teacher.get_by_test_id("mistakes")).to_contain_text("1 of 3 students · Q1")
    teacher.get_by_test_id("student").nth(2).get_by_role("button").last.click()
    expect(teacher.get_by_test_id("review")).to_contain_text("stopped after 2")
    teacher.keyboard.press("Escape")

    teacher.evaluate("window.print = () => {}")
    teacher.get_by_role("button", name="Print", exact=True).click()
    press(teacher, "Print the worksheets")
    expect(teacher.get_by_test_id("worksheet")).to_have_count(4)
    assert [figures(sheet) for sheet in teacher.get_by_test_id("worksheet").all()[:3]] == seen
    press(teacher, "Print the key")
    key = re.findall(r"\)1\.([\d.]+)", teacher.get_by_test_id("key").text_content())
    assert [float(value) for value in key[:3]] == pytest.approx([posterior(*each) for each in seen], abs=1e-4)
    site = link.partition("/en/")[0]
    assert all(each.method == "GET" and each.url.startswith((site, "data:", "blob:")) for each in requests)


def test_questions_are_ordered_and_two_tabs_undo_nothing_of_an_assignment_from_the_release(page):
    stored = json.loads((Path(__file__).parents[2] / "teacher/release.json").read_text("utf-8"))["storage"]
    page.goto("en/licences/")
    page.evaluate(
        "(items) => Object.assign(localStorage, items) && null",
        {f"posteriori:/course/:v1:{key}": json.dumps(value) for key, value in stored.items()},
    )
    other, deaf = page.context.new_page(), page.context.new_page()
    # As a tab that the browser has put to sleep hears nothing.
    deaf.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    for tab in (page, other, deaf):
        tab.goto("en/teacher/")
        press(tab, "Edit")
    page.get_by_label("The mean").check()
    press(page, "Remove ways")
    press(page, "Move why up")
    page.keyboard.press("Enter")
    expect(other.get_by_test_id("question")).to_have_text(
        [re.compile(f"^{id}") for id in ("why", "2.1", "ratios", "2.2")]
    )
    other.get_by_label("Title").fill("Week 4")
    expect(page.get_by_label("Title")).to_have_value("Week 4")

    deaf.get_by_label("Instructions").fill("In pairs.")
    expect(deaf.get_by_test_id("copies")).to_contain_text(re.compile("Week 4.*The mean.*Week 3.*In pairs"))
    deaf.get_by_role("radio", name="Saved in this browser").check()
    press(deaf, "Keep the chosen")
    expect(deaf.get_by_label("Title")).to_have_value("Week 4")
    saved = json.loads(page.evaluate("localStorage['posteriori:/course/:v1:teacher/assignment/week3']"))
    assert (saved["version"], saved["title"], saved["instructions"]) == (1, "Week 4", "")
    assert [tuple(item.values()) for item in saved["items"]] == [("why", 4), ("spam", 2), ("ratios", 1), ("mean", 1)]
    page.get_by_role("button", name="Mark", exact=True).click()
    expect(page.get_by_test_id("student")).to_have_count(5)


def test_both_pages_and_the_guide_suit_a_phone_and_a_screen_reader(new_page, exercises):
    page = new_page(viewport={"width": 360, "height": 740})
    axe = (APP / "node_modules/axe-core/axe.min.js").read_text("utf-8")

    def inspect():
        page.evaluate(axe)
        assert [(each["id"], each["nodes"][0]["html"]) for each in page.evaluate("axe.run()")["violations"]] == []
        assert page.evaluate("document.documentElement.scrollWidth") == 360

    work = assignment(dict.fromkeys(["spam", "why", "ratios", "order"], 1), feedback=True)
    page.goto(f"en/assignment/{fragment(work)[:-9]}")
    expect(page.locator("#problem")).to_contain_text("incomplete")
    page.goto(f"en/assignment/{fragment(work)}")
    sign_in(page, "Ana", "none")
    expect(page.locator("#sign-in-problem")).to_contain_text("one digit")
    inspect()
    sign_in(page, "Ana Souza", "7")
    page.locator("[data-exercise=why]").get_by_test_id("answer").fill("É um produto.")
    ratios = page.locator("[data-exercise=ratios]")
    ratios.get_by_label("9").check()
    ratios.get_by_test_id("check").click()
    expect(ratios.get_by_test_id("feedback")).to_have_attribute("data-verdict", "mistake")
    inspect()
    file = downloaded(page, "Download my hand-in")

    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Erase my answers")
    expect(page.locator("#sign-in")).to_be_visible()
    assert not re.search("Ana|produto", page.evaluate("JSON.stringify(localStorage)"))
    page.locator("#sign-in [type=file]").set_input_files({"name": "a.json", "mimeType": "", "buffer": file})
    press(page, "Yes, I am Ana")
    expect(page.locator("[data-exercise=why]").get_by_test_id("answer")).to_have_value("É um produto.")

    open_for_marking(page, work)
    drop(page, {"a.json": file, "b.json": hand_in(work, "Ana Souza", "7"), "c.pdf": b""})
    drop(page, {"notas.csv": moodle.as_csv(moodle.grade_export("en", ["Week 3"])).encode()})
    expect(page.get_by_test_id("student")).to_have_count(4)
    inspect()
    page.get_by_test_id("student").get_by_role("button", name="Ana Souza").click()
    inspect()
    page.keyboard.press("Escape")
    press(page, "Gradebook")
    expect(page.get_by_test_id("total")).to_have_count(4)
    inspect()
    press(page, "Set work")
    press(page, "Edit")
    inspect()
    page.get_by_role("link", name="teacher's guide").click()
    expect(page.get_by_role("heading", name="Before class")).to_be_visible()
    inspect()
