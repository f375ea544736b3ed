"""Guesses, Sketch and Points, by touch and by keyboard, and how code is set. One small course serves them all."""

import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from posteriori.builder.build import build
from tests.support.accessibility import violations
from tests.support.cells import run
from tests.support.courses import write_course
from tests.support.devices import PHONE

WIDEST_LINE = "    return ", "1 + " * 19 + "1"
UNTIL_STILL = """async () => {
  for (let was; was !== scrollY; await new Promise((done) => setTimeout(done, 250))) was = scrollY;
}"""
LESSON = f"""---
title: One
---
{{{{< guess water from=0 to=100 unit="%" >}}}}

{{{{< guess grows options="Yes | No" >}}}}

```{{python}}
from pycore import Points, Sketch, interact, plot

def sums(data):
    x, y = data
    print(len(x), round(x.sum()), round(y.sum()))
    return plot([0, 10], [0, y.mean()]).options(xlim=(0, 10), ylim=(0, 20))

def wide():
{"".join(WIDEST_LINE)}

steps = dict(xstep=1, ystep=1)
interact(sums, data=Points([2, 8], [4, 16], xlim=(0, 10), ylim=(0, 20), least=2, most=3, **steps))
interact(lambda prior: print(round(prior.mean(), 2)), prior=Sketch(0, 3))
interact(lambda x: print(x.tolist()), x=Points([5], xlim=(0, 10), xstep=1))
```

{{{{< guessed water answer="70.8" >}}}}

{{{{< guessed grows >}}}}
"""


@pytest.fixture(scope="module")
def site_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drawing")
    build(write_course(folder / "course", LESSON, languages=("en", "pt-BR")), folder / "site")
    return folder / "site"


