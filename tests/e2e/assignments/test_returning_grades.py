"""Grades and comments on their way back: Moodle's files, feedback pages and the gradebook."""

import io
import re
import zipfile

import openpyxl
from playwright.sync_api import expect

from tests.support import moodle
from tests.support.assignment_pages import downloaded, drop, marks, right, rule
from tests.support.assignments import (
    as_text,
    assignment,
    hand_in,
    open_for_marking,
    response,
    variant,
    zipped,
)
from tests.support.work import press


def test_moodles_worksheet_comes_back_filled_in_and_each_student_gets_her_own_page(page, exercises):
    spam, why = exercises["spam"], exercises["why"]
    work = assignment({"spam": 3, "why": 1})
    clara, joao, ana = moodle.CLASS
    slip = spam["variants"][variant(work, "7", spam)]["fields"][0]["slips"][0]["value"]
    mistaken = [response(spam, typed=[f"{slip:.4f}"], language="en"), response(why, text="<b>Zero</b> stays.")]
    files = {
        moodle.folder(clara): hand_in(work, "Clara", "7", mistaken),
        moodle.folder(joao, "lista.pdf"): b"%PDF",
    }
    sheet = moodle.worksheet("pt-BR")
    open_for_marking(page, work)
    drop(page, {"envios.zip": zipped(files), "Notas-EST-Lista 3.csv": moodle.as_csv(sheet).encode()})
    expect(page.get_by_test_id("student").nth(1)).to_contain_text("Sent lista.pdf, which was not marked")
    press(page, "Paste a hand-in")
    page.get_by_label("The text").fill("Here it is")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text("no hand-in in this text")
    page.get_by_label("The text").fill(as_text(hand_in(work, "Ana Page", "3", [right(work, "3", spam)])))
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator("#moodle-warnings")).to_contain_text("until their grades are final (1): Maria Clara Lima")

    def uploaded():
        return moodle.uploaded_worksheet(downloaded(page, "file for Moodle").decode(), "pt-BR")

    assert uploaded() == {ana[4]: (75, "Q1: 3/3\nQ2: 0/1")}
    rule(page, "Clara", 3, "Your mark", "0.5", "Say why: 0 < p")
    rule(page, "João", 0, "Give a grade", "8", "On paper.")
    taken = uploaded()
    assert taken[clara[4]] == (12.5, f"Q1: 0/3 — {spam['slips'][0]['name']}\nQ2: 0.5/1 — Say why: 0 < p")
    assert taken[joao[4]] == (80, "Grade set by the teacher: 8 out of 10.\nOn paper.")

    with zipfile.ZipFile(io.BytesIO(downloaded(page, "the feedback pages"))) as archive:
        pages = {name: archive.read(name).decode() for name in archive.namelist()}
    assert list(pages) == [
        f"{name}_assignsubmission_file_feedback.html" for name in ("ana-page_48213", "maria-clara-lima_48211")
    ]
    anas, claras = pages.values()
    assert not re.search("Clara|João|Zero|Say why|On paper", anas)
    reader = page.context.new_page()
    reader.set_content(claras)
    for words in ("Grade: 1.25 out of 10", spam["slips"][0]["name"], "<b>Zero</b> stays.", "Say why: 0 < p"):
        expect(reader.locator("body")).to_contain_text(words)
    assert not re.search("Ana Page|João|It multiplies|<script", claras)

    book = openpyxl.load_workbook(io.BytesIO(downloaded(page, "(.xlsx)")))
    assert [(row[0], row[1], row[5]) for row in book.active.values][1:] == [
        ("Ana Page", "3", 7.5),
        ("João D'Ávila", None, 8),
        ("Maria Clara Lima", "7", 1.25),
    ]

    page.reload()
    assert uploaded() == taken
    page.get_by_test_id("student").filter(has_text="Ana").get_by_role("button").first.click()
    page.get_by_label("Replace the grade").fill("75")
    press(page, "Next student")
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    press(page, "Close")
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("Ana Page.*Not saved"))
    page.get_by_label("Replace the grade").fill("5")
    page.keyboard.press("Escape")
    assert uploaded()[ana[4]][1].startswith(
        "Grade set by the teacher: 5 out of 10. The questions alone would give 7.5."
    )

    page.once("dialog", lambda question: question.accept())
    page.locator("#forget-files").click()
    page.locator("#class-file").set_input_files(
        {"name": "short.csv", "mimeType": "", "buffer": "Name,Number\nJoão P. Dávila,9".encode()}
    )
    page.get_by_test_id("unplaced").get_by_role("button", name="Choose: João").click()
    page.get_by_label("These marks belong to").select_option(label="João P. Dávila (9)")
    press(page, "Give the marks")
    assert [row[5] for row in marks(page)[1:]] == ["8"]


