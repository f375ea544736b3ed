"""Packages made on the teacher's page, played by scorm-again on another origin."""

import base64
import json
import random
import re
import shutil
import zipfile
from datetime import datetime, timedelta
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from posteriori.builder.build import build
from tests.support.assignments import assignment, fragment
from tests.support.cells import run, type_code
from tests.support.learning_platform import Platform
from tests.support.work import downloaded, press, without_python

COURSE = Path(__file__).parents[1] / "work" / "release" / "course"
WORK = assignment({"spam": 2, "fifths": 1, "why": 3, "likelihood": 1}, version=2, feedback=True, title="P(A) < 1 & é")
PHONE = {"viewport": {"width": 360, "height": 740}}
SCORE, STATE = "cmi.core.score.raw", "cmi.suspend_data"
NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })"
ANA, BIA = "ana.souza", "bia.nunes"


@pytest.fixture(scope="module")
def site_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scorm")
    build(shutil.copytree(COURSE, folder / "course"), folder / "site")
    return folder / "site"


@pytest.fixture
def platform(tmp_path):
    with Platform(tmp_path) as running:
        yield running


def package_of(page, work):
    page.goto("en/teacher/")
    press(page, "Open from a link")
    page.get_by_label("The assignment's link").fill(f"https://example.org/en/assignment/{fragment(work)}")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "Package for Moodle (SCORM)")
    return downloaded(page, "Download for a trial").path()


def exercise(frame, name):
    return frame.locator(f"[data-exercise={name}]")


def answer(frame, name):
    return exercise(frame, name).get_by_test_id("answer")


def posterior(frame):
    """Bayes' theorem on the figures that she sees."""
    prompt = exercise(frame, "spam").locator(".exercise-prompt").inner_text()
    spam, hit, rest = (int(each) / 100 for each in re.findall(r"(\d+)%", prompt))
    return f"{spam * hit / (spam * hit + (1 - spam) * rest):.4f}"


def says(frame, status):
    expect(frame.locator("#saving")).to_have_text(status)


def written(record):
    pieces = (record.get(f"cmi.interactions.{index}.student_response", "") for index in range(200))
    return "".join(pieces)


def test_two_students_on_one_computer_and_one_student_on_two_devices(new_page, platform, server):
    lab, phone = new_page(), without_python(new_page(**PHONE))
    package = package_of(lab, WORK)
    for told in ["will not open for your students", "computed on the student's device", "Question 3 (3 points)"]:
        expect(lab.get_by_role("dialog")).to_contain_text(told)
    assert package.stat().st_size < 100_000
    files = zipfile.ZipFile(package)
    manifest = ElementTree.fromstring(files.read("imsmanifest.xml"))
    assert manifest.findtext(".//{*}schemaversion") == "1.2"
    assert manifest.findtext(".//{*}item/{*}title") == WORK["title"]
    assert {file.get("href") for file in manifest.findall(".//{*}file")} | {"imsmanifest.xml"} == set(files.namelist())
    platform.upload(package)

    ana = platform.enter(lab, ANA)
    expect(ana.locator("#student")).to_have_text("Ana Souza")
    expect(ana.locator("h1")).to_have_text(WORK["title"])
    expect(ana.get_by_text("The score is computed on this device")).to_be_visible()
    expect(ana.locator("#written")).to_contain_text("Question 3")
    says(ana, "Saved in Moodle.")
    assert SCORE not in platform.records[ANA]
    right, essay = posterior(ana), "Zero times anything is zero. " * 20
    answer(ana, "spam").fill(right)
    answer(ana, "why").fill(essay)
    says(ana, "Saved in Moodle. Score: 50 of 100.")
    type_code(exercise(ana, "likelihood"), "def likelihood(p, k, n):\n    return p**k * (1 - p) ** (n - k)")
    says(ana, "Saved in Moodle. Score: 75 of 100.")
    record = platform.records[ANA]
    assert (float(record[SCORE]), record["cmi.core.lesson_status"], written(record)) == (75, "incomplete", essay)

    without_python(lab)
    bia = platform.enter(lab, BIA, "Nunes, Bia")
    says(bia, "Saved in Moodle.")
    assert posterior(bia) != right
    for name in ["spam", "why"]:
        expect(answer(bia, name)).to_have_value("")
    expect(exercise(bia, "likelihood")).not_to_contain_text("p**k")
    answer(bia, "fifths").fill("0.4")
    says(bia, "Saved in Moodle. Score: 25 of 100.")

    # The phone has no Python, and her code still counts.
    ana = platform.enter(phone, ANA)
    expect(answer(ana, "spam")).to_have_value(right)
    expect(answer(ana, "fifths")).to_have_value("")
    answer(ana, "fifths").fill("2/5")
    says(ana, "Saved in Moodle. Score: 100 of 100.")
    assert ana.locator("html").evaluate("(page) => page.scrollWidth <= page.clientWidth")

    platform.is_down = True
    answer(ana, "why").fill("On the bus")
    says(ana, "Not saved in Moodle.")
    expect(ana.locator("#troubles")).to_contain_text("This browser has everything")
    phone.on("dialog", lambda dialog: dialog.accept())
    phone.goto("about:blank")
    ana = platform.enter(lab, ANA)
    answer(ana, "why").fill("At the lab")
    says(ana, "Not saved in Moodle.")
    platform.is_down = False
    press(ana, "Try again")
    says(ana, "Saved in Moodle. Score: 100 of 100.")
    assert written(platform.records[ANA]) == "At the lab"

    ana = platform.enter(phone, ANA)
    expect(ana.get_by_test_id("copies").locator(".copy-content")).to_have_text(["On the bus", "At the lab"])
    press(ana, "Cancel")
    ana.get_by_role("button", name="Choose").click()
    ana.get_by_role("radio", name="In this browser").check()
    press(ana, "Keep the chosen")
    says(ana, "Saved in Moodle. Score: 100 of 100.")
    assert written(platform.records[ANA]) == "On the bus"
    assert float(platform.records[BIA][SCORE]) == 25

    # The frame takes a report from its own page alone.
    report = {"type": "report", "serial": 1, "report": {"score": 1, "responses": []}}
    phone.evaluate("(report) => frames[0].postMessage(report, '*')", report)
    assert (
        float(phone.evaluate(f"new Promise((go) => setTimeout(go, 200)).then(() => API.LMSGetValue('{SCORE}'))")) == 100
    )

    # Another origin that gives the page her window's name hears nothing.
    seat = json.dumps([platform.origin, WORK["id"], ANA], separators=(",", ":"))
    lab.goto("en/")
    heard = lab.evaluate(
        """([name, src]) => new Promise((resolve) => {
          const heard = [];
          addEventListener("message", ({ data }) => heard.push(data));
          const frame = Object.assign(document.createElement("iframe"), { name, src });
          frame.onload = () => {
            frame.contentWindow.postMessage({ type: "launch", contents: { version: 99 } }, "*");
            setTimeout(() => resolve([heard, frame.contentDocument.querySelector("#problem").textContent]), 500);
          };
          document.body.append(frame);
        })""",
        [seat, f"{server.url}en/assignment/scorm.html"],
    )
    assert heard == [[], ""]


