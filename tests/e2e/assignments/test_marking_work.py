"""The teacher's table: her decisions, odd files, and students' code."""

import json
import re

from playwright.sync_api import expect

from tests.support.assignment_pages import RIGHT_CODE, downloaded, drop, marks, posterior, right, rule
from tests.support.assignments import (
    assignment,
    hand_in,
    open_for_marking,
    response,
    variant,
)
from tests.support.work import press


def test_the_teachers_decisions_are_saved_and_odd_files_are_explained(page, exercises):
    spam, why = exercises["spam"], exercises["why"]
    work = assignment({"spam": 2, "why": 2, "gone": 5})

    def answer(number):
        value = spam["variants"][variant(work, number, spam)]["fields"][0]["value"]
        return response(spam, typed=[f"{value:.4f}".replace(".", ",")], language="pt-BR")

    lessons_own = response(spam, typed=[f"{posterior(0.3, 0.6):.4f}"], language="en")
    forged = lessons_own | {"variant": 0, "solved": True, "score": 1}
    essay = response(why, text="<img src=x onerror=alert(1)> It is a product.")
    files = {
        "ana.json": hand_in(work, "Ana", "1", [answer("1"), essay]),
        "ana-later.json": hand_in(work, "Ana", "01", [essay], savedAt="2027-03-16T12:00:00Z"),
        "bia.json": hand_in(assignment({"spam": 100}, solutions=True), "Bia", "2", [forged, essay], grade=10),
        "caio.json": hand_in(work, "Caio", "3", [answer("3") | {"fingerprint": "earlier"}]),
        "caio (1).json": hand_in(work, "Caio", "3", [answer("3") | {"fingerprint": "earlier"}]),
        "other.json": hand_in(assignment({"spam": 1}, id="week2", title="Week 2"), "Dora", "4"),
        "broken.json": hand_in(work, "Edu", "5")[:90],
    }
    open_for_marking(page, work)
    drop(page, files)
    for notice, words in {
        "refused": "broken.json The file is damaged.*caio \\(1\\).json An exact copy",
        "other_assignments": "Week 2.*other.json",
        "changed": "Question 1 \\(2.1\\) changed.*Caio.*gone is no longer",
        "doubts": "Bia.*solutions open",
    }.items():
        expect(page.get_by_test_id(notice)).to_contain_text(re.compile(words))
    rows = marks(page)[1:]
    assert [row[2:6] for row in rows[:3]] == [["0", "", "0", "0"], ["0", "", "0", "0"], ["", "0", "0", "0"]]
    assert "Q2 (written answer). The files differ in Q1" in rows[0][6]
    assert [(row[0], row[5], "another assignment" in row[6]) for row in rows[3:]] == [("Dora", "", True)]

    press(page, "Choose: Ana")
    expect(page.get_by_role("radio", name="Later answer")).to_be_checked()
    page.get_by_role("radio", name="Earlier answer").check()
    press(page, "Keep the chosen")
    page.get_by_label("against the current version").check()
    press(page, "answers that need you (2)")
    expect(page.get_by_test_id("review")).to_contain_text("<img src=x")
    page.keyboard.type("15")
    expect(page.get_by_role("dialog")).to_contain_text("Not saved")
    page.get_by_label("Your mark").fill("1,5")
    page.get_by_label("Comment").fill("Say why; be brief")
    page.get_by_label("Your mark").press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Bia (2)")
    page.keyboard.type("0\n")
    expect(page.get_by_test_id("student").nth(1).get_by_role("button").last).to_be_focused()
    for key in ("ArrowLeft", "Enter", "1", "Escape"):  # Overrides Bia's number.
        page.keyboard.press(key)

    assert "/seen/" not in page.evaluate("JSON.stringify(localStorage)")  # A few classes would fill it.
    page.reload()
    remembered = marks(page)[1:4]
    drop(page, files)
    expect(page.get_by_test_id("refused")).to_be_visible()
    ana, bia, caio = marks(page)[1:4]
    assert [row[:6] for row in remembered] == [row[:6] for row in (ana, bia, caio)]
    assert ana[2:] == ["2", "1.5", "3.5", "8.75", "Handed in 2 times.", "Q2: Say why; be brief"]
    assert (bia[2:6], caio[2:6]) == (["1", "0", "1", "2.5"], ["2", "0", "2", "5"])
    assert "It is a product" not in page.evaluate("JSON.stringify(localStorage)")

    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_test_id("student").get_by_role("button", name="Dora").click()
    page.get_by_text("Is this the wrong row?").click()
    page.get_by_label("The files from Dora").select_option("Caio (3)")
    expect(page.get_by_test_id("student")).to_have_count(3)
    press(page, "Put these files away")
    press(page, "Empty the table")
    expect(page.locator("#results")).to_be_hidden()
    drop(page, files)
    assert marks(page)[1][2:6] == ana[2:6]


