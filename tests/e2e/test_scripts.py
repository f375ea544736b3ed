"""The playground's scripts, and links to them."""

import base64
import json
import os
import re
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

from playwright.sync_api import expect

from posteriori.builder.build import build
from tests.support.cells import open_playground, run, type_code
from tests.support.courses import write_course
from tests.support.work import downloaded, drop_file, press, without_python


def link(code, name="Theirs", version=1):
    packed = zlib.compress(json.dumps({"name": name, "code": code}).encode())
    return f"en/playground/#code={version}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"


def test_the_link_made_in_the_manual_opens(page):
    manual = (Path(__file__).parents[2] / "docs/formats.md").read_text("utf-8")
    names = {}
    exec(manual.split("```python")[1].split("```")[0], names)
    without_python(page).goto(f"en/playground/{names['fragment']}")
    expect(page.locator(".cm-content")).to_have_text("6 * 7")


def test_named_scripts_and_examples(page):
    cell = open_playground(without_python(page))
    editor = cell.locator(".cm-content")
    type_code(cell, "first = 1")
    press(page, "Scripts:")
    press(page, "New script")
    type_code(cell, "second = 2")
    for _ in range(3):
        page.keyboard.press("ControlOrMeta+z")
    expect(editor).not_to_contain_text("first")
    type_code(cell, "second = 2")
    press(page, "Scripts:")
    page.get_by_label("Name").fill("Homework")
    press(page, "Delete My script")
    press(page, "Undo")
    expect(editor).to_have_text("first = 1")
    page.keyboard.press("Escape")

    press(page, "Examples")
    press(page, "Goals per match")
    expect(editor).to_contain_text("poisson_likelihood")
    type_code(cell, "third = 3")
    page.get_by_role("link", name="Português").click()
    expect(page.get_by_test_id("run")).to_have_text("Executar")
    expect(editor).to_have_text("third = 3")

    other = page.context.new_page()
    twin = open_playground(other)
    type_code(twin, "third = 33")
    expect(editor).to_have_text("third = 33")
    press(other, "Scripts:")
    expect(other.get_by_role("listitem")).to_contain_text(["Goals per match", "Homework", "My script"])
    other.get_by_role("button", name="Homework", exact=True).click()
    expect(twin.locator(".cm-content")).to_have_text("second = 2")
    page.reload()
    expect(editor).to_have_text("third = 33")


def test_a_link_carries_the_code_and_a_bad_one_gets_a_message(page, server):
    cell = open_playground(without_python(page))
    type_code(cell, "print('ação <script>')")
    press(page, "Share")
    url = page.get_by_role("textbox", name="Link").input_value()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    version, packed = url.removeprefix(f"{server.url}en/playground/#code=").split(".")
    shared = json.loads(zlib.decompress(base64.urlsafe_b64decode(packed + "==")))
    assert (version, shared) == ("1", {"name": "My script", "code": "print('ação <script>')"})
    page.keyboard.press("Escape")

    for bad, message in [
        (url[:-3], "incomplete"),
        (url[:-40], "incomplete"),
        (link(["not code"]), "incomplete"),
        (link("x" * 2**20), "more than 1 MB"),
        (link("1", version=2), "another version"),
    ]:
        page.goto(bad)
        expect(page.get_by_role("dialog")).to_contain_text(message)
        page.keyboard.press("Escape")
        expect(cell).to_contain_text("ação")

    page.goto("en/playground/")
    page.goto(link("theirs = 1"))
    expect(cell).to_contain_text("theirs = 1")
    page.go_back()
    expect(cell).to_contain_text("ação")


def test_shared_code_waits_stays_inert_and_cannot_reach_the_readers_work(page):
    cell = open_playground(page)
    run(cell, "open('diary.txt', 'w').write('private')")
    tag = "<img src=x onerror=alert(1) class=injected>"
    theirs = f"""import os
from pycore import plot, Table
class Rich:
    def _repr_html_(self): return {tag!r}
print('sees diary:', os.path.exists('diary.txt'), {tag!r})
open('diary.txt', 'w').write('spoilt')
open({tag!r}, 'w').close()
display(Rich(), Table({{{tag!r}: [{tag!r}]}}), plot([0, 1], [0, 1], label={tag!r}, title={tag!r}))"""
    page.goto(link(theirs, name=tag) + ").")
    expect(page.get_by_test_id("shared-note")).to_contain_text("came in a link")
    expect(cell.get_by_test_id("editor")).to_contain_text("sees diary")
    expect(cell.locator(".outputs > *")).to_have_count(0)
    output = run(cell)
    expect(output).to_contain_text(f"sees diary: False {tag}")
    expect(output.get_by_test_id("chart")).to_contain_text(tag)
    press(page, "Files")
    expect(page.get_by_test_id("files")).to_contain_text(tag)
    assert page.locator(".injected").count() == 0
    page.keyboard.press("Escape")

    type_code(cell, "print(open('diary.txt').read())")
    page.wait_for_url("**/playground/")
    page.reload()
    expect(run(cell, ends="error")).to_contain_text("FileNotFoundError")
    press(page, "Let it use my files")
    expect(run(cell)).to_contain_text("private")
    press(page, "Scripts:")
    page.get_by_role("button", name="My script", exact=True).click()
    expect(cell.get_by_test_id("editor")).to_contain_text("write('private')")


def outside(folder, *arguments):
    environment = os.environ | {"MPLBACKEND": "Agg", "PYTHONUTF8": "1"}
    return subprocess.check_output([sys.executable, *arguments], cwd=folder, env=environment, encoding="utf-8")


def test_downloads_run_outside_the_site(page, server, tmp_path):
    lesson = (
        "See [home](../../).\n\n![Map](map.svg)\n\n```{python}\nfrom helper import k\n```\n\n```{python}\nprint(k)\n```"
    )
    course = write_course(tmp_path / "course", lesson, settings='data = ["helper.py", "k.txt", "unused.txt"]')
    for name, text in {"helper.py": "k = int(open('k.txt').read())", "k.txt": "6", "unused.txt": "-"}.items():
        (course / name).write_text(text)
    (course / "map.svg").write_text("<svg/>")
    build(course, tmp_path / "site")
    server.sites["course"] = tmp_path / "site"

    cell = open_playground(page)
    type_code(cell, "6 * 7")
    press(page, "Scripts:")
    download = downloaded(page, "Download as .py")
    assert download.suggested_filename.endswith(".py")
    assert outside(tmp_path, download.path()) == "42\n"
    page.keyboard.press("Escape")

    drop_file(page, "n.json", b"9")
    page.keyboard.press("Escape")
    type_code(cell, "import helper\nhelper.k + int(open('n.json').read())")
    press(page, "Scripts:")
    zipfile.ZipFile(downloaded(page, "Download as .py").path()).extractall(tmp_path / "script")
    assert sorted(it.name for it in (tmp_path / "script").iterdir()) == ["My-script.py", "helper.py", "k.txt", "n.json"]
    assert outside(tmp_path / "script", "My-script.py") == "15\n"

    page.goto("en/lessons/one/")
    type_code(page.get_by_test_id("cell").last, "print(k * 100)")
    download = downloaded(page, "Download as a notebook")
    assert download.suggested_filename == "one.ipynb"
    cells = json.loads(download.path().read_bytes())["cells"]
    home, picture = re.findall(r"\]\((.*?)\)", cells[2]["source"])
    assert (home, page.request.get(picture).text()) == (f"{server.url}en/", "<svg/>")
    assert outside(tmp_path, "-c", "\n".join(it["source"] for it in cells if it["cell_type"] == "code")) == "600\n"