def test_a_page_left_open_does_not_replace_the_score_from_another_device(new_page, platform):
    lab, phone = without_python(new_page()), without_python(new_page(**PHONE))
    platform.upload(package_of(lab, WORK))
    left_open = platform.enter(phone, ANA)
    says(left_open, "Saved in Moodle.")
    ana = platform.enter(lab, ANA)
    answer(ana, "spam").fill(posterior(ana))
    says(ana, "Saved in Moodle. Score: 50 of 100.")
    lab.goto("about:blank")

    phone.clock.set_system_time(datetime.now() + timedelta(hours=1))
    answer(left_open, "fifths").fill("0.4")
    says(left_open, "Not saved in Moodle.")
    expect(left_open.locator("#troubles")).to_contain_text("another tab or device")
    phone.on("dialog", lambda dialog: dialog.accept())
    phone.goto("about:blank")
    assert float(platform.records[ANA][SCORE]) == 50
    ana = platform.enter(phone, ANA)
    says(ana, "Saved in Moodle. Score: 75 of 100.")

    phone.clock.set_system_time(datetime.now() + timedelta(hours=2))
    answer(ana, "fifths").fill("0.9")
    press(ana, "No, only here: save")
    says(ana, "Saved in Moodle. Score: 50 of 100.")


def test_strict_mode_names_what_does_not_fit_and_a_copy_carries_it(new_page, platform):
    lab, phone = without_python(new_page()), without_python(new_page(**PHONE))
    platform.upload(package_of(lab, WORK | {"feedback": False}))
    platform.room = 4096
    essay = " ".join(re.findall("....", base64.b32encode(random.Random(1).randbytes(4000)).decode()))
    ana = platform.enter(lab, ANA)
    answer(ana, "fifths").fill("0.4")
    answer(ana, "why").fill(essay)
    says(ana, "Partly saved in Moodle.")
    expect(ana.locator("#troubles")).to_contain_text("no room for: the answer to Question 3.")
    assert (float(platform.records[ANA][SCORE]), written(platform.records[ANA])) == (25, essay)
    ana.get_by_text("A copy of your answers").click()
    with lab.expect_download() as copy:
        press(ana, "Download my hand-in")

    phone.add_init_script(NO_STORAGE)
    ana = platform.enter(phone, ANA)
    expect(answer(ana, "fifths")).to_have_value("0.4")
    expect(ana.locator("#troubles")).to_contain_text("Question 3: your latest answer did not fit")
    says(ana, "Saved in Moodle.")
    assert written(platform.records[ANA]) == essay
    ana.locator("[type=file]").set_input_files(copy.value.path())
    expect(answer(ana, "why")).to_have_value(essay)
    expect(ana.locator("#troubles")).to_contain_text("This browser is not saving either")
    phone.on("dialog", lambda dialog: dialog.accept())

    bia = platform.enter(phone, BIA, mode="browse")
    says(bia, "Moodle is not recording.")
    expect(bia.locator("#notices")).to_contain_text("This is a preview")
    bia.locator("[type=file]").set_input_files(copy.value.path())
    expect(bia.locator("#loaded")).not_to_be_empty()
    expect(answer(bia, "why")).to_have_value("")

    platform.records["caio"][STATE] = "posteriori.2.AAAA"
    expect(platform.enter(phone, "caio").locator("#problem")).to_contain_text("later version")
    platform.upload(package_of(lab, WORK | {"id": "week4"}))
    before = platform.records[ANA][STATE]
    ana = platform.enter(lab, ANA)
    expect(ana.locator("#problem")).to_contain_text("your answers to another assignment")
    assert platform.records[ANA][STATE] == before
    press(ana, "Replace and go on")
    expect(answer(ana, "fifths")).to_have_value("")

    lab.goto(f"{platform.url}package/index.html")
    expect(lab.get_by_role("status")).to_contain_text("No learning platform has said who you are")
    lab.goto("en/assignment/scorm.html")
    expect(lab.locator("#problem")).to_contain_text("works only inside Moodle")


