"""Handling saved work and files as a student does."""

from playwright.sync_api import expect

DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  const target = document.querySelector(".cm-content");
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def drop_file(page, name, content):
    """On the first editor. `content` is bytes, or a number of zero bytes."""
    expect(page.locator(".cm-content").first).to_be_attached()
    page.evaluate(DROP, [name, content if isinstance(content, int) else list(content)])
    panel = page.get_by_test_id("files").last
    expect(panel.get_by_role("status")).not_to_be_empty()
    return panel


def press(page, name):
    page.get_by_role("button", name=name).last.click()


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value


def without_python(page):
    page.context.route("**/packs/**", lambda route: route.abort())
    return page
