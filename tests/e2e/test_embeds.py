"""A cell and an exercise in another site's page."""

from playwright.sync_api import expect

from posteriori.builder.build import build
from tests.support.cells import run, type_code
from tests.support.courses import write_files, write_flat_course
from tests.support.pages_server import PagesServer

FILES = {
    "lessons/one.md": """
        ```{python}
        a = 20
        ```
        ```{python}
        #| label: double
        a * 2
        ```
        ```{python}
        print("below")
        ```
        {{< exercise half >}}
        """,
    "exercises/half.py": """
        from posteriori.exercises import Number
        Number("half", given={"p": 0.8}, answer=lambda p: p / 2, prompt="Halve <<p>>.", solution="<<answer>>")
        """,
}


def test_copied_snippets_work_on_another_origin_with_storage_blocked(new_page, server, tmp_path):
    build(write_flat_course(tmp_path / "course", FILES), tmp_path / "site")
    server.sites["course"] = tmp_path / "site"
    teacher = new_page(permissions=["clipboard-read", "clipboard-write"])
    teacher.goto("en/lessons/one/")
    panel = teacher.get_by_test_id("embed")
    panel.get_by_text("Embed in Moodle").click()
    snippets = []
    for name in "Cell 2 (double)", "Exercise 1.1":
        panel.get_by_role("combobox").select_option(label=name)
        panel.get_by_role("button", name="Copy").click()
        expect(panel.get_by_role("status")).to_contain_text("Copied")
        snippets.append(teacher.evaluate("navigator.clipboard.readText()"))
    teacher.goto("en/embed/lessons/one/?show=cell-double")
    type_code(teacher.locator("#cell-double"), "a + 1")
    teacher.reload()  # Where there is storage, an edit lasts.
    expect(teacher.locator("#cell-double").get_by_test_id("editor")).to_contain_text("a + 1")
    teacher.close()

    # In a sandbox, every kind of storage throws.
    moodle = "".join([*snippets, snippets[0].replace("double", "gone")])
    moodle = moodle.replace("<iframe", '<iframe sandbox="allow-scripts"').replace("lazy", "eager")
    with PagesServer(write_files(tmp_path / "moodle", {"index.html": moodle})) as other:
        page = new_page()
        page.goto(other.url)
        with_cell, with_exercise, with_nothing = (frame.content_frame for frame in page.locator("iframe").all())
        assert page.frames[1].evaluate("() => { try { localStorage } catch (error) { return error.name } }")

        cell = with_cell.locator("#cell-double")
        expect(with_cell.get_by_test_id("cell").filter(visible=True)).to_have_count(1)
        expect(cell.get_by_test_id("output")).to_have_text("40")
        expect(run(cell, "a * 3")).to_have_text("60")

        with_exercise.get_by_test_id("answer").fill("0.4")
        with_exercise.get_by_test_id("check").click()
        expect(with_exercise.get_by_test_id("feedback")).to_have_attribute("data-verdict", "right")
        expect(with_nothing.get_by_text("no longer has this cell")).to_be_visible()
        expect(with_exercise.get_by_test_id("not-saving")).to_be_visible()
