"""The promise: a run gives what a new Python would give after the cells above, as they now read."""

import contextlib
import io
import random
import re

import pytest
from playwright.sync_api import expect

from tests.support.cells import open_playground, run, type_code

OUTDATED = re.compile("own|above")


def open_cells(page, deploy, *codes, prose=""):
    deploy("\n\n".join([*(f"```{{python}}\n{code}\n```" for code in codes), prose]))
    page.goto("en/lessons/one/")
    cells = page.get_by_test_id("cell").all()
    expect(cells[-1].locator(".cm-content")).to_be_attached()
    return cells


def output(cell):
    return cell.get_by_test_id("output")


def test_edits_outdate_outputs_and_reset_brings_the_lesson_back(page, deploy):
    codes = "a = 20\nrolls = [1, 2]\nprint(sum(rolls))", "b = a + 1", "b * 2"
    first, second, third = open_cells(page, deploy, *codes, prose="So b is `{python} b`.")
    sentence = page.get_by_text("So b is")
    for cell in first, second, third:
        run(cell)
    type_code(first, "a = 100")
    expect(third).to_have_attribute("data-outdated", "above")
    expect(third.get_by_text("Out of date")).to_be_visible()
    expect(sentence).to_have_text("So b is 21 (with the lesson's own code).")
    expect(run(third)).to_have_text("202")
    expect(third).not_to_have_attribute("data-outdated", OUTDATED)

    expect(run(first, "a = 7\nrolls = [1]\nsum = sum(rolls)\ntypo", ends="error")).to_contain_text("typo")
    expect(run(third, ends="error")).to_contain_text("cell 1, above, ends in an error")
    first.get_by_test_id("reset").click()
    expect(output(first)).to_have_text("3")
    expect(output(third)).to_have_text("42")
    expect(sentence).to_have_text("So b is 21.")
    expect(run(third)).to_have_text("42")
    expect(run(first)).to_have_text("3")

    run(second, "c = 5")
    page.get_by_test_id("restart").click()
    expect(run(third, ends="error")).to_contain_text("In the lesson, cell 2 creates b. Your edit")
    expect(output(third)).not_to_contain_text("spell")

    run(second, "b = 1")
    expect(run(third, "b * 3")).to_have_text("3")
    page.reload()
    expect(output(third)).to_have_text("42")
    expect(third).to_have_attribute("data-outdated", "own")
    expect(third.get_by_text("Edited, not run yet")).to_be_visible()


def test_cells_above_run_once_and_their_draws_and_answers_outlast_stop(page, deploy):
    counted = "import time, numpy as np\nrng = np.random.default_rng()\nw = np.ones(2)\nprint(time.time_ns())"
    first, second, third, fourth = open_cells(page, deploy, counted, "x = rng.random()\nx", "name = 'A'", "1")
    expect(run(fourth, "w *= 2\nprint(w)")).to_have_text("[2. 2.]")
    started = output(first).inner_text()
    expect(run(fourth)).to_have_text("[2. 2.]")
    draws = [run(second).inner_text() for _ in range(2)]
    assert draws[0] != draws[1]
    expect(fourth).to_have_attribute("data-outdated", "above")
    expect(run(fourth, "x")).to_have_text(draws[1])
    assert output(first).inner_text() == started

    type_code(third, "name = input('Who?')")
    third.get_by_test_id("run").click()
    third.get_by_label("Who?").fill("Ana")
    page.keyboard.press("Enter")
    expect(third).to_have_attribute("data-state", "done")
    page.get_by_test_id("restart").click()
    expect(run(fourth, "print(name, x)")).to_have_text(f"Ana {draws[1]}")
    assert output(first).inner_text() != started


def test_a_picture_keeps_its_history_and_follows_the_code_on_screen(page, deploy):
    picture = """import random
from pycore import Buttons, interact
tosses = []
def toss(presses):
    if presses:
        tosses.append(random.randrange(10**6))
    print(mark, *tosses)
interact(toss, presses=Buttons(["Toss"]))"""
    first, second, third = open_cells(page, deploy, "mark = 'A'", picture, "mark = 'Z'\nlen(tosses)")
    shown = second.locator(".controls .outputs")
    history = "A"

    def toss():
        nonlocal history
        second.get_by_role("button", name="Toss").click()
        expect(shown).to_have_text(re.compile(rf"^{history} \d+\s*$"))
        history = shown.inner_text().strip()

    toss()
    toss()
    expect(run(third)).to_have_text("0")
    toss()
    type_code(third, "print('looping')\nwhile True: pass")
    third.get_by_test_id("run").click()
    expect(output(third)).to_have_text("looping")
    third.get_by_test_id("stop").click()
    toss()
    page.get_by_test_id("restart").click()
    run(third, "1")
    toss()
    run(first, "mark = 'B'")
    expect(second).to_have_attribute("data-outdated", "above")
    history = history.replace("A", "B")
    toss()
    expect(second).not_to_have_attribute("data-outdated", OUTDATED)

    type_code(second, picture.replace("print(mark", "print('C'"))
    page.reload()
    history = "C"
    toss()


