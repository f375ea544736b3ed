"""Lessons and decks as slides."""

import json
import re

import pytest
from playwright.sync_api import expect

from posteriori.builder.build import build
from tests.support.accessibility import violations
from tests.support.cells import run, type_code
from tests.support.courses import write_flat_course
from tests.support.offline import go_offline, wait_until_stored

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "color_scheme": "dark"}
PROJECTOR = {"viewport": {"width": 1024, "height": 768}}
FILES = {
    "lessons/one.qmd": "---\ntitle: One\n---\n# Only\n\nShort.\n",
    "lessons/two.qmd": """---
title: Two
---
# Words {#words}

See [the exercise](#try) and [the other lesson](one.qmd).

"""
    + "".join(f"{number}. Item {number}.\n" for number in range(1, 31))
    + """
# Code {#code}

```{python}
#| label: hidden
#| include: false
lines = 2
```

```{python}
#| label: count
for line in range(lines):
    print("line", line)
```

# Picture {#picture}

Move it.

```{python}
#| label: slider
#| code-fold: true
from pycore import Beta, Slider, interact
interact(lambda a: Beta(a, 2).plot(), a=Slider(1, 50, value=5, step=1))
```

# Try {#try}

{{< exercise half >}}

# Answer {#answer}

::: {.callout-tip title="Unfold" collapse="true"}
Folded away.
:::
""",
    "lessons/talk.qmd": """
        ---
        title: Talk
        institute: Sea School
        format:
          revealjs:
            footer: Week *one*
        ---
        # Part

        ## Steps {.smaller}

        Shown.

        . . .

        ::: {.incremental}
        - First
        - Second
        :::

        [Last]{.fragment}

        ::: {.notes}
        SPEAKER-ONLY
        :::

        ---

        ## Sides

        :::: {.columns}
        ::: {.column width="40%"}
        Left

        ---

        ### Inner
        :::
        ::: {.column width="60%"}
        Right
        :::
        ::::

        ---

        [Later]{.fragment fragment-index=2} [Sooner]{.fragment fragment-index=1}
        """,
    "exercises/half.py": """
        from posteriori.exercises import Number
        Number("half", given={"p": 0.8}, answer=lambda p: p / 2, prompt="Halve <<p>>.", hints=["Divide. " * 40],
               solution="It is <<answer>>. " * 50)
        """,
}
# By what the browser has drawn: all that is on show lies on the screen, above the bar, and nothing scrolls.
FAULTS = """() => {
  const slide = [...document.querySelectorAll("[data-testid=slide]")].find((it) => it.offsetParent);
  const floor = document.querySelector(".deck-bar").getBoundingClientRect().top;
  const parts = slide.querySelectorAll("h2, p, li, pre, table, img, svg.chart-plot, button, .editor, .maths, .scrolls");
  return [...parts].filter((part) => {
    const { bottom, right, width } = part.getBoundingClientRect();
    const scrolls = part.matches(".maths, .scrolls") && part.scrollWidth > part.clientWidth + 1;
    return width > 1 && part.checkVisibility() && (bottom > floor + 1 || right > innerWidth || scrolls);
  }).map((part) => `${location.hash}: ${part.textContent.slice(0, 40)}`).slice(0, 1);
}"""
WALK = f"""() => {{
  const faults = [];
  for (let spot; spot !== location.href; ) {{
    spot = location.href;
    faults.push(...({FAULTS})());
    dispatchEvent(new KeyboardEvent("keydown", {{ key: "PageDown" }}));
  }}
  return faults;
}}"""


@pytest.fixture(scope="module")
def small_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("slides")
    build(write_flat_course(folder / "course", FILES), folder / "site")
    return folder / "site"


@pytest.fixture
def without_python(server):
    server.interfere = lambda path: 503 if "/packs/" in path else None


def open_slides(page, address):
    page.goto(address)
    expect(page.locator(".deck-loading")).to_have_count(0)
    return page.get_by_test_id("slide").locator("visible=true")


def swipe(page, start, end):
    session = page.context.new_cdp_session(page)
    for kind, points in ("touchStart", [start]), ("touchMove", [end]), ("touchEnd", []):
        touches = [{"x": x, "y": y} for x, y in points]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


def test_nothing_in_the_built_in_lessons_is_cut_off(site, new_page, without_python):
    """On the narrower projector, in the wordier language."""
    page = new_page(**PROJECTOR)
    faults = {}
    for slug in site.course.lessons:
        open_slides(page, f"pt-BR/slides/{slug}/")
        if found := page.evaluate(WALK):
            faults[slug] = found
        expect(page.get_by_test_id("slide").last).to_be_visible()
    assert faults == {}


