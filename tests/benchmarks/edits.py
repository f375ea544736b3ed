"""From saving a lesson of the built-in course to seeing the change in the page that `serve` shows."""

import shutil
import statistics
import tempfile
import time
import uuid
from pathlib import Path

from tests.support.programs import chromium
from tests.support.serving import serving

EDITS = {
    "prose": "\nOne more sentence, {0}{1}.\n",
    "a new cell at the end": '\n```{{python}}\nprint("{0}" + "{1}")\n```\n',
}
REPEATS = 3
READING_SECONDS = 4  # Before an edit. In that time `serve` runs the lesson on show.


def seconds_to_show(page, lesson, text):
    halves = uuid.uuid4().hex[:6], uuid.uuid4().hex[:6]  # Text that is in no cache.
    started = time.perf_counter()
    with lesson.open("a", encoding="utf-8") as file:
        file.write(text.format(*halves))
    page.wait_for_function("text => document.body.textContent.includes(text)", arg="".join(halves), polling=20)
    return time.perf_counter() - started


def measure(playwright, server, site):
    slug = max(site.course.lessons, key=lambda slug: site.course.source("lessons", slug, "en").stat().st_size)
    with tempfile.TemporaryDirectory() as scratch:
        course = shutil.copytree(site.course.folder, Path(scratch, "course"))
        with serving(course) as wait_for, playwright.chromium.launch(executable_path=chromium()) as browser:
            page = browser.new_page(service_workers="block")
            page.goto(wait_for(r"http://\S+") + f"en/lessons/{slug}/")
            print(f"{len(site.course.lessons)} lessons in two languages; editing the longest, {slug}")
            for name, text in EDITS.items():
                times = []
                for _ in range(REPEATS):
                    time.sleep(READING_SECONDS)
                    times.append(seconds_to_show(page, course / f"lessons/en/{slug}.qmd", text))
                print(f"{name}: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s")