def test_a_wrong_choice_and_a_teachers_own_grade_are_explained_wherever_they_go(page, exercises):
    said, work = exercises["said"], assignment({"said": 1, "spam": 1})
    shown = said["variants"][variant(work, "3", said)]
    position = 1 - shown["order"].index(shown["right"])
    open_for_marking(page, work)
    sheet = moodle.as_csv(moodle.worksheet("en")).encode()
    drop(page, {"list.csv": sheet, "ana.json": hand_in(work, "Ana Page", "3", [response(said, position=position)])})
    expect(page.locator("#mistakes")).to_contain_text(re.compile("^“I am due”"))
    assert page.locator("#mistakes q").count() == 0
    [(_, comment)] = moodle.uploaded_worksheet(downloaded(page, "file for Moodle").decode(), "en").values()
    assert comment.startswith("Q1: 0/1 — You chose: “I am due” Luck.")
    with zipfile.ZipFile(io.BytesIO(downloaded(page, "the feedback pages"))) as archive:
        feedback = archive.read(archive.namelist()[0]).decode()
    assert f"{'ab'[position]}) “I am due”" in feedback
    assert re.search(r'class="unbroken">.*?</math>(</span>)+\.</span>', feedback)

    page.once("dialog", lambda question: question.dismiss())
    drop(page, {"other.csv": moodle.as_csv(moodle.participants("en")).encode()})
    expect(page.locator("#intake")).to_contain_text("was not changed")
    rule(page, "João", 0, "Give a grade", "7")
    page.locator("#remove-list").click()
    press(page, "Gradebook")
    expect(page.get_by_test_id("total")).to_have_count(2)
    assert marks(page)[2][2:5] == ["7", "7", "Week 3: No hand-in. Grade set by the teacher."]


def test_a_workbooks_columns_can_be_reassigned_and_the_gradebook_adds_up_the_semester(page, exercises):
    spam = exercises["spam"]
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in moodle.grade_export("en", ["First", "Second"]):
        book.active.append([*row, "Card" if row[0] == "First name" else row[2][-1] + "000"])
    book.save(content)
    for name, senders in {"first": moodle.CLASS[:2], "second": moodle.CLASS[:1]}.items():
        work = assignment({"spam": 1}, id=name, title=f"The {name}")
        open_for_marking(page, work)
        files = {f"{each[4]}.json": hand_in(work, each[0], each[2], [right(work, each[2], spam)]) for each in senders}
        drop(page, files | {"grades.xlsx": content.getvalue()})
        expect(page.locator("#summary")).to_contain_text(f"Students: 3. With a grade: {len(senders)}.")
        page.goto("about:blank")
    page.goto("en/teacher/#mark/second")
    expect(page.get_by_role("button", name="file for Moodle")).to_be_disabled()
    page.get_by_label("Maximum grade in Moodle").fill("20")
    page.get_by_label("The grades go in").select_option("Assignment: Second (Real)")
    expect(page.locator("#moodle-warnings")).to_contain_text("will be replaced: 1")
    rows = moodle.rows_in(downloaded(page, "file for Moodle").decode())
    assert [row[6:10] for row in rows[1:3]] == [
        ["55.50", "Earlier, by hand", "20.00", "Q1: 1/1"],
        ["55.50", "Earlier, by hand"] * 2,
    ]

    expect(page.get_by_label("column ID number holds")).to_have_value("number")
    page.get_by_label("column Card holds").select_option("number")
    expect(page.get_by_label("column ID number holds")).to_have_value("")
    page.reload()
    expect(page.get_by_test_id("student").first).to_contain_text("Ana Page3000")
    page.get_by_label("column ID number holds").select_option("number")

    press(page, "Gradebook")
    page.get_by_role("textbox", name="The second").fill("3")
    page.reload()
    header, *rows = marks(page)
    assert header[2:5] == ["The first (weight 1)", "The second (weight 3)", "Mean (0–10)"]
    assert [row[2:6] for row in rows] == [
        ["", "", "0", "The first: No hand-in. | The second: No hand-in."],
        ["10", "", "2.5", "The second: No hand-in."],
        ["10", "10", "10", ""],
    ]
