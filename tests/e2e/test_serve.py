"""`posteriori serve`, while a teacher edits."""

import contextlib
import re
import socket
import subprocess
import sys

from playwright.sync_api import expect

from tests.support.courses import write_files, write_flat_course

# The real command, with a port of the test's own as the usual one.
COMMAND = "import sys; from posteriori import cli, serve; serve.USUAL_PORT = int(sys.argv[1]); cli.main(sys.argv[2:])"


@contextlib.contextmanager
def serving(course):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        words = [str(taken.getsockname()[1]), "serve", "--language=en"]
        with subprocess.Popen([sys.executable, "-c", COMMAND, *words], cwd=course, stdout=subprocess.PIPE) as process:
            try:
                yield re.search(r"http\S+", process.stdout.readline().decode())[0]
            finally:
                process.terminate()


def test_the_page_follows_saves_and_outlives_broken_ones(browser, tmp_path):
    write_flat_course(tmp_path, {"lessons/one.md": "$\\oops$"})
    with serving(tmp_path) as url, browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{url}en/lessons/one/")
        error, output = page.get_by_test_id("build-error"), page.get_by_test_id("output")
        expect(error).to_contain_text("one.md:1")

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
