"""The student's files: in, out, and kept."""

import base64
import json
import zipfile
import zlib

from playwright.sync_api import expect

from posteriori.builder.build import build
from tests.support.cells import open_playground, run, type_code
from tests.support.courses import write_course
from tests.support.work import downloaded, drop_file, press, without_python

RAIN = "Chuva em São Luís\n\nmês;mm\njan;1.234,5\n<b>fev;20,25\n".encode("cp1252")


def test_a_dropped_file_keeps_its_bytes_and_is_previewed(page):
    cell = open_playground(page)
    code = cell.get_by_test_id("editor")
    panel = drop_file(page, "<i>me\u0302s.csv", RAIN)
    preview = panel.get_by_test_id("preview")
    expect(preview.get_by_role("cell")).to_have_text(["jan", "1234.5", "<b>fev", "20.25"])
    expect(preview).to_contain_text('read_table("<i>mês.csv")')
    assert page.locator("dialog b, dialog i").count() == 0
    expect(code).not_to_contain_text("jan;")
    expect(drop_file(page, "book.xlsx", b"PK\x03\x04...").get_by_role("alert")).to_contain_text("CSV")
    expect(drop_file(page, "big.csv", 50 * 2**20 + 1)).to_contain_text("at most 50 MB")
    press(page, "Delete book.xlsx")
    press(page, "Delete <i>mês.csv")
    press(page, "Undo")
    expect(panel.get_by_role("listitem")).to_have_count(1)
    assert downloaded(page, "Download <i>mês.csv").path().read_bytes() == RAIN

    page.keyboard.press("Escape")
    expect(run(cell, "open('<i>mês.csv', 'rb').read().hex()")).to_contain_text(RAIN.hex())
    expect(run(cell, "open('book.xlsx')", ends="error")).to_contain_text("FileNotFoundError")


def test_what_python_writes_outlasts_stop_and_reload(page):
    cell = open_playground(page)
    many = "import os\nos.mkdir('out')\nfor n in range(3000): open('out/log.txt', 'a').write('x')\n"
    run(cell, many + "open('gone.txt', 'w').close()\nunclosed = open('old.txt', 'w')\nunclosed.write('moved')")
    output = run(
        cell, "import os\nos.remove('gone.txt')\nos.rename('old.txt', 'new.txt')\nopen('big', 'w').truncate(2**26)"
    )
    expect(output).to_contain_text("big was not kept")
    endless = """import time
with open('early.txt', 'w') as file: file.write('é')
log = open('open.txt', 'w')
while log.tell() < 3:
    time.sleep(1)
    print(end='x', file=log, flush=True)
with open('large', 'wb') as file: file.write(bytes(6 * 2**20))
print('looping')
while True: pass"""
    type_code(cell, endless)
    cell.get_by_test_id("run").click()
    expect(cell.get_by_test_id("output")).to_contain_text("looping")
    cell.get_by_test_id("stop").click()
    expect(cell.get_by_test_id("output")).to_contain_text("were not saved: open.txt")
    read = "print(*[open(name).read()[:5] for name in ('early.txt', 'new.txt')], len(open('out/log.txt').read()))"
    expect(run(cell, read)).to_contain_text("é moved 3000")
    page.reload()
    expect(run(cell)).to_contain_text("é moved 3000")
    press(page, "Files")
    expect(page.get_by_test_id("files").get_by_role("listitem")).to_contain_text(
        ["early", "large", "new", "open", "out"]
    )
    expect(page.get_by_test_id("files").get_by_role("listitem")).to_have_count(5)


def test_in_a_lesson_an_upload_wins_over_the_courses_file(page, server, tmp_path):
    lesson = "{{< files >}}\n\n```{python}\ntext = open('a.txt').read()\n```\n\n```{python}\nprint(text)\n```\n"
    course = write_course(tmp_path / "course", lesson, settings='data = ["a.txt"]')
    (course / "a.txt").write_text("course")
    build(course, tmp_path / "site")
    server.sites["course"] = tmp_path / "site"
    page.goto("en/lessons/one/")
    cell, panel = page.get_by_test_id("cell").last, page.get_by_test_id("files")

    def upload(content):
        panel.locator("input").set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": content})
        expect(panel.get_by_test_id("preview")).to_contain_text(content.decode())

    for content in b"first", b"second":
        upload(content)
        expect(run(cell).locator("pre")).to_have_text(content.decode())
    press(page, "Delete a.txt")
    expect(panel.get_by_role("listitem")).to_have_count(0)
    expect(run(cell)).to_have_text("course")
    expect(panel.get_by_role("listitem")).to_have_count(0)


