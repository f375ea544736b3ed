"""Using a cell as a student does."""

from playwright.sync_api import expect


def type_code(cell, code):
    editor = cell.get_by_test_id("editor").locator(".cm-content")
    editor.click()
    editor.press("ControlOrMeta+a")
    cell.page.keyboard.insert_text(code)


def run(cell, code=None, ends="done"):
    """Runs the cell, with new code if given, and returns its output once the run has ended."""
    if code is not None:
        type_code(cell, code)
    cell.get_by_test_id("run").click()
    expect(cell).not_to_have_attribute("data-state", "running")
    output = cell.get_by_test_id("output")
    assert cell.get_attribute("data-state") == ends, output.inner_text()
    return output


def open_playground(page, language="en"):
    page.goto(f"{language}/playground/")
    return page.get_by_test_id("cell")
