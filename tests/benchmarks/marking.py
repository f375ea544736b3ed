"""From dropping a class's zip to a finished table. Marking with code is also timed in release 0.1."""

import json
import tempfile
import time

from tests.benchmarks.drivers import WAIT, visit
from tests.benchmarks.peers import release_folder
from tests.support.assignments import assignment, hand_in, open_for_marking, response, variant, zipped

# The site, how many of the ten exercises have code, and the sizes of the classes.
CASES = [("ours", 0, [60, 600]), ("ours", 1, [60, 600]), ("the release", 1, [60])]
FINISHED = "#results:not([hidden]):has(#code-progress[hidden])"
FORGET_FILES = "void indexedDB.deleteDatabase('posteriori:/course/:annex')"


def right_answer(work, number, exercise):
    if exercise["kind"] == "code":
        return response(exercise, code=f"{exercise['source']}# {number}\n")
    fields = exercise["variants"][variant(work, number, exercise)]["fields"]
    return response(exercise, typed=[f"{field['value']:.9e}" for field in fields], language="en")


def class_zip(work, exercises, size):
    files = {}
    for number in map(str, range(2027000, 2027000 + size)):
        responses = [right_answer(work, number, exercise) for exercise in exercises]
        files[f"{number}_assignsubmission_file/work.json"] = hand_in(work, f"Student {number}", number, responses)
    return zipped(files)


def seconds_to_mark(page, work, content, size):
    page.evaluate(FORGET_FILES)
    page.goto("about:blank")
    page.goto(f"/course/en/teacher/#mark/{work['id']}", wait_until="networkidle")
    start = time.perf_counter()
    page.locator("#hand-ins").set_input_files({"name": "moodle.zip", "mimeType": "", "buffer": content})
    page.evaluate(WAIT, [FINISHED, "", 900])
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
    seconds = time.perf_counter() - start
    grades = page.locator("[data-testid=student] td:first-of-type").all_text_contents()
    assert grades == ["10"] * size, set(grades)
    return seconds


def measure(playwright, server, site):
    published = json.loads((release_folder() / "exercises.json").read_bytes())
    numbers, codes = ([each for each in published if each["kind"] == kind] for kind in ("number", "code"))
    folders = {"ours": server.sites["course"], "the release": release_folder() / "site"}
    for name, with_code, sizes in CASES:
        server.sites["course"] = folders[name]
        exercises = numbers[: 10 - with_code] + codes[:with_code]
        work = assignment({exercise["id"]: 1 for exercise in exercises})
        with tempfile.TemporaryDirectory() as profile, visit(playwright, server, profile) as page:
            open_for_marking(page, work, "/course/")
            seconds_to_mark(page, work, class_zip(work, exercises, 1), 1)  # Downloads are not the class's time.
            for size in sizes:
                seconds = seconds_to_mark(page, work, class_zip(work, exercises, size), size)
                print(f"{name}, {with_code} with code, {size} students: {seconds:.2f} s, {seconds / size:.3f} s each")
    server.sites["course"] = folders["ours"]