@pytest.mark.stores_offline
def test_a_lesson_with_its_exercises_and_a_site_that_changes(new_page, platform, server, tmp_path_factory):
    lab, phone = without_python(new_page()), without_python(new_page(**PHONE))
    lab.goto("en/lessons/one/")
    expect(lab.locator(".cm-content")).to_be_visible()
    assert not [path for path in server.requests if "scorm" in path]
    assert "scorm" not in lab.request.get("offline.json").text()
    lab.goto("en/teacher/")
    press(lab, "A lesson as a package")
    platform.upload(downloaded(lab, "Download for a trial").path())

    ana = platform.enter(lab, ANA)
    type_code(ana.locator("[data-notebook-cell]"), "'edited by Ana'")
    answer(ana, "spam").fill(posterior(ana))
    says(ana, "Saved in Moodle. Score: 50 of 100.")
    bia = platform.enter(lab, BIA)
    says(bia, "Saved in Moodle.")
    expect(bia.locator("[data-notebook-cell] .cm-content")).to_have_text("6 * 7")

    changed = shutil.copytree(COURSE, tmp_path_factory.mktemp("changed") / "course")
    source, lesson = changed / "exercises/marked.py", changed / "lessons/one.md"
    source.write_text(source.read_text("utf-8").replace("* 0.05", "* 0.1").replace(" 5%", " 10%"), "utf-8")
    lesson.write_text(lesson.read_text("utf-8") + "{{< exercise fifths >}}\n", "utf-8")
    build(changed, changed.with_name("site"))
    server.sites["course"] = changed.with_name("site")
    ana = platform.enter(phone, ANA)
    expect(ana.locator("[data-notebook-cell] .cm-content")).to_have_text("'edited by Ana'")
    expect(ana.locator("#notices")).to_contain_text("since this activity was made: Question 1.")
    expect(ana.locator("#notices")).to_contain_text("do not count in the score: 1.3.")
    says(ana, "Saved in Moodle. Score: 50 of 100.")
    answer(ana, "spam").fill("0.001")
    says(ana, "Saved in Moodle. Score: 0 of 100.")

    server.interfere = lambda path: 404
    platform.enter(new := new_page(), ANA)
    expect(new.frame_locator("iframe").get_by_role("status")).to_contain_text("made from a trial copy of the site")


def test_what_code_writes_on_the_assignments_own_page_is_saved(page):
    def scratch():
        page.goto("about:blank")
        page.goto(f"en/assignment/{fragment(assignment({'likelihood': 1}))}")
        page.locator("#name").fill("Ana Souza")
        page.locator("#number").fill("1")
        page.keyboard.press("Enter")
        return exercise(page, "likelihood").get_by_test_id("cell")

    run(scratch(), "with open('notes.txt', 'w') as file: file.write('kept')")
    expect(run(scratch(), "print(open('notes.txt').read())")).to_have_text("kept")
