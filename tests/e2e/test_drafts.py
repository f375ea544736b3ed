"""Edits to a lesson are never lost, and never pass for the lesson."""

from playwright.sync_api import expect

from posteriori.builder.build import build
from tests.support.cells import run, type_code
from tests.support.courses import write_course

PRIOR, DATA, TOTAL = "prior = [0.2, 0.8]\nsum(prior)", "heads, tails = 6, 3\nheads + tails", "print('total', 9)"


def lesson(*codes):
    return "".join(f"```{{python}}\n#| eval: false\n{code}\n```\n\n" for code in codes)


def editors(page):
    expect(page.locator(".cm-content")).to_have_count(page.get_by_test_id("cell").count())
    return [editor.inner_text() for editor in page.locator(".cm-content").all()]


def open_lesson(page, server, path="en/lessons/one/"):
    """Without Python, which drafts do not need. Routing also turns the HTTP cache off."""
    page.context.route("**/packs/**", lambda route: route.abort())
    page.goto(path)
    return page.get_by_test_id("cell")


def test_an_edit_survives_is_marked_and_resets_with_undo(page, deploy, server):
    deploy(lesson(PRIOR, DATA))
    page.goto("en/lessons/one/")
    cell = page.get_by_test_id("cell").first
    type_code(cell, "6 * ")
    page.keyboard.press("7")
    page.goto("en/lessons/one/index.html?from=chat#top")
    expect(cell.get_by_test_id("edited")).to_have_text("Edited, not run yet")
    expect(run(cell)).to_have_text("42")
    expect(cell.get_by_test_id("edited")).to_have_text("Edited")

    cell.get_by_role("button", name="Reset").click()
    assert editors(page) == [PRIOR, DATA]
    page.keyboard.press("Enter")  # The same button, now Undo.
    context = page.context
    page.close()
    page = context.new_page()
    cell = open_lesson(page, server).first
    assert editors(page) == ["6 * 7", DATA]
    cell.get_by_role("button", name="Reset").click()
    page.reload()
    assert editors(page) == [PRIOR, DATA]
    expect(cell.get_by_test_id("edited")).to_be_hidden()


def test_tabs_follow_each_other_and_courses_stay_apart(page, deploy, server):
    deploy(lesson(PRIOR, DATA))
    server.sites["other"] = server.sites["course"]
    second, elsewhere = page.context.new_page(), page.context.new_page()
    cells, twins = open_lesson(page, server), open_lesson(second, server)
    type_code(cells.first, "one = 1")
    expect(twins.first).to_contain_text("one = 1")
    type_code(twins.last, "two = 2")
    twins.first.locator(".cm-content").press("End")
    second.keyboard.type("1")
    expect(cells.first).to_contain_text("one = 11")
    page.reload()
    assert editors(page) == ["one = 11", "two = 2"]
    open_lesson(elsewhere, server, "/other/en/lessons/one/")
    assert editors(elsewhere) == [PRIOR, DATA]


def test_drafts_find_their_cells_in_a_changed_lesson(page, deploy, server):
    deploy(lesson(PRIOR, DATA, TOTAL))
    for at, cell in enumerate(open_lesson(page, server).all()):
        type_code(cell, f"mine = {at}")

    changed = DATA.replace("6, 3", "60, 30")
    deploy(lesson("import math", "pass", PRIOR, "x = 0", changed))
    page.reload()
    cells = page.get_by_test_id("cell")
    assert editors(page) == ["import math", "pass", "mine = 0", "x = 0", "mine = 1"]
    stray, news = page.get_by_test_id("draft-note").all()
    expect(stray).to_contain_text("no longer has")
    expect(stray).to_contain_text("mine = 2")
    news.get_by_text("See the new version").click()
    expect(news.locator("pre")).to_have_text(changed)

    type_code(cells.first, "fresh = 1")  # It now has the place that the first draft had.
    news.get_by_role("button", name="Use the new version").click()
    assert editors(page)[-1] == changed
    cells.last.get_by_role("button", name="Undo").click()
    news.get_by_text("See the new version").click()
    news.get_by_role("button", name="Keep mine").click()
    page.reload()
    assert editors(page) == ["fresh = 1", "pass", "mine = 0", "x = 0", "mine = 1"]
    expect(page.get_by_test_id("draft-note")).to_have_count(1)


def test_a_removed_cells_draft_does_not_land_on_its_neighbour(page, deploy, server):
    deploy(lesson("k = 6\nprint(k)", "k = 7\nprint(k)"))
    type_code(open_lesson(page, server).first, "mine = 0")
    deploy(lesson("k = 7\nprint(k)"))
    page.reload()
    assert editors(page) == ["k = 7\nprint(k)"]
    expect(page.get_by_test_id("draft-note")).to_contain_text("mine = 0")


def test_a_change_of_language_keeps_drafts_without_breaking_the_lesson(page, server, tmp_path):
    course = write_course(tmp_path / "course", lesson("k = 6  # heads", "prior = 1"), languages=("en", "pt-BR"))
    (course / "lessons/pt-BR/one.qmd").write_text(lesson("k = 6  # caras", "priori = 1"))
    build(course, tmp_path / "site")
    server.sites["course"] = tmp_path / "site"
    cells = open_lesson(page, server)
    type_code(cells.first, "k = 8")
    type_code(cells.last, "prior = 2")
    page.get_by_role("link", name="Português").click()
    expect(cells.last.get_by_test_id("draft-note")).to_contain_text("prior = 2")
    assert editors(page) == ["k = 8", "priori = 1"]
    type_code(cells.first, "k = 9")
    type_code(cells.last, "priori = 3")
    page.get_by_role("link", name="English").click()
    expect(cells.last).to_contain_text("prior = 2")
    assert editors(page) == ["k = 9", "prior = 2"]


def test_the_projector_hides_drafts_and_leaves_them_alone(page, deploy, server):
    deploy(lesson(PRIOR, DATA))
    cells = open_lesson(page, server)
    type_code(cells.first, "mine = 0")
    project = """(on) => {
      document.documentElement.toggleAttribute("data-projector", on);
      document.dispatchEvent(new Event("projector"));
    }"""
    page.evaluate(project, True)
    assert editors(page) == [PRIOR, DATA]
    type_code(cells.first, "for_the_class = 1")
    cells.first.get_by_role("button", name="Reset").click()
    type_code(cells.last, "for_the_class = 2")
    page.evaluate(project, False)
    assert editors(page) == ["mine = 0", DATA]
