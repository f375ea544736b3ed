"""From dropping a class's zip to a finished table. Ten times the students should take at most ten times as long."""

import statistics
import tempfile
import time

from posteriori.builder.render.exercise_pages import published_exercises
from tests.benchmarks.drivers import WAIT, visit
from tests.support.assignments import assignment, hand_in, open_for_marking, response, variant, zipped

# Each student with code costs a start of Python, so that pair is smaller.
CLASSES = {"no code": ([60, 600], 0, 3), "one code exercise": ([3, 30], 1, 1)}  # Sizes, code exercises, repeats
FINISHED = "#results:not([hidden]):has(#code-progress[hidden])"
FORGET_FILES = (
    "Object.keys(localStorage).filter((key) => key.includes('/seen/')).forEach((key) => delete localStorage[key])"
)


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
    page.evaluate(WAIT, [FINISHED, ""])
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
    seconds = time.perf_counter() - start
    grades = page.locator("[data-testid=student] td:first-of-type").all_text_contents()
    assert grades == ["10"] * size, set(grades)
    return seconds


def measure(playwright, server, site):
    published = [each.data for each in published_exercises(site)["en"].values()]
    numbers, codes = ([each for each in published if each["kind"] == kind] for kind in ("number", "code"))
    with tempfile.TemporaryDirectory() as profile, visit(playwright, server, profile) as page:
        for name, (sizes, with_code, repeats) in CLASSES.items():
            exercises = numbers[: 10 - with_code] + codes[:with_code]
            work = assignment({exercise["id"]: 1 for exercise in exercises}, id=f"class{with_code}")
            open_for_marking(page, work, "/course/")
            seconds_to_mark(page, work, class_zip(work, exercises, 1), 1)  # Downloads are not the class's time.
            medians = []
            for size in sizes:
                content = class_zip(work, exercises, size)
                medians.append(statistics.median(seconds_to_mark(page, work, content, size) for _ in range(repeats)))
            times = ", ".join(f"{size} students {seconds:.2f} s" for size, seconds in zip(sizes, medians, strict=True))
            print(f"{len(exercises)} exercises, {name}: {times}, ratio {medians[1] / medians[0]:.1f}")
