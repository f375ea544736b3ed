"""The whole path: a student opens the globe lesson, edits its Python, and sees the new posterior."""

import json
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.cells import run


def test_new_data_give_a_new_mean_and_chart(page):
    page.goto("en/lessons/grid/")
    assert urlsplit(page.url).path == "/course/en/lessons/grid/"
    cell = page.get_by_test_id("cell").filter(has=page.get_by_text("water = grid"))
    output = cell.get_by_test_id("output")
    picture = output.get_by_test_id("chart").get_by_role("img")
    curve = picture.locator(".chart-line")
    expect(output).to_contain_text(f"mean: {7 / 11:.4f}")
    old_curve = curve.get_attribute("d")

    editor = cell.get_by_test_id("editor")
    editor.click()
    code = "\n".join(line.strip("\n") for line in editor.locator(".cm-line").all_inner_texts())
    assert code.count("k=6, n=9") == 1
    run(cell, code.replace("k=6, n=9", "k=60, n=90"))

    # The exact posterior is Beta(61, 31).
    mean, sd = 61 / 92, (61 * 31 / (92**2 * 93)) ** 0.5
    expect(output).to_contain_text(f"mean: {mean:.4f}")
    expect(output).to_contain_text(f"standard deviation: {sd:.4f}")
    expect(picture).to_be_visible()
    expect(picture).to_have_accessible_name(re.compile(rf"{mean:.4g}.*{sd:.3g}"))
    assert curve.get_attribute("d") != old_curve


def test_a_toss_restyles_its_picture_and_not_the_rest_of_the_page(page):
    page.goto("en/lessons/grid/")
    picture = page.locator("#cell-toss")
    toss = picture.get_by_role("button", name="Toss", exact=True)
    toss.click()
    expect(picture).to_contain_text(re.compile(r"Water: \d in 1"))
    page.context.browser.start_tracing(
        page=page, categories=["disabled-by-default-devtools.timeline.invalidationTracking"]
    )
    toss.dispatch_event("click")
    expect(picture).to_contain_text(re.compile(r"Water: \d in 2"))
    events = json.loads(page.context.browser.stop_tracing())["traceEvents"]
    restyled = [event["args"]["data"]["nodeName"] for event in events if event["name"].startswith("StyleRecalc")]
    assert restyled and not [name for name in restyled if "exercise" in name]
