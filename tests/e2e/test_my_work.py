"""Export, import and clear; and storage that does not work."""

import io
import json
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.cells import open_playground, run, type_code
from tests.support.work import downloaded, drop_file, press, without_python

PREFIX = "posteriori:/course/:v1:"
BLOCKED = """for (const name of ["localStorage", "indexedDB"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""
FILL = """() => {
  for (let size = 2 ** 22, n = 0; size >= 1; ) {
    try { localStorage.setItem(n++, "x".repeat(size)); } catch { size = Math.floor(size / 2); }
  }
}"""


def archive(values, version=1, files=()):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as made:
        made.writestr("work.json", json.dumps({"format": "posteriori-work", "version": version, "values": values}))
        for name, content in dict(files).items():
            made.writestr(f"files/{name}", content)
    return buffer.getvalue()


def import_copy(page, content):
    page.locator("dialog [type=file]").set_input_files({"name": "a.zip", "mimeType": "", "buffer": content})
    return page.get_by_role("dialog").get_by_role("status")


def exported(page):
    copy = zipfile.ZipFile(downloaded(page, "Download my work").path())
    files = {name.removeprefix("files/"): copy.read(name) for name in copy.namelist()}
    values = json.loads(files.pop("work.json"))["values"]
    for value in values.values():
        if isinstance(value, dict):
            value.pop("stamp", None)  # When it was changed.
    return values, files


def test_export_clear_and_import(page):
    cell = open_playground(without_python(page))
    others = {f"{PREFIX}exercise:a": "[7]", "posteriori:/other/:v1:script/first": "1"}
    page.evaluate("(items) => Object.assign(localStorage, items) && null", others)
    type_code(cell, "mine = 1")
    drop_file(page, "ação.bin", b"\x00\xff")
    page.keyboard.press("Escape")
    second = open_playground(page.context.new_page())
    expect(second).to_contain_text("mine = 1")
    press(page, "My work")
    copy = downloaded(page, "Download my work").path().read_bytes()
    press(page, "Clear everything")
    with page.expect_event("load"):
        press(page, "Yes, clear it")
    for each in cell, second:
        expect(each).to_contain_text("9 tosses of a globe")
    assert [key for key in page.evaluate("Object.keys(localStorage)") if ":v1:" in key] == [list(others)[1]]
    press(page, "My work")
    assert exported(page) == ({}, {})

    expect(import_copy(page, copy)).to_contain_text("was imported")
    expect(cell).to_contain_text("mine = 1")
    values = {"script/first": {"name": "My script", "code": "mine = 1"}, "exercise:a": [7]}
    assert exported(page) == (values, {"ação.bin": b"\x00\xff"})


def test_an_import_replaces_nothing_unasked(page):
    without_python(page).goto("en/licences/")
    press(page, "My work")
    here = {"script/first": {"name": "A", "code": "1"}, "exercise:a": [7]}
    there = {"script/first": {"name": "A", "code": "2"}, "exercise:a": [8]}
    expect(import_copy(page, archive(here, files={"a.csv": b"1"}))).to_contain_text("was imported")
    for bad, message in [
        (b"k,n\n6,9", "not made by"),
        (archive(there, version=3), "another version"),
        (archive(there)[:-30], "damaged"),
        (archive(there, files=dict.fromkeys(map(str, range(401)), b"")), "more than"),
    ]:
        expect(import_copy(page, bad)).to_contain_text(message)
    assert exported(page) == (here, {"a.csv": b"1"})

    for choice, marks in [("In this browser", [7]), ("In the file", [8])]:
        status = import_copy(page, archive(there, files={"a.csv": b"2", "../b": b""}))
        page.get_by_label(choice).check()
        press(page, "Keep the chosen")
        expect(status).to_contain_text("../b was not kept")
        values, files = exported(page)
        assert values.pop("exercise:a") == marks
        assert sorted((it["name"], it["code"]) for it in values.values()) == [("A", "1"), ("A 2", "2")]
        assert files == {"a.csv": b"1", "a 2.csv": b"2"}


def test_on_a_shared_computer_nobody_takes_or_clears_anothers_coursework_unawares(page):
    without_python(page).goto("en/licences/")
    practice, ana, marks = {"exercise:a": 1}, {"assignment/x/12/a": 2}, {"teacher/marking/x/class": "Ana"}
    others = {"assignment/x/34/a": 3, "assignment/student": {"name": "Bia", "number": "34"}}
    stored = {PREFIX + key: json.dumps(value) for key, value in (practice | ana | marks | others).items()}
    page.evaluate("(items) => Object.assign(localStorage, items) && null", stored)
    press(page, "My work")
    page.get_by_label("Registration number").fill("0.12")
    page.get_by_label("I am the teacher").check()
    seen = {"teacher/marking/x/seen/a": {"file": "a.json", "marks": {}}}  # This one is kept in IndexedDB.
    expect(import_copy(page, archive(seen))).to_contain_text("was imported")
    assert exported(page)[0] == practice | ana | marks | seen
    page.get_by_label("I am the teacher").uncheck()
    assert exported(page)[0] == practice | ana

    for is_everybodys, left in (False, {"assignment/x/34/a", *marks}), (True, set()):
        press(page, "Clear everything")
        page.get_by_label("Also remove everybody").set_checked(is_everybodys)
        with page.expect_event("load"):
            press(page, "Yes, clear it")
        assert {key.removeprefix(PREFIX) for key in page.evaluate("Object.keys(localStorage)") if PREFIX in key} == left
        press(page, "My work")
    expect(page.get_by_role("dialog")).not_to_contain_text("I am the teacher")


def test_work_saved_in_version_1_still_opens(page):
    without_python(page).goto("en/licences/")
    page.evaluate(
        "(key) => localStorage.setItem(key, JSON.stringify({name: 'Old', code: 'kept = 1'}))", f"{PREFIX}script/x"
    )
    expect(open_playground(page)).to_contain_text("kept = 1")


@pytest.mark.parametrize("trouble", ["blocked", "full"])
def test_without_storage_the_site_works_says_so_and_offers_the_download(page, trouble):
    if trouble == "blocked":
        page.add_init_script(BLOCKED)
    cell, banner = open_playground(page), page.get_by_test_id("not-saving")
    if trouble == "full":
        expect(banner).to_have_count(0)
        page.evaluate(FILL)
    code = "open('a.txt', 'w').write('written')"
    expect(run(cell, code)).to_contain_text("7")
    expect(banner).to_contain_text("not being saved")
    assert exported(page) == ({"script/first": {"name": "My script", "code": code}}, {"a.txt": b"written"})
    if trouble == "full":
        page.evaluate("localStorage.clear()")
        type_code(cell, "room = 1")
        expect(banner).to_have_count(0)
