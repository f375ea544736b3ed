"""The rest: a huge chart, the longest lesson, a full-size upload, a first build and a rebuild."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from posteriori.builder.support.cache import cache_folder
from tests.benchmarks.drivers import CHART, OURS, WAIT, visit
from tests.benchmarks.pycore_jobs import table_text


@contextlib.contextmanager
def timed(name):
    start = time.perf_counter()
    yield
    print(f"{name}: {time.perf_counter() - start:.2f} s")


def in_the_page(page, site, scratch):
    OURS.open(page)
    OURS.do(page, "chart")
    page.wait_for_timeout(15_000)  # Until the lessons are stored.
    with timed("a million-point grid, updated and drawn"):
        OURS.submit(page, CHART.replace("points=1000", "points=1_000_000") + ".options(title='million')")
        page.evaluate(WAIT, ["[data-testid=chart]", "million"])

    upload = scratch / "large.csv"
    upload.write_text(table_text(47, brazilian=True), "utf-8")
    page.get_by_role("button", name="Files").click()
    with timed(f"a {upload.stat().st_size / 2**20:.0f} MB table, uploaded and previewed"):
        page.get_by_test_id("files").locator("[type=file]").set_input_files(upload)
        page.evaluate(WAIT, ["[data-testid=preview] table", ""])

    slug = max(site.course.lessons, key=lambda slug: len(site.files[f"en/lessons/{slug}/index.html"]))
    with timed(f"the largest lesson ({slug}), opened on a return visit and run to its end"):
        page.goto(f"/course/en/lessons/{slug}/")
        last = page.locator("[data-notebook-cell]").last
        last.get_by_test_id("run").click()
        page.evaluate(WAIT, [f"[id='{last.get_attribute('id')}'][data-state=done]", ""])


def on_the_command_line(site, scratch):
    course = shutil.copytree(site.course.folder, scratch / "course")
    command = [sys.executable, "-m", "posteriori", "build", course, "--out", scratch / "site"]
    for downloads in ("wheels", "pypi", "npm", "npm-data"):
        shutil.copytree(cache_folder(downloads), scratch / "cache" / downloads, symlinks=True)

    def build(name):
        with timed(name):
            environment = os.environ | {"POSTERIORI_CACHE": str(scratch / "cache")}
            subprocess.run(command, env=environment, check=True, capture_output=True)

    build("a first build, with the downloads at hand")
    build("a rebuild with no change")
    for name, text in {"prose": "\nOne more sentence.\n", "a cell": "\n```{python}\n1 + 1\n```\n"}.items():
        with (course / "lessons/en/beta.qmd").open("a", encoding="utf-8") as lesson:
            lesson.write(text)
        build(f"a rebuild after editing {name}")


def measure(playwright, server, site):
    with tempfile.TemporaryDirectory() as scratch:
        with visit(playwright, server, Path(scratch, "profile")) as page:
            in_the_page(page, site, Path(scratch))
        on_the_command_line(site, Path(scratch))