def touch(surface, *spots):
    """A finger's path over `surface`, in shares of it from the bottom left."""
    surface.evaluate("it => it.scrollIntoView({ block: 'center' })")
    box, screen = surface.bounding_box(), surface.page.context.new_cdp_session(surface.page)
    fingers = [{"x": box["x"] + x * box["width"], "y": box["y"] + (1 - y) * box["height"]} for x, y in spots]
    if len(fingers) == 1:  # Sent in two steps on a busy machine, a tap would be a long press.
        surface.page.touchscreen.tap(**fingers[0])
        return
    for at, finger in enumerate(fingers):
        screen.send("Input.dispatchTouchEvent", {"type": "touchMove" if at else "touchStart", "touchPoints": [finger]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_guess_is_kept_shown_again_and_exported(page):
    page.route("**/packs/*", lambda route: route.abort())
    page.goto("pt-BR/lessons/one/")
    asked, shown = page.get_by_test_id("guess"), page.get_by_test_id("guessed")
    expect(shown.first.locator("dd")).to_have_text(["Nenhum ainda: arrisque", "70,8%"])
    asked.get_by_role("textbox").press_sequentially("150")
    expect(asked.first).to_contain_text("de 0 a 100")
    expect(shown.first).to_contain_text("Nenhum")
    asked.get_by_role("textbox").fill("62,5%")
    asked.get_by_label("No").check()

    other = page.context.new_page()
    other.route("**/packs/*", lambda route: route.abort())
    other.goto("en/lessons/one/")
    expect(other.get_by_test_id("guessed").locator("dd")).to_have_text(["62.5%", "70.8%", "No"])
    other.get_by_test_id("guess").get_by_role("slider").press("Home")
    expect(shown.locator("dd")).to_have_text(["0%", "70,8%", "No"])

    other.get_by_role("button", name="My work").click()
    with other.expect_download() as download:
        other.locator("dialog .primary").click()
    values = json.loads(zipfile.ZipFile(download.value.path()).read("work.json"))["values"]
    assert {key: it["value"] for key, it in values.items()} == {"guess/one/water": 0, "guess/one/grows": 1}


def test_drawing_by_touch_and_by_keyboard(new_page):
    page = new_page(**PHONE)
    page.goto("en/lessons/one/")
    plane, sketch, line = (page.get_by_test_id("controls").nth(at) for at in range(3))
    sums, chart = plane.locator("pre"), plane.locator(".chart-frame")
    expect(plane.get_by_role("slider")).to_have_count(2)
    expect(plane.locator(".pad")).to_be_hidden()
    touch(chart, (0.2, 0.2), (0.2, 0.4), (0.3, 0.6))
    expect(sums).to_have_text("2 11 28")
    touch(chart, (0.6, 0.1))
    expect(sums).to_have_text("3 17 30")
    plane.get_by_role("button", name="Add").click()
    expect(plane.get_by_role("status")).to_have_text("There is room for only 3.")

    def scrolls(surface, *spots):
        surface.evaluate("it => it.scrollIntoView({ block: 'center' })")
        before = page.evaluate("scrollY")
        touch(surface, *spots)
        page.wait_for_function(f"() => scrollY < {before}")
        page.evaluate(UNTIL_STILL)

    scrolls(chart, *[(0.05, 0.9 - at / 10) for at in range(6)])
    expect(plane.get_by_role("slider")).to_have_count(3)
    expect(plane.locator(".drawing-keys")).to_be_hidden()  # It would push the chart from under the finger.

    plane.get_by_role("slider", name="Point 3 of 3").focus()
    for key in "ArrowRight", "ArrowUp", "Enter", "Delete", "Delete":
        page.keyboard.press(key)
    expect(sums).to_have_text("2 15 19")
    expect(plane.get_by_role("status")).to_have_text("At least 2 must stay.")

    pad, mean = sketch.get_by_role("slider"), sketch.locator("pre")
    touch(pad, (0.02, 0.01), (0.25, 0.25), (0.5, 0.5), (1, 1))
    expect(mean).to_have_text("2.01")  # Of 101 points on a straight rise from zero, the mean is the 67th step.
    scrolls(pad, *[(0.5, 0.9 - at / 5) for at in range(5)])
    expect(pad).to_have_attribute("aria-valuetext", "At 1.5: height 50 of 100")
    touch(pad, (0.001, 0.01), (0.2, -0.1), (-0.1, -0.1), (1.1, -0.1))
    expect(sketch.get_by_role("status")).to_contain_text("Some value must be possible")
    for key in "ArrowLeft", "ArrowLeft", "ArrowUp":
        pad.press(key)
    expect(mean).to_have_text("1.2")
    sketch.get_by_role("button", name="Start again").click()
    expect(mean).to_have_text("1.5")

    # A stroke that starts at 60 degrees draws, and does not scroll.
    box = pad.bounding_box()
    across = box["height"] / box["width"] / 3**0.5
    touch(pad, *[(0.5 + across * (at - 4) / 10, 0.1 + at / 10) for at in range(8)])
    pad.press("ArrowRight")
    pad.press("ArrowRight")
    expect(pad).to_have_attribute("aria-valuetext", re.compile("At 1.5: height (4[6-9]|5[0-4]) of"))
    expect(mean).not_to_have_text("1.5")
    sketch.get_by_role("button", name="Start again").click()

    touch(line.locator(".pad"), (0.9, 0.5))
    expect(line.locator("pre")).to_have_text("[5.0, 9.0]")
    assert violations(page) == []

    page.get_by_test_id("restart").click()
    plane.get_by_role("slider").first.press("ArrowDown")
    expect(sums).to_have_text("2 15 18")
    expect(line.get_by_role("slider")).to_have_count(2)
    run(page.get_by_test_id("cell"))
    expect(sums).to_have_text("2 10 20")


@pytest.mark.parametrize("width", [1280, 360])
def test_code_is_whole_on_a_desktop_and_keeps_its_shape_when_the_editor_comes(new_page, width):
    assert len("".join(WIDEST_LINE)) == 88
    page, held = new_page(viewport={"width": width, "height": 800}), []
    page.route("**/packs/*", lambda route: route.abort())
    page.route("**/assets/editor-*.js", lambda route: held.append(route))
    with page.expect_request("**/assets/editor-*.js"):
        page.goto("en/lessons/one/", wait_until="commit")
    measure = "lines => lines.map((it) => Math.round(it.getBoundingClientRect().height))"
    listed = page.locator(".editor .line").evaluate_all(measure)
    assert (listed[8] > listed[0]) == (width == 360)
    held[0].continue_()
    expect(page.locator(".cm-line")).to_have_count(len(listed))
    assert page.locator(".cm-line").evaluate_all(measure) == listed
