"""A teacher's course, made and built by the installed command, from setting work to the CSV."""

import csv
import io
import json
import re
import shutil
import subprocess
import sysconfig
import zipfile
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

from posteriori.builder.toolchain.node import APP
from posteriori.exercises.compiler import compile_folder
from tests.support import moodle
from tests.support.assignments import (
    as_text,
    assignment,
    fragment,
    hand_in,
    open_for_marking,
    response,
    variant,
    zipped,
)
from tests.support.cells import type_code

LESSON = """\
# Junk mail

{{< exercise spam >}}

{{< exercise mean >}}

{{< exercise half >}}
"""
EXERCISES = """\
from posteriori.exercises import *

Number(
    "spam",
    title="One word",
    given={"spam": 0.3, "hit": 0.6},
    vary={"spam": steps(0.1, 0.45, 0.01), "hit": steps(0.4, 0.9, 0.1)},
    answer=lambda spam, hit: spam * hit / (spam * hit + (1 - spam) * 0.05),
    slips=[slips.not_normalised(lambda spam, hit: spam * hit)],
    prompt="<<spam:%>> of mail is spam. FREE is in <<hit:%>> of spam and 5% of the rest. Find $P(S \\\\mid F)$.",
    hints=["What share of all mail has the word?"],
    solution="Bayes' theorem gives <<answer>>.",
)

def mean(k, n):
    return (k + 1) / (n + 2)

Code("mean", title="The mean", prompt="Write `mean`.", function=mean, inputs=[(6, 9), (0, 5)], seconds=2)
Number("half", title="A fair coin", prompt="Heads?", answer=0.5, solution="One of two.")
Written("why", prompt="Why does a zero prior stay zero?", points=["A product."], solution="It multiplies.")
Choice("ratios", prompt="4 × 5", options=[Option("20", right=True), Option("9", slips.ratios_added)], solution="20")
Choice("said", prompt="Who errs?", options=[Option("Nobody", right=True), Option("“I am due”", "Luck.")], solution="-")
Proof("order", prompt="Prove it.", steps=["First.", "Then."], false_steps=[FalseStep("Never.", "No.")], solution="So.")
"""
RIGHT_CODE = "def mean(k, n):\n    return (k + 1) / (n + 2)"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return tmp_path_factory.mktemp("teacher") / "course"


@pytest.fixture(scope="module")
def site_folder(course):
    command = shutil.which("posteriori", path=sysconfig.get_path("scripts"))
    subprocess.run([command, "new", course, "--language", "en"], check=True)
    (course / "lessons/02-spam.md").write_text(LESSON, "utf-8")
    (course / "exercises/spam.py").write_text(EXERCISES, "utf-8")
    subprocess.run([command, "build", course, "--out", course.parent / "site"], check=True)
    return course.parent / "site"


@pytest.fixture(scope="module")
def exercises(course, site_folder):
    return {name: found.data["en"] for name, found in compile_folder(course / "exercises", ["en"]).items()}


def press(page, name):
    page.get_by_role("button", name=name).click()


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path().read_bytes()


def marks(page, name="CSV for English", separator=","):
    lines = downloaded(page, name).decode("utf-8-sig").splitlines(keepends=True)
    return list(csv.reader(lines, delimiter=separator))


def drop(page, files):
    listed = [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
    page.locator("#hand-ins").set_input_files(listed)


def sign_in(page, name, number):
    page.locator("#name").fill(name)
    page.locator("#number").fill(number)
    page.locator("#number").press("Enter")


def figures(element):
    return [float(found) / 100 for found in re.findall(r"(\d+)%", element.text_content())[:2]]


def posterior(spam, hit):
    return spam * hit / (spam * hit + (1 - spam) * 0.05)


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


def right(work, number, exercise):
    value = exercise["variants"][variant(work, number, exercise)]["fields"][0]["value"]
    return response(exercise, typed=[f"{value:.4f}"], language="en")


def rule(page, student, column, label, value, comment=""):
    page.get_by_test_id("student").filter(has_text=student).get_by_role("button").nth(column).click()
    page.get_by_label(label).fill(value)
    page.get_by_label("Comment", exact=True).first.fill(comment)
    page.keyboard.press("Escape")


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


def test_questions_are_ordered_and_two_tabs_undo_nothing_of_an_assignment_from_the_release(page):
    stored = json.loads((Path(__file__).parents[1] / "teacher/release.json").read_text("utf-8"))["storage"]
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