def test_a_file_shows_in_other_tabs_but_not_in_other_courses(page, server):
    server.sites["other"] = server.sites["course"]
    open_playground(without_python(page))
    tabs = [page.context.new_page(), page.context.new_page()]
    for tab, course in zip(tabs, ["course", "other"], strict=True):
        tab.goto(f"/{course}/en/playground/")
        press(tab, "Files")
    drop_file(page, "notes.md", b"mine")
    expect(tabs[0].get_by_test_id("files")).to_contain_text("notes.md")
    expect(drop_file(tabs[1], "other.md", b"").get_by_role("listitem")).to_contain_text(["other.md"])
    expect(tabs[1].get_by_test_id("files")).not_to_contain_text("notes.md")


def test_what_a_sliders_function_writes_is_saved(page):
    code = """
import os
from pycore import interact
def note(k=1):
    os.write(os.open("note.txt", os.O_WRONLY | os.O_CREAT), f"k was {k}".encode())
    return f"wrote {k}"
interact(note, k=(0, 9))"""
    cell = open_playground(page)
    output = run(cell, code)
    output.get_by_role("slider").fill("7")
    expect(output).to_contain_text("wrote 7")
    run(cell, 'import js\njs.postMessage(js.JSON.parse(\'{"type": "crash"}\'))', ends="error")
    expect(run(cell, "open('note.txt').read()")).to_contain_text("k was 7")


def test_a_file_with_the_name_of_the_courses_or_a_librarys_is_never_silent(page, server, tmp_path):
    lesson = "{{< files >}}\n\n```{python}\nfrom helper import who\n```\n\n```{python}\nprint(who)\n```\n"
    course = write_course(tmp_path / "course", lesson, settings='data = ["helper.py"]')
    (course / "helper.py").write_text("who = 'course'")
    build(course, tmp_path / "site")
    server.sites["course"] = tmp_path / "site"
    page.goto("en/lessons/one/")
    cell, panel = page.get_by_test_id("cell").last, page.get_by_test_id("files")

    def upload(name, content):
        panel.locator("input").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})

    upload("helper.py", b"who = 'student'")
    expect(panel).to_contain_text("The lessons will use yours")
    expect(run(cell)).to_contain_text("student This result uses your own helper.py")
    press(page, "Rename mine")
    expect(panel.get_by_role("listitem")).to_contain_text(["helper_2.py"])
    expect(run(cell)).to_have_text("course")

    upload("statistics.py", b"1 / 0")
    expect(panel).to_contain_text("Python has a library with the name of statistics.py")
    expect(run(cell, "from pycore import Normal\nprint(Normal(0, 1).quantile(0.5))")).to_have_text("0.0")

    for word in "first", "second":
        press(page, "Edit helper_2.py")
        expect(page.get_by_test_id("module").locator(".cm-content")).to_be_focused()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text(f"who = '{word}'")
        press(page, "Close")
        expect(cell.get_by_text("a file has changed")).to_be_visible(visible=word == "second")
        expect(run(cell, "import helper_2\nprint(helper_2.who)")).to_have_text(word)
    with zipfile.ZipFile(downloaded(page, "Download as a notebook").path()) as archive:
        assert sorted(archive.namelist()) == ["helper_2.py", "one.ipynb"]
        assert archive.read("helper_2.py") == b"who = 'second'"


def test_a_shared_scripts_files_join_the_students_and_none_is_lost(page):
    cell = open_playground(page)
    expect(run(cell, "open('both.txt', 'w').write('mine');")).to_contain_text("Saved under Files")
    code = "open('made.txt', 'w').write('made')\nopen('planted.py', 'w').write('1');"
    packed = base64.urlsafe_b64encode(zlib.compress(json.dumps({"name": "Shared", "code": code}).encode()))
    page.goto(f"en/playground/#code=1.{packed.decode().rstrip('=')}")
    press(page, "Save a copy")
    for name in "added.md", "both.txt":
        expect(drop_file(page, name, b"added")).to_contain_text(f"Added {name}")
        page.keyboard.press("Escape")
    expect(page.get_by_test_id("shared-note")).to_contain_text("kept off the internet")
    run(cell)
    press(page, "Let it use my files")
    expect(page.get_by_role("dialog")).to_contain_text("both.txt is now called both_2.txt")
    page.keyboard.press("Escape")
    expect(run(cell)).to_contain_text("planted.py was not kept")
    page.reload()
    names = ["added.md", "both.txt", "both_2.txt", "made.txt", "planted.py.txt"]
    expect(run(cell, f"print(*(open(name).read() for name in {names}))")).to_contain_text("added mine added made 1")
    press(page, "Let it use the internet")
    expect(page.get_by_test_id("shared-note")).to_be_hidden()
