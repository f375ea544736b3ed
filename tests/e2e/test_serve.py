"""`posteriori serve`, while a teacher edits."""

from playwright.sync_api import expect

from tests.support.courses import write_files, write_flat_course
from tests.support.serving import serving


def test_the_page_follows_saves_and_outlives_broken_ones(browser, tmp_path):
    write_flat_course(tmp_path, {"lessons/one.md": "$\\oops$"})
    with serving(tmp_path) as wait_for, browser.new_context() as context:
        url = wait_for(r"http://\S+")
        page = context.new_page()
        page.goto(f"{url}en/lessons/one/")
        error, output = page.get_by_test_id("build-error"), page.get_by_test_id("output")
        expect(error).to_contain_text("one.md:1")

        write_files(tmp_path, {"lessons/one.md": "```{python}\n#| time-limit: 999\nwhile True: pass\n```"})
        wait_for("Running one.md")
        write_files(tmp_path, {"lessons/one.md": "```{python}\n6 * 7\n```"})
        expect(output).to_have_text("42")
        expect(error).to_have_count(0)

        write_files(tmp_path, {"exercises/a.py": "raise SystemExit('halt')"})
        expect(error).to_contain_text("halt")
        expect(output).to_have_text("42")

        write_files(
            tmp_path, {"exercises/a.py": "", "lessons/one.md": "Now with a neighbour", "lessons/two.md": "# Two"}
        )
        page.get_by_role("link", name="Two").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Two")