def test_each_playground_run_starts_clean(page):
    cell = open_playground(page)
    imports = "import os, random\nimport numpy as np\nimport matplotlib.pyplot as plt\n"
    probe = f"{imports}print(callable(plt.title), np.pi, os.getcwd(), np.array([1 / 3]), plt.rcParams['font.size'])"
    clean = "True 3.141592653589793 /home/pyodide [0.33333333] 10.0"
    for harm in "plt.rc('font', size=30)", "plt.title = 'x'\nnp.pi = 3", "os.chdir('/tmp')\nnp.set_printoptions(2)":
        run(cell, imports + harm)
        expect(run(cell, probe)).to_contain_text(clean)
    draws = set()
    for _ in range(2):
        run(cell, f"{imports}random.seed(1)\nnp.random.seed(1)")
        draws |= {*run(cell, f"{imports}print(random.random(), np.random.rand())").locator("pre").inner_text().split()}
    assert len(draws) == 4


def test_an_error_below_a_long_output_is_scrolled_to(new_page):
    for width in 360, 1280:
        cell = open_playground(new_page(viewport={"width": width, "height": 700}))
        run(cell, "for n in range(80): print(n)\n1 / 0", ends="error")
        expect(cell.get_by_text("ZeroDivisionError")).to_be_in_viewport()


def test_an_embed_brings_the_cells_that_it_needs(page, deploy):
    seeded = "import random\nrandom.seed(1)\nbelief = 1"
    open_cells(page, deploy, seeded, "belief = belief + 1\nbelief", "import random\nrandom.randrange(100)", "6 * 7")
    names = [cell.get_attribute("id") for cell in page.get_by_test_id("cell").all()]
    for name, result, needs_others in zip(names[1:], ["2", "17", "42"], [True, True, False], strict=True):
        page.goto(f"en/embed/lessons/one/?show={name}")
        expect(run(page.locator(f"#{name}"))).to_have_text(result)
        expect(page.locator(".embed-before")).to_be_visible(visible=needs_others)


LESSON = [
    "import random\nimport numpy as np\nrandom.seed(1)\na, items, w = 1, [0], np.ones(2)\nprint(a)",
    "a += 1\nitems.append(a)\nprint(a, items)",
    "from pycore import interact\nw *= a\ninteract(lambda k=1: print(k * a, items, w), k=(0, 99))",
    "a *= 3\nitems += [random.randrange(100)]\nprint(a, items)",
    "print(a, items, w, sum(items), round(np.pi, 2), random.randrange(100))",
]
EDITS = ["a = a * 2 + 1", "items.insert(0, a)", "w += 1", "random.random()", "sum = max", "np.pi = a", "items = [7]"]


def from_the_top(codes, k=1):
    """What the last of these cells prints, by CPython."""
    import numpy as np

    scope, pi = {"interact": lambda function, **_: function(k)}, np.pi
    try:
        for code in codes:
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(code.replace("from pycore import interact", ""), scope)
    finally:
        np.pi = pi
    return printed.getvalue().strip()


@pytest.mark.parametrize("seed", range(2))
def test_any_sequence_agrees_with_a_run_from_the_top(page, deploy, seed):
    cells, codes, choose, k = open_cells(page, deploy, *LESSON), list(LESSON), random.Random(seed), 1
    slider = cells[2].get_by_role("slider")

    def text(at):
        return cells[at].locator(".outputs").last

    def edit(at, line):
        head, _, last = LESSON[at].rpartition("\n")
        codes[at] = f"{head}\n{line}\n{last}"
        type_code(cells[at], codes[at])

    def reset(at):
        if codes[at] != LESSON[at]:
            cells[at].get_by_test_id("reset").click()
        codes[at] = LESSON[at]

    mix = {"edit": 8, "run": 9, "fail": 3, "reset": 3, "stop": 1, "slide": 5, "reload": 1}
    for action in choose.sample([*mix], 30, counts=mix.values()):
        at = choose.randrange(len(cells))
        if action == "edit":
            edit(at, choose.choice(EDITS))
        elif action == "reset":
            reset(at)
        elif action == "run":
            run(cells[at])
            expect(cells[at]).not_to_have_attribute("data-outdated", OUTDATED)
        elif action == "fail":
            edit(at, f"{choose.choice(EDITS)}\n1 / 0")
            run(cells[choose.randrange(at, len(cells))], ends="error")
            reset(at)
        elif action == "stop":
            edit(at, "items.clear()\nprint('looping')\nwhile True: pass")
            cells[at].get_by_test_id("run").click()
            expect(output(cells[at])).to_contain_text("looping")
            cells[at].get_by_test_id("stop").click()
            reset(at)
        elif action == "slide" and slider.count():
            k = k % 98 + 2
            slider.fill(str(k))
            expect(text(2)).to_have_text(from_the_top(codes[:3], k))
            expect(cells[2]).not_to_have_attribute("data-outdated", OUTDATED)
        elif action == "reload":
            page.reload()
            expect(cells[-1].locator(".cm-content")).to_be_attached()
        for place, cell in enumerate(cells):
            expect(cell).not_to_have_attribute("data-state", "running")
            if not cell.get_attribute("data-outdated") and output(cell).inner_text():
                position = int(slider.input_value()) if place == 2 else 1
                expect(text(place)).to_have_text(from_the_top(codes[: place + 1], position), timeout=1000)