def test_one_students_code_cannot_reach_or_hold_up_the_next(page, exercises):
    work = assignment({"mean": 1})
    garbage = json.dumps({"type": "result", "value": "{"})
    codes = {
        "Ana": "import builtins, numpy\nbuiltins.planted = numpy.planted = True\ndef mean(k, n): return 0",
        "Ari": f"import js\njs.postMessage(js.JSON.parse({garbage!r}))",
        "Bia": f"import numpy\nassert not hasattr(numpy, 'planted')\n{RIGHT_CODE}",
    }
    files = {
        f"{name}.json": hand_in(work, name, str(number), [response(exercises["mean"], code=code)])
        for number, (name, code) in enumerate(codes.items())
    }
    page.goto("en/teacher/#mark")
    page.get_by_label("Class list").fill("Caio 99")
    drop(page, files)  # In a browser that has never seen the assignment.
    press(page, "use this copy")
    assert [(row[0], row[2]) for row in marks(page)[1:]] == [("Ana", "0"), ("Ari", ""), ("Bia", "1"), ("Caio", "")]


def test_a_later_file_and_imported_marks_reach_the_table_and_neither_drops_a_grade(new_page, exercises):
    spam = exercises["spam"]
    work = assignment({"spam": 1, "why": 1})

    def file(day, answer):
        stamp = {"changedAt": f"2027-03-{day}T12:00:00Z", "edits": [["phone", day]]}
        responses = [answer | {"stamp": stamp}, response(exercises["why"], text="A product.")]
        return {"ana.json": hand_in(work, "Ana", "1", responses, version=2, savedAt=stamp["changedAt"])}

    desk, laptop = new_page(), new_page()
    for page in (desk, laptop):
        open_for_marking(page, work)
        drop(page, file(15, response(spam, typed=["0"], language="en")))
    rule(laptop, "Ana", 3, "Your mark", "1", "From the laptop")
    rule(desk, "Ana", 2, "Your mark", "0.5")
    press(laptop, "My work")
    laptop.get_by_label("I am the teacher").check()
    exported = downloaded(laptop, "Download my work")
    press(desk, "My work")
    desk.get_by_role("dialog").locator("[type=file]").set_input_files(
        {"name": "w.zip", "mimeType": "", "buffer": exported}
    )
    expect(desk.locator("#summary")).to_contain_text("Mean: 7.5")
    desk.keyboard.press("Escape")
    assert marks(desk)[1][2:] == ["0.5", "1", "1.5", "7.5", "", "Q2: From the laptop"]

    rule(desk, "Ana", 0, "Replace the grade", "4")
    drop(desk, file(16, right(work, "1", spam)))
    expect(desk.get_by_test_id("choices")).to_contain_text("The grade of 4 was given before")
    expect(desk.get_by_test_id("doubts")).to_contain_text("Q1 was for another answer")
    assert marks(desk)[1][5] == "10"
    press(desk, "Choose: Ana")
    expect(desk.get_by_role("radio", name="the present answers")).to_be_checked()
    desk.get_by_role("radio", name="that you gave").check()
    press(desk, "Keep the chosen")
    expect(desk.locator("#summary")).to_contain_text("Mean: 4.")