def test_a_lecture_with_live_cells_shares_the_lessons_work(new_page, server, small_site):
    server.sites["course"] = small_site
    page = new_page(**PROJECTOR)
    slide = open_slides(page, "en/slides/two/#code")
    cell = slide.locator("#cell-count")
    expect(run(cell)).to_have_text("line 0\nline 1\n")  # The hidden cell ran first.
    type_code(cell, "for line in range(22):\n    print('line', line)")
    for key in "PageDown", "ArrowLeft", "Home", "End":
        page.keyboard.press(key)
    expect(run(cell)).to_contain_text("line 21")
    page.wait_for_function(f"() => ({FAULTS})().length === 0")
    assert violations(page) == []

    # What can never fit scrolls, and a clicker shows all of it before moving on.
    run(cell, "for line in range(60):\n    print('line', line)")
    expect(slide.locator(".slide-room")).to_have_attribute("tabindex", "0")
    page.keyboard.press("PageDown")
    assert slide.locator(".slide-room").evaluate("it => it.scrollTop") > 0
    while "#code" in page.url:
        page.keyboard.press("PageDown")

    expect(slide).to_contain_text("Move it.")  # One sentence gets no slide to itself.
    slider = slide.get_by_role("slider")
    slider.press("ArrowRight")
    expect(slider).to_have_value("6")
    slider.press("PageDown")
    expect(page.locator("input[type=range]")).to_have_value("6")

    answer = slide.get_by_test_id("answer")
    answer.press_sequentially("0.4 foq")
    for key in ["PageDown", "ArrowRight"] + ["Backspace"] * 4 + ["Enter"]:
        answer.press(key)
    expect(slide.get_by_test_id("feedback")).to_have_attribute("data-verdict", "right")
    page.wait_for_function(f"() => ({FAULTS})().length === 0")

    page.get_by_role("link", name="Read as a lesson").click()
    expect(page).to_have_url(f"{server.url}en/lessons/two/#try")
    expect(page.locator("#cell-count")).to_contain_text("range(60)")
    expect(page.locator(".exercise-solved")).to_be_visible()


def test_the_qr_code_takes_a_phone_to_the_same_spot(new_page, server, small_site, without_python):
    server.sites["course"] = small_site
    page = new_page(**PROJECTOR)
    slide = open_slides(page, "en/slides/two/")
    expect(slide.get_by_role("heading")).to_have_text("Two")
    for key in "Space", "ArrowRight":
        page.keyboard.press(key)
    first = slide.get_by_role("listitem").first
    assert first.inner_text() == f"Item {slide.get_by_role('list').get_attribute('start')}."
    page.keyboard.press("q")
    expect(page.get_by_role("img", name="QR code")).to_be_visible()

    phone = new_page(**PHONE)
    small = open_slides(phone, page.get_by_role("textbox", name="Link").input_value())
    page.keyboard.press("PageDown")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert small.inner_text() == slide.inner_text()
    assert violations(phone) == []
    swipe(phone, (100, 300), (110, 200))
    assert phone.url.endswith("#words/2")
    swipe(phone, (100, 300), (250, 310))
    expect(small.get_by_role("link", name="other lesson")).to_have_attribute("href", f"{server.url}en/lessons/one/")
    small.get_by_role("link", name="the exercise").click()
    expect(small.get_by_test_id("exercise")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    swipe(phone, (250, 600), (100, 600))
    expect(small.get_by_text("Folded away")).to_be_hidden()
    phone.get_by_role("button", name="Next").click()
    expect(small.get_by_text("Folded away")).to_be_visible()
    expect(open_slides(phone, "en/slides/two/?again#%zz/gone")).to_contain_text("Two")


def test_a_deck_is_cut_and_revealed_as_its_author_wrote_it(new_page, server, small_site):
    server.sites["course"] = small_site
    page = new_page(**PROJECTOR)
    slide = open_slides(page, "en/slides/talk/")
    expect(page.get_by_role("navigation", name="Slides")).to_contain_text("Week one")
    screens = []
    for _ in range(11):
        screens.append(" ".join(slide.inner_text().split()))
        page.keyboard.press("PageDown")
    assert screens == [
        "Talk Sea School",
        "Part",
        *["Steps Shown."] * 2,
        "Steps Shown. First",
        "Steps Shown. First Second",
        "Steps Shown. First Second Last",
        "Sides Left Inner Right",
        "",
        "Sooner",
        "Later Sooner",
    ]
    for _ in range(3):
        page.keyboard.press("PageUp")
    left, right = (slide.get_by_text(word).bounding_box() for word in ("Left", "Right"))
    assert right["y"] == left["y"] and right["x"] > left["x"] + 300
    for _ in range(2):
        page.keyboard.press("PageUp")
    page.reload()
    expect(slide).to_have_text("Steps Shown. First Second", use_inner_text=True)
    assert not [path for path in small_site.rglob("*.*") if b"SPEAKER-ONLY" in path.read_bytes()]


def test_overview_full_screen_and_paper(new_page, server, small_site, without_python):
    server.sites["course"] = small_site
    page = new_page(**PROJECTOR)
    slide = open_slides(page, "en/slides/two/#code")
    count = page.get_by_test_id("slide").count()
    page.keyboard.press("o")
    expect(slide).to_have_count(count)
    assert violations(page) == []
    for key in "ArrowRight", "Enter", "f":
        page.keyboard.press(key)
    expect(slide.get_by_test_id("chart")).to_be_visible()
    expect(page.get_by_role("button", name="Full screen")).to_have_attribute("aria-pressed", "true")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == count
    expect(slide).to_contain_text("Picture")


@pytest.mark.stores_offline
def test_one_stored_page_serves_every_lessons_slides_offline(page, server, small_site):
    server.sites["course"] = small_site
    stored = json.loads((small_site / "offline.json").read_text("utf-8"))["pages"]
    assert "en/slides/two/" not in stored
    page.goto("en/")
    wait_until_stored(page)
    go_offline(page, server)
    slide = open_slides(page, "en/slides/two#picture")
    expect(slide.get_by_test_id("chart")).to_be_visible()
    expect(page).to_have_title("Two · Test")


def test_slides_that_cannot_fetch_their_lesson_say_so(page, server, small_site):
    server.sites["course"] = small_site
    server.interfere = lambda path: 503 if "/lessons/" in path else None
    open_slides(page, "en/slides/one/")
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
